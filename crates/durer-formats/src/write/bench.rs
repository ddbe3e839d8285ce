//! The result of `bench`.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use durer_core::Count;

use super::format::Format;
use super::printer::Printer;
use super::{chart, csv, json};
use crate::bench::BenchRow;
use crate::results::BenchResult;
use crate::text::{duration, grouped, printable};

const HEADINGS: [&str; 6] = [
    "puzzle",
    "strategy",
    "solutions",
    "nodes",
    "time",
    "speed-up",
];
/// The first columns hold names, and the others numbers.
const NAME_COLUMNS: usize = 2;
/// The spaces between two columns.
const GAP: u16 = 2;
/// A run counts as taking at least this long, so that no speed-up divides by zero.
const LEAST_SECONDS: f64 = 1e-9;
/// From this speed-up on, tenths say nothing.
const WHOLE_SPEED_UP: f64 = 100.0;

impl<W: Write> Printer<W> {
    /// Prints a table of runs. A speed-up is against the first strategy run on the same puzzle.
    pub fn bench(&mut self, rows: &[BenchRow]) -> io::Result<()> {
        match self.format {
            Format::Json => json::write_line(&mut self.out, &BenchResult::new(rows)),
            Format::Svg => self.out.write_all(chart::ladder(rows).as_bytes()),
            Format::Csv => self.bench_csv(&BenchResult::new(rows)),
            _ => writeln!(self.out, "{}", table(rows).trim_fmt()),
        }
    }

    fn bench_csv(&mut self, result: &BenchResult) -> io::Result<()> {
        writeln!(self.out, "puzzle,strategy,status,solutions,nodes,seconds")?;
        for run in &result.results {
            let solutions = run.solutions.as_ref();
            let figures = csv::fields(&[
                run.strategy,
                &run.status.to_string(),
                &solutions.map_or_else(String::new, Count::to_string),
                &run.nodes.to_string(),
                &format!("{:.6}", run.seconds),
            ]);
            writeln!(self.out, "{},{figures}", csv::guarded(run.puzzle))?;
        }
        Ok(())
    }
}

fn table(rows: &[BenchRow]) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(HEADINGS);
    for runs in rows.chunk_by(|one, other| one.puzzle == other.puzzle) {
        for run in runs {
            table.add_row([
                printable(&run.puzzle),
                run.strategy.name().to_owned(),
                run.solutions.as_ref().map_or("capped".to_owned(), grouped),
                grouped(run.nodes),
                duration(run.seconds, 2),
                speed_up(run, &runs[0]),
            ]);
        }
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, GAP));
        if index >= NAME_COLUMNS {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// Against a capped `baseline`, only a lower bound is known.
fn speed_up(run: &BenchRow, baseline: &BenchRow) -> String {
    if run.solutions.is_none() {
        return "-".to_owned();
    }
    let bound = if baseline.solutions.is_none() {
        "> "
    } else {
        ""
    };
    let ratio = baseline.seconds / run.seconds.max(LEAST_SECONDS);
    if ratio < WHOLE_SPEED_UP {
        format!("{bound}{ratio:.1}×")
    } else {
        format!("{bound}{}×", grouped(ratio as u64))
    }
}
