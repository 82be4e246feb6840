//! Routes laid on a board.

use super::betza::{Need, Offset, Route};
use crate::board::{Bitboard, Colour, PerSquare, Size, Square, SquareIndex};
use crate::io::sorting::Sorting;

/// A piece with more stencils than this gets no tables for each square: they would take megabytes.
const MOST_TABULATED: usize = 400;

/// One route from one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<B> {
    pub to: SquareIndex,
    /// The squares whose occupancy matters.
    pub passed: B,
    /// Those of them that must be occupied; the rest must be empty.
    pub hurdles: B,
}

impl<B: Bitboard> Path<B> {
    fn asks_all_of(&self, easier: &Self) -> bool {
        (easier.passed & !self.passed).is_empty() && self.hurdles & easier.passed == easier.hurdles
    }
}

/// One route from every square. It is laid from the lowest, and shifted from there to the others.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stencil<B> {
    origins: B,
    lowest: SquareIndex,
    path: Path<B>,
}

impl<B: Bitboard> Stencil<B> {
    fn new(route: &Route, captures: bool, colour: Colour, size: Size) -> Option<Self> {
        let visited = route.via.iter().map(|&(offset, _)| offset).chain([route.to]);
        // The first coordinate from which the route fits along one axis, and how many there are.
        let room = |along: fn(Offset) -> i32, extent: u8| {
            let lengths = visited.clone().map(|offset| along(offset) * colour.sign());
            let (least, most) =
                lengths.fold((0, 0), |(least, most), it| (it.min(least), it.max(most)));
            let count = usize::try_from(i32::from(extent) - (most - least)).ok()?;
            (count > 0).then_some((-least as u8, count))
        };
        let (file, files) = room(|offset| offset.right, size.files)?;
        let (rank, ranks) = room(|offset| offset.forward, size.ranks)?;
        let corner = Square::new(file, rank);
        let (lowest, row) = (B::square(corner), B::from((1 << files) - 1));
        let origins = (0..ranks).fold(B::EMPTY, |rows, rank| rows | row << (rank * B::STRIDE));
        let path = place(route, corner, captures, colour, size)?;
        Some(Self { origins: origins << lowest.index(), lowest, path })
    }

    /// From the origin to the destination, in bits.
    fn step(&self) -> i32 {
        self.path.to.index() as i32 - self.lowest.index() as i32
    }

    /// `from` must be one of the origins.
    fn at(&self, from: SquareIndex) -> Path<B> {
        let shift = from.index() - self.lowest.index();
        let Path { to, passed, hurdles } = self.path;
        Path { to: to.offset(shift as i32), passed: passed << shift, hurdles: hurdles << shift }
    }

    fn is_open(&self, from: SquareIndex, occupied: B) -> bool {
        self.origins.has(from)
            && occupied >> (from.index() - self.lowest.index()) & self.path.passed
                == self.path.hurdles
    }
}

/// All the routes of one piece in one mode, moving or capturing, grouped by their step.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Stencils<B>(Vec<(i32, Vec<Stencil<B>>)>);

impl<B: Bitboard> Stencils<B> {
    pub fn new(routes: &[Route], captures: bool, colour: Colour, size: Size) -> Self {
        let routes = Route::flatten(routes, size.files);
        let mut all: Vec<Stencil<B>> =
            routes.iter().filter_map(|route| Stencil::new(route, captures, colour, size)).collect();
        all.arrange_by_key(Stencil::step);
        let groups = all.chunk_by(|first, second| first.step() == second.step());
        Self(groups.map(|group| (group[0].step(), group.to_vec())).collect())
    }

    pub fn are_too_many_to_tabulate(&self) -> bool {
        self.0.iter().map(|(_, group)| group.len()).sum::<usize>() > MOST_TABULATED
    }

    /// Routes that differ may still come to the same, which the tables would show.
    pub fn differ_from(&self, other: &Self) -> bool {
        let is_untabulated = self.are_too_many_to_tabulate() || other.are_too_many_to_tabulate();
        self != other && (is_untabulated || self.paths() != other.paths())
    }

