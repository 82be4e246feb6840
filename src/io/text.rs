//! Reading text as people really save it, and quoting it back safely.

use std::io::Read;
use std::path::Path;

use super::decoding::TextLines;
pub use super::decoding::{ReadError, open};

/// Reads at most `limit` bytes, so that a device or a huge file is refused quickly.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    take_bytes(open(path)?, path, limit)
}

/// Like `read_bytes`, for a file that is open. `path` names it in messages.
pub fn take_bytes(file: impl Read, path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    file.take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| ReadError::Io { path: path.into(), cause })?;
    if bytes.len() as u64 > limit {
        return Err(ReadError::TooLarge { path: path.into(), limit });
    }
    Ok(bytes)
}

pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    take(open(path)?, path, limit)
}

/// Like `read`, for a file that is open.
pub fn take(file: impl Read, path: &Path, limit: u64) -> Result<String, ReadError> {
    decode(&take_bytes(file, path, limit)?, path)
}

/// The whole text, with `\n` after every line. `path` names it in messages.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String, ReadError> {
    TextLines::new(bytes, path).map(|line| Ok(line? + "\n")).collect()
}

/// Replaces whatever could break a line or drive a terminal.
pub fn single_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\u{2028}\u{2029}".contains(letter), " ")
}

/// A user's words, in quotes and of a length fit for a message.
pub fn quoted(text: &str) -> String {
    const MAX_CHARACTERS: usize = 100;
    let shown: String = text.chars().take(MAX_CHARACTERS).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", single_line(&shown))
}

/// "; did you mean ...?" with the candidate that `name` misses by a slip of the fingers, or nothing.
/// That is one letter added, dropped, changed or swapped with the next in every four, and three at most.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let allowed = match name.chars().count() {
        0..3 => 0,
        length => (length / 4).clamp(1, 3),
    };
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(slips, _)| slips <= allowed)
        .min_by_key(|&(slips, _)| slips)
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean {}?", quoted(nearest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_miss_gets_a_suggestion() {
        let hint = |name| suggestion(name, ["chess", "minishogi", "Hash", "capablanca", "b"]);
        for (slip, meant) in [("ches", "chess"), ("hsah", "Hash"), ("kapablanka", "capablanca")] {
            assert_eq!(hint(slip), format!("; did you mean '{meant}'?"));
        }
        for other in ["minixiangqi", "checkers", "capahouse", "Hats", "a", ""] {
            assert_eq!(hint(other), "", "{other}");
        }
    }

    #[test]
    fn quoting_keeps_to_one_short_line() {
        assert_eq!(quoted("a\nb\x1b"), "'a b '");
        assert!(quoted(&"é".repeat(500)).ends_with("é...'"));
    }
}
