//! Writes products, powers and unequal sums in Booleans.
//!
//! Lines have the same product if they have each prime equally often, and the same sign.

use std::collections::BTreeSet;

use super::encode::{Encoder, SumRule};
use super::integer::{IntegerLineRule, IntegerTotals};
use super::weight::{Summand, Weight};
use crate::model::check::Measure;
use crate::model::factors::prime_factors;
use crate::model::{Error, Limit, LineName, Relation};
use crate::runtime::Halt;

/// Something that is added up along one line.
struct LineQuantity {
    /// Such as "the sum of row 1".
    subject: String,
    summands: Vec<Summand>,
}

impl LineQuantity {
    fn minus(&self, other: &Self) -> Self {
        let subtracted = other.summands.iter().map(|it| it.times(-1));
        Self {
            subject: format!("{} - {}", self.subject, other.subject),
            summands: self.summands.iter().copied().chain(subtracted).collect(),
        }
    }

    fn is(&self, relation: Relation, constant: i128) -> SumRule {
        SumRule {
            subject: self.subject.clone(),
            summands: self.summands.clone(),
            relation,
            constant,
        }
    }
}

/// Gives a weight's total along each line of a rule. The line's name follows the given words.
type AlongLines<'a> = &'a dyn Fn(Weight, &str) -> Vec<LineQuantity>;

pub(super) fn add_line_rule(
    encoder: &mut Encoder,
    rule: &IntegerLineRule,
    scale: i64,
    name: &dyn Fn(LineName) -> String,
) -> Result<(), Halt> {
    let along = |weight, words: &str| {
        let quantity = |(line, cells): &(LineName, Vec<usize>)| LineQuantity {
            subject: format!("{words} {}", name(*line)),
            summands: cells.iter().map(|&it| Summand::new(it, weight)).collect(),
        };
        rule.lines.iter().map(quantity).collect()
    };
    let totals: Vec<_> = match rule.measure {
        Measure::Powers(2) => along(Weight::Power(2), "the sum of squares in"),
        Measure::Powers(power) => along(Weight::Power(power), "the sum of cubes in"),
        Measure::Sum | Measure::Product => along(Weight::VALUE, "the sum of"),
    };
    match (rule.totals, rule.measure) {
        (IntegerTotals::Equal(product), Measure::Product) => add_products(encoder, &along, product),
        (IntegerTotals::Equal(total), _) => encoder.require_all(all_equal(&totals, total)),
        (IntegerTotals::Different, _) => add_to_pairs(encoder, &totals, Relation::NotEqual, 0),
        // So many different whole numbers are consecutive if no two are further apart than this.
        (IntegerTotals::Consecutive, _) => {
            let spread = (totals.len() as i128 - 1) * i128::from(scale);
            add_to_pairs(encoder, &totals, Relation::NotEqual, 0)?;
            add_to_pairs(encoder, &totals, Relation::AtMost, spread)?;
            add_to_pairs(encoder, &totals, Relation::AtLeast, -spread)?;
            add_whole_sums(encoder, &along, scale)
        }
    }
}

/// Each line has the total, or if that is unknown, whatever the first line has.
fn all_equal(lines: &[LineQuantity], total: Option<i128>) -> Vec<SumRule> {
    let as_first = |line: &LineQuantity| line.minus(&lines[0]).is(Relation::Equal, 0);
    match total {
        Some(total) => each(lines, Relation::Equal, total),
        None => lines[1..].iter().map(as_first).collect(),
    }
}

fn each(lines: &[LineQuantity], relation: Relation, constant: i128) -> Vec<SumRule> {
    lines.iter().map(|it| it.is(relation, constant)).collect()
}

/// The difference of any two lines stands so to the constant.
fn add_to_pairs(
    encoder: &mut Encoder,
    lines: &[LineQuantity],
    relation: Relation,
    constant: i128,
) -> Result<(), Halt> {
    for (index, one) in lines.iter().enumerate() {
        for other in &lines[index + 1..] {
            encoder.require(one.minus(other).is(relation, constant))?;
        }
    }
    Ok(())
}

