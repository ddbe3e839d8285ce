//! Each method is forced on every job, and must either decline or agree with a plain search.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use durer_core::*;

type Grid = Vec<Value>;

/// A method that cannot prove that there is no solution may ask this often whether to stop.
const MOST_POLLS: u64 = 300;
const SHARDS: u32 = 3;
/// A random list is tested this far.
const MOST_DRAWS: usize = 40;

fn with_rules(grid: &str, rules: Rules) -> Puzzle {
    grid.parse::<Puzzle>().unwrap().with_rules(rules).unwrap()
}

/// Between them, these have every constraint and every sort of pool.
fn puzzles() -> Vec<Puzzle> {
    let normal = Rules::default;
    let five = "17 24 1 ? ? / 23 5 ? ? ? / 4 ? 13 ? ? / ? ? ? 21 ? / ? ? ? ? ?";
    let five_with_more = "17 24 1 8 ? / 23 5 7 ? ? / 4 6 13 ? ? / 10 ? ? ? ? / ? ? ? ? ?";
    let six = "35 1 6 26 19 ? / 3 32 7 21 ? ? / 31 9 2 22 ? ? / 8 28 33 ? ? ? / 30 5 ? ? ? ? / ? ? ? ? ? ?";
    let star = Shape::named("star:6".parse().unwrap()).unwrap();
    let mut two_points = vec![None; 12];
    (two_points[0], two_points[11]) = (Some(1.into()), Some(4.into()));
    let mut in_letters = with_rules("3", normal());
    for (cell, constant) in [(0, 0), (2, 2)] {
        let terms = vec![("x".to_owned(), 1.into())];
        in_letters
            .tie(
                cell,
                Formula {
                    terms,
                    constant: constant.into(),
                },
            )
            .unwrap();
    }
    vec![
        with_rules("1", normal()),
        with_rules("3", normal()),
        with_rules("8 1 6 / 3 5 7 / 4 9 2", normal()),
        with_rules("8 1 6 / 3 ? 7 / 4 9 2", normal()),
        with_rules("3", normal().values(0..=3).repeats(true)),
        with_rules(
            "3",
            normal().values("0,0,0,1,1,1,2,2,2".parse::<Values>().unwrap()),
        ),
        with_rules("? ? ? / ? ? 70 / 20 ? ?", normal().values(1..=200)),
        in_letters,
        with_rules("8 1 6 / ? ? ? / ? ? 2", normal().values(Values::Any)),
        with_rules("1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?", normal()),
        with_rules("1 2 ? ? / ? ? ? ? / ? ? ? ? / ? ? ? 3", normal()),
        with_rules("1 ? ? ? / ? 2 ? ? / ? ? 15 ? / ? ? ? ?", normal()),
        with_rules("4", normal().kind(Kind::MostPerfect)),
        with_rules(
            "1 ? ? ? / ? ? ? ? / ? ? ? ? / ? ? ? ?",
            normal().kind(Kind::MostPerfect),
        ),
        with_rules(
            "1 7 13 19 25 / 14 ? ? ? ? / ? ? 9 ? ? / ? ? ? ? ? / ? ? ? ? ?",
            normal().kind(Kind::Pandiagonal),
        ),
        with_rules(five, normal()),
        with_rules(five, normal().values(1..=26).sum(65)),
        with_rules(five_with_more, normal().values(0..=26)),
        with_rules(five_with_more, normal().kind(Kind::Semi)),
        with_rules(six, normal()),
        with_rules(six, normal().kind(Kind::Semi)),
        Puzzle::new(star, two_points, normal()).unwrap(),
    ]
}

/// One method on one puzzle, whose solutions are known and sorted.
struct Trial<'a> {
    puzzle: &'a Puzzle,
    expected: &'a [Grid],
    control: Control<'a>,
    name: String,
}

