//! Spreads work over the current rayon pool, as one flat job for each worker.
//!
//! Rayon's iterators split by recursion, and a thread that waits inside one runs other jobs on top of
//! its own stack. With many threads those frames pile up. Here no job ever waits for another.

use std::sync::{Mutex, PoisonError};

/// The bytes that all the workers together may hold in state of their own: 1 GiB.
const WORKING_MEMORY: u64 = 1 << 30;

/// How many workers to use if each holds about this many bytes: one a thread, while memory allows.
pub(crate) fn workers(bytes_each: u64) -> usize {
    (WORKING_MEMORY / bytes_each.max(1)).clamp(1, rayon::current_num_threads() as u64) as usize
}

/// Runs `job` once for each worker. The calling thread is one of them.
pub(crate) fn run(workers: usize, job: impl Fn() + Sync) {
    rayon::in_place_scope(|scope| {
        for _ in 1..workers {
            scope.spawn(|_| job());
        }
        job();
    });
}

/// Applies `job` to each item, and gives the results in the items' order.
pub(crate) fn map<T, R: Send>(
    workers: usize,
    items: impl Iterator<Item = T> + Send,
    job: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let most_items = items.size_hint().1.unwrap_or(usize::MAX);
    let queue = Mutex::new(items.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let results = Mutex::new(Vec::new());
    run(workers.min(most_items), || {
        while let Some((index, item)) = next() {
            let result = job(item);
            results
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((index, result));
        }
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
