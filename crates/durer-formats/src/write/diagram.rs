//! Where a picture has its cells and its lines, in units of a cell's side.

use durer_core::{NamedShape, Point, Shape};
use schemars::JsonSchema;
use serde::Serialize;

use super::frame::Frame;
use crate::entry::Entry;

/// How far apart the nearest circles are, which leaves some of the line between them to see.
const SPACING: f64 = 1.35;
/// Staggered columns overlap: they are this share of a side apart.
pub(super) const STAGGERED_PITCH: f64 = 0.625;
/// In a cube, each row lies this far left of the one behind it, so that no pillar hides a cell.
const ROW_SHIFT: f64 = 0.65;
const ROW_DROP: f64 = 0.95;
const LAYER_GAP: f64 = 0.55;

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(super) struct Spot {
    pub x: f64,
    pub y: f64,
}

/// A line from one cell's centre to another's.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stroke {
    pub from: Spot,
    pub to: Spot,
    /// It runs between a cube's layers, and is drawn lighter.
    pub is_faint: bool,
}

/// A picture of a puzzle's shape.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Diagram {
    pub(super) width: f64,
    pub(super) height: f64,
    /// Of each cell.
    pub(super) centres: Vec<Spot>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) is_round: bool,
}

impl Diagram {
    /// Whether the shape is drawn as circles on its lines, and not as rows of tiles.
    pub(super) fn has_strokes(shape: &Shape) -> bool {
        !matches!(shape.name(), None | Some(NamedShape::Rectangle { .. }))
    }

    /// Lays the cells out.
    pub fn of(entry: &Entry) -> Self {
        let shape = entry.shape();
        let frame = Frame::new(entry, 0);
        let mut centres = match shape.name() {
            Some(NamedShape::Cube { side }) => in_cube(side),
            _ if Self::has_strokes(shape) => shape.points().into_iter().map(spaced).collect(),
            _ => in_rows(entry, &frame),
        };
        let least =
            |coordinate: fn(&Spot) -> f64| centres.iter().map(coordinate).fold(f64::MAX, f64::min);
        let (left, top) = (least(|spot| spot.x) - 0.5, least(|spot| spot.y) - 0.5);
        let (mut width, mut height) = (0.0, 0.0);
        for spot in &mut centres {
            (spot.x, spot.y) = (spot.x - left, spot.y - top);
            (width, height) = (
                f64::max(width, spot.x + 0.5),
                f64::max(height, spot.y + 0.5),
            );
        }
        Self {
            width,
            height,
            strokes: strokes(shape, &centres),
            centres,
            is_round: frame.staggered || Self::has_strokes(shape),
        }
    }
}

fn spaced(point: Point) -> Spot {
    Spot {
        x: SPACING * point.x,
        y: SPACING * point.y,
    }
}

/// The layers are seen from above and in front, one below another.
fn in_cube(side: usize) -> Vec<Spot> {
    let size = side as f64;
    let spot = |cell: usize| {
        let [layer, row, column] =
            [cell / side / side, cell / side % side, cell % side].map(|it| it as f64);
        Spot {
            x: (column * size - row) * ROW_SHIFT,
            y: layer * (size * ROW_DROP + LAYER_GAP) + row * ROW_DROP,
        }
    };
    (0..side.pow(3)).map(spot).collect()
}

fn in_rows(entry: &Entry, frame: &Frame) -> Vec<Spot> {
    let pitch = if frame.staggered {
        STAGGERED_PITCH
    } else {
        1.0
    };
    let spot = |row: usize, column: usize| Spot {
        x: column as f64 * pitch,
        y: row as f64,
    };
    let cells = 0..entry.shape().cells();
    let mut centres: Vec<Spot> = cells
        .map(|cell| spot(cell / frame.columns, cell % frame.columns))
        .collect();
    for (row, places) in entry.layout.iter().flatten().enumerate() {
        for (column, place) in places.iter().enumerate() {
            if let Some(cell) = *place {
                centres[cell] = spot(row, column);
            }
        }
    }
    centres
}

fn strokes(shape: &Shape, centres: &[Spot]) -> Vec<Stroke> {
    if !Diagram::has_strokes(shape) {
        return Vec::new();
    }
    let layer_cells = match shape.name() {
        Some(NamedShape::Cube { side }) => side * side,
        _ => shape.cells(),
    };
    let stroke = |line: &Vec<usize>| {
        let (first, last) = (line[0], line[line.len() - 1]);
        Stroke {
            from: centres[first],
            to: centres[last],
            is_faint: first / layer_cells != last / layer_cells,
        }
    };
    shape.listed_lines().iter().map(stroke).collect()
}
