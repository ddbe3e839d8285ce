//! A system made ready for one method of complete search.

use super::intervals::{Incidence, Intervals};
use super::plan::{Effort, Plan, VariableOrder};
use super::walk::{Walk, Walker};
use crate::algebra::{Halt, System};
use crate::model::{Error, Limit};
use crate::search::ladder::mask::with_mask;
use crate::search::ladder::table::Table;
use crate::search::ladder::{Bounds, CompleteLines, Forced, Ladder, NoPruning, Support};
use crate::{Control, Strategy, parallel};

/// The bits of candidate masks that `support` may keep: 256 MiB.
const MOST_MASK_BITS: u64 = 1 << 31;
/// The bits that any rung may keep, with a mask at each node of a path: 512 MiB.
const MOST_PATH_BITS: u64 = 1 << 32;
/// However few the values, masks and their table take some hundred bytes for each variable.
const MOST_MASKED_VARIABLES: usize = 1 << 21;
/// A plan is dense in its variables, so `auto` makes none for more than this.
const MOST_PLANNED_VARIABLES: usize = 410;
/// With clues and more nodes than this, propagation is quicker than a fixed order.
const MOST_PLANNED_NODES: f64 = 2e9;

enum Method {
    Ladder {
        table: Table,
        strategy: Strategy,
        sorted: bool,
        script: Vec<usize>,
    },
    Planned(Plan),
    Intervals {
        incidence: Incidence,
        sorted: bool,
        script: Vec<usize>,
    },
}

pub(crate) struct Engine {
    method: Method,
    /// The plan's outline; a rung has none.
    pub outline: Option<VariableOrder>,
    /// The nodes that take about a millisecond.
    pub slice: u64,
    /// How many walks may run at once.
    pub workers: usize,
}

impl Engine {
    /// Uses the control's strategy.
    pub(crate) fn new(system: &System, effort: Effort, control: &Control) -> Result<Self, Halt> {
        if control.strategy != Strategy::Auto {
            return Self::ladder(system, control.strategy, false);
        }
        match Self::planned_if_better(system, effort, control) {
            // A plan whose coefficients overflow, or that is too large, gives way.
            Ok(None) | Err(Halt::Refused(Error::Limit(_))) => {
                Self::ladder(system, Strategy::Auto, false)
            }
            Ok(Some(engine)) => Ok(engine),
            Err(halt) => Err(halt),
        }
    }

    /// A plan, unless propagation is likely to be quicker.
    fn planned_if_better(
        system: &System,
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        if system.variables <= MOST_PLANNED_VARIABLES {
            let outline = VariableOrder::quickest(system, effort, control)?;
            let freedom = outline.order.len();
            // Many equations to a free variable mean a family, where elimination finds the most.
            let family = system.equations.len() > 2 * freedom
                || outline.orbits.iter().any(|orbit| !orbit.is_empty());
            if outline.nodes <= MOST_PLANNED_NODES
                || family
                || !Self::supports(system)
                || system.pool.len() > 4 * system.variables as u64
            {
                return Self::planned(system, outline, control).map(Some);
            }
        }
        Ok(None)
    }

    /// Makes a rung branch on its first `depth` variables in reading order, whatever it prefers.
    pub(crate) fn start_in_reading_order(&mut self, depth: usize) {
        if let Method::Ladder { script, .. } | Method::Intervals { script, .. } = &mut self.method {
            *script = (0..depth).collect();
        }
    }

    /// Whether a mask for each variable fits in memory.
    pub(crate) fn supports(system: &System) -> bool {
        Self::supports_size(system.pool.len(), system.variables)
    }

    pub(crate) fn supports_size(values: u64, variables: usize) -> bool {
        values <= 1 << 20
            && variables <= MOST_MASKED_VARIABLES
            && values * variables as u64 <= MOST_MASK_BITS
    }

    /// An engine that gives the solutions in lexicographic order.
    pub(crate) fn sorted(system: &System, control: &Control) -> Result<Self, Halt> {
        let suits_a_plan = system.variables <= 25
            || system.equations.len() >= system.variables / 2
            || !Self::supports(system);
        if control.strategy == Strategy::Auto && suits_a_plan && Plan::may_fit(system) {
            match VariableOrder::sorted(system, control)
                .and_then(|outline| Self::planned(system, outline, control))
            {
                Err(Halt::Refused(Error::Limit(_))) => {}
                planned => return planned,
            }
        }
        Self::ladder(system, control.strategy, true)
    }

