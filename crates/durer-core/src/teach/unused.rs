//! The values that are still to be placed, and the sums that a few of them can make.

use std::ops::{ControlFlow, RangeInclusive};

use crate::model::Scale;
use crate::model::Value;

/// A person lists pairs and triples, and judges a longer sum by its size alone.
pub(super) const MOST_IN_SET: usize = 3;

#[derive(Clone)]
pub(super) struct Unused {
    pub scale: Scale,
    /// The values as small integers, in ascending order and with copies.
    pub integers: Vec<i64>,
    pub repeats: bool,
}

impl Unused {
    /// The index of a copy of the integer.
    pub(super) fn place_of(&self, integer: i64) -> Option<usize> {
        self.integers.binary_search(&integer).ok()
    }

    /// Uses one copy of the value. Returns whether there was one.
    pub(super) fn cross_off(&mut self, value: Value) -> bool {
        let Some(place) = self
            .scale
            .integer(value)
            .and_then(|integer| self.place_of(integer))
        else {
            return false;
        };
        if !self.repeats {
            self.integers.remove(place);
        }
        true
    }

    /// The integers, without copies.
    pub(super) fn different(&self) -> impl Iterator<Item = i64> {
        let runs = self.integers.chunk_by(|one, other| one == other);
        runs.map(|run| run[0])
    }

    pub(super) fn values_of(&self, integers: &[i64]) -> Vec<Value> {
        integers.iter().map(|&it| self.scale.value(it)).collect()
    }

    /// The least and the greatest sum of so many values.
    pub(super) fn reach(&self, count: usize) -> Option<(Value, Value)> {
        let value = |total: i64| Value::exactly(self.scale.value_sum(count, total.into())).ok();
        let totals = self.totals(count, None);
        value(*totals.start()).zip(value(*totals.end()))
    }

    /// The ascending sets of `count` integers that add up to `total`, unless there are more than
    /// `most` of them.
    pub(super) fn few_sets(&self, count: usize, total: i64, most: usize) -> Option<Vec<Vec<i64>>> {
        let mut sets = Vec::new();
        let flow = self.visit_sets(count, total, None, |set| {
            sets.push(set.to_vec());
            if sets.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        flow.is_continue().then_some(sets)
    }

    /// Whether `count` integers can make `total`, if the one at the place `set_aside` is taken.
    ///
    /// The answer is exact while they, with that one, make at most a triple. For more it is yes
    /// whenever the total lies between their least and greatest sums.
    pub(super) fn can_make(&self, count: usize, total: i64, set_aside: Option<usize>) -> bool {
        if count + usize::from(set_aside.is_some()) <= MOST_IN_SET {
            let stop_at_first = |_: &[i64]| ControlFlow::Break(());
            return self
                .visit_sets(count, total, set_aside, stop_at_first)
                .is_break();
        }
        self.totals(count, set_aside).contains(&total)
    }

    /// From the least to the greatest total of so many integers.
    fn totals(&self, count: usize, set_aside: Option<usize>) -> RangeInclusive<i64> {
        let ascending = (0..self.integers.len())
            .filter(|&place| self.is_available(place, set_aside))
            .map(|place| self.integers[place]);
        // With repeats, the extreme sum is one value many times.
        let (different, times) = if self.repeats {
            (1, count as i64)
        } else {
            (count, 1)
        };
        let least = times * ascending.clone().take(different).sum::<i64>();
        let greatest = times * ascending.rev().take(different).sum::<i64>();
        least..=greatest
    }

    fn is_available(&self, place: usize, set_aside: Option<usize>) -> bool {
        self.repeats || Some(place) != set_aside
    }

    fn visit_sets(
        &self,
        count: usize,
        total: i64,
        set_aside: Option<usize>,
        visit: impl FnMut(&[i64]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut search = SetSearch {
            unused: self,
            set_aside,
            chosen: Vec::new(),
            visit,
        };
        search.extend(0, count, total)
    }
}

/// A depth-first search for sets with a given sum. It chooses in ascending order and passes over
/// copies, so that it meets each set once.
struct SetSearch<'a, Visit> {
    unused: &'a Unused,
    set_aside: Option<usize>,
    chosen: Vec<i64>,
    visit: Visit,
}

impl<Visit: FnMut(&[i64]) -> ControlFlow<()>> SetSearch<'_, Visit> {
    /// Chooses `count` more integers, from the place `from` on, that add up to `total`.
    fn extend(&mut self, from: usize, count: usize, total: i64) -> ControlFlow<()> {
        if count == 0 && total == 0 {
            return (self.visit)(&self.chosen);
        }
        let unused = self.unused;
        let (1.., Some(&largest)) = (count, unused.integers.last()) else {
            return ControlFlow::Continue(());
        };
        let least_useful = total - (count as i64 - 1) * largest;
        let first = unused
            .integers
            .partition_point(|&integer| integer < least_useful);
        let mut previous = None;
        for (place, &integer) in unused.integers.iter().enumerate().skip(first.max(from)) {
            let overshoots = integer * count as i64 > total;
            if overshoots {
                break;
            }
            if !unused.is_available(place, self.set_aside) || previous == Some(integer) {
                continue;
            }
            previous = Some(integer);
            let next = if unused.repeats { place } else { place + 1 };
            self.chosen.push(integer);
            self.extend(next, count - 1, total - integer)?;
            self.chosen.pop();
        }
        ControlFlow::Continue(())
    }
}
