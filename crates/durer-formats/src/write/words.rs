//! Cells, lines and reasons in English.

use durer_core::{Kind, LineName, Reason, Shape, Value, Values};

pub(super) use crate::text::cell_name;
use crate::{Advice, Assumption, Entry, Remark, Setting};

/// Longer lists are cut short.
const MOST_LISTED: usize = 20;

pub(super) fn line_name(shape: &Shape, line: LineName) -> String {
    let order = shape.order().unwrap_or(1);
    let at = |cell: usize| format!("({}, {})", cell / order + 1, cell % order + 1);
    match line {
        LineName::Row(row) => format!("row {}", row + 1),
        LineName::Column(column) => format!("column {}", column + 1),
        LineName::Falling(0) => "the main diagonal".to_owned(),
        LineName::Rising(start) if start + 1 == order => "the anti-diagonal".to_owned(),
        LineName::Falling(start) => {
            format!("the broken diagonal down and right from {}", at(start))
        }
        LineName::Rising(start) => format!("the broken diagonal down and left from {}", at(start)),
        LineName::Pair(one, other) if one == other => "the centre".to_owned(),
        LineName::Pair(one, other) => format!("the pair {} and {}", at(one), at(other)),
        LineName::Block(corner) => format!("the 2×2 block at {}", at(corner)),
        LineName::Half(from, to) => format!("the half line from {} to {}", at(from), at(to)),
        LineName::Bent(from, bend) => {
            format!("the bent diagonal from {} through {}", at(from), at(bend))
        }
        LineName::Inner(from, to) => format!("the inner line from {} to {}", at(from), at(to)),
        LineName::Corners => "the set of corners".to_owned(),
        LineName::Middle => "the middle block".to_owned(),
        LineName::Listed(index) => format!("line {}", index + 1),
        _ => "a line".to_owned(),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let count = items.len();
    let mut items: Vec<String> = items.take(MOST_LISTED).collect();
    items.extend((count > MOST_LISTED).then(|| format!("{} more", count - MOST_LISTED)));
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map_or_else(String::new, |first| {
        first.to_uppercase().chain(characters).collect()
    })
}

/// Digits in groups of three: 7,040.
pub(super) fn grouped(number: impl ToString) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    digits
        .rchunks(3)
        .rev()
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join(",")
}

pub(super) fn pool_name(entry: &Entry) -> String {
    match &entry.puzzle.rules().values {
        Values::Range(low, high) => format!("{low} to {high}"),
        Values::From(low) => format!("the integers from {low} up"),
        Values::List(list) => listed(list.iter().map(|&value| entry.style.show(value))),
        Values::Any => "any numbers".to_owned(),
        _ => format!("1 to {}", entry.puzzle.shape().cells()),
    }
}

/// Why a puzzle has no solution, as a clause, with any other way that its zeros can be read.
pub fn describe(entry: &Entry, reason: &Reason) -> String {
    why_impossible(entry, reason).to_string()
}

/// Like [`describe`], with the advice as data.
pub fn why_impossible(entry: &Entry, reason: &Reason) -> Remark {
    let mut remark = Remark::from(cause(entry, reason));
    remark.advice.extend(Advice::for_reason(reason));
    if entry.assumptions.contains(&Assumption::ZeroIsBlank) {
        remark.text += "; 0 was read as a blank, and is a value if the values include it";
    } else if entry.assumptions.contains(&Assumption::ZeroIsValue) {
        remark = remark.advising(
            "0 was read as a value; if it is a blank",
            Setting::Blank("0".to_owned()),
        );
    }
    remark
}

/// Ascending shards as Slurm writes them, such as `0-3,7`.
pub fn shard_ranges(shards: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let runs = shards.chunk_by(|one, next| one.checked_add(1) == Some(*next));
    runs.map(range).collect::<Vec<_>>().join(",")
}

