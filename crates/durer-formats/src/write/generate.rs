//! The result of `generate`: puzzle files, grids, or a worksheet.

use std::io::{self, Write};

use durer_core::{Difficulty, Puzzle, Value, Values};

use super::format::Format;
use super::json;
use super::printer::Printer;
use crate::advice::Setting;
use crate::entry::Entry;
use crate::results::GenerateResult;

impl<W: Write> Printer<W> {
    /// Prints new puzzles with their solutions. `template` is the empty puzzle, with the title.
    pub fn generated(
        &mut self,
        template: &Entry,
        made: &[(Puzzle, Vec<Value>)],
        difficulty: Difficulty,
        seed: u64,
    ) -> io::Result<()> {
        match self.format {
            Format::Html => self.worksheet(template, made, difficulty, seed)?,
            Format::Text => self.puzzle_files(template, made, difficulty, seed)?,
            Format::Json => {
                for (puzzle, solution) in made {
                    let result = GenerateResult::new(template, puzzle, solution, difficulty, seed);
                    json::write_line(&mut self.out, &result)?;
                }
            }
            Format::Plain | Format::Csv | Format::Latex | Format::Svg => {
                for (puzzle, _) in made {
                    self.separate()?;
                    self.draw_puzzle(&template.with(puzzle), puzzle.clues())?;
                }
            }
        }
        Ok(())
    }

    fn puzzle_files(
        &mut self,
        template: &Entry,
        made: &[(Puzzle, Vec<Value>)],
        difficulty: Difficulty,
        seed: u64,
    ) -> io::Result<()> {
        if made.is_empty() {
            return Ok(());
        }
        let title = template.title.as_deref().unwrap_or("Puzzle");
        for (number, (puzzle, _)) in (1..).zip(made) {
            let mut entry = template.with(puzzle);
            entry.title = Some(format!("{title} {number} ({difficulty})"));
            // Whoever is handed the puzzle may not know the word "normal".
            let normal = Values::Range(1, puzzle.shape().cells() as i64);
            let values = match &puzzle.rules().values {
                Values::Normal => &normal,
                other => other,
            };
            self.separate()?;
            self.puzzle_file(&entry, values)?;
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
