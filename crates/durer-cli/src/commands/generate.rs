//! `durer generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Result, bail};
use durer_core::{Control, Difficulty, Error, Recipe, generate_set};
use durer_formats::Format::{self, Csv, Html, Json, Latex, Plain, Svg, Text};
use durer_formats::{Worksheet, why_too_few};

use super::job::Job;
use crate::input::Input;
use crate::messages::{FLAGS, note, with_advice};
use crate::options::{Takes, described};
use crate::session::Session;
use crate::signals::{stopped, while_writing};
use crate::status::Status;

/// A drawn seed is short enough to retype, and exact as a JSON number.
const DRAWN_SEEDS: u64 = 1_000_000_000;
const MOST_PUZZLES: i64 = 1_000_000;

/// Make new puzzles, each with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer generate 4 --count 3 --difficulty medium
  durer generate 3 --values -4..4 --count 6 --format html --title Negatives
  durer generate 4 --count 6 --difficulty easy,medium,hard --steps --format latex
  durer generate 3 --values 1/8..9/8:1/8 --clues 4
  durer generate 3 --values 1..40 --sum 45 --algebra")]
pub struct Generate {
    /// The order or the shape, or a file or - (the default) that holds it
    #[arg(value_name = "N")]
    order: Option<PathBuf>,
    /// How many to make [default: one of each grade]
    #[arg(
        long,
        value_name = "K",
        value_parser = clap::value_parser!(u32).range(1..=MOST_PUZZLES)
    )]
    count: Option<u32>,
    /// What it takes to solve them; several grades share the set [default: easy, or with --clues
    /// or --algebra the easiest that can be found]
    #[arg(long, value_name = "GRADE,...", value_delimiter = ',', value_parser = described(Difficulty::ALL, grade_help))]
    difficulty: Vec<Difficulty>,
    /// Show just this many cells
    #[arg(long, value_name = "K")]
    clues: Option<usize>,
    /// Write some clues in a letter, such as 2x+1
    #[arg(long)]
    algebra: bool,
    /// Add worked steps to the answers; LaTeX is then a whole document
    #[arg(long)]
    steps: bool,
    /// The heading of the worksheet
    #[arg(long)]
    title: Option<String>,
}

fn grade_help(difficulty: Difficulty) -> Option<&'static str> {
    match difficulty {
        Difficulty::Easy => Some("Only a line's last cell"),
        Difficulty::Medium => Some("Reasoning about candidates or identities"),
        Difficulty::Hard => Some("Combined equations or a trial"),
    }
}

impl Job for Generate {
    const FORMATS: &[Format] = &[Text, Plain, Json, Csv, Latex, Svg, Html];
    const TAKES: Takes = Takes::Puzzle;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let format = session.format();
        if self.steps && matches!(format, Plain | Csv | Svg) {
            bail!("{format} has no place for --steps; they print as text, json, html or latex");
        }
        if format == Latex && !self.steps {
            note(
                "these are bare arrays; for a document with answers, pass --steps, or pipe the \
                 text to `durer worksheet --format latex`",
            );
        }
        let recipe = self.recipe()?;
        let input = Input::new(self.order.as_deref());
        let template = input.only_puzzle(&session.reading, "generate")?;
        let title = self.title.as_deref().or(template.title.as_deref());
        let mut sheet = Worksheet::new(title).with_steps(self.steps);
        let seed = session.common.seed.unwrap_or_else(draw_seed);
        let generated = session
            .run("generating", |control| {
                let generated = generate_set(&template.puzzle, &recipe, &control.seed(seed))?;
                // What is made by the time of a stop gets all its steps.
                while_writing(|| {
                    sheet.add_generated(&template, &generated, seed, &Control::default())
                })?;
                Ok(generated)
            })
            .map_err(|error: Error| with_advice(error.into(), Some(&template.puzzle)))?
            .result;

        if !sheet.is_empty() {
            session.deliver(|output| output.new_puzzles(&sheet))?;
        }
        let was_stopped = stopped();
        let shortfall = why_too_few(&template, &generated, &recipe, was_stopped);
        let Some(shortfall) = shortfall else {
            return Ok(Status::Done);
        };
        note(shortfall.worded(FLAGS));
        Ok(if was_stopped {
            Status::Stopped
        } else {
            Status::Negative
        })
    }
}

impl Generate {
    fn recipe(&self) -> Result<Recipe> {
        let mut recipe = Recipe::new(1).clues(self.clues).algebra(self.algebra);
        recipe = self.difficulty.iter().copied().fold(recipe, Recipe::grade);
        if recipe == Recipe::new(1) {
            recipe = recipe.grade(Difficulty::Easy);
        }
        let grades = recipe.grades.len();
        recipe.count = self.count.map_or(grades.max(1), |count| count as usize);
        if recipe.count < grades {
            bail!("--count must be at least {grades}, for a puzzle of each grade");
        }
        Ok(recipe)
    }
}

/// Draws a seed from the system's randomness, and tells the user which.
fn draw_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % DRAWN_SEEDS;
    note(format!(
        "the seed is {seed}; --seed {seed} makes these puzzles again"
    ));
    seed
}
