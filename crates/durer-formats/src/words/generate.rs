//! New puzzles: why there are too few, and their rules as a pupil reads them.

use durer_core::{Difficulty, Generated, Kind, Puzzle, Value, Values, check};

use super::names::unworded;
use super::reason::why_impossible;
use crate::advice::{Remark, Setting};
use crate::entry::Entry;
use crate::text::joined;

/// Why fewer puzzles were made from `template` than were `wanted`, or `None` if all were.
/// `stopped` says whether the stop signal came.
pub fn why_too_few(
    template: &Entry,
    generated: &Generated,
    difficulty: Difficulty,
    wanted: usize,
    stopped: bool,
) -> Option<Remark> {
    const SCOPE: &str = "at this order with these rules";
    let made = generated.puzzles.len();
    if made >= wanted {
        return None;
    }
    Some(if stopped {
        format!("stopped after {made} of {wanted} puzzles").into()
    } else if let Some(reason) = &generated.impossible {
        let mut remark = why_impossible(template, reason);
        remark.text.insert_str(0, "these rules allow no square: ");
        remark
    } else if made == 0 {
        let text =
            format!("no {difficulty} puzzle could be found {SCOPE}; try another grade or order");
        Remark::from(text).advising("for other numbers", Setting::OtherValues)
    } else {
        format!("only {made} different {difficulty} puzzles could be found {SCOPE}").into()
    })
}

/// The rules for a pupil. Each puzzle is unique only under all of them, so none is cut short.
pub(crate) fn instructions(template: &Entry, made: &[(Puzzle, Vec<Value>)]) -> String {
    let puzzle = &template.puzzle;
    let pool = pool(template);
    let usage = usage(puzzle);
    let lines = match puzzle.shape().order() {
        None => "Every line",
        Some(_) if puzzle.rules().has_diagonals() => "Every row, every column and both diagonals",
        Some(_) => "Every row and every column",
    };
    let sum = match puzzle.rules().sum.or_else(|| implied_sum(puzzle, made)) {
        Some(sum) => typeset(template, sum),
        None => "the same total".to_owned(),
    };
    let mut sentences = vec![format!(
        "Fill in the empty cells, using {pool}. {usage} {lines} must add up to {sum}."
    )];
    sentences.extend(puzzle.rules().kinds.iter().copied().filter_map(kind_rule));
    sentences.push("Each puzzle has exactly one answer.".to_owned());
    sentences.join(" ")
}

/// With a true minus sign.
fn typeset(template: &Entry, value: Value) -> String {
    template.show(value).replace('-', "−")
}

fn pool(template: &Entry) -> String {
    let whole = |value: i64| typeset(template, value.into());
    match template.puzzle.rules().values {
        Values::Normal => format!("the numbers from {}", template.pool_name()),
        Values::Range(low, high) => {
            format!("the whole numbers from {} to {}", whole(low), whole(high))
        }
        Values::From(low) => format!("the whole numbers from {} upwards", whole(low)),
        Values::List(ref list) => {
            let numbers = list.iter().map(|&value| typeset(template, value));
            format!("the numbers {}", joined("; ", numbers))
        }
        Values::Any => "any numbers, which may be negative or fractions".to_owned(),
        Values::Stepped { .. } => format!("the numbers from {}", template.pool_name()),
        _ => template.pool_name(),
    }
    .replace('-', "−")
}

fn usage(puzzle: &Puzzle) -> &'static str {
    let rules = puzzle.rules();
    let lists_a_value_twice = match &rules.values {
        Values::List(sorted) => sorted.windows(2).any(|pair| pair[0] == pair[1]),
        _ => false,
    };
    if rules.repeats || rules.values == Values::Any {
        "A number may appear more than once."
    } else if lists_a_value_twice {
        "No number may appear more often than it is listed."
    } else if uses_whole_pool(puzzle) {
        "Each number appears exactly once."
    } else {
        "No number may appear twice."
    }
}

fn uses_whole_pool(puzzle: &Puzzle) -> bool {
    let cells = puzzle.shape().cells();
    let has_a_value_for_each_cell = match &puzzle.rules().values {
        Values::Normal => true,
        Values::Range(low, high) => high.abs_diff(*low) + 1 == cells as u64,
        Values::List(list) => list.len() == cells,
        &Values::Stepped { low, high, step } => {
            let steps = high.and_then(|high| high.checked_sub(low)?.checked_div(step));
            steps.is_some_and(|it| it.numerator() / it.denominator() + 1 == cells as i64)
        }
        _ => false,
    };
    has_a_value_for_each_cell && !puzzle.rules().repeats
}

/// A square that uses its whole pool has only one sum, so printing that gives nothing away.
fn implied_sum(template: &Puzzle, made: &[(Puzzle, Vec<Value>)]) -> Option<Value> {
    if template.shape().order().is_none() || !uses_whole_pool(template) {
        return None;
    }
    let (puzzle, solution) = made.first()?;
    check(puzzle, solution).ok()?.sum
}

/// What a kind asks beyond the rows, the columns and the diagonals.
fn kind_rule(kind: Kind) -> Option<String> {
    let rule = match kind {
        Kind::Semi => return None,
        Kind::Pandiagonal => "So must every diagonal that wraps round the edges.",
        Kind::Associative => {
            "Any two cells opposite through the centre add up to twice the average of all the \
             cells."
        }
        Kind::MostPerfect => {
            "Every 2×2 block, wrapping round the edges, adds up to four times the average of all \
             the cells, and two cells half the grid apart along a diagonal add up to twice that \
             average."
        }
        Kind::Franklin => {
            "Each half row and half column makes half the total. Every bent (V-shaped) diagonal \
             makes the whole total, and every 2×2 block makes four times the average of all the \
             cells; both wrap round the edges."
        }
        Kind::Concentric => {
            "Taking off the outer border, once or more, leaves a magic square with the same \
             average, down to 3×3 or 4×4."
        }
        other => return Some(unworded(other)),
    };
    Some(rule.to_owned())
}
