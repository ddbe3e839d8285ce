//! Why there is no solution, as a clause in the author's own number style.

use durer_core::{BadLine, Clash, Kind, LineName, Measure, Reason, Value};

use crate::advice::{Advice, Remark, Setting};
use crate::entry::{Assumption, Entry};
use crate::text::{cell_name, grouped, listed, plural_ending};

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
        let blank = Setting::Blank("0".to_owned());
        remark = remark.advising("0 was read as a value; if it is a blank", blank);
    }
    remark
}

/// Words the reason that a [`Construction`](durer_core::Construction) of this order gave. The
/// order may be past the largest that a puzzle can have.
pub fn why_no_construction(order: usize, reason: &Reason) -> Remark {
    Remark::from(match *reason {
        Reason::Parity { kind, wanted } => parity(kind, &wanted.to_string()),
        Reason::ForcedEqual { cells } => {
            forced_equal(cells.map(|cell| cell_name(Some(order), cell)))
        }
        _ => "no such square exists".to_owned(),
    })
}

/// The reason alone, with no advice.
pub(crate) fn cause(entry: &Entry, reason: &Reason) -> String {
    match *reason {
        Reason::Repeated { value, ref cells } => repeated(entry, value, cells),
        Reason::Outside { value, cell } => outside(entry, value, cell),
        Reason::TooFarApart { least, greatest } => {
            let pool = entry.pool_name();
            format!("the clues {least} and {greatest} are too far apart for {pool}")
        }
        Reason::TooFewValues { values, cells } => {
            format!("{cells} cells need {cells} values, and there are {values}")
        }
        Reason::ValuesForceSum { forced, stated } => {
            forced_sum(entry, "the values force", forced, stated)
        }
        Reason::CluesForceSum {
            ref cells,
            forced,
            wanted,
        } => forced_sum(entry, &clues_force(entry, cells), forced, wanted),
        Reason::SumOutOfReach { wanted, nearest } => sum_out_of_reach(entry, wanted, nearest),
        Reason::WrongSum { line, sum, wanted } => wrong_sum(entry, line, sum, wanted),
        Reason::LinesDisagree { lines, sums } => lines_disagree(entry, lines, sums),
        Reason::OutOfReach {
            line,
            wanted,
            nearest,
        } => line_out_of_reach(entry, line, wanted, nearest),
        Reason::Indivisible { line, wanted } => {
            no_choice(&entry.line_name(line), &entry.show(wanted))
        }
        Reason::Parity { kind, wanted } => parity(kind, &entry.show(wanted)),
        Reason::ForcedValue { cell, value, used } => forced_value(entry, cell, value, used),
        Reason::ForcedEqual { cells } => forced_equal(cells.map(|cell| entry.cell_name(cell))),
        Reason::Contradiction => {
            "the lines' equations contradict each other, whatever the values".to_owned()
        }
        Reason::NoneInPool => {
            let pool = entry.pool_name();
            let is_numbers = !pool.starts_with("the") && !pool.ends_with(char::is_alphabetic);
            let noun = if is_numbers { "the values " } else { "" };
            format!("the lines' equations cannot be met with {noun}{pool}")
        }
        Reason::BrokenLine { line, kind } => broken_line(entry, line, kind),
        Reason::BrokenRule { rule } => format!("the clues break {}", entry.rule_name(rule)),
        Reason::TooFewFactors {
            product,
            factors,
            blanks,
        } => format!(
            "only {factors} of the unused values divide the product {}, and there are {blanks} blanks",
            entry.show(product)
        ),
        Reason::NoSharedProduct => {
            "no whole numbers or fractions in the blanks give the lines one product".to_owned()
        }
        Reason::Exhausted { nodes: 0 } => "a complete search found none".to_owned(),
        Reason::Exhausted { nodes } => {
            let ending = plural_ending(nodes == 1);
            format!(
                "a complete search of {} node{ending} found none",
                grouped(nodes)
            )
        }
    }
}

fn broken_line(entry: &Entry, line: LineName, kind: Kind) -> String {
    let fault = match kind {
        Kind::Bimagic => "does not have the sum of squares that each line needs",
        Kind::Trimagic => "does not have the sum of cubes that each line needs",
        Kind::Heterosquare => "has the same sum as another line",
        Kind::Antimagic => "has a sum that does not fit among consecutive ones",
        _ => "does not have the product that each line needs",
    };
    format!("{} {fault}", entry.line_name(line))
}

pub(crate) fn bad_line(entry: &Entry, bad: &BadLine) -> String {
    let [sum, wanted] = [bad.sum, bad.wanted].map(|it| entry.show(it));
    let line = entry.line_name(bad.line);
    match bad.measure {
        Measure::Sum => wrong_sum(entry, bad.line, bad.sum, bad.wanted),
        Measure::Powers(2) => format!("the squares in {line} add up to {sum}, not {wanted}"),
        Measure::Powers(_) => format!("the cubes in {line} add up to {sum}, not {wanted}"),
        Measure::Product => format!("{line} multiplies to {sum}, not {wanted}"),
    }
}

