//! The handcrafted evaluation of any game in which only mate wins.

mod hunt;
mod motifs;
mod weights;

use super::coverage::MOST_SQUARES;
use super::general::{Reach, Survey};
use super::nnue::{Domain, Motif, Motifs, Perspective};
use super::tapered::{Phase, Tapered};
use super::{Evaluated, TEMPO};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::game::Move;
use crate::game::grid::{Grid, Mover, Position};
use crate::rules::Kind;
use weights::Weights;

const DOUBLED_PAWN: Tapered = Tapered(-6, -10);
const ISOLATED_PAWN: Tapered = Tapered(-11, -6);
const SUPPORTED_PAWN: Tapered = Tapered(4, 2);
const SHELTERING_PAWN: Tapered = Tapered(10, 6);
const BISHOP_PAIR: Tapered = Tapered(10, 25);
/// The percentage added to a passer's bonus for each step that its king is nearer than the other.
const PASSER_ESCORT: i32 = 20;
const MAX_KING_DANGER: i32 = 250;
/// With fewer men a side, one capture can change everything, and evaluating is cheap.
const CROWD: u32 = 7;
/// Without pawns, a lead of less than this rarely wins.
const WINNING_LEAD: i32 = 400;

/// What one side has.
#[derive(Default)]
struct Account {
    score: Tapered,
    material: i32,
}

impl<B: Bitboard> Evaluated for Grid<B> {
    type Weights = Weights<B>;

    fn weights(&self) -> Weights<B> {
        Weights::new(self)
    }

    fn handcrafted(&self, weights: &Weights<B>, position: &Position<B>) -> i32 {
        let terms = Terms { game: self, weights, position };
        accelerated!(self.cpu, terms.for_white()) * position.state.side.sign() + TEMPO
    }

    #[inline(always)]
    fn phase_for_guesses(&self, weights: &Weights<B>, position: &Position<B>) -> Option<Phase> {
        let is_crowded = position.colours.0.iter().all(|army| army.count() >= CROWD);
        let [white, black] = position.colours.0;
        let officers = ((white | black) & !position.all(Kind::PAWN)).count();
        is_crowded.then(|| Phase::new(officers, weights.full_officers))
    }

    #[inline(always)]
    fn gain(&self, weights: &Weights<B>, side: Colour, played: Move) -> Tapered {
        let worth = |colour: Colour, kind: Kind, square: SquareIndex| {
            let piece = &weights.pieces[kind.index()];
            piece.placement[colour][square] + piece.usual_bonus
        };
        worth(side, played.becomes(), played.to()) - worth(side, played.mover(), played.from())
            + worth(!side, played.victim(), played.to())
    }

    fn armies(position: &Position<B>) -> PerColour<B> {
        position.colours
    }

    #[inline(always)]
    fn officers(position: &Position<B>) -> PerColour<B> {
        PerColour(position.colours.0.map(|army| army & !position.all(Kind::PAWN)))
    }

    fn domain(&self) -> Domain {
        Domain::of(&self.definition, self.definition.geometry.count(), true)
    }

    fn forebears(&self) -> &[String] {
        &self.definition.forebears
    }

    fn survey(&self) -> Option<Survey<'_>> {
        let reach = |colour: Colour, kind: Kind, from: SquareIndex, occupied: B| {
            let Some(Mover { movement, .. }) = self.sides[colour].mover(kind) else {
                let steps = self.pawn_steps_from(from, colour, occupied);
                return Reach { steps, attacks: self.sides[colour].pawn_attacks[from] };
            };
            let [steps, attacks] = [movement.quiet_reach(), &movement.captures]
                .map(|reach| reach.targets(&self.sliders, from, occupied));
            Reach { steps, attacks }
        };
        Some(Survey::new(self, &self.definition, &self.start, &self.layout, &reach))
    }

    fn squares(&self) -> B {
        self.layout.all
    }

    fn kinds(&self) -> Vec<Kind> {
        self.definition.kinds().map(|(kind, _)| kind).collect()
    }

    fn squares_in_view(&self, view: Perspective) -> impl Fn(SquareIndex) -> SquareIndex {
        view.on(&self.layout)
    }

    fn kind_in_view(&self, kind: Kind, _: Perspective) -> Kind {
        kind
    }

    /// Feeding them to more blocks would cost more time than it gains.
    #[inline(always)]
    fn motifs(&self) -> Motifs {
        if B::SQUARES <= MOST_SQUARES {
            Motifs { count: motifs::COUNT, blocks: 1 }
        } else {
            Motifs::NONE
        }
    }

    #[inline(always)]
    fn for_each_motif(
        &self,
        weights: &Weights<B>,
        position: &Position<B>,
        visit: impl FnMut(Motif),
    ) {
        motifs::for_each(self, weights, position, visit);
    }
}

