//! The rows, or the columns, that hold clues.
//!
//! Until a matrix is ordered, a clue only says which values share a line and which do not. The
//! lines with clues come first in a matrix, in the order of their first clues.

#[derive(Default)]
pub(super) struct CluedLines {
    /// The clue values in each, as a mask.
    pub clues: Vec<u64>,
    /// Which row or column of the grid each is.
    pub places: Vec<usize>,
}

impl CluedLines {
    /// Notes that the line at this place holds the value, which is a mask.
    pub(super) fn add(&mut self, place: usize, value: u64) {
        match self.places.iter().position(|&known| known == place) {
            Some(index) => self.clues[index] |= value,
            None => {
                self.places.push(place);
                self.clues.push(value);
            }
        }
    }

    /// The lines that hold no clue, or else exactly the clues of one place.
    pub(super) fn allowed(&self, lines: &[u64]) -> Vec<u64> {
        let all_clues: u64 = self.clues.iter().sum();
        let is_allowed = |&line: &u64| {
            let held = line & all_clues;
            held == 0 || self.clues.contains(&held)
        };
        lines.iter().copied().filter(is_allowed).collect()
    }
}
