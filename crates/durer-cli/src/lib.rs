//! The `durer` command: options, files, progress and exit status.
//!
//! It is a library only so that the Python package can hold the command too.

#![doc(hidden)]

mod arguments;
mod commands;
mod host;
mod input;
mod messages;
mod options;
mod output;
mod progress;
mod records;
mod signals;
mod store;
mod task;
mod unanswered;

use std::ffi::OsString;

use durer_formats::printable;

use arguments::{Arguments, definition, parse};

/// Returns the exit status. It takes over the process's signals and threads, and may end it.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let Arguments { command, common } = parse(arguments.iter().cloned()).unwrap_or_else(|error| {
        // The message quotes arguments, which may be file names from anywhere.
        let shown = arguments
            .iter()
            .map(|argument| printable(&argument.to_string_lossy()));
        parse(shown.map(OsString::from))
            .err()
            .unwrap_or(error)
            .exit()
    });
    let status = command.run(&common, definition);
    let status = status.unwrap_or_else(|refusal| messages::complain(&refusal));
    signals::pass_on_ctrl_c();
    status as u8
}
