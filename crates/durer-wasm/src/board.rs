//! What the page draws: where the cells are, and what their lines add up to.

use durer_core::{Control, LineName, RunningSum, Value, Values, check, running_sums};
use durer_formats::job::Refusal;
use durer_formats::{Diagram, Entry, Format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::message::{Message, notes, printed};

/// A larger grid is solved, but not drawn.
const MOST_DRAWN_CELLS: usize = 900;

/// A pad has a key for each value, if they are no more than this.
const MOST_KEYS: usize = 50;

/// Asks for a draft with no clues.
#[derive(Deserialize, JsonSchema)]
pub struct Empty {
    shape: String,
}

impl Empty {
    pub(crate) fn run(self) -> Result<Draft, Message> {
        let bare = Draft {
            shape: self.shape,
            ..Draft::default()
        };
        Draft::of(&bare.entry()?)
    }
}

/// Asks for the view of a draft.
#[derive(Deserialize, JsonSchema)]
pub struct Look {
    draft: Draft,
    /// The cells as they are shown, if a solution or some steps have filled more of them.
    shown: Option<Vec<String>>,
}

/// The board of a draft, with its sums or else its fault.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// There is none if the puzzle is too large to draw.
    board: Option<Board>,
    sum: Option<String>,
    /// Whether that, and the lines' totals, are products.
    are_products: bool,
    lines: Vec<LineSum>,
    /// The rules as a pupil reads them: two sentences on the numbers, and then those on the lines.
    rules: Vec<String>,
    /// The cells that have a number as their clue.
    clues: Vec<usize>,
    /// The cells whose number is there too often, and those whose number is not allowed at all.
    repeated: Vec<usize>,
    outside: Vec<usize>,
    /// Each value that the clues leave, if they are few.
    keys: Vec<Key>,
    /// Whether the cells that are shown are a solution.
    is_solved: bool,
    /// The values, unless they are 1 to the number of cells.
    values: Option<String>,
    notes: Vec<Message>,
    fault: Option<Message>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Key {
    value: String,
    is_used: bool,
}

#[derive(Serialize, JsonSchema)]
struct Board {
    diagram: Diagram,
    /// Of each cell.
    names: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Line {
    name: String,
    cells: Vec<usize>,
}

impl Line {
    pub(crate) fn new(entry: &Entry, name: LineName) -> Self {
        Self {
            name: entry.line_name(name),
            cells: entry.puzzle.cells_of(name).unwrap_or_default(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct LineSum {
    #[serde(flatten)]
    line: Line,
    total: Option<String>,
    wanted: Option<String>,
    state: LineState,
    /// Why its blanks cannot be filled, as words that follow its name.
    trouble: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum LineState {
    Open,
    Met,
    Broken,
}

impl Look {
    pub(crate) fn run(self) -> Result<View, Message> {
        let bare = self.draft.bare().entry()?;
        let cells = bare.puzzle.shape().cells();
        let is_drawn = cells <= MOST_DRAWN_CELLS && cells == self.draft.cells.len();
        let mut view = View {
            board: is_drawn.then(|| Board {
                diagram: Diagram::of(&bare),
                names: (0..cells).map(|cell| bare.cell_name(cell)).collect(),
            }),
            ..View::default()
        };
        view.fault = self.describe(&mut view).err();
        Ok(view)
    }

    fn describe(&self, view: &mut View) -> Result<(), Message> {
        let mut entry = self.draft.entry()?;
        let values = &entry.puzzle.rules().values;
        view.values = (*values != Values::Normal).then(|| entry.pool_rule(values));
        view.notes = notes(&entry.remarks);
        if view.board.is_none() {
            return Ok(());
        }
        let cells = match &self.shown {
            Some(shown) => {
                entry = entry.freed(&Control::default()).unwrap_or(entry);
                self.draft.filled(shown.clone())?
            }
            None => entry.puzzle.clues().to_vec(),
        };
        let puzzle = &entry.puzzle;
        let sums_of = |cells| running_sums(puzzle, cells).map_err(Refusal::about(puzzle));
        let (at_start, now) = (sums_of(puzzle.clues())?, sums_of(&cells)?);
        view.rules = entry.instructions(at_start.sum);
        view.clues = (0..cells.len())
            .filter(|&it| puzzle.clues()[it].is_some())
            .collect();
        view.keys = keys(&entry, at_start.unused, now.unused);
        (view.sum, view.are_products) = (now.sum.map(|it| entry.show(it)), now.are_products);
        view.lines = now
            .lines
            .iter()
            .map(|it| LineSum::new(&entry, it))
            .collect();
        (view.repeated, view.outside) = (now.repeated, now.outside);
        let full: Option<Vec<Value>> = cells.into_iter().collect();
        view.is_solved =
            full.is_some_and(|grid| check(puzzle, &grid).is_ok_and(|it| it.is_valid()));
        Ok(())
    }
}

fn keys(entry: &Entry, at_start: Option<Vec<Value>>, now: Option<Vec<Value>>) -> Vec<Key> {
    let (mut values, unused) = (at_start.unwrap_or_default(), now.unwrap_or_default());
    values.dedup();
    if values.len() > MOST_KEYS {
        return Vec::new();
    }
    let key = |value| Key {
        value: entry.show(value),
        is_used: !unused.contains(&value),
    };
    values.into_iter().map(key).collect()
}

impl LineSum {
    fn new(entry: &Entry, running: &RunningSum) -> Self {
        let line = Line::new(entry, running.name);
        let is_begun = running.blanks < line.cells.len();
        // A total that the puzzle gives is shown from the start.
        let given = running.wanted.filter(|_| entry.puzzle.rules().has_totals());
        let show = |value: Option<Value>| value.map(|value| entry.show(value));
        Self {
            line,
            total: show(given.or(running.total.filter(|_| is_begun))),
            wanted: show(running.wanted),
            state: match running.wanted.filter(|_| running.blanks == 0) {
                None => LineState::Open,
                wanted if wanted == running.total => LineState::Met,
                Some(_) => LineState::Broken,
            },
            trouble: trouble(entry, running),
        }
    }
}

/// Such as "needs 34 − 15 = 19 more, but its blanks make at most 16".
fn trouble(entry: &Entry, running: &RunningSum) -> Option<String> {
    let (wanted, total) = (running.wanted?, running.total?);
    let show = |value| entry.show(value);
    if running.blanks == 0 {
        return (total != wanted).then(|| format!("makes {}, not {}", show(total), show(wanted)));
    }
    let ((least, most), rest) = (running.out_of_reach?, wanted.checked_sub(total)?);
    let why = if rest < least {
        format!("its blanks make at least {}", show(least))
    } else if rest > most {
        format!("its blanks make at most {}", show(most))
    } else if running.blanks == 1 {
        format!("{} is not among the numbers left", show(rest))
    } else {
        format!("no {} of the numbers left make that", running.blanks)
    };
    let known = if total < Value::ZERO {
        format!("({})", show(total))
    } else {
        show(total)
    };
    Some(format!(
        "needs {} − {known} = {} more, but {why}",
        show(wanted),
        show(rest)
    ))
}

/// Asks for a full grid as the text of a file.
#[derive(Deserialize, JsonSchema)]
pub struct Print {
    draft: Draft,
    cells: Vec<String>,
    format: String,
}

impl Print {
    pub(crate) fn run(self) -> Result<String, Message> {
        let format = self.format.parse::<Format>().map_err(|it| it.to_string())?;
        let entry = self.draft.entry()?;
        let grid: Option<Vec<Value>> = self.draft.filled(self.cells)?.into_iter().collect();
        let grid = grid.ok_or("the grid is not full")?;
        Ok(printed(format, |printer| printer.grid(&entry, &grid))?)
    }
}
