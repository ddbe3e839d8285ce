//! Turns a PUZZLE argument into puzzles: an order, a shape, a file, or standard input.

use std::collections::HashSet;
use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use durer_core::{NamedShape, Shape};
use durer_formats::{Entry, MOST_INPUT_BYTES, ReadOptions, empty_puzzle, read_each, read_orders};

use crate::messages::{FLAGS, note, shown};

/// A note is printed once for an input, unless this many others have come since.
const MOST_REMEMBERED_NOTES: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Order(&'a str),
    Shape(NamedShape),
    File(&'a Path),
    Standard,
}

impl<'a> Input<'a> {
    /// An order, a named shape unless a file has that name, a file, or `-`, which is also the default.
    pub fn new(argument: Option<&'a Path>) -> Self {
        let is_number =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match argument.and_then(Path::to_str) {
            Some(digits) if is_number(digits) => Self::Order(digits),
            Some(name) if !Path::new(name).exists() => {
                name.parse().map_or(Self::file(argument), Self::Shape)
            }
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
            Self::Shape(name) => name.to_string(),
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
            for remark in &entry.remarks {
                let text = remark.worded(FLAGS);
                if !said.contains(&text) {
                    note(&text);
                    said.insert(text);
                }
            }
            sink(entry)
        };
        if let Some(shape) = self.shape() {
            let empty = empty_puzzle(shape?, options);
            return take(empty.map_err(|cause| anyhow!(cause.worded(FLAGS)))?);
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

    /// `None` if it must be read.
    fn shape(self) -> Option<Result<Shape, durer_core::Error>> {
        match self {
            Self::Order(digits) => Some(Shape::square(order(digits))),
            Self::Shape(name) => Some(Shape::named(name)),
            Self::File(_) | Self::Standard => None,
        }
    }

    /// The orders that the input holds alone.
    pub fn orders(self, options: &ReadOptions) -> Result<Vec<usize>> {
        match self {
            Self::Order(digits) => Ok(vec![order(digits)]),
            Self::Shape(NamedShape::Rectangle { rows, columns }) if rows == columns => {
                Ok(vec![rows])
            }
            Self::Shape(name) => bail!("only squares are constructed; use `durer solve {name}`"),
            Self::File(_) | Self::Standard => {
                let read = read_orders(&self.name(), &self.bytes()?, options)?;
                if let Some(remark) = read.remark {
                    note(remark.worded(FLAGS));
                }
                Ok(read.orders)
            }
        }
    }

    /// At most one byte more than the reader takes, so that it can refuse the rest.
    fn bytes(self) -> Result<Vec<u8>> {
        let unreadable = || format!("cannot read {}", self.name());
        let source: Box<dyn Read> = if let Self::File(path) = self {
            let file = File::open(path).with_context(|| unreadable() + shape_hint(path))?;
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

/// An order that is too large for its type is past every limit.
fn order(digits: &str) -> usize {
    digits.parse().unwrap_or(usize::MAX)
}

/// For a name that was perhaps meant as a shape's.
fn shape_hint(path: &Path) -> &'static str {
    let name = path.to_string_lossy();
    let family = name.split(':').next().unwrap_or_default();
    if ReadOptions::default().set("shape", family).is_ok() {
        " (a shape has a size: 3x5, triangle:4, star:6, hexagon:3 or cube:3)"
    } else {
        ""
    }
}
