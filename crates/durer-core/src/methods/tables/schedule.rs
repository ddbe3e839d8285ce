//! Chooses the order of the steps, by a forecast of the tables' sizes.
//!
//! A table has at most as many states as the last one, times the choices of its step. It also has
//! at most one for each set of values left and each tuple of partial sums. Of those sums only some
//! are independent: as many as elimination finds equations that have begun and have not ended.

use std::ops::Range;

use super::keys::{KeyLayout, Tracked};
use super::last_part::LastPart;
use super::ties::{Bundle, Bundled};
use crate::presolve::{Echelon, Equation, Pool, System};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// What trying one move on one state costs, with its share of the merging. The forecast of the
/// states is several times too high, and this is lower to match.
const SECONDS_PER_VISIT: f64 = 1e-9;
/// What a step costs however small its table.
const SECONDS_PER_STEP: f64 = 2e-5;
/// The bytes that the tables may hold together: 1.25 GiB.
pub(super) const MEMORY: usize = 5 << 28;
/// A new table may take this fraction of the memory that is left.
pub(super) const TABLES_IN_MEMORY: usize = 3;
/// A real state takes 16 bytes or more, but several are forecast for each real one.
const BYTES_PER_FORECAST_STATE: usize = 4;
/// The forecast states that fit in memory at once.
const ROOM: f64 = (MEMORY / TABLES_IN_MEMORY / BYTES_PER_FORECAST_STATE) as f64;
/// The sets of values that may wait between two parts, where a state takes some hundred bytes.
const MOST_SETS_BETWEEN_PARTS: f64 = 3e6;

pub(super) struct Schedule {
    /// In the order of the steps.
    pub bundles: Vec<Bundle>,
    pub keys: KeyLayout,
    pub last_part: Option<LastPart>,
    /// The numbers of steps after which no equation is open, and the table is small.
    pub part_ends: Vec<usize>,
    /// The forecast for each step, and last for the finish.
    seconds: Vec<f64>,
}

impl Schedule {
    /// The quickest of a few. `None` if the states fit no key.
    pub(super) fn new(system: &System, control: &Control) -> Result<Option<Self>, Halt> {
        let bundled = Bundled::new(system, control)?;
        let parts = bundled.parts();
        let mut schedules = Vec::new();
        let mut try_orders = |parts: &[Vec<usize>], last: Option<&[usize]>| {
            let narrowest = |part: &Vec<usize>| narrow_order(part, &bundled);
            let mut orders = vec![parts.concat(), parts.iter().flat_map(narrowest).collect()];
            orders.dedup();
            for order in orders {
                schedules.extend(Self::in_order(system, &bundled, &order, last, control)?);
            }
            Ok::<(), Halt>(())
        };
        try_orders(&parts, None)?;
        if let [earlier @ .., largest] = &parts[..]
            && earlier.iter().any(|part| part.len() > 1)
        {
            try_orders(earlier, Some(largest))?;
        }
        let schedules = schedules.into_iter();
        Ok(schedules.min_by(|one, other| one.seconds().total_cmp(&other.seconds())))
    }

    /// Makes a step for each bundle in `order`, and searches the `last` part.
    fn in_order(
        system: &System,
        bundled: &Bundled,
        order: &[usize],
        last: Option<&[usize]>,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let bundles: Vec<Bundle> = (order.iter())
            .map(|&bundle| bundled.bundles[bundle].clone())
            .collect();
        let trellis = Trellis::new(bundled, order, &system.pool, control)?;
        let track = |equation: &Equation| Tracked::new(equation, &bundles);
        let mut tracked: Vec<Tracked> = trellis.equations.iter().map(track).collect();
        let stated = tracked.len();
        tracked.extend(trellis.implied.iter().map(track));
        // The implied equations only prune, so they may be left out.
        let keys = KeyLayout::new(&bundles, &tracked, &system.pool)
            .or_else(|| KeyLayout::new(&bundles, &tracked[..stated], &system.pool));
        let Some(keys) = keys else {
            return Ok(None);
        };

        let (mut seconds, mut states, mut pieces) = (Vec::new(), 1.0, 1.0f64);
        let sizes = trellis.sizes(&bundles, &tracked[..stated], &keys, &system.pool);
        let mut part_ends = Vec::new();
        for (step, (moves, size)) in keys.moves.iter().zip(sizes).enumerate() {
            let visits = pieces * states * moves.len() as f64;
            seconds.push(SECONDS_PER_STEP + SECONDS_PER_VISIT * visits);
            states = size;
            pieces = pieces.max(states / ROOM);
            let is_open = |each: &Tracked| each.steps.contains(&step) && each.steps.end > step + 1;
            let sets = sets_of_values(&keys, values_in(&bundles[..=step]));
            if !tracked[..stated].iter().any(is_open) && sets <= MOST_SETS_BETWEEN_PARTS {
                part_ends.push(step + 1);
                pieces = 1.0;
            }
        }
        let mut last_part = None;
        if let Some(part) = last {
            last_part = LastPart::new(system, bundled, part, control)?;
            match last_part
                .as_ref()
                .and_then(|it| it.seconds(&bundles, control))
            {
                Some(each) => seconds.push(pieces * states * each),
                None => return Ok(None),
            }
        }
        Ok(Some(Self {
            bundles,
            keys,
            last_part,
            part_ends,
            seconds,
        }))
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds.iter().sum()
    }

