//! Adds a pruning rule of one's own to a pruning level, and measures what it saves.

use std::io::stdout;
use std::time::Instant;

use durer_core::{BoardView, Composition, Control, PruningRule};
use durer_formats::{BenchTask, Benchmark, Entry, Format, Printer};

/// A line with two open cells needs two unused values that add up to its rest.
struct Pairs;

impl PruningRule for Pairs {
    fn name(&self) -> &str {
        "pairs"
    }

    fn admits(&self, board: &BoardView, cell: usize) -> bool {
        let has_partner = |value: i64, rest: i64| {
            let copies_needed = if rest - value == value { 2 } else { 1 };
            board.copies_left(rest - value) >= copies_needed
        };
        let mut short_lines = board.lines_through(cell).filter(|line| line.open == 2);
        short_lines.all(|line| board.unused().any(|value| has_partner(value, line.rest)))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let entry: Entry = "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?".parse()?;
    let plain: Composition = "bounds+cell=reading".parse()?;
    let strategies = [plain.clone(), plain.with_rule(Pairs)?];

    let started = Instant::now();
    let clock = || started.elapsed();
    let benchmark = Benchmark::new(BenchTask::Count, &clock).runs(5);
    let compared = benchmark.compare("order 4", &entry.puzzle, &strategies, &Control::default())?;

    if let Some(strategy) = compared.dissenters().next() {
        eprintln!("{strategy} loses solutions");
    }
    Ok(Printer::new(stdout(), Format::Text, false).compared(&[compared])?)
}
