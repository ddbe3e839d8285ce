//! The files of `solve --certificate`. Neither has its name until both are whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use durer_core::{Certificate, ProofError, Solved, Uniqueness, Value};

use super::context::Context;
use super::host::Event;
use super::refusal::Refusal;
use super::response::Status;
use crate::entry::Entry;
use crate::text::printable;

const MODEL: &str = "puzzle.opb";
const PROOF: &str = "proof.pbp";

pub(super) struct CertificateFolder<'a>(&'a Path);

impl<'a> CertificateFolder<'a> {
    /// Removes any earlier certificate, which could be taken for this puzzle's.
    pub(super) fn prepare(path: &'a Path, context: &Context) -> Result<Self, Refusal> {
        if context.reading.extreme.is_some() {
            let cause = "it cannot prove a `min` or a `max`; rule the better sums out with a rule such as `S < 120`";
            return Err(Refusal::of_option("certificate", cause));
        }
        let folder = Self(path);
        let remove = |name| match fs::remove_file(path.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            result => result,
        };
        let cleared =
            fs::create_dir_all(path).and_then(|()| [PROOF, MODEL].into_iter().try_for_each(remove));
        cleared.map_err(|error| Refusal::of_option("certificate", folder.unwritable(&error)))?;
        Ok(folder)
    }

    /// Tells the user what came of it, and returns how that ends the job.
    pub(super) fn certify(&self, entry: &Entry, outcome: &Solved, context: &Context) -> Status {
        let without = |cause: &str, status| {
            context.note(format!("no certificate was written, since {cause}"));
            status
        };
        let known = match outcome {
            Solved::Impossible(_) => None,
            Solved::Stopped => return without("there is no verdict", Status::Stopped),
            Solved::Found(solution) => match solution.uniqueness {
                Uniqueness::Unique => Some(&solution.grid[..]),
                Uniqueness::Unsettled => {
                    return without("the solution is not known to be the only one", Status::Done);
                }
                _ => return without("there are several solutions", Status::Done),
            },
        };
        let cause = match self.write(entry, known, context) {
            Ok(()) => {
                let [model, proof] = [MODEL, PROOF].map(|name| shown(&self.0.join(name)));
                context.note(format!(
                    "to check the certificate, run `veripb {model} {proof}`"
                ));
                return Status::Done;
            }
            Err(ProofError::Stopped) => {
                return without("the stop came before its proof was done", Status::Stopped);
            }
            Err(ProofError::Write(error)) => self.unwritable(&error),
            Err(ProofError::Refused(error)) => error.to_string(),
            Err(_) => {
                "internal fault: the proof contradicts the verdict; please report this puzzle"
                    .to_owned()
            }
        };
        let refusal = Refusal::from(format!("no certificate was written: {cause}"));
        context.tell(Event::Skipped(&refusal));
        refusal.status()
    }

    fn write(
        &self,
        entry: &Entry,
        known: Option<&[Value]>,
        context: &Context,
    ) -> Result<(), ProofError> {
        let label = match known {
            Some(_) => "proving that the solution is unique",
            None => "proving that there is no solution",
        };
        let [model, proof] =
            [MODEL, PROOF].map(|name| Draft(self.0.join(format!("{name}.partial"))));
        context.work(label, |control| {
            let name = |line| printable(&entry.line_name(line));
            let certificate = Certificate::new(&entry.puzzle, known, &name, &control)?;
            model.write(|out| Ok(certificate.model().write(out)?))?;
            proof.write(|out| certificate.prove(out, &control))
        })?;
        Ok(model.finish().and_then(|()| proof.finish())?)
    }

    fn unwritable(&self, error: &io::Error) -> String {
        format!("cannot write in {}: {error}", shown(self.0))
    }
}

/// A file that is removed unless it is finished.
struct Draft(PathBuf);

impl Draft {
    fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), ProofError>,
    ) -> Result<(), ProofError> {
        let mut out = BufWriter::new(File::create(&self.0)?);
        write(&mut out)?;
        Ok(out.flush()?)
    }

    fn finish(self) -> io::Result<()> {
        fs::rename(&self.0, self.0.with_extension(""))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // It may have been renamed, or never made.
        let _ = fs::remove_file(&self.0);
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
