//! Where a list's solutions come from.

use crate::methods::Chunk;
use crate::presolve::{Model, Symmetries};
use crate::runtime::Halt;
use crate::runtime::control::Control;

pub(super) trait SolutionSource: Send + Sync {
    /// Does one round of work, which may find nothing. `None` means that there are no more.
    fn next(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt>;

    fn nodes(&self) -> u64;

    /// Asked before each round. From then on, each solution stands for its images under these.
    fn take_symmetries(&mut self) -> Option<Symmetries> {
        None
    }
}
