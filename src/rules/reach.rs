//! A piece's routes, compiled into bitboard tables for one board and one side.
//!
//! Routes become the cheapest form that can express them: the rook's and bishop's lookups, leaps,
//! rays, and as a last resort a list of paths that are tested one by one.

use super::betza::{Need, Offset, Route};
use crate::board::{Bitboard, Colour, Coordinate, Lookup, PerSquare, Size, Sliders, Square};

/// One route from one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Path<B> {
    to: Square,
    /// The squares whose occupancy matters.
    passed: B,
    /// Those of them that must be occupied; the rest must be empty.
    hurdles: B,
}

/// Squares in rising or falling order, each reached if all before it are empty. They need not lie
/// on a line: slip sliders, lame leaps and bent riders are all rays.
#[derive(Clone, Copy, Default)]
struct Ray<B> {
    squares: B,
    stops: B,
}

/// The same number of rays for every square, so that the loop over them predicts well.
struct Rays<B> {
    each: usize,
    rays: Vec<Ray<B>>,
}

impl<B: Bitboard> Rays<B> {
    fn new(by_square: &PerSquare<Vec<Ray<B>>>) -> Self {
        let lists = (0..B::SQUARES).map(|index| &by_square[Square::new(index)]);
        let each = lists.clone().map(Vec::len).max().unwrap_or(0);
        let padding = std::iter::repeat(Ray::default());
        let rays = lists.flat_map(|list| list.iter().copied().chain(padding.clone()).take(each));
        Self { each, rays: rays.collect() }
    }

    #[inline(always)]
    fn from(&self, square: Square) -> &[Ray<B>] {
        &self.rays[square.index() * self.each..][..self.each]
    }
}

/// The moves that can be blocked, other than a full rook's or bishop's.
struct Irregular<B> {
    rising: Rays<B>,
    falling: Rays<B>,
    paths: PerSquare<Vec<Path<B>>>,
    /// All of the above at once, if few enough squares can block.
    lookup: Option<Lookup<B>>,
}

impl<B: Bitboard> Irregular<B> {
    #[inline(always)]
    fn trace(&self, from: Square, occupied: B) -> B {
        let mut targets = B::EMPTY;
        for ray in self.rising.from(from) {
            targets |= ray.stops & (ray.squares & occupied).lowest_and_below();
        }
        for ray in self.falling.from(from) {
            targets |= ray.stops & (ray.squares & occupied).highest_and_above();
        }
        for path in &self.paths[from] {
            if path.passed & occupied == path.hurdles {
                targets |= B::of(path.to);
            }
        }
        targets
    }
}

/// Where a piece can go in one mode, moving or capturing.
pub struct Reach<B> {
    /// Whether it includes the whole of a rook's move. If so, no leap or ray repeats any of it.
    pub straight: bool,
    /// Whether it includes the whole of a bishop's move.
    pub diagonal: bool,
    /// What it reaches whatever stands elsewhere, apart from those.
    pub leaps: PerSquare<B>,
    irregular: Option<Box<Irregular<B>>>,
}

impl<B: Bitboard> Reach<B> {
    fn new(mut paths: PerSquare<Vec<Path<B>>>, sliders: &Sliders<B>) -> (Self, Threats<B>) {
        let straight = extract_slider(&mut paths, &sliders.straight, sliders);
        let diagonal = extract_slider(&mut paths, &sliders.diagonal, sliders);
        let mut leaps = PerSquare::<B>::default();
        let mut threats = Threats::default();
        let (mut rising, mut falling) = (PerSquare::default(), PerSquare::default());
        let mut loose = PerSquare::<Vec<Path<B>>>::default();
        for from in B::FULL.squares() {
            for &path in &paths[from] {
                let to = B::of(path.to);
                let below = to.minus(B::from(1));
                if path.passed.is_empty() {
                    leaps[from] |= to;
                    threats.leap_sources[path.to] |= B::of(from);
                    continue;
                }
                threats.add_blockable(from, path);
                if path.hurdles.is_empty() && (path.passed & !below).is_empty() {
                    add_to_ray(&mut rising[from], path, below | to);
                } else if path.hurdles.is_empty() && (path.passed & below).is_empty() {
                    add_to_ray(&mut falling[from], path, !below);
                } else {
                    loose[from].push(path);
                }
            }
        }
        let irregular = (!threats.passed.is_empty()).then(|| {
            let (rising, falling) = (Rays::new(&rising), Rays::new(&falling));
            let traced = Irregular { rising, falling, paths: loose, lookup: None };
            let relevant =
                |from: Square| paths[from].iter().fold(B::EMPTY, |set, it| set | it.passed);
            let set = |from: Square, occupied: B| {
                traced.trace(Square::new(from.index() % B::SQUARES), occupied)
            };
            let lookup = Lookup::new(sliders.cpu, relevant, set);
            Box::new(Irregular { lookup, ..traced })
        });
        (Self { straight, diagonal, leaps, irregular }, threats)
    }

