//! `durer._engine`, the compiled part of the Python package.
//!
//! A request and its result are JSON, which `python/durer` makes from keywords and turns into typed
//! results. A job runs on threads of its own, while the caller waits and watches for Ctrl-C.

#[cfg(feature = "extension")]
mod call;
#[cfg(feature = "extension")]
mod cells;
#[cfg(feature = "extension")]
mod host;
#[cfg(feature = "extension")]
mod module;
#[cfg(feature = "extension")]
mod pruning;
#[cfg(any(test, feature = "extension"))]
mod threads;
#[cfg(feature = "extension")]
mod watch;

#[cfg(all(feature = "extension", panic = "abort"))]
compile_error!("a panic would end the interpreter; build with `--profile python`");
