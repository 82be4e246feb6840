//! The keys that define a piece.

use super::syntax::{not, single_letter};
use crate::rules::betza::Betza;
use crate::rules::problem::{Expected, KeyError};
use crate::rules::unsupported::Unsupported;
use crate::rules::{Definition, PieceDefinition, PieceKey};

pub fn define(game: &mut Definition, slot: PieceKey, value: &str) -> Result<(), KeyError> {
    if value == "-" {
        remove(game, slot);
        return Ok(());
    }
    let new = piece(slot, value)?;
    let letter = new.letter;
    if let Some(former) = game.slot_of(letter).filter(|&former| former != slot) {
        remove(game, former);
    }
    // A new letter for the same piece keeps what was said about it.
    let kept = game.pieces.remove(&slot).filter(|old| old.betza.text() == new.betza.text());
    install(game, slot, PieceDefinition { letter, ..kept.unwrap_or(new) });
    Ok(())
}

/// Reads a letter, with Betza after it if the slot takes that.
pub fn piece(slot: PieceKey, value: &str) -> Result<PieceDefinition, KeyError> {
    if slot == PieceKey::JANGGI_CANNON {
        return Err(KeyError::Unsupported(Unsupported::JanggiCannon));
    }
    let (letter, moves) = value.split_once(':').map_or((value, None), |(l, m)| (l, Some(m.trim())));
    let letter = single_letter(letter)?;
    let (name, moves) = match (slot.standard(), moves) {
        (Some((name, standard)), None) => (name.to_owned(), standard),
        (Some((name, _)), Some(moves)) if slot == PieceKey::KING => (name.to_owned(), moves),
        (Some(_), Some(_)) => return Err(not(value, Expected::LetterAlone)),
        (None, Some(moves)) => (unnamed(letter), moves),
        (None, None) => return Err(not(value, Expected::LetterAndBetza)),
    };
    let betza = Betza::parse(moves)?;
    if slot != PieceKey::KING && !betza.castling().is_empty() {
        return Err(KeyError::Unsupported(Unsupported::CastlingWithoutKing));
    }
    Ok(PieceDefinition { letter, name, betza, values: [None; 2], limit: None })
}

/// What a piece is called until it is given a name.
pub fn unnamed(letter: char) -> String {
    format!("Piece {letter}")
}

/// Its letter must be free.
pub fn install(game: &mut Definition, slot: PieceKey, piece: PieceDefinition) {
    for side in game.sides.0.iter_mut().filter(|_| piece.betza.takes_en_passant()) {
        side.fairy.taking_en_passant.push(slot);
    }
    game.pieces.insert(slot, piece);
}

fn remove(game: &mut Definition, slot: PieceKey) {
    game.pieces.remove(&slot);
    for side in &mut game.sides.0 {
        side.promotions.retain(|&promotion| promotion != slot);
    }
}
