//! Contradictions that show in one line. Each test is linear in the cells.

use super::term::Interval;
use super::{BLANK, Halt, Problem};
use crate::model::{
    Fraction, Kind, Line, LineName, LineSum, Puzzle, Reason, Value, common_denominator,
};

/// Tests the lines that have no blank, and returns the line sum if `sum` or one of them gives it.
pub(super) fn full_lines(
    puzzle: &Puzzle,
    mut sum: Option<Fraction>,
) -> Result<Option<Fraction>, Halt> {
    let scale = common_denominator(puzzle.clues().iter().flatten().copied())?;
    let mut witness: Option<(LineName, Value)> = None;
    first_fault(puzzle, |line| {
        let clues = line
            .cells()
            .map(|cell| puzzle.clues()[cell].map(|clue| clue.scaled(scale)));
        let Some(total) = clues.sum::<Option<i128>>() else {
            return Ok(());
        };
        let total = Fraction::new(total, scale.into());
        if let (LineSum::Share(share), None) = (line.sum(), sum) {
            sum = Some(total / share.widen());
            witness = Some((line.name(), Value::exactly(total)?));
        }
        let Some(wanted) = line.sum().given(sum).filter(|&wanted| wanted != total) else {
            return Ok(());
        };
        let (total, wanted) = (Value::exactly(total)?, Value::exactly(wanted)?);
        Err(Halt::Impossible(match witness {
            Some((other, sum)) if sum == wanted => Reason::LinesDisagree {
                lines: [other, line.name()],
                sums: [sum, total],
            },
            _ => Reason::WrongSum {
                line: line.name(),
                sum: total,
                wanted,
            },
        }))
    })?;
    Ok(sum)
}

/// Tests that the unused values can bring each line to its sum.
pub(super) fn open_lines(problem: &Problem) -> Result<(), Halt> {
    let shape = problem.puzzle.shape();
    let longest = shape.order().map_or(shape.cells(), |order| order.max(4));
    let extremes = problem.pool.extreme_sums(longest);
    let units = problem.units;
    first_fault(problem.puzzle, |line| {
        let Some(wanted) = line.sum().given(problem.sum) else {
            return Ok(());
        };
        let (mut blanks, mut given) = (0, 0);
        for cell in line.cells() {
            blanks += usize::from(problem.given[cell] == BLANK);
            given += i128::from(problem.given[cell].max(0));
        }
        let total = units.integer_sum(line.cells().len(), wanted);
        let Interval {
            low: least,
            high: most,
        } = extremes[blanks];
        let nearest = total.to_integer().clamp(given + least, given + most);
        if !total.is_integer() {
            Err(Reason::Indivisible {
                line: line.name(),
                wanted: Value::exactly(wanted)?,
            }
            .into())
        } else if nearest < total.to_integer() && blanks > 0 && problem.pool.cut_off {
            Err(Halt::CUT_OFF)
        } else if nearest != total.to_integer() {
            let nearest = Value::exactly(units.value_sum(line.cells().len(), nearest))?;
            Err(Reason::OutOfReach {
                line: line.name(),
                wanted: Value::exactly(wanted)?,
                nearest,
            }
            .into())
        } else {
            Ok(())
        }
    })?;
    whole_grid(problem)?;
    quarter(problem)
}

/// The rows together must be within reach too, which matters where the pool has values to spare.
fn whole_grid(problem: &Problem) -> Result<(), Halt> {
    let spare = !problem.pool.repeats && !problem.pool.is_used_whole(problem.blanks);
    let Some((order, sum)) = problem
        .puzzle
        .shape()
        .order()
        .zip(problem.sum)
        .filter(|_| spare)
    else {
        return Ok(());
    };
    let given: i128 = problem
        .given
        .iter()
        .map(|&given| i128::from(given.max(0)))
        .sum();
    let line_sum = |values: &mut dyn Iterator<Item = i64>| {
        let total = given + values.take(problem.blanks).map(i128::from).sum::<i128>();
        problem.units.value_sum(order * order, total) / order as i128
    };
    match sum.clamp(
        line_sum(&mut problem.pool.iter()),
        line_sum(&mut problem.pool.iter().rev()),
    ) {
        nearest if nearest == sum => Ok(()),
        nearest if nearest < sum && problem.pool.cut_off => Err(Halt::CUT_OFF),
        nearest => Err(Reason::SumOutOfReach {
            wanted: Value::exactly(sum)?,
            nearest: Value::exactly(nearest)?,
        }
        .into()),
    }
}

/// At an even order, some kinds put a quarter of the grid's total in a quarter of its cells: the
/// cells in odd rows and odd columns of a pandiagonal square, and a quadrant of an associative one.
fn quarter(problem: &Problem) -> Result<(), Halt> {
    let even_order = problem
        .puzzle
        .shape()
        .order()
        .filter(|order| order % 2 == 0);
    let kinds = [Kind::Pandiagonal, Kind::Associative, Kind::MostPerfect];
    let kind = kinds
        .into_iter()
        .find(|&kind| problem.puzzle.rules().has(kind));
    let (Some(order), Some(kind), Some(sum)) = (even_order, kind, problem.sum) else {
        return Ok(());
    };
    let wanted = sum * order as i128 / 4;
    match problem
        .units
        .integer_sum(order * order / 4, wanted)
        .is_integer()
    {
        true => Ok(()),
        false => Err(Reason::Parity {
            kind,
            wanted: Value::exactly(wanted)?,
        }
        .into()),
    }
}

fn first_fault(
    puzzle: &Puzzle,
    mut test: impl FnMut(Line) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut result = Ok(());
    puzzle.lines().for_each(|line| {
        if result.is_ok() {
            result = test(line);
        }
    });
    result
}
