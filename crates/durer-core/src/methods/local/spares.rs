//! The values that a large pool has to spare. It may be vast, so only those in use are recorded.
//!
//! Invariant: no value is in use more often than the pool has it.

use std::collections::HashMap;

use crate::presolve::Pool;

pub(super) struct SpareValues<'a> {
    pool: &'a Pool,
    /// How many cells hold each value. One that is absent is not in use.
    in_use: HashMap<i64, usize>,
}

impl<'a> SpareValues<'a> {
    /// What these values leave of the pool.
    pub(super) fn new(pool: &'a Pool, taken: &[i64]) -> Self {
        let mut spares = Self {
            pool,
            in_use: HashMap::new(),
        };
        spares.hand_out(taken);
        spares
    }

    /// Takes back `old` and hands out `new`, if the pool has them. Otherwise nothing changes.
    pub(super) fn trade(&mut self, old: &[i64], new: &[i64]) -> bool {
        let is_overdrawn = |&value: &i64| {
            let among = |values: &[i64]| values.iter().filter(|&&other| other == value).count();
            let in_use = self.in_use.get(&value).copied().unwrap_or_default();
            in_use + among(new) - among(old) > self.pool.copies(value)
        };
        if new.iter().any(is_overdrawn) {
            return false;
        }
        self.hand_out(new);
        for value in old {
            *self
                .in_use
                .get_mut(value)
                .expect("only a value in use is given back") -= 1;
        }
        true
    }

    fn hand_out(&mut self, values: &[i64]) {
        for &value in values {
            *self.in_use.entry(value).or_default() += 1;
        }
    }
}
