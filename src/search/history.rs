//! What a thread learns about moves and evaluations, and keeps from one search to the next.

use super::correction::Corrections;
use super::parameters::{HISTORY_LIMIT, HISTORY_OFFSET};
use super::tuning::Tuning;
use crate::board::cpu::prefetch;
use crate::board::{Bits, Colour, SquareIndex};
use crate::game::{Move, Ruleset, SquareSet};
use crate::io::memory;
use crate::rules::Kind;

/// Sixteen kinds on a large board have their own; any more share them.
const SLOTS: usize = 2048;

#[inline(always)]
fn slot<G: Ruleset>(played: Move) -> usize {
    G::history_slot(played) % SLOTS
}

/// The move that a later one follows, and who made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context(u16);

impl Context {
    pub const COUNT: usize = 2 * SLOTS;
    /// Slot 0 of White: a pawn or Station arriving on a1, which is rare enough to share.
    pub const NONE: Self = Self(0);

    pub fn of<G: Ruleset>(side: Colour, played: Move) -> Self {
        Self((2 * slot::<G>(played) + side as usize) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }
}

/// Continuation history: how each move has fared as a reply to a context, or as its follow-up. The
/// rows are only as long as the game needs, since their size is what they cost.
#[derive(Default)]
struct ContinuationHistory {
    width: usize,
    merits: Vec<i16>,
}

impl ContinuationHistory {
    /// `ago` is 0 for the last move, and 1 for the one before.
    #[inline(always)]
    const fn start(&self, context: Context, ago: usize) -> usize {
        (2 * context.index() + ago) * self.width
    }

    /// It runs on into the next rows, so that no slot needs a check.
    #[inline(always)]
    fn row(&self, context: Context, ago: usize) -> &[i16; SLOTS] {
        self.merits[self.start(context, ago)..].first_chunk().expect("the last row is padded")
    }
}

/// Whose move it is, the last two moves, and the squares that the opponent attacks.
#[derive(Clone, Copy)]
pub struct Situation<B: Bits> {
    pub side: Colour,
    pub contexts: [Context; 2],
    pub attacked: SquareSet<B>,
}

/// Fleeing an attack, or walking into one, is another move than the same step in peace.
#[inline(always)]
fn exposure(quiet: Move, is_attacked: impl Fn(SquareIndex) -> bool) -> usize {
    2 * usize::from(!is_attacked(quiet.from())) + usize::from(!is_attacked(quiet.to()))
}

/// Room for the largest board. A game uses only the start of it.
type FromTo = [i16; 4 * (SquareIndex::COUNT + Kind::TABLE) * SquareIndex::COUNT];

/// By exposure first, so that one piece's moves share few cache lines. A drop has its kind for an origin.
#[inline(always)]
fn from_to<G: Ruleset>(quiet: Move, exposure: usize) -> usize {
    let squares = G::Set::SQUARES;
    let origins = squares + if G::IS_FAIRY { Kind::TABLE } else { 0 };
    let is_drop = G::IS_FAIRY && quiet.is_drop();
    let from =
        if is_drop { squares + quiet.mover().index() } else { quiet.from().index() % squares };
    (exposure * origins + from) * squares + quiet.to().index() % squares
}

/// The parts of the histories that rate the quiet moves of one situation.
#[derive(Clone, Copy)]
pub struct QuietHistory<'a> {
    from_to: &'a FromTo,
    rows: [&'a [i16; SLOTS]; 2],
}

impl QuietHistory<'_> {
    /// Whatever the move's orientation.
    #[inline(always)]
    pub fn merit<G: Ruleset>(&self, quiet: Move, is_attacked: impl Fn(SquareIndex) -> bool) -> i32 {
        let (slot, exposure) = (slot::<G>(quiet), exposure(quiet, is_attacked));
        i32::from(self.from_to[from_to::<G>(quiet, exposure)])
            + i32::from(self.rows[0][slot])
            + i32::from(self.rows[1][slot])
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Tables {
    from_to: [FromTo; 2],
    /// By the piece that arrives, so in Stations by orientation.
    arrival: [[[i16; SquareIndex::COUNT]; Kind::TABLE]; 2],
    capture: [[[i16; Kind::TABLE]; SLOTS]; 2],
}

pub struct Histories {
    tables: Box<Tables>,
    continuations: ContinuationHistory,
    pub(super) corrections: Box<Corrections>,
}

pub fn bonus(tuning: &Tuning, depth: i32) -> i32 {
    (tuning.history_per_depth * depth + HISTORY_OFFSET).min(tuning.max_history_bonus)
}

/// Moves a value by `bonus`, less and less as it nears the limit.
pub fn apply_gravity(value: &mut i16, bonus: i32) {
    let old = i32::from(*value);
    *value = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
}

impl Histories {
    pub fn new() -> Self {
        Self {
            tables: bytemuck::zeroed_box(),
            continuations: ContinuationHistory::default(),
            corrections: bytemuck::zeroed_box(),
        }
    }

    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.tables);
        bytemuck::write_zeroes(&mut *self.corrections);
        self.continuations.merits.fill(0);
    }

