//! Reasoning about which unused values fit where.

use super::sheet::{Line, Sheet, Unused};
use super::{Exclusion, Step, Technique, Unknown};
use crate::model::{Reason, Value};

/// A person lists pairs and triples, and only a few of them.
const MOST_BLANKS: usize = 3;
const MOST_SETS: usize = 3;
/// With more blanks than this, nobody goes through them all for one value.
const MOST_PLACES: usize = 14;

/// What a line's blanks must add up to, as integers. `None` inside means that no integers do.
#[derive(Clone, Copy)]
struct Need {
    blanks: usize,
    total: Option<i64>,
}

fn need<'a>(sheet: &Sheet<'a>, unused: &Unused, line: &'a Line) -> Option<Need> {
    let blanks = sheet.blanks_in(line).count();
    let total = unused.units.integer_sum(blanks, sheet.rest(line)?.widen());
    Some(Need {
        blanks,
        total: i64::try_from(total.to_integer())
            .ok()
            .filter(|_| total.is_integer()),
    })
}

/// The lines' needs, worked out once.
pub(super) struct Survey<'a> {
    sheet: &'a Sheet<'a>,
    unused: &'a Unused,
    needs: Vec<Option<Need>>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(sheet: &'a Sheet<'a>) -> Option<Self> {
        let unused = sheet.unused.as_ref()?;
        Some(Self {
            sheet,
            unused,
            needs: sheet
                .statement
                .lines
                .iter()
                .map(|line| need(sheet, unused, line))
                .collect(),
        })
    }

    /// Visits the ascending sets of `count` values from index `from` on, less one copy at `skip`,
    /// that add up to `total`. Stops, and returns true, when `visit` does.
    fn sets(
        &self,
        (from, skip): (usize, Option<usize>),
        count: usize,
        total: i64,
        chosen: &mut Vec<i64>,
        visit: &mut dyn FnMut(&[i64]) -> bool,
    ) -> bool {
        let Unused {
            integers, repeats, ..
        } = self.unused;
        if count == 0 {
            return total == 0 && visit(chosen);
        }
        let smallest = total - (count as i64 - 1) * integers.last().unwrap_or(&0);
        let mut previous = None;
        for index in (from.max(integers.partition_point(|&integer| integer < smallest))
            ..integers.len())
            .filter(|&index| *repeats || Some(index) != skip)
        {
            let integer = integers[index];
            if integer * count as i64 > total {
                break;
            }
            if previous.replace(integer) != Some(integer) {
                chosen.push(integer);
                let done = self.sets(
                    (index + usize::from(!repeats), skip),
                    count - 1,
                    total - integer,
                    chosen,
                    visit,
                );
                chosen.pop();
                if done {
                    return true;
                }
            }
        }
        false
    }

    /// Whether `count` more values can make `total`: exactly for a few, and by size alone for more.
    fn can_make(&self, count: usize, total: i64, skip: Option<usize>) -> bool {
        let Unused {
            integers, repeats, ..
        } = self.unused;
        if count < MOST_BLANKS || count == MOST_BLANKS && skip.is_none() {
            return self.sets((0, skip), count, total, &mut Vec::new(), &mut |_| true);
        }
        let left = || {
            (0..integers.len())
                .filter(|&index| *repeats || Some(index) != skip)
                .map(|index| integers[index])
        };
        let (taken, times) = if *repeats {
            (1, count as i64)
        } else {
            (count, 1)
        };
        (times * left().take(taken).sum::<i64>()..=times * left().rev().take(taken).sum::<i64>())
            .contains(&total)
    }

    /// A line that rules the value out of the cell.
    fn exclusion(&self, cell: usize, integer: i64) -> Option<Exclusion> {
        let skip = self.unused.integers.binary_search(&integer).ok();
        let blocks = |line: &&usize| {
            self.needs[**line].is_some_and(|need| {
                need.total
                    .is_none_or(|total| !self.can_make(need.blanks - 1, total - integer, skip))
            })
        };
        let line = &self.sheet.statement.lines[*self.sheet.statement.lines_through[cell]
            .iter()
            .find(blocks)?];
        let value = self.unused.units.value(integer);
        Some(Exclusion {
            cell,
            value,
            line: line.name,
            rest: self.sheet.rest(line)?.checked_sub(value)?,
        })
    }

    fn different(&self) -> impl Iterator<Item = i64> {
        self.unused
            .integers
            .chunk_by(|one, other| one == other)
            .map(|run| run[0])
    }

    /// The values that no line rules out of the cell.
    pub(super) fn options(&self, cell: usize) -> impl Iterator<Item = Value> {
        self.different()
            .filter(move |&integer| self.exclusion(cell, integer).is_none())
            .map(|integer| self.unused.units.value(integer))
    }

    fn combination(&self, index: usize) -> Option<(usize, Step)> {
        let (line, need) = (
            &self.sheet.statement.lines[index],
            self.needs[index].filter(|need| (2..=MOST_BLANKS).contains(&need.blanks))?,
        );
        let mut sets: Vec<Vec<i64>> = Vec::new();
        let too_many = self.sets(
            (0, None),
            need.blanks,
            need.total?,
            &mut Vec::new(),
            &mut |set| {
                sets.push(set.to_vec());
                sets.len() > MOST_SETS
            },
        );
        let mut members = (!too_many).then(|| sets.concat())?;
        members.sort_unstable();
        members.dedup();
        self.sheet.blanks_in(line).find_map(|cell| {
            let verdicts: Vec<_> = members
                .iter()
                .map(|&integer| self.exclusion(cell, integer).ok_or(integer))
                .collect();
            let [integer] = verdicts
                .iter()
                .filter_map(|verdict| verdict.err())
                .collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let value = |&integer: &i64| self.unused.units.value(integer);
            let sets = sets
                .iter()
                .map(|set| set.iter().map(value).collect())
                .collect();
            let technique = Technique::Combination {
                line: line.name,
                rest: self.sheet.rest(line)?,
                sets,
                excluded: verdicts.into_iter().flatten().collect(),
            };
            Some((
                members.len(),
                Step::finding(Unknown::Cell(cell), value(&integer), technique),
            ))
        })
    }
}

