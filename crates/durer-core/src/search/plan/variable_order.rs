//! The order in which a plan branches.

use super::order::{self, Cheapest};
use crate::algebra::{Echelon, Halt, System, automorphism};
use crate::control::Control;

/// Everything that decides which solutions a plan visits, and in what order.
#[derive(Clone, Debug)]
pub(crate) struct VariableOrder {
    /// The variables that are branched on, which determine all the others.
    pub order: Vec<usize>,
    /// For each of those, the variables that must be larger, to break a symmetry.
    pub orbits: Vec<Vec<usize>>,
    /// A rough guess at the size of the tree.
    pub nodes: f64,
}

impl VariableOrder {
    /// The cheapest order that about `steps` of planning find. With none, it is the greedy one.
    pub(crate) fn cheapest(
        system: &System,
        echelon: &Echelon,
        steps: f64,
        control: &Control,
    ) -> Result<Self, Halt> {
        let Cheapest { order, nodes } = order::choose(system, echelon, steps, control)?;
        Ok(Self {
            orbits: vec![Vec::new(); order.len()],
            order,
            nodes,
        })
    }

    /// Branches in reading order, which gives the solutions in lexicographic order.
    pub(crate) fn sorted(system: &System, control: &Control) -> Result<Self, Halt> {
        // Elimination solves for the lowest columns, so the last variables are put there.
        let column = |variable: usize| system.variables - 1 - variable;
        let echelon = system.echelon(column, control)?;
        let depends_on_others = |variable: usize| {
            echelon
                .row(column(variable))
                .is_some_and(|row| row.terms.len() > 1)
        };
        let order: Vec<usize> = (0..system.variables)
            .filter(|&variable| !depends_on_others(variable))
            .collect();
        Ok(Self {
            orbits: vec![Vec::new(); order.len()],
            order,
            nodes: f64::INFINITY,
        })
    }

    /// The same order, visiting one solution of each class under the system's symmetries.
    pub(crate) fn breaking_symmetry(mut self, system: &System, echelon: &Echelon) -> Self {
        if let Some(automorphisms) = automorphism::find(system, echelon, &self.order) {
            self.orbits = automorphisms.orbits;
        }
        for orbit in &self.orbits {
            self.nodes /= (orbit.len() + 1) as f64;
        }
        self
    }

    pub(crate) fn breaks_symmetry(&self) -> bool {
        self.orbits.iter().any(|orbit| !orbit.is_empty())
    }
}
