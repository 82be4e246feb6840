//! One game of a study, which depends only on the seed and its number.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::design::{Purpose, Study};
use super::handicap;
use super::roster::Roster;
use super::survey::ForcedWin;
use crate::board::{Colour, PerColour};
use crate::engine::{Game, Position, SyncSearch};
use crate::game::Move;
use crate::play::{Adjudication, Agreement, GameEnd, ResignRule, Ruling, SelfPlay};
use crate::records::openings;
use crate::search::Report;

/// For so many plies, a move is the best of a random third of the moves...
pub const VARIED_PLIES: usize = 12;
/// ...unless that is worse than the best of all by more than so many centipawns.
pub const MARGIN: i32 = 40;
/// A forced win is an early one if it is found within so many plies.
pub const EARLY_PLIES: usize = 14;
pub const MAX_PLIES: usize = 1000;
pub const UNFINISHED: &str = "the limit of moves";
/// Only games with unequal material are resigned.
const RESIGNATION: ResignRule = ResignRule { moves: 4, score: 1000, agreement: Agreement::Both };

/// A part of a game in which the difference in material stays the same.
#[derive(Clone, Deserialize, Serialize)]
pub struct Stretch {
    /// White's, of each piece.
    pub surplus: Vec<i8>,
    pub plies: u32,
    /// On the board, as it begins.
    pub men: u32,
}

fn stretches(positions: &[Position], roster: &Roster) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for position in positions {
        let surplus = roster.surplus(position);
        match stretches.last_mut() {
            Some(last) if last.surplus == surplus => last.plies += 1,
            _ => {
                stretches.push(Stretch { surplus, plies: 1, men: position.pieces().count() as u32 })
            }
        }
    }
    stretches
}

/// All that a study needs of one game.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct GameSummary {
    pub number: u64,
    /// The key of the position after the varied plies. Games that share it count once.
    pub opening: u64,
    /// White's half points.
    pub result: u8,
    pub ending: String,
    pub plies: u32,
    /// The legal moves, summed over the plies.
    pub choices: u32,
    /// The depths of the searches, summed likewise.
    pub depths: u32,
    /// These two only from the usual start position.
    pub first_move: Option<String>,
    pub early_win: Option<ForcedWin>,
    pub stretches: Vec<Stretch>,
}

impl GameSummary {
    pub fn half_points(&self, colour: Colour) -> usize {
        let white = usize::from(self.result.min(2));
        if colour == Colour::White { white } else { 2 - white }
    }
}

/// Chooses among good moves. Random ones would vary the games too, but would decide most of them.
fn varied_move(
    play: &mut SelfPlay<'_>,
    game: &Game,
    best: &Report,
    generator: &mut ChaCha8Rng,
) -> Move {
    let mut moves = game.position().legal_moves();
    moves.shuffle(generator);
    moves.truncate(moves.len().div_ceil(3));
    if moves.contains(&best.moves[0]) {
        return best.moves[0];
    }
    let least = best.score.to_internal() - MARGIN;
    let other = play.search(game, moves).filter(|other| other.score.to_internal() >= least);
    other.as_ref().unwrap_or(best).moves[0]
}

fn phrase(end: GameEnd) -> &'static str {
    match end {
        GameEnd::ByRules(outcome) => outcome.ending.phrase(),
        GameEnd::Adjudicated(Ruling::TooLong) => UNFINISHED,
        GameEnd::Adjudicated(_) => "adjudication",
    }
}

impl Study {
    pub(super) fn play(
        &self,
        number: u64,
        roster: &Roster,
        searcher: &mut SyncSearch,
    ) -> GameSummary {
        let (purpose, mut generator) =
            (self.purpose(number), openings::generator(self.seed, number));
        let subject = self.subject_for(purpose);
        let mut start = openings::random_start(&subject.variant, &mut generator);
        if purpose == Purpose::Values {
            start = handicap::draw(start, roster, &mut generator);
        }
        let is_usual = purpose == Purpose::Balance && start == subject.variant.start();
        let resign = (purpose == Purpose::Values).then_some(RESIGNATION);
        let mut play = SelfPlay {
            searchers: std::slice::from_mut(searcher),
            evaluations: PerColour([&subject.network; 2]),
            soft_nodes: PerColour([self.nodes; 2]),
            adjudication: Adjudication { draw: None, resign, max_plies: Some(MAX_PLIES) },
        };
        let (mut game, mut summary) =
            (Game::new(start), GameSummary { number, ..GameSummary::default() });
        let end = play.finish(&mut game, |play, game, best| {
            let ply = game.moves().len();
            summary.choices += game.position().perft(1) as u32;
            summary.depths += best.depth;
            if is_usual && ply <= EARLY_PLIES && summary.early_win.is_none() {
                summary.early_win = ForcedWin::of(game, best);
            }
            if ply < VARIED_PLIES {
                varied_move(play, game, best, &mut generator)
            } else {
                best.moves[0]
            }
        });
        let (positions, moves) = (game.positions(), game.moves());
        GameSummary {
            opening: positions[moves.len().min(VARIED_PLIES)].key(),
            result: end.winner().map_or(1, |winner| (1 + winner.sign()) as u8),
            ending: phrase(end).into(),
            plies: moves.len() as u32,
            first_move: moves.first().filter(|_| is_usual).map(|&it| positions[0].san_text(it)),
            stretches: stretches(positions, roster),
            ..summary
        }
    }
}
