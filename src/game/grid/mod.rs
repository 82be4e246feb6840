//! Games in which only mate wins: one move generator, driven by tables that are
//! compiled from a definition.

mod attacks;
mod castling;
mod forecast;
mod movegen;
mod pawns;
mod play;
mod position;
mod see;
mod sinks;
mod tables;
mod threats;
mod validation;

use super::{
    Castling, Changes, Endings, FenError, Move, MoveList, Placed, Ruleset, Setup, Stage, Threats,
    zobrist,
};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, Geometry, Square, SquareIndex};
use crate::rules::Kind;
pub use forecast::Hands;
pub use position::Position;
use sinks::{Counter, Lister};
pub use tables::{Grid, Mover};

impl<B: Bitboard> Ruleset for Grid<B> {
    type Position = Position<B>;
    type Set = B;

    const TURNS: bool = false;

    fn geometry(&self) -> Geometry {
        self.definition.geometry
    }

    fn endings(&self) -> Endings {
        Endings::of(&self.definition)
    }

    fn letter(&self, kind: Kind) -> char {
        self.kinds[kind.index()].letter
    }

    fn coordinate(&self, square: SquareIndex) -> Square {
        self.layout.square(square)
    }

    fn read(&self, fen: &str) -> Result<Setup, FenError> {
        Setup::parse_for(fen, &self.definition)
    }

    fn position(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Position<B>, FenError> {
        self.validate(setup, chess960, notes)
    }

    fn setup(&self, position: &Position<B>) -> Setup {
        self.describe(position)
    }

    #[inline(always)]
    fn for_each_piece(&self, position: &Position<B>, mut visit: impl FnMut(Placed)) {
        for colour in Colour::BOTH {
            for square in position.colours[colour].squares() {
                visit(Placed::new(colour, position.kind_on(square), square));
            }
        }
    }

    fn king(&self, position: &Position<B>, colour: Colour) -> SquareIndex {
        position.kings[colour]
    }

    fn generate(&self, position: &Position<B>, stage: Stage, moves: &mut MoveList) {
        moves.clear();
        // One copy for both colours, since the search is short of instruction cache.
        let us = position.state.side;
        if stage == Stage::Quiet {
            let mut lister = Lister::<B, true> { position, moves };
            accelerated!(self.cpu, self.emit_for(position, us, Stage::Quiet, &mut lister));
        } else {
            let mut lister = Lister::<B> { position, moves };
            accelerated!(self.cpu, self.emit_for(position, us, stage, &mut lister));
        }
    }

    fn count_moves(&self, position: &Position<B>) -> u64 {
        accelerated!(self.cpu, {
            let mut counter = Counter(0);
            self.emit(position, &mut counter);
            counter.0.into()
        })
    }

    fn count_replies(&self, position: &Position<B>, moves: &[Move]) -> u64 {
        accelerated!(self.cpu, {
            let mut after = *position;
            let mut counter = Counter(0);
            for &played in moves {
                self.apply(&mut after, played);
                self.emit(&after, &mut counter);
                after.restore(position, played);
            }
            counter.0.into()
        })
    }

    fn forecast_replies(&self, position: &Position<B>, unforeseen: &mut MoveList) -> Option<u64> {
        self.forecast(position, &Hands::default(), unforeseen)
    }

    fn is_legal(&self, position: &Position<B>, candidate: Move) -> bool {
        accelerated!(self.cpu, self.allows(position, candidate))
    }

    #[inline(always)]
    fn play(&self, position: &Position<B>, played: Move) -> Position<B> {
        let mut after = *position;
        self.play_in_place(&mut after, played);
        after
    }

    #[inline(always)]
    fn play_in_place(&self, position: &mut Position<B>, played: Move) {
        accelerated!(self.cpu, self.apply(position, played));
        debug_assert!(self.is_sound(position), "{played:?} gives {}", self.describe(position));
    }

    fn pass(&self, position: &Position<B>) -> Position<B> {
        let mut after = *position;
        after.set_en_passant(None);
        after.state.advance(false);
        accelerated!(self.cpu, self.find_checks_and_pins(&mut after));
        after
    }

    #[inline(always)]
    fn changes(&self, position: &Position<B>, played: Move) -> Changes {
        self.changes_of(position, played)
    }

    fn second_key(&self, position: &Position<B>) -> u64 {
        let kinds = self.definition.kinds().map(|(kind, _)| position.all(kind));
        let sets = kinds.chain([position.colours[Colour::White], position.castling]);
        zobrist::digest_sets(sets)
    }

    fn has_insufficient_material(&self, position: &Position<B>, colour: Colour) -> bool {
        self.material.is_insufficient(&self.layout, &self.sliders, position, colour)
    }

    /// Only one piece, or bishops alone, can be too little for both sides.
    #[inline(always)]
    fn is_dead(&self, position: &Position<B>) -> bool {
        position.all(Kind::PAWN).is_empty() && {
            let [white, black] = position.colours.0;
            let pieces = (white | black) ^ position.all(Kind::KING);
            let others = pieces & (position.straight | !position.diagonal);
            (others.is_empty() || !pieces.has_several())
                && self.material.is_dead(&self.layout, &self.sliders, position)
        }
    }

    fn risks_zugzwang(&self, position: &Position<B>) -> bool {
        !(position.colours[position.state.side] & !position.all(Kind::PAWN)).has_several()
    }

    fn value(&self, kind: Kind) -> i32 {
        self.kinds[kind.index()].value
    }

    fn exchange_reaches(&self, position: &Position<B>, played: Move, threshold: i32) -> bool {
        accelerated!(self.cpu, self.exchange(position, played, threshold))
    }

    fn find_threats(&self, position: &Position<B>, threats: &mut Threats<B>) {
        accelerated!(self.cpu, {
            self.find_enemy_attacks(position, threats);
            self.find_checking_squares(position, threats);
        });
    }

    fn history_slot(played: Move) -> usize {
        played.mover().index() * B::SQUARES + played.to().index()
    }

    fn history_slots(&self) -> usize {
        self.definition.kinds().map(|(kind, _)| kind.index() + 1).max().unwrap_or(1) * B::SQUARES
    }

    fn castling_plans(
        &self,
        position: &Position<B>,
        colour: Colour,
    ) -> Vec<(SquareIndex, SquareIndex)> {
        self.castling.plans(position, colour)
    }

    fn castling(&self, position: &Position<B>, played: Move) -> Option<(Castling, bool)> {
        played.is_castling().then(|| {
            let castling = self.castling.squares(position.state.side, played);
            let plain = self.pseudo_legal_targets(position, played.mover(), castling.king);
            (castling, (plain | B::of(castling.king)).has(castling.king_to))
        })
    }
}