/// Among the lines where few pairs or triples fit, the shortest argument that settles a cell.
pub(super) fn combination(sheet: &Sheet) -> Option<Step> {
    let survey = Survey::new(sheet)?;
    (0..survey.needs.len())
        .filter_map(|line| survey.combination(line))
        .min_by_key(|found| found.0)
        .map(|found| found.1)
}

pub(super) fn only_place(sheet: &Sheet) -> Option<Step> {
    let survey = (sheet.uses_whole_pool() && sheet.blanks().count() <= MOST_PLACES)
        .then(|| Survey::new(sheet))??;
    survey.different().find_map(|integer| {
        let mut places = sheet
            .blanks()
            .filter(|&cell| survey.exclusion(cell, integer).is_none());
        let cell = places.next().filter(|_| places.next().is_none())?;
        let excluded = sheet
            .blanks()
            .filter_map(|other| survey.exclusion(other, integer))
            .collect();
        Some(Step::finding(
            Unknown::Cell(cell),
            survey.unused.units.value(integer),
            Technique::OnlyPlace { excluded },
        ))
    })
}

/// A contradiction that shows at once: a value that is not available, a wrong sum, or a line that nothing fits.
pub(super) fn fault(sheet: &Sheet) -> Option<Step> {
    let lines = &sheet.statement.lines;
    let wrong_sum = |line| {
        let wrong = sheet.blanks_in(line).next().is_none() && sheet.rest(line)? != Value::ZERO;
        wrong.then_some(Reason::WrongSum {
            line: line.name,
            sum: sheet.total_in(line)?,
            wanted: sheet.wanted(line)?,
        })
    };
    if let Some(reason) = sheet
        .slip
        .clone()
        .or_else(|| lines.iter().find_map(wrong_sum))
    {
        return Some(Step::dead_end(Technique::Contradiction(reason)));
    }
    if let Some((line, reason)) = sheet
        .statement
        .identities
        .iter()
        .find_map(|line| Some((line, wrong_sum(line)?)))
    {
        let step = Box::new(Technique::Contradiction(reason));
        return Some(Step::dead_end(Technique::Identity {
            line: line.name,
            share: line.share?,
            step,
        }));
    }
    let survey = Survey::new(sheet)?;
    lines.iter().zip(&survey.needs).find_map(|(line, need)| {
        let Need { blanks, .. } = need.filter(|need| {
            need.blanks > 0
                && need
                    .total
                    .is_none_or(|total| !survey.can_make(need.blanks, total, None))
        })?;
        Some(Step::dead_end(Technique::NoFit {
            line: line.name,
            rest: sheet.rest(line)?,
            blanks,
        }))
    })
}
