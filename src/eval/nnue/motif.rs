//! Tactical facts, such as that a piece hangs, as further inputs of a network.
//!
//! They follow from where the pieces stand, but one hidden layer is too shallow to work them out.

use crate::board::{Bits, Colour};

/// A fact about one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motif {
    pub side: Colour,
    /// Below the count of the game's [`Motifs`].
    pub number: usize,
}

impl Motif {
    /// No position may have more.
    pub const MOST_AT_ONCE: usize = 256;
    /// Each has an input for the viewer's own side, and the next for the enemy.
    pub const INPUTS: usize = 2;

    /// Which input it is, counting from the first of all the motifs.
    #[inline(always)]
    pub fn input(self, viewer: Colour) -> usize {
        Self::INPUTS * self.number + usize::from(self.side != viewer)
    }
}

/// What a game can show to a network besides its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motifs {
    pub count: usize,
    /// How many blocks of the hidden layer they feed at most, from the first on.
    pub blocks: usize,
}

impl Motifs {
    pub const NONE: Self = Self { count: 0, blocks: 0 };

    pub const fn for_all_units(count: usize) -> Self {
        Self { count, blocks: usize::MAX }
    }
}

/// The motifs of one sort. There is one for each combination of `N` small counts.
pub struct Theme<const N: usize> {
    first: usize,
    /// How many values of each count are told apart.
    ranges: [usize; N],
}

impl<const N: usize> Theme<N> {
    pub const fn new(first: usize, ranges: [usize; N]) -> Self {
        Self { first, ranges }
    }

    /// The first number that is left for the next theme.
    pub const fn end(&self) -> usize {
        let (mut combinations, mut index) = (1, 0);
        while index < N {
            (combinations, index) = (combinations * self.ranges[index], index + 1);
        }
        self.first + combinations
    }

    /// A count beyond its range is taken for the highest in it.
    #[inline(always)]
    pub fn motif(&self, side: Colour, counts: [usize; N]) -> Motif {
        let digits = counts.into_iter().zip(self.ranges);
        let offset = digits.fold(0, |sum, (count, range)| sum * range + count.min(range - 1));
        Motif { side, number: self.first + offset }
    }
}

/// The number of squares, as one of a theme's counts.
#[inline(always)]
pub fn count(squares: impl Bits) -> usize {
    squares.count() as usize
}

/// 1 if there is a square, likewise.
#[inline(always)]
pub fn any(squares: impl Bits) -> usize {
    squares.any().into()
}

#[cfg(test)]
impl<const N: usize> Theme<N> {
    /// The counts of each of a side's motifs of this theme in a position, in ascending order.
    pub fn found<G: crate::eval::Evaluated>(
        &self,
        game: &G,
        fen: &str,
        side: Colour,
    ) -> Vec<[usize; N]> {
        let (position, mut found) = (crate::game::fixtures::position(game, fen), Vec::new());
        game.for_each_motif(&game.weights(), &position, |motif| {
            if motif.side == side && (self.first..self.end()).contains(&motif.number) {
                let (mut rest, mut counts) = (motif.number - self.first, self.ranges);
                for count in counts.iter_mut().rev() {
                    (rest, *count) = (rest / *count, rest % *count);
                }
                found.push(counts);
            }
        });
        found.sort_unstable();
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theme_numbers_its_combinations_without_gaps() {
        let theme = Theme::new(10, [2, 3]);
        let numbers = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 9], [9, 9]]
            .map(|counts| theme.motif(Colour::White, counts).number);
        assert_eq!(numbers, [10, 11, 12, 13, 14, 15, 12, 15]);
        assert_eq!(theme.end(), 16);
    }
}
