//! The handcrafted evaluation's tables, derived from a variant's board and moves. The terms for
//! places were fitted by least squares to what the embedded networks say of eight games.

use super::motifs;
use crate::board::{Bitboard, Colour, Layout, PerColour, PerSquare, Square};
use crate::eval::coverage::Class;
use crate::eval::geometry::{Advance, around, centrality, file_inwardness, passed_pawn, shelter};
use crate::eval::pawns::PawnFiles;
use crate::eval::tapered::Tapered;
use crate::game::grid::Grid;
use crate::game::{Cell, Setup};
use crate::rules::betza::Route;
use crate::rules::{Kind, PieceDefinition, expected_mobility};

pub struct PieceWeights<B: Bitboard> {
    /// Value and placement, less the usual bonus.
    pub placement: PerColour<PerSquare<B, Tapered>>,
    pub per_move: Tapered,
    /// The bonus for an ordinary number of moves.
    pub usual_bonus: Tapered,
    /// Its value, unless it is a pawn or the king.
    pub material: i32,
    /// Its share in an attack on the king.
    pub menace: i32,
    /// Whether each of its moves is to a square of the other colour, as a knight's is.
    pub alternates: bool,
    /// Whether each is to a square of the same colour, as a bishop's is.
    pub keeps_colour: bool,
    pub class: Class,
}

pub struct Weights<B: Bitboard> {
    pub pieces: Box<[PieceWeights<B>; Kind::TABLE]>,
    pub passed_pawn: PerColour<PerSquare<B, Tapered>>,
    /// The squares that a pawn must step on to promote.
    pub promotion_path: PerColour<PerSquare<B>>,
    pub pawn_files: PawnFiles<B>,
    pub shelter: PerColour<PerSquare<B>>,
    pub king_ring: PerSquare<B>,
    /// From 0 in a corner to 100 in the centre.
    pub centrality: PerSquare<B, i32>,
    pub corners: B,
    /// The value of both sides' pieces at the start, pawns apart.
    pub full_material: i32,
    /// And their number, the kings included.
    pub full_officers: u32,
}

impl<B: Bitboard> Weights<B> {
    pub fn new(game: &Grid<B>) -> Self {
        let (layout, centrality) = (&game.layout, centrality(&game.layout));
        let pieces = (0..Kind::TABLE).map(Kind::new).map(|kind| {
            let piece = game.definition.kinds().find(|&(other, _)| other == kind);
            piece_weights(game, &centrality, kind, piece.map(|(_, piece)| piece))
        });
        Self {
            pieces: Vec::from_iter(pieces).try_into().ok().expect("there is one for each kind"),
            passed_pawn: by_square(layout, |colour, at| {
                passed_pawn(steps_to_promote(game, colour, at))
            }),
            promotion_path: PerColour::from_fn(|colour| {
                layout.table(|at| promotion_path(game, colour, at))
            }),
            pawn_files: PawnFiles::new(layout),
            shelter: shelter(layout),
            king_ring: around(layout, |offset| layout.geometry.tiling.distance(offset) <= 1),
            corners: layout.all.keeping(|at| centrality[at] == 0),
            centrality,
            full_material: officers(game, &game.start).sum::<i32>().max(1),
            full_officers: officers(game, &game.start).count().max(1) as u32,
        }
    }
}

fn by_square<B: Bitboard>(
    layout: &Layout<B>,
    value: impl Fn(Colour, Square) -> Tapered,
) -> PerColour<PerSquare<B, Tapered>> {
    PerColour::from_fn(|colour| layout.table(|at| value(colour, at)))
}

/// At least 1, and beyond any board if the pawn can never promote.
fn steps_to_promote<B: Bitboard>(game: &Grid<B>, colour: Colour, at: Square) -> usize {
    let rules = &game.definition;
    let mut ahead = rules.geometry.ray(at, rules.pawn_step(colour, 0));
    ahead
        .position(|to| rules.sides[colour].promotion_region.contains(to))
        .map_or(usize::MAX, |it| it + 1)
}

fn promotion_path<B: Bitboard>(game: &Grid<B>, colour: Colour, at: Square) -> B {
    let ahead = game.definition.geometry.ray(at, game.definition.pawn_step(colour, 0));
    B::collect(ahead.take(steps_to_promote(game, colour, at)).map(|to| game.layout.index(to)))
}

/// The values of the pieces other than pawns.
fn officers<B: Bitboard>(game: &Grid<B>, start: &Setup) -> impl Iterator<Item = i32> {
    let value = |(_, cell): (Square, Cell)| {
        let Cell::Piece(letter) = cell else { return None };
        let piece = game.kinds[1..].iter().find(|it| it.letter == letter.to_ascii_uppercase());
        piece.map(|piece| piece.value)
    };
    start.cells().filter_map(value)
}

fn piece_weights<B: Bitboard>(
    game: &Grid<B>,
    centrality: &PerSquare<B, i32>,
    kind: Kind,
    piece: Option<&PieceDefinition>,
) -> PieceWeights<B> {
    let (layout, geometry, facts) =
        (&game.layout, &game.layout.geometry, &game.kinds[kind.index()]);
    let usual_moves = piece.map_or(0, |piece| expected_mobility(piece, geometry) as i32);
    let is_officer = kind != Kind::PAWN && kind != Kind::KING;
    // One more move matters less to a piece that has many.
    let per_move = Tapered(25 / (usual_moves + 3), 30 / (usual_moves + 3)) * i32::from(is_officer);
    let material = facts.value * i32::from(is_officer);
    // A lead in material counts for more as the board empties.
    let worth = Tapered(facts.worth.middlegame - material / 6, facts.worth.endgame + material / 3);
    let usual_bonus = per_move * usual_moves;
    let base = worth - usual_bonus;
    let placement = by_square(layout, |colour, at| {
        if piece.is_none() {
            return base;
        }
        let (centre, file) = (centrality[layout.index(at)] - 50, file_inwardness(geometry, at));
        let Advance { rank, ranks } = Advance::of(geometry, colour, at, kind == Kind::PAWN);
        let advance = (rank - i32::from(game.definition.castling_rank)).max(0);
        let (early, beyond_half) = (advance.min(4), (rank + 1 - ranks / 2).max(0));
        base + match kind {
            Kind::PAWN => {
                Tapered(early * file / 9 - 24, 42 - early * file / 13)
                    + Tapered(3, 40) * beyond_half
            }
            Kind::KING => Tapered(-file / 2, centre * 2 / 5) + Tapered(-25, 20) * early,
            _ if facts.value > 700 => Tapered(centre / 6, centre / 4) + Tapered(-2, 25) * advance,
            _ if facts.straight.any() => Tapered(centre / 6, centre / 4) + Tapered(3, 7) * advance,
            _ => Tapered(centre * 2 / 5, centre / 3) + Tapered(3, 7) * advance,
        }
    });
    let changes_colour =
        |route: &Route| !geometry.is_hexagonal() && geometry.tiling.shade(route.to) != 0;
    let is_leap = |route: &Route| route.via.is_empty() && changes_colour(route);
    let alternates = is_officer && piece.is_some_and(|it| it.betza.routes().iter().all(is_leap));
    let keeps_colour = is_officer && piece.is_some_and(|it| it.betza.keeps_colour(geometry));
    let menace = 2 + (facts.value / 300).min(3);
    let class = motifs::class(game, kind);
    PieceWeights {
        placement,
        per_move,
        usual_bonus,
        material,
        menace,
        alternates,
        keeps_colour,
        class,
    }
}
