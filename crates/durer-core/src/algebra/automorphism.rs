//! Finds the permutations of the variables that map solutions to solutions.
//!
//! A permutation keeps the solution space if and only if it keeps the orthogonal projector onto the
//! equations' span, and the solution nearest the origin. So the symmetries are the automorphisms of
//! a complete graph coloured by those. The colours are residues; each permutation is then verified
//! exactly. With distinct values no solution is its own image, and requiring each base variable to
//! be the least of its orbit leaves one solution of each class (J.-F. Puget's method).

use super::term::Term;
use super::{Echelon, System, modular};

const MOST_VARIABLES: usize = 260;
/// Comparisons allowed. Past them, the count goes on with no symmetry.
const BUDGET: u64 = 200_000_000;

/// For each variable, the variables that it may still be mapped to.
type Images = Vec<Vec<u16>>;

pub(crate) struct Automorphisms {
    /// Each base variable's orbit, less itself, under the symmetries that fix the earlier ones.
    pub orbits: Vec<Vec<usize>>,
    /// Permutations that generate the group.
    pub generators: Vec<Vec<usize>>,
}

/// `base` must determine every variable, and `echelon` has the variables as its columns.
pub(crate) fn find(system: &System, echelon: &Echelon, base: &[usize]) -> Option<Automorphisms> {
    let size = system.variables;
    if !system.pool.is_distinct() || size > MOST_VARIABLES {
        return None;
    }
    let mut graph = Graph {
        colours: colours(size, echelon)?,
        echelon,
        budget: BUDGET,
    };
    let signature = |variable: usize| {
        let mut edges = graph.colours[variable][..size].to_vec();
        edges.sort_unstable();
        (
            graph.colours[variable][size],
            graph.colours[variable][variable],
            edges,
        )
    };
    let signatures: Vec<_> = (0..size).map(signature).collect();
    let alike = |own| {
        (0..size as u16)
            .filter(|&other| &signatures[usize::from(other)] == own)
            .collect()
    };
    let mut chain: Vec<Images> = vec![signatures.iter().map(alike).collect()];
    for (level, &variable) in base.iter().enumerate() {
        chain.push(graph.assign(&chain[level], variable, variable)?);
    }
    // Deepest first, so that the symmetries found so far all fix the earlier base variables.
    let mut class: Vec<usize> = (0..size).collect();
    let (mut orbits, mut generators) = (vec![Vec::new(); base.len()], Vec::new());
    for (level, &variable) in base.iter().enumerate().rev() {
        for image in chain[level][variable]
            .iter()
            .map(|&image| usize::from(image))
        {
            if class[image] != class[variable]
                && let Some(permutation) = graph.extend(&chain[level], variable, image)
            {
                for (from, &to) in permutation.iter().enumerate() {
                    let (old, new) = (class[from], class[to]);
                    class
                        .iter_mut()
                        .filter(|label| **label == old)
                        .for_each(|label| *label = new);
                }
                generators.push(permutation);
            }
        }
        orbits[level] = (0..size)
            .filter(|&other| other != variable && class[other] == class[variable])
            .collect();
    }
    (graph.budget > 0).then_some(Automorphisms { orbits, generators })
}

/// The projector by Gram–Schmidt, with the nearest solution as a last column, both negated.
fn colours(size: usize, echelon: &Echelon) -> Option<Vec<Vec<u32>>> {
    let mut colours = vec![vec![0; size + 1]; size];
    let mut basis: Vec<(Vec<u32>, u32)> = Vec::new();
    for row in echelon.rows() {
        let entries = (0..size)
            .map(|column| row.coefficient(column))
            .chain([row.constant]);
        let mut vector: Vec<u32> = entries.map(modular::residue).collect();
        for (earlier, inverse_norm) in &basis {
            let factor = modular::multiply(modular::dot(&vector[..size], earlier), *inverse_norm);
            modular::subtract_multiple(&mut vector, factor, earlier);
        }
        let inverse_norm = modular::invert(modular::dot(&vector[..size], &vector));
        if inverse_norm == 0 {
            return None;
        }
        for (line, &entry) in colours.iter_mut().zip(&vector) {
            modular::subtract_multiple(line, modular::multiply(entry, inverse_norm), &vector);
        }
        basis.push((vector, inverse_norm));
    }
    Some(colours)
}

struct Graph<'a> {
    colours: Vec<Vec<u32>>,
    echelon: &'a Echelon,
    budget: u64,
}

impl Graph<'_> {
    /// Maps `from` to `to`, and keeps the other images that agree with that.
    fn assign(&mut self, images: &Images, from: usize, to: usize) -> Option<Images> {
        let work: usize = images.iter().map(|options| options.len() + 20).sum();
        self.budget = self.budget.saturating_sub(work as u64);
        let narrow = |(variable, options): (usize, &Vec<u16>)| {
            let agrees = |&image: &u16| {
                let image = usize::from(image);
                (variable == from) == (image == to)
                    && self.colours[from][variable] == self.colours[to][image]
            };
            Some(options.iter().copied().filter(agrees).collect::<Vec<_>>())
                .filter(|kept| !kept.is_empty())
        };
        images
            .iter()
            .enumerate()
            .map(narrow)
            .collect::<Option<_>>()
            .filter(|_| self.budget > 0)
    }

    /// Any symmetry within `images` that maps `from` to `to`.
    fn extend(&mut self, images: &Images, from: usize, to: usize) -> Option<Vec<usize>> {
        let images = self.assign(images, from, to)?;
        let undecided = (0..images.len()).filter(|&variable| images[variable].len() > 1);
        match undecided.min_by_key(|&variable| images[variable].len()) {
            Some(next) => images[next]
                .iter()
                .find_map(|&image| self.extend(&images, next, image.into())),
            None => Some(images.iter().map(|only| only[0].into()).collect::<Vec<_>>())
                .filter(|map| self.verify(map)),
        }
    }

    fn verify(&self, map: &[usize]) -> bool {
        let mut sorted = map.to_vec();
        sorted.sort_unstable();
        let moved = |row: &super::Row| {
            super::Row::new(
                row.terms
                    .iter()
                    .map(
                        |&Term {
                             variable: column,
                             factor,
                         }| Term::new(map[column], factor),
                    )
                    .collect(),
                row.constant,
            )
        };
        sorted.into_iter().eq(0..map.len())
            && self
                .echelon
                .rows()
                .all(|row| self.echelon.implies(moved(row)))
    }
}
