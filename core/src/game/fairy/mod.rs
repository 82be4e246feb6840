//! Square-board games with other goals, drops, explosions or special moves.
//!
//! It uses the same movement tables as [`grid`](super::grid), but asks the rules at every turn, so
//! that the plain games need not.

mod attacks;
mod brink;
mod castling;
mod drops;
mod first_moves;
mod generate;
mod goals;
mod inputs;
mod material;
mod movers;
mod pawns;
mod play;
mod position;
mod safety;
mod sink;
mod tables;
mod tactics;
mod validation;

use super::{
    Changes, Endings, FenError, Move, MoveList, Outcome, Placed, Ruleset, Setup, Stage, Threats,
    zobrist,
};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, Size, Square, SquareIndex};
use crate::rules::{Fate, Kind};
pub use movers::Mover;
use position::Duty;
pub use position::Position;
use sink::{Scope, Sink};
pub use tables::Fairy;

impl Ruleset for Fairy {
    type Position = Position;

    const TURNS: bool = false;
    const IS_FAIRY: bool = true;

    fn size(&self) -> Size {
        self.definition.size
    }

    fn endings(&self) -> Endings {
        let captures_return = self.definition.drops.captures_to_hand;
        Endings { captures_return, ..Endings::of(&self.definition) }
    }

    fn letter(&self, kind: Kind) -> char {
        self.kinds[kind.index()].letter
    }

    fn coordinate(&self, square: SquareIndex) -> Square {
        u128::coordinate(square)
    }

    fn read(&self, fen: &str) -> Result<Setup, FenError> {
        Setup::parse_for(fen, &self.definition)
    }

