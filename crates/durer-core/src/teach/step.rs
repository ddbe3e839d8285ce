//! Steps as data. Cells count from 0.

use std::borrow::Borrow;
use std::str::FromStr;

use serde::Serialize;

use super::working::{Basis, Unknown, Working};
use crate::model::{Error, LineName, Reason, Source, Value, parse_name};

/// Algebra with more workings than this is hard.
const MOST_MEDIUM_WORKINGS: usize = 6;

/// How hard a step, or a puzzle, is.
///
/// It is printed, parsed and serialized by its [name](Self::name).
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    strum::Display,
    schemars::JsonSchema,
)]
#[schemars(description = "A puzzle's difficulty.")]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    /// Finding the sum, and a line's last cell.
    Easy,
    /// Reasoning about crossing lines, candidates or identities.
    Medium,
    /// Combined equations, or a trial.
    Hard,
}

impl Difficulty {
    /// Every difficulty, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The name in options and results.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    /// The difficulty of the hardest of the steps. To take no step is easy.
    pub(super) fn of_hardest(steps: impl IntoIterator<Item = impl Borrow<Step>>) -> Self {
        let difficulties = steps
            .into_iter()
            .map(|step| step.borrow().technique.difficulty());
        difficulties.fold(Self::Easy, Self::max)
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_name(text, "difficulty", Self::ALL)
    }
}

/// A value that cannot stand in a cell, because a line through it could not be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exclusion {
    /// The cell.
    pub cell: usize,
    /// The value.
    pub value: Value,
    /// The line.
    pub line: LineName,
    /// What the line's other blanks would have to add up to.
    pub rest: Value,
}

/// One step of a worked solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What it finds, and the value. A step that finds nothing shows that there is no solution,
    /// unless it is about the corners.
    pub finds: Option<(Unknown, Value)>,
    /// How.
    pub technique: Technique,
}

impl Step {
    pub(super) fn finding(unknown: Unknown, value: Value, technique: Technique) -> Self {
        Self {
            finds: Some((unknown, value)),
            technique,
        }
    }

    pub(super) fn dead_end(technique: Technique) -> Self {
        Self {
            finds: None,
            technique,
        }
    }

    pub(super) fn is_dead_end(&self) -> bool {
        self.finds.is_none()
    }

    pub(super) fn filled_cell(&self) -> Option<usize> {
        match self.finds {
            Some((Unknown::Cell(cell), _)) => Some(cell),
            _ => None,
        }
    }
}

/// A step that a technique could take, with a measure of how much there is to read in it.
pub(super) struct Argument {
    pub length: usize,
    pub step: Step,
}

impl Argument {
    /// The step of the shortest, and of the first among equals.
    pub(super) fn shortest(arguments: impl Iterator<Item = Self>) -> Option<Step> {
        Some(arguments.min_by_key(|argument| argument.length)?.step)
    }
}

/// A way of reasoning, with the numbers that it used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Technique {
    /// The values add up to `total`, which the `rows` share equally.
    SumOfValues { total: Value, rows: usize },
    /// A full `line` of `known` values is `share` of the line sum.
    SumOfLine {
        line: LineName,
        known: Vec<Value>,
        share: Value,
    },
    /// A `line` adds up to `wanted`, and all but one of its values are `known`.
    LastCell {
        line: LineName,
        known: Vec<Value>,
        wanted: Value,
    },
    /// The formula in `cell` has one unknown left.
    Formula { cell: usize },
    /// Two `lines` share a blank `cell`, so their other cells, `known` but for one, have equal
    /// sums.
    Crossing {
        cell: usize,
        lines: [LineName; 2],
        known: [Vec<Value>; 2],
    },
    /// Only these `sets` of unused values make up the `rest` of a `line`; all but one value are
    /// `excluded`.
    Combination {
        line: LineName,
        rest: Value,
        sets: Vec<Vec<Value>>,
        excluded: Vec<Exclusion>,
    },
    /// A value must go somewhere, and is `excluded` from every other cell.
    OnlyPlace { excluded: Vec<Exclusion> },
    /// In every square of this order, `line` is `share` of the line sum. The inner step uses that.
    Identity {
        line: LineName,
        share: Value,
        step: Box<Technique>,
    },
    /// Multiples of some equations, the `parts`, add up to `factor` × the unknown = `total`.
    Equations {
        parts: Vec<WrittenEquation>,
        factor: Value,
        total: Value,
    },
    /// Each of these `attempts` at a value for `cell` ends in a contradiction; no other value
    /// fits, but the one found.
    Trial {
        cell: usize,
        attempts: Vec<(Value, Vec<Step>)>,
    },
    /// No short argument is known, and a complete search settles the cell.
    Search,
    /// No unused values make up the `rest` of a `line` that has this many `blanks`.
    NoFit {
        line: LineName,
        rest: Value,
        blanks: usize,
    },
    /// The puzzle, with the steps so far, is impossible.
    Contradiction(Reason),
    /// The last of these `workings` finds a letter, or a falsehood. It rests on the others.
    Algebra { workings: Vec<Working> },
    /// The values add up to `total`, and each lies in as many of the `lines` as `times` says.
    SumOfCover {
        total: Value,
        lines: usize,
        times: usize,
    },
    /// A step in a multiplication square.
    Multiplication(Multiplication),
    /// This `rule` of the user's own, counted from 0, has one blank left, and allows it one value.
    Rule { rule: usize },
    /// The full lines have `taken` these sums. Any other unused value would give one of the `lines`
    /// that the cell completes a sum that may not be.
    OtherSums {
        lines: Vec<LineName>,
        taken: Vec<Value>,
    },
    /// At order 3, these are the values of the `corners`. The `others` are each in too few triples
    /// with the line sum, which are listed.
    CornerValues {
        corners: Vec<Value>,
        others: Vec<(Value, Vec<Vec<Value>>)>,
    },
    /// A triangle's sides make the `total` of the values, and its corners once more. Those make
    /// from `least` to `most`.
    CornerRange {
        total: Value,
        least: Value,
        most: Value,
    },
    /// So with this line `sum`, its `corners` make so much. Any few such `sets` are listed.
    CornerTotal {
        total: Value,
        sum: Value,
        corners: Value,
        sets: Vec<Vec<Value>>,
    },
    /// The same for a triangle with two `known` corners, which gives the third.
    LastCorner {
        total: Value,
        sum: Value,
        corners: Value,
        known: [Value; 2],
    },
    /// Logic stops, so the value is chosen. It leads to a solution.
    Choice,
}

