//! The job layer under a host that only keeps a record. Each front end's own tests run
//! `fixtures/requests.json` against the command.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use durer_core::{Checkpoint, Puzzle};
use durer_formats::job::{
    Answer, Count, Event, Host, Input, Job, List, Reading, Refusal, Request, Shard, Solve, Status,
};
use expect_test::expect_file;

#[derive(Default)]
struct Record {
    notes: Mutex<Vec<String>>,
    states: Mutex<Vec<Checkpoint>>,
    is_stopped: AtomicBool,
    is_disk_full: bool,
}

impl Host for Record {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    /// It stops a list after its first grid.
    fn emit(&self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Note(remark) => self.notes.lock().unwrap().push(remark.to_string()),
            Event::State(_) if self.is_disk_full => return Err("no room".to_owned().into()),
            Event::State(state) => self.states.lock().unwrap().push(state.clone()),
            Event::Grids(grids) => grids.for_each(|_| self.is_stopped.store(true, Relaxed)),
            _ => {}
        }
        Ok(())
    }

    fn saved_state(&self, _: &Puzzle) -> Result<Option<Checkpoint>, Refusal> {
        Ok(self.states.lock().unwrap().last().cloned())
    }
}

fn text(text: &str) -> Result<Input, Refusal> {
    Ok(Input::Bytes("text".to_owned(), text.into()))
}

fn shard(index: u32, of: u32) -> Request {
    let save_every = Duration::MAX;
    let shard = Some(Shard {
        index,
        of,
        save_every,
    });
    Request::new(Job::Count(Count { shard }))
}

#[test]
fn a_batch_goes_on_past_a_refusal_and_says_each_note_once() {
    let zeros = "8 0 0 / 0 5 7 / 0 0 0\n\n";
    let inputs = [text(&zeros.repeat(2)), text("1 2\n3"), Ok(Input::Order(2))];
    let (host, mut statuses) = (Record::default(), Vec::new());
    let request = Request::new(Job::Solve(Solve::default()));
    let ran = request.run_batch(inputs, &host, |response| {
        statuses.push(response.map_or_else(|it| it.status(), |it| it.status));
        ControlFlow::Continue(())
    });
    ran.unwrap();
    use Status::{BadInput, Done, Negative};
    assert_eq!(statuses, [Done, Done, BadInput, Negative]);
    assert_eq!(host.notes.into_inner().unwrap().len(), 1);
}

#[test]
fn shards_share_their_split_through_the_host_and_add_up() {
    let (host, mut last_states) = (Record::default(), Vec::new());
    for index in 0..3 {
        shard(index, 3).run([Ok(Input::Order(4))], &host).unwrap();
        last_states.extend(host.states.lock().unwrap().last().cloned());
    }
    let merge = |states: &[Checkpoint]| Request::new(Job::Merge(states.to_vec())).run([], &host);
    let Answer::Merged(report, _) = merge(&last_states).unwrap().answer else {
        panic!("a merge has its own answer");
    };
    assert_eq!(report.outcome.total(), Some(&7040.into()));
    assert_eq!(merge(&last_states[1..]).unwrap().status, Status::Stopped);
}

#[test]
fn a_save_that_fails_is_the_refusal() {
    let host = Record {
        is_disk_full: true,
        ..Record::default()
    };
    let refusal = shard(0, 1).run([Ok(Input::Order(4))], &host).unwrap_err();
    assert_eq!(refusal.to_string(), "no room");
}

#[test]
fn a_list_that_is_cut_short_has_no_response() {
    let host = Record::default();
    let request = Request::new(Job::List(List::default()));
    let refusal = request.run([Ok(Input::Order(6))], &host).unwrap_err();
    assert_eq!(refusal.status(), Status::Stopped);
    assert!(host.notes.into_inner().unwrap()[0].contains("far too many"));
}

#[test]
fn settings_are_taken_in_any_order() {
    let settings = [("sum", "1,5"), ("decimal-comma", "yes")];
    let rules = Reading::new(settings).unwrap().options.rules();
    assert_eq!(rules.sum, Some("3/2".parse().unwrap()));
}

/// `UPDATE_EXPECT=1 cargo test schema` writes the file again.
#[test]
fn the_schema_in_the_docs_is_that_of_the_results() {
    let schema = serde_json::to_string_pretty(&durer_formats::results::schema()).unwrap();
    expect_file!["../../../../docs/results.schema.json"].assert_eq(&(schema + "\n"));
}
