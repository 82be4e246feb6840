//! A position as a network sees it. Hands and checks are pieces on squares beyond the board.

use super::sink::BEYOND;
use super::{Fairy, Position};
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::game::{Changes, Move, MoveType, Placed};
use crate::rules::Kind;

/// Where a piece of White's always stands, which tells each side its colour in unequal games.
const MARKER: SquareIndex = SquareIndex::new(SquareIndex::COUNT - 1);
/// A network does not see more of one kind in a hand, or more checks to go.
const MOST_COUNTED: u32 = (MARKER.index() - BEYOND) as u32;

/// Stands for the `count`th piece in a hand.
fn counter(colour: Colour, kind: Kind, count: u32) -> Option<Placed> {
    let square = || SquareIndex::new(BEYOND + count as usize - 1);
    (count <= MOST_COUNTED).then(|| Placed { colour, kind, square: square() })
}

impl Fairy {
    pub fn cells(&self) -> Vec<SquareIndex> {
        self.board.squares().chain((BEYOND..SquareIndex::COUNT).map(SquareIndex::new)).collect()
    }

    #[inline(always)]
    pub(super) fn for_each_input(&self, position: &Position, mut visit: impl FnMut(Placed)) {
        for colour in Colour::BOTH {
            for square in position.colours[colour].squares() {
                visit(Placed { colour, kind: position.kind_on(square), square });
            }
            let held =
                position.held[colour].kinds().map(|kind| (kind, position.in_hand(colour, kind)));
            let checks = position.checks_left[colour].into();
            let checks = (self.sides[!colour].kings > 0).then_some((Kind::KING, checks));
            for (kind, count) in held.chain(checks) {
                (1..=count).map_while(|nth| counter(colour, kind, nth)).for_each(&mut visit);
            }
        }
        if let Some((kind, _)) = self.definition.kinds().next() {
            visit(Placed { colour: Colour::White, kind, square: MARKER });
        }
    }

    pub(super) fn changes_of(&self, position: &Position, played: Move) -> Changes {
        let (us, rules) = (position.state.side, &self.definition);
        if played.is_castling()
            || played.is_capture() && rules.moves.explodes
            || rules.goals.counts_checks && self.checks_king(position, played)
        {
            return Changes::UNLISTED;
        }
        let mut changes = Changes::of_plain_move(us, played);
        if played.move_type() == MoveType::Drop {
            let last = counter(us, played.mover(), position.in_hand(us, played.mover()));
            changes.removed[0] = last.unwrap_or(Placed::NOTHING);
        } else if played.is_capture() {
            let square = Self::victim_square(position, played);
            changes.removed[1].square = square;
            if rules.drops.captures_to_hand {
                let kind = self.captive(position, square);
                let next = counter(us, kind, position.in_hand(us, kind) + 1);
                changes.added[1] = next.unwrap_or(Placed::NOTHING);
            }
        }
        changes
    }
}
