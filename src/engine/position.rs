//! A position of any variant.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::compiled::AnyPosition;
use super::{MoveError, Piece, Variant};
use crate::board::{Colour, Naming, Square};
use crate::game::{Cell, Count, Mark, Move, Setup};
use crate::perft::{self, Counting};

/// A legal position. It displays as a diagram.
///
/// Positions are equal if they have the same rules and the same FEN, counters included. To find
/// repetitions and transpositions, compare their [keys](Self::key).
///
/// ```
/// use circlet::{Colour, Piece, Variant};
///
/// let start = Variant::built_in("euchess")?.start();
/// assert_eq!(start.piece_on("a1".parse()?), Some(Piece::new(Colour::White, 'M')));
///
/// let after = start.play(start.parse_san("Nd4")?)?;
/// assert_eq!(after.side_to_move(), Colour::Black);
/// assert_eq!(after, after.variant().position(&after.fen())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    variant: Variant,
    inner: Arc<dyn AnyPosition>,
    move_number: u32,
}

impl Position {
    pub(super) fn new(variant: Variant, inner: Arc<dyn AnyPosition>, move_number: u32) -> Self {
        Self { variant, inner, move_number }
    }

    /// The rules that it is played by.
    pub const fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Colour {
        self.inner.state().side
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.inner.state().in_check
    }

    /// The squares of the royal pieces that are in check, of which some games have several.
    pub fn checked_pieces(&self) -> Vec<Square> {
        let checked = self.is_check().then(|| self.inner.checked_pieces(self.side_to_move()));
        checked.into_iter().flatten().map(|at| self.variant.game().coordinate(at)).collect()
    }

