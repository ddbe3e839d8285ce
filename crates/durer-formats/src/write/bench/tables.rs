//! A benchmark as text: the runs of each puzzle, any profiles, and the summary.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use durer_core::Cause;

use crate::results::{BenchResult, Bound, Depth, LEAST_SECONDS, RunResult, SpeedUp, Summary, Work};
use crate::text::{duration, grouped, printable};

/// The columns of a terminal.
const WIDTH: usize = 80;
/// The spaces between two columns, and before a strategy's name.
const GAP: u16 = 2;
const INDENT: &str = "  ";
/// From this speed-up on, tenths say nothing,
const WHOLE_SPEED_UP: f64 = 100.0;
/// and below this they say too little.
const SMALL_SPEED_UP: f64 = 0.95;

pub(super) fn write(out: &mut impl Write, result: &BenchResult) -> io::Result<()> {
    if result.results.is_empty() {
        return Ok(());
    }
    write_runs(out, result)?;
    for run in &result.results {
        if let Some(depths) = run.depths {
            let (puzzle, strategy) = (printable(run.puzzle), printable(run.strategy));
            let extent = if run.profile_complete == Some(true) {
                ""
            } else {
                ", cut short by a cap"
            };
            writeln!(out, "\nProfile of {strategy}\non {puzzle}{extent}")?;
            write_profile(out, depths)?;
        }
    }
    if result.puzzles().count() > 1 {
        write_summary(out, &result.summary)?;
    }
    Ok(())
}

/// Nodes differ in meaning from one method to the next, so they stand in only where no run has
/// better figures.
fn write_runs(out: &mut impl Write, result: &BenchResult) -> io::Result<()> {
    let has_spread = result.results.iter().any(|run| run.runs > 1);
    let has_work = result.results.iter().any(|run| run.work.failures.is_some());
    let mut headings = if has_work {
        Work::NAMES.to_vec()
    } else {
        vec!["nodes"]
    };
    headings.push("time");
    headings.extend(has_spread.then_some("spread"));
    headings.push("speed-up");
    let mut rows = vec![Vec::from_iter(headings.into_iter().map(str::to_owned))];
    for run in &result.results {
        let work = if has_work {
            run.work.figures().to_vec()
        } else {
            vec![Some(run.nodes)]
        };
        let mut row = Vec::from_iter(
            work.into_iter()
                .map(|it| it.map_or("-".to_owned(), grouped)),
        );
        if !run.is_complete() {
            row[0] = "capped".to_owned();
        }
        row.push(duration(run.seconds, 2));
        row.extend(has_spread.then(|| spread(run)));
        row.push(speed_up(run.speed_up));
        rows.push(row);
    }
    let names = result.results.iter().map(|run| run.strategy);
    let mut lines = named("strategy", names, rows).into_iter();
    writeln!(out, "{}", lines.next().unwrap_or_default())?;
    for runs in result.puzzles() {
        writeln!(out, "{}", heading(runs))?;
        for (run, line) in runs.iter().zip(&mut lines) {
            writeln!(out, "{line}")?;
            write_remarks(out, run)?;
        }
    }
    Ok(())
}

/// The puzzle's name, and the solutions that were found.
fn heading(runs: &[RunResult]) -> String {
    let name = printable(runs[0].puzzle);
    let mut counts = runs
        .iter()
        .map(|run| run.expected.as_ref().or(run.solutions.as_ref()));
    match counts.find_map(|count| count) {
        Some(count) if *count == 1.into() => format!("{name}: 1 solution"),
        Some(count) => format!("{name}: {} solutions", grouped(count)),
        None => name,
    }
}

fn write_remarks(out: &mut impl Write, run: &RunResult) -> io::Result<()> {
    if run.finished > 0 && run.finished < run.runs {
        let capped = run.runs - run.finished;
        writeln!(out, "{INDENT}{INDENT}{capped} of {} runs capped", run.runs)?;
    }
    if let Some(expected) = &run.expected {
        let fault = match &run.solutions {
            Some(found) if found > expected => "finds too many solutions",
            _ => "loses solutions",
        };
        let found = run.solutions.as_ref().map(|it| format!("{} ", grouped(it)));
        let (found, expected) = (found.unwrap_or_default(), grouped(expected));
        writeln!(
            out,
            "{INDENT}{INDENT}WRONG: it {fault}, {found}of {expected}"
        )?;
    }
    Ok(())
}

