//! `durer construct`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use durer_core::{Classic, Construction};
use durer_formats::{Format, why_no_construction};

use super::job::{GRID_FORMATS, Job, inputs};
use crate::messages::{FLAGS, note, with_advice};
use crate::options::{Takes, described};
use crate::session::Session;
use crate::signals::stopped;
use crate::status::Status;

/// Build one square without search
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  durer construct 4
  durer construct 14 --method lux --format csv
  durer construct 9 --kind pandiagonal")]
pub struct Construct {
    /// An order, or a file or - (the default) that holds some
    #[arg(value_name = "N")]
    orders: Vec<PathBuf>,
    /// How to build it [default: matlab, or whatever --kind needs]
    #[arg(long, value_parser = described(Classic::ALL, method_help))]
    method: Option<Classic>,
}

fn method_help(method: Classic) -> Option<&'static str> {
    match method {
        Classic::Matlab => Some("As magic(n) in MATLAB and Octave; every order but 2"),
        Classic::Siamese => Some("Up and to the right; odd orders"),
        Classic::Lux => Some("Conway's; orders 6, 10, 14, ..."),
        Classic::Bordered => Some("One border round another; every order but 2"),
    }
}

impl Job for Construct {
    const FORMATS: &[Format] = GRID_FORMATS;
    const TAKES: Takes = Takes::Orders;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let mut orders = Vec::new();
        for input in inputs(&self.orders, &session.reading) {
            orders.extend(input.orders(&session.reading)?);
        }
        let mut highest = Status::Done;
        for order in orders {
            highest = highest.max(self.construct(order, session)?);
            if highest == Status::Stopped {
                break;
            }
        }
        Ok(highest)
    }
}

impl Construct {
    fn construct(&self, order: usize, session: &mut Session) -> Result<Status> {
        let mut rules = session.reading.rules();
        // A reason names the first kind that fails, which should not depend on their order.
        rules.kinds.sort_unstable();
        let built = match self.method {
            None => Construction::of_kinds(order, &rules.kinds),
            Some(method) if rules.kinds.is_empty() => Construction::new(order, method),
            Some(_) => bail!("--kind chooses its own method, so leave out --method"),
        };
        match built.map_err(|error| with_advice(error.into(), None))? {
            Ok(square) => {
                let whole = session.deliver(|output| output.construction(&square, &stopped))?;
                Ok(if whole { Status::Done } else { Status::Stopped })
            }
            Err(reason) => {
                let reason = why_no_construction(order, &reason).worded(FLAGS);
                note(format!("there is no such square: {reason}"));
                Ok(Status::Negative)
            }
        }
    }
}
