//! Exactly uniform draws from any enumerator.
//!
//! The classes of each unit are counted once. A draw is then a random number below the total, which
//! names a unit, a class in it, and a member of the group. Only the units that are named are
//! listed.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::methods::{Enumerator, Worker};
use crate::model::{Count, random_below};
use crate::presolve::Group;
use crate::runtime::control::{Control, Random};
use crate::runtime::slice::Path;
use crate::runtime::{Halt, parallel};

pub(super) struct Uniform {
    enumerator: Box<dyn Enumerator>,
    group: Group,
    /// Those that have a solution.
    units: Vec<CountedUnit>,
    /// What it took to count them.
    pub nodes: u64,
}

struct CountedUnit {
    path: Path,
    /// Its classes are those with these numbers.
    classes: Range<BigUint>,
}

/// What a search has found, and the nodes that it took.
struct Searched<T> {
    found: T,
    nodes: u64,
}

impl Uniform {
    pub(super) fn new(
        mut enumerator: Box<dyn Enumerator>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let split = enumerator.split(None, control)?;
        let Searched {
            found: paths,
            mut nodes,
        } = all_units(&*enumerator, control)?;
        let count =
            |worker: &mut Box<dyn Worker>, path: &Path| count_unit(&mut **worker, path, control);
        let counts = parallel::map_with(
            enumerator.workers(),
            paths.iter(),
            || enumerator.worker(control),
            count,
        );

        let (group, mut units, mut start) = (enumerator.group(), Vec::new(), BigUint::ZERO);
        for (path, counted) in paths.into_iter().zip(counts) {
            let Searched {
                found: counted,
                nodes: unit_nodes,
            } = counted?;
            nodes += unit_nodes;
            if counted > BigUint::ZERO {
                let end =
                    &start + split.solutions(Count::new(counted))?.into_inner() / group.order();
                units.push(CountedUnit {
                    path,
                    classes: std::mem::replace(&mut start, end.clone())..end,
                });
            }
        }
        Ok(Self {
            enumerator,
            group,
            units,
            nodes,
        })
    }

    pub(super) fn total(&self) -> BigUint {
        self.units
            .last()
            .map_or(BigUint::ZERO, |unit| &unit.classes.end * self.group.order())
    }

    /// There must be a solution.
    pub(super) fn draw(
        &self,
        count: usize,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        let (total, order) = (self.total(), self.group.order());
        let drawn =
            Vec::from_iter((0..count).map(|_| random_below(&total, random).div_rem(&order)));
        let mut wanted = Vec::from_iter(drawn.iter().map(|(class, _)| class));
        wanted.sort_unstable();
        wanted.dedup();

        let unit_of = |class: &BigUint| {
            self.units
                .partition_point(|unit| unit.classes.end <= *class)
        };
        let pick = |worker: &mut Box<dyn Worker>, classes: &[&BigUint]| {
            let unit = &self.units[unit_of(classes[0])];
            let places = Vec::from_iter(classes.iter().map(|&class| class - &unit.classes.start));
            worker.pick(&unit.path, &places, control)
        };
        let by_unit = wanted.chunk_by(|one, next| unit_of(one) == unit_of(next));
        let mut picked = Vec::new();
        for solutions in parallel::map_with(
            self.enumerator.workers(),
            by_unit,
            || self.enumerator.worker(control),
            pick,
        ) {
            picked.extend(solutions?);
        }
        let solution = |(class, member): &(BigUint, BigUint)| {
            let found = &picked[wanted.partition_point(|&other| other < class)];
            self.group.image(member.clone(), found.clone())
        };
        Ok(drawn.iter().map(solution).collect())
    }
}

fn all_units(enumerator: &dyn Enumerator, control: &Control) -> Result<Searched<Vec<Path>>, Halt> {
    // Units that are too many to number are also too many to hold.
    let depth = enumerator.depth() - usize::from(enumerator.units().is_none());
    let (mut worker, mut next) = (enumerator.worker(control), Some(Vec::new()));
    let (mut units, mut nodes) = (Vec::new(), 0);
    while let Some(from) = next {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        let slice = worker.next_unit(&from, depth);
        units.extend(slice.found);
        nodes += slice.nodes;
        next = slice.next;
    }
    Ok(Searched {
        found: units,
        nodes,
    })
}

fn count_unit(
    worker: &mut dyn Worker,
    unit: &Path,
    control: &Control,
) -> Result<Searched<BigUint>, Halt> {
    let (mut counted, mut nodes, mut next) = (BigUint::ZERO, 0, Some(unit.clone()));
    while let Some(from) = next {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        let slice = worker.count(&from, unit.len(), control)?;
        counted += slice.found;
        nodes += slice.nodes;
        next = slice.next;
    }
    Ok(Searched {
        found: counted,
        nodes,
    })
}
