//! Finds the least or the greatest line sum that has a solution.
//!
//! The sums are tried in turn, from the end that the values allow. Each is a puzzle of its own,
//! which is solved, refuted, or left open when its budget ends. Round after round, the open sums
//! get twice the budget, and the scan goes further. So one hard sum does not keep a good solution
//! from being found. That solution is proved best once every sum before it is refuted.

use std::borrow::Cow;

use super::integers::{self, Goal};
use super::outcome::{Answer, Extreme, Optimum};
use crate::model::{Error, Fraction, LineSum, Puzzle, Reason, Rules, Value};
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log};

/// The slices that a sum gets in the first round.
const FIRST_SLICES: u64 = 50;
/// A round stops its scan once this many sums are open, and one more than in the round before.
const FIRST_OPEN_SUMS: usize = 2;
/// A round stops its scan once in this many sums, however quickly they are refuted.
const SUMS_PER_MILESTONE: i128 = 256;
/// So few sums are refuted one by one sooner than a linear program is solved.
const MOST_SUMS_WITHOUT_SIMPLEX: i128 = 1000;

/// The sums that have not been tried, as the totals of one line's integers.
struct Scan {
    cells: usize,
    next: i128,
    /// Towards the other end: 1 or −1.
    step: i128,
    last: i128,
}

/// A puzzle with its sum stated, and a solution of it.
struct Best {
    puzzle: Puzzle,
    solution: Vec<i64>,
    algorithm: Algorithm,
}

/// The model must state no sum.
pub(super) fn solve(
    model: &Model,
    extreme: Extreme,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<(Answer, Optimum), Halt> {
    let problem = &model.problem;
    let optimum = |is_proved| Optimum { extreme, is_proved };
    if problem.sum.is_some() {
        return Ok((integers::solve(model, goal, control, log)?, optimum(true)));
    }

    let mut search = Search {
        scan: Scan::new(model, extreme, control)?,
        model,
        open: Vec::new(),
        best: None,
        control: control.quiet(),
        log,
    };
    let is_proved = match search.run() {
        Err(Halt::Stopped) if search.best.is_some() => false,
        ended => ended.map(|()| true)?,
    };
    let Some(best) = search.best else {
        if problem.pool.cut_off && model.system(control)?.pool.cut_off {
            return Err(problem.pool.past_end());
        }
        return Err(Reason::Exhausted { nodes: log.nodes }.into());
    };
    log.algorithm = best.algorithm;
    let goal = if is_proved { goal } else { Goal::First };
    // A solution that is known is reported even after the stop signal.
    let model = Model::new(Cow::Owned(best.puzzle), &control.stop_when(&|| false))?;
    let answer = integers::judge(&model, best.solution, goal, control, log)?;
    Ok((answer, optimum(is_proved)))
}

struct Search<'a> {
    model: &'a Model<'a>,
    scan: Scan,
    /// The totals that are neither solved nor refuted, and would be better than the best.
    open: Vec<i128>,
    best: Option<Best>,
    control: Control<'a>,
    log: &'a mut Log,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), Halt> {
        let (mut slices, mut most_open) = (FIRST_SLICES, FIRST_OPEN_SUMS);
        let mut rounds: u64 = 0;
        loop {
            rounds += 1;
            for total in std::mem::take(&mut self.open) {
                if self.try_total(total, slices)? {
                    break;
                }
            }
            while self.open.len() < most_open
                && let Some(total) = self.scan.next_total()
            {
                self.try_total(total, slices)?;
                // Refuting one sum after another would never show that there is no solution at all.
                if self.scan.is_at_milestone() {
                    break;
                }
            }
            if self.open.is_empty() && self.scan.is_over() {
                return Ok(());
            }
            let needs_more_slices = self.open.len() >= most_open || self.scan.is_over();
            // This attempt must grow too while each sum is refuted at once.
            if self.best.is_none() && (needs_more_slices || rounds.is_power_of_two()) {
                self.try_any_sum(slices.max(FIRST_SLICES * rounds))?;
            }
            if needs_more_slices {
                slices = slices.saturating_mul(2);
                most_open += 1;
            }
        }
    }

    /// Returns whether it has a solution.
    fn try_total(&mut self, total: i128, slices: u64) -> Result<bool, Halt> {
        let puzzle = self.with_sum(self.model.problem.scale.value_sum(self.scan.cells, total))?;
        let model = Model::new(Cow::Borrowed(&puzzle), &self.control);
        match model.and_then(|model| self.attempt(&model, slices)) {
            Ok(solution) => {
                self.keep(puzzle, total, solution);
                return Ok(true);
            }
            Err(Halt::Stopped) => self.open.push(total),
            Err(Halt::Impossible(_)) => {}
            Err(refusal) => return Err(refusal),
        }
        if self.is_stopped() {
            Err(Halt::Stopped)
        } else {
            Ok(false)
        }
    }

    /// A solution of any sum ends the scan there, and is something to show if time runs out.
    fn try_any_sum(&mut self, slices: u64) -> Result<(), Halt> {
        let solution = match self.attempt(self.model, slices) {
            Err(Halt::Stopped) if !self.is_stopped() => return Ok(()),
            // A stated sum narrows the values, so the scan may manage what this cannot.
            Err(Halt::Refused(Error::TooWide)) => return Ok(()),
            result => result?,
        };
        let grid: Vec<i64> = self.model.problem.grid(&solution).collect();
        let line = full_line(&self.model.problem.puzzle)?;
        let total = line.iter().map(|&cell| i128::from(grid[cell])).sum();
        let puzzle = self.with_sum(self.model.problem.scale.value_sum(line.len(), total))?;
        self.keep(puzzle, total, solution);
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        self.control.stopped() || self.control.is_past_node_limit(self.log.nodes)
    }

    fn attempt(&mut self, model: &Model, slices: u64) -> Result<Vec<i64>, Halt> {
        let outcome = integers::find(model, Goal::Within { slices }, &self.control, self.log)?;
        Ok(outcome.first)
    }

    fn keep(&mut self, puzzle: Puzzle, total: i128, solution: Vec<i64>) {
        let step = self.scan.step;
        self.scan.last = total - step;
        self.open.retain(|open| (total - open) * step > 0);
        self.best = Some(Best {
            puzzle,
            solution,
            algorithm: self.log.algorithm,
        });
    }

    fn with_sum(&self, sum: Fraction) -> Result<Puzzle, Halt> {
        let puzzle = &self.model.problem.puzzle;
        let rules = Rules {
            sum: Some(Value::exactly(sum)?),
            ..puzzle.rules().clone()
        };
        Ok(puzzle.with_rules(rules)?)
    }
}

