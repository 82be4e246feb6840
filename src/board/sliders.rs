//! The moves of the rook and the bishop on one board, and the squares between two others.

use super::bitboard::Bitboard;
use super::cpu::Cpu;
use super::layout::Layout;
use super::lines::Lines;
use super::per_square::PerSquare;
use super::square::SquareIndex;
use super::tiling::Offset;

pub struct Sliders<B: Bitboard> {
    lines: B::Lines,
    between: Vec<B>,
    pub cpu: Cpu,
    /// A rook's reach on an empty board.
    pub straight: PerSquare<B>,
    /// A bishop's reach on an empty board.
    pub diagonal: PerSquare<B>,
}

impl<B: Bitboard> Sliders<B> {
    pub fn new(layout: &Layout<B>, cpu: Cpu) -> Self {
        let (geometry, mut between) = (&layout.geometry, vec![B::EMPTY; B::SQUARES * B::SQUARES]);
        let mut reach = |steps: Vec<Offset>| {
            let mut reach = PerSquare::<B>::default();
            for (from, &step) in
                layout.all.squares().flat_map(|it| steps.iter().map(move |by| (it, by)))
            {
                let ray = geometry.ray(layout.square(from), step).map(|to| layout.index(to));
                reach[from] |= ray.fold(B::EMPTY, |path, to| {
                    between[from.index() * B::SQUARES + to.index()] = path;
                    path | B::of(to)
                });
            }
            reach
        };
        let straight = reach(geometry.tiling.leaps(1, 0));
        let diagonal = reach(geometry.tiling.leaps(1, 1));
        Self { lines: B::Lines::new(layout, cpu), between, cpu, straight, diagonal }
    }

    #[inline(always)]
    pub fn rook(&self, square: SquareIndex, occupied: B) -> B {
        self.lines.rook(square, occupied)
    }

    #[inline(always)]
    pub fn bishop(&self, square: SquareIndex, occupied: B) -> B {
        self.lines.bishop(square, occupied)
    }

    /// The squares strictly between two that share a line; empty if they share none.
    #[inline(always)]
    pub fn between(&self, from: SquareIndex, to: SquareIndex) -> B {
        self.between[from.index() * B::SQUARES + to.index()]
    }
}
