//! Compares a grid's values with the pool.

use std::collections::BTreeMap;

use crate::model::{Rules, Value, Values};

#[derive(Default)]
pub(super) struct Usage {
    pub repeated: Vec<Value>,
    pub missing: Vec<Value>,
    pub outside: Vec<Value>,
}

pub(super) fn usage(grid: &[Value], values: &Values, repeats: bool) -> Usage {
    let cells = grid.len() as i64;
    let mut usage = match *values {
        Values::Any => Usage::default(),
        Values::Normal => of_range(grid, 1, cells),
        Values::Range(low, high) => of_range(grid, low, high),
        Values::From(low) => of_range(grid, low, i64::MAX),
        Values::List(ref list) => of_list(grid, list),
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

/// The sum of the pool, if the cells must use all of it.
pub(super) fn whole_total(cells: usize, rules: &Rules) -> Option<Value> {
    let range = |low: i64, high: i64| {
        let total = (i128::from(low) + i128::from(high)) * cells as i128;
        Value::fraction(total, 2).filter(|_| high - low + 1 == cells as i64)
    };
    match rules.values {
        _ if rules.repeats => None,
        Values::Normal => range(1, cells as i64),
        Values::Range(low, high) => range(low, high),
        Values::List(ref list) if list.len() == cells => list
            .iter()
            .try_fold(Value::ZERO, |total, &value| total.checked_add(value)),
        _ => None,
    }
}

fn of_range(grid: &[Value], low: i64, high: i64) -> Usage {
    let mut usage = Usage::default();
    let width = high.abs_diff(low);
    // Bits keep the usual case linear; a range far wider than the grid is sorted instead.
    let narrow = width < 64 * grid.len() as u64;
    let mut seen = bitvec::bitvec![0; if narrow { width as usize + 1 } else { 0 }];
    let mut inside = Vec::new();
    for &value in grid {
        match value
            .as_integer()
            .filter(|integer| (low..=high).contains(integer))
        {
            None => usage.outside.push(value),
            Some(integer) if !narrow => inside.push(integer),
            Some(integer) if seen.replace((integer - low) as usize, true) => {
                usage.repeated.push(value)
            }
            Some(_) => {}
        }
    }
    inside.sort_unstable();
    usage.repeated.extend(
        inside
            .windows(2)
            .filter(|pair| pair[0] == pair[1])
            .map(|pair| Value::from(pair[0])),
    );
    if seen.len() == grid.len() {
        usage.missing = seen
            .iter_zeros()
            .map(|index| Value::from(low + index as i64))
            .collect();
    }
    usage
}

fn of_list(grid: &[Value], list: &[Value]) -> Usage {
    let mut usage = Usage::default();
    let runs = list.chunk_by(|one, other| one == other);
    let mut left: BTreeMap<Value, usize> = runs.map(|run| (run[0], run.len())).collect();
    for value in grid {
        match left.get_mut(value) {
            None => usage.outside.push(*value),
            Some(0) => usage.repeated.push(*value),
            Some(copies) => *copies -= 1,
        }
    }
    if list.len() == grid.len() {
        usage.missing = left
            .into_iter()
            .filter(|entry| entry.1 > 0)
            .map(|entry| entry.0)
            .collect();
    }
    usage
}
