//! Each job once, for every front end: a [`Request`] goes in, and a [`Response`] comes out.
//!
//! The defaults, the advice and the refusals are all here. A front end turns its options into a
//! request, and shows what comes back. Its [`Host`] supplies the clock and the stop signal, and
//! hears the [`Event`]s while the job runs.
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use durer_formats::job::{Count, Event, Host, Input, Job, Refusal, Request};
//! use durer_formats::{Format, Printer};
//!
//! struct Quiet(Instant);
//!
//! impl Host for Quiet {
//!     fn elapsed(&self) -> Duration {
//!         self.0.elapsed()
//!     }
//!     fn emit(&self, _: Event) -> Result<(), Refusal> {
//!         Ok(())
//!     }
//! }
//!
//! let request = Request::new(Job::Count(Count::default()));
//! let response = request.run([Ok(Input::Order(4))], &Quiet(Instant::now()))?;
//! let mut text = Vec::new();
//! Printer::new(&mut text, Format::Plain, false).response(&response, &|| false)?;
//! assert_eq!(text, b"7040\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod certificate;
mod check;
mod construct;
mod context;
mod count;
mod estimate;
mod export;
mod generate;
mod grids;
mod host;
mod input;
mod list;
mod options;
mod preset;
mod refusal;
mod request;
mod response;
mod shard;
mod solve;
mod worksheet;

pub use bench::Bench;
pub use construct::Construct;
pub use count::{Count, Plan};
pub use estimate::Estimate;
pub use export::Export;
pub use generate::Generate;
pub use grids::Grids;
pub use host::{Event, Host};
pub use input::Input;
pub use list::List;
pub use options::{Reading, Search};
pub use preset::{Preset, PresetOptions};
pub use refusal::Refusal;
pub use request::{Job, Request};
pub use response::{Answer, Response, Status};
pub use shard::Shard;
pub use solve::Solve;
pub use worksheet::Sheet;
