//! Spreads work over the current rayon pool, as one flat job for each worker.
//!
//! Rayon's iterators split by recursion, and a thread that waits inside one runs other jobs on top
//! of its own stack. With many threads those frames pile up. Here no job ever waits for another.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The bytes that all the workers together may hold in state of their own: 1 GiB.
const WORKING_MEMORY: u64 = 1 << 30;

/// How many workers to use if each holds about this many bytes: one a thread, while memory allows.
pub(crate) fn workers(bytes_each: u64) -> usize {
    (WORKING_MEMORY / bytes_each.max(1)).clamp(1, rayon::current_num_threads() as u64) as usize
}

/// One thread's share of that memory.
pub(crate) fn bytes_per_thread() -> u64 {
    WORKING_MEMORY / rayon::current_num_threads() as u64
}

/// A worker's panic is passed on when its scope ends, so a poisoned lock need not add another.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job` once for each worker. The calling thread is one of them.
pub(crate) fn run(workers: usize, job: &(dyn Fn() + Sync)) {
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
    map_with(workers, items, || (), |(), item| job(item))
}

/// Like `map`, where each worker that gets an item first makes a `tool` of its own.
pub(crate) fn map_with<T, S, R: Send>(
    workers: usize,
    items: impl Iterator<Item = T> + Send,
    tool: impl Fn() -> S + Sync,
    job: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let (_, most_items) = items.size_hint();
    let queue = Mutex::new(items.enumerate());
    let next = || lock(&queue).next();
    let results = Mutex::new(Vec::new());
    run(
        most_items.map_or(workers, |most| most.min(workers)),
        &|| {
            let mut own = None;
            while let Some((index, item)) = next() {
                let result = job(own.get_or_insert_with(&tool), item);
                lock(&results).push((index, result));
            }
        },
    );
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_cached_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
