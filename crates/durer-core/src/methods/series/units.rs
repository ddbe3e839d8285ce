//! The search by whole lines as an enumerator. A unit is one part of one case.

use num_bigint::BigUint;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::cover::{CasePart, ExactCover};
use super::filter::ImageFilter;
use super::square::Square;
use crate::methods::mask::ValueSet;
use crate::methods::{Chunk, Enumerator, Split, Worker};
use crate::presolve::Group;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::runtime::slice::{Choice, Path, SLICES_PER_SECOND, Slice, numbers_of};

/// The name of its split.
pub(super) const FIRST_LINE: &str = "first-line";
const SECONDS_PER_EFFORT: f64 = 1e-9;
/// A slice is at least this many times as long as the way down to its position, which looks at
/// about this many series for each that there is.
const SLICES_PER_DESCENT: u64 = 30;
/// The cases are cut into parts until each thread, or each shard, has about this many units.
const UNITS_PER_SHARE: usize = 256;
/// A forecast takes this many probes, and then more for up to this share of the search's own time.
const FEWEST_PROBES: u32 = 8;
const SAMPLED_SHARE: f64 = 0.05;

#[derive(Serialize, Deserialize)]
pub(super) struct Parameters {
    pub settled: usize,
    pub parts: usize,
}

pub(super) struct SeriesUnits<M> {
    pub square: Square<M>,
    pub filter: Option<ImageFilter>,
    /// Of each case.
    pub parts: usize,
    /// Its search guesses that lines come with their complements, and so misses solutions.
    pub is_paired: bool,
}

impl<M: ValueSet> SeriesUnits<M> {
    /// The parts of each case that give about this many units.
    pub(super) fn parts_for(&self, units: usize) -> usize {
        let square = &self.square;
        let through_a_value =
            square.series[0].len() * square.layout.order / square.values.len().max(1);
        (units / square.cases.listed.len().max(1))
            .min(through_a_value)
            .max(1)
    }

    fn cover(&self) -> ExactCover<'_, M> {
        let mut cover = ExactCover::new(&self.square);
        cover.is_paired = self.is_paired;
        let of_filter = self.filter.as_ref().map_or(0.0, ImageFilter::seconds);
        cover.effort_of_square += (of_filter / SECONDS_PER_EFFORT) as u64;
        cover
    }
}

impl<M: ValueSet> Enumerator for SeriesUnits<M> {
    fn forecast(&self, seconds: f64, control: &Control) -> Result<Option<Forecast>, Halt> {
        let cases = self.square.cases.listed.len();
        let (mut cover, mut random) = (self.cover(), control.seed(0).random(0));
        let (mut effort, mut probes) = (0.0, 0);
        let mut has_time = cases > 0;
        while has_time {
            if control.stopped() {
                return Err(Halt::Stopped);
            }
            effort += cover.probe(random.random_range(0..cases as u32) as usize, &mut random);
            probes += 1;
            let whole = effort / f64::from(probes) * cases as f64 * SECONDS_PER_EFFORT;
            let enough = seconds.min(SAMPLED_SHARE * whole);
            has_time = probes < FEWEST_PROBES || cover.effort as f64 * SECONDS_PER_EFFORT < enough;
        }
        let effort = effort / f64::from(probes.max(1)) * cases as f64;
        Ok(Some(Forecast::of_seconds(
            self.square.seconds + effort * SECONDS_PER_EFFORT,
        )))
    }

    fn split(&mut self, shards: Option<u32>, _: &Control) -> Result<Split, Halt> {
        let shares = shards.map_or(rayon::current_num_threads(), |shards| shards as usize);
        self.parts = self.parts_for(UNITS_PER_SHARE * shares);
        let (settled, parts) = (self.square.settled, self.parts);
        Ok(Split::new(FIRST_LINE, Parameters { settled, parts }))
    }

    fn units(&self) -> Option<u64> {
        Some(self.square.cases.listed.len() as u64 * self.parts as u64)
    }

    fn worker<'a>(&'a self, _: &Control<'a>) -> Box<dyn Worker + 'a> {
        Box::new(UnitWorker {
            units: self,
            cover: self.cover(),
            class_size: None,
        })
    }

    fn group(&self) -> Group {
        match self.filter {
            Some(_) => Group::default(),
            None => self.square.layout.group(),
        }
    }

    fn holds(&self, position: &[Choice], _: &Control) -> bool {
        let is_line = |choice: &Choice| choice.variable < 2 * self.square.values.len();
        position.is_empty()
            || self.unit(self.label(position)).is_some() && position[1..].iter().all(is_line)
    }
}

struct UnitWorker<'a, M> {
    units: &'a SeriesUnits<M>,
    cover: ExactCover<'a, M>,
    /// The order of the group, once a count needs it.
    class_size: Option<BigUint>,
}

impl<M: ValueSet> UnitWorker<'_, M> {
    /// Returns the classes that it has found.
    fn slice(&mut self, from: &[Choice], room: u64) -> Slice<u64> {
        let ([number], parts) = (numbers_of(from), self.units.parts);
        let part = CasePart {
            case: (number / parts as u64) as usize,
            remainder: (number % parts as u64) as usize,
            parts,
        };
        let cover = &mut self.cover;
        let descent = self.units.square.series[0].len() as u64;
        let slice = (1.0 / SLICES_PER_SECOND / SECONDS_PER_EFFORT) as u64;
        (cover.effort, cover.nodes, cover.squares) = (0, 0, 0);
        (cover.most_effort, cover.most_squares) = (slice.max(SLICES_PER_DESCENT * descent), room);
        let rest = cover.search(part, &from[1..]);
        Slice {
            found: cover.squares,
            next: rest.map(|rest| [&from[..1], &rest].concat()),
            nodes: cover.nodes,
            seconds: cover.effort as f64 * SECONDS_PER_EFFORT,
        }
    }
}

impl<M: ValueSet> Worker for UnitWorker<'_, M> {
    fn next_unit(&mut self, from: &[Choice], _: usize) -> Slice<Option<Path>> {
        self.units.numbered_unit_from(from)
    }

    fn count(
        &mut self,
        from: &[Choice],
        depth: usize,
        control: &Control,
    ) -> Result<Slice<BigUint>, Halt> {
        if self.units.filter.is_some() {
            let listed = self.list(from, depth, usize::MAX, control)?;
            return Ok(listed.map(|squares| squares.len().into()));
        }
        let slice = self.slice(from, u64::MAX);
        let class_size = self
            .class_size
            .get_or_insert_with(|| self.units.group().order());
        Ok(slice.map(|classes| &*class_size * classes))
    }

    fn list(
        &mut self,
        from: &[Choice],
        _: usize,
        room: usize,
        _: &Control,
    ) -> Result<Slice<Chunk>, Halt> {
        self.cover.kept = Some(Vec::new());
        let slice = self.slice(from, room as u64);
        let (square, ranks) = (
            &self.units.square,
            self.cover.kept.take().unwrap_or_default(),
        );
        let classes = Chunk::of_ranks(ranks, square.values.clone(), square.layout.blanks.len());
        let images = self.units.filter.as_ref().map(|it| it.images(&classes));
        Ok(slice.map(|_| images.unwrap_or(classes)))
    }
}