/// Only the causes that occur get a column.
fn write_profile(out: &mut impl Write, depths: &[Depth]) -> io::Result<()> {
    if depths.is_empty() {
        return writeln!(out, "{INDENT}No value was tried.");
    }
    let occurs = |cause: &&Cause| depths.iter().any(|depth| depth.pruned[cause] > 0);
    let causes: Vec<&Cause> = Cause::ALL.iter().filter(occurs).collect();
    let figures = |depth: &Depth| -> Vec<u64> {
        let pruned = causes.iter().map(|cause| depth.pruned[cause]);
        [depth.nodes].into_iter().chain(pruned).collect()
    };
    let row = |label: String, figures: Vec<u64>| -> Vec<String> {
        let cells = figures.into_iter().map(grouped);
        [label].into_iter().chain(cells).collect()
    };

    let mut headings = vec!["depth".to_owned(), "nodes".to_owned()];
    headings.extend(causes.iter().map(|it| it.to_string().replace('_', " ")));
    let mut rows = vec![headings];
    let mut totals = vec![0; 1 + causes.len()];
    for depth in depths {
        for (total, figure) in totals.iter_mut().zip(figures(depth)) {
            *total += figure;
        }
        rows.push(row(depth.depth.to_string(), figures(depth)));
    }
    rows.push(row("all".to_owned(), totals));
    writeln!(out, "{}", aligned(rows).join("\n"))
}

fn write_summary(out: &mut impl Write, summary: &[Summary]) -> io::Result<()> {
    let headings = ["finished", "total time", "mean speed-up", "over"];
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    for each in summary {
        let bound = if each.finished < each.puzzles {
            "> "
        } else {
            ""
        };
        rows.push(vec![
            format!("{} of {}", each.finished, each.puzzles),
            format!("{bound}{}", duration(each.seconds, 2)),
            speed_up(each.speed_up),
            each.compared.to_string(),
        ]);
    }
    let names = summary.iter().map(|each| each.strategy);
    let lines = named("strategy", names, rows).join("\n");
    writeln!(out, "\nSummary\n{lines}")?;
    if summary.iter().any(|each| each.finished < each.puzzles) {
        writeln!(
            out,
            "A mean is over the puzzles that its strategy or the first one finished."
        )?;
    }
    Ok(())
}

/// Each row after its name, the first after the heading. A name that would make its line too long
/// stands on a line of its own.
fn named<'a>(
    heading: &'a str,
    names: impl Iterator<Item = &'a str>,
    rows: Vec<Vec<String>>,
) -> Vec<String> {
    let length = |text: &String| text.chars().count();
    let figures = aligned(rows);
    let room = WIDTH.saturating_sub(INDENT.len() + figures.iter().map(length).max().unwrap_or(0));
    let names: Vec<String> = [heading].into_iter().chain(names).map(printable).collect();
    let fitting = names.iter().map(length).filter(|&length| length <= room);
    let width = fitting.max().unwrap_or(0);
    let line = |(name, figures): (&String, &String)| {
        if length(name) <= width {
            format!("{INDENT}{name:width$}{figures}")
        } else {
            format!("{INDENT}{name}\n{INDENT}{:width$}{figures}", "")
        }
    };
    names.iter().zip(&figures).map(line).collect()
}

/// A line for each row, with the cells aligned on the right.
fn aligned(rows: Vec<Vec<String>>) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((GAP, 0));
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.lines().collect()
}

/// How far the quickest and the slowest run lie from the median.
fn spread(run: &RunResult) -> String {
    let median = run.seconds.max(LEAST_SECONDS);
    let percent = |seconds: f64| 100.0 * (seconds - run.seconds).abs() / median;
    let below = percent(run.spread.seconds.least);
    let above = percent(run.spread.seconds.greatest);
    format!("-{below:.0}% +{above:.0}%")
}

fn speed_up(speed_up: SpeedUp) -> String {
    let Some(ratio) = speed_up.ratio else {
        return "-".to_owned();
    };
    let bound = match speed_up.bound {
        Some(Bound::Lower) => "> ",
        Some(Bound::Upper) => "< ",
        _ => "",
    };
    if ratio >= WHOLE_SPEED_UP {
        format!("{bound}{}×", grouped(ratio.round() as u64))
    } else if ratio >= SMALL_SPEED_UP {
        format!("{bound}{ratio:.1}×")
    } else {
        // Two significant digits.
        let decimals = (1.0 - ratio.log10().floor()) as usize;
        format!("{bound}{ratio:.decimals$}×")
    }
}
