//! Where a list's solutions come from.

use std::sync::atomic::Ordering::Relaxed;

use super::blocks::Blocks;
use super::chunk::Chunk;
use super::classes::Classes;
use super::finds::Finds;
use super::images::Images;
use super::keys::Keys;
use super::listing::Listing;
use super::random::Draws;
use crate::presolve::{Problem, Symmetries, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::Control;
use crate::select::{self, Method};

enum Source {
    Classes(Classes),
    Finds(Box<Finds>),
    Blocks(Box<Blocks>),
    Keys(Keys),
    Draws(Box<Draws>),
}

pub(super) struct Feed {
    source: Source,
    /// What to give before the source is asked.
    ahead: Option<Chunk>,
    pub images: Images,
    pub algorithm: Algorithm,
}

impl Feed {
    pub(super) fn new(
        problem: &Problem,
        listing: Listing,
        control: &Control,
    ) -> Result<Self, Halt> {
        let without_symmetry = |source, ahead, algorithm| {
            let identity = Symmetries::identity(problem.blanks);
            Ok(Self {
                source,
                ahead,
                images: Images::new(problem, identity, listing.distinct),
                algorithm,
            })
        };
        if listing.random {
            let draws = Box::new(Draws::new(problem, control)?);
            let algorithm = draws.algorithm;
            return without_symmetry(Source::Draws(draws), None, algorithm);
        }
        if let Some(decision) = select::lists_by_keys(problem, listing.sorted, control)
            && let Some((keys, first)) = Keys::try_out(problem, control)
        {
            control.announce(decision);
            return without_symmetry(Source::Keys(keys), Some(first), decision.algorithm);
        }

        let system = System::new(problem, control)?;
        system.require_every_solution()?;
        if !listing.sorted {
            return match select::listing(problem, &system, control)? {
                Some(method) => Ok(Self::of_classes(problem, method, listing)),
                None => {
                    let finds = Finds::new(problem, system, listing.distinct, control)?;
                    without_symmetry(Source::Finds(Box::new(finds)), None, Algorithm::Finds)
                }
            };
        }
        if let Some(decision) = select::lists_by_blocks(&system, control) {
            let blocks = Box::new(Blocks::new(select::sorted(&system, &control.quiet())?));
            control.announce(decision);
            return without_symmetry(Source::Blocks(blocks), None, decision.algorithm);
        }
        let tree = Method::Tree(Box::new(select::sorted(&system, control)?));
        Ok(Self::of_classes(problem, tree, listing))
    }

    fn of_classes(problem: &Problem, method: Method, listing: Listing) -> Self {
        let algorithm = method.algorithm();
        let (classes, symmetries) = Classes::new(method);
        Self {
            source: Source::Classes(classes),
            ahead: None,
            images: Images::new(problem, symmetries, listing.distinct),
            algorithm,
        }
    }

    /// Does one round of work, which may find nothing. `None` means that there are no more.
    ///
    /// It may change `images`, so all that it gave before must have been listed.
    pub(super) fn next(
        &mut self,
        problem: &Problem,
        control: &Control,
    ) -> Result<Option<Vec<Chunk>>, Halt> {
        if let Some(chunk) = self.ahead.take() {
            return Ok(Some(vec![chunk]));
        }
        if let Source::Keys(keys) = &mut self.source
            && let Some(symmetries) = keys.take_symmetries()
        {
            self.images = Images::new(problem, symmetries, self.images.is_distinct());
        }
        let may_list = |solution: &[i64]| self.images.may_list(solution);
        match &mut self.source {
            Source::Classes(classes) => classes.next(&may_list, control),
            Source::Finds(finds) => finds.next(problem, &may_list, control),
            Source::Blocks(blocks) => blocks.next(problem, &may_list, control),
            Source::Keys(keys) => keys.next(problem, control).map(Some),
            Source::Draws(draws) => draws.next(problem, control),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        match &self.source {
            Source::Classes(classes) => classes.nodes(),
            Source::Finds(finds) => finds.nodes(),
            Source::Blocks(blocks) => blocks.nodes,
            Source::Keys(keys) => keys.nodes.load(Relaxed),
            Source::Draws(draws) => draws.nodes(),
        }
    }
}
