//! Where a list's solutions come from.

use super::blocks::Blocks;
use super::chunk::Chunk;
use super::classes::Classes;
use super::images::Images;
use super::keys::Keys;
use super::listing::Listing;
use super::random::Draws;
use crate::algebra::{Halt, Problem, Symmetries, System};
use crate::algorithm::Algorithm;
use crate::auto::{self, Lister, Method};
use crate::control::Control;
use crate::model::symmetry::least_image;
use crate::solve::quick_solution;

enum Source {
    /// `opener` is a solution that is listed ahead of a tree, and left out when the tree finds it.
    Classes {
        classes: Classes,
        opener: Option<Vec<i64>>,
    },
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
        if let Some(decision) = auto::lists_by_keys(problem, listing.sorted, control)
            && let Some((keys, first)) = Keys::try_out(problem, control)
        {
            control.announce(decision);
            return without_symmetry(Source::Keys(keys), Some(first), decision.algorithm);
        }

        let system = System::new(problem, control)?;
        system.require_every_solution()?;
        if !listing.sorted {
            let lister = auto::listing(problem, &system, control)?;
            return Ok(Self::of_classes(problem, lister, listing, control));
        }
        if let Some(decision) = auto::lists_by_blocks(&system, control) {
            let blocks = Box::new(Blocks::new(auto::sorted(&system, &control.quiet())?));
            control.announce(decision);
            return without_symmetry(Source::Blocks(blocks), None, decision.algorithm);
        }
        let lister = Lister {
            method: Method::Tree(Box::new(auto::sorted(&system, control)?)),
            opener_slices: None,
        };
        Ok(Self::of_classes(problem, lister, listing, control))
    }

    fn of_classes(problem: &Problem, lister: Lister, listing: Listing, control: &Control) -> Self {
        let Lister {
            mut method,
            opener_slices,
        } = lister;
        let mut opener = opener_slices.and_then(|slices| quick_solution(problem, slices, control));
        if let (Some(solution), Some(order)) = (&mut opener, problem.puzzle.shape().order())
            && listing.distinct
        {
            *solution = least_image(order, solution);
        }
        // A plan can go on from the opener, near which there may be more.
        if let (Some(solution), Method::Tree(engine)) = (&opener, &mut method) {
            engine.list_start = engine.path_to(solution).unwrap_or_default();
        }
        let algorithm = method.algorithm();
        let (classes, symmetries) = Classes::new(method);
        Self {
            ahead: Some(opener.iter().collect()),
            source: Source::Classes { classes, opener },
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
            Source::Classes { classes, opener } => {
                let wanted = |found: &[i64]| may_list(found) && opener.as_deref() != Some(found);
                classes.next(&wanted, control)
            }
            Source::Blocks(blocks) => blocks.next(problem, &may_list, control),
            Source::Keys(keys) => keys.next(problem, control).map(Some),
            Source::Draws(draws) => draws.next(problem, control),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        match &self.source {
            Source::Classes { classes, .. } => classes.nodes(),
            Source::Blocks(blocks) => blocks.nodes,
            Source::Keys(_) | Source::Draws(_) => 0,
        }
    }
}
