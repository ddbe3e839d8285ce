//! A word in one cell is always an error, and never leaves a smaller puzzle.

use durer_formats::{Entry, ReadError, ReadOptions, read};
use proptest::prelude::*;

/// What comes before the grid, before a row, between cells, after a row, between rows and after
/// the grid, and how a blank is written.
const FORMS: [[&str; 7]; 28] = [
    ["", "", " ", "", "\n", "", "?"],
    ["", "", "  ", "", "\n\n", "\n\nThe line sum is 34.", "0"],
    ["# A title\n", "", ",", "", "\n", "\n", ""],
    ["A title\n", "", ",", "", "\r\n", "", ""],
    ["", "", ",", "", "\n\n", "", ""],
    ["", "", ", ", "", "\n", "", "?"],
    ["", "", ";", "", "\n", "", ""],
    ["", "", "\t", "", "\n", "", ""],
    ["sum: 15\n", "\"", "\",\"", "\"", "\n", "", ""],
    ["", "", " ", "", " / ", "", "?"],
    ["", "", " ", "", " ", "", "0"],
    ["", "", " | ", "", "\n", "", ""],
    ["", "| ", " | ", " |", "\n", "", ""],
    ["+--+\n", "|", "|", "|", "\n+--+\n", "\n+--+", " "],
    [
        "\\begin{array}{ccc}\n",
        "",
        " & ",
        "",
        " \\\\\n",
        "\n\\end{array}",
        "",
    ],
    ["grid = [", "[", ", ", "]", ",\n", "]", "None"],
    ["", "[", " ", "]", "\n", "", "0"],
    ["[", "", " ", "", "; ", "]", "NaN"],
    ["{\"grid\": [", "[\"", "\", \"", "\"]", ",", "]}", "?"],
    [STATEMENT, "", " ", "", "\n", "\n\nSample output\n15", "?"],
    [STATEMENT, "", "  ", "", "\n\n", PROGRAM, "?"],
    [STATEMENT, "", ",", "", "\n", PROGRAM, ""],
    ["", "Row: ", " ", "", "\n", "", "?"],
    ["", "", " ", " (given)", "\n", "", "0"],
    [
        "int a[][] = {",
        "{",
        ", ",
        "}",
        ",\n",
        "};\nint f() {\nreturn g(0);\n}",
        "0",
    ],
    ["task(1, [", "[", ",", "]", ",", "]).", "_"],
    [
        "<table>",
        "<tr><td>",
        "</td><td>",
        "</td></tr>",
        "\n",
        "</table>",
        "",
    ],
    ["{|\n", "| ", " || ", "", "\n|-\n", "\n|}", ""],
];
const STATEMENT: &str = "Fill the square with the numbers from 1 up.\n\n";
const PROGRAM: &str = "\n\nint dx[4] = {0, 1, 0, -1};\nint main() {\n  search(0, 0);\n}";
const WORDS: [&str; 9] = [
    "six", "TBD", "eleven", "n/a", "not sure", "#N/A", "#DIV/0!", "#REF!", "十二",
];

fn printed(form: [&str; 7], order: usize, cells: &[String]) -> String {
    let [head, left, between, right, below, foot, _] = form;
    let rows: Vec<String> = cells
        .chunks(order)
        .map(|row| format!("{left}{}{right}", row.join(between)))
        .collect();
    format!("{head}{}{foot}", rows.join(below))
}

/// The order of each puzzle in a text.
fn orders(text: &str) -> Result<Vec<Option<usize>>, ReadError> {
    let entries = read("test", text.as_bytes(), &ReadOptions::default())?;
    let order = |entry: &Entry| entry.puzzle.shape().order();
    Ok(entries.iter().map(order).collect())
}

fn has_second_reading(form: [&str; 7], order: usize, cells: &[String]) -> bool {
    let [.., blank] = form;
    let is_blank = |cell: &String| cell == blank;
    // Blanks that are not written leave the edges of a grid in doubt.
    let has_unseen_edge = blank.trim().is_empty()
        && cells
            .chunks(order)
            .any(|row| is_blank(&row[0]) || is_blank(&row[order - 1]));
    // Two numbers on a line may be a judge's order and sum.
    has_unseen_edge || order == 2 || cells.iter().all(is_blank)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_word_in_one_cell_never_gives_a_puzzle(
        form in prop::sample::select(&FORMS[..]),
        word in prop::sample::select(&WORDS[..]),
        order in prop::sample::select(&[2usize, 3, 3, 4, 4, 5, 6, 9][..]),
        draws in prop::collection::vec((0..100u32, 1..10u32), 81),
        percent_given in 10..=100u32,
        place in any::<prop::sample::Index>(),
    ) {
        let [_, _, between, .., blank] = form;
        let cell = |&(luck, value): &(u32, u32)| {
            if luck < percent_given { value.to_string() } else { blank.to_owned() }
        };
        let mut cells: Vec<String> = draws[..order * order].iter().map(cell).collect();
        let orders = |cells: &[String]| orders(&printed(form, order, cells));
        // Between spaces a phrase is two cells, and at order 2 what is left may be a line `n 0`.
        let word = if order == 2 && between.trim_matches(' ').is_empty() { "six" } else { word };
        let clean = printed(form, order, &cells);
        if orders(&cells).ok() != Some(vec![Some(order)]) {
            prop_assert!(has_second_reading(form, order, &cells), "{clean:?}");
            return Ok(());
        }
        cells[place.index(order * order)] = word.to_owned();
        prop_assert!(orders(&cells).is_err(), "{:?}", printed(form, order, &cells));
    }
}
