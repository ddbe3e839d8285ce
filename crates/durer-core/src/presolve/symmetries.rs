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
                let product = product(generator, &members[multiplied]);
                if members.len() < most && seen.insert(product.clone()) {
                    members.push(product);
                }
            }
            multiplied += 1;
        }
        Self { members }
    }

    /// For each variable of the base, one symmetry to each of its images, among those that fix the
    /// earlier variables. The generators that fix those must generate all such symmetries.
    pub(crate) fn transversals(
        generators: &[Vec<usize>],
        base: &[usize],
        variables: usize,
    ) -> Vec<Self> {
        let mut generators: Vec<&Vec<usize>> = generators.iter().collect();
        let mut transversals = Vec::new();
        for &variable in base {
            let mut members = Self::identity(variables).members;
            let mut multiplied = 0;
            while multiplied < members.len() {
                for generator in &generators {
                    let image = generator[members[multiplied][variable]];
                    if members.iter().all(|member| member[variable] != image) {
                        members.push(product(generator, &members[multiplied]));
                    }
                }
                multiplied += 1;
            }
            transversals.push(Self { members });
            generators.retain(|generator| generator[variable] == variable);
        }
        transversals
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    /// A solution's image under one member.
    pub(crate) fn image<T: Copy>(&self, member: usize, solution: &[T]) -> impl Iterator<Item = T> {
        self.members[member].iter().map(|&source| solution[source])
    }
}

/// The permutation that applies `inner`, and then `outer`.
fn product(outer: &[usize], inner: &[usize]) -> Vec<usize> {
    inner.iter().map(|&image| outer[image]).collect()
}
