//! Turns what a ledger has done into the share of the work that is done.

use super::profile::Profile;
use super::split::Shard;
use super::work::{Counts, Work};
use crate::methods::kernel::Kernel;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::search::{Event, SearchTree};

/// A quicker count is not worth sampling.
const SHORTEST_SAMPLED_SECONDS: f64 = 0.5;
/// Sampling takes about this share of the count's time, and at most this long.
const SAMPLED_SHARE: f64 = 0.01;
const MOST_SAMPLING_SECONDS: f64 = 0.3;
/// A sample of a kernel's unit takes some milliseconds at most.
const MOST_SAMPLES_OF_KERNEL: u64 = 100;
/// What a sample of a tree's unit takes.
const SECONDS_PER_PROBE: f64 = 3e-4;
/// A tree whose units cannot be numbered is never shown as further on than this.
const MOST_SHARE_OF_UNNUMBERED: f64 = 0.99;

pub(super) enum Progress {
    /// By the units that are done.
    Units(Profile),
    /// By the nodes that are visited, against those that the profile says are left.
    Nodes(Profile),
    /// By the nodes that are visited, against a forecast of them all.
    Total(f64),
}

impl Progress {
    pub(super) fn of(work: &Work, control: &Control) -> Self {
        let is_worth_sampling = control.wants_progress()
            && work
                .forecast
                .is_none_or(|forecast| forecast.seconds() > SHORTEST_SAMPLED_SECONDS);
        let seconds = work.forecast.map_or(f64::INFINITY, Forecast::seconds);
        let allowance = (SAMPLED_SHARE * seconds).min(MOST_SAMPLING_SECONDS);
        let units = work.units.unwrap_or(u64::MAX);
        if !is_worth_sampling {
            return Self::Units(Profile::even(units));
        }
        match &work.counts {
            Counts::Kernel(kernel) => of_kernel(kernel),
            Counts::Tree { tree, .. } if work.units.is_none() => {
                let probe = tree.probe_lasting(allowance);
                let estimate = probe.run(tree, &[], &mut control.random(0), control);
                Self::Total(estimate.ln_nodes().exp())
            }
            Counts::Tree { tree, depth } => {
                Self::Nodes(of_tree(tree, *depth, units, allowance, control))
            }
            Counts::Tables(tables) => {
                let seconds = |case: u64| tables.seconds_of(case, control).ok().flatten();
                let samples = (allowance / tables.seconds_to_schedule()) as u64;
                let cost = |case: u64| seconds(case).unwrap_or(0.0);
                Self::Units(Profile::sampled(units, samples, cost))
            }
            Counts::Subsets(_) => Self::Units(Profile::even(units)),
        }
    }

    /// `units` are those of every shard that are done or passed over, and `nodes` are this shard's.
    pub(super) fn share(&self, units: f64, nodes: u64, shard: Shard) -> f64 {
        let (nodes, shards) = (nodes as f64, f64::from(shard.of));
        match self {
            Self::Units(profile) => profile.share_after(units),
            Self::Nodes(profile) => nodes / (nodes + profile.left_after(units) / shards).max(1.0),
            Self::Total(total) => (nodes * shards / total).min(MOST_SHARE_OF_UNNUMBERED),
        }
    }
}

/// Where nodes are rare, most of the effort goes elsewhere, and they tell little.
fn of_kernel(kernel: &Kernel) -> Progress {
    let mut counter = kernel.counter();
    let samples = ((SAMPLED_SHARE * kernel.units() as f64) as u64).min(MOST_SAMPLES_OF_KERNEL);
    let tallies: Vec<_> = Profile::sampled_units(kernel.units(), samples)
        .map(|index| counter.sample(kernel.unit(index), index))
        .collect();
    let nodes: Vec<f64> = tallies.iter().map(|tally| tally.nodes as f64).collect();
    let efforts: Vec<f64> = tallies.iter().map(|tally| tally.effort as f64).collect();
    if 2.0 * nodes.iter().sum::<f64>() >= efforts.iter().sum() {
        Progress::Nodes(Profile::of_costs(kernel.units(), nodes))
    } else {
        Progress::Units(Profile::of_costs(kernel.units(), efforts))
    }
}

/// Walks along the units, and probes some.
fn of_tree(
    tree: &SearchTree,
    depth: usize,
    units: u64,
    allowance: f64,
    control: &Control,
) -> Profile {
    let probe = tree.probe_lasting(SECONDS_PER_PROBE);
    let (mut scout, mut passed, mut random) = (tree.walk(control), 0, control.random(0));
    // The units have been numbered, so the walk along them is known to be short.
    let mut budget = u64::MAX;
    Profile::sampled(units, (allowance / SECONDS_PER_PROBE) as u64, |index| {
        while passed <= index && scout.step(depth, &mut budget) != Event::Done {
            passed += 1;
        }
        let estimate = probe.run(tree, scout.path(), &mut random, control);
        estimate.ln_nodes().exp().min(f64::from(f32::MAX))
    })
}
