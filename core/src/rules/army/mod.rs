//! An army for Chess with Different Armies: four pieces, written once.

mod pairing;

use super::ini::RawSection;
use super::problem::{Cause, Expected, KeyError, Problem};
use super::section::{Line, effective_entries};
use super::{Content, Definition, PieceDefinition, PieceKey, Section, keys};
use crate::io::sorting::Sorting;
use crate::io::text::suggestion;
pub use pairing::{armies_of, pairing};

/// In the order in which they get their letters and their `customPiece` numbers.
pub const BUILT_IN_ARMIES: [&str; 5] = ["fide", "slippers", "clobberers", "nutters", "rookies"];

/// The parent that makes a section an army, unless a section has this name.
pub const ROOT: &str = "army";

/// Two names and a hyphen must still be a name.
const LONGEST_NAME: usize = 31;

/// From the corner inwards: the key of each piece, and what stands there in chess.
const POSTS: [(&str, PieceKey, &str); 4] = [
    ("rook", PieceKey::ROOK, "r"),
    ("knight", PieceKey::KNIGHT, "n"),
    ("bishop", PieceKey::BISHOP, "b"),
    ("queen", PieceKey::QUEEN, "q"),
];

/// The keys that mean the same to an army as to a game.
const PIECE_KEYS: [&str; 3] = ["pieceNames", "pieceValueMg", "pieceValueEg"];
const CASTLING_KEY: &str = "castlingQueensideFile";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    pub name: String,
    /// By post.
    pieces: [PieceDefinition; 4],
    /// Where the king ends when it castles long, if the section says.
    castling_file: Option<u8>,
}

impl Default for Army {
    /// The pieces of chess.
    fn default() -> Self {
        let orthodox = |(_, slot, letter)| keys::piece(slot, letter).expect("the text is fixed");
        Self { name: ROOT.into(), pieces: POSTS.map(orthodox), castling_file: None }
    }
}

impl Army {
    /// Its place among the built-in armies. One that replaces such an army has its place.
    fn number(&self) -> Option<usize> {
        BUILT_IN_ARMIES.iter().position(|name| *name == self.name)
    }

    /// `key` must be in lower case.
    fn apply(&mut self, key: &str, value: &str) -> Result<(), KeyError> {
        if let Some(post) = POSTS.iter().position(|post| post.0 == key) {
            let (_, slot, letter) = POSTS[post];
            // A letter alone could be meant as Betza, unless it is the orthodox one.
            self.pieces[post] = match keys::piece(PieceKey::custom(1), value) {
                _ if value.eq_ignore_ascii_case(letter) => keys::piece(slot, value)?,
                _ if !value.contains(':') => {
                    let expected = Expected::LetterAndBetza;
                    return Err(KeyError::Value { value: value.into(), expected });
                }
                piece => piece?,
            };
            return Ok(());
        }
        let known = PIECE_KEYS.into_iter().chain([CASTLING_KEY]);
        if !known.clone().any(|known| known.eq_ignore_ascii_case(key)) {
            let hint = suggestion(key, known.chain(POSTS.map(|post| post.0)));
            return Err(KeyError::NotForArmies { hint });
        }
        let mut game = Definition::default();
        game.pieces.extend((1..).map(PieceKey::custom).zip(self.pieces.clone()));
        keys::apply(&mut game, key, value)?;
        if CASTLING_KEY.eq_ignore_ascii_case(key) {
            self.castling_file = Some(game.sides.0[0].castling_files[1]);
        }
        self.pieces.iter_mut().zip(game.pieces.into_values()).for_each(|(old, new)| *old = new);
        Ok(())
    }

    /// One piece may fill several posts, but one letter cannot stand for two pieces.
    fn clashes(&self, lines: &[Line<'_>]) -> Vec<Problem> {
        let entry = |post: usize| lines.iter().find(|line| line.0 == POSTS[post].0).map(|it| it.1);
        let pairs = (0..POSTS.len()).flat_map(|later| (0..later).map(move |first| (first, later)));
        let clashes = pairs.filter_map(|(first, later)| {
            let (one, other) = (&self.pieces[first], &self.pieces[later]);
            let (entry, rival) = entry(later).zip(Some(first)).or(entry(first).zip(Some(later)))?;
            let cause = Cause::SharedLetter { key: POSTS[rival].0.into() };
            (one.letter == other.letter && !one.betza.moves_as(&other.betza))
                .then(|| Problem::new(entry.line, entry.key, cause))
        });
        clashes.collect()
    }
}

/// Applies the lines of one section to its parent's army.
pub fn build(
    raw: &RawSection<'_>,
    parent: Result<Army, Cause>,
    mut problems: Vec<Problem>,
) -> Section {
    let mut army = parent.unwrap_or_else(|cause| {
        problems.push(Problem::new(raw.line, "", cause));
        Army::default()
    });
    army.name.clone_from(&raw.name);
    if raw.name.contains('-') || raw.name.len() > LONGEST_NAME {
        problems.push(Problem::new(raw.line, "", Cause::BadArmyName { longest: LONGEST_NAME }));
    }
    let mut warnings = Vec::new();
    let lines = effective_entries(raw, &mut warnings);
    for (key, entry) in &lines {
        // A letter is unknown only because its piece was refused.
        let is_cause =
            |it: &KeyError| problems.is_empty() || !matches!(it, KeyError::NoSuchPiece(_));
        let refusal = army.apply(key, entry.value).err().filter(is_cause);
        problems.extend(refusal.map(|it| Problem::new(entry.line, entry.key, Cause::Key(it))));
    }
    if problems.is_empty() {
        problems = army.clashes(&lines);
    }
    problems.arrange_by_key(|problem| problem.line);
    warnings.arrange_by_key(|problem| problem.line);
    Section {
        name: raw.name.clone(),
        start_line: raw.line,
        is_army: true,
        content: if problems.is_empty() { Ok(Content::Army(army.into())) } else { Err(problems) },
        warnings,
        differences: Vec::new(),
    }
}
