//! Which input of a network each piece on each square is.

use super::{Domain, Mismatch};
use crate::board::{Colour, PerColour, PerSquare, Size, Square, SquareIndex};
use crate::eval::Evaluated;
use crate::game::{Placed, Ruleset};
use crate::rules::Kind;

/// The board as one side sees it: turned to face that side, and mirrored if need be so that its
/// king is on the right half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    pub side: Colour,
    pub mirrored: bool,
}

impl Perspective {
    /// Where a square of a rectangular board appears.
    pub fn turn(self, at: Square, size: Size) -> Square {
        let flips = (self.side == Colour::Black) != self.mirrored;
        let file = if flips { size.files - 1 - at.file } else { at.file };
        Square::new(file, size.relative_rank(self.side, at.rank))
    }
}

/// The inputs of both sides, for one way of mirroring their views.
pub struct Views {
    first_inputs: PerColour<[PerColour<u16>; Kind::TABLE]>,
    cells: PerSquare<PerColour<u16>>,
    pub mirrored: PerColour<bool>,
}

impl Views {
    fn new<G: Evaluated>(
        domain: &Domain,
        game: &G,
        squares: &[SquareIndex],
        mirrored: PerColour<bool>,
    ) -> Self {
        let mut views =
            Self { first_inputs: PerColour::default(), cells: PerSquare::default(), mirrored };
        for side in Colour::BOTH {
            let view = Perspective { side, mirrored: mirrored[side] };
            for kind in game.kinds() {
                let letter = game.letter(game.kind_in_view(kind, view));
                for owner in Colour::BOTH {
                    let first = domain.first_input(letter, owner == side);
                    views.first_inputs[owner][kind.index()][side] = first as u16;
                }
            }
            for (cell, &square) in (0..).zip(squares) {
                // Each view is its own inverse.
                views.cells[game.square_in_view(square, view)][side] = cell;
            }
        }
        views
    }

    #[inline(always)]
    pub fn input(&self, side: Colour, piece: Placed) -> u16 {
        self.first_inputs[piece.colour][piece.kind.index()][side] + self.cells[piece.square][side]
    }
}

pub struct Layout {
    /// By whether White's view is mirrored, and whether Black's is.
    views: [[Views; 2]; 2],
    /// Whether a side with its king here sees the board mirrored.
    mirrored: PerColour<PerSquare<bool>>,
}

impl Layout {
    /// Fails if the game is not within the domain.
    pub fn new<G: Evaluated>(domain: &Domain, game: &G) -> Result<Self, Mismatch> {
        domain.check_covers(&game.domain().named_as_in(domain, game.forebears()))?;
        let squares = game.squares();
        let mirrored = PerColour::from_fn(|side| {
            let file = |king: SquareIndex, mirrored: bool| {
                game.coordinate(game.square_in_view(king, Perspective { side, mirrored })).file
            };
            PerSquare::from_fn(|king| {
                domain.mirrors() && squares.contains(&king) && file(king, true) > file(king, false)
            })
        });
        let views = |white: bool, black: bool| {
            Views::new(domain, game, &squares, PerColour([white, black]))
        };
        let views =
            [[views(false, false), views(false, true)], [views(true, false), views(true, true)]];
        Ok(Self { views, mirrored })
    }

    #[inline(always)]
    pub fn views<G: Ruleset>(&self, game: &G, position: &G::Position) -> &Views {
        let mirrored = |side: Colour| usize::from(self.mirrored[side][game.king(position, side)]);
        &self.views[mirrored(Colour::White)][mirrored(Colour::Black)]
    }
}
