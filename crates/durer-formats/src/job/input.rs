//! What a job is given to work on, and the puzzles in it.

use std::ops::ControlFlow;

use durer_core::{NamedShape, Shape};

use super::refusal::Refusal;
use crate::advice::{Remark, Setting};
use crate::entry::Entry;
use crate::read::{Orders, ReadOptions, empty_puzzle, read_each, read_orders};

/// One argument of a job. A name is for messages.
#[derive(Debug)]
pub enum Input {
    /// The empty square of an order.
    Order(usize),
    /// An empty shape.
    Shape(NamedShape),
    /// The name and the bytes of a file or a text, which may hold many puzzles.
    Bytes(String, Vec<u8>),
    /// A name, and puzzles that the front end has read itself.
    Entries(String, Vec<Entry>),
}

impl Input {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Order(order) => format!("order {order}"),
            Self::Shape(name) => name.to_string(),
            Self::Bytes(name, _) | Self::Entries(name, _) => name.clone(),
        }
    }

    /// Gives the puzzles to `sink` one at a time, until it breaks.
    pub(super) fn for_each(
        self,
        options: &ReadOptions,
        mut sink: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let empty = |shape| empty_puzzle(shape, options).map_err(Refusal::Invalid);
        let entries = match self {
            Self::Order(order) => vec![empty(Shape::square(order)?)?],
            Self::Shape(name) => vec![empty(Shape::named(name)?)?],
            Self::Bytes(name, bytes) => return Ok(read_each(&name, &bytes, options, sink)?),
            Self::Entries(_, entries) => entries,
        };
        let _ = entries.into_iter().try_for_each(&mut sink);
        Ok(())
    }

    /// Its one puzzle, for a job that takes no more.
    pub fn only_puzzle(self, options: &ReadOptions) -> Result<Entry, Refusal> {
        let name = self.name();
        let (mut first, mut puzzles) = (None, 0);
        self.for_each(options, |entry| {
            first.get_or_insert(entry);
            puzzles += 1;
            ControlFlow::Continue(())
        })?;
        first.filter(|_| puzzles == 1).ok_or_else(|| {
            let cause = Remark::from(format!("{name} holds {puzzles} puzzles, and not just one"));
            let lines = Setting::Lines("FIRST-LAST".to_owned());
            Refusal::Invalid(cause.advising("to choose one", lines))
        })
    }

    /// The orders that it holds alone.
    pub(super) fn orders(self, options: &ReadOptions) -> Result<Orders, Refusal> {
        let order = match self {
            Self::Order(order) => order,
            Self::Shape(NamedShape::Rectangle { rows, columns }) if rows == columns => rows,
            Self::Bytes(name, bytes) => return Ok(read_orders(&name, &bytes, options)?),
            Self::Shape(_) | Self::Entries(..) => {
                let cause = Remark::from("only squares are constructed");
                return Err(Refusal::Invalid(
                    cause.advising_job("for another shape", "solve"),
                ));
            }
        };
        Ok(Orders {
            orders: vec![order],
            remark: None,
        })
    }
}
