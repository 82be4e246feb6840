//! Games with other goals, drops, explosions or special moves.
//!
//! It uses the same movement tables as [`grid`](super::grid), but asks the rules at every turn, so
//! that the plain games need not.

mod attacks;
mod castling;
mod drops;
mod duty;
mod first_moves;
mod forecast;
mod gates;
mod goals;
mod immediate_win;
mod inputs;
mod last_move;
mod movegen;
mod movers;
mod pawns;
mod placing;
mod play;
mod position;
mod regional;
mod repetition;
mod replay;
mod safety;
mod sink;
mod special;
mod tables;
mod tactics;
mod trades;
mod validation;

use super::{
    Castling, Changes, Count, Endings, FenError, Move, MoveList, Outcome, Placed, Ply, Ruleset,
    Setup, Stage, Threats, zobrist,
};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, Colour, Geometry, Square, SquareIndex};
use crate::rules::{Fate, Kind, KindSet};
pub use movers::Mover;
pub use placing::Placing;
use position::Duty;
pub use position::Position;
use sink::{Scope, Sink};
pub use special::SideEffects;
pub use tables::Fairy;

impl<B: Bitboard> Ruleset for Fairy<B> {
    type Position = Position<B>;
    type Set = B;

    const TURNS: bool = false;
    const IS_FAIRY: bool = true;

    fn geometry(&self) -> Geometry {
        self.definition.geometry
    }

