//! One equation of a puzzle: a named set of cells with a sum.

use serde::Serialize;

use super::route::Route;
use super::value::{Fraction, Value};

/// Which cells an equation adds up. Rows, columns, cells and listed lines count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineName {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// The diagonal that falls to the right from this column of the top row; 0 is the main one.
    Falling(usize),
    /// The diagonal that falls to the left from this column of the top row; n − 1 is the main one.
    Rising(usize),
    /// Two cells that complement each other.
    Pair(usize, usize),
    /// The 2×2 block with this cell at its top left.
    Block(usize),
    /// The half row or half column from the first cell to the second.
    Half(usize, usize),
    /// The bent diagonal that starts at the first cell and bends at the second.
    Bent(usize, usize),
    /// The line of an inner square from the first cell to the second.
    Inner(usize, usize),
    /// The four corners.
    Corners,
    /// The 2×2 block in the middle.
    Middle,
    /// One of a figure's own lines.
    Listed(usize),
}

/// What a line adds up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineSum {
    /// This multiple of the puzzle's line sum: 1 for a row, and 1/2 for half a row.
    Share(Value),
    /// A sum of the line's own.
    Fixed(Value),
}

impl LineSum {
    /// In a square of any kind, a line of k cells has k/n of the line sum.
    pub(crate) fn of_length(length: usize, order: usize) -> Self {
        // Most lines are of full length, and reducing a fraction is slow.
        if length == order {
            return Self::Share(Value::ONE);
        }
        Self::Share(Value::fraction(length as i128, order as i128).expect("the order is not 0"))
    }

    /// The number itself, unless it is a share of a line sum that is unknown.
    pub(crate) fn given(self, line_sum: Option<Fraction>) -> Option<Fraction> {
        match self {
            Self::Share(share) => Some(line_sum? * share.widen()),
            Self::Fixed(sum) => Some(sum.widen()),
        }
    }

    /// The share of the line sum, unless the line has a sum of its own.
    pub(crate) fn share(self) -> Option<Value> {
        match self {
            Self::Share(share) => Some(share),
            Self::Fixed(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cells<'a> {
    Listed(&'a [usize]),
    Routed {
        route: Route,
        length: usize,
        order: usize,
    },
}

/// A set of cells that must have a certain sum. [`Puzzle::lines`](crate::Puzzle::lines) gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    name: LineName,
    cells: Cells<'a>,
    sum: LineSum,
}

impl<'a> Line<'a> {
    pub(super) fn listed(name: LineName, cells: &'a [usize], sum: LineSum) -> Self {
        let cells = Cells::Listed(cells);
        Self { name, cells, sum }
    }

    /// A line of a square.
    pub(super) fn routed(name: LineName, route: Route, length: usize, order: usize) -> Self {
        Self {
            name,
            cells: Cells::Routed {
                route,
                length,
                order,
            },
            sum: LineSum::of_length(length, order),
        }
    }

    /// The name by which reasons and steps refer to it.
    pub fn name(&self) -> LineName {
        self.name
    }

    /// Its cells, from one end to the other.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone + use<'a> {
        let cells = self.cells;
        let length = match cells {
            Cells::Listed(listed) => listed.len(),
            Cells::Routed { length, .. } => length,
        };
        (0..length).map(move |index| match cells {
            Cells::Listed(listed) => listed[index],
            Cells::Routed { route, order, .. } => route.cell(index, order),
        })
    }

    /// What its cells add up to.
    pub fn sum(&self) -> LineSum {
        self.sum
    }
}
