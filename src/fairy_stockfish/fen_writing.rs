//! Writes FEN and SFEN as Fairy-Stockfish does.

use super::Board;
use crate::board::{Colour, Square};
use crate::engine::Position;
use crate::game::{Cell, Mark, Setup};
use crate::rules::Definition;

/// The choices in writing a FEN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FenStyle {
    /// Marks a promoted pawn with `~` even in a game where it would not go to the hand.
    pub shows_promoted: bool,
    /// In makruk and its kin, the ply at which a player began to count the board's honour. With 0 the
    /// count begins as soon as it may, and with less it has not begun.
    pub count_started: i32,
}

impl Board {
    /// The FEN of the present position.
    pub fn fen(&self, style: FenStyle) -> String {
        self.setup(style).to_string()
    }

    /// The position as shogi's programs write it.
    pub fn sfen(&self, style: FenStyle) -> String {
        let setup = self.setup(style);
        let (fen, held) = (setup.to_string(), Vec::from_iter(setup.held()));
        let runs = held.chunk_by(char::eq).map(|run| match run.len() {
            1 => run[0].to_string(),
            count => format!("{count}{}", run[0]),
        });
        let hands = if held.is_empty() { "-".into() } else { String::from_iter(runs) };
        let side = if setup.side == Colour::White { 'b' } else { 'w' };
        format!(
            "{} {side} {hands} {}",
            fen.split([' ', '[']).next().unwrap_or_default(),
            self.ply() + 1
        )
    }

    /// The FEN with a `*` on each square that the side to move neither holds nor can move to.
    pub fn fog_fen(&self) -> String {
        let (position, mut setup) = (self.position(), self.setup(FenStyle::default()));
        let moves = self.legal_moves().into_iter().filter(|candidate| !candidate.is_castling());
        let own =
            position.pieces().filter(|(_, piece)| piece.colour() == setup.side).map(|it| it.0);
        let seen = Vec::from_iter(own.chain(moves.map(|it| position.details(it).destination())));
        position.variant().squares().filter(|at| !seen.contains(at)).for_each(|at| setup.block(at));
        setup.to_string()
    }

    fn setup(&self, style: FenStyle) -> Setup {
        let (position, memory) = (self.position(), self.memory());
        let mut setup = position.setup();
        for &at in memory.former_pawns.iter().filter(|_| style.shows_promoted) {
            if let (Cell::Piece(letter), Mark::None) = (setup.cell(at), setup.mark(at)) {
                setup.place(at, letter, Mark::FormerPawn);
            }
        }
        if let Some(count) = self.count(style.count_started) {
            (setup.counting_limit, setup.clock) = (Some(count.limit), count.plies);
        }
        if let Some(rules) = self.familiar_rules() {
            setup.en_passant.clone_from(&memory.en_passant);
            if position.variant().is_chess960() {
                setup.castling =
                    Colour::BOTH.map(|side| rights_by_file(position, rules, side)).concat();
            }
        }
        setup
    }
}

/// A side's rights in Chess960: the king if several could be meant, its partners, and the other gates.
fn rights_by_file(position: &Position, rules: &Definition, side: Colour) -> String {
    let coordinate = |index| position.variant().game().coordinate(index);
    let plans = position.inner().castling_plans(side);
    let partners = Vec::from_iter(plans.iter().map(|plan| coordinate(plan.0)));
    let king = rules.pieces.get(&rules.sides[side].castling_king).map(|piece| piece.letter);
    let own = Vec::from_iter(position.pieces().filter(|(_, piece)| piece.colour() == side));
    let is_level = |at: Square| partners.first().is_some_and(|partner| partner.rank == at.rank);
    let kings = own.iter().filter(|&&(at, piece)| Some(piece.letter()) == king && is_level(at));
    let kings = Vec::from_iter(kings.map(|it| it.0));
    let home = kings.iter().find(|at| at.file == rules.castling_king_file).or(kings.first());
    let can_gate =
        !rules.gates_pieces() || rules.drops.captures_to_hand || !position.hand(side).is_empty();
    let mut gates = position.gates();
    gates.retain(|gate| can_gate && !partners.contains(gate) && own.iter().any(|it| it.0 == *gate));
    let squares = home.filter(|_| kings.len() > 1).into_iter().chain(&partners).chain(&gates);
    squares.map(|at| side.letter(at.file_letter())).collect()
}
