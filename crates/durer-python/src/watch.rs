//! The Python thread's wait for a job.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use durer_formats::job::Request;
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;

/// The longest wait between two looks for Ctrl-C, and the shortest between two reports of progress.
const WATCH_PERIOD: Duration = Duration::from_millis(100);
/// After the time limit, a job has this long to say what it knows. Then the call leaves it behind.
const GRACE: Duration = Duration::from_secs(1);

/// What a job's threads share with the thread that waits for it.
#[derive(Default)]
pub(crate) struct Shared {
    pub is_stopped: AtomicBool,
    pub share_bits: AtomicU64,
    /// The first exception from a pruning rule.
    pub exception: OnceLock<PyErr>,
}

/// Waits without the GIL, and meanwhile minds the signals, the time limit and the progress.
pub(crate) struct Watch {
    pub shared: Arc<Shared>,
    deadline: Option<Instant>,
    /// Whether it is worth any wait, since it has work to hand over after a stop.
    is_awaited: bool,
    process: u32,
    progress: Option<Py<PyAny>>,
    reported: Instant,
}

impl Watch {
    pub(crate) fn new(request: &Request, started: Instant, progress: Option<Py<PyAny>>) -> Self {
        Self {
            shared: Arc::default(),
            deadline: request.deadline().and_then(|it| started.checked_add(it)),
            is_awaited: request.job.outlasts_a_stop(),
            process: std::process::id(),
            progress,
            reported: started,
        }
    }

    /// `None` once nothing more can come. After an exception, the job ends in its own time.
    pub(crate) fn receive<T: Send>(
        &mut self,
        py: Python,
        from: &mut Receiver<T>,
    ) -> PyResult<Option<T>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "this search was started before a fork, and its threads are in the other process",
            ));
        }
        loop {
            let wait = self.look(py).inspect_err(|_| self.stop())?;
            let from = &mut *from;
            match py.detach(move || from.recv_timeout(wait)) {
                Ok(item) => return Ok(Some(item)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) if self.is_overdue() => {
                    return Err(PyTimeoutError::new_err(
                        "the time limit came before the end",
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// After the job's last reply, raises any exception from its rule, or reports it as done.
    pub(crate) fn finish(&mut self, py: Python) -> PyResult<()> {
        match self.shared.exception.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None if self.shared.is_stopped.load(Relaxed) => Ok(()),
            None => self.report(py, 1.0),
        }
    }

    fn is_overdue(&self) -> bool {
        !self.is_awaited && self.deadline.is_some_and(|it| it.elapsed() > GRACE)
    }

    /// Returns the time until the next look.
    fn look(&mut self, py: Python) -> PyResult<Duration> {
        py.check_signals()?;
        if self.reported.elapsed() >= WATCH_PERIOD {
            self.report(py, f64::from_bits(self.shared.share_bits.load(Relaxed)))?;
        }
        let Some(deadline) = self.deadline else {
            return Ok(WATCH_PERIOD);
        };
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            self.stop();
            return Ok(WATCH_PERIOD);
        }
        Ok(left.min(WATCH_PERIOD))
    }

    fn report(&mut self, py: Python, share: f64) -> PyResult<()> {
        if let Some(progress) = &self.progress {
            progress.call1(py, (share,))?;
        }
        self.reported = Instant::now();
        Ok(())
    }

    fn stop(&self) {
        self.shared.is_stopped.store(true, Relaxed);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.stop();
    }
}
