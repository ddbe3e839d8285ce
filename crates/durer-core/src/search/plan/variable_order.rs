//! The order in which a plan branches.

use super::order;
use crate::algebra::{Halt, System, automorphism};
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

impl VariableOrder {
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
