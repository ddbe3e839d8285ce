//! The values that the blank cells may take, as integers from 0 upwards.
//!
//! A pool is a sorted multiset. A range is never expanded, so it may hold 10^15 values.

use either::Either;

use super::term::Interval;
use crate::model::Limit;
use crate::runtime::Halt;

#[derive(Clone, Debug)]
enum Contents {
    /// The range from `low` to `high`, less the `holes`, which are sorted and lie within it.
    Span {
        low: i64,
        high: i64,
        holes: Vec<i64>,
    },
    /// Sorted, with one entry for each copy.
    Listed(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    contents: Contents,
    /// Whether a value stays in the pool once it is used.
    pub repeats: bool,
    /// The pool is open, and goes on past the last value here. A solution within the
    /// pool is a solution, but no count or proof may rest on where the pool ends.
    pub cut_off: bool,
}

impl Pool {
    /// The range from 0 to `high`.
    pub(crate) fn span(high: i64, repeats: bool) -> Self {
        Self {
            contents: Contents::Span {
                low: 0,
                high,
                holes: Vec::new(),
            },
            repeats,
            cut_off: false,
        }
    }

    /// An open range, as far as `high`.
    pub(crate) fn open(high: i64, repeats: bool) -> Self {
        Self {
            cut_off: true,
            ..Self::span(high, repeats)
        }
    }

    /// These values. A list that is really a range becomes one, as more methods apply to those.
    pub(crate) fn listed(mut sorted: Vec<i64>, repeats: bool) -> Self {
        if repeats {
            sorted.dedup();
        }
        let length = sorted.len() as i64;
        if sorted.iter().copied().eq(0..length) {
            return Self::span(length - 1, repeats);
        }
        Self {
            contents: Contents::Listed(sorted),
            repeats,
            cut_off: false,
        }
    }

    /// The refusal of a job whose answer depends on values past where the pool is cut off. Only
    /// a named sequence is both open and listed.
    pub(crate) fn past_end(&self) -> Halt {
        Halt::Refused(match self.contents {
            Contents::Span { .. } => Limit::Value.into(),
            Contents::Listed(_) => Limit::Sequence.into(),
        })
    }

    /// The number of values, counting copies.
    pub(crate) fn len(&self) -> u64 {
        match &self.contents {
            Contents::Span { low, high, holes } => {
                (high - low + 1).max(0) as u64 - holes.len() as u64
            }
            Contents::Listed(values) => values.len() as u64,
        }
    }

