//! The permutations of the variables that keep the equations, as they act on work units.
//!
//! A symmetry maps the solutions of a unit one to one onto those of its image. So only the least
//! unit of each orbit is counted, times the size of the orbit.

use std::collections::HashSet;

use crate::presolve::{Symmetries, System, automorphism};
use crate::runtime::control::Control;
use durer_kernel::UnitMasks;

/// Every member is applied to every unit, so the kernel declines a group of more members.
const LARGEST_GROUP: usize = 4096;

pub(super) struct PlaneGroup {
    pub symmetries: Symmetries,
}

impl PlaneGroup {
    /// `None` if the group cannot be found, or is too large. `base` must determine every variable.
    pub(super) fn of(system: &System, base: &[usize], control: &Control) -> Option<Self> {
        let echelon = system.echelon(|variable| variable, control).ok()?;
        let generators = automorphism::find(system, &echelon, base)?.generators;
        let symmetries = Symmetries::generated_by(&generators, system.variables, LARGEST_GROUP + 1);
        (symmetries.len() <= LARGEST_GROUP).then_some(Self { symmetries })
    }

    /// The members that leave a unit as it is, and so permute its solutions.
    pub(super) fn stabiliser(&self, unit: UnitMasks) -> Vec<usize> {
        let members = self.images(unit).enumerate();
        let fixing = members.filter(|&(_, image)| image == unit);
        fixing.map(|(member, _)| member).collect()
    }

    pub(super) fn is_least(&self, unit: UnitMasks) -> bool {
        self.images(unit).all(|image| image >= unit)
    }

    pub(super) fn orbit_size(&self, unit: UnitMasks) -> u64 {
        self.images(unit).collect::<HashSet<_>>().len() as u64
    }

    fn images(&self, unit: UnitMasks) -> impl Iterator<Item = UnitMasks> {
        let members = self.symmetries.members.iter();
        members.map(move |member| unit.map(|plane| permute(plane, member)))
    }
}

#[inline]
fn permute(plane: u64, member: &[usize]) -> u64 {
    let mut image = 0;
    for (from, to) in member.iter().enumerate() {
        image |= ((plane >> from) & 1) << to;
    }
    image
}
