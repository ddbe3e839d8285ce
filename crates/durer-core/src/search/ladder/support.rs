//! `support`: each cell keeps a mask of candidates, and a value stays only while the cell's lines
//! can be completed with it. The test is exact for a line with few open combinations, and by bounds
//! otherwise. A cell with one candidate is filled, and so is the only place for a value.

use super::partners::Partners;
use super::{Board, Mask, Rung};
use crate::algebra::Term;

/// A line of three open cells is tested exactly if two of them have at most this many combinations.
const MOST_COMBINATIONS: usize = 600;

/// Lines are revised in stages: those with up to two open cells, with three, and with more.
const STAGES: usize = 3;

#[inline(always)]
fn stage(open: usize) -> usize {
    open.saturating_sub(2).min(STAGES - 1)
}

/// The candidates ran out.
struct Wipeout;

pub(crate) struct Support<M> {
    /// Used values are not removed from these: a variable's candidates are `mask & board.unused`.
    masks: Vec<M>,
    trail: Vec<(usize, M)>,
    /// The equations to revise, by stage, 64 to a word.
    dirty: [Vec<u64>; STAGES],
    /// The open terms of the equation under revision: variable, coefficient and candidates.
    terms: Vec<(usize, i64, M)>,
    partners: Option<Partners<M>>,
    /// The equation that caused the last failure, if one did.
    pub culprit: Option<usize>,
}

impl<M: Mask> Rung<M> for Support<M> {
    fn new(board: &Board<M>) -> Self {
        let masks = vec![board.unused.clone(); board.table.variables()];
        let dirty = std::array::from_fn(|_| vec![0; board.needs.len().div_ceil(64)]);
        Self {
            masks,
            trail: Vec::new(),
            dirty,
            terms: Vec::new(),
            partners: Partners::new(board.table),
            culprit: None,
        }
    }

    fn admits(&mut self, board: &mut Board<M>, _: usize) -> bool {
        self.propagate(board)
    }

    /// The fewest candidates, favouring cells whose lines are nearly complete.
    fn choose(&self, board: &Board<M>) -> usize {
        let score = |variable: usize| {
            let lines = board.table.occurrences[variable].iter();
            let pressure: usize = lines
                .map(|term| 4096 / board.needs[term.0].open.pow(2))
                .sum();
            (self.candidates(board, variable).count() << 20) / (pressure + 1)
        };
        board
            .open_variables()
            .min_by_key(|&variable| score(variable))
            .unwrap_or(0)
    }

    #[inline(always)]
    fn candidates(&self, board: &Board<M>, variable: usize) -> M {
        self.masks[variable].and(&board.unused)
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline(always)]
    fn rewind(&mut self, mark: usize) {
        while self.trail.len() > mark
            && let Some((variable, mask)) = self.trail.pop()
        {
            self.masks[variable] = mask;
        }
    }
}

impl<M: Mask> Support<M> {
    pub(crate) fn exclude(&mut self, variable: usize, rank: usize) {
        self.trail.push((variable, self.masks[variable].clone()));
        self.masks[variable].remove(rank);
    }

    /// Prunes until nothing changes, and returns false if some cell or value has no place left.
    #[inline(always)]
    pub(crate) fn propagate(&mut self, board: &mut Board<M>) -> bool {
        self.culprit = None;
        self.fixpoint(board).is_ok()
    }

