//! The rows, or the columns, that hold clues.
//!
//! Until a matrix is ordered, a clue only says which values share a line and which do not. The
//! lines with clues come first in a matrix, in the order of their first clues.

use super::mask::{CELLS, ORDER};

#[derive(Default)]
pub(super) struct CluedLines {
    /// The clue values in each, as a mask.
    pub clues: Vec<u32>,
    /// Which row or column of the grid each is.
    pub places: Vec<usize>,
}

impl CluedLines {
    /// Notes that the line at this place holds the value, which is a mask.
    pub(super) fn add(&mut self, place: usize, value: u32) {
        match self.places.iter().position(|&known| known == place) {
            Some(index) => self.clues[index] |= value,
            None => {
                self.places.push(place);
                self.clues.push(value);
            }
        }
    }

    /// The share of all splits into five lines that keep these clues together and apart.
    pub(super) fn share(&self) -> f64 {
        let mut share = 1.0;
        let mut open_cells = CELLS as f64;
        for (lines_taken, clues) in self.clues.iter().enumerate() {
            // Any line that is left will do, but each of these clues must then fall into it.
            share *= (ORDER - lines_taken) as f64;
            for placed in 0..clues.count_ones() as usize {
                share = share * (ORDER - placed) as f64 / open_cells;
                open_cells -= 1.0;
            }
        }
        share
    }

    /// The lines that hold no clue, or else exactly the clues of one place.
    pub(super) fn allowed(&self, lines: &[u32]) -> Vec<u32> {
        let all_clues: u32 = self.clues.iter().sum();
        let is_allowed = |&line: &u32| {
            let held = line & all_clues;
            held == 0 || self.clues.contains(&held)
        };
        lines.iter().copied().filter(is_allowed).collect()
    }
}
