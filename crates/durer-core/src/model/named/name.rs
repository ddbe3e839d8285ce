//! The names and sizes of the named shapes.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::model::error::{Error, Limit};

/// A triangle or a star is hollow, so its picture grows with the square of its size.
const LARGEST_HOLLOW_SIZE: usize = 500;
/// With fewer points, the lines of a star do not cross.
const FEWEST_POINTS: usize = 5;

/// A figure by name and size. Its cells are numbered in reading order.
///
/// It is printed, parsed and serialized as `3x5`, `triangle:4`, `star:6`, `hexagon:3` or `cube:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(crate) fn validate(self) -> Result<(), Error> {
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
