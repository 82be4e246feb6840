//! A game in the model's terms: for each input of its network, some descriptors and some points.

use super::descriptors::{Counter, OF_COUNTER, OF_GAME, OF_PIECE, OF_SQUARE, Prospects};
use super::grid::{self, POINTS};
use super::survey::{Piece, Survey};
use crate::eval::nnue::Domain;
use crate::game::Place;
use crate::rules::Kind;

pub const DESCRIPTORS: usize = OF_GAME + OF_PIECE + OF_SQUARE + OF_COUNTER;
/// Where a piece in hand stands.
pub const BESIDE_GRID: usize = POINTS;
/// Fainter attacks on a point are not worth their cost.
const FAINT: f32 = 0.06;

/// A piece in a place, as one side sees it.
pub struct Input {
    /// Among the network's inputs.
    pub number: usize,
    pub is_own: bool,
    pub descriptors: [f32; DESCRIPTORS],
    /// The points of the grid that it stands on, and those that it attacks, with their weights.
    pub(super) standing: Vec<(u8, f32)>,
    pub(super) attacked: Vec<(u8, f32)>,
}

pub struct Description {
    pub domain: Domain,
    pub game: [f32; OF_GAME],
    /// Those that can occur.
    pub inputs: Vec<Input>,
}

impl Survey<'_> {
    pub fn describe(self) -> Description {
        let (game, mut inputs) = (self.game_descriptors(), Vec::new());
        let corners = self.cells.iter().map(|&at| grid::corners(&self.rules.geometry, at));
        let corners = Vec::from_iter(corners);
        for piece in &self.pieces {
            let prospects = Prospects::new(&self, piece);
            let (letter, is_own) = (self.rules.pieces[&piece.slot].letter, piece.is_own);
            let (first, of_piece) =
                (self.domain.first_input(letter, is_own), prospects.piece_descriptors());
            for (cell, targets) in piece.targets.iter().enumerate() {
                let mut attacks = [0.0; POINTS];
                for target in targets {
                    for &(point, weight) in &corners[target.cell] {
                        attacks[point] += weight * target.attack;
                    }
                }
                let of_square = prospects.square_descriptors(cell);
                inputs.push(Input {
                    number: first + cell,
                    is_own,
                    descriptors: joined(game, of_piece, of_square, [0.0; _]),
                    standing: corners[cell].iter().map(|it| (it.0 as u8, it.1)).collect(),
                    attacked: (0..).zip(attacks).filter(|it| it.1 > FAINT).collect(),
                });
            }
            for cell in self.cells.len()..self.domain.cells() {
                let Some(counter) = self.counter(piece, cell - self.cells.len()) else { continue };
                let is_held = matches!(counter, Counter::Hand(_));
                let of_piece = if is_held { of_piece } else { [0.0; _] };
                inputs.push(Input {
                    number: first + cell,
                    is_own,
                    descriptors: joined(
                        game,
                        of_piece,
                        [0.0; _],
                        self.counter_descriptors(counter),
                    ),
                    standing: Vec::from_iter(is_held.then_some((BESIDE_GRID as u8, 1.0))),
                    attacked: Vec::new(),
                });
            }
        }
        Description { domain: self.domain, game, inputs }
    }

    /// What a piece means on one of the counters beyond the board, if it ever stands there.
    fn counter(&self, piece: &Piece, index: usize) -> Option<Counter> {
        if index + 1 == Place::COUNTERS {
            (piece.kind == self.pieces[0].kind).then_some(Counter::Colour)
        } else if piece.kind == Kind::KING && self.rules.goals.counts_checks {
            Some(Counter::Check(index + 1))
        } else {
            self.rules.has_hands().then_some(Counter::Hand(index + 1))
        }
    }
}

fn joined(
    game: [f32; OF_GAME],
    piece: [f32; OF_PIECE],
    square: [f32; OF_SQUARE],
    counter: [f32; OF_COUNTER],
) -> [f32; DESCRIPTORS] {
    let mut all = game.into_iter().chain(piece).chain(square).chain(counter);
    std::array::from_fn(|_| all.next().unwrap_or_default())
}
