//! What each piece reaches from each square, found by asking the move tables on a few boards.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::board::{Bits, Colour, Layout, PerColour, Square, SquareIndex};
use crate::eval::Evaluated;
use crate::eval::nnue::{Domain, Perspective};
use crate::game::{Cell, Setup};
use crate::rules::{Definition, Kind, PieceKey};

/// The crowded boards. Each square is occupied on a quarter of them.
const CROWDS: usize = 32;

/// Where a piece could go without capturing, and where it could capture.
pub struct Reach<B> {
    pub steps: B,
    pub attacks: B,
}

/// How a piece on one cell bears on another.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Target {
    pub cell: usize,
    /// The shares of the crowded boards on which it could step there, and capture there.
    pub step: f32,
    pub attack: f32,
    pub is_attacked_on_empty_board: bool,
}

/// One kind of piece, as its owner sees it or as the opponent does.
pub(super) struct Piece {
    pub slot: PieceKey,
    pub kind: Kind,
    pub owner: Colour,
    pub is_own: bool,
    /// The square that each cell of the viewer's is.
    pub squares: Vec<Square>,
    /// From each cell.
    pub targets: Vec<Vec<Target>>,
}

pub struct Survey<'a> {
    pub(super) rules: &'a Definition,
    pub(super) start: &'a Setup,
    pub(super) domain: Domain,
    /// Where each cell lies.
    pub(super) cells: Vec<Square>,
    /// In centipawns, by kind.
    pub(super) values: [i32; Kind::TABLE],
    pub(super) pieces: Vec<Piece>,
}

type ReachOf<'a, B> = &'a dyn Fn(Colour, Kind, SquareIndex, B) -> Reach<B>;

impl<'a> Survey<'a> {
    /// `reach` is asked about a side's piece on a square, with some squares occupied.
    pub fn new<G: Evaluated>(
        game: &G,
        rules: &'a Definition,
        start: &'a Setup,
        layout: &Layout<G::Set>,
        reach: ReachOf<'_, G::Set>,
    ) -> Self {
        let views = PerColour::from_fn(|side| {
            let view = game.squares_in_view(Perspective { side, mirrored: false });
            Vec::from_iter(layout.all.squares().map(view))
        });
        let crowds = crowds(layout.all);
        let mut survey = Self {
            rules,
            start,
            domain: game.domain(),
            cells: layout.all.squares().map(|at| layout.square(at)).collect(),
            values: std::array::from_fn(|kind| game.value(Kind::new(kind))),
            pieces: Vec::new(),
        };
        for (&slot, (kind, _)) in rules.pieces.keys().zip(rules.kinds()) {
            // Both colours share a piece's inputs, so a side that starts with it stands for both.
            let has = |side: Colour| survey.count(side, slot) > 0;
            let owner = if has(Colour::Black) && !has(Colour::White) {
                Colour::Black
            } else {
                Colour::White
            };
            for viewer in Colour::BOTH {
                let view = &views[viewer];
                survey.pieces.push(Piece {
                    slot,
                    kind,
                    owner,
                    is_own: viewer == owner,
                    squares: view.iter().map(|&at| layout.square(at)).collect(),
                    targets: targets(view, &crowds, &|from, full| reach(owner, kind, from, full)),
                });
            }
        }
        survey
    }

    /// How many of a piece a side starts with, on the board or in hand.
    pub(super) fn count(&self, side: Colour, slot: PieceKey) -> usize {
        let letter = side.letter(self.rules.pieces[&slot].letter);
        self.start.cells().filter(|&(_, cell)| cell == Cell::Piece(letter)).count()
            + self.start.held().filter(|&held| held == letter).count()
    }
}

fn crowds<B: Bits>(board: B) -> [B; CROWDS] {
    let (mut crowds, mut generator) = ([B::EMPTY; CROWDS], ChaCha8Rng::seed_from_u64(0));
    for square in board.squares() {
        crowds.shuffle(&mut generator);
        crowds[..CROWDS / 4].iter_mut().for_each(|crowd| *crowd |= B::of(square));
    }
    crowds
}

/// `view` has the square of each cell.
fn targets<B: Bits>(
    view: &[SquareIndex],
    crowds: &[B],
    reach: &dyn Fn(SquareIndex, B) -> Reach<B>,
) -> Vec<Vec<Target>> {
    let of_origin = |&from: &SquareIndex| {
        let (mut all, share) = ([Target::default(); SquareIndex::COUNT], 1.0 / CROWDS as f32);
        for &crowd in crowds {
            let Reach { steps, attacks } = reach(from, crowd | B::of(from));
            (steps & !crowd).squares().for_each(|to| all[to.index()].step += share);
            attacks.squares().for_each(|to| all[to.index()].attack += share);
        }
        for to in reach(from, B::of(from)).attacks.squares() {
            all[to.index()].is_attacked_on_empty_board = true;
        }
        let reached =
            view.iter().enumerate().filter(|(_, to)| all[to.index()] != Target::default());
        reached.map(|(cell, to)| Target { cell, ..all[to.index()] }).collect()
    };
    view.iter().map(of_origin).collect()
}
