//! Reversible squares as a method. For most-perfect squares they are every solution, so it is
//! complete. For the other kinds it only draws solutions.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::reversible::Reversible;
use crate::methods::chunk::Chunk;
use crate::methods::enumerator::{Enumerator, Worker, list_by_places};
use crate::methods::method::{Method, Ready, Request, Workspace};
use crate::methods::split::Split;
use crate::model::{Constraint, Equalities, Kind, random_below};
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::forecast::Forecast;
use crate::runtime::slice::{Choice, Path, SLICES_PER_SECOND, Slice};

/// Writing a square costs this much, besides going through the radices.
const SLICES_PER_CELL: f64 = 1e-4;
/// The split that leaves a count whole, as one unit.
const WHOLE: &str = "whole";

pub(crate) struct ByReversibleSquares;

impl Method for ByReversibleSquares {
    fn name(&self) -> Algorithm {
        Algorithm("reversible-squares")
    }

    fn scope(&self) -> &'static str {
        "it is for most-perfect squares of evenly spaced values, and solves some pandiagonal \
         and Franklin ones"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        use Kind::{Franklin, MostPerfect, Pandiagonal};
        match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(Equalities::OfKind(MostPerfect | Pandiagonal | Franklin)) => true,
            Constraint::Linear(equalities) => equalities.are_plain(),
            Constraint::Side(_) => false,
        }
    }

    fn enumerator(&self, model: &Model, _: Request, _: &Control) -> Ready<dyn Enumerator> {
        Ok(whole_family(model))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[WHOLE]
    }

    fn resume(&self, model: &Model, _: &Split, _: &Control) -> Ready<dyn Enumerator> {
        Ok(whole_family(model))
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let drawing = |reversible| {
            Box::new(Drawing {
                reversible,
                draws: 0,
                random,
                control,
            }) as _
        };
        Ok(Reversible::new(&workspace.model.problem).map(drawing))
    }
}

fn whole_family(model: &Model) -> Option<Box<dyn Enumerator>> {
    Some(Box::new(
        Reversible::new(&model.problem).filter(Reversible::is_whole_family)?,
    ))
}

impl Enumerator for Reversible {
    fn forecast(&self, _: f64, _: &Control) -> Result<Option<Forecast>, Halt> {
        Ok(Some(Forecast::of_seconds(self.seconds())))
    }

    fn split(&mut self, _: Option<u32>, _: &Control) -> Result<Split, Halt> {
        Ok(Split::new(WHOLE, ()))
    }

    fn units(&self) -> Option<u64> {
        Some(1)
    }

    fn worker<'a>(&'a self, _: &Control<'a>) -> Box<dyn Worker + 'a> {
        Box::new(self)
    }
}

impl Worker for &Reversible {
    fn next_unit(&mut self, from: &[Choice], _: usize) -> Slice<Option<Path>> {
        self.numbered_unit_from(from)
    }

    fn count(&mut self, _: &[Choice], _: usize, control: &Control) -> Result<Slice<BigUint>, Halt> {
        Ok(Slice {
            found: self.total(control)?,
            next: None,
            nodes: 0,
            seconds: self.seconds(),
        })
    }

    fn list(
        &mut self,
        from: &[Choice],
        _: usize,
        room: usize,
        control: &Control,
    ) -> Result<Slice<Chunk>, Halt> {
        let (total, seconds) = (self.total(control)?, self.seconds());
        list_by_places(
            from,
            &total,
            room,
            |places| self.pick(from, places, control),
            seconds,
        )
    }

    /// Squares whose numbers are close differ only in their first side. So the list goes round the
    /// numbers in long strides, which visit each once since they share no factor with the total.
    fn pick(
        &mut self,
        _: &[Choice],
        places: &[BigUint],
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        let total = self.total(control)?;
        // The golden section, at which the visits spread most evenly.
        let mut stride = (5u8 * total.pow(2)).sqrt() / 2u8 - &total / 2u8;
        while !places.is_empty() && !stride.gcd(&total).is_one() {
            stride += 1u8;
        }
        self.squares(
            places
                .iter()
                .map(|place| place * &stride % &total)
                .collect(),
            control,
        )
    }
}

/// Draws the squares that keep the clues, at random.
struct Drawing<'a> {
    reversible: Reversible,
    draws: u32,
    random: Random,
    control: Control<'a>,
}

impl Finder for Drawing<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let count = self.reversible.total(&self.control)?;
        // Random draws cannot tell when they have given all of several squares.
        let has_given_all = count == self.draws.min(1).into();
        let mut slices = self.reversible.seconds() * SLICES_PER_SECOND;
        let finding = if !has_given_all {
            self.draws = self.draws.saturating_add(1);
            let mut drawn = self
                .reversible
                .squares(vec![random_below(&count, &mut self.random)], &self.control)?;
            slices += SLICES_PER_CELL * drawn[0].len() as f64;
            Finding::Solution(drawn.remove(0))
        } else if self.reversible.is_whole_family() {
            Finding::Exhausted
        } else {
            Finding::GaveUp
        };
        Ok(Turn {
            finding,
            slices,
            nodes: 0,
        })
    }
}
