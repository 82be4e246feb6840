//! The motifs of games in which only mate wins, on boards of up to 8x8. Stored networks have a row
//! for each, so none may change its meaning, and new ones go at the end.

use super::weights::Weights;
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::eval::coverage::{Class, Coverage, MOST_SQUARES};
use crate::eval::nnue::motif::{Motif, Theme, any, count};
use crate::game::grid::{Grid, Position};
use crate::rules::Kind;

/// An attacked officer, or a pawn that may be lost: its class, that of the cheapest attacker up to the
/// queen, its defenders, and whether two enemies attack it.
const THREAT: Theme<4> = Theme::new(0, [Class::COUNT - 1, Class::COUNT - 1, 3, 2]);
/// The king: whether a knight, a bishop, a rook and a queen can give it a safe check, whether any is
/// from the next square or with a capture, and its flight squares.
const CHECKS: Theme<6> = Theme::new(THREAT.end(), [2, 2, 2, 2, 2, 4]);
/// The only piece between the king and a check: its class, and whether it is a friend.
const SCREEN: Theme<2> = Theme::new(CHECKS.end(), [Class::COUNT, 2]);
/// The safe moves of the queens, and the undefended officers.
const EASE: Theme<2> = Theme::new(SCREEN.end(), [10, 3]);
/// A passed pawn: its steps to promotion, how free its way is, and whether it is defended.
const PASSER: Theme<3> = Theme::new(EASE.end(), [5, 4, 2]);
/// A king that may still castle: whether to the right, whether to the left, and whether the way to a
/// partner is clear.
const CASTLING: Theme<3> = Theme::new(PASSER.end(), [2, 2, 2]);

pub const COUNT: usize = CASTLING.end();

// A square has at most a threat, a passer, and a screen for each king. A king's has three of its own.
const _: () = assert!(4 * MOST_SQUARES <= Motif::MOST_AT_ONCE);

pub fn class<B: Bitboard>(game: &Grid<B>, kind: Kind) -> Class {
    match game.sides[Colour::White].mover(kind).map(|mover| &mover.movement.captures) {
        None => Class::Pawn,
        Some(_) if kind == Kind::KING => Class::King,
        Some(reach) => Class::of_officer(&game.layout, reach),
    }
}

struct Scene<'a, B: Bitboard> {
    game: &'a Grid<B>,
    weights: &'a Weights<B>,
    position: &'a Position<B>,
    coverage: PerColour<Coverage<B>>,
}

#[inline(always)]
pub fn for_each<B: Bitboard>(
    game: &Grid<B>,
    weights: &Weights<B>,
    position: &Position<B>,
    mut visit: impl FnMut(Motif),
) {
    let mut scene = Scene { game, weights, position, coverage: PerColour::default() };
    scene.trace(Colour::White);
    scene.trace(Colour::Black);
    scene.visit_side(Colour::White, &mut visit);
    scene.visit_side(Colour::Black, &mut visit);
}

