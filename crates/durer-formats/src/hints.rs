//! Which advice fits a refusal, an outcome or a reason.

use durer_core::{
    Control, Counted, Error, Limit, Puzzle, Reason, Sequence, Solved, Strategy, Value, Values,
    count,
};

use crate::advice::{Advice, Setting};
use crate::entry::{Assumption, Entry};
use crate::number::ONE;

/// Elimination over more cells than this takes too long for a hint.
const MOST_CELLS_TO_RETRY: usize = 10_000;
const TYPICAL_PRIME_GAP: i64 = 10;

impl Advice {
    /// What may get round the engine's refusal of a puzzle. A construction has no `puzzle`.
    pub fn for_error(error: &Error, puzzle: Option<&Puzzle>) -> Vec<Self> {
        match (error, puzzle) {
            (Error::Unbounded, Some(puzzle)) if puzzle.rules().has_products() => vec![
                Self::set("for values with an end", Setting::OtherValues),
                Self::set("to bound them by the product", Setting::Product),
            ],
            (Error::NeedsPool, _) => vec![Self::set("to state one", Setting::OtherValues)],
            (Error::TooWide, Some(puzzle)) if !puzzle.is_linear() => {
                vec![Self::set("for fewer values", Setting::OtherValues)]
            }
            (Error::Unbounded | Error::SeveralRuns, Some(puzzle)) => {
                let mut advice = Vec::from_iter(Self::for_open_pool(puzzle));
                if puzzle.rules().sum.is_none()
                    && puzzle.shape().order().is_some()
                    && puzzle.has_line_sum()
                {
                    advice.push(Self::set("to bound them by the line sum", Setting::Sum));
                }
                advice
            }
            (Error::Limit(Limit::Sequence), Some(puzzle)) => {
                Vec::from_iter(Self::for_open_pool(puzzle))
            }
            (Error::Infinite, _) => vec![Self::run("for the general solution", "solve")],
            (Error::NoConstruction, _) => vec![Self::run("to search for one", "solve")],
            (Error::TooWide, _) => {
                let auto = Setting::Strategy(Strategy::Auto);
                vec![Self::set("for a method that needs no masks", auto)]
            }
            _ => Vec::new(),
        }
    }

    fn for_open_pool(puzzle: &Puzzle) -> Option<Self> {
        let purpose = match puzzle.rules().values {
            Values::Consecutive => "for one run such as this",
            _ => "for an upper end such as this",
        };
        let range = Setting::Values(example_with_end(puzzle)?.to_string());
        Some(Self::set(purpose, range))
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

/// An open pool, with an end that holds every clue and leaves room to spare for every cell.
fn example_with_end(puzzle: &Puzzle) -> Option<Values> {
    let cells = puzzle.shape().cells() as i64;
    let clues = puzzle.clues().iter().flatten().copied();
    let end = |low: Value, step: Value| {
        let spare = step.checked_mul((2 * cells).into())?;
        clues.clone().fold(low, Value::max).checked_add(spare)
    };
    Some(match puzzle.rules().values {
        Values::From(low) => Values::Range(low, end(low.into(), ONE)?.as_integer()?),
        Values::Stepped {
            low,
            high: None,
            step,
        } => Values::Stepped {
            low,
            high: Some(end(low, step)?),
            step,
        },
        Values::Sequence {
            sequence,
            low,
            high: None,
        } => {
            let gap = if sequence == Sequence::Primes {
                TYPICAL_PRIME_GAP
            } else {
                1
            };
            let largest = clues.clone().fold(low.into(), Value::max).as_integer()?;
            let high = sequence.past(largest, 2 * cells * gap);
            // The members near a clue, if one is too large for all those below it.
            let is_too_wide = high > sequence.furthest(low);
            let low = if is_too_wide {
                high - Limit::Sequence.most() as i64
            } else {
                low
            };
            Values::Sequence {
                sequence,
                low,
                high: Some(high),
            }
        }
        Values::Consecutive => {
            let low = clues.clone().min().unwrap_or(ONE).as_integer()?;
            Values::Range(low, low + cells - 1)
        }
        _ => return None,
    })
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
