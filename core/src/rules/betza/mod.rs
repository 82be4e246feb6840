//! Betza notation: from text, through terms and legs, to the routes that a piece can take.

mod dialect;
mod directions;
mod error;
mod parse;
mod route;
mod spell;
#[cfg(test)]
mod tests;
mod walk;
mod word;

use std::borrow::Cow;
use std::ops::{Add, Mul};

use directions::Heading;
pub use error::BetzaError;
use error::TermError;
pub use route::{Modes, Need, Route};

/// The longest description, in characters.
pub const MOST_CHARACTERS: usize = 500;
/// The most legs in one term.
pub const MOST_LEGS: usize = 16;
/// The most partial and complete routes of one piece, on the largest board.
pub const MOST_ROUTES: usize = 4096;

/// A displacement as the piece's owner sees it: files to the right, ranks forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    pub right: i32,
    pub forward: i32,
}

impl Offset {
    pub const fn new(right: i32, forward: i32) -> Self {
        Self { right, forward }
    }

    /// The squares on the way here, going straight before going diagonally, as a lame leaper does.
    fn walk(self) -> impl Iterator<Item = Self> {
        let (files, ranks) = (self.right.abs(), self.forward.abs());
        let length = files.max(ranks);
        (1..length).map(move |steps| {
            let progress = |extent: i32| (steps - (length - extent)).max(0);
            Self::new(
                self.right.signum() * progress(files),
                self.forward.signum() * progress(ranks),
            )
        })
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.right + other.right, self.forward + other.forward)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.right * factor, self.forward * factor)
    }
}

/// A leap's longer and shorter side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Atom(i32, i32);

/// How a leg covers its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gait {
    Plain,
    Lame,
    Slip,
    /// Each leap must pass over a piece: it goes only where a lame one could not.
    Jump,
    Bent(Bend),
    /// Crosses exactly one piece, and counts its range from there.
    Hop,
    /// Crosses exactly one piece, and counts its range from its origin.
    ShortHop,
}

/// How a leg turns after each leap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bend {
    /// Always the same way, as the rose does, and not left and right by turns.
    circles: bool,
    /// Straight and diagonal steps alternate.
    is_kings: bool,
}

/// A part of a move that repeats one leap.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Leg {
    atoms: Vec<Atom>,
    heading: Heading,
    /// The most stops along the line.
    range: i32,
    gait: Gait,
    /// How many squares a ski slider passes over before it starts.
    skip: i32,
    wraps: bool,
    /// What the move may do if it ends with this leg; `None` if it must go on.
    stop: Option<Modes>,
    /// What the next leg needs of this one's last square.
    junction: Need,
}

/// The range of a rider: enough to cross any board.
const UNLIMITED: i32 = 11;

/// One summand of a description, such as `fhN` or `[F?R]`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    text: String,
    legs: Vec<Leg>,
    /// `i`: not at all times.
    is_initial: bool,
    /// `e`: the piece captures en passant.
    takes_en_passant: bool,
}

/// When a piece has the moves of a term.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Time {
    Always,
    /// While it stands in the region of double steps, and without capturing.
    InRegion,
    FirstMove,
}

/// XBoard's `O` atom: the king castles by moving `distance` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CastlingTerm {
    pub left: bool,
    pub right: bool,
    pub distance: u8,
    /// How far in from the edge the partner stands.
    pub inset: u8,
}

/// A piece's way of moving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Betza {
    text: String,
    terms: Vec<Term>,
    castling: Vec<CastlingTerm>,
    /// Decides when it has its initial moves. The game sets this.
    pub(super) is_pawn_like: bool,
}

impl Betza {
    pub fn parse(text: &str) -> Result<Self, BetzaError> {
        let betza = parse::description(text)?;
        walk::expand(&betza.terms)?;
        Ok(betza)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn terms(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| term.text.as_str())
    }

    pub fn castling(&self) -> &[CastlingTerm] {
        &self.castling
    }

