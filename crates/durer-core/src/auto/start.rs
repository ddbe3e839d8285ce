//! Measures what a choice needs, asks `choose`, and starts the first method that can.

use super::choose::{self, Entrant, Purpose};
use super::features::{self, LineKernelFeatures, PlanFeatures, ProblemFeatures, SystemFeatures};
use crate::algebra::{Halt, Problem, Space, System};
use crate::algorithm::{Algorithm, Decision, Strategy};
use crate::control::{Control, Log};
use crate::kernel::{Kernel, LineKernel};
use crate::model::{Error, Puzzle};
use crate::search::{Engine, VariableOrder};

const LINE_KERNEL_ORDER: usize = 5;
/// The steps of planning that give the greedy order.
const GREEDY: f64 = 0.0;

/// A method that is ready to count.
pub(crate) enum Counting {
    Lines(Kernel),
    /// With the free variables, which determine the others.
    Digits {
        kernel: Kernel,
        free: Vec<usize>,
    },
    Tree(Engine),
}

pub(crate) fn counting(
    problem: &Problem,
    system: &System,
    control: &Control,
) -> Result<Counting, Halt> {
    let mut candidates = Candidates::new(system, Purpose::Count, control);
    if control.strategy == Strategy::Auto {
        candidates.measure_line_kernel(problem)?;
    }
    candidates.start()
}

/// The tree that a list walks.
pub(crate) fn listing(system: &System, sorted: bool, control: &Control) -> Result<Engine, Halt> {
    let purpose = if sorted {
        Purpose::FindSorted
    } else {
        Purpose::Find
    };
    match Candidates::new(system, purpose, control).start()? {
        Counting::Tree(engine) => Ok(engine),
        Counting::Lines(_) | Counting::Digits { .. } => unreachable!("kernels only count"),
    }
}

/// The tree that the finders of `solve` walk. They announce it themselves, as each starts.
pub(crate) fn walking(system: &System, control: &Control) -> Result<Engine, Halt> {
    listing(system, false, &control.quiet())
}

/// A tree that can branch in reading order, as a stored split may need.
pub(crate) fn unplanned(system: &System, control: &Control) -> Result<Engine, Halt> {
    let decision = choose::unplanned(control.strategy, &SystemFeatures::of(system));
    unplanned_engine(decision.algorithm, system, false)
}

fn unplanned_engine(algorithm: Algorithm, system: &System, sorted: bool) -> Result<Engine, Halt> {
    match algorithm {
        Algorithm::Rung(rung) => Engine::rung(system, rung, sorted),
        Algorithm::Intervals => Ok(Engine::intervals(system, sorted)),
        other => unreachable!("{other} is no tree"),
    }
}

/// The features of a system, and what was built to measure them.
struct Candidates<'a> {
    system: &'a System,
    purpose: Purpose,
    control: &'a Control<'a>,
    features: SystemFeatures,
    order: Option<VariableOrder>,
    line_kernel: Option<LineKernel>,
}

impl<'a> Candidates<'a> {
    fn new(system: &'a System, purpose: Purpose, control: &'a Control<'a>) -> Self {
        Self {
            system,
            purpose,
            control,
            features: SystemFeatures::of(system),
            order: None,
            line_kernel: None,
        }
    }

    fn measure_line_kernel(&mut self, problem: &Problem) -> Result<(), Halt> {
        if problem.plain_order() != Some(LINE_KERNEL_ORDER) {
            return Ok(());
        }
        let echelon = self.system.echelon(|variable| variable, self.control)?;
        let rival_nodes =
            VariableOrder::cheapest(self.system, &echelon, GREEDY, self.control)?.nodes;
        if choose::line_kernel_may_pay(rival_nodes)
            && let Some(kernel) = LineKernel::new(problem)
        {
            self.features.line_kernel = Some(LineKernelFeatures {
                share: kernel.share(),
                rival_nodes,
            });
            self.line_kernel = Some(kernel);
        }
        Ok(())
    }

    fn start(mut self) -> Result<Counting, Halt> {
        let plan_may_win = self.control.strategy == Strategy::Auto
            && self.purpose != Purpose::FindSorted
            && !choose::line_kernel_pays(&self.features);
        if plan_may_win && choose::is_worth_planning(&self.features) {
            self.order = unless_past_limit(self.best_order())?;
            self.features.plan = self.order.as_ref().map(PlanFeatures::of);
        }
        for decision in choose::complete_search(self.control.strategy, self.purpose, &self.features)
        {
            if let Some(started) = self.try_start(decision.algorithm)? {
                self.control.announce(decision);
                return Ok(started);
            }
        }
        unreachable!("the last method starts, or says why it cannot")
    }

