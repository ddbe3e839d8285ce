//! Guesses that turn a puzzle into one that the beam can solve. A wrong guess only loses solutions.
//!
//! The beam needs to know the values, so from a larger pool it is given a subset. And where there
//! are too many lines to close by chance, a `pairing` of the cells closes half of them. An
//! antimagic square gets its equations from a guess at its `line_sums`.

use rand::Rng;
use rand::seq::SliceRandom;

use super::line_sums::with_guessed_sums;
use super::pairing::Pairing;
use crate::methods::local::ValueSubset;
use crate::presolve::{BLANK, Problem, System};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};

/// A subset of pairs is drawn from those nearest the centre: this many for each that it needs.
const PAIRS_ON_OFFER: f64 = 1.25;
/// The values above the centre that are looked at, for each blank.
const MOST_SCANNED_PER_BLANK: usize = 50;

pub(crate) struct Guesser<'a> {
    problem: &'a Problem<'a>,
    /// The cells of a line that has the line sum.
    line_cells: usize,
    pairing: Option<Pairing>,
    guesses: u64,
}

impl<'a> Guesser<'a> {
    /// `None` if there is nothing to guess.
    pub(crate) fn new(problem: &'a Problem) -> Option<Self> {
        let puzzle = &problem.puzzle;
        let pairing = Pairing::of(puzzle);
        let has_spares = !problem.pool.is_used_whole(problem.blanks);
        let needs_subset = has_spares && puzzle.shape().order().is_some();
        let needs_sums = puzzle.rules().has_unequal_sums();
        if problem.pool.repeats || (pairing.is_none() && !needs_subset && !needs_sums) {
            return None;
        }
        Some(Self {
            problem,
            line_cells: puzzle.all_lines().next()?.cells().len(),
            pairing,
            guesses: 0,
        })
    }

    /// A system that uses its whole pool, and whose solutions solve the puzzle.
    pub(super) fn guess(
        &mut self,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<System>, Halt> {
        self.guesses += 1;
        if self.problem.puzzle.rules().has_unequal_sums() {
            return with_guessed_sums(self.problem, random, control);
        }
        let Some(problem) = self.with_subset(random) else {
            return Ok(None);
        };
        let pairs = match (self.pairing, self.pair_sum(&problem)) {
            (None, _) => Some(Vec::new()),
            (Some(pairing), Some(pair_sum)) => pairing.guess(&problem, pair_sum, random),
            (Some(_), None) => None,
        };
        let Some(pairs) = pairs else {
            return Ok(None);
        };
        let mut system = System::new(&problem, control)?;
        system.equations.extend(pairs);
        Ok(Some(system))
    }

    /// The problem with just one value for each blank.
    fn with_subset(&self, random: &mut Random) -> Option<Problem<'a>> {
        let problem = self.problem;
        if problem.pool.is_used_whole(problem.blanks) {
            return Some(problem.clone());
        }
        let (mut values, line_total);
        if let Some(order) = problem.plain_order() {
            let subset = ValueSubset::draw(problem, order, self.guesses - 1, random)?;
            (values, line_total) = (subset.values, subset.sum.into());
        } else {
            let pair_sum = match problem.sum {
                Some(_) => self.pair_sum(problem)?,
                None => self.random_pair_sum(random)?,
            };
            let twice_total = i128::from(pair_sum) * self.line_cells as i128;
            if twice_total % 2 != 0 {
                return None;
            }
            (values, line_total) = (self.subset_of_pairs(pair_sum, random)?, twice_total / 2);
        }
        values.sort_unstable();
        let sum = problem.scale.value_sum(self.line_cells, line_total);
        problem.with_values(values, sum).ok()
    }

    /// What complements add up to: twice the mean of a line, if that is known and whole.
    fn pair_sum(&self, problem: &Problem) -> Option<i64> {
        let line_total = problem.scale.integer_sum(self.line_cells, problem.sum?);
        let pair_sum = line_total * 2 / self.line_cells as i128;
        let whole = pair_sum.is_integer().then(|| pair_sum.to_integer())?;
        i64::try_from(whole).ok()
    }

    /// That of two values about as far apart as the puzzle needs, and further as the guesses go on.
    fn random_pair_sum(&self, random: &mut Random) -> Option<i64> {
        let (problem, pool) = (self.problem, &self.problem.pool);
        let largest_clue = problem.given.iter().copied().max()?;
        let fewest = pool.count_below(largest_clue).max(problem.blanks as u64);
        let most = pool.len().min(fewest.saturating_mul(1 + self.guesses));
        let place = random.random_range(fewest.min(most.checked_sub(1)?)..most);
        Some(pool.nth(0) + pool.nth(place))
    }

    /// Values that, with the clues, are symmetric about half of `pair_sum`.
    fn subset_of_pairs(&self, pair_sum: i64, random: &mut Random) -> Option<Vec<i64>> {
        let (problem, pool) = (self.problem, &self.problem.pool);
        let mut clues = problem.given.clone();
        clues.retain(|&given| given != BLANK);
        clues.sort_unstable();
        let mut subset: Vec<i64> = clues.iter().map(|clue| pair_sum - clue).collect();
        if problem.given.len() % 2 == 1 {
            subset.push((pair_sum % 2 == 0).then_some(pair_sum / 2)?);
        }
        subset.retain(|value| clues.binary_search(value).is_err());
        subset.sort_unstable();
        subset.dedup();
        if subset.iter().any(|&value| pool.copies(value) == 0) {
            return None;
        }

        let wanted = problem.blanks.checked_sub(subset.len())? / 2;
        let mut above = pool.clone();
        above.restrict(pair_sum / 2 + 1, pair_sum);
        let scanned = above.iter().take(MOST_SCANNED_PER_BLANK * problem.blanks);
        let is_free = |value: i64| pool.copies(value) > 0 && subset.binary_search(&value).is_err();
        let pairs = scanned.filter(|&value| is_free(value) && is_free(pair_sum - value));
        let mut offered: Vec<i64> = pairs
            .take((PAIRS_ON_OFFER * wanted as f64) as usize + 1)
            .collect();
        offered.dedup();
        for &value in offered.partial_shuffle(random, wanted).0.iter() {
            subset.extend([value, pair_sum - value]);
        }
        (subset.len() == problem.blanks).then_some(subset)
    }
}
