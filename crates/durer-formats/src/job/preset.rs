//! Worksheets by topic, which need no other option.

use durer_core::Difficulty::{self, Easy, Medium};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A topic for a worksheet.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Deserialize,
    Serialize,
    JsonSchema,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "each has its title")]
pub enum Preset {
    FirstSums,
    NegativeNumbers,
    Fractions,
    Decimals,
    Multiplication,
    Algebra,
    Triangles,
    Stars,
}

/// What a preset stands for.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PresetOptions {
    /// The heading of the sheet.
    pub title: &'static str,
    /// The empty puzzle, as a puzzle file.
    pub puzzle: &'static str,
    /// How many puzzles there are, which fill a page.
    pub count: usize,
    /// Their difficulties.
    pub difficulties: &'static [Difficulty],
    /// The cells that each shows, if that is set.
    pub clues: Option<usize>,
    /// Whether some clues are in a letter.
    pub algebra: bool,
    /// Whether the missing numbers are listed.
    pub bank: bool,
}

impl Preset {
    /// Every preset, roughly by the age of the pupils.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The options that it sets.
    pub fn options(self) -> PresetOptions {
        let (title, puzzle) = match self {
            Self::FirstSums => ("First sums", "3"),
            Self::NegativeNumbers => ("Negative numbers", "values: -9..9\n3"),
            Self::Fractions => ("Fractions", "values: 1/12..1:1/12\n3"),
            Self::Decimals => ("Decimals", "values: 0.1..2.5:0.1\n3"),
            Self::Multiplication => ("Multiplication", "values: 1..100\nkind: multiplicative\n3"),
            Self::Algebra => ("Algebra", "values: 1..30\n3"),
            Self::Triangles => ("Magic triangles", r#"{"shape": "triangle:4"}"#),
            Self::Stars => ("Magic stars", r#"{"shape": "star:6"}"#),
        };
        let is_figure = matches!(self, Self::Triangles | Self::Stars);
        PresetOptions {
            title,
            puzzle,
            count: if is_figure { 4 } else { 6 },
            difficulties: match self {
                Self::FirstSums | Self::Fractions | Self::Multiplication => &[Easy],
                _ => &[Easy, Medium],
            },
            clues: (self == Self::FirstSums).then_some(5),
            algebra: self == Self::Algebra,
            bank: self == Self::FirstSums || is_figure,
        }
    }
}
