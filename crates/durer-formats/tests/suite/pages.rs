//! Grids as they stand in pages, programs, markup and judges' batches.

use durer_formats::{ReadOptions, read, read_orders};

use crate::common::{entries, notes, shown, try_entries};

const PUZZLE: &str = "8 ? 6 ? 5 ? 4 ? ?";
const ROWS: &str = "8 ? 6\n? 5 ?\n4 ? ?";

/// Each holds the one puzzle. `@` stands for its rows.
const PAGES: &[&str] = &[
    // Statements.
    "Problem 7\n\nTime limit: 1 s\nFill the grid with 1, 2, 3, 4, 5, 6, 7, 8, 9 once each.\n\n\
     @\n\nPrint the sum of one line.\n\nSample output\n15\n",
    "Complete the square so that all its lines agree.\n\n@\n\n15\n",
    "These are the numbers that you may use.\n\n1 2 3 4 5 6 7 8 9\n\n@",
    "Complete the square that is shown here.\n@\nInput\n3\n8 0 6\n0 5 0\n4 0 0\nOutput\n2",
    "(1) Fill in the blanks; the square is magic.\n[1] See the figure.\n@\n***\n(10 points)",
    "Can anyone solve this one: 8 ? 6 / ? 5 ? / 4 ? ?",
    "I tried [[8, 0, 6], [0, 5, 0], [4, 0, 0]] and it gives 2 answers.",
    "请把1到9这九个数字填入下面的幻方中。\n8 （ ） 6\n（） 5 （　）\n4 (__) (?)\n答案：2",
    "@\nSample output\n12",
    "@\nAnswer:\n2",
    "@\n(A) 7 (B) 8 (C) 9 (D) 10",
    "@\n(a) 7\n(b) 8",
    "{|\n| &#56; || --- || 6\n|-\n| &nbsp; || 5 || --\n|-\n| 4 || ||\n|}",
    "[8] [ ] [6]\n[ ] [5] [ ]\n[4] [ ] [ ]",
    "<table><tr><td><input value=8><td><input><td>6<tr><td><td>5<td><tr><td>4<td><td></table>",
    // Programs.
    "@\nMy code:\nn = 4\nvalues = [1, 2, 3, 7, 9]\nrows = [(0,1,2),(3,4,5),(6,7,8)]",
    "@\nMy code:\na, b, c = r1\nd, e, f = r2\ng, h, i = r3",
    "#include <stdio.h>\nint lines[8][3] = {{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},\
     {0,4,8},{2,4,6}};\nint dx[4] = {0, 1, 0, -1};\nint seen[3][3] = {{0,0,0},{0,0,0},{0,0,0}};\n\
     int a[3][3] =\n{\n  {8, 0, 6},\n  {0, 5, 0},\n  {4, 0, 0}\n};\nint main()\n{\n  int i, j, k;\n\
     sum = 0;\n  n = 9;\n  for (i = 0; i < 3; i++) {\n    if (ok(a[i][0], (i + 1) % 3)) {\n f(1, 2, 3);\n}\n if (ce()) {\n show();\n}\n\
     }\n  return 0;\n}",
    "from itertools import permutations\nsum = 0\nvalues = list(range(1, 10))\n\
     def solve(grid):\n    for p in permutations(values):\n        if ok(p):\n            return p\n\
     print(solve([[8, 0, 6],\n             [0, 5, 0],\n             [4, 0, 0]]))",
    "int[][] grid = new int[][] { new int[] {8, 0, 6}, new int[] {0, 5, 0}, new int[] {4, 0, 0} };",
    "val grid = listOf(listOf(8, 0, 6), listOf(0, 5, 0), listOf(4, 0, 0))",
    "$grid = array(array(8, 0, 6), array(0, 5, 0), array(4, 0, 0));",
    "my @grid = ([8, 0, 6], [0, 5, 0], [4, 0, 0]);",
    "puzzle(1, easy, [[8,_,6],[_,5,_],[4,_,_]], 15).",
    "?- square([8,_,6,_,5,_,4,_,_]).",
    "square(8,_,6,_,5,_,4,_,_).",
    "solve([[8, 0, 6], [0, 5, 0], [4, 0, 0]], order=3)",
    "row 1: [8, 0, 6]\nrow 2: [0, 5, 0]\nrow 3: [4, 0, 0]",
    // Indices and margins.
    "> m\n     [,1] [,2] [,3]\n[1,]    8   NA    6\n[2,]   NA    5   NA\n[3,]    4   NA   NA",
    "   A  B  C\n0  8  0  6\n1  0  5  0\n2  4  0  0",
    "    1   2   3\n  +---+---+---+\na | 8 |   | 6 |\nb |   | 5 |   |\nc | 4 |   |   |\n  +---+---+---+",
    "  1   2   3\n| 8 |   | 6 |\n|   | 5 |   |\n| 4 |   |   |",
    "Row 1: 8 ? 6\nRow 2: ? 5 ?\nRow 3: 4 ? ?",
    "8 ? 6 = 15\n? 5 ? = 15\n4 ? ? = 15",
    "8 ? 6\n\n? 5 ?   <- the middle row\n\n4 ? ?",
    "The grid is: 8 ? 6\n             ? 5 ?\n             4 ? ?",
    "| 8 |   | 6 |\n|   | 5 |   | (sum 15)\n| 4 |   |   |",
    "8 / ? / 6\n? / 5 / ?\n4 / ? / ?",
    // Markup.
    "[quote=\"a\"][code]\n@\n[/code][/quote]",
    "[b]8[/b] ? 6\n? [color=red]5[/color] ?\n4 ? ?",
    "[table][tr][td]8[/td][td][/td][td]6[/td][/tr][tr][td][/td][td]5[/td][td][/td][/tr]\
     [tr][td]4[/td][td][/td][td][/td][/tr][/table]",
    "<html><head><title>Puzzle</title><style>td { width: 3em }</style><script>var a = [[1,2,3],\
     [4,5,6],[7,8,9]];</script></head><body><p>Fill in the empty cells of this square.</p>\n\
     <TABLE border=1>\n<tr>\n <td class=\"a\"><b>8</b></td>\n <td>&nbsp;</td>\n <td>6</td>\n</tr>\n\
     <tr><td><input><td>5<td>\n<tr><td>&#52;</td><td>?</td><td></td></tr></TABLE></body></html>",
    "<table><tr><th>left</th><th>middle</th><th>right</th></tr><tr><td>8</td><td></td><td>6</td></tr>\
     <tr><td></td><td>5</td><td></td></tr><tr><td>4</td><td></td><td></td></tr></table>",
    "<p>8 ? 6<br>? 5 ?<br>4 ? ?</p>",
    "<pre>\n@\n</pre>",
    "{| class=\"wikitable\"\n|+ Lo Shu\n|-\n| style=\"color: red\" | '''8'''\n|\n| 6\n|-\n| || 5 ||\n\
     |-\n| 4 || &nbsp; || ?\n|}",
    // Judges.
    "1\n@",
    "@\n-1",
    "n=3, sum=15\n@",
];

