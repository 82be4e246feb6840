//! Iterative deepening, with aspiration windows and several lines.

use super::node::Query;
use super::parameters::ASPIRATION_DEPTH;
use super::score::{INFINITE, MATE, WIN, is_decisive};
use super::searcher::{Aborted, Searcher};
use super::time::TimeManager;
use super::{Bound, Conclusion, Event, Histories, MAX_DEPTH, Report, Role, Score, Task, tablebase};
use crate::eval::Evaluated;
use crate::game::Move;

/// Searches on the calling thread until a limit is reached or the task is stopped.
pub fn search<G: Evaluated>(
    game: &G,
    weights: &G::Weights,
    position: &G::Position,
    task: &Task,
    histories: &mut Histories,
    role: Role<'_>,
) -> Conclusion {
    let mut searcher = Searcher::new(game, weights, position, task, histories);
    searcher.captures_needed = tablebase::captures_needed(game, position, task);
    if let Role::Main(listener) = role {
        searcher.time = TimeManager::new(&task.limits, task.move_overhead);
        searcher.listener = Some(listener);
    }
    let mut moves = game.legal_moves(position);
    let is_wanted = |legal: &Move| task.limits.moves.contains(legal);
    if moves.iter().any(is_wanted) {
        moves.retain(is_wanted);
    }
    searcher.root.candidates = moves.iter().map(|&candidate| (candidate, 0)).collect();

    let mut deepening =
        Deepening { searcher, position, lines: Vec::new(), stability: 0, usual_score: 0 };
    if moves.is_empty() {
        let score = deepening.searcher.score_without_moves(position, 0);
        deepening.record(0, score, Bound::Exact);
        deepening.report();
    } else if deepening.deepen().is_err() {
        deepening.salvage();
    }
    let line = deepening.lines.first().map_or(&[][..], |best| &best.moves);
    Conclusion {
        best_move: line.first().or(moves.first()).copied(),
        reply: line.get(1).copied(),
        nodes: deepening.searcher.total_nodes(),
        lines: deepening.lines_to_show(),
    }
}

struct Deepening<'a, G: Evaluated> {
    searcher: Searcher<'a, G>,
    position: &'a G::Position,
    lines: Vec<Report>,
    /// For how many iterations the best move has stood.
    stability: usize,
    /// A mean of the last few iterations' scores.
    usual_score: i32,
}

