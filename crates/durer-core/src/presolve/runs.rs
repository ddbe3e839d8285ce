//! The runs of consecutive integers that a puzzle may use.
//!
//! `consecutive` is no one pool: it is a range with a value for each cell, which may start
//! anywhere. The clues and the sums confine the start. If they leave one, that range is the pool.
//! If they leave several, each is a case of its own, and no two cases share a solution.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use num_integer::Integer;

use crate::model::{Error, LineName, Puzzle, Reason, Value, Values};

#[derive(Clone)]
pub(crate) struct Runs<'a> {
    puzzle: &'a Puzzle,
    /// The least values that a run may have, or `None` if nothing confines them.
    starts: Option<RangeInclusive<i64>>,
}

impl<'a> Runs<'a> {
    /// `None` unless the values are consecutive and more than one run may fit.
    pub(super) fn several(puzzle: &'a Puzzle) -> Option<Self> {
        if puzzle.rules().values != Values::Consecutive {
            return None;
        }
        let runs = Self::new(puzzle).ok()?;
        runs.only_start().is_err().then_some(runs)
    }

    /// Fails if no run fits.
    pub(super) fn new(puzzle: &'a Puzzle) -> Result<Self, Reason> {
        let mut runs = Self {
            puzzle,
            starts: starts_by_clues(puzzle)?,
        };
        let cells = puzzle.shape().cells() as i128;
        for line in puzzle.lines() {
            let Some(sum) = line.sum().given(puzzle.rules().sum.map(Value::widen)) else {
                continue;
            };
            let length = line.cells().len() as i128;
            // What the line's cells add up to above the start, at the least and at the most. A
            // square's rows share the total of the run equally, so one of them says it all.
            let is_row = matches!(line.name(), LineName::Row(_));
            let least = length * (if is_row { cells } else { length } - 1) / 2;
            let most = length * (cells - 1) - least;
            let earliest = Integer::div_ceil(&(sum.to_integer() - most), &length);
            let latest = Integer::div_floor(&(sum.to_integer() - least), &length);
            if !sum.is_integer() || !runs.confine(earliest as i64..=latest as i64) {
                return Err(Reason::NoneInPool);
            }
            if is_row {
                break;
            }
        }
        Ok(runs)
    }

    /// Returns whether any start is left.
    fn confine(&mut self, allowed: RangeInclusive<i64>) -> bool {
        let known = self.starts.get_or_insert(allowed.clone());
        *known = *known.start().max(allowed.start())..=*known.end().min(allowed.end());
        !known.is_empty()
    }

    pub(super) fn only_start(&self) -> Result<i64, Error> {
        match &self.starts {
            Some(starts) if starts.start() == starts.end() => Ok(*starts.start()),
            _ => Err(Error::SeveralRuns),
        }
    }

    /// The starts in ascending order. Fails if they have no end.
    pub(crate) fn starts(&self) -> Result<RangeInclusive<i64>, Error> {
        self.starts.clone().ok_or(Error::Unbounded)
    }

    /// The starts, with first those of the runs in whose middle the clues lie, which are likelier
    /// to have a solution.
    pub(crate) fn likeliest_starts(&self) -> Result<Vec<i64>, Error> {
        let mut starts: Vec<i64> = self.starts()?.collect();
        let middle = starts[starts.len() / 2];
        starts.sort_by_cached_key(|start| start.abs_diff(middle));
        Ok(starts)
    }

    /// The puzzle over the run from `start`.
    pub(crate) fn case(&self, start: i64) -> Result<Cow<'static, Puzzle>, Error> {
        let end = start + self.puzzle.shape().cells() as i64 - 1;
        let rules = self.puzzle.rules().clone().values(start..=end);
        Ok(Cow::Owned(self.puzzle.with_rules(rules)?))
    }
}

/// A run holds every clue.
fn starts_by_clues(puzzle: &Puzzle) -> Result<Option<RangeInclusive<i64>>, Reason> {
    let mut integers = Vec::new();
    for (cell, clue) in puzzle.clues().iter().enumerate() {
        if let Some(value) = *clue {
            integers.push(value.as_integer().ok_or(Reason::Outside { value, cell })?);
        }
    }
    let (Some(&least), Some(&greatest)) = (integers.iter().min(), integers.iter().max()) else {
        return Ok(None);
    };
    let earliest = greatest - (puzzle.shape().cells() as i64 - 1);
    if earliest > least {
        return Err(Reason::TooFarApart {
            least: least.into(),
            greatest: greatest.into(),
        });
    }
    Ok(Some(earliest..=least))
}
