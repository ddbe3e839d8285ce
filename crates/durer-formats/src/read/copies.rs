//! A page often shows its grid twice: in the statement, and in a sample or a program.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::draft::Draft;
use super::page::is_blank;
use super::token::Cell;

/// Finds the puzzles that repeat another with text between them. They are numbered from 0.
#[derive(Default)]
pub(super) struct Copies {
    /// By the hash of the cells.
    best: HashMap<u64, Copy>,
    spare: HashSet<usize>,
}

#[derive(Clone, Copy)]
struct Copy {
    puzzle: usize,
    passage: usize,
    /// The first cell that it asks for.
    star: Option<usize>,
}

impl Copies {
    /// Of two copies, the first is kept, unless only the second says which cell is asked for.
    pub(super) fn add(&mut self, puzzle: usize, draft: &Draft) {
        let copy = Copy {
            puzzle,
            passage: draft.passage,
            star: draft.cells.iter().position(|cell| *cell == Cell::Star),
        };
        let best = self.best.entry(hash(draft)).or_insert(copy);
        // Rules of its own make it another puzzle, and so does another question.
        let asks_otherwise = best.star.is_some() && copy.star.is_some() && best.star != copy.star;
        if best.passage == copy.passage || !draft.stated.is_empty() || asks_otherwise {
            return;
        }
        if copy.star.is_some() && best.star.is_none() {
            self.spare.insert(std::mem::replace(best, copy).puzzle);
        } else {
            self.spare.insert(puzzle);
        }
    }

    pub(super) fn is_spare(&self, puzzle: usize) -> bool {
        self.spare.contains(&puzzle)
    }

    pub(super) fn any(&self) -> bool {
        !self.spare.is_empty()
    }
}

fn hash(draft: &Draft) -> u64 {
    let mut hasher = DefaultHasher::new();
    draft.shape.listed_lines().hash(&mut hasher);
    for cell in &draft.cells {
        if is_blank(cell) { &Cell::Blank } else { cell }.hash(&mut hasher);
    }
    hasher.finish()
}
