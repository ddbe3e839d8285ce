//! The planned search: eliminate first, branch on the free variables alone, and compute each other
//! variable as soon as it is determined.

mod masked;
mod order;
mod variable_order;
mod wide;

use num_integer::Integer;

use super::walk::{Walk, Walker};
use crate::algebra::Interval;
use crate::algebra::Term;
use crate::algebra::{Echelon, Equation, Halt, Pool, System};
use crate::control::Control;
use crate::model::Limit;
use masked::Masked;
pub(crate) use variable_order::VariableOrder;
use wide::Wide;

/// The number (constant + Σ factor × choice) / divisor, over the choices of the levels.
#[derive(Clone, Debug)]
struct Form {
    terms: Vec<Term>,
    constant: i64,
    divisor: i64,
}

impl Form {
    /// The numerator without the last term, and that term's factor.
    #[inline(always)]
    fn split(&self, choices: &[i64]) -> (i64, i64) {
        let (last, earlier) = self.terms.split_last().unwrap_or((
            &Term {
                variable: 0,
                factor: 0,
            },
            &[],
        ));
        (
            earlier.iter().fold(
                self.constant,
                |sum,
                 &Term {
                     variable: level,
                     factor,
                 }| { sum + factor * choices[level] },
            ),
            last.factor,
        )
    }
}

/// A variable that a level's choice determines.
struct Dependent {
    variable: usize,
    form: Form,
    /// The level whose choice it must exceed.
    above: Option<usize>,
}

/// A form that must stay within bounds, or some equation cannot be completed. It ends at its level.
struct Guard {
    form: Form,
    least: i128,
    most: i128,
}

struct Level {
    variable: usize,
    /// Bounds on the choice that hold at every node.
    range: (i64, i64),
    above: Option<usize>,
    /// The number of later variables that must exceed the choice.
    larger: usize,
    dependents: Vec<Dependent>,
    guards: Vec<Guard>,
}

impl Level {
    /// The choices that the symmetry and the guards allow.
    #[inline(always)]
    fn interval(&self, choices: &[i64]) -> (i64, i64) {
        let mut low = i128::from(
            self.range
                .0
                .max(self.above.map_or(0, |level| choices[level] + 1)),
        );
        let mut high = i128::from(self.range.1);
        for guard in &self.guards {
            let (base, factor) = guard.form.split(choices);
            let (least, most) = (
                guard.least - i128::from(base),
                guard.most - i128::from(base),
            );
            let (least, most) = if factor > 0 {
                (least, most)
            } else {
                (-most, -least)
            };
            let (least, most) = match i128::from(factor.abs()) {
                1 => (least, most),
                size => (
                    Integer::div_ceil(&least, &size),
                    Integer::div_floor(&most, &size),
                ),
            };
            (low, high) = (low.max(least), high.min(most));
        }
        if low <= high {
            (low as i64, high as i64)
        } else {
            (0, -1)
        }
    }
}

pub(crate) struct Plan {
    levels: Vec<Level>,
    variables: usize,
    pool: Pool,
}

impl Plan {
    pub(crate) fn new(
        system: &System,
        outline: &VariableOrder,
        control: &Control,
    ) -> Result<Self, Halt> {
        let (variables, count) = (system.variables, outline.order.len());
        // The dependents get the low columns, so that elimination solves for them.
        let mut columns: Vec<usize> = (0..variables).collect();
        (variables..)
            .zip(&outline.order)
            .for_each(|(column, &variable)| columns[variable] = column);
        let echelon = system.echelon(|variable| columns[variable], control)?;
        let Interval { low, high } = system.pool.ends();
        let mut above = vec![None; variables];
        let mut levels = Vec::new();
        for (level, (&variable, orbit)) in outline.order.iter().zip(&outline.orbits).enumerate() {
            let range = match echelon.row(variables + level).map(|row| row.forced_value()) {
                None => (low, high),
                Some(None) => return Err(misfit()),
                Some(Some(value)) => {
                    let whole = i64::try_from(value.to_integer())
                        .ok()
                        .filter(|_| value.is_integer());
                    whole.map_or((0, -1), |value| (value.max(low), value.min(high)))
                }
            };
            let (dependents, guards) = (Vec::new(), Vec::new());
            levels.push(Level {
                variable,
                range,
                above: above[variable],
                larger: orbit.len(),
                dependents,
                guards,
            });
            orbit.iter().for_each(|&other| above[other] = Some(level));
        }
        let forms = columns
            .iter()
            .map(|&column| form(&echelon, column, variables, high));
        let forms = forms.collect::<Result<Vec<_>, _>>()?;
        for (variable, form) in forms
            .iter()
            .enumerate()
            .filter(|(variable, _)| columns[*variable] < variables)
        {
            let level = form
                .terms
                .last()
                .map(|term| term.variable)
                .filter(|&level| level < count)
                .ok_or_else(misfit)?;
            levels[level].dependents.push(Dependent {
                variable,
                form: form.clone(),
                above: above[variable],
            });
        }
        let extremes = system.pool.extreme_sums(variables);
        let mut held = 0;
        for equation in &system.equations {
            if control.stopped() {
                return Err(Halt::Stopped);
            }
            for guard in guards(equation, &forms, &extremes, high) {
                held += guard.form.terms.len();
                Limit::Terms.admit(held)?;
                levels[guard.form.terms[guard.form.terms.len() - 1].variable]
                    .guards
                    .push(guard);
            }
        }
        Ok(Self {
            levels,
            variables,
            pool: system.pool.clone(),
        })
    }