    /// Must come before a search.
    pub(super) fn fit<G: Ruleset>(&mut self, game: &G) {
        let width = game.history_slots().min(SLOTS);
        if self.continuations.width != width {
            let merits = memory::on_huge_pages(4 * width * width + SLOTS);
            self.continuations = ContinuationHistory { width, merits };
        }
    }

    #[inline(always)]
    pub(super) fn arrival(&self, side: Colour, quiet: Move) -> i32 {
        self.tables.arrival[side as usize][quiet.becomes().index()][quiet.to().index()].into()
    }

    #[inline(always)]
    pub(super) fn for_quiet(&self, situation: Situation<impl Bits>) -> QuietHistory<'_> {
        let [last, second_last] = situation.contexts;
        QuietHistory {
            from_to: &self.tables.from_to[situation.side as usize],
            rows: [self.continuations.row(last, 0), self.continuations.row(second_last, 1)],
        }
    }

    /// Starts loading what `for_quiet` is least likely to find in the cache.
    #[inline(always)]
    pub(super) fn prefetch_quiet(&self, situation: Situation<impl Bits>) {
        for row in self.for_quiet(situation).rows {
            for lines in row[..self.continuations.width].as_chunks::<128>().0 {
                lines.as_chunks::<32>().0.iter().for_each(prefetch);
            }
        }
    }

    #[inline(always)]
    pub(super) fn noisy<G: Ruleset>(&self, side: Colour, noisy: Move) -> i32 {
        self.tables.capture[side as usize][slot::<G>(noisy)][noisy.victim().index()].into()
    }

    pub(super) fn reward<G: Ruleset>(
        &mut self,
        situation: Situation<G::Set>,
        played: Move,
        bonus: i32,
    ) {
        let (side, slot) = (situation.side as usize, slot::<G>(played));
        if played.is_noisy() {
            return apply_gravity(
                &mut self.tables.capture[side][slot][played.victim().index()],
                bonus,
            );
        }
        self.reward_from_to::<G>(situation, played, bonus);
        for (ago, context) in situation.contexts.into_iter().enumerate() {
            let start = self.continuations.start(context, ago);
            apply_gravity(&mut self.continuations.merits[start + slot], bonus);
        }
    }

    /// For a quiet move, whatever came before it.
    #[inline(always)]
    pub(super) fn reward_from_to<G: Ruleset>(
        &mut self,
        situation: Situation<G::Set>,
        quiet: Move,
        bonus: i32,
    ) {
        let index = from_to::<G>(quiet, exposure(quiet, |square| situation.attacked.has(square)));
        apply_gravity(&mut self.tables.from_to[situation.side as usize][index], bonus);
    }

    pub(super) fn reward_arrival(&mut self, side: Colour, played: Move, bonus: i32) {
        apply_gravity(
            &mut self.tables.arrival[side as usize][played.becomes().index()][played.to().index()],
            bonus,
        );
    }
}
