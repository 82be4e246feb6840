//! Sets of squares as bits, and the two plain integers that hold the commonest boards.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::square::SquareIndex;

/// The number of squares, for sums that may go below zero.
#[inline(always)]
pub fn size(set: impl Bits) -> i32 {
    set.count() as i32
}

pub trait Bits:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + From<u32>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    const EMPTY: Self;
    const FULL: Self;
    const SQUARES: usize;
    /// Bits from one rank to the next, if the type holds only rectangles. That makes pawn shifts
    /// constants. The other types take their stride from the board.
    const STRIDE: Option<usize>;
    /// The bits, 64 at a time and lowest first.
    type Words: Copy + Debug + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;
    /// One byte for each square.
    type Bytes: Copy + Debug + Eq + Send + Sync + AsRef<[u8]> + AsMut<[u8]>;
    /// One value for each square.
    type Array<T: Send + Sync>: Send + Sync + AsRef<[T]> + AsMut<[T]>;

    fn bytes(fill: u8) -> Self::Bytes;
    fn array<T: Send + Sync>(value: impl FnMut(usize) -> T) -> Self::Array<T>;
    fn words(self) -> Self::Words;
    fn from_words(words: Self::Words) -> Self;
    fn of(square: SquareIndex) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> SquareIndex;
    fn minus(self, other: Self) -> Self;
    /// The highest member and every square above it; everything if the set is empty.
    fn highest_and_above(self) -> Self;
    /// The members, lowest first.
    fn squares(self) -> impl Iterator<Item = SquareIndex> + Clone;

    /// The lowest member and every square below it; everything if the set is empty.
    #[inline(always)]
    fn lowest_and_below(self) -> Self {
        self ^ self.minus(Self::from(1))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn has(self, square: SquareIndex) -> bool {
        (self & Self::of(square)).any()
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::from(1))
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self.without_lowest().any()
    }

    /// The set itself if `condition` holds, otherwise nothing.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Moved up by so many bits, or down if they are negative. They are fewer than 64.
    #[inline(always)]
    fn shifted(self, bits: i32) -> Self {
        if bits > 0 { self << (bits as usize % 64) } else { self >> (-bits as usize % 64) }
    }

    /// Like `squares`, for a set whose size cannot be predicted: one loop's end is then missed, and
    /// not one for each word.
    #[inline(always)]
    fn squares_in_one_loop(mut self) -> impl Iterator<Item = SquareIndex> {
        std::iter::from_fn(move || {
            let square = self.any().then(|| self.lowest())?;
            self = self.without_lowest();
            Some(square)
        })
    }

    /// The members that pass a test.
    #[inline(always)]
    fn keeping(self, mut test: impl FnMut(SquareIndex) -> bool) -> Self {
        self.squares().fold(Self::EMPTY, |kept, square| kept | Self::of(square).when(test(square)))
    }

    #[inline(always)]
    fn collect(squares: impl IntoIterator<Item = SquareIndex>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

/// The members of an integer. It works a half at a time, since finding and clearing the lowest of
/// 128 bits costs three times as much.
#[derive(Clone)]
struct Squares {
    bits: u64,
    later_bits: u64,
    offset: usize,
}

impl Iterator for Squares {
    type Item = SquareIndex;

    #[inline(always)]
    fn next(&mut self) -> Option<SquareIndex> {
        if self.bits == 0 {
            if self.later_bits == 0 {
                return None;
            }
            *self = Self { bits: self.later_bits, later_bits: 0, offset: 64 };
        }
        let square = SquareIndex::new(self.offset + self.bits.trailing_zeros() as usize);
        self.bits &= self.bits - 1;
        Some(square)
    }
}

/// Loading a single bit of 128 is cheaper than shifting it there. Any index will do.
static SINGLE_BITS: [u128; SquareIndex::COUNT] = {
    let (mut bits, mut index) = ([0; SquareIndex::COUNT], 0);
    while index < SquareIndex::COUNT {
        bits[index] = 1 << (index % 128);
        index += 1;
    }
    bits
};

macro_rules! bits {
    ($integer:ty, $signed:ty, stride $stride:literal) => {
        impl Bits for $integer {
            const EMPTY: Self = 0;
            const FULL: Self = !0;
            const SQUARES: usize = Self::BITS as usize;
            const STRIDE: Option<usize> = Some($stride);
            type Words = [u64; Self::SQUARES / 64];
            type Bytes = [u8; Self::SQUARES];
            type Array<T: Send + Sync> = [T; <$integer>::SQUARES];

            fn bytes(fill: u8) -> Self::Bytes {
                [fill; Self::SQUARES]
            }

            fn array<T: Send + Sync>(value: impl FnMut(usize) -> T) -> Self::Array<T> {
                std::array::from_fn(value)
            }

            #[inline(always)]
            fn words(self) -> Self::Words {
                std::array::from_fn(|word| (self >> (64 * word)) as u64)
            }

            #[inline(always)]
            fn from_words(words: Self::Words) -> Self {
                Self::from(words[words.len() - 1]) << 32 << 32 | Self::from(words[0])
            }

            #[inline(always)]
            fn of(square: SquareIndex) -> Self {
                if Self::BITS > 64 {
                    return SINGLE_BITS[square.index()] as Self;
                }
                Self::wrapping_shl(1, square.index() as u32)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> SquareIndex {
                SquareIndex::new(self.trailing_zeros() as usize)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn highest_and_above(self) -> Self {
                (<$signed>::MIN >> (self | 1).leading_zeros()) as Self
            }

            #[inline(always)]
            fn squares(self) -> impl Iterator<Item = SquareIndex> + Clone {
                Squares { bits: self as u64, later_bits: (self >> 32 >> 32) as u64, offset: 0 }
            }
        }
    };
}

bits!(u64, i64, stride 8);
bits!(u128, i128, stride 12);
