//! The result of `bench`.

use std::io::{self, Write};

use durer_core::{Count, Strategy};
use serde_json::{Value as Json, json};

use super::words::grouped;
use super::{Format, Printer, json};
use crate::printable;

/// One strategy's run on one puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BenchRow {
    /// The puzzle's name.
    pub puzzle: String,
    /// The strategy.
    pub strategy: Strategy,
    /// The number of solutions, or `None` if the run hit its cap.
    pub solutions: Option<Count>,
    /// The nodes visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

impl BenchRow {
    /// A row with these fields.
    pub fn new(
        puzzle: String,
        strategy: Strategy,
        solutions: Option<Count>,
        nodes: u64,
        seconds: f64,
    ) -> Self {
        Self {
            puzzle,
            strategy,
            solutions,
            nodes,
            seconds,
        }
    }

    fn status(&self) -> &'static str {
        if self.solutions.is_some() {
            "complete"
        } else {
            "stopped"
        }
    }
}

impl<W: Write> Printer<W> {
    /// Prints a table of runs. A speed-up is against the first strategy run on the same puzzle.
    pub fn bench(&mut self, rows: &[BenchRow]) -> io::Result<()> {
        match self.format {
            Format::Json => {
                let result = |row: &BenchRow| {
                    json!({
                        "puzzle": row.puzzle,
                        "strategy": row.strategy.name(),
                        "status": row.status(),
                        "solutions": row.solutions.as_ref().map(Count::to_string),
                        "nodes": row.nodes,
                        "seconds": json::rounded(row.seconds),
                    })
                };
                self.object(&json!({"results": rows.iter().map(result).collect::<Json>()}))
            }
            Format::Svg => self.out.write_all(super::chart::ladder(rows).as_bytes()),
            Format::Csv => self.bench_csv(rows),
            _ => self.bench_table(rows),
        }
    }

    fn bench_csv(&mut self, rows: &[BenchRow]) -> io::Result<()> {
        writeln!(self.out, "puzzle,strategy,status,solutions,nodes,seconds")?;
        for row in rows {
            // A spreadsheet would run a name that starts like a formula.
            let guard = if row.puzzle.starts_with(['=', '+', '-', '@', '\t', '\r']) {
                "'"
            } else {
                ""
            };
            let solutions = row
                .solutions
                .as_ref()
                .map_or_else(String::new, Count::to_string);
            let (name, strategy) = (row.puzzle.replace('"', "\"\""), row.strategy.name());
            writeln!(
                self.out,
                "\"{guard}{name}\",{strategy},{},{solutions},{},{:.6}",
                row.status(),
                row.nodes,
                row.seconds
            )?;
        }
        Ok(())
    }

    fn bench_table(&mut self, rows: &[BenchRow]) -> io::Result<()> {
        let mut table = vec![
            [
                "puzzle",
                "strategy",
                "solutions",
                "nodes",
                "time",
                "speed-up",
            ]
            .map(str::to_owned),
        ];
        for runs in rows.chunk_by(|one, other| one.puzzle == other.puzzle) {
            for row in runs {
                let ratio = runs[0].seconds / row.seconds.max(1e-9);
                let ratio = if ratio < 100.0 {
                    format!("{ratio:.1}×")
                } else {
                    format!("{}×", grouped(ratio as u64))
                };
                let (solutions, ratio) = match (&row.solutions, &runs[0].solutions) {
                    (None, _) => ("capped".to_owned(), "-".to_owned()),
                    (Some(solutions), None) => (grouped(solutions), format!("> {ratio}")),
                    (Some(solutions), Some(_)) => (grouped(solutions), ratio),
                };
                table.push([
                    printable(&row.puzzle),
                    row.strategy.name().to_owned(),
                    solutions,
                    grouped(row.nodes),
                    duration(row.seconds),
                    ratio,
                ]);
            }
        }
        let widths: [usize; 6] = std::array::from_fn(|column| {
            table
                .iter()
                .map(|line| line[column].chars().count())
                .max()
                .unwrap_or(0)
        });
        for line in &table {
            let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
                if column < 2 {
                    format!("{text:<width$}")
                } else {
                    format!("{text:>width$}")
                }
            };
            writeln!(
                self.out,
                "{}",
                line.iter()
                    .zip(&widths)
                    .enumerate()
                    .map(cell)
                    .collect::<Vec<_>>()
                    .join("  ")
            )?;
        }
        Ok(())
    }
}

pub(super) fn duration(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{:.2} ms", seconds * 1e3)
    } else {
        format!("{seconds:.2} s")
    }
}
