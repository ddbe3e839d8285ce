//! `durer count`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use durer_core::{Algorithm, Control, Counted, Puzzle, Report, count};
use durer_formats::{Entry, Format, why_too_long};

use super::job::{Job, REPORT_FORMATS, for_each_puzzle};
use crate::input::Input;
use crate::messages::{FLAGS, freed, note, with_advice};
use crate::options::{Takes, seconds};
use crate::resume::count_with_state;
use crate::session::Session;
use crate::status::Status;
use crate::store::Shard;

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer count 4
  durer count 5 --kind pandiagonal
  durer count star:6
  durer count 4 --values 0..9 --repeats
  durer count 5 --state run --shard 3/16")]
pub struct Count {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    puzzle: Option<PathBuf>,
    /// Keep the state in this folder, and go on from it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Do share I of N, counted from 0; `durer merge` adds them up
    #[arg(long, value_name = "I/N", requires = "state", value_parser = shard)]
    shard: Option<Shard>,
    /// Save the state about this often
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    #[arg(requires = "state", overrides_with = "save_every")]
    save_every: Duration,
}

impl Job for Count {
    const FORMATS: &[Format] = REPORT_FORMATS;
    const TAKES: Takes = Takes::PuzzleAndStrategy;
    const HAS_STATUS: bool = true;

    fn run(&self, session: &mut Session) -> Result<Status> {
        if let Some(folder) = &self.state {
            let entry = Input::new(self.puzzle.as_deref())
                .only_puzzle(&session.reading, "a count with --state")?;
            let entry = freed(&entry, &session.control()).unwrap_or(entry);
            session.common.note_unused_settings("a count with --state");
            let shard = self.shard.unwrap_or(Shard::WHOLE);
            let status = self.report(session, &entry, |control| {
                count_with_state(folder, shard, self.save_every, &entry.puzzle, &control)
            });
            return status.map_err(|error| with_advice(error, Some(&entry.puzzle)));
        }
        for_each_puzzle(self.puzzle.as_slice(), session, |entry, session| {
            let freed = freed(entry, &session.control());
            let entry = freed.as_ref().unwrap_or(entry);
            let may_refuse = session.common.time_limit.is_none();
            self.report(session, entry, |control| {
                if may_refuse {
                    count_unless_hopeless(&entry.puzzle, control)
                } else {
                    Ok(count(&entry.puzzle, &control)?)
                }
            })
        })
    }
}

fn count_unless_hopeless(puzzle: &Puzzle, control: Control) -> Result<Report<Counted>> {
    let started = Instant::now();
    let refusal = OnceLock::new();
    let gate = |forecast| match why_too_long(puzzle, forecast, &|| started.elapsed().as_secs_f64())
    {
        Some(remark) => {
            refusal.get_or_init(|| remark);
            ControlFlow::Break(())
        }
        None => ControlFlow::Continue(()),
    };
    let report = count(puzzle, &control.on_forecast(&gate))?;
    match refusal.get() {
        Some(remark) => bail!(remark.worded(FLAGS)),
        None => Ok(report),
    }
}

impl Count {
    /// Runs the count, and prints what it found.
    fn report(
        &self,
        session: &mut Session,
        entry: &Entry,
        job: impl FnOnce(Control) -> Result<Report<Counted>>,
    ) -> Result<Status> {
        let timed = session.run("counting", job)?;
        let report = timed.result;
        if report.algorithm == Algorithm::SCREENING {
            session.note_answer(&report);
        }
        session.deliver(|output| output.counted(Some(entry), &report, &[], timed.seconds))?;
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
    match Shard::parse(text, "/") {
        Some(shard) if shard.index < shard.of => Ok(shard),
        _ => Err("give I/N with I from 0 to N − 1, such as 3/16"),
    }
}
