//! What every command runs in: the threads, the clock, the stop signal and the output.

use std::io::{IsTerminal, stderr, stdout};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use durer_core::{Algorithm, Control, Report};
use durer_formats::{Format, Printer, ReadOptions};
use terminal_size::{Width, terminal_size_of};

use crate::messages::{FLAGS, note};
use crate::options::Common;
use crate::progress;
use crate::records::Records;
use crate::signals::{self, stopped};
use crate::unanswered;

/// Where Slurm states a task's CPUs. The second counts those of all the job's tasks on the node.
const SLURM_CPU_VARIABLES: [&str; 2] = ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"];

pub struct Session<'a> {
    pub common: &'a Common,
    pub reading: ReadOptions,
    pub output: Printer<Records>,
    /// For a job that runs until its time is up, that time.
    pub budget: Option<Duration>,
}

/// What a job returned, and how long it took.
pub struct Timed<T> {
    pub result: T,
    pub seconds: f64,
}

impl<'a> Session<'a> {
    /// Starts the threads and catches signals. The whole run stops after `limit`.
    pub fn start(common: &'a Common, formats: &[Format], limit: Option<Duration>) -> Result<Self> {
        if !formats.contains(&common.format) {
            let names: Vec<String> = formats.iter().map(Format::to_string).collect();
            bail!("this command prints as {}", names.join(", "));
        }
        signals::watch(limit, unanswered::report)?;
        let threads = common.threads.map_or_else(default_threads, usize::from);
        // The main thread is one of the workers, so one thread means no other.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .use_current_thread();
        pool.build_global().context("cannot start the threads")?;
        let colour = stdout().is_terminal()
            && AutoStream::choice(&stdout()) != ColorChoice::Never
            && anstyle_query::windows::enable_ansi_colors() != Some(false);
        // A terminal would wrap a long line in the middle of a word.
        let width = terminal_size_of(stdout()).map(|(Width(columns), _)| columns.into());
        let output = Printer::new(Records::default(), common.format, colour)
            .naming(FLAGS)
            .width(width);
        Ok(Self {
            common,
            reading: common.read_options()?,
            output,
            budget: None,
        })
    }

    pub fn format(&self) -> Format {
        self.common.format
    }

    pub fn control(&self) -> Control<'a> {
        let control = Control::default()
            .composition(&self.common.strategy)
            .stop_when(&stopped);
        self.common.seed.map_or(control, |seed| control.seed(seed))
    }

    /// For the job itself, as against one that only looks for advice.
    pub fn verbose_control(&self) -> Control<'a> {
        if self.common.verbose {
            self.control()
                .on_decision(&|decision| note(format!("method: {decision}")))
        } else {
            self.control()
        }
    }

    /// Several finders may have started, or none, so the one that answered is named too.
    pub fn note_answer<T>(&self, report: &Report<T>) {
        if self.common.verbose && report.algorithm != Algorithm::PORTFOLIO {
            note(format!("answered by {}", report.algorithm));
        }
    }

    /// Runs a job, under a progress bar if someone is watching.
    pub fn run<T, E>(
        &self,
        label: &str,
        job: impl FnOnce(Control) -> Result<T, E>,
    ) -> Result<Timed<T>, E> {
        let started = Instant::now();
        unanswered::set(true);
        let share_bits = AtomicU64::new(0);
        let report = |share: f64| share_bits.store(share.to_bits(), Relaxed);
        let control = self.verbose_control();
        let budget = self.budget;
        let share = || match budget {
            Some(budget) => started.elapsed().div_duration_f64(budget).min(1.0),
            None => f64::from_bits(share_bits.load(Relaxed)),
        };
        let result = if stderr().is_terminal() {
            progress::show(label, share, || job(control.progress(&report)))
        } else {
            job(control)
        };
        Ok(Timed {
            result: result?,
            seconds: started.elapsed().as_secs_f64(),
        })
    }

    /// Writes a result whole, even if the stop signal has come.
    pub fn deliver<T>(
        &mut self,
        write: impl FnOnce(&mut Printer<Records>) -> std::io::Result<T>,
    ) -> Result<T> {
        let written = signals::while_writing(|| {
            let value = write(&mut self.output)?;
            self.output.flush().map(|()| value)
        });
        unanswered::set(false);
        written.context("cannot write the result")
    }
}

/// Slurm may not hide the other CPUs from a task, so its own count is a limit too.
fn default_threads() -> usize {
    let allowed = std::thread::available_parallelism().map_or(1, usize::from);
    let stated = |variable: &str| {
        std::env::var(variable)
            .ok()?
            .parse()
            .ok()
            .filter(|&cpus: &usize| cpus > 0)
    };
    SLURM_CPU_VARIABLES
        .into_iter()
        .find_map(stated)
        .map_or(allowed, |granted| granted.min(allowed))
}
