//! Hands a draft to the job layer, and posts what comes back.

use std::time::Duration;

use durer_formats::job::{Input, Job, Request, Search, Shard};
use durer_formats::read_state;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::draft::Draft;
use crate::host::{Browser, Worker};
use crate::message::Message;
use crate::reply::Posted;
use crate::shown::show;

/// The time between two posts of a shard's state, which is the most that a stop can lose.
const SAVE_PERIOD: Duration = Duration::from_millis(500);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    draft: Draft,
    job: Job,
    #[serde(default)]
    search: Search,
    /// Whether to post the progress.
    #[serde(default)]
    is_watched: bool,
    /// For a count, the state of the one shard to go on with.
    state: Option<String>,
    /// For a list, how many of its first grids to leave out.
    #[serde(default)]
    skip: usize,
}

impl Run {
    pub(crate) fn run(mut self, browser: Browser) -> Result<(), Message> {
        let mut worker = Worker::new(browser);
        if let (Job::Count(count), Some(state)) = (&mut self.job, self.state) {
            let (index, of) = worker.state.insert(read_state(state.as_bytes())?).shard();
            let save_every = SAVE_PERIOD;
            count.shard = Some(Shard {
                index,
                of,
                save_every,
            });
        }
        let request = Request {
            job: self.job,
            reading: self.draft.reading()?,
            search: self.search,
        };
        let mut entry = self.draft.read(&request.reading)?;
        // The page already shows the reader's remarks, beside the grid.
        entry.remarks.clear();
        worker.deadline = request.deadline();
        worker.is_watched = self.is_watched;
        worker.skip = self.skip;
        let input = Input::Entries("this puzzle".to_owned(), vec![entry]);
        let response = request.run([Ok(input)], &worker)?;
        browser.send(&Posted::Reply(show(&request.job, &response)?));
        Ok(())
    }
}

/// Adds up the last states of a count's shards.
#[derive(Deserialize, JsonSchema)]
pub struct Merge {
    states: Vec<String>,
}

impl Merge {
    pub(crate) fn run(self, browser: Browser) -> Result<(), Message> {
        let states = self.states.iter().map(|it| read_state(it.as_bytes()));
        let request = Request::new(Job::Merge(states.collect::<Result<_, _>>()?));
        let response = request.run([], &Worker::new(browser))?;
        browser.send(&Posted::Reply(show(&request.job, &response)?));
        Ok(())
    }
}
