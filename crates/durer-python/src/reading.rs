//! Reads puzzles under the caller's keywords, and words messages in those keywords.

use std::collections::BTreeMap;

use durer_core::{Extreme, Shape};
use durer_formats::results::FigureResult;
use durer_formats::{Entry, Naming, ReadOptions, Remark, Setting, empty_puzzle, read};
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
        (Setting::Repeats | Setting::DecimalComma | Setting::Totals, _) => format!("{name}=True"),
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
    row_sums: Option<String>,
    column_sums: Option<String>,
    blank: Vec<String>,
    input_format: Option<String>,
    shape: Option<String>,
    lines: Option<String>,
    columns: Option<String>,
    totals: bool,
    sheet: Option<String>,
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
        options.totals = self.totals;
        let sum = self.sum.clone().filter(|_| self.extreme().is_none());
        for (name, text) in [
            ("input-format", &self.input_format),
            ("encoding", &self.encoding),
            ("shape", &self.shape),
            ("lines", &self.lines),
            ("columns", &self.columns),
            ("sheet", &self.sheet),
            ("values", &self.values),
            ("sum", &sum),
            ("kind", &self.kind),
            ("repeats", &self.repeats.then(|| "yes".to_owned())),
            ("row-sums", &self.row_sums),
            ("column-sums", &self.column_sums),
        ] {
            if let Some(text) = text {
                let refused = |cause| format!("{}: {}", name.replace('-', "_"), worded(cause));
                options = options.set(name, text).map_err(refused)?;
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
    let mut frame = match entry.shape().order() {
        Some(order) => json!({ "shape": format!("{order}x{order}") }),
        None => json!(FigureResult::of(entry)),
    };
    let cells = puzzle.clues().iter().enumerate().take(MOST_DRAWN_CELLS);
    let clues: BTreeMap<_, _> = cells.filter(|(_, clue)| clue.is_some()).collect();
    frame["clues"] = json!(clues);
    frame["rules"] = json!(puzzle.rules());
    frame
}