    fn endings(&self) -> Endings {
        let captures_return =
            self.definition.drops.captures_to_hand || self.definition.makes_pawns();
        Endings { captures_return, ..Endings::of(&self.definition) }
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
    fn for_each_piece(&self, position: &Position<B>, visit: impl FnMut(Placed)) {
        self.for_each_input(position, visit);
    }

    /// Failing a king, some vital piece; failing that, the first square.
    #[inline(always)]
    fn king(&self, position: &Position<B>, colour: Colour) -> SquareIndex {
        let kings = position.pieces(colour, Kind::KING);
        let candidates =
            if kings.any() { kings } else { position.vital & position.colours[colour] };
        if candidates.any() { candidates.lowest() } else { SquareIndex::default() }
    }

    fn checked_pieces(&self, position: &Position<B>, colour: Colour) -> Vec<SquareIndex> {
        let royals = position.royals & position.colours[colour] | self.heirs(position);
        let is_attacked =
            |&at: &SquareIndex| self.attackers(position, at, !colour, position.occupied).any();
        let attacked = Vec::from_iter(royals.squares().filter(is_attacked));
        if attacked.is_empty() { vec![self.king(position, colour)] } else { attacked }
    }

    fn generate(&self, position: &Position<B>, stage: Stage, moves: &mut MoveList) {
        moves.clear();
        self.emit(position, Scope { stage, ..Scope::ALL }, &mut Sink::List(moves));
    }

    fn count_moves(&self, position: &Position<B>) -> u64 {
        self.count(position, Scope::ALL)
    }

    fn count_replies(&self, position: &Position<B>, moves: &[Move]) -> u64 {
        let mut count = 0;
        for &played in moves {
            let mut after = *position;
            self.advance(&mut after, played);
            count += self.count_moves(&after);
        }
        count
    }

    fn forecast_replies(&self, position: &Position<B>, unforeseen: &mut MoveList) -> Option<u64> {
        self.forecast(position, unforeseen)
    }

    fn is_legal(&self, position: &Position<B>, candidate: Move) -> bool {
        sink::has_move(candidate, |scope, sink| self.emit(position, scope, sink))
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

    #[inline(always)]
    fn likely_key_after(&self, position: &Position<B>, played: Move) -> u64 {
        let (us, mut key) = (position.state.side, position.state.key_after_plain(played));
        let in_hand = |kind: Kind, more: u8| {
            zobrist::in_hand(us, kind, (position.in_hand(us, kind) as u8).wrapping_add(more))
        };
        if played.is_drop() {
            key ^= zobrist::piece(us, played.mover(), played.to()) ^ in_hand(played.mover(), 0);
        } else if self.definition.drops.captures_to_hand && played.is_capture() {
            key ^= in_hand(played.victim(), 1);
        }
        key
    }

    fn pass(&self, position: &Position<B>) -> Position<B> {
        let mut after = *position;
        after.state.advance(false);
        if after.spared.any() {
            after.set_spared(KindSet::default());
        }
        accelerated!(self.cpu, self.settle(&mut after, B::EMPTY, SquareIndex::default(), None));
        after
    }

    #[inline(always)]
    fn for_each_difference(
        &self,
        position: &Position<B>,
        other: &Position<B>,
        visit: impl FnMut(Placed),
    ) {
        self.for_each_input_beyond(position, other, visit);
    }

    #[inline(always)]
    fn changes(&self, position: &Position<B>, played: Move) -> Changes {
        self.changes_of(position, played)
    }

    fn second_key(&self, position: &Position<B>) -> u64 {
        let kinds = || self.definition.kinds().map(|(kind, _)| kind);
        let sets = kinds().map(|kind| position.all(kind));
        let sets = sets.chain([
            position.colours[Colour::White],
            position.castling,
            position.unmoved,
            position.gates,
            position.occupied,
            position.all_of(position.spared),
        ]);
        let hands = kinds().flat_map(|kind| Colour::BOTH.map(|side| position.in_hand(side, kind)));
        let history = [position.follows_pass, position.outcome.is_some()].map(u64::from);
        zobrist::digest(hands.map(u64::from).chain(history).chain([zobrist::digest_sets(sets)]))
    }

    fn has_insufficient_material(&self, position: &Position<B>, colour: Colour) -> bool {
        position.outcome.is_none_or(|outcome| outcome.winner != Some(colour))
            && self.material.is_insufficient(&self.layout, &self.sliders, position, colour)
    }

    /// Only two pieces besides the kings, or bishops alone, can be too little for both sides.
    #[inline(always)]
    fn is_dead(&self, position: &Position<B>) -> bool {
        let pieces = position.men() & !position.royals;
        let others = pieces & (position.straight | !position.diagonal);
        (others.is_empty() || !pieces.without_lowest().has_several())
            && position.outcome.is_none()
            && self.material.is_dead(&self.layout, &self.sliders, position)
    }

    fn risks_zugzwang(&self, position: &Position<B>) -> bool {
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

    fn exchange_reaches(&self, position: &Position<B>, played: Move, threshold: i32) -> bool {
        accelerated!(self.cpu, self.exchange(position, played, threshold))
    }

    fn history_slot(played: Move) -> usize {
        played.becomes().index() * B::SQUARES + played.to().index()
    }

    fn history_slots(&self) -> usize {
        self.definition.kinds().map(|(kind, _)| kind.index() + 1).max().unwrap_or(1) * B::SQUARES
    }

    #[inline(always)]
    fn outcome(&self, position: &Position<B>) -> Option<Outcome> {
        position.outcome
    }

    fn outcome_without_moves(&self, position: &Position<B>) -> Outcome {
        position.outcome.unwrap_or_else(|| self.mate_or_stalemate(position))
    }

    fn outcome_of_repetition(&self, position: &Position<B>, past: &[Ply], ago: usize) -> Outcome {
        self.repetition(position, past, ago, |before, played| self.play(before, played))
    }

    fn defers_move_rule(&self, position: &Position<B>, past: &[Ply]) -> bool {
        self.definition.regional.bans_chasing
            && u32::from(position.state.clock)
                < self.endings().clock_limit + regional::uncounted_plies(&position.state, past)
    }

    #[inline(always)]
    fn claim(&self, position: &Position<B>, past: &[Ply]) -> Option<Outcome> {
        self.regional.as_ref()?.claim(self, position, past)
    }

    #[inline(always)]
    fn running_count(&self, position: &Position<B>) -> Option<Count> {
        position.count
    }

    fn tiebreak(&self, position: &Position<B>) -> Option<Colour> {
        self.break_tie(position)
    }

    #[inline(always)]
    fn is_forced(&self, position: &Position<B>) -> bool {
        position.state.in_check
            || position.duty == Duty::Capture
            || position.is_last_chance
            || self.faces_winning_move(position)
    }

    #[inline(always)]
    fn compels_captures(&self) -> bool {
        self.definition.moves.must_capture
    }

    #[inline(always)]
    fn is_routine(&self, position: &Position<B>, promotion: Move) -> bool {
        self.mover(position.state.side, promotion.mover()).promotion_region == self.layout.all
    }

    #[inline(always)]
    fn winning_move(&self, position: &Position<B>) -> Option<Move> {
        self.find_winning_move(position)
    }

    fn capture_gain(&self, position: &Position<B>, capture: Move) -> i32 {
        // The victim leaves one side and joins the other.
        let factor = 1 + i32::from(self.definition.drops.captures_to_hand);
        factor * accelerated!(self.cpu, self.booty(position, capture))
    }

    fn find_threats(&self, position: &Position<B>, threats: &mut Threats<B>) {
        accelerated!(self.cpu, self.fill_threats(position, threats));
    }

    fn bases(&self, position: &Position<B>, played: Move) -> [Option<Kind>; 2] {
        let mut victims = self.victims(position, played).squares();
        let victim = victims.find(|&square| position.kind_on(square) == played.victim());
        [position.base(played.from()), victim.and_then(|square| position.base(square))]
    }

    fn side_effects(&self, position: &Position<B>, played: Move) -> Option<SideEffects> {
        self.side_effects_of(position, played)
    }

    fn castling(&self, position: &Position<B>, played: Move) -> Option<(Castling, bool)> {
        played.is_castling().then(|| {
            let (us, from) = (position.state.side, played.from());
            let (king, occupied) = (self.mover(us, played.mover()), position.occupied);
            let attacks = king.attacks(&self.sliders, from, occupied);
            let steps = king.steps(&self.sliders, from, occupied, attacks);
            let castling = self.castling.squares(us, played);
            let plain = steps | self.first_steps(position, from) | B::of(from);
            let special = king.special.is_some() && {
                let step = Move::new(from, castling.king_to, played.mover(), Kind::NONE);
                self.is_legal(position, step)
            };
            (castling, plain.has(castling.king_to) || special)
        })
    }

    fn gates(&self, position: &Position<B>) -> Vec<SquareIndex> {
        position.gates.squares().collect()
    }

    fn castling_plans(
        &self,
        position: &Position<B>,
        colour: Colour,
    ) -> Vec<(SquareIndex, SquareIndex)> {
        self.castling.plans(position, colour)
    }
}
