//! Fairy-Stockfish's keys for rules that Circlet does not play.

/// What the keys are for, the values that switch them off, and the keys.
/// Each key also stands for its `White` and `Black` forms.
const GROUPS: [(&str, &[&str], &str); 12] = [
    (
        "drops",
        &["false", "0", "-", "none"],
        "pieceDrops capturesToHand dropLoop mustDrop mustDropType firstRankPawnDrops twoBoards \
         promotionZonePawnDrops enclosingDrop enclosingDropStart dropRegion whiteDropRegion \
         blackDropRegion sittuyinRookDrop dropOppositeColoredBishop dropPromoted dropNoDoubled \
         dropNoDoubledCount shogiPawnDropMateIllegal castlingDroppedPiece pocketSize gating \
         seirawanGating",
    ),
    ("drops", &["true"], "dropChecks"),
    (
        "explosions and other side effects",
        &["false", "-", "none"],
        "blastOnCapture blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes \
         petrifyBlastPieces flipEnclosedPieces wallingRule wallingRegion wallOrMove",
    ),
    (
        "other ways to win",
        &["false", "0", "-", "none"],
        "extinctionValue extinctionClaim extinctionPseudoRoyal extinctionPieceTypes dupleCheck \
         extinctionPieceCount extinctionOpponentPieceCount flagPiece flagRegion whiteFlag \
         blackFlag flagPieceCount flagPieceBlockedWin flagMove flagPieceSafe checkCounting \
         connectN connectPieceTypes connectVertical connectHorizontal connectDiagonal \
         connectRegion1 connectRegion2 connectNxN collinearN connectValue materialCounting \
         adjudicateFullBoard countingRule castlingWins stalematePieceCount shatarMateRule \
         bikjangRule nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal chasingRule",
    ),
    ("other ways to win", &["loss"], "checkmateValue"),
    ("other ways to win", &["draw"], "nFoldValue"),
    ("games without check", &["true"], "checking"),
    (
        "promotion of other pieces than pawns",
        &["false", "-"],
        "promotedPieceType piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion \
         sittuyinPromotion",
    ),
    ("custom pawns", &["p"], "pawnTypes promotionPawnTypes enPassantTypes nMoveRuleTypes"),
    (
        "special moves and restrictions",
        &["false", "-"],
        "mustCapture pass passOnStalemate makpongRule flyingGeneral cambodianMoves diagonalLines \
         tripleStepRegion mobilityRegion",
    ),
    ("special moves and restrictions", &["1"], "soldierPromotionRank"),
    ("another GUI template", &["fairy"], "variantTemplate"),
];

/// `None` for a key that is not listed, `Ok` if the value leaves the rule off, and otherwise
/// what the key is for. `stem` is in lower case, without its colour.
pub fn judge(stem: &str, value: &str) -> Option<Result<(), &'static str>> {
    let stem = if stem.starts_with("mobilityregion") { "mobilityregion" } else { stem };
    let lists = |keys: &str| keys.split_whitespace().any(|key| key.eq_ignore_ascii_case(stem));
    let &(purpose, neutral, _) = GROUPS.iter().find(|group| lists(group.2))?;
    let is_off = neutral.iter().any(|off| off.eq_ignore_ascii_case(value));
    Some(if is_off && stem != "mobilityregion" { Ok(()) } else { Err(purpose) })
}
