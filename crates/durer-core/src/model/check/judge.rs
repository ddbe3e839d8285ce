//! Whether a full grid obeys a puzzle: its lines, its pool and its clues.

use num_rational::BigRational;
use serde::Serialize;

use super::beyond_sums::{BadLine, Clash, Measure, MeasuredSquare, commonest};
use super::lines::{IntegerSquare, LineTotal};
use super::pool;
use crate::model::{
    Error, Fraction, Kind, LineName, Puzzle, Rules, Value, Values, common_denominator,
};

/// Whether a grid obeys a puzzle's rules, and where it does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judgement {
    /// The line sum: the stated one, that of a pool used whole, or else the commonest.
    /// A figure with a sum for each line has none.
    pub sum: Option<Value>,
    /// The product of a line, if the lines must share one: the stated one, or else the commonest.
    pub product: Option<Value>,
    /// The lines that miss their sum, their product or their sum of powers.
    pub bad_lines: Vec<BadLine>,
    /// Where the sums must differ, the lines that are at fault.
    pub clashes: Vec<Clash>,
    /// The user's own rules that do not hold, counted from 0.
    pub broken_rules: Vec<usize>,
    /// The values that stand more often than the pool allows.
    pub repeated: Vec<Value>,
    /// The values that are absent, where the pool must be used whole.
    pub missing: Vec<Value>,
    /// The values that are not in the pool.
    pub outside: Vec<Value>,
    /// The cells that differ from their clue.
    pub changed: Vec<usize>,
}

impl Judgement {
    /// Whether nothing is wrong.
    pub fn is_valid(&self) -> bool {
        self.bad_lines.is_empty()
            && self.clashes.is_empty()
            && self.broken_rules.is_empty()
            && self.repeated.is_empty()
            && self.missing.is_empty()
            && self.outside.is_empty()
            && self.changed.is_empty()
    }
}

/// Judges a full grid by a puzzle's clues, lines and pool. Formulas are not judged.
pub fn check(puzzle: &Puzzle, grid: &[Value]) -> Result<Judgement, Error> {
    require_full(puzzle, grid)?;
    // Every field is named, so that a new rule must be given its own test here.
    let rules @ Rules {
        values,
        repeats,
        sum: _,
        kinds: _,
        row_sums: _,
        column_sums: _,
        product: _,
        conditions: _,
    } = puzzle.rules();
    let scaled = ScaledGrid {
        grid,
        scale: common_denominator(grid.iter().copied())?,
    };
    let mut lines = match puzzle.shape().order() {
        _ if !rules.has_equal_sums() => JudgedLines::default(),
        Some(order) => scaled.judge_square(order, puzzle)?,
        None => scaled.judge_figure(puzzle)?,
    };
    let square = MeasuredSquare {
        grid,
        order: grid.len().isqrt(),
        scale: scaled.scale,
    };
    let product = square.judge(rules, &mut lines.bad)?;
    let mut clashes = Vec::new();
    if rules.has_unequal_sums() {
        clashes = square.clashes(rules.has(Kind::Antimagic))?;
    }
    let mut usage = pool::usage(grid, values, *repeats);
    if rules.has_products() && *values == Values::Any && grid.contains(&Value::ZERO) {
        usage.outside.push(Value::ZERO);
    }
    let is_changed = |&cell: &usize| puzzle.clues()[cell].is_some_and(|clue| clue != grid[cell]);
    Ok(Judgement {
        sum: lines.sum,
        product,
        bad_lines: lines.bad,
        clashes,
        broken_rules: scaled.broken_rules(puzzle, lines.sum)?,
        repeated: usage.repeated,
        missing: usage.missing,
        outside: usage.outside,
        changed: (0..grid.len()).filter(is_changed).collect(),
    })
}

/// Refuses a grid that does not have a value for each of the puzzle's cells.
pub(super) fn require_full(puzzle: &Puzzle, grid: &[Value]) -> Result<(), Error> {
    let (found, wanted) = (grid.len(), puzzle.shape().cells());
    if found != wanted {
        return Err(Error::invalid(format!(
            "the grid has {found} cells, not {wanted}"
        )));
    }
    Ok(())
}

