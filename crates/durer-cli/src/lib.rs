//! The `durer` command: options, files, progress and exit status.
//!
//! It is a library only so that the Python package can hold the command too.

#![doc(hidden)]

mod arguments;
mod commands;
mod input;
mod messages;
mod options;
mod progress;
mod records;
mod resume;
mod session;
mod signals;
mod status;
mod store;
mod unanswered;

use std::ffi::OsString;

use durer_formats::printable;

use arguments::{Arguments, definition, parse};
use status::Status;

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
    let status = match command.run(&common, definition) {
        Ok(status) => status,
        Err(error) if messages::is_closed_pipe(&error) => Status::Done,
        Err(error) => messages::complain(&error),
    };
    signals::pass_on_ctrl_c();
    status as u8
}
