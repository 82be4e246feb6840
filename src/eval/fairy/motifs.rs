//! The motifs of games with compulsory captures. There a move to an attacked square is an *offer*,
//! which forces the reply. Stored networks have a row for each motif, so none may change its meaning.

use super::weights::Weights;
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::eval::coverage::{Class, Coverage, MOST_SQUARES};
use crate::eval::nnue::motif::{Motif, Theme, any, count};
use crate::game::fairy::{Fairy, Position};
use crate::rules::Kind;

/// A side's choice: the squares on which it can make an offer, its other moves, and its captures.
const CHOICE: Theme<3> = Theme::new(0, [6, 8, 3]);
/// The offers that a single enemy must accept and that bring no recapture, those that do bring one,
/// and whether the enemy has a capture already.
const OFFERS: Theme<3> = Theme::new(CHOICE.end(), [6, 6, 2]);
/// The steps of the pawns: those that are offers, and the rest.
const PAWN_STEPS: Theme<2> = Theme::new(OFFERS.end(), [3, 4]);
/// A class of enemies that can be lured by an offer: which, the offers that it alone must accept
/// without a recapture, whether one of those leaves it another capture, and the offers with a recapture.
const LURE: Theme<4> = Theme::new(PAWN_STEPS.end(), [Class::COUNT, 3, 2, 3]);
/// A piece that can be captured: its class, that of an attacker, and whether it is defended.
const THREAT: Theme<3> = Theme::new(LURE.end(), [Class::COUNT, Class::COUNT, 2]);

pub const COUNT: usize = THREAT.end();

const _: () = assert!(MOST_SQUARES + 2 * (Class::COUNT + 3) <= Motif::MOST_AT_ONCE);

/// A piece that captures on all the squares round it, and on no others, counts as a king.
pub fn class<B: Bitboard>(game: &Fairy<B>, kind: Kind) -> Class {
    let reach = &game.mover(Colour::White, kind).movement.captures;
    let attacks = |from: SquareIndex| reach.targets(&game.sliders, from, B::EMPTY);
    if kind == Kind::PAWN {
        Class::Pawn
    } else if game.layout.all.squares().all(|from| attacks(from) == game.neighbours[from]) {
        Class::King
    } else {
        Class::of_officer(&game.layout, reach)
    }
}

struct Scene<'a, B: Bitboard> {
    game: &'a Fairy<B>,
    weights: &'a Weights<B>,
    position: &'a Position<B>,
    coverage: PerColour<Coverage<B>>,
}

#[inline(always)]
pub fn for_each<B: Bitboard>(
    game: &Fairy<B>,
    weights: &Weights<B>,
    position: &Position<B>,
    mut visit: impl FnMut(Motif),
) {
    let mut scene = Scene { game, weights, position, coverage: PerColour::default() };
    for side in Colour::BOTH {
        scene.trace(side);
    }
    for side in Colour::BOTH {
        scene.visit_offers(side, &mut visit);
        scene.visit_threats(side, &mut visit);
    }
}

