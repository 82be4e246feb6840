//! Drawings in black and white: as SVG for XBoard, which recolours them, and as pixels for WinBoard.

use zeno::{Cap, Fill, Join, Mask, Stroke, Style};

use super::drawing::{Drawing, Paint, Shape, body, disc};
use crate::board::Colour;

/// From black at 0 to white.
type Shade = u8;
const BLACK: Shade = 0;
const WHITE: Shade = 255;
const OUTLINE: f32 = 3.2;

/// A shade inside the path, and a shade and a width along it.
fn inks(paint: Paint, side: Colour) -> (Option<Shade>, Option<(Shade, f32)>) {
    let (own, contrast) = if side == Colour::White { (WHITE, BLACK) } else { (BLACK, WHITE) };
    match paint {
        Paint::Body => (Some(own), Some((BLACK, OUTLINE))),
        Paint::Line => (None, Some((contrast, 3.))),
        Paint::Letter => (None, Some((contrast, 5.))),
        Paint::Spot | Paint::Mark => (Some(contrast), None),
        Paint::Hole => (Some(own), None),
    }
}

pub fn svg(drawing: &Drawing, side: Colour) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100" stroke-linecap="round" stroke-linejoin="round">{}</svg>"#,
        paths(drawing, side)
    )
}

/// The SVG elements of a drawing. They need no style sheet.
pub fn paths(drawing: &Drawing, side: Colour) -> String {
    let name = |shade: Option<Shade>| {
        shade.map_or("none", |shade| if shade == WHITE { "#ffffff" } else { "#000000" })
    };
    let paths = drawing.0.iter().map(|shape| {
        let (fill, stroke) = inks(shape.paint, side);
        let (stroke, width) = stroke.unzip();
        format!(
            r#"<path d="{}" transform="{}" fill="{}" stroke="{}" stroke-width="{}"/>"#,
            shape.path,
            shape.svg_transform(),
            name(fill),
            name(stroke),
            width.unwrap_or_default()
        )
    });
    paths.collect()
}

/// A square of pixels, row by row from the top, with `None` where the board shows. WinBoard has no
/// translucency, so only the inner edges are smooth.
pub fn shades(drawing: &Drawing, side: Colour, pixels: u32) -> Vec<Option<Shade>> {
    let mut canvas = vec![(BLACK, false); (pixels * pixels) as usize];
    for shape in drawing.clone().placed(pixels as f32 / 100., 0., 0.).0 {
        let (fill, stroke) = inks(shape.paint, side);
        let fill = fill.map(|shade| (shade, Style::from(Fill::NonZero)));
        let stroke = stroke.map(|(shade, width)| {
            (shade, Style::from(*Stroke::new(width).join(Join::Round).cap(Cap::Round)))
        });
        for (ink, style) in fill.into_iter().chain(stroke) {
            let (coverage, _) = Mask::new(shape.path.as_str())
                .style(style)
                .transform(Some(shape.transform))
                .size(pixels, pixels)
                .render();
            for ((shade, is_inside), cover) in canvas.iter_mut().zip(coverage) {
                let [old, new, cover] = [*shade, ink, cover].map(u32::from);
                *shade = ((old * (255 - cover) + new * cover) / 255) as Shade;
                *is_inside |= cover > 96;
            }
        }
    }
    canvas.into_iter().map(|(shade, is_inside)| is_inside.then_some(shade)).collect()
}

/// The figure on a disc of its side's colour, so that different pieces can share one silhouette.
pub fn on_coin(figure: &Drawing, side: Colour) -> Drawing {
    let mut coin = body(disc(50., 50., 47.));
    for shape in figure.clone().placed(0.8, 10., 9.).0 {
        // A black outline would be lost on black.
        let outline = (shape.paint == Paint::Body && side == Colour::Black).then(|| shape.clone());
        coin.0.push(shape);
        coin.0.extend(outline.map(|shape| Shape { paint: Paint::Line, ..shape }));
    }
    coin
}
