//! The hexagon of 61 cells that Stations is played on, in axial coordinates, as one `u64`.
//!
//! Cells are numbered rank by rank, so each of the six directions only raises or only lowers the
//! index, and a ray's first blocker is its lowest or its highest bit.

use std::sync::LazyLock;

use super::bits::Bits;
use super::geometry::{Geometry, Ranks};
use super::square::{Square, SquareIndex};
use super::tiling::{Offset, Tiling};

pub const CELLS: usize = 61;
pub const ALL: u64 = (1 << CELLS) - 1;
const RADIUS: i32 = 4;

pub fn geometry() -> Geometry {
    static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
        let cells = Geometry::regular_hexagon(RADIUS as u8 + 1, Ranks::Straight);
        Geometry::hexagons(&cells, Ranks::Straight).expect("it is small")
    });
    *GEOMETRY
}

/// One of N, NE, SE, S, SW and NW, numbered clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn opposite(self) -> Self {
        Self((self.0 + 3) % 6)
    }

    pub const fn offset(self) -> Offset {
        Tiling::Hexagons.edges()[self.index()]
    }

    /// The step in files and ranks.
    pub const fn step(self) -> (i32, i32) {
        [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)][self.index()]
    }

    pub const fn name(self) -> &'static str {
        ["N", "NE", "SE", "S", "SW", "NW"][self.index()]
    }
}

const fn exists(file: i32, rank: i32) -> bool {
    0 <= file && file < 9 && 0 <= rank && rank < 9 && (file - rank).abs() <= RADIUS
}

/// How many steps it takes to go so many files and ranks.
const fn steps(files: i32, ranks: i32) -> i32 {
    (files.abs() + ranks.abs() + (files - ranks).abs()) / 2
}

struct Tables {
    coordinates: [Square; 64],
    cells: [[u8; 9]; 9],
    rays: [[u64; 6]; 64],
    neighbours: [u64; 64],
    within_two: [u64; 64],
    rings: [u8; 64],
}

static TABLES: Tables = {
    let mut tables = Tables {
        coordinates: [Square::new(0, 0); 64],
        cells: [[0; 9]; 9],
        rays: [[0; 6]; 64],
        neighbours: [0; 64],
        within_two: [0; 64],
        rings: [0; 64],
    };
    let (mut place, mut cell) = (0, 0);
    while place < 81 {
        let (file, rank) = (place % 9, place / 9);
        if exists(file as i32, rank as i32) {
            tables.coordinates[cell] = Square::new(file as u8, rank as u8);
            tables.cells[file][rank] = cell as u8;
            tables.rings[cell] = steps(file as i32 - RADIUS, rank as i32 - RADIUS) as u8;
            cell += 1;
        }
        place += 1;
    }
    let mut ray = 0;
    while ray < CELLS * 6 {
        let (cell, direction) = (ray / 6, ray % 6);
        let (at, (files, ranks)) = (tables.coordinates[cell], Direction::ALL[direction].step());
        let (mut file, mut rank) = (at.file as i32 + files, at.rank as i32 + ranks);
        while exists(file, rank) {
            let bit = 1 << tables.cells[file as usize][rank as usize];
            if tables.rays[cell][direction] == 0 {
                tables.neighbours[cell] |= bit;
            }
            tables.rays[cell][direction] |= bit;
            (file, rank) = (file + files, rank + ranks);
        }
        ray += 1;
    }
    let mut pair = 0;
    while pair < CELLS * CELLS {
        let (cell, other) = (pair / CELLS, pair % CELLS);
        if tables.neighbours[cell] & tables.neighbours[other] != 0 {
            tables.within_two[cell] |= 1 << other;
        }
        pair += 1;
    }
    tables
};

pub fn cell(at: Square) -> Option<SquareIndex> {
    exists(at.file.into(), at.rank.into())
        .then(|| SquareIndex::new(TABLES.cells[usize::from(at.file)][usize::from(at.rank)].into()))
}

#[inline(always)]
pub fn coordinate(cell: SquareIndex) -> Square {
    TABLES.coordinates[cell.index() % 64]
}

#[inline(always)]
pub fn neighbours(cell: SquareIndex) -> u64 {
    TABLES.neighbours[cell.index() % 64]
}

/// Every cell from `cell` to the edge.
#[inline(always)]
pub fn ray(cell: SquareIndex, direction: Direction) -> u64 {
    TABLES.rays[cell.index() % 64][direction.index()]
}

/// The cell itself and those up to two steps from it.
#[inline(always)]
pub fn within_two(cell: SquareIndex) -> u64 {
    TABLES.within_two[cell.index() % 64]
}

/// The cells of a ray up to and including its first occupied one.
#[inline(always)]
pub fn slide(cell: SquareIndex, direction: Direction, occupied: u64) -> u64 {
    let ray = ray(cell, direction);
    let blockers = ray & occupied;
    ray & if direction.0 < 3 { blockers.lowest_and_below() } else { blockers.highest_and_above() }
}

/// The number of steps between two cells.
pub fn distance(from: SquareIndex, to: SquareIndex) -> i32 {
    let (from, to) = (coordinate(from), coordinate(to));
    steps(i32::from(to.file) - i32::from(from.file), i32::from(to.rank) - i32::from(from.rank))
}

/// The number of steps from the centre.
#[inline(always)]
pub fn ring(cell: SquareIndex) -> i32 {
    TABLES.rings[cell.index() % 64].into()
}

/// The cell after half a turn of the board.
pub fn rotated(cell: SquareIndex) -> SquareIndex {
    SquareIndex::new(CELLS - 1 - cell.index())
}

/// The cell reflected in the e-file.
pub fn mirrored(original: SquareIndex) -> SquareIndex {
    let at = coordinate(original);
    cell(Square::new(8 - at.file, at.rank + 4 - at.file)).expect("the hexagon is symmetric")
}

/// Repeats a block for each direction, unrolled so that the direction is a constant in it.
macro_rules! for_each_direction {
    ($direction:ident => $body:block) => {
        $crate::board::hex::for_each_direction!(@each $direction $body 0 1 2 3 4 5)
    };
    (@each $direction:ident $body:block $($index:literal)*) => {{
        $({
            let $direction = $crate::board::hex::Direction::ALL[$index];
            $body
        })*
    }};
}
pub(crate) use for_each_direction;
