//! Bounds the values and the line sum by the total of all the cells.
//!
//! Where the lines imply that total, a pool that is used whole gives the line sum, and a known line
//! sum leaves only some of a larger pool within reach. The search sees neither, since it looks at
//! one line at a time.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{CheckedDiv, CheckedMul, CheckedSub};
use serde::{Deserialize, Serialize};

use super::echelon::Echelon;
use super::equations::{Equations, bare_rows};
use super::line_bounds;
use super::prepare::MOST_BLANKS_TO_ELIMINATE;
use super::problem::{BLANK, Problem};
use super::row::Row;
use super::term::Term;
use crate::model::{Fraction, Reason, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// The most bits that the test of subsets may move, which takes about a millisecond.
const MOST_SUBSET_BITS: i128 = 1 << 26;

/// What the equations say of the blanks' total, in the user's numbers:
/// `of_sum` × the line sum + `of_total` × the total = `constant`.
struct TotalEquation {
    of_sum: Fraction,
    of_total: Fraction,
    constant: Fraction,
}

impl TotalEquation {
    fn sum(&self, total: Fraction) -> Option<Fraction> {
        let rest = self
            .constant
            .checked_sub(&self.of_total.checked_mul(&total)?)?;
        rest.checked_div(&self.of_sum)
    }

    fn total(&self, sum: Option<Fraction>) -> Option<Fraction> {
        let sum = sum.or((self.of_sum == 0.into()).then(Fraction::default))?;
        let rest = self.constant.checked_sub(&self.of_sum.checked_mul(&sum)?)?;
        rest.checked_div(&self.of_total)
    }
}

/// The integers that are left of a pool. A stored count keeps this, so its meaning never changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeptValues {
    least: i64,
    greatest: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    except: Option<i64>,
}

