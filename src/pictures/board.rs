//! A position as one SVG picture. It has no style sheet and no ids, so that a page can show many.

use super::{Cast, Lattice, Subject, cast, render};
use crate::board::{Colour, Offset, Square};
use crate::engine::{Piece, Position};
use crate::game::stations::ships::ship;
use crate::legend::Canvas;

const SHADES: [&str; 3] = ["#7fa39a", "#eee2c6", "#b9c5b0"];
const WALL: &str = "#565d63";
const MARKED: &str = "#f0c93a99";
const CHECKED: &str = "#d9382ca0";
/// It shows on light and dark pages alike.
const INK: &str = "#888888";
/// The side of a piece's box, and of a square.
const BOX: f64 = 100.0;
/// The room for the names of files and ranks.
const MARGIN: f64 = 50.0;
const PIXELS_PER_BOX: f64 = 44.0;

type Point = (f64, f64);

impl Position {
    /// A picture of the board and the hands, as the side at the `bottom` sees them. The `marked`
    /// squares are tinted, and so is a piece in check.
    ///
    /// ```
    /// let start = circlet::Variant::built_in("glinski")?.start();
    /// assert!(start.to_svg(circlet::Colour::White, &["f6".parse()?]).starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self, bottom: Colour, marked: &[Square]) -> String {
        let canvas = Canvas(self.variant().geometry().tiling);
        let painter = Painter { position: self, cast: cast(self.variant()), canvas, bottom };
        let mut frame = painter.frame();
        let pieces = self.pieces().map(|(at, piece)| painter.piece(piece, painter.centre(at)));
        let layers =
            [painter.cells(marked), painter.names(), pieces.collect(), painter.hands(&mut frame)];
        let Frame { left, top, right, bottom } = frame;
        let (width, height, scale) = (right - left, bottom - top, PIXELS_PER_BOX / BOX);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="{left:.0} {top:.0} {width:.0} {height:.0}" role="img" aria-label="{}" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" font-size="30" text-anchor="middle">{}</svg>"#,
            width * scale,
            height * scale,
            self.fen(),
            layers.concat()
        )
    }
}

/// The edges of the picture.
struct Frame {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

struct Painter<'a> {
    position: &'a Position,
    cast: Cast,
    canvas: Canvas,
    bottom: Colour,
}

impl Painter<'_> {
    fn point(&self, at: Square) -> Offset {
        self.position.variant().geometry().point(at) * self.bottom.sign()
    }

    fn centre(&self, at: Square) -> Point {
        self.canvas.centre(self.point(at))
    }

    fn frame(&self) -> Frame {
        let centres = Vec::from_iter(self.position.variant().squares().map(|at| self.centre(at)));
        let extreme = |along: fn(&Point) -> f64, pick: fn(f64, f64) -> f64| {
            centres.iter().map(along).reduce(pick).unwrap_or_default()
        };
        let (half_width, half_height) = self.canvas.half_size();
        Frame {
            left: extreme(|it| it.0, f64::min) - half_width - MARGIN,
            top: extreme(|it| it.1, f64::min) - half_height - MARGIN,
            right: extreme(|it| it.0, f64::max) + half_width + MARGIN,
            bottom: extreme(|it| it.1, f64::max) + half_height + MARGIN,
        }
    }

    fn cells(&self, marked: &[Square]) -> String {
        let (position, board) = (self.position, self.position.variant().geometry());
        let ground = board.coordinates().map(|at| (at, SHADES[usize::from(board.shade(at))]));
        let tints = [
            (&position.walls()[..], WALL),
            (marked, MARKED),
            (&position.checked_pieces(), CHECKED),
        ]
        .map(|(squares, fill)| Vec::from_iter(squares.iter().map(|&at| (at, fill))));
        let cells = ground.chain(tints.concat()).filter(|&(at, _)| board.contains(at));
        let path = |at: Square| self.canvas.cell(self.point(at)).path;
        cells.map(|(at, fill)| format!(r#"<path d="{}" fill="{fill}"/>"#, path(at))).collect()
    }

    /// A file's letter is at White's end of it, and a rank's number at the end nearest the a-file.
    fn names(&self) -> String {
        let board = self.position.variant().geometry();
        let beyond = |at: Square, step: Offset, name: String| {
            let ((x, y), (right, down)) =
                (self.centre(at), self.canvas.centre(step * self.bottom.sign()));
            text((x + 0.75 * right, y + 0.75 * down), &name)
        };
        let edges = board.tiling.edges();
        let (back, left) = (edges[edges.len() / 2], edges[edges.len() - 1]);
        let files = board.relative_row(Colour::White, 0).into_iter();
        let ranks =
            (0..board.size.ranks).filter_map(|rank| board.coordinates().find(|at| at.rank == rank));
        let files = files.map(|at| beyond(at, back, at.file_letter().into()));
        files.chain(ranks.map(|at| beyond(at, left, (at.rank + 1).to_string()))).collect()
    }

    /// A row above the board and one below, with each kind once and how many there are of it.
    fn hands(&self, frame: &mut Frame) -> String {
        if !self.position.variant().definition().is_some_and(|rules| rules.has_hands()) {
            return String::new();
        }
        let mut elements = String::new();
        for (side, y) in
            [(!self.bottom, frame.top - BOX / 2.0), (self.bottom, frame.bottom + BOX / 2.0)]
        {
            let mut x = frame.left + MARGIN + BOX / 2.0;
            for run in self.position.hand(side).chunk_by(Piece::eq) {
                elements += &self.piece(run[0], (x, y));
                if run.len() > 1 {
                    elements += &text((x + 0.45 * BOX, y + 0.3 * BOX), &run.len().to_string());
                }
                frame.right = frame.right.max(x + BOX);
                x += 1.1 * BOX;
            }
        }
        (frame.top, frame.bottom) = (frame.top - BOX, frame.bottom + BOX);
        elements
    }

    fn piece(&self, piece: Piece, (x, y): Point) -> String {
        let variant = self.position.variant();
        let letter = variant.moves_as(piece).unwrap_or(piece.letter());
        let subjects = self.cast.iter().filter(|member| member.0 == letter);
        let drawings = subjects.map(|&(_, subject)| {
            let is_turned = match subject {
                Subject::Ship(kind) => self.bottom == Colour::Black && !ship(kind).is_station(),
                _ => subject.is_pointed() && piece.colour() != self.bottom,
            };
            let drawing = subject.draw(Lattice::Hexagonal);
            render::paths(&if is_turned { drawing.turned(180.) } else { drawing }, piece.colour())
        });
        let (left, top) = (x - BOX / 2.0, y - BOX / 2.0);
        format!(
            r#"<g transform="translate({left:.1} {top:.1})">{}</g>"#,
            String::from_iter(drawings)
        )
    }
}

fn text((x, y): Point, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" dy="0.35em" fill="{INK}">{words}</text>"#)
}
