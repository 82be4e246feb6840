//! Lines from a pipe, without trusting their length or their encoding.

use std::io::{BufRead, Read};

/// The longest line, in bytes. A game of 100,000 plies fits.
pub const MAX_BYTES: usize = 1 << 20;

pub enum Line {
    Whole(String),
    /// Only its start was kept.
    TooLong(String),
}

pub fn too_long() -> String {
    format!("a line of more than {MAX_BYTES} bytes is refused")
}

/// `None` at the end of input, or if it cannot be read.
pub fn read(input: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    if input.take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    let is_whole = bytes.len() <= MAX_BYTES || bytes.ends_with(b"\n");
    bytes.truncate(if is_whole { MAX_BYTES } else { 100 });
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Some(if is_whole { Line::Whole(text) } else { Line::TooLong(text) })
}

/// The first word, and the rest without its surrounding white space.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
