//! Finding the command in a line of input.

use super::output::Output;
use crate::io::lines::{Line, first_word};
use crate::io::text::quoted;

pub const COMMANDS: [&str; 12] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
];

pub struct Command {
    pub name: &'static str,
    /// `None` if the line was too long to keep.
    pub arguments: Option<String>,
}

impl Command {
    pub fn read(line: &Line, output: Output) -> Option<Self> {
        let (Line::Whole(text) | Line::TooLong(text)) = line;
        // The protocol asks that unknown words before a command be skipped.
        let (mut word, mut rest) = first_word(text);
        if !COMMANDS.contains(&word) {
            output.info_string(&format!("unknown command {}", quoted(word)));
        }
        while !COMMANDS.contains(&word) && !rest.is_empty() {
            (word, rest) = first_word(rest);
        }
        let name = COMMANDS.into_iter().find(|&name| name == word)?;
        Some(Self { name, arguments: matches!(line, Line::Whole(_)).then(|| rest.to_owned()) })
    }
}
