//! Notes and errors on standard error, and the words that the command line has for advice.

use std::fmt::Display;
use std::io::{ErrorKind, Write, stderr};
use std::path::Path;

use durer_formats::job::{Refusal, Status};
use durer_formats::{Naming, Setting, printable};
use terminal_size::{Width, terminal_size_of};
use textwrap::{Options, WordSplitter};

use crate::{progress, unanswered};

pub const FLAGS: Naming = Naming::new(flag, command).options(|name| format!("--{name}"));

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
    progress::aside(|| _ = stderr().write_all(format!("{message}\n").as_bytes()));
}

/// Tells the user of a refusal, and returns the status to end with.
pub fn complain(refusal: &Refusal) -> Status {
    if is_closed_pipe(refusal) {
        return Status::Done;
    }
    if let Refusal::Stopped(_) = refusal {
        unanswered::print_json();
    }
    match refusal.status() {
        Status::BadInput => say(&labelled("error", refusal.worded(FLAGS))),
        _ => note(refusal.worded(FLAGS)),
    }
    refusal.status()
}

pub fn is_closed_pipe(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::Output(error) if error.kind() == ErrorKind::BrokenPipe)
}
