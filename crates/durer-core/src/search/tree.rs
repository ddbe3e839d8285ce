//! A system made ready for one tree, which any number of threads may then walk.

use num_bigint::BigUint;

use super::intervals::{self, Incidence};
use super::plan::{Plan, VariableOrder};
use super::pruning::composed::Setup;
use super::pruning::{self, ranked::RankedSystem};
use super::walk::Walk;
use crate::model::{Error, Limit};
use crate::presolve::{Group, Interval, Pool, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::composition::{CellOrder, Observer};
use crate::runtime::control::Control;
use crate::runtime::slice::Choice;
use crate::runtime::slice::SLICES_PER_SECOND;

/// Any pruning level keeps a mask at each node of its path. This many bits are 512 MiB.
const MOST_PATH_BITS: u64 = 1 << 32;
/// However few the values, masks and their table take some hundred bytes for each variable.
const MOST_MASKED_VARIABLES: usize = 1 << 21;
/// `support` also keeps each variable's candidates, and sweeps them at every node.
const MOST_CANDIDATE_BITS: u64 = 1 << 31;
const MOST_SUPPORTED_VALUES: u64 = 1 << 20;

/// What a walk holds for a variable (its value, its node and its place in the paths), or for an
/// equation.
const BYTES_PER_ENTRY: u64 = 128;

/// A slice has this many steps of a plan. A node takes one for each variable, and some more.
const PLAN_STEPS_PER_SLICE: u64 = 2_000_000;
const PLAN_STEPS_PER_NODE: u64 = 20;
/// A slice has this many steps of a pruning level below `support`. A node takes one for each cell
/// of a line, and some more, in each word of the mask.
const PRUNING_STEPS_PER_SLICE: u64 = 1_000_000;
const PRUNING_STEPS_PER_NODE: u64 = 10;
/// A composed tree lists and orders each node's values, which in a wide pool is most of its work.
const LISTED_VALUES_PER_SLICE: u64 = 200_000;

/// A plan that does not run in masks takes this many times as long: 150 ns a node at order 3.
const SLOWNESS_OF_WIDE_PLAN: f64 = 6.0;

enum Layout {
    Level {
        table: RankedSystem,
        level: Strategy,
    },
    Composed(Box<Setup>),
    Plan {
        plan: Plan,
        order: VariableOrder,
    },
    Intervals(Incidence),
}

pub(crate) struct SearchTree {
    layout: Layout,
    /// Branch in reading order throughout, which gives the solutions in lexicographic order.
    sorted: bool,
    /// The variables to branch on first, whatever the tree prefers.
    script: Vec<usize>,
    pub pool: Pool,
    pub variables: usize,
    /// The nodes that take about a millisecond.
    pub slice: u64,
    /// About the memory of one walk.
    pub walk_bytes: u64,
}

impl SearchTree {
    /// Whether the masks of a pruning level fit in memory.
    pub(crate) fn fits(level: Strategy, values: u64, variables: usize) -> bool {
        let (most_values, most_bits) = match level {
            Strategy::Support => (MOST_SUPPORTED_VALUES, MOST_CANDIDATE_BITS),
            _ => (Limit::Pool.most(), MOST_PATH_BITS),
        };
        values <= most_values
            && variables <= MOST_MASKED_VARIABLES
            && values * variables as u64 <= most_bits
    }

    pub(crate) fn level(system: &System, level: Strategy, sorted: bool) -> Result<Self, Halt> {
        if !Self::fits(level, system.pool.len(), system.variables) {
            return Err(Error::TooWide.into());
        }
        let table = RankedSystem::new(system)?;
        let slice = level_slice(&table, level);
        let mask_bytes = RankedSystem::walk_bytes(table.width() as u64, system.variables);
        let tree = Self::new(system, Layout::Level { table, level }, slice);
        Ok(Self {
            sorted,
            walk_bytes: tree.walk_bytes + mask_bytes,
            ..tree
        })
    }

    pub(crate) fn composed(system: &System, setup: Setup) -> Self {
        let (table, composition) = (&setup.table, &setup.composition);
        let mut slice = match composition.cell {
            // These look at every cell's candidates, as `support` does.
            Some(CellOrder::Fewest | CellOrder::Weighted) => table.support_slice(),
            _ => level_slice(table, composition.strategy()),
        };
        if table.width() > u128::BITS as usize {
            slice = slice.min(1 + LISTED_VALUES_PER_SLICE / table.width() as u64);
        }
        let mask_bytes = RankedSystem::walk_bytes(table.width() as u64, system.variables);
        let list_bytes = (size_of::<u32>() * table.width()) as u64 * system.variables as u64;
        let tree = Self::new(system, Layout::Composed(Box::new(setup)), slice);
        Self {
            walk_bytes: tree.walk_bytes + mask_bytes + list_bytes,
            ..tree
        }
    }

    pub(crate) fn planned(
        system: &System,
        order: VariableOrder,
        control: &Control,
    ) -> Result<Self, Halt> {
        let plan = Plan::new(system, &order, control)?;
        let slice = 1 + PLAN_STEPS_PER_SLICE / (system.variables as u64 + PLAN_STEPS_PER_NODE);
        Ok(Self::new(system, Layout::Plan { plan, order }, slice))
    }

    pub(crate) fn intervals(system: &System, sorted: bool) -> Self {
        let incidence = Incidence::new(system);
        let slice = incidence.slice();
        Self {
            sorted,
            ..Self::new(system, Layout::Intervals(incidence), slice)
        }
    }

    fn new(system: &System, layout: Layout, slice: u64) -> Self {
        Self {
            layout,
            sorted: false,
            script: Vec::new(),
            pool: system.pool.clone(),
            variables: system.variables,
            slice,
            walk_bytes: BYTES_PER_ENTRY * (system.variables + system.equations.len()) as u64,
        }
    }

    /// A plan's order. The other trees choose their variables as they go.
    pub(crate) fn variable_order(&self) -> Option<&VariableOrder> {
        match &self.layout {
            Layout::Plan { order, .. } => Some(order),
            Layout::Level { .. } | Layout::Composed(_) | Layout::Intervals(_) => None,
        }
    }

    /// The order along which it breaks symmetries, if it is a tree that can.
    pub(crate) fn symmetry_order(&self) -> Option<&VariableOrder> {
        match &self.layout {
            Layout::Composed(setup) => Some(&setup.base),
            _ => self.variable_order(),
        }
    }

    /// Whether its choices depend on the failures so far, so that only one walk can repeat them.
    pub(crate) fn learns(&self) -> bool {
        matches!(&self.layout, Layout::Composed(setup) if setup.composition.learns())
    }

    /// Makes each later walk go on with what the one before it has learned.
    pub(crate) fn keep_learning(&mut self) {
        if let Layout::Composed(setup) = &mut self.layout {
            setup.keep_weights();
        }
    }

    /// The choices that lead a plan to a solution. The other trees cannot tell in advance.
    pub(crate) fn path_to(&self, solution: &[i64]) -> Option<Vec<Choice>> {
        let choice = |&variable: &usize| Choice {
            variable,
            value: solution[variable],
        };
        Some(self.variable_order()?.order.iter().map(choice).collect())
    }

    /// The most choices on a path.
    pub(crate) fn height(&self) -> usize {
        self.variable_order()
            .map_or(self.variables, |order| order.order.len())
    }

    /// Makes the tree branch on its first `depth` variables in reading order, unless it is a plan
    /// or was asked for an order of its own.
    pub(crate) fn start_in_reading_order(&mut self, depth: usize) {
        if !matches!(&self.layout, Layout::Composed(setup) if setup.composition.cell.is_some()) {
            self.script = (0..depth).collect();
        }
    }

    /// After the stop signal it may prune less, but it still finds each solution once.
    pub(crate) fn walk<'a>(&'a self, control: &Control<'a>) -> Box<dyn Walk + 'a> {
        let (script, stop) = (&self.script, control.stop_signal());
        match &self.layout {
            Layout::Level { table, level } => {
                pruning::walk(table, *level, self.sorted, script, stop)
            }
            Layout::Composed(setup) => pruning::composed_walk(setup, script, None, stop),
            Layout::Plan { plan, .. } => plan.walk(),
            Layout::Intervals(incidence) => intervals::walk(incidence, self.sorted, script),
        }
    }

    /// A walk that tells of each step, as only a composed tree can.
    pub(crate) fn observed_walk<'a>(
        &'a self,
        observer: Observer<'a>,
        control: &Control<'a>,
    ) -> Box<dyn Walk + 'a> {
        let Layout::Composed(setup) = &self.layout else {
            unreachable!("every observed strategy is composed");
        };
        pruning::composed_walk(setup, &self.script, Some(observer), control.stop_signal())
    }

    /// A walk that leaves some values out. `None` unless the tree is a plan that runs in masks.
    pub(crate) fn walk_without(&self, used: &[i64]) -> Option<Box<dyn Walk + '_>> {
        let Layout::Plan { plan, .. } = &self.layout else {
            return None;
        };
        plan.walk_within(self.pool.iter().filter(|value| !used.contains(value)))
    }

    /// The solutions that each one in the tree stands for.
    pub(crate) fn symmetries(&self) -> BigUint {
        self.orbit_sizes().product()
    }

    /// The symmetries that it breaks.
    pub(crate) fn group(&self) -> Group {
        self.symmetry_order().map_or(Group::default(), |order| {
            Group::new(&order.generators, &order.order, self.variables)
        })
    }

    /// The solutions from where a walk stands to the end of its unit.
    pub(crate) fn count_to_end(
        &self,
        walk: &mut dyn Walk,
        control: &Control,
    ) -> Result<u128, Halt> {
        let mut solutions = 0;
        while !control.stopped() {
            let counted = walk.count(self.slice);
            solutions += counted.solutions;
            if counted.is_done {
                return Ok(solutions);
            }
        }
        Err(Halt::Stopped)
    }

    pub(crate) fn ln_symmetries(&self) -> f64 {
        self.orbit_sizes().map(|size| (size as f64).ln()).sum()
    }

    fn orbit_sizes(&self) -> impl Iterator<Item = usize> {
        let orbits = self.symmetry_order().map_or(&[][..], |order| &order.orbits);
        orbits.iter().map(|orbit| orbit.len() + 1)
    }

    /// About how long this many nodes take.
    pub(crate) fn seconds(&self, nodes: f64) -> f64 {
        let slowness = match &self.layout {
            Layout::Plan { plan, .. } if !plan.runs_in_masks() => SLOWNESS_OF_WIDE_PLAN,
            _ => 1.0,
        };
        nodes * slowness / SLICES_PER_SECOND / self.slice as f64
    }

    /// About what share of the tree lies before a position, as if all subtrees were alike.
    /// Values are tried in ascending order, so the position's values are the digits of that share.
    pub(crate) fn share_before(&self, position: &[Choice]) -> f64 {
        let Interval { low, high } = self.pool.ends();
        let base = (high - low + 1).max(1) as f64;
        let place = |choice: &Choice| match self.layout {
            Layout::Composed(_) => choice.value,
            _ => choice.value - low,
        };
        let digit = |choice: &Choice| (place(choice) as f64).clamp(0.0, base);
        position.iter().rev().fold(0.0, |share, choice| {
            (digit(choice) + share).min(base) / base
        })
    }
}

/// The nodes of a pruning level that take about a millisecond.
fn level_slice(table: &RankedSystem, level: Strategy) -> u64 {
    if level == Strategy::Support {
        return table.support_slice();
    }
    let words = 1 + table.width() as u64 / u64::from(u64::BITS);
    let steps = (table.variables().isqrt() as u64 + PRUNING_STEPS_PER_NODE) * words;
    1 + PRUNING_STEPS_PER_SLICE / (steps + table.side_steps(2) as u64)
}
