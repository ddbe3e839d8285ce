//! A system, with each variable's equations at hand.

use crate::presolve::System;

/// About the equations that a search can look at in a millisecond.
const EQUATIONS_PER_SLICE: u64 = 1_000_000;
/// What a node costs besides, in looks at an equation.
const NODE_OVERHEAD: u64 = 50;

/// An entry of the system's matrix. It is kept small, since there may be millions.
#[derive(Clone, Copy)]
pub(super) struct Coefficient {
    variable: u32,
    pub equation: u32,
    pub factor: i64,
}

pub(crate) struct Incidence {
    pub(super) system: System,
    /// Sorted by variable. One list for all takes less room than a list for each.
    coefficients: Vec<Coefficient>,
}

impl Incidence {
    pub(crate) fn new(system: &System) -> Self {
        let mut coefficients = Vec::with_capacity(system.terms());
        for (index, equation) in system.equations.iter().enumerate() {
            for term in &equation.terms {
                coefficients.push(Coefficient {
                    variable: term.variable as u32,
                    equation: index as u32,
                    factor: term.factor,
                });
            }
        }
        // The sort merges runs, and the equations are mostly in order already.
        coefficients.sort_by_cached_key(|coefficient| coefficient.variable);
        Self {
            system: system.clone(),
            coefficients,
        }
    }

    /// The nodes that take about a millisecond. Choosing a variable looks at every equation.
    pub(crate) fn slice(&self) -> u64 {
        1 + EQUATIONS_PER_SLICE / (self.system.equations.len() as u64 + NODE_OVERHEAD)
    }

    /// A variable's coefficient in each of its equations.
    pub(super) fn of(&self, variable: usize) -> impl Iterator<Item = &Coefficient> {
        let start = self
            .coefficients
            .partition_point(|coefficient| (coefficient.variable as usize) < variable);
        self.coefficients[start..]
            .iter()
            .take_while(move |coefficient| coefficient.variable as usize == variable)
    }
}
