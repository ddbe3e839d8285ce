//! Estimates Z, the number of ways to complete a state.
//!
//! However the unused values are placed, their squared deviations add up to the same S, so all the
//! placements lie on a sphere, of N dimensions. The real completions that lie on it too form a
//! smaller sphere, of D dimensions, where D is the freedom. Its squared radius is the slack R: the
//! unused values' squares less the energy. If the placements are spread evenly over the lattice
//! points,
//!
//! ln Z = (D − 2)/2 × ln R − (N − 2)/2 × ln S + a constant for the level.

use std::f64::consts::PI;

use super::guide::{Guide, cells};
use super::levels::Levels;
use super::reduced::Reduced;

/// The estimate for the states at one depth.
#[derive(Clone, Copy, Default)]
pub(super) struct Sphere {
    pub power_of_slack: f32,
    pub power_of_spread: f32,
    pub constant: f32,
}

impl Sphere {
    pub(super) fn ln_completions(&self, slack: f32, spread: f32) -> f32 {
        let ln = |size: f32| size.max(1.0).ln();
        self.power_of_slack * ln(slack) - self.power_of_spread * ln(spread) + self.constant
    }
}

/// By depth, down to that of a solution.
pub(super) fn spheres(reduced: &Reduced, levels: &Levels, guide: &Guide) -> Vec<Sphere> {
    let mut spheres = vec![Sphere::default()];
    // The logarithms of the placements, and of the volume of a lattice cell in each of the two
    // spaces.
    let (mut ln_deals, mut ln_all_cell, mut ln_free_cell) = (0.0, 0.0, 0.0);
    let mut open_cells = 0.0;
    for (level, guide) in levels.levels.iter().zip(&guide.levels).rev() {
        let forced = level.forced.iter().map(|forced| forced.is_pair);
        for is_pair in forced.chain([level.is_pair]) {
            let cells = f64::from(cells(is_pair));
            open_cells += cells;
            ln_deals += f64::ln(open_cells);
            ln_all_cell += cells.ln() / 2.0;
        }
        ln_free_cell += f64::from(guide.stiffness).ln() / 2.0;

        let (all, free) = (level.open.dimensions(), level.open.freedom());
        let mut constant = ln_deals + ln_all_cell - ln_free_cell + ln_shell(free) - ln_shell(all);
        constant += (all as f64 - free as f64) * reduced.spacing.ln();
        if all < level.open.variables {
            constant += f64::ln(open_cells) / 2.0;
        }
        spheres.push(Sphere {
            power_of_slack: free.saturating_sub(2) as f32 / 2.0,
            power_of_spread: all.saturating_sub(2) as f32 / 2.0,
            constant: constant as f32,
        });
    }
    spheres.reverse();
    spheres
}

/// The logarithm of π^(n/2) / Γ(n/2), which is half the surface of a unit ball of n dimensions.
fn ln_shell(dimensions: usize) -> f64 {
    match dimensions {
        0 | 1 => 0.0,
        2 => PI.ln(),
        _ => ln_shell(dimensions - 2) + (2.0 * PI / (dimensions - 2) as f64).ln(),
    }
}
