//! Reads a number in any spelling, or an expression that is linear in letters.
//!
//! The parser descends this grammar, with a method for each rule:
//!
//! ```text
//! sum     = [sign] product {sign product}
//! product = factor {"/" [sign] factor | [times] factor}
//! factor  = atom [superscript | ("^" | "**") [sign] atom]
//! atom    = "(" sum ")" | "{" sum "}" | fraction | cell | letter [index] | number
//! number  = decimal [exponent | proper fraction]
//! ```
//!
//! Arithmetic on plain numbers is limited to one fraction or power: `3-4` and `1/2/3` are more
//! likely a date or a slip than a sum.

use durer_core::{Formula, Value};

use super::arithmetic::{self, Flaw, constant, power, quotient, scaled, without_letters};
use super::limits::DEEPEST_BRACKETS;
use crate::number::{NumberStyle, ONE};
use crate::small_digits::{SUPERSCRIPTS, VULGAR, spelled_out};

const LONGEST_TOKEN_BYTES: usize = 400;
const LONGEST_SIDE_BYTES: usize = 4000;

/// A number or a formula, and how its numbers were written.
pub(super) struct Expression {
    pub formula: Formula,
    pub style: NumberStyle,
}

pub(super) fn parse(token: &str) -> Result<Expression, Flaw> {
    parse_as(token, false)
}

/// One side of a rule, which may name cells, and may add plain numbers.
pub(super) fn parse_with_cells(side: &str) -> Result<Formula, Flaw> {
    Ok(parse_as(side, true)?.formula)
}

