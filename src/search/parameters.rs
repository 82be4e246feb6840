//! The search's fixed numbers; those that games can tune are in `tuning`. Margins are in centipawns,
//! depths in plies, and reductions in 1024ths of a ply.

pub const ASPIRATION_DEPTH: i32 = 4;

/// Up to this depth the evaluation only prunes, and a guess stands for the handcrafted one.
pub const LAZY_DEPTH: i32 = 3;
/// Beyond the horizon a guess must be this far outside the window.
pub const LAZY_MARGIN: i32 = 15;
/// A guess so far above beta ends the node before the table is asked.
pub const HASTY_MARGIN: i32 = 40;

pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
/// A lead beyond beta counts for no more than this.
pub const MAX_NULL_MOVE_SURPLUS: i32 = 300;
/// From this depth a cutoff by passing must be confirmed without passing.
pub const NULL_MOVE_VERIFY_DEPTH: i32 = 12;
pub const PROBCUT_DEPTH: i32 = 5;
pub const PROBCUT_REDUCTION: i32 = 4;
/// From this depth a node without a TT move is searched one ply less.
pub const IIR_DEPTH: i32 = 4;

pub const FUTILITY_DEPTH: i32 = 8;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
/// One more orientation of each slide is tried for every so many plies of depth.
pub const PLIES_PER_FORM: i32 = 4;
/// After so many captures at the horizon, only recaptures are tried.
pub const QUIESCENCE_MOVES: i32 = 3;
/// Compulsory captures branch for no more than so many plies beyond the iteration's depth.
pub const COMPULSION_PLIES: usize = 4;
/// A search has exploded after so many nodes a line, doubled for each iteration.
pub const EXPLOSION_NODES: u64 = 25_000;
/// A first iteration that has overrun its limit counts as exploded after so many, to end it soon.
pub const OVERTIME_NODES: u64 = 4000;

/// Mate is sought beyond this score, if a side has no more than so many moves at the root.
pub const LOPSIDED: i32 = 300;
pub const CRAMPED_MOVES: u64 = 40;
/// A side with no more moves than this may then not pass.
pub const ZUGZWANG_MOVES: u64 = 11;
/// The share of the score by which reverse futility pruning is then more careful.
pub const MATING_MARGIN_PERCENT: i32 = 40;
/// A lead beyond this is a rout, and the rest of it is divided by the discount.
pub const ROUT: i32 = 800;
pub const ROUT_DISCOUNT: i32 = 4;
/// What a rout gains is this bonus, divided by the loser's moves plus the offset.
pub const CONFINEMENT_BONUS: i32 = 5120;
pub const CONFINEMENT_OFFSET: i32 = 4;

pub const PLY: i32 = 1024;
/// After more refutations than this, the remaining moves are reduced further.
pub const MANY_CUTOFFS: i32 = 3;
/// A reduction heeds no greater gap than this between the evaluation and alpha.
pub const MAX_DEFICIT: i32 = 80;
/// Beyond so many moves a reduction grows only with the logarithm of their number.
pub const MAX_COUNTED_MOVES: i32 = 30;
pub const REDUCTION_PER_FORM: i32 = 1400;
/// A move reduced by so many plies gets one back if it improves the evaluation.
pub const REGRETTED_REDUCTION: i32 = 3;

pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_OFFSET: i32 = -120;
/// The centipawns that a quiet move is credited with, or blamed for, at most.
pub const MAX_GAIN: i32 = 60;
pub const VICTIM_WEIGHT: i32 = 24;
/// Leaps are many and rarely best, unless they escape check.
pub const LEAP_PENALTY: i32 = 40_000;

/// The number of moves that the clock is assumed to have to last.
pub const EXPECTED_MOVES: u32 = 25;
/// With an increment it is at most this, plus a move for every so many increments on the clock.
pub const SHORTEST_HORIZON: u32 = 9;
pub const INCREMENTS_PER_MOVE: u32 = 4;
pub const INCREMENT_PERCENT: u32 = 75;
/// The hard limit, as a multiple of the soft one and as a share of the clock.
pub const OVERRUN_FACTOR: u32 = 6;
pub const MAX_CLOCK_PERCENT: u32 = 60;
/// The soft limit by how many iterations the best move has stood.
pub const STABILITY_PERCENT: [u32; 5] = [150, 115, 95, 85, 75];
/// The soft limit changes by three percent for each two centipawns that the score has lately fallen,
/// within these bounds.
pub const TREND_PERCENT: (i32, i32) = (78, 190);
/// What a thread's vote is worth beyond the worst score, for each ply of its depth.
pub const VOTE_BASE: i64 = 14;
