//! Counting the replies to a move without making it: perft's shortcut.
//!
//! The opponent's moves are counted once, as if we passed. Most of our moves change that number
//! only by the lines that they open or close, the piece that they take and the squares that they
//! deny the king. `officers`, `pawns`, `king` and `hands` work that out for whole sets of moves,
//! `critical` picks out the others for `trials`, and `tally` adds it all up.
//!
//! Games with fairy rules borrow all this, so here a side may lack a king, or hold pieces in hand.

mod attacker;
mod critical;
mod flight;
mod hands;
mod king;
mod moves;
mod officers;
mod pawns;
mod tables;
mod tally;
mod trials;

use super::{Grid, Position};
use crate::board::Bitboard;
use crate::board::cpu::accelerated;
use crate::game::MoveList;
use crate::rules::Kind;
use critical::CriticalSquares;
pub use hands::Hands;
use king::King;
use moves::MoveSets;
use officers::Officers;
use pawns::Pawns;
pub(super) use tables::ForecastTables;
use tally::{Survey, Tally};
use trials::Trials;

impl<B: Bitboard> Grid<B> {
    /// The number of replies to all the moves that it does not list in `unforeseen`. `None` in
    /// check, where we cannot pass, and against a king that is too unusual.
    #[inline(never)]
    pub fn forecast(
        &self,
        position: &Position<B>,
        hands: &Hands<B>,
        unforeseen: &mut MoveList,
    ) -> Option<u64> {
        if position.state.in_check {
            return None;
        }
        accelerated!(self.cpu, {
            let mut passed = *position;
            (passed.state.side, passed.en_passant) = (!position.state.side, None);
            self.find_any_checks_and_pins(&mut passed);
            self.forecast_after_pass(position, &passed, hands, unforeseen)
        })
    }

    #[inline(always)]
    fn forecast_after_pass(
        &self,
        position: &Position<B>,
        passed: &Position<B>,
        hands: &Hands<B>,
        unforeseen: &mut MoveList,
    ) -> Option<u64> {
        let mut king = King::new(self, passed);
        let mut critical = CriticalSquares::default();
        if passed.pieces(passed.state.side, Kind::KING).any() {
            king.survey()?;
            critical = CriticalSquares::new(self, passed);
        }
        let tables = self.forecast_tables.get_or_init(|| ForecastTables::new(self));
        let mut officers = Officers::new(self, tables, passed);
        officers.survey(&mut critical);
        let pawns = Pawns::new(self, passed, &mut critical);
        let mut trials = Trials::new(self, passed, hands, &pawns);
        unforeseen.clear();
        let mut moves = MoveSets::new(position, unforeseen);
        moves.gather(self);
        let (critical, king, pawns) = (&critical, &king, &pawns);
        let attackers = &tables.attackers[position.state.side];
        let survey = Survey { grid: self, attackers, passed, hands, critical, king, pawns };
        Some(Tally::new(survey, &mut officers, &mut trials).count(&mut moves))
    }
}