fn parse_as(token: &str, is_in_rule: bool) -> Result<Expression, Flaw> {
    let longest = if is_in_rule {
        LONGEST_SIDE_BYTES
    } else {
        LONGEST_TOKEN_BYTES
    };
    if token.len() > longest {
        return Err(Flaw::Unknown);
    }
    let mut parser = Parser {
        rest: token,
        is_in_rule,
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

struct Parser<'a> {
    /// What is left of the token.
    rest: &'a str,
    is_in_rule: bool,
    /// The brackets that are open.
    depth: usize,
    style: NumberStyle,
}

/// Digits, with or without a decimal mark.
struct Decimal {
    value: Value,
    has_mark: bool,
}

impl<'a> Parser<'a> {
    /// Skips `prefix` and the spaces round it, if it comes next.
    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(prefix) else {
            return false;
        };
        self.rest = rest.trim_start();
        true
    }

    fn eat_any(&mut self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.eat(prefix))
    }

    /// Skips `prefix` if it comes next, with no space before it.
    fn eat_adjacent(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let after = self.rest.trim_start_matches(test);
        let taken = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        taken
    }

    fn take_one(&mut self, test: impl Fn(char) -> bool) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = self.rest.strip_prefix(test)?;
        Some(next)
    }

    /// 1 or −1.
    fn sign(&mut self) -> Option<Value> {
        if self.eat("-") {
            Some(Value::integer(-1))
        } else if self.eat("+") {
            Some(ONE)
        } else {
            None
        }
    }

    /// A `rule` of the grammar, after any sign.
    fn signed(&mut self, rule: fn(&mut Self) -> Result<Formula, Flaw>) -> Result<Formula, Flaw> {
        match self.sign() {
            Some(sign) => scaled(rule(self)?, sign),
            None => rule(self),
        }
    }

    fn sum(&mut self) -> Result<Formula, Flaw> {
        let mut total = self.signed(Self::product)?;
        let mut has_added = false;
        while let Some(sign) = self.sign() {
            total = arithmetic::sum(total, scaled(self.product()?, sign)?)?;
            has_added = true;
        }
        if has_added && total.terms.is_empty() && !self.is_in_rule {
            return Err(Flaw::Unknown);
        }
        Ok(total)
    }

    fn product(&mut self) -> Result<Formula, Flaw> {
        let mut product = self.factor()?;
        let mut has_divided = false;
        loop {
            if self.is_in_rule {
                self.rest = self.rest.trim_start();
            }
            let is_juxtaposed = self.rest.starts_with(|next| is_letter(next) || next == '(');
            if !has_divided && self.eat_any(&["/", "⁄"]) {
                product = quotient(product, &self.signed(Self::factor)?)?;
                has_divided = true;
                self.style = self.style.max(NumberStyle::Fraction);
            } else if is_juxtaposed || self.eat_any(&["*", "·", "×"]) {
                product = arithmetic::product(product, self.factor()?)?;
            } else {
                return Ok(product);
            }
        }
    }

    fn factor(&mut self) -> Result<Formula, Flaw> {
        let base = self.atom()?;
        let superscript = self.take_while(|character| SUPERSCRIPTS.contains(character));
        let exponent = if !superscript.is_empty() {
            spelled_out(superscript.chars()).parse().ok()
        } else if self.eat_any(&["^", "**"]) {
            without_letters(&self.signed(Self::atom)?)?.as_integer()
        } else {
            return Ok(base);
        };
        power(without_letters(&base)?, exponent.ok_or(Flaw::Unknown)?).map(constant)
    }

    fn atom(&mut self) -> Result<Formula, Flaw> {
        if self.depth < DEEPEST_BRACKETS {
            if self.eat_adjacent("(") {
                return self.bracketed(")");
            }
            if self.eat_adjacent("{") {
                return self.bracketed("}");
            }
        }
        if let Some(fraction) = self.fraction()? {
            return Ok(fraction);
        }
        let Some(name) = self.cell().or_else(|| self.letter()) else {
            return self.number().map(constant);
        };
        Ok(Formula {
            terms: vec![(name, ONE)],
            constant: Value::ZERO,
        })
    }

    /// `x_1` and `x1` are the same unknown.
    fn letter(&mut self) -> Option<String> {
        let letter = self.take_one(is_letter)?;
        let index = self.take_while(|character| is_digit(character) || character == '_');
        Some(format!("{letter}{}", index.replace('_', "")))
    }

    /// In a rule, a name such as `r2c3`, if one comes next.
    fn cell(&mut self) -> Option<String> {
        let number_after = |text: &'a str, letters: [char; 2]| {
            let digits = text.strip_prefix(letters)?;
            let rest = digits.trim_start_matches(is_digit);
            Some((
                digits[..digits.len() - rest.len()].parse::<u32>().ok()?,
                rest,
            ))
        };
        let (row, rest) = number_after(self.rest, ['r', 'R']).filter(|_| self.is_in_rule)?;
        let (column, rest) = number_after(rest, ['c', 'C'])?;
        self.rest = rest;
        Some(format!("r{row}c{column}"))
    }

    /// What follows an opening bracket.
    fn bracketed(&mut self, close: &str) -> Result<Formula, Flaw> {
        self.rest = self.rest.trim_start();
        self.depth += 1;
        let inner = self.sum()?;
        self.depth -= 1;
        self.rest = self.rest.trim_start();
        if !self.eat_adjacent(close) {
            return Err(Flaw::Unknown);
        }
        Ok(inner)
    }

    /// `\frac{2}{9}`, `\frac12`, `½` or `⁵⁄₁₂`, if one comes next.
    fn fraction(&mut self) -> Result<Option<Formula>, Flaw> {
        let is_vulgar = |character| VULGAR.contains(character);
        let after_numerator = self.rest.trim_start_matches(|it| SUPERSCRIPTS.contains(it));
        let fraction = if self.eat_any(&[r"\frac", r"\dfrac", r"\tfrac"]) {
            let numerator = self.latex_argument()?;
            quotient(numerator, &self.latex_argument()?)?
        } else if let Some(vulgar) = self.take_one(is_vulgar) {
            let spelled = spelled_out([vulgar]);
            self.style = NumberStyle::Mixed;
            constant(simple_fraction(&spelled).ok_or(Flaw::Unknown)?)
        } else if let Some(rest) = after_numerator.strip_prefix('⁄')
            && after_numerator.len() < self.rest.len()
        {
            let after = rest.trim_start_matches(is_digit);
            let spelled = spelled_out(self.rest[..self.rest.len() - after.len()].chars());
            self.rest = after;
            constant(simple_fraction(&spelled).ok_or(Flaw::Unknown)?)
        } else {
            return Ok(None);
        };
        self.style = self.style.max(NumberStyle::Fraction);
        Ok(Some(fraction))
    }

    /// Without braces, LaTeX takes a single digit.
    fn latex_argument(&mut self) -> Result<Formula, Flaw> {
        match self.take_one(is_digit).and_then(|digit| digit.to_digit(10)) {
            Some(digit) => Ok(constant(i64::from(digit).into())),
            None => self.atom(),
        }
    }

    fn number(&mut self) -> Result<Value, Flaw> {
        let Decimal { value, has_mark } = self.decimal()?;
        if let Some(exponent) = self.exponent(has_mark) {
            return arithmetic::multiply(value, power(Value::integer(10), exponent)?);
        }
        match self.proper_fraction()? {
            Some(part) if !has_mark => arithmetic::add(value, part),
            _ => Ok(value),
        }
    }

    fn decimal(&mut self) -> Result<Decimal, Flaw> {
        let whole = self.take_while(is_digit);
        let has_point = self.eat_adjacent(".");
        let has_comma = !has_point && (self.eat_adjacent(",") || self.eat_adjacent("{,}"));
        let decimals = self.take_while(is_digit);
        // `.5` and `5.` are numbers, but a comma at either end separates.
        let lacks_digits = if has_comma {
            whole.is_empty() || decimals.is_empty()
        } else {
            whole.is_empty() && decimals.is_empty()
        };
        if lacks_digits {
            return Err(Flaw::Unknown);
        }
        if has_comma {
            self.style = self.style.max(NumberStyle::DecimalComma);
        } else if !decimals.is_empty() {
            self.style = self.style.max(NumberStyle::DecimalPoint);
        }
        Ok(Decimal {
            value: decimal_value(whole, decimals).ok_or(Flaw::TooLarge)?,
            has_mark: has_point || has_comma,
        })
    }

    /// The power of ten, if that is all the rest of the token.
    fn exponent(&mut self, after_decimal_mark: bool) -> Option<i64> {
        let written = self.rest.strip_prefix(['e', 'E'])?;
        // In `2e+1` it is the letter e. Programs write an exponent with two digits, as in `8e+04`.
        let is_short = written.starts_with(['+', '-']) && written.len() <= "+1".len();
        let is_the_letter = self.rest.starts_with('e') && is_short && !after_decimal_mark;
        if is_the_letter {
            return None;
        }
        let exponent = written.parse().ok()?;
        self.rest = "";
        Some(exponent)
    }

    /// The second part of a mixed number: `1½`, `1 ½`, `1\frac{1}{2}` or `1 1/2`.
    fn proper_fraction(&mut self) -> Result<Option<Value>, Flaw> {
        let after_space = self.rest.strip_prefix(' ');
        let typed = |rest: &str| simple_fraction(&spelled_out(rest.chars()).replace('/', "⁄"));
        let part = if let Some(part) = after_space.and_then(typed) {
            self.rest = "";
            part
        } else if let Some(fraction) = self.fraction()? {
            without_letters(&fraction)?
        } else {
            return Ok(None);
        };
        let is_proper = Value::ZERO < part && part < ONE;
        if !is_proper {
            return Err(Flaw::Unknown);
        }
        self.style = NumberStyle::Mixed;
        Ok(Some(part))
    }
}

/// `None` if it has too many digits.
fn decimal_value(whole: &str, decimals: &str) -> Option<Value> {
    let decimals = decimals.trim_end_matches('0');
    let numerator = format!("0{whole}{decimals}").parse().ok()?;
    Value::fraction(numerator, 10i128.checked_pow(decimals.len() as u32)?)
}

/// Two integers with a slash between them.
fn simple_fraction(text: &str) -> Option<Value> {
    let (numerator, denominator) = text.split_once('⁄')?;
    Value::fraction(numerator.parse().ok()?, denominator.parse().ok()?)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Letters of cased alphabets; an ideograph is more likely a word.
fn is_letter(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}
