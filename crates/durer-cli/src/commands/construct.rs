//! `durer construct`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use durer_core::{Construction, Method, Values};
use durer_formats::{Format, describe, empty_square};

use super::job::{GRID_FORMATS, Job};
use crate::input::Input;
use crate::messages::{note, with_advice};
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
    /// The order, or a file or - (the default) that holds it
    #[arg(value_name = "N")]
    order: Option<PathBuf>,
    /// How to build it [default: matlab, or whatever --kind needs]
    #[arg(long, value_enum)]
    method: Option<MethodName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// As magic(n) in MATLAB and Octave; every order but 2
    Matlab,
    /// Up and to the right; odd orders
    Siamese,
    /// Conway's; orders 6, 10, 14, ...
    Lux,
    /// One border round another; every order but 2
    Bordered,
}

impl Job for Construct {
    const FORMATS: &[Format] = GRID_FORMATS;

    fn run(&self, session: &mut Session) -> Result<Status> {
        let order = Input::new(self.order.as_deref()).order(&session.reading)?;
        // A small empty square stands in for the large one, to carry the rules and word any reason.
        let entry = empty_square(order.min(4), &session.reading).map_err(|cause| anyhow!(cause))?;
        let rules = entry.puzzle.rules();
        if rules.values != Values::Normal || rules.sum.is_some() {
            bail!(
                "construct builds squares of 1 to n²; for other values or sums, use `durer solve {order}`"
            );
        }
        let built = match (self.method, &rules.kinds[..]) {
            (None, kinds) => Construction::of_kinds(order, kinds)
                .map_err(|error| with_advice(error.into(), &entry.puzzle))?,
            (Some(method), []) => Construction::new(order, method.into())?,
            _ => bail!("--kind chooses its own method, so leave out --method"),
        };
        match built {
            Ok(square) => {
                let whole = session.deliver(|output| output.construction(&square, &stopped))?;
                Ok(if whole { Status::Done } else { Status::Stopped })
            }
            Err(reason) => {
                note(format!(
                    "there is no such square: {}",
                    describe(&entry, &reason)
                ));
                Ok(Status::Negative)
            }
        }
    }
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Matlab => Self::Matlab,
            MethodName::Siamese => Self::Siamese,
            MethodName::Lux => Self::Lux,
            MethodName::Bordered => Self::Bordered,
        }
    }
}
