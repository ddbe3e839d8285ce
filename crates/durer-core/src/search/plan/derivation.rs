//! What happens at each level of a plan: one variable is chosen, and others follow from it.
//!
//! Elimination writes every variable as a form in the levels' choices. A variable that is not
//! chosen is a dependent of the last level in its form, which is the first that can compute it.

use super::form::Form;
use super::guard::{Guard, GuardBuilder};
use crate::model::{Error, Limit};
use crate::presolve::{Echelon, Equation, Interval, Pool, Row, System, Term};
use crate::runtime::Halt;
use crate::runtime::control::Control;

const NO_CHOICES: Interval = Interval::new(0, -1);

/// A variable that a level's choice determines.
pub(super) struct Dependent {
    pub variable: usize,
    pub form: Form,
    /// The level whose choice it must exceed, to break a symmetry.
    pub exceeds: Option<usize>,
}

pub(super) struct PlanLevel {
    pub variable: usize,
    /// Bounds on the choice that hold at every node.
    pub range: Interval,
    /// The level whose choice this one must exceed, to break a symmetry.
    pub exceeds: Option<usize>,
    /// The number of later variables that must exceed this choice.
    pub exceeded_by: usize,
    pub dependents: Vec<Dependent>,
    guards: Vec<Guard>,
}

impl PlanLevel {
    /// The choices that the symmetry and the guards allow, given those of the levels above.
    #[inline(always)]
    pub(super) fn allowed(&self, choices: &[i64]) -> Interval {
        let mut low = i128::from(self.range.low);
        let mut high = i128::from(self.range.high);
        if let Some(level) = self.exceeds {
            low = low.max((choices[level] + 1).into());
        }
        for guard in &self.guards {
            let allowed = guard.allowed(choices);
            low = low.max(allowed.low);
            high = high.min(allowed.high);
        }
        if low <= high {
            Interval::new(low as i64, high as i64)
        } else {
            NO_CHOICES
        }
    }
}

pub(super) struct Derivation {
    pub levels: Vec<PlanLevel>,
    pub pool: Pool,
    variables: usize,
}

impl Derivation {
    /// Branches on the variables in `order`. Each must be smaller than those in its orbit.
    pub(super) fn new(
        system: &System,
        order: &[usize],
        orbits: &[Vec<usize>],
        control: &Control,
    ) -> Result<Self, Halt> {
        // The dependents keep the low columns, so that elimination solves for them.
        let first_level = system.variables;
        let mut columns: Vec<usize> = (0..system.variables).collect();
        for (level, &variable) in order.iter().enumerate() {
            columns[variable] = first_level + level;
        }
        let echelon = system.echelon(|variable| columns[variable], control)?;
        let ends = system.pool.ends();

        let mut exceeds = vec![None; system.variables];
        let mut levels = Vec::new();
        for (level, (&variable, orbit)) in order.iter().zip(orbits).enumerate() {
            levels.push(PlanLevel {
                variable,
                range: range_of(echelon.row(first_level + level), ends)?,
                exceeds: exceeds[variable],
                exceeded_by: orbit.len(),
                dependents: Vec::new(),
                guards: Vec::new(),
            });
            for &other in orbit {
                exceeds[other] = Some(level);
            }
        }

        let mut forms = Vec::with_capacity(system.variables);
        for (variable, &column) in columns.iter().enumerate() {
            if column >= first_level {
                forms.push(Form::choice(column - first_level));
                continue;
            }
            let form = solve_for(&echelon, column, first_level, ends.high)?;
            levels[form.level].dependents.push(Dependent {
                variable,
                form: form.clone(),
                exceeds: exceeds[variable],
            });
            forms.push(form);
        }
        add_guards(&mut levels, system, &forms, control)?;
        Ok(Self {
            levels,
            pool: system.pool.clone(),
            variables: system.variables,
        })
    }

    /// Each variable's value, given every level's choice.
    pub(super) fn solution(&self, choices: &[i64]) -> Vec<i64> {
        let mut values = vec![0; self.variables];
        for (level, &choice) in self.levels.iter().zip(choices) {
            values[level.variable] = choice;
            for Dependent { variable, form, .. } in &level.dependents {
                values[*variable] = form.numerator(choices) / form.divisor;
            }
        }
        values
    }

    /// The values that the levels above `depth` have placed, in order, worked out afresh.
    pub(super) fn placed(&self, depth: usize, choices: &[i64]) -> Vec<i64> {
        let mut values = Vec::new();
        for (level, &choice) in self.levels[..depth].iter().zip(choices) {
            values.push(choice);
            for Dependent { form, .. } in &level.dependents {
                values.push(form.numerator(choices) / form.divisor);
            }
        }
        values
    }
}

/// The order leaves a variable undetermined, or branches on one that the others determine. Only
/// one that was stored for another puzzle can do that.
fn misfit() -> Halt {
    Error::invalid("the stored order of cells does not fit the puzzle's equations").into()
}

/// The choices of a level. If elimination has a row for it, the equations force its value.
fn range_of(row: Option<&Row>, ends: Interval) -> Result<Interval, Halt> {
    let Some(row) = row else {
        return Ok(ends);
    };
    let forced = row.forced_value().ok_or_else(misfit)?;
    Ok(match i64::try_from(forced.to_integer()) {
        Ok(value) if forced.is_integer() => {
            Interval::new(value.max(ends.low), value.min(ends.high))
        }
        _ => NO_CHOICES,
    })
}

/// A dependent's column in terms of the levels, which have the columns from `first_level` on.
fn solve_for(
    echelon: &Echelon,
    column: usize,
    first_level: usize,
    largest_value: i64,
) -> Result<Form, Halt> {
    let row = echelon.row(column).ok_or_else(misfit)?;
    if row.terms[1..]
        .iter()
        .any(|term| term.variable < first_level)
    {
        return Err(misfit());
    }
    let equation = Equation::from_row(row, largest_value).ok_or(Halt::OVERFLOW)?;
    let (own, others) = (equation.terms[0], &equation.terms[1..]);
    let moved_across = |term: &Term| Term::new(term.variable - first_level, -term.factor);
    let terms = others.iter().map(moved_across).collect();
    Form::new(terms, equation.constant, own.factor).ok_or_else(misfit)
}

fn add_guards(
    levels: &mut [PlanLevel],
    system: &System,
    forms: &[Form],
    control: &Control,
) -> Result<(), Halt> {
    let builder = GuardBuilder::new(system, forms);
    let mut terms_held = 0;
    for equation in &system.equations {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        for guard in builder.guards(equation) {
            terms_held += guard.form.terms().count();
            Limit::Terms.admit(terms_held)?;
            levels[guard.form.level].guards.push(guard);
        }
    }
    Ok(())
}
