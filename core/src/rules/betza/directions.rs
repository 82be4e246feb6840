//! What the direction letters select.

use super::{Atom, Offset};
use crate::io::sorting::Sorting;

/// The directions that a leg may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heading {
    /// A first leg: these very leaps.
    Absolute(Vec<Offset>),
    /// A later leg: one bit for each eighth of a turn clockwise from the leg before.
    Turns(u8),
    /// A later leg: whichever leaps bend least.
    Outward,
}

pub const LETTERS: &str = "fblrvsh";
pub const COMPASS: [Offset; 8] = [
    Offset::new(0, 1),
    Offset::new(1, 1),
    Offset::new(1, 0),
    Offset::new(1, -1),
    Offset::new(0, -1),
    Offset::new(-1, -1),
    Offset::new(-1, 0),
    Offset::new(-1, 1),
];

/// An atom's eight leaps, clockwise from the forward one on the right. Straight and diagonal
/// atoms have each of theirs twice.
pub fn octants(Atom(long, short): Atom) -> [Offset; 8] {
    let right = [(short, long), (long, short), (long, -short), (short, -long)];
    std::array::from_fn(|index| {
        let (files, ranks) = right[index % 4];
        Offset::new(files, ranks) * if index < 4 { 1 } else { -1 }
    })
}

fn is_vertical(letter: char) -> bool {
    "fbv".contains(letter)
}

/// Splits letters into singles, such as `f`, and pairs that narrow each other, such as `fl`.
fn tokens(letters: &str) -> Vec<(char, char)> {
    let mut letters = letters.chars().peekable();
    let mut tokens = Vec::new();
    while let Some(first) = letters.next() {
        let pairs = |&second: &char| {
            second == first
                || second == 'h'
                || first == 'h'
                || is_vertical(first) != is_vertical(second)
        };
        tokens.push((first, letters.next_if(pairs).unwrap_or(first)));
    }
    tokens
}

/// The octants nearest to a letter's direction.
fn narrow(letter: char) -> u8 {
    match letter {
        'f' => 0b1000_0001,
        'r' => 0b0000_0110,
        'b' => 0b0001_1000,
        'l' => 0b0110_0000,
        'v' => narrow('f') | narrow('b'),
        's' => narrow('l') | narrow('r'),
        _ => 0,
    }
}

/// The half of the octants that lies in a letter's direction.
fn wide(letter: char) -> u8 {
    narrow(letter).rotate_left(1) | narrow(letter) | narrow(letter).rotate_right(1)
}

/// The leaps that `letters` select for a first leg, or `None` if a letter selects nothing.
pub fn absolute(letters: &str, atoms: &[Atom]) -> Option<Heading> {
    let straight = matches!(atoms, [Atom(_, 0)]);
    let mut chosen = if letters.is_empty() { u8::MAX } else { 0 };
    for token in tokens(letters) {
        let octants = match token {
            (first, second) if straight => narrow(first) | narrow(second),
            ('h', 'r') => 0b0101_0101,
            ('h', 'l') => 0b1010_1010,
            (half, 'h') => wide(half),
            (half, nearest) => wide(half) & narrow(nearest),
        };
        chosen |= (octants != 0).then_some(octants)?;
    }
    let mut leaps: Vec<Offset> =
        atoms.iter().flat_map(|&atom| selected(octants(atom), chosen)).collect();
    leaps.arrange();
    leaps.dedup();
    Some(Heading::Absolute(leaps))
}

pub fn selected(leaps: [Offset; 8], bits: u8) -> impl Iterator<Item = Offset> {
    (0..8).filter(move |index| bits >> index & 1 == 1).map(move |index| leaps[index])
}

/// Compass points, clockwise from straight on: `f` is one point and `fs` the two beside it.
pub fn compass_points(letters: &str) -> Option<u8> {
    let point = |letter: char| narrow(letter) & 0b0101_0101;
    let around = |letter: char| point(letter).rotate_left(1) | point(letter).rotate_right(1);
    tokens(letters).into_iter().try_fold(0, |chosen, (first, second)| {
        let points = if first == second { point(first) } else { around(first) & around(second) };
        (points != 0).then_some(chosen | points)
    })
}

fn dot(first: Offset, second: Offset) -> i32 {
    first.right * second.right + first.forward * second.forward
}

/// The turn from one leap to the next in eighths, clockwise. Every slant counts as an odd eighth.
pub fn turn(before: Offset, after: Offset) -> usize {
    let sideways = before.forward * after.right - before.right * after.forward;
    let relative = Offset::new(sideways.signum(), dot(before, after).signum());
    COMPASS.iter().position(|&point| point == relative).unwrap_or(0)
}

impl Heading {
    /// The leaps that a leg may start with, after a leg that went along `before`.
    pub fn leaps(&self, atoms: &[Atom], before: Offset) -> Vec<Offset> {
        let mut leaps: Vec<Offset> = atoms.iter().flat_map(|&atom| octants(atom)).collect();
        leaps.arrange();
        leaps.dedup();
        match self {
            Self::Absolute(chosen) => return chosen.clone(),
            Self::Turns(turns) => leaps.retain(|&leap| turns >> turn(before, leap) & 1 == 1),
            Self::Outward => {
                // The signed square of the cosine orders angles without leaving the integers.
                let closeness = |leap: Offset| {
                    let along = dot(before, leap);
                    along * along.abs() * 1000 / dot(leap, leap)
                };
                let best = leaps.iter().copied().map(closeness).max();
                leaps.retain(|&leap| Some(closeness(leap)) == best);
            }
        }
        leaps
    }
}
