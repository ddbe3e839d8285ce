//! A stop is heard in every phase, and what is out of reach is refused.

use std::process::Stdio;

use crate::common::{command, durer};

#[test]
fn a_stop_while_the_input_is_awaited_gives_its_json() {
    for name in ["solve", "count", "explain", "estimate"] {
        let mut child = command(&format!("{name} --time-limit 0.1 --format json"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let _input_that_never_ends = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(3), "{name}");
        assert_eq!(result["status"], "stopped", "{name}");
    }
}

#[test]
fn a_stop_during_set_up_gives_one_result() {
    let run = durer("count 2x5000 --time-limit 0.2 --format json", "");
    assert_eq!((run.status, run.out.lines().count()), (3, 1));
    assert_eq!(run.json()["status"], "stopped");
}

#[test]
fn what_is_out_of_reach_is_refused() {
    for (arguments, cause) in [
        ("count 2x250", "out of reach"),
        ("count 2x5000", "out of reach"),
        ("count star:500", "out of reach"),
        ("generate 3000", "past the limit of 100"),
    ] {
        let run = durer(arguments, "");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}
