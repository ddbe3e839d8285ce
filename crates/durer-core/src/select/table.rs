//! Every method, and when `auto` uses it.
//!
//! The names in `stats.method`, `--verbose`, `only` and `without` all come from here. A method that
//! is asked for by `only` runs wherever it applies, whatever its row says.

use std::str::FromStr;

use super::features::{Features, is_wide};
use super::tuning;
use super::turns::{self, Turns};
use crate::methods::fitted::{ByRegularSquares, ByReversibleSquares};
use crate::methods::guided::{ByBeam, ByDive, ByGuessingBeam};
use crate::methods::kernel::{ByDigits, ByLines, BySubsets};
use crate::methods::local::ByRepair;
use crate::methods::randomised::{ByDescents, ByRestarts, ByWindows};
use crate::methods::series::{ByPairedSeries, BySeries};
use crate::methods::steps::{
    BLOCKS, CONSTRUCTION, DRAWS, ELIMINATION, FINDS, KEYS, SCREENING, SPANNING_FOREST,
};
use crate::methods::tables::ByTables;
use crate::methods::trees::{ByIntervals, Planned, PruningLevel};
use crate::methods::{Method, Purpose, Split};
use crate::model::Error;
use crate::runtime::algorithm::{Algorithm, Strategy};
use crate::runtime::composition::Composition;

pub(crate) struct MethodRow {
    pub method: &'static dyn Method,
    /// Why it is taken with no comparison, where it is.
    pub(super) taken: fn(&Features, Purpose) -> Option<&'static str>,
    /// How many variants of it are worth sampling, against the best enumerator so far.
    pub(super) sampled: fn(&Comparison) -> u64,
    /// Its place in the portfolio of `solve`, if it has a finder.
    pub(super) turns: Option<Turns>,
}

/// Where a comparison of enumerators stands.
pub(super) struct Comparison<'a> {
    pub features: &'a Features<'a>,
    pub purpose: Purpose,
    /// The values that the equations leave within reach.
    pub values: u64,
    /// The forecast of the best so far, and what may be spent on sampling one method.
    pub best_seconds: f64,
    pub sampling_seconds: f64,
    /// This method is the best so far.
    pub is_best: bool,
}

/// A method that `auto` uses only as the last of its trees, or not at all.
const fn row(method: &'static dyn Method) -> MethodRow {
    MethodRow {
        method,
        taken: |_, _| None,
        sampled: |_| 0,
        turns: None,
    }
}

/// Enumerators are sampled in this order. Those that can win by the most go first, since a win
/// leaves less time to spend on the others. Finders whose clocks are equal go in this order too.
pub(super) static TABLE: &[MethodRow] = &[
    MethodRow {
        taken: reversible,
        turns: Some(turns::REVERSIBLE),
        ..row(&ByReversibleSquares)
    },
    MethodRow {
        sampled: line_kernel,
        ..row(&ByLines)
    },
    MethodRow {
        sampled: subsets,
        ..row(&BySubsets)
    },
    MethodRow {
        turns: Some(turns::PAIRED_SERIES),
        ..row(&ByPairedSeries)
    },
    MethodRow {
        sampled: series,
        turns: Some(turns::SERIES),
        ..row(&BySeries)
    },
    MethodRow {
        sampled: tables,
        ..row(&ByTables)
    },
    MethodRow {
        sampled: plans,
        ..row(&Planned)
    },
    MethodRow {
        sampled: digit_kernel,
        ..row(&ByDigits)
    },
    MethodRow {
        sampled: support,
        ..row(&PruningLevel(Strategy::Support))
    },
    MethodRow {
        sampled: forced,
        ..row(&PruningLevel(Strategy::Forced))
    },
    row(&ByIntervals),
    row(&PruningLevel(Strategy::Bounds)),
    row(&PruningLevel(Strategy::Line)),
    row(&PruningLevel(Strategy::None)),
    MethodRow {
        turns: Some(turns::REGULAR),
        ..row(&ByRegularSquares)
    },
    MethodRow {
        turns: Some(turns::REPAIR),
        ..row(&ByRepair)
    },
    MethodRow {
        turns: Some(turns::RESTARTS),
        ..row(&ByRestarts)
    },
    MethodRow {
        turns: Some(turns::GUESSING_BEAM),
        ..row(&ByGuessingBeam)
    },
    MethodRow {
        turns: Some(turns::DIVE),
        ..row(&ByDive)
    },
    MethodRow {
        turns: Some(turns::BEAM),
        ..row(&ByBeam)
    },
    MethodRow {
        turns: Some(turns::WINDOWS),
        ..row(&ByWindows)
    },
    MethodRow {
        turns: Some(turns::DESCENTS),
        ..row(&ByDescents)
    },
    MethodRow {
        taken: construction,
        ..row(&CONSTRUCTION)
    },
    MethodRow {
        taken: keys,
        ..row(&KEYS)
    },
    MethodRow {
        taken: finds,
        ..row(&FINDS)
    },
    row(&BLOCKS),
    row(&DRAWS),
    row(&ELIMINATION),
    row(&SPANNING_FOREST),
    row(&SCREENING),
];

pub(super) fn rows_named(name: Algorithm) -> impl Iterator<Item = &'static MethodRow> {
    TABLE.iter().filter(move |row| row.method.name() == name)
}

