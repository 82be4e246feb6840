//! Starts a network from one for another game: each piece from the one that moves most like it,
//! and each square from the one in the same part of the board.

use std::collections::BTreeSet;

use crate::eval::nnue::weights::{FIRST_INPUT, Weights, add_times};
use crate::eval::nnue::{Domain, Network};

/// A king has no material value, so it is like no other piece, whatever their moves.
const KING: char = 'K';
/// Farther squares are so often out of reach that they say little about a piece.
const NEAR: i32 = 3;

/// The squares nearby to which a piece moves, and those on which it captures.
fn footprint(domain: &Domain, moves: &str) -> BTreeSet<(i32, i32, bool)> {
    let routes = domain.betza(moves).map(|betza| betza.routes()).unwrap_or_default();
    let uses = routes.iter().flat_map(|route| {
        let modes = [(route.modes.moves, false), (route.modes.captures, true)];
        modes.into_iter().filter(|it| it.0).map(|it| (route.to.right, route.to.forward, it.1))
    });
    uses.filter(|&(right, forward, _)| right.abs().max(forward.abs()) <= NEAR).collect()
}

/// The donor's piece that is most like this one, and their likeness from 0 to 1.
fn counterpart(donor: &Domain, letter: char, moves: &str) -> (char, f32) {
    if donor.pieces().any(|piece| piece == (letter, moves)) {
        return (letter, 1.0);
    }
    let own = footprint(donor, moves);
    let likeness = |(other, moves): (char, &str)| {
        let theirs = footprint(donor, moves);
        let shared = own.intersection(&theirs).count() as f32;
        let likeness = shared / own.union(&theirs).count().max(1) as f32;
        (other, if (letter == KING) == (other == KING) { likeness } else { -1.0 })
    };
    let best = donor.pieces().map(likeness).max_by(|one, other| one.1.total_cmp(&other.1));
    best.unwrap_or((letter, 0.0))
}

/// How good a start a network of the `donor` domain should be: the higher the better, and none
/// between hexagons and squares.
pub fn kinship(donor: &Domain, domain: &Domain) -> Option<f32> {
    if donor.check_covers(domain).is_ok() {
        return Some(f32::INFINITY);
    }
    let (theirs, own) = (donor.size()?, domain.size()?);
    let strain = theirs.files.abs_diff(own.files) + theirs.ranks.abs_diff(own.ranks);
    let likeness = domain.pieces().map(|(letter, moves)| counterpart(donor, letter, moves).1);
    let mean = likeness.sum::<f32>() / domain.pieces().count() as f32;
    Some(mean - 0.05 * f32::from(strain) - 0.3 * donor.rules_apart(domain) as f32)
}

/// Edges stay edges, and the middle stretches.
fn scaled(place: usize, own: u8, theirs: u8) -> usize {
    let (own, theirs) = (usize::from(own), usize::from(theirs));
    let inwards = |steps: usize| steps.min((theirs - 1) / 2);
    if 2 * place < own { inwards(place) } else { theirs - 1 - inwards(own - 1 - place) }
}

/// The donor's cells whose mean one of ours starts from.
fn sources(donor: &Domain, domain: &Domain, cell: usize, letter: char, is_own: bool) -> Vec<usize> {
    let (Some(theirs), Some(own)) = (donor.size(), domain.size()) else { return vec![cell] };
    let (files, their_files) = (usize::from(own.files), usize::from(theirs.files));
    let their_squares = their_files * usize::from(theirs.ranks);
    match cell.checked_sub(files * usize::from(own.ranks)) {
        Some(beyond) if their_squares + beyond < donor.cells() && donor.has_hands() => {
            vec![their_squares + beyond]
        }
        // A piece in hand is worth about what it is on the board. The last cell is only a mark.
        Some(_) if letter != KING && cell + 1 < domain.cells() => (0..their_squares).collect(),
        Some(_) => Vec::new(),
        None => {
            let mut file = scaled(cell % files, own.files, theirs.files);
            if letter == KING && is_own && donor.mirrors() {
                file = file.max(their_files - 1 - file);
            }
            vec![scaled(cell / files, own.ranks, theirs.ranks) * their_files + file]
        }
    }
}

/// The domains must have a `kinship`. The rows of the game's `motifs` come along as far as they are there.
pub fn transplant(network: &Network, domain: &Domain, motifs: usize) -> Weights {
    let (donor, theirs) = (&network.domain, Weights::of(network));
    let is_own_game = donor.check_covers(domain).is_ok() && donor.mirrors() == domain.mirrors();
    let mut weights = Weights::zeros(theirs.width, FIRST_INPUT + domain.inputs());
    (0..FIRST_INPUT).for_each(|row| weights.row_mut(row).copy_from_slice(theirs.row(row)));
    for (letter, moves) in domain.pieces() {
        let like = if is_own_game { letter } else { counterpart(donor, letter, moves).0 };
        for (is_own, cell) in
            [true, false].into_iter().flat_map(|it| (0..domain.cells()).map(move |cell| (it, cell)))
        {
            let sources =
                if is_own_game { vec![cell] } else { sources(donor, domain, cell, like, is_own) };
            let row = weights.row_mut(FIRST_INPUT + domain.first_input(letter, is_own) + cell);
            for source in &sources {
                let from = theirs.row(FIRST_INPUT + donor.first_input(like, is_own) + source);
                for (sums, units) in row.iter_mut().zip(from) {
                    add_times(sums, 1.0 / sources.len() as f32, units);
                }
            }
        }
    }
    if network.motifs() == motifs || is_own_game && network.motifs() < motifs {
        weights.blocks.extend(&theirs.blocks[(FIRST_INPUT + donor.inputs()) * theirs.width..]);
    }
    weights
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::Variant;
    use crate::eval::nnue::embedded;

    fn evaluate(donor: &str, name: &str, fen: &str) -> i32 {
        let variant = Variant::built_in(name).unwrap();
        let (domain, motifs) = (variant.game().domain(), variant.game().motifs().count);
        let network = transplant(&embedded(donor).unwrap(), &domain, motifs).quantise(&domain);
        let fitted = variant.game().fit(Arc::new(network)).unwrap();
        variant.position(fen).unwrap().inner().evaluate(Some(&fitted))
    }

    #[test]
    fn a_network_comes_through_unchanged_to_its_own_game() {
        for (name, fen) in [
            (
                "slippers-fide",
                "r2qk2r/pp1nbppp/2p1pn2/3p4/3P4/2L1PL2/PPU1VPPP/Y1U1K2Y w KQkq - 0 9",
            ),
            ("stations", crate::game::stations::START),
        ] {
            let position = Variant::built_in(name).unwrap().position(fen).unwrap();
            assert_eq!(evaluate(name, name, fen), crate::Engine::new().evaluate(&position));
        }
    }

    #[test]
    fn pieces_keep_their_worth_on_another_board_and_in_hand() {
        let without_chancellor = "rnabqkb1nr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w";
        assert!(evaluate("euchess", "capablanca", without_chancellor) > 400);
        let queen_in_hand = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR[q] w";
        assert!(evaluate("slippers-fide", "crazyhouse", queen_in_hand) < -400);
    }

    #[test]
    fn the_hexagon_is_kin_to_no_square_board() {
        let domain = |name| Variant::built_in(name).unwrap().game().domain();
        let [grand, euchess, chess, stations] =
            ["grand", "euchess", "chess", "stations"].map(domain);
        assert!(kinship(&euchess, &grand) > kinship(&chess, &grand));
        assert_eq!([kinship(&stations, &grand), kinship(&grand, &stations)], [None; 2]);
    }
}
