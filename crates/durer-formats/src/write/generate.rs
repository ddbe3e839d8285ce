//! The result of `generate`: puzzle files, grids, or a worksheet.

use std::io::{self, Write};

use durer_core::{Difficulty, Puzzle, Value, Values};

use super::format::Format;
use super::json;
use super::printer::Printer;
use crate::advice::Setting;
use crate::entry::Entry;
use crate::results::GenerateResult;
use crate::worksheet::{Exercise, Worksheet};

impl<W: Write> Printer<W> {
    /// Prints new puzzles with their solutions. `template` is the empty puzzle, with the title.
    pub fn generated(
        &mut self,
        template: &Entry,
        made: &[(Puzzle, Vec<Value>)],
        difficulty: Difficulty,
        seed: u64,
    ) -> io::Result<()> {
        let mut sheet = Worksheet::new(template.title.as_deref());
        sheet.seed = Some(seed);
        for (puzzle, solution) in made {
            let exercise = Exercise::generated(template, puzzle, solution, difficulty, None);
            sheet.exercises.push(exercise);
        }
        self.new_puzzles(&sheet)
    }

    /// Prints the puzzles that were [generated](Worksheet::add_generated) for a sheet.
    ///
    /// HTML is the whole sheet, and so is LaTeX if it has steps or is set to be a document. Only those, text and JSON hold steps.
    pub fn new_puzzles(&mut self, sheet: &Worksheet) -> io::Result<()> {
        match self.format {
            Format::Html => self.worksheet(sheet)?,
            Format::Latex if sheet.with_steps || sheet.is_document => self.worksheet(sheet)?,
            Format::Text => self.puzzle_files(sheet)?,
            Format::Json => {
                for result in GenerateResult::all(sheet) {
                    json::write_line(&mut self.out, &result)?;
                }
            }
            Format::Plain
            | Format::Minizinc
            | Format::Opb
            | Format::Csv
            | Format::Latex
            | Format::Svg => {
                for Exercise { entry, .. } in &sheet.exercises {
                    self.separate()?;
                    self.draw_puzzle(entry, entry.puzzle.clues())?;
                }
            }
        }
        Ok(())
    }

    /// The steps are comments, so the text still reads back.
    fn puzzle_files(&mut self, sheet: &Worksheet) -> io::Result<()> {
        let (Some(seed), false) = (sheet.seed, sheet.is_empty()) else {
            return Ok(());
        };
        let title = sheet.title.as_deref().unwrap_or("Puzzle");
        for (number, exercise) in (1..).zip(&sheet.exercises) {
            let mut entry = exercise.entry.clone();
            entry.title = Some(format!("{title} {number}{}", exercise.label()));
            // Whoever is handed the puzzle may not know the word "normal".
            let normal = Values::Range(1, entry.puzzle.shape().cells() as i64);
            let values = match &entry.puzzle.rules().values {
                Values::Normal => &normal,
                other => other,
            };
            self.separate()?;
            self.puzzle_file(&entry, values)?;
            if let Some(answers) = exercise.several_answers() {
                writeln!(self.out, "# It has {answers}.")?;
            }
        }
        if sheet.with_steps {
            for (number, exercise) in (1..).zip(&sheet.exercises) {
                writeln!(
                    self.out,
                    "\n# {title} {number}. {}",
                    exercise.findings.join(" ")
                )?;
                for (number, step) in (1..).zip(&exercise.steps) {
                    self.paragraph(&format!("# {number}. "), "#    ", &step.text)?;
                }
            }
        }
        let seed = (self.naming.setting)(&Setting::Seed(seed));
        let [solve, explain] = ["solve", "explain"].map(self.naming.job);
        writeln!(self.out)?;
        writeln!(
            self.out,
            "# Made with {seed}. {solve} and {explain} read this text."
        )
    }
}