    #[inline(always)]
    fn fixpoint(&mut self, board: &mut Board<M>) -> Result<(), Wipeout> {
        loop {
            self.dirty.iter_mut().for_each(|stage| stage.fill(0));
            for (equation, need) in board.needs.iter().enumerate() {
                if need.open == 0 && need.rest != 0 {
                    self.culprit = Some(equation);
                    return Err(Wipeout);
                }
                self.dirty[stage(need.open)][equation / 64] |=
                    u64::from(need.open > 0) << (equation % 64);
            }
            if !self.prune_until_filled(board)? {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn first_dirty(&self, stages: usize) -> Option<(usize, usize)> {
        for (stage, words) in self.dirty[..stages].iter().enumerate() {
            if let Some(word) = words.iter().position(|&word| word != 0) {
                return Some((stage, word));
            }
        }
        None
    }

    /// Revises the cheap lines first. Returns true as soon as a cell is filled.
    #[inline(always)]
    fn prune_until_filled(&mut self, board: &mut Board<M>) -> Result<bool, Wipeout> {
        let (filled, mut swept) = (board.filled(), usize::MAX);
        for stages in 1..=STAGES {
            while let Some((stage, word)) = self.first_dirty(stages) {
                let equation = word * 64 + self.dirty[stage][word].trailing_zeros() as usize;
                self.revise(board, equation)
                    .inspect_err(|_| self.culprit = Some(equation))?;
                self.dirty[stage][word] &= !(1 << (equation % 64));
            }
            if std::mem::replace(&mut swept, self.trail.len()) != self.trail.len() {
                self.fill_singles(board)?;
            }
            if board.filled() > filled {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn fill_singles(&mut self, board: &mut Board<M>) -> Result<(), Wipeout> {
        let (mut once, mut twice) = (board.between(0, 0), board.between(0, 0));
        for variable in 0..self.masks.len() {
            if !board.is_open(variable) {
                continue;
            }
            let candidates = self.candidates(board, variable);
            let lowest = candidates.lowest().ok_or(Wipeout)?;
            if candidates.highest() == Some(lowest) {
                board.fill(variable, lowest);
            } else {
                twice = twice.or(&once.and(&candidates));
                once = once.or(&candidates);
            }
        }
        if board.table.whole {
            for rank in board.unused.minus(&twice).ascending() {
                let place = board
                    .open_variables()
                    .find(|&variable| self.masks[variable].contains(rank));
                board.fill(place.ok_or(Wipeout)?, rank);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn revise(&mut self, board: &Board<M>, equation: usize) -> Result<(), Wipeout> {
        let need = board.needs[equation];

        self.terms.clear();
        for Term { variable, factor } in board.open_terms(equation) {
            self.terms
                .push((variable, factor, self.masks[variable].and(&board.unused)));
        }
        let mut combinations = 0;
        if let [one, two, three] = &self.terms[..] {
            // The term with the most candidates goes last, where it is looked up and not tried.
            let counts = [one.2.count(), two.2.count(), three.2.count()];
            let largest = if counts[0] > counts[1].max(counts[2]) {
                0
            } else {
                1 + usize::from(counts[2] >= counts[1])
            };
            combinations = counts[(largest + 1) % 3] * counts[(largest + 2) % 3];
            self.terms.swap(largest, 2);
        }
        let (values, partners) = (
            &board.table.values,
            self.partners
                .as_ref()
                .filter(|_| board.table.is_sum[equation]),
        );
        match (&self.terms[..], partners) {
            _ if combinations > MOST_COMBINATIONS => self.keep_in_bounds(board, need.rest),
            ([one, two], Some(partners)) => {
                self.keep_all(board, partners.pairs(values, need.rest, &one.2, &two.2))
            }
            ([one, two, three], Some(partners)) => self.keep_all(
                board,
                partners.triples(values, need.rest, [&one.2, &two.2, &three.2]),
            ),
            ([_, _], None) => self.keep_pairs(board, need.rest),
            ([_, _, _], None) => self.keep_triples(board, need.rest),
            _ => self.keep_in_bounds(board, need.rest),
        }
    }

    #[inline(always)]
    fn keep_pairs(&mut self, board: &Board<M>, rest: i64) -> Result<(), Wipeout> {
        let table = board.table;
        let (first, second) = (&self.terms[0], &self.terms[1]);
        let mut kept = [board.between(0, 0), board.between(0, 0)];
        for one in first.2.ascending() {
            if let Some(other) = table.rank_of(second.1, rest - first.1 * table.values[one]) {
                let fits = second.2.contains(other) & (one != other || !table.distinct);
                kept[0].insert_if(one, fits);
                kept[1].insert_if(other, fits);
            }
        }
        self.keep_all(board, kept)
    }

    #[inline(always)]
    fn keep_triples(&mut self, board: &Board<M>, rest: i64) -> Result<(), Wipeout> {
        let table = board.table;
        let (first, second, third) = (&self.terms[0], &self.terms[1], &self.terms[2]);
        let mut kept = [
            board.between(0, 0),
            board.between(0, 0),
            board.between(0, 0),
        ];
        for one in first.2.ascending() {
            let rest = rest - first.1 * table.values[one];
            for two in second.2.ascending() {
                if let Some(three) = table.rank_of(third.1, rest - second.1 * table.values[two]) {
                    let differ = (one != two) & (one != three) & (two != three);
                    let fits = third.2.contains(three) & (differ | !table.distinct);
                    kept[0].insert_if(one, fits);
                    kept[1].insert_if(two, fits);
                    kept[2].insert_if(three, fits);
                }
            }
        }
        self.keep_all(board, kept)
    }

    #[inline(always)]
    fn keep_in_bounds(&mut self, board: &Board<M>, rest: i64) -> Result<(), Wipeout> {
        let table = board.table;
        let ends = |term: &(usize, i64, M)| -> Result<(i64, i64), Wipeout> {
            let (low, high) = term.2.lowest().zip(term.2.highest()).ok_or(Wipeout)?;
            let (low, high) = (term.1 * table.values[low], term.1 * table.values[high]);
            Ok((low.min(high), low.max(high)))
        };
        // How far the sum may still rise from its least, and fall from its most.
        let (mut rise, mut fall) = (rest, -rest);
        for term in &self.terms {
            let (least, most) = ends(term)?;
            (rise, fall) = (rise - least, fall + most);
        }
        if rise < 0 || fall < 0 {
            return Err(Wipeout);
        }
        for index in 0..self.terms.len() {
            let term = &self.terms[index];
            let (least, most) = ends(term)?;
            if most - least > rise.min(fall) {
                let (top, bottom) = (
                    least + rise.min(most - least),
                    most - fall.min(most - least),
                );
                let (low, high) = if term.1 > 0 {
                    (bottom, top)
                } else {
                    (-top, -bottom)
                };
                let size = term.1.abs();
                let (low, high) = ((low + size - 1).div_euclid(size), high.div_euclid(size));
                let kept = term
                    .2
                    .and(&board.between(table.rank_from(low), table.rank_from(high + 1)));
                self.keep(board, index, kept)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_all<const TERMS: usize>(
        &mut self,
        board: &Board<M>,
        kept: [M; TERMS],
    ) -> Result<(), Wipeout> {
        for (term, kept) in kept.into_iter().enumerate() {
            self.keep(board, term, kept)?;
        }
        Ok(())
    }

    /// Narrows one of `terms` to `kept`, a subset of its candidates.
    #[inline(always)]
    fn keep(&mut self, board: &Board<M>, term: usize, kept: M) -> Result<(), Wipeout> {
        let (variable, _, candidates) = &self.terms[term];
        if kept.is_empty() {
            return Err(Wipeout);
        }
        if kept != *candidates {
            for &(equation, _) in &board.table.occurrences[*variable] {
                self.dirty[stage(board.needs[equation].open)][equation / 64] |=
                    1 << (equation % 64);
            }
            self.trail.push((
                *variable,
                std::mem::replace(&mut self.masks[*variable], kept),
            ));
        }
        Ok(())
    }
}
