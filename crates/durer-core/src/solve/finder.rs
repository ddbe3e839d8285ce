//! A solution by construction.

use crate::algebra::{BLANK, Problem};
use crate::construct::Construction;
use crate::control::Control;
use crate::model::Kind;
use crate::model::symmetry::Symmetry;

/// A square of a kind in evenly spaced values needs no search, if some image of it keeps the clues.
pub(super) fn constructed(problem: &Problem, control: &Control) -> Option<Vec<i64>> {
    let (puzzle, cells) = (problem.puzzle, problem.given.len());
    let order = puzzle
        .shape()
        .order()
        .filter(|&order| order > 5 && !puzzle.rules().is_plain() && !puzzle.has_ties())?;
    let square = Construction::of_kinds(order, &puzzle.rules().kinds)
        .ok()?
        .ok()?;
    // Any run of consecutive values will do, if it has the right sum.
    let excess = problem
        .row_total()
        .map_or(0, |total| 2 * total - (order * (cells - 1)) as i64);
    let first =
        Some(excess / (2 * order as i64)).filter(|first| first * 2 * order as i64 == excess)?;
    let grid: Vec<i64> = (0..order)
        .flat_map(|row| square.row(row))
        .map(|value| first + value - 1)
        .collect();
    // These kinds stay what they are when the rows and columns are rotated, so one clue can always be met.
    let wraps = puzzle
        .rules()
        .kinds
        .iter()
        .all(|kind| matches!(kind, Kind::Pandiagonal | Kind::MostPerfect));
    let clue = problem
        .given
        .iter()
        .position(|&given| given != BLANK)
        .filter(|_| wraps);
    Symmetry::all()
        .cycle()
        .skip(control.seed as usize % 8)
        .take(8)
        .find_map(|symmetry| {
            let mut image: Vec<i64> = symmetry.image(order, &grid).collect();
            if let Some(cell) = clue {
                let place = image
                    .iter()
                    .position(|&value| value == problem.given[cell])?;
                image.rotate_left((place / order + order - cell / order) % order * order);
                image
                    .chunks_mut(order)
                    .for_each(|row| row.rotate_left((place + order - cell % order) % order));
            }
            let pairs = || image.iter().copied().zip(problem.given.iter().copied());
            let fits = pairs().all(|(value, given)| {
                if given == BLANK {
                    problem.pool.copies(value) > 0
                } else {
                    value == given
                }
            });
            fits.then(|| {
                pairs()
                    .filter(|pair| pair.1 == BLANK)
                    .map(|pair| pair.0)
                    .collect()
            })
        })
}
