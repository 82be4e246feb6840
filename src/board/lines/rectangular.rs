//! Slides on a rectangle that lies in a plain integer.
//!
//! If PEXT is fast, each line is packed into a rank. A table of whole sets would be as quick for
//! perft, but crowds a search out of the cache. Otherwise ranks use the same small table, and files
//! and diagonals use hyperbola quintessence: their squares lie in different bytes, so a byte swap
//! reverses them.

use std::hint::select_unpredictable;

use super::packed::{ALONG_RANK, PackedLine, Reach};
use super::slides::{Lines, line};
use crate::board::bits::Bits;
use crate::board::cpu::Cpu;
use crate::board::layout::Layout;
use crate::board::per_square::PerSquare;
use crate::board::square::SquareIndex;
use crate::board::tiling::Offset;

#[inline(always)]
fn swap_bytes<B: Bits>(set: B) -> B {
    let mut words = set.words();
    words.as_mut().reverse();
    for word in words.as_mut() {
        *word = word.swap_bytes();
    }
    B::from_words(words)
}

/// The highest member alone, or else the first square.
#[inline(always)]
fn highest<B: Bits>(set: B) -> B {
    let mut index = 0;
    for (number, &word) in set.words().as_ref().iter().enumerate() {
        index = select_unpredictable(word == 0, index, 64 * number + (word | 1).ilog2() as usize);
    }
    B::of(SquareIndex::new(index))
}

/// The lines through a square, without the square itself.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Masks<B> {
    square: B,
    swapped: B,
    file: B,
    rank: B,
    rising: B,
    falling: B,
    rank_start: u8,
    column: u8,
}

impl<B: Bits> Masks<B> {
    #[inline(always)]
    fn slide(&self, line: B, occupied: B) -> B {
        let blockers = occupied & line;
        // WebAssembly has no byte swap, so the nearest blocker below is subtracted from those above.
        if cfg!(target_family = "wasm") {
            let below = blockers & self.square.minus(B::from(1));
            let above = blockers ^ below;
            return (above ^ above.minus(highest(below))) & line;
        }
        let upwards = blockers.minus(self.square);
        let downwards = swap_bytes(swap_bytes(blockers).minus(self.swapped));
        (upwards ^ downwards) & line
    }
}

#[inline(always)]
fn look_up<B: Bits>(reach: &Reach, occupied: u64) -> u64 {
    let inner_patterns = const { 1 << (B::STRIDE.expect("it holds rectangles") - 2) };
    reach[occupied as usize / 2 % inner_patterns].into()
}

pub struct RectangularLines<B: Bits> {
    masks: PerSquare<B, Masks<B>>,
    along_rank: &'static [Reach; 16],
    /// Files, ranks, rising diagonals and falling diagonals.
    packed: PerSquare<B, [PackedLine<B>; 4]>,
    cpu: Cpu,
}

impl<B: Bits> Lines<B> for RectangularLines<B> {
    fn new(layout: &Layout<B>, cpu: Cpu) -> Self {
        let masks = layout.table(|at| {
            let [file, rank, rising, falling] = [(0, 1), (1, 0), (1, 1), (1, -1)]
                .map(|(files, ranks)| line(layout, at, Offset::new(files, ranks)));
            let (index, column) = (layout.index(at), at.file);
            let (square, rank_start) = (B::of(index), index.index() as u8 - column);
            let swapped = swap_bytes(square);
            Masks { square, swapped, file, rank, rising, falling, rank_start, column }
        });
        let packed = PerSquare::from_fn(|index| {
            let Masks { square, file, rank, rising, falling, .. } = masks[index];
            [file, rank, rising, falling].map(|line| PackedLine::new(square, line))
        });
        Self { masks, along_rank: &ALONG_RANK, packed, cpu }
    }

    #[inline(always)]
    fn rook(&self, square: SquareIndex, occupied: B) -> B {
        let masks = &self.masks[square];
        if let Some(pext) = self.cpu.pext() {
            let [file, rank, ..] = &self.packed[square];
            return file.slide(pext, occupied) | rank.slide(pext, occupied);
        }
        // A rank may straddle two words, but its bits stay in order around a folded one.
        let mut words = (occupied & masks.rank).words();
        let folded = words.as_ref().iter().fold(0, |folded, word| folded | word);
        let start = masks.rank_start.into();
        let reach = &self.along_rank[usize::from(masks.column) % 16];
        words.as_mut().fill(look_up::<B>(reach, folded.rotate_right(start)).rotate_left(start));
        B::from_words(words) & masks.rank | masks.slide(masks.file, occupied)
    }

    #[inline(always)]
    fn bishop(&self, square: SquareIndex, occupied: B) -> B {
        let masks = &self.masks[square];
        if let Some(pext) = self.cpu.pext() {
            let [.., rising, falling] = &self.packed[square];
            return rising.slide(pext, occupied) | falling.slide(pext, occupied);
        }
        masks.slide(masks.rising, occupied) | masks.slide(masks.falling, occupied)
    }
}