/// An equation with what is known put in, as a step uses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WrittenEquation {
    /// Where it comes from.
    pub source: Source,
    /// How many times it is added. A negative number subtracts it.
    pub times: Value,
    /// Each unknown with its factor.
    pub terms: Vec<(Unknown, Value)>,
    /// What those add up to.
    pub total: Value,
}

/// A way of reasoning about products.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Multiplication {
    /// A full `line` of `known` values shows the product.
    FullLine { line: LineName, known: Vec<Value> },
    /// A `line` has the `product`, and all but one of its values are `known`.
    Division {
        line: LineName,
        known: Vec<Value>,
        product: Value,
    },
    /// At order 3, the product is the cube of the `centre`.
    Cube { centre: Value },
    /// So the centre is the cube root of the `product`.
    CubeRoot { product: Value },
    /// And so two opposite cells, the `line` of `known` values, multiply to the centre's square.
    SquareRoot { line: LineName, known: [Value; 2] },
    /// At order 3, a corner's square is the product of the two `known` cells, the `line`, that lie
    /// beside the opposite corner.
    Corner { line: LineName, known: [Value; 2] },
    /// Two `lines` share a blank `cell`, so their other cells, `known` but for one, have equal
    /// products.
    Crossing {
        cell: usize,
        lines: [LineName; 2],
        known: [Vec<Value>; 2],
    },
}

impl Technique {
    /// The technique's difficulty.
    pub fn difficulty(&self) -> Difficulty {
        match self {
            Self::Algebra { workings } => difficulty_of_algebra(workings),
            Self::Equations { .. }
            | Self::Trial { .. }
            | Self::Search
            | Self::Contradiction(Reason::Exhausted { .. }) => Difficulty::Hard,
            Self::Multiplication(
                Multiplication::FullLine { .. } | Multiplication::Division { .. },
            ) => Difficulty::Easy,
            Self::Crossing { .. }
            | Self::Multiplication(_)
            | Self::Combination { .. }
            | Self::OnlyPlace { .. }
            | Self::Identity { .. }
            | Self::CornerValues { .. }
            | Self::CornerRange { .. }
            | Self::CornerTotal { .. }
            | Self::LastCorner { .. }
            | Self::NoFit { .. } => Difficulty::Medium,
            Self::SumOfValues { .. }
            | Self::SumOfCover { .. }
            | Self::SumOfLine { .. }
            | Self::LastCell { .. }
            | Self::Formula { .. }
            | Self::Rule { .. }
            | Self::OtherSums { .. }
            | Self::Choice
            | Self::Contradiction(_) => Difficulty::Easy,
        }
    }
}

/// The equation of one line or cell is easy, also where another line must first give the sum.
fn difficulty_of_algebra(workings: &[Working]) -> Difficulty {
    let is_line = |working: &Working| matches!(working.basis, Basis::Line { .. });
    match workings {
        [equation] if is_line(equation) || matches!(equation.basis, Basis::Cell(_)) => {
            Difficulty::Easy
        }
        [sum, equation]
            if sum.unknown == Some(Unknown::Sum) && is_line(sum) && is_line(equation) =>
        {
            Difficulty::Easy
        }
        _ if workings.len() <= MOST_MEDIUM_WORKINGS => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}
