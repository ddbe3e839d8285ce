//! One run of a beam: it goes down the levels, and keeps the most promising states of each.
//!
//! A level has two phases. `select` scores every child of every state, eight at a time, and keeps
//! the moves of the best. `make_children` then builds those few.
//!
//! A state is a row of vectors: its rests, and then its unused values, padded with NaN, which fails
//! every test.

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, f32x8, mask32x8};
use rand::Rng;

use super::lanes::{self, LANES, Lanes, bits, nearest_integer, packed, vectors_for};
use super::levels::{Level, Levels, Open};
use super::reduced::Reduced;
use super::score::{self, Parts, Scorer};
use crate::runtime::control::{Random, mix};

/// Luck keeps the states from all being alike. It is Gumbel noise, of this size, so the best few
/// are a sample in proportion to a power of their chances.
const LUCK: f32 = 0.32;
/// The vectors of luck that are drawn once, and used in turn.
const VECTORS_OF_LUCK: usize = 127;

/// The beam has its full width from this many times the variables of the order's narrowest level.
const FULL_WIDTH_FROM: f32 = 1.25;
/// The narrowest level is taken to have at least this many variables.
const FEWEST_AT_NARROWEST: usize = 12;
/// Early levels have plenty of good states, so their width falls with this power of their
/// variables.
const TAPER: f32 = 2.2;
/// The width towards which the early levels taper.
const LEAST_WIDTH: usize = 4;
/// The threshold of a level is found in a sample of this many scores.
const MOST_SAMPLED_SCORES: usize = 256;

/// The vector operations that scoring eight children takes, and that making one does.
const STEPS_PER_SCORING: usize = 20;
const STEPS_PER_CHILD: usize = 120;

/// A state, apart from its row.
#[derive(Clone, Copy)]
struct BeamState {
    parts: Parts,
    /// The same for states with the same rests and unused values.
    hash: u64,
}

/// How a state came from one of the level before.
#[derive(Clone, Copy)]
struct Ancestry {
    parent: u32,
    chosen: f32,
}

#[derive(Clone, Copy)]
struct Successor {
    score: f32,
    step: Ancestry,
}

/// The states of one level.
#[derive(Default)]
struct Generation {
    states: Vec<BeamState>,
    rows: Vec<Lanes>,
    rest_vectors: usize,
    row_vectors: usize,
}

impl Generation {
    /// A state's rests and unused values.
    #[inline(always)]
    fn row(&self, index: usize) -> (&[Lanes], &[Lanes]) {
        self.rows[index * self.row_vectors..][..self.row_vectors].split_at(self.rest_vectors)
    }
}

pub(super) enum SweepEvent {
    /// The values of the variables, for each solution.
    Solutions(Vec<Vec<i64>>),
    Paused,
    Died,
}

/// What decides how many states a level keeps.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub width: usize,
    /// The open variables at the level where states are likeliest to die.
    pub narrowest: usize,
    pub most_bytes: u64,
}

impl Size {
    fn states(self, open: Open) -> usize {
        let full_from = FULL_WIDTH_FROM * self.narrowest.max(FEWEST_AT_NARROWEST) as f32;
        let share = (full_from / open.variables as f32).min(1.0);
        // Two generations are held, and each level that is as wide leaves a move.
        let row = size_of::<Lanes>() * (vectors_for(open.rows) + vectors_for(open.cells));
        let bytes = 2 * (row + size_of::<BeamState>() + size_of::<Successor>())
            + size_of::<Ancestry>() * full_from as usize;
        let wanted = (self.width as f32 * share.powf(TAPER)) as u64;
        LEAST_WIDTH + wanted.min(self.most_bytes / bytes as u64) as usize
    }
}

pub(super) struct Sweep {
    levels: Levels,
    scorers: Vec<Scorer>,
    size: Size,
    /// By variable: a random combination of its factors in the equations.
    keys: Vec<u64>,
    luck: Vec<Lanes>,
    current: Generation,
    next: Generation,
    candidates: Vec<Successor>,
    /// Hashes of the next generation, by their high bits.
    seen: Vec<u64>,
    /// For each level that is done, the move that made each state.
    history: Vec<Vec<Ancestry>>,
    /// The states that were made, and the vector operations, since these were last taken.
    pub nodes: u64,
    pub steps: usize,
}

