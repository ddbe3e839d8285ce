//! Tells a page from a file of puzzles, and ranks the blocks that a page may hold.
//!
//! In a file of puzzles, every number belongs to one. A page has sentences or code, and so it also
//! has numbers that are something else: an answer, a list of values, a program's tables. There,
//! only the blocks that look most like a puzzle are read. A block that is nearly a grid is still
//! an error.

use super::draft::Draft;
use super::figure::FigureLine;
use super::readings::misshapen::usual_width;
use super::row::{Field, NARROWEST_GRID, Row};
use super::rules::RuleLine;
use super::token::{Cell, is_blank_word};

/// A title is seldom so long.
const FEWEST_WORDS_OF_SENTENCE: usize = 4;
/// In a script with no spaces, this many characters count as a word.
const IDEOGRAPHS_PER_WORD: usize = 2;
const FEWEST_LINES_OF_PROGRAM: usize = 2;
const STATEMENTS: [&str; 8] = [
    "def ", "for ", "if ", "while ", "return ", "import ", "from ", "print(",
];
/// A short page has no sentence, but a line that starts with one of these.
const SECTIONS: [&str; 7] = [
    "sample",
    "input",
    "output",
    "answer",
    "the answer",
    "ans =",
    ">>",
];
/// Durer's own results are a file of puzzles, in which each grid has one of these under it.
const VERDICTS: [&str; 4] = [
    "The solution is unique.",
    "There are other solutions too.",
    "There may be other solutions.",
    "of infinitely many solutions.",
];
const VALUE_WORDS: [&str; 5] = ["number", "value", "digit", "integer", "use"];
/// A worded line with this many cells is a flat list with a slip in it.
const FEWEST_CELLS_OF_A_LIST: usize = 8;

/// How much a block looks like a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A square of order 1 or 2.
    Scrap,
    /// A list of values, a program's table, or a grid with no clue.
    List,
    Grid,
}

impl Rank {
    pub(super) fn of(draft: &Draft, has_rules: bool, page: Page) -> Self {
        let Some(order) = draft.shape.order() else {
            return Self::Grid;
        };
        let cells = || draft.cells.iter();
        // A grid of letters alone only names the cells.
        let has_no_clue = cells().all(|cell| cell.letter().is_some())
            || page.has_code && cells().all(|cell| is_blank(cell) || cell.letter().is_some());
        let is_sorted =
            cells().all(|cell| cell.integer().is_some()) && cells().map(Cell::integer).is_sorted();
        let is_table = if page.has_code {
            is_sorted || draft.rows == 1 && !cells().any(is_blank)
        } else {
            is_sorted && draft.rows == 1
        };
        if has_rules {
            Self::Grid
        } else if order < NARROWEST_GRID {
            Self::Scrap
        } else if has_no_clue || is_table {
            Self::List
        } else {
            Self::Grid
        }
    }
}

/// Code has 0 where a statement has a mark.
pub(super) fn is_blank(cell: &Cell) -> bool {
    matches!(cell, Cell::Empty | Cell::Blank | Cell::Star) || cell.integer() == Some(0)
}

/// One way to read a page.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Page {
    /// There is a program, in which `sum = 0` is no rule.
    pub has_code: bool,
    /// Blocks of a lower rank are left out.
    pub least_rank: Rank,
}

impl Page {
    /// The ways to read a text as a page, strictest first. There are none if it is no page.
    pub(super) fn readings(text: &str) -> Vec<Self> {
        if text.lines().any(is_verdict) && text.contains("\nUsing ") {
            return Vec::new();
        }
        let (mut has_sentence, mut announces_code, mut lines_of_code) = (false, false, 0);
        for line in text
            .lines()
            .filter(|line| line.contains(char::is_alphabetic))
        {
            let is_known = RuleLine::parse(line).is_some()
                || FigureLine::parse(line).is_some()
                || is_verdict(line);
            if !is_known {
                let lower_case = line.trim().to_lowercase();
                has_sentence |=
                    is_sentence(line) || SECTIONS.iter().any(|start| lower_case.starts_with(start));
                announces_code |= lower_case.ends_with("code:");
                // A statement that only gives a grid is no program.
                lines_of_code += usize::from(is_code(line) && !line.trim_end().ends_with("];"));
            }
        }
        let has_code = announces_code || lines_of_code >= FEWEST_LINES_OF_PROGRAM;
        if !has_sentence && !has_code {
            return Vec::new();
        }
        let reading = |least_rank| Self {
            has_code,
            least_rank,
        };
        vec![reading(Rank::Grid), reading(Rank::List)]
    }
}

pub(super) fn is_verdict(line: &str) -> bool {
    let is_own = line.starts_with("Th") && VERDICTS.iter().any(|it| line.ends_with(it));
    is_own && (line.starts_with("The line sum is") || VERDICTS.contains(&line))
        || line.starts_with("No solution:")
}

