//! Estimates what a search costs if it closes the lines in a given order.
//!
//! A search meets about 1/Z states at a level for each solution, where Z is the number of ways to
//! complete a typical state. So the cost of an order is the sum of 1/Z over its levels. That
//! depends on which cells are left for the end, and is worked out from the last cell back:
//!
//! Z = the ways to place the values that are left × the chance that their lines all add up.
//!
//! The lines' sums are taken as Gaussian. Their covariance is A Aᵀ times a value's variance, where
//! A has a column for each cell that is left. Each new column updates the inverse of I + c A Aᵀ by
//! Sherman and Morrison's formula. With a large c, the determinant then grows a great deal if the
//! cell is forced by the earlier ones, and a little if it is free.

use std::f64::consts::TAU;

use fearless_simd::prelude::*;

use super::lanes::{self, LANES, Lanes, rough_ln_of, vectors_for};
use super::reduced::Reduced;

/// The c above. A larger one would need more digits than an `f32` has.
const STIFFNESS: f32 = 3e4;
/// A cell is forced if it multiplies the determinant by more than this.
const LEAST_GAIN_OF_FORCED: f32 = 300.0;
/// An order is costed from its end backwards, over at most this many lines.
const MOST_LINES: usize = 64;
/// Costing also ends where the expected completions are e to this power times those at the
/// narrowest level.
const LN_PLENTY: f32 = 25.0;
/// The rounds in which the least-norm completion is approached.
const PROJECTION_SWEEPS: usize = 20;
/// Vector operations.
const STEPS_PER_SLICE: f64 = 8e5;
const STEPS_PER_VARIABLE: u64 = 40;

/// What a search expects of its own states.
#[derive(Clone, Copy)]
pub(super) struct CostModel {
    /// The unused values' spread shrinks as this power of their share, where a search spends the
    /// outer values early.
    pub narrowing: f32,
    /// The cost adds up this power of 1/Z. Below 1, the easier levels count for more.
    pub sharpness: f32,
    /// The penalty for leaving late a cell that must lie far from the centre.
    pub skew: f32,
}

#[derive(Clone, Copy)]
pub(super) struct LineTerm {
    pub line: usize,
    factor: f32,
}

pub(super) struct OrderEvaluator<'a> {
    reduced: &'a Reduced,
    model: CostModel,
    /// By variable.
    pub incidences: Vec<Vec<LineTerm>>,
    /// By variable: what leaving it open takes from ln Z.
    penalties: Vec<f32>,
    /// By the number of open cells: its logarithm.
    ln_cells: Vec<f32>,
    /// By the number of open cells: the logarithm of the values over which one effectively ranges.
    ln_width: Vec<f32>,
    /// The inverse, over the lines that have been met, in the order of their meeting.
    inverse: [[Lanes; MOST_LINES / LANES]; MOST_LINES],
    /// By line: its row in the inverse.
    rows: Vec<Option<usize>>,
    /// By line: its place in the order.
    places: Vec<usize>,
    ln_completions: Vec<f32>,
    steps: u64,
}

/// What going back through an order finds.
#[derive(Clone, Copy)]
pub(super) struct OrderCost {
    pub ln_cost: f32,
    pub narrowest: usize,
    /// The lines at the start of the order that were not reached.
    pub unreached: usize,
}

/// The cells from some point of the order to its end.
#[derive(Default)]
struct Suffix {
    cells: usize,
    variables: usize,
    lines: usize,
    /// The cells that are forced, each of which is a sum that must come out right.
    forced: usize,
    /// The part of ln Z that does not depend on the values' spread.
    ln_ways: f32,
    has_singles: bool,
}

impl<'a> OrderEvaluator<'a> {
    pub(super) fn new(reduced: &'a Reduced, model: CostModel) -> Self {
        let mut incidences = vec![Vec::new(); reduced.variables.len()];
        for (line, equation) in reduced.equations.iter().enumerate() {
            for term in &equation.terms {
                let factor = term.factor as f32;
                incidences[term.variable].push(LineTerm { line, factor });
            }
        }
        let variance = reduced.variance();
        let penalty = |mean: f64| model.skew * (mean * mean / (2.0 * variance)) as f32;
        let ln_cells: Vec<f32> = (0..=reduced.cells()).map(|it| (it as f32).ln()).collect();
        let ln_full_width = ((TAU * variance).sqrt() / reduced.spacing).ln() as f32;
        let ln_width =
            |ln_open| ln_full_width + model.narrowing * (ln_open - ln_cells[reduced.cells()]);
        Self {
            reduced,
            model,
            incidences,
            penalties: least_norm(reduced).into_iter().map(penalty).collect(),
            ln_width: ln_cells.iter().copied().map(ln_width).collect(),
            ln_cells,
            inverse: [[[0.0; LANES]; MOST_LINES / LANES]; MOST_LINES],
            rows: vec![None; reduced.equations.len()],
            places: vec![0; reduced.equations.len()],
            ln_completions: Vec::new(),
            steps: 0,
        }
    }

    /// The work since the last call.
    pub(super) fn take_slices(&mut self) -> f64 {
        std::mem::take(&mut self.steps) as f64 / STEPS_PER_SLICE
    }

    pub(super) fn note_places(&mut self, lines: &[usize]) {
        for (place, &line) in lines.iter().enumerate() {
            self.places[line] = place;
        }
    }

