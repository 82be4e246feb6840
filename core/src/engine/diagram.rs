//! Positions drawn in text.

use std::fmt;

use super::Position;
use crate::board::{PerColour, Square, hex};
use crate::game::{Cell, Mark, Setup};

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.setup();
        let rows = if self.variant().is_stations() { hexagon(&setup) } else { rectangle(&setup) };
        rows.iter().try_for_each(|row| writeln!(formatter, "{}", row.trim_end()))
    }
}

fn symbol(cell: Cell) -> char {
    match cell {
        Cell::Empty => '.',
        Cell::Blocked => '*',
        Cell::Piece(letter) => letter,
    }
}

fn rectangle(setup: &Setup) -> Vec<String> {
    let row = |label: String, cell: &dyn Fn(u8) -> String| {
        (0..setup.size.files)
            .fold(format!("{label:>2} "), |row, file| format!("{row}{:>2}", cell(file)))
    };
    let cell = |at: Square| {
        let sign = if setup.mark(at) == Mark::Promoted { "+" } else { "" };
        format!("{sign}{}", symbol(setup.cell(at)))
    };
    let ranks = (0..setup.size.ranks)
        .rev()
        .map(|rank| row((rank + 1).to_string(), &|file| cell(Square { file, rank })));
    let files = row(String::new(), &|file| Square::new(file, 0).file_letter().into());
    let hands = setup.hands.iter().filter(|it| !it.is_empty()).map(|it| format!("In hand: {it}"));
    let checks = setup
        .checks_left
        .map(|PerColour([white, black])| format!("Checks to give: White {white}, Black {black}"));
    ranks.chain([files]).chain(hands).chain(checks).collect()
}

/// Files are upright. A rank runs down to the right from its number.
fn hexagon(setup: &Setup) -> Vec<String> {
    const FILE_WIDTH: i32 = 4;
    let mut canvas = vec![vec![' '; 10 * FILE_WIDTH as usize]; 19];
    let mut draw = |file: i32, rank: i32, symbol: char| {
        canvas[(12 - 2 * rank + file) as usize][((file + 1) * FILE_WIDTH) as usize] = symbol;
    };
    for (at, cell) in setup.cells().filter(|&(at, _)| hex::cell(at).is_some()) {
        draw(at.file.into(), at.rank.into(), symbol(cell));
    }
    for index in 0..9_u8 {
        let edge = (i32::from(index) - 4).max(0) - 1;
        draw(index.into(), edge, Square::new(index, 0).file_letter());
    }
    // A rank's number stands where its next cell to the north-west would be.
    canvas.insert(0, vec![' '; canvas[0].len()]);
    for rank in 0..9_i32 {
        let file = (rank - 4).max(0) - 1;
        let (row, column) = (13 - 2 * rank + file, (file + 1) * FILE_WIDTH);
        canvas[row as usize][column as usize] = char::from(b'1' + rank as u8);
    }
    canvas.into_iter().map(String::from_iter).collect()
}