struct Terms<'a, B: Bitboard> {
    game: &'a Grid<B>,
    weights: &'a Weights<B>,
    position: &'a Position<B>,
}

impl<B: Bitboard> Terms<'_, B> {
    #[inline(always)]
    fn for_white(&self) -> i32 {
        let (white, black) = (self.account(Colour::White), self.account(Colour::Black));
        let material = white.material + black.material;
        let score = (white.score - black.score).blend(material, self.weights.full_material);
        let leader = if score > 0 { Colour::White } else { Colour::Black };
        let lead = (white.material - black.material) * leader.sign();
        if self.has_helpless_pair(leader) {
            return score / 32;
        }
        if lead >= WINNING_LEAD && !self.position.colours[!leader].has_several() {
            let pawns = self.position.all(Kind::PAWN).any();
            let base = if pawns { score * leader.sign() } else { lead };
            return (base + self.hunt(leader)) * leader.sign();
        }
        let is_drawish = self.position.pieces(leader, Kind::PAWN).is_empty() && lead < WINNING_LEAD;
        if is_drawish { score / 8 } else { score }
    }

    /// Whether a side has only two knights, or another such pair: the last checks of a mate fall on
    /// squares of one colour, between which these cannot go in time.
    #[inline(always)]
    fn has_helpless_pair(&self, colour: Colour) -> bool {
        let pair = self.position.colours[colour] ^ B::of(self.position.kings[colour]);
        pair.count() == 2 && {
            let kind = self.position.kind_on(pair.lowest());
            self.position.pieces(colour, kind) == pair
                && self.weights.pieces[kind.index()].alternates
        }
    }

    #[inline(always)]
    fn account(&self, us: Colour) -> Account {
        let Self { game, weights, position } = *self;
        let (own, enemy_pawns) = (position.colours[us], position.pieces(!us, Kind::PAWN));
        let area = !(own | game.pawn_attacks(enemy_pawns, !us));
        let enemy_ring = weights.king_ring[position.kings[!us]];
        let piece_on = |square: SquareIndex| &weights.pieces[position.kind_on(square).index()];
        let mut account = Account { score: self.pawns(us), material: 0 };
        for square in own.squares() {
            account.score += piece_on(square).placement[us][square];
            account.material += piece_on(square).material;
        }
        let (mut besiegers, mut menace) = (B::EMPTY, 0);
        game.for_each_attack(
            position,
            us,
            #[inline(always)]
            |from, attacks| {
                account.score += piece_on(from).per_move * (attacks & area).count() as i32;
                if (attacks & enemy_ring).any() {
                    menace += (attacks & enemy_ring).count() as i32;
                    menace += piece_on(from).menace * i32::from(!besiegers.has(from));
                    besiegers |= B::of(from);
                }
            },
        );
        let attackers = besiegers.count() as i32;
        let danger = (menace * menace * attackers.min(3) / 12).min(MAX_KING_DANGER);
        let bishops = own & position.diagonal & !(position.straight | position.leaping);
        account.score += Tapered(danger, danger / 4) + BISHOP_PAIR * bishops.has_several().into();
        account
    }

    #[inline(always)]
    fn pawns(&self, us: Colour) -> Tapered {
        let Self { game, weights, position } = *self;
        let (own, enemy) = (position.pieces(us, Kind::PAWN), position.pieces(!us, Kind::PAWN));
        let attacks = game.pawn_attacks(own, us);
        let shelter = (weights.shelter[us][position.kings[us]] & own).count().min(3);
        let mut score =
            SUPPORTED_PAWN * (attacks & own).count() as i32 + SHELTERING_PAWN * shelter as i32;
        let structure = weights.pawn_files.structure(own, enemy, us);
        score += DOUBLED_PAWN * structure.doubled.count() as i32
            + ISOLATED_PAWN * structure.isolated.count() as i32;
        for pawn in structure.passed.squares() {
            let distance = |colour: Colour| game.layout.distance(position.kings[colour], pawn);
            let bonus = weights.passed_pawn[us][pawn];
            let escort = PASSER_ESCORT * (distance(!us) - distance(us));
            score += bonus + Tapered(0, bonus.1 * escort / 100);
        }
        score
    }
}
