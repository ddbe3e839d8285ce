//! The `durer` command: options, files, progress and exit status.

mod commands;
mod input;
mod messages;
mod options;
mod progress;
mod records;
mod resume;
mod session;
mod signals;
mod status;
mod store;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use durer_formats::printable;

use commands::Command;
use options::Common;
use status::Status;

/// Solves, counts and lists magic squares.
#[derive(Parser)]
#[command(name = "durer", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "\
Examples:
  echo '16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1' | durer solve
  durer count 5
  durer list 4 --distinct --sorted

Exit status: 0 done; 1 no solution, or not valid; 2 bad input or usage; 3 stopped.";

fn definition() -> clap::Command {
    Command::with_own_formats(Arguments::command())
}

fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    Arguments::from_arg_matches(&definition().try_get_matches_from(arguments)?)
}

fn main() -> ExitCode {
    let Arguments { command, common } = parse(std::env::args_os()).unwrap_or_else(|error| {
        // The message quotes arguments, which may be file names from anywhere.
        let shown = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        parse(shown.map(OsString::from))
            .err()
            .unwrap_or(error)
            .exit()
    });
    let status = match command.run(&common, definition) {
        Ok(status) => status,
        Err(error) if messages::is_closed_pipe(&error) => Status::Done,
        Err(error) => messages::complain(&error),
    };
    ExitCode::from(status as u8)
}
