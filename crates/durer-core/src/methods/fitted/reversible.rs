//! Counts most-perfect squares from their structure, which is K. Ollerenshaw and D. Brée's.
//!
//! Write the values 0 to n² − 1 in a mixed radix, and give its digits to two sides in turn, so that
//! each side spells n numbers. Every value is then one sum a + b. With h = n/2, the most-perfect
//! squares are exactly those whose cell (i, j) holds a[(i + hj) mod n] + b[(j + hi) mod n], for
//! some such radix, and some order of each side in which entries h apart are complements.
//!
//! A clue fixes one entry of each side. If the clues agree, a side with f pairs still open has
//! 2^f × f! orders. So only the radices are gone through.
//!
//! Each of these squares is pandiagonal. With the rows and the columns in another order, so that
//! complementary entries lie 2 apart, each is a Franklin square instead.

use std::collections::HashMap;
use std::sync::OnceLock;

use num_bigint::BigUint;

use crate::model::{Kind, take_digit};
use crate::presolve::{BLANK, Problem};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// What a radix costs for each clue, and for each pair of entries.
const SECONDS_PER_CLUE: f64 = 5e-8;
const SECONDS_PER_PAIR: f64 = 1e-9;

struct Clue {
    cell: usize,
    value: usize,
    /// Its entry in each side.
    entries: [usize; 2],
}

#[derive(Clone, Copy)]
struct Digit {
    side: usize,
    base: usize,
}

/// The results of `radices` so far.
type RadixCounts = HashMap<[usize; 2], u128>;

pub(super) struct Reversible {
    order: usize,
    /// Between two rows, or two columns, whose entries are complements.
    distance: usize,
    /// The integer of the square's least value.
    least: i64,
    clues: Vec<Clue>,
    is_whole_family: bool,
    agreeing_radices: OnceLock<u128>,
}

