//! Between a raw setup and a position that the generator can trust.

use super::position::FORMER_PAWN;
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, PerColour, Square, SquareIndex};
use crate::game::castling;
use crate::game::{Cell, FenError, Impossible, Malformed, Mark, Ruleset, Setup};
use crate::io::sorting::Sorting;
use crate::rules::{Kind, KindSet};

impl Fairy {
    pub(super) fn validate(
        &self,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Position, FenError> {
        let mut position = self.populate(setup)?;
        for colour in Colour::BOTH {
            self.check_kings(&position, colour)?;
        }
        for right in setup.castling.chars() {
            let colour = Colour::of_letter(right);
            let army = self.castling_army(&position, colour);
            match self.sides[colour].castling.read(army, right, chess960)? {
                Some(squares) => position.set_castling(position.castling | squares),
                None => notes.push(castling::stale(right)),
            }
        }
        let last_move = self.hurried_move(&position, &setup.en_passant);
        if let (None, Some(named)) = (last_move, setup.en_passant.first()) {
            notes.push(format!("en passant square dropped: no piece can just have passed {named}"));
        }
        let (passed, passer) = last_move.unwrap_or_default();
        self.settle(&mut position, passed, passer, None);
        // A move that blows up the enemy king need not look after its own.
        let (waiting, is_over) = (!setup.side, position.outcome.is_some());
        if self.is_king_attacked(&position, waiting) && !(is_over && self.definition.moves.explodes)
        {
            return Err(Impossible::Check { waiting }.into());
        }
        Ok(position)
    }

    fn kind_of(&self, letter: char) -> Option<Kind> {
        self.kinds.iter().position(|it| it.letter == letter.to_ascii_uppercase()).map(Kind::new)
    }

    fn populate(&self, setup: &Setup) -> Result<Position, FenError> {
        let mut position = Position::empty(setup.side, setup.clock);
        for (at, cell) in setup.cells() {
            match cell {
                Cell::Empty => {}
                Cell::Blocked => position.add_wall(u128::square(at)),
                Cell::Piece(letter) => self.place(&mut position, letter, setup.mark(at), at)?,
            }
        }
        for letter in setup.held() {
            let kind = self.kind_of(letter).ok_or(Malformed::UnknownInHand(letter))?;
            position.add_to_hand(Colour::of_letter(letter), kind);
        }
        if let Some(counts) = setup.checks_left {
            Colour::BOTH.into_iter().for_each(|side| position.set_checks_left(side, counts[side]));
        }
        Ok(position)
    }

    fn place(
        &self,
        position: &mut Position,
        letter: char,
        mark: Mark,
        at: Square,
    ) -> Result<(), FenError> {
        let colour = Colour::of_letter(letter);
        let named = self.kind_of(letter).ok_or(Malformed::UnknownPiece { letter, at })?;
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
        let (mover, square) = (self.mover(colour, kind), u128::square(at));
        position.put(mover, square, formerly);
        if mark == Mark::None && mover.waits_on(square) {
            position.set_unmoved(position.unmoved | u128::of(square));
        }
        Ok(())
    }

    /// Only the start, a drop or another piece's promotion puts a pawn on its first rank, or where
    /// it must promote.
    fn pawn_can_stand(&self, colour: Colour, at: Square) -> bool {
        let (rules, side, square) = (&self.definition, &self.sides[colour], u128::square(at));
        let pawn = self.mover(colour, Kind::PAWN);
        let cell = Cell::Piece(colour.letter(self.letter(Kind::PAWN)));
        let must_promote = rules.mandatory_promotion && side.promotion_region.has(square);
        !must_promote && self.size().relative_rank(colour, at.rank) > 0
            || rules.drops.allowed && pawn.drop_region.has(square)
            || self.start.cells().any(|(other, it)| other.rank == at.rank && it == cell)
            || side.promotions.has(Kind::PAWN)
            || pawn.form.is_some()
            || side.movers.iter().any(|mover| mover.form == Some(Kind::PAWN))
    }

    /// Kings vanish only in blasts and in shogi's mating problems, and multiply only by promotion.
    fn check_kings(&self, position: &Position, colour: Colour) -> Result<(), Impossible> {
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
            return Err(match side.kings {
                1 => Impossible::KingCount(colour, found),
                wanted => Impossible::OtherKingCount { colour, found, wanted },
            });
        }
        Ok(())
    }

    /// The squares crossed by an enemy's initial move that fits a FEN's field, and where it ended.
    /// The field may name that square too. GUIs disagree about the rank on ten-rank boards, so
    /// there a pawn's move on the same file will do.
    fn hurried_move(&self, position: &Position, named: &[Square]) -> Option<(u128, SquareIndex)> {
        let (them, first) = (!position.state.side, *named.first()?);
        let named =
            u128::from_coordinates(named.iter().copied().filter(|&at| self.size().contains(at)));
        let (marked, empty) = (named & position.colours[them], self.board & !position.occupied);
        let candidates = if marked.any() { marked } else { position.colours[them] };
        let mut moves: Vec<_> = candidates
            .squares()
            .flat_map(|to| {
                let mover = self.mover(them, position.kind_on(to));
                let origins = empty.squares().filter(move |&from| mover.hurries(from, to));
                origins.map(move |from| (self.crossed(mover, from, to) & empty, to))
            })
            .collect();
        // Any other piece would have been named.
        moves.arrange_by_key(|&(_, to)| position.kind_on(to) != Kind::PAWN);
        let exact = moves.iter().find(|&&(passed, _)| (named & !marked & !passed).is_empty());
        let is_on_file = |&&(passed, to): &&(u128, SquareIndex)| {
            self.size().ranks == 10
                && position.kind_on(to) == Kind::PAWN
                && u128::coordinate(to).file == first.file
                && passed.any()
        };
        let exact = exact.map(|&(passed, to)| (passed & named, to));
        exact.or_else(|| moves.iter().find(is_on_file).copied())
    }

    pub(super) fn describe(&self, position: &Position) -> Setup {
        let rules = &self.definition;
        let mut setup = Setup::new(self.size(), position.state.side, position.state.clock, |at| {
            if position.occupied.has(u128::square(at)) { Cell::Blocked } else { Cell::Empty }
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
            setup.place(u128::coordinate(square), letter, mark);
        }
        setup.hands = rules.has_hands().then(|| self.hands(position));
        setup.checks_left = Some(position.checks_left).filter(|_| rules.goals.counts_checks);
        // Any piece but a pawn is named as well, since it need not stand ahead of what it passed.
        let is_named = position.en_passant.any() && position.kind_on(position.passer) != Kind::PAWN;
        let squares = position.en_passant | u128::of(position.passer).when(is_named);
        setup.en_passant.extend(squares.squares().map(u128::coordinate));
        for colour in Colour::BOTH {
            let army = self.castling_army(position, colour);
            let letters = self.sides[colour].castling.write(army, rules.chess960);
            setup.castling.extend(letters.map(|letter| colour.letter(letter)));
        }
        setup
    }

    fn hands(&self, position: &Position) -> String {
        let mut kinds: Vec<_> =
            self.definition.pieces.keys().zip(self.definition.kinds()).collect();
        kinds.arrange_by_key(|(slot, _)| std::cmp::Reverse(slot.seniority()));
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
