//! The job `construct`.

use durer_core::{Classic, Construction};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_with::{As, DisplayFromStr};

use super::context::{Context, Outcome};
use super::input::Input;
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::words::why_no_construction;

/// Builds a square of an order without search.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Construct {
    /// The default is `matlab`, or whatever the kind needs.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    #[schemars(with = "Option<String>")]
    pub method: Option<Classic>,
}

impl Construct {
    pub(super) fn run(&self, order: usize, context: &Context) -> Outcome {
        let mut kinds = context.reading.options.rules().kinds;
        // A reason names the first kind that fails, which should not depend on their order.
        kinds.sort_by_cached_key(|&kind| kind as usize);
        let built = match self.method {
            None => Construction::of_kinds(order, &kinds)?,
            Some(method) if kinds.is_empty() => Construction::new(order, method)?,
            Some(_) => {
                let cause = "a kind chooses its own method, so leave this out";
                return Err(Refusal::of_option("method", cause));
            }
        };
        match built {
            Ok(square) => Ok((Status::Done, Answer::Constructed(square))),
            Err(reason) => Err(Refusal::Impossible(
                why_no_construction(order, &reason).after("there is no such square"),
            )),
        }
    }
}

/// The orders in an input, after any note on how they were read.
pub(super) fn orders(input: Input, context: &Context) -> Result<Vec<usize>, Refusal> {
    let read = input.orders(&context.reading.options)?;
    if let Some(remark) = read.remark {
        context.note(remark);
    }
    Ok(read.orders)
}
