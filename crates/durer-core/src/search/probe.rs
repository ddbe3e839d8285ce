//! Estimates a tree's nodes and solutions without walking it: stochastic enumeration, which is
//! R. Rubinstein's refinement of D. Knuth's random probes.
//!
//! A small population of nodes goes down the tree a level at a time. All their children are found,
//! and a random few are kept, each weighted to stand for those that were dropped. Invariant: the
//! expected weight of any node of the level is 1. So the weighted sum of what the members find is
//! an unbiased estimate of what the whole level holds, and is exact while nothing is dropped.

use std::f64::consts::LN_10;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;

use super::tree::SearchTree;
use super::walk::{Event, Walk};
use crate::runtime::control::{Control, Random};
use crate::runtime::forecast::Forecast;
use crate::runtime::slice::Choice;

/// A node's first values are all tried. In a wide pool, those past this many are sampled.
const VALUES_TRIED_IN_FULL: u64 = 256;
/// A sampled value stands for a stretch that is this fraction of the values before it.
const STRETCHES_PER_LENGTH: u64 = 8;
/// A member of a probe's population tries about this many values on each level.
const VALUES_PER_MEMBER: u64 = 10;
/// A probe may overrun its time by this factor, so as to reach the bottom with the fewest members.
const PROBE_OVERRUN: u64 = 2;
const FEWEST_MEMBERS: u64 = 4;
const MOST_MEMBERS: u64 = 2000;

/// How to probe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    /// The most members on a level.
    pub population: usize,
    /// The nodes that it may visit. A slice of propagation may take the place of a slice of nodes.
    pub budget: u64,
    /// From this depth on, a member's subtree is counted whole if that takes under a slice.
    pub counted_from: usize,
    /// It gives up once the logarithm of the nodes is known to be past this.
    pub ln_enough: f64,
}

/// What a probe found. Trees outgrow a float, so the figures are natural logarithms.
#[derive(Clone, Debug)]
pub(crate) struct TreeEstimate {
    /// By depth: the members that are alive, and the nodes just below them.
    pub levels: Vec<LevelSize>,
    /// The solutions that the tree visits, which with broken symmetry are not all.
    pub ln_solutions: f64,
    /// One of those, drawn by weight from the ones that were not merely counted.
    pub solution: Option<Leaf>,
    /// The budget lasted to the bottom. Otherwise the figures are for the top of the tree.
    pub is_whole: bool,
    /// It is whole, and no child was dropped, so the tree is tiny.
    pub is_exact: bool,
    /// The nodes that the probe itself visited.
    pub spent: u64,
}

/// A solution, and the choices that lead to it.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub path: Vec<Choice>,
    pub values: Vec<i64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelSize {
    pub members: usize,
    pub ln_alive: f64,
    pub ln_nodes: f64,
}

impl TreeEstimate {
    pub(crate) fn ln_nodes(&self) -> f64 {
        self.ln_nodes_from(0)
    }

    pub(crate) fn forecast(&self, tree: &SearchTree) -> Forecast {
        Forecast {
            log10_seconds: self.ln_cautious_nodes(tree) / LN_10 + tree.seconds(1.0).log10(),
            is_lower_bound: !self.is_whole,
        }
    }

    /// The nodes to reckon with. A population that died out has seen nothing of what lies below
    /// the narrow place. So a plan is charged as if one more member had lived, and had the subtree
    /// that the plan's own estimate gives it.
    fn ln_cautious_nodes(&self, tree: &SearchTree) -> f64 {
        let has_died = !self.is_exact && self.ln_solutions == f64::NEG_INFINITY;
        match (tree.variable_order(), self.levels.last()) {
            (Some(order), Some(last)) if has_died && self.is_whole => {
                let below = order.nodes_below(self.levels.len()) / last.members as f64;
                ln_sum(self.ln_nodes(), last.ln_alive + below.ln())
            }
            _ => self.ln_nodes(),
        }
    }

