//! A puzzle as a constraint problem over whole numbers, which other solvers can take.
//!
//! It states the puzzle as it was given, clues and all, and leaves the reasoning to the solver.
//! Only the unknowns that are not cells are removed, so its solutions and the puzzle's correspond
//! one to one.

use std::borrow::Cow;

use crate::model::check::Measure;
use crate::model::{
    Error, Fraction, Limit, LineName, LineRule, LineTotals, Puzzle, Relation, Rules, Scale, Value,
    Values, common_denominator,
};
use crate::presolve::{
    BLANK, CellRows, Model, Pool, Row, Term, WholePool, scaled_product, with_pool,
};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Log};
use crate::select;

/// One variable for each cell, which holds the cell's value times [`scale`](Self::scale).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IntegerModel {
    /// The common denominator of the values.
    pub scale: i64,
    /// What a variable may hold, in ascending order.
    pub values: Vec<ValueRun>,
    /// The clues, the lines' sums, the formulas and the user's own rules.
    pub equations: Vec<IntegerEquation>,
    /// The other rules for lines.
    pub line_rules: Vec<IntegerLineRule>,
}

/// How some lines must stand to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IntegerLineRule {
    /// Each line with its cells.
    pub lines: Vec<(LineName, Vec<usize>)>,
    /// What is worked out from each line's variables.
    pub measure: Measure,
    /// What is asked of those totals.
    pub totals: IntegerTotals,
}

/// What an [`IntegerLineRule`] asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerTotals {
    /// They are equal, and are this if it is known.
    Equal(Option<i128>),
    /// They are different.
    Different,
    /// They are consecutive multiples of the scale.
    Consecutive,
}

/// Consecutive whole numbers, with equally many copies of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueRun {
    /// The first.
    pub low: i64,
    /// The last.
    pub high: i64,
    /// How many cells may hold each, or `None` if any number may.
    pub copies: Option<usize>,
}

/// The sum of each factor times its cell's variable stands in the relation to the constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IntegerEquation {
    /// The line that it stands for. An unknown line sum is replaced by one line's cells.
    pub line: Option<LineName>,
    /// The left-hand side.
    pub terms: Vec<IntegerTerm>,
    /// It is `Equal`, but in a rule of the user's own.
    pub relation: Relation,
    /// The right-hand side.
    pub constant: i128,
}

/// A multiple of one cell's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IntegerTerm {
    /// The multiple.
    pub factor: i128,
    /// The cell.
    pub cell: usize,
}

impl IntegerEquation {
    /// Such as `a + 2 * b`, given each cell's `name`.
    pub fn left_side(&self, name: &dyn Fn(usize) -> String) -> String {
        let mut left = String::new();
        for &IntegerTerm { factor, cell } in &self.terms {
            left += match (left.is_empty(), factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if factor.abs() != 1 {
                left += &format!("{} * ", factor.abs());
            }
            left += &name(cell);
        }
        if left.is_empty() {
            left.push('0');
        }
        left
    }
}

impl IntegerModel {
    /// Fails if the solutions are infinitely many, or may be. `None` means that the stop signal
    /// came first.
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Option<Self>, Error> {
        match Self::build(puzzle, control) {
            Ok(model) => Ok(Some(model)),
            Err(halt) => halt.settle(|_| Some(Self::without_solution()), || None),
        }
    }

    /// A proof that there is no solution may end it.
    pub(crate) fn build(puzzle: &Puzzle, control: &Control) -> Result<Self, Halt> {
        let with_pool = with_pool(puzzle, control)?;
        let mut model = match &with_pool {
            Some(puzzle) => Self::over_pool(puzzle, control)?,
            None => Self::over_only_solution(puzzle, control)?,
        };
        for (cell, clue) in puzzle.clues().iter().enumerate() {
            if let Some(clue) = clue {
                let term = Term::new(cell, clue.denominator().into());
                model.add(None, &Row::new(vec![term], clue.numerator().into()))?;
            }
        }
        let rules = Rules {
            conditions: Vec::new(),
            ..puzzle.rules().clone()
        };
        let bare = puzzle
            .with_clues(vec![None; puzzle.shape().cells()])
            .with_rules(rules)?;
        let CellRows {
            rows, line_names, ..
        } = CellRows::new(&bare, line_sum(puzzle)?, control)?;
        for (index, row) in rows.iter().enumerate() {
            model.add(line_names.get(index).copied(), row)?;
        }
        for rule in puzzle.conditions_without_sum()? {
            let Row { terms, constant } = Row::of_condition(&rule, model.scale)?;
            model.push(None, &terms, rule.relation, -constant);
        }
        for rule in puzzle.line_rules() {
            model.add_line_rule(puzzle, &rule)?;
        }
        Ok(model)
    }

