//! A grid as every format sees it: a frame, and then rows of cells.

use durer_core::{NamedShape, Value};

use crate::entry::Entry;
use crate::number::NumberStyle;

/// What a format must know of a grid before its first row.
pub(super) struct Frame {
    pub rows: usize,
    pub columns: usize,
    /// The characters in the widest cell, or 0 in a format that does not align its cells.
    pub width: usize,
    pub style: NumberStyle,
    /// It is a square, a rectangle or a cube, whose cells are tiles side by side.
    pub is_ruled: bool,
    /// No two cells of a row are next to each other, as in a hexagon.
    pub staggered: bool,
}

impl Frame {
    /// A figure with no layout is one row.
    pub(super) fn new(entry: &Entry, width: usize) -> Self {
        let shape = entry.shape();
        let is_block = matches!(
            shape.name(),
            Some(NamedShape::Rectangle { .. } | NamedShape::Cube { .. })
        );
        let mut frame = Self {
            rows: 1,
            columns: shape.cells(),
            width,
            style: entry.style,
            is_ruled: shape.order().is_some() || is_block,
            staggered: false,
        };
        if let Some(layout) = &entry.layout {
            let has_gaps = |row: &Vec<_>| row.windows(2).all(|pair| pair.contains(&None));
            frame.rows = layout.len();
            frame.columns = layout.iter().map(Vec::len).fold(0, usize::max);
            frame.staggered = layout.iter().all(has_gaps);
        } else if let Some(order) = shape.order() {
            frame.rows = order;
            frame.columns = order;
        }
        frame
    }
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
    /// The total of a row or a column, unless that is free.
    Total(Option<Value>),
}

impl Slot<'_> {
    #[inline]
    pub fn value(self) -> Option<Value> {
        match self {
            Self::Plain(value) | Self::Clue(value) | Self::Filled(value) => Some(value),
            Self::Total(total) => total,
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
            Self::Blank | Self::Total(None) => "?".to_owned(),
            Self::Label(label) => label.to_owned(),
            Self::Plain(value)
            | Self::Clue(value)
            | Self::Filled(value)
            | Self::Total(Some(value)) => style.show(value),
        }
    }

    pub fn is_clue(self) -> bool {
        matches!(self, Self::Clue(_))
    }

    /// The characters that it takes in a picture, where a fraction is as wide as its longer part.
    pub fn stacked_width(self, style: NumberStyle) -> usize {
        match self.value().and_then(|value| style.stacked(value)) {
            Some(it) => it.whole.len() + digits(it.numerator.max(it.denominator)),
            None => self.width(style),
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
