//! A square or a rectangle whose rows or columns have totals of their own.
//!
//! It has none of the symmetry that the methods for squares rest on. So it becomes a figure, which
//! lists just the lines that carry a rule.

use super::error::{Error, Limit};
use super::line::{Line, LineName, LineSum};
use super::rules::Rules;
use super::shape::{Shape, TotalsGrid};

/// Refuses totals that do not fit the shape. Returns its rows.
pub(super) fn validate(plain: &Shape, rules: &Rules) -> Result<usize, Error> {
    let Some((rows, columns)) = plain.rows_and_columns() else {
        return Err(Error::invalid(
            "only squares and rectangles have row and column sums",
        ));
    };
    Limit::Shape.admit(plain.cells())?;
    for (totals, wanted, name) in [
        (&rules.row_sums, rows, "row"),
        (&rules.column_sums, columns, "column"),
    ] {
        if ![0, wanted].contains(&totals.len()) {
            let given = totals.len();
            return Err(Error::invalid(format!(
                "the grid has {wanted} {name}s, but the list of {name} sums has {given}"
            )));
        }
    }
    Ok(rows)
}

/// The figure for a shape with these `rows` and `plain_lines`, under rules that have totals.
pub(super) fn figure<'a>(
    plain: Shape,
    rows: usize,
    plain_lines: impl Iterator<Item = Line<'a>>,
    rules: &Rules,
) -> Result<Shape, Error> {
    let others_have_rule = rules.sum.is_some() || !rules.kinds.is_empty();
    let (mut cells, mut lines) = (Vec::new(), Vec::new());
    for line in plain_lines {
        let name = match line.name() {
            LineName::Listed(row) if row < rows => LineName::Row(row),
            LineName::Listed(index) => LineName::Column(index - rows),
            name => name,
        };
        let total = match name {
            LineName::Row(row) => rules.row_sums.get(row),
            LineName::Column(column) => rules.column_sums.get(column),
            _ => None,
        };
        let sum = match total {
            Some(total) => total.map(LineSum::Fixed),
            None => others_have_rule.then_some(line.sum()),
        };
        if let Some(sum) = sum {
            cells.push(line.cells().collect());
            lines.push((name, sum));
        }
    }
    let figure = Shape::figure(plain.cells(), cells, None)?;
    Ok(figure.with_totals(TotalsGrid { plain, lines }))
}