impl Sweep {
    pub(super) fn new(reduced: &Reduced, levels: Levels, size: Size, random: &mut Random) -> Self {
        let mut keys = vec![0u64; reduced.variables.len()];
        for equation in &reduced.equations {
            let key: u64 = random.random();
            for term in &equation.terms {
                let entry = &mut keys[term.variable];
                *entry = entry.wrapping_add(key.wrapping_mul(term.factor as u64));
            }
        }
        let gumbel = |_| -LUCK * (-random.random_range(f32::EPSILON..1.0).ln()).ln();
        let (parts, scorers) = score::scorers(reduced, &levels);
        let values = packed(reduced.values.iter().map(|&it| it as f32), f32::NAN);
        Self {
            current: Generation {
                states: vec![BeamState { parts, hash: 0 }],
                rows: [&levels.constants[..], &values].concat(),
                rest_vectors: levels.constants.len(),
                row_vectors: levels.constants.len() + values.len(),
            },
            levels,
            scorers,
            size,
            keys,
            luck: packed((0..VECTORS_OF_LUCK * LANES).map(gumbel), 0.0),
            next: Generation::default(),
            candidates: Vec::new(),
            seen: Vec::new(),
            history: Vec::new(),
            nodes: 0,
            steps: 0,
        }
    }

    /// Goes down one level.
    pub(super) fn advance(&mut self, set: InstructionSet) -> SweepEvent {
        if self.history.len() == self.levels.levels.len() {
            let states = 0..self.current.states.len();
            return SweepEvent::Solutions(states.map(|index| self.values(index)).collect());
        }
        dispatch!(set, simd => self.select(simd));
        dispatch!(set, simd => self.make_children(simd));
        std::mem::swap(&mut self.current, &mut self.next);
        if self.current.states.is_empty() {
            SweepEvent::Died
        } else {
            SweepEvent::Paused
        }
    }

    fn values(&self, mut index: usize) -> Vec<i64> {
        let mut choices = Vec::new();
        for moves in self.history.iter().rev() {
            choices.push(moves[index].chosen);
            index = moves[index].parent as usize;
        }
        choices.reverse();
        self.levels.values(&choices)
    }

    /// Leaves in `candidates` the best moves whose forced values are unused.
    #[inline(always)]
    fn select<S: Simd>(&mut self, simd: S) {
        let depth = self.history.len();
        let room = self.size.states(self.levels.open_at(depth + 1));
        let (level, scorer) = (&self.levels.levels[depth], &self.scorers[depth]);
        let candidates = &mut self.candidates;
        candidates.clear();
        let mut luck = self
            .luck
            .iter()
            .cycle()
            .skip(depth * depth % VECTORS_OF_LUCK);
        let mut least = f32::MIN;
        for (index, state) in self.current.states.iter().enumerate() {
            let (rests, unused) = self.current.row(index);
            let parent = scorer.parent(simd, state.parts, rests);
            for (values, luck) in unused.iter().zip(&mut luck) {
                let chosen = lanes::load(simd, values);
                let scores =
                    scorer.scores(&scorer.parts(level, &parent, chosen)) + lanes::load(simd, luck);
                let mut passing = scores.simd_gt(least);
                for forced in &level.forced {
                    if passing.any_true() {
                        passing &= among(forced.multiples(rests, chosen) / forced.divisor, unused);
                        self.steps += level.open.cells;
                    }
                }
                let scores = scores.to_array();
                for lane in bits(passing.to_bitmask()) {
                    let (parent, chosen) = (index as u32, values[lane]);
                    candidates.push(Successor {
                        score: scores[lane],
                        step: Ancestry { parent, chosen },
                    });
                }
                if candidates.len() >= 2 * room {
                    least = keep_best(candidates, room);
                }
            }
            self.steps += unused.len() * STEPS_PER_SCORING;
        }
        if candidates.len() > room {
            keep_best(candidates, room);
        }
    }

    /// Makes the candidates into the next generation, each state only once.
    #[inline(always)]
    fn make_children<S: Simd>(&mut self, simd: S) {
        let depth = self.history.len();
        let (level, scorer) = (&self.levels.levels[depth], &self.scorers[depth]);
        let (open, most) = (self.levels.open_at(depth + 1), self.candidates.len());
        let next = &mut self.next;
        next.states.clear();
        next.rest_vectors = vectors_for(open.rows);
        next.row_vectors = next.rest_vectors + vectors_for(open.cells);
        // Copying a row may write as far as its parent's would reach, and a vector more.
        let vectors = most * next.row_vectors + self.current.row_vectors + 1;
        next.rows.resize(vectors.max(next.rows.len()), [0.0; LANES]);
        self.seen.clear();
        self.seen.resize((2 * most).next_power_of_two(), 0);
        let mut moves = Vec::with_capacity(most);
        let mut taken = vec![0; self.current.row_vectors];

        for &Successor { step, .. } in &self.candidates {
            let state = &self.current.states[step.parent as usize];
            let (rests, unused) = self.current.row(step.parent as usize);
            let mut placing = Placing {
                unused,
                taken: &mut taken,
                keys: &self.keys,
                hash: state.hash,
            };
            let fits = placing.fill(simd, level, rests, step.chosen);
            let (hash, slots) = (placing.hash, self.seen.len());
            let slot = &mut self.seen[(hash >> u32::BITS) as usize & (slots - 1)];
            // Solutions all have the same hash, since they leave nothing.
            if !fits || (std::mem::replace(slot, hash) == hash && open.cells > 0) {
                taken.fill(0);
                continue;
            }

            let row = &mut next.rows[next.states.len() * next.row_vectors..];
            let (new_rests, new_unused) = row.split_at_mut(next.rest_vectors);
            lanes::subtract_multiple(simd, new_rests, rests, step.chosen, &level.column);
            copy_untaken(simd, unused, &mut taken, new_unused, open.cells);
            let parent = scorer.parent(simd, state.parts, rests);
            let parts = scorer
                .parts(level, &parent, f32x8::splat(simd, step.chosen))
                .first();
            next.states.push(BeamState { parts, hash });
            moves.push(step);
        }
        self.nodes += moves.len() as u64;
        self.steps += most * (STEPS_PER_CHILD + LANES * self.current.row_vectors);
        self.history.push(moves);
    }
}

