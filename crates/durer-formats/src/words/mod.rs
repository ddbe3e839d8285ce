//! The core's data in English, whatever the output format.
//!
//! | File | Words |
//! |---|---|
//! | `names`, `figures` | Cells and lines |
//! | `pools` | Pools |
//! | `reason` | Why there is no solution |
//! | `steps` | The steps of an explanation |
//! | `count`, `estimate` | Their outcomes |
//! | `generate` | A shortfall of puzzles |
//! | `rules` | The rules, for a pupil |

pub(crate) mod bounds;
pub(crate) mod count;
pub(crate) mod estimate;
mod figures;
pub(crate) mod generate;
pub(crate) mod names;
mod pools;
pub(crate) mod reason;
pub(crate) mod rules;
pub(crate) mod steps;

pub use bounds::open_bound;
pub use count::{shard_ranges, why_too_long};
pub use generate::why_too_few;
pub use reason::{describe, why_impossible, why_no_construction};
