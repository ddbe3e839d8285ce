//! State, shards and merging: whatever happens to a count, its total is right or it is refused.

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::common::{Run, command, durer, root};
use durer_formats::{read_state, write_state};
use serde_json::json;
use tempfile::tempdir;

const FILE: &str = "shard-0-of-1.json";

fn count(arguments: &str, folder: &Path) -> Run {
    durer(
        &format!(
            "count {arguments} --state {} --format json",
            folder.display()
        ),
        "",
    )
}

fn merge(folder: &Path) -> Run {
    durer(&format!("merge {} --format json", folder.display()), "")
}

/// Starts a count, and returns once it has saved new state without the text `nothing`.
fn start(arguments: &str, folder: &Path, nothing: &str) -> Child {
    let mut child = command(&format!("count {arguments} --state {}", folder.display()))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let before = fs::read_to_string(folder.join(FILE)).ok();
    let has_moved = || {
        fs::read_to_string(folder.join(FILE))
            .is_ok_and(|now| !now.contains(nothing) && Some(now) != before)
    };
    while !has_moved() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "the count ended before it saved anything"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn a_killed_count_goes_on_and_counts_nothing_twice() {
    // Each takes many times as long as its first save.
    for (slowly, quickly, total) in [
        ("5", "5", "2202441792"),
        ("4 --strategy line", "4 --strategy forced", "7040"),
    ] {
        let folder = tempdir().unwrap();
        let mut counted = 0;
        for threads in [1, 3] {
            let mut child = start(
                &format!("{slowly} --threads {threads}"),
                folder.path(),
                "\"counted\":0,",
            );
            child.kill().unwrap();
            assert!(!child.wait().unwrap().success(), "{slowly} was not killed");
            let partial = merge(folder.path()).json();
            assert_eq!(partial["missing"], json!([0]), "{slowly} had finished");
            counted = partial["at_least"]
                .as_str()
                .unwrap()
                .parse::<u64>()
                .unwrap();
        }
        assert!(counted > 0, "{slowly}");
        assert_eq!(count(quickly, folder.path()).json()["total"], total);
        assert_eq!(merge(folder.path()).json()["total"], total);
    }
}

#[test]
fn many_short_runs_add_up_across_strategies_and_threads() {
    let folder = tempdir().unwrap();
    let strategies = ["forced", "bounds", "support", "line"].iter().cycle();
    let runs = strategies.zip(0..).map(|(strategy, round)| {
        let threads = 1 + round % 3;
        let seconds = 0.05 + 0.02 * f64::from(round);
        let options = format!("--strategy {strategy} --threads {threads} --time-limit {seconds}");
        count(
            &format!("4 --values 0..5 --repeats {options}"),
            folder.path(),
        )
    });
    let last = runs.take(300).find(|run| run.status == 0).unwrap().json();
    let whole = durer("count 4 --values 0..5 --repeats --format json", "").json();
    assert_eq!(
        (&last["total"], &last["distinct"]),
        (&whole["total"], &whole["distinct"])
    );
}

#[cfg(unix)]
#[test]
fn a_second_process_is_refused_and_a_signal_saves() {
    for name in ["TERM", "USR1", "INT"] {
        let folder = tempdir().unwrap();
        let mut child = start("6", folder.path(), "\"nodes\":0,");
        let second = count("6", folder.path());
        crate::common::signal(&child, name);
        // Ctrl-C is passed on, so that a shell's loop ends too.
        let ended = child.wait().unwrap();
        let wanted = if name == "INT" {
            (None, Some(2))
        } else {
            (Some(3), None)
        };
        let by_signal = std::os::unix::process::ExitStatusExt::signal(&ended);
        assert_eq!((ended.code(), by_signal), wanted, "{name}");
        assert!(
            second.status == 2 && second.err.contains("another process"),
            "{}",
            second.err
        );
        assert_eq!(merge(folder.path()).json()["missing"], json!([0]));
    }
}

#[test]
fn several_runs_of_consecutive_values_are_counted_in_shards_that_stop_and_go_on() {
    let folder = tempdir().unwrap();
    let (file, state) = (folder.path().join("puzzle"), folder.path().join("state"));
    fs::write(
        &file,
        "values: consecutive\n1 ? ? ? / ? ? ? ? / ? ? ? ? / ? ? ? ?",
    )
    .unwrap();
    let rules = format!("{} --strategy forced", file.display());
    for shard in ["0/2", "1/2"] {
        assert!(!state.exists() || merge(&state).json()["total"].is_null());
        let runs = (1..).map(|round| {
            let seconds = 0.02 * f64::from(round);
            count(
                &format!("{rules} --shard {shard} --time-limit {seconds}"),
                &state,
            )
        });
        assert_eq!(runs.map(|run| run.status).find(|&it| it != 3), Some(0));
    }
    // Each of the 7,040 squares has the clue in its corner in just one of the runs.
    assert_eq!(merge(&state).json()["total"], "7040");
}

#[test]
fn missing_shards_are_named_as_ranges() {
    let folder = tempdir().unwrap();
    for index in [1, 1500] {
        count(&format!("3 --shard {index}/2000"), folder.path());
    }
    assert!(
        durer(&format!("merge {}", folder.path().display()), "")
            .out
            .contains("shards: 0,2-1499,1501-1999\n")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_state_whole() {
    let folder = tempdir().unwrap();
    copy_fixture("first-cells", folder.path());
    let before = fs::read(folder.path().join(FILE)).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("shard-0-of-1.tmp")).unwrap();
    let run = count("4 --strategy forced", folder.path());
    assert!(
        run.status == 2 && run.err.contains("cannot save"),
        "{}",
        run.err
    );
    assert_eq!(fs::read(folder.path().join(FILE)).unwrap(), before);
    assert_eq!(
        count("4 --strategy forced", folder.path()).json()["total"],
        "7040"
    );
}

#[test]
fn foreign_or_damaged_state_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    count("4", folder.path());
    let good = fs::read_to_string(folder.path().join(FILE)).unwrap();
    for (text, arguments, cause) in [
        (good.clone(), "3", "another puzzle"),
        (good.clone(), "4 --kind semi", "another puzzle"),
        (good.clone(), "4 --shard 1/2", "1 shard"),
        (
            good.replace("\"counted\":", "\"counted\":1"),
            "4",
            "checksum",
        ),
        (good[..good.len() / 2].to_owned(), "4", "damaged"),
        (String::new(), "4", "damaged"),
        (
            good.replace("\"version\":2", "\"version\":9"),
            "4",
            "version 9",
        ),
    ] {
        fs::write(folder.path().join(FILE), &text).unwrap();
        let run = count(arguments, folder.path());
        assert!(
            run.status == 2 && run.err.contains(cause),
            "{arguments}: {}",
            run.err
        );
        assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), text);
    }
}