impl Reversible {
    /// Applies to most-perfect, pandiagonal or Franklin squares of evenly spaced values.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let order = problem.puzzle.shape().order()?;
        let kinds = &problem.puzzle.rules().kinds;
        let are_among = |allowed: &[Kind]| kinds.iter().all(|kind| allowed.contains(kind));
        let distance = if problem.plain_order().is_some() {
            return None;
        } else if order % 4 == 0 && are_among(&[Kind::MostPerfect, Kind::Pandiagonal, Kind::Semi]) {
            order / 2
        } else if order % 8 == 0 && are_among(&[Kind::Franklin, Kind::Pandiagonal, Kind::Semi]) {
            2
        } else {
            return None;
        };
        let least = problem.least_of_run()?;
        let mut clues = Vec::new();
        for (cell, &given) in problem.given.iter().enumerate() {
            if given != BLANK {
                clues.push(Clue {
                    cell,
                    value: (given - least) as usize,
                    entries: entries(order, distance, cell),
                });
            }
        }
        Some(Self {
            order,
            distance,
            least,
            clues,
            is_whole_family: kinds.contains(&Kind::MostPerfect),
            agreeing_radices: OnceLock::new(),
        })
    }

    /// Whether these squares are all the puzzle's solutions.
    pub(super) fn is_whole_family(&self) -> bool {
        self.is_whole_family
    }

    /// One clue agrees with every radix, so then none is gone through.
    fn may_disagree(&self) -> bool {
        self.clues.len() > 1
    }

    pub(super) fn seconds(&self) -> f64 {
        if !self.may_disagree() {
            return 0.0;
        }
        let each =
            SECONDS_PER_CLUE * self.clues.len() as f64 + SECONDS_PER_PAIR * self.order as f64;
        self.radices() as f64 * each
    }

    pub(super) fn total(&self, control: &Control) -> Result<BigUint, Halt> {
        let mut count = BigUint::from(self.agreeing_radices(control)?);
        let half = self.order / 2;
        for side in 0..2 {
            let mut is_open = vec![true; half];
            for clue in &self.clues {
                is_open[clue.entries[side] % half] = false;
            }
            for pair in 1..=is_open.iter().filter(|&&open| open).count() {
                count *= 2 * pair;
            }
        }
        Ok(count)
    }

    /// Either side may have the lowest digit.
    fn radices(&self) -> u128 {
        2 * radices(self.order, self.order, &mut HashMap::new())
    }

    /// The number of radices that agree with the clues.
    fn agreeing_radices(&self, control: &Control) -> Result<u128, Halt> {
        if !self.may_disagree() {
            return Ok(self.radices());
        }
        if let Some(&known) = self.agreeing_radices.get() {
            return Ok(known);
        }
        let mut radices = 0;
        self.for_each_agreeing(control, |_| radices += 1)?;
        Ok(*self.agreeing_radices.get_or_init(|| radices))
    }

    /// The blanks' integers of the squares with these numbers, which are below the count. A
    /// number's digits name a radix, and then the order of each side.
    pub(super) fn squares(
        &self,
        mut numbers: Vec<BigUint>,
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        let radices = self.agreeing_radices(control)?;
        let places = Vec::from_iter(numbers.iter_mut().map(|it| take_digit(it, radices)));
        let square = |(digits, mut number): (Vec<Digit>, BigUint)| {
            let sides = [0, 1].map(|side| self.side(&digits, side, &mut number));
            let mut clues = self.clues.iter().peekable();
            let cells = 0..self.order * self.order;
            let blanks = cells.filter(|&cell| clues.next_if(|clue| clue.cell == cell).is_none());
            let value =
                |[one, other]: [usize; 2]| self.least + (sides[0][one] + sides[1][other]) as i64;
            blanks
                .map(|cell| value(entries(self.order, self.distance, cell)))
                .collect()
        };
        Ok(self
            .radices_at(&places, control)?
            .into_iter()
            .zip(numbers)
            .map(square)
            .collect())
    }

    /// The agreeing radices at these places. They may be too many to hold, so one pass picks them.
    fn radices_at(&self, places: &[u128], control: &Control) -> Result<Vec<Vec<Digit>>, Halt> {
        if !self.may_disagree() {
            let mut known = HashMap::new();
            return Ok(places
                .iter()
                .map(|&it| self.radix_at(it, &mut known))
                .collect());
        }
        let mut picked: HashMap<u128, Vec<Digit>> =
            places.iter().map(|&it| (it, Vec::new())).collect();
        let mut place = 0;
        self.for_each_agreeing(control, |digits| {
            picked.entry(place).and_modify(|radix| radix.extend(digits));
            place += 1;
        })?;
        Ok(places.iter().map(|place| picked[place].clone()).collect())
    }

    /// Takes each base in turn, by the radices that go on with it.
    fn radix_at(&self, place: u128, known: &mut RadixCounts) -> Vec<Digit> {
        let (mut digits, mut side, mut place) = (Vec::new(), (place % 2) as usize, place / 2);
        let (mut next, mut other) = (self.order, self.order);
        while next > 1 {
            for base in bases(next) {
                let Some(later) = place.checked_sub(radices(other, next / base, known)) else {
                    digits.push(Digit { side, base });
                    (side, next, other) = (1 - side, other, next / base);
                    break;
                };
                place = later;
            }
        }
        digits
    }

    /// What each entry of a side adds to a value, in an order that keeps the clues. The lowest
    /// digits of `choices` name that order.
    fn side(&self, digits: &[Digit], side: usize, choices: &mut BigUint) -> Vec<usize> {
        let (order, half) = (self.order, self.order / 2);
        let numbers = self.clued_numbers(digits, side).expect("the radix agrees");
        let mut unused = Vec::from_iter((0..half).filter(|&it| !numbers.contains(&Some(it))));
        let mut addends = vec![0; order];
        for entry in 0..half {
            let number = numbers[entry].unwrap_or_else(|| {
                let choice = take_digit(choices, 2 * unused.len());
                let smaller = unused.swap_remove(choice / 2);
                [smaller, order - 1 - smaller][choice % 2]
            });
            addends[entry] = addend(number, digits, side);
            addends[entry + half] = addend(order - 1 - number, digits, side);
        }
        addends
    }

    fn for_each_agreeing(
        &self,
        control: &Control,
        mut visit: impl FnMut(&[Digit]),
    ) -> Result<(), Halt> {
        let mut visit_if_agreeing = |digits: &[Digit]| {
            if (0..2).all(|side| self.clued_numbers(digits, side).is_some()) {
                visit(digits);
            }
        };
        for side in 0..2 {
            let rest = [self.order; 2];
            extend(&mut Vec::new(), side, rest, control, &mut visit_if_agreeing)?;
        }
        Ok(())
    }

    /// The numbers that the clues give to the entries of a side. `None` if they give an entry two
    /// numbers, or a number two entries.
    fn clued_numbers(&self, digits: &[Digit], side: usize) -> Option<Vec<Option<usize>>> {
        let (order, half) = (self.order, self.order / 2);
        let (mut numbers, mut entries) = (vec![None; order], vec![None; order]);
        for clue in &self.clues {
            let (entry, number) = (clue.entries[side], spelled(clue.value, digits, side));
            let complement = ((entry + half) % order, order - 1 - number);
            for (entry, number) in [(entry, number), complement] {
                if *numbers[entry].get_or_insert(number) != number
                    || *entries[number].get_or_insert(entry) != entry
                {
                    return None;
                }
            }
        }
        Some(numbers)
    }
}

