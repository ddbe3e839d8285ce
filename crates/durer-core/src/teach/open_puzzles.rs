//! Opens a puzzle up, by taking away clues that its one solution needed.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;

use crate::jobs::count::{Counted, count};
use crate::model::{Puzzle, Value};
use crate::runtime::control::{Control, Random};
use crate::runtime::forecast::Forecast;

/// A count that is forecast to take more seconds is not begun.
const LONGEST_COUNT: f64 = 5.0;

/// Takes numbers away until only so many cells are `shown`, or else until there is a second
/// solution. Returns the puzzle with its count.
pub(super) fn open_up(
    mut puzzle: Puzzle,
    shown: &mut [Option<Value>],
    clues: Option<usize>,
    random: &mut Random,
    control: &Control,
) -> Option<(Puzzle, Counted)> {
    let mut numbers = Vec::from_iter((0..shown.len()).filter(|&it| puzzle.clues()[it].is_some()));
    numbers.shuffle(random);
    loop {
        if clues.is_none_or(|clues| shown.iter().flatten().count() == clues) {
            let counted = count_if_quick(&puzzle, control)?;
            if clues.is_some() || counted.total() != Some(&1.into()) {
                return Some((puzzle, counted));
            }
        }
        let (cell, mut fewer) = (numbers.pop()?, puzzle.clues().to_vec());
        (shown[cell], fewer[cell]) = (None, None);
        puzzle = puzzle.with_clues(fewer);
    }
}

fn count_if_quick(puzzle: &Puzzle, control: &Control) -> Option<Counted> {
    let judge = |forecast: Forecast| {
        if forecast.is_within(LONGEST_COUNT) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let counted = count(puzzle, &control.on_forecast(&judge)).ok();
    counted.map(|it| it.outcome).filter(|_| !control.stopped())
}
