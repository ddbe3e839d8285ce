//! Cuts a count into cases, each with tables of its own: by the line sum, if that is unknown, and
//! for a stored count by some cells too. Each of those is a form, whose value a case fixes.

use serde::{Deserialize, Serialize};

use super::last_part::PartialCount;
use super::schedule::{MEMORY, Schedule};
use super::sweep;
use crate::presolve::{Equation, Interval, System, Term};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::slice::middles;

/// Each step tries every value, and planning is cubic in the variables.
const MOST_VALUES: u64 = 1 << 10;
const MOST_VARIABLES: usize = 1 << 10;
/// There may be this many line sums, and this many cases in all.
const MOST_SUMS: u64 = 1 << 14;
const MOST_CASES: u64 = 1 << 40;
/// The cases that a forecast looks at.
const SAMPLED_CASES: u64 = 5;
/// What scheduling a case costs for each term of the equations.
const SECONDS_PER_TERM: f64 = 4e-6;

/// What the cases are. A stored count keeps it, so its meaning never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cases {
    /// Each is a sum of these variables. The first changes most slowly from case to case.
    forms: Vec<Vec<usize>>,
    /// No solution has a value outside these.
    least: i64,
    greatest: i64,
}

impl Cases {
    /// Whether a system of this size has every variable that they name.
    pub(super) fn fit(&self, variables: usize) -> bool {
        let exist = self.forms.iter().flatten().all(|&it| it < variables);
        exist && self.least >= 0
    }

    fn range(&self, form: &[usize]) -> Interval {
        let [low, high] =
            [self.least, self.greatest].map(|end| end.saturating_mul(form.len() as i64));
        Interval::new(low, high)
    }
}

pub(super) struct Tables {
    pub system: System,
    pub cases: Cases,
}

impl Tables {
    /// `None` if the system is too large.
    pub(super) fn new(system: &System) -> Option<Self> {
        let Interval { low, high } = system.pool.ends();
        let cases = Cases {
            forms: system.line_of_unknown_sum.iter().cloned().collect(),
            least: low,
            greatest: high,
        };
        let tables = Self::with_cases(system, cases)?;
        (tables.len() <= MOST_SUMS).then_some(tables)
    }

    /// `None` if the cases are too many, or the system is too large.
    pub(super) fn with_cases(system: &System, cases: Cases) -> Option<Self> {
        let tables = Self {
            system: system.clone(),
            cases,
        };
        let is_small = system.pool.len() <= MOST_VALUES && system.variables <= MOST_VARIABLES;
        (is_small && tables.len() <= MOST_CASES).then_some(tables)
    }

    /// The number of cases.
    pub(super) fn len(&self) -> u64 {
        let lengths = self
            .cases
            .forms
            .iter()
            .map(|form| length(self.cases.range(form)));
        lengths.fold(1, u64::saturating_mul)
    }

    /// Adds the cells of the first steps as forms, until there are about `wanted` cases.
    pub(super) fn cut_into(&mut self, wanted: u64, control: &Control) -> Result<(), Halt> {
        if self.len() >= wanted {
            return Ok(());
        }
        let schedule = unless_impossible(self.schedule(self.len() / 2, control))?.flatten();
        let bundles = schedule.map_or(Vec::new(), |schedule| schedule.bundles);
        for bundle in bundles.iter().filter(|bundle| bundle.choices.len() > 1) {
            let form = vec![bundle.members[0].variable];
            let cases_with_it = self.len().saturating_mul(length(self.cases.range(&form)));
            if self.len() < wanted && cases_with_it <= MOST_CASES {
                self.cases.forms.push(form);
            }
        }
        Ok(())
    }

    /// A forecast from a few cases. `None` if some case has states that fit no key.
    pub(super) fn seconds(&self, control: &Control) -> Result<Option<f64>, Halt> {
        let sampled = self.len().min(SAMPLED_CASES);
        let mut seconds = 0.0;
        for case in middles(self.len(), sampled) {
            match self.seconds_of(case, control)? {
                Some(more) => seconds += more,
                None => return Ok(None),
            }
        }
        Ok(Some(seconds / sampled.max(1) as f64 * self.len() as f64))
    }

    pub(super) fn seconds_of(&self, case: u64, control: &Control) -> Result<Option<f64>, Halt> {
        let sweeping = match unless_impossible(self.schedule(case, control))? {
            Some(schedule) => schedule.map(|schedule| schedule.seconds()),
            None => Some(0.0),
        };
        Ok(sweeping.map(|seconds| seconds + self.seconds_to_schedule()))
    }

    pub(super) fn seconds_to_schedule(&self) -> f64 {
        SECONDS_PER_TERM * (self.system.terms() + self.system.variables) as f64
    }

    /// `None` if the case has states that fit no key, and so must be searched.
    pub(super) fn count(&self, case: u64, control: &Control) -> Result<Option<PartialCount>, Halt> {
        match unless_impossible(self.schedule(case, control))? {
            Some(Some(schedule)) => sweep::count(&schedule, MEMORY, control).map(Some),
            Some(None) => Ok(None),
            None => Ok(Some(PartialCount::default())),
        }
    }

    /// The system with the forms' values fixed. The case is a number whose digits are those values.
    pub(super) fn system_of(&self, mut case: u64) -> Result<System, Halt> {
        let mut system = self.system.clone();
        for form in self.cases.forms.iter().rev() {
            let range = self.cases.range(form);
            system.assume(Equation {
                terms: form
                    .iter()
                    .map(|&variable| Term::new(variable, 1))
                    .collect(),
                constant: range.low + (case % length(range)) as i64,
            })?;
            case /= length(range);
        }
        Ok(system)
    }

    /// `None` if the states fit no key.
    pub(super) fn schedule(&self, case: u64, control: &Control) -> Result<Option<Schedule>, Halt> {
        match Schedule::new(&self.system_of(case)?, control) {
            Err(Halt::Refused(_)) => Ok(None),
            result => result,
        }
    }
}

fn length(range: Interval) -> u64 {
    (range.high - range.low).saturating_add(1).max(0) as u64
}

/// A case whose equations contradict each other is merely empty.
pub(super) fn unless_impossible<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Impossible(_)) => Ok(None),
        result => result.map(Some),
    }
}