/// The refusal of a method that was asked for.
pub(super) fn does_not_apply(name: Algorithm) -> Error {
    name.does_not_apply(
        rows_named(name)
            .next()
            .map_or("it is unknown", |row| row.method.scope()),
    )
}

/// Whether some method has this split.
pub(crate) fn has_split(split: &Split) -> bool {
    TABLE
        .iter()
        .any(|row| row.method.splits().contains(&split.name.as_str()))
}

impl Algorithm {
    /// The methods that `auto+only` and `auto+without` can name, in alphabetical order.
    pub fn all() -> Vec<Self> {
        let mut names = Vec::from_iter(TABLE.iter().map(|row| row.method.name()));
        names.sort_unstable_by_key(|name| name.name());
        names.dedup();
        names
    }
}

impl FromStr for Composition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Algorithm::all())
    }
}

/// A plan lists order 8 faster, since it finds only one square of each class.
fn reversible(features: &Features, purpose: Purpose) -> Option<&'static str> {
    let is_long_list =
        purpose == Purpose::List && features.cells > tuning::MOST_CELLS_LISTED_BY_PLAN;
    (purpose == Purpose::Count || is_long_list)
        .then_some("the structure of most-perfect squares is known")
}

/// A semi-magic matrix is thousands of squares, which a plan lists as quickly.
fn line_kernel(it: &Comparison) -> u64 {
    let least_seconds = match it.features.order {
        Some(tuning::ORDER_OF_QUICK_LINE_KERNEL) => tuning::LEAST_SECONDS_TO_COMPARE,
        _ => tuning::LEAST_SECONDS_FOR_LINES_OF_ORDER_6,
    };
    let has_diagonals = it.features.model.problem.puzzle.rules().has_diagonals();
    let suits = it.purpose == Purpose::Count || it.purpose == Purpose::List && has_diagonals;
    u64::from(suits && it.best_seconds > least_seconds)
}

fn subsets(it: &Comparison) -> u64 {
    line_kernel(it).min(u64::from(it.best_seconds > tuning::LEAST_SECONDS_FOR_CASES))
}

fn series(it: &Comparison) -> u64 {
    match it.features.is_used_whole {
        _ if it.purpose == Purpose::Estimate || !it.features.suits_series() => 0,
        _ if it.best_seconds <= tuning::LEAST_SECONDS_TO_COMPARE => 0,
        true => 1,
        false => BySeries::VARIANTS,
    }
}

/// Their forecast is that of a count. They list far more slowly.
fn tables(it: &Comparison) -> u64 {
    u64::from(it.purpose == Purpose::Count && it.best_seconds > tuning::LEAST_SECONDS_FOR_CASES)
}

fn digit_kernel(it: &Comparison) -> u64 {
    u64::from(it.purpose != Purpose::Estimate && it.best_seconds > tuning::LEAST_SECONDS_FOR_DIGITS)
}

/// No tree is so much better than another that it could save a hopeless one.
fn may_another_tree_pay(it: &Comparison) -> bool {
    it.features.blanks <= tuning::MOST_PLANNED_VARIABLES
        && it.best_seconds > tuning::LEAST_SECONDS_TO_COMPARE
        && it.best_seconds < tuning::HOPELESS_SECONDS
}

fn plans(it: &Comparison) -> u64 {
    let least_each = tuning::SECONDS_PER_VARIANT_AND_CUBE * (it.features.blanks as f64).powi(3);
    let variants = ((it.sampling_seconds / least_each) as u64).clamp(1, tuning::MOST_VARIANTS);
    if may_another_tree_pay(it) {
        variants
    } else {
        0
    }
}

/// In a wide pool a pruning level never wins, and even one of its nodes may take seconds. With no
/// clues it never wins by much, so to sample it would only delay the refusal of a long count.
fn support(it: &Comparison) -> u64 {
    let features = it.features;
    let is_empty = features.is_regular() && features.blanks == features.cells;
    let is_futile = is_wide(it.values, features.blanks)
        || is_empty && it.best_seconds > tuning::MOST_SECONDS_FOR_LEVELS_WITHOUT_CLUES;
    u64::from(may_another_tree_pay(it) && !is_futile && !it.is_best)
}

fn forced(it: &Comparison) -> u64 {
    support(it).min(u64::from(
        it.purpose != Purpose::Estimate || it.features.has_side,
    ))
}

/// A plain square is left to repair, which is as quick and gives each seed a square of its own.
fn construction(features: &Features, _: Purpose) -> Option<&'static str> {
    let is_large = features.order >= Some(tuning::SMALLEST_CONSTRUCTED_ORDER);
    (is_large && features.has_extra_lines())
        .then_some("a known square of this kind keeps the clues")
}

/// A list that cannot finish need not be in the order of a tree, whose walk would stall.
fn keys(features: &Features, _: Purpose) -> Option<&'static str> {
    features
        .has_too_many_solutions()
        .then_some("the list could never finish")
}

/// With repeats, solutions lie thick in any tree.
fn finds(features: &Features, _: Purpose) -> Option<&'static str> {
    let is_large = features.order.is_some() && features.blanks > tuning::MOST_BLANKS_OF_LISTED_TREE;
    (is_large && !features.repeats)
        .then_some("a tree of this many blanks would be slow to give any solution")
}
