//! Holds what a model's source has found, and gives it out: a grid at a time, or as pages that all
//! the threads write.

use std::collections::VecDeque;
use std::ops::Range;

use super::blocks::Blocks;
use super::finds::Finds;
use super::images::{Buffers, Images};
use super::keys::Keys;
use super::listing::Listing;
use super::ordered::OrderedList;
use super::page::{Page, Render};
use super::random;
use super::source::SolutionSource;
use crate::methods::steps::KEYS;
use crate::methods::{Chunk, Purpose};
use crate::model::Value;
use crate::presolve::{Model, Symmetries};
use crate::runtime::algorithm::{Algorithm, Decision};
use crate::runtime::control::{Control, Log};
use crate::runtime::{Halt, parallel};
use crate::select::{self, ListSource};

/// A page is written from solutions whose images have about this many cells in all.
const CELLS_PER_PAGE: usize = 1 << 18;
/// The pages of a round, for each thread. The first rounds have fewer, for a list that ends soon.
const PAGES_PER_WORKER: usize = 8;
/// What those pages may take for each cell.
const BYTES_PER_CELL: usize = 20;

pub(super) struct Stream<'a> {
    pub model: Model<'a>,
    source: Box<dyn SolutionSource>,
    algorithm: Algorithm,
    images: Images,
    /// Grids that come before the chunks.
    grids: VecDeque<Vec<Value>>,
    chunks: VecDeque<Chunk>,
    /// The solutions of the first chunk that are given out.
    taken: usize,
    buffers: Buffers,
    pages_per_round: usize,
}

impl<'a> Stream<'a> {
    pub(super) fn new(model: Model<'a>, listing: Listing, control: &Control) -> Result<Self, Halt> {
        let (source, decision) = source(&model, listing, control)?;
        control.announce(decision);
        let identity = Symmetries::identity(model.problem.blanks);
        Ok(Self {
            images: Images::new(&model.problem, identity, listing.distinct),
            model,
            source,
            algorithm: decision.algorithm,
            grids: VecDeque::new(),
            chunks: VecDeque::new(),
            taken: 0,
            buffers: Buffers::default(),
            pages_per_round: 1,
        })
    }

    pub(super) fn log(&self) -> Log {
        Log {
            nodes: self.source.nodes(),
            counters: None,
            algorithm: self.algorithm,
        }
    }

    /// `None` means that there are no more.
    pub(super) fn next_grid(&mut self, control: &Control) -> Result<Option<Vec<Value>>, Halt> {
        while self.has_more(control)? {
            if let Some(grid) = self.grids.pop_front() {
                return Ok(Some(grid));
            }
            let solution = self.chunks[0].solution(self.taken);
            self.taken += 1;
            let keep = |grid: &[Value]| self.grids.push_back(grid.to_vec());
            self.images
                .for_each(&self.model.problem, &solution, &mut self.buffers, keep);
        }
        Ok(None)
    }

    /// Writes over the pages, some or all of which may come out empty. Returns false if there are
    /// no more solutions.
    pub(super) fn next_pages(
        &mut self,
        pages: &mut Vec<Page>,
        render: Render,
        control: &Control,
    ) -> Result<bool, Halt> {
        if !self.has_more(control)? {
            return Ok(false);
        }
        let cells_per_class = self.model.problem.given.len() * self.images.symmetries.len();
        let page_cells = CELLS_PER_PAGE.max(cells_per_class);
        let workers = parallel::workers((PAGES_PER_WORKER * page_cells * BYTES_PER_CELL) as u64);
        let stretches = self.next_stretches(page_cells / cells_per_class);
        self.pages_per_round = (2 * self.pages_per_round).min(PAGES_PER_WORKER * workers);

        pages.resize_with(pages.len().max(1 + stretches.len()), Page::default);
        for page in pages.iter_mut() {
            page.clear();
        }
        for grid in self.grids.drain(..) {
            pages[0].push(&grid, render);
        }
        let (problem, images, chunks) = (&self.model.problem, &self.images, &self.chunks);
        let jobs = pages[1..].iter_mut().zip(&stretches);
        parallel::map(workers, jobs, |(place, stretch)| {
            // Neighbouring pages share a cache line, so this one is written elsewhere.
            let mut page = std::mem::take(place);
            let (mut solution, mut buffers) = (Vec::new(), Buffers::default());
            for index in stretch.solutions.clone() {
                chunks[stretch.chunk].read(index, &mut solution);
                images.for_each(problem, &solution, &mut buffers, |grid| {
                    page.push(grid, render)
                });
            }
            *place = page;
        });
        if let Some(last) = stretches.last() {
            self.chunks.drain(..last.chunk);
            self.taken = last.solutions.end;
        }
        Ok(true)
    }

    /// Runs the source until a grid or a solution is waiting. Returns false if it has none left.
    fn has_more(&mut self, control: &Control) -> Result<bool, Halt> {
        while !control.stopped() {
            match self.chunks.front() {
                _ if !self.grids.is_empty() => return Ok(true),
                Some(chunk) if self.taken < chunk.len() => return Ok(true),
                Some(_) => {
                    self.chunks.pop_front();
                    self.taken = 0;
                }
                None => {
                    if let Some(symmetries) = self.source.take_symmetries() {
                        self.images =
                            Images::new(&self.model.problem, symmetries, self.images.is_distinct());
                    }
                    let Some(chunks) = self.source.next(&self.model, control)? else {
                        return Ok(false);
                    };
                    self.chunks.extend(chunks);
                }
            }
        }
        Err(Halt::Stopped)
    }

    /// The waiting solutions for each page of a round.
    fn next_stretches(&self, length: usize) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for (chunk, solutions) in self.chunks.iter().enumerate() {
            let first = if chunk == 0 { self.taken } else { 0 };
            for start in (first..solutions.len()).step_by(length) {
                if stretches.len() == self.pages_per_round {
                    return stretches;
                }
                let solutions = start..solutions.len().min(start + length);
                stretches.push(Stretch { chunk, solutions });
            }
        }
        stretches
    }
}

fn source(
    model: &Model,
    listing: Listing,
    control: &Control,
) -> Result<(Box<dyn SolutionSource>, Decision), Halt> {
    if listing.random {
        return random::source(model, control);
    }
    if !listing.sorted
        && let Some(decision) = select::takes(&KEYS, model, Purpose::List, control)
        && let Some(keys) = Keys::try_out(model, control)
    {
        return Ok((Box::new(keys), decision));
    }
    model.require_every_solution(control)?;
    Ok(match select::source(model, listing.sorted, control)? {
        ListSource::Enumerator { chosen, start } => (
            Box::new(OrderedList::new(
                chosen.enumerator,
                model.problem.blanks,
                start,
            )),
            chosen.decision,
        ),
        ListSource::Blocks { tree, decision } => {
            let distinct_order = model
                .problem
                .order_if_fully_symmetric()
                .filter(|_| listing.distinct);
            (
                Box::new(Blocks::new(tree.enumerator, distinct_order)),
                decision,
            )
        }
        ListSource::Finds(decision) => (
            Box::new(Finds::new(model, listing.distinct, control)),
            decision,
        ),
    })
}

struct Stretch {
    chunk: usize,
    solutions: Range<usize>,
}
