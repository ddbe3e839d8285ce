//! The products that a multiplicative square of positive integers may have, in ascending order.
//!
//! Each is a multiple of what the clues in any line come to, and has a divisor for every cell.
//! Among all the positive integers, to exchange two primes that no clue has turns a solution into
//! another. So the least product has the smallest such primes, with exponents that never rise.

use std::borrow::Cow;
use std::collections::BTreeMap;

use num_integer::Integer;

use super::outcome::Extreme;
use crate::model::factors::{exponent_in, prime_factors};
use crate::model::{Error, Limit, Sequence, Values};
use crate::presolve::{BLANK, Model, Problem};
use crate::runtime::control::Control;

/// The list ends early, rather than hold more than this many.
const MOST_PRODUCTS: usize = 1 << 17;
/// It also ends early if it would take more steps than this.
const MOST_STEPS: u64 = 1 << 22;
/// Each time, the logarithm of its end shrinks to this share.
const SHRINKING: f64 = 0.8;
/// No product within the limit has more different primes.
const MOST_PRIMES: usize = 15;
/// A larger pool is not factored, and is taken to have every prime.
const MOST_FACTORED_VALUES: u64 = 1 << 16;

pub(super) struct Products {
    pub ascending: Vec<i64>,
    /// It leaves out no product that could be the least, up to its last one.
    has_least: bool,
    /// It leaves out no product at all.
    pub is_whole: bool,
}

struct Prime {
    prime: u64,
    /// Its exponent in the clues' part of the product.
    least: u32,
    /// Its exponent may not pass that of the prime before it.
    follows: bool,
}

impl Prime {
    /// One whose exponent no other prime bounds.
    fn free(prime: u64, least: u32) -> Self {
        Self {
            prime,
            least,
            follows: false,
        }
    }
}

impl Products {
    pub(super) fn new(problem: &Problem) -> Result<Self, Error> {
        if !problem.has_positive_integers() {
            return Err(Error::invalid(
                "the least or greatest product needs positive integers",
            ));
        }
        let (puzzle, pool) = (&problem.puzzle, &problem.pool);
        let base = part_of_clues(problem).ok_or(Limit::Product)?;
        let is_finite = !pool.cut_off && pool.len() <= MOST_FACTORED_VALUES;
        let mut primes = of_clues(base)?;
        if is_finite {
            primes.extend(of_pool(problem, base)?);
        } else {
            primes.extend(least_others(base));
        }
        let greatest = if is_finite {
            greatest_line(problem)
        } else {
            u64::MAX
        };
        let mut multiples = Multiples {
            primes: &primes,
            most: greatest.min(Limit::Product.most()),
            fewest_divisors: if pool.is_distinct() {
                problem.given.len() as u64
            } else {
                1
            },
            steps: 0,
            found: Vec::new(),
        };
        let divisors = primes.iter().map(|it| u64::from(it.least) + 1).product();
        while multiples.extend(base, divisors, 0, 0).is_none() {
            multiples.most = base * ((multiples.most / base) as f64).powf(SHRINKING) as u64;
            (multiples.steps, multiples.found) = (0, Vec::new());
        }
        let least = least_product(problem);
        multiples.found.retain(|&product| product as f64 >= least);
        multiples.found.sort_unstable();
        let has_only_products =
            !puzzle.has_line_sum() && !puzzle.has_ties() && puzzle.rules().conditions.is_empty();
        let has_all_integers = matches!(puzzle.rules().values, Values::From(..=2));
        Ok(Self {
            has_least: is_finite || has_only_products && has_all_integers,
            is_whole: multiples.most == greatest,
            ascending: multiples.found,
        })
    }

    /// Refuses an extreme that may not be in the list.
    pub(super) fn require_end(&self, extreme: Extreme) -> Result<(), Error> {
        let cause = match extreme.is_least() {
            true if !self.has_least => {
                "under these rules, the least product needs at most 65,536 values"
            }
            false if !self.is_whole => "the greatest product needs fewer values, such as 1..100",
            _ => return Ok(()),
        };
        Err(Error::invalid(cause))
    }
}

/// The problem with its product times each power of a prime that the product lacks.
pub(super) fn with_new_prime<'a>(
    problem: &'a Problem,
    control: &'a Control,
) -> impl Iterator<Item = Model<'a>> {
    let product = problem.product.unwrap_or(1) as u64;
    let prime = least_others(product).next().map_or(1, |it| it.prime as i64);
    (1..=problem.square_order() as u32).filter_map(move |power| {
        let product = prime.checked_pow(power)?.checked_mul(product as i64)?;
        let puzzle = problem
            .puzzle
            .with_rules(problem.puzzle.rules().clone().product(product));
        Model::new(Cow::Owned(puzzle.ok()?), control).ok()
    })
}

