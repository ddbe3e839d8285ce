//! The commands for teachers: `explain`, `generate` and `worksheet`.

use std::path::PathBuf;

use durer_core::Difficulty;
use durer_formats::Format::{self, Csv, Json, Latex, Plain, Svg, Text};
use durer_formats::job::{self, Job, Refusal};

use crate::messages::note;
use crate::options::described;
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
    #[arg(long, value_name = "K")]
    count: Option<usize>,
    /// What it takes to solve them; several grades share the set [default: easy, or with --clues
    /// or --algebra the easiest that can be found]
    #[arg(long, value_name = "GRADE,...", value_delimiter = ',')]
    #[arg(value_parser = described(Difficulty::ALL, grade_help))]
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

impl Generate {
    pub fn task(self, format: Format) -> Result<Task, Refusal> {
        if self.steps && matches!(format, Plain | Csv | Svg) {
            let ways = "they print as text, json, html or latex";
            return Err(format!("{format} has no place for --steps; {ways}").into());
        }
        if format == Latex && !self.steps {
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
            steps: self.steps,
            title: self.title,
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
    /// Put worked steps on the answer pages
    #[arg(long)]
    steps: bool,
    /// The heading of the sheet
    #[arg(long)]
    title: Option<String>,
}

impl Worksheet {
    pub fn task(self) -> Task {
        let (steps, title) = (self.steps, self.title);
        Task::new(Job::Worksheet(job::Sheet { steps, title }), self.files)
    }
}
