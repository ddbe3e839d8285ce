//! Pseudo-Boolean models against lists of the solutions, and their proofs against VeriPB.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::process::Command;

use durer_core::*;

use crate::{agreement, rules};

/// Puzzles with no solution, which presolve tells without a search.
fn short_reasons() -> Vec<Puzzle> {
    let square = |order, rules| Puzzle::empty(order, rules).unwrap();
    let kind = |kind| Rules::default().kind(kind);
    let pool = |text: &str| Rules::default().values(text.parse::<Values>().unwrap());
    let mut with_product = pool("1..100");
    with_product.product = Some(100.into());
    vec![
        square(2, Rules::default()),
        square(6, kind(Kind::Pandiagonal)),
        square(6, kind(Kind::Associative)),
        square(6, pool("1..35")),
        square(3, pool("1,2,3,4,5,6,7,8,10")),
        square(6, pool("1..50").sum(100)),
        square(5, pool("1..25").sum(66)),
        square(5, pool("2..80:2").sum(151)),
        square(3, with_product),
        "1 ? ? ? / ? ? ? ? / ? 1 ? ? / ? ? ? ?".parse().unwrap(),
        "1 2 ? ? ? / ? ? ? ? ? / ? ? ? ? ? / ? ? ? ? ? / 3 4 5 ? ?"
            .parse()
            .unwrap(),
    ]
}

/// Every kind and rule, over every sort of finite pool.
fn samples(seeds: u64) -> impl Iterator<Item = Puzzle> {
    let square = |order, rules: Rules, values: &str| {
        Puzzle::empty(order, rules.values(values.parse::<Values>().unwrap())).unwrap()
    };
    let kind = |kind| Rules::default().kind(kind);
    let with_product = |product: i64| {
        let mut rules = kind(Kind::Semi).repeats(true);
        rules.product = Some(product.into());
        rules
    };
    let triangle = vec![vec![0, 1, 2], vec![2, 3, 4], vec![4, 5, 0]];
    let triangle = Shape::figure(6, triangle, None).unwrap();
    let mut halves = vec![None; 9];
    halves[0] = "1/2".parse().ok();
    let antimagic = kind(Kind::Antimagic).values("1/2..2:1/2".parse::<Values>().unwrap());
    let odd_ones = [
        square(1, Rules::default(), "1..3"),
        square(2, with_product(0), "-1..2"),
        square(2, with_product(-6), "-3..6"),
        square(
            2,
            kind(Kind::Multiplicative).kind(Kind::Semi).repeats(true),
            "-2..2",
        ),
        square(2, kind(Kind::Antimagic), "1/2..5:1/2"),
        Puzzle::new(Shape::square(3).unwrap(), halves, antimagic.repeats(true)).unwrap(),
        Puzzle::new(triangle, vec![None; 6], Rules::default()).unwrap(),
    ];
    let linear = (0..seeds).map(|seed| agreement::random_square(seed, 3 + seed as usize % 6));
    let others = (0..seeds).map(|seed| rules::random_puzzle(seed).0);
    odd_ones.into_iter().chain(linear).chain(others)
}

fn name(line: LineName) -> String {
    format!("{line:?}")
}

fn listed(puzzle: &Puzzle) -> Vec<Vec<Value>> {
    solutions(puzzle, Listing::default(), &Control::default())
        .unwrap()
        .collect()
}

fn text_of(model: &BooleanModel) -> String {
    let mut text = Vec::new();
    model.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// A file in the OPB format, read with none of the library's code.
#[derive(Default)]
struct Opb<'a> {
    names: Vec<&'a str>,
    /// The terms of each add up to at least its bound.
    inequalities: Vec<(Vec<(i128, usize)>, i128)>,
}

impl<'a> Opb<'a> {
    fn read(text: &'a str) -> Self {
        let (mut opb, mut numbers) = (Self::default(), HashMap::new());
        let lines = Vec::from_iter(text.lines());
        for pair in lines.windows(2).filter(|it| !it[1].starts_with('*')) {
            assert!(pair[0].starts_with("* "), "each constraint has a comment");
            let words = Vec::from_iter(pair[1].split(' '));
            let (left, [relation, bound, ";"]) = words.split_last_chunk().unwrap() else {
                panic!("{}", pair[1]);
            };
            let mut terms: Vec<(i128, usize)> = Vec::new();
            for term in left.chunks(2) {
                let number = *numbers.entry(term[1]).or_insert(opb.names.len());
                opb.names
                    .extend((number == opb.names.len()).then_some(term[1]));
                terms.push((term[0].parse().unwrap(), number));
            }
            let bound: i128 = bound.parse().unwrap();
            if *relation == "=" {
                opb.inequalities.push((
                    terms.iter().map(|&(factor, it)| (-factor, it)).collect(),
                    -bound,
                ));
            }
            opb.inequalities.push((terms, bound));
        }
        assert!(lines[0].contains(&format!("#variable= {} ", opb.names.len())));
        opb
    }

