//! The engine of Durer's web page: one function, from a request in JSON to its reply.
//!
//! It holds no puzzle logic and no state. `web/src/engine/protocol.ts` has the same messages as
//! types. A worker runs one request at a time, and the page stops a job by ending that worker.

mod board;
mod compare;
mod count;
mod draft;
mod host;
mod import;
mod message;
mod solve;
mod worksheet;

use serde::Deserialize;
use serde_json::json;

pub use host::Host;
use message::Reply;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Request {
    Import(import::Import),
    Empty(board::Empty),
    View(board::View),
    Solve(solve::Solve),
    Explain(solve::Explain),
    List(solve::List),
    Print(solve::Print),
    Plan(count::Plan),
    Shard(count::Shard),
    Merge(count::Merge),
    Estimate(count::Estimate),
    Trace(compare::Trace),
    Bench(compare::Bench),
    Worksheet(worksheet::Sheet),
}

/// Replies with `{"reply": …}` or `{"refusal": …}`. `file` is the input of an import.
pub fn answer(request: &str, file: &[u8], host: Host) -> String {
    match run(request, file, host) {
        Ok(reply) => json!({ "reply": reply }),
        Err(refusal) => json!({ "refusal": refusal }),
    }
    .to_string()
}

fn run(request: &str, file: &[u8], host: Host) -> Reply {
    match serde_json::from_str(request)? {
        Request::Import(job) => job.run(file),
        Request::Empty(job) => job.run(),
        Request::View(job) => job.run(),
        Request::Solve(job) => job.run(host),
        Request::Explain(job) => job.run(host),
        Request::List(job) => job.run(),
        Request::Print(job) => job.run(),
        Request::Plan(job) => job.run(host),
        Request::Shard(job) => job.run(host),
        Request::Merge(job) => job.run(),
        Request::Estimate(job) => job.run(host),
        Request::Trace(job) => job.run(),
        Request::Bench(job) => job.run(host),
        Request::Worksheet(job) => job.run(host),
    }
}
