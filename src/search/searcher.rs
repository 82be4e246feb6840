//! One thread's state during a search, and the bookkeeping that every node shares.

use std::time::Duration;

use arrayvec::ArrayVec;

use super::history::{Context, Histories, Situation};
use super::movepick::{Lists, MovePicker, Node, Pick};
use super::parameters::{EXPLOSION_NODES, OVERTIME_NODES};
use super::repetition::PositionHistory;
use super::root::Root;
use super::time::TimeManager;
use super::transposition::{TranspositionTable, UNKNOWN};
use super::tuning::Tuning;
use super::{Event, MAX_PLY, Task, mating};
use crate::board::{Bits, Colour};
use crate::eval::{Evaluated, Evaluator};
use crate::game::{Endings, Move, MoveList, Threats, zobrist};

/// How many nodes pass between looks at the clock.
const POLL_INTERVAL: u64 = 512;
/// Sooner than this, the root's moves go by too fast to read.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(3);

/// The search was told to stop, so the present iteration has no result.
pub struct Aborted;

/// A node's score, unless the search was stopped.
pub type Searched = Result<i32, Aborted>;

/// What one ply of the present line knows.
pub struct Frame<B: Bits> {
    pub evaluation: i32,
    /// The move being searched from here, or `Move::NONE` for a pass.
    pub played: Move,
    pub context: Context,
    pub killer: Move,
    /// They are found only when a move needs them, and until then are another position's.
    pub threats: Threats<B>,
    /// By how many plies the move being searched is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have been cut off since their grandparent was entered.
    pub cutoffs: i32,
    pub line: ArrayVec<Move, MAX_PLY>,
    lists: Lists,
}

pub struct Searcher<'a, G: Evaluated> {
    pub game: &'a G,
    pub task: &'a Task,
    pub tuning: Tuning,
    pub table: &'a TranspositionTable,
    pub histories: &'a mut Histories,
    pub frames: Vec<Frame<G::Set>>,
    pub root: Root,
    pub time: TimeManager,
    /// Only the main thread has one.
    pub listener: Option<&'a mut dyn FnMut(Event)>,
    pub iteration: i32,
    pub deepest_ply: usize,
    /// Passing is not tried before this ply, while a cutoff by passing is being verified.
    pub null_move_min_ply: usize,
    pub nodes: u64,
    /// Set for good once an iteration has taken absurdly many nodes, as on a board full of queens.
    /// From then on the horizon follows one capture, and no checks.
    pub has_exploded: bool,
    /// Whether a side has been found to have few moves at the root.
    pub is_cramped: bool,
    /// Whether a side has nothing else at the root.
    pub hunts_bare_king: bool,
    /// Whether an evaluation costs clearly more than storing it, as it does with motifs.
    pub is_evaluation_dear: bool,
    /// Where any ply's moves wait to be scored.
    listed: Box<MoveList>,
    pub evaluator: Evaluator<'a, G>,
    pub endings: Endings,
    pub past: PositionHistory,
    /// Before so many captures no endgame table is asked.
    pub captures_needed: usize,
    shared_nodes: u64,
    next_poll: u64,
}

impl<'a, G: Evaluated> Searcher<'a, G> {
    pub fn new(
        game: &'a G,
        weights: &'a G::Weights,
        root: &G::Position,
        task: &'a Task,
        histories: &'a mut Histories,
    ) -> Self {
        histories.fit(game);
        let threats = Threats::new(game);
        let frame = |_| Frame {
            evaluation: UNKNOWN,
            played: Move::NONE,
            context: Context::NONE,
            killer: Move::NONE,
            threats: threats.clone(),
            reduction: 0,
            cutoffs: 0,
            line: ArrayVec::new(),
            lists: Lists::default(),
        };
        Self {
            game,
            task,
            tuning: Tuning::of(game).with(&task.settings),
            table: &task.table,
            histories,
            frames: (0..MAX_PLY + 2).map(frame).collect(),
            root: Root::default(),
            time: TimeManager::default(),
            listener: None,
            iteration: 0,
            deepest_ply: 0,
            null_move_min_ply: 0,
            nodes: 0,
            has_exploded: false,
            is_cramped: mating::is_cramped(game, root),
            hunts_bare_king: G::has_bare_king(root),
            is_evaluation_dear: task.network.as_ref().is_some_and(|it| it.sees_motifs()),
            listed: Box::default(),
            evaluator: Evaluator::new(game, weights, task.network.as_deref(), root),
            endings: game.endings(),
            past: PositionHistory::new(&task.earlier),
            captures_needed: usize::MAX,
            shared_nodes: 0,
            next_poll: task.limits.nodes.map_or(POLL_INTERVAL, |most| most.min(POLL_INTERVAL)),
        }
    }

    /// Brings the count of all threads up to date and returns it.
    pub fn total_nodes(&mut self) -> u64 {
        let unshared = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        self.task.signals.add_nodes(unshared)
    }

