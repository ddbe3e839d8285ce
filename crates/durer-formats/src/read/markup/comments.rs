//! Tells a comment from a cell that starts as one does.

pub(super) const COMMENT_MARKS: [&str; 3] = ["#", "//", "%"];
/// Whatever ends a cell of a table.
const CELL_ENDS: [char; 5] = [',', ';', '\t', '|', '&'];
/// No error value of a spreadsheet is longer, in any language.
const LONGEST_ERROR_VALUE: usize = 20;

/// Where the line's comment starts, or its length if it has none.
pub(super) fn comment_start(line: &str, marks: &[&str]) -> usize {
    let bare = line.trim();
    if bare.starts_with("```")
        || bare.starts_with("sep=")
        || bare.starts_with("/*") && bare.ends_with("*/")
    {
        return 0;
    }
    let mut start = line.len();
    // A spreadsheet quotes a comment that holds a separator.
    let quotes = line.len() - line.trim_start_matches('"').len();
    for mark in marks {
        let opens_comment = |&at: &usize| {
            let starts_word = at == quotes || line[..at].ends_with(char::is_whitespace);
            starts_word && !is_error_value(line, at)
        };
        if let Some(at) = line
            .match_indices(mark)
            .map(|(at, _)| at)
            .find(opens_comment)
        {
            start = start.min(at);
        }
    }
    if start == quotes && start < line.len() {
        0
    } else {
        start
    }
}

/// Whether the `#` at `at` starts a spreadsheet's `#N/A`, `#REF!`, `#NV` or `###`, which is a cell.
fn is_error_value(line: &str, at: usize) -> bool {
    let Some(rest) = line[at..].strip_prefix('#') else {
        return false;
    };
    let belongs = |character: char| character.is_uppercase() || "#/0!?¡¿".contains(character);
    let length: usize = rest
        .chars()
        .take(LONGEST_ERROR_VALUE)
        .take_while(|&next| belongs(next))
        .map(char::len_utf8)
        .sum();
    let (name, after) = rest.split_at(length);
    let ends_cell = after.trim_start_matches([' ', '"']).starts_with(CELL_ENDS);
    let ends_word = ends_cell || after.is_empty() || after.starts_with([' ', '"']);
    let is_typical = name.contains(char::is_uppercase) && name.contains(['/', '!', '?']);
    let after_tab = line[..at].ends_with('\t');
    let ends_row = after.is_empty() && after_tab || after.trim_start().starts_with(r"\\");
    let is_number = !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    ends_word && is_typical || (ends_cell || ends_row) && name.len() > 1 || is_number && after_tab
}

/// Whether a comment line could as well be a table's row with a slip in its first cell: `#5,,1`.
pub(in crate::read) fn could_be_table_row(line: &str) -> bool {
    let Some(rest) = COMMENT_MARKS
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
    else {
        return false;
    };
    let has_three_fields = CELL_ENDS
        .iter()
        .any(|&end| rest.matches(end).nth(1).is_some());
    has_three_fields && !rest.starts_with(' ') && !is_error_value(line, 0)
}
