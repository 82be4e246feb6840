//! All the tables of one piece for one side.

use super::betza::Route;
use super::paths::Stencils;
use super::reach::Reach;
use super::sources::Sources;
use crate::board::{Bitboard, Colour, PerSquare, Size, Sliders, SquareIndex};

pub struct Movement<B> {
    pub captures: Reach<B>,
    /// Present only if the piece does not move as it captures.
    pub quiet: Option<Box<Reach<B>>>,
    pub sources: Sources<B>,
    /// Every square that the piece could reach from each, in some position.
    pub possible: PerSquare<B>,
    /// Those of them that it could reach without capturing.
    pub quietly_possible: PerSquare<B>,
}

impl<B: Bitboard> Movement<B> {
    pub fn new(routes: &[Route], colour: Colour, size: Size, sliders: &Sliders<B>) -> Self {
        let [capturing, moving] =
            [true, false].map(|mode| Stencils::new(routes, mode, colour, size));
        let mut quietly_possible = PerSquare::<B>::default();
        moving.connections().for_each(|(from, to)| quietly_possible[from] |= B::of(to));
        let mut possible = quietly_possible.clone();
        capturing.connections().for_each(|(from, to)| possible[from] |= B::of(to));
        let quiet = capturing.differ_from(&moving).then(|| Box::new(Reach::new(moving, sliders).0));
        let (captures, sources) = Reach::new(capturing, sliders);
        Self { captures, quiet, sources, possible, quietly_possible }
    }

    /// Where it goes without capturing.
    #[inline(always)]
    pub fn quiet_reach(&self) -> &Reach<B> {
        self.quiet.as_deref().unwrap_or(&self.captures)
    }

    /// The squares from which it has any move at all.
    pub fn mobile(&self) -> B {
        let squares = B::FULL.squares().filter(|&from: &SquareIndex| self.possible[from].any());
        squares.fold(B::EMPTY, |mobile, from| mobile | B::of(from))
    }

    /// Whether it moves as it captures, and nothing can block it.
    pub fn is_leaper(&self) -> bool {
        self.is_regular() && !self.captures.diagonal
    }

    /// Whether it has the bishop's moves and no others.
    pub fn is_bishop(&self) -> bool {
        self.is_regular() && self.captures.diagonal && self.captures.leaps == PerSquare::default()
    }

    fn is_regular(&self) -> bool {
        self.quiet.is_none() && !self.captures.is_irregular() && !self.captures.straight
    }
}
