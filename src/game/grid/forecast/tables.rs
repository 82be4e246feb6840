//! What only the forecast reads. A game builds it when perft first asks.

use super::super::Grid;
use super::attacker::Attacker;
use crate::board::{Bitboard, PerColour, SquareIndex};

pub struct ForecastTables<B: Bitboard> {
    /// By kind.
    pub attackers: PerColour<Vec<Attacker<B>>>,
    beyond: Vec<B>,
}

impl<B: Bitboard> ForecastTables<B> {
    #[cold]
    pub fn new(grid: &Grid<B>) -> Self {
        let (sliders, mut beyond) = (&grid.sliders, vec![B::EMPTY; B::SQUARES * B::SQUARES]);
        for from in grid.layout.all.squares() {
            for farther in (sliders.straight[from] | sliders.diagonal[from]).squares() {
                for to in sliders.between(from, farther).squares() {
                    beyond[from.index() * B::SQUARES + to.index()] |= B::of(farther);
                }
            }
        }
        let attackers = PerColour::from_fn(|colour| {
            let (own, enemy) = (&grid.sides[colour], &grid.sides[!colour]);
            let attacker = |facts| Attacker::new(facts, own, enemy, grid.castling.rank(!colour));
            grid.used_kinds().iter().map(attacker).collect()
        });
        Self { attackers, beyond }
    }

    /// The rest of the line from one square through another.
    #[inline(always)]
    pub fn beyond(&self, from: SquareIndex, to: SquareIndex) -> B {
        self.beyond[from.index() * B::SQUARES + to.index()]
    }
}
