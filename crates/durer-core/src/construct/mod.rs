//! Builds normal squares without search. Each method gives any cell directly, in O(n) memory.

mod bordered;
mod crossed;
mod knight;
mod lux;
mod matlab;
mod method;
mod siamese;

use crate::model::{Error, Kind, Limit, Reason, Value};
use crossed::Crossed;
use knight::Knight;
pub use method::Method;

#[derive(Clone, Debug)]
enum Recipe {
    Classic(Method),
    Knight(Knight),
    Crossed(Crossed),
}

/// A square of the values 1 to n² that is computed as it is read.
#[derive(Clone, Debug)]
pub struct Construction {
    order: usize,
    recipe: Recipe,
}

impl Construction {
    /// The square that a method builds, or the reason why no square has that order.
    pub fn new(order: usize, method: Method) -> Result<Result<Self, Reason>, Error> {
        admit(order)?;
        match method {
            _ if order == 2 => Ok(Err(Reason::ForcedEqual { cells: [1, 2] })),
            Method::Siamese if order.is_multiple_of(2) => Err(Error::invalid(format!(
                "the Siamese method needs an odd order, not {order}"
            ))),
            Method::Lux if order % 4 != 2 => Err(Error::invalid(format!(
                "the LUX method needs one of the orders 6, 10, 14, …, not {order}"
            ))),
            _ => Ok(Ok(Self {
                order,
                recipe: Recipe::Classic(method),
            })),
        }
    }

    /// A square of all these kinds, or the reason why there is none.
    /// It is an error if no method here makes that combination.
    pub fn of_kinds(order: usize, kinds: &[Kind]) -> Result<Result<Self, Reason>, Error> {
        use Kind::{Associative, Concentric, Franklin, MostPerfect, Pandiagonal, Semi};
        admit(order)?;
        let among = |group: &[Kind]| kinds.iter().copied().find(|kind| group.contains(kind));
        if let Some(kind) = among(&[MostPerfect, Franklin]).filter(|_| order % 2 == 1) {
            return Err(Error::OddOrder { kind, order });
        }
        if let Some(kind) =
            among(&[Pandiagonal, Associative, MostPerfect]).filter(|_| order % 4 == 2 && order > 2)
        {
            let cells = (order * order) as i128;
            return Ok(Err(Reason::Parity {
                kind,
                wanted: Value::fraction(cells * (cells + 1), 8).unwrap_or(Value::ZERO),
            }));
        }
        // Below order 5 there is no inner square, so every square is concentric.
        let within = |group: &[Kind]| {
            kinds.iter().all(|kind| {
                group.contains(kind) || *kind == Semi || *kind == Concentric && order < 5
            })
        };
        let recipe = match order {
            1 | 2 => return Self::new(order, Method::Matlab),
            _ if within(&[Associative]) => Recipe::Classic(Method::Matlab),
            _ if within(&[Concentric]) => Recipe::Classic(Method::Bordered),
            3 => return Ok(Err(Reason::ForcedEqual { cells: [0, 4] })),
            _ if order % 2 == 1 && within(&[Pandiagonal, Associative]) => {
                Recipe::Knight(Knight::new(order))
            }
            _ if within(&[Pandiagonal, MostPerfect]) => {
                Recipe::Crossed(Crossed::most_perfect(order))
            }
            _ if order > 4 && within(&[Pandiagonal, Associative]) => {
                Recipe::Crossed(Crossed::associative(order))
            }
            _ if order.is_multiple_of(8) && within(&[Pandiagonal, Franklin]) => {
                Recipe::Crossed(Crossed::franklin(order))
            }
            // Two ways of pairing the cells give a corner two different partners.
            4 if among(&[Associative]).is_some()
                && among(&[MostPerfect, Pandiagonal]).is_some() =>
            {
                return Ok(Err(Reason::ForcedEqual { cells: [10, 15] }));
            }
            _ => return Err(Error::NoConstruction),
        };
        Ok(Ok(Self { order, recipe }))
    }

    /// The order.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The values of a row, counted from 0. A row past the last is empty.
    pub fn row(&self, row: usize) -> impl Iterator<Item = i64> {
        let order = self.order;
        (0..if row < order { order } else { 0 }).map(move |column| match &self.recipe {
            Recipe::Classic(Method::Matlab) => matlab::cell(order, row, column),
            Recipe::Classic(Method::Siamese) => siamese::cell(order, row, column),
            Recipe::Classic(Method::Lux) => lux::cell(order, row, column),
            Recipe::Classic(Method::Bordered) => bordered::cell(order, row, column),
            Recipe::Knight(knight) => knight.cell(row, column),
            Recipe::Crossed(crossed) => crossed.cell(row, column),
        } as i64)
    }

    /// The whole square in reading order. It takes memory for all n² values, so a very large
    /// square is better read by [`row`](Self::row).
    ///
    /// ```
    /// use durer_core::{Construction, Method, Value};
    ///
    /// let square = Construction::new(3, Method::Siamese)?.expect("order 3 has a square");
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
        Err(Error::invalid("the order must be at least 1"))
    } else {
        Limit::ConstructedOrder.admit(order)
    }
}
