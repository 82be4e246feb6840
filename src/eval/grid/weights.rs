//! The handcrafted evaluation's tables, derived from a variant's board and moves.

use crate::board::{Bitboard, Colour, PerColour, PerSquare, Square};
use crate::eval::geometry::{Spans, around, centrality, inwardness, passed_pawn};
use crate::eval::tapered::Tapered;
use crate::game::grid::Grid;
use crate::game::{Cell, Setup};
use crate::rules::betza::Route;
use crate::rules::{Kind, PieceDefinition, expected_mobility};

pub struct PieceWeights {
    /// Value and placement, less the bonus for an ordinary number of moves.
    pub placement: PerColour<PerSquare<Tapered>>,
    /// Value and placement on a crowded board, with the number of moves that is usual there.
    pub usual_worth: PerColour<PerSquare<i16>>,
    pub per_move: Tapered,
    /// Its value, unless it is a pawn or the king.
    pub material: i32,
    /// Its share in an attack on the king.
    pub menace: i32,
    /// Whether each of its moves is to a square of the other colour, as a knight's is.
    pub alternates: bool,
}

pub struct Weights<B> {
    pub pieces: Box<[PieceWeights; Kind::TABLE]>,
    pub passed_pawn: PerColour<PerSquare<Tapered>>,
    pub spans: Spans<B>,
    pub king_ring: PerSquare<B>,
    /// From 0 in a corner to 100 in the centre.
    pub centrality: PerSquare<i32>,
    /// The value of both sides' pieces at the start, pawns apart.
    pub full_material: i32,
}

impl<B: Bitboard> Weights<B> {
    pub fn new(game: &Grid<B>) -> Self {
        let size = game.definition.size;
        let pieces = std::array::from_fn(|index| {
            let kind = Kind::new(index);
            let piece = game.definition.kinds().find(|&(other, _)| other == kind);
            piece_weights(game, kind, piece.map(|(_, piece)| piece))
        });
        Self {
            pieces: Box::new(pieces),
            passed_pawn: by_square::<B>(|colour, at| {
                passed_pawn(steps_to_promote(game, colour, at))
            }),
            spans: Spans::new(size),
            king_ring: around(size, |at, other| at.distance(other) <= 1),
            centrality: PerSquare::from_fn(|square| centrality(B::coordinate(square), size)),
            full_material: starting_material(game, &game.start).max(1),
        }
    }
}

fn by_square<B: Bitboard>(
    value: impl Fn(Colour, Square) -> Tapered,
) -> PerColour<PerSquare<Tapered>> {
    PerColour::from_fn(|colour| PerSquare::from_fn(|square| value(colour, B::coordinate(square))))
}

/// At least 1, and beyond any board if the pawn can never promote.
fn steps_to_promote<B: Bitboard>(game: &Grid<B>, colour: Colour, at: Square) -> usize {
    let promotes = |&steps: &i32| {
        let to = game.definition.size.step(at, 0, steps * colour.sign());
        to.is_some_and(|to| game.sides[colour].promotion_region.has(B::square(to)))
    };
    (1..10).find(promotes).unwrap_or(10) as usize
}

fn starting_material<B: Bitboard>(game: &Grid<B>, start: &Setup) -> i32 {
    let value = |(_, cell): (Square, Cell)| {
        let Cell::Piece(letter) = cell else { return None };
        let piece = game.kinds[1..].iter().find(|it| it.letter == letter.to_ascii_uppercase());
        piece.map(|piece| piece.value)
    };
    start.cells().filter_map(value).sum()
}

fn piece_weights<B: Bitboard>(
    game: &Grid<B>,
    kind: Kind,
    piece: Option<&PieceDefinition>,
) -> PieceWeights {
    let (size, facts) = (game.definition.size, &game.kinds[kind.index()]);
    let usual_moves = piece.map_or(0, |piece| expected_mobility(piece, size) as i32);
    let is_officer = kind != Kind::PAWN && kind != Kind::KING;
    // One more move matters less to a piece that has many.
    let per_move = Tapered(40 / (usual_moves + 3), 45 / (usual_moves + 3)) * i32::from(is_officer);
    let base = Tapered(facts.worth.middlegame, facts.worth.endgame) - per_move * usual_moves;
    let placement = by_square::<B>(|colour, at| {
        if !size.contains(at) {
            return base;
        }
        let (centre, file) = (centrality(at, size) - 50, inwardness(at.file, size.files));
        let rank = i32::from(size.relative_rank(colour, at.rank));
        let advance = (rank - i32::from(game.definition.castling_rank)).max(0);
        base + match kind {
            Kind::PAWN => Tapered(advance.min(4) * file / 14 - 10, advance * 3 - 5),
            Kind::KING => Tapered(-file * 2 / 5 - 22 * advance.min(4), centre * 3 / 5),
            _ if facts.value > 700 || facts.straight.any() => Tapered(centre / 12, centre / 6),
            _ => Tapered(centre / 3 - 12 * i32::from(advance == 0), centre / 4),
        }
    });
    let usual_worth = PerColour::from_fn(|colour| {
        PerSquare::from_fn(|square| {
            let worth = placement[colour][square] + per_move * usual_moves;
            piece.map_or(0, |_| worth.blend(3, 4)) as i16
        })
    });
    let material = facts.value * i32::from(is_officer);
    let changes_colour = |route: &Route| (route.to.right + route.to.forward) % 2 != 0;
    let is_leap = |route: &Route| route.via.is_empty() && changes_colour(route);
    let alternates = is_officer && piece.is_some_and(|it| it.betza.routes().iter().all(is_leap));
    let menace = 2 + (facts.value / 300).min(3);
    PieceWeights { placement, usual_worth, per_move, material, menace, alternates }
}
