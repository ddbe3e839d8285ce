//! The ranks that each variable may still take, with a trail to undo their narrowing.
//!
//! Used values are not removed from the domains, which would touch them all at each node. A
//! variable's candidates are the ranks that are both in its domain and unused on the board.

use crate::search::pruning::mask::{Mask, SpareMasks};

/// Some variable has no candidate left, or some value no place.
pub(super) struct Wipeout;

/// A domain as it was before it was narrowed.
struct Saved<M> {
    variable: usize,
    domain: M,
}

pub(super) struct Domains<M> {
    /// By variable.
    domains: Vec<M>,
    /// Oldest first. A domain only shrinks, so each entry holds all of its variable's later ones.
    trail: Vec<Saved<M>>,
    spares: SpareMasks<M>,
    width: usize,
}

impl<M: Mask> Domains<M> {
    pub(super) fn new(variables: usize, width: usize) -> Self {
        Self {
            domains: vec![M::full(width); variables],
            trail: Vec::new(),
            spares: SpareMasks::new(width),
            width,
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, variable: usize) -> &M {
        &self.domains[variable]
    }

    /// Replaces a domain by a subset of it.
    #[inline(always)]
    pub(super) fn narrow(&mut self, variable: usize, kept: &M) {
        debug_assert!(kept.is_subset(&self.domains[variable]));
        let domain = std::mem::replace(&mut self.domains[variable], self.spares.copy_of(kept));
        self.trail.push(Saved { variable, domain });
    }

    pub(super) fn exclude(&mut self, variable: usize, rank: usize) {
        let domain = self.spares.copy_of(&self.domains[variable]);
        self.trail.push(Saved { variable, domain });
        self.domains[variable].remove(rank);
    }

    /// A mark for `rewind`. It grows with every change.
    #[inline(always)]
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline(always)]
    pub(super) fn rewind(&mut self, mark: usize) {
        debug_assert!(mark <= self.trail.len());
        while self.trail.len() > mark
            && let Some(Saved { variable, domain }) = self.trail.pop()
        {
            debug_assert!(self.domains[variable].is_subset(&domain));
            let narrowed = std::mem::replace(&mut self.domains[variable], domain);
            self.spares.recycle(narrowed);
            debug_assert!(!self.trail.is_empty() || self.are_all_full());
        }
    }

    /// True whenever the trail is empty, unless some change has bypassed it.
    fn are_all_full(&self) -> bool {
        let is_full = |domain: &M| domain.count() == self.width;
        self.domains.iter().all(is_full)
    }
}