/// Each returns the method that the job reports.
impl Trial<'_> {
    fn assert_total(&self, counted: &Counted) {
        let total = counted.total().and_then(Count::to_u64);
        assert_eq!(total, Some(self.expected.len() as u64), "{}", self.name);
    }

    fn count(&self) -> Result<Algorithm, Error> {
        let report = count(self.puzzle, &self.control)?;
        self.assert_total(&report.outcome);
        Ok(report.algorithm)
    }

    /// The state goes through its stored form, and is taken up by plain `auto`.
    fn shards(&self) -> Result<Algorithm, Error> {
        let first = Checkpoint::new(self.puzzle, 0, SHARDS, &self.control)?.unwrap();
        let (mut shards, mut algorithm) = (Vec::new(), Algorithm::SCREENING);
        for index in 0..SHARDS {
            let stored = serde_json::to_string(&first.sibling(index)?).unwrap();
            let mut shard: Checkpoint = serde_json::from_str(&stored).unwrap();
            let control = if index == 0 {
                Control::default()
            } else {
                self.control
            };
            let go_on = |_: &Checkpoint| ControlFlow::Continue(());
            algorithm = shard
                .advance(self.puzzle, &control, &|| false, go_on)?
                .algorithm;
            shards.push(shard);
        }
        self.assert_total(&Checkpoint::merge(&shards)?.outcome);
        Ok(algorithm)
    }

    fn list(&self, listing: Listing) -> Result<Algorithm, Error> {
        let mut list = solutions(self.puzzle, listing, &self.control)?;
        let most = if listing.random {
            MOST_DRAWS
        } else {
            usize::MAX
        };
        let mut grids = Vec::from_iter(list.by_ref().take(most));
        assert_eq!(list.refusal(), None, "{}", self.name);
        if !listing.sorted {
            grids.sort();
        }
        assert_eq!(grids.len(), self.expected.len().min(most), "{}", self.name);
        assert!(grids.is_sorted_by(|one, next| one < next), "{}", self.name);
        assert!(
            grids
                .iter()
                .all(|grid| self.expected.binary_search(grid).is_ok()),
            "{}",
            self.name
        );
        Ok(list.report().algorithm)
    }

    /// A method that is not complete may leave the answer open, but never gives a wrong one.
    fn solve(&self, is_complete: bool) -> Result<Algorithm, Error> {
        let polls = AtomicU64::new(0);
        let has_had_its_chance = || polls.fetch_add(1, Relaxed) > MOST_POLLS;
        let report = if is_complete {
            solve(self.puzzle, &self.control)?
        } else {
            solve_first(self.puzzle, &self.control.stop_when(&has_had_its_chance))?
        };
        let is_right = match report.outcome.solution().map(|it| &it.uniqueness) {
            Some(Uniqueness::Unique) => self.expected.len() == 1,
            Some(Uniqueness::Multiple(_)) => self.expected.len() > 1,
            Some(_) => !is_complete,
            None if report.outcome == Solved::Stopped => !is_complete,
            None => self.expected.is_empty(),
        };
        assert!(is_right, "{}: {report:?}", self.name);
        Ok(if report.outcome == Solved::Stopped {
            Algorithm::PORTFOLIO
        } else {
            report.algorithm
        })
    }
}

const EVERY_JOB: &str = "count list random shards solve sorted";

/// Each method, whether its `solve` always gives a verdict, and the jobs that it does. `keys`
/// needs a list that never ends, so `orders.rs` tests it.
const OFFERS: &[(&str, bool, &str)] = &[
    ("beam", false, "solve"),
    ("blocks", true, "sorted"),
    ("bounds", true, EVERY_JOB),
    ("construction", false, "solve"),
    ("descents", false, "solve"),
    ("digit-kernel", true, EVERY_JOB),
    ("dive", true, "solve"),
    ("draws", true, "random"),
    ("elimination", true, EVERY_JOB),
    ("finds", true, "list"),
    ("forced", true, EVERY_JOB),
    ("intervals", true, EVERY_JOB),
    ("keys", true, ""),
    ("line", true, EVERY_JOB),
    ("line-kernel", true, EVERY_JOB),
    ("none", true, EVERY_JOB),
    ("plan", true, EVERY_JOB),
    ("regular-squares", false, "solve"),
    ("repair", false, "solve"),
    ("restarts", true, "solve"),
    ("reversible-squares", false, EVERY_JOB),
    ("screening", true, EVERY_JOB),
    ("series", true, EVERY_JOB),
    ("spanning-forest", true, EVERY_JOB),
    ("support", true, EVERY_JOB),
    ("tables", true, EVERY_JOB),
    ("windows", false, "solve"),
];

/// The weakest pruning levels would take too long on more.
fn most_blanks(method: &str, puzzle: &Puzzle) -> usize {
    match method {
        "none" | "line" if matches!(puzzle.rules().values, Values::List(_)) => 7,
        "none" | "line" if puzzle.rules().values != Values::Normal => 0,
        "none" | "line" => 9,
        "bounds" | "tables" => 16,
        _ => usize::MAX,
    }
}

