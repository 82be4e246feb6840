//! Fairy-Stockfish's rule of thumb for too little material. It goes by the pieces' keys, where
//! Circlet's own looks at their moves.

use super::{Board, checks_king, key_of};
use crate::board::{Colour, Square};
use crate::engine::Position;
use crate::rules::{Definition, Fate, PieceKey, Region};

/// What a kind of piece can do for a mate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is a king, or never gets near the enemy's.
    Idle,
    /// It mates without help. A custom piece is taken to.
    Major,
    /// It keeps to squares of one colour.
    Bound,
    /// It mates only with another piece on the board.
    Minor,
}

impl Board {
    /// Whether a side has too little material to win.
    pub fn has_insufficient_material(&self, side: Colour) -> bool {
        let position = self.position();
        match self.familiar_rules() {
            Some(rules) => {
                let pieces = position.pieces().filter_map(|(at, piece)| {
                    Some(Man {
                        at,
                        colour: piece.colour(),
                        slot: key_of(position.variant(), piece)?,
                    })
                });
                let census = Census { position, rules, side, men: pieces.collect() };
                !census.has_other_goal() && !census.could_mate()
            }
            None => position.has_insufficient_material(side),
        }
    }
}

struct Man {
    at: Square,
    colour: Colour,
    slot: PieceKey,
}

/// The pieces on the board, and the side whose chances are in question.
struct Census<'a> {
    position: &'a Position,
    rules: &'a Definition,
    side: Colour,
    men: Vec<Man>,
}

impl Census<'_> {
    fn own(&self) -> impl Iterator<Item = &Man> {
        self.men.iter().filter(|man| man.colour == self.side)
    }

    fn has_other_goal(&self) -> bool {
        let (rules, ours) = (self.rules, &self.rules.sides[self.side].fairy);
        let is_runner = |man: &Man| [PieceKey::ANY, man.slot].contains(&ours.flag_piece);
        rules.drops.captures_to_hand
            || !self.position.hand(self.side).is_empty()
            || rules.goals.extinction.fate.is_some() && !rules.goals.extinction.is_royal
            || rules.repetition_rule > 0 && rules.goals.repetition != Fate::Draw
            || ours.flag_region != Region::NOWHERE && self.own().any(is_runner)
    }

    fn could_mate(&self) -> bool {
        let (rules, ours) = (self.rules, &self.rules.sides[self.side]);
        let is_major = |slot: PieceKey| rules.has(slot) && self.role(slot) == Role::Major;
        let promotes = |man: &Man| {
            ours.fairy.promoting.contains(&man.slot)
                && ours.promotions.iter().any(|&it| is_major(it))
        };
        if self.own().any(|man| is_major(man.slot) || promotes(man)) {
            return true;
        }
        // An enemy piece that could not mate may still be in its king's way.
        let is_idle = |man: &&Man| {
            man.slot == PieceKey::KING
                || man.colour == self.side && self.role(man.slot) == Role::Idle
        };
        let (bound, free): (Vec<&Man>, Vec<&Man>) = self
            .men
            .iter()
            .filter(|man| !is_idle(man))
            .partition(|man| self.role(man.slot) == Role::Bound);
        let unbound = free.len() + self.position.walls().len();
        let has_both_colours = bound
            .iter()
            .any(|man| rules.geometry.shade(man.at) != rules.geometry.shade(bound[0].at));
        let has_own = |men: &[&Man]| men.iter().any(|man| man.colour == self.side);
        let stalemate_decides = self.stalemate_decides();
        let needs_no_help =
            stalemate_decides || rules.goals.counts_checks || rules.moves.king_stands;
        let has_odd_king =
            rules.pieces.get(&PieceKey::KING).is_some_and(|it| it.betza.text() != "K");
        has_own(&bound) && (has_both_colours || unbound > 0 || needs_no_help)
            || has_own(&free) && (bound.len() + unbound > 1 || needs_no_help)
            || stalemate_decides
                && has_odd_king
                && self.own().any(|man| man.slot == PieceKey::KING)
                && self.meets_king(PieceKey::KING)
    }

    fn role(&self, slot: PieceKey) -> Role {
        let extinction = &self.rules.goals.extinction;
        let cannot_capture =
            extinction.is_royal && self.rules.moves.explodes && extinction.pieces.contains(&slot);
        match &*slot.key() {
            _ if slot == PieceKey::KING || cannot_capture || !self.meets_king(slot) => Role::Idle,
            _ if slot.is_custom() => Role::Major,
            "rook" | "queen" | "archbishop" | "chancellor" | "amazon" | "silver" | "gold"
            | "commoner" | "centaur" | "bers" => Role::Major,
            "bishop" | "fers" | "alfil" | "fersAlfil" | "elephant" => Role::Bound,
            _ => Role::Minor,
        }
    }

    /// Whether the side's piece and the enemy king may stand on some same square.
    fn meets_king(&self, slot: PieceKey) -> bool {
        let allows = |side: Colour, slot: PieceKey, at: Square| {
            self.rules.sides[side]
                .fairy
                .mobility
                .get(&slot)
                .is_none_or(|region| region.contains(at))
        };
        self.rules
            .geometry
            .coordinates()
            .any(|at| allows(self.side, slot, at) && allows(!self.side, PieceKey::KING, at))
    }

    /// Whether the game would have a winner if the side to move were stalemated now.
    fn stalemate_decides(&self) -> bool {
        let is_even =
            self.rules.goals.stalemate_by_count && 2 * self.own().count() == self.men.len();
        self.rules.stalemate != Fate::Draw && !is_even
            || self.position.inner().tiebreak().is_some()
            || self.position.is_check() && !checks_king(self.position)
    }
}
