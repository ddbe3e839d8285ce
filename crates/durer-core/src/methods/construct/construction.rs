//! A square that is computed as it is read, and the reasons why some kinds have none.

use super::classic::Classic;
use super::pattern::Pattern;
use crate::model::{Error, Kind, Limit, Reason, Value};

/// At order 2, the first row and the first column share a cell, so their other cells are equal.
const ORDER_TWO: Reason = Reason::ForcedEqual { cells: [1, 2] };
/// At order 3, the broken diagonals give every cell the value of the centre.
const PANDIAGONAL_THREE: Reason = Reason::ForcedEqual { cells: [0, 4] };
/// At order 4, being pandiagonal and being associative each give the first cell a complement.
const PANDIAGONAL_ASSOCIATIVE_FOUR: Reason = Reason::ForcedEqual { cells: [10, 15] };

/// A square of the values 1 to n² that is computed as it is read.
#[derive(Clone, Debug)]
pub struct Construction {
    order: usize,
    pattern: Pattern,
}

impl Construction {
    /// The square that a method builds, or the reason why no square has that order.
    pub fn new(order: usize, method: Classic) -> Result<Result<Self, Reason>, Error> {
        admit(order)?;
        if order == 2 {
            return Ok(Err(ORDER_TWO));
        }
        match method {
            Classic::Siamese if order.is_multiple_of(2) => Err(Error::invalid(format!(
                "the Siamese method needs an odd order, not {order}"
            ))),
            Classic::Lux if !is_singly_even(order) => Err(Error::invalid(format!(
                "the LUX method needs one of the orders 6, 10, 14, …, not {order}"
            ))),
            _ => {
                let pattern = Pattern::Classic(method);
                Ok(Ok(Self { order, pattern }))
            }
        }
    }

    /// A square of all these kinds, or the reason why there is none.
    /// It is an error if no method here makes that combination.
    pub fn of_kinds(order: usize, kinds: &[Kind]) -> Result<Result<Self, Reason>, Error> {
        use Kind::{Associative, MostPerfect, Pandiagonal};
        admit(order)?;
        let first_among = |group: &[Kind]| kinds.iter().copied().find(|kind| group.contains(kind));
        if order % 2 == 1
            && let Some(kind) = kinds.iter().copied().find(|it| it.needs_even_order())
        {
            return Err(Error::OddOrder { kind, order });
        }
        if !kinds.iter().all(|it| it.is_linear()) {
            return Err(Error::NoConstruction);
        }
        if order <= 2 {
            return Self::new(order, Classic::Matlab);
        }
        if is_singly_even(order)
            && let Some(kind) = first_among(&[Pandiagonal, Associative, MostPerfect])
        {
            let wanted = quarter_of_total(order);
            return Ok(Err(Reason::Parity { kind, wanted }));
        }
        let is_pandiagonal = first_among(&[Pandiagonal, MostPerfect]).is_some();
        if order == 3 && is_pandiagonal {
            return Ok(Err(PANDIAGONAL_THREE));
        }
        if order == 4 && is_pandiagonal && kinds.contains(&Associative) {
            return Ok(Err(PANDIAGONAL_ASSOCIATIVE_FOUR));
        }
        let pattern = Pattern::of_kinds(order, kinds).ok_or(Error::NoConstruction)?;
        Ok(Ok(Self { order, pattern }))
    }

    /// The order.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The values of a row, counted from 0. A row past the last is empty.
    pub fn row(&self, row: usize) -> impl Iterator<Item = i64> {
        let length = if row < self.order { self.order } else { 0 };
        (0..length).map(move |column| self.pattern.cell(self.order, row, column) as i64)
    }

    /// The whole square in reading order. It takes memory for all n² values, so a very large
    /// square is better read by [`row`](Self::row).
    ///
    /// ```
    /// use durer_core::{Classic, Construction, Value};
    ///
    /// let square = Construction::new(3, Classic::Siamese)?.expect("order 3 has a square");
    /// assert_eq!(square.grid(), [8, 1, 6, 3, 5, 7, 4, 9, 2].map(Value::from));
    /// # Ok::<(), durer_core::Error>(())
    /// ```
    pub fn grid(&self) -> Vec<Value> {
        (0..self.order)
            .flat_map(|row| self.row(row))
            .map(Value::from)
            .collect()
    }
}

fn admit(order: usize) -> Result<(), Error> {
    if order == 0 {
        return Err(Error::invalid("the order must be at least 1"));
    }
    Limit::ConstructedOrder.admit(order)
}

fn is_singly_even(order: usize) -> bool {
    order % 4 == 2
}

/// A quarter of 1 + 2 + … + n², which is not a whole number if the order is singly even.
fn quarter_of_total(order: usize) -> Value {
    let cells = (order * order) as i128;
    let total = cells * (cells + 1) / 2;
    Value::fraction(total, 4).expect("the limit on the order keeps the total within 64 bits")
}
