//! A figure as text states it, in lines above its cells: by a name, as in `shape: hexagon`, or so:
//!
//! ```text
//! cells: 6
//! lines: 0 1 3; 0 2 5; 3 4 5
//! layout: . . 0; . 1 . 2; 3 . 4 . 5
//! ```

use durer_core::{Limit, Shape, Value};

use super::error::{Fault, span_of};
use super::rules::Stated;
use crate::entry::Layout;
use crate::shapes::Family;
use crate::text::quoted;

/// Every cell may have a gap beside it.
pub(super) const LONGEST_LAYOUT_SIDE: usize = 2 * Limit::Shape.most() as usize;
pub(super) const LAYOUT_TOO_LARGE: &str = "the layout is past the limit of 20,000 rows and columns";

#[derive(Clone, Copy)]
enum Key {
    Cells,
    Lines,
    Sums,
    Layout,
    Shape,
}

#[derive(Clone, Copy)]
pub(super) struct FigureLine<'a> {
    key: Key,
    value: &'a str,
    pub whole: &'a str,
}

impl<'a> FigureLine<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let keys = [
            ("cells:", Key::Cells),
            ("lines:", Key::Lines),
            ("sums:", Key::Sums),
            ("layout:", Key::Layout),
            ("shape:", Key::Shape),
        ];
        // A spreadsheet pads the line with empty cells.
        let whole = line.trim().trim_end_matches([',', '\t']);
        keys.into_iter().find_map(|(name, key)| {
            let (start, value) = whole.split_at_checked(name.len())?;
            let is_key =
                start == name || matches!(key, Key::Shape) && start.eq_ignore_ascii_case(name);
            let value = value.trim();
            is_key.then_some(Self { key, value, whole })
        })
    }
}

/// The figure lines that have been seen since the last rows.
#[derive(Default)]
pub(super) struct FigureLines<'a>([Option<FigureLine<'a>>; 5]);

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Known {
        shape: Shape,
        layout: Option<Layout>,
    },
    /// Its rows will show its size.
    OfFamily(Family),
}

impl Figure {
    /// `None` if the text names no shape, and an error if the shape cannot have that size.
    pub(super) fn named(text: &str) -> Option<Result<Self, String>> {
        if let Ok(family) = text.parse() {
            return Some(Ok(Self::OfFamily(family)));
        }
        let shape = Shape::named(text.parse().ok()?).map_err(|error| error.to_string());
        Some(shape.map(|shape| Self::Known {
            shape,
            layout: None,
        }))
    }
}

impl<'a> FigureLines<'a> {
    /// Returns the earlier line that this one replaces.
    pub(super) fn add(&mut self, line: FigureLine<'a>) -> Option<FigureLine<'a>> {
        self.0[line.key as usize].replace(line)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = FigureLine<'a>> {
        self.0.into_iter().flatten()
    }

    fn value(&self, key: Key) -> Option<&'a str> {
        self.0[key as usize].map(|line| line.value)
    }

    /// The figure, if it is named, or both its cells and its lines are stated. `text` holds the lines.
    pub(super) fn figure(&self, text: &str) -> Result<Option<Figure>, Fault> {
        let fault = |part: &str, cause: String| Fault::new(span_of(text, part), cause);
        let (Some(cells), Some(lines)) = (self.value(Key::Cells), self.value(Key::Lines)) else {
            let name = self
                .value(Key::Shape)
                .unwrap_or_default()
                .trim_matches([';', ',', '"']);
            let named = Figure::named(name).transpose();
            let named = named.map_err(|cause| fault(name, cause))?;
            let own = [Key::Lines, Key::Sums, Key::Layout].map(|key| self.value(key));
            if let (Some(_), Some(own)) = (&named, own.into_iter().flatten().next()) {
                let cause = "a named shape has its own lines, sums and layout";
                return Err(fault(own, cause.to_owned()));
            }
            return Ok(named);
        };
        let number = |word: &str| {
            word.parse()
                .map_err(|_| fault(word, format!("{} is no cell number", quoted(word))))
        };
        let cells = number(cells)?;
        let members = table(lines)
            .map(|line| line.map(number).collect())
            .collect::<Result<_, _>>()?;
        let sum = |word: &str| {
            Stated::default()
                .number(word.trim())
                .map_err(|cause| fault(word, cause))
        };
        let sums: Option<Result<Vec<Value>, Fault>> = self
            .value(Key::Sums)
            .map(|sums| sums.split(';').take(LONGEST_LAYOUT_SIDE).map(sum).collect());
        let shape = Shape::figure(cells, members, sums.transpose()?)
            .map_err(|error| fault(lines, error.to_string()))?;

        let Some(rows) = self.value(Key::Layout) else {
            return Ok(Some(Figure::Known {
                shape,
                layout: None,
            }));
        };
        let place = |word: &str| {
            if word == "." {
                Ok(None)
            } else {
                number(word).map(Some)
            }
        };
        let layout = table(rows)
            .map(|row| row.map(place).collect())
            .collect::<Result<_, _>>()?;
        check_layout(&layout, cells).map_err(|cause| fault(rows, cause))?;
        Ok(Some(Figure::Known {
            shape,
            layout: Some(layout),
        }))
    }
}

/// Words in rows that `;` separates. What is cut off here is past a limit that is tested later.
fn table(text: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    text.split(';')
        .take(LONGEST_LAYOUT_SIDE + 1)
        .map(|row| row.split_whitespace().take(LONGEST_LAYOUT_SIDE + 1))
}

pub(super) fn check_layout(layout: &Layout, cells: usize) -> Result<(), String> {
    if layout
        .iter()
        .map(Vec::len)
        .chain([layout.len()])
        .any(|side| side > LONGEST_LAYOUT_SIDE)
    {
        return Err(LAYOUT_TOO_LARGE.to_owned());
    }
    let mut placed: Vec<usize> = layout
        .iter()
        .flatten()
        .flatten()
        .copied()
        .take(cells + 1)
        .collect();
    placed.sort_unstable();
    if !placed.into_iter().eq(0..cells) {
        return Err(format!(
            "the layout must place each of the cells 0 to {} once",
            cells - 1
        ));
    }
    Ok(())
}
