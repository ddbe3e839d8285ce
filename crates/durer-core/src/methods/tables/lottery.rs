//! Exactly uniform draws from tables.
//!
//! A draw starts at a state of the last table, and goes back a step at a time, to a state that is
//! chosen by its share of the ways. The tables are needed last to first, so only some are kept,
//! and those between them are made again.

use num_bigint::BigUint;
use rand::Rng;

use super::cases::Tables;
use super::merge::{TableEntry, Transition, Ways};
use super::schedule::Schedule;
use super::sweep::MEMORY;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::search::Choice;

/// One table in this many is kept.
const STEPS_PER_KEPT_TABLE: usize = 4;

type Table = Vec<TableEntry<u128, u128>>;

/// One case, with the tables that are kept.
struct Case {
    schedule: Schedule,
    kept: Vec<Table>,
    /// The last table, with the ways of each state times the solutions of the part that is left to
    /// search, and then added to those of the states before it.
    last: Table,
    nodes: u64,
}

pub(crate) struct Lottery {
    cases: Vec<Case>,
    /// For each case, the solutions in it and in those before it.
    ends: Vec<u128>,
    /// What it took to count them.
    pub nodes: u64,
}

/// A draw on its way back.
struct Ticket {
    /// Its place in the batch.
    place: usize,
    key: u128,
    choices: Vec<Choice>,
}

impl Lottery {
    /// `None` if the tables do not fit in memory, or the ways in 128 bits.
    pub(crate) fn new(tables: Tables, control: &Control) -> Result<Option<Self>, Halt> {
        let mut lottery = Self {
            cases: Vec::new(),
            ends: Vec::new(),
            nodes: 0,
        };
        let mut room = MEMORY / size_of::<TableEntry<u128, u128>>();
        for case in 0..tables.len() {
            let schedule = match tables.schedule(case, control) {
                Err(Halt::Impossible(_)) => continue,
                schedule => schedule?,
            };
            let Some(schedule) = schedule else {
                return Ok(None);
            };
            let Some(case) = Case::new(schedule, &mut room, control)? else {
                return Ok(None);
            };
            let Some(end) = lottery.total().checked_add(case.total()) else {
                return Ok(None);
            };
            lottery.ends.push(end);
            lottery.nodes += case.nodes;
            lottery.cases.push(case);
        }
        Ok(Some(lottery))
    }

    pub(crate) fn total(&self) -> u128 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// For each draw, the values of the variables that the tables fill, by ascending variable.
    pub(crate) fn draw(
        &self,
        count: usize,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Vec<Choice>>, Halt> {
        let mut tickets: Vec<Vec<Ticket>> = self.cases.iter().map(|_| Vec::new()).collect();
        for place in 0..count {
            let number = random.random_range(0..self.total());
            let case = self.ends.partition_point(|&end| end <= number);
            let (last, number) = (&self.cases[case].last, self.ends[case] - 1 - number);
            tickets[case].push(Ticket {
                place,
                key: last[last.partition_point(|state| state.ways <= number)].key,
                choices: Vec::new(),
            });
        }
        let mut drawn = vec![Vec::new(); count];
        for (case, mut tickets) in self.cases.iter().zip(tickets) {
            if !tickets.is_empty() {
                case.trace_back(&mut tickets, random, control)?;
            }
            for mut ticket in tickets {
                ticket.choices.sort_by_key(|choice| choice.variable);
                drawn[ticket.place] = ticket.choices;
            }
        }
        Ok(drawn)
    }
}

impl Case {
    /// Takes the states that it keeps from `room`.
    fn new(schedule: Schedule, room: &mut usize, control: &Control) -> Result<Option<Self>, Halt> {
        let (mut kept, mut nodes) = (Vec::new(), 0);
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
            let most = *room / (STEPS_PER_KEPT_TABLE + 1);
            let Some(next) = next_table(&schedule, step, &table, most, &mut nodes, control)? else {
                return Ok(None);
            };
            let last = std::mem::replace(&mut table, next);
            if step % STEPS_PER_KEPT_TABLE == 0 {
                *room = room.saturating_sub(last.len());
                kept.push(last);
            }
        }

        let mut total: u128 = 0;
        for state in &mut table {
            let mut solutions = BigUint::from(state.ways);
            if let Some(last_part) = &schedule.last_part {
                let rest = last_part.count(schedule.keys.used(state.key), control)?;
                solutions *= rest.solutions;
                nodes += rest.nodes;
            }
            let Ok(sum) = u128::try_from(solutions + total) else {
                return Ok(None);
            };
            (total, state.ways) = (sum, sum);
        }
        *room = room.saturating_sub(table.len());
        Ok(Some(Self {
            schedule,
            kept,
            last: table,
            nodes,
        }))
    }

    fn total(&self) -> u128 {
        self.last.last().map_or(0, |state| state.ways)
    }

    fn trace_back(
        &self,
        tickets: &mut [Ticket],
        random: &mut Random,
        control: &Control,
    ) -> Result<(), Halt> {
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
                    &mut 0,
                    control,
                )?;
                tables.push(next.expect("any size is allowed"));
            }
            for (step, table) in steps.zip(&tables).rev() {
                for ticket in tickets.iter_mut() {
                    self.step_back(ticket, step, table, random);
                }
            }
        }
        Ok(())
    }

    /// Moves a ticket to a state of the table before a step.
    fn step_back(&self, ticket: &mut Ticket, step: usize, table: &Table, random: &mut Random) {
        let keys = &self.schedule.keys;
        let (mut ways_so_far, mut chosen) = (0, None);
        for one in &keys.moves[step] {
            let key = ticket.key.wrapping_sub(one.base).wrapping_add(one.low);
            if let Ok(place) = table.binary_search_by_key(&key, |state| state.key)
                && one.admits(key, keys.boundaries)
            {
                // Each source displaces the one in hand by its share of the ways so far.
                ways_so_far += table[place].ways;
                if random.random_range(0..ways_so_far) < table[place].ways {
                    chosen = Some((key, one.choice));
                }
            }
        }
        let (key, choice) = chosen.expect("every state comes from some other");
        let bundle = &self.schedule.bundles[step];
        for (member, value) in bundle.members.iter().zip(bundle.values(choice)) {
            let variable = member.variable;
            ticket.choices.push(Choice { variable, value });
        }
        ticket.key = key;
    }
}

/// `None` if it has more than `most` states.
fn next_table(
    schedule: &Schedule,
    step: usize,
    table: &Table,
    most: usize,
    nodes: &mut u64,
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
        let block = step.block(keys, &mut scratch);
        *nodes += block.nodes;
        next.extend(block.states);
        if next.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(next))
}
