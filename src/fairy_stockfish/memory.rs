//! What Fairy-Stockfish keeps of a position although no rule depends on it.

use super::familiar_rules;
use crate::board::{Colour, Offset, Square};
use crate::engine::{MoveDetails, Piece, Position};
use crate::game::{Cell, Mark, Move, MoveType, Setup};
use crate::rules::betza::Route;
use crate::rules::{Definition, Kind, PieceKey};

#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The squares of the pieces that have promoted as pawns do.
    pub former_pawns: Vec<Square>,
    /// The en passant field, which may name squares on which no capture is legal.
    pub en_passant: Vec<Square>,
    /// What the last move has captured, as it was before any promotion.
    pub captive: Option<Piece>,
}

impl Memory {
    /// What a FEN says, of which `position` is the reading.
    pub fn of(setup: &Setup, position: &Position) -> Self {
        let squares = setup.geometry.coordinates();
        let mut en_passant = setup.en_passant.clone();
        let rules = familiar_rules(position.variant());
        en_passant.retain(|&at| rules.is_some_and(|rules| is_plausible(rules, setup, at)));
        let former_pawns = squares.filter(|&at| setup.mark(at) == Mark::FormerPawn).collect();
        Self { former_pawns, en_passant, captive: None }
    }

    /// `rules` are the game's, if it is a familiar one.
    pub fn after(
        &self,
        rules: Option<&Definition>,
        before: &Position,
        played: Move,
        after: &Position,
    ) -> Self {
        let details = before.details(played);
        let (from, to) = (details.origin(), details.destination());
        let is_former_pawn = played.is_promotion()
            && played.move_type() != MoveType::PiecePromotion
            || self.former_pawns.contains(&from);
        let mut former_pawns = self.former_pawns.clone();
        former_pawns.retain(|&at| at != from && at != to);
        former_pawns.extend(is_former_pawn.then_some(to));
        if played.is_capture() {
            former_pawns.retain(|&at| after.piece_on(at).is_some());
        }
        let en_passant = rules.map(|rules| crossed(rules, played, &details, after));
        let captive = details.captured().map(|victim| {
            let rules = before.variant().definition().filter(|_| self.former_pawns.contains(&to));
            let pawn = rules.and_then(|rules| {
                rules.pieces.get(rules.sides[victim.colour()].fairy.promoting.first()?)
            });
            Piece::new(victim.colour(), pawn.map_or(victim.letter(), |pawn| pawn.letter))
        });
        Self { former_pawns, en_passant: en_passant.unwrap_or_default(), captive }
    }
}

/// The squares between two that are in line. Any others have none.
pub fn between(from: Square, to: Square) -> Vec<Square> {
    let (files, ranks) = (from.file.abs_diff(to.file), from.rank.abs_diff(to.rank));
    let steps = if files == 0 || ranks == 0 || files == ranks { files.max(ranks) } else { 0 };
    let towards = |start: u8, end: u8, step: u8| {
        start.wrapping_add_signed(end.cmp(&start) as i8 * step as i8)
    };
    let at = |step: u8| {
        Square::new(towards(from.file, to.file, step), towards(from.rank, to.rank, step))
    };
    (1..steps).map(at).collect()
}

/// The en passant field after a move. Unless other pieces than pawns capture so, a pawn's long step
/// counts only beside an enemy pawn, pinned or not. Any other piece has its own square named as well.
fn crossed(
    rules: &Definition,
    played: Move,
    details: &MoveDetails,
    after: &Position,
) -> Vec<Square> {
    let (from, to, them) = (details.origin(), details.destination(), after.side_to_move());
    let is_pawn = played.mover() == Kind::PAWN;
    let is_long_step = played.move_type() == MoveType::Plain
        && if is_pawn { from.file == to.file } else { is_initial_move(rules, details) };
    let mut squares = if is_long_step { between(from, to) } else { Vec::new() };
    squares.extend((is_long_step && !is_pawn).then_some(to));
    squares.sort_by_key(|at| (at.rank, at.file));
    squares.retain(|&at| {
        rules.sides[them].en_passant_region.contains(at)
            && (!is_pawn
                || details.wall() != Some(at)
                    && (others_capture(rules, them) || pawn_attacks(rules, &after.setup(), at)))
    });
    squares
}

fn is_initial_move(rules: &Definition, details: &MoveDetails) -> bool {
    let piece = rules.slot_of(details.piece).map(|slot| &rules.pieces[&slot].betza);
    let (from, to) = (details.origin(), details.destination());
    let is_long = from.file.abs_diff(to.file) > 1 || from.rank.abs_diff(to.rank) > 1;
    piece.filter(|betza| is_long && betza.has_initial_moves()).is_some_and(|betza| {
        let [from, to] = [from, to].map(|at| rules.geometry.point(at));
        let step = (to + from * -1) * details.piece().colour().sign();
        let leads_there =
            |routes: Vec<Route>| routes.iter().any(|it| it.to == step && it.modes.moves);
        leads_there(betza.initial_routes()) && !leads_there(betza.routes())
    })
}

fn others_capture(rules: &Definition, side: Colour) -> bool {
    rules.sides[side].fairy.taking_en_passant.iter().any(|&slot| slot != PieceKey::PAWN)
}

/// Whether a side has a pawn at an offset from a square, as the side to move sees it.
fn has_pawn(rules: &Definition, setup: &Setup, side: Colour, at: Square, offset: Offset) -> bool {
    let pawn = rules.pieces.get(&PieceKey::PAWN).map(|it| Cell::Piece(side.letter(it.letter)));
    rules
        .geometry
        .step(at, offset * setup.side.sign())
        .is_some_and(|at| Some(setup.cell(at)) == pawn)
}

/// Whether a pawn of the side to move attacks a square.
fn pawn_attacks(rules: &Definition, setup: &Setup, at: Square) -> bool {
    [-1, 1].into_iter().any(|right| has_pawn(rules, setup, setup.side, at, Offset::new(right, -1)))
}

/// Whether a square of a FEN's en passant field is kept. Only the plainest games look at the pieces.
fn is_plausible(rules: &Definition, setup: &Setup, at: Square) -> bool {
    const PLAIN: [&str; 10] = [
        "pawn",
        "knight",
        "bishop",
        "rook",
        "queen",
        "king",
        "immobile",
        "commoner",
        "archbishop",
        "chancellor",
    ];
    let us = setup.side;
    let is_plain = rules.pieces.keys().all(|slot| PLAIN.contains(&&*slot.key()))
        && rules.pieces.get(&PieceKey::KING).is_none_or(|king| king.betza.text() == "K")
        && rules.sides.0.iter().all(|side| side.fairy.mobility.is_empty())
        && !others_capture(rules, us);
    let is_free = |at: Square| !matches!(setup.cell(at), Cell::Piece(_));
    let fits_pieces = || {
        pawn_attacks(rules, setup, at)
            && (1..=2).any(|ranks| has_pawn(rules, setup, !us, at, Offset::new(0, -ranks)))
            && is_free(at)
            && rules.geometry.step(at, Offset::new(0, us.sign())).is_none_or(is_free)
    };
    rules.geometry.contains(at)
        && rules.sides[us].en_passant_region.contains(at)
        && (!is_plain || fits_pieces())
}
