//! Joins the variables that the equations tie to each other, such as x and P − x, into bundles.
//!
//! A bundle is filled in one step. Written over bundles the equations are fewer and shorter, and
//! often fall apart: a concentric square's long rows become those of its inner square.

use std::collections::{BTreeSet, HashMap};

use crate::presolve::{Echelon, Equation, Pool, Row, System, Term};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// This leaves room in 64 bits to add any value.
const LARGEST_OFFSET: u64 = 1 << 62;

/// A variable whose value is `sign` × its bundle's value + `offset`. A forced one has the sign 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct TiedVariable {
    pub variable: usize,
    pub sign: i64,
    pub offset: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Bundle {
    /// The first has the bundle's own value.
    pub members: Vec<TiedVariable>,
    /// The values of the bundle for which the pool can serve all its members, in ascending order.
    pub choices: Vec<i64>,
}

impl Bundle {
    /// The members' values.
    pub(super) fn values(&self, choice: i64) -> impl Iterator<Item = i64> + Clone {
        let members = self.members.iter();
        members.map(move |member| member.sign * choice + member.offset)
    }

    fn find_choices(&mut self, pool: &Pool) {
        let mut choices: Vec<i64> = match self.members[0] {
            TiedVariable {
                sign: 0, offset, ..
            } => vec![offset],
            _ => pool.iter().collect(),
        };
        choices.dedup();
        choices.retain(|&choice| {
            let mut values = self.values(choice);
            let uses = |value| self.values(choice).filter(|&other| other == value).count();
            values.all(|value| uses(value) <= pool.copies(value))
        });
        self.choices = choices;
    }
}

/// A system whose variables are bundles.
pub(super) struct Bundled {
    pub bundles: Vec<Bundle>,
    pub equations: Vec<Equation>,
}

impl Bundled {
    pub(super) fn new(system: &System, control: &Control) -> Result<Self, Halt> {
        let echelon = system.echelon(|variable| variable, control)?;
        let mut bundles = bundles(system.variables, &echelon)?;
        let mut homes = vec![None; system.variables];
        for (index, bundle) in bundles.iter_mut().enumerate() {
            bundle.find_choices(&system.pool);
            for &member in &bundle.members {
                homes[member.variable] = Some((index, member));
            }
        }

        let mut equations = BTreeSet::new();
        for equation in &system.equations {
            let (mut terms, mut constant) = (Vec::new(), i128::from(equation.constant));
            for term in &equation.terms {
                let (bundle, member) = homes[term.variable].expect("a variable has a bundle");
                terms.push(Term::new(bundle, i128::from(term.factor * member.sign)));
                constant -= i128::from(term.factor) * i128::from(member.offset);
            }
            // The ties follow from the equations, so one that has no term left holds.
            let row = Row::new(terms, constant).in_lowest_terms();
            if !row.terms.is_empty() {
                let high = system.pool.ends().high;
                equations.insert(Equation::from_row(&row, high).ok_or(Halt::OVERFLOW)?);
            }
        }
        Ok(Self {
            bundles,
            equations: equations.into_iter().collect(),
        })
    }

    /// The sets of bundles that share no equation, the smallest first. Each is in ascending order.
    pub(super) fn parts(&self) -> Vec<Vec<usize>> {
        let mut labels: Vec<usize> = (0..self.bundles.len()).collect();
        for equation in &self.equations {
            let joined: Vec<usize> = (equation.terms.iter())
                .map(|term| labels[term.variable])
                .collect();
            for label in &mut labels {
                if joined.contains(label) {
                    *label = joined[0];
                }
            }
        }
        let mut parts = vec![Vec::new(); labels.len()];
        for (bundle, &label) in labels.iter().enumerate() {
            parts[label].push(bundle);
        }
        parts.retain(|part| !part.is_empty());
        parts.sort_by_cached_key(Vec::len);
        parts
    }
}

/// How a variable moves with the free ones, whichever its sign: these terms, over the divisor.
#[derive(PartialEq, Eq, Hash)]
struct Direction {
    terms: Vec<Term<i128>>,
    divisor: i128,
}

/// A variable is (`sign` × its direction's terms + `constant`) / its direction's divisor.
#[derive(Clone, Copy)]
struct Position {
    sign: i128,
    constant: i128,
}

/// Variables with one direction are a bundle, if they differ by whole numbers.
fn bundles(variables: usize, echelon: &Echelon) -> Result<Vec<Bundle>, Halt> {
    let mut bundles: Vec<Bundle> = Vec::new();
    let mut leaders: HashMap<Direction, (usize, Position)> = HashMap::new();
    for variable in 0..variables {
        let (direction, position) = expression(variable, echelon);
        let (is_forced, divisor) = (direction.terms.is_empty(), direction.divisor);
        let (home, leader) = *leaders
            .entry(direction)
            .or_insert((bundles.len(), position));
        let sign = position.sign * leader.sign;
        let difference = position.constant - sign * leader.constant;
        let (home, sign, offset) = if difference % divisor != 0 {
            (bundles.len(), 1, 0)
        } else if is_forced {
            (bundles.len(), 0, difference / divisor)
        } else {
            (home, sign as i64, difference / divisor)
        };
        if home == bundles.len() {
            bundles.push(Bundle {
                members: Vec::new(),
                choices: Vec::new(),
            });
        }
        let offset = match i64::try_from(offset) {
            Ok(offset) if offset.unsigned_abs() <= LARGEST_OFFSET => offset,
            _ => return Err(Halt::OVERFLOW),
        };
        bundles[home].members.push(TiedVariable {
            variable,
            sign,
            offset,
        });
    }
    Ok(bundles)
}

fn expression(variable: usize, echelon: &Echelon) -> (Direction, Position) {
    let (mut terms, divisor, constant) = match echelon.row(variable) {
        None => (vec![Term::new(variable, -1)], 1, 0),
        Some(row) => (row.terms[1..].to_vec(), row.lead().factor, row.constant),
    };
    let sign = terms.first().map_or(0, |term| term.factor.signum());
    for term in &mut terms {
        term.factor *= sign;
    }
    let position = Position {
        sign: -sign,
        constant,
    };
    (Direction { terms, divisor }, position)
}
