//! Samples the count of order 6: its pace, its cost, and whether it agrees with the published total.
//!
//! `cargo bench --bench order6 -- --seconds 60` fails if the estimate is over four standard errors
//! from that total. Under `cargo test`, it takes only a few samples.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use durer_core::{Control, Puzzle, Rules, sample_units};

/// Up to rotation and reflection, as counted by H. Mino.
const PUBLISHED: f64 = 17_753_889_197_660_635_632.0;
const ROTATIONS_AND_REFLECTIONS: f64 = 8.0;
const SECONDS_PER_YEAR: f64 = 365.25 * 86_400.0;
const MOST_STANDARD_ERRORS: f64 = 4.0;
/// With fewer, the standard error itself is too unsure.
const FEWEST_SAMPLES: f64 = 500.0;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Steps down from the fastest instruction set: from AVX-512 to AVX2 to the portable code
    #[arg(long, default_value_t = 0)]
    slower: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Default)]
struct Mean {
    samples: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        self.samples += 1.0;
        self.sum += sample;
        self.sum_of_squares += sample * sample;
    }

    fn value(&self) -> f64 {
        self.sum / self.samples
    }

    fn standard_error(&self) -> f64 {
        let spread = self.sum_of_squares / self.samples - self.value().powi(2);
        (spread / (self.samples - 1.0)).sqrt()
    }
}

impl std::fmt::Display for Mean {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let percent = 100.0 * self.standard_error() / self.value();
        write!(formatter, "{:.4e} ± {percent:.2}%", self.value())
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let seconds = if options.bench { options.seconds } else { 0.0 };
    let puzzle = Puzzle::empty(6, Rules::default())?;
    let control = Control::default().seed(options.seed);
    let (mut squares, mut matrices, mut visited) = (Mean::default(), Mean::default(), 0);
    let started = Instant::now();
    sample_units(&puzzle, options.slower, &control, |sample| {
        squares.add(sample.squares / ROTATIONS_AND_REFLECTIONS);
        matrices.add(sample.matrices);
        visited += sample.visited;
        squares.samples < FEWEST_SAMPLES || started.elapsed().as_secs_f64() < seconds
    })
    .context("this processor has no such instruction set")?;

    let pace = visited as f64 / started.elapsed().as_secs_f64();
    let errors = (squares.value() - PUBLISHED) / squares.standard_error();
    println!("samples            {}", squares.samples);
    println!("matrices a second  {:.1} million", pace / 1e6);
    println!("matrices in all    {matrices}");
    println!(
        "core-years         {:.0}",
        matrices.value() / pace / SECONDS_PER_YEAR
    );
    println!("distinct squares   {squares}");
    println!(
        "published          {PUBLISHED:.4e}, which is {:.1} standard errors away",
        errors.abs()
    );
    ensure!(
        errors.abs() < MOST_STANDARD_ERRORS,
        "the sample disagrees with the published total"
    );
    Ok(())
}
