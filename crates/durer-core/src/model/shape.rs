//! The cells of a puzzle.
//!
//! A square's lines follow from its order. Every other shape lists its lines, and is called a
//! figure. Some figures have a name, such as `star:6`.

use serde::Serialize;

use super::error::{Error, Limit};
use super::line::{LineName, LineSum};
use super::named::{NamedShape, Point};
use super::symmetry::{Symmetry, least_image};
use super::value::{Fraction, Value};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<NamedShape>,
    #[serde(skip)]
    totals: Option<Box<TotalsGrid>>,
}

/// So many `lines`, each with the line sum, hold every cell the same number of `times`.
#[derive(Clone, Copy)]
pub(crate) struct Cover {
    pub lines: usize,
    pub times: usize,
}

impl Cover {
    /// The line sum of a grid whose cells have this total.
    pub(crate) fn line_sum(self, total: Fraction) -> Fraction {
        total * self.times as i128 / self.lines as i128
    }
}

/// What the figure of a puzzle with totals keeps of its grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TotalsGrid {
    /// The square or the rectangle.
    pub plain: Shape,
    /// For each listed line, its name in the grid and its sum.
    pub lines: Vec<(LineName, LineSum)>,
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
            name: None,
            totals: None,
        })
    }

    /// A figure by its name. A rectangle with equal sides is the square.
    ///
    /// ```
    /// use durer_core::Shape;
    ///
    /// let hexagon = Shape::named("hexagon:3".parse()?)?;
    /// assert_eq!((hexagon.cells(), hexagon.listed_lines().len()), (19, 15));
    /// # Ok::<(), durer_core::Error>(())
    /// ```
    pub fn named(name: NamedShape) -> Result<Self, Error> {
        if let NamedShape::Rectangle { rows, columns } = name
            && rows == columns
        {
            return Self::square(rows);
        }
        name.validate()?;
        Ok(Self {
            name: Some(name),
            ..Self::figure(name.cells(), name.lines(), None)?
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
            name: None,
            totals: None,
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

    /// Its name, if it is a [named](Self::named) figure.
    pub fn name(&self) -> Option<NamedShape> {
        self.name
    }

    /// Where each cell of a named figure is drawn. Empty for any other shape.
    pub fn points(&self) -> Vec<Point> {
        self.name.map_or(Vec::new(), NamedShape::points)
    }

    /// The rows of a square or a named figure, or the lines of a star. A triangle has none.
    pub(crate) fn cover(&self) -> Option<Cover> {
        let (lines, times) = match self.name {
            None => (self.order?, 1),
            Some(NamedShape::Rectangle { rows, .. }) => (rows, 1),
            Some(NamedShape::Hexagon { side }) => (2 * side - 1, 1),
            Some(NamedShape::Cube { side }) => (side * side, 1),
            Some(NamedShape::Star { points }) => (points, 2),
            Some(NamedShape::Triangle { .. }) => return None,
        };
        Some(Cover { lines, times })
    }

    /// The shape as it is drawn. That is itself, except that a puzzle with
    /// [totals](crate::Rules::row_sums) is a figure, which is drawn as its square or rectangle.
    pub fn plain(&self) -> &Self {
        self.totals.as_ref().map_or(self, |totals| &totals.plain)
    }

    /// The name that a line of such a figure has in its square or rectangle.
    pub fn plain_name(&self, line: LineName) -> LineName {
        match (line, &self.totals) {
            (LineName::Listed(index), Some(totals)) => {
                totals.lines.get(index).map_or(line, |it| it.0)
            }
            _ => line,
        }
    }

    /// The numbers of its rows and its columns, if it is a square or a rectangle.
    pub fn rows_and_columns(&self) -> Option<(usize, usize)> {
        match self.name {
            Some(NamedShape::Rectangle { rows, columns }) => Some((rows, columns)),
            _ => self.order.map(|order| (order, order)),
        }
    }

    pub(super) fn with_totals(self, totals: TotalsGrid) -> Self {
        let totals = Some(Box::new(totals));
        Self { totals, ..self }
    }

    /// What a listed line adds up to. A rectangle's columns have a multiple of the line sum.
    pub(crate) fn sum_of(&self, line: usize) -> LineSum {
        match (&self.totals, &self.sums, self.name) {
            (Some(totals), ..) => totals.lines[line].1,
            (_, Some(sums), _) => LineSum::Fixed(sums[line]),
            (.., Some(NamedShape::Rectangle { rows, columns })) if line >= rows => {
                LineSum::of_length(rows, columns)
            }
            _ => LineSum::Share(Value::ONE),
        }
    }

    /// The sums that its lines have of their own.
    pub(crate) fn own_sums(&self) -> impl Iterator<Item = Value> + Clone {
        (0..self.lines.len()).filter_map(|line| match self.sum_of(line) {
            LineSum::Fixed(sum) => Some(sum),
            LineSum::Share(_) => None,
        })
    }

    /// Whether some of its lines share a line sum.
    pub fn has_line_sum(&self) -> bool {
        self.order.is_some() || self.own_sums().count() < self.lines.len()
    }

    /// Its rotations and reflections, as the cell whose value moves to each cell, with the identity
    /// first. A figure without a name has only that.
    pub(crate) fn symmetries(&self) -> Vec<Vec<usize>> {
        match (self.order, self.name) {
            (Some(order), _) => Symmetry::all().map(|it| it.sources(order)).collect(),
            (None, Some(name)) => name.symmetries(),
            (None, None) => vec![(0..self.cells).collect()],
        }
    }

    /// Replaces each grid by the least of its rotations and reflections.
    pub(crate) fn turn_to_least_images(&self, grids: &mut [Vec<i64>]) {
        // A square may be too large to hold its symmetries as lists.
        if let Some(order) = self.order {
            for grid in grids {
                *grid = least_image(order, grid);
            }
            return;
        }
        let symmetries = self.symmetries();
        for grid in grids {
            let image = |sources: &Vec<usize>| sources.iter().map(|&cell| grid[cell]).collect();
            let least: Option<Vec<i64>> = symmetries.iter().map(image).min();
            *grid = least.expect("there is the identity");
        }
    }

    /// The number of its rotations and reflections, if it is a square or a named figure.
    pub(crate) fn symmetry_count(&self) -> Option<u32> {
        let count = match self.order {
            Some(_) => Symmetry::COUNT,
            None => self.name?.symmetries().len(),
        };
        Some(count as u32)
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
