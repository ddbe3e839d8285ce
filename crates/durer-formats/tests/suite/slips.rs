//! A random puzzle in a random form is read as it is. With one slip, it is the same or is refused.

use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::common::{shown, try_entries};

const CASES: usize = 20_000;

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

const LABELS: [&str; 5] = ["a)", "Row 1:", "Easy", "(ii)", "Q1:"];

type Form = [&'static str; 7];
type Rows = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug)]
enum Slip {
    LostRow,
    EmptyMargin,
    StrayLabel,
    MistypedCell,
}

/// Different numbers, which are those of a normal square or larger, with blanks among them.
fn random_rows(random: &mut impl Rng, blank: &str) -> Rows {
    let order = *[3, 3, 4, 4, 5, 6, 9].choose(random).unwrap();
    let most = order * order * *[1, 1, 5].choose(random).unwrap();
    let mut values = Vec::from_iter(1..=most);
    values.shuffle(random);
    let share_given = random.random_range(0.3..1.0);
    let mut cell = |value: &usize| {
        if random.random_bool(share_given) {
            value.to_string()
        } else {
            blank.to_owned()
        }
    };
    let rows = values.chunks(order).take(order);
    rows.map(|row| row.iter().map(&mut cell).collect())
        .collect()
}

/// `label` stands before the first row.
fn printed(form: Form, rows: &Rows, label: &str) -> String {
    let [head, left, between, right, below, foot, _] = form;
    let rows = rows
        .iter()
        .map(|row| format!("{left}{}{right}", row.join(between)));
    format!("{head}{label}{}{foot}", Vec::from_iter(rows).join(below))
}

fn with_slip(form: Form, mut rows: Rows, slip: Slip, random: &mut impl Rng) -> String {
    let order = rows.len();
    let [row, column] = [(); 2].map(|_| random.random_range(0..order));
    let mut label = String::new();
    match slip {
        Slip::LostRow => drop(rows.remove(row)),
        Slip::MistypedCell => rows[row][column] = WORDS.choose(random).unwrap().to_string(),
        Slip::StrayLabel => label = format!("{} ", LABELS.choose(random).unwrap()),
        Slip::EmptyMargin => {
            let edge = *[0, order].choose(random).unwrap();
            if random.random() {
                rows.insert(edge, vec![String::new(); order]);
            } else {
                for row in &mut rows {
                    row.insert(edge, String::new());
                }
            }
        }
    }
    printed(form, &rows, &label)
}

/// Where blanks are not written, a grid with an empty edge is spelt just as a smaller one with a
/// margin is. So is one whose only cell in that edge is the one that slips.
fn has_unseen_edge(rows: &Rows, most_cells: usize) -> bool {
    let is_bare = |line: Vec<&String>| {
        line.iter().filter(|cell| !cell.trim().is_empty()).count() <= most_cells
    };
    [0, rows.len() - 1].into_iter().any(|edge| {
        is_bare(rows[edge].iter().collect()) || is_bare(rows.iter().map(|row| &row[edge]).collect())
    })
}

#[test]
fn a_slip_gives_the_same_puzzle_or_a_refusal() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut failures = Vec::new();
    let read = |text: &str| try_entries(text).map(|found| Vec::from_iter(found.iter().map(shown)));
    for _ in 0..CASES {
        let form = *FORMS.choose(&mut random).unwrap();
        let [.., blank] = form;
        let rows = random_rows(&mut random, blank);
        let cells = rows.concat().into_iter();
        let wanted =
            Vec::from_iter(cells.map(|cell| if cell == blank { "?".to_owned() } else { cell }));
        if wanted.iter().filter(|cell| *cell != "?").count() < rows.len() {
            continue;
        }
        let wanted = vec![wanted.join(" ")];

        let clean = printed(form, &rows, "");
        if read(&clean).ok() != Some(wanted.clone()) && !has_unseen_edge(&rows, 0) {
            failures.push(format!(
                "clean: {clean:?} gives {:?}",
                read(&clean).map_err(|it| it.message)
            ));
        }
        let slips = [
            Slip::LostRow,
            Slip::EmptyMargin,
            Slip::StrayLabel,
            Slip::MistypedCell,
        ];
        let slip = *slips.choose(&mut random).unwrap();
        let text = with_slip(form, rows.clone(), slip, &mut random);
        if let Some(found) = read(&text).ok().filter(|found| *found != wanted)
            && !has_unseen_edge(&rows, 1)
        {
            failures.push(format!("{slip:?}: {text:?} gives {found:?}"));
        }
    }
    failures.sort_by_key(String::len);
    let count = failures.len();
    failures.truncate(60);
    assert!(
        failures.is_empty(),
        "{count}, such as:\n{}",
        failures.join("\n")
    );
}
