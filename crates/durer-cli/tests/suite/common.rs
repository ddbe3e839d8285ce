//! Runs the built command, from the root of the repository.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The first line of the output.
    pub fn json(&self) -> Json {
        let Some(line) = self.out.lines().next() else {
            panic!("no output: {}", self.err);
        };
        serde_json::from_str(line).unwrap()
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn command(arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_durer"));
    command
        .current_dir(root())
        .args(arguments.split_whitespace());
    command
}

pub fn durer(arguments: &str, input: &str) -> Run {
    let output = assert_cmd::Command::from_std(command(arguments))
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Sends the signal of this name, such as `TERM`.
#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    let sent = std::process::Command::new("sh")
        .args(["-c", &format!("kill -{name} {}", child.id())])
        .status();
    assert!(sent.unwrap().success());
}