impl<B: Bitboard> Scene<'_, B> {
    #[inline(always)]
    fn class_on(&self, square: SquareIndex) -> Class {
        self.weights.pieces[self.position.kind_on(square).index()].class
    }

    #[inline(always)]
    fn attacks(&self, side: Colour, kind: Kind, from: SquareIndex) -> B {
        self.game.mover(side, kind).attacks(&self.game.sliders, from, self.position.occupied)
    }

    #[inline(always)]
    fn trace(&mut self, side: Colour) {
        let (pawns, by_pawns) = self.game.pawn_attacks(self.position, side);
        let mut coverage = Coverage::default();
        by_pawns.into_iter().for_each(|attacks| coverage.add(Class::Pawn, attacks));
        for from in (self.position.colours[side] & !pawns).squares() {
            let attacks = self.attacks(side, self.position.kind_on(from), from);
            coverage.add(self.class_on(from), attacks);
        }
        self.coverage[side] = coverage;
    }

    /// Pieces other than pawns are taken to move as they capture.
    #[inline(always)]
    fn visit_offers(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let (position, own, enemy) = (self.position, &self.coverage[side], &self.coverage[!side]);
        let (army, steps) = (position.colours[side], self.game.pawn_steps_of(position, side));
        let by_officers = own.by_class[1..].iter().map(|&attacks| attacks & !position.occupied);
        let (mut offers, mut quiet) = (B::EMPTY, 0);
        for moves in by_officers.chain([steps]) {
            offers |= moves & enemy.once;
            quiet += count(moves & !enemy.once);
        }
        let answered = offers & (own.twice | steps & own.once);
        let clean = offers & !answered & !enemy.twice;
        let captures = count(own.once & position.colours[!side]);
        visit(CHOICE.motif(side, [count(offers), quiet.min(2 + quiet / 2), captures]));
        visit(OFFERS.motif(side, [count(clean), count(answered), any(enemy.once & army)]));
        visit(PAWN_STEPS.motif(side, [count(steps & enemy.once), count(steps & !enemy.once)]));
        self.visit_lures(side, offers, clean, answered, visit);
    }

    /// `clean` and `answered` are the two sorts of offers that `OFFERS` counts.
    #[inline(always)]
    fn visit_lures(
        &self,
        side: Colour,
        offers: B,
        clean: B,
        answered: B,
        visit: &mut impl FnMut(Motif),
    ) {
        let (position, enemy) = (self.position, &self.coverage[!side]);
        let mut goes_on = [0; Class::COUNT];
        for square in clean.squares() {
            for home in self.game.attackers(position, square, !side, position.occupied).squares() {
                let attacks = self.attacks(!side, position.kind_on(home), square);
                goes_on[self.class_on(home) as usize] |= any(attacks & position.colours[side]);
            }
        }
        for (class, &attacks) in enemy.by_class.iter().enumerate() {
            if (offers & attacks).any() {
                let counts =
                    [class, count(clean & attacks), goes_on[class], count(answered & attacks)];
                visit(LURE.motif(side, counts));
            }
        }
    }

    #[inline(always)]
    fn visit_threats(&self, side: Colour, visit: &mut impl FnMut(Motif)) {
        let (own, enemy) = (&self.coverage[side], &self.coverage[!side]);
        for square in (self.position.colours[side] & enemy.once).squares() {
            let (class, is_defended) = (self.class_on(square), own.once.has(square));
            visit(
                THREAT.motif(
                    side,
                    [class as usize, enemy.first_attacker(square), is_defended.into()],
                ),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::fixtures::fairy;

    fn whites<const N: usize>(theme: &Theme<N>, fen: &str) -> Vec<[usize; N]> {
        theme.found(&fairy::<u64>("antichess").0, fen, Colour::White)
    }

    #[test]
    fn a_pawn_can_be_offered_by_its_double_step() {
        let fen = "8/8/8/8/7r/8/P7/8 w";
        assert_eq!(whites(&CHOICE, fen), [[1, 1, 0]]);
        assert_eq!(whites(&OFFERS, fen), [[1, 0, 0]]);
        assert_eq!(whites(&PAWN_STEPS, fen), [[1, 1]]);
    }

    #[test]
    fn a_lure_tells_whether_the_capturer_must_go_on_or_is_taken() {
        let rook = Class::Rook as usize;
        assert!(whites(&LURE, "8/8/8/7r/8/P7/8/8 w").is_empty());
        assert_eq!(whites(&LURE, "8/8/8/8/7r/P7/8/8 w"), [[rook, 1, 1, 0]]);
        assert_eq!(whites(&LURE, "8/8/8/8/7r/PP6/8/8 w"), [[rook, 0, 0, 2]]);
    }

    #[test]
    fn a_king_that_is_not_royal_has_a_class_of_its_own() {
        let (knight, king) = (Class::Knight as usize, Class::King as usize);
        assert_eq!(whites(&THREAT, "8/8/8/8/8/8/1k6/N7 w"), [[knight, king, 0]]);
    }

    #[test]
    fn the_numbers_that_stored_networks_rely_on_do_not_change() {
        let ends = [CHOICE.end(), OFFERS.end(), PAWN_STEPS.end(), LURE.end(), COUNT];
        assert_eq!(ends, [144, 216, 228, 336, 408]);
    }
}
