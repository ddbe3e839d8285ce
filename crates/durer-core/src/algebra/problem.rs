//! A puzzle over a discrete pool, rewritten in small integers and screened for simple contradictions.

use num_integer::Integer;

use super::{Elimination, Halt, Pool, screen};
use crate::control::Control;
use crate::model::{Error, Fraction, Limit, Puzzle, Reason, Value, Values, common_denominator};

/// Marks a blank among a problem's integers, which are never negative.
pub(crate) const BLANK: i64 = -1;

/// Elimination only sharpens reasons and finds the sum, so large puzzles go without.
const MOST_BLANKS_TO_ELIMINATE: usize = 700;

/// The integer t stands for the value (offset + step × t) / scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    pub offset: i64,
    pub step: i64,
    pub scale: i64,
}

impl Units {
    #[inline]
    pub(crate) fn value(self, integer: i64) -> Value {
        let numerator = self.offset + self.step * integer;
        match self.scale {
            1 => numerator.into(),
            scale => Value::fraction(numerator.into(), scale.into()).unwrap_or(Value::ZERO),
        }
    }

    #[inline]
    pub(crate) fn integer(self, value: Value) -> Option<i64> {
        if value.denominator() != 1 && self.scale % value.denominator() != 0 {
            return None;
        }
        let shifted = i64::try_from(value.scaled(self.scale) - i128::from(self.offset)).ok()?;
        (shifted >= 0 && shifted % self.step == 0).then(|| shifted / self.step)
    }

    /// What the integers of `cells` cells add up to, if their values add up to `sum`.
    pub(crate) fn integer_sum(self, cells: usize, sum: Fraction) -> Fraction {
        if sum.is_integer() && self.step == 1 {
            return (sum.numer() * i128::from(self.scale)
                - i128::from(self.offset) * cells as i128)
                .into();
        }
        (sum * i128::from(self.scale) - i128::from(self.offset) * cells as i128)
            / i128::from(self.step)
    }