/// Forces each method on each job. Returns the methods with the jobs that they did.
pub fn try_each_method(puzzle: &Puzzle, expected: &[Grid]) -> Vec<(&'static str, &'static str)> {
    let blanks = puzzle.clues().iter().filter(|it| it.is_none()).count();
    let mut done = Vec::new();
    for &(method, is_complete, _) in OFFERS
        .iter()
        .filter(|it| blanks <= most_blanks(it.0, puzzle))
    {
        let only = format!("auto+only={method}").parse().unwrap();
        let trial = Trial {
            puzzle,
            expected,
            control: Control::default().composition(&only),
            name: format!("{method} on {}", serde_json::to_string(puzzle).unwrap()),
        };
        for (job, result) in [
            ("count", trial.count()),
            ("shards", trial.shards()),
            ("list", trial.list(Listing::default())),
            ("sorted", trial.list(Listing::default().sorted(true))),
            ("random", trial.list(Listing::default().random(true))),
            ("solve", trial.solve(is_complete)),
        ] {
            match result {
                Ok(used) if used.name() == method => done.push((method, job)),
                Ok(Algorithm::SCREENING | Algorithm::PORTFOLIO)
                | Err(Error::NotApplicable { .. }) => {}
                other => panic!("{}, {job}: {other:?}", trial.name),
            }
        }
    }
    done
}

#[test]
fn every_method_agrees_on_every_job_that_it_offers() {
    let names = Algorithm::all().into_iter().map(Algorithm::name);
    assert!(names.eq(OFFERS.iter().map(|offer| offer.0)));
    let mut done: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for puzzle in puzzles() {
        let plain = Control::default().strategy(Strategy::Forced);
        let mut expected = Vec::from_iter(solutions(&puzzle, Listing::default(), &plain).unwrap());
        expected.sort();
        for (method, job) in try_each_method(&puzzle, &expected) {
            done.entry(method).or_default().insert(job);
        }
    }
    for &(method, _, jobs) in OFFERS {
        let done = Vec::from_iter(done.remove(method).unwrap_or_default());
        assert_eq!(done.join(" "), jobs, "{method}");
    }
}

#[test]
fn a_method_that_is_left_out_is_never_used_and_never_missed() {
    for puzzle in puzzles() {
        let counted = count(&puzzle, &Control::default()).unwrap();
        let solved = solve(&puzzle, &Control::default()).unwrap();
        for left_out in [counted.algorithm, solved.algorithm] {
            if left_out == Algorithm::SCREENING {
                continue;
            }
            let without = format!("auto+without={left_out}").parse().unwrap();
            let control = Control::default().composition(&without);
            let (counted_now, solved_now) = (
                count(&puzzle, &control).unwrap(),
                solve(&puzzle, &control).unwrap(),
            );
            assert!(counted_now.algorithm != left_out && solved_now.algorithm != left_out);
            assert_eq!(
                counted_now.outcome.total(),
                counted.outcome.total(),
                "{left_out}"
            );
            let is_unique =
                |report: &Report<Solved>| report.outcome.solution().map(Solution::is_unique);
            assert_eq!(is_unique(&solved_now), is_unique(&solved), "{left_out}");
        }
    }
}

/// The line sum leaves only 1 to 25 of the larger pool.
#[test]
fn every_job_has_the_values_that_presolve_leaves() {
    let grid = "17 24 ? ? ? / ? ? ? ? ? / ? ? 13 ? ? / ? ? ? ? ? / ? ? ? ? ?";
    let reports = [Rules::default(), Rules::default().values(1..=100).sum(65)].map(|rules| {
        let (puzzle, control) = (with_rules(grid, rules), Control::default());
        let mut state = Checkpoint::new(&puzzle, 0, 1, &control).unwrap().unwrap();
        let stored = state.advance(&puzzle, &control, &|| false, |_| ControlFlow::Continue(()));
        let mut sorted = solutions(&puzzle, Listing::default().sorted(true), &control).unwrap();
        let first = Vec::from_iter(sorted.by_ref().take(100));
        (count(&puzzle, &control), stored, first, sorted.report())
    });
    assert_eq!(reports[0], reports[1]);
}
