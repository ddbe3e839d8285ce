//! Settles one line sum after another by a complete method.
//!
//! Neighbouring sums are much alike, so they share the choice of the method. It is chosen again
//! when a sum takes far longer than the earlier ones did, and whenever all the work has doubled.

use super::units::UnitQueue;
use crate::model::Reason;
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::Control;
use crate::runtime::finder::Finding;
use crate::runtime::slice::SLICES_PER_SECOND;
use crate::select::{self, Chosen, Origin};

/// A choice is sampled as if it served this many sums.
const SUMS_PER_CHOICE: f64 = 10.0;
/// A search is given up once it has taken this many times as long as was expected,
const MOST_OVERRUN: f64 = 4.0;
/// though never before this many slices.
const FEWEST_SLICES: f64 = 10.0;

#[derive(Default)]
pub(super) struct SumProver {
    /// The last choice, and the slices of the longest search that it has finished.
    choice: Option<(Origin, f64)>,
    /// The slices of all the searches, now and at that choice.
    pub slices: f64,
    slices_at_choice: f64,
}

/// What came of one sum.
pub(super) struct SumResult {
    /// [`Halt::Stopped`] leaves the sum open.
    pub result: Result<Vec<i64>, Halt>,
    pub algorithm: Algorithm,
    pub nodes: u64,
    slices: f64,
    /// The choice, if a new one was made.
    new_choice: Option<Origin>,
}

impl SumResult {
    pub(super) fn without_search(halt: Halt) -> Self {
        Self {
            result: Err(halt),
            algorithm: Algorithm::SCREENING,
            nodes: 0,
            slices: 0.0,
            new_choice: None,
        }
    }

    fn is_open(&self) -> bool {
        matches!(self.result, Err(Halt::Stopped))
    }

    /// Searches until the first solution, for at most so many slices.
    fn search(&mut self, chosen: Chosen, expected_slices: f64, control: &Control) {
        self.algorithm = chosen.decision.algorithm;
        let most = self.slices + FEWEST_SLICES.max(MOST_OVERRUN * expected_slices);
        let units = UnitQueue::new(chosen.enumerator);
        let mut finder = units.finder(*control);
        while self.slices < most && !control.stopped() {
            // The finders may manage what this method is refused.
            let Ok(turn) = finder.take_turn() else { return };
            self.nodes += turn.nodes;
            self.slices += turn.slices;
            self.result = match turn.finding {
                Finding::Solution(solution) => Ok(solution),
                Finding::Exhausted => Err(Reason::Exhausted { nodes: self.nodes }.into()),
                Finding::Nothing | Finding::GaveUp => continue,
            };
            return;
        }
    }
}

impl SumProver {
    /// Leaves the sum open if its search is forecast to take more than so many slices.
    pub(super) fn attempt(
        &self,
        model: &Model,
        most_slices: f64,
        control: &Control,
    ) -> Result<SumResult, Halt> {
        let mut attempt = SumResult::without_search(Halt::Stopped);
        let is_fresh = self.slices <= 2.0 * self.slices_at_choice + FEWEST_SLICES;
        if let Some((origin, longest)) = self.choice.filter(|_| is_fresh)
            && let Some(chosen) = select::like(origin, model, control)?
        {
            attempt.search(chosen, longest.min(most_slices), control);
        }
        if attempt.is_open()
            && let Some(chosen) = select::quickest_proof(model, SUMS_PER_CHOICE, control)?
            && let slices = chosen.seconds() * SLICES_PER_SECOND
            && slices <= most_slices
        {
            attempt.new_choice = Some(chosen.origin);
            attempt.search(chosen, most_slices, control);
        }
        Ok(attempt)
    }

    pub(super) fn learn_from(&mut self, attempt: &SumResult) {
        self.slices += attempt.slices;
        if let Some(origin) = attempt.new_choice {
            let longest = self.choice.map_or(0.0, |(_, longest)| longest);
            (self.choice, self.slices_at_choice) = (Some((origin, longest)), self.slices);
        }
        match &mut self.choice {
            Some(_) if attempt.is_open() => self.choice = None,
            Some((_, longest)) => *longest = longest.max(attempt.slices),
            None => {}
        }
    }
}
