//! Which of its two meanings Betza's `i` has for each piece.
//!
//! For a pawn of any kind it is Fairy-Stockfish's: a quiet move from the region of double steps. For
//! any other piece it is XBoard's: a move that it has until it first moves.

use super::{Definition, PieceKey, Region};
use crate::board::{Colour, Square};

impl Definition {
    /// Works out what follows from all the keys together.
    pub(super) fn settle(&mut self) {
        let eager = self.pieces.iter().filter(|(_, piece)| piece.betza.has_initial_moves());
        let verdicts: Vec<_> = eager.map(|(&slot, _)| (slot, self.is_pawn_like(slot))).collect();
        for (slot, verdict) in verdicts {
            self.pieces.entry(slot).and_modify(|piece| piece.betza.is_pawn_like = verdict);
        }
        self.is_fairy = self.uses_fairy_rules()
            || self.pieces.values().any(|piece| piece.betza.has_first_moves());
    }

    /// Whether it promotes as pawns do, or starts nowhere but where they step twice.
    fn is_pawn_like(&self, slot: PieceKey) -> bool {
        let promotes = self.sides.0.iter().any(|side| side.fairy.promoting.contains(&slot));
        let starts_as_pawn = |colour: Colour| {
            let (homes, region) = (self.homes(slot, colour), self.sides[colour].double_step_region);
            let mut homes = self.size.coordinates().filter(|&at| homes.contains(at));
            homes.all(|at| self.double_step && region.contains(at))
        };
        promotes || Colour::BOTH.into_iter().all(starts_as_pawn)
    }

    /// Where a side's pieces of one kind stand at the start. The FEN need not be sound.
    pub fn homes(&self, slot: PieceKey, colour: Colour) -> Region {
        let letter = self.pieces.get(&slot).map(|piece| colour.letter(piece.letter));
        let placement = self.start_fen.split([' ', '[']).next().unwrap_or_default();
        let mut homes = Vec::new();
        for (row, rank) in placement.split('/').zip((0..self.size.ranks).rev()) {
            let (mut file, mut run) = (0_u8, 0_u8);
            for symbol in row.chars() {
                if let Some(digit) = symbol.to_digit(10) {
                    run = run.saturating_mul(10).saturating_add(digit as u8);
                } else if symbol.is_ascii_alphabetic() || symbol == '*' {
                    file = file.saturating_add(std::mem::take(&mut run));
                    homes.extend((Some(symbol) == letter).then_some(Square { file, rank }));
                    file = file.saturating_add(1);
                }
            }
        }
        homes.into_iter().filter(|&at| self.size.contains(at)).collect()
    }
}
