//! The search's tuned numbers. Margins are in centipawns, depths in plies, and reductions in
//! 1024ths of a ply.

pub const ASPIRATION_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: i32 = 18;

pub const RAZOR_DEPTH: i32 = 3;
pub const RAZOR_MARGIN: i32 = 300;
pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
pub const REVERSE_FUTILITY_MARGIN: i32 = 80;
pub const NULL_MOVE_DEPTH: i32 = 3;
pub const NULL_MOVE_REDUCTION: i32 = 4;
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 4;
pub const NULL_MOVE_MARGIN_DIVISOR: i32 = 200;
/// From this depth a cutoff by passing must be confirmed without passing.
pub const NULL_MOVE_VERIFY_DEPTH: i32 = 12;
pub const PROBCUT_DEPTH: i32 = 5;
pub const PROBCUT_MARGIN: i32 = 220;
pub const PROBCUT_REDUCTION: i32 = 4;
/// From this depth a node without a hashed move is searched one ply less.
pub const UNHASHED_REDUCTION_DEPTH: i32 = 4;

pub const LATE_MOVE_BASE: i32 = 4;
pub const FUTILITY_DEPTH: i32 = 8;
pub const FUTILITY_BASE: i32 = 110;
pub const FUTILITY_MARGIN: i32 = 100;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = -3500;
pub const QUIET_EXCHANGE_MARGIN: i32 = -25;
pub const NOISY_EXCHANGE_MARGIN: i32 = -95;
/// One more orientation of each slide is tried for every so many plies of depth.
pub const PLIES_PER_ORIENTATION: i32 = 2;
pub const QUIESCENCE_FUTILITY_MARGIN: i32 = 160;
/// After so many captures at the horizon, only recaptures are tried.
pub const QUIESCENCE_MOVES: i32 = 3;

pub const SINGULAR_DEPTH: i32 = 6;
pub const SINGULAR_MARGIN: i32 = 2;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 22;

pub const PLY: i32 = 1024;
pub const REDUCTION_BASE: i32 = 800;
/// Times the binary logarithms of the depth and of the move's number.
pub const REDUCTION_GROWTH: i32 = 200;
pub const REDUCTION_OFF_PRINCIPAL: i32 = 900;
pub const REDUCTION_AT_CUT_NODE: i32 = 1300;
pub const REDUCTION_NOT_IMPROVING: i32 = 600;
pub const REDUCTION_FOR_CHECK: i32 = -1000;
pub const REDUCTION_FOR_NOISY: i32 = -1100;
pub const REDUCTION_FOR_KILLER: i32 = -900;
pub const REDUCTION_UNDER_NOISY_HASHED: i32 = 700;
pub const REDUCTION_PER_ORIENTATION: i32 = 500;
pub const REDUCTION_HISTORY_DIVISOR: i32 = 10;
/// A reduced move that beats the best by this much is searched again one ply deeper.
pub const DEEPER_MARGIN: i32 = 60;
pub const SHALLOWER_MARGIN: i32 = 8;

pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_PER_DEPTH: i32 = 260;
pub const HISTORY_OFFSET: i32 = -120;
pub const MOST_HISTORY_BONUS: i32 = 2200;
pub const VICTIM_WEIGHT: i32 = 24;
/// Leaps are many and rarely best, unless they escape check.
pub const LEAP_PENALTY: i32 = 40_000;
/// A correction history of this much is worth one centipawn.
pub const CORRECTION_GRAIN: i32 = 200;

/// The number of moves that the clock is assumed to have to last.
pub const EXPECTED_MOVES: u32 = 22;
pub const INCREMENT_PERCENT: u32 = 75;
/// The hard limit, as a multiple of the soft one and as a share of the clock.
pub const OVERRUN_FACTOR: u32 = 5;
pub const MOST_CLOCK_PERCENT: u32 = 60;
/// The soft limit by how many iterations the best move has stood.
pub const STABILITY_PERCENT: [u32; 5] = [150, 115, 95, 85, 75];
