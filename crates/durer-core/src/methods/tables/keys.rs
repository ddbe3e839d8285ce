//! Packs a state into one integer, its key, as fields side by side.
//!
//! ```text
//! | 0 | copies left, for each group of values | partial sums, each less the least it can be |
//! ```
//!
//! An equation holds a field only from its first step to its last, when the field is 0 again, so a
//! later equation can have the same one. A move is allowed if every field lies between two bounds,
//! and it adds a constant to each. So it keeps the keys in order.

use std::collections::BTreeMap;
use std::ops::Range;

use super::ties::Bundle;
use crate::presolve::{Equation, Interval, Pool};

/// The top bit stays clear, to catch a borrow out of the highest field.
const MOST_BITS: u32 = u128::BITS - 1;

/// One choice of one step. It takes each key whose fields all lie between those of `low` and
/// `high` to the key − `low` + `base`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move<K> {
    pub choice: i64,
    pub low: K,
    pub high: K,
    pub base: K,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BitField {
    shift: u32,
    bits: u32,
}

impl BitField {
    fn largest(self) -> i128 {
        (1 << self.bits) - 1
    }

    fn read(self, key: u128) -> u128 {
        (key >> self.shift) & self.largest() as u128
    }

    fn write(self, key: &mut u128, value: i128) {
        *key = *key & !((self.largest() as u128) << self.shift) | (value as u128) << self.shift;
    }

    /// Lets a move add `change` to the field, if the result is from 0 to `most`. Returns false if
    /// it never is.
    fn restrict(self, allowed: &mut Move<u128>, change: i128, most: i128) -> bool {
        let (low, high) = ((-change).max(0), (most - change).min(self.largest()));
        if low <= high {
            self.write(&mut allowed.low, low);
            self.write(&mut allowed.high, high);
            self.write(&mut allowed.base, low + change);
        }
        low <= high
    }
}

/// An equation whose variables are steps, with the range of its partial sum.
pub(super) struct Tracked {
    /// The steps from its first term to its last.
    pub steps: Range<usize>,
    /// By step of those: the factor, and what the sum must lie in once that step is made.
    factors: Vec<i128>,
    windows: Vec<Interval<i128>>,
}

impl Tracked {
    pub(super) fn new(equation: &Equation, bundles: &[Bundle]) -> Self {
        let terms = &equation.terms;
        let steps = terms[0].variable..terms[terms.len() - 1].variable + 1;
        let mut factors = vec![0; steps.len()];
        for term in terms {
            factors[term.variable - steps.start] = i128::from(term.factor);
        }
        let mut reach = Interval::new(0, 0);
        let mut reaches = Vec::new();
        for (factor, bundle) in factors.iter().zip(&bundles[steps.clone()]) {
            let ends = [bundle.choices.first(), bundle.choices.last()];
            let [one, other] = ends.map(|end| factor * i128::from(*end.unwrap_or(&0)));
            reach = Interval::new(reach.low + one.min(other), reach.high + one.max(other));
            reaches.push(reach);
        }
        // The steps so far must reach the sum, and the later ones must be able to make it up.
        let constant = i128::from(equation.constant);
        let window = |so_far: &Interval<i128>| {
            Interval::new(
                so_far.low.max(constant - (reach.high - so_far.high)),
                so_far.high.min(constant - (reach.low - so_far.low)),
            )
        };
        Self {
            windows: reaches.iter().map(window).collect(),
            steps,
            factors,
        }
    }

    /// How many partial sums there can be after one of its steps.
    pub(super) fn sums_after(&self, step: usize) -> i128 {
        let Interval { low, high } = self.windows[step - self.steps.start];
        (high - low + 1).max(0)
    }

    fn bits(&self) -> u32 {
        let sums = self.steps.clone().map(|step| self.sums_after(step));
        bits_for(sums.fold(1, i128::max) - 1)
    }

    /// What a choice adds to its field.
    fn change(&self, step: usize, choice: i64) -> i128 {
        let index = step - self.steps.start;
        let least_before = index
            .checked_sub(1)
            .map_or(0, |last| self.windows[last].low);
        least_before + self.factors[index] * i128::from(choice) - self.windows[index].low
    }
}

fn bits_for(largest: i128) -> u32 {
    i128::BITS - largest.leading_zeros()
}

/// Values that every move uses equally often, as a pair of complements may be. They share a field.
#[derive(Clone, Debug)]
pub(super) struct ValueGroup {
    pub values: Vec<i64>,
    copies: usize,
    field: BitField,
}

pub(super) struct KeyLayout {
    /// By step.
    pub moves: Vec<Vec<Move<u128>>>,
    /// The state before the first step.
    pub start: u128,
    /// The bit just above each field.
    pub boundaries: u128,
    pub groups: Vec<ValueGroup>,
}

