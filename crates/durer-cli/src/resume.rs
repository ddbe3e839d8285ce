//! A count that keeps its state in a folder: where it starts, and when it saves.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use durer_core::{Checkpoint, Control, Counted, Puzzle, Report};

use crate::messages::shown;
use crate::signals::while_writing;
use crate::status::Interrupted;
use crate::store::{self, Claim, Shard};

/// The time between saves starts this many times shorter than was asked, so that a run that is
/// killed early has not been in vain. Then it doubles.
const HASTE_OF_FIRST_SAVE: u32 = 8;
/// On a slow disk, a save is followed by this many times as much work,
const WORK_PER_SAVE: u32 = 100;
/// though by no more than this many periods.
const MOST_PERIODS: u32 = 4;

/// Counts one shard from wherever its state has got to. A save that fails ends the count.
pub fn count_with_state(
    folder: &Path,
    shard: Shard,
    save_every: Duration,
    puzzle: &Puzzle,
    control: &Control,
) -> Result<Report<Counted>> {
    let claim = Claim::new(folder, shard)?;
    let stored = store::stored(folder)?;
    let mut checkpoint = starting_point(folder, &stored, shard, puzzle, control)?;
    if !stored.contains(&shard) {
        claim.save(&checkpoint)?;
    }

    // The workers ask whether a save is due, so they share the schedule.
    let schedule = Mutex::new(SavePace::new(save_every));
    let schedule = || schedule.lock().unwrap_or_else(PoisonError::into_inner);
    let mut saved = Ok(());
    let report = checkpoint.advance(puzzle, control, &|| schedule().is_due(), |state| {
        let started = Instant::now();
        saved = while_writing(|| claim.save(state));
        schedule().plan_next(started.elapsed());
        match saved {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    let report = report?;
    saved?;
    Ok(report)
}

struct SavePace {
    longest_period: Duration,
    period: Duration,
    last_save: Instant,
    wait: Duration,
}

impl SavePace {
    fn new(longest_period: Duration) -> Self {
        let period = longest_period / HASTE_OF_FIRST_SAVE;
        Self {
            longest_period,
            period,
            last_save: Instant::now(),
            wait: period,
        }
    }

    fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.wait
    }

    fn plan_next(&mut self, last_save_took: Duration) {
        self.period = self.longest_period.min(self.period.saturating_mul(2));
        let longest_wait = self.period.saturating_mul(MOST_PERIODS);
        self.wait = (WORK_PER_SAVE * last_save_took).clamp(self.period, longest_wait);
        self.last_save = Instant::now();
    }
}

/// The shard's own state; else the split that its siblings use; else a new one.
fn starting_point(
    folder: &Path,
    stored: &[Shard],
    shard: Shard,
    puzzle: &Puzzle,
    control: &Control,
) -> Result<Checkpoint> {
    let name = shown(folder);
    if let Some(&Shard { of, .. }) = stored.iter().find(|other| other.of != shard.of) {
        bail!(
            "{name} holds a count in {of} shard(s), not {}; \
             give the same --shard I/{of}, or another folder",
            shard.of
        );
    }
    let readable = |&other: &Shard| store::load(folder, other).ok();
    let checkpoint = if stored.contains(&shard) {
        store::load(folder, shard)?
    } else if let Some(other) = stored.iter().find_map(readable) {
        other.sibling(shard.index)?
    } else {
        Checkpoint::new(puzzle, shard.index, shard.of, control)?
            .ok_or_else(|| anyhow!(Interrupted))?
    };
    if !checkpoint.is_for(puzzle) {
        bail!("{name} holds the state of another puzzle; give another folder");
    }
    Ok(checkpoint)
}
