//! Guesses the sum of each line of an antimagic square or a heterosquare, which makes its rules equations.
//!
//! The rows must add up to the total of the values, and so must the columns. Any order of
//! consecutive sums that keeps those two totals will do.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::presolve::{BLANK, Equation, Pool, Problem, System, Term};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};

/// The exchanges of two sums that are tried, for each line.
const EXCHANGES_PER_LINE: usize = 200;

/// A system that uses its whole pool, and whose solutions solve the puzzle.
pub(super) fn with_guessed_sums(
    problem: &Problem,
    random: &mut Random,
    control: &Control,
) -> Result<Option<System>, Halt> {
    // Any values will do, so these are the least.
    let least = problem.pool.iter().take(problem.blanks).collect();
    let problem = Problem {
        pool: Pool::listed(least, false),
        ..problem.clone()
    };
    let Some(sums) = guessed_sums(&problem, random) else {
        return Ok(None);
    };
    let (mut system, blanks) = (System::new(&problem, control)?, problem.blank_cells());
    for (line, sum) in problem.puzzle.straight_lines().zip(sums) {
        let clues = line
            .cells()
            .map(|cell| problem.given[cell])
            .filter(|&it| it != BLANK);
        let variables = line
            .cells()
            .filter_map(|cell| blanks.binary_search(&cell).ok());
        system.equations.push(Equation {
            terms: variables.map(|variable| Term::new(variable, 1)).collect(),
            constant: sum - clues.sum::<i64>(),
        });
    }
    Ok(Some(system))
}

/// The totals of the integers in the rows, then in the columns, and then in the diagonals.
fn guessed_sums(problem: &Problem, random: &mut Random) -> Option<Vec<i64>> {
    let (order, total) = (problem.square_order(), problem.all_integers()?.sum::<i64>());
    let (starts, lines) = (problem.starts_of_consecutive_sums()?, 2 * order + 2);
    let start = random.random_range(starts);
    let mut sums = Vec::from_iter((start..).take(lines));
    sums.shuffle(random);
    let error = |sums: &[i64]| -> u64 {
        let sides = sums.chunks(order).take(2);
        sides
            .map(|side| side.iter().sum::<i64>().abs_diff(total))
            .sum()
    };
    for _ in 0..EXCHANGES_PER_LINE * lines {
        let before = error(&sums);
        if before == 0 {
            return Some(sums);
        }
        let [one, other] = [(); 2].map(|()| random.random_range(0..lines as u32) as usize);
        sums.swap(one, other);
        if error(&sums) > before {
            sums.swap(one, other);
        }
    }
    None
}
