//! The iterator over a puzzle's solutions, and the sources that it draws on.

use std::collections::VecDeque;
use std::fmt;

use serde::Serialize;

use super::keys::Keys;
use crate::algebra::{Halt, Problem, System};
use crate::auto;
use crate::control::{Control, Log, Report};
use crate::model::symmetry::{is_least, least_image};
use crate::model::{Error, Puzzle, Reason, Value, Values};
use crate::parallel::ordered::OrderedList;
use crate::solve::quick_solution;

/// Which solutions to list, and in what order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Only the least of each square's eight images: Frénicle's form. The square must have no
    /// clues.
    pub distinct: bool,
    /// In lexicographic order, by rows.
    pub sorted: bool,
}

impl Listing {
    /// Says whether to list only the least of each square's eight images.
    #[must_use]
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Says whether to list in lexicographic order.
    #[must_use]
    pub fn sorted(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }
}

/// How a list ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Listed {
    /// Every solution was listed, and there was at least one.
    Complete,
    /// The caller asked for no more.
    Enough,
    /// There is no solution.
    Impossible(Reason),
    /// The stop signal came first.
    Stopped,
}

/// Each solution once, in bounded memory, in an order that does not depend on the threads.
///
/// The search runs inside [`next`](Iterator::next), and waits between calls.
///
/// ```
/// use durer_core::{Control, Listing, Puzzle, Rules, solutions};
///
/// let puzzle = Puzzle::empty(4, Rules::default())?;
/// let distinct = solutions(&puzzle, Listing::default().distinct(true), &Control::default())?;
/// assert_eq!(distinct.count(), 880);
/// # Ok::<(), durer_core::Error>(())
/// ```
pub fn solutions<'a>(
    puzzle: &'a Puzzle,
    listing: Listing,
    control: &Control<'a>,
) -> Result<Solutions<'a>, Error> {
    if listing.distinct && !puzzle.is_empty_square() {
        return Err(Error::invalid(
            "only a square with no clues can be listed up to rotation and reflection",
        ));
    }
    let mut log = Log::new();
    let state = match prepare(puzzle, listing, control, &mut log) {
        Ok(state) => state,
        Err(halt) => State::Ended(halt.settle(Listed::Impossible, || Listed::Stopped)?),
    };
    Ok(Solutions {
        state,
        control: *control,
        log,
        has_listed: false,
    })
}

/// The grids of a puzzle's solutions, from [`solutions`].
///
/// It also ends at the stop signal, so [`report`](Self::report) tells whether those were all.
pub struct Solutions<'a> {
    state: State<'a>,
    control: Control<'a>,
    log: Log,
    has_listed: bool,
}

enum State<'a> {
    /// The one solution over the rationals.
    Only(Vec<Value>),
    Searching(Box<Search<'a>>),
    Ended(Listed),
}

struct Search<'a> {
    problem: Problem<'a>,
    /// The order, if only the least image of each square is listed.
    distinct_order: Option<usize>,
    /// Solutions to give before the source is asked again, as the blank cells' integers.
    ready: VecDeque<Vec<i64>>,
    source: Feed,
}

enum Feed {
    Keys(Keys),
    /// `opener` is a solution that is listed ahead of the tree, and left out when the tree finds it.
    Tree {
        list: Box<OrderedList>,
        opener: Option<Vec<i64>>,
    },
}

fn prepare<'a>(
    puzzle: &'a Puzzle,
    listing: Listing,
    control: &Control,
    log: &mut Log,
) -> Result<State<'a>, Halt> {
    if puzzle.rules().values == Values::Any {
        let space = auto::rational_space(puzzle, control, log)?;
        if space.free() > 0 {
            return Err(Error::Infinite.into());
        }
        return Ok(State::Only(space.example()?));
    }
    let problem = Problem::new(puzzle, control)?;
    let distinct_order = if listing.distinct {
        puzzle.shape().order()
    } else {
        None
    };
    let mut ready = VecDeque::new();
    let source = if let Some(decision) = auto::lists_by_keys(&problem, listing.sorted, control)
        && let Some(keys) = Keys::try_out(&problem, &mut ready, control)
    {
        control.announce(decision);
        log.algorithm = decision.algorithm;
        Feed::Keys(keys)
    } else {
        let system = System::new(&problem, control)?;
        system.require_every_solution()?;
        let engine = auto::listing(&system, listing.sorted, control)?;
        log.algorithm = engine.algorithm();
        let mut opener = auto::opener_slices(&engine, listing.sorted)
            .and_then(|slices| quick_solution(&problem, slices, control));
        if let (Some(solution), Some(order)) = (&mut opener, distinct_order) {
            *solution = least_image(order, solution);
        }
        ready.extend(opener.clone());
        Feed::Tree {
            list: Box::new(OrderedList::new(engine)),
            opener,
        }
    };
    Ok(State::Searching(Box::new(Search {
        problem,
        distinct_order,
        ready,
        source,
    })))
}

impl Search<'_> {
    /// The next solution's blank cells. `None` means that there are no more.
    fn next(&mut self, control: &Control) -> Result<Option<Vec<i64>>, Halt> {
        let distinct_order = self.distinct_order;
        let is_wanted = |filled: &[i64]| distinct_order.is_none_or(|order| is_least(order, filled));
        while !control.stopped() {
            if let Some(filled) = self.ready.pop_front() {
                if is_wanted(&filled) {
                    return Ok(Some(filled));
                }
                continue;
            }
            match &mut self.source {
                Feed::Keys(keys) => keys.solve_batch(&self.problem, &mut self.ready, control)?,
                Feed::Tree { list, opener } => {
                    let filled = list.pop();
                    if filled.is_some() || list.is_done() {
                        return Ok(filled);
                    }
                    list.work(&|filled| is_wanted(filled) && opener.as_deref() != Some(filled));
                    control.report(list.share_done());
                }
            }
        }
        Err(Halt::Stopped)
    }

    fn nodes(&self) -> u64 {
        match &self.source {
            Feed::Keys(_) => 0,
            Feed::Tree { list, .. } => list.nodes,
        }
    }
}

impl Solutions<'_> {
    /// How the list has ended, or [`Listed::Enough`] if it could still go on.
    pub fn report(&self) -> Report<Listed> {
        self.log.report(match &self.state {
            State::Ended(outcome) => outcome.clone(),
            State::Only(_) | State::Searching(_) => Listed::Enough,
        })
    }
}

impl Iterator for Solutions<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        let search = match &mut self.state {
            State::Ended(_) => return None,
            State::Searching(search) => search,
            State::Only(grid) => {
                let grid = std::mem::take(grid);
                self.state = State::Ended(Listed::Complete);
                return Some(grid);
            }
        };
        let next = search.next(&self.control);
        self.log.nodes = search.nodes();
        self.state = State::Ended(match next {
            Ok(Some(filled)) => {
                self.has_listed = true;
                return Some(search.problem.values(&filled));
            }
            Ok(None) if self.has_listed => Listed::Complete,
            Ok(None) => Listed::Impossible(Reason::Exhausted {
                nodes: self.log.nodes.max(1),
            }),
            Err(_) => Listed::Stopped,
        });
        None
    }
}

impl std::iter::FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Solutions")
            .field(&self.report())
            .finish()
    }
}