    /// A variable comes with the first of its lines. Within that, those go first whose other lines
    /// close soonest.
    #[inline(always)]
    pub(super) fn precedence(&self, variable: usize) -> [usize; 2] {
        let mut earliest = [usize::MAX; 2];
        for incidence in &self.incidences[variable] {
            let place = self.places[incidence.line];
            earliest = [
                earliest[0].min(place),
                earliest[1].min(earliest[0].max(place)),
            ];
        }
        earliest
    }

    #[inline(always)]
    pub(super) fn evaluate<S: Simd>(&mut self, simd: S, lines: &[usize]) -> OrderCost {
        self.note_places(lines);
        self.rows.fill(None);
        self.ln_completions.clear();
        let mut tail = Suffix::default();
        let (mut least, mut narrowest, mut unreached) = (f32::INFINITY, 0, 0);
        'lines: for (place, &line) in lines.iter().enumerate().rev() {
            for term in &self.reduced.equations[line].terms {
                if self.precedence(term.variable)[0] != place {
                    continue;
                }
                let ln_completions = match self.prepend(simd, term.variable, &mut tail) {
                    Some(Freedom::Forced) => continue,
                    Some(Freedom::Free) => self.ln_completions_of(&tail),
                    None => f32::INFINITY,
                };
                if ln_completions >= least + LN_PLENTY {
                    unreached = place;
                    break 'lines;
                }
                self.ln_completions.push(ln_completions);
                if ln_completions < least {
                    (least, narrowest) = (ln_completions, tail.variables);
                }
            }
        }
        let sharpness = self.model.sharpness;
        let shares = self.ln_completions.iter();
        let sum: f32 = shares.map(|it| ((least - it) * sharpness).exp()).sum();
        OrderCost {
            ln_cost: if sum > 0.0 {
                sum.ln() / sharpness - least
            } else {
                f32::MAX
            },
            narrowest,
            unreached,
        }
    }

    /// Puts a variable before the tail. `None` if the tail would meet too many lines.
    #[inline(always)]
    fn prepend<S: Simd>(&mut self, simd: S, variable: usize, tail: &mut Suffix) -> Option<Freedom> {
        // The inverse times the variable's column.
        let mut image = [[0.0; LANES]; MOST_LINES / LANES];
        let mut gain = 0.0;
        for incidence in &self.incidences[variable] {
            let row = match self.rows[incidence.line] {
                Some(row) => row,
                None if tail.lines == MOST_LINES => return None,
                None => {
                    let row = *self.rows[incidence.line].insert(tail.lines);
                    self.inverse[row] = Default::default();
                    self.inverse[row].as_flattened_mut()[row] = 1.0;
                    tail.lines += 1;
                    row
                }
            };
            for (sum, lanes) in image.iter_mut().zip(&self.inverse[row]) {
                let term = lanes::load(simd, lanes) * incidence.factor;
                *sum = (lanes::load(simd, sum) + term).to_array();
            }
        }
        for incidence in &self.incidences[variable] {
            let row = self.rows[incidence.line].unwrap_or(0);
            gain += incidence.factor * image.as_flattened()[row];
        }
        let gain = 1.0 + STIFFNESS * gain.max(0.0);
        let image = &image[..vectors_for(tail.lines)];
        let scale = STIFFNESS / gain;
        for (row, entry) in self.inverse[..tail.lines]
            .iter_mut()
            .zip(image.as_flattened())
        {
            for (lanes, image) in row.iter_mut().zip(image) {
                let change = lanes::load(simd, image) * (entry * scale);
                *lanes = (lanes::load(simd, lanes) - change).to_array();
            }
        }
        self.steps += (tail.lines * image.len()) as u64 + STEPS_PER_VARIABLE;

        let variable_cells = self.reduced.variables[variable].cells();
        tail.cells += variable_cells;
        tail.variables += 1;
        tail.has_singles |= variable_cells == 1;
        tail.ln_ways += self.ln_cells[tail.cells] - self.penalties[variable];
        if gain > LEAST_GAIN_OF_FORCED {
            tail.forced += 1;
            tail.ln_ways -= 0.5 * rough_ln_of(gain / STIFFNESS);
            Some(Freedom::Forced)
        } else {
            tail.ln_ways -= 0.5 * rough_ln_of(gain);
            Some(Freedom::Free)
        }
    }

    #[inline(always)]
    fn ln_completions_of(&self, tail: &Suffix) -> f32 {
        let ln_width = self.ln_width[tail.cells];
        let mut ln_completions = tail.ln_ways - tail.forced as f32 * ln_width;
        // The unused values always have the right total, so one of the sums comes free.
        if tail.has_singles {
            ln_completions += ln_width + 0.5 * self.ln_cells[tail.cells];
        }
        ln_completions
    }
}

/// Whether the cells before a cell leave it a choice.
enum Freedom {
    Free,
    Forced,
}

/// Roughly the real solution that is nearest the centre, by Kaczmarz's method: each equation in
/// turn shares its error among its variables.
fn least_norm(reduced: &Reduced) -> Vec<f64> {
    let mut values = vec![0.0; reduced.variables.len()];
    for _ in 0..PROJECTION_SWEEPS {
        for equation in &reduced.equations {
            let (mut error, mut norm) = (equation.constant as f64, 0.0);
            for term in &equation.terms {
                error -= term.factor as f64 * values[term.variable];
                norm += (term.factor as f64).powi(2);
            }
            for term in &equation.terms {
                values[term.variable] += term.factor as f64 * error / norm;
            }
        }
    }
    values
}
