//! Turns a PUZZLE argument into puzzles: an order, a file, or standard input.

use std::collections::HashSet;
use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use durer_formats::{Entry, MOST_INPUT_BYTES, ReadOptions, empty_square, read_each, read_number};

use crate::messages::{FLAGS, note, shown};

/// A note is printed once for an input, unless this many others have come since.
const MOST_REMEMBERED_NOTES: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Order(&'a str),
    File(&'a Path),
    Standard,
}

impl<'a> Input<'a> {
    /// An order, a file, or `-`, which is also the default.
    pub fn new(argument: Option<&'a Path>) -> Self {
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match argument.and_then(Path::to_str) {
            Some(digits) if is_number(digits) => Self::Order(digits),
            _ => Self::file(argument),
        }
    }

    /// A file, even if its name is a number, or `-`.
    pub fn file(argument: Option<&'a Path>) -> Self {
        match argument {
            Some(path) if path != Path::new("-") => Self::File(path),
            _ => Self::Standard,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Order(digits) => format!("order {digits}"),
            Self::File(path) => shown(path),
            Self::Standard => "standard input".to_owned(),
        }
    }

    /// Gives the puzzles to `sink` one at a time, each after the notes on how it was read.
    pub fn for_each(
        self,
        options: &ReadOptions,
        mut sink: impl FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        let mut said = HashSet::new();
        let mut take = |entry: Entry| {
            if said.len() > MOST_REMEMBERED_NOTES {
                said.clear();
            }
            for (remark, text) in entry.remarks.iter().zip(&entry.notes) {
                if !said.contains(text) {
                    said.insert(text.clone());
                    note(remark.worded(FLAGS));
                }
            }
            sink(entry)
        };
        if let Self::Order(_) = self {
            let square = empty_square(self.order(options)?, options);
            return take(square.map_err(|cause| anyhow!(cause.worded(FLAGS)))?);
        }
        let mut result = Ok(());
        read_each(&self.name(), &self.bytes()?, options, |entry| {
            result = take(entry);
            if result.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        result
    }

    /// The input's one puzzle, for a `command` that takes no more.
    pub fn only_puzzle(self, options: &ReadOptions, command: &str) -> Result<Entry> {
        let mut only = None;
        self.for_each(options, |entry| match only.replace(entry) {
            Some(_) => bail!(
                "{} holds several puzzles, and {command} takes one",
                self.name()
            ),
            None => Ok(()),
        })?;
        Ok(only.expect("an input without a puzzle is an error"))
    }

    /// The number that the input holds alone.
    pub fn order(self, options: &ReadOptions) -> Result<usize> {
        let order = match self {
            Self::Order(digits) => read_number("", digits.as_bytes(), &ReadOptions::default())?,
            _ => read_number(&self.name(), &self.bytes()?, options)?,
        };
        Ok(usize::try_from(order).unwrap_or(usize::MAX))
    }

    /// At most one byte more than the reader takes, so that it can refuse the rest.
    fn bytes(self) -> Result<Vec<u8>> {
        let unreadable = || format!("cannot read {}", self.name());
        let source: Box<dyn Read> = if let Self::File(path) = self {
            let file = File::open(path).with_context(unreadable)?;
            if file
                .metadata()
                .is_ok_and(|metadata| metadata.len() > MOST_INPUT_BYTES as u64)
            {
                bail!("{} is past the limit of 256 MiB", self.name());
            }
            Box::new(file)
        } else {
            if stdin().is_terminal() {
                let key = if cfg!(windows) {
                    "Ctrl-Z and Enter"
                } else {
                    "Ctrl-D"
                };
                note(format!(
                    "type or paste the input, then press {key} on a new line"
                ));
            }
            Box::new(stdin())
        };
        let mut bytes = Vec::new();
        source
            .take(MOST_INPUT_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .with_context(unreadable)?;
        Ok(bytes)
    }
}
