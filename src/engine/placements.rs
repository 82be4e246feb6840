//! The second part of a turn, as Fairy-Stockfish writes it.
//!
//! | | Coordinates | SAN |
//! |---|---|---|
//! | A wall | `e2e4,e4e6` | `e4,e6` |
//! | A gated piece | `b1c3h` | `Nc3/H` |
//! | One that enters where a castling partner stood | `h1e1h` | `O-O/Hh1` |
//!
//! The reader takes that part off the text first. A notation then has to find only the move itself, and
//! does so among the few turns that place the same.

use std::collections::HashSet;

use super::{MoveDetails, MoveError, Position};
use crate::board::{Naming, Square};
use crate::game::Move;

/// The two squares that a move's coordinates start with.
pub fn written_ends(details: &MoveDetails) -> (Square, Square) {
    match details.gated() {
        Some((gate, _)) if gate != details.from => (gate, details.from),
        _ => (details.from, details.to),
    }
}

/// What follows the SAN of the move itself.
pub fn algebraic_mark(details: &MoveDetails, naming: &Naming) -> String {
    match (details.wall(), details.gated()) {
        (Some(wall), _) => format!(",{}", naming.name(wall)),
        (_, Some((gate, piece))) if details.castling.is_some() => {
            format!("/{}{}", piece.letter(), naming.name(gate))
        }
        (_, Some((_, piece))) => format!("/{}", piece.letter()),
        (None, None) => String::new(),
    }
}

/// Finds the move that a text without a placement names, among some legal turns.
type Find<'a> = &'a dyn Fn(&str, Vec<Move>) -> Result<Move, MoveError>;

impl Position {
    /// Adds its placement to the coordinates of a move.
    pub(super) fn with_placement(&self, text: String, played: Move, naming: &Naming) -> String {
        if !self.variant().definition().is_some_and(|rules| rules.has_placements()) {
            return text;
        }
        let details = self.details(played);
        if let Some(wall) = details.wall().or_else(|| self.mock_wall(played, &details)) {
            return format!("{text},{}{}", naming.name(details.to), naming.name(wall));
        }
        let Some((_, piece)) = details.gated() else { return text };
        let letter = piece.letter().to_ascii_lowercase();
        let usual = format!("{text}{letter}");
        // A promotion or a castling may end in the same letter.
        let others = self.inner().select_moves(&mut |it| it.is_promotion() || it.is_castling());
        let looks_alike =
            |other: Move| other.placement().is_none() && self.coordinates(other, naming) == usual;
        match others.into_iter().any(looks_alike) {
            true => format!("{text}/{letter}"),
            false => usual,
        }
    }

    /// What coordinates name in a game with walls if a turn builds none. Fairy-Stockfish insists on a1
    /// after a move that is made instead. A lion's last leg back home would look like a trail.
    fn mock_wall(&self, played: Move, details: &MoveDetails) -> Option<Square> {
        let rules = &self.variant().definition()?.placing;
        match rules.walling.filter(|_| played.placement().is_none() && !played.is_pass())? {
            _ if rules.is_wall_or_move => Some(Square::new(0, 0)),
            _ => details.written_stopovers().next().map(|_| details.to),
        }
    }

    /// The legal turn that a text names, in the notation that `find` reads.
    pub(crate) fn read_turn(
        &self,
        text: &str,
        naming: &Naming,
        find: Find<'_>,
    ) -> Result<Move, MoveError> {
        let reader = Reader { position: self, turns: self.legal_moves(), naming, find };
        let read = match self.variant().definition() {
            Some(rules) if rules.placing.walling.is_some() => reader.walling(text),
            Some(rules) if rules.gates_pieces() => reader.gating(text),
            _ => find(text, reader.turns),
        };
        read.map_err(|error| error.about(text))
    }
}

struct Reader<'a> {
    position: &'a Position,
    turns: Vec<Move>,
    naming: &'a Naming,
    find: Find<'a>,
}

