//! One game of a study, which depends only on the seed and its number.

use circlet_core::board::Colour;
use circlet_core::engine::{Game, Position, Solo};
use circlet_core::game::Move;
use circlet_core::records::openings;
use circlet_core::search::{Limits, Report};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use super::survey::ForcedWin;
use super::{Purpose, Study, Subject, handicap};

/// For so many plies, a move is the best of a random third of the moves...
pub const VARIED_PLIES: usize = 12;
/// ...unless that is worse than the best of all by more than so many centipawns.
pub const MARGIN: i32 = 40;
/// A forced win is an early one if it is found within so many plies.
pub const EARLY_PLIES: usize = 14;
pub const MOST_PLIES: usize = 1000;
pub const UNFINISHED: &str = "the limit of moves";
/// A game with unequal material is won once the score has been this high for `WON_PLIES`.
const WON_SCORE: i32 = 1000;
const WON_PLIES: usize = 8;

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
pub struct Played {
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

impl Played {
    pub fn half_points(&self, colour: Colour) -> usize {
        let white = usize::from(self.result.min(2));
        if colour == Colour::White { white } else { 2 - white }
    }
}

struct Player<'a> {
    subject: &'a Subject,
    nodes: u64,
    solo: &'a mut Solo,
    generator: ChaCha8Rng,
}

impl Player<'_> {
    /// Among `moves`, or among all if there are none.
    fn search(&mut self, game: &Game, moves: Vec<Move>) -> Option<Report> {
        let most = self.nodes.saturating_mul(20).max(10_000);
        let mut limits = Limits::soft_nodes(self.nodes);
        (limits.nodes, limits.moves) = (Some(most), moves);
        self.solo.search(game, limits, self.subject.network.clone()).lines.into_iter().next()
    }

    /// Random moves would vary the games too, but would decide most of them.
    fn vary(&mut self, game: &Game, best: Report) -> Report {
        let mut moves = game.position().legal_moves();
        moves.shuffle(&mut self.generator);
        moves.truncate(moves.len().div_ceil(3));
        if moves.contains(&best.moves[0]) {
            return best;
        }
        let least = best.score.to_internal() - MARGIN;
        self.search(game, moves).filter(|other| other.score.to_internal() >= least).unwrap_or(best)
    }
}

impl Study {
    pub(super) fn play(&self, number: u64, roster: &Roster, solo: &mut Solo) -> Played {
        let (purpose, mut generator) =
            (self.purpose(number), openings::generator(self.seed, number));
        let subject = self.subject_for(purpose);
        let mut start = openings::random_start(&subject.variant, &mut generator);
        if purpose == Purpose::Values {
            start = handicap::draw(start, roster, &mut generator);
        }
        let is_usual = purpose == Purpose::Balance && start == subject.variant.start();
        solo.clear();
        let mut player = Player { subject, nodes: self.nodes, solo, generator };
        let (mut game, mut played) = (Game::new(start), Played { number, ..Played::default() });
        // For how many plies White has been winning, or below zero Black.
        let mut streak: i32 = 0;
        let (winner, ending) = loop {
            let (position, ply) = (game.position(), game.moves().len());
            if let Some(outcome) = game.outcome() {
                break (outcome.winner, outcome.ending.phrase());
            } else if ply == MOST_PLIES {
                break (None, UNFINISHED);
            } else if purpose == Purpose::Values && streak.abs() >= WON_PLIES as i32 {
                break (Some(Colour::BOTH[usize::from(streak < 0)]), "adjudication");
            }
            played.choices += position.perft(1) as u32;
            let Some(mut line) = player.search(&game, Vec::new()) else {
                game.push(position.legal_moves()[0]);
                continue;
            };
            played.depths += line.depth;
            let lead = line.score.to_internal() * position.side_to_move().sign() / WON_SCORE;
            streak = lead.signum() + if streak.signum() == lead.signum() { streak } else { 0 };
            if is_usual && ply <= EARLY_PLIES && played.early_win.is_none() {
                played.early_win = ForcedWin::of(&game, &line);
            }
            if ply < VARIED_PLIES {
                line = player.vary(&game, line);
            }
            game.push(line.moves[0]);
        };
        let (positions, moves) = (game.positions(), game.moves());
        Played {
            opening: positions[moves.len().min(VARIED_PLIES)].key(),
            result: winner.map_or(1, |winner| (1 + winner.sign()) as u8),
            ending: ending.into(),
            plies: moves.len() as u32,
            first_move: moves.first().filter(|_| is_usual).map(|&it| positions[0].algebraic(it, 1)),
            stretches: stretches(positions, roster),
            ..played
        }
    }
}
