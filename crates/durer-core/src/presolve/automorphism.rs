//! Finds the permutations of the variables that map solutions to solutions.
//!
//! A permutation keeps the solution space if and only if it keeps the orthogonal projector onto the
//! equations' span, and the solution nearest the origin. So the symmetries are the automorphisms of
//! a complete graph coloured by those. The colours are residues; each permutation is then verified
//! exactly. With distinct values no solution is its own image, and requiring each base variable to
//! be the least of its orbit leaves one solution of each class (J.-F. Puget's method).
//!
//! The group is found along its stabiliser chain: for each base variable, a backtracking search
//! looks for a symmetry that fixes the earlier ones and takes it to each image that may be open.

use super::echelon::Echelon;
use super::modular;
use super::system::System;

/// The colours take time cubic in the variables, so a larger system is not examined.
const MOST_VARIABLES: usize = 260;
/// The work allowed, in comparisons of colours. Past it, the job goes on with no symmetry.
const BUDGET: u64 = 200_000_000;
/// What copying one variable's list of images is charged, in comparisons.
const COST_OF_LIST: usize = 20;

/// For each variable, the variables that it may still be mapped to.
type PossibleImages = Vec<Vec<u16>>;

pub(crate) struct Automorphisms {
    /// Each base variable's orbit, less itself, under the symmetries that fix the earlier ones.
    pub orbits: Vec<Vec<usize>>,
    /// Permutations that generate the group.
    pub generators: Vec<Vec<usize>>,
}

/// Whether [`find`] looks at a system at all.
pub(crate) fn is_examined(system: &System) -> bool {
    system.pool.is_distinct() && system.variables <= MOST_VARIABLES && system.side.is_empty()
}

/// The whole group, or `None` if values may repeat or the group is too costly to find.
///
/// `base` must determine every variable, and `echelon` has the variables as its columns.
pub(crate) fn find(system: &System, echelon: &Echelon, base: &[usize]) -> Option<Automorphisms> {
    let size = system.variables;
    if !is_examined(system) {
        return None;
    }
    let mut graph = Graph {
        colours: colours(size, echelon)?,
        echelon,
        budget: BUDGET,
    };
    // Entry k holds the images that are open once the first k base variables are fixed.
    let mut chain = vec![graph.alike_vertices()];
    for (level, &variable) in base.iter().enumerate() {
        chain.push(graph.assign(&chain[level], variable, variable)?);
    }

    let mut partition = OrbitPartition::new(size);
    let mut orbits = vec![Vec::new(); base.len()];
    let mut generators = Vec::new();
    // Deepest first, so that the symmetries found so far all fix the earlier base variables.
    for (level, &variable) in base.iter().enumerate().rev() {
        for &image in &chain[level][variable] {
            if !partition.joins(variable, image.into())
                && let Some(permutation) = graph.extend(&chain[level], variable, image.into())
            {
                partition.merge(&permutation);
                generators.push(permutation);
            }
        }
        orbits[level] = (0..size)
            .filter(|&other| other != variable && partition.joins(variable, other))
            .collect();
    }
    // A search that ran out of budget may have missed symmetries, and part of a group miscounts.
    if graph.budget == 0 {
        return None;
    }
    Some(Automorphisms { orbits, generators })
}

/// The variables' orbits under the symmetries found so far.
struct OrbitPartition {
    labels: Vec<usize>,
}

impl OrbitPartition {
    fn new(size: usize) -> Self {
        Self {
            labels: (0..size).collect(),
        }
    }

    fn joins(&self, one: usize, other: usize) -> bool {
        self.labels[one] == self.labels[other]
    }

    fn merge(&mut self, permutation: &[usize]) {
        for (from, &to) in permutation.iter().enumerate() {
            let (old, new) = (self.labels[from], self.labels[to]);
            for label in &mut self.labels {
                if *label == old {
                    *label = new;
                }
            }
        }
    }
}

/// One vector of an orthogonal basis of the equations' span, followed by its equation's constant.
struct BasisVector {
    entries: Vec<u32>,
    inverse_squared_length: u32,
}

/// The projector Σ u uᵀ / |u|² over a Gram–Schmidt basis, with the nearest solution as a last
/// column. Both come out negated, which does not change which colours are equal.
///
/// `None` in the rare case that a length is 0 modulo the prime.
fn colours(size: usize, echelon: &Echelon) -> Option<Vec<Vec<u32>>> {
    let mut colours = vec![vec![0; size + 1]; size];
    let mut basis: Vec<BasisVector> = Vec::new();
    for row in echelon.rows() {
        let factors = (0..size).map(|column| row.coefficient(column));
        let mut entries: Vec<u32> = factors
            .chain([row.constant])
            .map(modular::residue)
            .collect();
        for earlier in &basis {
            let overlap = modular::dot(&entries[..size], &earlier.entries);
            let factor = modular::multiply(overlap, earlier.inverse_squared_length);
            modular::subtract_multiple(&mut entries, factor, &earlier.entries);
        }
        let inverse_squared_length = modular::invert(modular::dot(&entries[..size], &entries));
        if inverse_squared_length == 0 {
            return None;
        }
        for (colour_row, &entry) in colours.iter_mut().zip(&entries) {
            let factor = modular::multiply(entry, inverse_squared_length);
            modular::subtract_multiple(colour_row, factor, &entries);
        }
        basis.push(BasisVector {
            entries,
            inverse_squared_length,
        });
    }
    Some(colours)
}

