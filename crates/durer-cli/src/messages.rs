//! Notes and errors on standard error, and the words that the command line has for advice.

use std::fmt::Display;
use std::io::{ErrorKind, Write, stderr};
use std::path::Path;

use anyhow::anyhow;
use durer_core::{Control, Puzzle, Solved};
use durer_formats::{Advice, Entry, Naming, ReadError, Setting, printable};
use terminal_size::{Width, terminal_size_of};
use textwrap::{Options, WordSplitter};

use crate::status::{Interrupted, Status};

pub const FLAGS: Naming = Naming::new(flag, command);

/// `bench` runs every strategy unless `--strategies` names some.
pub const BENCH_FLAGS: Naming = Naming::new(
    |setting| match setting {
        Setting::Strategy(strategy) => format!("--strategies {strategy}"),
        other => flag(other),
    },
    command,
);

fn command(job: &str) -> String {
    format!("`durer {job}`")
}

/// A setting as it would be typed into a shell.
fn flag(setting: &Setting) -> String {
    let Some(value) = setting.value() else {
        return format!("--{}", setting.name());
    };
    let needs_no_quotes =
        |character: char| character.is_alphanumeric() || "-+./,_:".contains(character);
    if value.chars().all(needs_no_quotes) {
        format!("--{} {value}", setting.name())
    } else {
        format!("--{} '{}'", setting.name(), value.replace('\'', r"'\''"))
    }
}

/// A file's name may hold line ends and escape codes.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn note(text: impl Display) {
    let mut note = labelled("note", text);
    // A terminal would wrap a long line in the middle of a word.
    if let Some((Width(columns), _)) = terminal_size_of(stderr()) {
        let options = Options::new(columns.into())
            .break_words(false)
            .word_splitter(WordSplitter::NoHyphenation);
        note = textwrap::fill(&note, options);
    }
    say(&note);
}

fn labelled(label: &str, text: impl Display) -> String {
    let lines: Vec<String> = text.to_string().lines().map(printable).collect();
    format!("{label}: {}", lines.join("\n"))
}

fn say(message: &str) {
    // Nothing is left to tell the user with if standard error is closed.
    let _ = stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn complain(error: &anyhow::Error) -> Status {
    if error.is::<Interrupted>() {
        crate::unanswered::report();
        return Status::Stopped;
    }
    match error.downcast_ref::<ReadError>() {
        Some(error) => say(&labelled("error", error.worded(FLAGS))),
        None => say(&labelled("error", format!("{error:#}"))),
    }
    Status::BadInput
}

/// Adds the ways round it, if the error is the engine's refusal. A construction has no puzzle.
pub fn with_advice(error: anyhow::Error, puzzle: Option<&Puzzle>) -> anyhow::Error {
    with_advice_in(FLAGS, error, puzzle)
}

pub fn with_advice_in(
    naming: Naming,
    error: anyhow::Error,
    puzzle: Option<&Puzzle>,
) -> anyhow::Error {
    let Some(refusal) = error.downcast_ref() else {
        return error;
    };
    let advice: String = Advice::for_error(refusal, puzzle)
        .iter()
        .map(|advice| advice.worded(naming))
        .collect();
    anyhow!("{error:#}{advice}")
}

/// What follows the reason if there is no solution. It is empty if nothing would help.
pub fn advice_after_reason(entry: &Entry, outcome: &Solved, control: &Control) -> String {
    match Advice::for_outcome(entry, outcome, control) {
        Some(advice) => advice.worded(FLAGS),
        None => String::new(),
    }
}

/// Tells the user, if a puzzle in letters is to be answered in any numbers instead.
pub fn in_any_numbers(entry: &Entry, outcome: &Solved) -> Option<Entry> {
    let freed = entry.in_any_numbers(outcome)?;
    note(freed.remarks[0].worded(FLAGS));
    Some(freed)
}

/// The same, for a command that does not solve the puzzle.
pub fn freed(entry: &Entry, control: &Control) -> Option<Entry> {
    entry
        .freed(control)
        .inspect(|freed| note(freed.remarks[0].worded(FLAGS)))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
