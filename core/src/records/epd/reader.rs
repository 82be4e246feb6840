//! Splits lines of EPD into positions and operations.

#![warn(missing_docs)]

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Cause, EpdError, Place, Record, is_plain_opcode};
use crate::engine::{Catalog, Variant};
use crate::io::decoding::TextLines;
use crate::records::chess960;
use crate::rules::fairy::check_counts;

/// The positions of an EPD or FEN file in any usual encoding, one in memory at a time.
///
/// A bad line is an error that names it, and reading goes on. Only an error that
/// [is fatal](EpdError::is_fatal) ends it.
///
/// ```
/// use circlet::{Catalog, epd};
///
/// let catalog = Catalog::new();
/// let text = "k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id \"mate\";";
/// for record in epd::Reader::new(text.as_bytes(), &catalog, &catalog.variant("chess")?) {
///     let record = record?;
///     assert_eq!(record.operand("id"), Some("mate"));
///     assert_eq!(record.moves("bm")?, [record.position().parse_move("h1h8")?]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<'a> {
    lines: TextLines<'a>,
    path: Arc<Path>,
    catalog: &'a Catalog,
    /// `None` under a `# variant:` line that names no game.
    variant: Option<Variant>,
    /// The variant with Chess960's castling, once a line has needed it.
    twin: Option<Variant>,
    is_empty: bool,
}

impl<'a> Reader<'a> {
    /// Reads a file. Positions are of `variant` until a `# variant: NAME` line says otherwise.
    pub fn open(
        path: impl AsRef<Path>,
        catalog: &'a Catalog,
        variant: &Variant,
    ) -> Result<Self, EpdError> {
        let lines = TextLines::open(path.as_ref()).map_err(|error| EpdError(error.into()))?;
        Ok(Self::of(lines, catalog, variant))
    }

    /// Like `open`, for anything else, such as standard input or a string's bytes.
    pub fn new(input: impl Read + Send + 'a, catalog: &'a Catalog, variant: &Variant) -> Self {
        Self::of(TextLines::new(input, Path::new("EPD")), catalog, variant)
    }

    fn of(lines: TextLines<'a>, catalog: &'a Catalog, variant: &Variant) -> Self {
        let (path, variant) = (lines.path().into(), Some(variant.clone()));
        Self { lines, path, catalog, variant, twin: None, is_empty: true }
    }

    fn read(&mut self, line: &str) -> Result<Option<Record>, Cause> {
        let place = Place { path: self.path.clone(), line: self.lines.number() };
        let comment = ["#", "//", ";", "%"].iter().find_map(|mark| line.strip_prefix(mark));
        if let Some((key, name)) = comment.and_then(|comment| comment.split_once(':'))
            && key.trim().eq_ignore_ascii_case("variant")
        {
            let named = self.catalog.variant(name.trim());
            (self.variant, self.twin) = (named.clone().ok(), None);
            return named.map(|_| None).map_err(|error| Cause::Variant(place, error));
        }
        let Some(variant) = self.variant.as_ref().filter(|_| comment.is_none() && !line.is_empty())
        else {
            return Ok(None);
        };
        let (fen, checks, mut operations) = split(line);
        let fen = with_counters(fen, &mut operations, &place)?;
        let (fen, mut notes) = (format!("{fen} {checks}"), Vec::new());
        let mut position = match variant.position_with_notes(&fen, &mut notes) {
            Ok(position) => position,
            Err(error) => return Err(Cause::Fen(place, error)),
        };
        if !notes.is_empty() && chess960::names_files(&fen) {
            let load = || chess960::twin(variant, |name| self.catalog.variant(name).ok());
            self.twin = self.twin.take().or_else(load);
            if let Some(exact) =
                self.twin.as_ref().and_then(|it| chess960::exact_position(it, &fen))
            {
                (position, notes) = (exact, Vec::new());
            }
        }
        Ok(Some(Record { place, position, operations, notes }))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, EpdError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(line) = self.lines.next() {
            let read = line.map_err(Cause::from).and_then(|line| self.read(line.trim()));
            if let Some(item) = read.transpose() {
                self.is_empty = false;
                return Some(item.map_err(EpdError));
            }
        }
        std::mem::take(&mut self.is_empty).then(|| Err(EpdError(Cause::Empty(self.path.clone()))))
    }
}

