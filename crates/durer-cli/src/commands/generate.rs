//! `durer generate`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use durer_core::{Difficulty, generate};
use durer_formats::Format::{self, Csv, Html, Json, Latex, Plain, Svg, Text};
use durer_formats::{printable, why_impossible};

use super::job::Job;
use crate::input::Input;
use crate::messages::{FLAGS, note, with_advice};
use crate::session::Session;
use crate::signals::stopped;
use crate::status::Status;

/// A drawn seed is short enough to retype, and exact as a JSON number.
const DRAWN_SEEDS: u64 = 1_000_000_000;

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
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// What it takes to solve them
    #[arg(long, value_enum, default_value = "easy")]
    difficulty: Grade,
    /// The heading of the worksheet
    #[arg(long)]
    title: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Grade {
    /// Only a line's last cell
    Easy,
    /// Reasoning about candidates or identities
    Medium,
    /// Combined equations or a trial
    Hard,
}

impl Job for Generate {
    const FORMATS: &[Format] = &[Text, Plain, Json, Csv, Latex, Svg, Html];

    fn run(&self, session: &mut Session) -> Result<Status> {
        let mut entry =
            Input::new(self.order.as_deref()).only_puzzle(&session.reading, "generate")?;
        entry.title = self.title.as_deref().map(printable).or(entry.title);
        let seed = session
            .common
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % DRAWN_SEEDS);
        if session.common.seed.is_none() {
            note(format!(
                "the seed is {seed}; --seed {seed} makes these puzzles again"
            ));
        }
        let difficulty = match self.difficulty {
            Grade::Easy => Difficulty::Easy,
            Grade::Medium => Difficulty::Medium,
            Grade::Hard => Difficulty::Hard,
        };
        let generated = session
            .run("generating", |control| {
                generate(
                    &entry.puzzle,
                    difficulty,
                    self.count as usize,
                    &control.seed(seed),
                )
            })
            .map_err(|error| with_advice(error.into(), &entry.puzzle))?
            .result;
        let (made, grade) = (generated.puzzles.len(), difficulty.name());
        if made > 0 {
            session
                .deliver(|output| output.generated(&entry, &generated.puzzles, difficulty, seed))?;
        }
        match generated.impossible {
            _ if made == self.count as usize => return Ok(Status::Done),
            _ if stopped() => note(format!("stopped after {made} of {} puzzles", self.count)),
            Some(reason) => note(format!(
                "these rules allow no square: {}",
                why_impossible(&entry, &reason).worded(FLAGS)
            )),
            None if made == 0 => note(format!(
                "no {grade} puzzle could be found at this order with these rules; try another grade, order or --values"
            )),
            None => note(format!(
                "only {made} different {grade} puzzles could be found at this order with these rules"
            )),
        }
        Ok(if stopped() {
            Status::Stopped
        } else {
            Status::Negative
        })
    }
}
