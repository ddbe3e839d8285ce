//! The command line as a whole.
//!
//! A common option may stand before the command's name, so it is defined once, for all of them.
//! Each command then hides and refuses those that it does not use.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser};
use durer_formats::Format;

use crate::commands::Command;
use crate::options::{Common, format_option};

/// Solves, counts and lists magic squares.
#[derive(Parser)]
#[command(
    name = "durer",
    version,
    max_term_width = 100,
    help_template = OVERVIEW,
    after_help = EXAMPLES,
    disable_help_flag = true
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

const OVERVIEW: &str = "\
{about}

{usage-heading} {usage}

Commands:
{subcommands}

`durer COMMAND --help` shows a command's options, and `durer --version` the version.{after-help}";

const EXAMPLES: &str = "\
Examples:
  echo '16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1' | durer solve
  durer count 5
  durer list 4 --distinct --sorted

Exit status: 0 done; 1 no solution, or not valid; 2 bad input or usage; 3 stopped.
After Ctrl-C, it prints what it knows and then ends by that signal.";

pub fn definition() -> clap::Command {
    let program = Arguments::command();
    let common = Vec::from_iter(program.get_arguments().cloned());
    // An option of a command takes the place of the common one with the same name.
    let program = program.mut_subcommands(|command| {
        let (formats, takes) = Command::offer(command.get_name());
        let unused = common.iter().filter(|option| !takes.includes(option));
        command
            .args(unused.map(|option| option.clone().global(false).hide(true)))
            .arg(format_option(formats.unwrap_or(Format::ALL)).hide(formats.is_none()))
    });
    program.arg(
        Arg::new("help")
            .short('h')
            .long("help")
            .global(true)
            .action(ArgAction::HelpShort)
            .help("Print help; `durer help COMMAND` tells more")
            .display_order(usize::MAX),
    )
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    let mut program = definition();
    let matches = program.try_get_matches_from_mut(arguments)?;
    match unused_option(&program, &matches).or_else(|| unfit_format(&matches)) {
        Some(message) => Err(clap::Error::raw(ErrorKind::UnknownArgument, message)),
        None => Arguments::from_arg_matches(&matches),
    }
}

/// A format that stands before the command's name has not been held against that command's own.
fn unfit_format(matches: &ArgMatches) -> Option<String> {
    let (formats, _) = Command::offer(matches.subcommand_name()?);
    let names = Vec::from_iter(formats?.iter().map(Format::to_string));
    let is_unfit = !formats?.contains(matches.get_one("format")?);
    is_unfit.then(|| format!("this command prints as {}\n", names.join(", ")))
}

/// The complaint about the first option that was given, and that the command would ignore.
fn unused_option(program: &clap::Command, matches: &ArgMatches) -> Option<String> {
    let name = matches.subcommand_name()?;
    let takes = |name: &str, option: &Arg| Command::offer(name).1.includes(option);
    let is_given = |option: &Arg| {
        matches.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let mut options = program.get_arguments();
    let option = options.find(|option| !takes(name, option) && is_given(option))?;
    let names = program.get_subcommands().map(clap::Command::get_name);
    let users = Vec::from_iter(names.filter(|other| takes(other, option)));
    Some(format!(
        "`durer {name}` does not use --{}, which is for `durer {}`\n",
        option.get_long()?,
        users.join("`, `")
    ))
}
