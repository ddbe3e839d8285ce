//! The commands on other machines: any number of threads, little memory, signals and slow readers.

use crate::common::durer;

#[test]
fn every_command_gives_the_same_on_1_3_and_256_threads() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, wanted) in [
        ("solve puzzles/order6-unique.txt", "The solution is unique."),
        ("count 4", "7,040"),
        ("count 5 --kind semi", "579,043,051,200"),
        ("count 4 --strategy forced", "7,040"),
        ("count 4 --state FOLDER", "7,040"),
        ("merge FOLDER", "7,040"),
        ("list 4 --distinct --sorted --format plain", "1 2 15 16\n"),
        ("list 6 --limit 50 --format json", "solution"),
        ("list 4 --random --limit 50 --format json", "solution"),
        ("construct 3 --format plain", "8 1 6\n"),
        ("check", "number 175"),
        ("explain puzzles/durer.txt", "Difficulty: medium."),
        ("generate 4 --count 3 --seed 1", "Puzzle 3"),
        ("estimate 4 --samples 9000", "Estimate"),
        // Which square is found first may differ, and times do.
        ("solve 12 --first", "The line sum is 870."),
        ("bench 3 --time-limit 600 --format csv", "auto,complete,8,"),
    ] {
        let outputs = [1, 3, 256].map(|threads| {
            let state = folder.path().join(threads.to_string());
            let arguments = arguments.replace("FOLDER", &state.display().to_string());
            let run = durer(
                &format!("{arguments} --threads {threads}"),
                "16 3 2 13 / 5 10 11 8 / 9 6 7 12 / 4 15 14 1",
            );
            let case = format!("{arguments} on {threads}: {}{}", run.out, run.err);
            assert!(run.status == 0 && run.out.contains(wanted), "{case}");
            run.out
        });
        if !arguments.starts_with("bench") && !arguments.ends_with("--first") {
            assert_eq!([&outputs[1], &outputs[2]], [&outputs[0]; 2], "{arguments}");
        }
    }
}

#[test]
fn file_names_and_titles_cannot_steer_a_terminal() {
    for arguments in [
        "solve \u{1b}[31mred",
        "merge \u{1b}[31mred",
        "count 3 \u{1b}[31mred",
    ] {
        let run = durer(arguments, "");
        assert!(
            run.status == 2 && run.err.contains("\u{fffd}[31mred"),
            "{:?}",
            run.err
        );
    }
    let run = durer(
        "count",
        r#"{"n": 3, "title": "one\n2 solutions.\u001b[2J"}"#,
    );
    assert!(
        run.out
            .starts_with("# one 2 solutions.\u{fffd}[2J\nUsing 1 to 9"),
        "{:?}",
        run.out
    );
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Read;
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use crate::common::{command, signal};

    /// Runs the arguments after some shell commands that set the process up.
    fn after(setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("{setup}; exec \"$0\" {arguments}"),
            env!("CARGO_BIN_EXE_durer"),
        ]);
        shell
    }

    /// Starts a list that does not end, and returns once it prints.
    fn endless_list(mut command: Command) -> Child {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        child
    }

    #[test]
    fn an_ignored_hangup_stays_ignored() {
        let mut child = endless_list(after("trap '' HUP", "list 5 --format plain"));
        signal(&child, "HUP");
        // Far more than the pipe and the buffers held when the signal came.
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut vec![0; 1 << 19])
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }

    #[test]
    fn a_stopped_list_ends_on_a_whole_record_however_slow_its_reader() {
        // A square of order 40 is longer than a pipe takes in one write.
        for (order, name) in [(5, "TERM"), (5, "USR1"), (40, "TERM")] {
            let child = endless_list(command(&format!("list {order} --format json --threads 1")));
            std::thread::sleep(Duration::from_millis(300));
            signal(&child, name);
            std::thread::sleep(Duration::from_secs(1));
            let output = child.wait_with_output().unwrap();
            assert!(
                output.status.code() == Some(3) && output.stdout.ends_with(b"]]}\n"),
                "{order} {name}"
            );
        }
    }

    #[test]
    fn a_list_that_is_killed_while_it_waits_has_written_whole_records() {
        let mut child = endless_list(command("list 5 --format json"));
        std::thread::sleep(Duration::from_millis(500));
        child.kill().unwrap();
        assert!(child.wait_with_output().unwrap().stdout.ends_with(b"]]}\n"));
    }

    #[test]
    fn a_batch_shares_its_pool() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("batch");
        // Held together, these pools would take 1.6 GB.
        std::fs::write(
            &file,
            format!(
                "values: 0,1..999999\n{}",
                "1 1 1 / ? ? ? / ? ? ?\n\n".repeat(100)
            ),
        )
        .unwrap();
        let arguments = format!("count {} --threads 1 --format plain", file.display());
        let output = after("ulimit -v 800000", &arguments).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout),
            (Some(0), "0\n".repeat(100).into_bytes())
        );
    }
}
