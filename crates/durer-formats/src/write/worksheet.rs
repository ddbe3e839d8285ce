//! A printable worksheet: pages of puzzles, and then pages of their answers.

use std::io::{self, Write};

use durer_core::{Difficulty, Puzzle, Value};

use super::markup::escaped;
use super::printer::Printer;
use crate::entry::Entry;
use crate::text::capitalised;
use crate::words::generate::instructions;

/// 176 mm by 245 mm is inside the margins of both A4 and Letter.
const STYLE: &str = "\
@page { margin: 15mm; }
body { font: 11pt/1.4 Helvetica, Arial, sans-serif; color: #000; max-width: 176mm; \
       margin: 0 auto; print-color-adjust: exact; }
section + section { break-before: page; }
@media screen { section { margin: 10mm 0 20mm; } }
h1 { font-size: 18pt; margin: 0 0 2mm; overflow-wrap: anywhere; }
p { margin: 0 0 2mm; }
.name { display: flex; gap: 8mm; margin: 4mm 0; }
.name span { flex: 2; border-bottom: 1px solid; }
.name span + span { flex: 1; }
.grids { display: grid; grid-template-columns: repeat(var(--across), 1fr); gap: 3mm; \
         justify-items: center; margin-top: 4mm; }
figure { margin: 0; width: var(--side); break-inside: avoid; }
figcaption { font-weight: bold; }
svg { display: block; width: 100%; max-height: var(--side); }
small { color: #555; }";

#[derive(Clone, Copy)]
enum Part {
    Puzzles,
    Answers,
}

/// How the grids fill a page.
struct Page {
    across: usize,
    down: usize,
    side_mm: usize,
}

impl Page {
    /// A pupil writes in the puzzles, so they are larger than the answers.
    #[rustfmt::skip]
    fn new(part: Part, order: Option<usize>) -> Self {
        match (order, part) {
            (Some(..=5), Part::Puzzles) =>         Self { across: 2, down: 3, side_mm: 56 },
            (Some(..=5), Part::Answers) =>         Self { across: 3, down: 4, side_mm: 46 },
            (Some(6..=8) | None, Part::Puzzles) => Self { across: 2, down: 2, side_mm: 80 },
            (Some(6..=8) | None, Part::Answers) => Self { across: 2, down: 3, side_mm: 66 },
            (Some(_), Part::Puzzles) =>            Self { across: 1, down: 1, side_mm: 170 },
            (Some(_), Part::Answers) =>            Self { across: 1, down: 2, side_mm: 105 },
        }
    }
}

impl<W: Write> Printer<W> {
    pub(super) fn worksheet(
        &mut self,
        template: &Entry,
        made: &[(Puzzle, Vec<Value>)],
        difficulty: Difficulty,
        seed: u64,
    ) -> io::Result<()> {
        let title = escaped(template.title.as_deref().unwrap_or("Magic squares"));
        writeln!(
            self.out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <title>{title}</title>\n<style>\n{STYLE}\n</style>"
        )?;

        let rules = escaped(&instructions(template, made));
        let heading = format!(
            "<h1>{title}</h1>\n<p class=\"name\"><span>Name</span><span>Date</span></p>\n\
             <p>{rules}</p>"
        );
        self.pages(Part::Puzzles, &heading, template, made)?;

        let grade = capitalised(difficulty.name());
        let heading = format!(
            "<h1>{title}: answers</h1>\n\
             <p><small>{grade}; made by Durer with seed {seed}.</small></p>"
        );
        self.pages(Part::Answers, &heading, template, made)?;
        writeln!(self.out, "</html>")
    }

    fn pages(
        &mut self,
        part: Part,
        heading: &str,
        template: &Entry,
        made: &[(Puzzle, Vec<Value>)],
    ) -> io::Result<()> {
        let Page {
            across,
            down,
            side_mm,
        } = Page::new(part, template.puzzle.shape().order());
        let mut number = 0;
        for page in made.chunks(across * down) {
            writeln!(
                self.out,
                "<section>\n{heading}\n\
                 <div class=\"grids\" style=\"--across: {across}; --side: {side_mm}mm\">"
            )?;
            for (puzzle, solution) in page {
                number += 1;
                writeln!(self.out, "<figure><figcaption>{number}</figcaption>")?;
                let entry = template.with(puzzle);
                match part {
                    Part::Puzzles => self.draw_puzzle(&entry, puzzle.clues())?,
                    Part::Answers => self.draw_solution(&entry, solution)?,
                }
                writeln!(self.out, "</figure>")?;
            }
            writeln!(self.out, "</div>\n</section>")?;
        }
        Ok(())
    }
}
