//! Searches, streamed as one JSON object a line. A search ends when its reader goes away.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use circlet_core::engine::{Evaluation, Position};
use circlet_core::records::pgn::Fault;
use circlet_core::search::{Event, Limits, Report, Score};
use serde::{Deserialize, Serialize};

use super::answers::{Answer, Refusal, to_json};
use super::connection::{Body, ConnectionError};
use super::requests::{Call, GameText};
use super::views::MoveView;

const LONGEST_SEARCH: Duration = Duration::from_secs(600);
/// How often a search with nothing to say looks whether its reader is still there.
const GLANCE: Duration = Duration::from_millis(20);
const MOST_LINES: usize = 8;
/// The plies of a line that are sent, unless the request says otherwise.
const USUAL_PLIES: usize = 12;
/// For each position of the evaluation graph, and of a review.
const GRAPH_NODES: u64 = 10_000;
const REVIEW_NODES: u64 = 200_000;

/// For White.
#[derive(Serialize)]
struct ScoreView {
    /// Mates are far beyond any estimate.
    centipawns: i32,
    text: String,
}

impl ScoreView {
    fn new(position: &Position, score: Score) -> Self {
        let side = position.side_to_move();
        Self {
            centipawns: score.to_internal() * side.sign(),
            text: score.for_white(side).to_string(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Update {
    Line {
        rank: usize,
        depth: u32,
        score: ScoreView,
        moves: Vec<MoveView>,
        /// Whether the evaluation is a network from the user's data folder.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        learnt: bool,
    },
    Best {
        best: Option<MoveView>,
    },
    Evaluation {
        ply: usize,
        score: ScoreView,
    },
    /// About the move that is played after so many plies.
    Fault {
        ply: usize,
        glyph: u8,
        word: &'static str,
        better: Vec<MoveView>,
    },
}

impl Update {
    fn of(position: &Position, event: Event, plies: usize, learnt: bool) -> Option<Self> {
        match event {
            Event::Line(line) => Some(Self::Line {
                rank: line.rank,
                depth: line.depth,
                score: ScoreView::new(position, line.score),
                moves: MoveView::line(position, &line.moves[..line.moves.len().min(plies)]),
                learnt,
            }),
            Event::Finished(end) => {
                Some(Self::Best { best: end.best_move.map(|it| MoveView::new(position, it)) })
            }
            _ => None,
        }
    }

    fn send(&self, body: &mut Body<'_>) -> Result<(), ConnectionError> {
        let mut line = to_json(self);
        line.push(b'\n');
        body.send(&line)
    }
}

#[derive(Deserialize)]
struct SearchRequest {
    game: GameText,
    milliseconds: u64,
    skill: Option<usize>,
    lines: Option<usize>,
    plies: Option<usize>,
    /// Searches that give the same name share a hash table.
    engine: Option<String>,
}

pub fn search<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    let request: SearchRequest = call.json()?;
    let mut engine = call.site.engines.borrow(request.engine, request.skill)?;
    let game = request.game.replay(&call.shelf)?;
    engine.set_multi_pv(request.lines.unwrap_or(1).min(MOST_LINES))?;
    let limits = Limits::move_time(Duration::from_millis(request.milliseconds).min(LONGEST_SEARCH));
    let plies = request.plies.unwrap_or(USUAL_PLIES);
    let learnt = engine.evaluation_for(game.position()) == Evaluation::LearntNetwork;
    Ok(Answer::Lines(Box::new(move |body| {
        let (sender, events) = mpsc::channel();
        engine.start(&game, limits, move |event| _ = sender.send(event));
        loop {
            let event = events.recv_timeout(GLANCE);
            match event.map(|event| Update::of(game.position(), event, plies, learnt)) {
                Ok(Some(update)) => update.send(body)?,
                Ok(None) | Err(RecvTimeoutError::Timeout) => body.check_reader()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    })))
}

#[derive(Deserialize)]
struct EvaluationsRequest {
    game: GameText,
    /// The first position that the page lacks a score for.
    from: usize,
}

/// A quick score for each position of a game, from the last back.
pub fn evaluations<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    assess(call, GRAPH_NODES, false)
}

/// Deeper scores, and the faults that `annotate` would find.
pub fn review<'a>(call: &Call<'a>) -> Result<Answer<'a>, Refusal> {
    assess(call, REVIEW_NODES, true)
}

fn assess<'a>(call: &Call<'a>, nodes: u64, finds_faults: bool) -> Result<Answer<'a>, Refusal> {
    let request: EvaluationsRequest = call.json()?;
    let mut engine = call.site.engines.borrow(None, None)?;
    let mut game = request.game.replay(&call.shelf)?;
    Ok(Answer::Lines(Box::new(move |body| {
        // The move that was last taken back, and the best line after it.
        let mut sequel: Option<(_, Report)> = None;
        while game.moves().len() >= request.from {
            body.check_reader()?;
            let (position, ply) = (game.position(), game.moves().len());
            let best = engine.assess(&game, Limits::nodes(nodes));
            let score = best.as_ref().map_or(Score::Centipawns(0), |line| line.score);
            Update::Evaluation { ply, score: ScoreView::new(position, score) }.send(body)?;
            if let (true, Some(before), Some((played, after))) = (finds_faults, &best, &sequel)
                && let Some(Fault { glyph, word, better }) = Fault::find(before, *played, after)
            {
                let better = MoveView::line(position, better);
                Update::Fault { ply, glyph, word, better }.send(body)?;
            }
            let Some(played) = game.undo() else { break };
            sequel = best.map(|best| (played, best));
        }
        Ok(())
    })))
}