    /// The values in ascending order, with copies.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        match &self.contents {
            Contents::Span { low, high, holes } => {
                // The end of the range counts as one more hole.
                let run_before_hole = move |index: usize| {
                    let start = if index == 0 {
                        *low
                    } else {
                        holes[index - 1] + 1
                    };
                    let end = if index == holes.len() {
                        high + 1
                    } else {
                        holes[index]
                    };
                    start..end
                };
                Either::Left((0..=holes.len()).flat_map(run_before_hole))
            }
            Contents::Listed(values) => Either::Right(values.iter().copied()),
        }
    }

    /// The smallest and largest values. An empty pool gives the empty interval from 0 to −1.
    pub(crate) fn ends(&self) -> Interval {
        match (self.iter().next(), self.iter().next_back()) {
            (Some(low), Some(high)) => Interval::new(low, high),
            _ => Interval::new(0, -1),
        }
    }

    /// How many cells may hold the value: `usize::MAX` if it is there and may repeat.
    #[inline]
    pub(crate) fn copies(&self, value: i64) -> usize {
        let copies = match &self.contents {
            Contents::Span { low, high, holes } => {
                let in_range = (*low..=*high).contains(&value);
                usize::from(in_range && holes.binary_search(&value).is_err())
            }
            Contents::Listed(values) => {
                values.partition_point(|&other| other <= value)
                    - values.partition_point(|&other| other < value)
            }
        };
        if self.repeats && copies > 0 {
            usize::MAX
        } else {
            copies
        }
    }

    /// A number from `value` on, such that the pool has nothing from `value` to just below it.
    /// It need not be in the pool, and is `i64::MAX` past the end of a list.
    #[inline]
    pub(crate) fn next_from(&self, value: i64) -> i64 {
        match &self.contents {
            Contents::Span { low, .. } => value.max(*low),
            Contents::Listed(values) => {
                let place = values.partition_point(|&other| other < value);
                values.get(place).copied().unwrap_or(i64::MAX)
            }
        }
    }

    /// The values at these ascending places among all the values.
    pub(crate) fn at(&self, places: &[usize]) -> impl Iterator<Item = i64> {
        let mut holes_passed = 0;
        places.iter().map(move |&place| match &self.contents {
            Contents::Listed(values) => values[place],
            Contents::Span { low, holes, .. } => {
                let mut value = low + (place + holes_passed) as i64;
                while holes.get(holes_passed).is_some_and(|&hole| hole <= value) {
                    holes_passed += 1;
                    value += 1;
                }
                value
            }
        })
    }

    /// The value at one place among all the values.
    pub(crate) fn nth(&self, place: u64) -> i64 {
        match &self.contents {
            Contents::Listed(values) => values[place as usize],
            Contents::Span { low, holes, .. } => {
                let mut value = low + place as i64;
                for &hole in holes {
                    value += i64::from(hole <= value);
                }
                value
            }
        }
    }

    /// How many of the values are smaller than this one.
    pub(crate) fn count_below(&self, value: i64) -> u64 {
        let smaller = |sorted: &[i64]| sorted.partition_point(|&other| other < value) as u64;
        match &self.contents {
            Contents::Listed(values) => smaller(values),
            Contents::Span { low, high, holes } => {
                (value.min(high + 1) - low).max(0) as u64 - smaller(holes)
            }
        }
    }

    /// The last of the first `count` values from `start` on, or `start` if there is none.
    pub(crate) fn after(&self, start: i64, count: usize) -> i64 {
        let mut rest = self.clone();
        rest.restrict(start, i64::MAX);
        rest.iter().take(count).last().unwrap_or(start)
    }

    /// For a range, the values inside it that clues have taken. `None` for a list.
    pub(crate) fn holes(&self) -> Option<&[i64]> {
        match &self.contents {
            Contents::Span { holes, .. } => Some(holes),
            Contents::Listed(_) => None,
        }
    }

    /// Whether no two cells may hold the same value.
    pub(crate) fn is_distinct(&self) -> bool {
        match &self.contents {
            _ if self.repeats => false,
            Contents::Span { .. } => true,
            Contents::Listed(values) => values.windows(2).all(|pair| pair[0] != pair[1]),
        }
    }

    /// Whether this many cells must use every value.
    pub(crate) fn is_used_whole(&self, cells: usize) -> bool {
        !self.repeats && !self.cut_off && self.len() == cells as u64
    }

    /// Uses one copy of each of the sorted values, which must all be there.
    pub(crate) fn take(&mut self, sorted: Vec<i64>) {
        debug_assert!(sorted.is_sorted());
        match &mut self.contents {
            _ if self.repeats => {}
            Contents::Span { holes, .. } => {
                holes.extend(sorted);
                holes.sort_unstable();
                debug_assert!(holes.is_sorted_by(|one, other| one < other));
            }
            Contents::Listed(values) => {
                let mut sorted = sorted.into_iter().peekable();
                values.retain(|value| sorted.next_if_eq(value).is_none());
            }
        }
    }

    /// Keeps the values from `least` to `most`. That closes an open range, if `most` is within it.
    pub(crate) fn restrict(&mut self, least: i64, most: i64) {
        let inside = |value: &i64| (least..=most).contains(value);
        match &mut self.contents {
            Contents::Span { low, high, holes } => {
                self.cut_off &= most > *high;
                *low = least.max(*low);
                *high = most.min(*high);
                holes.retain(inside);
            }
            Contents::Listed(values) => {
                self.cut_off &= values.last().is_none_or(|&last| most > last);
                values.retain(inside);
            }
        }
    }

    /// Entry k holds the least and the greatest sum of k values, for k up to `count`.
    pub(crate) fn extreme_sums(&self, count: usize) -> Vec<Interval<i128>> {
        let ends = self.ends();
        let mut inwards = self.iter().zip(self.iter().rev());
        let mut sum = Interval::new(0, 0);
        let mut sums = vec![sum];
        for _ in 0..count {
            // A pool that has run out repeats its ends too, so that every entry is a bound.
            let (small, large) = match inwards.next() {
                Some(next) if !self.repeats => next,
                _ => (ends.low, ends.high),
            };
            sum.low += i128::from(small);
            sum.high += i128::from(large);
            sums.push(sum);
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::runtime::control::Control;

    fn assert_holds(pool: &Pool, values: &[i64]) {
        assert!(pool.iter().eq(values.iter().copied()), "{pool:?}");
        assert!(pool.iter().rev().eq(values.iter().rev().copied()));
        assert_eq!(pool.len(), values.len() as u64);
        for value in -1..25 {
            let copies = values.iter().filter(|&&other| other == value).count();
            assert_eq!(pool.copies(value), copies);
            let smaller = values.iter().filter(|&&other| other < value).count();
            assert_eq!(pool.count_below(value), smaller as u64);
            let skipped = value..pool.next_from(value);
            assert!(!values.iter().any(|other| skipped.contains(other)));
        }
        assert!((0..pool.len()).map(|place| pool.nth(place)).eq(pool.iter()));
        let places: Vec<usize> = (1..values.len()).step_by(2).collect();
        assert!(
            pool.at(&places)
                .eq(places.iter().map(|&place| values[place]))
        );
        for (count, sums) in pool.extreme_sums(values.len()).iter().enumerate() {
            let sum = |part: &[i64]| i128::from(part.iter().sum::<i64>());
            let (smallest, largest) = (&values[..count], &values[values.len() - count..]);
            assert_eq!(*sums, Interval::new(sum(smallest), sum(largest)));
        }
    }

    #[test]
    fn ranges_and_lists_behave_as_sorted_vectors() {
        let mut random = Control::default().random(0);
        for round in 0..200 {
            let mut values: Vec<i64> = (0..20).collect();
            if round % 2 == 1 {
                values.fill_with(|| random.random_range(0..20));
                values.sort_unstable();
            }
            let mut pool = Pool::listed(values.clone(), false);
            assert_eq!(pool.holes().is_some(), round % 2 == 0);

            let (taken, mut values) = values.iter().partition(|_| random.random_bool(0.3));
            pool.take(taken);
            assert_holds(&pool, &Vec::clone(&values));

            let (least, most) = (random.random_range(-2..12), random.random_range(8..22));
            pool.restrict(least, most);
            values.retain(|value| (least..=most).contains(value));
            assert_holds(&pool, &values);
        }
    }

    #[test]
    fn repeats_are_never_used_up() {
        let mut pool = Pool::listed(vec![0, 2, 2, 5], true);
        pool.take(vec![2, 2, 2]);
        assert!(pool.iter().eq([0, 2, 5]));
        assert_eq!((pool.copies(2), pool.copies(3)), (usize::MAX, 0));
        assert_eq!(pool.extreme_sums(4)[4], Interval::new(0, 20));
        assert!(!pool.is_distinct() && !pool.is_used_whole(3));
    }

    #[test]
    fn an_open_range_stays_open_until_a_bound_falls_within_it() {
        let mut pool = Pool::open(1 << 50, false);
        pool.take(vec![4]);
        assert_eq!(pool.after(3, 3), 6);
        pool.restrict(2, i64::MAX);
        assert!(pool.cut_off);
        pool.restrict(2, 5);
        assert!(!pool.cut_off && pool.is_used_whole(3));
    }
}
