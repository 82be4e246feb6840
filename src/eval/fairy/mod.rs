//! The handcrafted evaluation of games with fairy rules: the pieces, and each way to win.

mod domain;
mod goals;
mod kings;
mod motifs;
mod placing;
mod weights;

use super::Evaluated;
use super::coverage::MOST_SQUARES;
use super::general::{Reach, Survey};
use super::nnue::{Domain, Motif, Motifs, Perspective};
use super::tapered::Tapered;
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::game::fairy::{Fairy, Position};
use crate::rules::Kind;
use weights::Weights;

const DOUBLED_PAWN: Tapered = Tapered(-10, -18);
const ISOLATED_PAWN: Tapered = Tapered(-8, -10);
const DEFENDED_PIECE: Tapered = Tapered(5, 3);
const THREAT_BY_PAWN: Tapered = Tapered(45, 35);
const HANGING_PIECE: Tapered = Tapered(28, 20);

impl<B: Bitboard> Evaluated for Fairy<B> {
    type Weights = Weights<B>;

    fn weights(&self) -> Weights<B> {
        Weights::new(self)
    }

    fn handcrafted(&self, weights: &Weights<B>, position: &Position<B>) -> i32 {
        let terms = Terms { game: self, weights, position };
        accelerated!(self.cpu, terms.for_white()) * position.state.side.sign() + weights.tempo
    }

    fn armies(position: &Position<B>) -> PerColour<B> {
        position.colours
    }

    #[inline(always)]
    fn officers(position: &Position<B>) -> PerColour<B> {
        PerColour(position.colours.0.map(|army| army & !position.all(Kind::PAWN)))
    }

    fn has_bare_king(position: &Position<B>) -> bool {
        position.held.0.iter().all(|held| held.is_empty())
            && position
                .colours
                .0
                .iter()
                .any(|&army| army & position.vital == army && !army.has_several())
    }

    fn domain(&self) -> Domain {
        domain::of(self)
    }

    fn forebears(&self) -> &[String] {
        &self.definition.forebears
    }

    fn survey(&self) -> Option<Survey<'_>> {
        let reach = |colour: Colour, kind: Kind, from: SquareIndex, occupied: B| {
            let mover = self.mover(colour, kind);
            let attacks = mover.attacks(&self.sliders, from, occupied);
            Reach { steps: mover.steps(&self.sliders, from, occupied, attacks), attacks }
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
        let side = if domain::is_race(self) { Colour::White } else { view.side };
        Perspective { side, ..view }.on(&self.layout)
    }

    fn kind_in_view(&self, kind: Kind, _: Perspective) -> Kind {
        kind
    }

    #[inline(always)]
    fn motifs(&self) -> Motifs {
        let has_any = B::SQUARES <= MOST_SQUARES && self.definition.moves.must_capture;
        if has_any { Motifs::for_all_units(motifs::COUNT) } else { Motifs::NONE }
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

/// What one side has, and what it attacks.
struct Account<B: Bitboard> {
    score: Tapered,
    /// The value of its pieces other than pawns.
    material: i32,
    attacked: B,
    /// By pieces that it could afford to lose.
    contested: B,
    attacked_twice: B,
    attacked_by_pawns: B,
    /// The squares from which its pieces could check, of those that they reach.
    checks: B,
    /// Its weight of attack on the squares round the enemy king.
    menace: i32,
}

struct Terms<'a, B: Bitboard> {
    game: &'a Fairy<B>,
    weights: &'a Weights<B>,
    position: &'a Position<B>,
}

impl<B: Bitboard> Terms<'_, B> {
    #[inline(always)]
    fn for_white(&self) -> i32 {
        let accounts = PerColour([self.account(Colour::White), self.account(Colour::Black)]);
        let score = self.total(Colour::White, &accounts) - self.total(Colour::Black, &accounts);
        let material = accounts.0[0].material + accounts.0[1].material;
        let stays_full = self.game.definition.drops.captures_to_hand;
        let full = self.weights.full_material;
        score.blend(if stays_full { full } else { material }, full)
    }

