//! Describes a variant to XBoard, in `setup` and `piece` lines.

use super::table::shown;
use super::{PieceTable, Slot, names};
use crate::board::{Colour, Square};
use crate::engine::Variant;
use crate::game::Cell;
use crate::rules::{Definition, Kind, PieceDefinition};

pub fn lines(variant: &Variant, table: &PieceTable) -> Vec<String> {
    let (size, parent) = (variant.game().size(), names::parent(variant));
    let hand = variant.definition().map_or(0, |rules| table.hand_size(rules));
    let setup = format!("setup ({table}) {size}+{hand}_{parent} {}", variant.start().fen());
    let pieces =
        men(variant, table).into_iter().map(|(letter, moves)| format!("piece {letter} {moves}"));
    [setup].into_iter().chain(pieces).collect()
}

/// The `piece` lines as a `VariantMen` tag. XBoard reads a record's moves before the engine has
/// described the pieces, so the record must.
pub fn men_tag(variant: &Variant) -> Option<String> {
    let men = if names::is_native(variant) {
        Vec::new()
    } else {
        men(variant, &PieceTable::usual(variant))
    };
    let men = men.iter().map(|(letter, moves)| format!("{}:{moves}", letter.trim_end_matches('&')));
    Some(men.collect::<Vec<_>>().join(";")).filter(|tag| !tag.is_empty())
}

/// A letter, with `&` if it stands for both colours, and how that piece moves.
type Man = (String, String);

/// The pieces that do not move as their slots do.
fn men(variant: &Variant, table: &PieceTable) -> Vec<Man> {
    let Some(rules) = variant.definition() else { return Vec::new() };
    let mut men = Vec::new();
    // A line for the pawn would break en passant.
    for (_, piece) in
        shown(rules).filter(|it| it.0 != Kind::PAWN && Some(it.0) != rules.figurehead())
    {
        let usual = table.slot(Colour::White, piece.letter).and_then(Slot::moves);
        if !table.is_symmetric() || usual != Some(piece.betza.text()) {
            let moves = spelling(rules, piece);
            men.extend(Colour::each(|it| (it.letter(piece.letter).into(), moves.clone())));
        }
    }
    for (base, form) in rules.promoted_forms() {
        let [base, form] = [base, form].map(|slot| &rules.pieces[&slot]);
        if table.slot(Colour::White, base.letter).is_some() {
            men.push((format!("+{}&", base.letter), spelling(rules, form)));
        }
    }
    men.extend(kings(variant, rules));
    men
}

/// A line must have some moves. For a piece that has none, or more than XBoard can be told, it has a
/// word that XBoard reads as none.
fn spelling(rules: &Definition, piece: &PieceDefinition) -> String {
    let moves = piece.betza.for_xboard(rules.size).filter(|moves| !moves.is_empty());
    moves.unwrap_or_else(|| "m".into())
}

/// Nothing for a king that moves and castles as in chess.
fn kings(variant: &Variant, rules: &Definition) -> Vec<Man> {
    let Some((_, king)) = rules.kinds().find(|it| Some(it.0) == rules.figurehead()) else {
        return Vec::new();
    };
    let steps = spelling(rules, king);
    let [white, black] =
        Colour::each(|colour| format!("{steps}{}", castling_terms(variant, king, colour)));
    let is_orthodox = |moves: &str| moves == "K" || moves == "KisO2" && rules.size.files == 8;
    if white == black && !is_orthodox(&white) {
        return vec![(format!("{}&", king.letter), white)];
    }
    let unusual =
        Colour::BOTH.into_iter().zip([white, black]).filter(|(_, moves)| !is_orthodox(moves));
    unusual.map(|(colour, moves)| (colour.letter(king.letter).into(), moves)).collect()
}

/// How a side castles from the start position, as XBoard's `O` atoms.
fn castling_terms(variant: &Variant, king: &PieceDefinition, colour: Colour) -> String {
    let setup = variant.start().setup();
    let last_file = setup.size.files - 1;
    let is_king = |cell: Cell| cell == Cell::Piece(colour.letter(king.letter));
    let Some((home, _)) = setup.cells().find(|&(_, cell)| is_king(cell)) else {
        return String::new();
    };
    let mut terms = Vec::new();
    for (partner, king_to) in variant.start().inner().castling_plans(colour) {
        let [partner, king_to]: [Square; 2] =
            [partner, king_to].map(|it| variant.game().coordinate(it));
        let is_kingside = partner.file > home.file;
        let inset = if is_kingside { last_file - partner.file } else { partner.file };
        let hand = if is_kingside == (colour == Colour::White) { 'r' } else { 'l' };
        terms.push((
            hand,
            format!("{}O{}", "j".repeat(inset.into()), king_to.file.abs_diff(home.file)),
        ));
    }
    // XBoard can only express castling in which the king goes at least two squares.
    terms.retain(|(_, term)| !term.ends_with("O0") && !term.ends_with("O1"));
    match &terms[..] {
        [(_, first), (_, second)] if first == second => format!("is{first}"),
        _ => terms.iter().map(|(hand, term)| format!("i{hand}{term}")).collect(),
    }
}
