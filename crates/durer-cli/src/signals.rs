//! The stop signal: Ctrl-C and its kin, or the time limit.
//!
//! A job notices the signal, says what it knows and returns. A watchdog ends the process only if
//! the job is stuck, as on a read that never returns, and never in the middle of a record.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use durer_formats::job::Status;
use signal_hook::consts::{SIGINT, SIGTERM};

/// After the signal, a job may work this long,
const GRACE: Duration = Duration::from_millis(800);
/// and besides wait this long for a slow reader or disk.
const WRITING_GRACE: Duration = Duration::from_secs(8);
const WATCH_PERIOD: Duration = Duration::from_millis(20);

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WRITING: AtomicBool = AtomicBool::new(false);
/// The watchdog takes this lock to end the process.
static EXIT: Mutex<()> = Mutex::new(());

pub fn stopped() -> bool {
    STOP.load(SeqCst)
}

/// From now on, signals and the end of `limit` stop the job. If it is stuck, `give_up` runs last.
/// A job that `is_awaited` has as long for its work as any other has for its writing.
pub fn watch(limit: Option<Duration>, is_awaited: bool, give_up: fn()) -> io::Result<()> {
    WRITING.store(is_awaited, SeqCst);
    let stops = stop_signals().into_iter().map(|signal| (signal, &STOP));
    for (signal, flag) in [(SIGINT, &CTRL_C)].into_iter().chain(stops) {
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
    let watchdog = std::thread::Builder::new().spawn(move || {
        wait_for_stop(deadline);
        wait_out_grace();
        let _no_record_is_open = hold_off_exit();
        give_up();
        pass_on_ctrl_c();
        std::process::exit(Status::Stopped as i32);
    });
    watchdog.map(drop)
}

/// Ends the process by Ctrl-C's signal, if that came. Only then does a shell stop its loop.
pub fn pass_on_ctrl_c() {
    if CTRL_C.load(SeqCst) {
        // If that fails, the exit status still tells of the stop.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Runs a write, which gets the longer grace.
pub fn while_writing<T>(write: impl FnOnce() -> T) -> T {
    let before = WRITING.swap(true, SeqCst);
    let result = write();
    WRITING.store(before, SeqCst);
    result
}

/// The watchdog waits for as long as the result is kept.
pub fn hold_off_exit() -> MutexGuard<'static, ()> {
    EXIT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_for_stop(deadline: Option<Instant>) {
    while !stopped() {
        let left = deadline.map_or(WATCH_PERIOD, |deadline| {
            deadline.saturating_duration_since(Instant::now())
        });
        if left.is_zero() {
            STOP.store(true, SeqCst);
        }
        std::thread::sleep(left.min(WATCH_PERIOD));
    }
}

fn wait_out_grace() {
    let (mut working, mut writing) = (Duration::ZERO, Duration::ZERO);
    while working < GRACE && writing < WRITING_GRACE {
        std::thread::sleep(WATCH_PERIOD);
        if WRITING.load(SeqCst) {
            writing += WATCH_PERIOD;
        } else {
            working += WATCH_PERIOD;
        }
    }
}

#[cfg(not(unix))]
fn stop_signals() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

/// Schedulers send SIGUSR1 as a warning. `nohup` ignores SIGHUP, and catching it would undo that.
#[cfg(unix)]
fn stop_signals() -> Vec<c_int> {
    use signal_hook::consts::{SIGHUP, SIGUSR1};
    let mut signals = vec![SIGINT, SIGTERM, SIGUSR1];
    if is_ignored(SIGHUP) == Some(false) {
        signals.push(SIGHUP);
    }
    signals
}

/// `None` where the system has no `/proc` to tell.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
