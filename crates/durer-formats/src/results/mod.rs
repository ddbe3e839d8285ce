//! Each job's result as data: the one definition of the JSON that Durer prints.
//!
//! Every result is `Serialize`, and displays as its line of JSON. An integer below 2^53 is a number,
//! and any other value is a string such as `"3/8"`. Counts are always strings.
//!
//! ```
//! use durer_core::{Construction, Classic};
//! use durer_formats::results::GridResult;
//!
//! let square = Construction::new(3, Classic::Siamese)?.expect("order 3 has a square");
//! let json = GridResult::constructed(&square).to_string();
//! assert_eq!(json, r#"{"solution":[[8,1,6],[3,5,7],[4,9,2]]}"#);
//! # Ok::<(), durer_core::Error>(())
//! ```

mod bench;
mod check;
mod count;
mod estimate;
mod explain;
mod generate;
mod grid;
mod list;
mod puzzle;
mod solve;
mod stats;
mod stopped;
mod summary;

use std::fmt;

use durer_core::Value;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Serializer;

pub use crate::bench::Depth;
pub use crate::marks::Mark;
pub use bench::{BenchResult, Extremes, RunResult, Spread};
pub use check::{BadLineResult, CheckResult, Total};
pub use count::{CountResult, CountStatus};
pub use estimate::{EstimateResult, EstimateStatus};
pub(crate) use explain::other_solution;
pub use explain::{ChosenCell, ExplainResult, Position, StepResult};
pub use generate::GenerateResult;
pub use grid::Grid;
pub use list::GridResult;
pub use puzzle::FigureResult;
pub use solve::{Freedom, SolveResult, SolveStatus};
pub(crate) use stats::LEAST_SECONDS;
pub use stats::{Stats, Timing, Work};
pub use stopped::StoppedResult;
pub use summary::{Bound, SpeedUp, Summary};

/// One line of what the command `durer` prints with `--format json`.
#[derive(JsonSchema)]
#[schemars(untagged, title = "A result of Durer")]
#[expect(dead_code, reason = "it only describes the JSON")]
enum AnyResult<'a> {
    /// From `solve`.
    Solve(SolveResult<'a>),
    /// From `explain`.
    Explain(ExplainResult<'a>),
    /// From `count` and `merge`.
    Count(CountResult),
    /// From `estimate`.
    Estimate(EstimateResult),
    /// From `list` and `construct`.
    Grid(GridResult<'a>),
    /// From `check`.
    Check(CheckResult<'a>),
    /// From `generate`.
    Generate(GenerateResult<'a>),
    /// From `bench`.
    Bench(BenchResult<'a>),
    /// From a command that was stopped before it had a result of its own.
    Stopped(StoppedResult),
}

/// The JSON Schema of all the results.
pub fn schema() -> Schema {
    let settings = SchemaSettings::default().for_serialize();
    settings
        .into_generator()
        .into_root_schema_for::<AnyResult>()
}

/// Writes an integer as a value is written, so that JavaScript reads it exactly.
fn exactly<S: Serializer>(integer: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if *integer <= Value::GREATEST_JSON_INTEGER {
        serializer.serialize_u64(*integer)
    } else {
        serializer.collect_str(integer)
    }
}

macro_rules! display_as_json {
    ($($result:ty),*) => {$(
        /// One line of JSON.
        impl fmt::Display for $result {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
            }
        }
    )*};
}

display_as_json!(
    BenchResult<'_>,
    CheckResult<'_>,
    CountResult,
    EstimateResult,
    ExplainResult<'_>,
    GenerateResult<'_>,
    GridResult<'_>,
    SolveResult<'_>,
    StoppedResult
);
