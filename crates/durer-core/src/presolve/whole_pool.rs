//! A puzzle's values as a pool of small integers, with the scale that leads back to them.

use num_integer::Integer;

use super::open_pool::end_of_sequences;
use super::pool::Pool;
use super::runs::Runs;
use crate::model::{Error, Fraction, Limit, Puzzle, Scale, Value, Values, common_denominator};
use crate::runtime::Halt;

/// A puzzle's pool before any clue is taken from it, as integers.
pub(crate) struct WholePool {
    pub scale: Scale,
    pub pool: Pool,
}

impl WholePool {
    /// Fails with [`Error::Infinite`] if the pool is all the rationals.
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Halt> {
        let values = &puzzle.rules().values;
        if values.open_sequences().is_empty() {
            return Self::of(values, puzzle);
        }
        let mut whole = Self::of(&values.up_to(end_of_sequences(puzzle))?, puzzle)?;
        whole.pool.cut_off = true;
        Ok(whole)
    }

    fn of(values: &Values, puzzle: &Puzzle) -> Result<Self, Halt> {
        let repeats = puzzle.rules().repeats;
        let range = |low: i64, high: i64| Self {
            scale: Scale::counting_from(low),
            pool: Pool::span(high - low, repeats),
        };
        match *values {
            Values::Normal => Ok(range(1, puzzle.shape().cells() as i64)),
            Values::Range(low, high) => Ok(range(low, high)),
            Values::From(low) => Ok(Self {
                scale: Scale::counting_from(low),
                pool: Pool::open(Limit::Value.most() as i64 - low, repeats),
            }),
            Values::List(ref sorted) => {
                let denominator = common_denominator(sorted.iter().copied())?;
                let scaled = sorted.iter().map(|value| value.scaled(denominator) as i64);
                Ok(Self::listed(scaled.collect(), denominator, repeats))
            }
            Values::Any => Err(Error::Infinite.into()),
            Values::Stepped { low, high, step } => Self::stepped(low, high, step, repeats),
            Values::Sequence {
                sequence,
                low,
                high: Some(high),
            } => {
                let members = sequence.between(low, high)?;
                if members.is_empty() {
                    let cause = format!("there are no {sequence} from {low} to {high}");
                    return Err(Error::invalid(cause).into());
                }
                Ok(Self::listed(members, 1, repeats))
            }
            Values::Sequence { .. } | Values::Union { .. } => unreachable!("they have been ended"),
            Values::Consecutive => {
                let start = Runs::new(puzzle)?.only_start()?;
                let end = start + puzzle.shape().cells() as i64 - 1;
                // This refuses ends that are past the limit.
                common_denominator([start, end].map(Value::from).into_iter())?;
                Ok(range(start, end))
            }
        }
    }

    fn stepped(low: Value, high: Option<Value>, step: Value, repeats: bool) -> Result<Self, Halt> {
        let denominator = common_denominator([low, step].into_iter())?;
        let scale = Scale {
            offset: low.scaled(denominator) as i64,
            step: step.scaled(denominator) as i64,
            denominator,
        };
        let pool = match high {
            Some(high) => {
                let last = scale.integer_sum(1, high.widen()).to_integer();
                Pool::span(last as i64, repeats)
            }
            None => {
                let last = (Limit::Value.most() as i64 - scale.offset) / scale.step;
                Pool::open(last, repeats)
            }
        };
        Ok(Self { scale, pool })
    }

    /// For the values that are these integers over `denominator`.
    fn listed(mut sorted: Vec<i64>, denominator: i64, repeats: bool) -> Self {
        let (offset, mut step) = (sorted[0], 0);
        for value in &mut sorted {
            *value -= offset;
            if step != 1 {
                step = step.gcd(value);
            }
        }
        if step > 1 {
            sorted = sorted.into_iter().map(|distance| distance / step).collect();
        }
        Self {
            scale: Scale {
                offset,
                // If all the values are equal, any step will do.
                step: step.max(1),
                denominator,
            },
            pool: Pool::listed(sorted, repeats),
        }
    }

    /// The line sum, if the shape's lines share the total of a pool that is used whole.
    pub(crate) fn forced_sum(&self, puzzle: &Puzzle) -> Option<Fraction> {
        let cover = puzzle.shape().cover().filter(|_| puzzle.has_line_sum())?;
        Some(cover.line_sum(self.total_if_used_whole(puzzle.shape().cells())?))
    }

    /// What all its values add up to, if `cells` cells must use every one of them.
    pub(crate) fn total_if_used_whole(&self, cells: usize) -> Option<Fraction> {
        if !self.pool.is_used_whole(cells) {
            return None;
        }
        Some(
            self.scale
                .value_sum(cells, self.pool.iter().map(i128::from).sum()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Rules;

    #[test]
    fn values_and_sums_survive_the_round_trip() {
        let values: Values = "-1/2,1/2,5/2,9/2".parse().unwrap();
        let puzzle = Puzzle::empty(2, Rules::default().values(values)).unwrap();
        let whole = WholePool::new(&puzzle).unwrap();
        let scale = whole.scale;
        assert!(whole.pool.iter().eq([0, 1, 3, 5]));
        for integer in whole.pool.iter() {
            assert_eq!(scale.integer(scale.value(integer)), Some(integer));
        }
        for outside in ["-3/2", "1", "1/3"] {
            assert_eq!(scale.integer(outside.parse().unwrap()), None);
        }
        assert_eq!(whole.total_if_used_whole(4), Some(7.into()));
        assert_eq!(scale.integer_sum(4, 7.into()), 9.into());
    }
}