impl Reader<'_> {
    fn among(&self, text: &str, keep: impl FnMut(&Move) -> bool) -> Result<Move, MoveError> {
        (self.find)(text, self.turns.iter().copied().filter(keep).collect())
    }

    /// A turn that places nothing.
    fn bare(&self, text: &str) -> Result<Move, MoveError> {
        self.among(text, |turn| turn.placement().is_none())
    }

    /// One of the turns that start with the move.
    fn sample(&self, text: &str) -> Result<Move, MoveError> {
        let mut seen = HashSet::new();
        self.among(text, |turn| seen.insert(turn.bare()))
    }

    fn square(&self, turn: Move) -> Option<Square> {
        Some(self.position.variant().game().coordinate(turn.placement()?.square))
    }

    /// The same under the text's naming.
    fn place(&self, turn: Move) -> Option<Square> {
        self.square(turn).map(|at| self.naming.place(at))
    }

    fn walling(&self, text: &str) -> Result<Move, MoveError> {
        let Some((rest, wall)) = split_wall(text, self.naming) else { return self.unwalled(text) };
        match self.among(&rest, |&turn| self.place(turn) == Some(wall)) {
            Err(MoveError::Illegal(_) | MoveError::Unreadable(_)) => {}
            read => return read,
        }
        let is_mocked = |&turn: &Move| {
            let mock = self.position.mock_wall(turn, &self.position.details(turn));
            mock.is_some_and(|at| self.naming.place(at) == wall)
        };
        // The last leg may also be a lion's.
        let whole = || self.unwalled(text).ok().filter(|turn| turn.side_effects() != 0);
        if let Some(turn) = self.bare(&rest).ok().filter(is_mocked).or_else(whole) {
            return Ok(turn);
        }
        self.sample(&rest)?;
        Err(MoveError::Wall(text.into(), wall.name(self.naming.first_rank)))
    }

    /// A wall that has only one square may be left out.
    fn unwalled(&self, text: &str) -> Result<Move, MoveError> {
        let sample = match self.bare(text) {
            Err(MoveError::Illegal(_)) => self.sample(text)?,
            read => return read,
        };
        let is_alone = self.turns.iter().all(|&it| it == sample || it.bare() != sample.bare());
        match self.square(sample).filter(|_| !is_alone) {
            Some(wall) => Err(MoveError::NoWall(text.into(), self.naming.name(wall))),
            None => Ok(sample),
        }
    }

    /// A last letter may also be a promotion's. It is that unless a slash comes before it.
    fn gating(&self, text: &str) -> Result<Move, MoveError> {
        let Some((rest, gate)) = Gate::split(text, self.naming) else { return self.bare(text) };
        match (self.bare(text), self.gated(&rest, &gate)) {
            (Ok(turn), _) if !text.contains('/') => Ok(turn),
            (_, Ok(turn)) | (Ok(turn), _) => Ok(turn),
            (_, Err(several @ MoveError::Ambiguous(..))) => Err(several),
            _ if self.bare(&rest).is_ok() => Err(MoveError::Gate(text.into(), gate.piece)),
            (Err(MoveError::Unreadable(_)), error) | (error, _) => error,
        }
    }

    /// Of the two gates that castling opens, the king's is meant unless the text says otherwise.
    fn gated(&self, text: &str, gate: &Gate) -> Result<Move, MoveError> {
        let game = self.position.variant().game();
        let through = |is_own_gate: bool| {
            self.among(text, |&turn| {
                self.place(turn).is_some_and(|at| gate.may_be_on(at))
                    && turn.placement().is_some_and(|it| {
                        game.letter(it.kind) == gate.piece
                            && (it.square == turn.from()) == is_own_gate
                    })
            })
        };
        match through(true) {
            Err(MoveError::Illegal(_)) => through(false),
            read => read,
        }
    }
}

/// Takes `,e4e6`, `,e6` or `@e6` out of a text. Signs may follow, and XBoard has a promotion's letter there.
fn split_wall(text: &str, naming: &Naming) -> Option<(String, Square)> {
    // Before the `@` of a drop there is only a piece.
    let is_move = |before: &str| before.contains(|it: char| it.is_ascii_digit() || it == '-');
    let after_move = || text.rsplit_once('@').filter(|(before, _)| is_move(before));
    let (before, leg) = text.rsplit_once(',').or_else(after_move)?;
    let first = Square::split_from(leg, naming.first_rank)?;
    let (wall, signs) = Square::split_from(first.1, naming.first_rank).unwrap_or(first);
    Some((format!("{before}{signs}"), wall))
}

/// What a text says of its gated piece.
struct Gate {
    /// In upper case.
    piece: char,
    file: Option<u8>,
    rank: Option<u8>,
}

impl Gate {
    /// Takes `/H`, `/Hh`, `/Hh1`, `=H` or a last letter out of a text.
    fn split(text: &str, naming: &Naming) -> Option<(String, Self)> {
        let bare = text.trim_end_matches(['+', '#', '!', '?', '†', '‡']);
        let (before, mark) = bare.rsplit_once('/').or_else(|| {
            let (before, mark) = bare.split_at_checked(bare.len().checked_sub(1)?)?;
            let has_square = before.contains(|it| matches!(it, '1'..='9'));
            has_square.then(|| (before.trim_end_matches('='), mark))
        })?;
        let piece = mark.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
        let (file, rank) = match mark.as_bytes()[1..] {
            [] => (None, None),
            [file @ b'a'..=b'z'] => (Some(file - b'a'), None),
            _ => naming.parse(&mark[1..]).map(|at| (Some(at.file), Some(at.rank)))?,
        };
        Some((format!("{before}{}", &text[bare.len()..]), Self { piece, file, rank }))
    }

    fn may_be_on(&self, at: Square) -> bool {
        self.file.is_none_or(|file| file == at.file) && self.rank.is_none_or(|rank| rank == at.rank)
    }
}
