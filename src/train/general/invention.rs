//! Random variants of every family, so that the general network meets far more pieces and mixtures
//! of rules than the built-in games have.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

/// Each choice with its weight.
type Choices<T> = &'static [(T, u32)];

/// Files and ranks.
const RECTANGLES: Choices<(usize, usize)> = &[
    ((8, 8), 40),
    ((5, 5), 3),
    ((5, 6), 3),
    ((6, 6), 7),
    ((7, 7), 7),
    ((7, 8), 3),
    ((9, 8), 3),
    ((9, 9), 7),
    ((9, 10), 3),
    ((10, 8), 9),
    ((10, 10), 9),
    ((12, 8), 2),
    ((12, 12), 3),
    ((14, 14), 1),
];
const HEXAGONS: [&str; 3] = ["glinski", "mccooey", "shafran"];

const FAMILIAR_PIECES: Choices<&str> = &[
    ("N", 5),
    ("B", 5),
    ("R", 5),
    ("Q", 3),
    ("BN", 1),
    ("RN", 1),
    ("K", 1),
    ("WfF", 1),
    ("FfW", 1),
];
/// A new piece has up to three of these terms. The pieces of benches/held-out.ini have others.
const TERMS: &str = "W W W F F F D D N N N A A C Z H R R B B B R2 B2 R3 B3 R4 B4 NN DD \
    fW vW sW fsW bW fF bF fN fsN fhN vN bhN fD sD fA fR vR sR fsR bR fB bB \
    mW cW mF cF mN cN mR cR mB cB mQ cK nN nA nD mRcpR mBcpB pR gQ qR qB [F?R]";
