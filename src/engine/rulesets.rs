//! Chooses the move generator for a game, and with it one of the copies of the search.

use std::sync::Arc;

use super::compiled::{self, AnyGame};
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Bits128, Bits256, Layout};
use crate::game::FenError;
use crate::game::fairy::{Fairy, Placing};
use crate::game::grid::Grid;
use crate::rules::Definition;

type Compiled = Result<Arc<dyn AnyGame>, FenError>;

/// Which rulesets a catalog may use. The rare ones are most of the library's code, and are reached
/// through a pointer so that the linker leaves them out of a program that never names `ALL`.
#[derive(Clone, Copy)]
pub enum Rulesets {
    /// Those of the games that only mate wins, on rectangles up to 12x10. Any other game calls this.
    Common(fn() -> !),
    /// Those, and what this compiles.
    With(fn(Arc<Definition>, Cpu) -> Compiled),
}

impl Rulesets {
    pub const ALL: Self = Self::With(rare);

    /// Takes the narrowest bitboards that hold the board.
    pub fn compile(self, rules: Arc<Definition>, cpu: Cpu) -> Compiled {
        let board = &rules.geometry;
        let compile = match self {
            _ if !rules.is_fairy && Layout::<u64>::has_stride(board) => grid::<u64>,
            _ if !rules.is_fairy && Layout::<u128>::has_stride(board) => grid::<u128>,
            Self::With(rare) => rare,
            Self::Common(missing) => missing(),
        };
        compile(rules, cpu)
    }
}

fn rare(rules: Arc<Definition>, cpu: Cpu) -> Compiled {
    let board = &rules.geometry;
    let compile = match rules.is_fairy {
        false if Layout::<Bits128>::has_stride(board) => grid::<Bits128>,
        false => grid::<Bits256>,
        true if Layout::<u64>::has_stride(board) => fairy::<u64>,
        true if Layout::<Bits128>::has_stride(board) => fairy::<Bits128>,
        true => fairy::<Bits256>,
    };
    compile(rules, cpu)
}

fn grid<B: Bitboard>(rules: Arc<Definition>, cpu: Cpu) -> Compiled {
    Ok(compiled::compile(Grid::<B>::new(rules, cpu)?, cpu))
}

fn fairy<B: Bitboard>(rules: Arc<Definition>, cpu: Cpu) -> Compiled {
    Ok(match rules.has_placements() {
        true => compiled::compile(Placing::<B>::new(rules, cpu)?, cpu),
        false => compiled::compile(Fairy::<B>::new(rules, cpu)?, cpu),
    })
}
