mod workers;

pub(crate) use workers::{map, run, workers};
