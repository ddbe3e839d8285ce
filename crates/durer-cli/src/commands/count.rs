//! `durer count`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use durer_core::{Checkpoint, Control, Counted, Puzzle, Report, Rules, count, out_of_reach};
use durer_formats::{Entry, Format};

use super::job::{Job, REPORT_FORMATS, for_each_puzzle};
use crate::input::Input;
use crate::messages::{note, shown, with_advice};
use crate::session::{Session, Timed};
use crate::signals::while_writing;
use crate::status::{Interrupted, Status};
use crate::store::{self, Claim, Shard};

/// The time between saves starts short, so that a run that is killed early has not been in vain.
const FIRST_SAVE_PERIOD: Duration = Duration::from_millis(125);
const SAVE_PERIOD: Duration = Duration::from_secs(1);
/// On a slow disk, a save is followed by this many times as much work,
const WORK_PER_SAVE: u32 = 100;
/// though by no more than this many periods.
const MOST_PERIODS: u32 = 4;

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer count 4
  durer count 5 --kind pandiagonal
  durer count 4 --values 0..9 --repeats
  durer count 5 --state run --shard 3/16")]
pub struct Count {
    /// An order, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Keep the state in this folder, and go on from it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Do share I of N, counted from 0; `durer merge` adds them up
    #[arg(long, value_name = "I/N", requires = "state", value_parser = shard)]
    shard: Option<Shard>,
}

impl Job for Count {
    const FORMATS: &[Format] = REPORT_FORMATS;

    fn run(&self, session: &mut Session) -> Result<Status> {
        if let Some(folder) = &self.state {
            let entry = Input::new(self.puzzle.as_deref())
                .only_puzzle(&session.reading, "a count with --state")?;
            let shard = self.shard.unwrap_or(Shard::WHOLE);
            let status = self.report(session, &entry, |control| {
                count_in(folder, shard, &entry.puzzle, &control)
            });
            return status.map_err(|error| with_advice(error, &entry.puzzle));
        }
        for_each_puzzle(self.puzzle.as_slice(), session, |entry, session| {
            if session.common.time_limit.is_none() {
                refuse_if_out_of_reach(&entry.puzzle)?;
            }
            self.report(session, entry, |control| {
                Ok(count(&entry.puzzle, &control)?)
            })
        })
    }
}

impl Count {
    fn report(
        &self,
        session: &mut Session,
        entry: &Entry,
        job: impl FnOnce(Control) -> Result<Report<Counted>>,
    ) -> Result<Status> {
        let Timed {
            result: report,
            seconds,
        } = session.run("counting", job)?;
        session.deliver(|output| output.counted(Some(entry), &report, &[], seconds))?;
        let Counted::Stopped { at_least, .. } = report.outcome else {
            return Ok(Status::Done);
        };
        if session.format() == Format::Plain {
            note(format!(
                "stopped before the end, with {at_least} solutions found"
            ));
        }
        note(if self.state.is_some() {
            "the same command goes on from here"
        } else {
            "with --state DIR, a count can go on where it stopped"
        });
        Ok(Status::Stopped)
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = Shard::parse(text, "/").filter(|shard| shard.index < shard.of);
    shard.ok_or("give I/N with I from 0 to N − 1, such as 3/16")
}

fn count_in(
    folder: &Path,
    shard: Shard,
    puzzle: &Puzzle,
    control: &Control,
) -> Result<Report<Counted>> {
    let claim = Claim::new(folder, shard)?;
    let stored = store::stored(folder)?;
    let mut checkpoint = starting_point(folder, &stored, shard, puzzle, control)?;
    if !stored.contains(&shard) {
        claim.save(&checkpoint)?;
    }
    let mut period = FIRST_SAVE_PERIOD;
    let next_save = Mutex::new(Instant::now() + period);
    let next_save = || next_save.lock().unwrap_or_else(PoisonError::into_inner);
    let mut saved = Ok(());
    let report = checkpoint.advance(
        puzzle,
        control,
        &|| Instant::now() >= *next_save(),
        |state| {
            let before = Instant::now();
            saved = while_writing(|| claim.save(state));
            period = SAVE_PERIOD.min(2 * period);
            *next_save() = Instant::now()
                + (WORK_PER_SAVE * before.elapsed()).clamp(period, MOST_PERIODS * period);
            if saved.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    saved.and(Ok(report?))
}

/// The shard's own state; else the split that its siblings use; else a new one.
fn starting_point(
    folder: &Path,
    stored: &[Shard],
    shard: Shard,
    puzzle: &Puzzle,
    control: &Control,
) -> Result<Checkpoint> {
    if let Some(&Shard { of, .. }) = stored.iter().find(|other| other.of != shard.of) {
        bail!(
            "{} holds a count in {of} shard(s), not {}; give the same --shard I/{of}, or another folder",
            shown(folder),
            shard.of
        );
    }
    let checkpoint = if stored.contains(&shard) {
        store::load(folder, shard)?
    } else if let Some(other) = stored
        .iter()
        .find_map(|&other| store::load(folder, other).ok())
    {
        other.sibling(shard.index)?
    } else {
        let Some(new) = Checkpoint::new(puzzle, shard.index, shard.of, control)? else {
            bail!(Interrupted)
        };
        new
    };
    if !checkpoint.is_for(puzzle) {
        bail!(
            "{} holds the state of another puzzle; give another folder",
            shown(folder)
        );
    }
    Ok(checkpoint)
}

fn refuse_if_out_of_reach(puzzle: &Puzzle) -> Result<()> {
    let Some(order) = puzzle.shape().order().filter(|_| out_of_reach(puzzle)) else {
        return Ok(());
    };
    let published = match order == 6 && puzzle.is_blank() && *puzzle.rules() == Rules::default() {
        true => {
            "\nThe published figure, not computed here, is 17,753,889,197,660,635,632 up to rotation and reflection\n(H. Mino, in about 80,000 GPU hours)."
        }
        false => "",
    };
    bail!(
        "this count is out of reach: there are so many squares that it would take years.{published}\n\
         `durer estimate {order}` gives an estimate for the empty square. To start all the same, pass --state DIR or --time-limit."
    )
}