    #[inline(always)]
    fn total(&self, us: Colour, accounts: &PerColour<Account<B>>) -> Tapered {
        let (own, enemy) = (&accounts[us], &accounts[!us]);
        let mut score = own.score + self.goals(us, own, enemy);
        if !self.weights.gives_away {
            score += self.pawns(us) + self.threats(us, own, enemy) + self.attack(us, own, enemy);
        }
        score
    }

    #[inline(always)]
    fn account(&self, us: Colour) -> Account<B> {
        let Self { game, weights, position } = *self;
        let (own, occupied) = (position.colours[us], position.occupied);
        let target = self.king(!us).map(|king| (king, game.lines(king, occupied)));
        let ring = target.map_or(B::EMPTY, |(king, _)| game.neighbours[king]);
        let (pawns, [left, right]) = game.pawn_attacks(position, us);
        let (pawn, by_pawns) = (&weights.pieces[Kind::PAWN.index()], left | right);
        let pawn_checks = |(king, _)| game.mover(us, Kind::PAWN).leap_sources[king];
        let mut account = Account {
            score: pawns.squares().fold(Tapered::default(), |sum, at| sum + pawn.placement[us][at]),
            material: 0,
            attacked: by_pawns,
            contested: by_pawns,
            attacked_twice: left & right,
            attacked_by_pawns: by_pawns,
            checks: by_pawns & target.map_or(B::EMPTY, pawn_checks),
            menace: (by_pawns & ring).count() as i32 * pawn.menace,
        };
        for from in (own & !pawns).squares() {
            let kind = position.kind_on(from);
            let (piece, mover) = (&weights.pieces[kind.index()], game.mover(us, kind));
            let attacks = mover.attacks(&game.sliders, from, occupied);
            account.score +=
                piece.placement[us][from] + piece.per_move * (attacks & !own).count() as i32;
            account.material += piece.material;
            account.attacked_twice |= account.attacked & attacks;
            account.attacked |= attacks;
            account.attacked_by_pawns |= attacks.when(piece.is_pawn);
            if let Some((king, [straight, diagonal])) = target.filter(|_| !position.vital.has(from))
            {
                let sources = straight & mover.straight | diagonal & mover.diagonal;
                account.checks |= attacks & (sources | mover.leap_sources[king]);
                let near = (attacks & ring).count() as i32;
                account.menace += i32::from(near > 0) * piece.menace + near;
            }
            account.contested |= attacks.when(!position.vital.has(from));
        }
        for kind in position.held[us].kinds() {
            let (piece, count) = (&weights.pieces[kind.index()], position.in_hand(us, kind) as i32);
            account.score += piece.in_hand * count + piece.first_in_hand;
            account.material += piece.material * count;
        }
        account
    }

    #[inline(always)]
    fn threats(&self, us: Colour, own: &Account<B>, enemy: &Account<B>) -> Tapered {
        let Self { game, weights, position } = *self;
        if game.definition.moves.explodes {
            return self.blast_threats(us, own);
        }
        let pawns = position.all_of(weights.pawns);
        let prey = position.colours[!us] & !position.royals;
        THREAT_BY_PAWN * (prey & !pawns & own.attacked_by_pawns).count() as i32
            + HANGING_PIECE * (prey & own.attacked & !enemy.attacked).count() as i32
            + DEFENDED_PIECE * (position.colours[us] & own.attacked).count() as i32
    }

    #[inline(always)]
    fn pawns(&self, us: Colour) -> Tapered {
        let Self { game, weights, position } = *self;
        let mut score = Tapered::default();
        // Any pawn can be stopped, and any gap filled, by a drop.
        if game.definition.drops.captures_to_hand {
            return score;
        }
        let pawns = position.all_of(weights.pawns);
        let (own, enemy) = (pawns & position.colours[us], pawns & position.colours[!us]);
        let structure = weights.pawn_files.structure(own, enemy, us);
        score += DOUBLED_PAWN * structure.doubled.count() as i32
            + ISOLATED_PAWN * structure.isolated.count() as i32;
        for pawn in structure.passed.squares() {
            score += weights.pieces[position.kind_on(pawn).index()].passed[us][pawn];
        }
        score
    }
}
