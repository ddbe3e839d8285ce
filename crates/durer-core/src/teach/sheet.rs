//! What a person has on paper: the puzzle's lines, and what is known so far.

use super::Unknown;
use crate::algebra::{Pool, Problem, Units};
use crate::model::{Error, Limit, LineName, LineSum, Puzzle, Reason, Value, Values};

/// Nobody lists the pairs among more values than this.
const MOST_LISTED_VALUES: u64 = 400;

pub(super) struct Line {
    pub name: LineName,
    pub cells: Vec<usize>,
    /// Its share of the line sum, or else its own sum.
    pub share: Option<Value>,
    own_sum: Option<Value>,
}

/// What does not change as the puzzle is solved, or as its clues are taken away.
pub(super) struct Statement<'a> {
    pub puzzle: &'a Puzzle,
    pub lines: Vec<Line>,
    pub lines_through: Vec<Vec<usize>>,
    pub identities: Vec<Line>,
    /// The empty puzzle's pool, unless it is all the rationals.
    pool: Option<(Units, Pool)>,
}

impl<'a> Statement<'a> {
    /// Refuses a puzzle whose lines would not fit in memory.
    pub(super) fn admit(puzzle: &Puzzle) -> Result<(), Error> {
        Limit::Terms.admit(puzzle.line_terms() as usize)
    }

    pub(super) fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        Self::admit(puzzle)?;
        let (mut lines, mut lines_through) = (Vec::new(), vec![Vec::new(); puzzle.shape().cells()]);
        puzzle.lines().for_each(|line| {
            let (share, own_sum) = match line.sum() {
                LineSum::Share(share) => (Some(share), None),
                LineSum::Fixed(sum) => (None, Some(sum)),
            };
            line.cells()
                .for_each(|cell| lines_through[cell].push(lines.len()));
            lines.push(Line {
                name: line.name(),
                cells: line.cells().collect(),
                share,
                own_sum,
            });
        });
        let pair = |cell: usize| {
            (
                LineName::Pair(cell, 8 - cell),
                if cell == 4 {
                    vec![4]
                } else {
                    vec![cell, 8 - cell]
                },
            )
        };
        let (order, identities) = match puzzle
            .shape()
            .order()
            .filter(|_| puzzle.rules().has_diagonals())
        {
            Some(3) => (3, (0..=4).rev().map(pair).collect()),
            Some(4) => (
                4,
                vec![
                    (LineName::Corners, vec![0, 3, 12, 15]),
                    (LineName::Middle, vec![5, 6, 9, 10]),
                ],
            ),
            _ => (1, Vec::new()),
        };
        let identity = |(name, cells): (LineName, Vec<usize>)| Line {
            name,
            share: Value::fraction(cells.len() as i128, order),
            cells,
            own_sum: None,
        };
        let pool = (puzzle.rules().values != Values::Any)
            .then(|| Problem::whole_pool(puzzle))
            .transpose()?;
        Ok(Self {
            puzzle,
            lines,
            lines_through,
            identities: identities.into_iter().map(identity).collect(),
            pool,
        })
    }
}

/// The unused values as small integers, in ascending order and with copies.
#[derive(Clone)]
pub(super) struct Unused {
    pub units: Units,
    pub integers: Vec<i64>,
    pub repeats: bool,
}

