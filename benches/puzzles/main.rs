//! Writes Durer's benchmark puzzles, one folder for each set and one file for each puzzle.
//!
//! ```sh
//! cargo run --release --example puzzles -- target/puzzles
//! ```
//!
//! A puzzle is a function of the seed and its own name alone. No square comes from the library's
//! search, so a change to the search can neither change the puzzles nor favour itself.
//!
//! `sets` lists the puzzles, and `recipe` cuts each from a full square. The squares come from
//! `shuffled`, which rests on `balance`, or from `constructed`.

mod balance;
mod constructed;
mod random;
mod recipe;
mod sets;
mod shuffled;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use sets::Set;

/// Write Durer's benchmark puzzles
#[derive(Parser)]
struct Arguments {
    /// Where each set gets a folder of its own
    folder: PathBuf,
    /// The sets to write [default: all]
    #[arg(value_name = "SET")]
    sets: Vec<Set>,
    /// The documented figures are for the default
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let mut arguments = Arguments::parse();
    if arguments.sets.is_empty() {
        arguments.sets = Set::value_variants().to_vec();
    }
    for set in arguments.sets {
        let folder = arguments.folder.join(set.to_string());
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let recipes = set.recipes();
        for recipe in &recipes {
            let path = folder.join(recipe.name());
            fs::write(&path, recipe.text(arguments.seed))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        println!("{}: {} puzzles", folder.display(), recipes.len());
    }
    Ok(())
}