    /// Whether a side has too little material to win, even with its opponent's help. Such a side
    /// gets only a draw when the opponent runs out of time.
    ///
    /// For lichess's games this is what python-chess's method of the same name says. It is false
    /// wherever other pieces or rules leave a doubt.
    ///
    /// ```
    /// use circlet::{Colour, Variant};
    ///
    /// let position = Variant::built_in("chess")?.position("8/2k5/2b5/8/8/8/5K1R/8 w")?;
    /// assert!(position.has_insufficient_material(Colour::Black));
    /// assert!(!position.has_insufficient_material(Colour::White));
    /// assert!(!position.is_insufficient_material());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_insufficient_material(&self, colour: Colour) -> bool {
        self.inner.has_insufficient_material(colour)
    }

    /// Whether [neither side can win](Self::has_insufficient_material), which draws the game.
    pub fn is_insufficient_material(&self) -> bool {
        self.inner.is_dead()
    }

    /// The piece on a square. There is none on a wall or outside the board.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.pieces().find(|&(at, _)| at == square).map(|(_, piece)| piece)
    }

    /// Every piece with its square, rank by rank from a1.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let setup = self.inner.setup();
        let pieces = setup.cells().filter_map(|(at, cell)| {
            let Cell::Piece(letter) = cell else { return None };
            let piece = Piece::new(Colour::of_letter(letter), letter);
            Some((at, if setup.mark(at) == Mark::Promoted { piece.promoted() } else { piece }))
        });
        pieces.collect::<Vec<_>>().into_iter()
    }

    /// What a side has in its hand, once for each piece and in the order of the FEN.
    pub fn hand(&self, colour: Colour) -> Vec<Piece> {
        let setup = self.inner.setup();
        let own = setup.held().filter(|&letter| Colour::of_letter(letter) == colour);
        own.map(|letter| Piece::new(colour, letter)).collect()
    }

    /// How many more checks win the game for a side, if they are counted.
    pub fn checks_to_give(&self, colour: Colour) -> Option<u32> {
        self.inner.setup().checks_left.map(|counts| counts[colour].into())
    }

    /// The count that is running, in makruk or a game with its rules.
    ///
    /// ```
    /// let makruk = circlet::Variant::built_in("makruk")?;
    /// let bare = makruk.position("k7/8/8/8/8/8/1r6/KR6 w - - 0 1")?;
    /// let count = bare.play(bare.parse_move("b1b2")?)?.count().unwrap();
    /// assert_eq!((count.plies / 2, count.limit / 2), (3, 16));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> Option<Count> {
        let setup = self.inner.setup();
        setup.counting_limit.map(|limit| Count { plies: setup.clock, limit })
    }

    /// The squares that hold a wall or the duck, rank by rank from a1.
    pub fn walls(&self) -> Vec<Square> {
        let setup = self.inner.setup();
        setup.cells().filter(|&(_, cell)| cell == Cell::Blocked).map(|(at, _)| at).collect()
    }

    /// The plies that count towards the move rule.
    pub fn halfmove_clock(&self) -> u32 {
        self.inner.state().clock.into()
    }

    /// Starts at 1, and rises after each of Black's moves.
    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The Zobrist hash of all but the two counters. It has a meaning only within one variant and
    /// one release.
    pub fn key(&self) -> u64 {
        self.inner.state().key
    }

    /// The FEN. It names an en passant square only if a capture there is legal.
    pub fn fen(&self) -> String {
        self.setup().to_string()
    }

    /// Every legal move. Each orientation of a ship is one, and so is each wall or gated piece.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.inner.legal_moves()
    }

    /// The position after a move.
    pub fn play(&self, played: Move) -> Result<Self, MoveError> {
        self.legal(played).map(|played| self.after(played))
    }

    /// The number of move sequences of this length, counted on the calling thread.
    ///
    /// # Panics
    /// If `depth` is more than 64.
    pub fn perft(&self, depth: u32) -> u64 {
        self.count_leaves(depth, Counting::default())
    }

    /// Like [`perft`](Self::perft), but gives up as soon as another thread sets `cancelled`.
    ///
    /// # Panics
    /// If `depth` is more than 64.
    pub fn perft_unless(&self, depth: u32, cancelled: &AtomicBool) -> Option<u64> {
        let counting = Counting { cancelled: Some(cancelled), ..Counting::default() };
        Some(self.count_leaves(depth, counting)).filter(|_| !cancelled.load(Ordering::Relaxed))
    }

    fn count_leaves(&self, depth: u32, counting: Counting<'_>) -> u64 {
        assert!(depth <= perft::MAX_DEPTH, "a perft of depth {depth} could never finish");
        let count = self.inner.count(depth, counting).ok();
        count.and_then(|count| count.try_into().ok()).expect("2^64 leaves would take centuries")
    }

    /// Each legal move with its share of [`perft`](Self::perft), and nothing at depth 0.
    ///
    /// ```
    /// let start = circlet::Variant::built_in("chess")?.start();
    /// assert!(start.divide(3).contains(&(start.parse_move("e2e4")?, 600)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If `depth` is more than 65.
    pub fn divide(&self, depth: u32) -> Vec<(Move, u64)> {
        let Some(rest) = depth.checked_sub(1) else { return Vec::new() };
        self.legal_moves().into_iter().map(|first| (first, self.after(first).perft(rest))).collect()
    }

    pub(crate) fn legal(&self, played: Move) -> Result<Move, MoveError> {
        if self.inner.is_legal(played) { Ok(played) } else { Err(MoveError::Foreign) }
    }

    /// Like `play`, for a move that is known to be legal.
    pub(crate) fn after(&self, played: Move) -> Self {
        let move_number =
            self.move_number.saturating_add((self.side_to_move() == Colour::Black).into());
        Self { variant: self.variant.clone(), inner: self.inner.play(played), move_number }
    }

    /// The open gates of both sides, rank by rank from a1.
    pub(crate) fn gates(&self) -> Vec<Square> {
        self.inner.gates().into_iter().map(|at| self.variant.game().coordinate(at)).collect()
    }

    pub(crate) fn setup(&self) -> Setup {
        let mut setup = self.inner.setup();
        setup.move_number = self.move_number;
        setup
    }

    pub(crate) fn fen_under(&self, naming: &Naming) -> String {
        naming.board().map_or_else(|| self.fen(), |board| self.setup().renamed(board).to_string())
    }

    pub(crate) fn inner(&self) -> &dyn AnyPosition {
        &*self.inner
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
            && self.variant.plays_like(&other.variant)
            && self.setup() == other.setup()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Position").field(&self.variant.name()).field(&self.fen()).finish()
    }
}
