//! The step that writes some equations out, and adds and subtracts them.

use durer_core::{Source, Unknown, Value, WrittenEquation};

use super::phrases::Narrator;
use crate::number::ONE;
use crate::text::{capitalised, listed};

impl Narrator<'_> {
    pub(super) fn equations(
        &self,
        parts: &[WrittenEquation],
        factor: Value,
        total: Value,
    ) -> String {
        let (subject, answer, total) = (&self.subject, &self.answer, self.entry.show(total));
        let result = match self.found_value() {
            None => format!("Every unknown cancels, which leaves 0 = {total}, and that is false."),
            Some(_) if factor == ONE => {
                format!("Every other unknown cancels, which leaves {subject} = {answer}.")
            }
            Some(_) => format!(
                "Every other unknown cancels, which leaves {} = {total}, so {subject} is {answer}.",
                self.multiple(factor, subject)
            ),
        };
        // A formula that stands in its cell's place needs no equation of its own.
        let has_cell = |it: &WrittenEquation| matches!(it.terms[..], [(Unknown::Cell(_), _), ..]);
        let is_shown =
            |it: &&WrittenEquation| !matches!(it.source, Source::Formula(_)) || !has_cell(it);
        let shown = Vec::from_iter(parts.iter().filter(is_shown));
        let mut lines = vec!["Write down what the blanks must make.".to_owned()];
        for equation in &shown {
            let name = capitalised(&self.source_name(equation.source));
            lines.push(format!("{name}: {}.", self.written(equation)));
        }
        lines.push(format!("{}. {result}", self.recipe(&shown)));
        lines.join("\n")
    }

    fn source_name(&self, source: Source) -> String {
        match source {
            Source::Line(line) => self.entry.line_name(line),
            Source::Rule(rule) => self.entry.rule_name(rule),
            Source::Formula(cell) => self.entry.cell_name(cell),
        }
    }

    /// An unknown line sum stands on the right, and the known cells then stay on the left.
    fn written(&self, equation: &WrittenEquation) -> String {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (unknown, factor) in &equation.terms {
            let name = match self.unknown(unknown) {
                formula if formula.contains(['+', '−']) => format!("({formula})"),
                name => name,
            };
            match negated(*factor) {
                size if size > Value::ZERO => right.push(self.multiple(size, &name)),
                _ => left.push(self.multiple(*factor, &name)),
            }
        }
        if right.is_empty() || equation.total > Value::ZERO {
            right.push(self.entry.show(equation.total));
        } else if equation.total < Value::ZERO || left.is_empty() {
            left.push(self.entry.show(negated(equation.total)));
        }
        let side = |terms: Vec<String>| {
            if terms.is_empty() {
                "0".to_owned()
            } else {
                terms.join(" + ")
            }
        };
        format!("{} = {}", side(left), side(right))
    }

    fn multiple(&self, factor: Value, name: &str) -> String {
        match factor {
            ONE => name.to_owned(),
            _ => format!("{} × {name}", self.entry.show(factor)),
        }
    }

    /// Which equations to add and which to subtract. Their multiples are whole numbers.
    fn recipe(&self, equations: &[&WrittenEquation]) -> String {
        let names = |is_added: bool| {
            let own = equations
                .iter()
                .filter(|it| (it.times > Value::ZERO) == is_added);
            Vec::from_iter(own.map(|it| match it.times.numerator().abs() {
                1 => self.source_name(it.source),
                times => format!("{times} times {}", self.source_name(it.source)),
            }))
        };
        let (added, subtracted) = (names(true), names(false));
        if added.is_empty() || subtracted.is_empty() {
            return format!(
                "Add up {}",
                listed([added, subtracted].concat().into_iter())
            );
        }
        let verb = if added.len() == 1 { "Take" } else { "Add" };
        let [added, subtracted] = [added, subtracted].map(|names| listed(names.into_iter()));
        format!("{verb} {added}, and subtract {subtracted}")
    }
}

fn negated(value: Value) -> Value {
    Value::ZERO.checked_sub(value).unwrap_or(value)
}
