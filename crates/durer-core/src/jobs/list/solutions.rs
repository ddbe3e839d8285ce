//! The iterator over a puzzle's solutions.

use std::fmt;

use super::listing::{Listed, Listing};
use super::page::Page;
use super::runs::RunLists;
use super::stream::Stream;
use crate::model::{Error, Puzzle, Reason, Value};
use crate::presolve::{Presolved, presolve};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Log, Report};
use crate::select;

/// Each solution once, in an order that does not depend on the threads.
///
/// The search runs inside [`next`](Iterator::next), and waits between calls. Its memory is bounded,
/// unless the list is [`random`](Listing::random).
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
    if listing.distinct && puzzle.images().is_none() {
        return Err(Error::invalid(
            "only a square or a named shape with no clues is listed up to rotation and reflection",
        ));
    }
    if listing.random && listing.sorted {
        return Err(Error::invalid("a list is either sorted or random"));
    }
    let has_own_order = listing.random || listing.sorted;
    let control = &if has_own_order {
        control.without_settings()
    } else {
        *control
    };
    let mut log = Log::new();
    let state = match prepare(puzzle, listing, control, &mut log) {
        Ok(state) => state,
        Err(halt) => ListState::Ended(halt.settle(Listed::Impossible, || Listed::Stopped)?),
    };
    Ok(Solutions {
        state,
        control: *control,
        log,
        has_listed: false,
        refusal: None,
        pages: Vec::new(),
    })
}

/// The grids of a puzzle's solutions, from [`solutions`].
///
/// It also ends at the stop signal, so [`report`](Self::report) tells whether those were all.
pub struct Solutions<'a> {
    state: ListState<'a>,
    control: Control<'a>,
    log: Log,
    has_listed: bool,
    refusal: Option<Error>,
    pages: Vec<Page>,
}

enum ListState<'a> {
    /// The one solution over the rationals.
    Only(Vec<Value>),
    Searching(Box<Stream<'a>>),
    Runs(Box<RunLists<'a>>),
    Ended(Listed),
}

fn prepare<'a>(
    puzzle: &'a Puzzle,
    listing: Listing,
    control: &Control<'a>,
    log: &mut Log,
) -> Result<ListState<'a>, Halt> {
    Ok(match presolve(puzzle, control)? {
        Presolved::Rational => {
            let space = select::rational_space(puzzle, control, log)?;
            if space.free() > 0 {
                return Err(Error::Infinite.into());
            }
            ListState::Only(space.example()?)
        }
        Presolved::Runs(runs) => ListState::Runs(Box::new(RunLists::new(runs, listing, control)?)),
        Presolved::Discrete(model) => {
            let stream = Stream::new(*model, listing, control)?;
            *log = stream.log();
            ListState::Searching(Box::new(stream))
        }
    })
}

impl Solutions<'_> {
    /// How the list has ended, or [`Listed::Enough`] if it could still go on.
    pub fn report(&self) -> Report<Listed> {
        self.log.report(match &self.state {
            ListState::Ended(outcome) => outcome.clone(),
            ListState::Only(_) | ListState::Searching(_) | ListState::Runs(_) => Listed::Enough,
        })
    }

    /// Whether it is a magic or semi-magic square with so many solutions that the list would
    /// clearly take years. That is a guess, which needs no search.
    pub fn is_endless(&self) -> bool {
        matches!(&self.state, ListState::Searching(stream) if select::is_endless(&stream.model, &self.control))
    }

    /// Why the list has ended as [`Listed::Stopped`], if it met a limit and not the stop signal.
    pub fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }

    /// The next solutions, as the records that `render` appends to a text. `None` at the end.
    ///
    /// They come in the iterator's order, but all the threads render them. That is the way to write
    /// millions of solutions a second. There is at least one record, though a page may be empty.
    pub fn next_pages(
        &mut self,
        render: &(dyn Fn(&[Value], &mut Vec<u8>) + Sync),
    ) -> Option<&[Page]> {
        loop {
            let ListState::Searching(stream) = &mut self.state else {
                let grid = self.next()?;
                self.pages = vec![Page::default()];
                self.pages[0].push(&grid, render);
                return Some(&self.pages);
            };
            let has_more = stream.next_pages(&mut self.pages, render, &self.control);
            self.log = stream.log();
            if !matches!(has_more, Ok(true)) {
                self.end(has_more.err());
            } else if self.pages.iter().any(|page| !page.ends().is_empty()) {
                self.has_listed = true;
                return Some(&self.pages);
            }
        }
    }

    fn end(&mut self, halt: Option<Halt>) {
        self.state = ListState::Ended(match halt {
            None if self.has_listed => Listed::Complete,
            None => Listed::Impossible(Reason::Exhausted {
                nodes: self.log.nodes,
            }),
            Some(Halt::Impossible(reason)) if !self.has_listed => Listed::Impossible(reason),
            Some(Halt::Impossible(_) | Halt::Stopped) => Listed::Stopped,
            Some(Halt::Refused(error)) => {
                self.refusal = Some(error);
                Listed::Stopped
            }
        });
    }
}

impl Iterator for Solutions<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        let next = match &mut self.state {
            ListState::Ended(_) => return None,
            ListState::Searching(stream) => {
                let next = stream.next_grid(&self.control);
                self.log = stream.log();
                next
            }
            ListState::Runs(lists) => {
                let next = lists.next_grid(&self.control);
                self.log = lists.log();
                next
            }
            ListState::Only(grid) => {
                let grid = std::mem::take(grid);
                self.state = ListState::Ended(Listed::Complete);
                return Some(grid);
            }
        };
        if let Ok(Some(grid)) = next {
            self.has_listed = true;
            return Some(grid);
        }
        self.end(next.err());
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
