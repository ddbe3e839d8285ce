//! A benchmark as CSV. Several runs add columns for the spread, and a profile a row for each depth.

use std::io::{self, Write};

use durer_core::{Cause, Count};

use crate::results::{BenchResult, Depth, RunResult, Work};
use crate::text::joined;
use crate::write::csv;

const HEADINGS: &str = "puzzle,strategy,status,solutions,nodes,seconds";
const SPREAD_HEADINGS: &str = ",runs,finished,min_nodes,max_nodes,min_seconds,max_seconds";
/// These come before the causes.
const DEPTH_HEADINGS: [&str; 4] = [
    "profile_complete",
    "depth",
    "depth_nodes",
    "depth_solutions",
];

pub(super) fn write(out: &mut impl Write, result: &BenchResult) -> io::Result<()> {
    let has_spread = result.results.iter().any(|run| run.runs > 1);
    let has_profile = result.results.iter().any(|run| run.depths.is_some());
    write!(out, "{HEADINGS}")?;
    if has_spread {
        write!(out, "{SPREAD_HEADINGS}")?;
    }
    if has_profile {
        let causes = joined(",", Cause::ALL);
        write!(out, ",{},{causes}", DEPTH_HEADINGS.join(","))?;
    }
    writeln!(out, ",{}", Work::NAMES.join(","))?;

    for run in &result.results {
        let mut fields = figures(run);
        if has_spread {
            fields += &spread(run);
        }
        let work = run
            .work
            .figures()
            .map(|it| it.map_or(String::new(), |it| it.to_string()));
        let work = work.join(",");
        let depths = run.depths.unwrap_or_default();
        for depth in depths {
            let is_complete = run.profile_complete == Some(true);
            writeln!(out, "{fields},{is_complete},{},{work}", at_depth(depth))?;
        }
        if depths.is_empty() {
            let empty_fields = DEPTH_HEADINGS.len() + Cause::ALL.len();
            let commas = ",".repeat(if has_profile { empty_fields } else { 0 });
            writeln!(out, "{fields}{commas},{work}")?;
        }
    }
    Ok(())
}

fn figures(run: &RunResult) -> String {
    let solutions = run.solutions.as_ref();
    let figures = csv::fields(&[
        run.strategy,
        &run.status.to_string(),
        &solutions.map_or_else(String::new, Count::to_string),
        &run.nodes.to_string(),
        &format!("{:.9}", run.seconds),
    ]);
    format!("{},{figures}", csv::guarded(run.puzzle))
}

fn spread(run: &RunResult) -> String {
    let (fewest, most) = (run.spread.nodes.least, run.spread.nodes.greatest);
    let (quickest, slowest) = (run.spread.seconds.least, run.spread.seconds.greatest);
    let (runs, finished) = (run.runs, run.finished);
    format!(",{runs},{finished},{fewest},{most},{quickest:.9},{slowest:.9}")
}

fn at_depth(depth: &Depth) -> String {
    let pruned = joined(",", depth.pruned.values());
    format!(
        "{},{},{},{pruned}",
        depth.depth, depth.nodes, depth.solutions
    )
}
