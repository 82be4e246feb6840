//! Random openings, reproducible from a seed.

use std::collections::HashSet;
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::{Game, PieceLegend, Position, Solo, Variant};
use crate::eval::network::Fitted;
use crate::game::{Move, MoveType};
use crate::search::{Conclusion, Limits};

/// Shuffles of a first rank to try before settling for the usual one.
const ATTEMPTS: usize = 200;

/// A generator for item `number` of a seeded series. Items do not depend on each other.
pub fn generator(seed: u64, number: u64) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    generator.set_stream(number);
    generator
}

/// Plays up to `plies` random moves, but none that ends the game.
pub fn random_game(variant: &Variant, plies: usize, generator: &mut impl Rng) -> Game {
    random_moves(random_start(variant, generator), plies, generator)
}

/// Like `random_game`, from a given position.
pub fn random_moves(start: Position, plies: usize, generator: &mut impl Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let mut moves = game.position().legal_moves();
        // A third of the moves in Stations are leaps, and the leap is too precious to squander.
        if moves.iter().any(|it| it.move_type() != MoveType::Leap) && generator.random_ratio(19, 20)
        {
            moves.retain(|candidate: &Move| candidate.move_type() != MoveType::Leap);
        }
        let Some(&chosen) = moves.choose(generator) else { break };
        game.push(chosen);
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

/// The start position; in a game with Chess960's castling, with its first rank shuffled so that
/// the king is between its partners and like pieces that keep their colour are on both colours.
pub fn random_start(variant: &Variant, generator: &mut impl Rng) -> Position {
    let usual = variant.start();
    let fen = usual.fen();
    let Some((placement, rest)) = fen.split_once(' ').filter(|_| variant.is_chess960()) else {
        return usual;
    };
    let (placement, hands) = placement.split_at(placement.find('[').unwrap_or(placement.len()));
    let mut rows: Vec<String> = placement.split('/').map(str::to_owned).collect();
    let mut pieces: Vec<char> = rows[0].chars().collect();
    if !rows[0].eq_ignore_ascii_case(&rows[rows.len() - 1])
        || !pieces.iter().all(char::is_ascii_lowercase)
    {
        return usual;
    }
    let is_colour_bound = |piece: &PieceLegend| {
        piece.targets.keys().all(|(right, forward)| (right + forward) % 2 == 0)
    };
    let bound: Vec<char> = variant
        .legend()
        .into_iter()
        .filter(is_colour_bound)
        .map(|it| it.letter.to_ascii_lowercase())
        .collect();
    let shuffled = (0..ATTEMPTS).find_map(|_| {
        pieces.shuffle(generator);
        let imbalance = |letter: char| {
            pieces
                .iter()
                .zip([1, -1].iter().cycle())
                .filter(|it| *it.0 == letter)
                .map(|it| it.1)
                .sum::<i32>()
                .abs()
        };
        let last = rows.len() - 1;
        rows[0] = pieces.iter().collect();
        rows[last] = rows[0].to_uppercase();
        let mut stale = Vec::new();
        let position = variant
            .position_with_notes(&format!("{}{hands} {rest}", rows.join("/")), &mut stale)
            .ok();
        position.filter(|_| stale.is_empty() && bound.iter().all(|&letter| imbalance(letter) <= 1))
    });
    shuffled.unwrap_or(usual)
}

/// White's or Black's lead in centipawns after a short search, which is the same on every machine.
pub fn imbalance(game: &Game, nodes: u64, solo: &mut Solo, network: Option<Arc<Fitted>>) -> i32 {
    solo.clear();
    lead(&solo.search(game, Limits::nodes(nodes), network))
}

fn lead(conclusion: &Conclusion) -> i32 {
    conclusion.lines.first().map_or(i32::MAX, |line| line.score.to_internal().abs())
}

/// Those openings that a glance or two do not show to be far beyond the margin. Clearing the
/// tables would take longer than a glance, so each verdict depends on the openings before it.
pub fn sift<'a>(
    games: &'a [Game],
    margin: i32,
    solo: &mut Solo,
    network: Option<&Arc<Fitted>>,
) -> Vec<&'a Game> {
    /// The nodes of each glance, and how many centipawns it may be out.
    const GLANCES: [(u64, i32); 2] = [(1, 300), (300, 150)];
    solo.clear();
    let is_promising = |game: &&Game| {
        GLANCES.into_iter().all(|(nodes, doubt)| {
            lead(&solo.search(game, Limits::soft_nodes(nodes), network.cloned())) <= margin + doubt
        })
    };
    games.iter().filter(is_promising).collect()
}

/// Numbered random openings in which neither side has blundered much.
pub struct Series {
    variant: Variant,
    plies: usize,
    seed: u64,
    solo: Solo,
}

impl Series {
    const NODES: u64 = 2000;
    const MOST_LEAD: i32 = 100;
    /// After so many lopsided candidates, the least lopsided will do.
    const CANDIDATES: usize = 20;

    pub fn new(variant: Variant, plies: usize, seed: u64) -> Self {
        Self { variant, plies, seed, solo: Solo::new(1).expect("1 MB of memory is free") }
    }

    /// An opening that ends in a position whose key is not `used`, with the mark by which `game`
    /// finds it again. `None` if there seems to be no such opening.
    pub fn choose(&mut self, number: u64, used: &HashSet<u64>) -> Option<(u64, Game)> {
        let mut generator = generator(self.seed, number);
        // If one more were as likely as those that are used, this would miss it once in e^20 times.
        let patience = 200 + 20 * used.len();
        let mut best: Option<(i32, u64, Game)> = None;
        for _ in 0..if self.plies == 0 { 1 } else { Self::CANDIDATES } {
            let unused = (0..patience).find_map(|_| {
                let mark = generator.get_word_pos() as u64;
                let game = random_game(&self.variant, self.plies, &mut generator);
                (!used.contains(&game.position().key())).then_some((mark, game))
            });
            let Some((mark, game)) = unused else { break };
            let lead = imbalance(&game, Self::NODES, &mut self.solo, None);
            if best.as_ref().is_none_or(|best| lead <= best.0) {
                best = Some((lead, mark, game));
            }
            if lead <= Self::MOST_LEAD {
                break;
            }
        }
        best.map(|(_, mark, game)| (mark, game))
    }

    pub fn game(&self, number: u64, mark: u64) -> Game {
        let mut generator = generator(self.seed, number);
        generator.set_word_pos(mark.into());
        random_game(&self.variant, self.plies, &mut generator)
    }
}
