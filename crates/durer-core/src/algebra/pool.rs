//! The values that the blank cells may take, as integers from 0 upwards.

use super::term::Interval;
use rayon::iter::Either;

#[derive(Clone, Debug)]
enum Stock {
    /// A range, which is never expanded, less the sorted values in `taken`.
    Span {
        low: i64,
        high: i64,
        taken: Vec<i64>,
    },
    /// Sorted, with one entry for each copy.
    Listed(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    stock: Stock,
    /// Whether a value stays in the pool once it is used.
    pub repeats: bool,
    /// The pool is an open range, which goes on past the last value here. A solution within the pool
    /// is a solution, but no count or proof may rest on where the pool ends.
    pub cut_off: bool,
}

impl Pool {
    pub(crate) fn span(high: i64, repeats: bool) -> Self {
        Self {
            stock: Stock::Span {
                low: 0,
                high,
                taken: Vec::new(),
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

    pub(crate) fn listed(mut sorted: Vec<i64>, repeats: bool) -> Self {
        if repeats {
            sorted.dedup();
        }
        match sorted.iter().copied().eq(0..sorted.len() as i64) {
            true => Self::span(sorted.len() as i64 - 1, repeats),
            false => Self {
                stock: Stock::Listed(sorted),
                repeats,
                cut_off: false,
            },
        }
    }

    /// The number of values, counting copies.
    pub(crate) fn len(&self) -> u64 {
        match &self.stock {
            Stock::Span { low, high, taken } => (high - low + 1).max(0) as u64 - taken.len() as u64,
            Stock::Listed(values) => values.len() as u64,
        }
    }

    /// The values in ascending order, with copies.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        match &self.stock {
            Stock::Span { low, high, taken } => {
                let gap = move |index: usize| {
                    let start = index
                        .checked_sub(1)
                        .map_or(*low, |before| taken[before] + 1);
                    start..taken.get(index).copied().unwrap_or(high + 1)
                };
                Either::Left((0..=taken.len()).flat_map(gap))
            }
            Stock::Listed(values) => Either::Right(values.iter().copied()),
        }
    }

    /// The smallest and largest values; an empty pool gives an empty range.
    pub(crate) fn ends(&self) -> Interval {
        Interval::new(
            self.iter().next().unwrap_or(0),
            self.iter().next_back().unwrap_or(-1),
        )
    }

    /// How many cells may hold the value.
    #[inline]
    pub(crate) fn copies(&self, value: i64) -> usize {
        let copies = match &self.stock {
            Stock::Span { low, high, taken } => {
                usize::from((*low..=*high).contains(&value) && taken.binary_search(&value).is_err())
            }
            Stock::Listed(values) => {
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

    /// A bound for the next value: none lies between `value` and it.
    #[inline]
    pub(crate) fn next_from(&self, value: i64) -> i64 {
        match &self.stock {
            Stock::Span { low, .. } => value.max(*low),
            Stock::Listed(values) => values
                .get(values.partition_point(|&other| other < value))
                .copied()
                .unwrap_or(i64::MAX),
        }
    }

    /// The values at these ascending places among all the values.
    pub(crate) fn at(&self, places: &[usize]) -> impl Iterator<Item = i64> {
        let mut skipped = 0;
        places.iter().map(move |&place| match &self.stock {
            Stock::Listed(values) => values[place],
            Stock::Span { low, taken, .. } => {
                while taken
                    .get(skipped)
                    .is_some_and(|&hole| hole <= low + (place + skipped) as i64)
                {
                    skipped += 1;
                }
                low + (place + skipped) as i64
            }
        })
    }

    /// The last of the first `count` values from `start` on.
    pub(crate) fn after(&self, start: i64, count: usize) -> i64 {
        let mut rest = self.clone();
        rest.narrow(start, i64::MAX);
        rest.iter().take(count).last().unwrap_or(start)
    }

    /// For a range, the values inside it that clues have taken.
    pub(crate) fn holes(&self) -> Option<&[i64]> {
        match &self.stock {
            Stock::Span { taken, .. } => Some(taken),
            Stock::Listed(_) => None,
        }
    }

    /// Whether no two cells may hold the same value.
    pub(crate) fn is_distinct(&self) -> bool {
        let listed_twice = matches!(&self.stock, Stock::Listed(values) if values.windows(2).any(|pair| pair[0] == pair[1]));
        !self.repeats && !listed_twice
    }

    /// Whether this many cells must use every value.
    pub(crate) fn is_used_whole(&self, cells: usize) -> bool {
        !self.repeats && !self.cut_off && self.len() == cells as u64
    }

    /// Removes one copy of each of the sorted values, which must all be there.
    pub(crate) fn take(&mut self, sorted: Vec<i64>) {
        match &mut self.stock {
            _ if self.repeats => {}
            Stock::Span { taken, .. } => {
                taken.extend(sorted);
                taken.sort_unstable();
            }
            Stock::Listed(values) => {
                let mut sorted = sorted.into_iter().peekable();
                values.retain(|value| sorted.next_if_eq(value).is_none());
            }
        }
    }

    /// Keeps the values from `least` to `most`.
    pub(crate) fn narrow(&mut self, least: i64, most: i64) {
        let inside = |value: &i64| (least..=most).contains(value);
        match &mut self.stock {
            Stock::Span { low, high, taken } => {
                self.cut_off &= most > *high;
                (*low, *high) = (least.max(*low), most.min(*high));
                taken.retain(inside);
            }
            Stock::Listed(values) => values.retain(inside),
        }
    }

    /// Entry k holds the least and the greatest sum of k values, for k up to `count`.
    pub(crate) fn extreme_sums(&self, count: usize) -> Vec<Interval<i128>> {
        let Interval { low, high } = self.ends();
        let once = self.iter().zip(self.iter().rev()).filter(|_| !self.repeats);
        let pairs = once
            .take(if self.repeats { 0 } else { count })
            .chain(std::iter::repeat((low, high)));
        let mut sums = vec![Interval::new(0, 0)];
        for (small, large) in pairs.take(count) {
            let Interval {
                low: least,
                high: most,
            } = sums[sums.len() - 1];
            sums.push(Interval::new(
                least + i128::from(small),
                most + i128::from(large),
            ));
        }
        sums
    }
}