#[test]
fn every_page_gives_its_one_puzzle() {
    let mut failures = Vec::new();
    for page in PAGES {
        let text = page
            .replace("\n@", &format!("\n{ROWS}"))
            .replace("@\n", &format!("{ROWS}\n"));
        let found = try_entries(&text).map(|found| Vec::from_iter(found.iter().map(shown)));
        match found {
            Ok(found) if found == [PUZZLE] => {}
            Ok(found) => failures.push(format!("{text}\n{found:?}")),
            Err(error) => failures.push(format!("{text}\n{error}")),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_slip_in_the_grid_of_any_page_is_an_error() {
    for page in PAGES {
        let text = page
            .replace("\n@", &format!("\n{ROWS}"))
            .replace("@\n", &format!("{ROWS}\n"));
        // The grid's 5 is the first that stands between two blanks.
        for (middle, slip) in [
            ("? 5 ?", "? five ?"),
            ("? 5 ?", "? 5"),
            ("0, 5, 0", "0, five, 0"),
            (">5<", ">five<"),
        ] {
            if text.contains(middle) {
                let text = text.replacen(middle, slip, 1);
                assert!(try_entries(&text).is_err(), "{text}");
            }
        }
    }
}

#[test]
fn a_note_gives_the_lines_and_the_copy_with_the_star_is_kept() {
    let text = "int a[9] = {8,0,6,0,5,0,4,0,0};\nThe square in the problem is this.\n\n8 ? 6\n? 5 ?\n4 ? *";
    let [found] = &entries(text)[..] else {
        panic!("there is one puzzle");
    };
    assert_eq!(found.stars(), [8]);
    assert!(
        found.remarks[0].to_string().contains("lines 4 to 6"),
        "{:?}",
        found.remarks
    );
}

#[test]
fn a_copy_that_asks_for_another_cell_is_another_puzzle() {
    let page = "8 * 6\n? 5 ?\n4 ? ?\nNow find this one instead.\n8 ? 6\n? 5 ?\n4 * ?";
    assert_eq!(entries(page).len(), 2);
}

#[test]
fn a_batch_keeps_its_repeats() {
    let heading = "These are the puzzles for the whole week.";
    for between in [
        "\n\n",
        "\n\nThe line sum is 15. The solution is unique.\n\n",
    ] {
        assert_eq!(entries(&[ROWS; 3].join(between)).len(), 3);
    }
    assert_eq!(
        entries(&format!("{heading}\n{}", [ROWS; 3].join("\n\n"))).len(),
        3
    );
}

#[test]
fn code_states_no_rules_but_a_page_does() {
    let program = format!("sum = 0;\nwhile (more()) {{\nstep(1);\n}}\n{ROWS}");
    assert_eq!(entries(&program)[0].puzzle.rules().sum, None);
    let page = format!("sum = 18\nFill in the square with any numbers.\n{ROWS}");
    assert_eq!(entries(&page)[0].puzzle.rules().sum, Some(18.into()));
}

#[test]
fn only_a_sentence_with_numbers_is_named_as_unread() {
    for (line, is_named) in [
        ("Use the numbers 2 to 10.", false),
        ("把2到10填入方格中使每行的和相等", false),
        ("The corners hold 2 even numbers.", true),
        ("Puzzle 2 (easy)", false),
        ("Fill in all the empty cells.", false),
    ] {
        for text in [format!("{line}\n{ROWS}"), format!("{ROWS}\n{line}")] {
            let is_noted = notes(&entries(&text)[0]).contains("no rule or clue");
            assert_eq!(is_noted, is_named, "{text}");
        }
    }
}

#[test]
fn a_judges_count_cuts_rows_into_puzzles() {
    let flat = "8 0 6 0 5 0 4 0 0";
    for count in [1, 2, 3, 4, 10, 40_000] {
        for (one, between) in [(ROWS, "\n"), (ROWS, "\n\n"), (flat, "\n")] {
            let text = format!("{count}\n{}\n0", vec![one; count].join(between));
            let found = entries(&text);
            assert!(found.len() == count && found.iter().all(|it| shown(it) == PUZZLE));
        }
    }
    let found = entries(&format!("n=3, sum=15\n{ROWS}\nn=3, sum=18\n{ROWS}"));
    let sums: Vec<_> = found.iter().map(|it| it.puzzle.rules().sum).collect();
    assert_eq!(sums, [Some(15.into()), Some(18.into())]);
}

#[test]
fn orders_come_with_a_remark_where_the_first_may_count_them() {
    for (text, orders, is_doubtful) in [
        ("3\n1\n", &[3, 1][..], false),
        ("3 5 7\n0", &[3, 5, 7], false),
        ("5\n-1", &[5], false),
        ("2\n3\n5", &[3, 5], true),
        ("3\n3\n4\n5", &[3, 4, 5], true),
        ("3\n4\n5\n6", &[3, 4, 5, 6], true),
    ] {
        let found = read_orders("test", text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(
            (&found.orders[..], found.remark.is_some()),
            (orders, is_doubtful)
        );
    }
}

#[test]
fn an_error_in_markup_has_its_line_and_chosen_lines_keep_theirs() {
    let html = "<table>\n<tr><td>8<td>1<td>6</tr>\n<tr>\n<td>3<td>five<td>7</tr>\n<tr><td>4<td>9<td>2</table>";
    assert_eq!(try_entries(html).unwrap_err().line, 4);
    let options = ReadOptions::default().set("lines", "3-5").unwrap();
    let error = read("test", b"1 2\n3\n8 1 6\n3 5\n4 9 2\n7 7", &options).unwrap_err();
    assert_eq!(error.line, 4);
}

#[test]
fn a_mixed_number_is_never_a_power() {
    let html = "<table><tr><td>1<sup>1</sup>/<sub>2</sub><td>2<sup>3</sup><tr><td>1⁵⁄₁₂<td>1&frac12;</table>";
    assert_eq!(shown(&entries(html)[0]), "3/2 8 17/12 3/2");
}

#[test]
fn a_page_loses_no_puzzle_and_no_row_or_column() {
    let two = "Here are my two squares.\n8 1 6\n3 5 7\n4 9 2\n\n2 7 6 9 5 1 4 3 7";
    assert_eq!(entries(two).len(), 2);
    for text in [
        "8 1 6 blank\n3 5 7 blank\n4 9 2 blank\nblank blank blank 3",
        "xx xx xx xx\nxx 10 11 8\nxx 6 7 12\nxx 15 14 1",
        "shape: rectangle\n6 7 8 9 10\n13 3 1 11 12\nfive 14 15 4 two",
    ] {
        assert!(try_entries(text).is_err(), "{text}");
    }
}

#[test]
fn what_may_change_the_answer_gets_a_note() {
    for (text, part, grid) in [
        (
            "? ? ? = 30\n? ? 7 = 30\n? 9 ? = 30",
            "totals",
            "sum: 30\n? ? ? / ? ? 7 / ? 9 ?",
        ),
        (
            "matrix(c(8, NA, 4, 1, 5, NA, 6, NA, NA), 3)",
            "column",
            "8 1 6 / ? 5 ? / 4 ? ?",
        ),
        (
            "Name the cells like this.\na b c\nd e f\ng h i\n\n8 ? 6\n? 5 ?\n4 ? ?",
            "not read as a puzzle",
            ROWS,
        ),
        (
            "8 ? 6\n? 5 ?\n4 ? ?\n(a) 2 (b) 13",
            "answers to choose",
            ROWS,
        ),
    ] {
        let (read, wanted) = (&entries(text)[0], &entries(grid)[0]);
        assert!(notes(read).contains(part), "{text}");
        assert_eq!(read.puzzle, wanted.puzzle, "{text}");
    }
    let two = format!("Two puzzles for the class\n{ROWS}\n\nkind: pandiagonal\n4");
    let kinds = Vec::from_iter(entries(&two).iter().map(|it| it.puzzle.rules().kinds.len()));
    assert_eq!(kinds, [0, 1]);
    assert!(try_entries("(a) 2 (b) 13\n5 11 10 8\n(c) 7 (d) 12\n4 14 15 1").is_err());
}