/// A cell's entry in each side. Along a row, the first alternates between an entry and its
/// complement, which is h further on.
fn entries(order: usize, distance: usize, cell: usize) -> [usize; 2] {
    let entry = |own: usize, other: usize| {
        let pair = own / (2 * distance) * distance + own % distance;
        pair + order / 2 * ((own / distance + other) % 2)
    };
    let (row, column) = (cell / order, cell % order);
    [entry(row, column), entry(column, row)]
}

/// Visits each radix that starts with these digits. `side` has the next one, and each side's
/// further bases must multiply to its entry in `rest`.
fn extend(
    digits: &mut Vec<Digit>,
    side: usize,
    rest: [usize; 2],
    control: &Control,
    visit: &mut dyn FnMut(&[Digit]),
) -> Result<(), Halt> {
    if control.stopped() {
        return Err(Halt::Stopped);
    }
    if rest == [1, 1] {
        visit(digits);
    }
    for base in bases(rest[side]) {
        let mut rest = rest;
        rest[side] /= base;
        digits.push(Digit { side, base });
        extend(digits, 1 - side, rest, control, visit)?;
        digits.pop();
    }
    Ok(())
}

/// The value in which a side's digits spell a number, and the other side's are 0.
fn addend(mut number: usize, digits: &[Digit], side: usize) -> usize {
    let (mut value, mut place) = (0, 1);
    for digit in digits {
        if digit.side == side {
            value += place * (number % digit.base);
            number /= digit.base;
        }
        place *= digit.base;
    }
    value
}

/// The number that a side's digits of a value spell.
fn spelled(mut value: usize, digits: &[Digit], side: usize) -> usize {
    let (mut number, mut place) = (0, 1);
    for digit in digits {
        if digit.side == side {
            number += place * (value % digit.base);
            place *= digit.base;
        }
        value /= digit.base;
    }
    number
}

/// The ways to take factors from two numbers in turn, starting with `next`, until both are 1.
fn radices(next: usize, other: usize, known: &mut RadixCounts) -> u128 {
    if next == 1 {
        return (other == 1).into();
    }
    if let Some(&count) = known.get(&[next, other]) {
        return count;
    }
    let count = bases(next)
        .map(|base| radices(other, next / base, known))
        .sum();
    known.insert([next, other], count);
    count
}

fn bases(product: usize) -> impl Iterator<Item = usize> {
    (2..=product).filter(move |base| product.is_multiple_of(*base))
}
