//! Rook and bishop lookups for any board size.
//!
//! Files and diagonals use hyperbola quintessence: their squares lie in different bytes, so a
//! byte swap reverses them. Ranks use a small table. It all fits the first-level cache and needs
//! no PEXT, which some processors run in microcode.

use super::{Bitboard, Coordinate, PerSquare, Size, Square};

/// The lines through a square, without the square itself.
#[derive(Clone, Copy, Default)]
struct Lines<B> {
    square: B,
    swapped: B,
    file: B,
    rank: B,
    rising: B,
    falling: B,
}

impl<B: Bitboard> Lines<B> {
    #[inline(always)]
    fn slide(&self, line: B, occupied: B) -> B {
        let blockers = occupied & line;
        let upwards = blockers.minus(self.square);
        let downwards = blockers.swap_bytes().minus(self.swapped).swap_bytes();
        (upwards ^ downwards) & line
    }
}

pub struct Sliders<B> {
    lines: PerSquare<Lines<B>>,
    /// Reach along a rank, by the occupancy of its inner files and the slider's file.
    along_rank: Vec<u16>,
    between: Vec<B>,
    /// A rook's reach on an empty board.
    pub straight: PerSquare<B>,
    /// A bishop's reach on an empty board.
    pub diagonal: PerSquare<B>,
}

impl<B: Bitboard> Sliders<B> {
    const INNER_PATTERNS: usize = 1 << (B::STRIDE - 2);

    pub fn new(size: Size) -> Self {
        let mut lines = PerSquare::<Lines<B>>::default();
        let mut between = vec![B::EMPTY; B::SQUARES * B::SQUARES];
        for at in size.coordinates() {
            let from = B::square(at);
            let mut ray = |files: i32, ranks: i32| {
                let next = |&at: &Coordinate| size.step(at, files, ranks);
                std::iter::successors(next(&at), next).map(B::square).fold(B::EMPTY, |path, to| {
                    between[from.index() * B::SQUARES + to.index()] = path;
                    path | B::of(to)
                })
            };
            let [file, rank, rising, falling] = [(0, 1), (1, 0), (1, 1), (1, -1)]
                .map(|(files, ranks)| ray(files, ranks) | ray(-files, -ranks));
            let square = B::of(from);
            lines[from] =
                Lines { square, swapped: square.swap_bytes(), file, rank, rising, falling };
        }
        let along_rank = (0..Self::INNER_PATTERNS * B::STRIDE).map(|index| {
            let (occupied, slider) = ((index / B::STRIDE * 2) as u64, 1 << (index % B::STRIDE));
            let right = (occupied & !(2 * slider - 1)).lowest_and_below();
            let left = (occupied & (slider - 1)).highest_and_above();
            (left & right) as u16
        });
        Self {
            straight: PerSquare::from_fn(|square| lines[square].file | lines[square].rank),
            diagonal: PerSquare::from_fn(|square| lines[square].rising | lines[square].falling),
            along_rank: along_rank.collect(),
            lines,
            between,
        }
    }

    #[inline(always)]
    pub fn rook(&self, square: Square, occupied: B) -> B {
        let lines = &self.lines[square];
        let file = square.index() % B::STRIDE;
        let rank_start = square.index() - file;
        let inner = (occupied >> rank_start).halves()[0] as usize / 2 % Self::INNER_PATTERNS;
        let along_rank = B::from(self.along_rank[inner * B::STRIDE + file]) << rank_start;
        along_rank & lines.rank | lines.slide(lines.file, occupied)
    }

    #[inline(always)]
    pub fn bishop(&self, square: Square, occupied: B) -> B {
        let lines = &self.lines[square];
        lines.slide(lines.rising, occupied) | lines.slide(lines.falling, occupied)
    }

    /// The squares strictly between two that share a line; empty if they share none.
    #[inline(always)]
    pub fn between(&self, from: Square, to: Square) -> B {
        self.between[from.index() * B::SQUARES + to.index()]
    }
}
