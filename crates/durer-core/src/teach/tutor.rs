//! Chooses each step: the first technique that applies, in order from the easiest.
//!
//! This order is what difficulty means, whether a puzzle is explained or generated.

use super::sheet::Sheet;
use super::step::{Difficulty, Step};
use super::{algebra, arithmetic, candidates, combine, fault, own_rules, products, trial};
use crate::model::Value;
use crate::runtime::control::Control;

#[derive(Clone, Copy)]
pub(super) struct Tutor<'a> {
    /// The hardest difficulty that it may use.
    pub limit: Difficulty,
    /// A solution, which only saves trying values that cannot fail. Without one, the tutor looks
    /// for a contradiction before each step.
    pub solution: Option<&'a [Value]>,
    /// Whether to spend time on making a step as short as it can be, for someone who will read it.
    pub shortens: bool,
    pub control: &'a Control<'a>,
}

impl Tutor<'_> {
    /// The steps, each written on the sheet as it is taken. They end when none applies, after a
    /// contradiction, or at the stop signal.
    pub(super) fn steps(self, sheet: &mut Sheet) -> impl Iterator<Item = Step> {
        let mut at_dead_end = false;
        std::iter::from_fn(move || {
            if at_dead_end || self.control.stopped() {
                return None;
            }
            let step = self.easiest_step(sheet)?;
            match &step.finds {
                Some((unknown, value)) => sheet.learn(unknown, *value),
                None => at_dead_end = true,
            }
            Some(step)
        })
    }

    fn easiest_step(&self, sheet: &Sheet) -> Option<Step> {
        if self.solution.is_none()
            && let Some(dead_end) = fault::find(sheet)
        {
            return Some(dead_end);
        }
        let is_full = sheet.blanks().next().is_none();
        if is_full {
            // Only letters can be left to find.
            let letters =
                || algebra::step(sheet).filter(|it| it.technique.difficulty() <= self.limit);
            return arithmetic::formula(sheet).or_else(letters);
        }
        Difficulty::ALL
            .iter()
            .take_while(|&&difficulty| difficulty <= self.limit)
            .find_map(|&difficulty| self.step_of_difficulty(difficulty, sheet))
    }

    fn step_of_difficulty(&self, difficulty: Difficulty, sheet: &Sheet) -> Option<Step> {
        let equation = || algebra::step(sheet).filter(|it| it.technique.difficulty() <= difficulty);
        match difficulty {
            Difficulty::Easy => arithmetic::at_a_glance(sheet)
                .or_else(equation)
                .or_else(|| arithmetic::any_last_cell(sheet))
                .or_else(|| products::by_one_line(sheet))
                .or_else(|| own_rules::by_rule(sheet))
                .or_else(|| own_rules::by_other_sums(sheet)),
            Difficulty::Medium => arithmetic::centre(sheet)
                .or_else(equation)
                .or_else(|| arithmetic::crossing(sheet))
                .or_else(|| products::by_cancelling(sheet))
                .or_else(|| candidates::combination(sheet))
                .or_else(|| candidates::only_place(sheet))
                .or_else(|| arithmetic::identity(sheet)),
            Difficulty::Hard => equation()
                .or_else(|| combine::combine(sheet, self.shortens, self.control))
                .or_else(|| trial::trial(sheet, self.solution, self.control)),
        }
    }
}
