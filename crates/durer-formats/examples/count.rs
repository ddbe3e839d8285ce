//! Counts the squares of a kind, with progress.

use std::io::stdout;
use std::time::Instant;

use durer_core::{Control, Kind, Puzzle, Rules, count};
use durer_formats::{Entry, Format, Printer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let entry = Entry::from(Puzzle::empty(5, Rules::default().kind(Kind::Associative))?);

    let started = Instant::now();
    let show = |share: f64| eprint!("\r{:3.0}%", 100.0 * share);
    let report = count(&entry.puzzle, &Control::default().progress(&show))?;
    let seconds = started.elapsed().as_secs_f64();
    eprintln!();

    Printer::new(stdout(), Format::Text, false).counted(Some(&entry), &report, &[], seconds)?;
    Ok(())
}
