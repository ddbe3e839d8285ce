//! Runs the examples in the README, the docs and each `--help`.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{durer, root};

struct Ran {
    status: Option<i32>,
    printed: String,
}

/// Runs a shell line in `folder`, with this build as `durer`.
fn shell(line: &str, folder: &Path) -> Ran {
    let binaries = Path::new(env!("CARGO_BIN_EXE_durer")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", line])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    Ran {
        status: output.status.code(),
        printed: String::from_utf8(output.stdout).unwrap(),
    }
}

/// `...` in the expected text stands for anything.
fn matches(expected: &str, actual: &str) -> bool {
    let Some((head, tail)) = expected.split_once("...") else {
        return expected == actual;
    };
    actual.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|rest| matches(tail, rest)))
    })
}

/// The exit status that goes with what an example shows.
fn status_for(shown: &str) -> i32 {
    let verdict = shown.lines().find(|line| !line.starts_with("Using "));
    match verdict.unwrap_or_default().split([':', '.']).next() {
        Some("No solution" | "Not valid") => 1,
        Some("error") => 2,
        Some("Missing or unfinished shards") => 3,
        _ => 0,
    }
}

/// The README, and the pages of the manual.
fn pages() -> Vec<PathBuf> {
    let files = std::fs::read_dir(root().join("docs")).unwrap();
    let mut pages: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root().join("README.md"));
    pages
}

/// Each `$` line of a page's console blocks, with the output under it.
fn console_examples(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```console").skip(1);
    blocks.flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1))
}

#[test]
fn console_blocks_print_what_they_show() {
    let mut examples = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("puzzles"), folder.path().join("puzzles")).unwrap();
        for example in console_examples(&std::fs::read_to_string(&page).unwrap()) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let Ran { status, printed } = shell(line, folder.path());
            let place = format!("{}: {line}", page.display());
            assert_eq!(status, Some(status_for(expected)), "{place}");
            assert!(
                matches(expected.trim_end(), printed.trim_end()),
                "{place}\n{printed}"
            );
            examples += 1;
        }
    }
    assert!(examples >= 15, "{examples}");
}

#[test]
fn every_command_has_examples_that_run() {
    let help = durer("--help", "").out;
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    for command in commands
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&command| command != "help")
    {
        let help = durer(&format!("{command} --help"), "").out;
        let examples: Vec<&str> = help
            .lines()
            .skip_while(|line| *line != "Examples:")
            .skip(1)
            .collect();
        assert!(
            !examples.is_empty() && durer("man", "").out.contains(&command.to_uppercase()),
            "{command}"
        );
        let folder = tempfile::tempdir().unwrap();
        for line in examples {
            let Ran { status, printed } = shell(line, folder.path());
            assert!(
                status == Some(0) && !printed.is_empty(),
                "{line}: {status:?}"
            );
        }
    }
}
