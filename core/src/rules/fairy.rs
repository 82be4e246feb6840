//! The rules beyond those of chess with other pieces: other goals, drops, and special moves.

use std::collections::BTreeMap;

use super::pieces::PieceKey;
use super::{Definition, Fate, Kind, Region};
use crate::board::{Colour, PerColour};

/// Who wins a game that would otherwise be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiebreak {
    MorePieces,
    Always(Colour),
}

/// What happens to a side that runs out of some kind of piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extinction {
    pub fate: Option<Fate>,
    pub pieces: Vec<PieceKey>,
    /// So many or fewer count as none.
    pub count: u32,
    /// How many the opponent must still have.
    pub opponent_count: u32,
    /// The side to move gets one move to do the same to its opponent.
    pub allows_reply: bool,
    /// The last of them may not be left attacked.
    pub is_royal: bool,
    /// Nor may all of them at once.
    pub duple_check: bool,
}

/// How goal squares win. Each side's squares and piece are among its own rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flags {
    pub count: u32,
    /// One piece is enough if no goal square is empty.
    pub wins_if_full: bool,
    /// The opponent gets one more move.
    pub allows_reply: bool,
    pub must_be_safe: bool,
}

/// How a game is won and lost, stalemate and the counts of moves and repetitions apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goals {
    pub checkmate: Fate,
    /// The fate of stalemate is that of the side with fewer pieces.
    pub stalemate_by_count: bool,
    /// For the side to move.
    pub repetition: Fate,
    pub repetition_is_for_white: bool,
    pub bans_perpetual_check: bool,
    pub bans_pawn_drop_mate: bool,
    pub counts_checks: bool,
    pub ends_on_full_board: bool,
    pub tiebreak: Option<Tiebreak>,
    pub extinction: Extinction,
    pub flags: Flags,
}

impl Default for Goals {
    fn default() -> Self {
        Self {
            checkmate: Fate::Loss,
            stalemate_by_count: false,
            repetition: Fate::Draw,
            repetition_is_for_white: false,
            bans_perpetual_check: false,
            bans_pawn_drop_mate: false,
            counts_checks: false,
            ends_on_full_board: false,
            tiebreak: None,
            extinction: Extinction::default(),
            flags: Flags {
                count: 1,
                wins_if_full: false,
                allows_reply: false,
                must_be_safe: false,
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drops {
    pub allowed: bool,
    pub captures_to_hand: bool,
    /// A promoted piece goes to the hand as it is.
    pub keeps_promotions: bool,
    pub is_compulsory: bool,
    /// What must be dropped, if not any piece.
    pub compulsory_piece: Option<PieceKey>,
    pub bans_checks: bool,
    pub pawns_on_first_rank: bool,
    pub pawns_in_promotion_region: bool,
    pub rooks_on_first_rank_only: bool,
    pub bishops_on_both_colours: bool,
    pub may_be_promoted: bool,
    /// The piece of which a file may hold only so many.
    pub undoubled: Option<PieceKey>,
    /// How many, if not one.
    pub most_in_file: Option<u32>,
    pub give_castling_rights: bool,
}

/// Promotion of each piece to one other, as in shogi.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PiecePromotion {
    pub forms: BTreeMap<PieceKey, PieceKey>,
    pub needs_capture: bool,
    pub is_compulsory: bool,
    pub is_reversible: bool,
}

/// What restricts moves, and what they do besides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveRules {
    pub bans_checks: bool,
    pub must_capture: bool,
    pub explodes: bool,
    pub blast_immune: Vec<PieceKey>,
    /// These cannot capture their own kind.
    pub mutually_immune: Vec<PieceKey>,
    /// The kings may not face each other along an open rank or file.
    pub flying_general: bool,
    /// A king in check may move only to take its checker.
    pub king_stands: bool,
    /// From this rank on, counted from its own edge, a soldier also steps sideways.
    pub soldier_rank: u8,
    pub piece_promotion: PiecePromotion,
}

/// Those of these rules that may differ between White and Black.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FairySide {
    /// The pieces that promote as pawns do. A promoted one goes to the hand as the first.
    pub promoting: Vec<PieceKey>,
    pub taking_en_passant: Vec<PieceKey>,
    /// The pieces whose advances restart the count of the move rule.
    pub resetting_clock: Vec<PieceKey>,
    pub triple_step_region: Region,
    /// Where a piece may end a move, if not everywhere.
    pub mobility: BTreeMap<PieceKey, Region>,
    pub drop_region: Region,
    pub may_pass: bool,
    pub passes_on_stalemate: bool,
    pub flag_piece: PieceKey,
    pub flag_region: Region,
    /// By wing.
    pub wins_by_castling: [bool; 2],
}

impl Default for FairySide {
    fn default() -> Self {
        Self {
            promoting: vec![PieceKey::PAWN],
            taking_en_passant: vec![PieceKey::PAWN],
            resetting_clock: vec![PieceKey::PAWN],
            triple_step_region: Region::NOWHERE,
            mobility: BTreeMap::new(),
            drop_region: Region::EVERYWHERE,
            may_pass: false,
            passes_on_stalemate: false,
            flag_piece: PieceKey::ANY,
            flag_region: Region::NOWHERE,
            wins_by_castling: [false; 2],
        }
    }
}

impl Definition {
    pub fn has(&self, slot: PieceKey) -> bool {
        self.pieces.contains_key(&slot)
    }