/// The least common multiple of what the clues in each line come to. `None` past the limit.
fn part_of_clues(problem: &Problem) -> Option<u64> {
    let mut base = 1u64;
    for line in problem.puzzle.straight_lines() {
        let clues = line
            .cells()
            .map(|cell| problem.given[cell])
            .filter(|&it| it != BLANK);
        let mut clues = clues.map(|it| problem.scale.numerator(it) as u64);
        let part = clues.try_fold(1, u64::checked_mul)?;
        base = (base / base.gcd(&part)).checked_mul(part)?;
    }
    Some(base).filter(|&it| it <= Limit::Product.most())
}

fn of_clues(base: u64) -> Result<Vec<Prime>, Error> {
    let free = |(prime, least)| Prime::free(prime, least);
    Ok(prime_factors(base)?.into_iter().map(free).collect())
}

fn least_others(base: u64) -> impl Iterator<Item = Prime> {
    let others = Sequence::Primes
        .from(2)
        .map(|it| it as u64)
        .filter(move |&it| !base.is_multiple_of(it));
    let prime = |(place, prime)| Prime {
        prime,
        least: 0,
        follows: place > 0,
    };
    others.take(MOST_PRIMES).enumerate().map(prime)
}

/// The other primes that have a multiple for every row.
fn of_pool(problem: &Problem, base: u64) -> Result<Vec<Prime>, Error> {
    let mut multiples = BTreeMap::new();
    for integer in problem.pool.iter() {
        for (prime, _) in prime_factors(problem.scale.numerator(integer) as u64)? {
            *multiples.entry(prime).or_insert(0) += 1;
        }
    }
    let rows = if problem.pool.repeats {
        1
    } else {
        problem.square_order()
    };
    multiples.retain(|&prime, &mut count| count >= rows && exponent_in(base, prime) == 0);
    let free = |prime| Prime::free(prime, 0);
    Ok(multiples.into_keys().map(free).collect())
}

/// A little under the mean product of the rows, if the blanks have the least values.
fn least_product(problem: &Problem) -> f64 {
    /// It is far more than the rounding of the logarithms.
    const MARGIN: f64 = 0.999;
    let blanks = if problem.pool.repeats {
        0
    } else {
        problem.blanks
    };
    let clues = problem.clues();
    let integers = clues.chain(problem.pool.iter().take(blanks));
    let logarithm: f64 = integers
        .map(|it| (problem.scale.numerator(it) as f64).ln())
        .sum();
    MARGIN * (logarithm / problem.square_order() as f64).exp()
}

/// No line has a greater product.
fn greatest_line(problem: &Problem) -> u64 {
    let greatest = problem
        .given
        .iter()
        .copied()
        .fold(problem.pool.ends().high, i64::max);
    (problem.scale.numerator(greatest) as u64).saturating_pow(problem.square_order() as u32)
}

struct Multiples<'a> {
    /// Those of the clues, and then the others in ascending order.
    primes: &'a [Prime],
    most: u64,
    fewest_divisors: u64,
    steps: u64,
    found: Vec<i64>,
}

impl Multiples<'_> {
    /// Lists a product, which has so many divisors, and its multiples by the primes from `first`
    /// on. `last` is the exponent of the prime before those. `None` if there are too many.
    fn extend(&mut self, product: u64, divisors: u64, first: usize, last: u32) -> Option<()> {
        self.steps += 1;
        (self.steps < MOST_STEPS && self.found.len() < MOST_PRODUCTS).then_some(())?;
        self.found
            .extend((divisors >= self.fewest_divisors).then_some(product as i64));
        for place in first..self.primes.len() {
            let Prime {
                prime,
                least,
                follows,
            } = self.primes[place];
            if follows && place > first || least == 0 && prime > self.most / product {
                break;
            }
            let (mut multiple, others) = (product, divisors / u64::from(least + 1));
            for exponent in (least + 1..).take_while(|&it| !follows || it <= last) {
                if prime > self.most / multiple {
                    break;
                }
                multiple *= prime;
                self.extend(
                    multiple,
                    others * u64::from(exponent + 1),
                    place + 1,
                    exponent,
                )?;
            }
        }
        Some(())
    }
}