    /// How the work of a piece is spread, from a step on. Only the last piece goes past the end of
    /// a part.
    pub(super) fn shares(&self, step: usize, is_last: bool) -> Shares {
        let part_end = self
            .part_ends
            .iter()
            .copied()
            .find(|&part_end| part_end > step);
        let part_end = part_end.unwrap_or(self.seconds.len());
        let end = if is_last {
            self.seconds.len()
        } else {
            part_end
        };
        let whole: f64 = self.seconds[step..end].iter().sum();
        let share = |steps: Range<usize>| self.seconds[steps].iter().sum::<f64>() / whole;
        Shares {
            step: share(step..step + 1),
            to_part_end: share(step + 1..part_end),
        }
    }
}

pub(super) struct Shares {
    pub step: f64,
    /// The steps after it, as far as the end of its part.
    pub to_part_end: f64,
}

/// Takes each time the bundle that leaves the fewest equations open, and of those, the one in the
/// open equation that is nearest its end.
fn narrow_order(part: &[usize], bundled: &Bundled) -> Vec<usize> {
    let equations = &bundled.equations;
    let mut homes = vec![Vec::new(); bundled.bundles.len()];
    for (index, equation) in equations.iter().enumerate() {
        for term in &equation.terms {
            homes[term.variable].push(index);
        }
    }
    let lengths: Vec<usize> = equations.iter().map(|each| each.terms.len()).collect();
    let mut unfilled = lengths.clone();
    let mut order = part.to_vec();
    for step in 0..order.len() {
        let cost = |&place: &usize| {
            let (mut opened, mut nearest_end) = (0, usize::MAX);
            for &equation in &homes[order[place]] {
                if unfilled[equation] == lengths[equation] {
                    opened += 1;
                } else {
                    opened -= i32::from(unfilled[equation] == 1);
                    nearest_end = nearest_end.min(unfilled[equation]);
                }
            }
            (opened, nearest_end)
        };
        let best = (step..order.len()).min_by_key(cost).unwrap_or(step);
        order[step..=best].rotate_right(1);
        for &equation in &homes[order[step]] {
            unfilled[equation] -= 1;
        }
    }
    order
}

/// The equations of some bundles, with their steps as the variables.
struct Trellis {
    equations: Vec<Equation>,
    /// Consequences that end at steps where none of those does, and so decide them.
    implied: Vec<Equation>,
    /// By step: whether an independent equation begins there, and whether one ends there.
    begins: Vec<bool>,
    ends: Vec<bool>,
}

impl Trellis {
    fn new(
        bundled: &Bundled,
        order: &[usize],
        pool: &Pool,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut steps = vec![None; bundled.bundles.len()];
        for (step, &bundle) in order.iter().enumerate() {
            steps[bundle] = Some(step);
        }
        let mut rows = Vec::new();
        for equation in &bundled.equations {
            if steps[equation.terms[0].variable].is_some() {
                rows.push(equation.row(|bundle| steps[bundle].expect("a part is taken whole")));
            }
        }
        let mirror = |step: usize| order.len() - 1 - step;
        let forwards = Echelon::new(rows.iter().cloned(), control)?;
        let backwards = Echelon::new(rows.iter().map(|row| row.renumbered(mirror)), control)?;

        let mut implied = Vec::new();
        for row in backwards.rows() {
            let end = mirror(row.lead().variable);
            let mut last_terms = rows.iter().filter_map(|row| row.terms.last());
            if !last_terms.any(|term| term.variable == end) {
                implied.extend(Equation::from_row(
                    &row.renumbered(mirror),
                    pool.ends().high,
                ));
            }
        }
        let steps = || 0..order.len();
        Ok(Self {
            equations: Equation::from_rows(&rows, pool)?,
            implied,
            begins: steps().map(|step| forwards.row(step).is_some()).collect(),
            ends: (steps().map(|step| backwards.row(mirror(step)).is_some())).collect(),
        })
    }

    /// A forecast of the states after each step.
    fn sizes(
        &self,
        bundles: &[Bundle],
        tracked: &[Tracked],
        keys: &KeyLayout,
        pool: &Pool,
    ) -> Vec<f64> {
        let mut sizes = Vec::new();
        let (mut states, mut independent) = (1.0f64, 0);
        for step in 0..bundles.len() {
            independent =
                independent + usize::from(self.begins[step]) - usize::from(self.ends[step]);
            let open = tracked.iter().filter(|each| each.steps.contains(&step));
            let mut sums: Vec<i128> = open.map(|each| each.sums_after(step)).collect();
            sums.sort_unstable();
            let widest = sums.iter().rev().take(independent);
            let tuples: f64 = widest.map(|&sums| sums as f64).product();

            let mut choices = keys.moves[step].len() as f64;
            if self.ends[step] {
                choices = choices.min(1.0);
            }
            if !pool.repeats {
                choices *= 1.0 - values_in(&bundles[..step]) as f64 / pool.len() as f64;
            }
            let sets = sets_of_values(keys, values_in(&bundles[..=step]));
            states = (states * choices).min(tuples * sets);
            sizes.push(states);
        }
        sizes
    }
}

fn values_in(bundles: &[Bundle]) -> usize {
    bundles.iter().map(|bundle| bundle.members.len()).sum()
}

/// About how many sets of this many values the groups can make up: a binomial coefficient.
fn sets_of_values(keys: &KeyLayout, values: usize) -> f64 {
    let groups = keys.groups.len();
    let grouped: usize = keys.groups.iter().map(|group| group.values.len()).sum();
    let taken = (values * groups).div_ceil(grouped.max(1)).min(groups);
    let factors = (0..taken).map(|index| (groups - index) as f64 / (index + 1) as f64);
    factors.product()
}