    fn position(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Position, FenError> {
        self.validate(setup, chess960, notes)
    }

    fn setup(&self, position: &Position) -> Setup {
        self.describe(position)
    }

    #[inline(always)]
    fn for_each_piece(&self, position: &Position, visit: impl FnMut(Placed)) {
        self.for_each_input(position, visit);
    }

    /// Failing a king, some vital piece; failing that, the first square.
    fn king(&self, position: &Position, colour: Colour) -> SquareIndex {
        let candidates = [position.all(Kind::KING), position.vital];
        let own =
            candidates.iter().flat_map(|pieces| (pieces & position.colours[colour]).squares());
        own.into_iter().next().unwrap_or_default()
    }

    fn checked_piece(&self, position: &Position, colour: Colour) -> SquareIndex {
        let royals = position.royals & position.colours[colour] | self.heirs(position);
        let is_attacked =
            |&at: &SquareIndex| self.attackers(position, at, !colour, position.occupied).any();
        royals.squares().find(is_attacked).unwrap_or_else(|| self.king(position, colour))
    }

    fn generate(&self, position: &Position, stage: Stage, moves: &mut MoveList) {
        moves.clear();
        self.emit(position, Scope { stage, ..Scope::ALL }, &mut Sink::List(moves));
    }

    fn count_moves(&self, position: &Position) -> u64 {
        self.count(position, Scope::ALL)
    }

    fn count_replies(&self, position: &Position, moves: &[Move]) -> u64 {
        moves.iter().map(|&played| self.count_moves(&self.play(position, played))).sum()
    }

    fn is_legal(&self, position: &Position, candidate: Move) -> bool {
        let (origins, destinations) = (u128::of(candidate.from()), u128::of(candidate.to()));
        let mut sink = Sink::Seek(Some(candidate));
        self.emit(position, Scope { origins, destinations, ..Scope::ALL }, &mut sink);
        matches!(sink, Sink::Seek(None))
    }

    #[inline(always)]
    fn play(&self, position: &Position, played: Move) -> Position {
        let mut after = *position;
        self.advance(&mut after, played);
        after
    }

    #[inline(always)]
    fn play_in_place(&self, position: &mut Position, played: Move) {
        self.advance(position, played);
    }

    fn pass(&self, position: &Position) -> Position {
        let mut after = *position;
        after.state.advance(false);
        accelerated!(self.cpu, self.settle(&mut after, 0, SquareIndex::default(), None));
        after
    }

    fn changes(&self, position: &Position, played: Move) -> Changes {
        self.changes_of(position, played)
    }

    fn second_key(&self, position: &Position) -> u64 {
        let kinds = || self.all_kinds.kinds();
        let sets = kinds().map(|kind| position.all(kind));
        let sets =
            sets.chain([position.colours[Colour::White], position.castling, position.unmoved]);
        let hands = kinds().flat_map(|kind| Colour::each(|side| position.in_hand(side, kind)));
        let history = [position.follows_pass, position.outcome.is_some()].map(u64::from);
        zobrist::digest(sets.flat_map(u128::halves).chain(hands.map(u64::from)).chain(history))
    }

    #[inline(always)]
    fn is_dead(&self, position: &Position) -> bool {
        !position.men().without_lowest().without_lowest().has_several()
            && self.lacks_winning_material(position)
    }

    fn risks_zugzwang(&self, position: &Position) -> bool {
        let us = position.state.side;
        let officers = position.colours[us] & !position.all(Kind::PAWN);
        self.defies_exchanges()
            || self.definition.goals.checkmate == Fate::Win
            || position.duty != Duty::None
            || !officers.has_several() && position.held[us].is_empty()
    }

    #[inline(always)]
    fn value(&self, kind: Kind) -> i32 {
        self.kinds[kind.index()].worth.average()
    }

    fn exchange_reaches(&self, position: &Position, played: Move, threshold: i32) -> bool {
        accelerated!(self.cpu, self.exchange(position, played, threshold))
    }

    fn history_slot(played: Move) -> usize {
        played.becomes().index() * u128::SQUARES + played.to().index()
    }

    fn history_slots(&self) -> usize {
        self.all_kinds.kinds().map(|kind| kind.index() + 1).max().unwrap_or(1) * u128::SQUARES
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.outcome
    }

    fn outcome_without_moves(&self, position: &Position) -> Outcome {
        position.outcome.unwrap_or_else(|| self.mate_or_stalemate(position))
    }

    fn outcome_of_repetition(&self, position: &Position, checks: &[bool]) -> Outcome {
        self.repetition(position, checks)
    }

    fn tiebreak(&self, position: &Position) -> Option<Colour> {
        self.break_tie(position)
    }

    #[inline(always)]
    fn is_forced(&self, position: &Position) -> bool {
        position.state.in_check
            || position.duty == Duty::Capture
            || position.is_last_chance
            || self.faces_winning_move(position)
    }

    #[inline(always)]
    fn winning_move(&self, position: &Position) -> Option<Move> {
        self.find_winning_move(position)
    }

    fn spoils(&self, position: &Position, capture: Move) -> i32 {
        // The victim leaves one side and joins the other.
        let factor = 1 + i32::from(self.definition.drops.captures_to_hand);
        factor * accelerated!(self.cpu, self.booty(position, capture))
    }

    fn find_threats(&self, position: &Position, threats: &mut Threats) {
        accelerated!(self.cpu, self.fill_threats(position, threats));
    }

    fn bases(&self, position: &Position, played: Move) -> [Option<Kind>; 2] {
        [played.from(), Self::victim_square(position, played)].map(|square| position.base(square))
    }

    fn castling_target(&self, position: &Position, castling: Move) -> (SquareIndex, bool) {
        let (us, from) = (position.state.side, castling.from());
        let (to, _) = self.sides[us].castling.destinations(from, castling.to());
        let (king, occupied) = (self.mover(us, castling.mover()), position.occupied);
        let attacks = king.attacks(&self.sliders, from, occupied);
        let steps = king.steps(&self.sliders, from, occupied, attacks);
        (to, to == from || (steps | self.first_steps(position, from)).has(to))
    }

    fn castling_plans(
        &self,
        position: &Position,
        colour: Colour,
    ) -> Vec<(SquareIndex, SquareIndex)> {
        let (king, partners) = self.castlers(position, colour);
        self.sides[colour].castling.plans(king, partners)
    }
}
