//! The two techniques that work by exclusion: a cell has one value left, or a value one cell.

use super::fitting::{FittingValues, Gap, Shortfall};
use super::sheet::{Sheet, single};
use super::step::{Argument, Step, Technique};
use super::unused::MOST_IN_SET;
use super::working::Unknown;

/// A person lists no more pairs or triples than this for a line.
const MOST_SETS: usize = 3;
/// With more blanks than this, nobody goes through them all for one value.
const MOST_PLACES: usize = 14;

/// Among the lines where few pairs or triples fit, the shortest argument that settles a cell.
pub(super) fn combination(sheet: &Sheet) -> Option<Step> {
    let fitting = FittingValues::new(sheet)?;
    Argument::shortest(
        fitting
            .gaps
            .iter()
            .filter_map(|gap| combination_in(&fitting, gap)),
    )
}

/// Lists the sets that fill the gap, and looks for a cell that only one of their members fits. The
/// argument's length is the number of those members.
fn combination_in(fitting: &FittingValues, gap: &Gap) -> Option<Argument> {
    let (2..=MOST_IN_SET, Shortfall::Exactly(total)) = (gap.blanks, gap.shortfall) else {
        return None;
    };
    let sets = fitting.unused.few_sets(gap.blanks, total, MOST_SETS)?;
    let mut members = sets.concat();
    members.sort_unstable();
    members.dedup();

    let value = |&integer: &i64| fitting.unused.scale.value(integer);
    fitting.sheet.blanks_in(gap.line).find_map(|cell| {
        let survivor = single(
            members
                .iter()
                .filter(|&&integer| fitting.fits(cell, integer)),
        )?;
        let exclusion = |&integer: &i64| fitting.exclusion(cell, integer);
        let technique = Technique::Combination {
            line: gap.line.name,
            rest: fitting.sheet.rest(gap.line)?,
            sets: sets.iter().map(|it| fitting.unused.values_of(it)).collect(),
            excluded: members.iter().filter_map(exclusion).collect(),
        };
        Some(Argument {
            length: members.len(),
            step: Step::finding(Unknown::Cell(cell), value(survivor), technique),
        })
    })
}

/// Where every value must be used, one that fits a single cell goes there.
pub(super) fn only_place(sheet: &Sheet) -> Option<Step> {
    if !sheet.statement.uses_whole_pool() || sheet.blanks().count() > MOST_PLACES {
        return None;
    }
    let fitting = FittingValues::new(sheet)?;
    fitting.unused.different().find_map(|integer| {
        let cell = single(sheet.blanks().filter(|&cell| fitting.fits(cell, integer)))?;
        let excluded = sheet
            .blanks()
            .filter_map(|other| fitting.exclusion(other, integer))
            .collect();
        let value = fitting.unused.scale.value(integer);
        Some(Step::finding(
            Unknown::Cell(cell),
            value,
            Technique::OnlyPlace { excluded },
        ))
    })
}
