//! Random openings, reproducible from a seed.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::{Game, Variant};
use crate::game::{Move, MoveType};

/// A generator for item `number` of a seeded series. Items do not depend on each other.
pub fn generator(seed: u64, number: u64) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    generator.set_stream(number);
    generator
}

/// Plays up to `plies` random moves, but none that ends the game.
pub fn random_game(variant: &Variant, plies: usize, generator: &mut impl Rng) -> Game {
    let mut game = Game::new(variant.start());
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
