//! Standard output in whole records, so that a run that is cut short ends on a whole result.
//!
//! A pipe takes a short write whole or not at all. So records go out in short batches, and the
//! process may end at any time. A longer record holds the end of the process off until it is out.

use std::io::{self, Write, stdout};
use std::sync::MutexGuard;

use crate::signals::{hold_off_exit, while_writing};

/// `PIPE_BUF`: the longest write that is short.
const LONGEST_BATCH: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };
/// A record that outgrows this is written as it comes.
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Default)]
pub struct Records {
    buffer: Vec<u8>,
    /// The buffer starts with this many bytes of whole records.
    batch: usize,
    /// Held while a part of the current record is out.
    open_record: Option<MutexGuard<'static, ()>>,
}

impl Records {
    /// Says that all that was written so far is whole records.
    pub fn end_record(&mut self) -> io::Result<()> {
        if self.buffer.len() > LONGEST_BATCH {
            self.send(self.batch)?;
        }
        if self.buffer.len() > LONGEST_BATCH || self.open_record.is_some() {
            self.send_long_record()?;
            self.open_record = None;
        }
        self.batch = self.buffer.len();
        Ok(())
    }

    fn send_long_record(&mut self) -> io::Result<()> {
        self.open_record.get_or_insert_with(hold_off_exit);
        self.send(self.buffer.len())
    }

    fn send(&mut self, length: usize) -> io::Result<()> {
        let sent = while_writing(|| {
            stdout()
                .write_all(&self.buffer[..length])
                .and_then(|()| stdout().flush())
        });
        self.buffer.drain(..length);
        self.batch = 0;
        sent
    }
}

impl Write for Records {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() > BUFFER_BYTES {
            self.send_long_record()?;
        }
        Ok(bytes.len())
    }

    /// Also ends the record.
    fn flush(&mut self) -> io::Result<()> {
        self.end_record()?;
        self.send(self.batch)
    }
}
