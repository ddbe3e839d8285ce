//! Reads puzzles under the caller's keywords, and words messages in those keywords.

use std::collections::BTreeMap;

use durer_core::{Extreme, Shape};
use durer_formats::results::FigureResult;
use durer_formats::{Entry, InputFormat, Naming, ReadOptions, Remark, Setting, empty_puzzle, read};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// As in `_grid.py`. Only a picture tells clues from the other cells, so a frame needs no more.
const MOST_DRAWN_CELLS: usize = 2500;

pub(crate) const KEYWORDS: Naming = Naming::new(keyword, |job| match job.split_once(' ') {
    Some((name, order)) => format!("durer.{name}({order})"),
    None => format!("durer.{job}()"),
});

fn keyword(setting: &Setting) -> String {
    let name = setting.name().replace('-', "_");
    match (setting, setting.value()) {
        (Setting::State(folder), _) => format!("--state {folder} to the command `durer count`"),
        (Setting::Seed(seed), _) => format!("seed={seed}"),
        (Setting::Repeats | Setting::DecimalComma, _) => format!("{name}=True"),
        (_, Some(value)) => format!("{name}={value:?}"),
        (_, None) => format!("{name}=..."),
    }
}

pub(crate) fn worded(remark: Remark) -> String {
    remark.worded(KEYWORDS)
}

/// The rules, and the options that settle how a text is read.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Reading {
    values: Option<String>,
    sum: Option<String>,
    kind: Option<String>,
    repeats: bool,
    blank: Vec<String>,
    input_format: Option<String>,
    shape: Option<String>,
    lines: Option<String>,
    decimal_comma: bool,
    encoding: Option<String>,
}

impl Reading {
    pub(crate) fn extreme(&self) -> Option<Extreme> {
        self.sum.as_deref()?.parse().ok()
    }

    pub(crate) fn options(&self) -> Result<ReadOptions, String> {
        let mut options = ReadOptions::default().decimal_comma(self.decimal_comma);
        options.blanks = self.blank.clone();
        if let Some(name) = &self.input_format {
            let format = name.parse::<InputFormat>();
            options.format = format.map_err(|error| format!("input_format: {error}"))?;
        }
        let refused = |keyword: &str, cause| format!("{keyword}: {}", worded(cause));
        if let Some(label) = &self.encoding {
            options = options
                .encoding(label)
                .map_err(|it| refused("encoding", it))?;
        }
        if let Some(name) = &self.shape {
            options = options.shape(name).map_err(|it| refused("shape", it))?;
        }
        if let Some(range) = &self.lines {
            options = options.lines(range).map_err(|it| refused("lines", it))?;
        }
        let sum = if self.extreme().is_some() {
            &None
        } else {
            &self.sum
        };
        let repeats = self.repeats.then(|| "yes".to_owned());
        for (rule, text) in [
            ("values", &self.values),
            ("sum", sum),
            ("kind", &self.kind),
            ("repeats", &repeats),
        ] {
            if let Some(text) = text {
                options = options.rule(rule, text).map_err(|it| refused(rule, it))?;
            }
        }
        Ok(options)
    }
}

/// A puzzle as the caller gave it.
pub(crate) struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub(crate) fn entries(&self, options: &ReadOptions) -> Result<Vec<Entry>, String> {
        if let Some(name) = str::from_utf8(&self.bytes)
            .ok()
            .and_then(|it| it.parse().ok())
        {
            let shape = Shape::named(name).map_err(|error| error.to_string())?;
            return Ok(vec![empty_puzzle(shape, options).map_err(worded)?]);
        }
        read(&self.name, &self.bytes, options).map_err(|error| error.worded(KEYWORDS))
    }

    pub(crate) fn only_entry(&self, options: &ReadOptions) -> Result<Entry, String> {
        match <[Entry; 1]>::try_from(self.entries(options)?) {
            Ok([entry]) => Ok(entry),
            Err(all) => Err(format!(
                "{} holds {} puzzles; to choose one, pass lines=\"FIRST-LAST\"",
                self.name,
                all.len()
            )),
        }
    }
}

/// The entry as a JSON puzzle. A grid keeps it, to be drawn and to be passed back.
pub(crate) fn frame(entry: &Entry) -> Json {
    let puzzle = &entry.puzzle;
    let mut frame = match puzzle.shape().order() {
        Some(order) => json!({ "shape": format!("{order}x{order}") }),
        None => json!(FigureResult::of(entry)),
    };
    let cells = puzzle.clues().iter().enumerate().take(MOST_DRAWN_CELLS);
    let clues: BTreeMap<_, _> = cells.filter(|(_, clue)| clue.is_some()).collect();
    frame["clues"] = json!(clues);
    frame["rules"] = json!(puzzle.rules());
    frame
}
