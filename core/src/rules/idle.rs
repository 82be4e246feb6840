//! Keys that do nothing without some other key or piece.

use super::keys::{self, is_off};
use super::{Cause, Definition, Fate, PieceKey};

/// The keys, what they need, and whether a game has that.
type Need = (&'static str, &'static str, fn(&Definition) -> bool);

const NEEDS: [Need; 17] = [
    (
        "flagPiece flagPieceCount flagPieceBlockedWin flagMove flagPieceSafe",
        "flagRegion",
        Definition::has_flags,
    ),
    (
        "extinctionValue extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount \
         extinctionClaim extinctionPseudoRoyal",
        "both extinctionValue and extinctionPieceTypes",
        Definition::has_extinction,
    ),
    ("dupleCheck", "extinctionPseudoRoyal", |game| game.goals.extinction.is_royal),
    (
        "mustDrop firstRankPawnDrops promotionZonePawnDrops sittuyinRookDrop dropRegion \
         whiteDropRegion blackDropRegion dropOppositeColoredBishop dropPromoted dropNoDoubled \
         shogiPawnDropMateIllegal castlingDroppedPiece capturesToHand pocketSize",
        "pieceDrops",
        |game| game.drops.allowed,
    ),
    ("pieceDrops", "capturesToHand, or pieces in hand in startFen", |game| {
        let hands = game.start_fen.split(['[', ']']).nth(1).unwrap_or_default();
        game.drops.captures_to_hand || hands.contains(char::is_alphabetic)
    }),
    ("dropLoop", "capturesToHand", |game| game.drops.captures_to_hand),
    ("mustDropType", "mustDrop", |game| game.drops.is_compulsory),
    ("dropNoDoubledCount", "dropNoDoubled", |game| game.drops.undoubled.is_some()),
    ("blastImmuneTypes", "blastOnCapture", |game| game.moves.explodes),
    (
        "piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion dropPromoted",
        "promotedPieceType",
        |game| game.promoted_forms().next().is_some(),
    ),
    ("nFoldValueAbsolute perpetualCheckIllegal", "nFoldRule", |game| game.repetition_rule > 0),
    ("stalematePieceCount", "stalemateValue", |game| game.stalemate != Fate::Draw),
    ("checkCounting flyingGeneral perpetualCheckIllegal makpongRule", "a king", |game| {
        game.has(PieceKey::KING)
    }),
    ("soldierPromotionRank", "a soldier", |game| {
        game.has(PieceKey::SOLDIER) || game.moves.soldier_rank == 0
    }),
    ("tripleStepRegion firstRankPawnDrops promotionZonePawnDrops", "the piece pawn", |game| {
        game.has(PieceKey::PAWN)
    }),
    ("shogiPawnDropMateIllegal", "a shogiPawn", |game| game.has(PieceKey::SHOGI_PAWN)),
    ("dropOppositeColoredBishop", "a bishop", |game| game.has(PieceKey::BISHOP)),
];

/// What to tell the author of a line, if it does nothing or less than it seems to. `key` must be in
/// lower case.
pub fn remark(game: &Definition, key: &str, value: &str) -> Option<Cause> {
    if is_off(value) {
        return None;
    }
    if keys::mobility_key(key).is_some_and(|(_, slot)| !game.has(slot)) {
        return Some(Cause::Idle { need: "that piece" });
    }
    let stem = keys::split_colour(key).0;
    let lists = |keys: &str| keys.split_whitespace().any(|key| key.eq_ignore_ascii_case(stem));
    let unmet = NEEDS.iter().find(|(keys, _, is_met)| lists(keys) && !is_met(game));
    let one_check = key == "checkcounting" && game.stated_checks().is_none();
    unmet.map(|&(_, need, _)| Cause::Idle { need }).or(one_check.then_some(Cause::OneCheck))
}
