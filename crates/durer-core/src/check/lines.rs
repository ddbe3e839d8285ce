//! Adds up a grid's lines, straight from the definitions.

use std::collections::HashMap;

use super::BadLine;
use crate::model::{Error, Fraction, Kind, LineName, Rules, Shape, Value};

/// A grid of integers, which are the values times `scale`.
pub(super) struct Sums<F> {
    pub at: F,
    pub scale: i64,
}

/// Takes a line's name, its number of cells and its total.
type Sink<'a> = &'a mut dyn FnMut(LineName, usize, i128);

type Verdict = Result<(Option<Value>, Vec<BadLine>), Error>;

impl<F: Fn(usize) -> i128> Sums<F> {
    pub(super) fn judge_square(&self, order: usize, rules: &Rules, sum: Option<Value>) -> Verdict {
        let straight = self.straight(order, rules.has_diagonals());
        let sum = match sum {
            Some(sum) => sum,
            None => self.commonest(straight.iter().map(|line| line.1))?,
        };
        let (numerator, denominator) =
            (sum.widen() * i128::from(self.scale) / order as i128).into_raw();
        let mut bad = Vec::new();
        let mut judge = |line: LineName, cells: usize, total: i128| {
            if total.checked_mul(denominator) != numerator.checked_mul(cells as i128) {
                bad.push(self.bad_line(line, total, sum.widen() * cells as i128 / order as i128));
            }
        };
        straight
            .into_iter()
            .for_each(|(line, total)| judge(line, order, total));
        rules
            .kinds
            .iter()
            .for_each(|&kind| self.kind_lines(order, kind, &mut judge));
        Ok((Some(sum), bad.into_iter().collect::<Result<_, _>>()?))
    }

    pub(super) fn judge_figure(&self, shape: &Shape, stated: Option<Value>) -> Verdict {
        let total = |line: &Vec<usize>| line.iter().map(|&cell| (self.at)(cell)).sum();
        let totals: Vec<i128> = shape.listed_lines().iter().map(total).collect();
        let sum = match (shape.listed_sums(), stated) {
            (None, None) => Some(self.commonest(totals.iter().copied())?),
            _ => stated,
        };
        let mut bad = Vec::new();
        for (index, &total) in totals.iter().enumerate() {
            let wanted = shape
                .listed_sums()
                .map(|sums| sums[index])
                .or(sum)
                .unwrap_or(Value::ZERO);
            if Fraction::new(total, self.scale.into()) != wanted.widen() {
                bad.push(self.bad_line(LineName::Listed(index), total, wanted.widen())?);
            }
        }
        Ok((sum, bad))
    }

    /// Whether the rows, the columns and perhaps the diagonals have one sum.
    pub(super) fn is_level(&self, order: usize, diagonals: bool) -> bool {
        self.straight(order, diagonals)
            .windows(2)
            .all(|pair| pair[0].1 == pair[1].1)
    }

    pub(super) fn is_of_kind(&self, order: usize, kind: Kind) -> bool {
        let sum: i128 = (0..order).map(&self.at).sum();
        let mut holds = true;
        self.kind_lines(order, kind, &mut |_, cells, total| {
            holds &= total * order as i128 == sum * cells as i128
        });
        holds
    }

    fn bad_line(&self, line: LineName, total: i128, wanted: Fraction) -> Result<BadLine, Error> {
        let sum = Value::exactly(Fraction::new(total, self.scale.into()))?;
        Ok(BadLine {
            line,
            sum,
            wanted: Value::exactly(wanted)?,
        })
    }

    /// The commonest total, and the earliest of those that tie.
    fn commonest(
        &self,
        totals: impl DoubleEndedIterator<Item = i128> + Clone,
    ) -> Result<Value, Error> {
        let mut times = HashMap::new();
        totals
            .clone()
            .for_each(|total| *times.entry(total).or_insert(0) += 1);
        let best = totals.rev().max_by_key(|total| times[total]).unwrap_or(0);
        Value::exactly(Fraction::new(best, self.scale.into()))
    }

    /// One pass in reading order, which keeps a large grid in the cache.
    fn straight(&self, order: usize, diagonals: bool) -> Vec<(LineName, i128)> {
        let (mut rows, mut columns) = (vec![0; order], vec![0; order]);
        for (row, row_total) in rows.iter_mut().enumerate() {
            for (column, column_total) in columns.iter_mut().enumerate() {
                let value = (self.at)(row * order + column);
                *row_total += value;
                *column_total += value;
            }
        }
        let mut lines: Vec<_> = (0..).map(LineName::Row).zip(rows).collect();
        lines.extend((0..).map(LineName::Column).zip(columns));
        if diagonals {
            let falling = (0..order).map(|row| (self.at)(row * order + row)).sum();
            let rising = (0..order)
                .map(|row| (self.at)(row * order + order - 1 - row))
                .sum();
            lines.extend([
                (LineName::Falling(0), falling),
                (LineName::Rising(order - 1), rising),
            ]);
        }
        lines
    }

