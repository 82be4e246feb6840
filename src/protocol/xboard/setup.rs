//! Describes a variant to XBoard, in `setup` and `piece` lines.

use crate::board::{Colour, Coordinate};
use crate::engine::{Catalog, Game, Variant};
use crate::game::Cell;
use crate::rules::{Definition, Kind, Piece};

/// The games that XBoard knows by name and by heart.
const NATIVE: [&str; 8] =
    ["chess", "fischerandom", "capablanca", "gothic", "janus", "caparandom", "grand", "knightmate"];

/// The dots skip slots to which XBoard gives special powers.
pub const STATIONS_TABLE: &str = ".ABCDEFGHIJLMNOPQR.TU.VSK..abcdefghijlmnopqr.tu.vsk.";

/// How XBoard's first piece slots move unless told otherwise.
const SLOT_MOVES: [&str; 9] = ["fmWfcF", "N", "B", "R", "Q", "F", "A", "BN", "RN"];
const CASTLING_SLOT: usize = 3;
/// The Lance, which XBoard treats as a pawn, and the Lion, which it protects from trades.
const SPECIAL_SLOTS: [usize; 2] = [18, 21];

pub fn is_native(variant: &Variant) -> bool {
    NATIVE.contains(&variant.name()) && Catalog::is_built_in(variant)
}

/// The built-in XBoard variant whose board logic this one borrows.
pub fn parent(variant: &Variant) -> &'static str {
    if variant.is_stations() { "elven" } else { "fairy" }
}

/// The name under which XBoard can read an opening file before any `setup` has arrived.
pub fn generic_name(variant: &Variant) -> String {
    match variant.game().size().to_string().as_str() {
        "8x8" => parent(variant).into(),
        size => format!("{size}+0_{}", parent(variant)),
    }
}

pub fn lines(variant: &Variant) -> Vec<String> {
    let (table, size) = (table(variant), variant.game().size());
    let mut lines =
        vec![format!("setup ({table}) {size}+0_{} {}", parent(variant), variant.start().fen())];
    let Some(rules) = variant.definition() else { return lines };
    let halves = table.split_at(table.len() / 2);
    let is_symmetric = halves.0.eq_ignore_ascii_case(halves.1);
    // A line for the pawn would break en passant.
    for (_, piece) in rules.kinds().filter(|&(kind, _)| kind != Kind::PAWN && kind != Kind::KING) {
        let usual = halves.0.find(piece.letter).and_then(|slot| SLOT_MOVES.get(slot));
        if !is_symmetric || usual != Some(&piece.betza.text()) {
            let moves = piece.betza.for_xboard(size);
            lines.extend(
                Colour::BOTH.map(|colour| format!("piece {} {moves}", colour.letter(piece.letter))),
            );
        }
    }
    lines.extend(king_lines(variant, rules));
    lines
}

/// The `piece` lines as a `VariantMen` tag. XBoard reads a record's moves before the engine has
/// described the pieces, so the record must.
pub fn men(variant: &Variant) -> Option<String> {
    let lines = if is_native(variant) { Vec::new() } else { lines(variant) };
    let pieces = lines.iter().filter_map(|line| line.strip_prefix("piece "));
    let men: Vec<String> = pieces.map(|piece| piece.replace('&', "").replace(' ', ":")).collect();
    (!men.is_empty()).then(|| men.join(";"))
}

/// A game as PGN that XBoard can read before it knows how the pieces move.
pub fn opening(game: &Game) -> String {
    let start = &game.positions()[0];
    let name =
        if is_native(start.variant()) { start.variant().name() } else { parent(start.variant()) };
    let variant = if name == "chess" { String::new() } else { format!("[Variant \"{name}\"]\n") };
    let moves = start.line(game.moves(), super::move_text).join(" ");
    format!("[Event \"?\"]\n{variant}[FEN \"{}\"]\n[SetUp \"1\"]\n\n{moves} *\n\n", start.fen())
}

