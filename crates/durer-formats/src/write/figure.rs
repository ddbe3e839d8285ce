//! A figure's definition, which goes out with its cells so that they read back as that figure.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::{Printer, json};
use crate::Entry;

pub(super) fn add_fields(object: &mut Json, entry: &Entry) {
    let shape = entry.puzzle.shape();
    if shape.order().is_some() {
        return;
    }
    object["cells"] = shape.cells().into();
    object["lines"] = json!(shape.listed_lines());
    if let Some(sums) = shape.listed_sums() {
        object["sums"] = json::values(sums);
    }
    if let Some(layout) = &entry.layout {
        object["layout"] = json!(layout);
    }
}

impl<W: Write> Printer<W> {
    /// The lines of text above a figure's cells. A puzzle `keeps_layout` for its solution. An
    /// answer needs the layout only if that prints the cells out of their order.
    pub(super) fn figure_lines(&mut self, entry: &Entry, keeps_layout: bool) -> io::Result<()> {
        let shape = entry.puzzle.shape();
        if shape.order().is_some() {
            return Ok(());
        }
        writeln!(self.out, "cells: {}", shape.cells())?;
        writeln!(
            self.out,
            "lines: {}",
            table(shape.listed_lines(), usize::to_string)
        )?;
        if let Some(sums) = shape.listed_sums() {
            let sums: Vec<String> = sums.iter().map(|&sum| entry.style.show(sum)).collect();
            writeln!(self.out, "sums: {}", sums.join("; "))?;
        }
        if let Some(layout) = &entry.layout
            && (keeps_layout || !layout.iter().flatten().flatten().is_sorted())
        {
            let place =
                |place: &Option<usize>| place.map_or(".".to_owned(), |cell| cell.to_string());
            writeln!(self.out, "layout: {}", table(layout, place))?;
        }
        writeln!(self.out)
    }
}

fn table<T>(rows: &[Vec<T>], word: impl Fn(&T) -> String) -> String {
    let row = |row: &Vec<T>| row.iter().map(&word).collect::<Vec<_>>().join(" ");
    rows.iter().map(row).collect::<Vec<_>>().join("; ")
}
