use std::collections::HashMap;

use crate::engine::{Catalog, Variant};
use crate::eval::nnue;

fn variant(text: &str, name: &str) -> Variant {
    let mut catalog = Catalog::new();
    catalog.load(text).unwrap();
    catalog.variant(name).unwrap()
}

/// If this fails, users' learnt networks are no longer found.
#[test]
fn fingerprints_never_change() {
    for (name, stored) in [
        ("chess", "5e3ce682e0da044a"),
        ("euchess", "e1f401205b3505f6"),
        ("stations", "a7f775e900000000"),
        ("crazyhouse", "3eab5192a5907883"),
        ("atomic", "702fc780e0da044a"),
        ("3check", "3511a69668d5d77c"),
        ("horde", "60219c5338949a70"),
        ("shogi", "06cb7db150794cd7"),
    ] {
        assert_eq!(Variant::built_in(name).unwrap().fingerprint().to_string(), stored, "{name}");
    }
}

#[test]
fn every_edit_of_a_rule_gives_another_fingerprint() {
    let edits = [
        (
            "chess",
            "customPiece1 = q:RN, promotionPieceTypes = q, promotionRegionWhite = *7 *8, doubleStep = false, \
                   castling = false, castlingQueensideFile = b, enPassantRegion = -, stalemateValue = loss, \
                   checkmateValue = win, nFoldValue = loss, nFoldRule = 2, nMoveRule = 20, mustCapture = true, \
                   checking = false, pass = true, chess960 = true, flyingGeneral = true, promotionLimit = q:1, \
                   mobilityRegionWhiteQueen = *1 *2, tripleStepRegionWhite = *2, castlingWins = K",
        ),
        (
            "kingofthehill",
            "flagPiece = q, flagRegionWhite = d4, flagMove = true, flagPieceCount = 2",
        ),
        ("crazyhouse", "dropLoop = true, dropChecks = false, dropNoDoubled = p, mustDrop = true"),
        ("atomic", "blastImmuneTypes = q, mutuallyImmuneTypes = q"),
        ("minishogi", "pieceDemotion = true, shogiPawnDropMateIllegal = false"),
    ];
    let mut seen = HashMap::new();
    for (parent, edits) in edits {
        for edit in edits.split(", ").chain([""]) {
            let fingerprint = variant(&format!("[v:{parent}]\n{edit}"), "v").fingerprint();
            assert_eq!(
                seen.insert(fingerprint.to_string(), (parent, edit)),
                None,
                "{parent}: {edit}"
            );
        }
    }
}

#[test]
fn names_values_and_spelling_leave_the_fingerprint_alone() {
    let usual = Variant::built_in("capablanca").unwrap().fingerprint();
    for edit in [
        "pieceNames = a:Cardinal",
        "pieceValueMg = a:1000",
        "promotionPieceTypes = nbrqac",
        "customPiece1 = c:NR\npromotionPieceTypes = qcarbn",
        "nMoveRule = 50",
    ] {
        assert_eq!(variant(&format!("[v:capablanca]\n{edit}"), "v").fingerprint(), usual, "{edit}");
    }
}

#[test]
fn a_network_is_not_handed_on_to_other_goals() {
    for (edit, is_used) in
        [("nMoveRule = 20", true), ("flagRegion = *4 *5", false), ("flagPiece = p", false)]
    {
        let text =
            format!("[kingofthehill:kingofthehill]\n{edit}\n[v:kingofthehill]\nnFoldRule = 2");
        for name in ["kingofthehill", "v"] {
            assert_eq!(
                variant(&text, name).embedded_network(&nnue::linked).is_some(),
                is_used,
                "{edit}"
            );
        }
    }
    let start = "startFen = 4k3/8/8/8/8/8/8/R3K3 w - -";
    for (checks, lineage) in [("3+3", 2), ("1+1", 1)] {
        let child = variant(&format!("[v:3check]\n{start} {checks} 0 1"), "v");
        assert_eq!(child.lineage().count(), lineage, "{checks}");
    }
}
