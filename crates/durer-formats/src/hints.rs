//! Which advice fits a refusal, an outcome or a reason.

use durer_core::{Control, Counted, Error, Puzzle, Reason, Solved, Strategy, Values, count};

use crate::advice::{Advice, Setting};
use crate::entry::{Assumption, Entry};

/// Elimination over more cells than this takes too long for a hint.
const MOST_CELLS_TO_RETRY: usize = 10_000;

impl Advice {
    /// What may get round the engine's refusal of a puzzle. A construction has no `puzzle`.
    pub fn for_error(error: &Error, puzzle: Option<&Puzzle>) -> Vec<Self> {
        let solve = |purpose: &str| Self::Run {
            purpose: purpose.to_owned(),
            job: "solve",
            order: None,
        };
        match (error, puzzle) {
            (Error::Unbounded, Some(puzzle)) => Self::for_open_range(puzzle),
            (Error::Infinite, _) => vec![solve("for the general solution")],
            (Error::NoConstruction, _) => vec![solve("to search for one")],
            (Error::TooWide, _) => {
                let auto = Setting::Strategy(Strategy::Auto);
                vec![Self::set("for a method that needs no masks", auto)]
            }
            _ => Vec::new(),
        }
    }

    fn for_open_range(puzzle: &Puzzle) -> Vec<Self> {
        let Values::From(low) = puzzle.rules().values else {
            return Vec::new();
        };
        let range = Setting::Values(format!("{low}..{}", example_upper_end(puzzle, low)));
        let mut advice = vec![Self::set("for an upper end such as this", range)];
        if puzzle.rules().sum.is_none() && puzzle.shape().order().is_some() {
            advice.push(Self::set("to bound them by the line sum", Setting::Sum));
        }
        advice
    }

    /// If a puzzle that was only assumed to be normal has no solution, tries it with any numbers.
    pub fn for_outcome(entry: &Entry, outcome: &Solved, control: &Control) -> Option<Self> {
        let worth_trying = matches!(outcome, Solved::Impossible(_))
            && entry.assumptions.contains(&Assumption::Normal)
            && entry.puzzle.shape().cells() <= MOST_CELLS_TO_RETRY;
        if !worth_trying || !is_solvable_in_any_numbers(&entry.puzzle, control) {
            return None;
        }
        let mut settings = vec![Setting::Values(Values::Any.to_string())];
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

/// The end of a range from `low` that holds every clue, with room to spare for every cell.
fn example_upper_end(puzzle: &Puzzle, low: i64) -> i64 {
    let clues = puzzle.clues().iter().flatten();
    let highest = clues
        .filter_map(|clue| clue.as_integer())
        .fold(low, i64::max);
    highest + 2 * puzzle.shape().cells() as i64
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