pub(super) fn cause(entry: &Entry, reason: &Reason) -> String {
    let shape = entry.puzzle.shape();
    let show = |value: &Value| entry.style.show(*value);
    let (cell, line) = (
        |cell: &usize| cell_name(shape, *cell),
        |line: &LineName| line_name(shape, *line),
    );
    match reason {
        Reason::Repeated { value, cells } => match &cells[..] {
            [one, other] => format!(
                "{} stands in two cells: {} and {}",
                show(value),
                cell(one),
                cell(other)
            ),
            _ => format!(
                "{} stands in {} cells, more often than the values allow",
                show(value),
                cells.len()
            ),
        },
        Reason::Outside { value, cell: place } => {
            format!(
                "the clue {} in {} is not among the values, {}",
                show(value),
                cell(place),
                pool_name(entry)
            )
        }
        Reason::TooFewValues { values, cells } => {
            format!("{cells} cells need {cells} values, and there are {values}")
        }
        Reason::ValuesForceSum { forced, stated } => {
            format!(
                "the values force the sum {}, not {}",
                show(forced),
                show(stated)
            )
        }
        Reason::CluesForceSum {
            cells,
            forced,
            wanted,
        } => {
            let clue = |cell: &usize| {
                entry.puzzle.clues()[*cell]
                    .as_ref()
                    .map_or_else(String::new, show)
            };
            let subject = match &cells[..] {
                [] => "the rules force".to_owned(),
                [centre] if shape.order().is_some() && 2 * centre + 1 == shape.cells() => {
                    format!("the centre {} forces", clue(centre))
                }
                [only] => format!("the clue {} in {} forces", clue(only), cell(only)),
                _ => format!("the clues {} force", listed(cells.iter().map(clue))),
            };
            format!("{subject} the sum {}, not {}", show(forced), show(wanted))
        }
        Reason::SumOutOfReach { wanted, nearest } => {
            let (values, bound) = if nearest < wanted {
                ("largest", "at most")
            } else {
                ("smallest", "at least")
            };
            format!(
                "even with the {values} values the line sum is {bound} {}, not {}",
                show(nearest),
                show(wanted)
            )
        }
        Reason::WrongSum {
            line: name,
            sum,
            wanted,
        } => {
            format!(
                "{} adds up to {}, not {}",
                line(name),
                show(sum),
                show(wanted)
            )
        }
        Reason::LinesDisagree { lines, sums } => {
            format!(
                "{} adds up to {}, but {} to {}",
                line(&lines[0]),
                show(&sums[0]),
                line(&lines[1]),
                show(&sums[1])
            )
        }
        Reason::OutOfReach {
            line: name,
            wanted,
            nearest,
        } => {
            let bound = if nearest < wanted {
                "at most"
            } else {
                "at least"
            };
            format!(
                "{} cannot reach the sum {}: the unused values make it {bound} {}",
                line(name),
                show(wanted),
                show(nearest)
            )
        }
        Reason::Indivisible { line: name, wanted } => {
            format!(
                "{} would add up to {}, and no choice of these values does",
                line(name),
                show(wanted)
            )
        }
        Reason::Parity { kind, wanted } => {
            let cells = if *kind == Kind::Associative {
                "each quadrant"
            } else {
                "the cells in odd rows and odd columns"
            };
            format!(
                "by parity: in a square that is {}, {cells} would add up to {}, and no choice of these values does",
                kind.name(),
                show(wanted)
            )
        }
        Reason::ForcedValue {
            cell: place,
            value,
            used,
        } => {
            let fault = if *used {
                "is already used".to_owned()
            } else {
                format!("is not among the values, {}", pool_name(entry))
            };
            format!(
                "the sums force {} into {}, and it {fault}",
                show(value),
                cell(place)
            )
        }
        Reason::ForcedEqual { cells } => {
            format!(
                "the sums force the same value into {} and {}",
                cell(&cells[0]),
                cell(&cells[1])
            )
        }
        Reason::Contradiction => {
            "the lines' equations contradict each other, whatever the values".to_owned()
        }
        Reason::Exhausted { nodes } => {
            format!(
                "a complete search of {} node{} found none",
                grouped(nodes),
                if *nodes == 1 { "" } else { "s" }
            )
        }
        _ => format!(
            "the lines' equations cannot be met with the values {}",
            pool_name(entry)
        ),
    }
}
