//! The threads of one job.
//!
//! Jobs share no pool, so a long one never keeps another Python thread's waiting. The last pool is
//! kept for the next job, since starting threads takes longer than a small puzzle.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// As deep as a main thread's, since some searches recurse.
const STACK_BYTES: usize = 8 << 20;

static SPARE: Mutex<Option<Threads>> = Mutex::new(None);

pub(crate) struct Threads {
    pool: ThreadPool,
    /// As it was asked for: 0 is one for each CPU.
    count: usize,
    process: u32,
}

impl Threads {
    pub(crate) fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        let process = std::process::id();
        match SPARE.try_lock().ok().and_then(|mut spare| spare.take()) {
            // After a fork, its threads are gone, and may have left their locks held.
            Some(spare) if spare.process != process => std::mem::forget(spare),
            Some(spare) if spare.count == count => return Ok(spare),
            _ => {}
        }
        let builder = ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        Ok(Self {
            pool: builder.num_threads(count).build()?,
            count,
            process,
        })
    }

    /// Returns at once. If the job panics, `on_panic` gets the message.
    pub(crate) fn start(
        &self,
        job: impl FnOnce() + Send + 'static,
        on_panic: impl FnOnce(String) + Send + 'static,
    ) {
        self.pool.spawn(|| {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(job)) {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                let message = formatted.or(panic.downcast_ref::<&str>().copied());
                on_panic(message.unwrap_or("no message").to_owned());
            }
        });
    }

    /// Only for threads whose job has ended.
    pub(crate) fn keep(self) {
        if let Ok(mut spare) = SPARE.try_lock() {
            *spare = Some(self);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_panic_on_any_thread_is_reported_and_the_threads_work_on() {
        let (sender, receiver) = channel();
        let (fault, result) = (sender.clone(), sender);
        let threads = Threads::new(2).unwrap();
        threads.start(
            || rayon::scope(|scope| scope.spawn(|_| panic!("cell {}", 7))),
            move |message| fault.send(message).unwrap(),
        );
        assert_eq!(receiver.recv().unwrap(), "cell 7");

        threads.keep();
        let count = move || {
            result
                .send(rayon::current_num_threads().to_string())
                .unwrap()
        };
        Threads::new(2).unwrap().start(count, drop);
        assert_eq!(receiver.recv().unwrap(), "2");
    }
}
