//! The engine of Durer's web page: one function, from a request in JSON to its reply.
//!
//! It holds no puzzle logic and no state. `web/build` makes the page's TypeScript types from
//! [`Request`] and [`Posted`]. A worker runs one request at a time, and the page stops a job by
//! ending that worker.

#![doc(hidden)]

mod board;
mod draft;
mod hint;
mod host;
mod import;
mod message;
mod reply;
mod run;
mod shown;
mod topics;
mod trace;

use schemars::JsonSchema;
use serde::Deserialize;

pub use host::Browser;
use message::Message;
pub use reply::Posted;
use reply::Reply;

/// What the page asks for. The reply has the same name, or for a job, the job's name.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Import(import::Import),
    Empty(board::Empty),
    View(board::Look),
    Print(board::Print),
    Hint(hint::Help),
    Topics {},
    Trace(trace::Replay),
    Run(Box<run::Run>),
    Merge(run::Merge),
}

/// Posts a reply or a refusal, after any news. `file` is the input of an import.
pub fn answer(request: &str, file: &[u8], browser: Browser) {
    if let Err(refusal) = reply(request, file, browser) {
        browser.send(&Posted::Refusal(refusal));
    }
}

fn reply(request: &str, file: &[u8], browser: Browser) -> Result<(), Message> {
    let reply = match serde_json::from_str(request)? {
        Request::Import(job) => Reply::Import(job.run(file)?),
        Request::Empty(job) => Reply::Empty(job.run()?),
        Request::View(job) => Reply::View(job.run()?),
        Request::Print(job) => Reply::Print(job.run()?),
        Request::Hint(job) => Reply::Hint(job.run()?),
        Request::Topics {} => Reply::Topics(topics::topics()?),
        Request::Trace(job) => Reply::Trace(job.run()?),
        Request::Run(job) => return job.run(browser),
        Request::Merge(job) => return job.run(browser),
    };
    browser.send(&Posted::Reply(reply));
    Ok(())
}