    /// The nodes below all the members at a depth.
    pub(crate) fn ln_nodes_from(&self, depth: usize) -> f64 {
        let levels = self.levels[depth..].iter();
        levels.fold(f64::NEG_INFINITY, |sum, level| ln_sum(sum, level.ln_nodes))
    }
}

/// ln(a + b), from ln a and ln b.
fn ln_sum(one: f64, other: f64) -> f64 {
    let (low, high) = (one.min(other), one.max(other));
    if low == f64::NEG_INFINITY {
        high
    } else {
        high + (low - high).exp().ln_1p()
    }
}

struct Particle {
    path: Vec<Choice>,
    weight: f64,
}

struct Offspring {
    parent: usize,
    choice: Choice,
    weight: f64,
}

/// What the members of one level have found, in the units of their weights.
#[derive(Default)]
struct LevelTotals {
    children: Vec<Offspring>,
    nodes: f64,
    solutions: f64,
    solution: Option<Leaf>,
    /// Some values were not tried.
    is_sampled: bool,
}

impl SearchTree {
    /// The largest probe that takes about this long.
    pub(crate) fn probe_lasting(&self, seconds: f64) -> Probe {
        let nodes = (seconds / self.seconds(1.0)) as u64;
        let height = self.height() as u64;
        let nodes_per_member = 1 + height * (VALUES_PER_MEMBER + height / 2);
        Probe {
            population: (nodes / nodes_per_member).clamp(FEWEST_MEMBERS, MOST_MEMBERS) as usize,
            budget: nodes.saturating_mul(PROBE_OVERRUN),
            // A plan can count its last level without trying each value.
            counted_from: self.height().saturating_sub(1),
            ln_enough: f64::INFINITY,
        }
    }

    /// A probe that takes about this long and counts no subtree, so that it may draw any solution.
    pub(crate) fn drawing_probe(&self, seconds: f64) -> Probe {
        Probe {
            counted_from: usize::MAX,
            ..self.probe_lasting(seconds)
        }
    }

    /// How long the whole tree would take, by a probe of about this many seconds.
    pub(crate) fn forecast(&self, seconds: f64, control: &Control) -> Forecast {
        self.probe_lasting(seconds)
            .run_unseeded(self, control)
            .forecast(self)
    }
}

impl Probe {
    /// Probes the whole tree, whatever the seed, so that a choice which rests on it never changes.
    pub(crate) fn run_unseeded(self, tree: &SearchTree, control: &Control) -> TreeEstimate {
        self.run(tree, &[], &mut control.seed(0).random(self.budget), control)
    }

    /// Probes the subtree below `root`.
    pub(crate) fn run(
        self,
        tree: &SearchTree,
        root: &[Choice],
        random: &mut Random,
        control: &Control,
    ) -> TreeEstimate {
        let mut estimate = TreeEstimate {
            levels: Vec::new(),
            ln_solutions: f64::NEG_INFINITY,
            solution: None,
            is_whole: true,
            is_exact: true,
            spent: 0,
        };
        // Propagation asks its stop signal once a slice, so the questions measure its work.
        let propagated = AtomicU64::new(0);
        let is_over = || propagated.load(Relaxed) > self.budget || control.stopped();
        let after_slice = || {
            propagated.fetch_add(tree.slice, Relaxed);
            is_over()
        };
        let mut explorer = Explorer {
            probe: self,
            tree,
            walk: tree.walk(&control.stop_when(&after_slice)),
            random,
            spent: 0,
        };
        let mut members = vec![Particle {
            path: root.to_vec(),
            weight: 1.0,
        }];
        // The members' weights add up to 1, and are in units of this.
        let mut ln_alive = 0.0;
        while !members.is_empty() {
            let mut totals = LevelTotals::default();
            for (index, member) in members.iter().enumerate() {
                if explorer.spent > self.budget || is_over() {
                    estimate.is_whole = false;
                    break;
                }
                explorer.visit(index, member, &mut totals);
            }
            estimate.levels.push(LevelSize {
                members: members.len(),
                ln_alive,
                ln_nodes: ln_alive + totals.nodes.ln(),
            });
            let ln_found = ln_alive + totals.solutions.ln();
            estimate.ln_solutions = ln_sum(estimate.ln_solutions, ln_found);
            let share_found = (ln_found - estimate.ln_solutions).exp();
            if totals.solution.is_some() && explorer.random.random::<f64>() < share_found {
                estimate.solution = totals.solution;
            }
            estimate.is_whole &= ln_alive <= self.ln_enough && !is_over();
            let is_unweighted = !totals.is_sampled && totals.children.len() <= self.population;
            estimate.is_exact &= estimate.is_whole && is_unweighted;
            if !estimate.is_whole {
                break;
            }
            let growth: f64 = totals.children.iter().map(|child| child.weight).sum();
            ln_alive += growth.ln();
            members = explorer.thin(&members, &totals.children, growth);
        }
        estimate.spent = explorer.spent;
        estimate
    }
}

