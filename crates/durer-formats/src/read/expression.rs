//! Reads a number in any spelling, or an expression that is linear in letters.

use durer_core::{Formula, Limit, Value};
use unicode_normalization::UnicodeNormalization;

use super::limits::DEEPEST_BRACKETS;
use crate::number::NumberStyle;
use crate::text::quoted;

const LONGEST_TOKEN: usize = 400;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// A number or a formula, and how its numbers were written.
pub(super) struct Expression {
    pub formula: Formula,
    pub style: NumberStyle,
}

pub(super) fn parse(token: &str) -> Result<Expression, Flaw> {
    if token.len() > LONGEST_TOKEN {
        return Err(Flaw::Unknown);
    }
    let mut parser = Parser {
        rest: token,
        depth: 0,
        style: NumberStyle::Whole,
    };
    let formula = parser.sum()?;
    if !parser.rest.is_empty() {
        return Err(Flaw::Unknown);
    }
    Ok(Expression {
        formula,
        style: parser.style,
    })
}

/// Why a token is no expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    Unknown,
    DivisionByZero,
    TooLarge,
}

impl Flaw {
    /// `wanted` says what the token should have been.
    pub(super) fn describe(self, token: &str, wanted: &str) -> String {
        match self {
            Self::Unknown => format!("{} is not {wanted}", quoted(token)),
            Self::DivisionByZero => format!("{} divides by zero", quoted(token)),
            Self::TooLarge => Limit::Value.to_string(),
        }
    }
}

type Parsed = Result<Formula, Flaw>;

fn constant(value: Value) -> Formula {
    Formula {
        terms: Vec::new(),
        constant: value,
    }
}

fn scaled(mut formula: Formula, factor: Value) -> Parsed {
    for value in formula
        .terms
        .iter_mut()
        .map(|term| &mut term.1)
        .chain([&mut formula.constant])
    {
        *value = value.checked_mul(factor).ok_or(Flaw::TooLarge)?;
    }
    Ok(formula)
}

fn quotient(dividend: Formula, divisor: Formula) -> Parsed {
    match divisor.terms.is_empty() {
        true => scaled(
            dividend,
            Value::from(1)
                .checked_div(divisor.constant)
                .ok_or(Flaw::DivisionByZero)?,
        ),
        false => Err(Flaw::Unknown),
    }
}

fn power(base: Value, exponent: i64) -> Result<Value, Flaw> {
    let times = Some(exponent.unsigned_abs())
        .filter(|&times| times < 64)
        .ok_or(Flaw::TooLarge)?;
    let product = (0..times)
        .try_fold(Value::from(1), |product, _| product.checked_mul(base))
        .ok_or(Flaw::TooLarge)?;
    if exponent < 0 {
        Value::from(1)
            .checked_div(product)
            .ok_or(Flaw::DivisionByZero)
    } else {
        Ok(product)
    }
}

