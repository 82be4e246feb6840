//! What a network must know about a game with fairy rules.

use crate::board::{Bitboard, Colour, Square};
use crate::eval::network::Domain;
use crate::game::Ruleset;
use crate::game::fairy::Fairy;

pub fn of(game: &Fairy) -> Domain {
    let (rules, size) = (&game.definition, game.size());
    let is_balanced = |region: u128| {
        reflected(region, |at| Square { file: size.files - 1 - at.file, ..at }) == region
    };
    let mirrors = rules.kinds().all(|(_, piece)| piece.betza.is_symmetric())
        && game.sides.0.iter().all(|side| is_balanced(side.flag_region))
        && rules.sides.0.iter().all(|side| side.fairy.mobility.is_empty());
    Domain::of_square_board(rules, game.cells().len(), mirrors)
}

/// Whether both sides run to the same end, so that Black must not see the board turned round.
pub fn is_race(game: &Fairy) -> bool {
    let [white, black] = Colour::each(|side| game.sides[side].flag_region);
    let last_rank = game.size().ranks - 1;
    white == black && reflected(white, |at| Square { rank: last_rank - at.rank, ..at }) != white
}

fn reflected(region: u128, reflect: impl Fn(Square) -> Square) -> u128 {
    u128::from_coordinates(region.squares().map(u128::coordinate).map(reflect))
}