impl Problem<'_> {
    /// Returns the values that it keeps, unless those are all.
    pub(super) fn bound_by_total(&mut self, control: &Control) -> Result<Option<KeptValues>, Halt> {
        self.learn_sum(control)?;
        let has_spares = self.blanks > 0 && !self.pool.is_used_whole(self.blanks);
        if self.pool.repeats || !has_spares || !self.puzzle.rules().has_equal_sums() {
            return Ok(None);
        }
        let size = self.pool.len();
        let except = self.drop_odd_one_out()?;
        let relation = self.relation(control)?;
        if let Some(total) = relation.and_then(|relation| relation.total(self.sum)) {
            let total = self.scale.integer_sum(self.blanks, total);
            if !total.is_integer() {
                return Err(Reason::NoneInPool.into());
            }
            self.keep_within_reach(total.to_integer())?;
        }
        let ends = self.pool.ends();
        Ok((self.pool.len() < size).then_some(KeptValues {
            least: ends.low,
            greatest: if self.pool.cut_off {
                i64::MAX
            } else {
                ends.high
            },
            except,
        }))
    }

    pub(super) fn keep(&mut self, kept: KeptValues) {
        let except = kept.except.filter(|&value| self.pool.copies(value) > 0);
        self.pool.take(Vec::from_iter(except));
        self.pool.restrict(kept.least, kept.greatest);
    }

    /// The line sums at which the blanks would have their least and their greatest total, if the
    /// lines tie the two together.
    pub(crate) fn sums_by_total(&self, control: &Control) -> Result<Option<[Fraction; 2]>, Halt> {
        let totals = self.pool.extreme_sums(self.blanks)[self.blanks];
        let relation = self.relation(control)?;
        let sum = |total| {
            relation
                .as_ref()?
                .sum(self.scale.value_sum(self.blanks, total))
        };
        Ok(sum(totals.low).zip(sum(totals.high)).map(Into::into))
    }

    /// A pool that is used whole has a known total, which may give the line sum.
    pub(super) fn learn_sum(&mut self, control: &Control) -> Result<(), Halt> {
        if self.sum.is_none()
            && self.blanks > 0
            && self.pool.is_used_whole(self.blanks)
            && let Some([sum, _]) = self.sums_by_total(control)?
            && Value::exactly(sum).is_ok()
        {
            self.sum = Some(sum);
            line_bounds::open_lines(self)?;
        }
        Ok(())
    }

    fn relation(&self, control: &Control) -> Result<Option<TotalEquation>, Halt> {
        if !self.puzzle.rules().has_equal_sums() {
            return Ok(None);
        }
        let Some(order) = self.puzzle.shape().order() else {
            return match self.relation_by_elimination(control) {
                Err(Halt::Refused(_)) => Ok(None),
                result => result,
            };
        };
        let clues = self.given.iter().filter(|&&given| given != BLANK);
        let total = clues.map(|&given| i128::from(given)).sum();
        Ok(Some(TotalEquation {
            of_sum: (order as i128).into(),
            of_total: (-1).into(),
            constant: self.scale.value_sum(self.given.len() - self.blanks, total),
        }))
    }

    /// The total gets the column after the line sum's, so a row that starts at either has no cell.
    fn relation_by_elimination(&self, control: &Control) -> Result<Option<TotalEquation>, Halt> {
        if self.blanks > MOST_BLANKS_TO_ELIMINATE {
            return Ok(None);
        }
        let equations = Equations::new(&self.puzzle, self.sum)?;
        let (sum, total) = (equations.sum_column(), equations.sum_column() + 1);
        let blanks = (equations.letters.len()..sum).map(|column| Term::new(column, 1));
        let definition = Row::new(blanks.chain([Term::new(total, -1)]).collect(), 0);
        let rows = bare_rows(equations.formulas).chain(bare_rows(equations.lines));
        let echelon = Echelon::new(rows.chain([definition]), control)?;
        Ok(echelon
            .row(total)
            .or(echelon.row(sum))
            .map(|row| TotalEquation {
                of_sum: row.coefficient(sum).into(),
                of_total: row.coefficient(total).into(),
                constant: row.constant.into(),
            }))
    }

    /// Keeps the values that some others can bring to the total.
    fn keep_within_reach(&mut self, total: i128) -> Result<(), Halt> {
        loop {
            let size = self.pool.len();
            if size < self.blanks as u64 {
                return Err(self.shortage());
            }
            let others = self.pool.extreme_sums(self.blanks - 1)[self.blanks - 1];
            let clamped = |bound: i128| bound.clamp(-1, i64::MAX.into()) as i64;
            // An open range has no greatest values to make up a total with.
            let floor = if self.pool.cut_off {
                0
            } else {
                total - others.high
            };
            self.pool
                .restrict(clamped(floor), clamped(total - others.low));
            if self.pool.len() == size {
                break;
            }
        }
        if self.pool.cut_off || self.may_have_subset(total) {
            Ok(())
        } else {
            Err(Reason::NoneInPool.into())
        }
    }

    fn shortage(&self) -> Halt {
        if self.pool.cut_off {
            self.pool.past_end()
        } else {
            Reason::NoneInPool.into()
        }
    }

    /// False only if no choice of a value for each blank has the total. That is tested for a list,
    /// where it is quick.
    fn may_have_subset(&self, total: i128) -> bool {
        let bits = total.saturating_mul(i128::from(self.pool.len()) * self.blanks as i128);
        if self.pool.holes().is_some() || bits > MOST_SUBSET_BITS {
            return true;
        }
        // Bit t of entry k tells whether k of the values so far add up to t.
        let mut totals = vec![BigUint::ZERO; self.blanks + 1];
        totals[0].set_bit(0, true);
        for value in self.pool.iter() {
            for count in (0..self.blanks).rev() {
                let with_it = &totals[count] << value;
                totals[count + 1] |= with_it;
            }
        }
        totals[self.blanks].bit(total as u64)
    }

    /// Among primes, 2 gives its lines another parity than the rest. In general, if all the values
    /// but one agree modulo some number, that one lies in just those lines whose sums need it.
    /// Returns the value, if no line can have it.
    fn drop_odd_one_out(&mut self) -> Result<Option<i64>, Halt> {
        let Some(OddOneOut {
            value,
            usual,
            modulus,
        }) = self.odd_one_out()
        else {
            return Ok(None);
        };
        // By cell: how many of its lines need it, or `None` once one cannot have it.
        let mut needs = vec![Some(0); self.given.len()];
        let mut lines_in_need = 0;
        for line in self.puzzle.lines() {
            let Some(wanted) = line.sum().given(self.sum) else {
                return Ok(None);
            };
            let mut lack = self
                .scale
                .integer_sum(line.cells().len(), wanted)
                .to_integer();
            for cell in line.cells() {
                let given = self.given[cell];
                lack -= i128::from(if given == BLANK { usual } else { given });
            }
            let is_in_need = lack % i128::from(modulus) != 0;
            lines_in_need += usize::from(is_in_need);
            for cell in line.cells() {
                needs[cell] = if is_in_need {
                    needs[cell].map(|it| it + 1)
                } else {
                    None
                };
            }
        }
        let may_hold_it = |cell: usize| needs[cell] == Some(lines_in_need);
        if self.blank_cells().into_iter().any(may_hold_it) {
            return Ok(None);
        }
        if lines_in_need > 0 {
            return Err(Reason::NoneInPool.into());
        }
        self.pool.take(vec![value]);
        Ok(Some(value))
    }

    fn odd_one_out(&self) -> Option<OddOneOut> {
        if self.pool.holes().is_some() {
            return None;
        }
        let values: Vec<i64> = self.pool.iter().collect();
        // One of the first two is usual.
        for &usual in values.iter().take(2) {
            // Entry k is the greatest common divisor of the distances from the k-th value on.
            let mut after = vec![0; values.len() + 1];
            for (place, value) in values.iter().enumerate().rev() {
                after[place] = after[place + 1].gcd(&(value - usual));
            }
            let mut before = 0;
            for (place, &value) in values.iter().enumerate() {
                let modulus = before.gcd(&after[place + 1]);
                if modulus > after[0] {
                    return Some(OddOneOut {
                        value,
                        usual,
                        modulus,
                    });
                }
                before = before.gcd(&(value - usual));
            }
        }
        None
    }
}

/// Every value but this one is congruent to `usual`.
struct OddOneOut {
    value: i64,
    usual: i64,
    modulus: i64,
}