impl<G: Evaluated> Deepening<'_, G> {
    fn deepen(&mut self) -> Result<(), Aborted> {
        let task = self.searcher.task;
        let line_count = task.lines.clamp(1, self.searcher.root.candidates.len());
        for depth in 1..=task.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.searcher.iteration = depth as i32;
            self.searcher.deepest_ply = 0;
            self.searcher.root.taken.clear();
            let best_before = self.lines.first().map(|best| best.moves[0]);
            for index in 0..line_count {
                let score = self.aspire(index)?;
                self.record(index, score, Bound::Exact);
                self.searcher.root.taken.push(self.lines[index].moves[0]);
                self.lines[..=index].sort_by_key(|line| -line.score.to_internal());
            }
            self.report();
            let has_stood = best_before == Some(self.lines[0].moves[0]);
            self.stability = if has_stood { self.stability + 1 } else { 0 };
            if self.searcher.listener.is_some() && self.has_thought_enough() {
                break;
            }
            let score = self.lines[0].score.to_internal();
            self.usual_score += (score - self.usual_score) / depth.min(3) as i32;
        }
        Ok(())
    }

    /// Searches one line in an aspiration window around its last score, widened until that fits.
    fn aspire(&mut self, index: usize) -> Result<i32, Aborted> {
        let (depth, last) = (self.searcher.iteration, self.lines.get(index));
        self.searcher.root.favourite = last.map(|line| line.moves[0]);
        let expected =
            last.map(|line| line.score.to_internal()).filter(|_| depth >= ASPIRATION_DEPTH);
        let mut width =
            self.searcher.tuning.aspiration_window + expected.map_or(0, |score| score.abs() / 24);
        let (mut alpha, mut beta) =
            expected.map_or((-INFINITE, INFINITE), |it| (it - width, it + width));
        let mut fail_highs = 0;
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            (self.searcher.root.score, self.searcher.root.tried) = (None, 0);
            let query = Query::pv(alpha, beta, (depth - fail_highs.min(3)).max(1), 0);
            let score = self.searcher.search(self.position, query)?;
            if score <= alpha {
                (alpha, beta, fail_highs) = (score - width, (alpha + beta) / 2, 0);
            } else if score >= beta {
                // With a mate in hand, only a shorter one is of interest.
                (alpha, beta) = (if score >= WIN { score - 1 } else { alpha }, score + width);
                fail_highs += i32::from(!is_decisive(score));
                self.record(index, score, Bound::Lower);
                self.searcher.root.favourite = Some(self.lines[index].moves[0]);
            } else {
                return Ok(score);
            }
            width += width / 2;
        }
    }

    /// Keeps the line in the root's frame as the one at `index`.
    fn record(&mut self, index: usize, score: i32, bound: Bound) {
        let searcher = &self.searcher;
        let moves = searcher.frames[0].line.to_vec();
        // A move that has moved up leaves its old place, so that no line is shown twice.
        let old_place =
            self.lines.iter().skip(index).position(|it| it.moves.first() == moves.first());
        if index < self.lines.len() {
            self.lines.remove(old_place.map_or(self.lines.len() - 1, |place| index + place));
        }
        let line = Report {
            rank: index + 1,
            depth: searcher.iteration as u32,
            selective_depth: searcher.deepest_ply.max(moves.len()) as u32,
            score: Score::from_internal(score),
            bound,
            moves,
            nodes: 0,
            elapsed: searcher.task.signals.elapsed(),
            hash_full: 0,
            table_hits: 0,
        };
        self.lines.insert(index, line);
    }

    /// Keeps what the iteration that was cut short had proved.
    fn salvage(&mut self) {
        let root = &self.searcher.root;
        match root.score.zip(root.current).filter(|_| root.taken.is_empty()) {
            // The moves tried so far lose, but that is no mate while others remain.
            Some((score, untested)) if score <= -WIN => self.prefer(untested),
            Some((score, _)) => self.record(0, score, Bound::Exact),
            None => {}
        }
        self.report();
    }

    /// Gives up a best move that has been refuted for one that has not. Where the last iteration
    /// saw every move lose, its longest defence stands.
    fn prefer(&mut self, untested: Move) {
        let is_open = |best: &&Report| best.score.to_internal() > -WIN;
        if let Some(last) = self.lines.first().filter(is_open) {
            self.searcher.frames[0].line = [untested].into_iter().collect();
            self.record(0, last.score.to_internal(), Bound::Upper);
        }
    }

    fn report(&mut self) {
        let (nodes, task) = (self.searcher.total_nodes(), self.searcher.task);
        if self.searcher.listener.is_none() {
            return;
        }
        // Sampling the table would be much of the cost of a very short search.
        let hash_full = if nodes > 20_000 { task.table.fullness() } else { 0 };
        for (rank, line) in (1..).zip(&mut self.lines) {
            (line.rank, line.nodes, line.hash_full) = (rank, nodes, hash_full);
            (line.elapsed, line.table_hits) = (task.signals.elapsed(), task.signals.table_hits());
        }
        let lines = self.lines_to_show();
        if let Some(listener) = &mut self.searcher.listener {
            lines.into_iter().map(Event::Line).for_each(listener);
        }
    }

    fn lines_to_show(&self) -> Vec<Report> {
        let shown = |line: &Report| Report {
            score: self.searcher.undiscounted(line.score),
            ..line.clone()
        };
        self.lines.iter().map(shown).collect()
    }

    fn has_thought_enough(&mut self) -> bool {
        let (searcher, best) = (&mut self.searcher, &self.lines[0]);
        let task = searcher.task;
        let soft_nodes = [task.limits.soft_nodes, task.skill.soft_nodes()];
        let has_mate =
            |most: u32| matches!(best.score, Score::Mate(moves @ 1..) if moves as u32 <= most);
        if soft_nodes.into_iter().flatten().any(|most| searcher.nodes >= most)
            || task.limits.mate.is_some_and(has_mate)
            || searcher.captures_needed == 0 && searcher.tablebase_score(self.position, 0).is_some()
        {
            return true;
        }
        let Some(used) = searcher.time_used() else { return false };
        // Deeper iterations will not shorten a mate that lies well within this one.
        let is_solved = 2 * (MATE - best.score.to_internal().abs()) + 8 <= searcher.iteration;
        let is_forced =
            searcher.root.candidates.len() == 1 && searcher.iteration >= ASPIRATION_DEPTH;
        if searcher.time.is_from_clock() && is_forced || searcher.time.hard.is_some() && is_solved {
            return true;
        }
        // Time spent pondering on this very position counts as thought, though not on the clock.
        let thought = if task.limits.ponder { task.signals.elapsed() } else { used };
        let spent =
            searcher.root.candidates.iter().find(|it| it.0 == best.moves[0]).map_or(0, |it| it.1);
        searcher.time.is_spent(
            thought,
            self.stability,
            (100 * spent / searcher.nodes.max(1)) as u32,
            self.usual_score - best.score.to_internal(),
        )
    }
}
