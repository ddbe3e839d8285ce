//! Numbers the work units: the first two rows of every split, in ascending order.
//!
//! Order 6 has millions. So only their number for each first row is kept, and the second row is
//! looked up in the lines through its anchor.

use super::mask::members;
use super::setting::Setting;
use crate::counter::UnitMasks;

#[derive(Clone, Copy)]
struct Row {
    values: u64,
    as_first_row: u64,
}

pub(super) struct Units {
    firsts: Vec<u64>,
    /// For each first row, the units before it. The last entry is the number of them all.
    starts: Vec<u64>,
    /// By rank, the rows that hold the value.
    rows_through: Vec<Vec<Row>>,
}

impl Units {
    pub(super) fn new(setting: &Setting) -> Self {
        let mut units = Self {
            firsts: Vec::new(),
            starts: vec![0],
            rows_through: vec![Vec::new(); setting.cells()],
        };
        for &values in &setting.row_lines {
            let as_first_row = setting.as_first_row(values);
            if as_first_row == values {
                units.firsts.push(values);
            }
            for member in members(values) {
                units.rows_through[member.trailing_zeros() as usize].push(Row {
                    values,
                    as_first_row,
                });
            }
        }
        for &first in &units.firsts {
            let seconds = units.seconds(setting, first).count() as u64;
            units.starts.push(units.len() + seconds);
        }
        units
    }

    pub(super) fn len(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    pub(super) fn get(&self, setting: &Setting, index: u64) -> UnitMasks {
        let place = self.starts.partition_point(|&start| start <= index) - 1;
        let first = self.firsts[place];
        let earlier = (index - self.starts[place]) as usize;
        let second = self.seconds(setting, first).nth(earlier);
        [first, second.expect("the seconds were counted")]
    }

    /// The index of the first unit at or after these rows.
    pub(super) fn index_from(&self, setting: &Setting, [first, second]: UnitMasks) -> u64 {
        match self.firsts.binary_search(&first) {
            Ok(place) => {
                let seconds = self.seconds(setting, first);
                self.starts[place] + seconds.take_while(|&other| other < second).count() as u64
            }
            Err(place) => self.starts[place],
        }
    }

    fn seconds(&self, setting: &Setting, first: u64) -> impl Iterator<Item = u64> {
        let anchor = setting.second_anchor(first).trailing_zeros() as usize;
        let rows = self.rows_through[anchor].iter();
        rows.filter(move |row| row.values & first == 0 && row.as_first_row >= first)
            .map(|row| row.values)
    }
}
