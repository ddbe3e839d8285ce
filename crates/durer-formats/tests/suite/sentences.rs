//! Rules in the sentences round a grid.

use durer_formats::{ReadOptions, read};

use crate::common::{entries, try_entries};

const GRID: &str = "4 9 ?\n? ? ?\n? ? ?";

#[test]
fn a_sentence_states_what_a_rule_line_would() {
    for (sentence, rules) in [
        ("Use the numbers 3 to 11", "values: 3..11"),
        ("values 3..11", "values: 3..11"),
        (
            "Using 3 to 11, each once, finish the square.",
            "values: 3..11",
        ),
        (
            "Put each of the numbers from 3\nto 11 in a box.",
            "values: 3..11",
        ),
        ("Trage die Zahlen von 3 bis 11 ein.", "values: 3..11"),
        ("把3~11填入方格中,使每行的和都是21。", "values: 3..11"),
        ("Usually 1 to 9 are used. Here, use 3-11.", "values: 3..11"),
        ("It holds the integers from $3$ to $11$.", "values: 3..11"),
        ("Use 1 to 20. No number may be repeated.", "values: 1..20"),
        (
            "Use the digits 0 to 9, which may repeat.",
            "values: 0..9\nrepeats: yes",
        ),
        ("Fill it with 4, 9, 14, ..., 44.", "values: 4..44:5"),
        (
            "Use these numbers:\n9, 5, 6, 7, 8, 4, 10, 11, 13",
            "values: 4..11, 13",
        ),
        ("Each line adds up to 18.", "sum: 18"),
        (
            "The sum of the numbers in each row, column and diagonal is -3.",
            "sum: -3",
        ),
        ("Magic number: 4.5", "sum: 4.5"),
        ("Total = 18", "sum: 18"),
        ("Make eighteen in every direction.", "sum: 18"),
        ("Use the numbers three to eleven.", "values: 3..11"),
        (
            "Use distinct positive integers, with the sum 24.",
            "values: 1..\nsum: 24",
        ),
        ("Aufgabe 2 von 10", ""),
        (
            "Use consecutive numbers, so that every row makes 21.",
            "values: consecutive\nsum: 21",
        ),
        ("Complete this semi-magic square.", "kind: semi"),
        (
            "Complete this multiplication square.",
            "kind: multiplicative",
        ),
        (
            "Each row, column and diagonal multiplies to 216.",
            "product: 216",
        ),
        (
            "This square is multiplicative. The product of each row is 216.",
            "product: 216",
        ),
        (
            "The rows, columns and diagonals must have different sums.",
            "kind: heterosquare",
        ),
        (
            "In this anti-magic square the totals are consecutive numbers.",
            "kind: antimagic",
        ),
        (
            "Every line has the same sum and the same product.",
            "kind: add-mult",
        ),
        ("Rule: each line adds up to 18.", "sum: 18"),
        ("The anti-diagonal of the square is marked.", ""),
        (
            "Question 2 of 10 (ages 3-11). Time limit: 1 s. Total: 10 marks.",
            "",
        ),
        ("This is not a pandiagonal square, as Franklin knew.", ""),
        ("What is the sum of the 3 missing corners?", ""),
        ("The four corners also add up to 15.", ""),
        ("Add 3 to your answer.", ""),
    ] {
        let wanted = entries(&format!("{rules}\n{GRID}")).remove(0).puzzle;
        for text in [
            format!("{sentence}\n\n{GRID}"),
            format!("{GRID}\n\n{sentence}"),
        ] {
            let found = Vec::from_iter(entries(&text).into_iter().map(|it| it.puzzle));
            assert_eq!(found, std::slice::from_ref(&wanted), "{text}");
        }
    }
}

#[test]
fn a_rule_that_is_not_understood_is_refused_unless_an_option_settles_it() {
    for (sentence, option, value) in [
        ("Use the first nine odd numbers.", "values", "1..17:2"),
        (
            "Use the numbers 3 to 11. Use the numbers 2 to 10.",
            "values",
            "2..10",
        ),
        ("Use the numbers 1 to 10 except 7.", "values", "1..6,8..10"),
        ("Each line adds up to 18 cm.", "sum", "18"),
        ("Only the rows and columns must agree.", "kind", "semi"),
        ("Die Summe ist 18.", "sum", "18"),
        ("Each row must have a sum of 1,500.", "sum", "1500"),
        (
            "Row 1 adds up to 14, and row 2 adds up to 10.",
            "row-sums",
            "14,10,?",
        ),
        ("The product of each row is the same.", "kind", "magic"),
        (
            "Each row and column has a different sum.",
            "kind",
            "heterosquare",
        ),
        ("The diagonals do not need to add up.", "kind", "semi"),
    ] {
        let text = format!("{sentence}\n{GRID}");
        let refusal = try_entries(&text).expect_err(&text);
        assert!(refusal.message.contains(&format!("`{option}")), "{refusal}");
        let options = ReadOptions::default().rule(option, value).unwrap();
        assert!(read("test", text.as_bytes(), &options).is_ok(), "{text}");
    }
}

#[test]
fn a_sentence_needs_no_grid_unless_it_may_hold_a_clue() {
    for (sentence, file) in [
        ("Arrange 5 to 13 in a 3x3 square", "values: 5..13\n3"),
        (
            "How many pandiagonal squares of order 4 are there?",
            "kind: pandiagonal\n4",
        ),
        (
            "Make a three by three square with the magic sum 30.",
            "sum: 30\n3",
        ),
    ] {
        assert_eq!(entries(sentence)[0].puzzle, entries(file)[0].puzzle);
    }
    assert!(try_entries("Make a 3x3 magic square with 5 in the centre.").is_err());
}

#[test]
fn a_sentence_holds_for_its_own_puzzle_and_an_introduction_for_all() {
    let sums = |text: &str| {
        let found = entries(&text.replace('@', GRID));
        Vec::from_iter(
            found
                .iter()
                .map(|it| it.puzzle.rules().sum.map(|sum| sum.numerator())),
        )
    };
    let other = GRID.replace('9', "8");
    assert_eq!(sums("Each line adds up to 18.\n@\n\n@"), [Some(18); 2]);
    assert_eq!(
        sums(&format!(
            "@\nEach line adds up to 18.\n\n{other}\nEach line adds up to 21."
        )),
        [Some(18), Some(21)]
    );
    assert_eq!(
        sums(&format!(
            "Each line adds up to 18.\n@\n\nNow try this other one.\n{other}"
        )),
        [Some(18), None]
    );
    assert_eq!(sums("sum: 21\nEach line adds up to 18.\n@"), [Some(21)]);
    assert_eq!(
        sums("In the figure, each line adds up to 18.\nSample input\n@"),
        [None]
    );
    assert_eq!(
        sums(&format!("@\nThe sum is 18.\n\n{other}\nThe sum is 21.")),
        [Some(18), Some(21)]
    );
    assert_eq!(
        sums(&format!(
            "Each line adds up to 18.\n@\nNow try this other one.\n{other}"
        )),
        [Some(18), None]
    );
    for beside in [
        "4 9 ?\n? ? ?   Magic sum = 18\n? ? ?",
        "4,9,,,Sum,18\n,6,,,,\n,,3,,,",
    ] {
        assert_eq!(sums(beside), [Some(18)], "{beside}");
    }
    let own = "@\n\nUsing 3 to 11, each once.\nThe line sum is 21. The solution is unique.\n\n@";
    assert_eq!(sums(own), [None; 2]);
}
