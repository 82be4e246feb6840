//! The game as the search and perft see it. All that concerns neither placement is [`Fairy`]'s.

use super::Placing;
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, Geometry, Square, SquareIndex};
use crate::game::fairy::sink::{Scope, Sink, has_move};
use crate::game::fairy::{Fairy, Position, SideEffects};
use crate::game::{
    Castling, Changes, Count, Endings, FenError, Forms, Move, MoveList, Outcome, Placed, Placement,
    Ply, Ruleset, Setup, Stage, Threats,
};
use crate::rules::{Fate, Kind};

/// Methods that ask the inner game the same.
macro_rules! delegate {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            Ruleset::$name(&self.game, $($argument),*)
        }
    )*};
}

impl<B: Bitboard> Ruleset for Placing<B> {
    type Position = Position<B>;
    type Set = B;

    const TURNS: bool = false;
    const PLACES: bool = true;
    const IS_FAIRY: bool = true;

    delegate! {
        fn geometry() -> Geometry;
        fn endings() -> Endings;
        fn letter(kind: Kind) -> char;
        fn coordinate(square: SquareIndex) -> Square;
        fn read(fen: &str) -> Result<Setup, FenError>;
        fn setup(position: &Position<B>) -> Setup;
        fn for_each_piece(position: &Position<B>, visit: impl FnMut(Placed));
        fn for_each_difference(position: &Position<B>, other: &Position<B>, visit: impl FnMut(Placed));
        fn king(position: &Position<B>, colour: Colour) -> SquareIndex;
        fn likely_key_after(position: &Position<B>, played: Move) -> u64;
        fn pass(position: &Position<B>) -> Position<B>;
        fn second_key(position: &Position<B>) -> u64;
        fn has_insufficient_material(position: &Position<B>, colour: Colour) -> bool;
        fn is_dead(position: &Position<B>) -> bool;
        fn value(kind: Kind) -> i32;
        fn history_slots() -> usize;
        fn outcome(position: &Position<B>) -> Option<Outcome>;
        fn outcome_without_moves(position: &Position<B>) -> Outcome;
        fn defers_move_rule(position: &Position<B>, past: &[Ply]) -> bool;
        fn claim(position: &Position<B>, past: &[Ply]) -> Option<Outcome>;
        fn running_count(position: &Position<B>) -> Option<Count>;
        fn tiebreak(position: &Position<B>) -> Option<Colour>;
        fn is_forced(position: &Position<B>) -> bool;
        fn compels_captures() -> bool;
        fn is_routine(position: &Position<B>, promotion: Move) -> bool;
        fn find_threats(position: &Position<B>, threats: &mut Threats<B>);
        fn bases(position: &Position<B>, played: Move) -> [Option<Kind>; 2];
        fn side_effects(position: &Position<B>, played: Move) -> Option<SideEffects>;
        fn castling(position: &Position<B>, played: Move) -> Option<(Castling, bool)>;
        fn gates(position: &Position<B>) -> Vec<SquareIndex>;
        fn castling_plans(position: &Position<B>, colour: Colour) -> Vec<(SquareIndex, SquareIndex)>;
        fn capture_gain(position: &Position<B>, capture: Move) -> i32;
        fn checked_pieces(position: &Position<B>, colour: Colour) -> Vec<SquareIndex>;
    }

    fn position(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Position<B>, FenError> {
        let mut position = self.game.validate(setup, chess960, notes)?;
        if let Some(lenient) = &self.lenient {
            let relaxed = lenient.validate(setup, chess960, &mut Vec::new())?;
            position.set_en_passant(relaxed.en_passant, relaxed.passer);
        }
        Ok(position)
    }

    fn generate(&self, position: &Position<B>, stage: Stage, moves: &mut MoveList) {
        moves.clear();
        self.emit(position, Scope { stage, ..Scope::ALL }, &mut Sink::List(moves));
    }

    fn expand(&self, position: &Position<B>, listed: &[Move], moves: &mut Vec<Move>) {
        listed.iter().for_each(|&candidate| moves.extend(self.turns(position, candidate)));
    }

    fn forms(&self, position: &Position<B>, listed: Move, given: usize) -> Forms {
        accelerated!(self.game.cpu, self.best_forms(position, listed, given))
    }

    fn count_moves(&self, position: &Position<B>) -> u64 {
        self.count(position)
    }

    fn count_replies(&self, position: &Position<B>, moves: &[Move]) -> u64 {
        let turns = moves.iter().flat_map(|&listed| self.turns(position, listed));
        turns.map(|turn| self.count(&self.play(position, turn))).sum()
    }

    fn is_legal(&self, position: &Position<B>, candidate: Move) -> bool {
        let listed = candidate.bare();
        has_move(listed, |scope, sink| self.emit(position, scope, sink))
            && match candidate.placement() {
                None => self.may_stay_bare(position, listed),
                Some(Placement { square, kind }) => {
                    square.index() < B::SQUARES
                        && self.kinds(position).has(kind)
                        && self.room(position, listed, kind).has(square)
                }
            }
    }

    #[inline(always)]
    fn play(&self, position: &Position<B>, played: Move) -> Position<B> {
        let mut after = *position;
        self.advance(&mut after, played);
        after
    }

    #[inline(always)]
    fn play_in_place(&self, position: &mut Position<B>, played: Move) {
        self.advance(position, played);
    }

    /// A network sees gated pieces, but no walls.
    fn changes(&self, position: &Position<B>, played: Move) -> Changes {
        let enters = played.placement().is_some_and(|it| it.kind != Kind::NONE);
        if enters || self.game.definition.goals.counts_checks {
            Changes::UNLISTED
        } else {
            self.game.changes(position, played.bare())
        }
    }

    /// Where a side loses by running out of room, every turn uses some of it up.
    fn risks_zugzwang(&self, position: &Position<B>) -> bool {
        self.walls.is_some() && self.game.definition.stalemate == Fate::Loss
            || self.game.risks_zugzwang(position)
    }

    fn exchange_reaches(&self, position: &Position<B>, played: Move, threshold: i32) -> bool {
        self.game.exchange_reaches(position, played.bare(), threshold)
    }

    fn history_slot(played: Move) -> usize {
        Fairy::<B>::history_slot(played)
    }

    fn outcome_of_repetition(&self, position: &Position<B>, past: &[Ply], ago: usize) -> Outcome {
        self.game.repetition(position, past, ago, |before, played| self.play(before, played))
    }

    #[inline(always)]
    fn winning_move(&self, position: &Position<B>) -> Option<Move> {
        let mut turns = self.turns(position, self.game.winning_move(position)?);
        let wins = |outcome: Outcome| outcome.winner == Some(position.state.side);
        turns.find(|&turn| self.play(position, turn).outcome.is_some_and(wins))
    }
}
