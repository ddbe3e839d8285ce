//! A job's response, whichever job it was.

use std::io::{self, Write};

use super::printer::Printer;
use crate::advice::Advice;
use crate::job::{Answer, Response, Status};

impl<W: Write> Printer<W> {
    /// Prints what a job found. A large constructed square heeds `stop`, so the status that is
    /// returned may be worse than the response's own.
    pub fn response(&mut self, response: &Response, stop: &dyn Fn() -> bool) -> io::Result<Status> {
        let (seconds, naming) = (response.seconds, self.naming);
        let worded = |advice: &Option<Advice>| {
            String::from_iter(advice.iter().map(|advice| advice.worded(naming)))
        };
        match &response.answer {
            Answer::Solved(entry, report, advice) => {
                self.solved(entry, report, &worded(advice), seconds)?;
            }
            Answer::Explained(entry, explanation, advice) => {
                self.explained(entry, explanation, &worded(advice), seconds)?;
            }
            Answer::Counted(entry, report) => self.counted(Some(entry), report, &[], seconds)?,
            Answer::Merged(report, missing) => self.counted(None, report, missing, seconds)?,
            Answer::Estimated(estimate) => self.estimated(estimate, seconds)?,
            Answer::Checked(entry, judgement, classes) => {
                self.checked(entry, judgement, classes)?;
            }
            Answer::CheckedFormulas(entry, judgement) => self.checked_formulas(entry, judgement)?,
            Answer::Constructed(square) => {
                if !self.construction(square, stop)? {
                    return Ok(Status::Stopped);
                }
            }
            Answer::Generated(_, sheet) if !sheet.is_empty() => self.new_puzzles(sheet)?,
            Answer::Sheet(sheet) => self.worksheet(sheet)?,
            Answer::Compared(comparisons) if !comparisons.is_empty() => {
                self.compared(comparisons)?;
            }
            Answer::Exported(entry, model, branching) => {
                self.minizinc_with_search(entry, model, branching.as_ref())?;
            }
            Answer::Encoded(model) => model.write(&mut self.out)?,
            Answer::Generated(..) | Answer::Compared(_) | Answer::Planned(_) | Answer::Listed => {}
        }
        Ok(response.status)
    }
}
