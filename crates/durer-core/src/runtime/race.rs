//! Runs finders on every thread until a puzzle is answered, and decides whether it is unique.
//!
//! One thread is the lead. Its turns are the same at any number of threads, and it alone judges
//! uniqueness, so the verdict repeats. The others only help to find a first solution, or to prove
//! that there is none.
//!
//! ```text
//!            a solution              a different solution
//! Seeking ---------------> Judging -----------------------> Multiple
//!    |                        |
//!    | a complete search      | a complete search ends
//!    | ends                   +---------------------------> Unique
//!    v                        |
//! no solution                 | the budget ends
//!                             +---------------------------> Unsettled
//! ```
//!
//! So "unique" means that one complete search has reported every solution, and that each was the
//! same as the first.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::model::Reason;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log};
use crate::runtime::finder::{Finder, Finding};

/// One thread's finders, as one finder.
pub(crate) trait FinderSet: Finder {
    /// The method that took the last turn.
    fn algorithm(&self) -> Algorithm;
    /// The nodes of the search that has ended, given those that this thread has visited.
    fn nodes_of_proof(&self, own: u64) -> u64 {
        own
    }
}

/// What the threads are given to race with.
pub(crate) trait Portfolios: Sync {
    /// The finders of one thread. The lead is thread 0.
    fn finders<'a>(&'a self, thread: u64, control: Control<'a>) -> impl FinderSet + 'a;
    /// A second solution that follows from a first without search.
    fn symmetric_image(&self, solution: &[i64]) -> Option<Vec<i64>>;
}

/// The lead's limits, in slices of its own work.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The lead seeks a verdict for this long. At 0, any first solution will do.
    pub verdict: f64,
    /// After this long the lead gives up, even without a solution.
    pub total: f64,
}

/// Solutions hold the blank cells' integers.
pub(crate) struct Outcome {
    pub first: Vec<i64>,
    pub verdict: Verdict,
}

pub(crate) enum Verdict {
    Unique,
    Multiple { second: Vec<i64> },
    Unsettled,
}

/// How a helper's search ended: with a solution, or with a proof that there is none.
struct Help {
    solution: Option<Vec<i64>>,
    algorithm: Algorithm,
    nodes: u64,
}

pub(crate) struct Race<'a, F> {
    portfolios: &'a F,
    budget: Budget,
    control: Control<'a>,
    help: OnceLock<Help>,
    helpers_dismissed: AtomicBool,
    helper_nodes: AtomicU64,
}

/// The lead's finders, and the work that they have done.
struct Lead<R> {
    finders: R,
    slices: f64,
    nodes: u64,
}

impl<R: FinderSet> Lead<R> {
    fn take_turn(&mut self) -> Result<Finding, Halt> {
        let turn = self.finders.take_turn()?;
        self.slices += turn.slices;
        self.nodes += turn.nodes;
        Ok(turn.finding)
    }
}

impl<'a, F: Portfolios> Race<'a, F> {
    pub(crate) fn new(portfolios: &'a F, budget: Budget, control: &Control<'a>) -> Self {
        Self {
            portfolios,
            budget,
            control: *control,
            help: OnceLock::new(),
            helpers_dismissed: AtomicBool::new(false),
            helper_nodes: AtomicU64::new(0),
        }
    }

    /// Starts at Judging if a solution is `known`.
    pub(crate) fn run(
        self,
        threads: usize,
        known: Option<Vec<i64>>,
        log: &mut Log,
    ) -> Result<Outcome, Halt> {
        let mut lead = Lead {
            finders: self.portfolios.finders(0, self.control),
            slices: 0.0,
            nodes: 0,
        };
        let first = match known {
            Some(first) => Ok(first),
            None => self.seek(&mut lead, threads, log),
        };
        let outcome = first.map(|first| Outcome {
            verdict: self.judge(&mut lead, &first),
            first,
        });
        log.nodes += lead.nodes + self.helper_nodes.load(Relaxed);
        outcome
    }

    fn seek(
        &self,
        lead: &mut Lead<impl FinderSet>,
        threads: usize,
        log: &mut Log,
    ) -> Result<Vec<i64>, Halt> {
        rayon::in_place_scope(|scope| {
            let mut helpers = 1..threads as u64;
            let first = loop {
                let gives_up = self.is_stopped(lead) || lead.slices >= self.budget.total;
                // While there is budget for a verdict, the lead must find a solution by itself.
                let takes_solution = gives_up || lead.slices >= self.budget.verdict;
                if let Some(help) = self.help.get()
                    && (takes_solution || help.solution.is_none())
                {
                    log.algorithm = help.algorithm;
                    break help.solution.clone().ok_or_else(|| exhausted(help.nodes));
                }
                if gives_up {
                    break Err(Halt::Stopped);
                }
                let finding = lead.take_turn();
                log.algorithm = lead.finders.algorithm();
                match finding {
                    Ok(Finding::Solution(solution)) => break Ok(solution),
                    Ok(Finding::Exhausted) => {
                        break Err(exhausted(lead.finders.nodes_of_proof(lead.nodes)));
                    }
                    Err(Halt::Stopped) if self.control.stopped() => {}
                    Err(halt) => break Err(halt),
                    // Most puzzles are solved in the first turn, so the helpers start after it.
                    Ok(Finding::Nothing | Finding::GaveUp) => {
                        for thread in helpers.by_ref() {
                            scope.spawn(move |_| self.help(thread));
                        }
                    }
                }
            };
            self.helpers_dismissed.store(true, Relaxed);
            first
        })
    }