/// The remainders of a line's cells add up to a multiple of the scale.
fn add_whole_sums(encoder: &mut Encoder, along: AlongLines, scale: i64) -> Result<(), Halt> {
    if scale == 1 {
        return Ok(());
    }
    for remainders in along(
        Weight::Remainder(scale),
        &format!("the remainders by {scale} in"),
    ) {
        add_quotient(encoder, &remainders, scale)?;
    }
    Ok(())
}

/// A helper that holds the quantity over the divisor, which is at most the line's length.
fn add_quotient(
    encoder: &mut Encoder,
    quantity: &LineQuantity,
    divisor: i64,
) -> Result<usize, Halt> {
    let helper = encoder.add_helper(quantity.summands.len(), "holds one value")?;
    let multiple = LineQuantity {
        subject: format!("{divisor} * {}", encoder.model.variables[helper].name),
        summands: vec![Summand::new(helper, Weight::VALUE).times(divisor.into())],
    };
    encoder.require(quantity.minus(&multiple).is(Relation::Equal, 0))?;
    Ok(helper)
}

fn add_products(
    encoder: &mut Encoder,
    along: AlongLines,
    product: Option<i128>,
) -> Result<(), Halt> {
    let values = Vec::from_iter(encoder.model.values(0).map(|(_, value)| value));
    let zeros = along(Weight::Is(0), "the zeros in");
    let mut rules = match product {
        Some(0) => return encoder.require_all(each(&zeros, Relation::Greater, 0)),
        Some(product) => {
            let words = format!("the values that do not divide {product} in");
            each(
                &along(Weight::IsNoFactorOf(product), &words),
                Relation::Equal,
                0,
            )
        }
        None => Vec::new(),
    };
    for (prime, exponent) in primes_of(product, &values)? {
        let exponents = along(Weight::Exponent(prime), &format!("the factors {prime} in"));
        rules.extend(all_equal(&exponents, exponent));
    }
    if values[0] < 0 || product.is_some_and(i128::is_negative) {
        rules.extend(all_equal(
            &signs(encoder, along)?,
            product.map(|it| (it < 0).into()),
        ));
    }
    if product.is_some() || !values.contains(&0) {
        return encoder.require_all(rules);
    }
    let is_zero = encoder.add_helper(1, "is 1 if the lines' product is 0, and else 0")?;
    for rule in each(&zeros, Relation::Greater, 0) {
        encoder.require_if(is_zero, 1, rule)?;
    }
    for rule in each(&zeros, Relation::AtMost, 0).into_iter().chain(rules) {
        encoder.require_if(is_zero, 0, rule)?;
    }
    Ok(())
}

/// The primes of the product with their exponents, or if it is unknown, those of all the values.
fn primes_of(product: Option<i128>, values: &[i64]) -> Result<Vec<(u64, Option<i128>)>, Error> {
    if let Some(product) = product {
        let size = u64::try_from(product.unsigned_abs()).map_err(|_| Limit::Product)?;
        let factors = prime_factors(size)?.into_iter();
        return Ok(factors
            .map(|(prime, exponent)| (prime, Some(exponent.into())))
            .collect());
    }
    let mut primes = BTreeSet::new();
    for value in values.iter().filter(|&&value| value != 0) {
        primes.extend(
            prime_factors(value.unsigned_abs())?
                .iter()
                .map(|&(prime, _)| prime),
        );
        Limit::Terms.admit(primes.len().saturating_mul(values.len()))?;
    }
    Ok(primes.into_iter().map(|prime| (prime, None)).collect())
}

/// For each line: 1 if an odd number of its values are negative, and else 0.
fn signs(encoder: &mut Encoder, along: AlongLines) -> Result<Vec<LineQuantity>, Halt> {
    let mut signs = Vec::new();
    for negatives in along(Weight::IsNegative, "the negative values in") {
        let helper = add_quotient(encoder, &negatives, 1)?;
        signs.push(LineQuantity {
            subject: format!("({} mod 2)", encoder.model.variables[helper].name),
            summands: vec![Summand::new(helper, Weight::Remainder(2))],
        });
    }
    Ok(signs)
}
