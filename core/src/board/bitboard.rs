//! Sets of squares: `u64` for boards up to 8x8 and the hexagon, `u128` for boards up to 12x10.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use super::{Square, SquareIndex};

pub trait Bitboard:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + From<u16>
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
    /// Bits from one rank to the next. It is fixed so that pawn shifts are constants.
    const STRIDE: usize;
    /// One byte for each square.
    type Bytes: Copy + Debug + Eq + Send + Sync + AsRef<[u8]> + AsMut<[u8]>;

    fn bytes(fill: u8) -> Self::Bytes;
    fn of(square: SquareIndex) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> SquareIndex;
    fn minus(self, other: Self) -> Self;
    fn swap_bytes(self) -> Self;
    /// The low and the high 64 bits.
    fn halves(self) -> [u64; 2];
    fn from_halves(halves: [u64; 2]) -> Self;
    /// The highest member and every square above it; everything if the set is empty.
    fn highest_and_above(self) -> Self;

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

    #[inline(always)]
    fn squares(self) -> Squares {
        let [bits, later_bits] = self.halves();
        Squares { bits, later_bits, offset: 0 }
    }

    /// Like `squares`, for a set whose size cannot be predicted: one loop's end is then missed, and
    /// not two.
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

    fn from_coordinates(places: impl IntoIterator<Item = Square>) -> Self {
        places.into_iter().fold(Self::EMPTY, |set, at| set | Self::of(Self::square(at)))
    }

    #[inline(always)]
    fn square(at: Square) -> SquareIndex {
        SquareIndex::new(usize::from(at.rank) * Self::STRIDE + usize::from(at.file))
    }

    #[inline(always)]
    fn coordinate(square: SquareIndex) -> Square {
        let index = square.index();
        Square::new((index % Self::STRIDE) as u8, (index / Self::STRIDE) as u8)
    }
}

/// The members of a set, lowest first. It works a half at a time, since finding and clearing the
/// lowest of 128 bits costs three times as much.
#[derive(Clone)]
pub struct Squares {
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

/// Loading a single bit of 128 is cheaper than shifting it there.
static SINGLE_BITS: [u128; SquareIndex::COUNT] = {
    let (mut bits, mut index) = ([0; SquareIndex::COUNT], 0);
    while index < SquareIndex::COUNT {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

macro_rules! bitboard {
    ($integer:ty, $signed:ty, stride $stride:literal) => {
        impl Bitboard for $integer {
            const EMPTY: Self = 0;
            const FULL: Self = !0;
            const SQUARES: usize = Self::BITS as usize;
            const STRIDE: usize = $stride;
            type Bytes = [u8; Self::SQUARES];

            fn bytes(fill: u8) -> Self::Bytes {
                [fill; Self::SQUARES]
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
            fn swap_bytes(self) -> Self {
                <$integer>::swap_bytes(self)
            }

            #[inline(always)]
            fn halves(self) -> [u64; 2] {
                [self as u64, (self >> 32 >> 32) as u64]
            }

            #[inline(always)]
            fn from_halves([low, high]: [u64; 2]) -> Self {
                Self::from(high) << 32 << 32 | Self::from(low)
            }

            #[inline(always)]
            fn highest_and_above(self) -> Self {
                (<$signed>::MIN >> (self | 1).leading_zeros()) as Self
            }
        }
    };
}

bitboard!(u64, i64, stride 8);
bitboard!(u128, i128, stride 12);