    fn is_stopped(&self, lead: &Lead<impl FinderSet>) -> bool {
        self.control.stopped() || self.control.is_past_node_limit(lead.nodes)
    }

    fn help(&self, thread: u64) {
        let is_over = || {
            self.helpers_dismissed.load(Relaxed)
                || self.help.get().is_some()
                || self.control.stopped()
        };
        let mut finders = self
            .portfolios
            .finders(thread, self.control.quiet().stop_when(&is_over));
        let mut nodes = 0;
        while !is_over() {
            // The lead meets any refusal too, and reports it.
            let Ok(turn) = finders.take_turn() else { break };
            nodes += turn.nodes;
            let solution = match turn.finding {
                Finding::Solution(solution) => Some(solution),
                Finding::Exhausted => None,
                Finding::Nothing | Finding::GaveUp => continue,
            };
            self.help.get_or_init(|| Help {
                solution,
                algorithm: finders.algorithm(),
                nodes: finders.nodes_of_proof(nodes),
            });
        }
        self.helper_nodes.fetch_add(nodes, Relaxed);
    }

    fn judge(&self, lead: &mut Lead<impl FinderSet>, first: &[i64]) -> Verdict {
        let wants_verdict = self.budget.verdict > 0.0;
        if wants_verdict && let Some(second) = self.portfolios.symmetric_image(first) {
            return Verdict::Multiple { second };
        }
        while lead.slices < self.budget.verdict && !self.is_stopped(lead) {
            self.control.report(lead.slices / self.budget.verdict);
            match lead.take_turn() {
                Ok(Finding::Solution(second)) if second != first => {
                    return Verdict::Multiple { second };
                }
                Ok(Finding::Solution(_) | Finding::Nothing | Finding::GaveUp) => {}
                Ok(Finding::Exhausted) => return Verdict::Unique,
                // The first solution stands, whatever ends the look for a second.
                Err(_) => break,
            }
        }
        Verdict::Unsettled
    }
}

fn exhausted(nodes: u64) -> Halt {
    Reason::Exhausted { nodes }.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::finder::Turn;

    /// Each turn's finding: a one-cell solution, 0 for nothing, −1 for the end of a search, or −2
    /// for a refusal. The lead's turns come first, and then every helper's. After them comes
    /// nothing.
    struct Script([&'static [i64]; 2]);

    struct Player(std::slice::Iter<'static, i64>);

    impl Finder for Player {
        fn take_turn(&mut self) -> Result<Turn, Halt> {
            let finding = match self.0.next() {
                None | Some(0) => Finding::Nothing,
                Some(-1) => Finding::Exhausted,
                Some(-2) => return Err(Halt::OVERFLOW),
                Some(&value) => Finding::Solution(vec![value]),
            };
            Ok(Turn {
                finding,
                slices: 1.0,
                nodes: 1,
            })
        }
    }

    impl FinderSet for Player {
        fn algorithm(&self) -> Algorithm {
            Algorithm::PORTFOLIO
        }
    }

    impl Portfolios for Script {
        fn finders<'a>(&'a self, thread: u64, _: Control<'a>) -> impl FinderSet + 'a {
            Player(self.0[thread.min(1) as usize].iter())
        }

        fn symmetric_image(&self, _: &[i64]) -> Option<Vec<i64>> {
            None
        }
    }

    #[test]
    fn only_the_lead_decides_the_verdict() {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(3)
            .build()
            .unwrap();
        for (lead, helpers, expected) in [
            (&[0, 7, 0, 7, -1][..], &[][..], "unique 7"),
            (&[0, 7, 7, 8], &[], "multiple 7 8"),
            (&[0, 0, 0, 0, 7, -1], &[7], "unique 7"),
            (&[7, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1], &[], "unsettled 7"),
            (&[7, 0, -2], &[], "unsettled 7"),
            (&[], &[0, 9], "unsettled 9"),
            (&[0, -1], &[], "none"),
            (&[], &[0, -1], "none"),
        ] {
            let script = Script([lead, helpers]);
            let budget = Budget {
                verdict: 10.0,
                total: f64::INFINITY,
            };
            let outcome = pool.install(|| {
                Race::new(&script, budget, &Control::default()).run(3, None, &mut Log::new())
            });
            let told = match outcome {
                Ok(Outcome {
                    first,
                    verdict: Verdict::Unique,
                }) => format!("unique {}", first[0]),
                Ok(Outcome {
                    first,
                    verdict: Verdict::Multiple { second },
                }) => format!("multiple {} {}", first[0], second[0]),
                Ok(Outcome {
                    first,
                    verdict: Verdict::Unsettled,
                }) => format!("unsettled {}", first[0]),
                Err(Halt::Impossible(_)) => "none".to_owned(),
                Err(halt) => panic!("{halt:?}"),
            };
            assert_eq!(told, expected);
        }
    }
}
