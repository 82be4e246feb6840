//! The random numbers that position keys are made of. They are the same in every build.

use crate::board::{Bits, Colour, SquareIndex};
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

/// A row of keys for each kind and colour.
const ROWS: usize = 2 * Kind::TABLE;
/// The rows' first halves are drawn first, since they are all that most boards need.
const HALF: usize = SquareIndex::COUNT / 2;

#[inline(always)]
const fn key(row: usize, square: usize) -> u64 {
    random(square / HALF * (ROWS * HALF + 1) + row * HALF + square % HALF)
}

static KEYS: [[u64; SquareIndex::COUNT]; ROWS] = {
    let mut keys = [[0; SquareIndex::COUNT]; ROWS];
    let mut index = 0;
    while index < ROWS * SquareIndex::COUNT {
        let (row, square) = (index / SquareIndex::COUNT, index % SquareIndex::COUNT);
        keys[row][square] = key(row, square);
        index += 1;
    }
    keys
};

pub const BLACK_TO_MOVE: u64 = random(ROWS * HALF);

#[inline(always)]
pub fn piece(colour: Colour, kind: Kind, square: SquareIndex) -> u64 {
    let (row, square) = (kind.index() * 2 + colour as usize, square.index());
    // The table would be a tenth of what a browser downloads, since it cannot be compressed.
    if cfg!(target_family = "wasm") { key(row, square) } else { KEYS[row][square] }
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

/// For a kind that may not be captured on this move.
pub fn spared(kind: Kind) -> u64 {
    piece(Colour::Black, Kind::new(Kind::MOST + 1), SquareIndex::new(kind.index()))
}

pub fn wall(square: SquareIndex) -> u64 {
    piece(Colour::White, Kind::NONE, square)
}

/// For the `nth` piece of a kind in a hand.
#[inline(always)]
pub fn in_hand(colour: Colour, kind: Kind, nth: u8) -> u64 {
    mix(!piece(colour, kind, SquareIndex::new(0)) ^ u64::from(nth))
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

pub fn digest_sets<B: Bits>(sets: impl IntoIterator<Item = B>) -> u64 {
    let words = |set: B| (0..B::SQUARES / 64).map(move |word| set.words().as_ref()[word]);
    digest(sets.into_iter().flat_map(words))
}