/// Whether a line can be no row of a grid. `above` is the row that stands right above it.
pub(super) fn is_text(row: &Row, above: Option<&Row>, text: &str, is_full_grid: bool) -> bool {
    let (line, fields) = (&text[row.span.clone()], row.unmarked());
    let goes_on = above.is_some_and(|above| above.is_like(row, text));
    if !row.has_word() {
        let label = if row.has_label {
            &text[row.fields[0].span()]
        } else {
            ""
        };
        let is_values = !is_full_grid && row.has_label && lists_values(row, label);
        // Such as `Q1`.
        let is_name =
            padded_name(row).is_some_and(|it| it.len() > 1 && it.starts_with(char::is_uppercase));
        return is_name
            || is_values && (!goes_on || names_values(label))
            || !goes_on && is_multiple_choice(line);
    }
    let typed = &text[fields[0].start as usize..fields[fields.len() - 1].end as usize];
    let has_remark = row.core(text).end < fields.len() && !row.starts_with_word();
    let is_prose = is_sentence(typed) && row.separator != b'|'
        || typed.contains('=') && (row.separator == b' ' || fields.len() < NARROWEST_GRID);
    // A spreadsheet pads a title with empty cells.
    let is_padded = !fields.iter().any(Field::is_filled)
        && fields
            .iter()
            .take(2)
            .any(|it| it.is_word() && !text[it.span()].starts_with(['#', '%']));
    2 * fields.iter().filter(|field| field.is_word()).count() > fields.len()
        || is_prose && !has_remark
        || is_padded && !goes_on
}

/// Whether a full row of numbers is the values to use, by its order or by the `label` before it.
pub(super) fn lists_values(row: &Row, label: &str) -> bool {
    let fields = row
        .unmarked()
        .iter()
        .filter(|field| !row.has_label || !field.is_empty());
    let numbers = Vec::from_iter(fields.map(|field| field.cell.number()));
    let is_rising = numbers.is_sorted_by(|one, next| one < next);
    numbers.len() > FEWEST_CELLS_OF_A_LIST
        && !numbers.contains(&None)
        && (is_rising || names_values(label))
}

fn names_values(label: &str) -> bool {
    label.ends_with(':')
        && VALUE_WORDS
            .iter()
            .any(|it| label.to_lowercase().contains(it))
}

/// The letter that starts a row of a sheet, if it has nothing else.
pub(super) fn padded_name(row: &Row) -> Option<&str> {
    let is_padded = row.width() > 1 && row.fields[1..].iter().all(Field::is_empty);
    row.fields[0].cell.letter().filter(|_| is_padded)
}

/// Whether the lines each have a word, and are too few or too unlike to be a grid.
pub(super) fn is_title(rows: &[Row]) -> bool {
    let is_title = |row: &Row| {
        let is_list = row.width() >= FEWEST_CELLS_OF_A_LIST
            && (row.has_blank_mark() || !row.starts_with_word());
        row.has_word() && !is_list
    };
    let is_narrow = rows.iter().all(|row| row.width() < NARROWEST_GRID);
    let has_no_cell = !rows
        .iter()
        .flat_map(|row| &row.fields)
        .any(Field::is_filled);
    rows.iter().all(is_title) && (rows.len() == 1 || is_narrow || has_no_cell)
}

/// Whether rows that make no puzzle are numbers of a page that were never meant as a grid. Any
/// others are a near miss.
pub(super) fn are_stray(rows: &[Row], page: Option<Page>) -> bool {
    let height = rows.iter().filter(|row| row.width() > 1).count();
    let width = usual_width(rows);
    let is_list = rows[0].has_word() && rows[0].has_blank_mark() && width >= FEWEST_CELLS_OF_A_LIST;
    let is_block = height > 1 && width >= NARROWEST_GRID || is_list;
    // A program has other tables too.
    let is_other_table = height.abs_diff(width) > 1 || rows.iter().all(Row::has_word);
    page.is_some_and(|page| !is_block || page.has_code && is_other_table)
}

pub(super) fn is_sentence(line: &str) -> bool {
    let mut words = 0;
    for word in line.split(|character: char| !character.is_alphabetic()) {
        let is_caseless = |letter: &char| !letter.is_lowercase() && !letter.is_uppercase();
        let ideographs = word.chars().filter(is_caseless).count();
        let is_word = word.chars().nth(1).is_some() && !is_blank_word(word);
        words += (ideographs / IDEOGRAPHS_PER_WORD).max(is_word.into());
    }
    // A row may repeat a word, such as `vec` or a blank of the user's.
    let mut spaced = line
        .split_whitespace()
        .filter(|it| it.contains(char::is_alphabetic));
    let first = spaced.next();
    words >= FEWEST_WORDS_OF_SENTENCE && (!line.is_ascii() || spaced.any(|it| Some(it) != first))
}

/// Such as `(A) 7 (B) 8`, which would read as cells.
pub(super) fn is_multiple_choice(line: &str) -> bool {
    let is_letter = |word: &str| matches!(word.as_bytes(), [b'(', b'A'..=b'E' | b'a'..=b'e', b')']);
    let words = || line.split_whitespace();
    let count = words().count();
    count > 0 && count.is_multiple_of(2) && words().step_by(2).all(is_letter)
}

pub(super) fn is_code(line: &str) -> bool {
    let line = line.trim();
    let ends_statement = line.ends_with([';', '{']) && line.contains(['(', '=']);
    let has_signs = line.contains(['(', '=', '[']) || line.ends_with(':');
    ends_statement || has_signs && STATEMENTS.iter().any(|start| line.starts_with(start))
}
