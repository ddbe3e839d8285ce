//! The presets of worksheets, as the settings that the page shows for them.

use durer_formats::Entry;
use durer_formats::job::{Preset, PresetOptions, Refusal};
use schemars::JsonSchema;
use serde::Serialize;

use crate::draft::Draft;
use crate::message::Message;

#[derive(Serialize, JsonSchema)]
pub struct Topic {
    draft: Draft,
    options: PresetOptions,
}

pub(crate) fn topics() -> Result<Vec<Topic>, Message> {
    let topic = |preset: &Preset| {
        let options = preset.options();
        let entry: Entry = options.puzzle.parse().map_err(Refusal::from)?;
        Ok(Topic {
            draft: Draft::of(&entry)?,
            options,
        })
    };
    Preset::ALL.iter().map(topic).collect()
}
