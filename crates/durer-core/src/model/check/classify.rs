//! The families that a full grid belongs to, found by testing each one's definition.

use serde::Serialize;

use super::judge::require_full;
use super::lines::IntegerSquare;
use super::{order_four, pool};
use crate::model::{Error, Kind, Puzzle, Value, Values, common_denominator};

/// Below this order there is no inner square of order 3 or more.
const LEAST_CONCENTRIC_ORDER: usize = 5;

/// The families that a square belongs to, whatever its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// Its values are 1 to n², once each.
    pub normal: bool,
    /// Its rows, columns and two diagonals have one sum.
    pub magic: bool,
    /// It is magic, and so are the squares of its values.
    pub bimagic: bool,
    /// The kinds whose equations it meets. `Concentric` is left out below order 5, where it adds
    /// none.
    pub kinds: Vec<Kind>,
    /// For a normal magic square of order 4, its place in Frénicle's list, from 1.
    pub frenicle_index: Option<usize>,
    /// For a normal magic square of order 4, its group in Dudeney's numbering, from 1 to 12.
    pub dudeney_group: Option<u8>,
}

/// Classifies a full square, given in reading order.
pub(super) fn classify_square(grid: &[Value]) -> Result<Classification, Error> {
    let order = grid.len().isqrt();
    let scale = common_denominator(grid.iter().copied())?;
    let at = |cell: usize| grid[cell].scaled(scale);
    let square = IntegerSquare { order, at };
    let squared = IntegerSquare {
        order,
        at: |cell| at(cell).pow(2),
    };

    let mut found = by_values(grid);
    let is_semi_magic = square.has_one_sum(false);
    if !is_semi_magic {
        return Ok(found);
    }
    found.magic = square.has_one_sum(true);
    found.bimagic = found.magic && squared.has_one_sum(true);
    for &kind in Kind::ALL {
        if is_eligible(kind, order, found.magic) && square.is_of_kind(kind) {
            found.kinds.push(kind);
        }
    }
    if found.normal && found.magic && order == order_four::ORDER {
        let integers = std::array::from_fn(|cell| grid[cell].numerator());
        found.frenicle_index = Some(order_four::frenicle_index(&integers));
        found.dudeney_group = order_four::dudeney_group(&integers);
    }
    Ok(found)
}

/// Classifies a full grid of a puzzle's shape: a square by each definition, and a figure only by
/// whether it is `normal`, since the other classes belong to squares.
///
/// ```
/// use durer_core::{Puzzle, Rules, Shape, Value, classify};
///
/// let triangle = Shape::figure(6, vec![vec![0, 1, 2], vec![2, 3, 4], vec![4, 5, 0]], None)?;
/// let puzzle = Puzzle::new(triangle, vec![None; 6], Rules::default())?;
/// assert!(classify(&puzzle, &[1, 6, 2, 4, 3, 5].map(Value::from))?.normal);
/// assert!(!classify(&puzzle, &[2, 7, 3, 5, 4, 6].map(Value::from))?.normal);
/// # Ok::<(), durer_core::Error>(())
/// ```
pub fn classify(puzzle: &Puzzle, grid: &[Value]) -> Result<Classification, Error> {
    require_full(puzzle, grid)?;
    match puzzle.shape().order() {
        Some(_) => classify_square(grid),
        None => Ok(by_values(grid)),
    }
}

/// What the values alone tell.
fn by_values(grid: &[Value]) -> Classification {
    Classification {
        normal: pool::usage(grid, &Values::Normal, false).missing.is_empty(),
        ..Classification::default()
    }
}

/// What a kind asks of a semi-magic square, besides its own lines.
fn is_eligible(kind: Kind, order: usize, is_magic: bool) -> bool {
    match kind {
        Kind::Semi => true,
        Kind::Franklin => order.is_multiple_of(2),
        Kind::MostPerfect => is_magic && order.is_multiple_of(2),
        Kind::Concentric => is_magic && order >= LEAST_CONCENTRIC_ORDER,
        Kind::Pandiagonal | Kind::Associative => is_magic,
    }
}
