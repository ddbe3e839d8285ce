//! Prints numbers the way that the user wrote them.

use durer_core::{Formula, Value};

use crate::small_digits::{SUBSCRIPTS, SUPERSCRIPTS, VULGAR, spelled_out};

/// A value that needs more decimal places than this prints as a fraction.
const MOST_PLACES: u32 = 15;

pub(crate) const ONE: Value = Value::integer(1);

/// How values that are not whole are written. Of the styles in one puzzle, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NumberStyle {
    /// No such value was seen; answers use fractions.
    #[default]
    Whole,
    DecimalPoint,
    DecimalComma,
    Fraction,
    /// Such as `1½`, or `1⁵⁄₁₂` where no one character is the fraction.
    Mixed,
}

/// A value as a picture shows it: a numerator over a denominator, after any sign and whole part.
pub(crate) struct Stacked {
    pub whole: String,
    pub numerator: u64,
    pub denominator: u64,
}

impl NumberStyle {
    pub(crate) fn show(self, value: Value) -> String {
        let in_decimals = match self {
            Self::DecimalPoint => decimal(value, '.'),
            Self::DecimalComma => decimal(value, ','),
            Self::Whole | Self::Fraction | Self::Mixed => None,
        };
        match in_decimals {
            Some(text) => text,
            None if self == Self::Mixed => mixed(value),
            None => value.to_string(),
        }
    }

    /// For output that programs read, which has no mixed numbers.
    pub(crate) fn for_programs(self) -> Self {
        self.min(Self::Fraction)
    }

    /// `None` unless the value is written as a fraction.
    pub(crate) fn stacked(self, value: Value) -> Option<Stacked> {
        let is_fraction = self == Self::Mixed || self.show(value).contains('/');
        if value.denominator() == 1 || !is_fraction {
            return None;
        }
        let mut stacked = Stacked {
            whole: if value < Value::ZERO { "-" } else { "" }.to_owned(),
            numerator: value.numerator().unsigned_abs(),
            denominator: value.denominator().unsigned_abs(),
        };
        if self == Self::Mixed && stacked.numerator > stacked.denominator {
            stacked.whole += &(stacked.numerator / stacked.denominator).to_string();
            stacked.numerator %= stacked.denominator;
        }
        Some(stacked)
    }

    /// Such as `2x-y/3+1`, with no spaces, so that it stays one cell.
    pub(crate) fn show_formula(self, formula: &Formula) -> String {
        let terms = formula.terms.iter();
        let mut parts: Vec<String> = terms.map(|(name, factor)| term(name, *factor)).collect();
        if formula.constant != Value::ZERO || parts.is_empty() {
            parts.push(self.show(formula.constant));
        }
        // What is added comes first: `5-x` reads better than `-x+5`.
        parts.sort_by_cached_key(|part| part.starts_with('-'));
        parts.join("+").replace("+-", "-")
    }
}

/// With no space in it, so that it stays one cell.
fn mixed(value: Value) -> String {
    let Some(Stacked {
        whole,
        numerator,
        denominator,
    }) = NumberStyle::Mixed.stacked(value)
    else {
        return value.to_string();
    };
    let spelled = format!("{numerator}⁄{denominator}");
    if let Some(one) = VULGAR.chars().find(|&one| spelled_out([one]) == spelled) {
        return format!("{whole}{one}");
    }
    if !whole.contains(char::is_numeric) {
        return value.to_string();
    }
    let small = |number: u64, digits: &str| -> String {
        let digit = |byte: u8| digits.chars().nth(usize::from(byte - b'0'));
        number.to_string().bytes().filter_map(digit).collect()
    };
    let (above, below) = (
        small(numerator, SUPERSCRIPTS),
        small(denominator, SUBSCRIPTS),
    );
    format!("{whole}{above}⁄{below}")
}

/// Such as `x`, `-x` or `2x/3`.
fn term(name: &str, factor: Value) -> String {
    let multiple = match factor.numerator() {
        1 => name.to_owned(),
        -1 => format!("-{name}"),
        times => format!("{times}{name}"),
    };
    match factor.denominator() {
        1 => multiple,
        denominator => format!("{multiple}/{denominator}"),
    }
}

/// `None` if the value is whole, or its decimals do not end soon.
fn decimal(value: Value, mark: char) -> Option<String> {
    let magnitude = u128::from(value.numerator().unsigned_abs());
    let denominator = u128::from(value.denominator().unsigned_abs());
    if denominator == 1 {
        return None;
    }
    let places = (1..=MOST_PLACES).find(|&places| 10u128.pow(places) % denominator == 0)?;
    let whole = magnitude / denominator;
    let decimals = magnitude % denominator * (10u128.pow(places) / denominator);
    let sign = if value < Value::ZERO { "-" } else { "" };
    // 1,125 could be read as a thousand and more; 1,1250 cannot.
    let looks_like_thousands = mark == ',' && places == 3 && (1..1000).contains(&whole);
    let guard = if looks_like_thousands { "0" } else { "" };
    let width = places as usize;
    Some(format!("{sign}{whole}{mark}{decimals:0width$}{guard}"))
}
