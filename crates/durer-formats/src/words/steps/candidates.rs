//! The steps that reason about which unused values can complete a line.

use durer_core::{Exclusion, Kind, LineName, Value};

use super::phrases::Narrator;
use crate::text::listed;

impl Narrator<'_> {
    pub(super) fn rule(&self, rule: usize) -> String {
        let (rule, subject) = (self.entry.rule_name(rule), &self.subject);
        format!(
            "The only blank in {rule} is {subject}, and only {} keeps that rule.",
            self.answer
        )
    }

    pub(super) fn other_sums(&self, lines: &[LineName], taken: &[Value]) -> String {
        let is_antimagic = self.entry.puzzle.rules().kinds.contains(&Kind::Antimagic);
        format!(
            "The full lines add up to {}. Of the unused values, only {} in {} gives {} a new sum{}.",
            self.list(taken),
            self.answer,
            self.subject,
            listed(lines.iter().map(|&line| self.entry.line_name(line))),
            if is_antimagic {
                " that is near enough to those"
            } else {
                ""
            }
        )
    }

    /// The `sets` are all pairs, or all triples.
    pub(super) fn combination(
        &self,
        line: LineName,
        rest: Value,
        sets: &[Vec<Value>],
        excluded: &[Exclusion],
    ) -> String {
        let Self {
            subject, answer, ..
        } = self;
        let are_pairs = sets.iter().all(|set| set.len() == 2);
        let blanks = if are_pairs { "two" } else { "three" };
        let noun = if are_pairs { "pair" } else { "triple" };
        let fitting = if sets.len() == 1 {
            format!("{noun} that fits is")
        } else {
            format!("{noun}s that fit are")
        };
        let conclusion = if excluded.is_empty() {
            format!("So {subject} is {answer}.")
        } else {
            let values = self.exclusions(excluded, |exclusion| self.entry.show(exclusion.value));
            format!("Of those, {subject} cannot be {values}, so it is {answer}.")
        };
        format!(
            "{} needs {} more from {blanks} cells, and the only unused {fitting} {}. {conclusion}",
            self.opening(line),
            self.entry.show(rest),
            listed(sets.iter().map(|set| self.terms(set)))
        )
    }

    pub(super) fn only_place(&self, excluded: &[Exclusion]) -> String {
        let Self {
            subject, answer, ..
        } = self;
        if excluded.is_empty() {
            return format!("The only value left is {answer}, so it goes in {subject}.");
        }
        let places = self.exclusions(excluded, |exclusion| self.entry.position(exclusion.cell));
        format!(
            "The value {answer} must go somewhere. It cannot go in {places}. \
             So it goes in {subject}."
        )
    }

    pub(super) fn no_fit(&self, line: LineName, rest: Value, blanks: usize) -> String {
        let line = self.opening(line);
        let rest = self.entry.show(rest);
        if blanks == 1 {
            format!("{line} needs {rest} in its empty cell, and that is not an unused value.")
        } else {
            format!("{line} needs {rest} more from {blanks} cells, and no unused values make that.")
        }
    }

    /// Such as `3 (row 2 would need 11 more, which no unused values make) or 7 (row 1 would
    /// need 2)`: only the first says in full why it fails.
    fn exclusions(&self, excluded: &[Exclusion], item: impl Fn(&Exclusion) -> String) -> String {
        let mut why = " more, which no unused values make";
        let mut clauses = Vec::new();
        for exclusion in excluded {
            let line = self.entry.line_name(exclusion.line);
            let rest = self.entry.show(exclusion.rest);
            clauses.push(format!(
                "{} ({line} would need {rest}{why})",
                item(exclusion)
            ));
            why = "";
        }
        clauses.join(" or ")
    }
}
