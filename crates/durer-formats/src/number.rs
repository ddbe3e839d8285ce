//! Prints numbers the way that the user wrote them.

use durer_core::{Formula, Value};

/// How values that are not whole are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NumberStyle {
    /// No such value was seen; answers use fractions.
    #[default]
    Whole,
    DecimalPoint,
    DecimalComma,
    Fraction,
}

impl NumberStyle {
    pub(crate) fn show(self, value: Value) -> String {
        match self {
            Self::DecimalPoint => decimal(value, '.'),
            Self::DecimalComma => decimal(value, ','),
            Self::Whole | Self::Fraction => None,
        }
        .unwrap_or_else(|| value.to_string())
    }

    /// Such as `2x-y/3+1`, with no spaces, so that it stays one cell.
    pub(crate) fn show_formula(self, formula: &Formula) -> String {
        let term = |(name, factor): &(String, Value)| {
            let numerator = match factor.numerator() {
                1 => String::new(),
                -1 => "-".to_owned(),
                other => other.to_string(),
            };
            match factor.denominator() {
                1 => format!("{numerator}{name}"),
                denominator => format!("{numerator}{name}/{denominator}"),
            }
        };
        let mut parts: Vec<String> = formula.terms.iter().map(term).collect();
        if formula.constant != Value::ZERO || parts.is_empty() {
            parts.push(self.show(formula.constant));
        }
        parts.sort_by_key(|part| part.starts_with('-'));
        parts.join("+").replace("+-", "-")
    }
}

/// `None` if the value is whole, or its decimals do not end soon.
fn decimal(value: Value, mark: char) -> Option<String> {
    let (size, denominator) = (
        u128::from(value.numerator().unsigned_abs()),
        value.denominator() as u128,
    );
    let places = (0..=15)
        .find(|&places| 10u128.pow(places) % denominator == 0)
        .filter(|&places| places > 0)?;
    let (whole, part) = (
        size / denominator,
        size % denominator * (10u128.pow(places) / denominator),
    );
    let sign = if value.numerator() < 0 { "-" } else { "" };
    // 1,125 could be read as a thousand and more; 1,1250 cannot.
    let guard = if mark == ',' && places == 3 && (1..1000).contains(&whole) {
        "0"
    } else {
        ""
    };
    Some(format!(
        "{sign}{whole}{mark}{part:0width$}{guard}",
        width = places as usize
    ))
}