    /// Whether the piece moves to the left as it does to the right.
    pub fn is_symmetric(&self) -> bool {
        [self.routes(), self.all_initial_routes()].iter().all(|routes| {
            routes.iter().cloned().all(|mut route| {
                route.to.right *= -1;
                route.via.iter_mut().for_each(|(offset, _)| offset.right *= -1);
                routes.binary_search(&route).is_ok()
            })
        })
    }

    /// Whether the two differ in spelling at most.
    pub fn moves_as(&self, other: &Self) -> bool {
        let meaning = |it: &Self| (it.routes(), it.all_initial_routes(), it.takes_en_passant());
        self.text == other.text || meaning(self) == meaning(other)
    }

    /// Whether the piece stays on squares of one colour, on a board so wide.
    pub fn keeps_colour(&self, files: u8) -> bool {
        self.routes().iter().all(|route| route.keeps_colour(files))
    }

    pub fn wraps(&self) -> bool {
        self.terms.iter().any(|term| term.legs[0].wraps)
    }

    pub fn has_initial_moves(&self) -> bool {
        self.terms.iter().any(|term| term.is_initial)
    }

    pub fn has_region_moves(&self) -> bool {
        self.terms.iter().any(|term| self.time(term) == Time::InRegion)
    }

    pub fn has_first_moves(&self) -> bool {
        self.terms.iter().any(|term| self.time(term) == Time::FirstMove)
    }

    pub fn takes_en_passant(&self) -> bool {
        self.terms.iter().any(|term| term.takes_en_passant)
    }

    /// Reads the range of a hopper such as `pB2` as Fairy-Stockfish does.
    pub fn count_hops_from_origin(&mut self) {
        for term in &mut self.terms {
            if let [leg @ Leg { gait: Gait::Hop, range: 2..UNLIMITED, .. }] = &mut term.legs[..] {
                leg.gait = Gait::ShortHop;
            }
        }
    }

    /// Every route that fits on some board, sorted, but for the initial moves.
    pub fn routes(&self) -> Vec<Route> {
        self.expand(&[Time::Always])
    }

    /// Those of the initial moves that a pawn has wherever it could step twice.
    pub fn initial_routes(&self) -> Vec<Route> {
        self.expand(&[Time::InRegion])
    }

    /// Those that it has until it first moves.
    pub fn first_routes(&self) -> Vec<Route> {
        self.expand(&[Time::FirstMove])
    }

    pub fn all_initial_routes(&self) -> Vec<Route> {
        self.expand(&[Time::InRegion, Time::FirstMove])
    }

    /// The routes of each term, and whether they are initial moves.
    pub fn routes_by_term(&self) -> impl Iterator<Item = (Vec<Route>, bool)> {
        self.terms.iter().map(|term| {
            let routes = walk::expand([&*self.as_played(term)]);
            (routes.expect("complexity was checked when parsing"), term.is_initial)
        })
    }

    /// A move from the region cannot capture, so one that must is a first move for any piece.
    fn time(&self, term: &Term) -> Time {
        match term.is_initial {
            false => Time::Always,
            true if self.is_pawn_like && !term.text.contains('c') => Time::InRegion,
            true => Time::FirstMove,
        }
    }

    fn as_played<'a>(&self, term: &'a Term) -> Cow<'a, Term> {
        let mut played = Cow::Borrowed(term);
        if self.time(term) == Time::InRegion {
            let stops = played.to_mut().legs.iter_mut().filter_map(|leg| leg.stop.as_mut());
            stops.for_each(|modes| modes.captures = false);
        }
        played
    }

    fn expand(&self, times: &[Time]) -> Vec<Route> {
        let terms = self.terms.iter().filter(|term| times.contains(&self.time(term)));
        let terms: Vec<_> = terms.map(|term| self.as_played(term)).collect();
        walk::expand(terms.iter().map(|term| &**term)).expect("complexity was checked when parsing")
    }
}
