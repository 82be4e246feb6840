//! Applies the lines of one section to its parent's definition.

use std::collections::HashMap;

use super::dialect::{self, Difference};
use super::ini::{Entry, RawSection};
use super::keys::{self, Precedence};
use super::problem::{Cause, KeyError, Problem};
use super::{Content, Definition, Kind, PieceKey, Section, idle};
use crate::board::Colour;
use crate::io::sorting::Sorting;

/// An entry, with its key in lower case.
pub type Line<'a> = (String, &'a Entry<'a>);

/// The keys that leave a game the same to a network.
const SUPERFICIAL: &str = "startfen chess960 nmoverule nfoldrule piecenames piecetochartable \
                           varianttemplate pocketsize";

/// What a new piece inherits from the one that it replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// Castling, and if it only restates the piece, promotion.
    Generous,
    /// Nothing, as in Fairy-Stockfish. Sections with fairy rules are mostly written for that.
    Literal,
}

pub fn build(
    raw: &RawSection<'_>,
    parent: Result<Definition, Cause>,
    inherited: &[Difference],
    mut problems: Vec<Problem>,
) -> Section {
    let is_start = |entry: &&Entry<'_>| entry.key.eq_ignore_ascii_case("startFen");
    let start_line = raw.entries.iter().rfind(is_start).map_or(raw.line, |entry| entry.line);
    let mut warnings = Vec::new();
    let is_orphan = parent.is_err();
    let parent = parent.unwrap_or_else(|cause| {
        problems.push(Problem::new(raw.line, "", cause));
        Definition::default()
    });
    let lines = effective_entries(raw, &mut warnings);
    let (mut game, mut faults) = read(&lines, &parent, Reading::Generous);
    if game.uses_fairy_rules() {
        let generous = game;
        (game, faults) = read(&lines, &parent, Reading::Literal);
        warnings.extend(losses(&generous, &game).map(|cause| Problem::new(raw.line, "", cause)));
    }
    name(&mut game, raw, &lines, &parent);
    // Without the parent's board and pieces, only what is unsupported can be judged.
    faults.retain(|it| !is_orphan || matches!(it.cause, Cause::Key(KeyError::Unsupported(_))));
    problems.extend(faults);
    if problems.is_empty() {
        problems.extend(incompleteness(&game).map(|cause| Problem::new(raw.line, "", cause)));
    }
    if problems.is_empty() {
        warnings.extend(lines.iter().filter_map(|(key, entry)| {
            Some(Problem::new(entry.line, entry.key, idle::remark(&game, key, entry.value)?))
        }));
    }
    problems.arrange_by_key(|problem| problem.line);
    warnings.arrange_by_key(|problem| problem.line);
    let differences = dialect::differences(raw, &lines, &parent, &game, inherited);
    let content = if problems.is_empty() { Ok(Content::Game(game.into())) } else { Err(problems) };
    Section { name: raw.name.clone(), start_line, is_army: false, content, warnings, differences }
}

fn name(game: &mut Definition, raw: &RawSection<'_>, lines: &[Line<'_>], parent: &Definition) {
    game.name.clone_from(&raw.name);
    if lines.is_empty() {
        return;
    }
    game.canonical_name.clone_from(&raw.name);
    if lines.iter().all(|(key, _)| SUPERFICIAL.split_whitespace().any(|known| known == key)) {
        game.forebears.insert(0, parent.canonical_name.clone());
    } else {
        game.forebears.clear();
    }
}

fn read(lines: &[Line<'_>], parent: &Definition, reading: Reading) -> (Definition, Vec<Problem>) {
    let (mut game, mut problems) = (parent.clone(), Vec::new());
    let stage = |wanted: Precedence| {
        lines
            .iter()
            .filter(move |(key, _)| keys::precedence(key).min(Precedence::Shorthand) == wanted)
    };
    let mut apply = |game: &mut Definition, (key, entry): &Line<'_>| {
        let refusal = keys::apply(game, key, entry.value).err();
        let is_applied = refusal.is_none();
        problems.extend(refusal.map(|it| Problem::new(entry.line, entry.key, Cause::Key(it))));
        is_applied
    };
    stage(Precedence::Size).for_each(|line| _ = apply(&mut game, line));

    let slots = stage(Precedence::PieceDefinition).flat_map(|(key, _)| PieceKey::from_key(key));
    let mut pieces: Vec<_> = slots.clone().zip(stage(Precedence::PieceDefinition)).collect();
    match reading {
        Reading::Generous => release_letters(&mut game, slots),
        Reading::Literal => pieces.arrange_by_key(|(slot, _)| slot.seniority()),
    }
    let mut letters = Vec::new();
    for (slot, line) in pieces {
        let holder = line.1.value.chars().next().and_then(|letter| game.slot_of(letter));
        if reading == Reading::Literal {
            // A section without a parent has no promotions but those that it names.
            let is_kept = |it: &PieceKey| Some(*it) != holder && !parent.pieces.is_empty();
            game.sides.0.iter_mut().for_each(|side| side.promotions.retain(is_kept));
        }
        if apply(&mut game, line)
            && let Some(piece) = game.pieces.get_mut(&slot)
        {
            letters.push((piece.letter, line.1));
            if reading == Reading::Literal {
                piece.betza.count_hops_from_origin();
            }
        }
    }
    if reading == Reading::Generous {
        hand_over_castling(&mut game, parent);
    }
    stage(Precedence::Shorthand).for_each(|line| _ = apply(&mut game, line));
    problems.extend(clashes(letters));
    game.settle();
    (game, problems)
}