    pub const fn is_irregular(&self) -> bool {
        self.irregular.is_some()
    }

    /// Every square reached, whoever stands on it.
    #[inline(always)]
    pub fn targets(&self, sliders: &Sliders<B>, from: Square, occupied: B) -> B {
        let mut targets = self.leaps[from] | self.irregular_targets(from, occupied);
        if self.straight {
            targets |= sliders.rook(from, occupied);
        }
        if self.diagonal {
            targets |= sliders.bishop(from, occupied);
        }
        targets
    }

    #[inline(always)]
    pub fn irregular_targets(&self, from: Square, occupied: B) -> B {
        match self.irregular.as_deref() {
            None => B::EMPTY,
            Some(Irregular { lookup: Some(lookup), .. }) => lookup.get(from, occupied),
            Some(irregular) => irregular.trace(from, occupied),
        }
    }
}

/// Removes a slider's paths if the piece has all of them from every square.
fn extract_slider<B: Bitboard>(
    paths: &mut PerSquare<Vec<Path<B>>>,
    lines: &PerSquare<B>,
    sliders: &Sliders<B>,
) -> bool {
    let slides = |from: Square, path: &Path<B>| {
        lines[from].has(path.to)
            && path.hurdles.is_empty()
            && path.passed == sliders.between(from, path.to)
    };
    // Nothing else may lead to its squares, as the leap of `RD` does, or a move would come twice.
    let covers = |from: Square| {
        let on_line = paths[from].iter().filter(|path| lines[from].has(path.to));
        on_line.clone().count() == lines[from].count() as usize
            && on_line.clone().all(|path| slides(from, path))
    };
    let is_complete = B::FULL.squares().all(covers);
    if is_complete {
        for from in B::FULL.squares() {
            paths[from].retain(|path| !slides(from, path));
        }
    }
    is_complete
}

/// `up_to` holds the path's destination and every square on the origin's side of it.
fn add_to_ray<B: Bitboard>(rays: &mut Vec<Ray<B>>, path: Path<B>, up_to: B) {
    let (to, squares) = (B::of(path.to), path.passed | B::of(path.to));
    match rays.iter_mut().find(|ray| ray.squares & up_to == squares) {
        Some(ray) => ray.stops |= to,
        None => rays.push(Ray { squares, stops: to }),
    }
}

/// Captures seen from the victim's square. Paths are not reversible, so this is its own table.
#[derive(Default)]
pub struct Threats<B> {
    /// The squares from which a leap arrives.
    pub leap_sources: PerSquare<B>,
    /// The squares from which an irregular move could arrive.
    pub blockable_sources: PerSquare<B>,
    /// What each such move passes.
    passed: Vec<B>,
    /// Hoppers, and pieces with two routes to one square, have no single path to block.
    pub defies_masks: bool,
}

impl<B: Bitboard> Threats<B> {
    fn add_blockable(&mut self, from: Square, path: Path<B>) {
        self.defies_masks |= path.hurdles.any() || self.blockable_sources[path.to].has(from);
        self.blockable_sources[path.to] |= B::of(from);
        self.passed.resize(B::SQUARES * B::SQUARES, B::EMPTY);
        self.passed[path.to.index() * B::SQUARES + from.index()] = path.passed;
    }

