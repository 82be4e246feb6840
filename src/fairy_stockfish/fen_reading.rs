//! Reads a FEN as Fairy-Stockfish does, by spelling it out in full for Circlet's own reader.

use super::familiar_rules;
use super::memory::Memory;
use crate::board::{Colour, Square};
use crate::engine::{Position, Variant};
use crate::game::{Cell, FenError, Outline, Setup};
use crate::rules::{Definition, PieceKey};

pub fn read(variant: &Variant, fen: &str) -> Result<(Position, Memory), FenError> {
    let setup = match (familiar_rules(variant), variant.definition()) {
        (Some(rules), _) => {
            let mut setup = Setup::parse_leniently(&spelled_out(fen, rules), rules)?;
            setup.castling = gates_for_stale_rights(rules, &setup);
            setup
        }
        (None, Some(rules)) if fen.contains('~') => Setup::parse_leniently(fen, rules)?,
        (None, _) => variant.game().read(fen)?,
    };
    let position = variant.set_up(&setup, &mut Vec::new())?;
    let memory = Memory::of(&setup, &position);
    Ok((position, memory))
}

/// The castling and en passant fields may be left out only together, and nothing is an SFEN. Without
/// a count of checks, the next one wins.
fn spelled_out(fen: &str, rules: &Definition) -> String {
    let mut fields = fen.split_whitespace().peekable();
    let Some(placement) = fields.next() else { return String::new() };
    let side = fields.next().unwrap_or("w");
    let is_number = |field: &&str| field.starts_with(|first: char| first.is_ascii_digit());
    let castling = fields.next_if(|field| !is_number(field));
    let (en_passant, limit) = match castling.and_then(|_| fields.next()) {
        Some(limit) if is_number(&limit) => ("-", rules.regional.counting.map(|_| limit)),
        field => (field.unwrap_or("-"), None),
    };
    let counts_checks = rules.goals.counts_checks;
    let (checks, mut counters): (Vec<&str>, Vec<&str>) =
        fields.partition(|field| counts_checks && field.contains('+'));
    counters.extend(["0", "1"].into_iter().skip(counters.len()));
    let checks = checks.first().copied().or(counts_checks.then_some("1+1"));
    let placement = with_whole_last_rank(placement, rules);
    let words = [&*placement, side, castling.unwrap_or("-"), en_passant].into_iter();
    Vec::from_iter(words.chain(limit).chain(checks).chain(counters)).join(" ")
}

/// The empty squares that end the board need not be counted right.
fn with_whole_last_rank(placement: &str, rules: &Definition) -> String {
    let (board, hands) = placement.split_at(placement.find('[').unwrap_or(placement.len()));
    let size = rules.geometry.size;
    if board.split('/').count() != usize::from(size.ranks) {
        return placement.into();
    }
    let pieces = board.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let taken = Outline::of(pieces.rsplit('/').next().unwrap_or_default()).widths().sum();
    match usize::from(size.files).saturating_sub(taken) {
        0 => format!("{pieces}{hands}"),
        empty => format!("{pieces}{empty}{hands}"),
    }
}

/// In a game with gates, a `K` or `Q` whose king has left still opens its rook's gate.
fn gates_for_stale_rights(rules: &Definition, setup: &Setup) -> String {
    let gate = |right: char| {
        let colour = Colour::of_letter(right);
        let (side, rank) =
            (&rules.sides[colour], setup.geometry.size.relative_rank(colour, rules.castling_rank));
        let holding = |slots: &[PieceKey]| -> Vec<Square> {
            let is_among = |letter: char| {
                Colour::of_letter(letter) == colour
                    && rules.slot_of(letter).is_some_and(|slot| slots.contains(&slot))
            };
            let squares = setup.geometry.fen_rank(rank);
            squares
                .filter(|&at| matches!(setup.cell(at), Cell::Piece(letter) if is_among(letter)))
                .collect()
        };
        let partners = holding(&side.castling_partners);
        let partner = match right.to_ascii_uppercase() {
            'K' => partners.last(),
            'Q' => partners.first(),
            _ => None,
        };
        partner
            .filter(|_| holding(&[side.castling_king]).is_empty())
            .map(|at| colour.letter(at.file_letter()))
    };
    let has_both = rules.placing.has_gates
        && rules.castling
        && rules.castling_rank < setup.geometry.size.ranks;
    setup
        .castling
        .chars()
        .map(|right| has_both.then(|| gate(right)).flatten().unwrap_or(right))
        .collect()
}
