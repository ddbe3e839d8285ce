//! A puzzle together with how its author wrote it.

use durer_core::Puzzle;

use crate::advice::Remark;
use crate::number::NumberStyle;

/// Rows of cell numbers, with gaps, for printing a figure.
pub(crate) type Layout = Vec<Vec<Option<usize>>>;

/// A choice that the reader made because the input did not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// The values are 1 to n².
    Normal,
    /// Each 0 is a blank.
    ZeroIsBlank,
    /// 0 is a value, though it might have been meant as a blank.
    ZeroIsValue,
}

/// One puzzle of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle, with its rules settled.
    pub puzzle: Puzzle,
    /// Its title.
    pub title: Option<String>,
    /// What the user should know about how it was read: the `remarks`, in the default words.
    pub notes: Vec<String>,
    /// The same, with their advice as data.
    pub remarks: Vec<Remark>,
    /// The choices that decided its rules.
    pub assumptions: Vec<Assumption>,
    pub(crate) stars: Vec<usize>,
    pub(crate) layout: Option<Layout>,
    pub(crate) style: NumberStyle,
}

impl Entry {
    /// Another puzzle, written in the same way.
    pub(crate) fn with(&self, puzzle: &Puzzle) -> Self {
        Self {
            layout: self.layout.clone(),
            style: self.style,
            ..puzzle.clone().into()
        }
    }
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            title: None,
            notes: Vec::new(),
            remarks: Vec::new(),
            assumptions: Vec::new(),
            stars: Vec::new(),
            layout: None,
            style: NumberStyle::default(),
        }
    }
}
