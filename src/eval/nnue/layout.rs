//! Which input of a network each piece on each square is.

use super::{Block, Domain, Mismatch, Motif};
use crate::board::{Bits, Colour, Layout as Board, PerColour, Reflection, SquareIndex};
use crate::eval::Evaluated;
use crate::game::{Place, Placed, Ruleset};
use crate::rules::Kind;

/// The board as one side sees it: turned to face that side, and mirrored if need be so that its
/// king is on the right half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    pub side: Colour,
    pub mirrored: bool,
}

impl Perspective {
    /// What tells where each square appears. An outline that cannot be turned so is left as it is.
    pub fn on<B: Bits>(self, board: &Board<B>) -> impl Fn(SquareIndex) -> SquareIndex {
        let lengthways = self.side == Colour::Black;
        let ways = [lengthways != self.mirrored, false]
            .map(|sideways| Reflection { sideways, lengthways });
        let image = ways.into_iter().find_map(|way| board.geometry.reflection(way));
        move |square| {
            image.as_ref().map_or(square, |image| board.index(image(board.square(square))))
        }
    }
}

/// The inputs of both sides, for one way of mirroring their views.
pub struct Views {
    first_inputs: PerColour<[PerColour<u16>; Kind::TABLE]>,
    cells: [PerColour<u16>; Place::TABLE],
    pub mirrored: PerColour<bool>,
}

impl Views {
    fn new<G: Evaluated>(domain: &Domain, game: &G, mirrored: PerColour<bool>) -> Self {
        let mut views =
            Self { first_inputs: PerColour::default(), cells: [PerColour::default(); _], mirrored };
        for side in Colour::BOTH {
            let view = Perspective { side, mirrored: mirrored[side] };
            for kind in game.kinds() {
                let letter = game.letter(game.kind_in_view(kind, view));
                for owner in Colour::BOTH {
                    let first = domain.first_input(letter, owner == side);
                    views.first_inputs[owner][kind.index()][side] = first as u16;
                }
            }
            // Each view is its own inverse.
            let squares = game.squares().squares().map(game.squares_in_view(view)).map(Place::of);
            for (cell, place) in (0..).zip(squares.chain((0..Place::COUNTERS).map(Place::counter)))
            {
                views.cells[place.index()][side] = cell;
            }
        }
        views
    }

    #[inline(always)]
    pub fn input(&self, side: Colour, piece: Placed) -> u16 {
        self.first_inputs[piece.colour][piece.kind.index()][side]
            + self.cells[piece.place.index()][side]
    }

    /// Each side's row for a piece, from a network's `inputs`, whose rows are `width` blocks long.
    #[inline(always)]
    pub fn rows<'a>(&self, inputs: &'a [Block], width: usize, piece: Placed) -> [&'a [Block]; 2] {
        let row = |side: Colour| &inputs[usize::from(self.input(side, piece)) * width..][..width];
        [row(Colour::White), row(Colour::Black)]
    }
}

pub struct Layout {
    /// By whether White's view is mirrored, and whether Black's is.
    views: [[Views; 2]; 2],
    /// Whether a side with its king here sees the board mirrored.
    mirrored: PerColour<[bool; SquareIndex::COUNT]>,
    first_motif: usize,
    sees_motifs: bool,
}

impl Layout {
    /// Fails if the game is not within the domain.
    pub fn new<G: Evaluated>(
        domain: &Domain,
        game: &G,
        sees_motifs: bool,
    ) -> Result<Self, Mismatch> {
        domain.check_covers(&game.domain().named_as_in(domain, game.forebears()))?;
        let mirrored = PerColour::from_fn(|side| {
            let views =
                [false, true].map(|mirrored| game.squares_in_view(Perspective { side, mirrored }));
            let file = |king: SquareIndex, view: usize| game.coordinate(views[view](king)).file;
            let is_on_board =
                |king: SquareIndex| king.index() < G::Set::SQUARES && game.squares().has(king);
            std::array::from_fn(|king| {
                let king = SquareIndex::new(king);
                domain.mirrors() && is_on_board(king) && file(king, 1) > file(king, 0)
            })
        });
        let views = [false, true].map(|white| {
            [false, true].map(|black| Views::new(domain, game, PerColour([white, black])))
        });
        Ok(Self { views, mirrored, first_motif: domain.inputs(), sees_motifs })
    }

    /// Visits the input of each motif for `viewer`, and then that for the other side.
    #[inline(always)]
    pub fn for_each_motif<G: Evaluated>(
        &self,
        game: &G,
        tables: &G::Weights,
        position: &G::Position,
        viewer: Colour,
        mut visit: impl FnMut([u16; 2]),
    ) {
        let input = |motif: Motif, side: Colour| (self.first_motif + motif.input(side)) as u16;
        // The second test is mostly a constant, which spares games without motifs the code.
        if self.sees_motifs && game.motifs().count != 0 {
            game.for_each_motif(
                tables,
                position,
                #[inline(always)]
                |motif| visit([input(motif, viewer), input(motif, !viewer)]),
            );
        }
    }

    #[inline(always)]
    pub fn views<G: Ruleset>(&self, game: &G, position: &G::Position) -> &Views {
        let mirrored =
            |side: Colour| usize::from(self.mirrored[side][game.king(position, side).index()]);
        &self.views[mirrored(Colour::White)][mirrored(Colour::Black)]
    }
}
