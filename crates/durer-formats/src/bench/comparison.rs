//! What a benchmark has measured, run by run. [`BenchResult`](crate::results::BenchResult) sums it
//! up.

use durer_core::{Count, Counters, Error, Report};

use super::profile::Profile;

/// Some strategies' runs on one puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The puzzle's name.
    pub puzzle: String,
    /// The strategies that could not run on it.
    pub refused: Vec<Refused>,
    /// The strategy that speed-ups are against.
    pub(crate) baseline: String,
    pub(crate) trials: Vec<Trial>,
    /// The solutions, by the first run to finish that has no rule of a user's.
    pub(crate) expected: Option<Count>,
}

/// The strategies that one error kept from running.
#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    /// Their names.
    pub strategies: Vec<String>,
    /// The error.
    pub error: Error,
}

impl Refused {
    pub(super) fn add(all: &mut Vec<Self>, strategy: &str, error: Error) {
        let strategy = strategy.to_owned();
        match all.iter_mut().find(|it| it.error == error) {
            Some(same) if same.strategies.contains(&strategy) => {}
            Some(same) => same.strategies.push(strategy),
            None => all.push(Self {
                strategies: vec![strategy],
                error,
            }),
        }
    }
}

/// One strategy's runs on one puzzle, of which there is at least one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trial {
    pub strategy: String,
    pub runs: Vec<Run>,
    pub profile: Option<Profile>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    /// `None` if the run was capped.
    pub solutions: Option<Count>,
    pub nodes: u64,
    pub counters: Option<Counters>,
    pub seconds: f64,
}

impl Run {
    pub(super) fn untimed<T>(solutions: Option<Count>, report: &Report<T>) -> Self {
        Self {
            solutions,
            nodes: report.nodes,
            counters: report.counters,
            seconds: 0.0,
        }
    }
}

impl Comparison {
    /// The strategies that found another number of solutions than Durer's own.
    ///
    /// One with a [`PruningRule`](durer_core::PruningRule) is here if the rule cuts too much. Any
    /// other shows a fault in Durer.
    pub fn dissenters(&self) -> impl Iterator<Item = &str> {
        let dissents = |trial: &&Trial| self.wrong_count(trial).is_some();
        let trials = self.trials.iter().filter(dissents);
        trials.map(|trial| trial.strategy.as_str())
    }

    /// What one of the trial's runs found, if that is not what is expected.
    pub(crate) fn wrong_count<'a>(&self, trial: &'a Trial) -> Option<&'a Count> {
        let expected = self.expected.as_ref()?;
        let mut counts = trial.runs.iter().filter_map(|run| run.solutions.as_ref());
        counts.find(|&count| count != expected)
    }
}
