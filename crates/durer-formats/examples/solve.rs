//! Solves a pasted puzzle, and shows the steps.

use durer_core::{Control, Solved, explain};
use durer_formats::{Entry, describe};

const PASTED: &str = "
    16  ?   ?   13
    ?   ?   11  ?
    9   ?   ?   *
    ?   15  ?   1";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let entry: Entry = PASTED.parse()?;
    println!("{entry}\n");

    let explanation = explain(&entry.puzzle, &Control::default())?;
    for step in &explanation.steps {
        println!("{}", entry.narrate(step));
    }
    match explanation.report.outcome {
        Solved::Found(solution) => {
            for &star in entry.stars() {
                let value = entry.show(solution.grid[star]);
                println!("\nThe star in {} is {value}.", entry.cell_name(star));
            }
        }
        Solved::Impossible(reason) => println!("No solution: {}.", describe(&entry, &reason)),
        _ => println!("Stopped."),
    }
    Ok(())
}
