//! The methods that are steps of a job, and so are neither enumerators nor finders. The job runs
//! each by itself. They are named here, so that they can be reported, asked for and left out.

use super::method::Method;
use crate::model::{Constraint, Equalities, Side};
use crate::runtime::algorithm::Algorithm;

pub(crate) struct JobStep {
    name: &'static str,
    scope: &'static str,
    enforces: fn(Constraint) -> bool,
}

impl Method for JobStep {
    fn name(&self) -> Algorithm {
        Algorithm(self.name)
    }

    fn scope(&self) -> &'static str {
        self.scope
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        (self.enforces)(constraint)
    }
}

/// Presolve only ever rules solutions out, so it may pass over a constraint.
pub(crate) const SCREENING: JobStep = JobStep {
    name: Algorithm::SCREENING.0,
    scope: "it does not settle this puzzle by itself",
    enforces: |_| true,
};

pub(crate) const ELIMINATION: JobStep = JobStep {
    name: "elimination",
    scope: "it is for values that may be any numbers",
    enforces: |constraint| match constraint {
        Constraint::AllDifferent => false,
        Constraint::Linear(_) => true,
        Constraint::Side(side) => matches!(side, Side::Products(_)),
    },
};

pub(crate) const SPANNING_FOREST: JobStep = JobStep {
    name: "spanning-forest",
    scope: "it is for a magic or semi-magic square of any numbers",
    enforces: |constraint| match constraint {
        Constraint::AllDifferent => false,
        Constraint::Linear(equalities) => equalities.are_plain(),
        Constraint::Side(_) => false,
    },
};

pub(crate) const CONSTRUCTION: JobStep = JobStep {
    name: "construction",
    scope: "it is for solving a puzzle whose clues a known square keeps",
    enforces: |constraint| match constraint {
        Constraint::AllDifferent | Constraint::Linear(Equalities::OfKind(_)) => true,
        Constraint::Linear(equalities) => equalities.are_plain(),
        Constraint::Side(_) => false,
    },
};

pub(crate) const KEYS: JobStep = JobStep {
    name: "keys",
    scope: "it is for an unsorted list of a large magic or semi-magic square",
    enforces: |constraint| match constraint {
        Constraint::AllDifferent => true,
        Constraint::Linear(equalities) => equalities.are_plain(),
        Constraint::Side(_) => false,
    },
};

// These three list what other methods find, and leave the constraints to those.

pub(crate) const FINDS: JobStep = JobStep {
    name: "finds",
    scope: "it is for an unsorted list",
    enforces: |_| true,
};

pub(crate) const BLOCKS: JobStep = JobStep {
    name: "blocks",
    scope: "it is for a sorted list",
    enforces: |_| true,
};

pub(crate) const DRAWS: JobStep = JobStep {
    name: "draws",
    scope: "it is for a random list",
    enforces: |_| true,
};
