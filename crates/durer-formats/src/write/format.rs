//! The output formats.

/// An output format.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// Aligned and explained, for people.
    #[default]
    Text,
    /// The grids or the figure alone.
    Plain,
    /// One object a line.
    Json,
    /// Comma-separated cells.
    Csv,
    /// A LaTeX array.
    Latex,
    /// One picture, which [`Printer::finish`](crate::Printer::finish) closes.
    Svg,
    /// A worksheet, for generated puzzles.
    Html,
    /// A MiniZinc model, for `export`.
    Minizinc,
    /// A pseudo-Boolean model, for `export`.
    Opb,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}
