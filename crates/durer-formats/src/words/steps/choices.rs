//! The steps that lead to one solution of several: what is known of the corners, and a choice.

use durer_core::Value;

use super::phrases::Narrator;
use crate::text::{listed, listed_with};

const SIDES: &str = "Adding the three sides counts every number once, and the corners twice.";

impl Narrator<'_> {
    pub(super) fn choice(&self) -> String {
        let (subject, answer) = (&self.subject, &self.answer);
        format!("Here we make a choice: let {subject} be {answer}.")
    }

    pub(super) fn corner_values(
        &self,
        corners: &[Value],
        others: &[(Value, Vec<Vec<Value>>)],
    ) -> String {
        let mut lines = vec![
            "A corner is in three lines, so its number must be in three different triples that make the line sum.".to_owned(),
        ];
        for (value, triples) in others {
            let triples = listed(triples.iter().map(|it| self.terms(it)));
            lines.push(format!("{} is only in {triples}.", self.entry.show(*value)));
        }
        lines.push(format!("So the corners hold {}.", self.list(corners)));
        lines.join("\n")
    }

    pub(super) fn corner_range(&self, total: Value, least: Value, most: Value) -> String {
        let three_sums = |corners| total.checked_add(corners).map(|it| self.entry.show(it));
        let [low, high] = [least, most].map(|it| three_sums(it).unwrap_or_default());
        let [total, least, most] = [total, least, most].map(|it| self.entry.show(it));
        format!(
            "{SIDES} So three times the line sum is {total} plus the corners. The corners make from \
             {least} to {most}, so three times the line sum is from {low} to {high}."
        )
    }

    pub(super) fn last_corner(
        &self,
        total: Value,
        sum: Value,
        corners: Value,
        known: &[Value; 2],
    ) -> String {
        let [total, sum, one, other] = [total, sum, known[0], known[1]].map(|it| self.operand(it));
        let (corners, subject, answer) = (self.entry.show(corners), &self.subject, &self.answer);
        format!(
            "The corners make three line sums less all the numbers, which is 3 × {sum} − {total} = {corners}. \
             So {subject} is {corners} − {one} − {other} = {answer}."
        )
    }

    pub(super) fn corner_total(
        &self,
        total: Value,
        sum: Value,
        corners: Value,
        sets: &[Vec<Value>],
    ) -> String {
        let (sum, total, corners) = (
            self.operand(sum),
            self.operand(total),
            self.entry.show(corners),
        );
        let mut told = format!("{SIDES} So the corners make 3 × {sum} − {total} = {corners}.");
        if !sets.is_empty() {
            told += &format!(
                " That is {}.",
                listed_with("or", sets.iter().map(|it| self.terms(it)))
            );
        }
        told
    }
}
