//! Between a raw setup and a position that the generator can trust.

use super::position::FORMER_PAWN;
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, PerColour, Square, SquareIndex};
use crate::game::validation::{self, LongStep};
use crate::game::{Cell, Count, FenError, Impossible, Malformed, Mark, Ruleset, Setup};
use crate::rules::{Kind, KindSet};

impl<B: Bitboard> Fairy<B> {
    pub(super) fn validate(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Position<B>, FenError> {
        let mut position = self.populate(setup)?;
        for colour in Colour::BOTH {
            self.check_kings(&position, colour)?;
        }
        self.read_rights(&mut position, &setup.castling, chess960, notes)?;
        self.settle(&mut position, B::EMPTY, SquareIndex::default(), None);
        if !setup.en_passant.is_empty() {
            self.read_last_move(&mut position, &setup.en_passant, notes);
        }
        // Only a pass in bikjang leaves a king in check, so the FEN need not name that.
        if position.is_bikjang && self.is_king_attacked(&position, !setup.side) {
            let passer = Self::passing_piece(&position, !setup.side);
            self.recall_last_move(&mut position, passer);
        }
        // A move that blows up the enemy king need not look after its own, nor a pass in bikjang.
        let (waiting, is_over) = (!setup.side, position.outcome.is_some());
        let is_excused = is_over && (self.definition.moves.explodes || position.is_bikjang);
        if self.is_king_attacked(&position, waiting) && !is_excused && !setup.tolerates_check {
            return Err(Impossible::Check { waiting }.into());
        }
        Ok(position)
    }

    fn populate(&self, setup: &Setup) -> Result<Position<B>, FenError> {
        let count = setup.counting_limit.map(|limit| Count { plies: setup.clock, limit });
        let mut position =
            Position::empty(setup.side, if count.is_some() { 0 } else { setup.clock });
        position.count = count;
        for (at, cell) in setup.cells() {
            match cell {
                Cell::Empty => {}
                Cell::Blocked => position.toggle_walls(B::of(self.layout.index(at))),
                Cell::Piece(letter) => self.place(&mut position, letter, setup.mark(at), at)?,
            }
        }
        // A hand counts each kind in a byte.
        let pieces = position.men().count() as usize + setup.held().count();
        if setup.hands.is_some() && pieces > u8::MAX.into() {
            return Err(Impossible::TooManyPieces(u8::MAX).into());
        }
        for letter in setup.held() {
            let kind = validation::kind_of(&self.definition, letter)
                .ok_or(Malformed::UnknownInHand(letter))?;
            position.add_to_hand(Colour::of_letter(letter), kind);
        }
        if let Some(counts) = setup.checks_left {
            Colour::BOTH.into_iter().for_each(|side| position.set_checks_left(side, counts[side]));
        }
        Ok(position)
    }

    fn place(
        &self,
        position: &mut Position<B>,
        letter: char,
        mark: Mark,
        at: Square,
    ) -> Result<(), FenError> {
        let colour = Colour::of_letter(letter);
        let named = validation::kind_of(&self.definition, letter)
            .ok_or(Malformed::UnknownPiece { letter, at })?;
        let (kind, formerly) = match mark {
            Mark::Promoted => {
                let form = self.mover(colour, named).form;
                (form.ok_or(Malformed::NoPromotedForm { letter, at })?, named)
            }
            Mark::FormerPawn if self.marks_former_pawns() => (named, FORMER_PAWN),
            Mark::FormerPawn | Mark::Moved | Mark::None => (named, Kind::NONE),
        };
        if kind == Kind::PAWN && !self.pawn_can_stand(colour, at) {
            return Err(Impossible::Pawn(colour, at).into());
        }
        let (mover, square) = (self.mover(colour, kind), self.layout.index(at));
        position.put(mover, square, formerly);
        if mark == Mark::None && mover.waits_on(square) {
            position.set_unmoved(position.unmoved | B::of(square));
        }
        Ok(())
    }

    /// A drop, a promotion, a swap or a capture en passant can leave a pawn where its other moves would not.
    fn pawn_can_stand(&self, colour: Colour, at: Square) -> bool {
        let (rules, side) = (&self.definition, &self.sides[colour]);
        let pawn = self.mover(colour, Kind::PAWN);
        validation::pawn_can_stand(rules, &self.start, colour, at)
            || rules.has_hands() && pawn.drop_region.has(self.layout.index(at))
            || !rules.en_passant_promotes && rules.geometry.relative_rank(colour, at) > 0
            || side.promotions.has(Kind::PAWN)
            || pawn.form.is_some()
            || rules.regional.has_sittuyin_promotion && rules.geometry.relative_rank(colour, at) > 0
            || rules.has_promotion_table() && !pawn.must_promote.has(self.layout.index(at))
            || side.movers.iter().flat_map(|mover| &mover.special).any(|it| it.unloads())
            || side.movers.iter().any(|mover| mover.form == Some(Kind::PAWN))
    }

    /// Kings vanish only in blasts and in shogi's mating problems, and multiply only by promotion.
    fn check_kings(&self, position: &Position<B>, colour: Colour) -> Result<(), Impossible> {
        let (side, rules) = (&self.sides[colour], &self.definition);
        let found = position.count(colour, KindSet::default().with(Kind::KING));
        let has_forms = side.movers.iter().any(|mover| mover.form.is_some());
        let is_problem =
            has_forms && rules.drops.allowed && position.pieces(!colour, Kind::KING).any();
        let may_gain = side.promotions.has(Kind::KING)
            || side.movers.iter().any(|mover| mover.form == Some(Kind::KING))
            || rules.moves.explodes && rules.drops.captures_to_hand;
        if found < side.kings && !rules.moves.explodes && !is_problem
            || found > side.kings && !may_gain
        {
            return Err(validation::wrong_king_count(colour, found, side.kings));
        }
        Ok(())
    }

    /// Takes up a FEN's en passant field.
    fn read_last_move(
        &self,
        position: &mut Position<B>,
        field: &[Square],
        notes: &mut Vec<String>,
    ) {
        let named = self.layout.set(field.iter().copied());
        if named.any() && self.recall_last_move(position, named) {
            return;
        }
        let possible = self.long_steps(position);
        if let Some(step) = validation::read_en_passant(&self.layout, field, possible, notes) {
            self.settle(position, step.crossed, step.to, None);
        }
    }

    /// Those that can have been the last move.
    fn long_steps(&self, position: &Position<B>) -> Vec<LongStep<B>> {
        let (them, empty) = (!position.state.side, self.layout.all & !position.occupied);
        // The same turn may have placed a wall or a gated piece behind it.
        let gated = self.sides[them].gate_rank & position.colours[them];
        let placed = if self.definition.gates_pieces() { gated } else { position.walls() };
        let open = empty | placed.when(self.definition.has_placements());
        let steps_to = |to: SquareIndex| {
            let mover = self.mover(them, position.kind_on(to));
            let origins = open.squares().filter(move |&from| mover.hurries(from, to));
            origins.filter_map(move |from| {
                let (crossed, is_by_pawn) =
                    (self.crossed(mover, from, to), mover.kind == Kind::PAWN);
                // Other pieces may have leapt.
                let was_blocked = is_by_pawn && (crossed & !open).any();
                (!was_blocked).then_some(LongStep { crossed: crossed & empty, to, is_by_pawn })
            })
        };
        position.colours[them].squares().flat_map(steps_to).collect()
    }

    pub(super) fn describe(&self, position: &Position<B>) -> Setup {
        let rules = &self.definition;
        let mut setup =
            Setup::new(self.geometry(), position.state.side, position.state.clock, |at| {
                if position.occupied.has(self.layout.index(at)) {
                    Cell::Blocked
                } else {
                    Cell::Empty
                }
            });
        for square in position.men().squares() {
            let mover = self.mover(position.colour_on(square), position.kind_on(square));
            let has_returned = mover.waits_on(square) && !position.unmoved.has(square);
            let (kind, mark) = match position.formerly(square) {
                Kind::NONE if has_returned => (mover.kind, Mark::Moved),
                Kind::NONE => (mover.kind, Mark::None),
                FORMER_PAWN => (mover.kind, Mark::FormerPawn),
                base => (base, Mark::Promoted),
            };
            let letter = mover.colour.letter(self.letter(kind));
            setup.place(self.layout.square(square), letter, mark);
        }
        setup.hands = rules.has_hands().then(|| self.hands(position));
        setup.checks_left = Some(position.checks_left).filter(|_| rules.goals.counts_checks);
        // Any piece but a pawn is named as well, since it need not stand ahead of what it passed.
        let is_named = position.en_passant.any() && position.kind_on(position.passer) != Kind::PAWN;
        let squares = position.en_passant
            | B::of(position.passer).when(is_named)
            | self.last_movers(position).when(!self.hides_pass(position));
        setup.en_passant.extend(squares.squares().map(|square| self.layout.square(square)));
        setup.castling = self.write_rights(position);
        if let Some(Count { plies, limit }) = position.count {
            (setup.counting_limit, setup.clock) = (Some(limit), plies);
        }
        setup
    }

    fn hands(&self, position: &Position<B>) -> String {
        let mut kinds: Vec<_> =
            self.definition.pieces.keys().zip(self.definition.kinds()).collect();
        kinds.sort_by_key(|(slot, _)| std::cmp::Reverse(slot.seniority()));
        let hands = PerColour::from_fn(|colour| {
            let runs = kinds.iter().map(|(_, (kind, piece))| {
                colour
                    .letter(piece.letter)
                    .to_string()
                    .repeat(position.in_hand(colour, *kind) as usize)
            });
            runs.collect::<String>()
        });
        hands.0.concat()
    }
}
