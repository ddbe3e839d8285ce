//! What is known of the corners. They lie in more lines than other cells do.

use super::sheet::Sheet;
use super::step::{Step, Technique};
use super::working::Unknown;
use crate::model::{NamedShape, Value};

/// Nobody lists more sets of corners than this.
const MOST_SETS: usize = 4;
/// A corner of order 3 lies in a row, a column and a diagonal.
const LINES_OF_CORNER: usize = 3;
const CELLS_IN_LINE_OF_ORDER_3: usize = 3;
/// It has as many sides.
const CORNERS_OF_TRIANGLE: usize = 3;
const CORNERS_OF_ORDER_3: [usize; 4] = [0, 2, 6, 8];

/// It holds only where every value is used.
pub(super) fn about_corners(sheet: &Sheet) -> Option<Step> {
    let (statement, puzzle) = (sheet.statement, sheet.statement.puzzle);
    if !statement.uses_whole_pool() || !puzzle.has_line_sum() {
        return None;
    }
    if blank_corners_of_triangle(sheet) == 1 {
        return last_corner(sheet);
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
    let total = all
        .scale
        .integer_sum(CELLS_IN_LINE_OF_ORDER_3, sheet.sum?.widen())
        .to_integer();
    let triples = all.few_sets(CELLS_IN_LINE_OF_ORDER_3, total.try_into().ok()?, usize::MAX)?;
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
fn corners_of_triangle<'a>(sheet: &'a Sheet) -> impl Iterator<Item = usize> + 'a {
    let statement = sheet.statement;
    let is_triangle = matches!(
        statement.puzzle.shape().name(),
        Some(NamedShape::Triangle { .. })
    );
    (0..sheet.cells.len()).filter(move |&it| is_triangle && statement.lines_through(it).count() > 1)
}

pub(super) fn blank_corners_of_triangle(sheet: &Sheet) -> usize {
    let is_blank = |&cell: &usize| sheet.cells[cell].is_none();
    corners_of_triangle(sheet).filter(is_blank).count()
}

fn total_of_corners(total: Value, sum: Value) -> Option<Value> {
    sum.checked_mul(Value::from(CORNERS_OF_TRIANGLE as i64))?
        .checked_sub(total)
}

fn last_corner(sheet: &Sheet) -> Option<Step> {
    let (total, sum) = (sheet.statement.pool_total()?, sheet.sum?);
    let corners = total_of_corners(total, sum)?;
    let known = Vec::from_iter(corners_of_triangle(sheet).filter_map(|it| sheet.cells[it]));
    let known: [Value; 2] = known.try_into().ok()?;
    let cell = corners_of_triangle(sheet).find(|&it| sheet.cells[it].is_none())?;
    let value = corners.checked_sub(known[0])?.checked_sub(known[1])?;
    let technique = Technique::LastCorner {
        total,
        sum,
        corners,
        known,
    };
    Some(Step::finding(Unknown::Cell(cell), value, technique))
}

/// The three sides together count every value once, and the corners once more.
fn of_triangle(sheet: &Sheet) -> Option<Technique> {
    let (statement, unused) = (sheet.statement, sheet.unused.as_ref()?);
    if blank_corners_of_triangle(sheet) < CORNERS_OF_TRIANGLE {
        return None;
    }
    let total = statement.pool_total()?;
    let Some(sum) = sheet.sum else {
        let (least, most) = unused.reach(CORNERS_OF_TRIANGLE)?;
        return Some(Technique::CornerRange { total, least, most });
    };
    let corners = total_of_corners(total, sum)?;
    let integers = unused
        .scale
        .integer_sum(CORNERS_OF_TRIANGLE, corners.widen())
        .to_integer();
    let sets = unused
        .few_sets(CORNERS_OF_TRIANGLE, integers.try_into().ok()?, MOST_SETS)
        .unwrap_or_default();
    Some(Technique::CornerTotal {
        total,
        sum,
        corners,
        sets: sets.iter().map(|it| unused.values_of(it)).collect(),
    })
}
