//! The result of `check`.

use std::io::{self, Write};

use durer_core::{Classification, FormulaJudgement, Judgement, Value};

use super::format::Format;
use super::json;
use super::printer::Printer;
use super::solve::bound_letters;
use crate::entry::Entry;
use crate::results::CheckResult;
use crate::text::{capitalised, listed};
use crate::words::reason::{bad_line, clash};

/// Dudeney numbered his groups so.
const NUMERALS: [&str; 12] = [
    "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII",
];

impl<W: Write> Printer<W> {
    /// Prints the judgement of a full grid and, for a square, its classification.
    pub fn checked(
        &mut self,
        entry: &Entry,
        judgement: &Judgement,
        classes: &Classification,
    ) -> io::Result<()> {
        let result = CheckResult::new(entry, judgement, classes);
        if self.format != Format::Text {
            return self.judgement_record(&result);
        }
        self.begin(entry)?;
        self.judgement_text(entry, judgement, &result.repeated)?;
        self.classes_text(&result)
    }

    /// Prints the judgement of a full grid of formulas.
    pub fn checked_formulas(
        &mut self,
        entry: &Entry,
        judgement: &FormulaJudgement,
    ) -> io::Result<()> {
        let result = CheckResult::of_formulas(entry, judgement);
        if self.format != Format::Text {
            return self.judgement_record(&result);
        }
        self.begin(entry)?;
        let sum = judgement
            .sum
            .as_ref()
            .map(|sum| format!("the line sum {}", entry.spaced(sum)));
        self.verdict_text(result.valid, sum)?;
        for bad in &judgement.bad_lines {
            let line = capitalised(&entry.line_name(bad.line));
            let [sum, wanted] = [&bad.sum, &bad.wanted].map(|sum| entry.spaced(sum));
            writeln!(self.out, "{line} adds up to {sum}, not {wanted}.")?;
        }
        if !result.valid
            && let Some(general) = entry.general()
        {
            writeln!(
                self.out,
                "The sums agree only if {}.",
                bound_letters(entry, &general)
            )?;
        }
        self.classes_text(&result)
    }

    fn judgement_record(&mut self, result: &CheckResult) -> io::Result<()> {
        match self.format {
            Format::Json => json::write_line(&mut self.out, result),
            _ if result.valid => writeln!(self.out, "valid"),
            _ => writeln!(self.out, "invalid"),
        }
    }

    fn verdict_text(&mut self, is_valid: bool, totals: Option<String>) -> io::Result<()> {
        match totals {
            _ if !is_valid => writeln!(self.out, "Not valid."),
            Some(totals) => writeln!(self.out, "Valid, with {totals}."),
            None => writeln!(self.out, "Valid."),
        }
    }

    fn judgement_text(
        &mut self,
        entry: &Entry,
        judgement: &Judgement,
        repeated: &[Value],
    ) -> io::Result<()> {
        let sum = judgement
            .sum
            .map(|it| format!("the line sum {}", entry.show(it)));
        let product = judgement
            .product
            .map(|it| format!("the product {}", entry.show(it)));
        let totals = sum
            .into_iter()
            .chain(product)
            .reduce(|sum, product| format!("{sum} and {product}"));
        self.verdict_text(judgement.is_valid(), totals)?;
        let bad_lines = judgement.bad_lines.iter().map(|it| bad_line(entry, it));
        let clashes = judgement.clashes.iter().map(|it| clash(entry, it));
        let rules = judgement
            .broken_rules
            .iter()
            .map(|&it| entry.rule_name(it) + " does not hold");
        for fault in bad_lines.chain(clashes).chain(rules) {
            writeln!(self.out, "{}.", capitalised(&fault))?;
        }
        self.values_text(entry, "Repeated", repeated)?;
        self.values_text(entry, "Missing", &judgement.missing)?;
        let label = format!("Not among the values ({})", entry.pool_name());
        self.values_text(entry, &label, &judgement.outside)
    }

    fn values_text(&mut self, entry: &Entry, label: &str, values: &[Value]) -> io::Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let values = listed(values.iter().map(|&value| entry.show(value)));
        writeln!(self.out, "{label}: {values}.")
    }

    fn classes_text(&mut self, result: &CheckResult) -> io::Result<()> {
        let mut names = result.kinds.clone();
        if result.normal {
            names.insert(0, "normal");
        }
        if !names.is_empty() {
            let names = listed(
                names
                    .into_iter()
                    .map(|it| it.replace("heterosquare", "a heterosquare")),
            );
            writeln!(self.out, "It is {names}.")?;
        }
        if let (Some(index), Some(group)) = (result.frenicle_index, result.dudeney_group) {
            let group = NUMERALS[usize::from(group) - 1];
            writeln!(
                self.out,
                "It is number {index} in Frénicle's list, and in Dudeney's group {group}."
            )?;
        }
        Ok(())
    }
}
