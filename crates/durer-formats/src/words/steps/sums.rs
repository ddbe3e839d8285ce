//! The steps that find a value by adding and subtracting what is known.

use durer_core::{LineName, Value};

use super::phrases::Narrator;
use crate::number::ONE;
use crate::text::capitalised;

impl Narrator<'_> {
    pub(super) fn sum_of_values(&self, total: Value, rows: usize) -> String {
        let total = self.entry.show(total);
        format!(
            "All the values add up to {total}, and the {rows} rows share that equally, \
             so the line sum is {total} ÷ {rows} = {}.",
            self.answer
        )
    }

    pub(super) fn sum_of_cover(&self, total: Value, lines: usize, times: usize) -> String {
        let total = self.entry.show(total);
        format!(
            "All the values add up to {total}, and each lies in {times} of the {lines} lines, \
             so the line sum is {times} × {total} ÷ {lines} = {}.",
            self.answer
        )
    }

    pub(super) fn sum_of_line(&self, line: LineName, known: &[Value], share: Value) -> String {
        let line = self.opening(line);
        let addition = if known.len() == 1 {
            self.terms(known)
        } else {
            format!("{} = {}", self.terms(known), self.total(known))
        };
        if share == ONE {
            return format!("{line} is full, so the line sum is {addition}.");
        }
        let verb = if known.len() == 1 { "is" } else { "makes" };
        let inverse = ONE
            .checked_div(share)
            .expect("a line that gives the line sum has a share in it");
        format!(
            "{line} {verb} {addition}, so the line sum is {inverse} × {} = {}.",
            self.total_as_operand(known),
            self.answer
        )
    }

    pub(super) fn last_cell(&self, line: LineName, known: &[Value], wanted: Value) -> String {
        let Self {
            subject, answer, ..
        } = self;
        if known.is_empty() {
            return format!(
                "{} must be {}.",
                self.opening(line),
                self.share_of_sum(line, wanted)
            );
        }
        let wanted = self.entry.show(wanted);
        let subtraction = format!("{wanted} − {} = {answer}", self.total_as_operand(known));
        let known = self.list(known);
        if line == LineName::Corners {
            return format!("Three are {known}, so {subject} is {subtraction}.");
        }
        let line = self.opening(line);
        format!("{line} has {known}, so {} is {subtraction}.", self.place())
    }

    /// What a line of one cell holds. For a square's centre, that is worked out from the line sum.
    fn share_of_sum(&self, line: LineName, wanted: Value) -> String {
        if let (LineName::Pair(..), Some(order)) = (line, self.entry.puzzle.shape().order())
            && let Some(sum) = wanted.checked_mul((order as i64).into())
        {
            return format!("{} ÷ {order} = {}", self.entry.show(sum), self.answer);
        }
        self.answer.clone()
    }

    pub(super) fn formula(&self, cell: usize) -> String {
        let Self {
            subject, answer, ..
        } = self;
        let place = capitalised(&self.entry.cell_name(cell));
        let formula = self.cell(cell);
        match (self.found_cell(), self.other_side(cell)) {
            _ if *subject == formula && self.found_cell().is_none() => {
                format!("{place} is {answer}, so {subject} = {answer}.")
            }
            (Some(_), Some(letter)) if formula.contains(|it: char| !it.is_alphabetic()) => {
                let worked = self.with_value(cell, letter);
                format!("{place} is {formula} = {worked} = {answer}.")
            }
            (Some(_), _) => format!("{place} is {formula}, which is {answer}."),
            (None, Some(value)) => {
                let value = self.entry.show(value);
                format!(
                    "{place} is {value}. That gives {formula} = {value}, so {subject} = {answer}."
                )
            }
            (None, None) => {
                format!(
                    "{place} is known, and so is the rest of {formula}, so {subject} = {answer}."
                )
            }
        }
    }

    /// For a formula in one letter: the letter's value if the step finds the cell's, and the cell's
    /// if it finds the letter's.
    fn other_side(&self, cell: usize) -> Option<Value> {
        let (formula, found) = (self.formula_in(cell)?, self.found_value()?);
        let [(_, factor)] = formula.terms[..] else {
            return None;
        };
        match self.found_cell() {
            Some(_) => found.checked_sub(formula.constant)?.checked_div(factor),
            None => found.checked_mul(factor)?.checked_add(formula.constant),
        }
    }

    /// A cell's formula in one letter, with its value put in: `2 × 9 + 5`.
    fn with_value(&self, cell: usize, value: Value) -> String {
        let formula = self.formula_in(cell).expect("the cell has a formula");
        let (letter, factor) = &formula.terms[0];
        let times = if factor.numerator().abs() == 1 {
            ""
        } else {
            " × "
        };
        let operand = format!("{times}{}", self.operand(value));
        let spaced = self.entry.spaced(formula);
        spaced
            .replace(&format!("{letter}/"), &format!("{letter} ÷ "))
            .replace(letter, &operand)
    }

    pub(super) fn crossing(
        &self,
        cell: usize,
        [one, other]: [LineName; 2],
        known: &[Vec<Value>; 2],
    ) -> String {
        let Self {
            subject, answer, ..
        } = self;
        let [whole, part] = known.each_ref().map(|values| self.bracketed(values));
        format!(
            "{} and {} have the same sum and share {}, so their other cells add up alike: \
             {subject} is {whole} − {part} = {answer}.",
            self.opening(one),
            self.entry.line_name(other),
            self.cell(cell),
        )
    }

    /// A sum as one operand: `(1 + 2)`, or `3`.
    fn bracketed(&self, values: &[Value]) -> String {
        if values.len() > 1 {
            format!("({})", self.terms(values))
        } else {
            self.total_as_operand(values)
        }
    }

    fn total(&self, values: &[Value]) -> String {
        match added_up(values) {
            Some(total) => self.entry.show(total),
            None => self.terms(values),
        }
    }

    fn total_as_operand(&self, values: &[Value]) -> String {
        match added_up(values) {
            Some(total) => self.operand(total),
            None => format!("({})", self.terms(values)),
        }
    }
}

/// `None` if a partial sum is too large for a value. The sum is then left as it is written.
fn added_up(values: &[Value]) -> Option<Value> {
    let mut values = values.iter().copied();
    values.try_fold(Value::ZERO, Value::checked_add)
}