    /// Whether the guards may fit in memory: an equation gets one for each term, as long as itself.
    pub(crate) fn may_fit(system: &System) -> bool {
        let terms = system
            .equations
            .iter()
            .map(|equation| (equation.terms.len() as u64).pow(2) / 2);
        terms.sum::<u64>() <= Limit::Terms.most()
    }

    pub(crate) fn walk(&self) -> Box<dyn Walk + '_> {
        if let Some(tree) = Masked::<u64>::new(self) {
            Box::new(Walker::new(tree, &[]))
        } else if let Some(tree) = Masked::<u128>::new(self) {
            Box::new(Walker::new(tree, &[]))
        } else {
            Box::new(Walker::new(Wide::new(self), &[]))
        }
    }

    fn solution(&self, choices: &[i64]) -> Vec<i64> {
        let mut values = vec![0; self.variables];
        for (level, &choice) in self.levels.iter().zip(choices) {
            values[level.variable] = choice;
            for dependent in &level.dependents {
                let (base, factor) = dependent.form.split(choices);
                values[dependent.variable] = (base + factor * choice) / dependent.form.divisor;
            }
        }
        values
    }
}

fn misfit() -> Halt {
    crate::model::Error::invalid("the stored order of cells does not fit the puzzle's equations")
        .into()
}

/// A column in terms of the levels, which have the columns from `first_level` on.
fn form(echelon: &Echelon, column: usize, first_level: usize, high: i64) -> Result<Form, Halt> {
    if column >= first_level {
        return Ok(Form {
            terms: vec![Term::new(column - first_level, 1)],
            constant: 0,
            divisor: 1,
        });
    }
    let row = echelon.row(column).filter(|row| {
        row.terms[1..]
            .iter()
            .all(|term| term.variable >= first_level)
    });
    let equation = Equation::from_row(row.ok_or_else(misfit)?, high).ok_or(Halt::OVERFLOW)?;
    let terms = equation.terms[1..].iter().map(
        |&Term {
             variable: column,
             factor,
         }| Term::new(column - first_level, -factor),
    );
    Ok(Form {
        terms: terms.collect(),
        constant: equation.constant,
        divisor: equation.terms[0].factor,
    })
}

/// As each level adds to the known part of an equation, what its other terms can still make up.
fn guards(
    equation: &Equation,
    forms: &[Form],
    extremes: &[Interval<i128>],
    high: i64,
) -> Vec<Guard> {
    let level_of = |variable: usize| forms[variable].terms.last().map_or(0, |term| term.variable);
    let mut terms = equation.terms.clone();
    terms.sort_by_key(|term| level_of(term.variable));
    let is_sum = terms.iter().all(|term| term.factor == 1);
    let guard = |known: &[Term], unknown: &[Term]| -> Option<Guard> {
        let lcm = |scale: i64, term: &Term| {
            scale.checked_mul(
                forms[term.variable].divisor / scale.gcd(&forms[term.variable].divisor),
            )
        };
        let scale = known.iter().try_fold(1, lcm)?;
        let (mut sum, mut constant) = (Vec::new(), 0i128);
        for &Term { variable, factor } in known {
            let form = &forms[variable];
            let weight = i128::from(factor.checked_mul(scale / form.divisor)?);
            sum.extend(form.terms.iter().map(
                |&Term {
                     variable: level,
                     factor,
                 }| Term::new(level, weight * i128::from(factor)),
            ));
            constant = constant.checked_add(weight * i128::from(form.constant))?;
        }
        let sum = Equation::from_row(&crate::algebra::Row::new(sum, constant), high)?;
        let ends = |&Term { factor, .. }: &Term| {
            [extremes[1].low, extremes[1].high].map(|end| end * i128::from(factor))
        };
        let widen = |Interval {
                         low: least,
                         high: most,
                     }: Interval<i128>,
                     [one, other]: [i128; 2]| {
            Interval::new(least + one.min(other), most + one.max(other))
        };
        let Interval {
            low: least,
            high: most,
        } = if is_sum {
            extremes[unknown.len()]
        } else {
            unknown.iter().map(ends).fold(Interval::new(0, 0), widen)
        };
        let bound = |rest: i128| (i128::from(equation.constant) - rest) * i128::from(scale);
        let form = Form {
            terms: sum.terms,
            constant: sum.constant,
            divisor: scale,
        };
        (!form.terms.is_empty()).then(|| Guard {
            form,
            least: bound(most),
            most: bound(least),
        })
    };
    let cuts = (1..terms.len())
        .filter(|&cut| level_of(terms[cut - 1].variable) != level_of(terms[cut].variable));
    cuts.filter_map(|cut| guard(&terms[..cut], &terms[cut..]))
        .collect()
}
