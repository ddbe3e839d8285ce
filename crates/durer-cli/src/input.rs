//! Turns the arguments into a job's inputs. Each is an order, a shape, a file, or standard input.

use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::path::{Path, PathBuf};

use durer_formats::job::{Generate, Input, Job, Refusal, Request};
use durer_formats::{MOST_INPUT_BYTES, ReadOptions, read, read_values};
use walkdir::{DirEntry, WalkDir};

use crate::messages::{FLAGS, note, shown};

type Fetched = Result<Input, Refusal>;

/// Each is fetched only when its turn comes.
pub fn fetch<'a>(arguments: &'a [PathBuf], request: &'a Request) -> impl Iterator<Item = Fetched> {
    let job = &request.job;
    let reads_standard_input = arguments.is_empty()
        && !matches!(
            job,
            Job::Bench(_)
                | Job::Generate(Generate {
                    preset: Some(_),
                    ..
                })
        );
    let standard = reads_standard_input.then_some(Path::new("-"));
    let paths = arguments.iter().map(PathBuf::as_path).chain(standard);
    paths.flat_map(move |path| match (job, empty_puzzle(path)) {
        // A grid to check is never an order.
        (Job::Check {}, _) => vec![file(path)],
        (_, Some(empty)) => vec![Ok(empty)],
        (Job::Bench(_), _) if path.is_dir() => folder(path, &request.reading.options),
        _ => vec![file(path)],
    })
}

/// An order, or a named shape unless a file has that name.
fn empty_puzzle(argument: &Path) -> Option<Input> {
    let text = argument.to_str().filter(|text| !text.is_empty())?;
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        // An order that is too large for its type is past every limit.
        return Some(Input::Order(text.parse().unwrap_or(usize::MAX)));
    }
    let shape = text.parse().ok().filter(|_| !argument.exists());
    shape.map(Input::Shape)
}

/// `-` is standard input.
fn file(path: &Path) -> Fetched {
    bytes(path).map(|(name, bytes)| Input::Bytes(name, bytes))
}

/// The values in a file, as the text of a rule.
pub fn values(path: &Path) -> Result<String, Refusal> {
    match bytes(path)? {
        (name, bytes) if bytes.len() > MOST_INPUT_BYTES => Err(too_large(&name)),
        (_, bytes) => Ok(read_values(&bytes)),
    }
}

fn too_large(name: &str) -> Refusal {
    format!("{name} is past the limit of 256 MiB").into()
}

/// A name, and at most one byte more than the reader takes, so that it can refuse the rest.
fn bytes(path: &Path) -> Result<(String, Vec<u8>), Refusal> {
    let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
        if stdin().is_terminal() {
            let key = if cfg!(windows) {
                "Ctrl-Z and Enter"
            } else {
                "Ctrl-D"
            };
            note(format!(
                "type or paste the input, then press {key} on a new line"
            ));
        }
        ("standard input".to_owned(), Box::new(stdin()))
    } else {
        let name = shown(path);
        let file = File::open(path)
            .map_err(|error| format!("cannot read {name}{}: {error}", shape_hint(&name)))?;
        if file
            .metadata()
            .is_ok_and(|it| it.len() > MOST_INPUT_BYTES as u64)
        {
            return Err(too_large(&name));
        }
        (name, Box::new(file))
    };
    let mut bytes = Vec::new();
    let read = source
        .take(MOST_INPUT_BYTES as u64 + 1)
        .read_to_end(&mut bytes);
    read.map_err(|error| format!("cannot read {name}: {error}"))?;
    Ok((name, bytes))
}

/// The files in it and below it, by name. A folder of puzzles often has a note or a licence in it
/// too, so a file that is no puzzle is passed over.
fn folder(path: &Path, options: &ReadOptions) -> Vec<Fetched> {
    let is_visible = |file: &DirEntry| {
        file.depth() == 0 || !file.file_name().as_encoded_bytes().starts_with(b".")
    };
    let puzzles = |file: DirEntry| {
        let (name, bytes) = bytes(file.path())?;
        let entries = read(&name, &bytes, options)?;
        Ok::<_, Refusal>(Input::Entries(name, entries))
    };
    let files = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let mut inputs = Vec::new();
    for file in files.into_iter().filter_entry(is_visible) {
        let read = match file {
            Ok(file) if !file.file_type().is_file() => continue,
            Ok(file) => puzzles(file).map_err(|refusal| refusal.worded(FLAGS)),
            Err(error) => Err(error.to_string()),
        };
        match read {
            Ok(input) => inputs.push(Ok(input)),
            // The reader's messages go on with an excerpt.
            Err(cause) => note(format!(
                "passed over: {}",
                cause.lines().next().unwrap_or("")
            )),
        }
    }
    if inputs.is_empty() {
        inputs.push(Err(format!("{} holds no puzzle", shown(path)).into()));
    }
    inputs
}

/// For a name that was perhaps meant as a shape's.
fn shape_hint(name: &str) -> &'static str {
    let family = name.split(':').next().unwrap_or_default();
    if ReadOptions::default().set("shape", family).is_ok() {
        " (a shape has a size: 3x5, triangle:4, star:6, hexagon:3 or cube:3)"
    } else {
        ""
    }
}
