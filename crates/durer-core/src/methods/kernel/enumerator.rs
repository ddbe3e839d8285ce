//! Any kernel as an enumerator. A unit is two masks, and a place within it is two more.

use durer_kernel::{Counter, Extent, InstructionSet, Tally, UnitMasks};
use num_bigint::BigUint;

use crate::methods::chunk::Chunk;
use crate::methods::enumerator::{Enumerator, Worker};
use crate::methods::split::Split;
use crate::presolve::Group;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::runtime::progress::{Profile, Progress};
use crate::runtime::slice::{Choice, Path, Slice, middles, numbers_of, path_of};

/// A slice of a long unit takes about a tenth of a second in a count, and a hundredth in a list.
const EFFORT_OF_COUNTED_SLICE: u64 = 4_000_000;
const EFFORT_OF_LISTED_SLICE: u64 = 400_000;
/// A forecast samples one short unit in this many, and no more than this many in all.
const UNITS_PER_SAMPLE: u64 = 64;
const MOST_SAMPLES: u64 = 24;
/// For its progress, a count samples one unit in this many, and no more than this many in all.
const UNITS_PER_SAMPLE_OF_PROGRESS: u64 = 100;
const MOST_SAMPLES_OF_PROGRESS: u64 = 100;

/// What a kernel's work costs, in seconds.
pub(super) struct Prices {
    pub start: f64,
    pub unit: f64,
    pub effort: f64,
}

/// A count that a kernel has taken on. It is the sum of its units' tallies.
pub(super) trait Kernel: Send + Sync {
    fn stored_split(&self) -> Split;

    /// The units are numbered from 0, in ascending order.
    fn len(&self) -> u64;

    fn masks(&self, number: u64) -> UnitMasks;

    /// The number of the first unit at or after these masks.
    fn number_from(&self, masks: UnitMasks) -> u64;

    fn counter_in(&self, instructions: InstructionSet) -> Counter<'_>;

    /// The images of the solutions that it lists, under this group, are all the solutions.
    fn symmetries(&self) -> Group;

    /// The solutions that a counter has listed as these ranks.
    fn chunk(&self, ranks: Vec<u8>) -> Chunk;

    fn prices(&self) -> Prices;

    /// How long all the units would take.
    fn seconds(&self) -> f64 {
        self.seconds_by_sample(samples_of_short_units(self.len()))
    }

    fn seconds_by_sample(&self, samples: u64) -> f64 {
        let (units, prices) = (self.len(), self.prices());
        if units == 0 {
            return prices.start;
        }
        let (mut counter, mut sampled) = (self.counter(), 0.0);
        for (seed, number) in (0..).zip(middles(units, samples)) {
            sampled += prices.unit
                + prices.effort * counter.sample(self.masks(number), seed).effort as f64;
        }
        prices.start + sampled * units as f64 / samples as f64
    }

    /// The fastest counter that this processor runs. It is never inlined: a counter's state is
    /// large, and must leave the stack as soon as it is boxed.
    #[inline(never)]
    fn counter(&self) -> Counter<'_> {
        self.counter_in(InstructionSet::fastest())
    }
}

pub(super) fn samples_of_short_units(units: u64) -> u64 {
    units.div_ceil(UNITS_PER_SAMPLE).min(MOST_SAMPLES)
}

impl<K: Kernel> Enumerator for K {
    fn forecast(&self, _: f64, _: &Control) -> Result<Option<Forecast>, Halt> {
        Ok(Some(Forecast::of_seconds(self.seconds())))
    }

    fn split(&mut self, _: Option<u32>, _: &Control) -> Result<Split, Halt> {
        Ok(self.stored_split())
    }

    fn units(&self) -> Option<u64> {
        Some(self.len())
    }

    fn worker<'a>(&'a self, _: &Control<'a>) -> Box<dyn Worker + 'a> {
        Box::new(KernelWorker {
            kernel: self,
            counter: self.counter(),
        })
    }

    fn group(&self) -> Group {
        self.symmetries()
    }

    /// Where nodes are rare, most of the effort goes elsewhere, and they tell little.
    fn progress(&self, _: f64, _: &Control) -> Progress {
        let (units, mut counter) = (self.len(), self.counter());
        let samples = (units / UNITS_PER_SAMPLE_OF_PROGRESS).min(MOST_SAMPLES_OF_PROGRESS);
        let tallies = Profile::sampled_units(units, samples)
            .map(|number| counter.sample(self.masks(number), number));
        let (nodes, efforts): (Vec<f64>, Vec<f64>) = tallies
            .map(|it| (it.nodes as f64, it.effort as f64))
            .unzip();
        if 2.0 * nodes.iter().sum::<f64>() >= efforts.iter().sum() {
            Progress::Nodes(Profile::of_costs(units, nodes))
        } else {
            Progress::Units(Profile::of_costs(units, efforts))
        }
    }

    fn unit(&self, number: u64) -> Option<Path> {
        (number < self.len()).then(|| path_of(&self.masks(number)))
    }

    fn label(&self, position: &[Choice]) -> u64 {
        self.number_from(numbers_of(position))
    }
}

struct KernelWorker<'a, K> {
    kernel: &'a K,
    counter: Counter<'a>,
}

impl<K: Kernel> KernelWorker<'_, K> {
    fn slice(&mut self, from: &[Choice], effort: u64, ranks: Option<&mut Vec<u8>>) -> Slice<Tally> {
        let [first, second, third, fourth] = numbers_of(from);
        let extent = Extent::Slice {
            from: [third, fourth],
            effort,
        };
        let tally = self.counter.tally([first, second], extent, ranks);
        let prices = self.kernel.prices();
        Slice {
            found: tally,
            next: tally
                .rest
                .map(|[third, fourth]| path_of(&[first, second, third, fourth])),
            nodes: tally.nodes,
            seconds: prices.unit + prices.effort * tally.effort as f64,
        }
    }
}

impl<K: Kernel> Worker for KernelWorker<'_, K> {
    fn next_unit(&mut self, from: &[Choice], _: usize) -> Slice<Option<Path>> {
        self.kernel.numbered_unit_from(from)
    }

    fn count(&mut self, from: &[Choice], _: usize, _: &Control) -> Result<Slice<BigUint>, Halt> {
        Ok(self
            .slice(from, EFFORT_OF_COUNTED_SLICE, None)
            .map(|tally| tally.squares.into()))
    }

    fn list(
        &mut self,
        from: &[Choice],
        _: usize,
        _: usize,
        _: &Control,
    ) -> Result<Slice<Chunk>, Halt> {
        let mut ranks = Vec::new();
        let slice = self.slice(from, EFFORT_OF_LISTED_SLICE, Some(&mut ranks));
        Ok(slice.map(|_| self.kernel.chunk(ranks)))
    }
}
