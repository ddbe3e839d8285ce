//! What Python asks for, as `python/durer/_request.py` writes it, and what comes back.

use std::sync::mpsc::Receiver;

use durer_core::Value;
use serde::Deserialize;

use crate::reading::Reading;

#[derive(Deserialize)]
pub(crate) struct Request {
    #[serde(flatten)]
    pub call: Call,
    #[serde(flatten)]
    pub reading: Reading,
    pub strategy: Option<String>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub threads: usize,
    pub time_limit: Option<f64>,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub(crate) enum Call {
    Solve {
        first: bool,
    },
    Count,
    Solutions {
        distinct: bool,
        sorted: bool,
        random: bool,
    },
    Check,
    Construct {
        order: usize,
        method: Option<String>,
    },
    Explain,
    Generate(Generate),
    Estimate {
        samples: Option<u64>,
    },
    Bench(Bench),
}

#[derive(Deserialize)]
pub(crate) struct Generate {
    pub count: usize,
    pub difficulty: Vec<String>,
    pub clues: Option<usize>,
    pub algebra: bool,
    pub steps: bool,
}

#[derive(Deserialize)]
pub(crate) struct Bench {
    pub strategies: Vec<String>,
    pub task: String,
    pub runs: u32,
    /// On each run, in seconds.
    pub cap: Option<f64>,
    pub node_limit: Option<u64>,
    pub profile: bool,
}

/// What a job sends back. A list sends its reply first, and its end after its grids.
pub(crate) enum Message {
    Reply(String),
    List(String, Receiver<Cells>),
    ListEnded { is_whole: bool },
    Refusal(String),
    Panic(String),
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

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Values(values) => values.len(),
        }
    }
}
