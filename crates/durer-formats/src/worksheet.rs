//! Puzzles with their answers, ready to be laid out.

use durer_core::{
    Control, Difficulty, Error, Generated, Puzzle, Solution, Solved, Uniqueness, Value, explain,
    solve,
};

use crate::entry::Entry;
use crate::marks::{marks, named_once};
use crate::results::StepResult;
use crate::text::{capitalised, printable};
use crate::words::reason::cause;
use crate::words::rules::instructions;

/// Numbered puzzles under a title, which a [`Printer`](crate::Printer) lays out with their answers.
///
/// ```
/// use durer_core::Control;
/// use durer_formats::{Format, Printer, Worksheet};
///
/// let mut sheet = Worksheet::new(Some("Friday")).with_steps(true);
/// sheet.add(&"8 ? ? / ? 5 7 / ? ? ?".parse()?, &Control::default())?;
/// let mut html = Vec::new();
/// Printer::new(&mut html, Format::Html, false).worksheet(&sheet)?;
/// assert!(String::from_utf8(html)?.contains("The line sum is 15."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet {
    pub(crate) title: Option<String>,
    pub(crate) with_steps: bool,
    /// If the puzzles were generated.
    pub(crate) seed: Option<u64>,
    pub(crate) exercises: Vec<Exercise>,
}

#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    pub entry: Entry,
    pub solution: Option<Vec<Value>>,
    pub grade: Option<Difficulty>,
    /// The sentences for the pupil.
    pub instructions: Vec<String>,
    /// The sentences beside the answer: the line sum, the letters, and any doubt.
    pub findings: Vec<String>,
    pub steps: Vec<StepResult>,
}

impl Worksheet {
    /// An empty sheet.
    pub fn new(title: Option<&str>) -> Self {
        Self {
            title: title.map(printable),
            with_steps: false,
            seed: None,
            exercises: Vec::new(),
        }
    }

    /// Says whether the puzzles that are added get worked answers.
    #[must_use]
    pub fn with_steps(self, with_steps: bool) -> Self {
        Self { with_steps, ..self }
    }

    /// The seed that made its puzzles, if they were generated.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Whether it has no puzzle.
    pub fn is_empty(&self) -> bool {
        self.exercises.is_empty()
    }

    /// Solves a puzzle and adds it. The answer says so if it has no solution, or several.
    pub fn add(&mut self, entry: &Entry, control: &Control) -> Result<Solved, Error> {
        let (outcome, steps) = if self.with_steps {
            let explanation = explain(&entry.puzzle, control)?;
            let steps = StepResult::all(entry, &explanation);
            (explanation.report.outcome, steps)
        } else {
            (solve(&entry.puzzle, control)?.outcome, Vec::new())
        };
        if let Some(freed) = entry.in_any_numbers(&outcome) {
            let outcome = self.add(&freed, control)?;
            let exercise = self.exercises.last_mut().expect("one has been added");
            let notes = freed
                .remarks
                .iter()
                .map(|note| capitalised(&note.to_string()) + ".");
            exercise.findings.extend(notes);
            return Ok(outcome);
        }
        let mut exercise = Exercise::new(entry.clone(), outcome.solution());
        exercise.steps = steps;
        if let Solved::Impossible(reason) = &outcome {
            exercise.findings = vec![format!("No solution: {}.", cause(entry, reason))];
        } else if outcome == Solved::Stopped {
            exercise.findings = vec!["The search was stopped before an answer.".to_owned()];
        }
        self.exercises.push(exercise);
        Ok(outcome)
    }

    /// Adds new puzzles, which were made from `template` by this seed.
    pub fn add_generated(
        &mut self,
        template: &Entry,
        generated: &Generated,
        seed: u64,
        control: &Control,
    ) -> Result<(), Error> {
        self.seed = Some(seed);
        for made in &generated.puzzles {
            let mut exercise =
                Exercise::generated(template, &made.puzzle, &made.solution, made.grade);
            if self.with_steps {
                exercise.steps = StepResult::all(&exercise.entry, &explain(&made.puzzle, control)?);
            }
            self.exercises.push(exercise);
        }
        Ok(())
    }
}

impl Exercise {
    pub(crate) fn generated(
        template: &Entry,
        puzzle: &Puzzle,
        grid: &[Value],
        grade: Difficulty,
    ) -> Self {
        let mut solution = Solution::of_grid(puzzle, grid.to_vec()).ok();
        if let Some(solution) = &mut solution {
            solution.uniqueness = Uniqueness::Unique;
        }
        Self {
            solution: Some(grid.to_vec()),
            grade: Some(grade),
            ..Self::new(template.with(puzzle), solution.as_ref())
        }
    }

    fn new(entry: Entry, solution: Option<&Solution>) -> Self {
        let mut instructions = instructions(&entry, solution.and_then(|it| it.sum));
        let mut findings = Vec::new();
        if let Some(solution) = solution {
            findings.extend(entry.totals_sentence(solution).map(|it| it + "."));
            for mark in named_once(marks(&entry, solution)) {
                findings.push(format!("{} = {}.", mark.name, entry.show(mark.value)));
            }
            match solution.uniqueness {
                Uniqueness::Unique => instructions.push("There is exactly one answer.".to_owned()),
                Uniqueness::Unsettled => findings.push("There may be other answers.".to_owned()),
                _ => findings.push("There are other answers too.".to_owned()),
            }
        }
        Self {
            entry,
            solution: solution.map(|it| it.grid.clone()),
            grade: None,
            instructions,
            findings,
            steps: Vec::new(),
        }
    }
}
