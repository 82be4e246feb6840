//! Whether a move leaves the mover's royal pieces safe, where masks cannot tell.

use super::sink::Way;
use super::{Fairy, Position};
use crate::board::cpu::accelerated;
use crate::board::{Bitboard, SquareIndex};
use crate::game::{Move, MoveType};
use crate::rules::Kind;

impl Fairy {
    #[inline(always)]
    pub(super) fn keep_legal(&self, position: &Position, way: Way, targets: u128) -> u128 {
        let is_suspect = position.suspects.has(way.from)
            || way.move_type != MoveType::Plain && self.royal_kinds.has(way.becomes);
        let explosive = position.occupied.when(self.definition.moves.explodes);
        let doubtful = targets & (explosive | u128::FULL.when(is_suspect));
        let sure = targets & !doubtful & position.check_mask;
        if doubtful.any() { sure | self.try_each(position, way, doubtful) } else { sure }
    }

    #[inline(never)]
    fn try_each(&self, position: &Position, way: Way, targets: u128) -> u128 {
        accelerated!(self.cpu, {
            let mut safe = 0;
            for to in targets.squares() {
                safe |= u128::of(to).when(self.judge(position, way.to(position, to)));
            }
            safe
        })
    }

    /// For any move but castling.
    pub(super) fn is_safe(&self, position: &Position, candidate: Move) -> bool {
        let way = Way::plain(candidate.from(), candidate.mover());
        let way = way.becoming(candidate.becomes(), candidate.move_type());
        self.try_each(position, way, u128::of(candidate.to())).any()
    }

    #[inline(always)]
    fn judge(&self, position: &Position, candidate: Move) -> bool {
        let (us, rules) = (position.state.side, &self.definition.moves);
        let (from, to) = (u128::of(candidate.from()), u128::of(candidate.to()));
        let victim = u128::of(Self::victim_square(position, candidate));
        let mut occupied = position.occupied & !(from | victim) | to;
        let carry = |pieces: u128| if (pieces & from).any() { pieces & !from | to } else { pieces };
        let mut royals = carry(position.royals & position.colours[us]);
        let mut heirs = carry(self.heirs(position));
        if candidate.move_type() != MoveType::Plain && self.royal_kinds.has(candidate.becomes()) {
            (royals, heirs) = self.crown(position, candidate, royals, heirs);
        }
        if rules.explodes && candidate.is_capture() {
            occupied &= !self.blast(position, candidate);
            if (royals & !occupied).any() {
                return false;
            }
            if (position.royals & position.colours[!us] & !occupied).any() {
                return true;
            }
        }
        if rules.king_stands && candidate.mover() == Kind::KING && position.state.in_check {
            let checkers = self.attackers(position, candidate.from(), !us, position.occupied);
            if checkers.any() && checkers != to {
                return false;
            }
        }
        !self.is_in_check_after(position, royals, heirs & occupied, occupied, to)
            && !self.breaks_ban(position, candidate)
    }

    /// The royal pieces and heirs after a move that makes a piece of a kind that can be royal.
    fn crown(&self, position: &Position, played: Move, royals: u128, heirs: u128) -> (u128, u128) {
        let (kind, to) = (played.becomes(), u128::of(played.to()));
        let rule = &self.definition.goals.extinction;
        let others = position.pieces(position.state.side, kind);
        match played.move_type() {
            MoveType::Promotion if kind != Kind::KING => {
                let royals =
                    if others.count() > rule.count { royals & !others } else { royals | to };
                (royals, heirs | to.when(rule.duple_check))
            }
            _ if kind == Kind::KING || played.move_type() == MoveType::Drop => (royals | to, heirs),
            _ => (royals, heirs),
        }
    }

    /// Under the rule of duple check, the mover's pieces that may not all be attacked at once.
    #[inline(always)]
    pub(super) fn heirs(&self, position: &Position) -> u128 {
        let rule = &self.definition.goals.extinction;
        if !(rule.duple_check && rule.is_royal) {
            return 0;
        }
        let members = self.species.iter().fold(0, |set, &kinds| set | position.all_of(kinds));
        members & position.colours[position.state.side]
    }

    pub(super) fn is_in_check(
        &self,
        position: &Position,
        royals: u128,
        heirs: u128,
        occupied: u128,
    ) -> bool {
        self.is_attacked(position, royals, heirs, occupied, 0)
    }

    /// `filled` are the squares that the mover's pieces have entered.
    #[inline(always)]
    pub(super) fn is_in_check_after(
        &self,
        position: &Position,
        royals: u128,
        heirs: u128,
        occupied: u128,
        filled: u128,
    ) -> bool {
        self.is_attacked(position, royals, heirs, occupied, filled)
            || self.definition.moves.flying_general && self.kings_face(position, occupied, filled)
    }

    #[inline(always)]
    fn is_attacked(
        &self,
        position: &Position,
        royals: u128,
        heirs: u128,
        occupied: u128,
        filled: u128,
    ) -> bool {
        let us = position.state.side;
        let exposed = !self.sheltered(position, us);
        let mut attacked = 0;
        for square in ((royals | heirs) & exposed).squares() {
            let attackers = self.attackers(position, square, !us, occupied) & !filled;
            attacked |= u128::of(square).when(attackers.any());
        }
        (attacked & royals).any() || heirs.any() && attacked & heirs == heirs
    }

    fn kings_face(&self, position: &Position, occupied: u128, filled: u128) -> bool {
        let us = position.state.side;
        let own = position.pieces(us, Kind::KING);
        let own = if (own & !occupied).any() { own & occupied | filled } else { own };
        let mut enemies = (position.pieces(!us, Kind::KING) & occupied & !filled).squares();
        enemies.any(|king| (self.sliders.rook(king, occupied) & own).any())
    }

    /// Whether the move gives a check that the rules forbid.
    #[inline(always)]
    pub(super) fn breaks_ban(&self, position: &Position, candidate: Move) -> bool {
        let rules = &self.definition;
        let is_drop = candidate.move_type() == MoveType::Drop;
        (rules.moves.bans_checks || rules.drops.bans_checks && is_drop)
            && self.checks_king(position, candidate)
    }

    #[inline(never)]
    pub(super) fn checks_king(&self, position: &Position, candidate: Move) -> bool {
        let mut after = *position;
        self.rearrange(&mut after, candidate);
        self.is_king_attacked(&after, !position.state.side)
    }

    /// What a capture blows up besides its victim. Pawns that stand by are spared.
    #[inline(always)]
    pub fn blast(&self, position: &Position, capture: Move) -> u128 {
        let centre = u128::of(capture.to()).when(!self.blast_immune.has(capture.becomes()));
        self.bystanders(position, capture.to()) | centre
    }

    #[inline(always)]
    pub fn bystanders(&self, position: &Position, centre: SquareIndex) -> u128 {
        let spared = position.all_of(self.blast_immune.with(Kind::PAWN));
        self.neighbours[centre] & position.men() & !spared
    }
}
