//! A composition made ready for one system. All the threads of a search share it.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::model::Error;
use crate::presolve::{Problem, System, automorphism};
use crate::runtime::Halt;
use crate::runtime::composition::{CellOrder, Composition, Frame, ValueOrder};
use crate::runtime::control::Control;
use crate::search::plan::VariableOrder;
use crate::search::pruning::board::Board;
use crate::search::pruning::forced::Forced;
use crate::search::pruning::mask::{LongMask, Mask};
use crate::search::pruning::propagator::Propagator;
use crate::search::pruning::ranked::RankedSystem;

/// Each open node lists its candidates. This many in all are 256 MiB.
const MOST_LISTED_CANDIDATES: u64 = 1 << 26;
/// Putting this many candidates of one node in order takes some milliseconds.
const MOST_VALUES: u64 = 1 << 20;

/// How much of a tree is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    FirstSolution,
    Whole,
}

/// By equation: one more than the dead ends that it has caused.
pub(super) type Weights = Arc<[AtomicU64]>;

/// Two variables whose values must ascend, to break a symmetry.
#[derive(Clone, Copy)]
struct Inequality {
    smaller: usize,
    larger: usize,
}

pub(crate) struct Setup {
    pub composition: Composition,
    pub table: RankedSystem,
    pub(super) frame: Frame,
    /// A fixed order of all the variables, and the symmetries that are broken along it.
    pub base: VariableOrder,
    /// By variable.
    inequalities: Vec<Vec<Inequality>>,
    pub(super) restarts: bool,
    pub(super) seed: u64,
    /// The weights that every walk uses. Otherwise each learns its own.
    kept_weights: Option<Weights>,
}

impl Setup {
    pub(crate) fn new(
        problem: &Problem,
        system: &System,
        composition: &Composition,
        extent: Extent,
        control: &Control,
    ) -> Result<Self, Halt> {
        let values = system.pool.len();
        if values > MOST_VALUES || values * system.variables as u64 > MOST_LISTED_CANDIDATES {
            return Err(Error::TooWide.into());
        }
        let frame = Frame::new(problem, system);
        let base = match composition.cell {
            Some(CellOrder::Diagonals) => frame.diagonals_first(),
            _ => (0..system.variables).collect(),
        };
        Ok(Self {
            composition: composition.clone(),
            table: RankedSystem::new(system)?,
            frame,
            base: VariableOrder::plain(base),
            inequalities: vec![Vec::new(); system.variables],
            restarts: composition.restarts() && extent == Extent::FirstSolution,
            seed: control.seed,
            kept_weights: None,
        })
    }

    /// Keeps one solution of each class, under up to `largest_group` of the system's symmetries.
    pub(crate) fn break_symmetry(
        &mut self,
        system: &System,
        largest_group: f64,
        control: &Control,
    ) -> Result<(), Halt> {
        if !automorphism::is_examined(system) {
            return Ok(());
        }
        // An inequality prunes early only if it is between cells that are filled early.
        if self.composition.cell == Some(CellOrder::Line)
            && let Some(order) = order_by_lines(&self.table)
        {
            self.base = VariableOrder::plain(order);
        }
        let echelon = system.echelon(|variable| variable, control)?;
        self.base.break_symmetry(system, &echelon, largest_group);
        for (&smaller, orbit) in self.base.order.iter().zip(&self.base.orbits) {
            for &larger in orbit {
                self.inequalities[smaller].push(Inequality { smaller, larger });
                self.inequalities[larger].push(Inequality { smaller, larger });
            }
        }
        Ok(())
    }

    /// Whether a filled variable keeps its inequalities with the others that are filled.
    pub(super) fn is_in_order<M: Mask>(&self, board: &Board<M>, variable: usize) -> bool {
        let holds = |&Inequality { smaller, larger }: &Inequality| {
            board.is_open(smaller)
                || board.is_open(larger)
                || board.rank(smaller) < board.rank(larger)
        };
        self.inequalities[variable].iter().all(holds)
    }

    pub(super) fn value_order(&self) -> ValueOrder {
        self.composition.value.unwrap_or_default()
    }

    /// Makes each later walk go on with what the one before it has learned.
    pub(crate) fn keep_weights(&mut self) {
        self.kept_weights = Some(self.weights());
    }

    pub(super) fn weights(&self) -> Weights {
        let equations = self.table.equations.iter();
        let fresh = || equations.map(|_| AtomicU64::new(1)).collect();
        self.kept_weights.clone().unwrap_or_else(fresh)
    }
}

/// The variables in the order of `cell=line`, or else of `cell=diagonals`.
pub(crate) fn fixed_order(
    problem: &Problem,
    system: &System,
    cell: CellOrder,
) -> Result<Option<Vec<usize>>, Halt> {
    Ok(match cell {
        CellOrder::Line => order_by_lines(&RankedSystem::new(system)?),
        _ => Some(Frame::new(problem, system).diagonals_first()),
    })
}

/// The order of `cell=line`, which does not depend on the values. `None` if those are too few.
fn order_by_lines(table: &RankedSystem) -> Option<Vec<usize>> {
    let mut board = Board::<LongMask>::new(table, &|| false);
    while !board.is_full() {
        board.fill(Forced.choose(&board), board.unused.lowest()?);
    }
    Some(board.filled_since(0).to_vec())
}