    pub fn has_hands(&self) -> bool {
        self.drops.allowed || self.drops.captures_to_hand
    }

    pub fn has_flags(&self) -> bool {
        self.sides.0.iter().any(|side| side.fairy.flag_region != Region::NOWHERE)
    }

    pub fn has_extinction(&self) -> bool {
        let rule = &self.goals.extinction;
        (rule.fate.is_some() || rule.is_royal)
            && rule.pieces.iter().any(|&slot| slot == PieceKey::ANY || self.has(slot))
    }

    /// Each piece that has a promoted form, with that form.
    pub fn promoted_forms(&self) -> impl Iterator<Item = (PieceKey, PieceKey)> {
        let forms = self.moves.piece_promotion.forms.iter();
        forms.map(|(&base, &form)| (base, form)).filter(|it| self.has(it.0) && self.has(it.1))
    }

    /// Whether anything but mate, or a fate of stalemate, wins.
    pub fn has_other_goals(&self) -> bool {
        let goals = &self.goals;
        self.has_flags()
            || self.has_extinction()
            || self.sides.0.iter().any(|side| side.fairy.wins_by_castling.contains(&true))
            || goals.checkmate != Fate::Loss
            || goals.repetition != Fate::Draw
            || goals.tiebreak.is_some()
            || goals.stalemate_by_count
            || goals.bans_perpetual_check
            || goals.counts_checks
            || goals.ends_on_full_board
    }

    /// Whether any of Fairy-Stockfish's rules is in effect that the fast generator does not know.
    pub(super) fn uses_fairy_rules(&self) -> bool {
        let moves = &self.moves;
        let is_for_pawns =
            |slots: &Vec<PieceKey>| self.kind_set(slots) == self.kind_set(&[PieceKey::PAWN]);
        let is_special = |colour: Colour| {
            let (side, own) = (&self.sides[colour], &self.sides[colour].fairy);
            ![&own.promoting, &own.taking_en_passant, &own.resetting_clock]
                .into_iter()
                .all(is_for_pawns)
                || [PieceKey::PAWN, PieceKey::KING].iter().any(|it| side.promotions.contains(it))
                || own.triple_step_region != Region::NOWHERE
                || own.mobility.keys().any(|&slot| self.has(slot))
                || own.may_pass
                || own.passes_on_stalemate
        };
        !self.has(PieceKey::KING)
            || self.has_other_goals()
            || self.has_hands()
            || self.promoted_forms().next().is_some()
            || Colour::BOTH.into_iter().any(is_special)
            || self.pieces.values().any(|piece| piece.betza.has_region_moves())
            || moves.bans_checks
            || moves.must_capture
            || moves.explodes
            || moves.flying_general
            || moves.king_stands
            || !moves.mutually_immune.is_empty()
            || moves.soldier_rank > 0 && self.has(PieceKey::SOLDIER)
    }

    /// The king, or in a game without one the piece that people would call so.
    pub fn figurehead(&self) -> Option<Kind> {
        let sole_species = match self.goals.extinction.pieces[..] {
            [slot] if slot != PieceKey::ANY => Some(slot),
            _ => None,
        };
        let stand_ins = self.slot_of('K').into_iter().chain(sole_species);
        let mut stand_ins =
            stand_ins.filter(|slot| self.pieces.get(slot).is_some_and(|it| it.betza.text() == "K"));
        self.kind(PieceKey::KING).or_else(|| self.kind(stand_ins.next()?))
    }

    /// A word for each family of rules that changes what is good in a position.
    pub fn traits(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (goals, fate) = (&self.goals, self.goals.extinction.fate);
        let traits = [
            ("drops", self.has_hands()),
            ("checks", goals.counts_checks),
            ("flags", self.has_flags()),
            ("extinction", self.has_extinction() && fate != Some(Fate::Win)),
            ("giveaway", self.has_extinction() && fate == Some(Fate::Win)),
            ("selfmate", goals.checkmate != Fate::Loss),
            ("captures", self.moves.must_capture),
            ("explosions", self.moves.explodes),
        ];
        traits.into_iter().filter_map(|(word, applies)| applies.then_some(word))
    }

    /// The checks that each side must give from the start position, if its FEN says.
    pub fn stated_checks(&self) -> Option<PerColour<u8>> {
        self.start_fen.split_whitespace().skip(1).find_map(check_counts)
    }
}

/// Reads a FEN's field such as `3+3`.
pub fn check_counts(field: &str) -> Option<PerColour<u8>> {
    let (white, black) = field.split_once('+')?;
    let count = |text: &str| text.parse().ok().filter(|&count| count < 100 && text.len() < 3);
    Some(PerColour([count(white)?, count(black)?]))
}
