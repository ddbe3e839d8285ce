//! A complete method that has been selected, with the reason and its forecast.

use super::tuning;
use crate::methods::{Enumerator, Method, Request};
use crate::runtime::algorithm::Decision;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::search::{Probe, VariableOrder};

/// A complete method that is ready to run.
pub(crate) struct Chosen {
    pub enumerator: Box<dyn Enumerator>,
    pub decision: Decision,
    /// Unless its work was not sampled.
    pub forecast: Option<Forecast>,
    pub origin: Origin,
}

/// How an enumerator was made, so that its like can be made for a similar model.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(super) method: &'static dyn Method,
    pub(super) request: Request,
}

impl Chosen {
    pub(super) fn new(origin: Origin, enumerator: Box<dyn Enumerator>, why: &'static str) -> Self {
        Self {
            enumerator,
            decision: Decision {
                algorithm: origin.method.name(),
                why,
            },
            forecast: None,
            origin,
        }
    }

    pub(super) fn plan(&self) -> Option<&VariableOrder> {
        self.enumerator.as_tree()?.variable_order()
    }

    /// Infinite if it was not sampled.
    pub(crate) fn seconds(&self) -> f64 {
        self.forecast.map_or(f64::INFINITY, Forecast::seconds)
    }

    /// The forecast to refuse a count on. A probe that ran out of time is given longer, with as few
    /// members as can be, until it is clear that the tree is hopeless.
    pub(crate) fn final_forecast(&self, control: &Control) -> Option<Forecast> {
        let forecast = self.forecast?;
        match self.enumerator.as_tree() {
            Some(tree)
                if forecast.is_lower_bound
                    && forecast.seconds() < tree.seconds(tuning::HOPELESS_NODES) =>
            {
                let probe = Probe {
                    population: tuning::MEMBERS_OF_LAST_PROBE,
                    ln_enough: tuning::HOPELESS_NODES.ln(),
                    ..tree.probe_lasting(tuning::LAST_PROBE_SECONDS)
                };
                Some(probe.run_unseeded(tree, control).forecast(tree))
            }
            _ => Some(forecast),
        }
    }
}
