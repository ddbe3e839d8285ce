//! The `durer` command: options, files, progress and exit status.
//!
//! It is a library only so that the Python package can hold the command too.

#![doc(hidden)]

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
mod unanswered;

use std::ffi::OsString;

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

Exit status: 0 done; 1 no solution, or not valid; 2 bad input or usage; 3 stopped.
After Ctrl-C, it prints what it knows and then ends by that signal.";

fn definition() -> clap::Command {
    Command::with_own_formats(Arguments::command())
}

fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    Arguments::from_arg_matches(&definition().try_get_matches_from(arguments)?)
}

/// Returns the exit status. It takes over the process's signals and threads, and may end it.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let Arguments { command, common } = parse(arguments.iter().cloned()).unwrap_or_else(|error| {
        // The message quotes arguments, which may be file names from anywhere.
        let shown = arguments
            .iter()
            .map(|argument| printable(&argument.to_string_lossy()));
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
    signals::pass_on_ctrl_c();
    status as u8
}
