//! Values and grids on their way to Python.

use durer_core::Value;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

/// An `int`, or else a `Fraction`.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub Value);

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

/// A listed grid. Most fit in bytes, which Python takes whole and reads as a sequence of ints.
pub(crate) enum Cells {
    Bytes(Vec<u8>),
    Values(Vec<Value>),
}

impl Cells {
    pub(crate) fn new(grid: Vec<Value>) -> Self {
        let mut bytes = Vec::with_capacity(grid.len());
        for value in &grid {
            match value.as_integer().map(u8::try_from) {
                Some(Ok(byte)) => bytes.push(byte),
                _ => return Self::Values(grid),
            }
        }
        Self::Bytes(bytes)
    }

    pub(crate) fn into_sequence(self, py: Python) -> PyResult<Bound<PyAny>> {
        Ok(match self {
            Self::Bytes(bytes) => PyBytes::new(py, &bytes).into_any(),
            Self::Values(values) => PyTuple::new(py, values.into_iter().map(Number))?.into_any(),
        })
    }
}