/// Which of XBoard's slots, and so which picture, each letter gets.
pub fn table(variant: &Variant) -> String {
    let Some(rules) = variant.definition() else { return STATIONS_TABLE.into() };
    // An inherited table may not cover a child's pieces.
    let covers = |table: &&String| {
        let has = |letter: char| table.matches(letter).count() == 1;
        rules.kinds().all(|(_, piece)| Colour::BOTH.iter().all(|it| has(it.letter(piece.letter))))
    };
    let derived = || Colour::BOTH.map(|colour| half_table(rules, colour)).concat();
    rules.xboard_table.as_ref().filter(covers).cloned().unwrap_or_else(derived)
}

fn half_table(rules: &Definition, colour: Colour) -> String {
    let mut slots = ['.'; 2 * Kind::MOST];
    let mut waiting: Vec<(Kind, &Piece)> = rules.kinds().collect();
    let king =
        waiting.extract_if(.., |piece| piece.0 == Kind::KING).map(|piece| piece.1.letter).next();
    let partners = rules.kind_set(&rules.sides[colour].castling_partners);
    let placement = rules.start_fen.split_whitespace().next().unwrap_or_default();
    let castles = |&(kind, piece): &(Kind, &Piece)| {
        rules.castling && partners.has(kind) && placement.contains(colour.letter(piece.letter))
    };
    if let Some(index) = waiting.iter().position(castles) {
        slots[CASTLING_SLOT] = waiting.remove(index).1.letter;
    }
    waiting.retain(|&(kind, piece)| {
        let usual = SLOT_MOVES.iter().position(|&moves| moves == piece.betza.text());
        let free = usual.filter(|&slot| slots[slot] == '.' && (slot == 0) == (kind == Kind::PAWN));
        free.map(|slot| slots[slot] = piece.letter).is_none()
    });
    // Strange pieces get the pictures after the orthodox ones.
    let free: Vec<usize> =
        (5..slots.len()).filter(|it| slots[*it] == '.' && !SPECIAL_SLOTS.contains(it)).collect();
    for (slot, (_, piece)) in free.into_iter().zip(waiting) {
        slots[slot] = piece.letter;
    }
    // Both halves must be equally long, however their slots are filled.
    let length = rules.pieces.len() + SLOT_MOVES.len();
    slots[..length].iter().copied().chain(king).map(|letter| colour.letter(letter)).collect()
}

/// Nothing for a king that moves and castles as in chess.
fn king_lines(variant: &Variant, rules: &Definition) -> Vec<String> {
    let Some((_, king)) = rules.kinds().find(|&(kind, _)| kind == Kind::KING) else {
        return Vec::new();
    };
    let steps = king.betza.for_xboard(rules.size);
    let [white, black] =
        Colour::BOTH.map(|colour| format!("{steps}{}", castling_terms(variant, king, colour)));
    let is_orthodox = |moves: &str| moves == "K" || moves == "KisO2" && rules.size.files == 8;
    if white == black && !is_orthodox(&white) {
        return vec![format!("piece {}& {white}", king.letter)];
    }
    let unusual =
        Colour::BOTH.into_iter().zip([white, black]).filter(|(_, moves)| !is_orthodox(moves));
    unusual.map(|(colour, moves)| format!("piece {} {moves}", colour.letter(king.letter))).collect()
}

/// How a side castles from the start position, as XBoard's `O` atoms.
fn castling_terms(variant: &Variant, king: &Piece, colour: Colour) -> String {
    let setup = variant.start().setup();
    let last_file = setup.size.files - 1;
    let is_king = |cell: Cell| cell == Cell::Piece(colour.letter(king.letter));
    let Some((home, _)) = setup.cells().find(|&(_, cell)| is_king(cell)) else {
        return String::new();
    };
    let mut terms = Vec::new();
    for (partner, king_to) in variant.start().inner().castling_plans(colour) {
        let [partner, king_to]: [Coordinate; 2] =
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
