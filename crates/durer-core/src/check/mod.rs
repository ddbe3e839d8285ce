//! Judges and classifies a full grid.
//!
//! It shares no code with the search, not even the list of lines, so it is every test's oracle.

mod lines;
mod order_four;
mod pool;

use crate::model::{Error, Kind, LineName, Puzzle, Value, Values, common_denominator};
use lines::Sums;

/// A line that does not add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadLine {
    /// The line.
    pub line: LineName,
    /// What it adds up to.
    pub sum: Value,
    /// What it should add up to.
    pub wanted: Value,
}

/// Whether a grid obeys a puzzle's rules, and where it does not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The line sum: the stated one, that of a pool used whole, or else the commonest.
    /// A figure with a sum for each line has none.
    pub sum: Option<Value>,
    /// The lines that miss their sum.
    pub bad_lines: Vec<BadLine>,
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
        let values = [&self.repeated, &self.missing, &self.outside];
        self.bad_lines.is_empty()
            && self.changed.is_empty()
            && values.iter().all(|list| list.is_empty())
    }
}

/// The families that a square belongs to, whatever its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Classification {
    /// Its values are 1 to n², once each.
    pub normal: bool,
    /// Its rows, columns and two diagonals have one sum.
    pub magic: bool,
    /// It is magic, and so are the squares of its values.
    pub bimagic: bool,
    /// The kinds whose equations it meets. `Concentric` is left out below order 5, where it adds none.
    pub kinds: Vec<Kind>,
    /// For a normal magic square of order 4, its place in Frénicle's list, from 1.
    pub frenicle_index: Option<usize>,
    /// For a normal magic square of order 4, its group in Dudeney's numbering, from 1 to 12.
    pub dudeney_group: Option<u8>,
}

/// Judges a full grid by a puzzle's clues, lines and pool. Formulas are not judged.
pub fn check(puzzle: &Puzzle, grid: &[Value]) -> Result<Judgement, Error> {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    expect_full(puzzle, grid)?;
    let scale = common_denominator(grid.iter().copied())?;
    let sums = Sums {
        at: |cell: usize| grid[cell].scaled(scale),
        scale,
    };
    let usage = pool::usage(grid, &rules.values, rules.repeats);
    let (sum, bad_lines) = match shape.order() {
        Some(order) => {
            let by_pool =
                || pool::whole_total(grid.len(), rules)?.checked_div((order as i64).into());
            sums.judge_square(order, rules, rules.sum.or_else(by_pool))?
        }
        None => sums.judge_figure(shape, rules.sum)?,
    };
    let differs = |&cell: &usize| puzzle.clues()[cell].is_some_and(|clue| clue != grid[cell]);
    let changed = (0..grid.len()).filter(differs).collect();
    Ok(Judgement {
        sum,
        bad_lines,
        repeated: usage.repeated,
        missing: usage.missing,
        outside: usage.outside,
        changed,
    })
}

/// Classifies a full square, given in reading order.
pub fn classify(grid: &[Value]) -> Result<Classification, Error> {
    let order = grid.len().isqrt();
    if order == 0 || order * order != grid.len() {
        return Err(Error::invalid(format!(
            "{} cells do not make a square",
            grid.len()
        )));
    }
    let scale = common_denominator(grid.iter().copied())?;
    let sums = Sums {
        at: |cell: usize| grid[cell].scaled(scale),
        scale,
    };
    let normal = pool::usage(grid, &Values::Normal, false).missing.is_empty();
    let mut found = Classification {
        normal,
        ..Classification::default()
    };
    if !sums.is_level(order, false) {
        return Ok(found);
    }
    found.magic = sums.is_level(order, true);
    found.bimagic = found.magic
        && Sums {
            at: |cell| (sums.at)(cell).pow(2),
            scale,
        }
        .is_level(order, true);
    let applies = |kind: Kind| match kind {
        Kind::Semi => true,
        Kind::Franklin => order.is_multiple_of(2),
        Kind::MostPerfect => found.magic && order.is_multiple_of(2),
        Kind::Concentric => found.magic && order >= 5,
        Kind::Pandiagonal | Kind::Associative => found.magic,
    };
    found.kinds = Kind::ALL
        .iter()
        .copied()
        .filter(|&kind| applies(kind) && sums.is_of_kind(order, kind))
        .collect();
    if normal && found.magic && order == 4 {
        let square = std::array::from_fn(|cell| grid[cell].numerator());
        found.frenicle_index = Some(order_four::frenicle_index(&square));
        found.dudeney_group = order_four::dudeney_group(&square);
    }
    Ok(found)
}

/// Classifies a full grid of a puzzle's shape: a square as [`classify`] does, and a figure only by
/// whether it is `normal`, since the other classes belong to squares.
pub fn classify_puzzle(puzzle: &Puzzle, grid: &[Value]) -> Result<Classification, Error> {
    expect_full(puzzle, grid)?;
    if puzzle.shape().order().is_some() {
        return classify(grid);
    }
    Ok(Classification {
        normal: pool::usage(grid, &Values::Normal, false).missing.is_empty(),
        ..Classification::default()
    })
}

fn expect_full(puzzle: &Puzzle, grid: &[Value]) -> Result<(), Error> {
    let (found, wanted) = (grid.len(), puzzle.shape().cells());
    if found != wanted {
        return Err(Error::invalid(format!(
            "the grid has {found} cells, not {wanted}"
        )));
    }
    Ok(())
}
