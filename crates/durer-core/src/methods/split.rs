//! How a count is cut into units, as stored state has it.
//!
//! A split never changes its meaning: a new way gets a new name.
//! docs/internals/count-state.md defines each.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::model::{Count, Error};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub name: String,
    /// Only the method that has this split knows them, apart from `orbits`.
    #[serde(flatten)]
    parameters: Map<String, Value>,
}

/// What a split that breaks symmetry says of it.
#[derive(Deserialize)]
struct BrokenSymmetry {
    #[serde(default)]
    orbits: Vec<Vec<usize>>,
}

impl Split {
    /// The parameters are a struct, or `()` if there are none.
    pub(super) fn new(name: &str, parameters: impl Serialize) -> Self {
        let parameters = serde_json::to_value(parameters).expect("they are numbers and lists");
        Self {
            name: name.to_owned(),
            parameters: parameters.as_object().cloned().unwrap_or_default(),
        }
    }

    pub(super) fn parameters<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(&self.parameters).map_err(|_| Self::misfit())
    }

    /// The solutions that `counted` ones stand for. With `orbits`, each stands for as many as the
    /// group has members, which is the product of the orbits' sizes.
    pub(crate) fn solutions(&self, counted: Count) -> Result<Count, Error> {
        let BrokenSymmetry { orbits } = self.parameters()?;
        let sizes = orbits.iter().map(|orbit| orbit.len() as u128 + 1);
        Ok(sizes.fold(counted, |solutions, size| solutions.times(size)))
    }

    pub(crate) fn misfit() -> Error {
        Error::invalid("the stored split does not fit the puzzle")
    }
}
