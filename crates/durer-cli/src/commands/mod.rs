//! The commands, each with its own options. Most turn those into a task for the job layer.

mod counting;
mod laboratory;
mod manual;
mod solving;
mod teaching;

use clap::Subcommand;
use durer_formats::Format::{self, Csv, Html, Json, Latex, Minizinc, Opb, Plain, Svg, Text};
use durer_formats::job::{Refusal, Status};

use crate::options::{Common, Takes};

#[derive(Subcommand)]
pub enum Command {
    Solve(solving::Solve),
    Count(counting::Count),
    List(solving::List),
    Construct(solving::Construct),
    Check(solving::Check),
    Explain(teaching::Explain),
    Generate(teaching::Generate),
    Worksheet(teaching::Worksheet),
    Estimate(counting::Estimate),
    Merge(counting::Merge),
    Bench(laboratory::Bench),
    Export(laboratory::Export),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// The formats that the command with this name prints in, of which the first is the default,
    /// and the common options that it takes. One that prints no results has no formats.
    pub fn offer(name: &str) -> (Option<&'static [Format]>, Takes) {
        const GRIDS: &[Format] = &[Text, Plain, Json, Csv, Latex, Svg];
        const REPORTS: &[Format] = &[Text, Plain, Json];
        let (formats, takes): (&[Format], _) = match name {
            "solve" | "list" => (GRIDS, Takes::PuzzleAndStrategy),
            "count" => (REPORTS, Takes::PuzzleAndStrategy),
            "construct" => (GRIDS, Takes::Orders),
            "check" | "estimate" => (REPORTS, Takes::Puzzle),
            "explain" => (GRIDS, Takes::Puzzle),
            "generate" => (&[Text, Plain, Json, Csv, Latex, Svg, Html], Takes::Puzzle),
            "worksheet" => (&[Html, Latex], Takes::Puzzle),
            "merge" => (REPORTS, Takes::Nothing),
            "bench" => (&[Text, Plain, Json, Csv, Svg], Takes::PuzzleAndStrategy),
            "export" => (&[Minizinc, Opb, Text, Plain], Takes::PuzzleAndStrategy),
            _ => return (None, Takes::Nothing),
        };
        (Some(formats), takes)
    }

    /// `definition` gives the whole command line, for the commands that describe it.
    pub fn run(
        self,
        common: &Common,
        definition: fn() -> clap::Command,
    ) -> Result<Status, Refusal> {
        let task = match self {
            Self::Solve(command) => command.task(),
            Self::Count(command) => command.task(),
            Self::List(command) => command.task(),
            Self::Construct(command) => command.task(),
            Self::Check(command) => command.task(),
            Self::Explain(command) => command.task(common.format),
            Self::Generate(command) => command.task(common.format)?,
            Self::Worksheet(command) => command.task(),
            Self::Estimate(command) => command.task(),
            Self::Merge(command) => command.task(),
            Self::Bench(command) => command.task(),
            Self::Export(command) => command.task(common.format),
            Self::Completions(command) => {
                return command.print(definition()).map_err(Refusal::Output);
            }
            Self::Man(command) => return command.print(definition()).map_err(Refusal::Output),
        };
        task.run(common)
    }
}