    /// The time that counts against the limits; `None` while pondering.
    pub fn time_used(&mut self) -> Option<Duration> {
        let real = self.task.signals.time_on_clock()?;
        Some(match self.task.limits.nodes_per_second {
            Some(rate) => Duration::from_secs_f64(self.total_nodes() as f64 / rate.max(1) as f64),
            None => real,
        })
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        self.task.signals.listen_to_host();
        let total = self.total_nodes();
        let nodes_left = self.task.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(total));
        let is_late =
            self.time.hard.is_some_and(|hard| self.time_used().is_some_and(|it| it >= hard));
        let is_over = nodes_left == 0 || is_late || self.task.signals.is_stopped();
        // Until every move has been looked at once, the best so far may lose outright.
        let has_answer = self.iteration > 1 || !self.root.taken.is_empty();
        if is_over && (has_answer || self.listener.is_none()) {
            return Err(Aborted);
        }
        self.has_exploded |= is_over && self.nodes > OVERTIME_NODES;
        let all_lines = self.task.lines.min(self.root.candidates.len());
        let lines = if self.iteration > 1 { all_lines } else { self.root.taken.len() + 1 } as u64;
        self.has_exploded |= self.nodes > (EXPLOSION_NODES * lines) << self.iteration.min(32);
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        Ok(())
    }

    /// Counts a node, and now and then looks at the limits.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// UCI's `currmove`.
    #[cold]
    pub fn announce_root_move(&mut self, current: Move) {
        let (number, depth) = (self.root.begin(current), self.iteration as u32);
        if let Some(listener) = &mut self.listener
            && self.task.signals.elapsed() >= ANNOUNCE_AFTER
        {
            listener(Event::CurrentMove { current, number, depth });
        }
    }

    /// Makes a move on `after`, which is a copy of the position: returning one would copy it again.
    /// `unmake_move` must follow, unless the search is aborted.
    #[inline(always)]
    pub fn make_move(
        &mut self,
        position: &G::Position,
        played: Move,
        after: &mut G::Position,
        ply: usize,
    ) {
        let state = position.as_ref();
        self.game.play_in_place(after, played);
        // The move picker has only guessed this key, and misses a change of rights.
        self.table.prefetch(after.as_ref().key);
        self.past.push::<G>(state, played);
        let frame = &mut self.frames[ply];
        (frame.played, frame.context) = (played, Context::of::<G>(state.side, played));
        let contexts = self.contexts(ply + 1);
        self.histories.corrections.prefetch::<G>(after, contexts);
        self.evaluator.push(position, played, after);
    }

    #[inline(always)]
    pub fn unmake_move(&mut self) {
        self.past.pop::<G>();
        self.evaluator.pop();
    }

    /// Lets the opponent move twice, and searches that with `search`.
    pub fn after_null_move(
        &mut self,
        position: &G::Position,
        ply: usize,
        search: impl FnOnce(&mut Self, &G::Position) -> Searched,
    ) -> Searched {
        self.table.prefetch(position.as_ref().key ^ zobrist::BLACK_TO_MOVE);
        self.tick()?;
        (self.frames[ply].played, self.frames[ply].context) = (Move::NONE, Context::NONE);
        self.past.push::<G>(position.as_ref(), Move::NONE);
        let barrier = self.past.raise_barrier();
        let searched = search(self, &self.game.pass(position));
        self.past.barrier = barrier;
        self.past.pop::<G>();
        searched
    }

    /// One copy serves every kind of node, which spares the instruction cache.
    #[inline(never)]
    pub fn pick(
        &mut self,
        picker: &mut MovePicker<G::Set>,
        position: &G::Position,
        ply: usize,
    ) -> Option<Pick> {
        let Frame { threats, lists, .. } = &mut self.frames[ply];
        let (game, table, tuning) = (self.game, self.table, &self.tuning);
        let mut node = Node { game, position, histories: self.histories, threats, table, tuning };
        picker.next(&mut node, lists, &mut self.listed)
    }

    /// The last move before a ply, and the one before that.
    #[inline(always)]
    pub fn contexts(&self, ply: usize) -> [Context; 2] {
        [1, 2].map(|ago| ply.checked_sub(ago).map_or(Context::NONE, |it| self.frames[it].context))
    }

    #[inline(always)]
    pub fn situation(&self, side: Colour, ply: usize) -> Situation<G::Set> {
        let attacked = self.frames[ply].threats.attacked();
        Situation { side, contexts: self.contexts(ply), attacked }
    }

    /// Makes a move, followed by the line found after it, this ply's line.
    pub fn update_pv(&mut self, ply: usize, first: Move) {
        let (this, later) = self.frames[ply..].split_at_mut(1);
        this[0].line.clear();
        this[0].line.push(first);
        this[0].line.extend(later[0].line.iter().copied());
    }
}
