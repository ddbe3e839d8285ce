//! Walks a strategy's tree on one thread, and tells an observer of every step.
//!
//! This is a walk of its own, so `count` and `solve` pay nothing for it.

use std::borrow::Cow;

use crate::methods::{Purpose, trees};
use crate::model::{Count, Error, Puzzle, Values};
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::composition::{Composition, Observer, SearchEvent};
use crate::runtime::control::Control;
use crate::search::{Cut, Event, FEWEST_UNITS, SearchTree};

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
    observe(puzzle, Purpose::Count, control, &mut observer)
}

/// Like [`observe_count`], for the search of [`solve_first`](crate::solve_first).
pub fn observe_solve(
    puzzle: &Puzzle,
    control: &Control,
    mut observer: impl FnMut(SearchEvent) + Send,
) -> Result<bool, Error> {
    observe(puzzle, Purpose::Solve, control, &mut observer)
}

/// How many solutions each of those that [`observe_count`] tells of stands for. It is 1 unless the
/// strategy breaks symmetries.
pub fn broken_symmetries(puzzle: &Puzzle, control: &Control) -> Result<Count, Error> {
    // The symmetries are the same for either job, and only a count needs every solution.
    match tree(puzzle, Purpose::Solve, control) {
        Ok(tree) => Ok(Count::new(tree.symmetries())),
        Err(halt) => halt.settle(|_| 1.into(), || 1.into()),
    }
}

fn observe(
    puzzle: &Puzzle,
    purpose: Purpose,
    control: &Control,
    observer: Observer,
) -> Result<bool, Error> {
    Composition::from(control.strategy).require_level()?;
    if puzzle.rules().values == Values::Any {
        return Ok(true);
    }
    match tree(puzzle, purpose, control).and_then(|tree| walk(&tree, purpose, control, observer)) {
        Ok(()) => Ok(true),
        Err(halt) => halt.settle(|_| true, || false),
    }
}

/// The tree that the job would search, composed even if the pruning level has no settings.
fn tree(puzzle: &Puzzle, purpose: Purpose, control: &Control) -> Result<SearchTree, Halt> {
    let bare = Composition::from(control.strategy);
    bare.require_level()?;
    let model = Model::new(Cow::Borrowed(puzzle), control)?;
    let mut tree = trees::composed(
        &model,
        control.composition.unwrap_or(&bare),
        purpose,
        control,
    )?;
    if purpose == Purpose::Count {
        model.require_every_solution(control)?;
        // A count starts along the first row for as far as it is cut there.
        Cut::along_row(
            &mut tree,
            trees::first_row(&model.problem),
            FEWEST_UNITS,
            control,
        )?;
    }
    Ok(tree)
}

fn walk(
    tree: &SearchTree,
    purpose: Purpose,
    control: &Control,
    observer: Observer,
) -> Result<(), Halt> {
    let mut walk = tree.observed_walk(observer, control);
    let mut nodes_left = control.node_limit.unwrap_or(u64::MAX);
    while nodes_left > 0 && !control.stopped() {
        let mut budget = tree.slice.min(nodes_left);
        let event = walk.step(usize::MAX, &mut budget);
        nodes_left -= walk.take_nodes();
        let has_enough = event == Event::Solution && purpose == Purpose::Solve;
        if has_enough || event == Event::Done {
            return Ok(());
        }
    }
    Err(Halt::Stopped)
}
