//! Drops from the pool the values that no variable can reach, which is what closes an open range.
//!
//! A line bounds each of its cells: the others hold at least the pool's smallest value, and at most
//! its largest. Where that leaves a variable without a ceiling, as when the line sum is unknown, a
//! linear program looks for one.

use super::pool::Pool;
use super::row::Row;
use super::simplex::{self, Objective};
use super::term::Interval;
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// For a pool of up to this many values, a linear program costs more than it saves.
const MOST_VALUES_WITHOUT_SIMPLEX: u64 = 1 << 12;

/// Narrows the pool, and returns whether the equations are known to bound every variable.
pub(super) fn tighten(
    rows: &[Row],
    variables: usize,
    pool: &mut Pool,
    control: &Control,
) -> Result<bool, Halt> {
    let ends = pool.ends();
    let Reach { floor, mut ceiling } = reach_by_lines(rows, variables, ends);
    let greatest = |objective| -> Result<Option<i128>, Halt> {
        // The simplex method wants variables that start from 0.
        let shifted = rows.iter().map(|row| counted_from(ends.low, row));
        let bound = simplex::greatest(objective, shifted, variables, control)?;
        Ok(bound.map(|bound| bound.saturating_add(ends.low.into())))
    };
    if ceiling.is_none() && (pool.len() > MOST_VALUES_WITHOUT_SIMPLEX || pool.cut_off) {
        ceiling = greatest(Objective::Total)?;
    }

    let passes_end = |bound: Option<i128>| bound.is_none_or(|bound| bound > ends.high.into());
    let mut cut_off = pool.cut_off && variables > 0 && passes_end(ceiling);
    if cut_off && ceiling.is_some() {
        // That ceiling is loose, so a sharp one decides whether values past the limit are needed.
        cut_off = passes_end(greatest(Objective::AnyVariable)?);
    }

    let (below, above) = (ends.low - 1, ends.high + 1);
    let clamp = |bound: i128| bound.clamp(below.into(), above.into()) as i64;
    pool.restrict(clamp(floor), ceiling.map_or(above, clamp));
    pool.cut_off = cut_off;
    Ok(ceiling.is_some())
}

/// Bounds that hold for every variable.
struct Reach {
    floor: i128,
    ceiling: Option<i128>,
}

/// Uses only the rows that are plain sums, with each variable between the pool's `ends`.
fn reach_by_lines(rows: &[Row], variables: usize, ends: Interval) -> Reach {
    const NO_CEILING: i128 = i128::MAX;
    let (low, high) = (i128::from(ends.low), i128::from(ends.high));
    let mut floors = vec![low; variables];
    let mut ceilings = vec![NO_CEILING; variables];
    let is_plain_sum = |row: &&Row| row.terms.iter().all(|term| term.factor == 1);
    for row in rows.iter().filter(is_plain_sum) {
        let others = row.terms.len() as i128 - 1;
        let (floor, ceiling) = (row.constant - others * high, row.constant - others * low);
        for term in &row.terms {
            floors[term.variable] = floors[term.variable].max(floor);
            ceilings[term.variable] = ceilings[term.variable].min(ceiling);
        }
    }
    match (floors.into_iter().min(), ceilings.into_iter().max()) {
        (Some(floor), Some(ceiling)) => Reach {
            floor,
            ceiling: (ceiling != NO_CEILING).then_some(ceiling),
        },
        // A full grid has no variable, so any bounds hold.
        _ => Reach {
            floor: 0,
            ceiling: Some(0),
        },
    }
}

/// The same equation over the variables less `low`.
pub(super) fn counted_from(low: i64, row: &Row) -> Row {
    let shifts = row.terms.iter().map(|term| term.factor * i128::from(low));
    Row {
        terms: row.terms.clone(),
        constant: row.constant - shifts.sum::<i128>(),
    }
}
