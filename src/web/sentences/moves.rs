//! The moves that no diagram shows: double steps, promotion and castling.

use circlet_core::board::{Colour, Square};
use circlet_core::rules::betza::{Betza, Offset, Route};
use circlet_core::rules::{Definition, PieceKey, Region};

use super::words::{counted, for_sides, holding, list, names, one_of, place, sentence, squares};

pub fn pawns(rules: &Definition) -> Vec<String> {
    let limits = rules.kinds().filter_map(|(_, piece)| Some(counted(piece.limit?, &piece.name)));
    let limits = Some(list(limits, "or")).filter(|limits| !limits.is_empty());
    let limits = limits.map(|it| sentence(format!("no promotion may give a side more than {it}")));
    [double_step, triple_step, first_moves, en_passant, promotion]
        .iter()
        .flat_map(|rule| for_sides(|side| rule(rules, side)))
        .chain(one_of(rules, &slots_with(rules, Betza::has_first_moves)).map(|pieces| {
            sentence(format!("{pieces} has its opening move only until it first moves"))
        }))
        .chain(limits)
        .chain(
            rules
                .immobility_illegal
                .then(|| sentence("no move may leave a piece where it could never move again")),
        )
        .collect()
}

/// The squares that a side's pieces can pass in their first moves.
fn passed_squares(rules: &Definition, side: Colour) -> Vec<Square> {
    let (own, mut passed) = (&rules.sides[side], Vec::new());
    let mut travel = |origins: Region, routes: Vec<Route>| {
        for from in squares(origins, rules.size) {
            let to = |by: Offset| {
                rules.size.step(from, by.right * side.sign(), by.forward * side.sign())
            };
            let fitting = routes.iter().filter(|route| to(route.to).is_some());
            passed.extend(fitting.flat_map(|route| &route.via).filter_map(|&(by, _)| to(by)));
        }
    };
    let routes = |text: &str| Betza::parse(text).expect("the text is fixed").routes();
    for (&slot, piece) in &rules.pieces {
        if slot == PieceKey::PAWN {
            travel(home(rules, side), routes("fnD"));
            travel(own.fairy.triple_step_region, routes("fnH"));
        } else {
            travel(home(rules, side), piece.betza.initial_routes());
        }
    }
    passed
}

/// Where first moves start from.
fn home(rules: &Definition, side: Colour) -> Region {
    if rules.double_step { rules.sides[side].double_step_region } else { Region::NOWHERE }
}

/// The slots of the pieces whose Betza passes a test.
fn slots_with(rules: &Definition, test: fn(&Betza) -> bool) -> Vec<PieceKey> {
    rules.pieces.iter().filter(|(_, piece)| test(&piece.betza)).map(|(&slot, _)| slot).collect()
}

fn triple_step(rules: &Definition, side: Colour) -> Option<String> {
    let from = place(rules.sides[side].fairy.triple_step_region, rules.size, side)?;
    Some(format!("{} may advance three squares from {from}", one_of(rules, &[PieceKey::PAWN])?))
}

fn first_moves(rules: &Definition, side: Colour) -> Option<String> {
    let pieces = one_of(rules, &slots_with(rules, Betza::has_region_moves))?;
    Some(match place(home(rules, side), rules.size, side) {
        Some(from) => format!("{pieces} has its opening move from {from}"),
        None => format!("{pieces} never has its opening move"),
    })
}

fn double_step(rules: &Definition, side: Colour) -> Option<String> {
    let from = place(home(rules, side), rules.size, side)?;
    Some(format!("{} may advance two squares from {from}", one_of(rules, &[PieceKey::PAWN])?))
}

fn en_passant(rules: &Definition, side: Colour) -> Option<String> {
    let (passed, region) = (passed_squares(rules, !side), rules.sides[side].en_passant_region);
    let open: Region = passed.iter().copied().filter(|&at| region.contains(at)).collect();
    let mut takers = slots_with(rules, Betza::takes_en_passant);
    takers.extend(rules.sides[side].fairy.taking_en_passant.iter().chain([&PieceKey::PAWN]));
    let (taker, on) = (one_of(rules, &takers)?, place(open, rules.size, side)?);
    Some(if passed.iter().all(|&at| open.contains(at)) {
        format!("{taker} may capture en passant")
    } else {
        format!("{taker} may capture en passant, but only on {on}")
    })
}

fn promotion(rules: &Definition, side: Colour) -> Option<String> {
    let own = &rules.sides[side];
    let (pawn, choices) = (one_of(rules, &own.fairy.promoting)?, one_of(rules, &own.promotions)?);
    let duty = if rules.mandatory_promotion { "must" } else { "may" };
    let region = place(own.promotion_region, rules.size, side)?;
    Some(format!("{pawn} that reaches {region} {duty} promote to {choices}"))
}

/// Promotion as in shogi.
pub fn turning(rules: &Definition) -> Vec<String> {
    let rule = &rules.moves.piece_promotion;
    let pairs = rules.promoted_forms().map(|(base, form)| {
        format!("{} to {}", rules.pieces[&base].name, rules.pieces[&form].name)
    });
    let pairs = list(pairs, "and");
    if pairs.is_empty() {
        return Vec::new();
    }
    let verb = if rule.needs_capture { "captures" } else { "moves" };
    let duty = if rule.is_compulsory { "must" } else { "may" };
    let mut sentences = for_sides(|side| {
        let region = place(rules.sides[side].promotion_region, rules.size, side)?;
        Some(format!("a piece that {verb} to or from {region} {duty} promote: {pairs}"))
    });
    let reversal = format!("a promoted piece {duty} turn back in the same way");
    sentences.extend(holding([(rule.is_reversible, reversal)]));
    sentences
}

pub fn castling(rules: &Definition) -> Vec<String> {
    let rights = rules.start_fen.split_whitespace().nth(2).unwrap_or_default();
    let mut sentences = for_sides(|side| {
        let own = &rules.sides[side];
        let has = |right: char| rights.contains(side.letter(right));
        let names_files = ('A'..='L').any(|file| file != 'K' && has(file));
        let wings = ['K', 'Q'].into_iter().zip(own.castling_files);
        let files: Vec<String> = wings
            .filter(|&(right, _)| {
                rules.castling && (has(right) || names_files || rules.drops.give_castling_rights)
            })
            .map(|(_, file)| Square::new(file, 0).file_letter().into())
            .collect();
        files.first()?;
        let king = names(rules, &[own.castling_king]).pop()?;
        let (partner, files) = (one_of(rules, &own.castling_partners)?, files.join("- or "));
        Some(format!("the {king} castles with {partner}, and ends on the {files}-file"))
    });
    if !sentences.is_empty() {
        let opposite = "no side may castle on the wing where the other has";
        sentences.extend(rules.opposite_castling.then(|| sentence(opposite)));
        sentences.push(sentence("to castle, move the king to its square, or onto its partner"));
    }
    sentences
}
