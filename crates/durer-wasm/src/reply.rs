//! All that the module posts to the page.

use durer_formats::results::EstimateResult;
use schemars::JsonSchema;
use serde::Serialize;

use crate::board::View;
use crate::draft::Draft;
use crate::hint::Hint;
use crate::import::Read;
use crate::message::Message;
use crate::shown::{Bench, Counted, Explanation, Plan, Sheet, Verdict};
use crate::topics::Topic;
use crate::trace::Trace;

/// Any number of events, and then a reply or a refusal.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(
    clippy::large_enum_variant,
    reason = "each is posted as soon as it is made"
)]
pub enum Posted<'a> {
    /// The share of the work that is done, from 0 to 1.
    Share(f64),
    /// How the work stands, in a few words.
    Standing(&'a str),
    /// How far a shard of a count has come.
    State(String),
    Note(Message),
    /// One solution in a list.
    Grid(Vec<String>),
    Reply(Reply<'a>),
    Refusal(Message),
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reply<'a> {
    Import(Read),
    Empty(Draft),
    View(View),
    Print(String),
    Hint(Hint),
    Topics(Vec<Topic>),
    Trace(Trace),
    Solve(Verdict<'a>),
    Explain(Explanation<'a>),
    Count(Counted),
    Plan(Plan),
    Merge(Counted),
    Estimate(EstimateResult),
    List {},
    Generate(Sheet<'a>),
    Bench(Bench<'a>),
}
