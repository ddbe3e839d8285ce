//! Counts the last of the independent parts by a plan, once for each set of values that is left.
//!
//! In a tight part, such as a magic square of order 4, hardly two partial fillings have the same
//! state. Tables gain nothing there, whereas a plan can break the part's own symmetry.

use num_bigint::BigUint;
use num_integer::Integer;
use rand::seq::SliceRandom;

use super::ties::{Bundle, Bundled};
use crate::presolve::{Equation, Row, System, Term};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::search::{Event, SearchTree, VariableOrder, Walk};

/// A part with more variables is too large to search again and again.
const MOST_VARIABLES: usize = 32;
/// The steps of planning, which take about a millisecond.
const PLANNING_STEPS: f64 = 3e5;
/// The forecast searches this many sets of values, each for at most this many slices.
const TRIALS: u64 = 8;
const SLICES_PER_TRIAL: u64 = 2;
/// What setting up one search costs, in nodes.
const NODES_PER_START: f64 = 1000.0;

/// A count, and the work that it took.
#[derive(Default)]
pub(super) struct PartialCount {
    pub solutions: BigUint,
    pub nodes: u64,
}

impl PartialCount {
    /// Counts by search, to the end of a walk through the tree.
    pub(super) fn of_walk(
        tree: &SearchTree,
        mut walk: Box<dyn Walk + '_>,
        control: &Control,
    ) -> Result<Self, Halt> {
        Ok(Self {
            solutions: tree.symmetries() * tree.count_to_end(&mut *walk, control)?,
            nodes: walk.take_nodes(),
        })
    }
}

pub(super) struct LastPart {
    tree: SearchTree,
    /// Those of the whole system that its own stand for.
    variables: Vec<usize>,
}

impl LastPart {
    /// `None` unless the values are distinct, and a plan of the part runs in masks.
    pub(super) fn new(
        system: &System,
        bundled: &Bundled,
        part: &[usize],
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        if !system.pool.is_distinct() {
            return Ok(None);
        }
        let system = system_of_part(system, bundled, part)?;
        if system.variables > MOST_VARIABLES {
            return Ok(None);
        }
        let echelon = system.echelon(|variable| variable, control)?;
        let mut order = VariableOrder::cheapest(&system, &echelon, PLANNING_STEPS, control)?;
        order.break_symmetry(&system, &echelon, f64::INFINITY);
        let tree = SearchTree::planned(&system, order, control)?;
        let runs_in_masks = tree.walk_without(&[]).is_some();
        let members = part
            .iter()
            .flat_map(|&bundle| &bundled.bundles[bundle].members);
        let variables = members.map(|member| member.variable).collect();
        Ok(runs_in_masks.then_some(Self { tree, variables }))
    }

    /// The solutions that use none of these values.
    pub(super) fn count(
        &self,
        used: impl Iterator<Item = i64>,
        control: &Control,
    ) -> Result<PartialCount, Halt> {
        let used: Vec<i64> = used.collect();
        let walk = self.tree.walk_without(&used).expect("it runs in masks");
        PartialCount::of_walk(&self.tree, walk, control)
    }

    /// Writes into each solution the part's own solution with that number, among those that use
    /// none of these values. The numbers ascend.
    pub(super) fn fill<'a>(
        &self,
        used: impl Iterator<Item = i64>,
        numbered: impl Iterator<Item = (u128, &'a mut Vec<i64>)>,
    ) {
        let mut walk = self
            .tree
            .walk_without(&Vec::from_iter(used))
            .expect("it runs in masks");
        let (group, mut classes, mut budget) = (self.tree.group(), BigUint::ZERO, u64::MAX);
        for (number, solution) in numbered {
            let (class, member) = BigUint::from(number).div_rem(&group.order());
            while classes <= class && walk.step(usize::MAX, &mut budget) == Event::Solution {
                classes += 1u8;
            }
            for (&variable, value) in self
                .variables
                .iter()
                .zip(group.image(member, walk.solution()))
            {
                solution[variable] = value;
            }
        }
    }

    /// The mean seconds of a search, after random choices for the `earlier` bundles. `None` if a
    /// search is too long to try.
    pub(super) fn seconds(&self, earlier: &[Bundle], control: &Control) -> Option<f64> {
        let mut nodes = 0;
        for trial in 0..TRIALS {
            let mut random = control.seed(0).random(trial);
            let mut used = Vec::new();
            for bundle in earlier {
                let mut choices = bundle.choices.clone();
                choices.shuffle(&mut random);
                let is_free = |&choice: &i64| bundle.values(choice).all(|v| !used.contains(&v));
                if let Some(choice) = choices.into_iter().find(is_free) {
                    used.extend(bundle.values(choice));
                }
            }
            let mut walk = self.tree.walk_without(&used)?;
            if !walk.count(SLICES_PER_TRIAL * self.tree.slice).is_done {
                return None;
            }
            nodes += walk.take_nodes();
        }
        let mean = nodes as f64 / TRIALS as f64;
        Some(self.tree.seconds(mean + NODES_PER_START))
    }
}

/// The members of the part's bundles, with their ties and the part's equations.
fn system_of_part(system: &System, bundled: &Bundled, part: &[usize]) -> Result<System, Halt> {
    let mut rows = Vec::new();
    let mut leaders = vec![0; bundled.bundles.len()];
    let mut variables = 0;
    for &bundle in part {
        let leader = variables;
        leaders[bundle] = leader;
        for member in &bundled.bundles[bundle].members {
            let terms = vec![
                Term::new(variables, 1),
                Term::new(leader, (-member.sign).into()),
            ];
            rows.push(Row::new(terms, member.offset.into()));
            variables += 1;
        }
    }
    for equation in &bundled.equations {
        if part.contains(&equation.terms[0].variable) {
            rows.push(equation.row(|bundle| leaders[bundle]));
        }
    }
    rows.retain(|row| !row.terms.is_empty());
    let equations = Equation::from_rows(&rows, &system.pool)?;
    Ok(System::of(variables, equations, system.pool.clone()))
}
