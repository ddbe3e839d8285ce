//! The result of `check`.

use durer_core::{
    BadFormulaLine, BadLine, Classification, Formula, FormulaJudgement, Judgement, Kind, Measure,
    Value, Values,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::entry::Entry;

/// The judgement of a full grid, and its classes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckResult<'a> {
    /// Whether it meets every rule.
    pub valid: bool,
    /// The line sum by which it was judged.
    pub sum: Option<Total>,
    /// The product by which it was judged, if its lines must share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<Value>,
    /// Whether its values are 1 to the number of cells.
    pub normal: bool,
    /// Its classes, such as `semi-magic`, `magic` and `associative`.
    pub kinds: Vec<&'static str>,
    /// The lines that break a rule.
    pub bad_lines: Vec<BadLineResult>,
    /// The user's own rules that do not hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub broken_rules: Vec<String>,
    /// The values that are used too often. Among any numbers, repeats are named but are no fault.
    pub repeated: Vec<Value>,
    /// The values that should be used, and are not.
    pub missing: &'a [Value],
    /// The values that are not in the pool.
    pub outside: &'a [Value],
    /// For a normal magic square of order 4, its number in Frénicle's list.
    pub frenicle_index: Option<usize>,
    /// For the same, its group in Dudeney's twelve.
    pub dudeney_group: Option<u8>,
}

/// A line that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BadLineResult {
    /// Its name, such as `row 3`.
    pub line: String,
    /// What it comes to.
    pub sum: Total,
    /// What it should come to. There is no such number where the sums must differ.
    pub wanted: Option<Total>,
    /// Unless those are sums of the values: `squares`, `cubes` or `product`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measure: Option<&'static str>,
}

/// What some cells add up to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Total {
    /// A number.
    Number(Value),
    /// A formula that has letters, such as `3x+1`.
    Formula(String),
}

impl<'a> CheckResult<'a> {
    /// The result for the grid that is the entry's clues.
    pub fn new(entry: &Entry, judgement: &'a Judgement, classes: &Classification) -> Self {
        let bad_line = |bad: &BadLine| BadLineResult {
            line: entry.line_name(bad.line),
            sum: Total::Number(bad.sum),
            wanted: Some(Total::Number(bad.wanted)),
            measure: match bad.measure {
                Measure::Sum => None,
                Measure::Powers(2) => Some("squares"),
                Measure::Powers(_) => Some("cubes"),
                Measure::Product => Some("product"),
            },
        };
        let clashes = judgement.clashes.iter().map(|clash| BadLineResult {
            line: entry.line_name(clash.line),
            sum: Total::Number(clash.sum),
            wanted: None,
            measure: None,
        });
        let rules = judgement.broken_rules.iter();
        let rules = rules.filter_map(|&rule| entry.puzzle.rules().conditions.get(rule));
        Self {
            valid: judgement.is_valid(),
            sum: judgement.sum.map(Total::Number),
            product: judgement.product,
            normal: classes.normal,
            kinds: class_names(classes),
            bad_lines: judgement
                .bad_lines
                .iter()
                .map(bad_line)
                .chain(clashes)
                .collect(),
            broken_rules: rules.map(ToString::to_string).collect(),
            repeated: match entry.puzzle.rules().values {
                Values::Any => repeated_clues(entry),
                _ => judgement.repeated.clone(),
            },
            missing: &judgement.missing,
            outside: &judgement.outside,
            frenicle_index: classes.frenicle_index,
            dudeney_group: classes.dudeney_group,
        }
    }

    /// The result for a grid of formulas.
    pub fn of_formulas(entry: &Entry, judgement: &FormulaJudgement) -> Self {
        let total = |formula: &Formula| match formula.terms[..] {
            [] => Total::Number(formula.constant),
            _ => Total::Formula(entry.style.for_programs().show_formula(formula)),
        };
        let bad_line = |bad: &BadFormulaLine| BadLineResult {
            line: entry.line_name(bad.line),
            sum: total(&bad.sum),
            wanted: Some(total(&bad.wanted)),
            measure: None,
        };
        Self {
            valid: judgement.bad_lines.is_empty(),
            sum: judgement.sum.as_ref().map(total),
            product: None,
            broken_rules: Vec::new(),
            normal: false,
            kinds: class_names(&judgement.classes),
            bad_lines: judgement.bad_lines.iter().map(bad_line).collect(),
            repeated: Vec::new(),
            missing: &[],
            outside: &[],
            frenicle_index: None,
            dudeney_group: None,
        }
    }
}

/// The weakest class comes first.
fn class_names(classes: &Classification) -> Vec<&'static str> {
    let mut names = Vec::new();
    if classes.kinds.contains(&Kind::Semi) {
        names.push("semi-magic");
    }
    if classes.magic {
        names.push("magic");
    }
    let stronger = classes.kinds.iter().filter(|&&kind| kind != Kind::Semi);
    names.extend(stronger.map(|kind| kind.name()));
    names
}

/// Where repeats are allowed only because no values were stated, the user will still want to know.
fn repeated_clues(entry: &Entry) -> Vec<Value> {
    let mut values: Vec<Value> = entry.puzzle.clues().iter().flatten().copied().collect();
    values.sort_unstable();
    values
        .chunk_by(|one, other| one == other)
        .filter(|run| run.len() > 1)
        .map(|run| run[0])
        .collect()
}