    /// The greedy order, unless a wider search is worth its time and finds a better one.
    fn best_order(&self) -> Result<VariableOrder, Halt> {
        let echelon = self.system.echelon(|variable| variable, self.control)?;
        let search = |steps: f64| -> Result<VariableOrder, Halt> {
            let order = VariableOrder::cheapest(self.system, &echelon, steps, self.control)?;
            Ok(if self.purpose == Purpose::Count {
                order.breaking_symmetry(self.system, &echelon)
            } else {
                order
            })
        };
        let greedy = search(GREEDY)?;
        let Some(steps) = choose::planning_steps(self.purpose, greedy.nodes) else {
            return Ok(greedy);
        };
        let wider = search(steps)?;
        Ok(if wider.nodes < greedy.nodes {
            wider
        } else {
            greedy
        })
    }

    /// `None` if the method turns out not to apply.
    fn try_start(&mut self, algorithm: Algorithm) -> Result<Option<Counting>, Halt> {
        let (system, control) = (self.system, self.control);
        Ok(match algorithm {
            Algorithm::LineKernel => self
                .line_kernel
                .take()
                .map(|lines| Counting::Lines(Kernel::lines(lines))),
            Algorithm::DigitKernel => {
                let free = self
                    .order
                    .as_ref()
                    .expect("it is chosen by a plan's size")
                    .order
                    .clone();
                Kernel::digits(system, &free, control)
                    .map(|kernel| Counting::Digits { kernel, free })
            }
            Algorithm::Plan => {
                // A sorted plan has only one order, so none was measured.
                let order = match self.order.take() {
                    Some(order) => Ok(order),
                    None => VariableOrder::sorted(system, control),
                };
                unless_past_limit(order.and_then(|order| Engine::planned(system, order, control)))?
                    .map(Counting::Tree)
            }
            other => Some(Counting::Tree(unplanned_engine(
                other,
                system,
                self.purpose == Purpose::FindSorted,
            )?)),
        })
    }
}

/// A plan whose coefficients overflow, or that is too large, gives way.
fn unless_past_limit<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Refused(Error::Limit(_))) => Ok(None),
        result => result.map(Some),
    }
}

/// The solutions of a puzzle over all the rationals.
pub(crate) fn rational_space<'a>(
    puzzle: &'a Puzzle,
    control: &Control,
    log: &mut Log,
) -> Result<Space<'a>, Halt> {
    let decision = choose::over_rationals(puzzle.plain_order());
    control.announce(decision);
    log.algorithm = decision.algorithm;
    match (decision.algorithm, puzzle.plain_order()) {
        (Algorithm::SpanningForest, Some(order)) => Space::spanned(puzzle, order),
        _ => Space::eliminated(puzzle, control),
    }
}

/// Whether a plain square's solutions are finitely many, and would clearly take years to visit.
pub(crate) fn is_out_of_reach(puzzle: &Puzzle) -> bool {
    choose::may_be_out_of_reach(puzzle.plain_order())
        && Problem::new(puzzle, &Control::default())
            .is_ok_and(|problem| has_too_many_solutions(&problem))
}

fn has_too_many_solutions(problem: &Problem) -> bool {
    choose::may_be_out_of_reach(problem.plain_order())
        && features::log10_solutions(problem).is_some_and(choose::is_out_of_reach)
}

/// Whether a list should try keys before a tree.
pub(crate) fn lists_by_keys(
    problem: &Problem,
    sorted: bool,
    control: &Control,
) -> Option<Decision> {
    let decision = choose::keys(control.strategy, sorted)?;
    if has_too_many_solutions(problem) {
        Some(decision)
    } else {
        None
    }
}

pub(crate) fn opener_slices(engine: &Engine, sorted: bool) -> Option<u64> {
    choose::opener_slices(engine.algorithm(), sorted)
}

pub(crate) fn first_row(problem: &Problem) -> usize {
    choose::first_row(&ProblemFeatures::of(problem))
}

/// Whether `solve` should try a construction before any search.
pub(crate) fn tries_construction(problem: &Problem, control: &Control) -> Option<Decision> {
    choose::construction(control.strategy, &ProblemFeatures::of(problem))
}

/// The finders for `solve` on this many threads, of which the lead seeks a verdict for so long.
pub(crate) fn portfolio(
    problem: &Problem,
    threads: usize,
    verdict_slices: f64,
    control: &Control,
) -> Vec<Entrant> {
    match control.strategy {
        Strategy::Auto => choose::portfolio(&ProblemFeatures::of(problem)),
        _ => choose::rung_portfolio(threads, verdict_slices),
    }
}
