//! `durer merge`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use durer_core::Checkpoint;
use durer_formats::{Format, missing_shards, shard_ranges};

use super::job::{Job, REPORT_FORMATS};
use crate::messages::{note, shown};
use crate::options::Takes;
use crate::session::Session;
use crate::status::Status;
use crate::store;

/// Add up the shards of a count
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  seq 0 15 | xargs -P 4 -I {} durer count 5 --threads 1 --state run --shard {}/16
  durer merge run")]
pub struct Merge {
    /// The folder that was given to `count --state`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Job for Merge {
    const FORMATS: &[Format] = REPORT_FORMATS;
    const TAKES: Takes = Takes::Nothing;
    const HAS_STATUS: bool = true;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let started = Instant::now();
        let stored = store::stored(&self.folder)?;
        if stored.is_empty() {
            bail!("{} holds no count state", shown(&self.folder));
        }
        let checkpoints = stored
            .iter()
            .map(|&shard| store::load(&self.folder, shard))
            .collect::<Result<Vec<_>>>()?;
        let report = Checkpoint::merge(&checkpoints)
            .with_context(|| format!("cannot merge {}", shown(&self.folder)))?;
        let missing = missing_shards(&checkpoints);
        let seconds = started.elapsed().as_secs_f64();
        session.deliver(|output| output.counted(None, &report, &missing, seconds))?;
        if missing.is_empty() {
            return Ok(Status::Done);
        }
        if session.format() != Format::Text {
            note(format!(
                "missing or unfinished shards: {}",
                shard_ranges(&missing)
            ));
        }
        Ok(Status::Stopped)
    }
}
