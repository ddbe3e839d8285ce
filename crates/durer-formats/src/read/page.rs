//! Tells a page from a file of puzzles, and ranks the blocks that a page may hold.
//!
//! In a file of puzzles, every number belongs to one. A page has sentences or code, and so it also
//! has numbers that are something else: an answer, a list of values, a program's tables. There,
//! only the blocks that look most like a puzzle are read. A block that is nearly a grid is still
//! an error.

use super::draft::Draft;
use super::figure::FigureLine;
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
/// Durer's own results are a file of puzzles.
const VERDICTS: [&str; 4] = [
    "The line sum is",
    "No solution:",
    "The solution is",
    "There are other",
];
/// Blocks that are narrower are more likely coordinates, or a judge's numbers.
pub(super) const NARROWEST_GRID: usize = 3;

/// How much a block looks like a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A number alone, or a square of order 2.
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
        let has_no_clue = cells().all(|cell| is_blank(cell) || cell.letter().is_some());
        let is_sorted =
            cells().all(|cell| cell.integer().is_some()) && cells().map(Cell::integer).is_sorted();
        let is_table = if page.has_code {
            is_sorted || draft.rows == 1 && !cells().any(is_blank)
        } else {
            is_sorted && draft.rows == 1
        };
        if has_rules && draft.is_spelled_out {
            Self::Grid
        } else if order < NARROWEST_GRID || !draft.is_spelled_out {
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
        let (mut has_sentence, mut announces_code, mut lines_of_code) = (false, false, 0);
        for line in text
            .lines()
            .filter(|line| line.contains(char::is_alphabetic))
        {
            let is_known = RuleLine::parse(line).is_some()
                || FigureLine::parse(line).is_some()
                || VERDICTS.iter().any(|verdict| line.starts_with(verdict));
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
