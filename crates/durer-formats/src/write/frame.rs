//! A grid as every format sees it: a frame, and then rows of cells.

use durer_core::Value;

use crate::number::NumberStyle;

/// What a format must know of a grid before its first row.
pub(super) struct Frame {
    pub rows: usize,
    pub columns: usize,
    /// The characters in the widest cell, or 0 in a format that does not align its cells.
    pub width: usize,
    pub style: NumberStyle,
    pub is_square: bool,
    /// No two cells of a row are next to each other, as in a hexagon.
    pub staggered: bool,
}

/// What is drawn at one place of a grid.
#[derive(Clone, Copy)]
pub(super) enum Slot<'a> {
    /// A gap in a figure's layout.
    Absent,
    Blank,
    /// A star or a formula.
    Label(&'a str),
    /// A value, in a grid that does not tell clues from filled cells.
    Plain(Value),
    Clue(Value),
    Filled(Value),
}

impl Slot<'_> {
    #[inline]
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Plain(value) | Self::Clue(value) | Self::Filled(value) => Some(value),
            Self::Absent | Self::Blank | Self::Label(_) => None,
        }
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        self.value()?.as_integer()
    }

    pub fn text(self, style: NumberStyle) -> String {
        match self {
            Self::Absent => String::new(),
            Self::Blank => "?".to_owned(),
            Self::Label(label) => label.to_owned(),
            Self::Plain(value) | Self::Clue(value) | Self::Filled(value) => style.show(value),
        }
    }

    /// The characters in its text.
    #[inline]
    pub fn width(self, style: NumberStyle) -> usize {
        match self.integer() {
            Some(integer) => digits(integer.unsigned_abs()) + usize::from(integer < 0),
            None => self.text(style).chars().count(),
        }
    }
}

#[inline]
pub(super) fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}
