//! A set for each square that depends on the occupancy of a few others, tabulated and indexed
//! with PEXT. It exists only where that instruction is fast; callers compute the set otherwise.

use super::cpu::{Cpu, Pext};
use super::{Bitboard, PerSquare, SquareIndex};

/// More relevant squares than this would make the tables crowd the cache.
const MOST_BITS: u32 = 10;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Index {
    masks: [u64; 2],
    low_bits: u64,
    first: usize,
}

pub struct Lookup<B> {
    pext: Pext,
    indices: PerSquare<Index>,
    sets: Vec<B>,
}

impl<B: Bitboard> Lookup<B> {
    /// `set` may depend only on the `relevant` part of the occupancy that it is given.
    pub fn new(
        cpu: Cpu,
        relevant: impl Fn(SquareIndex) -> B,
        set: impl Fn(SquareIndex, B) -> B,
    ) -> Option<Self> {
        let pext = cpu.pext()?;
        if B::FULL.squares().any(|square| relevant(square).count() > MOST_BITS) {
            return None;
        }
        let mut sets = Vec::new();
        let indices = PerSquare::from_fn(|square| {
            let (mask, first) = (relevant(square), sets.len());
            // This visits the mask's subsets in the order of their indices.
            let next = |&subset: &B| Some(subset.minus(mask) & mask).filter(|next| next.any());
            sets.extend(
                std::iter::successors(Some(B::EMPTY), next).map(|subset| set(square, subset)),
            );
            Index { masks: mask.halves(), low_bits: mask.halves()[0].count_ones().into(), first }
        });
        Some(Self { pext, indices, sets })
    }

    #[inline(always)]
    pub fn get(&self, square: SquareIndex, occupied: B) -> B {
        let (index, [low, high]) = (&self.indices[square], occupied.halves());
        let mut gathered = self.pext.gather(low, index.masks[0]);
        if B::SQUARES > 64 {
            gathered |= self.pext.gather(high, index.masks[1]) << index.low_bits;
        }
        self.sets[index.first + gathered as usize]
    }
}
