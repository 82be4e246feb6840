//! The random numbers that position keys are made of. They are the same in every build.

use super::{Move, State};
use crate::board::{Colour, SquareIndex};
use crate::rules::Kind;

/// SplitMix64's output function: a bijection that spreads every bit over the whole word.
pub const fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

const fn random(index: usize) -> u64 {
    mix((index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

const COUNT: usize = 2 * Kind::TABLE * SquareIndex::COUNT;

static KEYS: [u64; COUNT] = {
    let mut keys = [0; COUNT];
    let mut index = 0;
    while index < COUNT {
        keys[index] = random(index);
        index += 1;
    }
    keys
};

pub const BLACK_TO_MOVE: u64 = random(COUNT);

#[inline(always)]
pub fn piece(colour: Colour, kind: Kind, square: SquareIndex) -> u64 {
    KEYS[(kind.index() * 2 + colour as usize) * SquareIndex::COUNT + square.index()]
}

/// The key after a move, unless it changes rights or is special. Good enough for a prefetch.
#[inline(always)]
pub fn likely_after(state: &State, played: Move) -> u64 {
    let (us, to) = (state.side, played.to());
    let victim = if played.is_capture() { piece(!us, played.victim(), to) } else { 0 };
    let shift = piece(us, played.mover(), played.from()) ^ piece(us, played.becomes(), to);
    state.key ^ BLACK_TO_MOVE ^ shift ^ victim
}

// These borrow the rows of kinds that no game has.

pub fn castling(square: SquareIndex) -> u64 {
    piece(Colour::White, Kind::new(Kind::MOST), square)
}

pub fn en_passant(square: SquareIndex) -> u64 {
    piece(Colour::Black, Kind::new(Kind::MOST), square)
}

pub fn unmoved(square: SquareIndex) -> u64 {
    piece(Colour::White, Kind::new(Kind::MOST + 1), square)
}

pub fn wall(square: SquareIndex) -> u64 {
    piece(Colour::White, Kind::NONE, square)
}

/// For the `nth` piece of a kind in a hand.
#[inline(always)]
pub fn in_hand(colour: Colour, kind: Kind, nth: u8) -> u64 {
    mix(piece(colour, kind, SquareIndex::new(SquareIndex::COUNT - 1)) ^ u64::from(nth))
}

pub fn checks(colour: Colour, left: u8) -> u64 {
    in_hand(colour, Kind::NONE, left)
}

/// For what a promoted piece was before.
#[inline(always)]
pub fn formerly(kind: Kind, square: SquareIndex) -> u64 {
    mix(piece(Colour::White, kind, square))
}

/// Hashes words in a way that is unrelated to the keys above.
pub fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |digest, word| mix(digest ^ word).wrapping_add(1))
}
