//! A puzzle as the text of a puzzle file, which reads back as that puzzle.

use std::fmt;
use std::io::{self, Write};

use durer_core::{Value, Values};

use super::format::Format;
use super::printer::Printer;
use crate::entry::Entry;
use crate::results::FigureResult;
use crate::text::{joined, printable};

/// A puzzle file: the title, the rules, any figure's definition, and the grid.
impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(Vec::new(), Format::Text, false);
        printer
            .puzzle_file(self, &self.puzzle.rules().values)
            .map_err(|_| fmt::Error)?;
        formatter.write_str(String::from_utf8_lossy(&printer.out).trim_end())
    }
}

impl<W: Write> Printer<W> {
    /// `values` is the entry's pool, in the spelling that the file should have.
    pub(super) fn puzzle_file(&mut self, entry: &Entry, values: &Values) -> io::Result<()> {
        let out = &mut self.out;
        if let Some(title) = &entry.title {
            writeln!(out, "title: {}", printable(title))?;
        }
        writeln!(out, "values: {}", entry.pool_rule(values))?;
        let rules = entry.puzzle.rules();
        if rules.repeats {
            writeln!(out, "repeats: yes")?;
        }
        if let Some(sum) = rules.sum {
            writeln!(out, "sum: {}", entry.show(sum))?;
        }
        if let Some(product) = rules.product {
            writeln!(out, "product: {}", entry.show(product))?;
        }
        for condition in &rules.conditions {
            writeln!(out, "rule: {condition}")?;
        }
        if !rules.kinds.is_empty() {
            writeln!(out, "kind: {}", joined(", ", &rules.kinds))?;
        }
        for (key, totals) in [
            ("row-sums", &rules.row_sums),
            ("column-sums", &rules.column_sums),
        ] {
            let total = |&total: &Option<Value>| total.map_or("?".to_owned(), |it| entry.show(it));
            if !totals.is_empty() {
                writeln!(out, "{key}: {}", joined("; ", totals.iter().map(total)))?;
            }
        }
        write_figure(out, entry, LayoutLine::Always)?;
        self.draw_puzzle(entry, entry.puzzle.clues())
    }
}

/// When a figure's definition states its layout.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayoutLine {
    /// For a puzzle, whose solution will be drawn in the same way.
    Always,
    /// For an answer: only if the layout prints the cells out of their order.
    IfNeeded,
}

/// The lines of text above a figure's cells. A square needs none.
pub(super) fn write_figure(
    out: &mut impl Write,
    entry: &Entry,
    layout_line: LayoutLine,
) -> io::Result<()> {
    // Totals show a rectangle by themselves.
    let Some(figure) = FigureResult::of(entry).filter(|_| !entry.puzzle.rules().has_totals())
    else {
        return Ok(());
    };
    if let Some(name) = figure.shape {
        return writeln!(out, "shape: {name}\n");
    }
    writeln!(out, "cells: {}", figure.cells)?;
    writeln!(out, "lines: {}", table(figure.lines, usize::to_string))?;
    if let Some(sums) = figure.sums {
        let sums = joined("; ", sums.iter().map(|&sum| entry.show(sum)));
        writeln!(out, "sums: {sums}")?;
    }
    if let Some(layout) = figure.layout {
        let is_in_order = layout.iter().flatten().flatten().is_sorted();
        if layout_line == LayoutLine::Always || !is_in_order {
            let place = |place: &Option<usize>| match place {
                Some(cell) => cell.to_string(),
                None => ".".to_owned(),
            };
            writeln!(out, "layout: {}", table(layout, place))?;
        }
    }
    writeln!(out)
}

/// Such as `0 1 2; 2 3 4`.
fn table<T>(rows: &[Vec<T>], word: impl Fn(&T) -> String) -> String {
    joined(
        "; ",
        rows.iter().map(|row| joined(" ", row.iter().map(&word))),
    )
}
