//! Why a puzzle has no solution, as data. Cells count from 0.

use serde::Serialize;

use super::kind::Kind;
use super::line::LineName;
use super::value::Value;

/// A proof, in outline, that a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Reason {
    /// `value` stands in these `cells`, more often than the pool allows.
    Repeated { value: Value, cells: Vec<usize> },
    /// The clue `value` in `cell` is not in the pool.
    Outside { value: Value, cell: usize },
    /// The pool has fewer `values` than the shape has `cells`.
    TooFewValues { values: u64, cells: usize },
    /// The pool is used whole, which makes the line sum `forced` and not the `stated` one.
    ValuesForceSum { forced: Value, stated: Value },
    /// The line sum must be `wanted`, and the grid as a whole gets no nearer than `nearest`.
    SumOutOfReach { wanted: Value, nearest: Value },
    /// The clues in `cells` make the line sum `forced`, and not the `wanted` one.
    CluesForceSum {
        cells: Vec<usize>,
        forced: Value,
        wanted: Value,
    },
    /// A full `line` adds up to `sum`, and not to `wanted`.
    WrongSum {
        line: LineName,
        sum: Value,
        wanted: Value,
    },
    /// Two full `lines` have `sums` that do not agree.
    LinesDisagree {
        lines: [LineName; 2],
        sums: [Value; 2],
    },
    /// `line` must add up to `wanted`, and the unused values get no nearer than `nearest`.
    OutOfReach {
        line: LineName,
        wanted: Value,
        nearest: Value,
    },
    /// `line` must add up to `wanted`, which falls between the sums that the values can make.
    Indivisible { line: LineName, wanted: Value },
    /// In this `kind`, a certain quarter of the cells must add up to `wanted`, which none can.
    Parity { kind: Kind, wanted: Value },
    /// The equations put `value` in `cell`, and it is already `used`, or else not in the pool.
    ForcedValue {
        cell: usize,
        value: Value,
        used: bool,
    },
    /// The equations make these two `cells` equal, and the values must differ.
    ForcedEqual { cells: [usize; 2] },
    /// The equations contradict each other, whatever the values.
    Contradiction,
    /// The equations cannot be met by numbers of the pool's spacing and range.
    NoneInPool,
    /// A complete search of this many `nodes` found nothing.
    Exhausted { nodes: u64 },
    /// No run of consecutive values holds both the `least` and the `greatest` clue.
    TooFarApart { least: Value, greatest: Value },
    /// No values complete this `line` as the `kind` needs.
    BrokenLine { line: LineName, kind: Kind },
    /// No values keep this `rule` of the user's own, counted from 0.
    BrokenRule { rule: usize },
    /// Only so many `factors` of the `product` are left for the `blanks`.
    TooFewFactors {
        product: Value,
        factors: u64,
        blanks: usize,
    },
    /// No whole numbers or fractions in the blanks give the lines one product.
    NoSharedProduct,
}
