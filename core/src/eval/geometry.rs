//! What the evaluations of square boards know about places.

use super::tapered::Tapered;
use crate::board::{Bitboard, PerColour, PerSquare, Size, Square};

/// From 0 on the edge to 100 in the middle.
pub fn inwardness(place: u8, extent: u8) -> i32 {
    let from_edge = place.min(extent.saturating_sub(place + 1));
    100 * i32::from(from_edge) / i32::from((extent - 1) / 2).max(1)
}

/// From 0 in a corner to 100 in the centre.
pub fn centrality(at: Square, size: Size) -> i32 {
    (inwardness(at.file, size.files) + inwardness(at.rank, size.ranks)) / 2
}

/// For a pawn that needs so many steps, at least one, to promote.
pub fn passed_pawn(steps: usize) -> Tapered {
    let bonuses = [(90, 150), (50, 90), (25, 50), (10, 28), (3, 15)];
    let (middlegame, endgame) = bonuses.get(steps - 1).copied().unwrap_or((0, 10));
    Tapered(middlegame, endgame)
}

pub struct Spans<B> {
    /// The squares ahead of a pawn on its own and the adjacent files.
    pub front: PerColour<PerSquare<B>>,
    pub file_ahead: PerColour<PerSquare<B>>,
    pub adjacent_files: PerSquare<B>,
    /// The squares where pawns shelter a king.
    pub shelter: PerColour<PerSquare<B>>,
}

impl<B: Bitboard> Spans<B> {
    pub fn new(size: Size) -> Self {
        let ahead = |files: u8, ranks: i32| {
            PerColour::from_fn(|colour| {
                around(size, |at, other| {
                    let lead = (i32::from(other.rank) - i32::from(at.rank)) * colour.sign();
                    at.file.abs_diff(other.file) <= files && (1..=ranks).contains(&lead)
                })
            })
        };
        Self {
            front: ahead(1, size.ranks.into()),
            file_ahead: ahead(0, size.ranks.into()),
            adjacent_files: around(size, |at, other| at.file.abs_diff(other.file) == 1),
            shelter: ahead(1, 2),
        }
    }
}

/// For each square, the others that are near it in some sense.
pub fn around<B: Bitboard>(size: Size, is_near: impl Fn(Square, Square) -> bool) -> PerSquare<B> {
    PerSquare::from_fn(|square| {
        let at = B::coordinate(square);
        B::from_coordinates(size.coordinates().filter(|&other| is_near(at, other)))
    })
}
