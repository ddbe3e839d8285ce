//! Revises one equation: removes the candidates with which it cannot be completed.
//!
//! With two open terms, or three that have few combinations, the test is exact: every combination
//! is tried, the last term being looked up, and a candidate stays if one of them works. Otherwise a
//! candidate stays if the other terms' bounds can make up the difference.

use super::agenda::Agenda;
use super::domains::{Domains, Wipeout};
use super::partners::Partners;
use crate::presolve::{Interval, Term};
use crate::search::pruning::board::Board;
use crate::search::pruning::mask::{Mask, SpareMasks};
use crate::search::pruning::ranked::{Occurrence, RankedSystem};
use crate::search::scaling::{products, quotients};

/// Three open terms are tested exactly if two of them have at most this many pairs of candidates.
const MOST_COMBINATIONS: u64 = 600;

/// A term of the equation under revision, with its candidates when the revision began.
struct OpenTerm<M> {
    variable: usize,
    factor: i64,
    candidates: M,
}

impl<M: Mask> OpenTerm<M> {
    /// The least and the most that the term can be.
    #[inline(always)]
    fn reach(&self, table: &RankedSystem) -> Result<Interval, Wipeout> {
        let lowest = self.candidates.lowest().ok_or(Wipeout)?;
        let highest = self.candidates.highest().ok_or(Wipeout)?;
        let extremes = Interval::new(table.values[lowest], table.values[highest]);
        Ok(products(self.factor, extremes))
    }
}

/// What a revision changes: the domains, and the agenda of the equations that share a variable.
pub(super) struct Pruning<'a, M> {
    pub board: &'a Board<'a, M>,
    pub domains: &'a mut Domains<M>,
    pub agenda: &'a mut Agenda,
}

