//! A puzzle's rules as a pupil reads them.

use durer_core::{Condition, Kind, NamedShape, Puzzle, Value, Values};

use crate::entry::{Assumption, Entry};
use crate::text::{capitalised, joined, listed, with_true_minus};

/// The line sum, if a pupil is told it. `sum` is that of a solution.
pub(crate) fn given_sum(puzzle: &Puzzle, sum: Option<Value>) -> Option<Value> {
    puzzle.rules().sum.or(sum.filter(|_| implies_sum(puzzle)))
}

impl Entry {
    /// The rules as a pupil reads them: the numbers, how often each may appear, what the lines must
    /// make, and then any others. A puzzle is unique only under all of them, so none is cut short.
    /// `sum` is that of its solution.
    pub fn instructions(&self, sum: Option<Value>) -> Vec<String> {
        let puzzle = &self.puzzle;
        let mut sentences = vec![
            format!("Fill in the empty cells, using {}.", pool(self)),
            usage(puzzle).to_owned(),
            lines(self, given_sum(puzzle, sum)),
        ];
        sentences.extend(
            puzzle
                .rules()
                .kinds
                .iter()
                .filter_map(|&kind| kind_rule(self, kind)),
        );
        sentences.extend(own_rules(&puzzle.rules().conditions));
        if !puzzle.formulas().is_empty() {
            sentences.push("A letter stands for the same number throughout its puzzle.".to_owned());
        }
        sentences.iter().map(|it| with_true_minus(it)).collect()
    }

    /// The rules in one short sentence, if any of them was assumed or read from a sentence.
    pub fn assumed_rules(&self) -> Option<String> {
        let has = |assumption| self.assumptions.contains(&assumption);
        let rules = self.puzzle.rules();
        let usage = match rules.repeats || rules.values == Values::Any {
            true => "with repeats",
            false if uses_whole_pool(&self.puzzle) || rules.values == Values::Consecutive => {
                "each once"
            }
            false => "each at most once",
        };
        let mut clauses = vec![format!("Using {}, {usage}", self.pool_name())];
        if has(Assumption::FromSentence) {
            clauses.extend(
                rules
                    .sum
                    .map(|sum| format!("with the line sum {}", self.show(sum))),
            );
            clauses.extend(
                rules
                    .product
                    .map(|it| format!("with the product {}", self.show(it))),
            );
            clauses.extend(rules.kinds.iter().map(|kind| format!("as {kind}")));
        }
        if has(Assumption::CrossIsBlank) {
            clauses.push("with x as a blank".to_owned());
        }
        let is_assumed = clauses.len() > 1
            || [
                Assumption::Normal,
                Assumption::AnyNumbers,
                Assumption::PositiveIntegers,
                Assumption::FromSentence,
            ]
            .into_iter()
            .any(has);
        is_assumed.then(|| clauses.join(", ") + ".")
    }
}

fn lines(entry: &Entry, sum: Option<Value>) -> String {
    let shape = entry.puzzle.shape();
    let total = sum.map_or("the same total".to_owned(), |sum| entry.show(sum));
    let rules = entry.puzzle.rules();
    if rules.has_totals() {
        let margins = "Each number in the margin is the total of its row or column.";
        let others = [
            ("every row", rules.row_sums.is_empty()),
            ("every column", rules.column_sums.is_empty()),
            (
                "both diagonals",
                rules.has_diagonals() && entry.shape().order().is_some(),
            ),
        ];
        let others: Vec<String> = (others.into_iter())
            .filter(|&(_, shares_sum)| shares_sum)
            .map(|(name, _)| name.to_owned())
            .collect();
        return if shape.has_line_sum() {
            format!(
                "{margins} {} must add up to {total}.",
                capitalised(&listed(others.into_iter()))
            )
        } else {
            margins.to_owned()
        };
    }
    if let Some(sums) = shape.listed_sums() {
        let sums = joined("; ", sums.iter().map(|&sum| entry.show(sum)));
        return format!("The lines must add up to these totals, in turn: {sums}.");
    }
    let lines = match shape.name() {
        Some(NamedShape::Rectangle { .. }) => {
            let of_column = sum.and_then(|sum| entry.column_sum(sum));
            let of_column = of_column.map_or("another".to_owned(), |sum| entry.show(sum));
            return format!("Every row must add up to {total}, and every column to {of_column}.");
        }
        Some(NamedShape::Triangle { .. }) => "Each of the three sides",
        Some(NamedShape::Cube { .. }) => {
            "Every row, column and pillar, and the four diagonals through the centre,"
        }
        Some(_) => "Every straight line",
        None if shape.order().is_none() => "Every line",
        None if entry.puzzle.rules().has_diagonals() => {
            "Every row, every column and both diagonals"
        }
        None => "Every row and every column",
    };
    let product = rules
        .product
        .map_or("the same product".to_owned(), |it| entry.show(it));
    match (rules.has_equal_sums(), rules.has_products()) {
        (true, false) => format!("{lines} must add up to {total}."),
        (true, true) => format!("{lines} must add up to {total}, and multiply to {product}."),
        (false, true) => format!("{lines} must multiply to {product}."),
        (false, false) => format!("{lines} must add up to different totals."),
    }
}

