//! The state of a game in which only mate wins. The rules live outside it, so copying it is cheap.

use super::tables::{Grid, KindFacts};
use crate::board::{Bitboard, Bits, Colour, PerColour, SquareIndex};
use crate::game::mailbox::Mailbox;
use crate::game::pieces::Pieces;
use crate::game::{Move, MoveType, State, zobrist};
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
    /// The pieces that capture with the game's commonest leaps.
    pub leaping: B,
    /// The kings and partners that may still castle.
    pub castling: B,
    /// The squares on which a piece other than the king answers every check.
    pub check_mask: B,
    /// The mover's pieces that may not go everywhere within the check mask.
    pub pinned: B,
    mailbox: Mailbox<B>,
    pub state: State,
    pub kings: PerColour<SquareIndex>,
    /// Set only if a capture there is legal, so that equal positions have equal keys.
    pub en_passant: Option<SquareIndex>,
}

impl<B: Bitboard> AsRef<State> for Position<B> {
    fn as_ref(&self) -> &State {
        &self.state
    }
}

impl<B: Bitboard> Pieces<B> for Position<B> {
    #[inline(always)]
    fn army(&self, colour: Colour) -> B {
        self.colours[colour]
    }

    #[inline(always)]
    fn of_kind(&self, kind: Kind) -> B {
        self.all(kind)
    }

    fn mailbox(&self) -> &Mailbox<B> {
        &self.mailbox
    }

    fn has_walls(&self) -> bool {
        self.walls().any()
    }

    #[inline(always)]
    fn castling_rights(&self) -> B {
        self.castling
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
            leaping: B::EMPTY,
            castling: B::EMPTY,
            check_mask: B::FULL,
            pinned: B::EMPTY,
            mailbox: Mailbox::empty(),
            state: State { key, structure_key: 0, clock, side, in_check: false },
            kings: PerColour::default(),
            en_passant: None,
        }
    }

    #[inline(always)]
    pub fn kind_on(&self, square: SquareIndex) -> Kind {
        self.mailbox.get(square)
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
    pub(super) fn put(&mut self, colour: Colour, piece: &KindFacts<B>, square: SquareIndex) {
        self.toggle(colour, piece, B::of(square), zobrist::piece(colour, piece.kind, square));
        self.write(square, piece.kind, colour);
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, colour: Colour, piece: &KindFacts<B>, square: SquareIndex) {
        self.toggle(colour, piece, B::of(square), zobrist::piece(colour, piece.kind, square));
        self.write(square, Kind::NONE, colour);
    }

    /// Like `lift` and then `put`, in half the work.
    #[inline(always)]
    pub(super) fn shift(
        &mut self,
        colour: Colour,
        piece: &KindFacts<B>,
        from: SquareIndex,
        to: SquareIndex,
    ) {
        let key = |square: SquareIndex| zobrist::piece(colour, piece.kind, square);
        self.toggle(colour, piece, B::of(from) | B::of(to), key(from) ^ key(to));
        self.write(from, Kind::NONE, colour);
        self.write(to, piece.kind, colour);
    }

    #[inline(always)]
    fn write(&mut self, square: SquareIndex, kind: Kind, colour: Colour) {
        self.mailbox.set(square, kind);
        if kind == Kind::KING {
            self.kings[colour] = square;
        }
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, colour: Colour, piece: &KindFacts<B>, squares: B, key: u64) {
        self.kinds[piece.kind.index()] ^= squares;
        self.colours[colour] ^= squares;
        self.occupied ^= squares;
        self.straight ^= squares & piece.straight;
        self.diagonal ^= squares & piece.diagonal;
        self.leaping ^= squares & piece.leaping;
        self.state.key ^= key;
        self.state.structure_key ^= key.when(piece.kind == Kind::PAWN);
    }

    /// Becomes `before` again after a move, without copying the kinds that the move left alone.
    #[inline(always)]
    pub(super) fn restore(&mut self, before: &Self, played: Move) {
        if played.move_type() != MoveType::Plain {
            return *self = *before;
        }
        for kind in
            [played.mover(), if played.is_capture() { played.victim() } else { played.mover() }]
        {
            self.kinds[kind.index()] = before.all(kind);
        }
        Self {
            colours: self.colours,
            occupied: self.occupied,
            straight: self.straight,
            diagonal: self.diagonal,
            leaping: self.leaping,
            castling: self.castling,
            check_mask: self.check_mask,
            pinned: self.pinned,
            mailbox: self.mailbox,
            state: self.state,
            kings: self.kings,
            en_passant: self.en_passant,
            kinds: _,
        } = *before;
    }

    pub(super) fn add_wall(&mut self, square: SquareIndex) {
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
    pub(super) fn set_en_passant(&mut self, target: Option<SquareIndex>) {
        let key = |target: Option<SquareIndex>| target.map_or(0, zobrist::en_passant);
        self.state.key ^= key(self.en_passant) ^ key(target);
        self.en_passant = target;
    }
}

impl<B: Bitboard> Grid<B> {
    /// Another generator's position without walls or a capture en passant, for the forecast. It has no keys.
    #[inline(always)]
    pub fn adopt(&self, pieces: &impl Pieces<B>) -> Position<B> {
        let mut position = Position::empty(pieces.as_ref().side, 0);
        for facts in self.used_kinds() {
            position.toggle(Colour::White, facts, pieces.of_kind(facts.kind), 0);
        }
        for colour in Colour::BOTH {
            position.colours[colour] = pieces.army(colour);
            position.kings[colour] = position.pieces(colour, Kind::KING).lowest();
        }
        (position.mailbox, position.castling) = (*pieces.mailbox(), pieces.castling_rights());
        self.find_any_checks_and_pins(&mut position);
        position
    }
}