#[derive(Default)]
struct JudgedLines {
    /// The line sum that they were held to, if they share one.
    sum: Option<Value>,
    bad: Vec<BadLine>,
}

/// A grid whose values are all integers when multiplied by `scale`. Totals are of those integers.
struct ScaledGrid<'a> {
    grid: &'a [Value],
    scale: i64,
}

impl ScaledGrid<'_> {
    fn judge_square(&self, order: usize, puzzle: &Puzzle) -> Result<JudgedLines, Error> {
        let rules = puzzle.rules();
        let at = |cell: usize| self.grid[cell].scaled(self.scale);
        let square = IntegerSquare { order, at };
        let straight = square.straight_lines(rules.has_diagonals());
        let sum = match rules.sum.or_else(|| pool::forced_sum(puzzle)) {
            Some(sum) => sum,
            None => self.commonest(&Vec::from_iter(straight.iter().map(|line| line.total)))?,
        };
        let share = sum.widen() / order as i128;
        let scaled_share = share * i128::from(self.scale);
        let mut bad = Vec::new();
        let mut judge = |line: LineTotal| {
            // Multiplying out spares a fraction for each line.
            let cells = line.cells as i128;
            let found = line.total.checked_mul(*scaled_share.denom());
            if found != scaled_share.numer().checked_mul(cells) {
                bad.push(self.bad_line(line.name, line.total, share * cells));
            }
        };
        for line in straight {
            judge(line);
        }
        for &kind in &rules.kinds {
            square.kind_lines(kind, &mut judge);
        }
        Ok(JudgedLines {
            sum: Some(sum),
            bad: bad.into_iter().collect::<Result<_, _>>()?,
        })
    }

    fn judge_figure(&self, puzzle: &Puzzle) -> Result<JudgedLines, Error> {
        let at = |&cell: &usize| self.grid[cell].scaled(self.scale);
        let lines = puzzle.shape().listed_lines();
        let totals: Vec<i128> = lines.iter().map(|line| line.iter().map(at).sum()).collect();
        let sum_of = |index: usize| puzzle.shape().sum_of(index);
        let shared = (0..lines.len()).filter(|&index| sum_of(index).share() == Some(Value::ONE));
        let sum = match puzzle.rules().sum.or_else(|| pool::forced_sum(puzzle)) {
            _ if !puzzle.shape().has_line_sum() => None,
            Some(sum) => Some(sum),
            None => Some(self.commonest(&Vec::from_iter(shared.map(|index| totals[index])))?),
        };
        let mut bad = Vec::new();
        for (index, &total) in totals.iter().enumerate() {
            let wanted = sum_of(index).given(sum.map(Value::widen));
            let wanted = wanted.expect("a line sum is known wherever one is shared");
            if self.unscaled(total) != wanted {
                bad.push(self.bad_line(LineName::Listed(index), total, wanted)?);
            }
        }
        Ok(JudgedLines { sum, bad })
    }

    fn bad_line(&self, line: LineName, total: i128, wanted: Fraction) -> Result<BadLine, Error> {
        Ok(BadLine {
            line,
            sum: Value::exactly(self.unscaled(total))?,
            wanted: Value::exactly(wanted)?,
            measure: Measure::Sum,
        })
    }

    fn commonest(&self, totals: &[i128]) -> Result<Value, Error> {
        Value::exactly(self.unscaled(*commonest(totals).expect("every shape has a line")))
    }

    /// The user's own rules that the grid breaks, if its line sum is this.
    fn broken_rules(&self, puzzle: &Puzzle, sum: Option<Value>) -> Result<Vec<usize>, Error> {
        let big = |it: Value| BigRational::new(it.numerator().into(), it.denominator().into());
        let mut broken = Vec::new();
        for (index, rule) in puzzle.cell_conditions()?.into_iter().enumerate() {
            let mut left = big(rule.constant) + big(rule.of_sum) * big(sum.unwrap_or(Value::ZERO));
            for (cell, factor) in rule.factors {
                left += big(factor) * big(self.grid[cell]);
            }
            broken.extend((!rule.relation.holds(left.cmp(&big(Value::ZERO)))).then_some(index));
        }
        Ok(broken)
    }

    fn unscaled(&self, total: i128) -> Fraction {
        Fraction::new(total, self.scale.into())
    }
}
