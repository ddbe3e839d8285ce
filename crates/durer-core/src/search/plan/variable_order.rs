//! The order in which a plan branches.

use super::order::{self, Cheapest};
use crate::presolve::{Echelon, System, automorphism};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Everything that decides which solutions a plan visits, and in what order.
#[derive(Clone, Debug)]
pub(crate) struct VariableOrder {
    /// The variables that are branched on, which determine all the others.
    pub order: Vec<usize>,
    /// For each of those, the variables that must be larger, to break a symmetry.
    pub orbits: Vec<Vec<usize>>,
    /// Permutations of the variables that generate the symmetries which are broken.
    pub generators: Vec<Vec<usize>>,
    /// A rough guess at the size of the tree.
    pub nodes: f64,
    /// A rough guess at each level's nodes with no symmetry broken, if the order was chosen by
    /// that.
    pub widths: Vec<f64>,
}

impl VariableOrder {
    /// This order, with no symmetry broken and no guess at its tree.
    pub(crate) fn plain(order: Vec<usize>) -> Self {
        Self {
            orbits: vec![Vec::new(); order.len()],
            generators: Vec::new(),
            order,
            nodes: f64::INFINITY,
            widths: Vec::new(),
        }
    }

    /// The cheapest order that about `steps` of planning find. With none, it is the greedy one.
    pub(crate) fn cheapest(
        system: &System,
        echelon: &Echelon,
        steps: f64,
        control: &Control,
    ) -> Result<Self, Halt> {
        Self::variant(system, echelon, steps, 0, control)
    }

    /// One of many orders that are nearly as cheap, as far as the estimate can tell.
    pub(crate) fn variant(
        system: &System,
        echelon: &Echelon,
        steps: f64,
        variant: u64,
        control: &Control,
    ) -> Result<Self, Halt> {
        let Cheapest { order, widths } = order::choose(system, echelon, steps, variant, control)?;
        Ok(Self {
            nodes: 1.0 + widths.iter().sum::<f64>(),
            widths,
            ..Self::plain(order)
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
        Ok(Self::plain(order))
    }

    /// Makes the plan visit one solution of each class under the system's symmetries. If there are
    /// more than `largest_group`, it takes those that fix the first few variables of the order.
    pub(crate) fn break_symmetry(
        &mut self,
        system: &System,
        echelon: &Echelon,
        largest_group: f64,
    ) {
        let Some(mut group) = automorphism::find(system, echelon, &self.order) else {
            return;
        };
        let mut size = 1.0;
        for (level, orbit) in group.orbits.into_iter().enumerate().rev() {
            let larger = size * (orbit.len() + 1) as f64;
            if larger > largest_group {
                let fixed = &self.order[..=level];
                let fixes = |generator: &Vec<usize>| fixed.iter().all(|&it| generator[it] == it);
                group.generators.retain(fixes);
                break;
            }
            size = larger;
            self.orbits[level] = orbit;
        }
        self.generators = group.generators;
        self.nodes /= size;
    }

    /// A guess at the nodes below one that is `depth` choices deep.
    pub(crate) fn nodes_below(&self, depth: usize) -> f64 {
        match self.widths.get(depth - 1..) {
            Some([own, deeper @ ..]) if *own > 0.0 => deeper.iter().sum::<f64>() / own,
            _ => 0.0,
        }
    }

    pub(crate) fn breaks_symmetry(&self) -> bool {
        self.orbits.iter().any(|orbit| !orbit.is_empty())
    }
}
