//! What the commands that run in a session share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use durer_formats::Format::{self, Csv, Json, Latex, Plain, Svg, Text};
use durer_formats::{Entry, Printer, ReadOptions};

use crate::input::Input;
use crate::messages::{complain, is_closed_pipe, with_advice};
use crate::options::{Common, Takes};
use crate::session::Session;
use crate::status::Status;
use crate::unanswered;

pub const GRID_FORMATS: &[Format] = &[Text, Plain, Json, Csv, Latex, Svg];
pub const REPORT_FORMATS: &[Format] = &[Text, Plain, Json];

pub trait Job {
    /// The formats that it prints in. The first is the default.
    const FORMATS: &[Format];
    const TAKES: Takes;
    /// Whether its JSON has a `status`, which can tell of a stop.
    const HAS_STATUS: bool = false;

    /// When the whole run stops.
    fn time_limit(&self, common: &Common) -> Option<Duration> {
        common.time_limit
    }

    fn run(&self, session: &mut Session) -> Result<Status>;

    /// Runs it in a new session, whose output is finished even after an error.
    fn start(&self, common: &Common) -> Result<Status> {
        if Self::HAS_STATUS && common.format == Json {
            unanswered::promise_json();
        }
        let mut session = Session::start(common, Self::FORMATS, self.time_limit(common))?;
        let status = self.run(&mut session);
        let finished = session.deliver(Printer::finish);
        let status = status?;
        finished?;
        Ok(status)
    }
}

/// Runs `job` on every puzzle of every argument. One that fails is reported, and the others go on.
pub fn for_each_puzzle(
    arguments: &[PathBuf],
    session: &mut Session,
    mut job: impl FnMut(&Entry, &mut Session) -> Result<Status>,
) -> Result<Status> {
    let reading = session.reading.clone();
    let mut highest = Status::Done;
    for input in inputs(arguments, &reading) {
        let read = input.for_each(&reading, |entry| {
            let status = match job(&entry, session) {
                Ok(status) => status,
                Err(error) => report(with_advice(error, Some(&entry.puzzle)))?,
            };
            highest = highest.max(status);
            Ok(())
        });
        if let Err(error) = read {
            highest = highest.max(report(error)?);
        }
    }
    Ok(highest)
}

pub fn inputs<'a>(arguments: &'a [PathBuf], reading: &ReadOptions) -> Vec<Input<'a>> {
    if arguments.is_empty() {
        return vec![Input::Standard];
    }
    // A grid to check is never an order.
    let input = if reading.full {
        Input::file
    } else {
        Input::new
    };
    arguments.iter().map(|path| input(Some(path))).collect()
}

/// Tells the user of an error. A closed pipe is passed on, since no later result could be read.
fn report(error: anyhow::Error) -> Result<Status> {
    if is_closed_pipe(&error) {
        return Err(error);
    }
    Ok(complain(&error))
}
