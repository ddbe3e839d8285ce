//! The figures that have a name: rectangles, triangles, stars, hexagons and cubes.

mod lattice;

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::{Error, Limit};
pub use lattice::Point;
use lattice::Site;

/// A triangle or a star is hollow, so its picture grows with the square of its size.
const LARGEST_HOLLOW_SIZE: usize = 500;
/// With fewer points, the lines of a star do not cross.
const FEWEST_POINTS: usize = 5;

/// A figure by name and size. Its cells are numbered in reading order.
///
/// It is printed, parsed and serialized as `3x5`, `triangle:4`, `star:6`, `hexagon:3` or `cube:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum NamedShape {
    /// The `rows` have the line sum, and the `columns` share another.
    Rectangle { rows: usize, columns: usize },
    /// Three lines of `side` cells, which meet at the corners. A corner is at the top.
    Triangle { side: usize },
    /// Lines of four cells, each from one of the `points` to the next but one. A point is at the
    /// top.
    Star { points: usize },
    /// The rows in all three directions, with `side` cells along each edge.
    Hexagon { side: usize },
    /// Rows, columns and pillars of `side` cells, and the four space diagonals, a layer at a time.
    Cube { side: usize },
}

impl NamedShape {
    /// The number of cells. It saturates for a size that is far past the limit.
    pub fn cells(self) -> usize {
        match self {
            Self::Rectangle { rows, columns } => rows.saturating_mul(columns),
            Self::Triangle { side } => side.saturating_sub(1).saturating_mul(3),
            Self::Star { points } => points.saturating_mul(2),
            Self::Hexagon { side } => {
                let ring_cells = side.saturating_mul(side.saturating_sub(1));
                ring_cells.saturating_mul(3).saturating_add(1)
            }
            Self::Cube { side } => side.saturating_pow(3),
        }
    }

    pub(super) fn validate(self) -> Result<(), Error> {
        let (size, least) = match self {
            Self::Rectangle { rows, columns } => (rows.min(columns), 2),
            Self::Star { points } => (points, FEWEST_POINTS),
            Self::Triangle { side } | Self::Hexagon { side } | Self::Cube { side } => (side, 2),
        };
        if size < least {
            return Err(Error::invalid(format!(
                "{self} is too small: the least size is {least}"
            )));
        }
        Limit::Shape.admit(self.cells())?;
        if size > LARGEST_HOLLOW_SIZE {
            return Err(Error::invalid(format!(
                "{self} is past the limit of size {LARGEST_HOLLOW_SIZE}"
            )));
        }
        Ok(())
    }

    /// Where each cell is drawn.
    pub(super) fn points(self) -> Vec<Point> {
        let sites = self.sites().into_iter();
        sites.map(|site| self.point(site)).collect()
    }

    /// Each line's cells, from one end to the other.
    pub(super) fn lines(self) -> Vec<Vec<usize>> {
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
    pub(super) fn symmetries(self) -> Vec<Vec<usize>> {
        let sites = self.sites();
        let cell_at: HashMap<Site, usize> = sites.iter().copied().zip(0..).collect();
        let sources = |basic: usize| -> Vec<usize> {
            sites
                .iter()
                .map(|&site| cell_at[&self.moves(site)[basic]])
                .collect()
        };
        let moves: [_; lattice::MOVES] = std::array::from_fn(sources);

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
}

impl fmt::Display for NamedShape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle { rows, columns } => write!(formatter, "{rows}x{columns}"),
            Self::Triangle { side } => write!(formatter, "triangle:{side}"),
            Self::Star { points } => write!(formatter, "star:{points}"),
            Self::Hexagon { side } => write!(formatter, "hexagon:{side}"),
            Self::Cube { side } => write!(formatter, "cube:{side}"),
        }
    }
}

impl FromStr for NamedShape {
    type Err = Error;

    /// Any size is read. [`Shape::named`](crate::Shape::named) tests it.
    fn from_str(text: &str) -> Result<Self, Error> {
        parse(&text.to_lowercase()).ok_or_else(|| {
            Error::invalid(format!(
                "`{text}` is no shape, such as 3x5, triangle:4, star:6, hexagon:3 or cube:3"
            ))
        })
    }
}

fn parse(text: &str) -> Option<NamedShape> {
    let number = |text: &str| text.trim().parse().ok();
    let Some((name, size)) = text.split_once(':') else {
        let (rows, columns) = text.split_once(['x', '×'])?;
        let (rows, columns) = (number(rows)?, number(columns)?);
        return Some(NamedShape::Rectangle { rows, columns });
    };
    let size = number(size)?;
    match name.trim() {
        "triangle" => Some(NamedShape::Triangle { side: size }),
        "star" => Some(NamedShape::Star { points: size }),
        "hexagon" => Some(NamedShape::Hexagon { side: size }),
        "cube" => Some(NamedShape::Cube { side: size }),
        _ => None,
    }
}

impl Serialize for NamedShape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
