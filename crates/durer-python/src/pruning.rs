//! A pruning rule that is a Python function, and the board as that function sees it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use durer_core::{BoardView, PruningRule, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::cells::Number;
use crate::watch::Shared;

pub(crate) struct PythonRule {
    pub name: String,
    pub function: Py<PyAny>,
    pub shared: Arc<Shared>,
}

impl PruningRule for PythonRule {
    fn name(&self) -> &str {
        &self.name
    }

    fn admits(&self, board: &BoardView, cell: usize) -> bool {
        // Once the job is stopped, its caller may have gone, and the interpreter too.
        if self.shared.is_stopped.load(Relaxed) {
            return true;
        }
        let board = Board::new(board);
        let answer = Python::attach(|py| {
            let answer = self.function.bind(py).call1((board, cell))?;
            // A function that lacks its `return` would cut every branch.
            if answer.is_none() {
                return Err(PyTypeError::new_err(
                    "a pruning rule must return True or False",
                ));
            }
            answer.is_truthy()
        });
        answer.unwrap_or_else(|exception| {
            self.shared.exception.get_or_init(|| exception);
            self.shared.is_stopped.store(true, Relaxed);
            true
        })
    }
}

/// A board during a search. It is a copy, so a rule may keep it.
#[pyclass(module = "durer", frozen)]
pub(crate) struct Board {
    /// Each cell's value in reading order, or None while it is open.
    #[pyo3(get)]
    cells: Vec<Option<Number>>,
    /// The values that can still be placed, each once, in ascending order.
    #[pyo3(get)]
    unused: Vec<Number>,
    copies: Vec<usize>,
    /// The lines whose sum is known.
    #[pyo3(get)]
    lines: Vec<Line>,
}

/// What is left of a line.
#[pyclass(module = "durer", frozen, get_all)]
#[derive(Clone)]
pub(crate) struct Line {
    /// Its cells, as places in `Board.cells`.
    cells: Vec<usize>,
    /// How many of them are open.
    open: usize,
    /// What those must add up to.
    rest: Number,
}

impl Board {
    fn new(board: &BoardView) -> Self {
        let number = |whole: i64| {
            let value = Value::fraction(whole.into(), board.scale().into());
            Number(value.expect("a whole number over the scale is a value"))
        };
        let lines = board.lines().map(|(state, cells)| Line {
            cells: cells.to_vec(),
            open: state.open,
            rest: number(state.rest),
        });
        Self {
            cells: Vec::from_iter((0..board.cells()).map(|cell| board.value(cell).map(number))),
            unused: board.unused().map(number).collect(),
            copies: board.unused().map(|it| board.copies_left(it)).collect(),
            lines: lines.collect(),
        }
    }
}

#[pymethods]
impl Board {
    /// How many more times a value can be placed. With repeats, that is more than there are cells.
    fn copies_left(&self, value: &Bound<PyAny>) -> PyResult<usize> {
        let value: Option<Value> = value.str()?.to_str()?.parse().ok();
        let place = self
            .unused
            .iter()
            .position(|unused| Some(unused.0) == value);
        Ok(place.map_or(0, |place| self.copies[place]))
    }

    /// Those of `lines` that hold a cell.
    fn lines_through(&self, cell: usize) -> Vec<Line> {
        let lines = self.lines.iter().filter(|line| line.cells.contains(&cell));
        lines.cloned().collect()
    }
}
