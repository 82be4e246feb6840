//! Which moves are asked for, and where they go.

use super::Position;
use crate::board::{Bitboard, SquareIndex};
use crate::game::{Move, MoveList, MoveType, Stage};
use crate::rules::Kind;

/// The first square beyond the largest board.
pub const BEYOND: usize = 120;
/// The squares beyond the largest board, where drops start.
pub const HAND: u128 = u128::MAX << BEYOND;

/// A move without its destination.
#[derive(Clone, Copy)]
pub struct Way {
    pub from: SquareIndex,
    pub mover: Kind,
    pub becomes: Kind,
    pub move_type: MoveType,
}

impl Way {
    #[inline(always)]
    pub const fn plain(from: SquareIndex, mover: Kind) -> Self {
        Self { from, mover, becomes: mover, move_type: MoveType::Plain }
    }

    /// Kinds start from different squares, so that the search's histories tell them apart.
    #[inline(always)]
    pub const fn drop(kind: Kind) -> Self {
        let from = SquareIndex::new(BEYOND + kind.index() % (SquareIndex::COUNT - BEYOND));
        Self::plain(from, kind).becoming(kind, MoveType::Drop)
    }

    #[inline(always)]
    pub const fn becoming(self, becomes: Kind, move_type: MoveType) -> Self {
        Self { becomes, move_type, ..self }
    }

    #[inline(always)]
    pub fn to(self, position: &Position, to: SquareIndex) -> Move {
        let victim = match self.move_type {
            MoveType::EnPassant => position.kind_on(position.passer),
            MoveType::Castling => Kind::NONE,
            _ if to == self.from => Kind::NONE,
            _ => position.kind_on(to),
        };
        Move::new(self.from, to, self.mover, victim).becoming(self.becomes).of_type(self.move_type)
    }
}

#[derive(Clone, Copy)]
pub struct Scope {
    pub origins: u128,
    pub destinations: u128,
    pub stage: Stage,
}

impl Scope {
    pub const ALL: Self = Self { origins: u128::FULL, destinations: u128::FULL, stage: Stage::All };

    /// Those destinations that belong to the stage, for moves that are noisy on `noisy`.
    #[inline(always)]
    pub fn staged(&self, noisy: u128) -> u128 {
        self.destinations
            & match self.stage {
                Stage::Noisy => noisy,
                Stage::Quiet => !noisy,
                Stage::All => u128::FULL,
            }
    }
}

/// An enum and not a trait, so that the large generator is compiled once.
pub enum Sink<'a> {
    Count(u64),
    List(&'a mut MoveList),
    /// Holds a move until that turns up.
    Seek(Option<Move>),
}

impl Sink<'_> {
    #[inline(always)]
    pub fn take(&mut self, position: &Position, way: Way, targets: u128) {
        match self {
            Self::Count(count) => *count += u64::from(targets.count()),
            Self::List(moves) => targets.squares().for_each(|to| moves.push(way.to(position, to))),
            Self::Seek(sought) => {
                sought.take_if(|it| targets.has(it.to()) && *it == way.to(position, it.to()));
            }
        }
    }

    /// Pawns that each come from `step` bits before their target.
    #[inline(always)]
    pub fn take_pawns(&mut self, position: &Position, step: i32, targets: u128) {
        if let Self::Count(count) = self {
            return *count += u64::from(targets.count());
        }
        for to in targets.squares() {
            self.take(position, Way::plain(to.offset(-step), Kind::PAWN), u128::of(to));
        }
    }
}
