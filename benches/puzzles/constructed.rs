//! Normal squares from constructions with random parameters, where there are too many lines, or
//! too many cells, to balance a shuffle. A square is its values in reading order.

use durer_core::{Classic, Construction};

use crate::random::Random;

/// A pandiagonal square of a prime order from 5 up.
///
/// Cell (i, j) has the digits high[i + aj] and low[i + bj] in base n, for two permutations. If the
/// slopes a and b are not 0 or ±1, each index takes every residue along any line; if they differ,
/// no two cells have the same digits. From order 7 up, most pandiagonal squares are not like this.
pub fn pandiagonal(order: usize, random: &mut Random) -> Vec<i64> {
    let slopes = random.sample(2..order - 1, 2);
    let high = random.shuffled(0..order);
    let low = random.shuffled(0..order);
    tabulate(order, |row, column| {
        let index = |slope: usize| (row + slope * column) % order;
        (order * high[index(slopes[0])] + low[index(slopes[1])] + 1) as i64
    })
}

/// A most-perfect square of an order that 4 divides.
pub fn most_perfect(order: usize, random: &mut Random) -> Vec<i64> {
    alternating(order, order / 2, random)
}

/// A Franklin square of an order that 8 divides.
pub fn franklin(order: usize, random: &mut Random) -> Vec<i64> {
    alternating(order, 2, random)
}

/// A square whose 2×2 blocks all have one sum.
///
/// Cell (i, j) lies ±down[i] ± across[j] halves from the mean, with signs that alternate with j
/// and with i. Each weight's opposite lies an even `distance` on, which decides what else cancels:
/// the diagonal pairs at n/2, or the half lines and bent diagonals at 2.
fn alternating(order: usize, distance: usize, random: &mut Random) -> Vec<i64> {
    let [down, across] = split_values(order, random).map(|weights| {
        let sizes = random.shuffled(weights.into_iter().filter(|&weight| weight > 0));
        let mut placed = Vec::new();
        for run in sizes.chunks(distance) {
            let signed: Vec<i64> = run
                .iter()
                .map(|&size| random.pick(&[size, -size]))
                .collect();
            placed.extend(&signed);
            placed.extend(signed.iter().map(|weight| -weight));
        }
        placed
    });
    let sign = |index: usize| if index.is_multiple_of(2) { 1 } else { -1 };
    let twice_mean = (order * order + 1) as i64;
    tabulate(order, |row, column| {
        (twice_mean + sign(column) * down[row] + sign(row) * across[column]) / 2
    })
}

/// Two sets of n weights, each symmetric about 0, whose n² sums are ±1, ±3, …, ±(n² − 1).
///
/// Those sums are written in a mixed radix with centred digits, and each set takes the digits of
/// some places. The radices of each are the prime factors of n, interleaved at random.
fn split_values(order: usize, random: &mut Random) -> [Vec<i64>; 2] {
    let mut sets = [vec![0], vec![0]];
    let mut radices = [(); 2].map(|()| random.shuffled(prime_factors(order as i64)));
    let owners = [0, 1].repeat(radices[0].len());
    let mut place_value = 1;
    for owner in random.shuffled(owners) {
        let radix = radices[owner]
            .pop()
            .expect("a set has a radix for each place");
        let mut longer = Vec::new();
        for digit in (1 - radix..radix).step_by(2) {
            longer.extend(sets[owner].iter().map(|low| low + digit * place_value));
        }
        sets[owner] = longer;
        place_value *= radix;
    }
    sets
}

/// The primes whose product is the number, with repeats.
pub fn prime_factors(number: i64) -> Vec<i64> {
    let mut factors = Vec::new();
    let mut rest = number;
    for divisor in 2..=number {
        while rest % divisor == 0 {
            factors.push(divisor);
            rest /= divisor;
        }
    }
    factors
}

/// The square `magic(n)` of an even order, with its rows and columns permuted alike. Mirrored
/// indices stay mirrored, so each diagonal keeps its values.
pub fn permuted(order: usize, random: &mut Random) -> Vec<i64> {
    let construction = Construction::new(order, Classic::Matlab)
        .expect("the order is within the limit")
        .expect("the order is not 2");
    let mut source = random.shuffled(0..order / 2);
    let mirrored: Vec<usize> = source.iter().rev().map(|index| order - 1 - index).collect();
    source.extend(mirrored);
    let rows: Vec<Vec<i64>> = (0..order)
        .map(|row| construction.row(row).collect())
        .collect();
    tabulate(order, |row, column| rows[source[row]][source[column]])
}

fn tabulate(order: usize, value_at: impl Fn(usize, usize) -> i64) -> Vec<i64> {
    (0..order * order)
        .map(|cell| value_at(cell / order, cell % order))
        .collect()
}
