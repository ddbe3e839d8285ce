//! Advice as data: which settings to change, and to what end.
//!
//! Each front end has its own name for a setting: a flag, a keyword or a form's field. So a
//! [`Remark`] holds the settings themselves, and a [`Naming`] words them at the last moment.

use std::fmt;

use durer_core::{Control, Counted, Error, Puzzle, Reason, Solved, Strategy, Values, count};

use crate::{Assumption, Entry, InputFormat};

/// Elimination over more cells than this takes too long for a hint.
const MOST_CELLS_TO_RETRY: usize = 10_000;

/// Something that the user can set, with the value to give it where that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The pool, as a rule line would state it.
    Values(String),
    /// The line sum, of the user's choice.
    Sum,
    /// Values may be used any number of times.
    Repeats,
    /// One more spelling of a blank.
    Blank(String),
    /// A comma between digits is a decimal mark.
    DecimalComma,
    /// The form of the input.
    InputFormat(InputFormat),
    /// The encoding of the input, by its label.
    Encoding(String),
    /// The strategy.
    Strategy(Strategy),
    /// The seed.
    Seed(u64),
    /// The time limit, of the user's choice.
    TimeLimit,
    /// The number of samples, of the user's choice.
    Samples,
}

impl Setting {
    /// The setting's name, such as `decimal-comma`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Values(_) => "values",
            Self::Sum => "sum",
            Self::Repeats => "repeats",
            Self::Blank(_) => "blank",
            Self::DecimalComma => "decimal-comma",
            Self::InputFormat(_) => "input-format",
            Self::Encoding(_) => "encoding",
            Self::Strategy(_) => "strategy",
            Self::Seed(_) => "seed",
            Self::TimeLimit => "time-limit",
            Self::Samples => "samples",
        }
    }

    /// The value to give it. A switch has none, and nor has a setting that the user must choose.
    pub fn value(&self) -> Option<String> {
        match self {
            Self::Values(text) | Self::Blank(text) | Self::Encoding(text) => Some(text.clone()),
            Self::InputFormat(format) => Some(format.to_string()),
            Self::Strategy(strategy) => Some(strategy.name().to_owned()),
            Self::Seed(seed) => Some(seed.to_string()),
            Self::Sum | Self::Repeats | Self::DecimalComma | Self::TimeLimit | Self::Samples => {
                None
            }
        }
    }
}

/// How a front end names things in a sentence. The default names no flag and no program.
#[derive(Clone, Copy, Debug)]
pub struct Naming {
    pub(crate) setting: fn(&Setting) -> String,
    pub(crate) job: fn(&str) -> String,
}

impl Naming {
    /// Takes the words for a setting, and those for a job such as `solve` or `merge`.
    pub const fn new(setting: fn(&Setting) -> String, job: fn(&str) -> String) -> Self {
        Self { setting, job }
    }
}

impl Default for Naming {
    fn default() -> Self {
        let setting = |setting: &Setting| match setting.value() {
            Some(value) => format!("`{}: {value}`", setting.name()),
            None => format!("`{}`", setting.name()),
        };
        Self::new(setting, |job| format!("`{job}`"))
    }
}

/// One way forward.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Run the same job again with all these settings.
    #[non_exhaustive]
    Set {
        /// When or why, such as "if it is a blank".
        purpose: String,
        /// What to set.
        settings: Vec<Setting>,
    },
    /// Give the same puzzle to another job.
    #[non_exhaustive]
    Run {
        /// When or why, such as "to search for one".
        purpose: String,
        /// The job, such as `solve`.
        job: &'static str,
    },
}

impl Advice {
    fn set(purpose: impl Into<String>, setting: Setting) -> Self {
        Self::Set {
            purpose: purpose.into(),
            settings: vec![setting],
        }
    }

    /// The advice as a clause that goes on from a statement: "; if it is a blank, pass …".
    pub fn worded(&self, naming: Naming) -> String {
        match self {
            Self::Set { purpose, settings } => {
                let named: Vec<String> = settings.iter().map(naming.setting).collect();
                format!("; {purpose}, pass {}", named.join(" "))
            }
            Self::Run { purpose, job } => format!("; {purpose}, use {}", (naming.job)(job)),
        }
    }