fn own_rules(conditions: &[Condition]) -> Option<String> {
    let rules = listed(conditions.iter().map(Condition::to_string));
    let mut formulas = conditions.iter().flat_map(|it| [&it.left, &it.right]);
    let has_cells = formulas.any(|it| {
        it.terms
            .iter()
            .any(|(name, _)| name.contains('c') && name.starts_with('r'))
    });
    let key = if has_cells {
        " A name such as r2c3 is the cell in row 2 and column 3."
    } else {
        ""
    };
    (!conditions.is_empty()).then(|| format!("Also, {rules}.{key}"))
}

fn pool(entry: &Entry) -> String {
    match &entry.puzzle.rules().values {
        Values::Normal | Values::Stepped { .. } => {
            format!("the numbers from {}", entry.pool_name())
        }
        Values::Range(low, high) => format!("the whole numbers from {low} to {high}"),
        Values::From(low) => format!("the whole numbers from {low} upwards"),
        Values::List(list) => {
            let numbers = list.iter().map(|&value| entry.show(value));
            format!("the numbers {}", joined("; ", numbers))
        }
        Values::Any => format!("{}, which may be negative or fractions", entry.pool_name()),
        _ => entry.pool_name(),
    }
}

/// Such a puzzle has only one sum, so printing that gives nothing away.
fn implies_sum(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let treats_cells_alike = match shape.name() {
        Some(name) => !matches!(name, NamedShape::Triangle { .. }),
        None => shape.order().is_some(),
    };
    treats_cells_alike && uses_whole_pool(puzzle)
}

fn usage(puzzle: &Puzzle) -> &'static str {
    let rules = puzzle.rules();
    let lists_a_value_twice = match &rules.values {
        Values::List(sorted) => sorted.windows(2).any(|pair| pair[0] == pair[1]),
        _ => false,
    };
    if rules.repeats || rules.values == Values::Any {
        "A number may appear more than once."
    } else if lists_a_value_twice {
        "No number may appear more often than it is listed."
    } else if uses_whole_pool(puzzle) {
        "Each number appears exactly once."
    } else {
        "No number may appear twice."
    }
}

pub(crate) fn uses_whole_pool(puzzle: &Puzzle) -> bool {
    let cells = puzzle.shape().cells();
    let has_a_value_for_each_cell = match &puzzle.rules().values {
        Values::Normal => true,
        Values::Range(low, high) => high.abs_diff(*low) + 1 == cells as u64,
        Values::List(list) => list.len() == cells,
        &Values::Stepped { low, high, step } => {
            let steps = high.and_then(|high| high.checked_sub(low)?.checked_div(step));
            steps.is_some_and(|it| it.numerator() / it.denominator() + 1 == cells as i64)
        }
        _ => false,
    };
    has_a_value_for_each_cell && !puzzle.rules().repeats
}

/// What a kind asks beyond the rows, the columns and the diagonals.
fn kind_rule(entry: &Entry, kind: Kind) -> Option<String> {
    let rules = entry.puzzle.rules();
    let rule = match kind {
        Kind::Semi | Kind::Multiplicative | Kind::AddMult | Kind::Heterosquare => return None,
        Kind::Antimagic => "Those totals are consecutive whole numbers.",
        Kind::Bimagic => {
            "If each number is squared, the totals of the rows, the columns and any main \
             diagonals above must again be equal."
        }
        Kind::Trimagic => {
            "If each number is squared, or if each is cubed, the totals of the rows, the columns \
             and any main diagonals above must again be equal."
        }
        Kind::Compact => {
            "Every 2×2 block, wrapping round the edges, adds up to four times the average of all \
             the cells."
        }
        Kind::Complete => {
            "Two cells half the grid apart along a diagonal add up to twice the average of all \
             the cells."
        }
        Kind::Associative if !rules.has_equal_sums() => {
            "Any two cells opposite through the centre have the same product as any other two."
        }
        Kind::Associative if rules.has_products() => {
            "Any two cells opposite through the centre have the same sum and the same product as \
             any other two."
        }
        Kind::Pandiagonal => "So must every diagonal that wraps round the edges.",
        Kind::Associative => {
            "Any two cells opposite through the centre add up to twice the average of all the \
             cells."
        }
        Kind::MostPerfect => {
            "Every 2×2 block, wrapping round the edges, adds up to four times the average of all \
             the cells, and two cells half the grid apart along a diagonal add up to twice that \
             average."
        }
        Kind::Franklin => {
            "Each half row and half column makes half the total. Every bent (V-shaped) diagonal \
             makes the whole total, and every 2×2 block makes four times the average of all the \
             cells; both wrap round the edges."
        }
        Kind::Concentric => {
            "Taking off the outer border, once or more, leaves a magic square with the same \
             average, down to 3×3 or 4×4."
        }
    };
    Some(rule.to_owned())
}
