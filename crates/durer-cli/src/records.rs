//! Standard output in whole records, so that a run that is cut short ends on a whole result.
//!
//! A pipe takes a short write whole or not at all. So records go out in short batches, and the
//! process may end at any time. A longer record holds the end of the process off until it is out.

use std::io::{self, Write, stdout};
use std::sync::{LazyLock, MutexGuard};

use crate::signals::{hold_off_exit, stopped, while_writing};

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

    /// Writes whole records straight from a text, in which they end at these places. Returns how
    /// many were written, which is fewer than all only after the stop signal.
    pub fn write_records(&mut self, text: &[u8], ends: &[usize]) -> io::Result<usize> {
        self.flush()?;
        let (mut start, mut written) = (0, 0);
        let room = if may_block() {
            LONGEST_BATCH
        } else {
            BUFFER_BYTES
        };
        while written < ends.len() && !stopped() {
            let fitting = ends[written..]
                .iter()
                .take_while(|&&end| end <= start + room);
            written += fitting.count().max(1);
            let batch = &text[start..ends[written - 1]];
            let _open_record = (batch.len() > LONGEST_BATCH).then(hold_off_exit);
            write_now(batch)?;
            start += batch.len();
        }
        Ok(written)
    }

    fn send_long_record(&mut self) -> io::Result<()> {
        self.open_record.get_or_insert_with(hold_off_exit);
        self.send(self.buffer.len())
    }

    fn send(&mut self, length: usize) -> io::Result<()> {
        let sent = write_now(&self.buffer[..length]);
        self.buffer.drain(..length);
        self.batch = 0;
        sent
    }
}

/// Whether a reader could hold a write up. Only a file, or a device such as the null one, can seek.
fn may_block() -> bool {
    static MAY_BLOCK: LazyLock<bool> = LazyLock::new(|| {
        #[cfg(unix)]
        if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&stdout()).try_clone_to_owned() {
            let mut out = std::fs::File::from(descriptor);
            return io::IsTerminal::is_terminal(&out)
                || io::Seek::stream_position(&mut out).is_err();
        }
        true
    });
    *MAY_BLOCK
}

fn write_now(bytes: &[u8]) -> io::Result<()> {
    while_writing(|| {
        let mut out = stdout().lock();
        out.write_all(bytes)?;
        out.flush()
    })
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
