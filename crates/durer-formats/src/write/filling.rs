//! What each cell of a drawn grid shows.

use std::collections::HashMap;

use durer_core::Value;

use super::frame::Slot;
use crate::entry::Entry;

pub(super) enum Filling<'a> {
    /// A full grid, whose clues are not told from the other cells.
    Plain(&'a [Value]),
    Solution {
        entry: &'a Entry,
        grid: &'a [Value],
    },
    /// The values that are `known`. Other cells show their marks.
    Puzzle {
        entry: &'a Entry,
        known: &'a [Option<Value>],
        labels: HashMap<usize, String>,
    },
}

impl<'a> Filling<'a> {
    pub(super) fn solution(entry: &'a Entry, grid: &'a [Value]) -> Self {
        if entry.puzzle.clues().iter().any(Option::is_some) {
            Self::Solution { entry, grid }
        } else {
            Self::Plain(grid)
        }
    }

    pub(super) fn puzzle(entry: &'a Entry, known: &'a [Option<Value>]) -> Self {
        let mut labels = HashMap::new();
        for &cell in &entry.stars {
            labels.insert(cell, "*".to_owned());
        }
        for (cell, formula) in entry.puzzle.formulas() {
            labels.insert(*cell, entry.show_formula(formula));
        }
        Self::Puzzle {
            entry,
            known,
            labels,
        }
    }

    #[inline]
    pub(super) fn slot(&self, cell: usize) -> Slot<'_> {
        let clue_or_filled = |entry: &Entry, value| match entry.puzzle.clues()[cell] {
            Some(_) => Slot::Clue(value),
            None => Slot::Filled(value),
        };
        match self {
            Self::Plain(grid) => Slot::Plain(grid[cell]),
            Self::Solution { entry, grid } => clue_or_filled(entry, grid[cell]),
            Self::Puzzle {
                entry,
                known,
                labels,
            } => match (known[cell], labels.get(&cell)) {
                (Some(value), _) => clue_or_filled(entry, value),
                (None, Some(label)) => Slot::Label(label),
                (None, None) => Slot::Blank,
            },
        }
    }
}
