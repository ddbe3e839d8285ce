//! The one interface of every method.

use std::any::Any;
use std::sync::OnceLock;

use super::enumerator::Enumerator;
use super::split::Split;
use crate::model::Constraint;
use crate::presolve::{Model, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::Finder;

/// Each way of making a method ready gives `None` where the method does not apply. It is only asked
/// about a model whose constraints the method all enforces.
pub(crate) trait Method: Sync {
    /// Its name in `stats.method`, `only` and `without`.
    fn name(&self) -> Algorithm;

    /// What it is for, as a clause that tells a user why it does not apply.
    fn scope(&self) -> &'static str;

    /// Match with no `_` arm, so that a new constraint must be answered for.
    fn enforces(&self, constraint: Constraint) -> bool;

    fn enforces_all(&self, constraints: &[Constraint]) -> bool {
        constraints.iter().all(|&it| self.enforces(it))
    }

    /// The method as one that goes through every solution.
    fn enumerator(&self, _: &Model, _: Request, _: &Control) -> Ready<dyn Enumerator> {
        Ok(None)
    }

    /// The names of the splits that its enumerators give. Stored counts have them, so none is ever
    /// changed or dropped.
    fn splits(&self) -> &'static [&'static str] {
        &[]
    }

    /// The enumerator that follows one of those splits.
    fn resume(&self, _: &Model, _: &Split, _: &Control) -> Ready<dyn Enumerator> {
        Ok(None)
    }

    /// The method as one that looks for a solution, on one thread.
    fn finder<'a>(&self, _: &'a Workspace, _: Random, _: Control<'a>) -> Ready<dyn Finder + 'a> {
        Ok(None)
    }
}

pub(crate) type Ready<T> = Result<Option<Box<T>>, Halt>;

/// What an enumerator is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It will run to the end, and may break any symmetry.
    Count,
    /// It is sampled for an estimate, so it must be a tree.
    Estimate,
    /// It takes turns with the finders of `solve`.
    Solve,
    /// Someone waits for its solutions, in any order.
    List,
    /// Someone waits for its solutions, in lexicographic order. Only a tree gives that.
    SortedList,
}

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub purpose: Purpose,
    /// The steps that may go into planning, of a few nanoseconds each.
    pub planning_steps: f64,
    /// Which of its plans is wanted, if the method has several.
    pub variant: u64,
}

impl Request {
    /// What a step of planning takes: 10^8 of them took 0.35 s.
    pub(crate) const SECONDS_PER_STEP: f64 = 3.5e-9;

    pub(crate) fn planning_seconds(self) -> f64 {
        self.planning_steps * Self::SECONDS_PER_STEP
    }
}

impl From<Purpose> for Request {
    fn from(purpose: Purpose) -> Self {
        Self {
            purpose,
            planning_steps: 0.0,
            variant: 0,
        }
    }
}

/// What the finders of all the threads share. Each part is made once, when it is first needed.
pub(crate) struct Workspace<'a> {
    pub model: &'a Model<'a>,
    /// The job's own, so that no part is left half made because one thread was dismissed.
    pub control: Control<'a>,
    parts: SharedPart,
}

/// A list that only grows, with one entry for each type.
#[derive(Default)]
struct SharedPart {
    slot: OnceLock<Box<dyn Any + Send + Sync>>,
    rest: OnceLock<Box<SharedPart>>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(model: &'a Model, control: Control<'a>) -> Self {
        Self {
            model,
            control,
            parts: SharedPart::default(),
        }
    }

    pub(crate) fn system(&self) -> Result<&System, Halt> {
        self.model.system(&self.control)
    }

    /// Its part of this type.
    pub(crate) fn shared<T: Any + Send + Sync>(
        &self,
        make: impl FnOnce() -> Result<T, Halt>,
    ) -> Result<&T, Halt> {
        type Lazy<T> = OnceLock<Result<T, Halt>>;
        let mut part = &self.parts;
        loop {
            let slot = part.slot.get_or_init(|| Box::new(Lazy::<T>::new()));
            if let Some(slot) = slot.downcast_ref::<Lazy<T>>() {
                return slot.get_or_init(make).as_ref().map_err(Halt::clone);
            }
            part = part.rest.get_or_init(Box::default);
        }
    }
}
