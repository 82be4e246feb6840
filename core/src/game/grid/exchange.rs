//! Static exchange evaluation (SEE).

use super::{Grid, Position};
use crate::board::{Bitboard, Colour, SquareIndex};
use crate::game::{Move, MoveType, Ruleset};
use crate::rules::Kind;

impl<B: Bitboard> Grid<B> {
    /// Both sides capture with their cheapest attacker for as long as that pays. Attackers are
    /// found afresh each time, since a capture can uncover a slip piece from any direction.
    #[inline(always)]
    pub(super) fn exchange(&self, position: &Position<B>, played: Move, threshold: i32) -> bool {
        if played.move_type() == MoveType::Castling {
            return threshold <= 0;
        }
        let (us, to) = (position.state.side, played.to());
        let promotion = self.value(played.becomes()) - self.value(played.mover());
        let gain = self.value(played.victim()) + promotion - threshold;
        if gain < 0 {
            return false;
        }
        // What the side that just captured has to spare if its piece is taken in turn.
        let mut spare = gain - self.value(played.becomes());
        let emptied = B::of(played.from()) | B::of(Self::victim_square(us, played));
        let mut occupied = position.occupied & !emptied;
        let mut winner = us;
        while spare < 0 {
            let Some(from) = self.cheapest_attacker(position, to, !winner, occupied) else { break };
            occupied ^= B::of(from);
            let kind = position.kind_on(from);
            if kind == Kind::KING && self.attackers(position, to, winner, occupied).any() {
                break;
            }
            winner = !winner;
            spare = -spare - 1 - self.value(kind);
        }
        winner == us
    }

    #[inline(always)]
    fn cheapest_attacker(
        &self,
        position: &Position<B>,
        square: SquareIndex,
        by: Colour,
        occupied: B,
    ) -> Option<SquareIndex> {
        let pawns =
            self.sides[!by].pawn_attacks[square] & position.pieces(by, Kind::PAWN) & occupied;
        if pawns.any() {
            return Some(pawns.lowest());
        }
        let cost = |kind: Kind| if kind == Kind::KING { i32::MAX } else { self.value(kind) };
        let attackers = self.attackers(position, square, by, occupied);
        attackers.squares().min_by_key(|&from| cost(position.kind_on(from)))
    }
}