    /// Each square's paths, longest first.
    pub fn paths(&self) -> PerSquare<Vec<Path<B>>> {
        PerSquare::from_fn(|from| {
            let all = self.0.iter().flat_map(|(_, group)| group);
            let fitting = all.filter(|it| from.index() < B::SQUARES && it.origins.has(from));
            without_redundant(fitting.map(|stencil| stencil.at(from)).collect())
        })
    }

    /// Each origin and destination that some occupancy connects.
    pub fn connections(&self) -> impl Iterator<Item = (SquareIndex, SquareIndex)> {
        self.0.iter().flat_map(|(step, group)| {
            let origins = group.iter().fold(B::EMPTY, |origins, stencil| origins | stencil.origins);
            origins.squares().map(|from| (from, from.offset(*step)))
        })
    }

    pub fn targets(&self, from: SquareIndex, occupied: B) -> B {
        let open =
            self.0.iter().filter(|(_, group)| group.iter().any(|it| it.is_open(from, occupied)));
        open.fold(B::EMPTY, |targets, &(step, _)| targets | B::of(from.offset(step)))
    }

    pub fn arrives(&self, from: SquareIndex, to: SquareIndex, occupied: B) -> bool {
        self.group(from, to).iter().any(|it| it.is_open(from, occupied))
    }

    /// Each path from one square to another.
    #[inline(always)]
    pub fn between(&self, from: SquareIndex, to: SquareIndex) -> impl Iterator<Item = Path<B>> {
        self.group(from, to)
            .iter()
            .filter(move |it| it.origins.has(from))
            .map(move |it| it.at(from))
    }

    #[inline(always)]
    fn group(&self, from: SquareIndex, to: SquareIndex) -> &[Stencil<B>] {
        let step = to.index() as i32 - from.index() as i32;
        self.0.binary_search_by_key(&step, |&(step, _)| step).map_or(&[], |index| &self.0[index].1)
    }
}

/// Each square's paths in one mode, moving or capturing.
pub fn paths(
    routes: &[Route],
    captures: bool,
    colour: Colour,
    size: Size,
) -> PerSquare<Vec<Path<u128>>> {
    Stencils::new(routes, captures, colour, size).paths()
}

/// Lays a route on the board, if it fits there and allows this mode.
fn place<B: Bitboard>(
    route: &Route,
    from: Square,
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
    paths.sort_by_cached_key(|path| (path.to, path.passed.count()));
    let mut kept: Vec<Path<B>> = Vec::new();
    for path in paths {
        if !kept
            .iter()
            .rev()
            .take_while(|other| other.to == path.to)
            .any(|easier| path.asks_all_of(easier))
        {
            kept.push(path);
        }
    }
    kept.sort_by_cached_key(|path| std::cmp::Reverse(path.passed.count()));
    kept
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::rules::betza::Betza;

    #[test]
    fn stencils_reach_what_routes_laid_from_each_square_do() {
        let (size, mut generator) = (Size::LARGEST, ChaCha8Rng::seed_from_u64(1));
        for (text, colour) in [("aaaK", Colour::White), ("fpQlyafsFmpaN", Colour::Black)] {
            let routes = Betza::parse(text).unwrap().routes();
            let stencils = Stencils::<u128>::new(&routes, true, colour, size);
            for at in size.coordinates() {
                let (from, occupied) = (u128::square(at), generator.random::<u128>());
                let paths =
                    routes.iter().filter_map(|it| place::<u128>(it, at, true, colour, size));
                let open = paths.filter(|path| path.passed & occupied == path.hurdles);
                let expected = open.fold(0, |targets, path| targets | u128::of(path.to));
                assert_eq!(stencils.targets(from, occupied), expected, "{text} on {at}");
                for to in u128::FULL.squares() {
                    assert_eq!(stencils.arrives(from, to, occupied), expected.has(to));
                }
            }
        }
    }
}