#[derive(Clone)]
pub(super) struct Sheet<'a> {
    pub statement: &'a Statement<'a>,
    pub cells: Vec<Option<Value>>,
    pub sum: Option<Value>,
    pub letters: Vec<(String, Value)>,
    /// Kept only where the pool is small enough to list.
    pub unused: Option<Unused>,
    /// The first value that was written where the pool does not allow it.
    pub slip: Option<Reason>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(statement: &'a Statement<'a>, clues: Vec<Option<Value>>) -> Self {
        let sum = statement.puzzle.rules().sum;
        let mut sheet = Self {
            statement,
            cells: clues,
            sum,
            letters: Vec::new(),
            unused: None,
            slip: None,
        };
        sheet.list_unused();
        sheet
    }

    /// A known sum may make a long range short enough to list.
    fn list_unused(&mut self) {
        let Some((units, pool)) = &self.statement.pool else {
            return;
        };
        let mut pool = pool.clone();
        let mut used: Vec<i64> = self
            .cells
            .iter()
            .flatten()
            .filter_map(|&value| units.integer(value))
            .filter(|&integer| pool.copies(integer) > 0)
            .collect();
        used.sort_unstable();
        used.dedup_by(|one, other| one == other && pool.holes().is_some());
        pool.take(used);
        let is_short = |pool: &Pool| pool.len() <= MOST_LISTED_VALUES && !pool.cut_off;
        if let Some((order, sum)) = self.statement.puzzle.shape().order().zip(self.sum)
            && !is_short(&pool)
        {
            pool.narrow(
                0,
                units
                    .integer_sum(order, sum.widen())
                    .to_integer()
                    .clamp(-1, i64::MAX.into()) as i64,
            );
        }
        let listed = || Unused {
            units: *units,
            integers: pool.iter().collect(),
            repeats: pool.repeats,
        };
        self.unused = is_short(&pool).then(listed);
    }

    pub(super) fn learn(&mut self, unknown: &Unknown, value: Value) {
        match unknown {
            Unknown::Sum => {
                self.sum = Some(value);
                self.list_unused();
            }
            Unknown::Letter(name) => self.letters.push((name.clone(), value)),
            &Unknown::Cell(cell) => self.write(cell, value),
        }
    }

    fn write(&mut self, cell: usize, value: Value) {
        if let Some((units, pool)) = &self.statement.pool {
            let integer = units.integer(value).unwrap_or(-1);
            let listed = self
                .unused
                .as_mut()
                .and_then(|unused| Some((unused.integers.binary_search(&integer).ok()?, unused)));
            match listed {
                Some((_, unused)) if unused.repeats => {}
                Some((index, unused)) => drop(unused.integers.remove(index)),
                None if self.statement.puzzle.rules().values.cuts_off(value) => {}
                None => {
                    let uses = self
                        .cells
                        .iter()
                        .filter(|&&known| known == Some(value))
                        .count();
                    let slip = Reason::ForcedValue {
                        cell,
                        value,
                        used: uses > 0,
                    };
                    self.slip = self
                        .slip
                        .take()
                        .or((uses >= pool.copies(integer)).then_some(slip));
                }
            }
        }
        self.cells[cell] = Some(value);
    }

    pub(super) fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    pub(super) fn blanks_in(&self, line: &'a Line) -> impl Iterator<Item = usize> {
        line.cells
            .iter()
            .copied()
            .filter(|&cell| self.cells[cell].is_none())
    }

    pub(super) fn known_in(&self, line: &Line) -> Vec<Value> {
        line.cells
            .iter()
            .filter_map(|&cell| self.cells[cell])
            .collect()
    }

    pub(super) fn total_in(&self, line: &Line) -> Option<Value> {
        line.cells
            .iter()
            .filter_map(|&cell| self.cells[cell])
            .try_fold(Value::ZERO, Value::checked_add)
    }

    /// What the line adds up to, if that is known.
    pub(super) fn wanted(&self, line: &Line) -> Option<Value> {
        line.own_sum.or_else(|| line.share?.checked_mul(self.sum?))
    }

    /// What its blanks add up to.
    pub(super) fn rest(&self, line: &Line) -> Option<Value> {
        self.wanted(line)?.checked_sub(self.total_in(line)?)
    }

    pub(super) fn letter(&self, name: &str) -> Option<Value> {
        self.letters
            .iter()
            .find(|letter| letter.0 == name)
            .map(|letter| letter.1)
    }

    /// The total of the pool, if the cells use all of it.
    pub(super) fn whole_total(&self) -> Option<Value> {
        let (units, pool) = self
            .statement
            .pool
            .as_ref()
            .filter(|pool| pool.1.is_used_whole(self.cells.len()))?;
        Value::exactly(units.value_sum(self.cells.len(), pool.iter().map(i128::from).sum())).ok()
    }

    pub(super) fn uses_whole_pool(&self) -> bool {
        self.statement
            .pool
            .as_ref()
            .is_some_and(|pool| pool.1.is_used_whole(self.cells.len()))
    }
}
