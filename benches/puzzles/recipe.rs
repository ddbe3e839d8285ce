//! One puzzle: a full square is made and checked, and then all but its clues are blanked.

use durer_core::{Kind, Puzzle, Rules, Value, Values, check};

use crate::constructed::{self, prime_factors};
use crate::random::Random;
use crate::shuffled::{self, Diagonals};

/// How many values a range or the list of primes has, for each cell.
const POOL_VALUES_PER_CELL: usize = 2;
/// The greatest value of a wide range.
const WIDE_GREATEST: i64 = 1_000_000;
/// The greatest value where values repeat. The least is 0.
const REPEATED_GREATEST: i64 = 9;

/// The full square that a puzzle is cut from, which also gives the puzzle its rules.
#[derive(Clone, Copy)]
pub enum Source {
    /// A well-mixed normal square.
    Plain,
    /// A normal square of any size, from a construction.
    Permuted,
    /// A normal square of a family.
    Family(Kind),
    /// Distinct values from a range that is larger than the grid.
    Range,
    /// Distinct values from a very wide range, with the sum stated.
    Wide,
    /// Distinct values from a list of the first odd primes.
    Primes,
    /// Decimal digits, with repeats.
    Repeats,
}

/// Which cells are given.
#[derive(Clone, Copy)]
pub enum Clues {
    /// This many in a hundred, at random.
    Percent(usize),
    /// This many, with no two in a row or a column.
    Scattered(usize),
    /// A square with this side, in the top left corner.
    Block(usize),
}

/// All that decides a puzzle, but for the seed.
pub struct Recipe {
    pub source: Source,
    pub order: usize,
    pub clues: Clues,
    /// Tells apart the puzzles that are otherwise alike, from 1.
    pub number: usize,
}

/// A square in reading order, and the rules that it obeys.
struct Filled {
    square: Vec<i64>,
    rules: Rules,
}

impl Recipe {
    /// The file's name, which also seeds the puzzle.
    pub fn name(&self) -> String {
        let source = match self.source {
            Source::Plain => "plain",
            Source::Permuted => "permuted",
            Source::Family(kind) => kind.name(),
            Source::Range => "range",
            Source::Wide => "wide",
            Source::Primes => "primes",
            Source::Repeats => "repeats",
        };
        let clues = match self.clues {
            Clues::Percent(percent) => format!("given{percent}"),
            Clues::Scattered(count) => format!("clues{count}"),
            Clues::Block(side) => format!("block{side}"),
        };
        format!("{source}-n{:02}-{clues}-{}.txt", self.order, self.number)
    }

    /// The puzzle file. It has a solution, which the library's checker has accepted.
    pub fn text(&self, seed: u64) -> String {
        let mut random = Random::new(seed, &self.name());
        let Filled { square, rules } = fill(self.source, self.order, &mut random);
        let mut text = rule_lines(&rules);

        let empty = Puzzle::empty(self.order, rules).expect("a recipe's rules are valid");
        let values: Vec<Value> = square.iter().copied().map(Value::from).collect();
        let judgement = check(&empty, &values).expect("the square has n² cells");
        assert!(judgement.is_valid(), "{}: {judgement:?}", self.name());

        let mut clues = vec![None; square.len()];
        for cell in self.given_cells(&mut random) {
            clues[cell] = Some(square[cell]);
        }
        for row in clues.chunks(self.order) {
            let words = row.iter().map(|clue| match clue {
                Some(value) => value.to_string(),
                None => "?".to_owned(),
            });
            text += &(Vec::from_iter(words).join(" ") + "\n");
        }
        text
    }

    fn given_cells(&self, random: &mut Random) -> Vec<usize> {
        let order = self.order;
        let cells = order * order;
        match self.clues {
            Clues::Percent(percent) => {
                let rounded = (cells * percent + 50) / 100;
                random.sample(0..cells, rounded)
            }
            Clues::Scattered(count) => {
                let rows = random.sample(0..order, count);
                let columns = random.sample(0..order, count);
                let places = rows.into_iter().zip(columns);
                places.map(|(row, column)| row * order + column).collect()
            }
            Clues::Block(side) => (0..side)
                .flat_map(|row| row * order..row * order + side)
                .collect(),
        }
    }
}

fn fill(source: Source, order: usize, random: &mut Random) -> Filled {
    let cells = order * order;
    let pool_size = POOL_VALUES_PER_CELL * cells;
    let mut rules = Rules::default();
    let square = match source {
        Source::Plain => shuffled::normal(order, Diagonals::Magic, random),
        Source::Permuted => constructed::permuted(order, random),
        Source::Family(kind) => {
            rules.kinds = vec![kind];
            of_family(kind, order, random)
        }
        Source::Range => {
            rules.values = Values::Range(1, pool_size as i64);
            shuffled::of_values(order, Diagonals::Magic, random, |random| {
                random.sample(1..=pool_size as i64, cells)
            })
        }
        Source::Wide => {
            let square = shuffled::wide(order, WIDE_GREATEST, random);
            rules.values = Values::Range(1, WIDE_GREATEST);
            rules.sum = Some(square[..order].iter().sum::<i64>().into());
            square
        }
        Source::Primes => {
            let odd_primes = (3..).filter(|&number| prime_factors(number).len() == 1);
            let primes: Vec<i64> = odd_primes.take(pool_size).collect();
            rules.values = Values::List(primes.iter().copied().map(Value::from).collect());
            shuffled::of_values(order, Diagonals::Magic, random, |random| {
                random.sample(primes.iter().copied(), cells)
            })
        }
        Source::Repeats => {
            rules.values = Values::Range(0, REPEATED_GREATEST);
            rules.repeats = true;
            let digits = Vec::from_iter(0..=REPEATED_GREATEST);
            shuffled::of_values(order, Diagonals::Magic, random, |random| {
                (0..cells).map(|_| random.pick(&digits)).collect()
            })
        }
    };
    Filled { square, rules }
}

fn of_family(kind: Kind, order: usize, random: &mut Random) -> Vec<i64> {
    match kind {
        Kind::Semi => shuffled::normal(order, Diagonals::Free, random),
        Kind::Associative => shuffled::associative(order, random),
        Kind::Concentric => shuffled::concentric(order, random),
        Kind::Pandiagonal => constructed::pandiagonal(order, random),
        Kind::MostPerfect => constructed::most_perfect(order, random),
        Kind::Franklin => constructed::franklin(order, random),
        _ => unreachable!("no set has {kind} squares"),
    }
}

/// The rules as a puzzle file states them. A plain puzzle has none, so other solvers can read it.
fn rule_lines(rules: &Rules) -> String {
    let mut text = String::new();
    match &rules.values {
        Values::Normal => {}
        Values::Range(least, greatest) => text += &format!("values: {least}..{greatest}\n"),
        Values::List(list) => {
            let words: Vec<String> = list.iter().map(Value::to_string).collect();
            text += &format!("values: {}\n", words.join(", "));
        }
        other => unreachable!("no source has the values {other:?}"),
    }
    if rules.repeats {
        text += "repeats: yes\n";
    }
    if let Some(sum) = rules.sum {
        text += &format!("sum: {sum}\n");
    }
    for kind in &rules.kinds {
        text += &format!("kind: {}\n", kind.name());
    }
    text
}
