//! The geometry of the named shapes, in whole coordinates that make lines and symmetries plain.
//!
//! | Shape | A cell's site | Its lines keep |
//! |---|---|---|
//! | Rectangle | 0, row, column | the row or the column |
//! | Cube | layer, row, column | two of the three |
//! | Triangle | its steps from the bottom, the left and the right side | one of them at 0 |
//! | Hexagon | its place across each of the three directions | one of the three |
//! | Star | 0, 0, its place clockwise from the top; the even places are points | |
//!
//! The order of the cells and of the lines is part of the stored formats.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::PI;

use super::name::NamedShape;

type Site = [usize; 3];

/// The number of basic moves, from which each shape's symmetries are made.
const MOVES: usize = 3;
/// The distance between the rows of a triangular lattice: √3/2.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// Far above rounding errors, and far below any distance between two rows or columns.
const SAME_PLACE: f64 = 1e-9;

/// Where a cell is drawn. No two cells are less than 1 apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards. A cube's layers lie one below another.
    pub y: f64,
}

impl Point {
    /// Whether two coordinates are the same but for rounding.
    #[doc(hidden)]
    pub fn coincide(one: f64, other: f64) -> bool {
        (one - other).abs() < SAME_PLACE
    }
}

impl NamedShape {
    /// Where each cell is drawn.
    pub(crate) fn points(self) -> Vec<Point> {
        let sites = self.sites().into_iter();
        sites.map(|site| self.point(site)).collect()
    }

    /// Each line's cells, from one end to the other.
    pub(crate) fn lines(self) -> Vec<Vec<usize>> {
        let mut lines = vec![Vec::new(); self.line_count()];
        for (cell, site) in self.sites().into_iter().enumerate() {
            for line in self.lines_through(site) {
                lines[line].push(cell);
            }
        }
        lines
    }

    /// The rotations and reflections, as the cell whose value moves to each cell. The identity is
    /// first. They are all that some repetition of the few basic moves gives.
    pub(crate) fn symmetries(self) -> Vec<Vec<usize>> {
        let sites = self.sites();
        let cell_at: HashMap<Site, usize> = sites.iter().copied().zip(0..).collect();
        let sources = |basic: usize| -> Vec<usize> {
            sites
                .iter()
                .map(|&site| cell_at[&self.moves(site)[basic]])
                .collect()
        };
        let moves: [_; MOVES] = std::array::from_fn(sources);

        let mut found = BTreeSet::new();
        let mut waiting = vec![Vec::from_iter(0..sites.len())];
        while let Some(symmetry) = waiting.pop() {
            if !found.contains(&symmetry) {
                for basic in &moves {
                    waiting.push(symmetry.iter().map(|&cell| basic[cell]).collect());
                }
                found.insert(symmetry);
            }
        }
        found.into_iter().collect()
    }

    /// In reading order.
    fn sites(self) -> Vec<Site> {
        match self {
            Self::Rectangle { rows, columns } => block([1, rows, columns]).collect(),
            Self::Cube { side } => block([side; 3]).collect(),
            Self::Triangle { side } => {
                let mut sites = Vec::new();
                for row in 0..side {
                    let row_sites = (0..=row).map(|left| [side - 1 - row, left, row - left]);
                    sites.extend(row_sites.filter(|site| site.contains(&0)));
                }
                sites
            }
            Self::Hexagon { side } => {
                let across = 2 * side - 1;
                let is_in_plane = |site: &Site| site.iter().sum::<usize>() == 3 * (side - 1);
                block([across; 3]).filter(is_in_plane).collect()
            }
            Self::Star { points } => {
                let point = |site: &Site| self.point(*site);
                let mut sites: Vec<Site> = block([1, 1, 2 * points]).collect();
                sites.sort_by(|one, other| point(one).y.total_cmp(&point(other).y));
                let is_level =
                    |one: &Site, other: &Site| Point::coincide(point(one).y, point(other).y);
                for row in sites.chunk_by_mut(is_level) {
                    row.sort_by(|one, other| point(one).x.total_cmp(&point(other).x));
                }
                sites
            }
        }
    }

