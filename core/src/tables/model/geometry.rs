//! A board as numbered cells, and the turns and reflections of its outline.

use crate::board::{Bitboard, Colour, Size, Square, SquareIndex, hex};

/// A set of cells. They are numbered without gaps, unlike a ruleset's squares.
pub type Cells = u128;

/// Where each cell goes.
#[derive(PartialEq, Eq)]
pub struct Transform(Vec<SquareIndex>);

impl Transform {
    pub fn cell(&self, cell: SquareIndex) -> SquareIndex {
        self.0[cell.index()]
    }

    pub fn cells(&self, cells: Cells) -> Cells {
        cells.squares().fold(0, |image, cell| image | Cells::of(self.cell(cell)))
    }

    pub fn undoes(&self, other: &Self) -> bool {
        other.0.iter().enumerate().all(|(cell, &image)| self.cell(image).index() == cell)
    }
}

pub struct Geometry {
    pub size: Size,
    pub squares: Vec<Square>,
    /// The cells that are no walls.
    pub open: Cells,
    /// The first changes nothing, and the second is half a turn. Walls are not considered.
    pub transforms: Vec<Transform>,
    /// For each place within `size`, rank by rank.
    numbers: Vec<Option<SquareIndex>>,
}

impl Geometry {
    pub fn rectangle(size: Size, is_wall: impl Fn(Square) -> bool) -> Self {
        let mut geometry = Self::new(size, size.coordinates().collect());
        geometry.open = geometry.matching(|at| !is_wall(at));
        let transpositions =
            [false, true].into_iter().take(1 + usize::from(size.files == size.ranks));
        for transposes in transpositions {
            for flips in [(false, false), (true, true), (true, false), (false, true)] {
                geometry.add_transform(|at| {
                    let file = if flips.0 { size.files - 1 - at.file } else { at.file };
                    let rank = if flips.1 { size.ranks - 1 - at.rank } else { at.rank };
                    if transposes { Square::new(rank, file) } else { Square::new(file, rank) }
                });
            }
        }
        geometry
    }

    pub fn hexagon() -> Self {
        let squares = hex::ALL.squares().map(hex::coordinate);
        let mut geometry = Self::new(hex::SIZE, squares.collect());
        let sixth_of_a_turn = |at: Square| Square::new(at.rank, at.rank + 4 - at.file);
        for reflects in [false, true] {
            for sixths in [0, 3, 1, 2, 4, 5] {
                geometry.add_transform(|at| {
                    let start = if reflects { Square::new(at.rank, at.file) } else { at };
                    (0..sixths).fold(start, |at, _| sixth_of_a_turn(at))
                });
            }
        }
        geometry
    }

    fn new(size: Size, squares: Vec<Square>) -> Self {
        let number = |at: Square| squares.iter().position(|&it| it == at).map(SquareIndex::new);
        let numbers = size.coordinates().map(number).collect();
        Self { size, open: (1 << squares.len()) - 1, squares, transforms: Vec::new(), numbers }
    }

    fn add_transform(&mut self, image: impl Fn(Square) -> Square) {
        let cells =
            self.squares.iter().map(|&at| self.cell(image(at)).expect("it is on the board"));
        self.transforms.push(Transform(cells.collect()));
    }

    /// The transform that shows the board as a side sees it.
    pub const fn view(viewer: Colour) -> usize {
        viewer as usize
    }

    pub fn cell(&self, at: Square) -> Option<SquareIndex> {
        self.numbers[usize::from(at.rank) * usize::from(self.size.files) + usize::from(at.file)]
    }

    pub fn cells(&self) -> impl Iterator<Item = SquareIndex> + Clone + use<> {
        (0..self.squares.len()).map(SquareIndex::new)
    }

    pub fn matching(&self, test: impl Fn(Square) -> bool) -> Cells {
        let chosen = self.cells().filter(|cell| test(self.squares[cell.index()]));
        chosen.fold(0, |cells, cell| cells | Cells::of(cell))
    }
}
