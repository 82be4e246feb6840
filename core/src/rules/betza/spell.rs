//! Rewrites a description in the part of XBetza that XBoard 4.9 reads correctly.
//!
//! XBoard takes `qR` for a rook, knows no brackets, and has its own reading of many moves of several
//! legs. So all but the plainest moves are spelled out from their routes, as king steps.

use std::collections::BTreeMap;

use super::directions::{self, COMPASS, Heading};
use super::{Atom, Betza, Gait, Leg, Modes, Need, Offset, Route, Term, UNLIMITED, walk};
use crate::board::Size;
use crate::io::sorting::Sorting;

const POINTS: [&str; 8] = ["f", "fr", "r", "br", "b", "bl", "l", "fl"];
/// The names of an oblique atom's leaps, in the order of `directions::octants`.
const OCTANTS: [&str; 8] = ["rf", "fr", "br", "rb", "lb", "bl", "fl", "lf"];

/// XBoard copies the legs of a term into a buffer of 80 bytes, and WinBoard a line into one of 4096.
const LONGEST_TERM: usize = 78;
const LONGEST_SPELLING: usize = 4000;

impl Betza {
    /// The same moves on a board of this size, without castling, unless they are too long for XBoard.
    pub fn for_xboard(&self, size: Size) -> Option<String> {
        let mut text = String::new();
        for term in &self.terms {
            let term = &*self.as_played(term);
            let spelled = match &term.legs[..] {
                [leg] if is_understood(leg) => single_leg(leg, term),
                _ => king_steps(term, size),
            };
            let spelled = if term.is_initial { as_initial(&spelled) } else { spelled };
            // Two equal atoms side by side would read as one rider.
            if text.ends_with(|last| spelled.starts_with(last)) {
                text += "mc";
            }
            text += &spelled;
        }
        let fits = text.split(char::is_uppercase).all(|term| term.len() <= LONGEST_TERM);
        (fits && text.len() <= LONGEST_SPELLING).then_some(text)
    }
}

/// Puts an `i` before each word.
fn as_initial(spelled: &str) -> String {
    let (mut text, mut is_inside) = (String::new(), false);
    for symbol in spelled.chars() {
        text.extend((!is_inside && symbol.is_alphabetic()).then_some('i'));
        text.push(symbol);
        is_inside = symbol.is_lowercase();
    }
    text
}

fn is_understood(leg: &Leg) -> bool {
    let length = leg.atoms[0].0;
    match leg.gait {
        Gait::Plain => length <= 3,
        // On a cylinder it looks for a leap's blocker off the board, and lets a piece hop itself.
        _ if leg.wraps => false,
        Gait::Lame => leg.range == 1 && length == 2,
        Gait::Jump => length == 2,
        Gait::Hop => length <= 3 && leg.skip == 0 && (leg.range == 1 || leg.range == UNLIMITED),
        Gait::Slip | Gait::ShortHop | Gait::Bent(_) => false,
    }
}

/// XBoard wants the modifiers in a fixed order: directions, then these, then `pgonj`.
fn mode_letters(modes: Modes, term: &Term) -> &'static str {
    match (modes.moves, modes.captures) {
        (true, true) if term.takes_en_passant => "mce",
        (false, true) if term.takes_en_passant => "ce",
        (true, false) => "m",
        (false, true) => "c",
        _ => "",
    }
}

fn single_leg(leg: &Leg, term: &Term) -> String {
    let (gait, range) = match leg.gait {
        Gait::Lame => ("n", leg.range),
        Gait::Jump => ("j", leg.range),
        Gait::Hop => (if leg.range == 1 { "g" } else { "p" }, UNLIMITED),
        _ => (if leg.wraps { "o" } else { "" }, leg.range),
    };
    let modes = leg.stop.map_or("", |modes| mode_letters(modes, term));
    let modifiers = format!("{modes}{gait}{}", "j".repeat(leg.skip as usize));
    let Heading::Absolute(leaps) = &leg.heading else { return String::new() };
    let word = |directions: &str, letter: char| match (letter, range) {
        (_, 1) => format!("{directions}{modifiers}{letter}"),
        ('W', UNLIMITED) => format!("{directions}{modifiers}R"),
        ('F', UNLIMITED) => format!("{directions}{modifiers}B"),
        ('K', UNLIMITED) => format!("{directions}{modifiers}Q"),
        (_, UNLIMITED) => format!("{directions}{modifiers}{letter}0"),
        _ => format!("{directions}{modifiers}{letter}{range}"),
    };
    if COMPASS.iter().all(|step| leaps.contains(step)) {
        return word("", 'K');
    }
    let words = leg.atoms.iter().flat_map(|&atom| {
        selectors(atom, leaps).into_iter().map(move |directions| word(directions, letter(atom)))
    });
    words.collect()
}

