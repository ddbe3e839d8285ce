//! The cells of a puzzle: a square, or any figure given by its lines.

use serde::Serialize;

use super::error::{Error, Limit};
use super::value::Value;

/// The cells of a puzzle, numbered from 0; a square's are in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Shape {
    cells: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<Vec<Value>>,
}

impl Shape {
    /// A square grid.
    pub fn square(order: usize) -> Result<Self, Error> {
        Limit::Order.admit(order)?;
        if order == 0 {
            return Err(Error::invalid("the order must be at least 1"));
        }
        Ok(Self {
            cells: order * order,
            order: Some(order),
            lines: Vec::new(),
            sums: None,
        })
    }

    /// Any figure. Its lines share one sum, unless `sums` gives one for each.
    pub fn figure(
        cells: usize,
        lines: Vec<Vec<usize>>,
        sums: Option<Vec<Value>>,
    ) -> Result<Self, Error> {
        Limit::Shape.admit(cells.max(lines.len()))?;
        if cells == 0 || lines.is_empty() {
            return Err(Error::invalid(
                "a shape needs at least one cell and one line",
            ));
        }
        for (number, line) in (1..).zip(&lines) {
            if let Some(fault) = fault_in_line(line, cells) {
                return Err(Error::invalid(format!(
                    "line {number} of the shape {fault}"
                )));
            }
        }
        if let Some(sums) = &sums
            && sums.len() != lines.len()
        {
            let (lines, sums) = (lines.len(), sums.len());
            return Err(Error::invalid(format!(
                "the shape has {lines} lines but {sums} sums"
            )));
        }
        Ok(Self {
            cells,
            order: None,
            lines,
            sums,
        })
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The order, if this is a square.
    pub fn order(&self) -> Option<usize> {
        self.order
    }

    /// A figure's lines, each as its cells numbered from 0. Empty for a square, whose lines
    /// follow from its order and kind.
    pub fn listed_lines(&self) -> &[Vec<usize>] {
        &self.lines
    }

    /// The sum of each of the [listed lines](Self::listed_lines), if the figure gives every line
    /// its own. `None` if the lines share one sum.
    pub fn listed_sums(&self) -> Option<&[Value]> {
        self.sums.as_deref()
    }
}

/// What is wrong with a line of a figure that has this many cells, as the end of a sentence.
fn fault_in_line(line: &[usize], cells: usize) -> Option<String> {
    let mut sorted = line.to_vec();
    sorted.sort_unstable();
    let Some(&highest) = sorted.last() else {
        return Some("has no cells".to_owned());
    };
    if highest >= cells {
        let last = cells - 1;
        return Some(format!(
            "names cell {highest}, but the cells are 0 to {last}"
        ));
    }
    let twice = sorted.windows(2).find(|pair| pair[0] == pair[1])?;
    Some(format!("names cell {} twice", twice[0]))
}
