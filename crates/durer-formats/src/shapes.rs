//! The rows in which a named shape is typed and printed.

use durer_core::{NamedShape, Point, Shape};
use strum::VariantArray;

use crate::entry::Layout;
use crate::text::plural;

/// A named shape without its size, which its typed rows show.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Family {
    Hexagon,
    Triangle,
    Star,
    Cube,
    Rectangle,
}

impl Family {
    /// The member that starts with rows of these widths, of which there is at least one.
    pub(crate) fn member(self, widths: &[usize]) -> NamedShape {
        // One row is a flat list of all the cells.
        let side_for = |cells: fn(usize) -> usize| match widths {
            &[all] => (1..all).find(|&side| cells(side) >= all).unwrap_or(all),
            _ => widths[0],
        };
        match self {
            Self::Hexagon => NamedShape::Hexagon {
                side: side_for(|side| 3 * side * (side - 1) + 1),
            },
            Self::Cube => NamedShape::Cube {
                side: side_for(|side| side.pow(3)),
            },
            Self::Triangle if widths.len() == 1 => NamedShape::Triangle {
                side: side_for(|side| 3 * (side - 1)),
            },
            Self::Triangle => {
                let base = widths.iter().position(|&width| width > 2);
                let side = base.map_or(widths.len(), |row| row + 1);
                NamedShape::Triangle { side }
            }
            Self::Star => {
                let points = widths.iter().sum::<usize>() / 2;
                NamedShape::Star { points }
            }
            Self::Rectangle => NamedShape::Rectangle {
                rows: widths.len(),
                columns: widths[0],
            },
        }
    }

    /// The first family that has a figure with just these rows.
    pub(crate) fn fitting(widths: &[usize]) -> Option<Self> {
        let fits = |family: &Self| {
            Shape::named(family.member(widths)).is_ok_and(|shape| {
                shape.name().is_some()
                    && shape.cells() == widths.iter().sum::<usize>()
                    && misfit(&shape, widths.iter().copied()).is_none()
            })
        };
        Self::VARIANTS.iter().copied().find(fits)
    }
}

/// A typed row, counted from 0, that a shape has no place for.
pub(crate) struct Misfit {
    pub row: usize,
    pub cause: String,
}

/// The first of some rows that has not the width of that row of a named shape or a square.
pub(crate) fn misfit(shape: &Shape, widths: impl Iterator<Item = usize>) -> Option<Misfit> {
    let (name, wanted) = match (shape.name(), shape.order()) {
        (Some(name), _) => {
            let points = shape.points();
            (
                name.to_string(),
                points.chunk_by(are_level).map(<[Point]>::len).collect(),
            )
        }
        (None, Some(order)) => (format!("{order}x{order}"), vec![order; order]),
        (None, None) => return None,
    };
    let mut rows = widths.zip(wanted).enumerate();
    let (row, (width, wanted)) = rows.find(|(_, (width, wanted))| width != wanted)?;
    let cause = format!(
        "this row has {}, but row {} of {name} has {wanted}",
        plural(width, "cell"),
        row + 1
    );
    Some(Misfit { row, cause })
}

/// A row for each height at which a named shape has cells, and a column for each place across.
pub(crate) fn layout(shape: &Shape) -> Option<Layout> {
    shape.name()?;
    let points = shape.points();
    let mut columns: Vec<f64> = points.iter().map(|point| point.x).collect();
    columns.sort_unstable_by(f64::total_cmp);
    columns.dedup_by(|next, kept| Point::coincide(*next, *kept));

    let mut layout = Layout::new();
    let mut cells = 0..;
    for level in points.chunk_by(are_level) {
        let mut row = Vec::new();
        for point in level {
            let column = columns.partition_point(|&x| x <= point.x) - 1;
            row.resize(column, None);
            row.push(cells.next());
        }
        layout.push(row);
    }
    Some(layout)
}

fn are_level(one: &Point, other: &Point) -> bool {
    Point::coincide(one.y, other.y)
}