    pub(crate) fn value_sum(self, cells: usize, total: i128) -> Fraction {
        Fraction::new(
            i128::from(self.offset) * cells as i128 + i128::from(self.step) * total,
            self.scale.into(),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub units: Units,
    /// Each cell's clue, or `BLANK`.
    pub given: Vec<i64>,
    pub blanks: usize,
    /// What the clues leave of the pool.
    pub pool: Pool,
    /// The line sum in the user's units, if it is stated or implied.
    pub sum: Option<Fraction>,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, control: &Control) -> Result<Self, Halt> {
        let mut problem = Self::screened(puzzle)?;
        if problem.blanks <= MOST_BLANKS_TO_ELIMINATE {
            problem.eliminate(control)?;
        }
        Ok(problem)
    }

    /// Without elimination, which is quicker where the reason for a failure does not matter.
    pub(crate) fn screened(puzzle: &'a Puzzle) -> Result<Self, Halt> {
        let (units, mut pool) = Self::whole_pool(puzzle)?;
        let cells = puzzle.shape().cells();
        if !pool.repeats && pool.len() < cells as u64 {
            if pool.cut_off {
                return Err(Halt::CUT_OFF);
            }
            return Err(Reason::TooFewValues {
                values: pool.len(),
                cells,
            }
            .into());
        }
        let (given, clues) = place_clues(puzzle, units, &pool)?;
        let mut sum = puzzle.rules().sum.map(Value::widen);
        if let Some(order) = puzzle.shape().order().filter(|_| pool.is_used_whole(cells)) {
            let forced = units.value_sum(cells, pool.iter().map(i128::from).sum()) / order as i128;
            if let Some(stated) = puzzle.rules().sum.filter(|stated| stated.widen() != forced) {
                return Err(Reason::ValuesForceSum {
                    forced: Value::exactly(forced)?,
                    stated,
                }
                .into());
            }
            sum = Some(forced);
        }
        let blanks = cells - clues.len();
        if blanks < cells {
            sum = screen::full_lines(puzzle, sum)?;
        }
        pool.take(clues);
        let problem = Self {
            puzzle,
            units,
            given,
            blanks,
            pool,
            sum,
        };
        screen::open_lines(&problem)?;
        Ok(problem)
    }

    fn eliminate(&mut self, control: &Control) -> Result<(), Halt> {
        let elimination = match Elimination::new(self.puzzle, self.sum, control) {
            Err(Halt::Refused(_)) => return Ok(()),
            result => result?,
        };
        // A number that is too long to print is no reason to refuse: the search goes on without it.
        if let Some(Ok(forced)) = elimination.forced_sum().map(Value::exactly) {
            self.sum = Some(forced.widen());
            screen::open_lines(self)?;
        }
        for (cell, forced) in elimination.forced_cells() {
            let Ok(value) = Value::exactly(forced) else {
                continue;
            };
            if self.puzzle.rules().values.cuts_off(value) {
                return Err(Halt::CUT_OFF);
            }
            if self
                .units
                .integer(value)
                .is_none_or(|integer| self.pool.copies(integer) == 0)
            {
                return Err(Reason::ForcedValue {
                    cell,
                    value,
                    used: self.puzzle.clues().contains(&Some(value)),
                }
                .into());
            }
        }
        match elimination.equal_cells() {
            Some(cells) if self.pool.is_distinct() => Err(Reason::ForcedEqual { cells }.into()),
            _ => Ok(()),
        }
    }

    /// The puzzle with more clues, given as cells and integers.
    pub(crate) fn puzzle_with(&self, added: impl Iterator<Item = (usize, i64)>) -> Puzzle {
        let mut clues = self.puzzle.clues().to_vec();
        added.for_each(|(cell, integer)| clues[cell] = Some(self.units.value(integer)));
        self.puzzle.with_clues(clues)
    }

    /// The full grid, given the integers of the blank cells in reading order.
    pub(crate) fn grid(&self, filled: &[i64]) -> impl Iterator<Item = i64> {
        let mut filled = filled.iter();
        self.given.iter().map(move |&given| {
            if given == BLANK {
                *filled.next().unwrap_or(&BLANK)
            } else {
                given
            }
        })
    }

    pub(crate) fn values(&self, filled: &[i64]) -> Vec<Value> {
        self.grid(filled)
            .map(|integer| self.units.value(integer))
            .collect()
    }

    /// For a square with a known sum, what a row's integers add up to.
    pub(crate) fn row_total(&self) -> Option<i64> {
        let total = self
            .units
            .integer_sum(self.puzzle.shape().order()?, self.sum?);
        i64::try_from(total.to_integer()).ok()
    }

    /// The order, if the only equations are a square's rows, columns and perhaps diagonals.
    pub(crate) fn plain_order(&self) -> Option<usize> {
        self.puzzle
            .shape()
            .order()
            .filter(|_| self.puzzle.rules().is_plain() && !self.puzzle.has_ties())
    }

    /// The whole pool, as integers.
    pub(crate) fn whole_pool(puzzle: &Puzzle) -> Result<(Units, Pool), Error> {
        let repeats = puzzle.rules().repeats;
        let range = |low: i64, high: i64| {
            (
                Units {
                    offset: low,
                    step: 1,
                    scale: 1,
                },
                Pool::span(high - low, repeats),
            )
        };
        Ok(match puzzle.rules().values {
            Values::Normal => range(1, puzzle.shape().cells() as i64),
            Values::Range(low, high) => range(low, high),
            Values::From(low) => (
                Units {
                    offset: low,
                    step: 1,
                    scale: 1,
                },
                Pool::open(Limit::Value.most() as i64 - low, repeats),
            ),
            Values::List(ref list) => {
                let scale = common_denominator(list.iter().copied())?;
                let scaled = list.iter().map(|value| value.scaled(scale) as i64);
                let offset = list[0].scaled(scale) as i64;
                let step = scaled
                    .clone()
                    .fold(0, |step, value| step.gcd(&(value - offset)))
                    .max(1);
                let integers = scaled.map(|value| (value - offset) / step).collect();
                (
                    Units {
                        offset,
                        step,
                        scale,
                    },
                    Pool::listed(integers, repeats),
                )
            }
            Values::Any => return Err(Error::Infinite),
        })
    }
}

/// Each cell's integer, and the clues' integers in ascending order.
fn place_clues(puzzle: &Puzzle, units: Units, pool: &Pool) -> Result<(Vec<i64>, Vec<i64>), Reason> {
    let mut given = vec![BLANK; puzzle.clues().len()];
    let mut sorted = Vec::new();
    for (cell, clue) in puzzle.clues().iter().enumerate() {
        let Some(value) = *clue else { continue };
        let integer = units
            .integer(value)
            .filter(|&integer| pool.copies(integer) > 0);
        given[cell] = integer.ok_or(Reason::Outside { value, cell })?;
        sorted.push(given[cell]);
    }
    sorted.sort_unstable();
    match sorted
        .chunk_by(|one, other| one == other)
        .find(|run| run.len() > 1 && run.len() > pool.copies(run[0]))
    {
        Some(run) => {
            let cells = (0..given.len())
                .filter(|&cell| given[cell] == run[0])
                .collect();
            Err(Reason::Repeated {
                value: units.value(run[0]),
                cells,
            })
        }
        None => Ok((given, sorted)),
    }
}
