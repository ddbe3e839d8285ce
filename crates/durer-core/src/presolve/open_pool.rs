//! Where a pool with no end is cut off. A sequence is listed only as far as a puzzle may need.

use num_integer::Integer;

use crate::model::{Fraction, Limit, Puzzle, Sequence, Value, Values};

/// The primes reach at least this far, and this much further for each cell.
const LEAST_REACH: i64 = 2000;
const REACH_PER_CELL: i64 = 100;
/// About one number in this many is a prime, so powers take so many times fewer steps.
const TYPICAL_PRIME_GAP: i64 = 8;

/// Whether the value belongs to the puzzle's open pool, but lies past where that is cut off.
pub(crate) fn is_cut_off(puzzle: &Puzzle, value: Value) -> bool {
    let values = &puzzle.rules().values;
    let end = match *values {
        Values::Stepped { low, step, .. } => {
            let scale = low.denominator().lcm(&step.denominator());
            Fraction::new(Limit::Value.most().into(), scale.into())
        }
        _ => Fraction::from(i128::from(end_of_sequences(puzzle))),
    };
    values.is_open() && value.widen() > end && values.admits(value, puzzle.shape().cells())
}

/// Where a pool's open sequences are cut off: past every sum that is stated, and past the sum of a
/// line of the largest clues. With no such sequence, it is the limit on any value.
pub(super) fn end_of_sequences(puzzle: &Puzzle) -> i64 {
    let shape = puzzle.shape();
    let size = |value: &Value| value.numerator() / value.denominator();
    let largest_clue = puzzle.clues().iter().flatten().map(size).fold(0, i64::max);
    let sums = puzzle.rules().sum.into_iter().chain(shape.own_sums());
    let largest_sum = sums.map(|sum| size(&sum)).fold(0, i64::max);
    let lengths = shape.listed_lines().iter().map(Vec::len);
    let longest_line = lengths.fold(shape.order().unwrap_or(0), usize::max) as i64;

    let needed = largest_clue.saturating_mul(longest_line).max(largest_sum);
    let reach = LEAST_REACH + REACH_PER_CELL * shape.cells() as i64;
    let end = |(sequence, low): (Sequence, i64)| {
        let steps = match sequence {
            Sequence::Primes => reach,
            Sequence::Squares | Sequence::Cubes => reach / TYPICAL_PRIME_GAP,
        };
        let end = sequence.past(needed.max(low).max(0), steps);
        end.min(sequence.furthest(low))
    };
    let ends = puzzle.rules().values.open_sequences().into_iter().map(end);
    ends.fold(Limit::Value.most() as i64, i64::min)
}
