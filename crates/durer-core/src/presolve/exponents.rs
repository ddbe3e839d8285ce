//! A multiplicative square as linear equations.
//!
//! To multiply numbers is to add the exponents of each prime, and to add their signs modulo 2. So
//! each prime has an additive square of its own, and all of those have the same left sides. This
//! holds only if no value is 0.

use std::collections::BTreeSet;

use super::lattice::Lattice;
use super::row::Row;
use super::simplex::{self, Objective};
use super::term::Term;
use crate::model::factors::{Factors, exponent_in, prime_factors};
use crate::model::{Limit, Puzzle, Reason, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// The equations are held as a dense matrix, so a larger square goes without.
const MOST_CELLS_WITH_EXPONENTS: usize = Limit::ExponentOrder.most().pow(2) as usize;

/// The solutions in any numbers but 0. The unknowns are the blanks, and then the products.
pub(crate) struct Exponents {
    clues: Vec<Option<Value>>,
    blanks: usize,
    /// Each has the factors of the unknowns in one equation.
    rows: Vec<Vec<i64>>,
    sizes: Lattice,
    signs: Lattice,
    /// Each prime of the clues, with the constants of its equations and one solution.
    primes: Vec<OfPrime>,
    /// In that solution, 1 for each unknown that is negative.
    negatives: Vec<i64>,
}

struct OfPrime {
    prime: u64,
    constants: Vec<i64>,
    solution: Vec<i64>,
}

impl Exponents {
    /// Fails with a reason if there is no solution.
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self, Halt> {
        let clues = puzzle.clues();
        if let Some(cell) = clues.iter().position(|&it| it == Some(Value::ZERO)) {
            let value = Value::ZERO;
            return Err(Reason::Outside { value, cell }.into());
        } else if puzzle.rules().product == Some(Value::ZERO) {
            return Err(Reason::NoneInPool.into());
        } else if clues.len() > MOST_CELLS_WITH_EXPONENTS {
            return Err(Limit::ExponentOrder.into());
        }
        let (rows, known) = equations(puzzle);
        let unknowns = rows[0].len();
        let sizes = Lattice::over_integers(&rows, unknowns)?;
        let signs = Lattice::modulo_two(&rows, unknowns)?;
        let constants = |measure: &dyn Fn(Value) -> i64| {
            let of_row = |known: &Vec<Value>| -known.iter().map(|&it| measure(it)).sum::<i64>();
            Vec::from_iter(known.iter().map(of_row))
        };

        let mut primes = Vec::new();
        for prime in primes_of(clues.iter().flatten().chain(&puzzle.rules().product))? {
            let constants = constants(&|value| exponent_of(value, prime));
            let Some(solution) = sizes.solve(&constants)? else {
                return Err(Reason::NoSharedProduct.into());
            };
            primes.push(OfPrime {
                prime,
                constants,
                solution,
            });
        }
        let negatives = signs.solve(&constants(&|value| (value < Value::ZERO).into()))?;
        Ok(Self {
            clues: clues.to_vec(),
            blanks: clues.iter().filter(|it| it.is_none()).count(),
            negatives: negatives.ok_or(Reason::NoSharedProduct)?,
            rows,
            sizes,
            signs,
            primes,
        })
    }

    /// The number of free parameters. With none, only some signs may be left open.
    pub(crate) fn free(&self) -> usize {
        self.sizes.free_steps().count()
    }

    pub(crate) fn example(&self) -> Result<Vec<Value>, Halt> {
        let mut blanks = (0..).map(|unknown| self.value(unknown).ok_or(Halt::OVERFLOW));
        let mut next = || blanks.next().expect("they have no end");
        self.clues
            .iter()
            .map(|clue| clue.map_or_else(&mut next, Ok))
            .collect()
    }

    /// The product of a line, if every solution has the same. Where all the values are `positive`,
    /// its sign is known.
    pub(super) fn forced_product(&self, positive: bool) -> Result<Option<Value>, Halt> {
        let is_fixed = |lattice: &Lattice| lattice.free_steps().all(|it| it[self.blanks] == 0);
        if !is_fixed(&self.sizes) || !positive && !is_fixed(&self.signs) {
            return Ok(None);
        }
        let product = self.value(self.blanks).ok_or(Limit::Product)?;
        let size = Value::fraction(
            product.numerator().abs().into(),
            product.denominator().into(),
        );
        Ok(if positive { size } else { Some(product) })
    }

    /// A multiple of the product of every solution in positive integers, if there is one. Their
    /// exponents are not negative, so a linear program bounds each.
    pub(super) fn multiple_of_product(&self, control: &Control) -> Result<Option<Factors>, Halt> {
        let greatest = |constants: &[i64]| {
            let row = |(factors, &constant): (&Vec<i64>, &i64)| {
                let terms = factors
                    .iter()
                    .enumerate()
                    .map(|(it, &by)| Term::new(it, by.into()));
                Row::new(terms.collect(), constant.into())
            };
            let objective = Objective::Signed {
                variables: &[self.blanks],
                sign: 1,
            };
            let rows = self.rows.iter().zip(constants).map(row);
            simplex::greatest(objective, rows, self.rows[0].len(), control)
        };
        // These are the equations of every prime that no clue has.
        if greatest(&vec![0; self.rows.len()])?.is_none() {
            return Ok(None);
        }
        let bounded =
            |it: &OfPrime| Ok(greatest(&it.constants)?.map(|most| (it.prime, most as u32)));
        self.primes.iter().map(bounded).collect()
    }

    /// `None` on overflow.
    fn value(&self, unknown: usize) -> Option<Value> {
        let (mut above, mut below) = (1 - 2 * i128::from(self.negatives[unknown]), 1);
        for OfPrime {
            prime, solution, ..
        } in &self.primes
        {
            let exponent = solution[unknown];
            let part = if exponent < 0 { &mut below } else { &mut above };
            *part = i128::from(*prime)
                .checked_pow(exponent.unsigned_abs() as u32)?
                .checked_mul(*part)?;
        }
        Value::fraction(above, below)
    }
}

/// For each equation, the factors of the unknowns, and the known numbers. The product of all is 1.
fn equations(puzzle: &Puzzle) -> (Vec<Vec<i64>>, Vec<Vec<Value>>) {
    let (clues, groups) = (puzzle.clues(), puzzle.product_lines());
    let blanks = Vec::from_iter((0..clues.len()).filter(|&cell| clues[cell].is_none()));
    let dividing_by = |group: usize| {
        let mut row = vec![0; blanks.len() + groups.len()];
        row[blanks.len() + group] = -1;
        row
    };
    let mut equations = Vec::from_iter(puzzle.rules().product.map(|it| (dividing_by(0), vec![it])));
    for (group, lines) in groups.iter().enumerate() {
        for line in lines {
            let mut row = dividing_by(group);
            for unknown in line
                .cells()
                .filter_map(|cell| blanks.binary_search(&cell).ok())
            {
                row[unknown] = 1;
            }
            equations.push((row, line.cells().filter_map(|cell| clues[cell]).collect()));
        }
    }
    equations.into_iter().unzip()
}

fn primes_of<'a>(values: impl Iterator<Item = &'a Value>) -> Result<BTreeSet<u64>, Halt> {
    let mut primes = BTreeSet::new();
    for part in values.flat_map(|it| [it.numerator(), it.denominator()]) {
        primes.extend(
            prime_factors(part.unsigned_abs())?
                .into_iter()
                .map(|(prime, _)| prime),
        );
    }
    Ok(primes)
}

fn exponent_of(value: Value, prime: u64) -> i64 {
    let exponent = |part: i64| i64::from(exponent_in(part.unsigned_abs(), prime));
    exponent(value.numerator()) - exponent(value.denominator())
}