fn letter(Atom(long, short): Atom) -> char {
    ["WF", "DNA", "HCZG"][long as usize - 1].as_bytes()[short as usize].into()
}

/// Direction prefixes that together select those of `leaps` that belong to `atom`.
fn selectors(atom: Atom, leaps: &[Offset]) -> Vec<&'static str> {
    let candidates: Vec<&str> = match atom {
        Atom(_, 0) => vec!["", "v", "s", "f", "b", "l", "r"],
        Atom(long, short) if long == short => vec!["", "f", "b", "fr", "br", "bl", "fl"],
        _ => [&["", "fh", "bh", "v", "s", "f", "b"][..], &OCTANTS].concat(),
    };
    let mut missing = leaps.to_vec();
    let covers = |letters: &&str| {
        let Some(Heading::Absolute(chosen)) = directions::absolute(letters, &[atom]) else {
            return false;
        };
        let fits = chosen.iter().all(|leap| missing.contains(leap));
        missing.retain(|leap| !(fits && chosen.contains(leap)));
        fits
    };
    candidates.into_iter().filter(covers).collect()
}

/// Spells each route that fits the board, sharing one term among routes of the same shape.
fn king_steps(term: &Term, size: Size) -> String {
    let fits = |route: &Route| route.room(size) > 0.0;
    let mut shapes: BTreeMap<(usize, String), Vec<Offset>> = BTreeMap::new();
    for route in walk::expand([term]).into_iter().flatten().filter(fits) {
        let (first, shape) = shape(&route, term);
        shapes.entry((shape.len(), shape)).or_default().push(first);
    }
    let mut text = String::new();
    while let Some(((length, mut shape), mut firsts)) = shapes.pop_first() {
        firsts.arrange();
        let mirror = (length, shape.replace('l', "r"));
        let is_twin = |others: &Vec<Offset>| {
            others.len() == firsts.len() && others.iter().all(|other| firsts.contains(other))
        };
        if shape.matches(['l', 'r']).count() == 1 && shapes.get(&mirror).is_some_and(is_twin) {
            shapes.remove(&mirror);
            shape = shape.replace('l', "s");
        }
        if firsts.len() == COMPASS.len() {
            text += &format!("{shape}K");
            continue;
        }
        for atom in [Atom(1, 0), Atom(1, 1)] {
            for directions in selectors(atom, &firsts) {
                text += &format!("{directions}{shape}{}", letter(atom));
            }
        }
    }
    text
}

/// A route's first king step, and the modifiers that describe the rest of it.
fn shape(route: &Route, term: &Term) -> (Offset, String) {
    let mut squares = Vec::new();
    let mut last = Offset::default();
    for &(square, need) in route.via.iter().chain([&(route.to, Need::Empty)]) {
        let jumped = (square + last * -1).walk().map(|step| (last + step, Need::Nothing));
        squares.extend(jumped.chain([(square, need)]));
        last = square;
    }
    let first = squares[0].0;
    let (mut text, mut before) = (String::new(), first);
    let wrap = if route.wraps { "o" } else { "" };
    for pair in squares.windows(2) {
        let step = pair[1].0 + pair[0].0 * -1;
        text += match pair[0].1 {
            Need::Empty => "",
            Need::Occupied => "p",
            Need::Nothing => "mp",
        };
        text.extend([wrap, "a", POINTS[directions::turn(before, step)]]);
        before = step;
    }
    (first, text + mode_letters(route.modes, term) + wrap)
}
