//! The stored form of a count's state: one line of JSON with a version and a checksum.

use std::collections::HashSet;

use durer_core::Checkpoint;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const FORMAT: &str = "durer-count-state";
/// Each version only adds to the one before it. It rises so that an earlier release, which would
/// pass over what is added, refuses the state.
const VERSION: u32 = 2;

/// State that cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    /// It is cut short, altered, or not state at all.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// It is of this version, which only a later release reads.
    #[error("it has format version {0}, and this release reads up to version {VERSION}")]
    Newer(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    format: &'a str,
    version: u32,
    /// The checksum of `state`, byte for byte as it is stored.
    crc32: u32,
    #[serde(borrow)]
    state: &'a RawValue,
}

fn checksum(state: &RawValue) -> u32 {
    crc32fast::hash(state.get().as_bytes())
}

/// The text to store.
pub fn write_state(checkpoint: &Checkpoint) -> String {
    let state = serde_json::value::to_raw_value(checkpoint).expect("a checkpoint is plain data");
    let envelope = Envelope {
        format: FORMAT,
        version: VERSION,
        crc32: checksum(&state),
        state: &state,
    };
    serde_json::to_string(&envelope).expect("an envelope is plain data") + "\n"
}

/// Opens stored state of this or any earlier release.
pub fn read_state(bytes: &[u8]) -> Result<Checkpoint, StateError> {
    let envelope = match serde_json::from_slice::<Envelope>(bytes) {
        Ok(envelope) if envelope.format == FORMAT && envelope.version > 0 => envelope,
        _ => return Err(StateError::Damaged("it is not a whole state file")),
    };
    if envelope.version > VERSION {
        return Err(StateError::Newer(envelope.version));
    }
    if envelope.crc32 != checksum(envelope.state) {
        return Err(StateError::Damaged("its checksum is wrong"));
    }
    serde_json::from_str(envelope.state.get())
        .map_err(|_| StateError::Damaged("this release does not know its fields or its split"))
}

/// The shards of a count that are not among these, or are not done, in ascending order.
pub fn missing_shards(checkpoints: &[Checkpoint]) -> Vec<u32> {
    let Some((_, shards)) = checkpoints.first().map(Checkpoint::shard) else {
        return Vec::new();
    };
    let done: HashSet<_> = checkpoints
        .iter()
        .filter(|checkpoint| checkpoint.is_done())
        .map(Checkpoint::shard)
        .collect();
    (0..shards)
        .filter(|&index| !done.contains(&(index, shards)))
        .collect()
}
