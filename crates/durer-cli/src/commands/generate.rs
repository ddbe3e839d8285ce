//! `durer generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use durer_core::{Difficulty, generate};
use durer_formats::Format::{self, Csv, Html, Json, Latex, Plain, Svg, Text};
use durer_formats::{printable, why_too_few};

use super::job::Job;
use crate::input::Input;
use crate::messages::{FLAGS, note, with_advice};
use crate::options::described;
use crate::session::Session;
use crate::signals::stopped;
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
  durer generate 3 --values 1/8,1/4,3/8,1/2,5/8,3/4,7/8,1,9/8")]
pub struct Generate {
    /// The order, or a file or - (the default) that holds it
    #[arg(value_name = "N")]
    order: Option<PathBuf>,
    /// How many to make
    #[arg(
        long,
        value_name = "K",
        default_value_t = 1,
        value_parser = clap::value_parser!(u32).range(1..=MOST_PUZZLES)
    )]
    count: u32,
    /// What it takes to solve them
    #[arg(long, value_parser = described(Difficulty::ALL, grade_help), default_value = "easy")]
    difficulty: Difficulty,
    /// The heading of the worksheet
    #[arg(long)]
    title: Option<String>,
}

fn grade_help(difficulty: Difficulty) -> Option<&'static str> {
    match difficulty {
        Difficulty::Easy => Some("Only a line's last cell"),
        Difficulty::Medium => Some("Reasoning about candidates or identities"),
        Difficulty::Hard => Some("Combined equations or a trial"),
        _ => None,
    }
}

impl Job for Generate {
    const FORMATS: &[Format] = &[Text, Plain, Json, Csv, Latex, Svg, Html];

    fn run(&self, session: &mut Session) -> Result<Status> {
        let input = Input::new(self.order.as_deref());
        let mut template = input.only_puzzle(&session.reading, "generate")?;
        if let Some(title) = &self.title {
            template.title = Some(printable(title));
        }
        let seed = session.common.seed.unwrap_or_else(draw_seed);
        let difficulty = self.difficulty;
        let wanted = self.count as usize;
        let generated = session
            .run("generating", |control| {
                generate(&template.puzzle, difficulty, wanted, &control.seed(seed))
            })
            .map_err(|error| with_advice(error.into(), Some(&template.puzzle)))?
            .result;

        let made = &generated.puzzles;
        if !made.is_empty() {
            session.deliver(|output| output.generated(&template, made, difficulty, seed))?;
        }
        let was_stopped = stopped();
        let shortfall = why_too_few(&template, &generated, difficulty, wanted, was_stopped);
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

/// Draws a seed from the system's randomness, and tells the user which.
fn draw_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % DRAWN_SEEDS;
    note(format!(
        "the seed is {seed}; --seed {seed} makes these puzzles again"
    ));
    seed
}
