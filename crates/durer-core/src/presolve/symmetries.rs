//! Groups of symmetries. Each member is a permutation of the variables.

use std::collections::HashSet;

use num_bigint::BigUint;

use crate::model::take_digit;

/// Some symmetries, written out.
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

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    /// A solution's image under one member.
    pub(crate) fn image<T: Copy>(&self, member: usize, solution: &[T]) -> impl Iterator<Item = T> {
        self.members[member].iter().map(|&source| solution[source])
    }
}

/// A group that may be too large to write out. Each member is the product of one member of each
/// factor, in one way only.
#[derive(Clone, Default)]
pub(crate) struct Group {
    pub factors: Vec<Symmetries>,
}

impl Group {
    /// For each variable of the base, a factor has one symmetry to each of its images, among those
    /// that fix the earlier variables. The generators that fix those must generate all such
    /// symmetries.
    pub(crate) fn new(generators: &[Vec<usize>], base: &[usize], variables: usize) -> Self {
        let mut generators: Vec<&Vec<usize>> = generators.iter().collect();
        let mut factors = Vec::new();
        for &variable in base {
            let mut members = Symmetries::identity(variables).members;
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
            factors.extend((members.len() > 1).then_some(Symmetries { members }));
            generators.retain(|generator| generator[variable] == variable);
        }
        Self { factors }
    }

    pub(crate) fn order(&self) -> BigUint {
        self.factors.iter().map(Symmetries::len).product()
    }

    /// A solution's image under the member with this number. Member 0 is the identity.
    pub(crate) fn image(&self, mut member: BigUint, mut solution: Vec<i64>) -> Vec<i64> {
        for factor in &self.factors {
            solution = factor
                .image(take_digit(&mut member, factor.len()), &solution)
                .collect();
        }
        solution
    }

    /// Every member. They must be few enough to hold.
    pub(crate) fn written_out(&self, variables: usize) -> Symmetries {
        let mut members = Symmetries::identity(variables).members;
        for factor in &self.factors {
            let times_all = |inner| members.iter().map(move |outer| product(outer, inner));
            members = factor
                .members
                .iter()
                .map(Vec::as_slice)
                .flat_map(times_all)
                .collect();
        }
        Symmetries { members }
    }
}

/// The permutation that applies `inner`, and then `outer`.
fn product(outer: &[usize], inner: &[usize]) -> Vec<usize> {
    inner.iter().map(|&image| outer[image]).collect()
}