impl<B: Bitboard> Scene<'_, B> {
    #[inline(always)]
    fn class_on(&self, square: SquareIndex) -> Class {
        self.weights.pieces[self.position.kind_on(square).index()].class
    }

    #[inline(always)]
    fn trace(&mut self, side: Colour) {
        let Self { game, weights, position, .. } = *self;
        let (king, mut coverage) = (position.kings[side], Coverage::default());
        for sideways in [-1, 1] {
            coverage
                .add(Class::Pawn, game.advance(position.pieces(side, Kind::PAWN), side, sideways));
        }
        coverage.add(Class::King, weights.king_ring[king] & !B::of(king));
        game.for_each_attack(
            position,
            side,
            #[inline(always)]
            |from, attacks| coverage.add(self.class_on(from), attacks),
        );
        self.coverage[side] = coverage;
    }

    #[inline(always)]
    fn visit_side(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        visit(self.checks(side));
        visit(self.ease(side));
        self.visit_threats(side, visit);
        self.visit_screens(side, visit);
        self.visit_passers(side, visit);
        self.visit_castling(side, visit);
    }

    #[inline(always)]
    fn checks(&self, side: Colour) -> Motif {
        let Self { game, position, .. } = *self;
        let (own, enemy, king) =
            (&self.coverage[side], &self.coverage[!side], position.kings[side]);
        let (ring, army) = (own.by(Class::King), position.colours[side]);
        let guarded = own.twice | own.once & !ring;
        let safe = !position.colours[!side] & (!own.once | enemy.twice & !guarded);
        let straight = safe & game.sliders.rook(king, position.occupied);
        let diagonal = safe & game.sliders.bishop(king, position.occupied);
        let knight = enemy.by(Class::Knight) & safe & game.sides[!side].common_sources[king].square;
        let (bishop, rook) = (enemy.by(Class::Bishop) & diagonal, enemy.by(Class::Rook) & straight);
        let queen = enemy.by(Class::Queen) & (straight | diagonal);
        let forceful = (knight | bishop | rook | queen) & (ring | army);
        let flights = count(ring & !army & !enemy.once);
        CHECKS
            .motif(side, [any(knight), any(bishop), any(rook), any(queen), any(forceful), flights])
    }

    #[inline(always)]
    fn ease(&self, side: Colour) -> Motif {
        let (position, own, enemy) = (self.position, &self.coverage[side], &self.coverage[!side]);
        let cheaper =
            enemy.by_class[..Class::Queen as usize].iter().fold(B::EMPTY, |all, &it| all | it);
        let safe = !position.colours[side] & !cheaper & (own.twice | !enemy.once);
        let officers =
            position.colours[side] & !(position.all(Kind::PAWN) | position.all(Kind::KING));
        EASE.motif(side, [count(own.by(Class::Queen) & safe), count(officers & !own.once)])
    }

    #[inline(always)]
    fn visit_threats(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let (position, own, enemy) = (self.position, &self.coverage[side], &self.coverage[!side]);
        let solid = own.twice | own.by(Class::Pawn);
        let held = position.all(Kind::PAWN) & (solid | own.once & !enemy.twice);
        let prey = position.colours[side] & !position.all(Kind::KING) & !held;
        for square in (prey & enemy.once).squares() {
            let is_in = |squares: B| usize::from(squares.has(square));
            let (class, cheapest) = (self.class_on(square), enemy.first_attacker(square));
            let defenders = is_in(own.once) + is_in(solid);
            visit(THREAT.motif(side, [class as usize, cheapest, defenders, is_in(enemy.twice)]));
        }
    }

    #[inline(always)]
    fn visit_screens(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        for square in self.game.screens(self.position, side).squares() {
            let is_friend = self.position.colours[side].has(square);
            visit(SCREEN.motif(side, [self.class_on(square) as usize, is_friend.into()]));
        }
    }

    #[inline(always)]
    fn visit_passers(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let Self { game, weights, position, .. } = *self;
        let (own, enemy) = (&self.coverage[side], &self.coverage[!side]);
        let [pawns, theirs] = [side, !side].map(|colour| position.pieces(colour, Kind::PAWN));
        for pawn in weights.pawn_files.structure(pawns, theirs, side).passed.squares() {
            let step = game.advance(B::of(pawn), side, 0) & !position.occupied;
            let path = weights.promotion_path[side][pawn];
            let is_clear = (path & (position.occupied | enemy.once)).is_empty();
            let freedom = any(step) + any(step & (own.once | !enemy.once)) + usize::from(is_clear);
            let steps = count(path).saturating_sub(1);
            visit(PASSER.motif(side, [steps, freedom, own.once.has(pawn).into()]));
        }
    }

    #[inline(always)]
    fn visit_castling(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let Self { game, position, .. } = *self;
        let king = position.kings[side];
        let partners = position.castling & position.colours[side] & !B::of(king);
        if partners.any() {
            let left = B::of(king).lowest_and_below();
            let is_clear = any(partners & game.sliders.rook(king, position.occupied));
            visit(CASTLING.motif(side, [any(partners & !left), any(partners & left), is_clear]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::cpu::Cpu;
    use crate::eval::Evaluated;
    use crate::game::fixtures::grid;

    const PAWN: usize = Class::Pawn as usize;
    const KNIGHT: usize = Class::Knight as usize;
    const ROOK: usize = Class::Rook as usize;

    fn blacks<const N: usize>(theme: &Theme<N>, fen: &str) -> Vec<[usize; N]> {
        theme.found(&grid::<u64>("chess", Cpu::detect()).0, fen, Colour::Black)
    }

    #[test]
    fn a_threat_names_the_cheapest_attacker_and_spares_a_defended_pawn() {
        assert_eq!(
            blacks(&THREAT, "7k/8/4p3/3n4/2P5/8/8/K2RR3 w"),
            [[PAWN, ROOK, 0, 0], [KNIGHT, PAWN, 2, 1]]
        );
        assert!(blacks(&THREAT, "8/5k2/4p3/8/8/8/8/K3R3 w").is_empty());
    }

    #[test]
    fn a_check_counts_only_from_a_safe_square() {
        assert_eq!(blacks(&CHECKS, "6k1/5ppp/8/8/8/8/8/K3R3 w"), [[0, 0, 1, 0, 0, 2]]);
        assert_eq!(blacks(&CHECKS, "r5k1/5ppp/8/8/8/8/8/1K2R3 w"), [[0, 0, 0, 0, 0, 2]]);
        // The bishop supports the queen on h7, where only the king defends.
        assert_eq!(blacks(&CHECKS, "5rk1/5ppp/8/7Q/8/3B4/8/K7 w"), [[0, 1, 0, 1, 1, 1]]);
    }

    #[test]
    fn a_screen_is_the_only_piece_on_the_line() {
        assert_eq!(blacks(&SCREEN, "4k3/4n3/8/8/8/8/8/K3R3 w"), [[KNIGHT, 1]]);
        assert_eq!(blacks(&SCREEN, "4k3/p7/8/8/4N3/8/8/K3R3 w"), [[KNIGHT, 0]]);
        assert!(blacks(&SCREEN, "4k3/4n3/8/8/4N3/8/8/K3R3 w").is_empty());
    }

    #[test]
    fn a_cornered_queen_and_a_loose_knight_are_seen() {
        assert_eq!(blacks(&EASE, "q5k1/pp6/8/7n/8/8/8/K2R4 w"), [[4, 2]]);
    }

    #[test]
    fn a_passer_is_blocked_watched_or_free() {
        for (fen, freedom) in [
            ("7k/8/8/8/8/p7/N7/7K w", 0),
            ("7k/8/8/8/8/p7/6R1/7K w", 1),
            ("7k/8/8/8/8/p7/8/6RK w", 2),
            ("7k/8/6N1/8/8/p7/8/7K b", 3),
        ] {
            assert_eq!(blacks(&PASSER, fen), [[1, freedom, 0]], "{fen}");
        }
    }

    #[test]
    fn castling_rights_are_seen_wing_by_wing() {
        assert_eq!(blacks(&CASTLING, "rn2k1nr/8/8/8/8/8/8/4K3 w kq"), [[1, 1, 0]]);
        assert_eq!(blacks(&CASTLING, "r3k2r/8/8/8/8/8/8/4K3 w q"), [[0, 1, 1]]);
        assert!(blacks(&CASTLING, "r3k2r/8/8/8/8/8/8/4K2R w K").is_empty());
    }

    #[test]
    fn a_compound_piece_counts_as_a_queen() {
        let (game, _) = grid::<u128>("euchess", Cpu::detect());
        let is_queen = |kind: &Kind| class(&game, *kind) == Class::Queen;
        let queens = game.kinds().into_iter().filter(is_queen);
        let mut letters: Vec<char> = queens.map(|kind| game.kinds[kind.index()].letter).collect();
        letters.sort_unstable();
        assert_eq!(letters, ['C', 'M', 'Q']);
    }

    #[test]
    fn the_numbers_that_stored_networks_rely_on_do_not_change() {
        assert_eq!(
            [THREAT.end(), CHECKS.end(), SCREEN.end(), EASE.end(), PASSER.end(), COUNT],
            [150, 278, 290, 320, 360, 368]
        );
    }
}
