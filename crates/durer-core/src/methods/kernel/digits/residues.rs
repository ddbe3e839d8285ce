//! Every variable as a whole combination of the free ones, modulo 256.
//!
//! A variable is its origin plus Σ factor × free variable. So its k lowest digits depend only on
//! the k lowest digits of the free variables, and setting digit k of a free variable flips digit k
//! of exactly those variables in which its factor is odd.

use crate::presolve::System;
use crate::runtime::control::Control;

/// As many as a plane has bits.
pub(super) const VARIABLE_ROOM: usize = u64::BITS as usize;

/// One byte for each variable, modulo 256.
pub(super) type Residues = [u8; VARIABLE_ROOM];

pub(super) struct FreeVariable {
    variable: usize,
    /// Its factor in each variable.
    factors: Residues,
    /// The variables where that is odd, as a plane.
    pub flips: u64,
}

pub(super) struct Combinations {
    /// The variables when every free one is 0.
    pub origin: Residues,
    pub free: Vec<FreeVariable>,
}

impl Combinations {
    /// `None` if some variable would need a fraction, or if the elimination does not finish.
    pub(super) fn new(system: &System, base: &[usize], control: &Control) -> Option<Self> {
        let variables = system.variables;
        // Elimination solves for the earliest columns, so the base goes last, to stay free.
        let column = |variable: usize| {
            if base.contains(&variable) {
                variables + variable
            } else {
                variable
            }
        };
        let echelon = system.echelon(column, control).ok()?;
        let row_of = |variable: usize| echelon.row(column(variable));
        let free_variable = |variable: usize| {
            let mut factors = [0; VARIABLE_ROOM];
            factors[variable] = 1;
            for (other, factor) in factors[..variables].iter_mut().enumerate() {
                if let Some(row) = row_of(other) {
                    *factor = (-row.coefficient(column(variable))) as u8;
                }
            }
            FreeVariable {
                variable,
                factors,
                flips: plane(&factors, 0),
            }
        };

        let mut origin = [0; VARIABLE_ROOM];
        let mut free = Vec::new();
        for (variable, origin) in origin[..variables].iter_mut().enumerate() {
            match row_of(variable) {
                None => free.push(free_variable(variable)),
                Some(row) if row.coefficient(column(variable)) == 1 => *origin = row.constant as u8,
                Some(_) => return None,
            }
        }
        Some(Self { origin, free })
    }

    /// Adds to the residues what the free variables' ones in the plane of this digit contribute.
    #[inline(always)]
    pub(super) fn add_digit(&self, residues: &mut Residues, plane: u64, digit: usize) {
        let mut change = [0u8; VARIABLE_ROOM];
        for free in &self.free {
            let all_ones_if_set = (((plane >> free.variable) & 1) as u8).wrapping_neg();
            for (change, factor) in change.iter_mut().zip(&free.factors) {
                *change = change.wrapping_add(factor & all_ones_if_set);
            }
        }
        for (residue, change) in residues.iter_mut().zip(&change) {
            *residue = residue.wrapping_add(change << digit);
        }
    }
}

/// One digit of every residue, eight residues at a time.
///
/// ```text
/// shifted and masked   0000000h 0000000g  …  0000000b 0000000a
/// times GATHER         hgfedcba ????????  …  ???????? ????????
/// ```
#[inline(always)]
pub(super) fn plane(residues: &Residues, digit: usize) -> u64 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (words, _) = residues.as_chunks();
    let mut plane = 0;
    for &bytes in words.iter().rev() {
        let digits = (u64::from_le_bytes(bytes) >> digit) & LOW_BITS;
        let top_byte = digits.wrapping_mul(GATHER) >> (u64::BITS - 8);
        plane = plane << 8 | top_byte;
    }
    plane
}
