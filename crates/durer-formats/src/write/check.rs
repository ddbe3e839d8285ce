//! The result of `check`.

use std::io::{self, Write};

use durer_core::{Classification, Judgement, Kind, Value, Values};
use serde_json::{Value as Json, json};

use super::words::{capitalised, line_name, listed, pool_name};
use super::{Format, Printer, json};
use crate::Entry;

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
        let (shape, style) = (entry.puzzle.shape(), entry.style);
        let valid = judgement.is_valid();
        let mut kinds: Vec<&str> = classes
            .kinds
            .iter()
            .map(|&kind| {
                if kind == Kind::Semi {
                    "semi-magic"
                } else {
                    kind.name()
                }
            })
            .collect();
        if classes.magic {
            kinds.insert(1, "magic");
        }
        kinds.extend(classes.bimagic.then_some("bimagic"));
        let repeated = match entry.puzzle.rules().values {
            Values::Any => repeats(entry),
            _ => judgement.repeated.clone(),
        };
        if self.format == Format::Json {
            let bad_line = |bad: &durer_core::BadLine| json!({"line": line_name(shape, bad.line), "sum": json::value(bad.sum), "wanted": json::value(bad.wanted)});
            return self.object(&json!({
                "valid": valid,
                "sum": judgement.sum.map(json::value),
                "normal": classes.normal,
                "kinds": kinds,
                "bad_lines": judgement.bad_lines.iter().map(bad_line).collect::<Json>(),
                "repeated": json::values(&repeated),
                "missing": json::values(&judgement.missing),
                "outside": json::values(&judgement.outside),
                "frenicle_index": classes.frenicle_index,
                "dudeney_group": classes.dudeney_group,
            }));
        }
        if self.format != Format::Text {
            return writeln!(self.out, "{}", if valid { "valid" } else { "invalid" });
        }
        self.begin(entry)?;
        match judgement.sum {
            Some(sum) if valid => {
                writeln!(self.out, "Valid, with the line sum {}.", style.show(sum))?
            }
            _ => writeln!(self.out, "{}", if valid { "Valid." } else { "Not valid." })?,
        }
        for bad in &judgement.bad_lines {
            let name = capitalised(&line_name(shape, bad.line));
            writeln!(
                self.out,
                "{name} adds up to {}, not {}.",
                style.show(bad.sum),
                style.show(bad.wanted)
            )?;
        }
        let outside = format!("Not among the values ({})", pool_name(entry));
        for (label, values) in [
            ("Repeated", &repeated),
            ("Missing", &judgement.missing),
            (&outside, &judgement.outside),
        ] {
            if !values.is_empty() {
                writeln!(
                    self.out,
                    "{label}: {}.",
                    listed(values.iter().map(|&value| style.show(value)))
                )?;
            }
        }

        let names: Vec<&str> = classes
            .normal
            .then_some("normal")
            .into_iter()
            .chain(kinds)
            .collect();
        if !names.is_empty() {
            writeln!(
                self.out,
                "It is {}.",
                listed(names.into_iter().map(str::to_owned))
            )?;
        }
        if let (Some(index), Some(group)) = (classes.frenicle_index, classes.dudeney_group) {
            writeln!(
                self.out,
                "It is number {index} in Frénicle's list, and in Dudeney's group {}.",
                NUMERALS[usize::from(group) - 1]
            )?;
        }
        Ok(())
    }
}

/// Where repeats are allowed only because no values were stated, the user will still want to know.
fn repeats(entry: &Entry) -> Vec<Value> {
    let mut values: Vec<Value> = entry.puzzle.clues().iter().flatten().copied().collect();
    values.sort_unstable();
    values
        .chunk_by(|one, other| one == other)
        .filter(|run| run.len() > 1)
        .map(|run| run[0])
        .collect()
}