    /// What may get round the engine's refusal of a puzzle.
    pub fn for_error(error: &Error, puzzle: &Puzzle) -> Vec<Self> {
        let solve = |purpose: &str| Self::Run {
            purpose: purpose.to_owned(),
            job: "solve",
        };
        match (error, &puzzle.rules().values) {
            (Error::Unbounded, &Values::From(low)) => {
                let range = Setting::Values(format!("{low}..{}", low + example_span(puzzle, low)));
                let mut advice = vec![Self::set("for an upper end such as this", range)];
                if puzzle.rules().sum.is_none() && puzzle.shape().order().is_some() {
                    advice.push(Self::set("to bound them by the line sum", Setting::Sum));
                }
                advice
            }
            (Error::Infinite, _) => vec![solve("for the general solution")],
            (Error::NoConstruction, _) => vec![solve("to search for one")],
            (Error::TooWide, _) => {
                vec![Self::set(
                    "for a method that needs no masks",
                    Setting::Strategy(Strategy::Auto),
                )]
            }
            _ => Vec::new(),
        }
    }

    /// If a puzzle that was only assumed to be normal has no solution, tries it with any numbers.
    pub fn for_outcome(entry: &Entry, outcome: &Solved, control: &Control) -> Option<Self> {
        let worth_trying = matches!(outcome, Solved::Impossible(_))
            && entry.assumptions.contains(&Assumption::Normal)
            && entry.puzzle.shape().cells() <= MOST_CELLS_TO_RETRY;
        if !worth_trying || !is_solvable_in_any_numbers(&entry.puzzle, control) {
            return None;
        }
        let mut settings = vec![Setting::Values("any".to_owned())];
        // Among any numbers, 0 would become a value.
        if entry.assumptions.contains(&Assumption::ZeroIsBlank) {
            settings.push(Setting::Blank("0".to_owned()));
        }
        Some(Self::Set {
            purpose: "for a solution in any numbers".to_owned(),
            settings,
        })
    }

    /// What would lift the reason why a puzzle has no solution, if a setting can.
    pub(crate) fn for_reason(reason: &Reason) -> Option<Self> {
        match reason {
            Reason::TooFewValues { .. } => Some(Self::set("to use values again", Setting::Repeats)),
            _ => None,
        }
    }
}

/// The length of a range from `low` that holds every clue, with room to spare for every cell.
fn example_span(puzzle: &Puzzle, low: i64) -> i64 {
    let clues = puzzle
        .clues()
        .iter()
        .flatten()
        .filter_map(|clue| clue.as_integer());
    let highest = clues.fold(low, i64::max);
    highest - low + 2 * puzzle.shape().cells() as i64
}

fn is_solvable_in_any_numbers(puzzle: &Puzzle, control: &Control) -> bool {
    let mut rules = puzzle.rules().clone();
    rules.values = Values::Any;
    let Ok(report) = puzzle
        .with_rules(rules)
        .and_then(|puzzle| count(&puzzle, control))
    else {
        return false;
    };
    matches!(
        report.outcome,
        Counted::Infinite { .. } | Counted::Complete { reason: None, .. }
    )
}

/// A statement for the user, with what can be done about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The statement, as a clause.
    pub text: String,
    /// The ways forward, of which the user takes one.
    pub advice: Vec<Advice>,
}

impl Remark {
    /// Adds a way forward that needs one setting.
    pub(crate) fn advising(mut self, purpose: impl Into<String>, setting: Setting) -> Self {
        self.advice.push(Advice::set(purpose, setting));
        self
    }

    /// The statement and its advice, in a front end's words.
    pub fn worded(&self, naming: Naming) -> String {
        let mut text = self.text.clone();
        text.extend(self.advice.iter().map(|advice| advice.worded(naming)));
        text
    }
}

impl From<String> for Remark {
    fn from(text: String) -> Self {
        Self {
            text,
            advice: Vec::new(),
        }
    }
}

impl From<&str> for Remark {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.worded(Naming::default()))
    }
}
