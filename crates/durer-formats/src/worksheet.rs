//! Puzzles with their answers, ready to be laid out.

use durer_core::{
    Control, Counted, Difficulty, Error, Generated, Puzzle, Solution, Solved, Uniqueness, Value,
    explain, solve,
};

use crate::entry::Entry;
use crate::marks::{marks, named_once};
use crate::results::StepResult;
use crate::text::{capitalised, grouped, listed, printable};
use crate::words::reason::cause;
use crate::words::rules::{given_sum, uses_whole_pool};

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
    pub(crate) with_answers: bool,
    pub(crate) with_bank: bool,
    /// Whether new puzzles in LaTeX are a whole document, even with no steps.
    pub(crate) is_document: bool,
    /// If the puzzles were generated.
    pub(crate) seed: Option<u64>,
    pub(crate) exercises: Vec<Exercise>,
}

#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    pub entry: Entry,
    pub solution: Option<Vec<Value>>,
    pub difficulty: Option<Difficulty>,
    /// If it was allowed several solutions.
    pub counted: Option<Counted>,
    /// The sentences for the pupil.
    pub instructions: Vec<String>,
    /// What the pupil is asked for besides the grid, each with the number if that is given.
    pub boxes: Vec<(String, Option<Value>)>,
    /// The numbers for the blanks, in ascending order, unless solutions may differ in them.
    pub bank: Vec<Value>,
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
            with_answers: true,
            with_bank: false,
            is_document: false,
            seed: None,
            exercises: Vec::new(),
        }
    }

    /// Says whether the puzzles that are added get worked answers.
    #[must_use]
    pub fn with_steps(self, with_steps: bool) -> Self {
        Self { with_steps, ..self }
    }

    /// Says whether pages of answers follow the puzzles. By default they do.
    #[must_use]
    pub fn with_answers(self, with_answers: bool) -> Self {
        Self {
            with_answers,
            ..self
        }
    }

    /// Says whether each puzzle lists its missing numbers, to be crossed off.
    #[must_use]
    pub fn with_bank(self, with_bank: bool) -> Self {
        Self { with_bank, ..self }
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
            let explanation = self
                .with_steps
                .then(|| explain(&made.puzzle, control))
                .transpose()?;
            // The choices in the steps may lead to another solution, which is then the answer.
            let reached = explanation
                .as_ref()
                .and_then(|it| it.report.outcome.solution());
            let answer = reached.map_or(&made.solution, |it| &it.grid);
            let counted = made.counted.clone();
            let mut exercise =
                Exercise::generated(template, &made.puzzle, answer, made.difficulty, counted);
            if let Some(explanation) = explanation {
                exercise.steps = StepResult::all(&exercise.entry, &explanation);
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
        difficulty: Difficulty,
        counted: Option<Counted>,
    ) -> Self {
        let is_unique = counted
            .as_ref()
            .is_none_or(|it| it.total() == Some(&1.into()));
        let mut solution = Solution::of_grid(puzzle, grid.to_vec()).ok();
        if let Some(solution) = solution.as_mut().filter(|_| is_unique) {
            solution.uniqueness = Uniqueness::Unique;
        }
        let mut exercise = Self {
            solution: Some(grid.to_vec()),
            difficulty: Some(difficulty),
            counted,
            ..Self::new(template.with(puzzle), solution.as_ref())
        };
        if let Some(answers) = exercise.several_answers() {
            exercise.instructions.push(format!("There are {answers}."));
            exercise.findings.pop();
            exercise.findings.push(format!("This is one of {answers}."));
        }
        exercise
    }

    fn new(entry: Entry, solution: Option<&Solution>) -> Self {
        let mut exercise = Self {
            instructions: entry.instructions(solution.and_then(|it| it.sum)),
            entry,
            solution: solution.map(|it| it.grid.clone()),
            difficulty: None,
            counted: None,
            boxes: Vec::new(),
            bank: Vec::new(),
            findings: Vec::new(),
            steps: Vec::new(),
        };
        if let Some(solution) = solution {
            exercise.add_questions(solution);
            exercise.add_findings(solution);
        }
        exercise
    }

    fn add_questions(&mut self, solution: &Solution) {
        let puzzle = &self.entry.puzzle;
        if let Some(sum) = solution.sum {
            self.boxes
                .push(("Total".to_owned(), given_sum(puzzle, Some(sum))));
        }
        if solution.product.is_some() {
            self.boxes
                .push(("Product".to_owned(), puzzle.rules().product));
        }
        let asked = Vec::from_iter(
            named_once(marks(&self.entry, solution))
                .into_iter()
                .map(|it| it.name),
        );
        if !asked.is_empty() {
            let verb = if asked.len() == 1 { "is" } else { "are" };
            self.instructions
                .push(format!("What {verb} {}?", listed(asked.iter().cloned())));
        }
        self.boxes
            .extend(asked.into_iter().map(|name| (name + " =", None)));
        if solution.is_unique() || uses_whole_pool(puzzle) {
            let cells = solution.grid.iter().zip(puzzle.clues());
            self.bank.extend(
                cells
                    .filter(|(_, clue)| clue.is_none())
                    .map(|(value, _)| value),
            );
            self.bank.sort_unstable();
        }
    }

    fn add_findings(&mut self, solution: &Solution) {
        let (entry, findings) = (&self.entry, &mut self.findings);
        findings.extend(entry.totals_sentence(solution).map(|it| it + "."));
        for mark in named_once(marks(entry, solution)) {
            findings.push(format!("{} = {}.", mark.name, entry.show(mark.value)));
        }
        match solution.uniqueness {
            Uniqueness::Unique => self
                .instructions
                .push("There is exactly one answer.".to_owned()),
            Uniqueness::Unsettled => findings.push("There may be other answers.".to_owned()),
            _ => findings.push("There are other answers too.".to_owned()),
        }
    }

    /// Such as "12 answers", if it was allowed several and has not just one.
    pub(crate) fn several_answers(&self) -> Option<String> {
        Some(match self.counted.as_ref()? {
            Counted::Complete { total, .. } if *total == 1.into() => return None,
            Counted::Complete { total, .. } => format!("{} answers", grouped(total)),
            Counted::Infinite { .. } => "infinitely many answers".to_owned(),
            _ => "perhaps many answers, which would take long to count".to_owned(),
        })
    }

    /// What follows its number: its difficulty, or "open" if it has several solutions.
    pub(crate) fn label(&self) -> String {
        match (self.several_answers(), self.difficulty) {
            (Some(_), _) => " (open)".to_owned(),
            (None, Some(difficulty)) => format!(" ({difficulty})"),
            (None, None) => String::new(),
        }
    }
}
