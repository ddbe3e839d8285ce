//! What Python sees. `python/durer/_engine.pyi` has its types.

use std::ffi::OsString;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use durer_core::Value;
use durer_formats::job::{self, Refusal};
use durer_formats::{Format, Printer, ReadOptions};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::call::{Call, KEYWORDS, Reply, input};
use crate::cells::Cells;
use crate::host::{Message, Relay};
use crate::pruning::{Board, Line, PythonRule};
use crate::threads::Threads;
use crate::watch::Watch;

#[pymodule(name = "_engine")]
fn engine(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Job>()?;
    module.add_class::<Board>()?;
    module.add_class::<Line>()?;
    module.add_function(wrap_pyfunction!(draw, module)?)?;
    module.add_function(wrap_pyfunction!(read_values, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)
}

/// A job that has been started. To drop it is to stop it.
#[pyclass(module = "durer._engine")]
struct Job {
    watch: Watch,
    threads: Option<Threads>,
    // A class must be `Sync`, though only one thread at a time ever has it.
    messages: Mutex<Receiver<Message>>,
    /// A list's grids, and the most that may wait.
    grids: Option<(Mutex<Receiver<Cells>>, usize)>,
}

#[pymethods]
impl Job {
    #[new]
    fn start(
        call: &str,
        inputs: Vec<(String, Vec<u8>)>,
        progress: Option<Py<PyAny>>,
        pruning: Option<(String, Py<PyAny>)>,
    ) -> PyResult<Self> {
        let call = Call::parse(call).map_err(value_error)?;
        let (mut request, started) = (call.request(), Instant::now());
        let is_watched = progress.is_some();
        let watch = Watch::new(&request, started, progress);
        if let (job::Job::Bench(bench), Some((name, function))) = (&mut request.job, pruning) {
            let shared = Arc::clone(&watch.shared);
            bench.pruning = Some(Arc::new(PythonRule {
                name,
                function,
                shared,
            }));
        }
        let threads = Threads::new(call.threads);
        let threads = threads.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;

        let (sender, messages) = channel();
        let relay = Relay {
            shared: Arc::clone(&watch.shared),
            started,
            is_watched,
            messages: sender.clone(),
            notes: Mutex::default(),
        };
        let job = move || {
            let reply = call.reading().and_then(|reading| {
                request.reading = reading;
                let response = request.run(inputs.into_iter().map(input).map(Ok), &relay)?;
                call.reply(&request, &response)
            });
            relay.send(reply.unwrap_or_else(Reply::from), Message::Reply);
        };
        threads.start(job, move |message| _ = sender.send(Message::Panic(message)));
        Ok(Self {
            watch,
            threads: Some(threads),
            messages: Mutex::new(messages),
            grids: None,
        })
    }

    /// Waits for the next reply. A list has one before its grids, and one after them.
    fn reply(&mut self, py: Python) -> PyResult<Reply> {
        let fault = match self.watch.receive(py, own(&mut self.messages))? {
            Some(Message::List(reply, grids, most)) => {
                self.grids = Some((Mutex::new(grids), most));
                return Ok(reply);
            }
            Some(Message::Reply(reply)) => {
                if let Some(threads) = self.threads.take() {
                    threads.keep();
                }
                return self.watch.finish(py).map(|()| reply);
            }
            Some(Message::Panic(message)) => message,
            None => "the job has ended".to_owned(),
        };
        Err(PyRuntimeError::new_err(format!(
            "a fault in Durer: {fault}"
        )))
    }

    /// The cells of a list's next grids. There are none only at its end.
    fn grids<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let Some((grids, most)) = &mut self.grids else {
            return Ok(Vec::new());
        };
        let first = self.watch.receive(py, own(grids))?;
        // The search may keep up with this loop, so it needs an end of its own.
        let ready = first.into_iter().chain(own(grids).try_iter().take(*most));
        ready.map(|cells| cells.into_sequence(py)).collect()
    }
}

fn own<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// Draws a JSON puzzle, or one of its solutions, as text or as SVG.
#[pyfunction]
fn draw(puzzle: Vec<u8>, solution: Option<Vec<String>>, as_svg: bool) -> PyResult<String> {
    let entry = input(("the grid".to_owned(), puzzle)).only_puzzle(&ReadOptions::default());
    let entry = entry.map_err(value_error)?;
    let grid = solution.map(|cells| cells.iter().map(|cell| cell.parse()).collect());
    let grid: Option<Vec<Value>> = grid.transpose().map_err(value_error::<durer_core::Error>)?;
    if grid
        .as_ref()
        .is_some_and(|it| it.len() != entry.shape().cells())
    {
        return Err(PyValueError::new_err("the cells do not fit the shape"));
    }
    let format = if as_svg { Format::Svg } else { Format::Text };
    Ok(Printer::to_text(format, KEYWORDS, |printer| match &grid {
        Some(grid) => printer.grid(&entry, grid),
        None => printer.draw_puzzle(&entry, entry.puzzle.clues()),
    })?)
}

/// The values in a file, as the text of a rule.
#[pyfunction]
fn read_values(file: &[u8]) -> String {
    durer_formats::read_values(file)
}

/// Runs the `durer` command, and returns its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| durer_cli::run(arguments))
}

fn value_error<E: Into<Refusal>>(refusal: E) -> PyErr {
    PyValueError::new_err(refusal.into().worded(KEYWORDS))
}
