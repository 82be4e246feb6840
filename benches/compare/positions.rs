//! The positions of a row: half from self-play and half from random games, the same in every run.

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::engine::Engine;

const POSITIONS: usize = 20;
/// Self-play opens with random moves, so that its games differ.
const OPENING_PLIES: usize = 4;
const SELF_PLAY_NODES: u64 = 2000;
const MATE_NODES: u64 = 100_000;

pub struct Position {
    pub fen: String,
    /// Of its perft.
    pub depth: u32,
}

/// The two positions on which counters for chess are usually compared: the start and Kiwipete.
pub fn classics() -> [Position; 2] {
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ]
    .map(|(fen, depth)| Position { fen: fen.into(), depth })
}

/// Positions of a game, each with a perft of roughly `size` nodes.
pub fn to_count(game: &str, size: u64) -> Result<Vec<Position>> {
    sample(game, |circlet, fen| deepen(circlet, fen, size))
}

/// Positions of a game without a mate in sight, which would end a search before it could be timed.
pub fn to_search(game: &str) -> Result<Vec<Position>> {
    sample(game, |circlet, fen| {
        Ok((!circlet.sees_mate(&fen, MATE_NODES)?).then_some(Position { fen, depth: 0 }))
    })
}

fn sample(
    game: &str,
    accept: impl Fn(&mut Engine, String) -> Result<Option<Position>>,
) -> Result<Vec<Position>> {
    let (mut circlet, mut rng) = (Engine::circlet(game, &[])?, ChaCha8Rng::seed_from_u64(1));
    let mut positions = Vec::new();
    while positions.len() < POSITIONS {
        let plies = rng.random_range(10..60);
        let random_plies = if positions.len() < POSITIONS / 2 { OPENING_PLIES } else { plies };
        if let Some(fen) = play(&mut circlet, plies, random_plies, &mut rng)? {
            positions.extend(accept(&mut circlet, fen)?);
        }
    }
    Ok(positions)
}

/// The FEN after so many plies, unless the game is over sooner.
fn play(
    circlet: &mut Engine,
    plies: usize,
    random_plies: usize,
    rng: &mut ChaCha8Rng,
) -> Result<Option<String>> {
    circlet.new_game()?;
    let mut moves = Vec::new();
    for ply in 0..plies {
        let mut legal = circlet.legal_moves(&moves)?;
        // A change to the order of generation must not change the positions.
        legal.sort();
        let Some(random) = legal.choose(rng) else { return Ok(None) };
        moves.push(match ply < random_plies {
            true => random.clone(),
            false => circlet.best_move(&moves, SELF_PLAY_NODES)?,
        });
    }
    circlet.fen(&moves).map(Some)
}

/// Adds plies while the next is expected to bring the count nearer to `size`, as a ratio. A tree that
/// dies out has no depth.
fn deepen(circlet: &mut Engine, fen: String, size: u64) -> Result<Option<Position>> {
    let (mut position, mut last_nodes) = (Position { fen, depth: 1 }, 1);
    loop {
        let nodes = circlet.perft(&position)?.nodes;
        if nodes == 0 {
            return Ok(None);
        }
        let branching = nodes as f64 / last_nodes as f64;
        if nodes as f64 * branching.sqrt() > size as f64 {
            return Ok(Some(position));
        }
        (position.depth, last_nodes) = (position.depth + 1, nodes);
    }
}
