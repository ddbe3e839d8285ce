//! Finds the solution at any place in a case's list, by tracing it back through the tables.
//!
//! A place names a state of the last table, and one of the ways to reach it. Each step back takes
//! the state among whose ways that one lies. The tables are needed last to first, so only some are
//! kept, and those between them are made again.

use num_bigint::BigUint;

use super::merge::{TableEntry, Transition, Ways};
use super::schedule::Schedule;
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// One table in this many is kept.
const STEPS_PER_KEPT_TABLE: usize = 4;

type Table = Vec<TableEntry<u128, u128>>;

/// One case, with the tables that are kept.
pub(super) struct TracedCase {
    schedule: Schedule,
    kept: Vec<Table>,
    last: Table,
    /// For each state of the last table, the solutions that pass through it or an earlier one.
    ends: Vec<u128>,
}

/// A solution on its way back.
struct Trace {
    key: u128,
    /// Which of the ways to reach that state it is.
    way: u128,
    values: Vec<i64>,
}

impl TracedCase {
    /// `None` if its tables do not fit in so many bytes, or their ways in 128 bits.
    pub(super) fn new(
        schedule: Schedule,
        bytes: usize,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let (mut kept, mut room) = (Vec::new(), bytes / size_of::<TableEntry<u128, u128>>());
        let mut table = vec![TableEntry {
            key: schedule.keys.start,
            ways: 1u128,
        }];
        for (step, moves) in schedule.keys.moves.iter().enumerate() {
            if !table
                .iter()
                .all(|state| state.ways.has_room_for(moves.len()))
            {
                return Ok(None);
            }
            let most = room / (STEPS_PER_KEPT_TABLE + 1);
            let Some(next) = next_table(&schedule, step, &table, most, control)? else {
                return Ok(None);
            };
            let last = std::mem::replace(&mut table, next);
            if step % STEPS_PER_KEPT_TABLE == 0 {
                room = room.saturating_sub(last.len());
                kept.push(last);
            }
        }

        let mut ends: Vec<u128> = Vec::new();
        for state in &table {
            let mut solutions = BigUint::from(state.ways);
            if let Some(last_part) = &schedule.last_part {
                solutions *= last_part
                    .count(schedule.keys.used(state.key), control)?
                    .solutions;
            }
            let Ok(end) = u128::try_from(solutions + ends.last().unwrap_or(&0)) else {
                return Ok(None);
            };
            ends.push(end);
        }
        Ok(Some(Self {
            schedule,
            kept,
            last: table,
            ends,
        }))
    }

    pub(super) fn total(&self) -> u128 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> usize {
        let tables = self.kept.iter().chain([&self.last]);
        tables.map(|table| size_of_val(&table[..])).sum()
    }

    /// What a pass through its tables takes.
    pub(super) fn seconds(&self) -> f64 {
        self.schedule.seconds()
    }

    /// The solutions at these ascending places, each with so many variables.
    pub(super) fn solutions(
        &self,
        places: &[BigUint],
        variables: usize,
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        let mut traces = self.start_traces(places, variables);
        for (index, kept) in self.kept.iter().enumerate().rev() {
            let first = index * STEPS_PER_KEPT_TABLE;
            let steps = first
                ..self
                    .schedule
                    .bundles
                    .len()
                    .min(first + STEPS_PER_KEPT_TABLE);
            let mut tables = vec![kept.clone()];
            for step in first..steps.end - 1 {
                let next = next_table(
                    &self.schedule,
                    step,
                    &tables[step - first],
                    usize::MAX,
                    control,
                )?;
                tables.push(next.expect("any size is allowed"));
            }
            for (step, table) in steps.zip(&tables).rev() {
                for trace in &mut traces {
                    self.step_back(trace, step, table);
                }
            }
        }
        Ok(traces.into_iter().map(|trace| trace.values).collect())
    }

    /// Puts each place at its state of the last table, and fills in the part that is searched.
    fn start_traces(&self, places: &[BigUint], variables: usize) -> Vec<Trace> {
        let places = Vec::from_iter(
            places
                .iter()
                .map(|it| u128::try_from(it).expect("it is below the total")),
        );
        let state_of = |place: u128| self.ends.partition_point(|&end| end <= place);
        let mut traces = Vec::new();
        for places in places.chunk_by(|&one, &next| state_of(one) == state_of(next)) {
            let state = state_of(places[0]);
            let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
            let TableEntry { key, ways } = self.last[state];
            let mut solutions = vec![vec![0; variables]; places.len()];
            if let Some(last_part) = &self.schedule.last_part {
                let numbers = places.iter().map(|place| (place - start) / ways);
                last_part.fill(self.schedule.keys.used(key), numbers.zip(&mut solutions));
            }
            let trace = |(place, values)| Trace {
                key,
                way: (place - start) % ways,
                values,
            };
            traces.extend(places.iter().copied().zip(solutions).map(trace));
        }
        traces
    }

    /// Moves a trace to a state of the table before a step.
    fn step_back(&self, trace: &mut Trace, step: usize, table: &Table) {
        let (keys, bundle) = (&self.schedule.keys, &self.schedule.bundles[step]);
        for one in &keys.moves[step] {
            let key = trace.key.wrapping_sub(one.base).wrapping_add(one.low);
            if let Ok(place) = table.binary_search_by_key(&key, |state| state.key)
                && one.admits(key, keys.boundaries)
            {
                let Some(later_way) = trace.way.checked_sub(table[place].ways) else {
                    for (member, value) in bundle.members.iter().zip(bundle.values(one.choice)) {
                        trace.values[member.variable] = value;
                    }
                    trace.key = key;
                    return;
                };
                trace.way = later_way;
            }
        }
        unreachable!("a state's ways are those of the states before it");
    }
}

/// `None` if it has more than `most` states.
fn next_table(
    schedule: &Schedule,
    step: usize,
    table: &Table,
    most: usize,
    control: &Control,
) -> Result<Option<Table>, Halt> {
    let step = Transition {
        table,
        moves: &schedule.keys.moves[step],
        boundaries: schedule.keys.boundaries,
    };
    let (mut next, mut scratch) = (Vec::new(), Default::default());
    for keys in step.blocks() {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        next.extend(step.block(keys, &mut scratch).states);
        if next.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(next))
}