const PAWNS: Choices<&str> = &[
    ("", 30),
    ("doubleStep = false\n", 6),
    ("customPiece20 = p:mfFcefWimfnA\npawnTypes = p\n", 2),
    ("customPiece20 = p:fsmWfceFifmnD\npawnTypes = p\n", 1),
    ("customPiece20 = p:fW\npawnTypes = p\n", 2),
    ("customPiece20 = p:fWfcF\npawnTypes = p\n", 1),
];
const KINGS: Choices<&str> = &[("K", 40), ("W", 1), ("KN", 1), ("N", 1), ("WfF", 1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    Crazyhouse,
    Shogi,
    TurningOver,
    Checks,
    Hill,
    FarRank,
    Breakthrough,
    Explosions,
    Giveaway,
    Losers,
    Extinction,
    KingCapture,
    BareKing,
    MustCapture,
    StalemateLoses,
}

const RULES: Choices<Rule> = &[
    (Rule::Crazyhouse, 9),
    (Rule::Shogi, 11),
    (Rule::TurningOver, 4),
    (Rule::Checks, 7),
    (Rule::Hill, 5),
    (Rule::FarRank, 4),
    (Rule::Breakthrough, 3),
    (Rule::Explosions, 7),
    (Rule::Giveaway, 6),
    (Rule::Losers, 2),
    (Rule::Extinction, 4),
    (Rule::KingCapture, 2),
    (Rule::BareKing, 2),
    (Rule::MustCapture, 1),
    (Rule::StalemateLoses, 3),
];
const RULE_COUNTS: Choices<usize> = &[(0, 35), (1, 55), (2, 10)];
/// The letters of the officers. Those of the hexagonal games come first.
const LETTERS: &str = "rnbqacdefhij";

fn pick<T: Copy>(choices: Choices<T>, generator: &mut impl RngExt) -> T {
    choices.choose_weighted(generator, |it| it.1).expect("there are choices").0
}

fn betza(generator: &mut impl RngExt) -> String {
    if generator.random_ratio(2, 5) {
        return pick(FAMILIAR_PIECES, generator).into();
    }
    let (terms, count) =
        (Vec::from_iter(TERMS.split(' ')), pick(&[(1, 2), (2, 5), (3, 3)], generator));
    let mut chosen = Vec::from_iter(terms.sample(generator, count).copied());
    chosen.sort_unstable();
    chosen.dedup();
    // An atom that is written twice in a row would be a rider.
    let repeats = |pair: &[&str]| pair[0].ends_with(&pair[1][..1]);
    if chosen.windows(2).any(repeats) { betza(generator) } else { chosen.concat() }
}

/// A board with its pieces.
struct Setting {
    parent: &'static str,
    /// Files and ranks, unless the board is the parent's.
    size: Option<(usize, usize)>,
    /// The letters of the officers.
    officers: String,
    /// The board of a FEN, likewise.
    board: Option<String>,
}

impl Setting {
    fn new(generator: &mut impl RngExt) -> Self {
        if generator.random_ratio(1, 12) {
            let parent = HEXAGONS[generator.random_range(..HEXAGONS.len())];
            return Self { parent, size: None, officers: LETTERS[..4].into(), board: None };
        }
        let (files, ranks) = pick(RECTANGLES, generator);
        let kinds = (files / 2 + generator.random_range(0..=1)).min(LETTERS.len() / 2);
        let (own, others) = (&LETTERS[..kinds], &LETTERS[kinds..2 * kinds]);
        let white = first_rank(own, files, generator);
        // Unequal armies show what pieces are worth against each other.
        let changed = own.chars().zip(others.chars()).filter(|_| generator.random_ratio(1, 2));
        let changed = Vec::from_iter(changed);
        let changed = if generator.random_ratio(1, 4) { &changed[..] } else { &[] };
        let black = changed
            .iter()
            .fold(white.clone(), |rank, (old, new)| rank.replace(*old, &new.to_string()));
        let gap = usize::from(ranks >= 9 && generator.random_ratio(2, 3));
        let mut rows = vec![files.to_string(); ranks];
        (rows[0], rows[ranks - 1]) = (black, white.to_uppercase());
        (rows[1 + gap], rows[ranks - 2 - gap]) = ("p".repeat(files), "P".repeat(files));
        let officers = own.chars().chain(changed.iter().map(|it| it.1)).collect();
        Self {
            parent: "nocastle",
            size: Some((files, ranks)),
            officers,
            board: Some(rows.join("/")),
        }
    }

    /// The keys of the board, where the last `depth` ranks promote.
    fn board_keys(&self, depth: usize) -> String {
        let Some((files, ranks)) = self.size else { return String::new() };
        let (white, black) = (whole_ranks(ranks + 1 - depth..=ranks), whole_ranks(1..=depth));
        let home = (ranks / 3).max(2);
        format!(
            "maxFile = {files}\nmaxRank = {ranks}\n\
             promotionRegionWhite = {white}\npromotionRegionBlack = {black}\n\
             doubleStepRegionWhite = {}\ndoubleStepRegionBlack = {}\n",
            whole_ranks(2..=home),
            whole_ranks(ranks + 1 - home..=ranks - 1)
        )
    }

    fn rule_keys(&self, rule: Rule, generator: &mut impl RngExt) -> String {
        const DROPS: &str = "pieceDrops = true\ncapturesToHand = true\n";
        const GIVING: &str = "mustCapture = true\nstalemateValue = win\n\
                              extinctionValue = win\nextinctionPieceTypes = *\n";
        let (files, ranks) = self.size.unwrap_or((11, 11));
        let kingless = |kinds: &str| {
            format!("commoner = k\nextinctionValue = loss\nextinctionPieceTypes = {kinds}\n")
        };
        let goal = |piece: char, depth: usize| {
            let white = ranks - depth;
            format!(
                "flagPiece = {piece}\nflagRegionWhite = *{white}\nflagRegionBlack = *{}\n",
                1 + depth
            )
        };
        match rule {
            Rule::Crazyhouse => DROPS.into(),
            Rule::Shogi => self.turning_over(generator) + DROPS + "dropNoDoubled = p\n",
            Rule::TurningOver => self.turning_over(generator),
            Rule::Checks => "checkCounting = true\n".into(),
            Rule::Hill => {
                let middle = |extent: usize| extent.div_ceil(2)..=extent / 2 + 1;
                let letters = middle(files).map(|file| char::from(b'a' + file as u8 - 1));
                let squares =
                    letters.flat_map(|it| middle(ranks).map(move |rank| format!("{it}{rank}")));
                format!("flagPiece = k\nflagRegion = {}\n", Vec::from_iter(squares).join(" "))
            }
            Rule::FarRank => goal('k', generator.random_range(0..ranks / 2 - 1)),
            Rule::Breakthrough => goal(if generator.random() { 'p' } else { 'n' }, 1),
            Rule::Explosions => {
                let is_royal = generator.random_ratio(2, 3);
                kingless("k")
                    + &format!("blastOnCapture = true\nextinctionPseudoRoyal = {is_royal}\n")
            }
            Rule::Giveaway => format!("commoner = k\n{GIVING}"),
            Rule::Losers => format!("{GIVING}extinctionPieceCount = 1\ncheckmateValue = win\n"),
            Rule::Extinction => {
                kingless(pick(&[("p", 1), ("krnp", 2), ("*", 1), ("kn", 1)], generator))
            }
            Rule::KingCapture => kingless("k"),
            Rule::BareKing => {
                "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1\n"
                    .into()
            }
            Rule::MustCapture => "mustCapture = true\n".into(),
            Rule::StalemateLoses => "stalemateValue = loss\n".into(),
        }
    }

    /// Shogi's pawn and promotion: the pawn becomes a gold general, and so may the others, unless they
    /// become a dragon.
    fn turning_over(&self, generator: &mut impl RngExt) -> String {
        let forms = self.officers.chars().filter_map(|letter| {
            let form =
                pick(&[(None, 3), (Some('g'), 3), (Some('w'), 1), (Some('y'), 1)], generator)?;
            Some(format!(" {letter}:{form}"))
        });
        format!(
            "shogiPawn = p\ngold = g\nbers = w\ndragonHorse = y\nimmobilityIllegal = true\n\
             stalemateValue = loss\npromotionPieceTypes = -\npromotedPieceType = p:g{}\n",
            String::from_iter(forms)
        )
    }
}

/// The king in the middle, and the officers in pairs from the edges inwards.
fn first_rank(letters: &str, files: usize, generator: &mut impl RngExt) -> String {
    let mut letters = Vec::from_iter(letters.chars());
    letters.shuffle(generator);
    let mut rank =
        Vec::from_iter((0..files).map(|file| letters[file.min(files - 1 - file) % letters.len()]));
    rank[files / 2 - 1] = letters[letters.len() - 1];
    rank[files / 2] = 'k';
    String::from_iter(rank)
}

fn whole_ranks(ranks: std::ops::RangeInclusive<usize>) -> String {
    Vec::from_iter(ranks.map(|rank| format!("*{rank}"))).join(" ")
}

/// A section of a variant file. A few of them do not load, as when a king starts in check.
pub fn invent(name: &str, generator: &mut impl RngExt) -> String {
    let setting = Setting::new(generator);
    let rules = Vec::from_iter((0..pick(RULE_COUNTS, generator)).map(|_| pick(RULES, generator)));
    let turns_over = rules.contains(&Rule::Shogi) || rules.contains(&Rule::TurningOver);
    let depth = setting.size.filter(|_| turns_over).map_or(1, |(_, ranks)| ranks / 3);
    let mut section = format!("[{name}:{}]\n{}", setting.parent, setting.board_keys(depth));
    if let Some(board) = &setting.board {
        let checks = generator.random_range(2..=5);
        let checks = rules.contains(&Rule::Checks).then(|| format!("{checks}+{checks} "));
        section += "queen = -\nrook = -\nbishop = -\nknight = -\n";
        section += &format!("startFen = {board} w - - {}0 1\n", checks.unwrap_or_default());
    }
    for (number, letter) in (1..).zip(setting.officers.chars()) {
        section += &format!("customPiece{number} = {letter}:{}\n", betza(generator));
    }
    if !turns_over {
        let choices = if generator.random_ratio(1, 5) { 1 } else { setting.officers.len() };
        section += &format!("promotionPieceTypes = {}\n", &setting.officers[..choices]);
        section += if setting.size.is_some() { pick(PAWNS, generator) } else { "" };
    }
    let keys = String::from_iter(rules.iter().map(|&rule| setting.rule_keys(rule, generator)));
    if !keys.contains("commoner") {
        section += &format!("king = k:{}\n", pick(KINGS, generator));
    }
    section + &keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Catalog;
    use crate::records::openings::generator;

    #[test]
    fn nearly_all_inventions_load() {
        let sections =
            (0..40).map(|number| invent(&format!("v{number}"), &mut generator(1, number)));
        let loaded = Catalog::new().load(&String::from_iter(sections)).unwrap();
        assert!(loaded.iter().filter(|it| it.problems.is_empty()).count() >= 38);
    }

    #[test]
    fn the_held_out_games_have_pieces_that_no_training_game_has() {
        let (mut catalog, built_in) = (Catalog::new(), Catalog::new());
        let terms = |catalog: &Catalog, name: &str| {
            let rules = catalog.definition(name);
            let pieces = rules.iter().flat_map(|rules| rules.pieces.values());
            Vec::from_iter(pieces.map(|it| Vec::from_iter(it.betza.terms().map(str::to_owned))))
        };
        let known = built_in.names().into_iter().flat_map(|name| terms(&built_in, name)).flatten();
        let known = Vec::from_iter(known.chain(TERMS.split(' ').map(str::to_owned)));
        let held_out = catalog.load(include_str!("../../../benches/held-out.ini")).unwrap();
        assert_eq!(held_out.len(), 8);
        for name in held_out.iter().map(|it| &it.name) {
            let is_new = |piece: &&Vec<String>| piece.iter().any(|term| !known.contains(term));
            assert!(terms(&catalog, name).iter().filter(is_new).count() >= 2, "{name}");
        }
    }
}
