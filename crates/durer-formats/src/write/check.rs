//! The result of `check`.

use std::io::{self, Write};

use durer_core::{Classification, Judgement, Value};

use super::format::Format;
use super::json;
use super::printer::Printer;
use crate::entry::Entry;
use crate::results::CheckResult;
use crate::text::{capitalised, listed};
use crate::words::reason::wrong_sum;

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
        match self.format {
            Format::Json => json::write_line(&mut self.out, &result),
            Format::Text => {
                self.begin(entry)?;
                self.judgement_text(entry, judgement, &result.repeated)?;
                self.classes_text(&result)
            }
            _ if result.valid => writeln!(self.out, "valid"),
            _ => writeln!(self.out, "invalid"),
        }
    }

    fn judgement_text(
        &mut self,
        entry: &Entry,
        judgement: &Judgement,
        repeated: &[Value],
    ) -> io::Result<()> {
        if !judgement.is_valid() {
            writeln!(self.out, "Not valid.")?;
        } else if let Some(sum) = judgement.sum {
            writeln!(self.out, "Valid, with the line sum {}.", entry.show(sum))?;
        } else {
            writeln!(self.out, "Valid.")?;
        }
        for bad in &judgement.bad_lines {
            let fault = wrong_sum(entry, bad.line, bad.sum, bad.wanted);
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
            let names = listed(names.into_iter().map(str::to_owned));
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
