//! Runs a job for the command line: its threads, its stop signal, its inputs and its output.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use durer_formats::Format;
use durer_formats::job::{Job, Refusal, Request, Status};

use crate::host::Process;
use crate::messages::{complain, is_closed_pipe};
use crate::options::Common;
use crate::output::Output;
use crate::store::{self, Store};
use crate::{input, progress, signals, unanswered};

/// Where Slurm states a task's CPUs. The second counts those of all the job's tasks on the node.
const SLURM_CPU_VARIABLES: [&str; 2] = ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"];

/// A job, with what only the command line adds to it.
pub struct Task {
    pub job: Job,
    pub arguments: Vec<PathBuf>,
    /// Whether only the values of the marked cells are printed.
    pub marked: bool,
    /// Where a count keeps its state.
    pub store: Option<Store>,
}

impl Task {
    pub fn new(job: Job, arguments: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            job,
            arguments: Vec::from_iter(arguments),
            marked: false,
            store: None,
        }
    }

    pub fn run(self, common: &Common) -> Result<Status, Refusal> {
        let mut request = common.request(self.job);
        let process = Process {
            started: Instant::now(),
            is_watched: progress::watch(),
            format: common.format,
            marked: self.marked,
            store: self.store,
        };
        if common.format == Format::Json && has_status(&request.job) {
            unanswered::promise_json();
        }
        start_threads(&request, common)?;
        // Values and shards may take long to load, so they come after the watch for the signal.
        request.reading = common.reading()?;
        if let Job::Merge(states) = &mut request.job {
            *states = store::load_all(&self.arguments[0])?;
        }

        let mut output = Output::new(common.format, self.marked);
        let mut highest = Status::Done;
        let inputs = input::fetch(&self.arguments, &request);
        request.run_batch(inputs, &process, |response| {
            progress::end();
            match response.and_then(|response| output.respond(&request, &response)) {
                Ok(status) => highest = highest.max(status),
                // No later result could be read.
                Err(refusal) if is_closed_pipe(&refusal) => return ControlFlow::Break(()),
                Err(refusal) => highest = highest.max(complain(&refusal)),
            }
            ControlFlow::Continue(())
        })?;
        output.finish().map(|()| highest)
    }
}

/// Whether the job's JSON has a `status`, which can tell of a stop.
fn has_status(job: &Job) -> bool {
    matches!(
        job,
        Job::Solve(_) | Job::Explain {} | Job::Count(_) | Job::Merge(_) | Job::Estimate(_)
    )
}

/// Starts the workers, and the watch for the stop signal.
fn start_threads(request: &Request, common: &Common) -> Result<(), Refusal> {
    let give_up = || _ = complain(&Refusal::interrupted());
    signals::watch(request.deadline(), request.job.outlasts_a_stop(), give_up)
        .map_err(|error| format!("cannot watch for signals: {error}"))?;
    // The main thread is one of the workers, so one thread means no other.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(common.threads.map_or_else(default_threads, usize::from))
        .use_current_thread();
    pool.build_global()
        .map_err(|error| format!("cannot start the threads: {error}").into())
}

/// Slurm may not hide the other CPUs from a task, so its own count is a limit too.
fn default_threads() -> usize {
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    let stated = |variable: &str| {
        let cpus = std::env::var(variable).ok()?.parse().ok();
        cpus.filter(|&cpus: &usize| cpus > 0)
    };
    SLURM_CPU_VARIABLES
        .into_iter()
        .find_map(stated)
        .map_or(allowed, |granted| granted.min(allowed))
}
