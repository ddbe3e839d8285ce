//! A group of symmetries, written out: each member is a permutation of the variables.

use std::collections::HashSet;

#[derive(Clone, Debug)]
pub(crate) struct Symmetries {
    /// The identity is the first.
    pub members: Vec<Vec<usize>>,
}

impl Symmetries {
    pub(crate) fn identity(variables: usize) -> Self {
        Self {
            members: vec![(0..variables).collect()],
        }
    }

    /// The group that the generators give, or the first `most` of its members.
    ///
    /// Each new member is multiplied by every generator, until no product is new.
    pub(crate) fn generated_by(generators: &[Vec<usize>], variables: usize, most: usize) -> Self {
        let mut members = Self::identity(variables).members;
        let mut seen: HashSet<Vec<usize>> = members.iter().cloned().collect();
        let mut multiplied = 0;
        while multiplied < members.len() {
            for generator in generators {
                let factor = &members[multiplied];
                let product: Vec<usize> = factor.iter().map(|&image| generator[image]).collect();
                if members.len() < most && seen.insert(product.clone()) {
                    members.push(product);
                }
            }
            multiplied += 1;
        }
        Self { members }
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    /// A solution's image under one member.
    pub(crate) fn image<T: Copy>(&self, member: usize, solution: &[T]) -> impl Iterator<Item = T> {
        self.members[member].iter().map(|&source| solution[source])
    }
}
