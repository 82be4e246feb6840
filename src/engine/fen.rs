//! The one way in for positions. Commands, protocols, files and the library all read them here.

use super::{Position, Variant};
use crate::game::{FenError, Setup};

impl Variant {
    /// The position that games start from.
    pub fn start(&self) -> Position {
        Position::new(self.clone(), self.compiled_start(), 1)
    }

    /// Reads a FEN, or in a game like shogi an SFEN. Castling rights that are given as files mean
    /// Chess960 if the position needs that. Rights and en passant squares that cannot be true are
    /// dropped.
    ///
    /// ```
    /// use circlet::Variant;
    ///
    /// let shogi = Variant::built_in("minishogi")?;
    /// assert_eq!(shogi.position("rbsgk/4p/5/P4/KGSBR b - 1")?, shogi.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self, fen: &str) -> Result<Position, FenError> {
        self.position_with_notes(fen, &mut Vec::new())
    }

    /// Like `position`, and says in `notes` what was dropped.
    pub(crate) fn position_with_notes(
        &self,
        fen: &str,
        notes: &mut Vec<String>,
    ) -> Result<Position, FenError> {
        self.set_up(&self.game().read(fen)?, notes)
    }

    /// Like `position_with_notes`, for a FEN that has been read.
    pub(crate) fn set_up(
        &self,
        setup: &Setup,
        notes: &mut Vec<String>,
    ) -> Result<Position, FenError> {
        let read_in = |variant: Self| {
            let mut notes = Vec::new();
            let inner = variant.validate(setup, &mut notes)?;
            Ok::<_, FenError>((Position::new(variant, inner, setup.move_number), notes))
        };
        let mut reading = read_in(self.clone())?;
        // `KQkq` may merely be stale, but nobody writes files unless the pieces are shuffled.
        let names_files = setup.castling.contains(|right: char| !"KQkq".contains(right));
        if names_files && !reading.1.is_empty() {
            let shuffled = read_in(self.with_chess960(true))?;
            if shuffled.1.len() < reading.1.len() {
                reading = shuffled;
            }
        }
        notes.append(&mut reading.1);
        Ok(reading.0)
    }
}
