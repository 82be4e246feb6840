//! The start position and each piece's moves, in SVG. A cell is 100 across.

use std::collections::BTreeMap;

use circlet_core::board::{Colour, hex};
use circlet_core::engine::{PieceLegend, Variant};
use circlet_core::game::Cell;
use circlet_core::rules::betza::{Need, Route};

use super::page::{element, escaped};
use crate::pictures::{self, Lattice};

/// Files to the right and ranks up, from the corner or from the piece.
type Place = (i32, i32);

/// How far a diagram goes on each side of its piece: leapers, riders, and the longest leaps.
const LEAST_REACH: i32 = 3;
const RIDER_REACH: i32 = 5;
const MOST_REACH: i32 = 7;

/// A class in the style sheet, and what it means.
const KEY: [(&str, &str); 5] = [
    ("both", "moves or captures"),
    ("quiet", "only moves"),
    ("capture", "only captures"),
    ("both leap", "leaps there"),
    ("both hop", "only over a hurdle"),
];

#[derive(Default)]
struct Board {
    is_hexagon: bool,
    centres: Vec<(i32, i32)>,
    cells: String,
    contents: String,
}

impl Board {
    fn new(variant: &Variant) -> Self {
        Self { is_hexagon: variant.is_stations(), ..Self::default() }
    }

    fn centre(&self, (file, rank): Place) -> (i32, i32) {
        if self.is_hexagon {
            (87 * file, 50 * file - 100 * rank)
        } else {
            (100 * file, -100 * rank)
        }
    }

    fn add_cell(&mut self, place: Place, is_wall: bool) {
        let (x, y) = self.centre(place);
        let (outline, shades) = if self.is_hexagon {
            ("m-58 0l29-50h58l29 50-29 50h-58z", 3)
        } else {
            ("m-50-50h100v100h-100z", 2)
        };
        let shade = if is_wall { 3 } else { (place.0 + place.1 + 1).rem_euclid(shades) };
        self.cells += &format!("<path class='shade{shade}' d='M{x} {y}{outline}'/>");
        self.centres.push((x, y));
    }

    fn put(&mut self, place: Place, shapes: &str) {
        let (x, y) = self.centre(place);
        self.contents += &format!("<g transform='translate({x} {y})'>{shapes}</g>");
    }

    fn svg(&self, label: &str) -> String {
        let extent = |along: fn(&(i32, i32)) -> i32, margin: i32| {
            let all = self.centres.iter().map(along);
            let (least, most) = (all.clone().min().unwrap_or(0), all.max().unwrap_or(0));
            (least - margin, most - least + 2 * margin)
        };
        let (left, width) = extent(|centre| centre.0, if self.is_hexagon { 58 } else { 50 });
        let ((top, height), label) = (extent(|centre| centre.1, 50), escaped(label));
        format!(
            "<svg viewBox='{left} {top} {width} {height}' role=img aria-label='{label}'>{}{}</svg>",
            self.cells, self.contents
        )
    }
}

/// Around the origin.
fn figure(variant: &Variant, letter: char, colour: Colour) -> String {
    let subjects = pictures::cast(variant).into_iter().filter(|member| member.0 == letter);
    let shapes = subjects.flat_map(|member| member.1.draw(Lattice::Hexagonal).0).map(|shape| {
        let (class, transform) = (shape.paint.class(), shape.svg_transform());
        format!("<path class='{class}' d='{}' transform='{transform}'/>", shape.path)
    });
    format!(
        "<g class='piece {colour}' transform='translate(-50 -50)'>{}</g>",
        String::from_iter(shapes)
    )
}

pub fn start(variant: &Variant) -> String {
    let (position, mut board) = (variant.start(), Board::new(variant));
    for (at, cell) in position.setup().cells() {
        if !board.is_hexagon || hex::cell(at).is_some() {
            board.add_cell((at.file().into(), at.rank().into()), cell == Cell::Blocked);
        }
    }
    for (at, piece) in position.pieces() {
        let letter = variant.moves_as(piece).unwrap_or(piece.letter());
        board.put((at.file().into(), at.rank().into()), &figure(variant, letter, piece.colour()));
    }
    let caption = element("figcaption", &position.fen());
    format!("<figure class=start>{}{caption}</figure>\n", board.svg("The start position"))
}