struct Explorer<'a> {
    probe: Probe,
    tree: &'a SearchTree,
    walk: Box<dyn Walk + 'a>,
    random: &'a mut Random,
    /// The nodes visited so far, with those on the way down to each member.
    spent: u64,
}

impl Explorer<'_> {
    fn visit(&mut self, index: usize, member: &Particle, totals: &mut LevelTotals) {
        let depth = member.path.len();
        if depth >= self.probe.counted_from {
            self.seek(&member.path, depth);
            let counted = self.walk.count(self.tree.slice);
            let nodes = self.take_nodes();
            if counted.is_done {
                totals.nodes += member.weight * nodes as f64;
                totals.solutions += member.weight * counted.solutions as f64;
                return;
            }
        }

        self.seek(&member.path, depth);
        let mut budget = VALUES_TRIED_IN_FULL;
        let last_event = loop {
            match self.walk.step(depth + 1, &mut budget) {
                Event::Frontier => totals.children.push(Offspring {
                    parent: index,
                    choice: self.walk.path()[depth],
                    weight: member.weight,
                }),
                event => break event,
            }
        };
        totals.nodes += member.weight * self.take_nodes() as f64;
        match last_event {
            Event::Solution => {
                totals.solutions += member.weight;
                if self.random.random::<f64>() * totals.solutions < member.weight {
                    totals.solution = Some(Leaf {
                        path: member.path.clone(),
                        values: self.walk.solution(),
                    });
                }
            }
            Event::Paused => self.sample_later_values(index, member, totals),
            Event::Done | Event::Frontier => {}
        }
    }

    /// Tries one random value from each stretch of those that the walk has not come to.
    fn sample_later_values(&mut self, index: usize, member: &Particle, totals: &mut LevelTotals) {
        let (pool, depth) = (&self.tree.pool, member.path.len());
        totals.is_sampled = true;
        let mut position = self.walk.position();
        let first = pool.count_below(position[depth].value);
        let mut start = first;
        while start < pool.len() {
            let length = (VALUES_TRIED_IN_FULL + start - first) / STRETCHES_PER_LENGTH;
            let length = length.min(pool.len() - start);
            let value = pool.nth(start + self.random.random_range(0..length));
            start += length;

            position[depth].value = value;
            self.seek(&position, depth);
            let event = self.walk.step(depth + 1, &mut 1);
            self.take_nodes();
            if event == Event::Done {
                return;
            }
            // Each copy of a value may be drawn, and together they are one child.
            let copies = if pool.repeats { 1 } else { pool.copies(value) };
            let weight = member.weight * length as f64 / copies as f64;
            totals.nodes += weight;
            if event == Event::Frontier && self.walk.path()[depth].value == value {
                totals.children.push(Offspring {
                    parent: index,
                    choice: position[depth],
                    weight,
                });
            }
        }
    }

    /// The next level's members. If there are too many children, their `total` weight is cut into
    /// equal strata, and a random point in each picks one. That spreads them over all the parents.
    ///
    /// Evenly spaced points would not do: where parents have equally many children, they could
    /// pick the same value under every parent.
    fn thin(&mut self, parents: &[Particle], children: &[Offspring], total: f64) -> Vec<Particle> {
        let population = self.probe.population;
        let mut members = Vec::new();
        // Both are measured in strata.
        let (mut passed, mut point) = (0.0, self.random.random::<f64>());
        for child in children {
            let mut weight = child.weight / total;
            if children.len() > population {
                passed += weight * population as f64;
                weight = 0.0;
                while point < passed {
                    weight += 1.0 / population as f64;
                    point = point.floor() + 1.0 + self.random.random::<f64>();
                }
            }
            if weight > 0.0 {
                let path = [&parents[child.parent].path[..], &[child.choice]].concat();
                members.push(Particle { path, weight });
            }
        }
        members
    }

    fn seek(&mut self, path: &[Choice], floor: usize) {
        self.spent += path.len() as u64;
        let is_on_tree = self.walk.seek(path, floor);
        debug_assert!(is_on_tree);
    }

    fn take_nodes(&mut self) -> u64 {
        let nodes = self.walk.take_nodes();
        self.spent += nodes;
        nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Puzzle, Rules};
    use crate::runtime::algorithm::Strategy;
    use crate::search::VariableOrder;
    use crate::search::samples::system_of;

    fn probe(population: usize) -> Probe {
        Probe {
            population,
            budget: u64::MAX,
            counted_from: usize::MAX,
            ln_enough: f64::INFINITY,
        }
    }

    fn tree_of(order: usize, rules: Rules) -> SearchTree {
        let system = system_of(&Puzzle::empty(order, rules).unwrap()).unwrap();
        SearchTree::level(&system, Strategy::Forced, false).unwrap()
    }

    #[test]
    fn a_population_that_drops_nothing_is_exact() {
        let (tree, control) = (tree_of(3, Rules::default()), Control::default());
        let mut walk = tree.walk(&control);
        walk.count(u64::MAX);
        let estimate = probe(1000).run(&tree, &[], &mut control.random(0), &control);
        assert_eq!(estimate.ln_nodes().exp().round(), walk.take_nodes() as f64);
        assert_eq!(estimate.ln_solutions.exp().round(), 8.0);
        assert!(estimate.is_exact && estimate.solution.is_some());
    }

    /// Every node near the top of this tree has twelve children, and the smallest values have
    /// nearly all the solutions.
    #[test]
    fn no_size_of_population_keeps_step_with_the_children() {
        let control = Control::default();
        let rules = Rules::default().values(0..).repeats(true).sum(11);
        let system = system_of(&Puzzle::empty(5, rules).unwrap()).unwrap();
        let echelon = system.echelon(|variable| variable, &control).unwrap();
        let order = VariableOrder::cheapest(&system, &echelon, 0.0, &control).unwrap();
        let tree = SearchTree::planned(&system, order, &control).unwrap();
        for seed in 0..30 {
            let estimate = probe(500).run(&tree, &[], &mut control.random(seed), &control);
            let solutions = estimate.ln_solutions.exp();
            assert!((5e8..1e10).contains(&solutions), "{seed}: {solutions}");
        }
    }

    #[test]
    fn the_mean_of_many_probes_is_the_count_in_a_narrow_pool_and_in_a_wide_one() {
        let control = Control::default();
        let wide = Puzzle::empty(3, Rules::default().values(1..=900).sum(1350)).unwrap();
        let wide = system_of(&wide).unwrap();
        let order = VariableOrder::sorted(&wide, &control).unwrap();
        let wide = SearchTree::planned(&wide, order, &control).unwrap();
        for tree in [tree_of(4, Rules::default()), wide] {
            let exact = tree.walk(&control).count(u64::MAX).solutions as f64;
            let probed = |seed| probe(30).run(&tree, &[], &mut control.random(seed), &control);
            let total: f64 = (0..400).map(|seed| probed(seed).ln_solutions.exp()).sum();
            assert!((total / 400.0 / exact - 1.0).abs() < 0.2, "{total} {exact}");
        }
    }
}
