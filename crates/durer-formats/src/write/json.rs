//! Writes a result as one line of JSON.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::advice::{Naming, Remark};

/// The serializer writes a token at a time, and this gathers them for the caller's writer.
const BUFFER_BYTES: usize = 1000;

pub(super) fn write_line(out: impl Write, result: &impl Serialize) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, out);
    serde_json::to_writer(&mut buffer, result)?;
    buffer.write_all(b"\n")?;
    // Unlike `flush`, this leaves it to the caller when to flush the writer itself.
    buffer.into_inner()?;
    Ok(())
}

/// Fixes the words of a result's reason, and adds the caller's own `advice` to them.
pub(super) fn word_reason(reason: &mut Option<Remark>, naming: Naming, advice: &str) {
    if let Some(reason) = reason {
        *reason = Remark::from(reason.worded(naming) + advice);
    }
}
