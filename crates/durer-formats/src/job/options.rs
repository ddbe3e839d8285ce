//! The options that the jobs share: how a puzzle is read, and how it is searched.

use std::time::Duration;

use durer_core::{Composition, Extreme};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_with::{As, DisplayFromStr, DurationSecondsWithFrac};

use super::refusal::Refusal;
use crate::read::ReadOptions;
use crate::words::bounds::measure_name;

/// The rules that the user states, and the options that settle how an input is read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// For the reader.
    pub options: ReadOptions,
    /// What a sum or a product of `min` or `max` asks for. The puzzle's own is then left open.
    pub extreme: Option<Extreme>,
}

impl Reading {
    /// Takes each setting by its name and its text, as [`ReadOptions::set`] does, in any order.
    pub fn new<'a>(
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Refusal> {
        let mut settings = Vec::from_iter(settings);
        // This one decides how the numbers in the others are read.
        settings.sort_by_cached_key(|&(name, _)| name != "decimal-comma");
        let mut reading = Self::default();
        for (name, text) in settings {
            if let ("sum" | "product", Ok(mut extreme)) = (name, text.parse::<Extreme>()) {
                if name == "product" {
                    reading.options.seek_product();
                    extreme = extreme.of_product();
                }
                if reading.extreme.replace(extreme).is_some() {
                    let cause = "only one of the sum and the product can be `min` or `max`";
                    return Err(Refusal::of_option(name, cause));
                }
            } else {
                let options = reading.options.set(name, text);
                reading.options = options.map_err(|cause| Refusal::of_option(name, cause))?;
            }
        }
        Ok(reading)
    }

    /// Refuses `min` or `max`, for a job that takes only a number as the sum or the product.
    pub fn require_plain_sum(&self) -> Result<(), Refusal> {
        let Some(name) = self.extreme.map(measure_name) else {
            return Ok(());
        };
        let cause = format!("only solve takes `min` or `max`; here the {name} is a number");
        Err(Refusal::of_option(name, cause))
    }
}

/// How a job searches.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// For `solve`, `count`, `list`, `bench` and `export`. The default is `auto`.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    #[schemars(with = "Option<String>")]
    pub strategy: Option<Composition>,
    /// For the random choices. The default is fixed, but `generate` draws one.
    pub seed: Option<u64>,
    /// In seconds. It ends the whole job, but for `bench` it caps each run.
    #[serde(with = "As::<Option<DurationSecondsWithFrac<f64>>>")]
    #[schemars(with = "Option<f64>")]
    pub time_limit: Option<Duration>,
    /// Whether notes tell which methods were chosen, and why.
    pub verbose: bool,
}
