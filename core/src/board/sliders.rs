//! Rook and bishop lookups for any board size.
//!
//! Files and diagonals use hyperbola quintessence: their squares lie in different bytes, so a
//! byte swap reverses them. Ranks use a small table. On 128 bits both are dear, so there each
//! line is packed into a rank instead if PEXT is fast. A table of whole sets would be as quick for
//! perft, but crowds a search out of the cache.

use std::array::from_fn;
use std::sync::LazyLock;

use super::cpu::{Cpu, Pext};
use super::{Bitboard, PerSquare, Size, Square, SquareIndex};

/// A slider's reach along a rank, by the occupancy of the inner files.
type Reach = [u16; 1024];

/// By the slider's file.
static ALONG_RANK: LazyLock<[Reach; 16]> = LazyLock::new(|| {
    let reach = |slider: u64, occupied: u64| {
        let right = (occupied & !(2 * slider - 1)).lowest_and_below();
        let left = (occupied & (slider - 1)).highest_and_above();
        (left & right & !slider) as u16
    };
    from_fn(|file| from_fn(|inner| reach(1 << file, 2 * inner as u64)))
});

/// The lines through a square, without the square itself.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lines<B> {
    square: B,
    swapped: B,
    file: B,
    rank: B,
    rising: B,
    falling: B,
    rank_start: u8,
    column: u8,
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

/// How to pack one whole line through a square.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Packing {
    masks: [u64; 2],
    /// How many of its squares are in the low half.
    low_bits: u8,
    reach: &'static Reach,
}

impl Packing {
    fn new<B: Bitboard>(square: B, others: B) -> Self {
        let masks = (square | others).halves();
        let place = (others & square.lowest_and_below()).count() as usize;
        Self { masks, low_bits: masks[0].count_ones() as u8, reach: &ALONG_RANK[place] }
    }
}

pub struct Sliders<B> {
    lines: PerSquare<Lines<B>>,
    along_rank: &'static [Reach; 16],
    /// Files, ranks, rising diagonals and falling diagonals.
    packings: PerSquare<[Packing; 4]>,
    between: Vec<B>,
    pub cpu: Cpu,
    /// A rook's reach on an empty board.
    pub straight: PerSquare<B>,
    /// A bishop's reach on an empty board.
    pub diagonal: PerSquare<B>,
}

impl<B: Bitboard> Sliders<B> {
    const INNER_PATTERNS: usize = 1 << (B::STRIDE - 2);

    pub fn new(size: Size, cpu: Cpu) -> Self {
        let mut lines = PerSquare::<Lines<B>>::default();
        let mut between = vec![B::EMPTY; B::SQUARES * B::SQUARES];
        for at in size.coordinates() {
            let from = B::square(at);
            let mut ray = |files: i32, ranks: i32| {
                let next = |&at: &Square| size.step(at, files, ranks);
                std::iter::successors(next(&at), next).map(B::square).fold(B::EMPTY, |path, to| {
                    between[from.index() * B::SQUARES + to.index()] = path;
                    path | B::of(to)
                })
            };
            let [file, rank, rising, falling] = [(0, 1), (1, 0), (1, 1), (1, -1)]
                .map(|(files, ranks)| ray(files, ranks) | ray(-files, -ranks));
            let square = B::of(from);
            let (swapped, column) = (square.swap_bytes(), at.file);
            let rank_start = from.index() as u8 - column;
            lines[from] =
                Lines { square, swapped, file, rank, rising, falling, rank_start, column };
        }
        Self {
            straight: PerSquare::from_fn(|square| lines[square].file | lines[square].rank),
            diagonal: PerSquare::from_fn(|square| lines[square].rising | lines[square].falling),
            packings: PerSquare::from_fn(|at| {
                let Lines { square, file, rank, rising, falling, .. } = lines[at];
                [file, rank, rising, falling].map(|line| Packing::new(square, line))
            }),
            along_rank: &ALONG_RANK,
            lines,
            between,
            cpu,
        }
    }

    /// Packs a line into a word, slides there as along a rank, and unpacks the result.
    #[inline(always)]
    fn slide_packed(pext: Pext, line: &Packing, occupied: B) -> B {
        let ([low, high], [low_mask, high_mask]) = (occupied.halves(), line.masks);
        let packed = pext.gather(low, low_mask) | pext.gather(high, high_mask) << line.low_bits;
        let reach = Self::look_up(line.reach, packed);
        B::from_halves([
            pext.scatter(reach, low_mask),
            pext.scatter(reach >> line.low_bits, high_mask),
        ])
    }

    #[inline(always)]
    fn look_up(reach: &Reach, occupied: u64) -> u64 {
        reach[occupied as usize / 2 % Self::INNER_PATTERNS].into()
    }

    #[inline(always)]
    pub fn rook(&self, square: SquareIndex, occupied: B) -> B {
        let lines = &self.lines[square];
        if B::SQUARES > 64
            && let Some(pext) = self.cpu.pext()
        {
            let [file, rank, ..] = &self.packings[square];
            return Self::slide_packed(pext, file, occupied)
                | Self::slide_packed(pext, rank, occupied);
        }
        // A rank may straddle the two halves, but its bits stay in order around a folded word.
        let [low, high] = (occupied & lines.rank).halves();
        let start = lines.rank_start.into();
        let reach = &self.along_rank[usize::from(lines.column) % 16];
        let reach = Self::look_up(reach, (low | high).rotate_right(start));
        let along_rank = B::from_halves([reach.rotate_left(start); 2]);
        along_rank & lines.rank | lines.slide(lines.file, occupied)
    }

    #[inline(always)]
    pub fn bishop(&self, square: SquareIndex, occupied: B) -> B {
        let lines = &self.lines[square];
        if B::SQUARES > 64
            && let Some(pext) = self.cpu.pext()
        {
            let [.., rising, falling] = &self.packings[square];
            return Self::slide_packed(pext, rising, occupied)
                | Self::slide_packed(pext, falling, occupied);
        }
        lines.slide(lines.rising, occupied) | lines.slide(lines.falling, occupied)
    }

    /// The squares strictly between two that share a line; empty if they share none.
    #[inline(always)]
    pub fn between(&self, from: SquareIndex, to: SquareIndex) -> B {
        self.between[from.index() * B::SQUARES + to.index()]
    }
}
