//! The two small pairs that all the arithmetic is written in.

/// `factor` × `variable`, in a linear equation. In a matrix, the variable is the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term<Factor = i64> {
    pub variable: usize,
    pub factor: Factor,
}

impl<Factor> Term<Factor> {
    pub(crate) const fn new(variable: usize, factor: Factor) -> Self {
        Self { variable, factor }
    }
}

/// The numbers from `low` to `high`, both included. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval<Number = i64> {
    pub low: Number,
    pub high: Number,
}

impl<Number> Interval<Number> {
    pub(crate) const fn new(low: Number, high: Number) -> Self {
        Self { low, high }
    }
}