    fn add_line_rule(&mut self, puzzle: &Puzzle, rule: &LineRule) -> Result<(), Halt> {
        let totals = match rule.totals {
            LineTotals::Equal => IntegerTotals::Equal(None),
            LineTotals::LineProduct => {
                let scaled = |it| scaled_product(it, self.scale, puzzle.shape().cells().isqrt());
                IntegerTotals::Equal(puzzle.rules().product.map(scaled).transpose()?)
            }
            LineTotals::Different => IntegerTotals::Different,
            LineTotals::Consecutive => IntegerTotals::Consecutive,
        };
        let lines = rule.lines.iter();
        self.line_rules.push(IntegerLineRule {
            lines: lines.map(|it| (it.name(), it.cells().collect())).collect(),
            measure: rule.measure,
            totals,
        });
        Ok(())
    }

    fn over_pool(puzzle: &Puzzle, control: &Control) -> Result<Self, Halt> {
        let WholePool { scale, mut pool } = WholePool::new(puzzle)?;
        if pool.cut_off {
            let greatest = greatest_in_open_range(puzzle, control)?;
            if greatest > pool.ends().high {
                return Err(pool.past_end());
            }
            pool.restrict(0, greatest);
        }
        Ok(Self {
            scale: scale.denominator,
            values: runs(&pool, scale)?,
            equations: Vec::new(),
            line_rules: Vec::new(),
        })
    }

    /// Over all the rationals, the solutions are finitely many only if there is one.
    fn over_only_solution(puzzle: &Puzzle, control: &Control) -> Result<Self, Halt> {
        let space = select::rational_space(puzzle, &control.quiet(), &mut Log::new())?;
        if space.free() > 0 {
            return Err(Error::Infinite.into());
        }
        let grid = space.example()?;
        let scale = common_denominator(grid.iter().copied())?;
        let wholes = grid.iter().map(|value| value.scaled(scale) as i64);
        let span = ValueRun {
            low: wholes.clone().min().unwrap_or(0),
            high: wholes.max().unwrap_or(0),
            copies: None,
        };
        Ok(Self {
            scale,
            values: vec![span],
            equations: Vec::new(),
            line_rules: Vec::new(),
        })
    }

    /// For a puzzle that has no solution, and whose values have no end.
    fn without_solution() -> Self {
        let zero = ValueRun {
            low: 0,
            high: 0,
            copies: None,
        };
        let contradiction = IntegerEquation {
            line: None,
            terms: Vec::new(),
            relation: Relation::Equal,
            constant: 1,
        };
        Self {
            scale: 1,
            values: vec![zero],
            equations: vec![contradiction],
            line_rules: Vec::new(),
        }
    }

    /// Adds an equation over the cells' values.
    fn add(&mut self, line: Option<LineName>, row: &Row) -> Result<(), Halt> {
        let constant = row.constant.checked_mul(self.scale.into());
        let row = Row::new(row.terms.clone(), constant.ok_or(Halt::OVERFLOW)?).in_lowest_terms();
        self.push(line, &row.terms, Relation::Equal, row.constant);
        Ok(())
    }

    fn push(
        &mut self,
        line: Option<LineName>,
        terms: &[Term<i128>],
        relation: Relation,
        constant: i128,
    ) {
        let of_cell = |term: &Term<i128>| IntegerTerm {
            factor: term.factor,
            cell: term.variable,
        };
        self.equations.push(IntegerEquation {
            line,
            terms: terms.iter().map(of_cell).collect(),
            relation,
            constant,
        });
    }
}

/// The line sum, if it is stated, or forced by a pool that is used whole.
fn line_sum(puzzle: &Puzzle) -> Result<Option<Fraction>, Halt> {
    match puzzle.rules().sum {
        None if puzzle.rules().values != Values::Any => {
            Ok(WholePool::new(puzzle)?.forced_sum(puzzle))
        }
        stated => Ok(stated.map(Value::widen)),
    }
}

/// No solution has a greater integer than this.
fn greatest_in_open_range(puzzle: &Puzzle, control: &Control) -> Result<i64, Halt> {
    let model = Model::new(Cow::Borrowed(puzzle), control)?;
    model.require_every_solution(control)?;
    let (problem, system) = (&model.problem, model.system(control)?);
    let greatest_clue = problem.given.iter().copied().max().unwrap_or(BLANK);
    let greatest_blank = if system.variables > 0 {
        system.pool.ends().high
    } else {
        0
    };
    Ok(greatest_clue.max(greatest_blank).max(0))
}

/// A pool that no clue was taken from, as runs of its values times their scale.
fn runs(pool: &Pool, scale: Scale) -> Result<Vec<ValueRun>, Error> {
    let run = |low: i64, high: i64| ValueRun {
        low: scale.numerator(low),
        high: scale.numerator(high),
        copies: (!pool.repeats).then(|| pool.copies(low)),
    };
    // A range may be too long to walk.
    if pool.holes().is_some() && scale.step == 1 {
        return Ok(vec![run(pool.ends().low, pool.ends().high)]);
    }
    Limit::Pool.admit(usize::try_from(pool.len()).unwrap_or(usize::MAX))?;
    let mut runs: Vec<ValueRun> = Vec::new();
    for single in pool.iter().map(|integer| run(integer, integer)) {
        match runs.last_mut() {
            Some(last) if last.copies == single.copies && last.high + 1 >= single.low => {
                last.high = single.high;
            }
            _ => runs.push(single),
        }
    }
    Ok(runs)
}
