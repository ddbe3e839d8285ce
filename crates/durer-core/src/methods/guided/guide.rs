//! The energy of a state: the least sum of squares that any real completion of it has.
//!
//! Values are counted from the centre, so a state has little energy if its open lines need nothing
//! unusual. Strain is a quadratic form rᵀ M r in the rests, and M follows from the last level back,
//! as in a linear-quadratic regulator. A forced variable adds its own square. A free one, with the
//! column a and the weight w, is then minimised away:
//!
//! ```text
//! w v² + (r − a v)ᵀ M (r − a v)  =  k (v − ideal)² + rᵀ M′ r
//! k = w + aᵀ M a         ideal = (M a)ᵀ r / k         M′ = M − M a aᵀ M / k
//! ```
//!
//! So a search never needs M. Choosing v adds k (v − ideal)² to the energy of the whole grid.

use super::lanes::{Lanes, packed};
use super::levels::{Level, Levels};

pub(super) struct Guide {
    pub levels: Vec<LevelGuide>,
    /// Before any choice.
    pub energy: f64,
}

pub(super) struct LevelGuide {
    /// Times the rests, this gives the ideal value.
    pub ideal: Vec<Lanes>,
    /// The k above.
    pub stiffness: f32,
    /// Of the square of each cell that the level fills.
    pub weight: f32,
}

/// A variable's weight, in those of a cell.
pub(super) fn cells(is_pair: bool) -> f32 {
    if is_pair { 2.0 } else { 1.0 }
}

impl Guide {
    /// A level's cells have their squares multiplied by its `weight`.
    pub(super) fn new(levels: &Levels, weight: impl Fn(&Level) -> f32) -> Self {
        let size = levels.open_at(0).rows;
        let mut form = vec![vec![0.0; size]; size];
        let mut guides = Vec::new();
        for level in levels.levels.iter().rev() {
            let (weight, rows) = (weight(level), level.open.rows);
            for forced in &level.forced {
                let own = f64::from(weight * cells(forced.is_pair));
                form[forced.lane][forced.lane] = own / f64::from(forced.divisor).powi(2);
            }
            let column = &level.column.as_flattened()[..rows];
            let image: Vec<f64> = form[..rows].iter().map(|row| dot(row, column)).collect();
            let stiffness = f64::from(weight * cells(level.is_pair)) + dot(&image, column);
            for (row, entry) in form.iter_mut().zip(&image) {
                let scale = entry / stiffness;
                for (cell, other) in row.iter_mut().zip(&image) {
                    *cell -= scale * other;
                }
            }
            guides.push(LevelGuide {
                ideal: packed(image.iter().map(|it| (it / stiffness) as f32), 0.0),
                stiffness: stiffness as f32,
                weight,
            });
        }
        guides.reverse();
        let rests = levels.constants.as_flattened();
        let image: Vec<f64> = form.iter().map(|row| dot(row, rests)).collect();
        Self {
            levels: guides,
            energy: dot(&image, rests),
        }
    }
}

fn dot(one: &[f64], other: &[f32]) -> f64 {
    let products = one
        .iter()
        .zip(other)
        .map(|(&one, &other)| one * f64::from(other));
    products.sum()
}