/// Which of the numbers are among the values.
#[inline(always)]
fn among<S: Simd>(numbers: f32x8<S>, values: &[Lanes]) -> mask32x8<S> {
    let mut found = mask32x8::splat(numbers.simd, false);
    for values in values {
        for &value in values {
            found |= numbers.simd_eq(value);
        }
    }
    found
}

/// Keeps about the best `room` of more candidates, and returns the score that another must beat.
/// They stay in the order of their parents, whose rows are then read in turn.
fn keep_best(candidates: &mut Vec<Successor>, room: usize) -> f32 {
    let stride = candidates.len().div_ceil(MOST_SAMPLED_SCORES);
    let mut scores: Vec<f32> = candidates
        .iter()
        .step_by(stride)
        .map(|it| it.score)
        .collect();
    let place = (room / stride).min(scores.len() - 1);
    let least = *scores
        .select_nth_unstable_by(place, |one, other| other.total_cmp(one))
        .1;
    // Unlike `retain`, this has no branch to mispredict.
    let mut kept = 0;
    for index in 0..candidates.len() {
        let candidate = candidates[index];
        candidates[kept] = candidate;
        kept += usize::from(candidate.score > least);
    }
    candidates.truncate(kept);
    least
}

/// The values that one child takes from its parent's.
struct Placing<'a> {
    unused: &'a [Lanes],
    /// A bit for each lane of `unused`.
    taken: &'a mut [u8],
    keys: &'a [u64],
    hash: u64,
}

impl Placing<'_> {
    /// Gives the level's variables their values, and returns whether those were all there.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, level: &Level, rests: &[Lanes], chosen: f32) -> bool {
        let mut fits = self.place(simd, level.variable, chosen, level.is_pair);
        for forced in &level.forced {
            let value = forced.multiple(rests, chosen) / forced.divisor;
            fits &= self.place(simd, forced.variable, value, forced.is_pair);
        }
        fits
    }

    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, variable: usize, value: f32, is_pair: bool) -> bool {
        let integer = nearest_integer(value);
        let of_rests = self.keys[variable].wrapping_mul(integer as u64);
        let of_values = mix(if is_pair { integer.abs() } else { integer } as u64);
        self.hash = self.hash.wrapping_add(of_rests).wrapping_add(of_values);
        self.take(simd, value) && (!is_pair || self.take(simd, -value))
    }

    /// Marks the first copy that is not yet taken.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, value: f32) -> bool {
        let mut is_found = false;
        for (values, taken) in self.unused.iter().zip(&mut *self.taken) {
            let copies = lanes::load(simd, values).simd_eq(value).to_bitmask() as u8 & !*taken;
            let copies = if is_found { 0 } else { copies };
            *taken |= copies & copies.wrapping_neg();
            is_found |= copies != 0;
        }
        is_found
    }
}

/// Copies the `count` values that are left, pads them, and clears `taken`.
#[inline(always)]
fn copy_untaken<S: Simd>(
    simd: S,
    unused: &[Lanes],
    taken: &mut [u8],
    to: &mut [Lanes],
    count: usize,
) {
    let to = to.as_flattened_mut();
    let mut written = 0;
    for (values, taken) in unused.iter().zip(taken) {
        let left = !std::mem::take(taken);
        let kept = lanes::load(simd, values).compress(mask32x8::from_bitmask(simd, left.into()));
        kept.store_slice(&mut to[written..][..LANES]);
        written += left.count_ones() as usize;
    }
    to[count..][..LANES].fill(f32::NAN);
}
