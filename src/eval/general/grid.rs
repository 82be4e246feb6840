//! The grid of 8x8 points on which the model keeps its tables, and on which every board is laid.

use arrayvec::ArrayVec;

use crate::board::{Colour, Geometry, Square};

const SIDE: usize = 8;
pub const POINTS: usize = SIDE * SIDE;

/// From 0 to 1 across the board and along it. Hexagons are stretched file by file.
pub fn proportions(geometry: &Geometry, at: Square) -> [f32; 2] {
    places(geometry, at).map(|place| place / (SIDE - 1) as f32)
}

fn places(geometry: &Geometry, at: Square) -> [f32; 2] {
    let [behind, ahead] = Colour::BOTH.map(|side| usize::from(geometry.relative_rank(side, at)));
    let file = usize::from(geometry.shear(at).file);
    [stretched(file, geometry.files().count()), stretched(behind, behind + 1 + ahead)]
}

/// The two lines at each edge stay where they are, since kings and pawns start there.
fn stretched(place: usize, extent: usize) -> f32 {
    let last = (SIDE - 1) as f32;
    match place {
        _ if extent < 4 => last * (place as f32 + 0.5) / extent as f32,
        0 => 0.0,
        _ if place + 1 == extent => last,
        _ => 1.0 + (place - 1) as f32 * (last - 2.0) / (extent - 3) as f32,
    }
}

/// The points round a square, each with its weight in a bilinear interpolation.
pub fn corners(geometry: &Geometry, at: Square) -> ArrayVec<(usize, f32), 4> {
    let [files, ranks] = places(geometry, at)
        .map(|place| [(place as usize, 1.0 - place.fract()), (place as usize + 1, place.fract())]);
    let corners = ranks
        .into_iter()
        .flat_map(|(rank, along)| files.map(|(file, across)| (rank * SIDE + file, along * across)));
    corners.filter(|&(_, weight)| weight > 0.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Ranks, Size};

    #[test]
    fn every_square_has_a_whole_weight_within_the_grid() {
        let rectangles = [(1, 2), (3, 4), (8, 8), (9, 10), (16, 16)]
            .map(|(files, ranks)| Geometry::rectangle(Size { files, ranks }));
        let hexagon = Geometry::hexagons(&Geometry::regular_hexagon(6, Ranks::Bent), Ranks::Bent);
        for board in rectangles.into_iter().chain(hexagon) {
            for corners in board.coordinates().map(|at| corners(&board, at)) {
                assert!(corners.iter().all(|&(point, _)| point < POINTS));
                assert!((corners.iter().map(|it| it.1).sum::<f32>() - 1.0).abs() < 1e-5);
            }
        }
        assert_eq!(corners(&rectangles[2], "c2".parse().unwrap())[..], [(10, 1.0)]);
        assert_eq!(corners(&rectangles[4], "p15".parse().unwrap())[..], [(55, 1.0)]);
    }
}