/// Arithmetic on plain numbers is limited to one fraction or power: `3-4` and `1/2/3` are more
/// likely a date or a slip than a sum.
struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    style: NumberStyle,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .trim_start()
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest.trim_start())
            .is_some()
    }

    fn take(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(
            self.rest
                .find(|character| !test(character))
                .unwrap_or(self.rest.len()),
        );
        taken
    }

    fn sign(&mut self) -> Option<Value> {
        if self.eat("-") {
            Some((-1).into())
        } else {
            self.eat("+").then(|| 1.into())
        }
    }

    fn sum(&mut self) -> Parsed {
        let sign = self.sign().unwrap_or(1.into());
        let (mut total, mut added) = (scaled(self.product()?, sign)?, false);
        while let Some(sign) = self.sign() {
            let next = scaled(self.product()?, sign)?;
            total.constant = total
                .constant
                .checked_add(next.constant)
                .ok_or(Flaw::TooLarge)?;
            for (name, factor) in next.terms {
                match total.terms.iter_mut().find(|term| term.0 == name) {
                    Some(term) => term.1 = term.1.checked_add(factor).ok_or(Flaw::TooLarge)?,
                    None => total.terms.push((name, factor)),
                }
            }
            added = true;
        }
        if added && total.terms.is_empty() {
            Err(Flaw::Unknown)
        } else {
            Ok(total)
        }
    }

    fn product(&mut self) -> Parsed {
        let (mut product, mut divided) = (self.factor()?, false);
        loop {
            if !divided && self.eat("/") {
                let sign = self.sign().unwrap_or(1.into());
                (product, divided) = (quotient(product, scaled(self.factor()?, sign)?)?, true);
                self.style = NumberStyle::Fraction;
            } else if self
                .rest
                .starts_with(|next: char| is_letter(next) || next == '(')
                || ["*", "·", "×"].iter().any(|sign| self.eat(sign))
            {
                let next = self.factor()?;
                product = match (product.terms.is_empty(), next.terms.is_empty()) {
                    (true, false) => scaled(next, product.constant)?,
                    (false, true) => scaled(product, next.constant)?,
                    _ => return Err(Flaw::Unknown),
                };
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(&mut self) -> Parsed {
        let base = self.atom()?;
        let raised: String = self
            .take(|character| SUPERSCRIPTS.contains(character))
            .nfkc()
            .collect();
        let exponent = if !raised.is_empty() {
            raised.parse().ok()
        } else if self.eat("^") || self.eat("**") {
            let sign = self.sign().unwrap_or(1.into());
            Some(scaled(self.atom()?, sign)?)
                .filter(|exponent| exponent.terms.is_empty())
                .and_then(|exponent| exponent.constant.as_integer())
        } else {
            return Ok(base);
        };
        Ok(constant(power(
            base.constant,
            exponent
                .filter(|_| base.terms.is_empty())
                .ok_or(Flaw::Unknown)?,
        )?))
    }

    fn atom(&mut self) -> Parsed {
        for (open, close) in [("(", ")"), ("{", "}")] {
            if self.rest.starts_with(open) && self.depth < DEEPEST_BRACKETS && self.eat(open) {
                self.depth += 1;
                let inner = self.sum()?;
                self.depth -= 1;
                self.rest = self
                    .rest
                    .trim_start()
                    .strip_prefix(close)
                    .ok_or(Flaw::Unknown)?;
                return Ok(inner);
            }
        }
        if let Some(fraction) = self.written_fraction()? {
            return Ok(fraction);
        }
        match self.rest.chars().next() {
            Some(letter) if is_letter(letter) => {
                self.rest = &self.rest[letter.len_utf8()..];
                let index = self
                    .take(|character| character.is_ascii_digit() || character == '_')
                    .replace('_', "");
                Ok(Formula {
                    terms: vec![(format!("{letter}{index}"), 1.into())],
                    constant: Value::ZERO,
                })
            }
            _ => self.number().map(constant),
        }
    }

    /// `\frac{2}{9}`, `\frac12` or `½`.
    fn written_fraction(&mut self) -> Result<Option<Formula>, Flaw> {
        let parts = if ["\\frac", "\\dfrac", "\\tfrac"]
            .iter()
            .any(|command| self.eat(command))
        {
            [self.argument()?, self.argument()?]
        } else if let Some(vulgar @ ('¼'..='¾' | '⅐'..='⅞')) = self.rest.chars().next() {
            self.rest = &self.rest[vulgar.len_utf8()..];
            let spelled: String = vulgar.nfkc().collect();
            let (top, bottom) = spelled.split_once('⁄').ok_or(Flaw::Unknown)?;
            [top, bottom].map(|digits| constant(digits.parse::<i64>().unwrap_or(0).into()))
        } else {
            return Ok(None);
        };
        self.style = NumberStyle::Fraction;
        let [top, bottom] = parts;
        quotient(top, bottom).map(Some)
    }

    fn argument(&mut self) -> Parsed {
        match self
            .rest
            .chars()
            .next()
            .and_then(|digit| digit.to_digit(10))
        {
            Some(digit) => {
                self.rest = &self.rest[1..];
                Ok(constant(i64::from(digit).into()))
            }
            None => self.atom(),
        }
    }

    fn number(&mut self) -> Result<Value, Flaw> {
        let digits = |character: char| character.is_ascii_digit();
        let whole = self.take(digits);
        let mark = [".", ",", "{,}"]
            .into_iter()
            .find(|mark| self.rest.starts_with(mark));
        self.rest = &self.rest[mark.map_or(0, str::len)..];
        let written = self.take(digits);
        if whole.is_empty() && written.is_empty()
            || mark.is_some_and(|mark| mark != ".") && (whole.is_empty() || written.is_empty())
        {
            return Err(Flaw::Unknown);
        }
        if !written.is_empty() {
            self.style = self.style.max(if mark == Some(".") {
                NumberStyle::DecimalPoint
            } else {
                NumberStyle::DecimalComma
            });
        }
        let decimals = written.trim_end_matches('0');
        let numerator: i128 = format!("0{whole}{decimals}")
            .parse()
            .map_err(|_| Flaw::TooLarge)?;
        let unit = 10i128.checked_pow(decimals.len() as u32);
        let value = unit
            .and_then(|unit| Value::fraction(numerator, unit))
            .ok_or(Flaw::TooLarge)?;
        // A lower-case e with a sign after a whole number, as in 2e+1, is the letter e.
        let exponent = self.rest.strip_prefix(['e', 'E']).filter(|rest| {
            rest.starts_with(digits) || mark.is_some() || self.rest.starts_with('E')
        });
        if let Some(exponent) = exponent.and_then(|rest| rest.parse().ok()) {
            self.rest = "";
            return value
                .checked_mul(power(10.into(), exponent)?)
                .ok_or(Flaw::TooLarge);
        }
        match self.mixed_part()?.filter(|_| mark.is_none()) {
            Some(part) => value.checked_add(part).ok_or(Flaw::TooLarge),
            None => Ok(value),
        }
    }

    /// The proper fraction of a mixed number: `1½`, `1\frac{1}{2}` or `1 1/2`.
    fn mixed_part(&mut self) -> Result<Option<Value>, Flaw> {
        let spaced = self
            .rest
            .strip_prefix(' ')
            .and_then(|rest| rest.split_once('/'));
        let part = match spaced
            .and_then(|(top, bottom)| Value::fraction(top.parse().ok()?, bottom.parse().ok()?))
        {
            Some(part) => {
                (self.rest, self.style) = ("", NumberStyle::Fraction);
                Some(constant(part))
            }
            None => self.written_fraction()?,
        };
        let proper = |part: &Formula| {
            part.terms.is_empty() && part.constant > Value::ZERO && part.constant < 1.into()
        };
        part.map(|part| {
            if proper(&part) {
                Ok(part.constant)
            } else {
                Err(Flaw::Unknown)
            }
        })
        .transpose()
    }
}

/// Letters of cased alphabets; an ideograph is more likely a word.
fn is_letter(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}
