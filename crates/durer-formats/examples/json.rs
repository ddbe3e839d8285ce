//! Solves every puzzle of a text, and prints each result as JSON.

use std::time::Instant;

use durer_core::{Control, solve};
use durer_formats::results::{SolveResult, SolveStatus};
use durer_formats::{ReadOptions, read};

const PUZZLES: &str = "
Lo Shu
4 ? 2 / ? 5 ? / ? 1 ?

Impossible
1 2 3 / ? ? ? / ? ? ?";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for entry in read("the example", PUZZLES.as_bytes(), &ReadOptions::default())? {
        let started = Instant::now();
        let report = solve(&entry.puzzle, &Control::default())?;
        let result = SolveResult::new(&entry, &report, started.elapsed().as_secs_f64());

        // A result displays as JSON, serializes with serde, and has public fields.
        println!("{result}");
        if result.status != SolveStatus::Unique {
            eprintln!("This one is no use as a puzzle.");
        }
    }
    Ok(())
}
