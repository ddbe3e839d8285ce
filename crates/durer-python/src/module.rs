//! What Python sees. `python/durer/_engine.pyi` has its types.

use std::ffi::OsString;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use durer_core::Value;
use durer_formats::{Format, Printer, ReadOptions};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::jobs::{MOST_WAITING_CELLS, duration};
use crate::protocol::{Call, Cells, Message, Request};
use crate::reading::Input;
use crate::threads::Threads;

/// The longest wait between two looks for Ctrl-C, and the shortest between two reports of progress.
const WATCH_PERIOD: Duration = Duration::from_millis(100);
/// After the time limit, a job has this long to say what it knows. Then the call leaves it behind.
const GRACE: Duration = Duration::from_secs(1);
const TOO_LATE: &str = "the time limit came before the end";

#[pymodule(name = "_engine")]
fn engine(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Job>()?;
    module.add_function(wrap_pyfunction!(draw, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)
}

/// What a job's threads share with the thread that waits for it.
#[derive(Default)]
struct Shared {
    is_stopped: AtomicBool,
    share_bits: AtomicU64,
}

/// Waits without the GIL, and meanwhile minds the signals, the time limit and the progress.
struct Watch {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
    /// Whether it is worth any wait, since it has work to hand over after a stop.
    is_awaited: bool,
    process: u32,
    progress: Option<Py<PyAny>>,
    reported: Instant,
}

impl Watch {
    /// `None` once nothing more can come. After an exception, the job ends in its own time.
    fn receive<T: Send>(&mut self, py: Python, from: &mut Receiver<T>) -> PyResult<Option<T>> {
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
                    return Err(PyTimeoutError::new_err(TOO_LATE));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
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

/// A job that has been started. To drop it is to stop it.
#[pyclass(module = "durer._engine")]
struct Job {
    watch: Watch,
    threads: Option<Threads>,
    // A class must be `Sync`, though only one thread at a time ever has it.
    channels: Mutex<Channels>,
}

struct Channels {
    messages: Receiver<Message>,
    grids: Option<Receiver<Cells>>,
}

#[pymethods]
impl Job {
    #[new]
    fn start(
        request: &str,
        inputs: Vec<(String, Vec<u8>)>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let request: Request = serde_json::from_str(request).map_err(value_error)?;
        let limit = request
            .time_limit
            .map(duration)
            .transpose()
            .map_err(value_error)?;
        let watch = Watch {
            shared: Arc::default(),
            deadline: limit.and_then(|limit| Instant::now().checked_add(limit)),
            is_awaited: matches!(request.call, Call::Generate(_)),
            process: std::process::id(),
            progress,
            reported: Instant::now(),
        };
        let threads = Threads::new(request.threads);
        let threads = threads.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let inputs: Vec<Input> = inputs
            .into_iter()
            .map(|(name, bytes)| Input { name, bytes })
            .collect();

        let (sender, messages) = channel();
        // No one is left to tell if the caller has gone.
        let send = move |message| drop(sender.send(message));
        let (shared, wants_progress) = (Arc::clone(&watch.shared), watch.progress.is_some());
        let send_panic = send.clone();
        let job = move || {
            let is_stopped = || shared.is_stopped.load(Relaxed);
            let progress = |share: f64| shared.share_bits.store(share.to_bits(), Relaxed);
            let progress = wants_progress.then_some(&progress as _);
            let last = request.run(&inputs, &is_stopped, progress, &send);
            send(last.unwrap_or_else(Message::Refusal));
        };
        threads.start(job, move |message| send_panic(Message::Panic(message)));
        Ok(Self {
            watch,
            threads: Some(threads),
            channels: Mutex::new(Channels {
                messages,
                grids: None,
            }),
        })
    }

    /// Waits for the reply. At the end of a list, it is empty.
    fn reply(&mut self, py: Python) -> PyResult<String> {
        let channels = self
            .channels
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let message = self.watch.receive(py, &mut channels.messages)?;
        if let Some(Message::List(reply, grids)) = message {
            channels.grids = Some(grids);
            return Ok(reply);
        }
        if let Some(threads) = self.threads.take() {
            threads.keep();
        }
        let reply = match message {
            Some(Message::Reply(reply)) => reply,
            Some(Message::Refusal(cause)) => return Err(value_error(cause)),
            Some(Message::ListEnded { is_whole: false }) => {
                return Err(PyTimeoutError::new_err(TOO_LATE));
            }
            Some(Message::Panic(message)) => {
                return Err(PyRuntimeError::new_err(format!(
                    "a fault in Durer: {message}"
                )));
            }
            _ => String::new(),
        };
        if !self.watch.shared.is_stopped.load(Relaxed) {
            self.watch.report(py, 1.0)?;
        }
        Ok(reply)
    }

    /// The cells of a list's next grids. There are none only at its end.
    fn grids<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let channels = self
            .channels
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let Some(grids) = &mut channels.grids else {
            return Ok(Vec::new());
        };
        let Some(first) = self.watch.receive(py, grids)? else {
            return self.reply(py).map(|_| Vec::new());
        };
        // The search may keep up with this loop, so it needs an end of its own.
        let most = MOST_WAITING_CELLS / first.len();
        let ready = [first].into_iter().chain(grids.try_iter().take(most));
        let sequence = |grid| match grid {
            Cells::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
            Cells::Values(values) => {
                Ok(PyTuple::new(py, values.into_iter().map(Number))?.into_any())
            }
        };
        ready.map(sequence).collect()
    }
}

/// An `int`, or else a `Fraction`.
struct Number(Value);

impl<'py> IntoPyObject<'py> for Number {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.as_integer() {
            Some(integer) => Ok(integer.into_pyobject(py)?.into_any()),
            None => py
                .import("fractions")?
                .call_method1("Fraction", (self.0.to_string(),)),
        }
    }
}

/// Draws a JSON puzzle, or one of its solutions, as text or as SVG.
#[pyfunction]
fn draw(puzzle: Vec<u8>, solution: Option<Vec<String>>, as_svg: bool) -> PyResult<String> {
    let input = Input {
        name: "the grid".to_owned(),
        bytes: puzzle,
    };
    let entry = input
        .only_entry(&ReadOptions::default())
        .map_err(value_error)?;
    let format = if as_svg { Format::Svg } else { Format::Text };
    let mut printer = Printer::new(Vec::new(), format, false);
    if let Some(cells) = solution {
        let grid: Result<Vec<Value>, _> = cells.iter().map(|cell| cell.parse()).collect();
        let grid = grid.map_err(value_error)?;
        if grid.len() != entry.puzzle.shape().cells() {
            return Err(value_error("the cells do not fit the shape"));
        }
        printer.grid(&entry, &grid)?;
    } else {
        printer.draw_puzzle(&entry, entry.puzzle.clues())?;
    }
    printer.finish()?;
    Ok(String::from_utf8_lossy(printer.get_mut()).into_owned())
}

/// Runs the `durer` command, and returns its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| durer_cli::run(arguments))
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