    /// Adds the true Booleans of each solution that has these values.
    fn solve(&self, mut values: Vec<Option<bool>>, found: &mut Vec<Vec<&'a str>>) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (terms, bound) in &self.inequalities {
                let best = |&(factor, it): &(i128, usize)| {
                    factor * i128::from(values[it].unwrap_or(factor > 0))
                };
                let slack = terms.iter().map(best).sum::<i128>() - bound;
                if slack < 0 {
                    return;
                }
                for &(factor, it) in terms.iter().filter(|(factor, _)| factor.abs() > slack) {
                    has_changed |= values[it].is_none();
                    values[it].get_or_insert(factor > 0);
                }
            }
        }
        let Some(open) = values.iter().position(Option::is_none) else {
            let names = self
                .names
                .iter()
                .zip(values)
                .filter(|(_, it)| *it == Some(true));
            return found.push(names.map(|(&name, _)| name).collect());
        };
        for value in [true, false] {
            values[open] = Some(value);
            self.solve(values.clone(), found);
        }
    }
}

#[test]
fn a_model_has_exactly_the_puzzles_solutions() {
    let (control, mut total) = (Control::default(), 0);
    for puzzle in samples(70) {
        let text = text_of(
            &BooleanModel::new(&puzzle, &name, &control)
                .unwrap()
                .unwrap(),
        );
        let scale = IntegerModel::new(&puzzle, &control).unwrap().unwrap().scale;
        let (opb, mut found) = (Opb::read(&text), Vec::new());
        opb.solve(vec![None; opb.names.len()], &mut found);
        let value = |name: &&str| {
            let whole = name.split_once('_').unwrap().1.replace('m', "-");
            Value::fraction(whole.parse().unwrap(), scale.into()).unwrap()
        };
        let grid =
            |names: &Vec<&str>| Vec::from_iter(names[..puzzle.shape().cells()].iter().map(value));
        let expected = listed(&puzzle);
        assert_eq!(found.len(), expected.len(), "{puzzle:?}");
        assert_eq!(
            BTreeSet::from_iter(found.iter().map(grid)),
            BTreeSet::from_iter(expected)
        );
        total += found.len();
    }
    assert!(total > 200, "{total}");
}

/// The model and the proof that the puzzle has no solution but the known one.
fn certify(puzzle: &Puzzle, known: Option<&Vec<Value>>) -> Result<(String, String), ProofError> {
    let (control, mut proof) = (Control::default(), Vec::new());
    let certificate = Certificate::new(puzzle, known.map(Vec::as_slice), &name, &control)?;
    certificate.prove(&mut proof, &control)?;
    Ok((
        text_of(certificate.model()),
        String::from_utf8(proof).unwrap(),
    ))
}

#[test]
fn a_claim_is_proved_just_if_it_is_true() {
    for puzzle in samples(70) {
        let grids = listed(&puzzle);
        for (known, is_true) in [(None, grids.is_empty()), (grids.first(), grids.len() < 2)] {
            match certify(&puzzle, known) {
                Err(ProofError::Satisfiable) => assert!(!is_true, "{puzzle:?}"),
                result => assert!(result.is_ok() && is_true, "{puzzle:?}"),
            }
        }
    }
}

#[test]
fn a_reason_from_presolve_gives_a_short_proof() {
    for puzzle in short_reasons() {
        let report = solve(&puzzle, &Control::default()).unwrap();
        assert_eq!(report.algorithm, Algorithm::SCREENING, "{puzzle:?}");
        let (_, proof) = certify(&puzzle, None).unwrap();
        assert!(proof.lines().count() < 20, "{puzzle:?}");
    }
}

#[test]
fn a_pool_that_durer_would_have_to_bound_is_refused() {
    for values in [Values::Any, Values::From(1)] {
        let puzzle = Puzzle::empty(2, Rules::default().values(values).sum(5)).unwrap();
        assert!(matches!(
            certify(&puzzle, None),
            Err(ProofError::Refused(_))
        ));
    }
}

#[test]
#[ignore = "it needs the program veripb"]
fn veripb_accepts_each_proof_and_rejects_it_once_it_is_damaged() {
    let files =
        ["puzzle.opb", "proof.pbp"].map(|it| format!("{}/{it}", env!("CARGO_TARGET_TMPDIR")));
    let accepts = |model: &str, proof: &str| {
        fs::write(&files[0], model).unwrap();
        fs::write(&files[1], proof).unwrap();
        let output = Command::new("veripb").args(&files).output().unwrap();
        output.status.success()
            && String::from_utf8_lossy(&output.stdout).contains("s VERIFIED UNSATISFIABLE")
    };
    let mut certified = 0;
    for puzzle in samples(200).chain(short_reasons()) {
        let grids = listed(&puzzle);
        if grids.len() > 1 {
            continue;
        }
        let (model, proof) = certify(&puzzle, grids.first()).unwrap();
        assert!(accepts(&model, &proof), "{puzzle:?}");
        certified += 1;
        if !grids.is_empty() {
            // The last constraint excludes the solution, and now allows it.
            let cells = puzzle.shape().cells();
            let start = model
                .strip_suffix(&format!(">= -{} ;\n", cells - 1))
                .unwrap();
            assert!(!accepts(&format!("{start}>= -{cells} ;\n"), &proof));
        }
    }
    assert!(certified > 200, "{certified}");

    let (model, proof) = certify(
        &"1 ? ? ? / ? ? 2 ? / ? ? ? 8 / ? ? ? ?".parse().unwrap(),
        None,
    )
    .unwrap();
    assert!(accepts(&model, &proof));
    assert!(!accepts(&model, &proof[..proof.len() / 2]));
    assert!(!accepts(&model, &proof.replace(" ~", " ")));
}
