//! The result of `generate`: puzzle files, pictures, and a printable worksheet.

use std::io::{self, Write};

use durer_core::{Difficulty, Kind, Puzzle, Value, Values, check};
use serde_json::json;

use super::svg::escaped;
use super::words::capitalised;
use super::{Format, Printer, figure, json};
use crate::{Entry, Setting, printable};

/// 176 mm by 245 mm is inside the margins of both A4 and Letter.
const STYLE: &str = "\
@page { margin: 15mm; }
body { font: 11pt/1.4 Helvetica, Arial, sans-serif; color: #000; max-width: 176mm; margin: 0 auto; print-color-adjust: exact; }
section + section { break-before: page; }
@media screen { section { margin: 10mm 0 20mm; } }
h1 { font-size: 18pt; margin: 0 0 2mm; overflow-wrap: anywhere; }
p { margin: 0 0 2mm; }
.name { display: flex; gap: 8mm; margin: 4mm 0; }
.name span { flex: 2; border-bottom: 1px solid; }
.name span + span { flex: 1; }
.grids { display: grid; grid-template-columns: repeat(var(--across), 1fr); gap: 3mm; justify-items: center; margin-top: 4mm; }
figure { margin: 0; width: var(--side); break-inside: avoid; }
figcaption { font-weight: bold; }
svg { display: block; width: 100%; max-height: var(--side); }
small { color: #555; }";

type Made = [(Puzzle, Vec<Value>)];

impl<W: Write> Printer<W> {
    /// Prints new puzzles with their solutions. `template` is the empty puzzle, with the title.
    pub fn generated(
        &mut self,
        template: &Entry,
        made: &Made,
        difficulty: Difficulty,
        seed: u64,
    ) -> io::Result<()> {
        if self.format == Format::Html {
            return self.worksheet(template, made, difficulty, seed);
        }
        for (number, (puzzle, grid)) in (1..).zip(made) {
            let entry = template.with(puzzle);
            self.separate()?;
            if self.format == Format::Json {
                let mut fields = json!({"difficulty": difficulty.name(), "seed": seed, "rules": json::rules(puzzle.rules())});
                figure::add_fields(&mut fields, &entry);
                self.object_and(&fields, "puzzle")?;
                self.puzzle(&entry, puzzle.clues())?;
                self.out.write_all(b",\"solution\":")?;
                self.solution(&entry, grid)?;
                self.out.write_all(b"}\n")?;
                continue;
            }
            if self.format == Format::Text {
                writeln!(
                    self.out,
                    "title: {} {number} ({})\n{}",
                    printable(template.title.as_deref().unwrap_or("Puzzle")),
                    difficulty.name(),
                    rule_lines(&entry)
                )?;
                self.figure_lines(&entry, true)?;
            }
            self.puzzle(&entry, puzzle.clues())?;
        }
        if self.format == Format::Text && !made.is_empty() {
            let seed = (self.naming.setting)(&Setting::Seed(seed));
            let [solve, explain] = ["solve", "explain"].map(self.naming.job);
            writeln!(
                self.out,
                "\n# Made with {seed}. {solve} and {explain} read this text."
            )?;
        }
        Ok(())
    }

    fn worksheet(
        &mut self,
        template: &Entry,
        made: &Made,
        difficulty: Difficulty,
        seed: u64,
    ) -> io::Result<()> {
        let title = escaped(template.title.as_deref().unwrap_or("Magic squares"));
        writeln!(
            self.out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{STYLE}\n</style>"
        )?;
        // Each is how many go across, how many on a page, and the side in millimetres.
        let (puzzles, answers) = match template.puzzle.shape().order().unwrap_or(6) {
            ..=5 => ((2, 6, 56), (3, 12, 46)),
            6..=8 => ((2, 4, 80), (2, 6, 66)),
            _ => ((1, 1, 170), (1, 2, 105)),
        };
        let heading = format!(
            "<h1>{title}</h1>\n<p class=\"name\"><span>Name</span><span>Date</span></p>\n<p>{}</p>",
            escaped(&instructions(template, made))
        );
        let key = format!(
            "<h1>{title}: answers</h1>\n<p><small>{}; made by Durer with seed {seed}.</small></p>",
            capitalised(difficulty.name())
        );
        for (heading, (across, per_page, side), solved) in
            [(heading, puzzles, false), (key, answers, true)]
        {
            for (page, figures) in made.chunks(per_page).enumerate() {
                writeln!(
                    self.out,
                    "<section>\n{heading}\n<div class=\"grids\" style=\"--across: {across}; --side: {side}mm\">"
                )?;
                for (number, (puzzle, grid)) in (page * per_page + 1..).zip(figures) {
                    writeln!(self.out, "<figure><figcaption>{number}</figcaption>")?;
                    let entry = template.with(puzzle);
                    if solved {
                        self.solution(&entry, grid)?
                    } else {
                        self.puzzle(&entry, puzzle.clues())?
                    }
                    writeln!(self.out, "</figure>")?;
                }
                writeln!(self.out, "</div>\n</section>")?;
            }
        }
        writeln!(self.out, "</html>")
    }
}

/// The rules as a puzzle file states them.
fn rule_lines(entry: &Entry) -> String {
    let (rules, show) = (entry.puzzle.rules(), |value: &Value| {
        entry.style.show(*value)
    });
    let values = match &rules.values {
        Values::Range(low, high) => format!("{low}..{high}"),
        Values::From(low) => format!("{low}.."),
        Values::List(list) => list.iter().map(show).collect::<Vec<_>>().join("; "),
        Values::Any => "any".to_owned(),
        _ => format!("1..{}", entry.puzzle.shape().cells()),
    };
    let kinds: Vec<&str> = rules.kinds.iter().map(|kind| kind.name()).collect();
    let lines = [
        Some(format!("values: {values}")),
        rules.repeats.then(|| "repeats: yes".to_owned()),
        rules.sum.as_ref().map(|sum| format!("sum: {}", show(sum))),
        (!kinds.is_empty()).then(|| format!("kind: {}", kinds.join(", "))),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// The rules for a pupil. Each puzzle is unique only under all of them, so none is cut short.
fn instructions(entry: &Entry, made: &Made) -> String {
    let (shape, rules) = (entry.puzzle.shape(), entry.puzzle.rules());
    let show = |value: Value| entry.style.show(value).replace('-', "−");
    let (pool, size) = match &rules.values {
        Values::Range(low, high) => (
            format!(
                "the whole numbers from {} to {}",
                show((*low).into()),
                show((*high).into())
            ),
            high.abs_diff(*low) + 1,
        ),
        Values::From(low) => (
            format!("the whole numbers from {} upwards", show((*low).into())),
            u64::MAX,
        ),
        Values::List(list) => (
            format!(
                "the numbers {}",
                list.iter()
                    .map(|&value| show(value))
                    .collect::<Vec<_>>()
                    .join("; ")
            ),
            list.len() as u64,
        ),
        Values::Any => (
            "any numbers, which may be negative or fractions".to_owned(),
            0,
        ),
        _ => (
            format!("the numbers from 1 to {}", shape.cells()),
            shape.cells() as u64,
        ),
    };
    let usage = match &rules.values {
        values if rules.repeats || *values == Values::Any => "A number may appear more than once.",
        Values::List(list) if list.windows(2).any(|pair| pair[0] == pair[1]) => {
            "No number may appear more often than it is listed."
        }
        _ if size == shape.cells() as u64 => "Each number appears exactly once.",
        _ => "No number may appear twice.",
    };
    let lines = match shape.order() {
        None => "Every line",
        Some(_) if rules.has_diagonals() => "Every row, every column and both diagonals",
        Some(_) => "Every row and every column",
    };
    // Where the values imply the sum, printing it gives nothing away.
    let implied = made
        .first()
        .filter(|_| size == shape.cells() as u64 && !rules.repeats && shape.order().is_some());
    let sum = rules
        .sum
        .or_else(|| implied.and_then(|(puzzle, grid)| check(puzzle, grid).ok()?.sum))
        .map_or("the same total".to_owned(), show);
    let kinds = rules.kinds.iter().map(|kind| match kind {
        Kind::Pandiagonal => " So must every diagonal that wraps round the edges.",
        Kind::Associative => " Any two cells opposite through the centre add up to twice the average of all the cells.",
        Kind::MostPerfect => " Every 2×2 block, wrapping round the edges, adds up to four times the average of all the cells, and two cells half the grid apart along a diagonal add up to twice that average.",
        Kind::Franklin => " Each half row and half column makes half the total. Every bent (V-shaped) diagonal makes the whole total, and every 2×2 block makes four times the average of all the cells; both wrap round the edges.",
        Kind::Concentric => " Taking off the outer border, once or more, leaves a magic square with the same average, down to 3×3 or 4×4.",
        _ => "",
    });
    format!(
        "Fill in the empty cells, using {pool}. {usage} {lines} must add up to {sum}.{} Each puzzle has exactly one answer.",
        kinds.collect::<String>()
    )
}