fn mark(class: &str) -> String {
    let outline = match class.split(' ').nth(1) {
        Some("leap") => "M-22-22h44v44h-44z",
        Some("hop") => "M0-30L30 0 0 30-30 0z",
        _ => "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0",
    };
    format!("<path class='{class}' d='{outline}'/>")
}

fn distance((right, forward): Place) -> i32 {
    right.abs().max(forward.abs())
}

fn needs(route: &Route, wanted: Need) -> bool {
    route.via.iter().any(|&(_, need)| need == wanted)
}

/// The class of the mark on each place that a piece of a square board reaches.
fn marks(routes: &[Route]) -> BTreeMap<Place, String> {
    let mut by_place = BTreeMap::<Place, Vec<&Route>>::new();
    routes.iter().for_each(|it| by_place.entry((it.to.right, it.to.forward)).or_default().push(it));
    let class = |(place, mut routes): (Place, Vec<&Route>)| {
        let is_hop = routes.iter().all(|route| needs(route, Need::Occupied));
        routes.retain(|route| is_hop || !needs(route, Need::Occupied));
        let is_leap = distance(place) > 1 && routes.iter().any(|route| !needs(route, Need::Empty));
        let moves = routes.iter().any(|route| route.modes.moves);
        let mode = match routes.iter().any(|route| route.modes.captures) {
            true if moves => "both",
            true => "capture",
            false => "quiet",
        };
        let gait = if is_hop {
            " hop"
        } else if is_leap {
            " leap"
        } else {
            ""
        };
        (place, format!("{mode}{gait}"))
    };
    by_place.into_iter().map(class).collect()
}

fn diagram(variant: &Variant, piece: &PieceLegend) -> String {
    let mut defined = variant.definition().into_iter().flat_map(|rules| rules.pieces.values());
    let routes = defined.find(|it| it.letter == piece.letter).map(|it| it.betza.routes());
    let mut marks = marks(&routes.unwrap_or_default());
    let slides =
        piece.marks.iter().flat_map(|mark| (1..=LEAST_REACH).map(|steps| (mark.step(), steps)));
    let is_station = variant.is_stations() && piece.is_royal;
    let steps = hex::Direction::ALL.into_iter().filter(|_| is_station).map(|it| (it.step(), 1));
    for ((files, ranks), steps) in slides.chain(steps) {
        marks.insert((files * steps, ranks * steps), "both".into());
    }
    let wanted = marks.iter().map(|(&place, class)| {
        distance(place).min(if class.ends_with("leap") { MOST_REACH } else { RIDER_REACH })
    });
    let (reach, mut board) = (wanted.fold(LEAST_REACH, i32::max), Board::new(variant));
    for place in (-reach..=reach).flat_map(|file| (-reach..=reach).map(move |rank| (file, rank))) {
        if !board.is_hexagon || (place.0 - place.1).abs() <= reach {
            board.add_cell(place, false);
            marks.get(&place).into_iter().for_each(|class| board.put(place, &mark(class)));
        }
    }
    board.put((0, 0), &figure(variant, piece.letter, Colour::White));
    let name = format!("{} ({})", piece.name, piece.letter);
    let (drawn, moves) =
        (board.svg(&format!("How the {name} moves")), element("code", &piece.betza));
    format!(
        "<figure class=moves>{drawn}<figcaption>{}<br>{moves}</figcaption></figure>\n",
        escaped(&name)
    )
}

pub fn pieces(variant: &Variant) -> String {
    let mut legend = variant.legend();
    // One orientation shows a ship.
    legend.dedup_by(|next, first| variant.is_stations() && next.name == first.name);
    let diagrams = String::from_iter(legend.iter().map(|piece| diagram(variant, piece)));
    let key = KEY.iter().filter(|_| !variant.is_stations()).map(|(class, meaning)| {
        format!(
            "<li><svg viewBox='-50 -50 100 100' aria-hidden=true>{}</svg>{meaning}</li>",
            mark(class)
        )
    });
    let note = if variant.is_stations() {
        "Having moved, a ship may turn. It cannot take a ship that has a mark facing it. Once in a \
        game the Station may leap to any empty cell."
    } else {
        "As White moves on an empty board, without first moves, castling and trips round the edge."
    };
    format!(
        "<section><h2>The pieces</h2><ul class=key>{}</ul>\n<div class=figures>{diagrams}</div>{}</section>\n",
        String::from_iter(key),
        element("small", note),
    )
}