    fn kind_lines(&self, order: usize, kind: Kind, sink: Sink) {
        let (cells, half) = (order * order, order / 2);
        match kind {
            Kind::Semi => {}
            Kind::Pandiagonal => self.broken_diagonals(order, sink),
            Kind::Associative => {
                (0..cells.div_ceil(2)).for_each(|cell| self.pair(cell, cells - 1 - cell, sink))
            }
            Kind::MostPerfect => {
                for cell in 0..cells / 2 {
                    self.pair(
                        cell,
                        (cell / order + half) * order + (cell + half) % order,
                        sink,
                    );
                }
                self.blocks(order, sink);
            }
            Kind::Franklin => {
                self.franklin_lines(order, |along, across| along * order + across, sink);
                self.franklin_lines(order, |along, across| across * order + along, sink);
                self.blocks(order, sink);
            }
            Kind::Concentric => self.inner_squares(order, sink),
        }
    }

    fn pair(&self, one: usize, other: usize, sink: Sink) {
        match one == other {
            true => sink(LineName::Pair(one, one), 1, (self.at)(one)),
            false => sink(
                LineName::Pair(one, other),
                2,
                (self.at)(one) + (self.at)(other),
            ),
        }
    }

    fn broken_diagonals(&self, order: usize, sink: Sink) {
        let (mut falling, mut rising) = (vec![0; order], vec![0; order]);
        for row in 0..order {
            for column in 0..order {
                let value = (self.at)(row * order + column);
                falling[(column + order - row) % order] += value;
                rising[(column + row) % order] += value;
            }
        }
        (1..order).for_each(|start| sink(LineName::Falling(start), order, falling[start]));
        (0..order - 1).for_each(|start| sink(LineName::Rising(start), order, rising[start]));
    }

    fn blocks(&self, order: usize, sink: Sink) {
        for row in 0..order {
            let (top, bottom) = (row * order, (row + 1) % order * order);
            for left in 0..order {
                let right = (left + 1) % order;
                let corners = [top + left, top + right, bottom + left, bottom + right];
                sink(
                    LineName::Block(top + left),
                    4,
                    corners.into_iter().map(&self.at).sum(),
                );
            }
        }
    }

    /// The half lines and bent diagonals that run one way; `cell` says which.
    fn franklin_lines(&self, order: usize, cell: impl Fn(usize, usize) -> usize, sink: Sink) {
        let half = order / 2;
        for across in 0..order {
            for start in [0, half] {
                let total = (start..start + half)
                    .map(|along| (self.at)(cell(along, across)))
                    .sum();
                sink(
                    LineName::Half(cell(start, across), cell(start + half - 1, across)),
                    half,
                    total,
                );
            }
            for slope in [1, order - 1] {
                let at = |step: usize| (across + step * slope) % order;
                let both_arms = |step| {
                    (self.at)(cell(step, at(step))) + (self.at)(cell(order - 1 - step, at(step)))
                };
                sink(
                    LineName::Bent(cell(0, across), cell(half - 1, at(half - 1))),
                    order,
                    (0..half).map(both_arms).sum(),
                );
            }
        }
    }

    /// Grows the squares from the middle, adding each border to the totals, so the work is linear.
    fn inner_squares(&self, order: usize, sink: Sink) {
        let at = |row: usize, column: usize| (self.at)(row * order + column);
        let (mut rows, mut columns) = (vec![0; order], vec![0; order]);
        for low in (1..order.div_ceil(2)).rev() {
            let high = order - 1 - low;
            for index in low..=high {
                if index == low || index == high {
                    rows[index] = (low..=high).map(|step| at(index, step)).sum();
                    columns[index] = (low..=high).map(|step| at(step, index)).sum();
                } else {
                    rows[index] += at(index, low) + at(index, high);
                    columns[index] += at(low, index) + at(high, index);
                }
            }
            let side = high - low + 1;
            if side < 3 {
                continue;
            }
            let mut emit = |from: [usize; 2], to: [usize; 2], total: i128| {
                sink(
                    LineName::Inner(from[0] * order + from[1], to[0] * order + to[1]),
                    side,
                    total,
                );
            };
            for index in low..=high {
                emit([index, low], [index, high], rows[index]);
                emit([low, index], [high, index], columns[index]);
            }
            emit(
                [low, low],
                [high, high],
                (low..=high).map(|step| at(step, step)).sum(),
            );
            emit(
                [low, high],
                [high, low],
                (low..=high).map(|step| at(step, order - 1 - step)).sum(),
            );
        }
    }
}
