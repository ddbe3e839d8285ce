//! The planned search: eliminate first, branch on the free variables alone, and compute each other
//! variable as soon as it is determined.

mod masked;
mod order;
mod wide;

use num_integer::Integer;

use super::walk::{Walk, Walker};
use crate::Control;
use crate::algebra::{Echelon, Equation, Halt, Supply, System, automorphism};
use crate::model::Limit;
use masked::Masked;
use wide::Wide;

/// Everything that decides which solutions a plan visits, and in what order.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    /// The variables that are branched on, which determine all the others.
    pub order: Vec<usize>,
    /// For each of those, the variables that must be larger, to break a symmetry.
    pub orbits: Vec<Vec<usize>>,
    /// A rough guess at the size of the tree.
    pub nodes: f64,
}

/// What a plan is for, which decides how much work goes into it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Only its size is wanted.
    Guess,
    /// Someone is waiting for the first solution.
    Prompt,
    /// It will run to the end, and may visit one solution of each symmetry class.
    Count,
}

impl Outline {
    /// The cheapest order found.
    pub(crate) fn quickest(
        system: &System,
        effort: Effort,
        control: &Control,
    ) -> Result<Self, Halt> {
        let echelon = system.echelon(|variable| variable, control)?;
        let outline = |work: f64| -> Result<Self, Halt> {
            let (order, nodes) = order::choose(system, &echelon, work, control)?;
            let symmetries = (effort == Effort::Count)
                .then(|| automorphism::find(system, &echelon, &order))
                .flatten();
            let orbits = symmetries.map_or_else(
                || vec![Vec::new(); order.len()],
                |symmetries| symmetries.orbits,
            );
            let nodes = orbits
                .iter()
                .fold(nodes, |nodes, orbit| nodes / (orbit.len() + 1) as f64);
            Ok(Self {
                order,
                orbits,
                nodes,
            })
        };
        let greedy = outline(0.0)?;
        // Planning gets a small share of the time that the search is expected to take.
        let work = (greedy.nodes / 20.0).min(if effort == Effort::Count { 1e8 } else { 3e6 });
        if effort == Effort::Guess || work < 2e5 || greedy.nodes > 1e16 {
            return Ok(greedy);
        }
        Ok(Some(outline(work)?)
            .filter(|wider| wider.nodes < greedy.nodes)
            .unwrap_or(greedy))
    }

    /// Branches in reading order, which gives the solutions in lexicographic order.
    pub(crate) fn sorted(system: &System, control: &Control) -> Result<Self, Halt> {
        let column = |variable: usize| system.variables - 1 - variable;
        let echelon = system.echelon(column, control)?;
        let branches = |&variable: &usize| {
            echelon
                .row(column(variable))
                .is_none_or(|row| row.terms.len() == 1)
        };
        let order: Vec<usize> = (0..system.variables).filter(branches).collect();
        Ok(Self {
            orbits: vec![Vec::new(); order.len()],
            order,
            nodes: f64::INFINITY,
        })
    }
}

/// The number (constant + Σ factor × choice) / divisor, over the choices of the levels.
#[derive(Clone, Debug)]
struct Form {
    terms: Vec<(usize, i64)>,
    constant: i64,
    divisor: i64,
}

impl Form {
    /// The numerator without the last term, and that term's factor.
    #[inline(always)]
    fn split(&self, choices: &[i64]) -> (i64, i64) {
        let (last, earlier) = self.terms.split_last().unwrap_or((&(0, 0), &[]));
        (
            earlier.iter().fold(self.constant, |sum, &(level, factor)| {
                sum + factor * choices[level]
            }),
            last.1,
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
    supply: Supply,
}

impl Plan {
    pub(crate) fn new(system: &System, outline: &Outline, control: &Control) -> Result<Self, Halt> {
        let (variables, count) = (system.variables, outline.order.len());
        // The dependents get the low columns, so that elimination solves for them.
        let mut columns: Vec<usize> = (0..variables).collect();
        (variables..)
            .zip(&outline.order)
            .for_each(|(column, &variable)| columns[variable] = column);
        let echelon = system.echelon(|variable| columns[variable], control)?;
        let (low, high) = system.supply.ends();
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
                .map(|term| term.0)
                .filter(|&level| level < count)
                .ok_or_else(misfit)?;
            levels[level].dependents.push(Dependent {
                variable,
                form: form.clone(),
                above: above[variable],
            });
        }
        let extremes = system.supply.extreme_sums(variables);
        let mut held = 0;
        for equation in &system.equations {
            if control.stopped() {
                return Err(Halt::Stopped);
            }
            for guard in guards(equation, &forms, &extremes, high) {
                held += guard.form.terms.len();
                Limit::Terms.admit(held)?;
                levels[guard.form.terms[guard.form.terms.len() - 1].0]
                    .guards
                    .push(guard);
            }
        }
        Ok(Self {
            levels,
            variables,
            supply: system.supply.clone(),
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
            terms: vec![(column - first_level, 1)],
            constant: 0,
            divisor: 1,
        });
    }
    let row = echelon
        .row(column)
        .filter(|row| row.terms[1..].iter().all(|term| term.0 >= first_level));
    let equation = Equation::from_row(row.ok_or_else(misfit)?, high).ok_or(Halt::OVERFLOW)?;
    let terms = equation.terms[1..]
        .iter()
        .map(|&(column, factor)| (column - first_level, -factor));
    Ok(Form {
        terms: terms.collect(),
        constant: equation.constant,
        divisor: equation.terms[0].1,
    })
}

/// As each level adds to the known part of an equation, what its other terms can still make up.
fn guards(equation: &Equation, forms: &[Form], extremes: &[(i128, i128)], high: i64) -> Vec<Guard> {
    let level_of = |variable: usize| forms[variable].terms.last().map_or(0, |term| term.0);
    let mut terms = equation.terms.clone();
    terms.sort_by_key(|term| level_of(term.0));
    let is_sum = terms.iter().all(|term| term.1 == 1);
    let guard = |known: &[(usize, i64)], unknown: &[(usize, i64)]| -> Option<Guard> {
        let lcm = |scale: i64, term: &(usize, i64)| {
            scale.checked_mul(forms[term.0].divisor / scale.gcd(&forms[term.0].divisor))
        };
        let scale = known.iter().try_fold(1, lcm)?;
        let (mut sum, mut constant) = (Vec::new(), 0i128);
        for &(variable, factor) in known {
            let form = &forms[variable];
            let weight = i128::from(factor.checked_mul(scale / form.divisor)?);
            sum.extend(
                form.terms
                    .iter()
                    .map(|&(level, factor)| (level, weight * i128::from(factor))),
            );
            constant = constant.checked_add(weight * i128::from(form.constant))?;
        }
        let sum = Equation::from_row(&crate::algebra::Row::new(sum, constant), high)?;
        let ends = |&(_, factor): &(usize, i64)| {
            [extremes[1].0, extremes[1].1].map(|end| end * i128::from(factor))
        };
        let widen = |(least, most), [one, other]: [i128; 2]| {
            (least + one.min(other), most + one.max(other))
        };
        let (least, most) = if is_sum {
            extremes[unknown.len()]
        } else {
            unknown.iter().map(ends).fold((0, 0), widen)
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
    let cuts = (1..terms.len()).filter(|&cut| level_of(terms[cut - 1].0) != level_of(terms[cut].0));
    cuts.filter_map(|cut| guard(&terms[..cut], &terms[cut..]))
        .collect()
}