impl<M: Mask> Pruning<'_, M> {
    /// Narrows a term to `kept`, a subset of its candidates.
    #[inline(always)]
    fn keep(&mut self, term: &OpenTerm<M>, kept: &M) -> Result<(), Wipeout> {
        if kept.is_empty() {
            return Err(Wipeout);
        }
        if *kept != term.candidates {
            for &Occurrence { equation, .. } in &self.board.table.occurrences[term.variable] {
                let open = self.board.residuals[equation].open;
                self.agenda.add_if(equation, open, true);
            }
            self.domains.narrow(term.variable, kept);
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_each<const TERMS: usize>(
        &mut self,
        terms: [&OpenTerm<M>; TERMS],
        kept: &[M; TERMS],
    ) -> Result<(), Wipeout> {
        for (term, kept) in terms.into_iter().zip(kept) {
            self.keep(term, kept)?;
        }
        Ok(())
    }
}

pub(super) struct Reviser<M> {
    terms: Vec<OpenTerm<M>>,
    partners: Option<Partners<M>>,
    spares: SpareMasks<M>,
}

impl<M: Mask> Reviser<M> {
    pub(super) fn new(table: &RankedSystem) -> Self {
        Self {
            terms: Vec::new(),
            partners: Partners::new(table),
            spares: SpareMasks::new(table.width()),
        }
    }

    #[inline(always)]
    pub(super) fn revise(
        &mut self,
        equation: usize,
        pruning: &mut Pruning<M>,
    ) -> Result<(), Wipeout> {
        let (table, rest) = (pruning.board.table, pruning.board.residuals[equation].rest);
        self.gather_terms(equation, pruning);
        let has_few_combinations = match &mut self.terms[..] {
            terms @ [_, _, _] => put_largest_last(terms) <= MOST_COMBINATIONS,
            _ => false,
        };
        let (spares, is_sum) = (&mut self.spares, table.is_sum[equation]);
        match &self.terms[..] {
            [first, second] => {
                let mut kept = [spares.empty(), spares.empty()];
                if is_sum && let Some(partners) = &self.partners {
                    let candidates = [&first.candidates, &second.candidates];
                    partners.mark_pairs(&table.values, rest, candidates, &mut kept);
                } else {
                    mark_pairs(table, rest, [first, second], &mut kept);
                }
                let outcome = pruning.keep_each([first, second], &kept);
                spares.recycle_all(kept);
                outcome
            }
            [first, second, third] if has_few_combinations => {
                let mut kept = [spares.empty(), spares.empty(), spares.empty()];
                if is_sum && let Some(partners) = &self.partners {
                    let candidates = [&first.candidates, &second.candidates, &third.candidates];
                    partners.mark_triples(&table.values, rest, candidates, &mut kept, spares);
                } else {
                    mark_triples(table, rest, [first, second, third], &mut kept);
                }
                let outcome = pruning.keep_each([first, second, third], &kept);
                spares.recycle_all(kept);
                outcome
            }
            terms => keep_in_bounds(terms, rest, pruning, spares),
        }
    }

    #[inline(always)]
    fn gather_terms(&mut self, equation: usize, pruning: &Pruning<M>) {
        self.spares
            .truncate(&mut self.terms, 0, |term| term.candidates);
        for Term { variable, factor } in pruning.board.open_terms(equation) {
            let mut candidates = self.spares.copy_of(pruning.domains.of(variable));
            candidates.intersect(&pruning.board.unused);
            self.terms.push(OpenTerm {
                variable,
                factor,
                candidates,
            });
        }
    }
}

/// Of three terms, puts the one with the most candidates last, where it is looked up and not tried.
/// Returns the combinations of the other two.
#[inline(always)]
fn put_largest_last<M: Mask>(terms: &mut [OpenTerm<M>]) -> u64 {
    let count = |index: usize| terms[index].candidates.count() as u64;
    let (first, second, third) = (count(0), count(1), count(2));
    if first > second.max(third) {
        terms.swap(0, 2);
        second * third
    } else if second > third {
        terms.swap(1, 2);
        first * third
    } else {
        first * second
    }
}

/// Adds to `kept` the candidates with which two terms add up to `rest`.
/// Here and below, `&` and `|` on booleans avoid branches that cannot be predicted.
#[inline(always)]
fn mark_pairs<M: Mask>(
    table: &RankedSystem,
    rest: i64,
    [first, second]: [&OpenTerm<M>; 2],
    kept: &mut [M; 2],
) {
    for one in first.candidates.ascending() {
        let rest = rest - first.factor * table.values[one];
        if let Some(two) = table.rank_of(second.factor, rest) {
            let fits = second.candidates.contains(two) & (one != two || !table.distinct);
            kept[0].insert_if(one, fits);
            kept[1].insert_if(two, fits);
        }
    }
}

/// Adds to `kept` the candidates with which three terms add up to `rest`.
#[inline(always)]
fn mark_triples<M: Mask>(
    table: &RankedSystem,
    rest: i64,
    [first, second, third]: [&OpenTerm<M>; 3],
    kept: &mut [M; 3],
) {
    for one in first.candidates.ascending() {
        let rest = rest - first.factor * table.values[one];
        for two in second.candidates.ascending() {
            let rest = rest - second.factor * table.values[two];
            if let Some(three) = table.rank_of(third.factor, rest) {
                let differ = (one != two) & (one != three) & (two != three);
                let fits = third.candidates.contains(three) & (differ | !table.distinct);
                kept[0].insert_if(one, fits);
                kept[1].insert_if(two, fits);
                kept[2].insert_if(three, fits);
            }
        }
    }
}

/// Bounds consistency. With every term at its least, the sum must rise by some amount to reach
/// `rest`, so no term can be more than that above its least; and likewise from the top.
#[inline(always)]
fn keep_in_bounds<M: Mask>(
    terms: &[OpenTerm<M>],
    rest: i64,
    pruning: &mut Pruning<M>,
    spares: &mut SpareMasks<M>,
) -> Result<(), Wipeout> {
    let table = pruning.board.table;
    let (mut rise, mut fall) = (rest, -rest);
    for term in terms {
        let reach = term.reach(table)?;
        rise -= reach.low;
        fall += reach.high;
    }
    if rise < 0 || fall < 0 {
        return Err(Wipeout);
    }
    for term in terms {
        let reach = term.reach(table)?;
        let span = reach.high - reach.low;
        if span <= rise.min(fall) {
            continue;
        }
        let allowed = Interval::new(reach.high - fall.min(span), reach.low + rise.min(span));
        let values = quotients(term.factor, allowed);
        let mut kept = spares.copy_of(&term.candidates);
        kept.keep_only(table.rank_from(values.low)..table.rank_from(values.high + 1));
        let outcome = pruning.keep(term, &kept);
        spares.recycle(kept);
        outcome?;
    }
    Ok(())
}