/// What the literal reading takes away, which an author may not have meant.
fn losses(generous: &Definition, literal: &Definition) -> impl Iterator<Item = Cause> {
    let promotions = Colour::BOTH.into_iter().find_map(|side| {
        let (own, promotions) = (&literal.sides[side], &generous.sides[side].promotions);
        let lost = promotions.iter().filter(|slot| !own.promotions.contains(slot));
        let letters: String =
            lost.filter_map(|slot| Some(literal.pieces.get(slot)?.letter)).collect();
        let has_pawns = literal.kind_set(&own.fairy.promoting).any();
        (has_pawns && !letters.is_empty()).then_some(Cause::LostPromotions { side, letters })
    });
    let castlers = |game: &Definition| {
        game.sides.0.clone().map(|side| (side.castling_king, side.castling_partners))
    };
    let rights = literal.start_fen.split_whitespace().nth(2).unwrap_or_default();
    let castling = literal.castling
        && rights.contains(char::is_alphabetic)
        && castlers(generous) != castlers(literal);
    promotions.into_iter().chain(castling.then_some(Cause::LostCastling))
}

/// Frees the letters of the pieces that are about to be restated. Otherwise one that hands its
/// letter to another would survive or not by the order of their lines.
fn release_letters(game: &mut Definition, slots: impl Iterator<Item = PieceKey>) {
    for slot in slots {
        game.pieces.entry(slot).and_modify(|piece| piece.letter = '?');
    }
}

/// A piece that replaces a castling piece under its letter castles in its stead.
fn hand_over_castling(game: &mut Definition, parent: &Definition) {
    for colour in Colour::BOTH {
        let heir = |&slot: &PieceKey| {
            let letter = parent.pieces.get(&slot).filter(|_| !game.pieces.contains_key(&slot));
            letter.and_then(|piece| game.slot_of(piece.letter)).unwrap_or(slot)
        };
        let former = &parent.sides[colour];
        let heirs =
            (heir(&former.castling_king), former.castling_partners.iter().map(heir).collect());
        let side = &mut game.sides[colour];
        (side.castling_king, side.castling_partners) = heirs;
    }
}

/// The pieces that one section gives the same letter.
fn clashes(mut letters: Vec<(char, &Entry<'_>)>) -> Vec<Problem> {
    letters.arrange_by_key(|&(letter, entry)| (letter, entry.line));
    let pairs = letters.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    let clash = |first: &Entry<'_>, second: &Entry<'_>| {
        let cause = Cause::SharedLetter { key: first.key.into() };
        Problem::new(second.line, second.key, cause)
    };
    pairs.map(|pair| clash(pair[0].1, pair[1].1)).collect()
}

/// The last entry for each key, with the key in lower case, in the order that they apply.
pub fn effective_entries<'a>(
    raw: &'a RawSection<'a>,
    warnings: &mut Vec<Problem>,
) -> Vec<Line<'a>> {
    let mut last: HashMap<String, &Entry<'_>> = HashMap::new();
    for entry in &raw.entries {
        if let Some(earlier) = last.insert(entry.key.to_lowercase(), entry) {
            let cause = Cause::RepeatedKey { line: entry.line };
            warnings.push(Problem::new(earlier.line, earlier.key, cause));
        }
    }
    let mut entries: Vec<_> = last.into_iter().collect();
    entries.sort_by_cached_key(|(key, _)| (keys::precedence(key), key.clone()));
    entries
}

fn incompleteness(game: &Definition) -> Option<Cause> {
    if game.pieces.is_empty() {
        Some(Cause::NoPieces)
    } else if game.kinds().count()
        + usize::from(!game.has(PieceKey::PAWN))
        + usize::from(!game.has(PieceKey::KING))
        > Kind::MOST
    {
        Some(Cause::TooManyPieces)
    } else {
        None
    }
}
