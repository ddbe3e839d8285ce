//! Solves as a person would, grades puzzles by what that takes, and makes new ones.

mod arithmetic;
mod candidates;
mod equations;
mod generate;
mod sheet;
mod step;
mod trial;

pub use generate::{Generated, generate};
pub use step::{Difficulty, Exclusion, Source, Step, Technique, Unknown};

use crate::model::{Error, Puzzle, Reason, Value};
use crate::{Control, Report, Solved, Uniqueness, solve};
use sheet::{Sheet, Statement};

/// A worked solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The exact solver's result.
    pub report: Report<Solved>,
    /// The steps. They fill the grid if it has one solution, end in a contradiction if it has none,
    /// and otherwise go as far as logic can.
    pub steps: Vec<Step>,
    /// The grade of the hardest step.
    pub difficulty: Difficulty,
}

/// Explains a puzzle step by step, always by the easiest technique that applies.
pub fn explain(puzzle: &Puzzle, control: &Control) -> Result<Explanation, Error> {
    Statement::admit(puzzle)?;
    let mut report = solve(puzzle, control)?;
    let statement = Statement::new(puzzle)?;
    let mut steps = Vec::new();
    let mut sheet = Sheet::new(&statement, puzzle.clues().to_vec());
    match &mut report.outcome {
        Solved::Found(solution) => loop {
            let tutor = Tutor {
                limit: Difficulty::Hard,
                solution: Some(&solution.grid),
                control,
            };
            tutor.work(&mut sheet, None, Some(&mut steps));
            let blank = sheet.blanks().next();
            match blank {
                Some(cell) if solution.uniqueness == Uniqueness::Unique && !control.stopped() => {
                    steps.push(Step::finding(
                        Unknown::Cell(cell),
                        solution.grid[cell],
                        Technique::Search,
                    ));
                    sheet.learn(&Unknown::Cell(cell), solution.grid[cell]);
                }
                // Steps that fill the grid are a proof, even where the solver ran out of budget.
                None if solution.uniqueness == Uniqueness::Unsettled => {
                    solution.uniqueness = Uniqueness::Unique
                }
                _ => break,
            }
        },
        Solved::Impossible(reason) => {
            let at_a_glance = matches!(
                reason,
                Reason::Repeated { .. }
                    | Reason::Outside { .. }
                    | Reason::TooFewValues { .. }
                    | Reason::ValuesForceSum { .. }
                    | Reason::Parity { .. }
            );
            if !at_a_glance {
                Tutor {
                    limit: Difficulty::Hard,
                    solution: None,
                    control,
                }
                .work(&mut sheet, None, Some(&mut steps));
            }
            if steps.last().is_none_or(|last| last.finds.is_some()) {
                steps.push(Step::dead_end(Technique::Contradiction(reason.clone())));
            }
        }
        Solved::Stopped => {}
    }
    let difficulty = steps
        .iter()
        .map(|step| step.technique.difficulty())
        .max()
        .unwrap_or(Difficulty::Easy);
    Ok(Explanation {
        report,
        steps,
        difficulty,
    })
}

/// Takes steps up to a grade.
#[derive(Clone, Copy)]
struct Tutor<'a> {
    limit: Difficulty,
    /// A solution. It only saves trying values that cannot fail; without one, faults are looked for.
    solution: Option<&'a [Value]>,
    control: &'a Control<'a>,
}

impl Tutor<'_> {
    /// Works until the grid is full, `target` is filled, or no step is left. Returns the hardest grade used.
    fn work(
        &self,
        sheet: &mut Sheet,
        target: Option<usize>,
        mut record: Option<&mut Vec<Step>>,
    ) -> Difficulty {
        let mut hardest = Difficulty::Easy;
        while target.is_none_or(|cell| sheet.cells[cell].is_none())
            && !self.control.stopped()
            && let Some(step) = self.next(sheet, record.is_some())
        {
            hardest = hardest.max(step.technique.difficulty());
            let finds = step.finds.clone();
            record.iter_mut().for_each(|steps| steps.push(step.clone()));
            let Some((unknown, value)) = finds else { break };
            sheet.learn(&unknown, value);
        }
        hardest
    }

    /// With `polish`, a step is made as short as it can be.
    fn next(&self, sheet: &Sheet, polish: bool) -> Option<Step> {
        let (medium, hard) = (
            self.limit >= Difficulty::Medium,
            self.limit >= Difficulty::Hard,
        );
        let fault = self
            .solution
            .is_none()
            .then(|| candidates::fault(sheet))
            .flatten();
        if fault.is_some() || sheet.blanks().next().is_none() {
            return fault.or_else(|| arithmetic::formula(sheet));
        }
        arithmetic::simplest(sheet)
            .or_else(|| medium.then(|| reasoning(sheet))?)
            .or_else(|| hard.then(|| equations::combine(sheet, polish, self.control))?)
            .or_else(|| hard.then(|| trial::trial(sheet, self.solution, self.control))?)
    }
}

/// The medium techniques, easiest first.
fn reasoning(sheet: &Sheet) -> Option<Step> {
    (arithmetic::crossing(sheet))
        .or_else(|| candidates::combination(sheet))
        .or_else(|| candidates::only_place(sheet))
        .or_else(|| arithmetic::identity(sheet))
}
