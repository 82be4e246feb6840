//! The search's numbers that games can tune. Margins are in centipawns, and reductions in 1024ths
//! of a ply. A weight is in 1024ths too. docs/tuning.md says where the values come from.

use std::ops::RangeInclusive;

use crate::game::Ruleset;

/// One field of [`Tuning`].
#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// No value within it can overflow a score or a merit.
    pub range: RangeInclusive<i32>,
    pub field: fn(&mut Tuning) -> &mut i32,
}

macro_rules! tuning {
    ($($(#[$comment:meta])* $name:ident = $value:literal in $range:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$comment])* pub $name: i32,)*
        }

        const USUAL: Tuning = Tuning { $($name: $value,)* };

        pub static PARAMETERS: &[Parameter] =
            &[$(Parameter { name: stringify!($name), range: $range, field: |it| &mut it.$name }),*];
    };
}

tuning! {
    aspiration_window = 19 in 4..=60;

    /// For each ply, and then for each ply squared.
    reverse_futility_margin = 101 in 0..=200;
    reverse_futility_growth = 7 in 0..=30;
    reverse_futility_improving = 28 in 0..=200;
    /// The weight of [doubt](super::node::NodeInfo::doubt) in this margin and in futility's.
    doubt_weight = 612 in 0..=2048;
    null_move_depth = 4 in 2..=6;
    /// How far above beta the evaluation must be to pass, and how much less for each ply.
    null_move_margin = 150 in -1000..=400;
    null_move_margin_per_depth = 18 in 0..=40;
    null_move_reduction = 3439 in 1500..=6000;
    null_move_per_depth = 280 in 100..=500;
    /// For each centipawn above beta.
    null_move_per_surplus = 8 in 0..=20;
    probcut_margin = 206 in 80..=400;
    /// A reduced move loses another ply if it worsens the evaluation by this much.
    hindsight_margin = 186 in 0..=400;

    /// In sixteenths, how many moves are tried before the quiet ones are dropped. The growth is for
    /// each ply squared.
    late_move_base = 106 in 32..=240;
    late_move_growth = 18 in 4..=48;
    futility_base = 113 in -50..=300;
    futility_margin = 105 in 30..=200;
    bad_capture_base = 144 in 0..=600;
    bad_capture_margin = 94 in 30..=300;
    history_pruning_margin = -3621 in -12_000..=-1000;
    quiet_exchange_margin = -28 in -80..=0;
    noisy_exchange_margin = -144 in -300..=-20;
    /// A sacrifice that gives check may be the start of a mate.
    check_exchange_margin = -222 in -500..=-20;
    quiescence_futility_margin = 207 in 20..=400;

    singular_depth = 5 in 3..=10;
    /// In sixteenths, for each ply.
    singular_margin = 40 in 4..=80;
    double_extension_margin = 22 in 0..=100;
    low_depth_extension_margin = 25 in 0..=300;

    reduction_base = 1473 in -500..=2500;
    /// Times the binary logarithms of the depth and of the move's number.
    reduction_growth = 208 in 60..=360;
    /// For each earlier move, up to a limit.
    reduction_per_move = -25 in -60..=60;
    reduction_off_pv = 1089 in 0..=2000;
    /// Where the position has been on a principal variation, and was searched at least as deeply.
    reduction_for_deep_entry = -300 in -1500..=0;
    reduction_at_cut_node = 810 in 0..=3000;
    reduction_not_improving = 560 in 0..=2000;
    reduction_for_check = -1674 in -3000..=0;
    reduction_for_noisy = -1330 in -3000..=0;
    reduction_for_killer = -744 in -2000..=0;
    reduction_under_noisy_tt_move = 601 in 0..=2000;
    /// For the remaining moves, once many replies have been refutations.
    reduction_after_cutoffs = 1683 in 0..=2500;
    /// For each centipawn that the evaluation is below alpha.
    reduction_per_deficit = 3 in -4..=14;
    reduction_history_weight = 126 in 0..=200;
    reduction_per_doubt = -6 in -20..=0;
    /// A reduced move that beats the best by this much is searched again one ply deeper.
    deeper_margin = 0 in -60..=140;
    shallower_margin = 16 in -20..=40;

    history_per_depth = 561 in 130..=1200;
    max_history_bonus = 3000 in 1000..=6000;
    /// The weight of the usual bonus for a move that failed, and for one that found no answer.
    failure_weight = 1364 in 200..=2000;
    refutation_weight = 756 in 0..=2000;
    /// The bonus of a quiet move for each centipawn that it adds to the evaluation.
    history_per_gain = 10 in 0..=40;
    /// For leaving a square that a cheaper piece attacks; entering one costs as much.
    escape_bonus = 16_853 in 0..=30_000;
    check_bonus = 5431 in 0..=30_000;

    /// The weights of the correction histories, in 65,536ths.
    structure_correction = 226 in 0..=800;
    officer_correction = 361 in 0..=800;
    move_correction = 254 in 0..=800;
    /// In sixteenths, how far each centipawn of error moves them for each ply.
    correction_rate = 53 in 8..=128;
}

/// Where pieces turn, nearly any slide can threaten or check, so its place in the order says less.
/// More slides are tried and they are reduced less, each in fewer orientations.
const TURNING: Tuning = Tuning {
    aspiration_window: 14,
    reverse_futility_margin: 91,
    reverse_futility_growth: 8,
    reverse_futility_improving: 4,
    doubt_weight: 615,
    null_move_depth: 3,
    null_move_margin: -1000,
    null_move_margin_per_depth: 18,
    null_move_reduction: 2706,
    null_move_per_depth: 280,
    null_move_per_surplus: 8,
    probcut_margin: 220,
    hindsight_margin: 300,
    late_move_base: 132,
    late_move_growth: 32,
    futility_base: -35,
    futility_margin: 94,
    bad_capture_base: 218,
    bad_capture_margin: 122,
    history_pruning_margin: -3621,
    quiet_exchange_margin: -38,
    noisy_exchange_margin: -200,
    check_exchange_margin: -250,
    quiescence_futility_margin: 142,
    singular_depth: 4,
    singular_margin: 32,
    double_extension_margin: 22,
    low_depth_extension_margin: 20,
    reduction_base: 704,
    reduction_growth: 137,
    reduction_per_move: 0,
    reduction_off_pv: 866,
    reduction_for_deep_entry: 0,
    reduction_at_cut_node: 1131,
    reduction_not_improving: 748,
    reduction_for_check: -1827,
    reduction_for_noisy: -1330,
    reduction_for_killer: -911,
    reduction_under_noisy_tt_move: 742,
    reduction_after_cutoffs: 1376,
    reduction_per_deficit: 4,
    reduction_history_weight: 96,
    reduction_per_doubt: -5,
    deeper_margin: -18,
    shallower_margin: 8,
    history_per_depth: 934,
    max_history_bonus: 3000,
    failure_weight: 1160,
    refutation_weight: 1022,
    history_per_gain: 5,
    escape_bonus: 11_394,
    check_bonus: 3646,
    structure_correction: 95,
    officer_correction: 444,
    move_correction: 352,
    correction_rate: 69,
};

/// Where captures are compulsory, any late move may begin a long forced win, above all one that
/// offers a piece. Such an offer counts as a check.
const COMPULSORY: Tuning = Tuning {
    late_move_growth: 26,
    reduction_base: 400,
    reduction_growth: 156,
    reduction_per_move: 0,
    check_bonus: 12_000,
    ..USUAL
};

impl Tuning {
    pub fn of<G: Ruleset>(game: &G) -> Self {
        if G::TURNS {
            TURNING
        } else if game.compels_captures() {
            COMPULSORY
        } else {
            USUAL
        }
    }
}