pub(crate) fn clash(entry: &Entry, clash: &Clash) -> String {
    let start = format!(
        "{} adds up to {}",
        entry.line_name(clash.line),
        entry.show(clash.sum)
    );
    match clash.twin {
        Some(twin) => format!("{start}, as {} does", entry.line_name(twin)),
        None => format!("{start}, which is outside the run of the other sums"),
    }
}

fn repeated(entry: &Entry, value: Value, cells: &[usize]) -> String {
    let value = entry.show(value);
    if let [one, other] = *cells {
        let [one, other] = [one, other].map(|cell| entry.cell_name(cell));
        format!("{value} stands in two cells: {one} and {other}")
    } else {
        let count = cells.len();
        format!("{value} stands in {count} cells, more often than the values allow")
    }
}

fn outside(entry: &Entry, value: Value, cell: usize) -> String {
    let value = entry.show(value);
    let cell = entry.cell_name(cell);
    let pool = entry.pool_name();
    format!("the clue {value} in {cell} is not among the values, {pool}")
}

fn forced_sum(entry: &Entry, what_forces: &str, forced: Value, wanted: Value) -> String {
    let [forced, wanted] = [forced, wanted].map(|sum| entry.show(sum));
    format!("{what_forces} the sum {forced}, not {wanted}")
}

/// The subject and the verb, such as `the centre 8 forces`.
fn clues_force(entry: &Entry, cells: &[usize]) -> String {
    let shape = entry.puzzle.shape();
    let is_centre = |cell: usize| shape.order().is_some() && 2 * cell + 1 == shape.cells();
    // The core names only clues here, but a caller may pair a reason with another puzzle.
    let clue = |cell: usize| match entry.puzzle.clues()[cell] {
        Some(value) => entry.show(value),
        None => "?".to_owned(),
    };
    match *cells {
        [] => "the rules force".to_owned(),
        [only] if is_centre(only) => format!("the centre {} forces", clue(only)),
        [only] => format!(
            "the clue {} in {} forces",
            clue(only),
            entry.cell_name(only)
        ),
        _ => format!(
            "the clues {} force",
            listed(cells.iter().copied().map(clue))
        ),
    }
}

fn sum_out_of_reach(entry: &Entry, wanted: Value, nearest: Value) -> String {
    let extreme = if nearest < wanted {
        "largest"
    } else {
        "smallest"
    };
    let bound = bound(entry, wanted, nearest);
    let wanted = entry.show(wanted);
    format!("even with the {extreme} values the line sum is {bound}, not {wanted}")
}

fn line_out_of_reach(entry: &Entry, line: LineName, wanted: Value, nearest: Value) -> String {
    let line = entry.line_name(line);
    let bound = bound(entry, wanted, nearest);
    let wanted = entry.show(wanted);
    format!("{line} cannot reach the sum {wanted}: the unused values make it {bound}")
}

/// Such as `at most 12`.
fn bound(entry: &Entry, wanted: Value, nearest: Value) -> String {
    let side = if nearest < wanted {
        "at most"
    } else {
        "at least"
    };
    format!("{side} {}", entry.show(nearest))
}

fn wrong_sum(entry: &Entry, line: LineName, sum: Value, wanted: Value) -> String {
    let [sum, wanted] = [sum, wanted].map(|sum| entry.show(sum));
    format!("{} adds up to {sum}, not {wanted}", entry.line_name(line))
}

fn lines_disagree(entry: &Entry, lines: [LineName; 2], sums: [Value; 2]) -> String {
    let [one, other] = lines.map(|line| entry.line_name(line));
    let [one_sum, other_sum] = sums.map(|sum| entry.show(sum));
    format!("{one} adds up to {one_sum}, but {other} to {other_sum}")
}

fn no_choice(cells: &str, wanted: &str) -> String {
    format!("{cells} would add up to {wanted}, and no choice of these values does")
}

fn parity(kind: Kind, wanted: &str) -> String {
    let cells = if kind == Kind::Associative {
        "each quadrant"
    } else {
        "the cells in odd rows and odd columns"
    };
    format!(
        "by parity: in a square that is {kind}, {}",
        no_choice(cells, wanted)
    )
}

fn forced_value(entry: &Entry, cell: usize, value: Value, used: bool) -> String {
    let fault = if used {
        "is already used".to_owned()
    } else {
        format!("is not among the values, {}", entry.pool_name())
    };
    let value = entry.show(value);
    let cell = entry.cell_name(cell);
    format!("the sums force {value} into {cell}, and it {fault}")
}

fn forced_equal([one, other]: [String; 2]) -> String {
    format!("the sums force the same value into {one} and {other}")
}