    pub(crate) fn planned(
        system: &System,
        outline: VariableOrder,
        control: &Control,
    ) -> Result<Self, Halt> {
        let method = Method::Planned(Plan::new(system, &outline, control)?);
        Ok(Self {
            method,
            outline: Some(outline),
            slice: 1 + 2_000_000 / (system.variables as u64 + 20),
            workers: workers(system, 0),
        })
    }

    fn intervals(system: &System, sorted: bool) -> Self {
        let incidence = Incidence::new(system);
        let slice = incidence.slice();
        let method = Method::Intervals {
            incidence,
            sorted,
            script: Vec::new(),
        };
        Self {
            method,
            outline: None,
            slice,
            workers: workers(system, 0),
        }
    }

    /// Whether no better method could start.
    pub(crate) fn is_last_resort(&self) -> bool {
        matches!(self.method, Method::Intervals { .. })
    }

    /// A rung of the ladder. `Auto` takes the highest that fits, or else intervals, and never fails.
    pub(crate) fn ladder(system: &System, strategy: Strategy, sorted: bool) -> Result<Self, Halt> {
        let values = system.pool.len();
        let masks_fit = values <= Limit::Pool.most()
            && system.variables <= MOST_MASKED_VARIABLES
            && values * system.variables as u64 <= MOST_PATH_BITS;
        let strategy = match strategy {
            Strategy::Auto if Self::supports(system) => Strategy::Support,
            Strategy::Auto if masks_fit => Strategy::Forced,
            Strategy::Auto => return Ok(Self::intervals(system, sorted)),
            rung => rung,
        };
        if !masks_fit || strategy == Strategy::Support && !Self::supports(system) {
            return Err(Error::TooWide.into());
        }
        let table = Table::new(system)?;
        let mask_bytes = Table::walk_bytes(table.width() as u64, system.variables);
        let slice = match strategy {
            Strategy::Support => table.support_slice(),
            _ => {
                1 + 1_000_000 / ((system.variables.isqrt() + 10) * (1 + table.width() / 64)) as u64
            }
        };
        Ok(Self {
            method: Method::Ladder {
                table,
                strategy,
                sorted,
                script: Vec::new(),
            },
            outline: None,
            slice,
            workers: workers(system, mask_bytes),
        })
    }

    pub(crate) fn walk(&self) -> Box<dyn Walk + '_> {
        let (table, strategy, sorted, script) = match &self.method {
            Method::Planned(plan) => return plan.walk(),
            Method::Intervals {
                incidence,
                sorted,
                script,
            } => {
                return Box::new(Walker::new(Intervals::new(incidence, *sorted), script));
            }
            Method::Ladder {
                table,
                strategy,
                sorted,
                script,
            } => (table, strategy, *sorted, script),
        };
        with_mask!(table.width(), M => match strategy {
            Strategy::None => Box::new(Walker::new(Ladder::<M, NoPruning>::new(table, sorted), script)),
            Strategy::Line => Box::new(Walker::new(Ladder::<M, CompleteLines>::new(table, sorted), script)),
            Strategy::Bounds => Box::new(Walker::new(Ladder::<M, Bounds>::new(table, sorted), script)),
            Strategy::Forced => Box::new(Walker::new(Ladder::<M, Forced>::new(table, sorted), script)),
            Strategy::Support | Strategy::Auto => {
                Box::new(Walker::new(Ladder::<M, Support<M>>::new(table, sorted), script))
            }
        })
    }
}

/// How many walks fit in memory, if each needs `mask_bytes` beside its record of the variables.
fn workers(system: &System, mask_bytes: u64) -> usize {
    /// A variable's value, its node and its place in the paths, or an equation's partial sum.
    const BYTES_PER_ENTRY: u64 = 128;
    parallel::workers(
        mask_bytes + BYTES_PER_ENTRY * (system.variables + system.equations.len()) as u64,
    )
}
