//! Regular pandiagonal squares, of odd order: the method of Euler's Graeco-Latin squares.
//!
//! Write each value as two digits in base n. In a regular square, each digit of cell (i, j) depends
//! only on a × i + b × j modulo n, for a slope (a, b) of its own. If the determinant of the two
//! slopes is prime to n, no two cells have the same digits.
//!
//! That leaves two puzzles of n cells, one for each digit. A clue fixes one of their cells, and
//! each line of the square becomes an equation in them. At a prime order most slopes make every
//! line hold each digit once, and then any order of the digits will do.

use std::collections::BTreeSet;

use num_integer::Integer;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::methods::guided;
use crate::methods::method::{Method, Ready, Workspace};
use crate::model::{Constraint, Equalities, Kind};
use crate::presolve::{BLANK, Equation, Pool, Problem, Row, System, Term};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};

/// It gives up after this many turns in a row without a square.
const MOST_FAILURES: u32 = 8;
/// Writing the lines for one slope costs this much for each of their cells.
const SLICES_PER_TERM: f64 = 2e-5;

pub(super) struct Regular<'a> {
    problem: &'a Problem<'a>,
    order: usize,
    /// The integer of the square's least value.
    least: i64,
    failures: u32,
    /// The work of this turn.
    slices: f64,
    random: Random,
    control: Control<'a>,
}

#[derive(Clone, Copy)]
struct Slope {
    down: usize,
    across: usize,
}

impl Slope {
    /// Those with a 1. Multiples of one slope give the same squares.
    fn all(order: usize) -> Vec<Self> {
        let mut slopes: Vec<Self> = (0..order).map(|across| Self { down: 1, across }).collect();
        let others = (0..order).filter(|down| down.gcd(&order) > 1);
        slopes.extend(others.map(|down| Self { down, across: 1 }));
        slopes
    }

    fn entry(self, order: usize, cell: usize) -> usize {
        (self.down * (cell / order) + self.across * (cell % order)) % order
    }

    fn crosses(self, other: Self, order: usize) -> bool {
        (self.down * other.across)
            .abs_diff(self.across * other.down)
            .gcd(&order)
            == 1
    }
}

/// One digit of every cell.
struct Layer {
    slope: Slope,
    /// By the slope's entry.
    digits: Vec<i64>,
}

pub(crate) struct ByRegularSquares;

impl Method for ByRegularSquares {
    fn name(&self) -> Algorithm {
        Algorithm("regular-squares")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a pandiagonal square of odd order and evenly spaced values"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(equalities) => {
                equalities.are_plain() || matches!(equalities, Equalities::OfKind(_))
            }
            Constraint::Side(_) => false,
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        Ok(Regular::new(&workspace.model.problem, random, control)
            .map(|finder| Box::new(finder) as _))
    }
}

impl<'a> Regular<'a> {
    /// Applies to a pandiagonal square of odd order and evenly spaced values.
    pub(super) fn new(problem: &'a Problem, random: Random, control: Control<'a>) -> Option<Self> {
        let order = problem.puzzle.shape().order()?;
        let is_pandiagonal = problem.puzzle.rules().has(Kind::Pandiagonal);
        if order % 2 == 0 || !is_pandiagonal {
            return None;
        }
        Some(Self {
            problem,
            order,
            least: problem.least_of_run()?,
            failures: 0,
            slices: 0.0,
            random,
            control,
        })
    }

    fn square(&mut self) -> Option<Vec<i64>> {
        let order = self.order;
        let high = self.layer(order as i64, |_| true)?;
        let low = self.layer(1, |slope| slope.crosses(high.slope, order))?;
        let digit = |layer: &Layer, cell| layer.digits[layer.slope.entry(order, cell)];
        let value = |cell| self.least + order as i64 * digit(&high, cell) + digit(&low, cell);
        Some(self.problem.blank_cells().into_iter().map(value).collect())
    }

    /// The digits with this place value, for the first slope, in a random order, that has any.
    fn layer(&mut self, place: i64, is_allowed: impl Fn(Slope) -> bool) -> Option<Layer> {
        let mut slopes = Slope::all(self.order);
        slopes.retain(|&slope| is_allowed(slope));
        slopes.shuffle(&mut self.random);
        for slope in slopes {
            if self.control.stopped() {
                break;
            }
            let Some(system) = self.system(place, slope) else {
                continue;
            };
            let control = self.control.seed(self.random.random());
            if let Some(digits) = guided::first_sweep(&system, &mut self.slices, &control) {
                return Some(Layer { slope, digits });
            }
        }
        None
    }

    /// The puzzle of one digit. `None` if the clues clash in it.
    fn system(&mut self, place: i64, slope: Slope) -> Option<System> {
        let order = self.order;
        let mut clues = vec![None; order];
        for (cell, &given) in self.problem.given.iter().enumerate() {
            let digit = (given - self.least) / place % order as i64;
            if given != BLANK && *clues[slope.entry(order, cell)].get_or_insert(digit) != digit {
                return None;
            }
        }
        let mut equations = BTreeSet::new();
        for (entry, digit) in clues.into_iter().enumerate() {
            equations.extend(digit.map(|digit| Equation {
                terms: vec![Term::new(entry, 1)],
                constant: digit,
            }));
        }
        // Every line's digits have the mean (n − 1)/2.
        let mean = order as i128 / 2;
        for line in self.problem.puzzle.lines() {
            let terms = line
                .cells()
                .map(|cell| Term::new(slope.entry(order, cell), 1));
            let row = Row::new(terms.collect(), mean * line.cells().len() as i128);
            equations.insert(Equation::from_row(&row.in_lowest_terms(), order as i64)?);
        }
        self.slices += SLICES_PER_TERM * self.problem.puzzle.line_terms() as f64;
        let digits = Pool::span(order as i64 - 1, false);
        Some(System::of(order, equations.into_iter().collect(), digits))
    }
}

impl Finder for Regular<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let square = self.square();
        self.failures = if square.is_some() {
            0
        } else {
            self.failures + 1
        };
        let finding = match square {
            Some(square) => Finding::Solution(square),
            None if self.failures == MOST_FAILURES => Finding::GaveUp,
            None => Finding::Nothing,
        };
        Ok(Turn {
            finding,
            slices: std::mem::take(&mut self.slices),
            nodes: 0,
        })
    }
}
