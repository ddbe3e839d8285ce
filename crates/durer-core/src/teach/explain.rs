//! Worked solutions. The exact solver gives the verdict, and the steps show a person's way to it.

use super::sheet::Sheet;
use super::statement::Statement;
use super::step::{Difficulty, Step, Technique};
use super::tutor::Tutor;
use super::working::{Unknown, Working};
use super::{algebra, choices};
use crate::jobs::solve::{Solution, Solved, Uniqueness, solve};
use crate::model::{Error, Puzzle, Reason, Value};
use crate::runtime::control::{Control, Report};

/// A worked solution.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The exact solver's result.
    pub report: Report<Solved>,
    /// The steps. They fill the grid if it has one solution, end in a contradiction if it has none,
    /// and otherwise go as far as logic can.
    pub steps: Vec<Step>,
    /// Where several solutions are left: steps that state choices, and reach the report's solution.
    pub with_choices: Vec<Step>,
    /// The difficulty of the hardest of the `steps`.
    pub difficulty: Difficulty,
    /// Where the letters stay free: what the steps leave, written in those letters.
    pub in_letters: Vec<Working>,
}

impl Explanation {
    /// The forced steps, and then those with choices.
    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().chain(&self.with_choices)
    }
}

/// Explains a puzzle step by step, always by the easiest technique that applies.
///
/// The progress that it reports is the share of the blanks that the steps have filled.
pub fn explain(puzzle: &Puzzle, control: &Control) -> Result<Explanation, Error> {
    Statement::admit(puzzle)?;
    let mut report = solve(puzzle, &control.without_progress())?;
    let statement = Statement::new(puzzle)?;
    let mut sheet = Sheet::new(&statement, puzzle.clues().to_vec());
    let mut progress = Transcript {
        steps: Vec::new(),
        filled: 0,
        blanks: sheet.blanks().count(),
        control,
    };
    match &mut report.outcome {
        Solved::Found(solution) => progress.reach(solution, &mut sheet),
        Solved::Impossible(reason) => progress.refute(reason, &mut sheet),
        Solved::Stopped => {}
    }
    let (mut in_letters, mut with_choices) = (Vec::new(), Vec::new());
    if let Some(solution) = report.outcome.solution() {
        if matches!(solution.uniqueness, Uniqueness::Infinite(_)) {
            in_letters = algebra::in_letters(&sheet);
        }
        if in_letters.is_empty() {
            with_choices = choices::towards(solution, &mut sheet, control);
        }
    }
    Ok(Explanation {
        in_letters,
        with_choices,
        report,
        difficulty: Difficulty::of_hardest(&progress.steps),
        steps: progress.steps,
    })
}

/// The steps written so far.
struct Transcript<'a> {
    steps: Vec<Step>,
    /// The cells that they have filled, out of the puzzle's `blanks`.
    filled: usize,
    blanks: usize,
    control: &'a Control<'a>,
}

impl Transcript<'_> {
    /// Works towards a solution. If it is the only one, a search stands in wherever logic stalls.
    fn reach(&mut self, solution: &mut Solution, sheet: &mut Sheet) {
        loop {
            self.deduce(sheet, Some(&solution.grid));
            let Some(cell) = sheet.blanks().next() else {
                // Steps that fill the grid are a proof, even where the solver ran out of budget.
                if solution.uniqueness == Uniqueness::Unsettled {
                    solution.uniqueness = Uniqueness::Unique;
                }
                return;
            };
            if solution.uniqueness != Uniqueness::Unique || self.control.stopped() {
                return;
            }
            let (unknown, value) = (Unknown::Cell(cell), solution.grid[cell]);
            sheet.learn(&unknown, value);
            self.record(Step::finding(unknown, value, Technique::Search));
        }
    }

    /// Works towards a contradiction, and ends with the solver's own if the steps reach none.
    fn refute(&mut self, reason: &Reason, sheet: &mut Sheet) {
        let shows_at_a_glance = matches!(
            reason,
            Reason::Repeated { .. }
                | Reason::Outside { .. }
                | Reason::TooFarApart { .. }
                | Reason::TooFewValues { .. }
                | Reason::ValuesForceSum { .. }
                | Reason::Parity { .. }
        );
        if !shows_at_a_glance {
            self.deduce(sheet, None);
        }
        if !self.steps.last().is_some_and(Step::is_dead_end) {
            self.record(Step::dead_end(Technique::Contradiction(reason.clone())));
        }
    }

    /// Takes every step that logic allows.
    fn deduce(&mut self, sheet: &mut Sheet, solution: Option<&[Value]>) {
        let tutor = Tutor {
            limit: Difficulty::Hard,
            solution,
            shortens: true,
            control: self.control,
        };
        for step in tutor.steps(sheet) {
            self.record(step);
        }
    }

    fn record(&mut self, step: Step) {
        if step.filled_cell().is_some() {
            self.filled += 1;
            self.control.report(self.filled as f64 / self.blanks as f64);
        }
        self.steps.push(step);
    }
}
