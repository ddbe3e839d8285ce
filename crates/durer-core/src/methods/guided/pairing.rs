//! Guesses which cells hold complements, where no equation says so.
//!
//! If a symmetry of the lines takes each value to its complement, half of the lines follow from the
//! others, and half of the values. The search is then far easier, though it may have no solution.
//!
//! - A pandiagonal square has the symmetries of a torus. The shift by (n/2, n/2) is the best of
//!   them, since it closes every diagonal.
//! - A figure such as a cube is the same when its cells are read backwards.
//! - The rings of a concentric square hold pairs. At an even order, that leaves pairs for the 4×4
//!   square in the middle, but does not say where they lie.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::model::{Kind, Puzzle};
use crate::presolve::{BLANK, Equation, Problem, Term};
use crate::runtime::control::Random;

/// The order of the square in the middle.
const CORE: usize = 4;
/// How often the shift is tried before the reflections, in case it has no solution.
const CHANCE_OF_SHIFT: f64 = 0.75;

/// The cells whose pairs are guessed.
#[derive(Clone, Copy)]
pub(super) enum Pairing {
    Torus { order: usize },
    Core { order: usize },
    Figure,
}

/// A map of some cells that is its own inverse.
#[derive(Clone, Copy)]
enum Involution {
    /// (i, j) goes to (i + n/2, j + n/2).
    Shift {
        order: usize,
    },
    /// (i, j) goes to (row − i, column − j).
    Reflection {
        order: usize,
        row: usize,
        column: usize,
    },
    /// Within the core, a cell's number in reading order has these bits flipped. That gives
    /// Dudeney's groups I to VI, which hold most squares of order 4.
    Core {
        order: usize,
        flips: usize,
    },
    Reversal,
}

impl Pairing {
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let Some(order) = puzzle.shape().order() else {
            return is_reversible(puzzle).then_some(Self::Figure);
        };
        let kinds = puzzle.rules().kinds.iter();
        match kinds
            .filter(|&&kind| kind != Kind::Semi)
            .collect::<Vec<_>>()[..]
        {
            [Kind::Pandiagonal] => Some(Self::Torus { order }),
            [Kind::Concentric] if order % 2 == 0 && order > CORE => Some(Self::Core { order }),
            _ => None,
        }
    }

    /// The equations of a random involution that the clues allow, if there is one.
    pub(super) fn guess(
        self,
        problem: &Problem,
        pair_sum: i64,
        random: &mut Random,
    ) -> Option<Vec<Equation>> {
        let mut involutions = self.involutions(random).into_iter();
        let involution = involutions.find(|it| it.fits(problem, pair_sum))?;
        Some(involution.equations(problem, pair_sum))
    }

    /// In the order in which they are tried.
    fn involutions(self, random: &mut Random) -> Vec<Involution> {
        let mut involutions = Vec::new();
        match self {
            Self::Figure => involutions.push(Involution::Reversal),
            Self::Core { order } => {
                for flips in 1..CORE {
                    let patterns = [flips, CORE * flips, (CORE + 1) * flips];
                    involutions.extend(patterns.map(|flips| Involution::Core { order, flips }));
                }
            }
            Self::Torus { order } => {
                for (row, column) in (0..order * order).map(|cell| (cell / order, cell % order)) {
                    // At an even order, the others fix four cells, which would all hold the mean.
                    if order % 2 == 1 || row % 2 == 1 || column % 2 == 1 {
                        involutions.push(Involution::Reflection { order, row, column });
                    }
                }
            }
        }
        involutions.shuffle(random);
        if let Self::Torus { order } = self
            && order % 2 == 0
        {
            let is_first = random.random_bool(CHANCE_OF_SHIFT);
            let place = if is_first { 0 } else { involutions.len() };
            involutions.insert(place, Involution::Shift { order });
        }
        involutions
    }
}

/// Whether a figure's lines have one length and one sum, and are the same read backwards.
fn is_reversible(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let sets = |cell: &dyn Fn(&usize) -> usize| -> HashSet<Vec<usize>> {
        let sorted = |line: &Vec<usize>| {
            let mut cells: Vec<usize> = line.iter().map(cell).collect();
            cells.sort_unstable();
            cells
        };
        shape.listed_lines().iter().map(sorted).collect()
    };
    let lines = shape.listed_lines();
    shape.own_sums().next().is_none()
        && lines
            .first()
            .is_some_and(|first| lines.iter().all(|line| line.len() == first.len()))
        && sets(&|&cell| cell) == sets(&|&cell| shape.cells() - 1 - cell)
}

impl Involution {
    fn mate(self, cell: usize, cells: usize) -> Option<usize> {
        let at = |order: usize, i: usize, j: usize| Some(i % order * order + j % order);
        match self {
            Self::Reversal => Some(cells - 1 - cell),
            Self::Shift { order } => at(order, cell / order + order / 2, cell + order / 2),
            Self::Reflection { order, row, column } => at(
                order,
                order + row - cell / order,
                order + column - cell % order,
            ),
            Self::Core { order, flips } => {
                let rim = (order - CORE) / 2;
                let within = |index: usize| index.checked_sub(rim).filter(|&it| it < CORE);
                let mate = (within(cell / order)? * CORE + within(cell % order)?) ^ flips;
                at(order, rim + mate / CORE, rim + mate % CORE)
            }
        }
    }

    /// Whether each clue's mate holds its complement, or can.
    fn fits(self, problem: &Problem, pair_sum: i64) -> bool {
        let given = &problem.given;
        let fits = |cell: usize| match self.mate(cell, given.len()).map(|mate| given[mate]) {
            None => true,
            Some(BLANK) => problem.pool.copies(pair_sum - given[cell]) > 0,
            Some(other) => other == pair_sum - given[cell],
        };
        (0..given.len()).all(|cell| given[cell] == BLANK || fits(cell))
    }

    fn equations(self, problem: &Problem, pair_sum: i64) -> Vec<Equation> {
        let blanks = problem.blank_cells();
        let mut equations = Vec::new();
        for (variable, &cell) in blanks.iter().enumerate() {
            let Some(mate) = self.mate(cell, problem.given.len()) else {
                continue;
            };
            let own = |factor| Term::new(variable, factor);
            let (terms, constant) = match blanks.binary_search(&mate) {
                Err(_) => (vec![own(1)], pair_sum - problem.given[mate]),
                Ok(other) if other == variable => (vec![own(2)], pair_sum),
                Ok(other) if other > variable => (vec![own(1), Term::new(other, 1)], pair_sum),
                Ok(_) => continue,
            };
            equations.push(Equation { terms, constant });
        }
        equations
    }
}
