//! The forms that an input can be told to have.

/// The form of a file.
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
pub enum InputFormat {
    /// Find it from the text.
    #[default]
    Auto,
    /// Rows of cells.
    Grid,
    /// The n² cells in one list.
    Flat,
    /// Rows of cells, where an unquoted comma is never a decimal mark unless `;` or tabs separate.
    Csv,
    /// JSON.
    Json,
    /// `n k`, and then k times `row column value`.
    Triples,
}

impl InputFormat {
    /// Every form.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}
