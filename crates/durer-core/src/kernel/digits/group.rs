//! The permutations of the variables that keep the equations, as they act on work units.
//!
//! A symmetry maps the solutions of a unit one to one onto those of its image. So only the least
//! unit of each orbit is counted, times the size of the orbit.

use std::collections::BTreeSet;

use crate::algebra::{System, automorphism};
use crate::control::Control;
use crate::kernel::counter::UnitMasks;

/// Every member is applied to every unit, so the kernel declines a group of more members.
const LARGEST_GROUP: usize = 4096;

pub(super) struct Group {
    /// Each gives every variable's image.
    members: Vec<Vec<usize>>,
}

impl Group {
    /// `None` if the group cannot be found, or is too large. `base` must determine every variable.
    pub(super) fn of(system: &System, base: &[usize], control: &Control) -> Option<Self> {
        let echelon = system.echelon(|variable| variable, control).ok()?;
        let generators = automorphism::find(system, &echelon, base)?.generators;

        // Multiply each new member by every generator, until no product is new.
        let identity: Vec<usize> = (0..system.variables).collect();
        let mut members = BTreeSet::new();
        let mut products = vec![identity];
        while let Some(product) = products.pop() {
            if members.contains(&product) {
                continue;
            }
            if members.len() == LARGEST_GROUP {
                return None;
            }
            for generator in &generators {
                products.push(product.iter().map(|&image| generator[image]).collect());
            }
            members.insert(product);
        }
        let members = members.into_iter().collect();
        Some(Self { members })
    }

    pub(super) fn is_least(&self, unit: UnitMasks) -> bool {
        self.images(unit).all(|image| image >= unit)
    }

    pub(super) fn orbit_size(&self, unit: UnitMasks) -> u64 {
        self.images(unit).collect::<BTreeSet<_>>().len() as u64
    }

    fn images(&self, unit: UnitMasks) -> impl Iterator<Item = UnitMasks> {
        let members = self.members.iter();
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