#[test]
fn shards_merge_to_the_total_once_all_are_there() {
    for arguments in [
        "3",
        "2",
        "4 --strategy forced",
        "5 --kind associative",
        "4 --values 0..3 --repeats",
        "3 --values any",
        "6 --values 0..1 --repeats",
        "12 --kind most-perfect",
    ] {
        let folder = tempdir().unwrap();
        for index in [4, 0, 2, 1] {
            let shard = count(
                &format!("{arguments} --shard {index}/5 --threads {}", 1 + index),
                folder.path(),
            );
            assert_eq!(
                (shard.status, &shard.json()["total"]),
                (0, &json!(null)),
                "{arguments}"
            );
        }
        let partial = merge(folder.path());
        assert_eq!(partial.status, 3);
        assert_eq!(partial.json()["missing"], json!([3]));
        assert_eq!(partial.json()["total"], json!(null));

        count(&format!("{arguments} --shard 3/5"), folder.path());
        let merged = merge(folder.path()).json();
        let whole = durer(&format!("count {arguments} --format json"), "").json();
        for field in ["status", "total", "distinct"] {
            assert_eq!(merged[field], whole[field], "{arguments}");
        }
    }
}

#[test]
fn mixed_shards_are_not_merged() {
    let (one, other) = (tempdir().unwrap(), tempdir().unwrap());
    count("4 --shard 0/2", one.path());
    for arguments in ["3", "4 --strategy forced"] {
        count(&format!("{arguments} --shard 1/2"), other.path());
        fs::rename(
            other.path().join("shard-1-of-2.json"),
            one.path().join("shard-1-of-2.json"),
        )
        .unwrap();
        assert_eq!(merge(one.path()).status, 2, "{arguments}");
    }
}

fn copy_fixture(name: &str, folder: &Path) {
    copy_fixture_of_version(1, name, folder);
}

fn copy_fixture_of_version(version: u32, name: &str, folder: &Path) {
    let fixtures = root().join(format!(
        "crates/durer-cli/tests/fixtures/state-version-{version}"
    ));
    for file in fs::read_dir(fixtures.join(name)).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
}

#[test]
fn state_of_version_1_changes_only_its_version() {
    let folder = tempdir().unwrap();
    copy_fixture("two-rows", folder.path());
    let stored = fs::read_to_string(folder.path().join(FILE)).unwrap();
    let written = write_state(&read_state(stored.as_bytes()).unwrap());
    assert_eq!(written, stored.replace("\"version\":1", "\"version\":2"));
}

