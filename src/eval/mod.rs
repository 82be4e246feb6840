//! Static evaluation: handcrafted for any game, or by a network trained for one or for all.

mod coverage;
mod fairy;
pub mod general;
mod geometry;
mod grid;
pub mod nnue;
mod odds;
mod pawns;
mod stations;
mod tapered;
#[cfg(test)]
mod tests;

use crate::board::{Bits, Colour, PerColour, SquareIndex};
use crate::game::{Move, Ruleset};
use crate::rules::Kind;
use general::Survey;
use nnue::{Accumulators, Domain, Motif, Motifs, Nnue, Perspective};
pub use odds::Odds;
use tapered::{Phase, Tapered};

/// Evaluations stay within this many centipawns, well clear of mate scores.
pub const LIMIT: i32 = 20_000;
/// What the handcrafted evaluations give for having the move.
const TEMPO: i32 = 15;

/// What a game must offer to be evaluated.
pub trait Evaluated: Ruleset {
    /// Tables for the handcrafted evaluation, derived from the rules.
    type Weights: Send + Sync;

    fn weights(&self) -> Self::Weights;
    /// In centipawns, for the side to move.
    fn handcrafted(&self, weights: &Self::Weights, position: &Self::Position) -> i32;
    /// `None` where that cannot be guessed from the gains of the moves since it was last found.
    #[inline(always)]
    fn phase_for_guesses(&self, _: &Self::Weights, _: &Self::Position) -> Option<Phase> {
        None
    }
    /// Roughly what a move adds to it for the side that makes it.
    #[inline(always)]
    fn gain(&self, _: &Self::Weights, _: Colour, _: Move) -> Tapered {
        Tapered::default()
    }

    fn armies(position: &Self::Position) -> PerColour<Self::Set>;
    /// The armies without their pawns.
    fn officers(position: &Self::Position) -> PerColour<Self::Set>;

    /// The board and pieces, as a network for this game must know them.
    fn domain(&self) -> Domain;
    /// The games whose networks serve for this one, nearest first.
    fn forebears(&self) -> &[String] {
        &[]
    }
    /// What the general network is made from, in a game that is given as data.
    fn survey(&self) -> Option<Survey<'_>> {
        None
    }
    /// The board's squares.
    fn squares(&self) -> Self::Set;
    fn kinds(&self) -> Vec<Kind>;
    /// What tells where each square appears.
    fn squares_in_view(&self, view: Perspective) -> impl Fn(SquareIndex) -> SquareIndex;
    fn kind_in_view(&self, kind: Kind, view: Perspective) -> Kind;

    #[inline(always)]
    fn motifs(&self) -> Motifs {
        Motifs::NONE
    }
    /// Only for a game that has any. The order does not matter, and a motif may come more than once.
    #[inline(always)]
    fn for_each_motif(&self, _: &Self::Weights, _: &Self::Position, _visit: impl FnMut(Motif)) {}

    /// Whether a side has nothing but its king.
    #[inline(always)]
    fn has_bare_king(position: &Self::Position) -> bool {
        let armies = Self::armies(position);
        !(armies[Colour::White].has_several() && armies[Colour::Black].has_several())
    }
}

/// White's last known lead, plus the gains since.
#[derive(Clone, Copy)]
struct Guess {
    lead: i32,
    phase: Phase,
}

/// Evaluates the positions along one line of play, which `push` and `pop` must follow.
pub struct Evaluator<'a, G: Evaluated> {
    game: &'a G,
    weights: &'a G::Weights,
    accumulators: Option<Accumulators<'a>>,
    /// Without a network, one for each step.
    guesses: [Option<Guess>; 1 << u8::BITS],
    /// No search goes so deep that this wraps round.
    step: u8,
}

impl<'a, G: Evaluated> Evaluator<'a, G> {
    pub fn new(
        game: &'a G,
        weights: &'a G::Weights,
        network: Option<&'a Nnue>,
        root: &G::Position,
    ) -> Self {
        let accumulators = network.map(|fitted| Accumulators::new(fitted, game, root));
        Self { game, weights, accumulators, guesses: [None; _], step: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, before: &G::Position, played: Move, after: &G::Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(self.game, before, played, after);
        } else {
            let side = before.as_ref().side;
            let guess = self.guesses[usize::from(self.step)].map(|Guess { lead, phase }| {
                let gain = phase.blend(self.game.gain(self.weights, side, played));
                Guess { lead: lead + gain * side.sign(), phase }
            });
            self.step = self.step.wrapping_add(1);
            self.guesses[usize::from(self.step)] = guess;
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        } else {
            self.step = self.step.wrapping_sub(1);
        }
    }

    /// What the handcrafted evaluation will roughly be.
    #[inline(always)]
    pub fn guess(&self, position: &G::Position) -> Option<i32> {
        let Guess { lead, .. } = self.guesses[usize::from(self.step)]?;
        Some(lead * position.as_ref().side.sign() + TEMPO)
    }

    /// Bases the guesses from here on on this evaluation.
    #[inline(always)]
    pub fn note(&mut self, position: &G::Position, evaluation: i32) {
        if self.accumulators.is_none() {
            let lead = (evaluation - TEMPO) * position.as_ref().side.sign();
            let phase = self.game.phase_for_guesses(self.weights, position);
            self.guesses[usize::from(self.step)] = phase.map(|phase| Guess { lead, phase });
        }
    }

    #[inline(always)]
    pub fn evaluate(&self, position: &G::Position) -> i32 {
        let score = match &self.accumulators {
            // Self-play rarely reaches a bare king, so a network does not learn to mate one.
            Some(accumulators) if !G::has_bare_king(position) => {
                accumulators.evaluate(self.game, self.weights, position)
            }
            _ => self.game.handcrafted(self.weights, position),
        };
        score.clamp(-LIMIT, LIMIT)
    }
}