impl KeyLayout {
    /// `bundles` are in the order of the steps. `None` if a state needs too many bits.
    pub(super) fn new(bundles: &[Bundle], equations: &[Tracked], pool: &Pool) -> Option<Self> {
        let (fields, mut bits) = lay_out_sums(equations);
        let mut groups = Vec::new();
        for values in value_groups(bundles, pool) {
            let copies = values.iter().map(|&value| pool.copies(value)).min()?;
            let field = BitField {
                shift: bits,
                bits: bits_for(copies as i128),
            };
            bits += field.bits;
            groups.push(ValueGroup {
                values,
                copies,
                field,
            });
        }
        if bits > MOST_BITS {
            return None;
        }

        let mut keys = Self {
            moves: Vec::new(),
            start: 0,
            boundaries: 0,
            groups: Vec::new(),
        };
        for field in fields.iter().chain(groups.iter().map(|group| &group.field)) {
            keys.boundaries |= 1 << (field.shift + field.bits);
        }
        for group in &groups {
            group.field.write(&mut keys.start, group.copies as i128);
        }
        for (step, bundle) in bundles.iter().enumerate() {
            let mut moves = Vec::new();
            for &choice in &bundle.choices {
                let mut allowed = Move {
                    choice,
                    low: 0,
                    high: (1 << bits) - 1,
                    base: 0,
                };
                let mut is_possible = true;
                for (equation, field) in equations.iter().zip(&fields) {
                    if equation.steps.contains(&step) {
                        let most = equation.sums_after(step) - 1;
                        is_possible &=
                            field.restrict(&mut allowed, equation.change(step, choice), most);
                    }
                }
                for ValueGroup { values, field, .. } in &groups {
                    let uses = bundle.values(choice).filter(|&value| value == values[0]);
                    let change = -(uses.count() as i128);
                    is_possible &= field.restrict(&mut allowed, change, field.largest());
                }
                if is_possible {
                    moves.push(allowed);
                }
            }
            keys.moves.push(moves);
        }
        Some(Self { groups, ..keys })
    }

    pub(super) fn fit_64_bits(&self) -> bool {
        u64::try_from(self.boundaries).is_ok()
    }

    /// The values of a pool without copies that a state has used.
    pub(super) fn used(&self, key: u128) -> impl Iterator<Item = i64> {
        let groups = self.groups.iter();
        let used = groups.filter(move |group| group.field.read(key) == 0);
        used.flat_map(|group| group.values.iter().copied())
    }
}

/// Each equation's field, and the bits of them all. It takes over the field of one that has ended.
fn lay_out_sums(equations: &[Tracked]) -> (Vec<BitField>, u32) {
    struct FieldPlace {
        bits: u32,
        free_from: usize,
        holders: Vec<usize>,
    }
    let mut by_start: Vec<usize> = (0..equations.len()).collect();
    by_start.sort_by_cached_key(|&index| equations[index].steps.start);
    let mut places: Vec<FieldPlace> = Vec::new();
    for index in by_start {
        let equation = &equations[index];
        let is_free = |place: &FieldPlace| place.free_from <= equation.steps.start;
        let chosen = places.iter().position(is_free).unwrap_or(places.len());
        if chosen == places.len() {
            places.push(FieldPlace {
                bits: 1,
                free_from: 0,
                holders: Vec::new(),
            });
        }
        let place = &mut places[chosen];
        place.bits = place.bits.max(equation.bits());
        place.free_from = equation.steps.end;
        place.holders.push(index);
    }

    let mut fields = vec![BitField { shift: 0, bits: 0 }; equations.len()];
    let mut shift = 0;
    for FieldPlace { bits, holders, .. } in places {
        for holder in holders {
            fields[holder] = BitField { shift, bits };
        }
        shift += bits;
    }
    (fields, shift)
}

/// A move that takes some value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    step: usize,
    choice: i64,
}

/// The values that can be used up, grouped by the moves that use them.
fn value_groups(bundles: &[Bundle], pool: &Pool) -> Vec<Vec<i64>> {
    if pool.repeats {
        return Vec::new();
    }
    let mut users: BTreeMap<i64, Vec<Use>> = BTreeMap::new();
    for (step, bundle) in bundles.iter().enumerate() {
        for &choice in &bundle.choices {
            for value in bundle.values(choice) {
                users.entry(value).or_default().push(Use { step, choice });
            }
        }
    }
    let mut groups: BTreeMap<Vec<Use>, Vec<i64>> = BTreeMap::new();
    for (value, users) in users {
        groups.entry(users).or_default().push(value);
    }
    groups.into_values().collect()
}
