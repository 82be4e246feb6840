//! The handcrafted evaluation of games with fairy rules: the pieces, and each way to win.

mod domain;
mod goals;
mod kings;
mod weights;

use super::Evaluated;
use super::network::{Domain, Perspective};
use super::tapered::Tapered;
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::game::Ruleset;
use crate::game::fairy::{Fairy, Position};
use crate::rules::Kind;
use weights::Weights;

const DOUBLED_PAWN: Tapered = Tapered(-10, -18);
const ISOLATED_PAWN: Tapered = Tapered(-8, -10);
const DEFENDED_PIECE: Tapered = Tapered(5, 3);
const THREAT_BY_PAWN: Tapered = Tapered(45, 35);
const HANGING_PIECE: Tapered = Tapered(28, 20);

impl Evaluated for Fairy {
    type Weights = Weights;
    type Set = u128;

    fn weights(&self) -> Weights {
        Weights::new(self)
    }

    fn handcrafted(&self, weights: &Weights, position: &Position) -> i32 {
        let judge = Judge { game: self, weights, position };
        accelerated!(self.cpu, judge.for_white()) * position.state.side.sign() + weights.tempo
    }

    fn armies(position: &Position) -> PerColour<u128> {
        position.colours
    }

    fn has_bare_king(position: &Position) -> bool {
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

    fn squares(&self) -> Vec<SquareIndex> {
        self.cells()
    }

    fn kinds(&self) -> Vec<Kind> {
        self.all_kinds.kinds().collect()
    }

    fn square_in_view(&self, square: SquareIndex, view: Perspective) -> SquareIndex {
        let (size, at) = (self.size(), u128::coordinate(square));
        let view =
            if domain::is_race(self) { Perspective { side: Colour::White, ..view } } else { view };
        if size.contains(at) { u128::square(view.turn(at, size)) } else { square }
    }

    fn kind_in_view(&self, kind: Kind, _: Perspective) -> Kind {
        kind
    }
}

/// What one side has, and what it attacks.
struct Account {
    score: Tapered,
    /// The value of its pieces other than pawns.
    material: i32,
    attacked: u128,
    /// By pieces that it could afford to lose.
    contested: u128,
    attacked_twice: u128,
    attacked_by_pawns: u128,
    /// The squares from which its pieces could check, of those that they reach.
    checks: u128,
    /// Its weight of attack on the squares round the enemy king.
    menace: i32,
}

struct Judge<'a> {
    game: &'a Fairy,
    weights: &'a Weights,
    position: &'a Position,
}

impl Judge<'_> {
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
    fn total(&self, us: Colour, accounts: &PerColour<Account>) -> Tapered {
        let (own, enemy) = (&accounts[us], &accounts[!us]);
        let mut score = own.score + self.goals(us, own, enemy);
        if !self.weights.gives_away {
            score += self.pawns(us) + self.threats(us, own, enemy) + self.attack(us, own, enemy);
        }
        score
    }

    #[inline(always)]
    fn account(&self, us: Colour) -> Account {
        let Self { game, weights, position } = *self;
        let (own, occupied) = (position.colours[us], position.occupied);
        let target = self.king(!us).map(|king| (king, game.lines(king, occupied)));
        let ring = target.map_or(0, |(king, _)| game.neighbours[king]);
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
            checks: by_pawns & target.map_or(0, pawn_checks),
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
    fn threats(&self, us: Colour, own: &Account, enemy: &Account) -> Tapered {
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
        for pawn in own.squares() {
            let spans = &weights.spans;
            score += DOUBLED_PAWN * i32::from((spans.file_ahead[us][pawn] & own).any())
                + ISOLATED_PAWN * i32::from((spans.adjacent_files[pawn] & own).is_empty());
            if (spans.front[us][pawn] & enemy).is_empty() {
                score += weights.pieces[position.kind_on(pawn).index()].passed[us][pawn];
            }
        }
        score
    }
}
