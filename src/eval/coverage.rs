//! Which squares a side attacks, and with what. The motifs of games on squares are read from this.

use crate::board::{Bitboard, Layout, SquareIndex};
use crate::rules::Reach;

/// On larger boards motifs would cost more time, and are not offered.
pub const MOST_SQUARES: usize = 64;

/// What a piece resembles. That goes by its captures alone, since a file may change its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Pawn,
    /// Or any other piece that has neither a rook's lines nor a bishop's.
    Knight,
    Bishop,
    Rook,
    /// Or any other compound of a rook or a bishop.
    Queen,
    King,
}

impl Class {
    pub const COUNT: usize = Self::King as usize + 1;

    /// Of a piece other than a pawn or a king.
    pub fn of_officer<B: Bitboard>(layout: &Layout<B>, captures: &Reach<B>) -> Self {
        let leaps = layout.all.squares().any(|from| captures.leaps[from].any());
        match (captures.straight, captures.diagonal, leaps || captures.is_irregular()) {
            (false, false, _) => Self::Knight,
            (false, true, false) => Self::Bishop,
            (true, false, false) => Self::Rook,
            _ => Self::Queen,
        }
    }
}

#[derive(Default)]
pub struct Coverage<B> {
    pub once: B,
    pub twice: B,
    pub by_class: [B; Class::COUNT],
}

impl<B: Bitboard> Coverage<B> {
    #[inline(always)]
    pub fn add(&mut self, class: Class, attacks: B) {
        (self.twice, self.once) = (self.twice | self.once & attacks, self.once | attacks);
        self.by_class[class as usize] |= attacks;
    }

    #[inline(always)]
    pub const fn by(&self, class: Class) -> B {
        self.by_class[class as usize]
    }

    /// The number of the first class that attacks a square.
    #[inline(always)]
    pub fn first_attacker(&self, square: SquareIndex) -> usize {
        let classes = self.by_class.iter().rev();
        classes.fold(0, |bits, it| 2 * bits + u32::from(it.has(square))).trailing_zeros() as usize
    }
}
