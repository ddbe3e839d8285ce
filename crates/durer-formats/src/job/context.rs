//! What every job runs in: the shared options, the host, and the steps that jobs have in common.

use std::collections::HashSet;
use std::ops::ControlFlow;

use durer_core::{Algorithm, Control, Decision, Report, Solved};

use super::host::{Event, Host};
use super::input::Input;
use super::options::{Reading, Search};
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::advice::Remark;
use crate::entry::Entry;

/// The web page has no files and exports nothing, so it is built without the code for those.
pub(super) const IS_PAGE: bool = cfg!(target_family = "wasm");

/// A note is given once for an input, unless this many others have come since.
const MOST_REMEMBERED_NOTES: usize = 10_000;

/// How a job ended, and what it found.
pub(super) type Outcome = Result<(Status, Answer), Refusal>;

/// A job's inputs. A front end may fail to fetch one, and fetches each only when its turn comes.
pub(super) type Inputs<'a> = &'a mut dyn Iterator<Item = Result<Input, Refusal>>;

pub(super) struct Context<'a> {
    pub reading: &'a Reading,
    pub search: &'a Search,
    pub host: &'a dyn Host,
}

impl Context<'_> {
    /// For an event that the job does not depend on.
    pub(super) fn tell(&self, event: Event) {
        let _ = self.host.emit(event);
    }

    pub(super) fn note(&self, remark: impl Into<Remark>) {
        self.tell(Event::Note(&remark.into()));
    }

    pub(super) fn seconds(&self) -> f64 {
        self.host.elapsed().as_secs_f64()
    }

    /// Runs a side task of the job, which heeds the stop signal and tells the user nothing.
    pub(super) fn quietly<T>(&self, task: impl FnOnce(Control) -> T) -> T {
        let is_stopped = || self.host.is_stopped();
        let mut control = Control::default().stop_when(&is_stopped);
        if let Some(strategy) = &self.search.strategy {
            control = control.composition(strategy);
        }
        task(control.seed(self.search.seed.unwrap_or_default()))
    }

    /// Runs the job's own search, which tells of its progress and its methods.
    pub(super) fn work<T>(&self, label: &str, task: impl FnOnce(Control) -> T) -> T {
        self.tell(Event::Started(label));
        let progress = |share| self.tell(Event::Progress(share));
        let decided = |decision: Decision| self.note(format!("method: {decision}"));
        self.quietly(|control| {
            let mut control: Control = control;
            if self.host.wants_progress() {
                control = control.progress(&progress);
            }
            if self.search.verbose {
                control = control.on_decision(&decided);
            }
            task(control)
        })
    }

    /// Several methods may have started, or none, so the one that answered is named too.
    pub(super) fn note_method<T>(&self, report: &Report<T>) {
        if self.search.verbose && report.algorithm != Algorithm::PORTFOLIO {
            self.note(format!("answered by {}", report.algorithm));
        }
    }

    /// For a job with an order of its own, which takes a strategy's pruning level alone.
    pub(super) fn note_unused_settings(&self, job: &str) {
        if let Some(strategy) = self.search.strategy.as_ref().filter(|it| it.has_settings()) {
            let level = strategy.strategy();
            self.note(format!(
                "{job} has its own order, so it uses `{level}` without its settings"
            ));
        }
    }

    /// Gives an input's puzzles to `sink`, each after the notes on how it was read.
    pub(super) fn for_each_puzzle(
        &self,
        input: Input,
        mut sink: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let mut said = HashSet::new();
        input.for_each(&self.reading.options, |entry| {
            if said.len() > MOST_REMEMBERED_NOTES {
                said.clear();
            }
            for remark in &entry.remarks {
                if said.insert(remark.to_string()) {
                    self.tell(Event::Note(remark));
                }
            }
            sink(entry)
        })
    }

    /// The one puzzle of the first input, after the notes on how it was read.
    pub(super) fn only_puzzle(&self, inputs: Inputs) -> Result<Entry, Refusal> {
        let entry = only_input(inputs)?.only_puzzle(&self.reading.options)?;
        self.note_remarks(&entry);
        Ok(entry)
    }

    /// If a puzzle in letters has this outcome only because 1 to n² was assumed, the puzzle to
    /// answer in its place.
    pub(super) fn in_any_numbers(&self, entry: &Entry, outcome: &Solved) -> Option<Entry> {
        let freed = entry.in_any_numbers(outcome)?;
        self.note_remarks(&freed);
        Some(freed)
    }

    /// The puzzle under the rules that `solve` would answer it by.
    pub(super) fn settled(&self, entry: Entry) -> Entry {
        let freed = self.quietly(|control| entry.freed(&control));
        freed.inspect(|it| self.note_remarks(it)).unwrap_or(entry)
    }

    fn note_remarks(&self, entry: &Entry) {
        for remark in &entry.remarks {
            self.tell(Event::Note(remark));
        }
    }
}

pub(super) fn only_input(inputs: Inputs) -> Result<Input, Refusal> {
    match (inputs.next(), inputs.next()) {
        (Some(input), None) => input,
        _ => Err(Refusal::Invalid("this job takes just one input".into())),
    }
}

/// Refuses a number that is not from 1 to `most`.
pub(super) fn require_from_one(option: &str, number: u64, most: u64) -> Result<(), Refusal> {
    let cause = match number {
        0 => "it must be at least 1".to_owned(),
        _ if number > most => format!("it must be at most {}", crate::text::grouped(most)),
        _ => return Ok(()),
    };
    Err(Refusal::of_option(option, cause))
}
