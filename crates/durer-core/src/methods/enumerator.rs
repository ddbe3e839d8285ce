//! The one interface of every complete method.
//!
//! An enumerator cuts its work into units, in ascending order of their paths. A worker, one to a
//! thread, then counts or lists a unit a slice at a time. Each call says where it starts and
//! returns where to go on, so work can move between threads, or be stored, after any slice.
//!
//! A tree's unit is its first `depth` choices, and any depth will do. Other methods number their
//! units from 0 and ignore the depth. The provided functions are for those.

use num_bigint::BigUint;

use super::chunk::Chunk;
use super::split::Split;
use crate::presolve::Group;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::counters::Counters;
use crate::runtime::forecast::Forecast;
use crate::runtime::progress::Progress;
use crate::runtime::slice::{Choice, Path, Slice, numbers_of, path_of};
use crate::search::SearchTree;

/// The solutions that are listed at once, on the way to one that is picked.
const PASSED_AT_ONCE: usize = 1024;

pub(crate) trait Enumerator: Send + Sync {
    /// How long all its work would take, by a sample that takes about this many seconds. `None` if
    /// the sample shows that it does not apply after all.
    fn forecast(&self, seconds: f64, control: &Control) -> Result<Option<Forecast>, Halt>;

    /// Settles its units, for threads to share. `shards` is given if the split will be stored.
    fn split(&mut self, shards: Option<u32>, control: &Control) -> Result<Split, Halt>;

    /// The number of units, unless there are too many to number.
    fn units(&self) -> Option<u64>;

    fn worker<'a>(&'a self, control: &Control<'a>) -> Box<dyn Worker + 'a>;

    /// How many workers should run at once. One will do if it uses all the threads by itself.
    fn workers(&self) -> usize {
        rayon::current_num_threads()
    }

    /// The images of the solutions that it lists, under this group, are all the solutions.
    fn group(&self) -> Group {
        Group::default()
    }

    /// Enough of the solutions that a list stands for to show whether there are several, with the
    /// first one last. A list leaves a solution's images out, so a lone one could pass for unique.
    fn witnesses(&self, listed: &Chunk) -> Vec<Vec<i64>> {
        let mut solutions = Vec::from_iter(listed.solutions());
        if let [only] = &solutions[..] {
            let image = self.group().image(1u8.into(), only.clone());
            solutions.extend((image != *only).then_some(image));
        }
        solutions.reverse();
        solutions
    }

    /// How its work is spread over the units, by a sample that takes about this many seconds.
    fn progress(&self, _seconds: f64, _: &Control) -> Progress {
        Progress::even(self.units())
    }

    /// The choices that make one unit of its split.
    fn depth(&self) -> usize {
        1
    }

    /// The unit with this number. A tree numbers none.
    fn unit(&self, number: u64) -> Option<Path> {
        (Some(number) < self.units()).then(|| path_of(&[number]))
    }

    /// The number that decides the shard of a position's unit. Stored counts rely on it.
    fn label(&self, position: &[Choice]) -> u64 {
        numbers_of::<1>(position)[0]
    }

    /// Whether a stored position lies in one of its units.
    fn holds(&self, position: &[Choice], _: &Control) -> bool {
        let unit = self.unit(self.label(position));
        position.is_empty() || unit.is_some_and(|unit| position.starts_with(&unit))
    }

    /// The first unit at or after a position, for its workers.
    fn numbered_unit_from(&self, position: &[Choice]) -> Slice<Option<Path>> {
        let number = self.label(position);
        Slice {
            found: self.unit(number),
            next: self.unit(number.saturating_add(1)),
            nodes: 0,
            seconds: 0.0,
        }
    }

    /// A tree can also be probed, and cut at any depth.
    fn as_tree(&self) -> Option<&SearchTree> {
        None
    }
}

/// After the stop signal, a call may fail with [`Halt::Stopped`]. Its slice is then left to do.
pub(crate) trait Worker: Send {
    /// Looks for the first unit at or after a position. A slice may end before it finds one.
    fn next_unit(&mut self, from: &[Choice], depth: usize) -> Slice<Option<Path>>;

    /// Counts on from a position within a unit, as [`Split::solutions`] reckons them.
    fn count(
        &mut self,
        from: &[Choice],
        depth: usize,
        control: &Control,
    ) -> Result<Slice<BigUint>, Halt>;

    /// Lists on from a position within a unit: one solution of each class under the group. It
    /// pauses as soon as it can once it has `room` of them.
    fn list(
        &mut self,
        from: &[Choice],
        depth: usize,
        room: usize,
        control: &Control,
    ) -> Result<Slice<Chunk>, Halt>;

    /// The work of its last slice, to be taken once. Only a pruning level counts it.
    fn take_counters(&mut self) -> Counters {
        Counters::default()
    }

    /// The solutions at these places in a unit's list. The places ascend, and must exist.
    fn pick(
        &mut self,
        unit: &[Choice],
        places: &[BigUint],
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        let (mut picked, mut passed) = (Vec::new(), BigUint::ZERO);
        let mut next = Some(unit.to_vec());
        while picked.len() < places.len() {
            if control.stopped() {
                return Err(Halt::Stopped);
            }
            let from = next.expect("the unit was counted");
            let slice = self.list(&from, unit.len(), PASSED_AT_ONCE, control)?;
            while let Some(place) = places.get(picked.len())
                && let Ok(index) = usize::try_from(place - &passed)
                && index < slice.found.len()
            {
                picked.push(slice.found.solution(index));
            }
            passed += slice.found.len();
            next = slice.next;
        }
        Ok(picked)
    }
}

/// Lists a numbered unit for a method that can `pick` any of its `total` solutions at once. A
/// position is the unit's number and a place. Picks are costly, so each takes more than the last.
pub(super) fn list_by_places(
    from: &[Choice],
    total: &BigUint,
    most: usize,
    pick: impl FnOnce(&[BigUint]) -> Result<Vec<Vec<i64>>, Halt>,
    seconds: f64,
) -> Result<Slice<Chunk>, Halt> {
    let [unit, start] = numbers_of(from);
    let total = u64::try_from(total).unwrap_or(u64::MAX);
    let end = total.min(start + (1 + start).min(most as u64));
    let places: Vec<BigUint> = (start..end).map(BigUint::from).collect();
    Ok(Slice {
        found: pick(&places)?.into_iter().collect(),
        next: (end < total).then(|| path_of(&[unit, end])),
        nodes: 0,
        seconds,
    })
}
