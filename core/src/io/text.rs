//! Reading text as people really save it, and quoting it back safely.

use std::io::Read;
use std::path::Path;

use super::decoding::TextLines;
pub use super::decoding::{ReadError, open};

/// Reads at most `limit` bytes, so that a device or a huge file is refused quickly.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    open(path)?
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| ReadError::Io { path: path.into(), cause })?;
    if bytes.len() as u64 > limit {
        return Err(ReadError::TooLarge { path: path.into(), limit });
    }
    Ok(bytes)
}

pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    decode(&read_bytes(path, limit)?, path)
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
    const LONGEST: usize = 100;
    let shown: String = text.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < text.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", single_line(&shown))
}

/// "; did you mean ...?" with the candidate nearest to `name`, or nothing if none is near.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let name: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&name, &candidate.to_lowercase());
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|&(likeness, _)| likeness > 0.7)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map_or_else(String::new, |(_, nearest)| format!("; did you mean {}?", quoted(nearest)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_keeps_to_one_short_line() {
        assert_eq!(quoted("a\nb\x1b"), "'a b '");
        assert!(quoted(&"é".repeat(500)).ends_with("é...'"));
    }
}
