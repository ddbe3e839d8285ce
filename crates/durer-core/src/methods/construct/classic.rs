//! The classic methods that a caller can ask for by name.

use std::str::FromStr;

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

use crate::model::{Error, parse_name};

/// A classic way to build a magic square. It is printed, parsed and serialized by its name.
///
/// ```
/// use durer_core::Classic;
///
/// assert_eq!("lux".parse::<Classic>()?, Classic::Lux);
/// assert_eq!(Classic::Lux.to_string(), "lux");
/// assert!("luxe".parse::<Classic>().is_err());
/// # Ok::<(), durer_core::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, Serialize, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Classic {
    /// What `magic(n)` gives in MATLAB and Octave, at every order but 2.
    #[default]
    Matlab,
    /// De la Loubère's steps up and to the right, at odd orders.
    Siamese,
    /// Conway's, at the orders 6, 10, 14, ….
    Lux,
    /// One border round another, at every order but 2. The square is concentric.
    Bordered,
}

impl Classic {
    /// Every method.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in options and results.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Classic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_name(text, "method", Self::ALL)
    }
}