    #[inline(always)]
    pub fn passed(&self, from: Square, to: Square) -> B {
        self.passed[to.index() * B::SQUARES + from.index()]
    }
}

/// All the tables of one piece for one side.
pub struct Movement<B> {
    pub captures: Reach<B>,
    /// Present only if the piece does not move as it captures.
    pub quiet: Option<Box<Reach<B>>>,
    pub threats: Threats<B>,
    /// The squares from which it has any move at all.
    pub mobile: B,
}

impl<B: Bitboard> Movement<B> {
    pub fn new(routes: &[Route], colour: Colour, size: Size, sliders: &Sliders<B>) -> Self {
        let paths = |captures: bool| {
            let mut paths = PerSquare::<Vec<Path<B>>>::default();
            for from in size.coordinates() {
                let placed = routes.iter().filter_map(|r| place(r, from, captures, colour, size));
                paths[B::square(from)] = without_redundant(placed.collect());
            }
            paths
        };
        let (capturing, moving) = (paths(true), paths(false));
        let differs = B::FULL.squares().any(|from| capturing[from] != moving[from]);
        let mobile = B::from_coordinates(size.coordinates().filter(|&at| {
            !(capturing[B::square(at)].is_empty() && moving[B::square(at)].is_empty())
        }));
        let (captures, threats) = Reach::new(capturing, sliders);
        let quiet = differs.then(|| Box::new(Reach::new(moving, sliders).0));
        Self { captures, quiet, threats, mobile }
    }

    /// Every square that the piece could reach from here in some position.
    pub fn any_target(&self, sliders: &Sliders<B>, from: Square) -> B {
        let reaches = [Some(&self.captures), self.quiet.as_deref()].into_iter().flatten();
        reaches.fold(B::EMPTY, |targets, reach| {
            let paths = reach.irregular.iter().flat_map(|irregular| &irregular.paths[from]);
            paths.fold(targets | reach.targets(sliders, from, B::EMPTY), |set, path| {
                set | B::of(path.to)
            })
        })
    }
}

/// Lays a route on the board, if it fits there and allows this mode.
fn place<B: Bitboard>(
    route: &Route,
    from: Coordinate,
    captures: bool,
    colour: Colour,
    size: Size,
) -> Option<Path<B>> {
    if !(if captures { route.modes.captures } else { route.modes.moves }) {
        return None;
    }
    let square = |offset: Offset| {
        size.step(from, offset.right * colour.sign(), offset.forward * colour.sign()).map(B::square)
    };
    let to = square(route.to)?;
    let (mut empty, mut hurdles) = (B::EMPTY, B::EMPTY);
    for &(offset, need) in &route.via {
        let passed = B::of(square(offset)?);
        empty |= passed.when(need == Need::Empty);
        hurdles |= passed.when(need == Need::Occupied);
    }
    // A route may cross its own ends, whose occupancy is known.
    let (origin, end) = (B::of(B::square(from)), B::of(to));
    let (known_empty, known_full) = (origin | end.when(!captures), end.when(captures));
    let is_possible = (hurdles & (empty | known_empty) | empty & known_full).is_empty();
    let unknown = !(origin | end);
    is_possible.then(|| Path {
        to,
        passed: (empty | hurdles) & unknown,
        hurdles: hurdles & unknown,
    })
}

/// Drops paths that ask for all that another one asks, and puts the longest first.
fn without_redundant<B: Bitboard>(mut paths: Vec<Path<B>>) -> Vec<Path<B>> {
    paths.sort_by_key(|path| (path.to, path.passed.count()));
    let mut kept: Vec<Path<B>> = Vec::new();
    for path in paths {
        let implies = |easier: &Path<B>| {
            (easier.passed & !path.passed).is_empty()
                && path.hurdles & easier.passed == easier.hurdles
        };
        if !kept.iter().rev().take_while(|other| other.to == path.to).any(implies) {
            kept.push(path);
        }
    }
    kept.sort_by_key(|path| std::cmp::Reverse(path.passed.count()));
    kept
}
