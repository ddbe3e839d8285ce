//! Walks a strategy's tree on one thread, and tells an observer of every step.
//!
//! This is a walk of its own, so `count` and `solve` pay nothing for it.

use crate::model::Count;
use crate::model::{Error, Puzzle, Values};
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::composition::{Composition, Observer, SearchEvent};
use crate::runtime::control::Control;
use crate::search::units::{Cut, FEWEST_UNITS};
use crate::search::{Event, Extent};
use crate::select;

/// Tells `observer` of each step of the tree that [`count`](crate::count) searches.
///
/// The strategy must be a pruning level. Returns false if the stop signal or the node limit came
/// first. A puzzle that is settled without search has no steps.
///
/// ```
/// use durer_core::{Control, Puzzle, Rules, SearchEvent, Strategy, observe_count};
///
/// let puzzle = Puzzle::empty(3, Rules::default())?;
/// let mut solutions = 0;
/// observe_count(&puzzle, &Control::default().strategy(Strategy::Bounds), |event| {
///     solutions += u32::from(matches!(event, SearchEvent::Solution { .. }));
/// })?;
/// assert_eq!(solutions, 8);
/// # Ok::<(), durer_core::Error>(())
/// ```
pub fn observe_count(
    puzzle: &Puzzle,
    control: &Control,
    mut observer: impl FnMut(SearchEvent) + Send,
) -> Result<bool, Error> {
    observe(puzzle, Extent::Whole, control, &mut observer)
}

/// Like [`observe_count`], for the search of [`solve_first`](crate::solve_first).
pub fn observe_solve(
    puzzle: &Puzzle,
    control: &Control,
    mut observer: impl FnMut(SearchEvent) + Send,
) -> Result<bool, Error> {
    observe(puzzle, Extent::FirstSolution, control, &mut observer)
}

/// How many solutions each of those that [`observe_count`] tells of stands for. It is 1 unless the
/// strategy breaks symmetries.
pub fn broken_symmetries(puzzle: &Puzzle, control: &Control) -> Result<Count, Error> {
    let bare = Composition::from(control.strategy);
    let composition = control.composition.unwrap_or(&bare);
    composition.require_level()?;
    let symmetries = || -> Result<Count, Halt> {
        let problem = Problem::new(puzzle, control)?;
        let system = System::new(&problem, control)?;
        let tree = select::observable(&problem, &system, composition, Extent::Whole, control)?;
        Ok(Count::new(tree.symmetries()))
    };
    symmetries().or_else(|halt| halt.settle(|_| 1.into(), || 1.into()))
}

fn observe(
    puzzle: &Puzzle,
    extent: Extent,
    control: &Control,
    observer: Observer,
) -> Result<bool, Error> {
    let bare = Composition::from(control.strategy);
    let composition = control.composition.unwrap_or(&bare);
    composition.require_level()?;
    if puzzle.rules().values == Values::Any {
        return Ok(true);
    }
    match walk(puzzle, composition, extent, control, observer) {
        Ok(()) => Ok(true),
        Err(halt) => halt.settle(|_| true, || false),
    }
}

fn walk(
    puzzle: &Puzzle,
    composition: &Composition,
    extent: Extent,
    control: &Control,
    observer: Observer,
) -> Result<(), Halt> {
    let problem = Problem::new(puzzle, control)?;
    let system = System::new(&problem, control)?;
    let mut tree = select::observable(&problem, &system, composition, extent, control)?;
    if extent == Extent::Whole {
        system.require_every_solution()?;
        // A count starts along the first row for as far as it is cut there.
        Cut::along_row(
            &mut tree,
            select::first_row(&problem),
            FEWEST_UNITS,
            control,
        )?;
    }

    let mut walk = tree.observed_walk(observer, control);
    let mut nodes_left = control.node_limit.unwrap_or(u64::MAX);
    while nodes_left > 0 && !control.stopped() {
        let mut budget = tree.slice.min(nodes_left);
        let event = walk.step(usize::MAX, &mut budget);
        nodes_left -= walk.take_nodes();
        let has_enough = event == Event::Solution && extent == Extent::FirstSolution;
        if has_enough || event == Event::Done {
            return Ok(());
        }
    }
    Err(Halt::Stopped)
}
