//! The state of a square-board game. The rules live outside it, so copying it is cheap.

use super::tables::KindFacts;
use crate::board::{Bitboard, Colour, PerColour, Square};
use crate::game::{State, zobrist};
use crate::rules::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Position<B: Bitboard> {
    kinds: [B; Kind::MOST],
    pub colours: PerColour<B>,
    /// Pieces and walls.
    pub occupied: B,
    /// The pieces that capture as a rook does, whatever else they do.
    pub straight: B,
    /// The pieces that capture as a bishop does.
    pub diagonal: B,
    /// The kings and partners that may still castle.
    pub castling: B,
    /// The squares on which a piece other than the king answers every check.
    pub check_mask: B,
    /// The mover's pieces that may not go everywhere within the check mask.
    pub pinned: B,
    mailbox: B::Bytes,
    pub state: State,
    pub kings: PerColour<Square>,
    /// Set only if a capture there is legal, so that equal positions have equal keys.
    pub en_passant: Option<Square>,
}

impl<B: Bitboard> AsRef<State> for Position<B> {
    fn as_ref(&self) -> &State {
        &self.state
    }
}

impl<B: Bitboard> Position<B> {
    pub fn empty(side: Colour, clock: u16) -> Self {
        let key = if side == Colour::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        Self {
            kinds: [B::EMPTY; Kind::MOST],
            colours: PerColour::default(),
            occupied: B::EMPTY,
            straight: B::EMPTY,
            diagonal: B::EMPTY,
            castling: B::EMPTY,
            check_mask: B::FULL,
            pinned: B::EMPTY,
            mailbox: B::bytes(Kind::NONE.index() as u8),
            state: State { key, structure_key: 0, clock, side, in_check: false },
            kings: PerColour::default(),
            en_passant: None,
        }
    }

    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> Kind {
        Kind::new(self.mailbox.as_ref()[square.index() % B::SQUARES].into())
    }

    /// Both sides' pieces of a kind.
    #[inline(always)]
    pub fn all(&self, kind: Kind) -> B {
        self.kinds[kind.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, colour: Colour, kind: Kind) -> B {
        self.all(kind) & self.colours[colour]
    }

    pub fn walls(&self) -> B {
        self.occupied ^ self.colours[Colour::White] ^ self.colours[Colour::Black]
    }

    #[inline(always)]
    pub(super) fn put(&mut self, colour: Colour, piece: &KindFacts<B>, square: Square) {
        self.toggle(colour, piece, square);
        self.mailbox.as_mut()[square.index() % B::SQUARES] = piece.kind.index() as u8;
        if piece.kind == Kind::KING {
            self.kings[colour] = square;
        }
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, colour: Colour, piece: &KindFacts<B>, square: Square) {
        self.toggle(colour, piece, square);
        self.mailbox.as_mut()[square.index() % B::SQUARES] = Kind::NONE.index() as u8;
    }

    #[inline(always)]
    fn toggle(&mut self, colour: Colour, piece: &KindFacts<B>, square: Square) {
        let (bit, key) = (B::of(square), zobrist::piece(colour, piece.kind, square));
        self.kinds[piece.kind.index()] ^= bit;
        self.colours[colour] ^= bit;
        self.occupied ^= bit;
        self.straight ^= bit & piece.straight;
        self.diagonal ^= bit & piece.diagonal;
        self.state.key ^= key;
        self.state.structure_key ^= key.when(piece.kind == Kind::PAWN);
    }

    pub(super) fn add_wall(&mut self, square: Square) {
        self.occupied |= B::of(square);
        self.state.key ^= zobrist::wall(square);
    }

    pub(super) fn set_castling(&mut self, rights: B) {
        for square in (self.castling ^ rights).squares() {
            self.state.key ^= zobrist::castling(square);
        }
        self.castling = rights;
    }

    #[inline(always)]
    pub(super) fn set_en_passant(&mut self, target: Option<Square>) {
        let key = |target: Option<Square>| target.map_or(0, zobrist::en_passant);
        self.state.key ^= key(self.en_passant) ^ key(target);
        self.en_passant = target;
    }
}
