//! The steps that find a value by adding and subtracting what is known.

use durer_core::{LineName, Source, Value};

use super::phrases::Narrator;
use crate::number::ONE;
use crate::text::{capitalised, listed, plural_ending};
use crate::words::names::unworded;

impl Narrator<'_> {
    pub(super) fn sum_of_values(&self, total: Value, rows: usize) -> String {
        let total = self.entry.show(total);
        format!(
            "All the values add up to {total}, and the {rows} rows share that equally, \
             so the line sum is {total} ÷ {rows} = {}.",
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
        let inverse = ONE
            .checked_div(share)
            .expect("a line that gives the line sum has a share in it");
        format!(
            "{line} makes {addition}, so the line sum is {inverse} × {} = {}.",
            self.total_as_operand(known),
            self.answer
        )
    }

    pub(super) fn last_cell(&self, line: LineName, known: &[Value], wanted: Value) -> String {
        let Self {
            subject, answer, ..
        } = self;
        if known.is_empty() {
            return format!("{} must be {answer}.", self.opening(line));
        }
        let wanted = self.entry.show(wanted);
        let subtraction = format!("{wanted} − {} = {answer}", self.total_as_operand(known));
        let known = self.list(known);
        if line == LineName::Corners {
            return format!("Three are {known}, so {subject} is {subtraction}.");
        }
        let aside = match self.found_cell().and_then(|cell| self.label(cell)) {
            Some(label) => format!(", {label},"),
            None => String::new(),
        };
        let line = self.opening(line);
        format!("{line} has {known}, so its last cell{aside} is {subtraction}.")
    }

    pub(super) fn formula(&self, cell: usize) -> String {
        let Self {
            subject, answer, ..
        } = self;
        let place = capitalised(&self.entry.cell_name(cell));
        let formula = self.cell(cell);
        if self.found_cell().is_some() {
            format!("{place} holds {formula}, which is now known to be {answer}.")
        } else {
            format!("{place} is known, and it holds {formula}, so {subject} = {answer}.")
        }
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

    pub(super) fn equations(
        &self,
        parts: &[(Source, Value)],
        factor: Value,
        total: Value,
    ) -> String {
        let Self {
            subject, answer, ..
        } = self;
        let recipe = self.recipe(parts);
        let total = self.entry.show(total);
        if self.found_value().is_none() {
            return format!(
                "{recipe}. Every unknown cancels, which leaves 0 = {total}, and that is false."
            );
        }
        let remainder = if factor == ONE {
            format!("{subject} = {answer}")
        } else {
            format!("{factor} times {subject} = {total}, so it is {answer}")
        };
        format!("{recipe}. Every other unknown cancels, which leaves {remainder}.")
    }

    /// Which equations to add and which to subtract. Their multiples are whole numbers.
    fn recipe(&self, parts: &[(Source, Value)]) -> String {
        let mut added = Vec::new();
        let mut subtracted = Vec::new();
        for &(source, times) in parts {
            let name = match times.numerator().abs() {
                1 => self.source(source),
                times => format!("{times} times {}", self.source(source)),
            };
            if times > Value::ZERO {
                added.push(name);
            } else if times < Value::ZERO {
                subtracted.push(name);
            }
        }
        if added.is_empty() || subtracted.is_empty() {
            added.append(&mut subtracted);
            return format!("Add the equations of {}", listed(added.into_iter()));
        }
        let ending = plural_ending(added.len() == 1);
        let [added, subtracted] = [added, subtracted].map(|names| listed(names.into_iter()));
        format!("Take the equation{ending} of {added}, and subtract {subtracted}")
    }

    fn source(&self, source: Source) -> String {
        match source {
            Source::Line(line) => self.entry.line_name(line),
            Source::Formula(cell) => format!("the formula in {}", self.entry.position(cell)),
            other => unworded(other),
        }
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
