//! Learns the product of a multiplicative square, and keeps only the values that divide it.
//!
//! That is also what closes an open pool, such as all the positive integers.

use num_bigint::BigUint;
use num_integer::Integer;

use super::exponents::Exponents;
use super::pool::Pool;
use super::problem::Problem;
use super::side::{GREATEST_TOTAL, SideConstraint};
use crate::model::factors::{Factors, divisors, prime_factors};
use crate::model::{Limit, Reason, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// The product of a larger pool is past the limit anyway, unless most of its values are 1.
const MOST_MULTIPLIED_VALUES: usize = 1 << 12;
/// A pool of up to this many values is sifted, which is quicker than to list the divisors.
const MOST_SIFTED_VALUES: u64 = 1 << 10;

impl Problem<'_> {
    /// Whether every value that the grid may hold is a whole number from 1 up.
    pub(crate) fn has_positive_integers(&self) -> bool {
        self.is_positive() && self.scale.denominator == 1
    }

    fn is_positive(&self) -> bool {
        let clues = self.clues();
        clues
            .chain(self.pool.iter().next())
            .all(|it| self.scale.numerator(it) > 0)
    }

    pub(super) fn settle_product(&mut self, control: &Control) -> Result<(), Halt> {
        let known = match self.puzzle.rules().product {
            None => self.product_of_full_line()?.or(self.product_of_pool()?),
            stated => stated,
        };
        if let Some(product) = known {
            self.take_product(product)?;
        }
        // A wrong line is a plainer reason than any that the exponents give.
        SideConstraint::all_of(self)
            .map(drop)
            .or_else(unless_refused)?;
        if self.may_be_zero() || known == Some(Value::ZERO) {
            return Ok(());
        }
        let exponents = match Exponents::new(&self.puzzle) {
            Ok(exponents) if known.is_none() => exponents,
            other => return other.map(drop).or_else(unless_refused),
        };
        if let Some(product) = exponents.forced_product(self.is_positive())? {
            self.take_product(product)?;
        } else if self.has_positive_integers()
            && self.pool.len() > MOST_SIFTED_VALUES
            && let Some(multiple) = exponents.multiple_of_product(control)?
        {
            self.keep_divisors(&multiple)?;
        }
        Ok(())
    }

    fn product_of_full_line(&self) -> Result<Option<Value>, Halt> {
        let clues = self.puzzle.clues();
        let mut lines = self.puzzle.straight_lines();
        let Some(line) = lines.find(|line| line.cells().all(|cell| clues[cell].is_some())) else {
            return Ok(None);
        };
        let product = line
            .cells()
            .filter_map(|cell| clues[cell])
            .try_fold(Value::ONE, Value::checked_mul);
        Ok(Some(product.ok_or(Limit::Product)?))
    }

    /// The rows share the product of a pool that is used whole.
    fn product_of_pool(&self) -> Result<Option<Value>, Halt> {
        let is_known = self.has_positive_integers() && self.given.len() <= MOST_MULTIPLIED_VALUES;
        let Some(integers) = self.all_integers().filter(|_| is_known) else {
            return Ok(None);
        };
        let all: BigUint = integers.map(|it| self.scale.numerator(it) as u64).product();
        let rows = self.square_order() as u32;
        let root = all.nth_root(rows);
        if root.pow(rows) != all {
            return Err(Reason::NoneInPool.into());
        }
        Ok(Some(
            i64::try_from(root).map_err(|_| Limit::Product)?.into(),
        ))
    }

    /// Whether there are zeros enough for every row.
    fn may_be_zero(&self) -> bool {
        let Some(zero) = self.scale.integer(Value::ZERO) else {
            return false;
        };
        let in_clues = self.given.iter().filter(|&&it| it == zero).count();
        self.pool.copies(zero).saturating_add(in_clues) >= self.square_order()
    }

    fn take_product(&mut self, product: Value) -> Result<(), Halt> {
        let scaled = scaled_product(product, self.scale.denominator, self.square_order())?;
        self.product = Some(scaled);
        if scaled == 0 {
            return Ok(());
        }
        if self.pool.cut_off || self.pool.holes().is_some() && self.pool.len() > MOST_SIFTED_VALUES
        {
            let size = u64::try_from(scaled.abs()).map_err(|_| Limit::Product)?;
            self.keep_divisors(&prime_factors(size)?)?;
        } else {
            let divides = |&integer: &i64| {
                let value = i128::from(self.scale.numerator(integer));
                value != 0 && scaled % value == 0
            };
            self.pool = Pool::listed(
                self.pool.iter().filter(divides).collect(),
                self.pool.repeats,
            );
        }
        let (factors, blanks) = (self.pool.len(), self.blanks);
        let needed = if self.pool.repeats {
            blanks.min(1)
        } else {
            blanks
        };
        if factors < needed as u64 {
            return Err(Reason::TooFewFactors {
                product,
                factors,
                blanks,
            }
            .into());
        }
        Ok(())
    }

    /// Keeps the values whose numerators over the pool's denominator divide a number.
    fn keep_divisors(&mut self, number: &Factors) -> Result<(), Halt> {
        let (values, end) = (&self.puzzle.rules().values, self.pool.ends().high);
        let mut kept = Vec::new();
        for size in divisors(number, Limit::Product.most())? {
            for numerator in [i128::from(size), -i128::from(size)] {
                let value = Value::fraction(numerator, self.scale.denominator.into());
                let Some((value, integer)) =
                    value.and_then(|it| Some((it, self.scale.integer(it)?)))
                else {
                    continue;
                };
                let copies = if self.pool.cut_off && integer > end {
                    values.admits(value, self.given.len()).into()
                } else if self.pool.repeats {
                    self.pool.copies(integer).min(1)
                } else {
                    self.pool.copies(integer)
                };
                kept.extend(std::iter::repeat_n(integer, copies));
            }
        }
        kept.sort_unstable();
        self.pool = Pool::listed(kept, self.pool.repeats);
        Ok(())
    }
}

/// What a line of so many cells comes to, if it has this product and each value is multiplied by
/// `scale`, which makes them whole.
pub(crate) fn scaled_product(product: Value, scale: i64, cells: usize) -> Result<i128, Halt> {
    let power = i128::from(scale)
        .checked_pow(cells as u32)
        .ok_or(Limit::Product)?;
    let (factor, remainder) = power.div_rem(&product.denominator().into());
    if remainder != 0 {
        return Err(Reason::NoneInPool.into());
    }
    let is_within = product.numerator().unsigned_abs() <= Limit::Product.most();
    let scaled = factor.checked_mul(product.numerator().into());
    Ok(scaled
        .filter(|it| is_within && it.abs() <= GREATEST_TOTAL)
        .ok_or(Limit::Product)?)
}

/// A limit is no reason to refuse here: the search goes on without what was to be learnt.
fn unless_refused(halt: Halt) -> Result<(), Halt> {
    match halt {
        Halt::Refused(_) => Ok(()),
        halt => Err(halt),
    }
}
