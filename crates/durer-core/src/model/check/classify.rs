//! The kinds that a full grid belongs to, found by testing each one's definition.

use serde::Serialize;

use super::beyond_sums::{Measure, MeasuredSquare};
use super::judge::require_full;
use super::lines::IntegerSquare;
use super::{order_four, pool};
use crate::model::{Error, Kind, Puzzle, Value, Values, common_denominator};

/// Below this order there is no inner square of order 3 or more.
const LEAST_CONCENTRIC_ORDER: usize = 5;

/// The kinds that a square belongs to, whatever its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// Its values are 1 to n², once each.
    pub normal: bool,
    /// Its rows, columns and two diagonals have one sum.
    pub magic: bool,
    /// It is magic, and so are the squares of its values.
    pub bimagic: bool,
    /// The kinds whose rules it keeps. `Concentric` is left out below order 5, where it adds none,
    /// and so are `Compact` and `Complete` where they are part of another kind that it has.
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
    let measured = MeasuredSquare { grid, order, scale };

    let mut found = by_values(grid);
    let is_semi_magic = square.has_one_sum(false);
    let is_magic = is_semi_magic && square.has_one_sum(true);
    let has_no_clash = |consecutive| measured.clashes(consecutive).is_ok_and(|it| it.is_empty());
    for &kind in Kind::ALL {
        let has = |earlier| found.kinds.contains(&earlier);
        let has_lines =
            || (order.is_multiple_of(2) || !kind.needs_even_order()) && square.is_of_kind(kind);
        let belongs = match kind {
            Kind::Semi => is_semi_magic,
            Kind::Franklin => is_semi_magic && has_lines(),
            Kind::Pandiagonal | Kind::Associative | Kind::MostPerfect => is_magic && has_lines(),
            Kind::Concentric => is_magic && order >= LEAST_CONCENTRIC_ORDER && has_lines(),
            Kind::Compact if has(Kind::Franklin) => false,
            Kind::Compact | Kind::Complete => is_magic && !has(Kind::MostPerfect) && has_lines(),
            Kind::Bimagic => is_magic && measured.shares(Measure::Powers(2)),
            Kind::Trimagic => has(Kind::Bimagic) && measured.shares(Measure::Powers(3)),
            Kind::Multiplicative => measured.shares(Measure::Product),
            Kind::AddMult => is_magic && has(Kind::Multiplicative),
            Kind::Heterosquare => !is_semi_magic && has_no_clash(false),
            Kind::Antimagic => has(Kind::Heterosquare) && has_no_clash(true),
        };
        found.kinds.extend(belongs.then_some(kind));
    }
    found.magic = is_magic;
    found.bimagic = found.kinds.contains(&Kind::Bimagic);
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
