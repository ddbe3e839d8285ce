//! What a set of new puzzles should be like.

use super::step::Difficulty;
use crate::model::{Error, Puzzle};

/// What to [generate](crate::generate_set).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// How many puzzles.
    pub count: usize,
    /// The difficulties that share them equally, in ascending order. With none, each puzzle has the
    /// easiest one that can be found.
    pub difficulties: Vec<Difficulty>,
    /// How many cells each puzzle shows, in numbers or in letters.
    pub clues: Option<usize>,
    /// Some clues are linear in the letter x, which an equation gives.
    pub algebra: bool,
    /// Clues go on being taken away, so that a puzzle may have several solutions.
    pub allow_multiple: bool,
}

impl Recipe {
    /// This many puzzles.
    pub fn new(count: usize) -> Self {
        Self {
            count,
            difficulties: Vec::new(),
            clues: None,
            algebra: false,
            allow_multiple: false,
        }
    }

    /// Adds a difficulty.
    #[must_use]
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulties.push(difficulty);
        self.difficulties.sort_by_cached_key(|&it| it as usize);
        self.difficulties.dedup();
        self
    }

    /// Sets the number of clues.
    #[must_use]
    pub fn clues(self, clues: Option<usize>) -> Self {
        Self { clues, ..self }
    }

    /// Says whether some clues are in letters.
    #[must_use]
    pub fn algebra(self, algebra: bool) -> Self {
        Self { algebra, ..self }
    }

    /// Says whether a puzzle may have several solutions.
    #[must_use]
    pub fn allow_multiple(self, allow_multiple: bool) -> Self {
        Self {
            allow_multiple,
            ..self
        }
    }

    /// How many puzzles have this difficulty, or `None` if any will do. The easier ones get what
    /// does not divide.
    #[doc(hidden)]
    pub fn share_of(&self, difficulty: Difficulty) -> Option<usize> {
        let shares = self.difficulties.len();
        let each = self.count.checked_div(shares)?;
        let place = self.difficulties.iter().position(|&it| it == difficulty);
        Some(place.map_or(0, |place| each + usize::from(place < self.count % shares)))
    }

    pub(super) fn validate(&self, empty: &Puzzle) -> Result<(), Error> {
        let cells = empty.shape().cells();
        match self.clues {
            Some(clues) if clues >= cells => Err(Error::invalid(format!(
                "{clues} clues would leave none of the {cells} cells blank"
            ))),
            _ => Ok(()),
        }
    }
}
