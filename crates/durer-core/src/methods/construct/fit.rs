//! A square of a kind, in consecutive values, needs no search if some image of a constructed one
//! keeps the clues.

use super::construction::Construction;
use crate::model::Kind;
use crate::model::symmetry::Symmetry;
use crate::presolve::{BLANK, Problem};

/// The blank cells' integers. The seed chooses among the images.
pub(crate) fn constructed(problem: &Problem, seed: u64) -> Option<Vec<i64>> {
    let kinds = &problem.puzzle.rules().kinds;
    let order = problem.puzzle.shape().order()?;
    let Ok(Ok(square)) = Construction::of_kinds(order, kinds) else {
        return None;
    };
    let least = least_value(problem, order)?;
    let grid: Vec<i64> = (0..order)
        .flat_map(|row| square.row(row))
        .map(|value| least + value - 1)
        .collect();

    // These kinds stay what they are when rows and columns are rotated, so one clue can be met.
    let wraps = |kind: &Kind| matches!(kind, Kind::Pandiagonal | Kind::MostPerfect);
    let wraps_round = !kinds.is_empty() && kinds.iter().all(wraps);
    let first_clue = problem.given.iter().position(|&given| given != BLANK);
    let mut symmetries: Vec<Symmetry> = Symmetry::all().collect();
    let first_symmetry = seed % symmetries.len() as u64;
    symmetries.rotate_left(first_symmetry as usize);
    for symmetry in symmetries {
        let mut image: Vec<i64> = symmetry.image(order, &grid).collect();
        if wraps_round && let Some(cell) = first_clue {
            let place = image
                .iter()
                .position(|&value| value == problem.given[cell])?;
            rotate(&mut image, order, place, cell);
        }
        if let Some(filled) = blanks_if_it_fits(problem, &image) {
            return Some(filled);
        }
    }
    None
}

/// The start of the run of consecutive values that has the line sum. With no sum, any run will do.
fn least_value(problem: &Problem, order: usize) -> Option<i64> {
    let Some(total) = problem.row_total() else {
        return Some(0);
    };
    let order = order as i64;
    let excess = total - order * (order * order - 1) / 2;
    (excess % order == 0).then_some(excess / order)
}

/// Rotates the rows and the columns so that the value in cell `from` comes to cell `to`.
fn rotate(grid: &mut [i64], order: usize, from: usize, to: usize) {
    let rows_up = (from / order + order - to / order) % order;
    let columns_left = (from % order + order - to % order) % order;
    grid.rotate_left(rows_up * order);
    for row in grid.chunks_mut(order) {
        row.rotate_left(columns_left);
    }
}

fn blanks_if_it_fits(problem: &Problem, grid: &[i64]) -> Option<Vec<i64>> {
    let mut filled = Vec::with_capacity(problem.blanks);
    for (&value, &given) in grid.iter().zip(&problem.given) {
        if given == BLANK && problem.pool.copies(value) > 0 {
            filled.push(value);
        } else if given == BLANK || given != value {
            return None;
        }
    }
    Some(filled)
}
