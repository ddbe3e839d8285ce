//! Grids that are serialized as they are read, so that none is ever copied or built whole.

use std::borrow::Cow;
use std::collections::HashMap;

use durer_core::{Construction, Formula, Puzzle, Value};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::entry::Entry;
use crate::number::NumberStyle;

/// A square as an array of rows, or any other shape as one flat array. A blank is `null`.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Layout")]
pub struct Grid<'a> {
    cells: Cells<'a>,
    order: Option<usize>,
    /// For formulas only: values have one spelling in JSON.
    style: NumberStyle,
}

#[derive(Clone, Debug)]
enum Cells<'a> {
    Values(Cow<'a, [Value]>),
    Formulas(Vec<Formula>),
    Clues(&'a Puzzle),
    Constructed(&'a Construction),
}

impl<'a> Grid<'a> {
    fn new(entry: &Entry, cells: Cells<'a>) -> Self {
        Self {
            cells,
            order: entry.shape().order(),
            style: entry.style.for_programs(),
        }
    }

    pub(super) fn of_values(entry: &Entry, values: impl Into<Cow<'a, [Value]>>) -> Self {
        Self::new(entry, Cells::Values(values.into()))
    }

    pub(super) fn of_formulas(entry: &Entry, formulas: Vec<Formula>) -> Self {
        Self::new(entry, Cells::Formulas(formulas))
    }

    pub(super) fn of_clues(entry: &'a Entry) -> Self {
        Self::new(entry, Cells::Clues(&entry.puzzle))
    }

    pub(super) fn constructed(square: &'a Construction) -> Self {
        Self {
            cells: Cells::Constructed(square),
            order: Some(square.order()),
            style: NumberStyle::default(),
        }
    }

    /// Lays out `count` cells, each of which `cell` makes when its turn comes.
    fn lay_out<S: Serializer, C: Serialize>(
        &self,
        serializer: S,
        count: usize,
        cell: impl Fn(usize) -> C,
    ) -> Result<S::Ok, S::Error> {
        let Some(order) = self.order else {
            return serializer.collect_seq((0..count).map(cell));
        };
        let cell = &cell;
        let row = |start: usize| Lazy(move || (start..start + order).map(cell));
        serializer.collect_seq((0..order).map(|index| row(index * order)))
    }
}

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.cells {
            Cells::Values(ref values) => {
                self.lay_out(serializer, values.len(), |cell| values[cell])
            }
            Cells::Formulas(ref formulas) => self.lay_out(serializer, formulas.len(), |cell| {
                self.style.show_formula(&formulas[cell])
            }),
            Cells::Clues(puzzle) => {
                let formulas = puzzle.formulas().iter();
                let formulas: HashMap<_, _> = formulas.map(|(cell, tie)| (*cell, tie)).collect();
                self.lay_out(serializer, puzzle.clues().len(), |cell| {
                    match (puzzle.clues()[cell], formulas.get(&cell)) {
                        (Some(value), _) => Clue::Value(value),
                        (None, Some(formula)) => Clue::Formula(self.style.show_formula(formula)),
                        (None, None) => Clue::Blank,
                    }
                })
            }
            Cells::Constructed(square) => {
                let row = |row: usize| Lazy(move || square.row(row));
                serializer.collect_seq((0..square.order()).map(row))
            }
        }
    }
}

/// A square as an array of rows, or any other shape as one array of cells.
#[derive(JsonSchema)]
#[schemars(untagged, rename = "Grid")]
#[expect(dead_code, reason = "it only describes the JSON")]
enum Layout {
    Rows(Vec<Vec<Clue>>),
    Flat(Vec<Clue>),
}

/// A number, a formula such as `2x+1`, or `null` for a blank.
#[derive(Serialize, JsonSchema)]
#[serde(untagged, rename = "Cell")]
enum Clue {
    Value(Value),
    Formula(String),
    Blank,
}

/// A sequence that is made only when it is serialized.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(items) = self;
        serializer.collect_seq(items())
    }
}