/// The cells of a line that has the line sum.
fn full_line(puzzle: &Puzzle) -> Result<Vec<usize>, Error> {
    let mut lines = puzzle.lines();
    match lines.find(|line| matches!(line.sum(), LineSum::Share(Value::ONE))) {
        Some(line) => Ok(line.cells().collect()),
        None => Err(Error::invalid(
            "this figure has no line sum to make least or greatest",
        )),
    }
}

impl Scan {
    /// Its ends are bounds from the line's own cells, from the total of all the cells, and from the
    /// equations over the real numbers.
    fn new(model: &Model, extreme: Extreme, control: &Control) -> Result<Self, Halt> {
        let problem = &model.problem;
        let line = full_line(&problem.puzzle)?;
        let blanks = problem.blank_cells();
        let variables: Vec<usize> = line
            .iter()
            .filter_map(|cell| blanks.binary_search(cell).ok())
            .collect();
        let given: i128 = line
            .iter()
            .map(|&cell| i128::from(problem.given[cell].max(0)))
            .sum();
        let reach = problem.pool.extreme_sums(variables.len())[variables.len()];
        let (mut low, mut high) = (given + reach.low, given + reach.high);

        if let Some(sums) = problem.sums_by_total(control)? {
            let [one, other] = sums.map(|sum| problem.scale.integer_sum(line.len(), sum));
            low = low.max(one.min(other).ceil().to_integer());
            high = high.min(one.max(other).floor().to_integer());
        }
        let system = model.system(control)?;
        if extreme == Extreme::Greatest && system.pool.cut_off {
            let cause = "the greatest sum needs values that have an end, such as 1..100";
            return Err(Error::invalid(cause).into());
        }
        // An empty square's equations allow any sum.
        if high - low > MOST_SUMS_WITHOUT_SIMPLEX && !problem.puzzle.is_empty_square() {
            if let Some(bound) = system.greatest_signed_sum(&variables, -1, control)? {
                low = low.max(given.saturating_sub(bound));
            }
            if let Some(bound) = system.greatest_signed_sum(&variables, 1, control)? {
                high = high.min(given.saturating_add(bound));
            }
        }

        let (next, step, last) = match extreme {
            Extreme::Least => (low, 1, high),
            Extreme::Greatest => (high, -1, low),
        };
        Ok(Self {
            cells: line.len(),
            next,
            step,
            last,
        })
    }

    fn is_over(&self) -> bool {
        (self.last - self.next) * self.step < 0
    }

    fn is_at_milestone(&self) -> bool {
        self.next % SUMS_PER_MILESTONE == 0
    }

    fn next_total(&mut self) -> Option<i128> {
        if self.is_over() {
            return None;
        }
        self.next += self.step;
        Some(self.next - self.step)
    }
}
