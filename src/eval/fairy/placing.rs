//! What gating and walls add to the evaluation: the pieces that can still enter, and room to move.

use super::weights::Weights;
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, PerColour, SquareIndex};
use crate::eval::Evaluated;
use crate::eval::general::Survey;
use crate::eval::nnue::{Domain, Perspective};
use crate::game::Ruleset;
use crate::game::fairy::{Fairy, Placing, Position};
use crate::rules::{Fate, Kind};

/// What a piece lacks in hand of its worth on the board, so that it is brought in.
const WAITING: i32 = 30;
/// For a square that a side reaches sooner than its opponent.
const TERRITORY: i32 = 40;
/// More for one that it reaches with its next move.
const LIBERTY: i32 = 8;

impl<B: Bitboard> Evaluated for Placing<B> {
    type Weights = Weights<B>;

    fn weights(&self) -> Weights<B> {
        self.game.weights()
    }

    fn handcrafted(&self, weights: &Weights<B>, position: &Position<B>) -> i32 {
        let (game, rules, us) = (&self.game, &self.game.definition, position.state.side);
        let extra = if rules.placing.walling.is_some() && rules.stalemate == Fate::Loss {
            accelerated!(game.cpu, room(game, position))
        } else if position.gates.any() && !rules.drops.allowed {
            reserve(game, position, us) - reserve(game, position, !us)
        } else {
            0
        };
        game.handcrafted(weights, position) + extra
    }

    fn armies(position: &Position<B>) -> PerColour<B> {
        position.colours
    }

    #[inline(always)]
    fn officers(position: &Position<B>) -> PerColour<B> {
        PerColour(position.colours.0.map(|army| army & !position.all(Kind::PAWN)))
    }

    fn has_bare_king(position: &Position<B>) -> bool {
        Fairy::has_bare_king(position)
    }

    fn domain(&self) -> Domain {
        self.game.domain()
    }

    fn forebears(&self) -> &[String] {
        self.game.forebears()
    }

    fn survey(&self) -> Option<Survey<'_>> {
        self.game.survey()
    }

    fn squares(&self) -> B {
        self.game.squares()
    }

    fn kinds(&self) -> Vec<Kind> {
        self.game.kinds()
    }

    fn squares_in_view(&self, view: Perspective) -> impl Fn(SquareIndex) -> SquareIndex {
        self.game.squares_in_view(view)
    }

    fn kind_in_view(&self, kind: Kind, view: Perspective) -> Kind {
        self.game.kind_in_view(kind, view)
    }
}

/// The pieces in a side's hand, of which as many count as it has gates.
fn reserve<B: Bitboard>(game: &Fairy<B>, position: &Position<B>, side: Colour) -> i32 {
    let (mut worth, mut pieces) = (0, 0);
    for kind in position.held[side].kinds() {
        let count = position.in_hand(side, kind) as i32;
        (worth, pieces) = (worth + count * (game.value(kind) - WAITING), pieces + count);
    }
    let gates = (position.gates & position.colours[side]).count() as i32;
    worth * gates.min(pieces) / pieces.max(1)
}

/// The lead of the side to move in squares that it could reach first, where running out of moves loses.
#[inline(always)]
fn room<B: Bitboard>(game: &Fairy<B>, position: &Position<B>) -> i32 {
    let (us, occupied) = (position.state.side, position.occupied);
    let spread = |side: Colour, front: B| {
        let mut reached = B::EMPTY;
        for mover in
            game.sides[side].movers.iter().filter(|it| position.pieces(side, it.kind).any())
        {
            // Beyond its first move, any of a side's pieces is taken to be on any square of the front.
            for from in (front & (position.all(mover.kind) | !occupied)).squares() {
                reached |= mover.movement.quiet_reach().targets(&game.sliders, from, occupied);
            }
        }
        reached
    };
    let (mut fronts, mut open) = ([position.colours[us], position.colours[!us]], !occupied);
    let (mut lead, mut liberty) = (0, LIBERTY);
    while (fronts[0] | fronts[1]).any() {
        fronts = [spread(us, fronts[0]) & open, spread(!us, fronts[1]) & open];
        // The squares that both reach at once cancel out.
        lead += (TERRITORY + liberty) * (fronts[0].count() as i32 - fronts[1].count() as i32);
        (open, liberty) = (open & !(fronts[0] | fronts[1]), 0);
    }
    lead
}
