//! What the page draws: where the cells are, and what their lines add up to.

use durer_core::{LineName, RunningSums, Value, Values, running_sums};
use durer_formats::job::Refusal;
use durer_formats::{Diagram, Entry, Format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::message::{Message, notes, printed};

/// A larger grid is solved, but not drawn.
const MOST_DRAWN_CELLS: usize = 900;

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
    /// The values, unless they are 1 to the number of cells.
    values: Option<String>,
    notes: Vec<Message>,
    fault: Option<Message>,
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
        let entry = self.draft.entry()?;
        let puzzle = &entry.puzzle;
        let values = &puzzle.rules().values;
        view.values = (*values != Values::Normal).then(|| values.to_string());
        view.notes = notes(&entry.remarks);
        if view.board.is_none() {
            return Ok(());
        }
        let cells = match &self.shown {
            Some(shown) => self.draft.filled(shown.clone())?,
            None => puzzle.clues().to_vec(),
        };
        let RunningSums {
            sum,
            are_products,
            lines,
        } = running_sums(puzzle, &cells).map_err(Refusal::about(puzzle))?;
        let show = |value: Option<Value>| value.map(|value| entry.show(value));
        (view.sum, view.are_products) = (show(sum), are_products);
        for running in lines {
            let line = Line::new(&entry, running.name);
            let is_begun = line.cells.iter().any(|&cell| cells[cell].is_some());
            // A total that the puzzle gives is shown from the start.
            let given = running.wanted.filter(|_| puzzle.rules().has_totals());
            view.lines.push(LineSum {
                line,
                total: show(given.or(running.total.filter(|_| is_begun))),
                wanted: show(running.wanted),
                state: match running.wanted.filter(|_| running.is_full) {
                    None => LineState::Open,
                    wanted if wanted == running.total => LineState::Met,
                    Some(_) => LineState::Broken,
                },
            });
        }
        Ok(())
    }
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
