//! Compares a grid's values with the pool.

use std::collections::HashSet;
use std::iter::successors;

use bitvec::bitvec;

use crate::model::{Puzzle, Value, Values};

/// A range gets a bit for each of its values if that takes fewer bits than this for each cell.
const MOST_BITS_PER_CELL: u64 = 64;

/// How a grid misuses its pool. Each list is ascending, and names a value once.
#[derive(Default)]
pub(super) struct Usage {
    pub repeated: Vec<Value>,
    /// Empty unless the pool must be used whole.
    pub missing: Vec<Value>,
    pub outside: Vec<Value>,
}

pub(super) fn usage(grid: &[Value], values: &Values, repeats: bool) -> Usage {
    let mut usage = match *values {
        Values::Any => Usage::default(),
        Values::Normal => of_range(grid, 1, grid.len() as i64),
        Values::Range(low, high) => of_range(grid, low, high),
        Values::From(low) => of_range(grid, low, i64::MAX),
        Values::List(ref list) => of_list(grid, list),
        Values::Stepped { .. } | Values::Sequence { .. } | Values::Union { .. } => {
            match as_many_as(grid.len(), values) {
                Some(list) => of_list(grid, &list),
                None => of_roomy_pool(grid, values),
            }
        }
        Values::Consecutive => {
            let low = fullest_run(grid);
            of_range(grid, low, low.saturating_add(grid.len() as i64 - 1))
        }
    };
    if repeats {
        usage.repeated.clear();
        usage.missing.clear();
    }
    for list in [&mut usage.repeated, &mut usage.outside] {
        list.sort_unstable();
        list.dedup();
    }
    usage
}

/// The line sum, if the whole pool must be used: the rows then share the pool's total.
pub(super) fn forced_sum(puzzle: &Puzzle) -> Option<Value> {
    let (cells, rules) = (puzzle.shape().cells(), puzzle.rules());
    let cover = puzzle.shape().cover()?;
    let range_total = |low: i64, high: i64| {
        Value::fraction((i128::from(low) + i128::from(high)) * cells as i128, 2)
    };
    let list_total = |list: &[Value]| {
        list.iter()
            .copied()
            .try_fold(Value::ZERO, Value::checked_add)
    };
    let total = match rules.values {
        _ if rules.repeats => return None,
        Values::Normal => range_total(1, cells as i64)?,
        Values::Range(low, high) if high - low + 1 == cells as i64 => range_total(low, high)?,
        Values::List(ref list) if list.len() == cells => list_total(list)?,
        ref other => list_total(&as_many_as(cells, other)?)?,
    };
    Value::exactly(cover.line_sum(total.widen())).ok()
}

/// The values of a stepped range or of a range of a sequence, if there is just one for each cell.
fn as_many_as(cells: usize, values: &Values) -> Option<Vec<Value>> {
    let list: Vec<Value> = match *values {
        Values::Stepped { low, high, step } => {
            let high = high?;
            let all = successors(Some(low), |value| value.checked_add(step));
            all.take_while(|&value| value <= high)
                .take(cells + 1)
                .collect()
        }
        Values::Sequence {
            sequence,
            low,
            high,
        } => {
            let high = high?;
            let all = sequence.from(low).take_while(|&member| member <= high);
            all.map(Value::from).take(cells + 1).collect()
        }
        _ => return None,
    };
    (list.len() == cells).then_some(list)
}

/// For a pool that holds each value once, and need not be used whole.
fn of_roomy_pool(grid: &[Value], values: &Values) -> Usage {
    let mut usage = Usage::default();
    let mut seen = HashSet::new();
    for &value in grid {
        if !values.admits(value, grid.len()) {
            usage.outside.push(value);
        } else if !seen.insert(value) {
            usage.repeated.push(value);
        }
    }
    usage
}

/// The start of the first run, with an integer for each cell, that holds most of the values.
fn fullest_run(grid: &[Value]) -> i64 {
    let mut integers: Vec<i64> = grid.iter().filter_map(|value| value.as_integer()).collect();
    integers.sort_unstable();
    integers.dedup();
    let held_from = |first: usize| {
        let is_within = |other: &i64| other.abs_diff(integers[first]) < grid.len() as u64;
        integers[first..].partition_point(is_within)
    };
    let best = (0..integers.len())
        .rev()
        .max_by_key(|&first| held_from(first));
    best.map_or(1, |first| integers[first])
}

/// Bits keep the usual case linear; a range far wider than the grid is sorted instead.
fn of_range(grid: &[Value], low: i64, high: i64) -> Usage {
    let mut usage = Usage::default();
    let inside = grid.iter().filter_map(|&value| match value.as_integer() {
        Some(integer) if (low..=high).contains(&integer) => Some(integer),
        _ => {
            usage.outside.push(value);
            None
        }
    });
    let width = high.abs_diff(low);
    if width < MOST_BITS_PER_CELL * grid.len() as u64 {
        let mut seen = bitvec![0; width as usize + 1];
        for integer in inside {
            let was_seen = seen.replace((integer - low) as usize, true);
            if was_seen {
                usage.repeated.push(integer.into());
            }
        }
        if seen.len() == grid.len() {
            let unseen = seen.iter_zeros();
            usage.missing = unseen.map(|index| (low + index as i64).into()).collect();
        }
    } else {
        let mut sorted: Vec<i64> = inside.collect();
        sorted.sort_unstable();
        for pair in sorted.windows(2) {
            if pair[0] == pair[1] {
                usage.repeated.push(pair[0].into());
            }
        }
    }
    usage
}

/// The list must be sorted.
fn of_list(grid: &[Value], list: &[Value]) -> Usage {
    let mut usage = Usage::default();
    let runs = list.chunk_by(|one, other| one == other);
    let mut copies_left = Vec::from_iter(runs.map(|run| (run[0], run.len())));
    for value in grid {
        let place = copies_left.binary_search_by_key(value, |&(listed, _)| listed);
        match place.ok().map(|place| &mut copies_left[place].1) {
            None => usage.outside.push(*value),
            Some(0) => usage.repeated.push(*value),
            Some(copies) => *copies -= 1,
        }
    }
    if list.len() == grid.len() {
        copies_left.retain(|&(_, copies)| copies > 0);
        usage.missing = copies_left.iter().map(|&(value, _)| value).collect();
    }
    usage
}