/// What a symmetry keeps of a vertex, whatever it does to the others.
#[derive(PartialEq)]
struct Signature {
    nearest_solution: u32,
    own_edge: u32,
    sorted_edges: Vec<u32>,
}

/// The complete graph on the variables.
struct Graph<'a> {
    /// For each vertex, the colour of its edge to each vertex, and last its own colour.
    colours: Vec<Vec<u32>>,
    echelon: &'a Echelon,
    /// The comparisons left.
    budget: u64,
}

impl Graph<'_> {
    /// For each vertex, those with the same signature.
    fn alike_vertices(&self) -> PossibleImages {
        let size = self.colours.len();
        let signature = |vertex: usize| {
            let colours = &self.colours[vertex];
            let mut sorted_edges = colours[..size].to_vec();
            sorted_edges.sort_unstable();
            Signature {
                nearest_solution: colours[size],
                own_edge: colours[vertex],
                sorted_edges,
            }
        };
        let signatures: Vec<Signature> = (0..size).map(signature).collect();
        let alike = |own: &Signature| {
            (0..size as u16)
                .filter(|&other| signatures[usize::from(other)] == *own)
                .collect()
        };
        signatures.iter().map(alike).collect()
    }

    /// Maps `from` to `to`, and keeps the images under which each edge at `from` keeps its colour.
    /// `None` if a variable is left with no image, or the budget is spent.
    fn assign(
        &mut self,
        images: &PossibleImages,
        from: usize,
        to: usize,
    ) -> Option<PossibleImages> {
        let work: usize = images.iter().map(|open| open.len() + COST_OF_LIST).sum();
        self.budget = self.budget.saturating_sub(work as u64);
        if self.budget == 0 {
            return None;
        }
        let mut narrowed = Vec::with_capacity(images.len());
        for (variable, open) in images.iter().enumerate() {
            let agrees = |&image: &u16| {
                let image = usize::from(image);
                let is_one_to_one = (variable == from) == (image == to);
                is_one_to_one && self.colours[from][variable] == self.colours[to][image]
            };
            let kept: Vec<u16> = open.iter().copied().filter(agrees).collect();
            if kept.is_empty() {
                return None;
            }
            narrowed.push(kept);
        }
        Some(narrowed)
    }

    /// Any symmetry within `images` that maps `from` to `to`.
    fn extend(&mut self, images: &PossibleImages, from: usize, to: usize) -> Option<Vec<usize>> {
        let images = self.assign(images, from, to)?;
        let undecided = (0..images.len()).filter(|&variable| images[variable].len() > 1);
        if let Some(next) = undecided.min_by_key(|&variable| images[variable].len()) {
            let mut open = images[next].iter();
            return open.find_map(|&image| self.extend(&images, next, image.into()));
        }
        let map: Vec<usize> = images.iter().map(|only| only[0].into()).collect();
        self.is_symmetry(&map).then_some(map)
    }

    /// The exact test: the map is a permutation, and each equation's image follows from the rest.
    fn is_symmetry(&self, map: &[usize]) -> bool {
        let mut sorted = map.to_vec();
        sorted.sort_unstable();
        let is_permutation = sorted.into_iter().eq(0..map.len());
        let mut images = self
            .echelon
            .rows()
            .map(|row| row.renumbered(|column| map[column]));
        is_permutation && images.all(|row| self.echelon.implies(row))
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::model::{Kind, Puzzle, Rules};
    use crate::presolve::problem::Problem;
    use crate::runtime::control::Control;

    /// By the orbit–stabiliser theorem, the product of the orbits' sizes.
    fn group_order(puzzle: &Puzzle) -> Option<usize> {
        let control = Control::default();
        let system = System::new(
            &Problem::new(Cow::Borrowed(puzzle), &control).unwrap(),
            &control,
        )
        .unwrap();
        let echelon = system.echelon(|variable| variable, &control).unwrap();
        let base: Vec<usize> = (0..system.variables).collect();
        let group = find(&system, &echelon, &base)?;
        for generator in &group.generators {
            for equation in &system.equations {
                assert!(echelon.implies(equation.row(|variable| generator[variable])));
            }
        }
        Some(group.orbits.iter().map(|orbit| orbit.len() + 1).product())
    }

    fn of_empty(order: usize, rules: Rules) -> Option<usize> {
        group_order(&Puzzle::empty(order, rules).unwrap())
    }

    #[test]
    fn empty_squares_have_their_known_groups() {
        let of_kind = |order, kind| of_empty(order, Rules::default().kind(kind));
        assert_eq!(of_empty(3, Rules::default()), Some(8));
        assert_eq!(of_empty(4, Rules::default()), Some(32));
        assert_eq!(of_empty(5, Rules::default()), Some(32));
        // Any order of the rows and of the columns, and transposition.
        assert_eq!(of_kind(4, Kind::Semi), Some(24 * 24 * 2));
        // The 384 pandiagonal squares of order 4 make a single class.
        assert_eq!(of_kind(4, Kind::Pandiagonal), Some(384));
    }

    #[test]
    fn a_clue_keeps_only_the_symmetries_that_fix_it() {
        let corner: Puzzle = "8 ? ? / ? ? ? / ? ? ?".parse().unwrap();
        assert_eq!(group_order(&corner), Some(2));
    }

    #[test]
    fn repeats_get_no_group() {
        assert_eq!(of_empty(3, Rules::default().repeats(true)), None);
    }
}
