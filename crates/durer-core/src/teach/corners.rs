//! What is known of the corners before any is filled. They lie in more lines than other cells do.

use super::sheet::Sheet;
use super::step::{Step, Technique};
use crate::model::{NamedShape, Value};

/// Nobody lists more sets of corners than this.
const MOST_SETS: usize = 4;
/// A corner of order 3 lies in a row, a column and a diagonal.
const LINES_OF_CORNER: usize = 3;
const CORNERS_OF_ORDER_3: [usize; 4] = [0, 2, 6, 8];

/// It fills no cell, and holds only where every value is used.
pub(super) fn about_corners(sheet: &Sheet) -> Option<Step> {
    let (statement, puzzle) = (sheet.statement, sheet.statement.puzzle);
    if !statement.uses_whole_pool() || !puzzle.has_line_sum() {
        return None;
    }
    let technique = match puzzle.shape().order() {
        Some(3) if puzzle.rules().has_diagonals() => of_square(sheet),
        _ => of_triangle(sheet),
    };
    Some(Step {
        finds: None,
        technique: technique?,
    })
}

/// A value that is in fewer than three triples with the line sum cannot be in a corner.
fn of_square(sheet: &Sheet) -> Option<Technique> {
    let all = Sheet::new(sheet.statement, vec![None; sheet.cells.len()]).unused?;
    let is_distinct = all.different().count() == all.integers.len();
    if !is_distinct
        || CORNERS_OF_ORDER_3
            .iter()
            .any(|&it| sheet.cells[it].is_some())
    {
        return None;
    }
    let total = all.scale.integer_sum(3, sheet.sum?.widen()).to_integer();
    let triples = all.few_sets(3, total.try_into().ok()?, usize::MAX)?;
    let (mut corners, mut others) = (Vec::new(), Vec::new());
    for integer in sheet.unused.as_ref()?.different() {
        let own = triples.iter().filter(|it| it.contains(&integer));
        let own = Vec::from_iter(own.map(|it| all.values_of(it)));
        if own.len() < LINES_OF_CORNER {
            others.push((all.scale.value(integer), own));
        } else {
            corners.push(all.scale.value(integer));
        }
    }
    (corners.len() == CORNERS_OF_ORDER_3.len() && !others.is_empty())
        .then_some(Technique::CornerValues { corners, others })
}

/// Any other shape has none.
pub(super) fn blank_corners_of_triangle(sheet: &Sheet) -> usize {
    let statement = sheet.statement;
    let is_triangle = matches!(
        statement.puzzle.shape().name(),
        Some(NamedShape::Triangle { .. })
    );
    let is_corner = |&cell: &usize| is_triangle && statement.lines_through(cell).count() > 1;
    sheet.blanks().filter(is_corner).count()
}

/// The three sides together count every value once, and the corners once more.
fn of_triangle(sheet: &Sheet) -> Option<Technique> {
    let (statement, unused) = (sheet.statement, sheet.unused.as_ref()?);
    if blank_corners_of_triangle(sheet) < 3 {
        return None;
    }
    let total = statement.pool_total()?;
    let Some(sum) = sheet.sum else {
        let (least, most) = unused.reach(3)?;
        return Some(Technique::CornerRange { total, least, most });
    };
    let corners = sum.checked_mul(Value::from(3))?.checked_sub(total)?;
    let integers = unused.scale.integer_sum(3, corners.widen()).to_integer();
    let sets = unused
        .few_sets(3, integers.try_into().ok()?, MOST_SETS)
        .unwrap_or_default();
    Some(Technique::CornerTotal {
        total,
        sum,
        corners,
        sets: sets.iter().map(|it| unused.values_of(it)).collect(),
    })
}