#[test]
fn half_done_state_of_version_1_resumes_for_every_split() {
    for (name, arguments, field, expected) in [
        ("two-rows", "5", "total", "2202441792"),
        (
            "four-rows",
            "6 --values primes:7..167 --shard 600000/1000000",
            "subtotal",
            "3402465408",
        ),
        ("first-cells", "4", "total", "7040"),
        (
            "free-cells",
            "4 --values 0..15 --repeats",
            "distinct",
            "37676824",
        ),
        (
            "free-cells-symmetric",
            "4 --values 1..26",
            "total",
            "53575296",
        ),
        (
            "low-digits",
            "7 --kind pandiagonal,associative --shard 5/200",
            "subtotal",
            "824352",
        ),
        ("named-shape", "star:10", "distinct", "10882"),
        ("sums", "6 --values 0..2 --repeats", "distinct", "37254041"),
        (
            "subsets",
            "5 --values 1..5,101..105,201..205,301..305,401..406",
            "total",
            "70763872",
        ),
    ] {
        let folder = tempdir().unwrap();
        copy_fixture(name, folder.path());
        assert_eq!(merge(folder.path()).status, 3);
        assert_eq!(
            count(arguments, folder.path()).json()[field],
            expected,
            "{name}"
        );
    }
}

/// Release 88207cc stored counts over the pool as it was stated, even where the sum leaves less.
#[test]
fn half_done_state_of_the_last_release_resumes_for_every_split() {
    let sparse = "6 --values 1,72,122,197,226,309,349,359,399,420,472,476,477,493,507,519,520,533,\
                  548,564,584,603,639,650,671,714,720,721,737,805,868,875,920,1017,1039,1070";
    let spread = "5 --values 1..5,101..105,201..205,301..305,401..408,900 --sum 1016";
    let family = "7 --kind pandiagonal,associative --shard 7/400";
    for (split, arguments, field, expected) in [
        ("two-rows", "5 --shard 1/4", "subtotal", "554139872"),
        ("four-rows", sparse, "total", "1536"),
        ("low-digits", family, "subtotal", "439680"),
        (
            "free-cells",
            "4 --values 1..200 --sum 70",
            "total",
            "597294528",
        ),
        ("first-cells", "4 --values 1..40 --sum 36", "total", "22592"),
        ("sums", "5 --values 0..4 --repeats", "distinct", "20603619"),
        ("subsets", spread, "total", "44708128"),
    ] {
        let folder = tempdir().unwrap();
        copy_fixture(&format!("88207cc/{split}"), folder.path());
        assert_eq!(merge(folder.path()).status, 3);
        assert_eq!(
            count(arguments, folder.path()).json()[field],
            expected,
            "{split}"
        );
    }
}

#[test]
fn unfinished_state_of_version_2_resumes() {
    for (name, arguments, expected) in [
        ("kept-values", "4 --values 1..40 --sum 36", "22592"),
        (
            "first-line",
            "crates/durer-cli/tests/fixtures/state-version-2/sparse-pool.txt",
            "1536",
        ),
        ("whole", "12 --kind most-perfect", "178362777600"),
        (
            "runs",
            "crates/durer-cli/tests/fixtures/state-version-2/two-clues.txt",
            "560",
        ),
    ] {
        let folder = tempdir().unwrap();
        copy_fixture_of_version(2, name, folder.path());
        assert_eq!(merge(folder.path()).status, 3);
        for shard in 0..2 {
            count(&format!("{arguments} --shard {shard}/2"), folder.path());
        }
        assert_eq!(merge(folder.path()).json()["total"], expected, "{name}");
    }
}

#[test]
fn order_6_goes_on_by_cells_if_it_was_begun_so() {
    let folder = tempdir().unwrap();
    copy_fixture("order-6-by-cells", folder.path());
    let nodes = || merge(folder.path()).json()["stats"]["nodes"].as_u64();
    let before = nodes().unwrap();
    let mut child = start("6", folder.path(), "four-rows");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(before > 0 && nodes().unwrap() >= before);
    let stored = fs::read_to_string(folder.path().join(FILE)).unwrap();
    assert!(stored.contains("free-cells"), "{stored}");
}

#[test]
fn stored_totals_past_128_bits_are_kept_whole() {
    let reversible = tempdir().unwrap();
    copy_fixture("reversible", reversible.path());
    let whole = durer("count 40 --kind most-perfect --format json", "").json();
    assert_eq!(merge(reversible.path()).json()["total"], whole["total"]);
    let resumed = count("40 --kind most-perfect", reversible.path());
    assert_eq!(resumed.json()["total"], whole["total"]);

    // Forty pairs of digits, each with the sum 9.
    let large = tempdir().unwrap();
    copy_fixture("large", large.path());
    let total = format!("1{}", "0".repeat(40));
    assert_eq!(merge(large.path()).json()["total"], total);
}
