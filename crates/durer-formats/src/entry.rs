//! A puzzle together with how its author wrote it.

use durer_core::{Formula, Puzzle, Shape, Value};

use crate::advice::Remark;
use crate::number::NumberStyle;
use crate::shapes::layout;

/// Rows of cell numbers, with gaps, for printing a figure.
pub(crate) type Layout = Vec<Vec<Option<usize>>>;

/// A choice that the reader made because the input did not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// The values are 1 to n².
    Normal,
    /// The values are any numbers, since a clue or the sum shows that they are not 1 to n².
    AnyNumbers,
    /// The values are the positive integers, since the lines share a product.
    PositiveIntegers,
    /// Some rule was read from a sentence.
    FromSentence,
    /// Each `x` is a blank, and not one unknown.
    CrossIsBlank,
    /// Each 0 is a blank.
    ZeroIsBlank,
    /// 0 is a value, though it might have been meant as a blank.
    ZeroIsValue,
}

/// One puzzle of a file.
///
/// It parses from a text that holds one puzzle in any form, and displays as a puzzle file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle, with its rules settled.
    pub puzzle: Puzzle,
    /// Its title.
    pub title: Option<String>,
    /// What the user should know about how it was read.
    pub remarks: Vec<Remark>,
    /// The choices that decided its rules.
    pub assumptions: Vec<Assumption>,
    pub(crate) stars: Vec<usize>,
    pub(crate) layout: Option<Layout>,
    pub(crate) style: NumberStyle,
}

impl Entry {
    /// The shape as it is drawn.
    pub fn shape(&self) -> &Shape {
        self.puzzle.shape().plain()
    }

    /// The cells that are marked with `*`, in reading order.
    pub fn stars(&self) -> &[usize] {
        &self.stars
    }

    /// Whether it asks about some cells: its stars, its letters, or else its only blank.
    pub fn has_marks(&self) -> bool {
        !self.stars.is_empty() || !self.puzzle.formulas().is_empty() || self.only_blank().is_some()
    }

    pub(crate) fn only_blank(&self) -> Option<usize> {
        let clues = self.puzzle.clues();
        let mut blanks = (0..clues.len()).filter(|&cell| clues[cell].is_none());
        blanks.next().filter(|_| blanks.next().is_none())
    }

    /// Where a figure's cells are drawn, if it has a name or its author said: rows of cell numbers, with gaps.
    pub fn layout(&self) -> Option<&[Vec<Option<usize>>]> {
        self.layout.as_deref()
    }

    /// A value as the author would write it: `3/2`, `1.5` or `1,5`.
    pub fn show(&self, value: Value) -> String {
        self.style.show(value)
    }

    /// A formula as the author would write it, such as `2x-y/3+1`.
    pub fn show_formula(&self, formula: &Formula) -> String {
        self.style.show_formula(formula)
    }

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
            layout: layout(puzzle.shape().plain()),
            puzzle,
            title: None,
            remarks: Vec::new(),
            assumptions: Vec::new(),
            stars: Vec::new(),
            style: NumberStyle::default(),
        }
    }
}
