//! The search of last resort, for a system too large for masks and too dense or large for a plan.
//!
//! It prunes as `forced` does, but a node's candidates are an interval: the values that leave each
//! of the variable's equations within reach of its other open terms. Nothing is eliminated, so no
//! coefficient grows, and the memory is linear in the system, however many values there are.

mod incidence;
mod tree;

use super::walk::{Walk, Walker};
pub(crate) use incidence::Incidence;
use tree::Intervals;

/// A walk that branches first on the variables in `script`. With `sorted` it goes on in reading
/// order, which gives the solutions in lexicographic order.
pub(crate) fn walk<'a>(
    incidence: &'a Incidence,
    sorted: bool,
    script: &'a [usize],
) -> Box<dyn Walk + 'a> {
    Box::new(Walker::new(Intervals::new(incidence, sorted), script))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::algorithm::Strategy;
    use crate::search::pruning::{self, ranked::RankedSystem};
    use crate::search::samples::{self, solutions, sorted};

    #[test]
    fn finds_what_forced_finds() {
        let mut total = 0;
        for system in samples::all() {
            let (table, incidence) = (RankedSystem::new(&system).unwrap(), Incidence::new(&system));
            let expected = solutions(&mut *pruning::walk(
                &table,
                Strategy::Bounds,
                true,
                &[],
                &|| false,
            ));
            let found = |sorted| solutions(&mut *walk(&incidence, sorted, &[]));
            assert_eq!(found(true), expected, "{system:?}");
            assert_eq!(sorted(found(false)), expected, "{system:?}");
            total += expected.len();
        }
        assert!(total > 100);
    }
}
