//! Contradictions that show in one sum. Each test takes time linear in the lines' cells.

use super::problem::{BLANK, Problem};
use super::term::Interval;
use crate::model::{
    Fraction, Kind, Line, LineName, LineSum, Puzzle, Reason, Value, common_denominator,
};
use crate::runtime::Halt;

/// A 2×2 block, which at order 2 is longer than a row.
const CELLS_IN_BLOCK: usize = 4;

/// The full line from which the line sum was learnt.
#[derive(Clone, Copy)]
struct Witness {
    line: LineName,
    total: Value,
}

/// Tests the lines that have no blank, and returns the line sum if `sum` or one of them gives it.
pub(super) fn full_lines(
    puzzle: &Puzzle,
    mut sum: Option<Fraction>,
) -> Result<Option<Fraction>, Halt> {
    let clues = puzzle.clues();
    let scale = common_denominator(clues.iter().flatten().copied())?;
    let mut witness = None;
    for line in puzzle.lines() {
        let scaled_clues = line.cells().map(|cell| Some(clues[cell]?.scaled(scale)));
        let Some(scaled_total) = scaled_clues.sum::<Option<i128>>() else {
            continue;
        };
        let total = Fraction::new(scaled_total, scale.into());
        if let (LineSum::Share(share), None) = (line.sum(), sum) {
            sum = Some(total / share.widen());
            witness = Some(Witness {
                line: line.name(),
                total: Value::exactly(total)?,
            });
        } else if let Some(wanted) = line.sum().given(sum)
            && wanted != total
        {
            let (total, wanted) = (Value::exactly(total)?, Value::exactly(wanted)?);
            return Err(wrong_sum(line.name(), total, wanted, witness).into());
        }
    }
    Ok(sum)
}

fn wrong_sum(line: LineName, sum: Value, wanted: Value, witness: Option<Witness>) -> Reason {
    match witness {
        // Neither line is more to blame than the other.
        Some(witness) if witness.total == wanted => Reason::LinesDisagree {
            lines: [witness.line, line],
            sums: [witness.total, sum],
        },
        _ => Reason::WrongSum { line, sum, wanted },
    }
}

/// Tests that the unused values can bring each line to its sum, and the grid to its total.
pub(super) fn open_lines(problem: &Problem) -> Result<(), Halt> {
    let shape = problem.puzzle.shape();
    let longest_line = match shape.order() {
        Some(order) => order.max(CELLS_IN_BLOCK),
        None => shape.cells(),
    };
    let extreme_sums = problem.pool.extreme_sums(longest_line);
    let has_clues = problem.blanks < shape.cells();
    let mut last = None;
    for line in problem.puzzle.lines() {
        // Without clues, lines of the same length and sum are alike.
        let this = (line.cells().len(), line.sum());
        if last.replace(this) != Some(this) || has_clues {
            open_line(problem, line, &extreme_sums)?;
        }
    }
    whole_grid(problem)?;
    quarter(problem)
}

/// Entry k of `extreme_sums` is the range of the sums of k unused values.
fn open_line(problem: &Problem, line: Line, extreme_sums: &[Interval<i128>]) -> Result<(), Halt> {
    let Some(wanted) = line.sum().given(problem.sum) else {
        return Ok(());
    };
    let length = line.cells().len();
    let total = problem.scale.integer_sum(length, wanted);
    if !total.is_integer() {
        let (line, wanted) = (line.name(), Value::exactly(wanted)?);
        return Err(Reason::Indivisible { line, wanted }.into());
    }
    let total = total.to_integer();

    let (mut blanks, mut given) = (0, 0);
    for cell in line.cells() {
        match problem.given[cell] {
            BLANK => blanks += 1,
            clue => given += i128::from(clue),
        }
    }
    let reach = extreme_sums[blanks];
    let nearest = total.clamp(given + reach.low, given + reach.high);
    if nearest == total {
        return Ok(());
    }
    if nearest < total && blanks > 0 && problem.pool.cut_off {
        return Err(problem.pool.past_end());
    }
    Err(Halt::Impossible(Reason::OutOfReach {
        line: line.name(),
        wanted: Value::exactly(wanted)?,
        nearest: Value::exactly(problem.scale.value_sum(length, nearest))?,
    }))
}

/// The rows together must be within reach too, which matters where the pool has values to spare.
fn whole_grid(problem: &Problem) -> Result<(), Halt> {
    let pool = &problem.pool;
    let (Some(order), Some(sum)) = (problem.puzzle.shape().order(), problem.sum) else {
        return Ok(());
    };
    if pool.repeats || pool.is_used_whole(problem.blanks) {
        return Ok(());
    }
    let clues = problem.given.iter().filter(|&&clue| clue != BLANK);
    let given: i128 = clues.map(|&clue| i128::from(clue)).sum();
    let line_sum_with = |unused: &mut dyn Iterator<Item = i64>| {
        let total = given + unused.take(problem.blanks).map(i128::from).sum::<i128>();
        problem.scale.value_sum(order * order, total) / order as i128
    };
    let least = line_sum_with(&mut pool.iter());
    let greatest = line_sum_with(&mut pool.iter().rev());
    let nearest = sum.clamp(least, greatest);
    if nearest == sum {
        return Ok(());
    }
    if nearest < sum && pool.cut_off {
        return Err(pool.past_end());
    }
    Err(Halt::Impossible(Reason::SumOutOfReach {
        wanted: Value::exactly(sum)?,
        nearest: Value::exactly(nearest)?,
    }))
}

/// At an even order, some kinds put a quarter of the grid's total in a quarter of its cells: the
/// cells in odd rows and odd columns of a pandiagonal square, and a quadrant of an associative one.
/// That sum must be one that the pool's spacing allows.
fn quarter(problem: &Problem) -> Result<(), Halt> {
    let puzzle = &problem.puzzle;
    let kinds = [Kind::Pandiagonal, Kind::Associative, Kind::MostPerfect];
    if let Some(order) = puzzle.shape().order()
        && order % 2 == 0
        && let Some(sum) = problem.sum
        && let Some(kind) = kinds.into_iter().find(|&kind| puzzle.rules().has(kind))
    {
        let wanted = sum * order as i128 / 4;
        if !problem
            .scale
            .integer_sum(order * order / 4, wanted)
            .is_integer()
        {
            let wanted = Value::exactly(wanted)?;
            return Err(Reason::Parity { kind, wanted }.into());
        }
    }
    Ok(())
}