    fn point(self, site: Site) -> Point {
        let [first, second, third] = site.map(|coordinate| coordinate as f64);
        let (x, y) = match self {
            Self::Rectangle { .. } => (third, second),
            Self::Cube { side } => (third, first * side as f64 + second),
            Self::Triangle { .. } => ((second - third) / 2.0, -first * ROW_HEIGHT),
            Self::Hexagon { .. } => ((second - third) / 2.0, first * ROW_HEIGHT),
            Self::Star { points } => {
                // With the points on a unit circle, the lines cross on a circle of radius `inner`.
                let step = PI / points as f64;
                let inner = (2.0 * step).cos() / step.cos();
                let half_middle = inner * step.sin();
                let nearest = (2.0 * half_middle).min((2.0 * step).sin() - half_middle);
                let radius = if site[2].is_multiple_of(2) {
                    1.0
                } else {
                    inner
                } / nearest;
                (
                    radius * (third * step).sin(),
                    -radius * (third * step).cos(),
                )
            }
        };
        Point { x, y }
    }

    fn line_count(self) -> usize {
        match self {
            Self::Rectangle { rows, columns } => rows + columns,
            Self::Cube { side } => 3 * side * side + 4,
            Self::Triangle { .. } => 3,
            Self::Hexagon { side } => 3 * (2 * side - 1),
            Self::Star { points } => points,
        }
    }

    /// The numbers of the lines that hold a site. Any rows come first.
    fn lines_through(self, [first, second, third]: Site) -> Vec<usize> {
        match self {
            Self::Rectangle { rows, .. } => vec![second, rows + third],
            Self::Cube { side } => {
                let face = side * side;
                let mut lines = vec![
                    first * side + second,
                    face + first * side + third,
                    2 * face + second * side + third,
                ];
                let (forwards, backwards) = (first, side - 1 - first);
                let diagonals = [
                    [forwards, forwards],
                    [forwards, backwards],
                    [backwards, forwards],
                    [backwards, backwards],
                ];
                for (line, crossing) in (3 * face..).zip(diagonals) {
                    if crossing == [second, third] {
                        lines.push(line);
                    }
                }
                lines
            }
            Self::Triangle { .. } => {
                let steps_from = [second, third, first];
                (0..3).filter(|&line| steps_from[line] == 0).collect()
            }
            Self::Hexagon { side } => {
                let across = 2 * side - 1;
                vec![first, across + second, 2 * across + third]
            }
            Self::Star { points } => {
                // Line k holds the places 2k, 2k + 1, 2k + 3 and 2k + 4.
                let lines_back = if third % 2 == 0 { 2 } else { 1 };
                vec![third / 2, (third / 2 + points - lines_back) % points]
            }
        }
    }

    /// A site's images under two reflections and a turn.
    fn moves(self, [first, second, third]: Site) -> [Site; MOVES] {
        let (swapped, cycled) = ([first, third, second], [second, third, first]);
        match self {
            Self::Rectangle { rows, columns } => {
                let (row, column) = (rows - 1 - second, columns - 1 - third);
                [[0, row, third], [0, second, column], [0, row, column]]
            }
            Self::Cube { side } => [swapped, [first, second, side - 1 - third], cycled],
            Self::Triangle { .. } => [swapped, [third, second, first], cycled],
            Self::Hexagon { side } => [swapped, swapped.map(|it| 2 * (side - 1) - it), cycled],
            Self::Star { points } => {
                let places = 2 * points;
                let images = [places - third, places + 2 - third, third + 2];
                images.map(|place| [0, 0, place % places])
            }
        }
    }
}

/// Every site whose coordinates are below these, in lexicographic order.
fn block([layers, rows, columns]: Site) -> impl Iterator<Item = Site> {
    (0..layers * rows * columns)
        .map(move |cell| [cell / columns / rows, cell / columns % rows, cell % columns])
}
