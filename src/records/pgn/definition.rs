//! The variant file that a game of an invented variant carries in its tags.
//!
//! The text is percent-encoded and cut into `VariantDefinition1`, `VariantDefinition2` and so on.
//! Each is within PGN's limit of 255 characters, and holds no quote, bracket, space or line break, so
//! any reader passes over it as it does over other unknown tags.

use percent_encoding::percent_decode_str;

use super::Tags;

const PREFIX: &str = "VariantDefinition";
const TAG_BYTES: usize = 200;
/// This leaves room for other tags within the reader's limit of a thousand.
const MAX_PARTS: usize = 800;

/// Why the tags do not hold a whole text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DefinitionError {
    #[error("the tag {PREFIX}{0} is missing or repeated")]
    Gap(usize),
    #[error("the {PREFIX} tags hold more than {} bytes", MAX_PARTS * TAG_BYTES)]
    TooLong,
    #[error("the {PREFIX} tags do not hold UTF-8 text")]
    NotText,
}

/// The number in the name of one of these tags.
fn number_of(name: &str) -> Option<usize> {
    let (prefix, number) = name.split_at_checked(PREFIX.len())?;
    prefix.eq_ignore_ascii_case(PREFIX).then(|| number.parse().ok())?
}

impl Tags {
    /// The variant file that the game carries, if any. Other programs may have sorted the tags.
    pub fn definition(&self) -> Result<Option<String>, DefinitionError> {
        let numbered = self.0.iter().filter_map(|(name, value)| Some((number_of(name)?, value)));
        let mut parts: Vec<_> = numbered.collect();
        parts.sort_unstable();
        let mut encoded = String::new();
        for (wanted, &(number, part)) in (1..).zip(&parts) {
            if number != wanted {
                return Err(DefinitionError::Gap(wanted.min(number)));
            }
            if encoded.len() + part.len() > MAX_PARTS * TAG_BYTES {
                return Err(DefinitionError::TooLong);
            }
            encoded.push_str(part);
        }
        let text = percent_decode_str(&encoded).decode_utf8().or(Err(DefinitionError::NotText))?;
        Ok((!parts.is_empty()).then(|| text.into_owned()))
    }

    #[cfg(feature = "page")]
    pub fn remove_definition(&mut self) {
        self.0.retain(|(name, _)| number_of(name).is_none());
    }

    /// A text that is too long to be read back is left out, so that the moves can still be saved.
    #[cfg(feature = "page")]
    pub fn set_definition(&mut self, text: &str) {
        use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

        const ESCAPED: AsciiSet = {
            let (mut set, mut index, symbols) = (CONTROLS.add(b'%'), 0, b" \"\\[]{};");
            while index < symbols.len() {
                set = set.add(symbols[index]);
                index += 1;
            }
            set
        };

        self.remove_definition();
        let encoded = utf8_percent_encode(text, &ESCAPED).to_string();
        let parts = encoded.as_bytes().chunks(TAG_BYTES).map(String::from_utf8_lossy);
        if parts.len() <= MAX_PARTS {
            let tags =
                (1..).zip(parts).map(|(number, it)| (format!("{PREFIX}{number}"), it.into()));
            self.0.extend(tags);
        }
    }
}

#[cfg(all(test, feature = "page"))]
mod tests {
    use super::*;
    use crate::engine::Catalog;
    use crate::records::pgn::Reader;

    /// A game of the variant `mine`, which this text defines.
    fn game(definition: &str, moves: &str) -> String {
        let mut tags = Tags(vec![("Event".into(), "?".into()), ("Variant".into(), "mine".into())]);
        tags.set_definition(definition);
        let lines = tags.0.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n"));
        format!("{}\n{moves} *\n\n", lines.collect::<String>())
    }

    #[test]
    fn any_text_comes_back_from_short_plain_tags_in_any_order() {
        let text = "# \"]\r\n[Event \"x\"] {1-0} 100% \\ Größe ♞\t\u{2028};\n".repeat(100);
        let mut tags = Tags::default();
        tags.set_definition(&text);
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"\"\\[]{};".contains(&byte);
        assert!(tags.0.iter().all(|tag| tag.1.len() <= 200 && tag.1.bytes().all(is_plain)));
        tags.0.sort();
        assert_eq!(tags.definition(), Ok(Some(text)));
        tags.0.retain(|tag| tag.0 != "VariantDefinition7");
        assert_eq!(tags.definition(), Err(DefinitionError::Gap(7)));
    }

    #[test]
    fn the_size_is_bounded_both_ways() {
        let mut tags = Tags::default();
        tags.set_definition(&"x".repeat(160_000));
        assert_eq!(tags.definition().unwrap().unwrap().len(), 160_000);
        tags.set("VariantDefinition801", "x");
        assert_eq!(tags.definition(), Err(DefinitionError::TooLong));
        tags.set_definition(&"x".repeat(160_001));
        assert_eq!(tags.definition(), Ok(None));
    }

    #[test]
    fn each_game_is_played_by_its_own_definition_and_no_other() {
        let amazons = game("[mine:chess]\ncustomPiece1 = q:QN", "1. Qc3");
        let camels = game("[mine:chess]\ncustomPiece1 = n:C", "1. Nc4");
        let broken = game("[mine:chess]\ncustomPiece1 = n:?", "1. e4");
        let bare = game("", "1. e4");
        let file = [&amazons, &camels, &amazons, &bare, &broken].map(String::as_str);
        let (file, catalog) = (file.concat(), Catalog::new());
        let games: Vec<_> = Reader::new(file.as_bytes(), &catalog).collect();
        assert!(games[..3].iter().all(Result::is_ok));
        let error = |index: usize| games[index].as_ref().unwrap_err().to_string();
        assert!(error(3).contains("unknown variant 'mine'"), "{}", error(3));
        assert!(error(4).contains("line 2: customPiece1"), "{}", error(4));

        let written = games[1].as_ref().unwrap().to_string();
        assert!(Reader::new(written.as_bytes(), &catalog).next().unwrap().is_ok());
    }
}
