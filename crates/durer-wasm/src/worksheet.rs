//! New puzzles, as a sheet to print.

use durer_core::{Control, Recipe, generate_set};
use durer_formats::{Format, Worksheet, why_too_few};
use serde::Deserialize;
use serde_json::json;

use crate::draft::Draft;
use crate::host::Host;
use crate::message::{Message, Reply, printed};

#[derive(Deserialize)]
pub(crate) struct Sheet {
    /// The shape and the rules.
    draft: Draft,
    title: String,
    count: usize,
    grades: Vec<String>,
    clues: Option<usize>,
    algebra: bool,
    steps: bool,
    seed: u64,
}

impl Sheet {
    pub(crate) fn run(self, host: Host) -> Reply {
        let template = self.draft.entry()?;
        let mut recipe = Recipe::new(self.count)
            .clues(self.clues)
            .algebra(self.algebra);
        for grade in &self.grades {
            recipe = recipe.grade(grade.parse()?);
        }
        let progress = host.progress();
        let control = Control::default().seed(self.seed).progress(&progress);
        let refused = Message::about(&template.puzzle);
        let generated = generate_set(&template.puzzle, &recipe, &control).map_err(&refused)?;

        let title = Some(self.title.trim()).filter(|title| !title.is_empty());
        let mut sheet = Worksheet::new(title).with_steps(self.steps);
        let added = sheet.add_generated(&template, &generated, self.seed, &Control::default());
        added.map_err(&refused)?;
        let shortfall = why_too_few(&template, &generated, &recipe, false).map(Message::from);
        if sheet.is_empty() {
            return Err(shortfall.unwrap_or_default());
        }
        Ok(json!({
            "html": printed(Format::Html, |printer| printer.worksheet(&sheet))?,
            "latex": printed(Format::Latex, |printer| printer.worksheet(&sheet))?,
            "text": printed(Format::Text, |printer| printer.new_puzzles(&sheet))?,
            "made": generated.puzzles.len(),
            "shortfall": shortfall,
        }))
    }
}
