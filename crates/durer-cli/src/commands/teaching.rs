//! The commands for teachers: `explain`, `generate` and `worksheet`.

use std::path::PathBuf;

use durer_core::Difficulty;
use durer_formats::Format::{self, Csv, Html, Json, Latex, Plain, Svg, Text};
use durer_formats::job::{self, Job, Preset, Refusal};

use crate::messages::note;
use crate::options::{described, one_of};
use crate::task::Task;

/// Solve in steps that a pupil can follow
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '? ? 4 / ? ? ? / ? 7 ?' | durer explain
  echo '3/8 ? ? / ? ? 1/4 / ? ? ?' | durer explain --sum 1
  echo 'x+5 x-2 2x / ? ? ? / ? ? ?' | durer explain --sum 39")]
pub struct Explain {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
}

impl Explain {
    pub fn task(self, format: Format) -> Task {
        if !matches!(format, Text | Json) {
            note(format!(
                "{format} holds only the solution; the steps are in text and json, and for print, \
                 in `durer worksheet --steps`"
            ));
        }
        Task::new(Job::Explain {}, self.puzzles)
    }
}

/// Make new puzzles, or a whole worksheet of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer generate --preset fractions --format html
  durer generate 4 --count 3 --difficulty medium
  durer generate 3 --clues 1 --allow-multiple
  durer generate 3 --values -4..4 --count 6 --format html --title Negatives
  durer generate 4 --count 6 --difficulty easy,medium,hard --steps --format latex
  durer generate 3 --values 1/8..9/8:1/8 --clues 4
  durer generate 3 --values 1..40 --sum 45 --algebra")]
pub struct Generate {
    /// The order or the shape, or a file or - (the default) that holds it
    #[arg(value_name = "N")]
    order: Option<PathBuf>,
    /// A topic, which sets the shape, the rules and the other options that you leave out
    #[arg(long, value_name = "TOPIC", value_parser = one_of(Preset::ALL))]
    preset: Option<Preset>,
    /// How many to make [default: one of each difficulty]
    #[arg(long, value_name = "K")]
    count: Option<usize>,
    /// What it takes to solve them; if several are named, they share the set [default: easy, or
    /// with --clues or --algebra the easiest that can be found]
    #[arg(long, value_name = "D,...", value_delimiter = ',')]
    #[arg(value_parser = described(Difficulty::ALL, difficulty_help))]
    difficulty: Vec<Difficulty>,
    /// Show just this many cells
    #[arg(long, value_name = "K")]
    clues: Option<usize>,
    /// Write some clues in a letter, such as 2x+1
    #[arg(long)]
    algebra: bool,
    /// Make open puzzles, which may have several solutions; each says how many
    #[arg(long)]
    allow_multiple: bool,
    #[command(flatten)]
    sheet: SheetOptions,
}

#[derive(clap::Args)]
struct SheetOptions {
    /// Add worked steps to the answers
    #[arg(long)]
    steps: bool,
    /// List the missing numbers under each puzzle, to be crossed off
    #[arg(long)]
    bank: bool,
    /// Leave the pages of answers out
    #[arg(long)]
    no_answers: bool,
    /// The heading of the worksheet
    #[arg(long)]
    title: Option<String>,
}

fn difficulty_help(difficulty: Difficulty) -> Option<&'static str> {
    match difficulty {
        Difficulty::Easy => Some("Only a line's last cell"),
        Difficulty::Medium => Some("Reasoning about candidates or identities"),
        Difficulty::Hard => Some("Combined equations or a trial"),
    }
}

impl Generate {
    pub fn task(self, format: Format) -> Result<Task, Refusal> {
        let SheetOptions {
            steps,
            bank,
            no_answers,
            title,
        } = self.sheet;
        if bank && !matches!(format, Html | Latex) {
            return Err(format!("{format} has no place for --bank; html and latex have").into());
        }
        if steps && matches!(format, Plain | Csv | Svg) {
            let ways = "they print as text, json, html or latex";
            return Err(format!("{format} has no place for --steps; {ways}").into());
        }
        if format == Latex && !(steps || bank || no_answers || self.preset.is_some()) {
            note(
                "these are bare arrays; for a document with answers, pass --steps, or pipe the \
                 text to `durer worksheet --format latex`",
            );
        }
        let job = Job::Generate(job::Generate {
            count: self.count,
            difficulty: self.difficulty,
            clues: self.clues,
            algebra: self.algebra,
            preset: self.preset,
            allow_multiple: self.allow_multiple,
            steps,
            bank,
            no_answers,
            title,
            document: false,
        });
        Ok(Task::new(job, self.order))
    }
}

/// Lay out your own puzzles as a printable sheet with answers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '8 ? ? / ? 5 7 / ? ? ?' | durer worksheet --title Friday
  durer generate 4 --count 2 | durer worksheet --steps --format latex")]
pub struct Worksheet {
    /// A file of puzzles, or - for standard input (the default)
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sheet: SheetOptions,
}

impl Worksheet {
    pub fn task(self) -> Task {
        let SheetOptions {
            steps,
            bank,
            no_answers,
            title,
        } = self.sheet;
        Task::new(
            Job::Worksheet(job::Sheet {
                steps,
                bank,
                no_answers,
                title,
            }),
            self.files,
        )
    }
}