/// Joins the fields of a FEN, with the counters that `hmvc` and `fmvn` give.
fn with_counters(
    mut fields: Vec<String>,
    operations: &mut Vec<(String, String)>,
    place: &Place,
) -> Result<String, Cause> {
    for (index, opcode) in [(4, "hmvc"), (5, "fmvn")] {
        for (_, operand) in operations.extract_if(.., |operation| operation.0 == opcode) {
            if operand.parse::<u32>().is_err() {
                return Err(Cause::Number { place: place.clone(), opcode, operand });
            }
            let defaults = ["", "", "-", "-", "0", "1"].into_iter().skip(fields.len());
            fields.extend(defaults.map(String::from));
            fields[index] = operand;
        }
    }
    Ok(fields.join(" "))
}

/// The fields of the FEN, which has its two counters or not, its count of checks if any, and the
/// operations.
fn split(line: &str) -> (Vec<String>, String, Vec<(String, String)>) {
    let clauses = clauses(line);
    let mut words: Vec<&str> = clauses[0].split_whitespace().collect();
    // Some suites glue the clock to an empty en passant field.
    if let Some(clock) = words.get(3).and_then(|word| word.strip_prefix('-'))
        && clock.parse::<u32>().is_ok()
    {
        words.splice(3..4, ["-", clock]);
    }
    let mut fields = words.iter().take(7).take_while(|word| !is_plain_opcode(word));
    let checks = fields.position(|word| check_counts(word.trim_start_matches('+')).is_some());
    let checks = checks.map(|index| words.remove(index)).unwrap_or_default();
    let is_field = |&(index, word): &(usize, &&str)| match index {
        0..4 => !is_plain_opcode(word),
        _ => index < 6 && word.parse::<u32>().is_ok(),
    };
    let (fen, first) = words.split_at(words.iter().enumerate().take_while(is_field).count());
    let mut operations = Vec::new();
    for clause in [&first.join(" ")].into_iter().chain(&clauses[1..]) {
        let Some(opcode) = clause.split_whitespace().next() else { continue };
        if is_plain_opcode(opcode) && !opcode.eq_ignore_ascii_case("id") {
            let words: Vec<&str> = clause.split_whitespace().collect();
            let groups = words.chunk_by(|_, next| !is_plain_opcode(next));
            operations.extend(groups.map(|it| (it[0].to_ascii_lowercase(), it[1..].join(" "))));
        } else {
            let operand = clause.trim()[opcode.len()..].trim_start();
            operations.push((opcode.to_ascii_lowercase(), operand.into()));
        }
    }
    (fen.iter().map(|&field| field.into()).collect(), checks.into(), operations)
}

/// What stands between the semicolons, without quotes and without a closing `#` comment.
fn clauses(line: &str) -> Vec<String> {
    let (mut clauses, mut clause) = (Vec::new(), String::new());
    let (mut in_quotes, mut has_opcode) = (false, false);
    for (index, letter) in line.char_indices() {
        match letter {
            '"' => in_quotes = !in_quotes,
            ';' if !in_quotes => {
                has_opcode = false;
                clauses.push(std::mem::take(&mut clause));
            }
            '#' if !in_quotes && clause.chars().next_back().is_none_or(char::is_whitespace) => {
                // In an operand, as in `bm #3`, `bm #-3` and `bm Ra8 # ;`, it is a mate.
                let after = &line[index + 1..];
                let is_mate = after.trim_start_matches('-').starts_with(char::is_numeric)
                    || after.trim_start().starts_with(';');
                has_opcode = has_opcode || clause.split_whitespace().any(is_plain_opcode);
                if !(is_mate && has_opcode) {
                    break;
                }
                clause.push(letter);
            }
            _ => clause.push(letter),
        }
    }
    clauses.push(clause);
    clauses
}
