//! The job `generate`.

use std::hash::{BuildHasher, RandomState};

use durer_core::{Control, Difficulty, Recipe, generate_set};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_with::{As, DisplayFromStr};

use super::context::{Context, Outcome, require_from_one};
use super::preset::Preset;
use super::refusal::Refusal;
use super::response::{Answer, Status};
use super::worksheet::Sheet;
use crate::entry::Entry;
use crate::words::why_too_few;

/// A drawn seed is short enough to retype, and exact as a JSON number.
const DRAWN_SEEDS: u64 = 1_000_000_000;
const MOST_PUZZLES: u64 = 1_000_000;

/// Makes new puzzles, each with exactly one solution unless several are allowed.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Generate {
    /// Gives the empty puzzle, if there is no input, and each option that is not set.
    pub preset: Option<Preset>,
    /// How many. The default is one of each difficulty.
    pub count: Option<usize>,
    /// The difficulties that share the set. The default is easy, but with `clues` or `algebra` it
    /// is the easiest that can be found.
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    #[schemars(with = "Vec<String>")]
    pub difficulty: Vec<Difficulty>,
    /// Shows just this many cells.
    pub clues: Option<usize>,
    /// Writes some clues in a letter.
    pub algebra: bool,
    /// Makes open puzzles, which may have several solutions.
    pub allow_multiple: bool,
    /// Adds worked steps to the answers.
    pub steps: bool,
    /// Lists each puzzle's missing numbers on the worksheet.
    pub bank: bool,
    /// Leaves the answers out of the worksheet.
    pub no_answers: bool,
    /// Makes LaTeX a whole document, as each option for the worksheet does.
    pub document: bool,
    /// The heading of the worksheet. The default is the title of the empty puzzle.
    pub title: Option<String>,
}

impl Generate {
    pub(super) fn run(&self, template: Entry, context: &Context) -> Outcome {
        self.with_preset().generate(template, context)
    }

    fn with_preset(&self) -> Self {
        let mut job = self.clone();
        if let Some(preset) = self.preset.map(Preset::options) {
            let count = *job.count.get_or_insert(preset.count);
            if job.difficulty.is_empty() {
                job.difficulty
                    .extend(preset.difficulties.iter().take(count));
                job.clues = job.clues.or(preset.clues.filter(|_| !job.allow_multiple));
            }
            job.title.get_or_insert(preset.title.to_owned());
            job.algebra |= preset.algebra;
            job.bank |= preset.bank;
            job.document = true;
        }
        job
    }

    fn generate(&self, template: Entry, context: &Context) -> Outcome {
        let options = Sheet {
            steps: self.steps,
            bank: self.bank,
            no_answers: self.no_answers,
            title: self.title.clone().or_else(|| template.title.clone()),
        };
        let mut sheet = options.empty_worksheet()?;
        sheet.is_document = self.document || self.bank || self.no_answers;

        let recipe = self.recipe()?;
        let drawn = || RandomState::new().hash_one(()) % DRAWN_SEEDS;
        let seed = context.search.seed.unwrap_or_else(drawn);
        let generated = context.work("generating", |control| {
            generate_set(&template.puzzle, &recipe, &control.seed(seed))
        });
        let generated = generated.map_err(Refusal::about(&template.puzzle))?;

        // What is made by the time of a stop gets all its steps.
        sheet.add_generated(&template, &generated, seed, &Control::default())?;

        let was_stopped = context.host.is_stopped();
        let shortfall = why_too_few(&template, &generated, &recipe, was_stopped);
        let status = match shortfall {
            None => Status::Done,
            Some(_) if was_stopped => Status::Stopped,
            Some(_) => Status::Negative,
        };
        if let Some(shortfall) = shortfall {
            context.note(shortfall);
        }
        Ok((status, Answer::Generated(template, sheet)))
    }

    fn recipe(&self) -> Result<Recipe, Refusal> {
        let mut recipe = Recipe::new(1).clues(self.clues).algebra(self.algebra);
        recipe = self
            .difficulty
            .iter()
            .copied()
            .fold(recipe, Recipe::difficulty);
        if recipe == Recipe::new(1) {
            recipe = recipe.difficulty(Difficulty::Easy);
        }
        recipe = recipe.allow_multiple(self.allow_multiple);
        let fewest = recipe.difficulties.len();
        recipe.count = self.count.unwrap_or(fewest.max(1));
        require_from_one("count", recipe.count as u64, MOST_PUZZLES)?;
        if recipe.count < fewest {
            let cause = format!("it must be at least {fewest}, for a puzzle of each difficulty");
            return Err(Refusal::of_option("count", cause));
        }
        Ok(recipe)
    }
}
