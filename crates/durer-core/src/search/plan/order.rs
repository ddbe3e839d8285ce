//! Chooses the order of the free variables, by a beam search on an estimate of the tree's size.
//!
//! Each variable is a vector: how it moves with each degree of freedom that is left. Choosing one
//! divides its direction out, and determines every variable parallel to it. The sooner variables
//! are determined, the more is pruned. The vectors are kept modulo a prime, which is quick; a
//! plan is then built from the order in exact arithmetic.

use std::collections::{HashMap, HashSet};

use rand::Rng;

use crate::presolve::{Echelon, Gaussian, Interval, System, modular};
use crate::runtime::Halt;
use crate::runtime::control::{Control, mix};

/// The assumed chance that a computed value lies between the pool's ends, unless a line computes
/// it.
const IN_RANGE: f64 = 0.7;
/// A line's chance is taken as at least this, since a Gaussian's far tails are not to be trusted.
const LEAST_IN_RANGE: f64 = 0.01;
/// The factor by which a variant may misjudge a line's chance, about as the estimate itself does.
const LARGEST_ERROR: f64 = 2.5;
/// Estimates of nodes are capped here, so that their sums stay finite.
const MOST_NODES: f64 = 1e300;
/// The largest share by which lines that are far from complete raise an extension's cost. It is
/// small, being meant to break ties.
const TIE_BREAK: f64 = 0.1;
/// The steps that an extension takes besides one for each equation and each degree of freedom.
const OVERHEAD_STEPS: u64 = 40;
/// In the hash of an equation, its open terms are counted above this many bits of its length.
const LENGTH_BITS: u32 = 16;

/// The start of an order.
#[derive(Clone)]
struct Prefix {
    order: Vec<usize>,
    /// By variable; a determined variable's vector is empty.
    vectors: Vec<Vec<u32>>,
    /// How many variables are determined.
    known: usize,
    /// The estimated nodes on each level, and on all of them.
    widths: Vec<f64>,
    total_nodes: f64,
}

/// A way to make a prefix one variable longer.
struct Extension<'a> {
    prefix: &'a Prefix,
    /// The variable to choose, followed by those that it determines.
    class: Vec<usize>,
    /// The estimated nodes on the new level.
    nodes: f64,
    /// What the beam is sorted by.
    cost: f64,
    /// A hash that is the same for extensions that are symmetric images of each other.
    signature: u64,
}

pub(super) struct Cheapest {
    /// The variables that the equations force come first.
    pub order: Vec<usize>,
    /// The estimated nodes on each level.
    pub widths: Vec<f64>,
}

/// The beam is as wide as about `work` steps allow. Each `variant` but 0 errs in its own way.
pub(super) fn choose(
    system: &System,
    echelon: &Echelon,
    work: f64,
    variant: u64,
    control: &Control,
) -> Result<Cheapest, Halt> {
    let freedom = system.variables - echelon.rows().len();
    let extensions = freedom as u64 * system.variables as u64;
    let steps_each = (system.equations.len() + freedom) as u64 + OVERHEAD_STEPS;
    let width = (work as u64 / (1 + extensions * steps_each)).max(1) as usize;

    let start = Prefix::forced(system, echelon);
    let mut evaluator = ExtensionEvaluator::new(system, &start);
    if variant > 0 {
        let mut random = control.seed(0).random(variant);
        for in_range in &mut evaluator.in_range {
            *in_range *= LARGEST_ERROR.powf(random.random_range(-1.0..1.0));
        }
    }
    let mut beam = vec![start];
    for _ in 0..freedom {
        beam = best_extensions(&beam, &evaluator, width, control)?;
    }
    let best = beam
        .into_iter()
        .min_by(|one, other| one.total_nodes.total_cmp(&other.total_nodes))
        .expect("a prefix can be extended while any freedom is left");
    Ok(Cheapest {
        order: best.order,
        widths: best.widths,
    })
}

/// The `width` cheapest prefixes that are one variable longer, no two of them symmetric.
fn best_extensions(
    beam: &[Prefix],
    evaluator: &ExtensionEvaluator,
    width: usize,
    control: &Control,
) -> Result<Vec<Prefix>, Halt> {
    let mut extensions = Vec::new();
    for prefix in beam {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        for class in prefix.parallel_classes() {
            extensions.push(evaluator.evaluate(prefix, class));
        }
    }
    extensions.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    let mut seen = HashSet::new();
    let unlike = extensions.iter().filter(|each| seen.insert(each.signature));
    Ok(unlike.take(width).map(Extension::apply).collect())
}

impl Prefix {
    /// The variables that the equations force, which every order starts with.
    fn forced(system: &System, echelon: &Echelon) -> Self {
        let free: Vec<usize> = (0..system.variables)
            .filter(|&variable| echelon.row(variable).is_none())
            .collect();
        let vector = |variable: usize| match echelon.row(variable) {
            None => free.iter().map(|&axis| (axis == variable).into()).collect(),
            Some(row) if row.terms.len() == 1 => Vec::new(),
            Some(row) => free
                .iter()
                .map(|&axis| modular::residue(row.coefficient(axis)))
                .collect(),
        };
        let vectors: Vec<Vec<u32>> = (0..system.variables).map(vector).collect();
        let order: Vec<usize> = (0..system.variables)
            .filter(|&variable| vectors[variable].is_empty())
            .collect();
        Self {
            known: order.len(),
            widths: vec![1.0; order.len()],
            order,
            vectors,
            total_nodes: 1.0,
        }
    }

    /// The undetermined variables, grouped by direction, in order of their first members.
    fn parallel_classes(&self) -> Vec<Vec<usize>> {
        let mut classes: Vec<Vec<usize>> = Vec::new();
        let mut index_of = HashMap::new();
        for (variable, vector) in self.vectors.iter().enumerate() {
            let Some(direction) = direction_hash(vector) else {
                continue;
            };
            let index = *index_of.entry(direction).or_insert(classes.len());
            if index == classes.len() {
                classes.push(Vec::new());
            }
            classes[index].push(variable);
        }
        classes
    }
}

/// A hash of the vector scaled to start with 1. `None` if it is zero.
fn direction_hash(vector: &[u32]) -> Option<u64> {
    let inverse = match *vector.iter().find(|&&entry| entry != 0)? {
        // Most vectors start with 1, and inverting is slow.
        1 => 1,
        first => modular::invert(first),
    };
    let mut hash = 0;
    for &entry in vector {
        hash = mix(hash ^ u64::from(modular::multiply(entry, inverse)));
    }
    Some(hash)
}

impl Extension<'_> {
    /// One step of elimination, which takes the chosen direction out of every other vector.
    fn apply(&self) -> Prefix {
        let chosen = self.class[0];
        let direction = &self.prefix.vectors[chosen];
        let axis = direction.iter().position(|&entry| entry != 0);
        let axis = axis.expect("a vector in a class is not zero");
        let inverse = modular::invert(direction[axis]);

        let mut next = self.prefix.clone();
        for &variable in &self.class {
            next.vectors[variable].clear();
        }
        for vector in next.vectors.iter_mut().filter(|vector| !vector.is_empty()) {
            let factor = modular::multiply(vector[axis], inverse);
            modular::subtract_multiple(vector, factor, direction);
            vector.swap_remove(axis);
        }
        next.order.push(chosen);
        next.known += self.class.len();
        next.widths.push(self.nodes);
        next.total_nodes += self.nodes;
        next
    }
}

/// How the lines stand after an extension.
struct LineProgress {
    /// At least 1, and greater the more lines are near completion.
    promise: f64,
    signature: u64,
    /// The `in_range` of each line that the extension completes, the least last.
    completed: Vec<f64>,
}

/// Estimates what an extension costs.
struct ExtensionEvaluator<'a> {
    system: &'a System,
    /// How many integers lie between the pool's ends.
    span: f64,
    /// By variable: whether computing it can fail. Variables that are parallel from the start are
    /// pairs like x and P − x, where the second nearly always fits if the first does.
    prunes: Vec<bool>,
    /// By equation: the chance that the value which completes it lies between the pool's ends.
    in_range: Vec<f64>,
}

impl<'a> ExtensionEvaluator<'a> {
    fn new(system: &'a System, start: &Prefix) -> Self {
        let Interval { low, high } = system.pool.ends();
        let mut prunes = vec![false; system.variables];
        for class in start.parallel_classes() {
            prunes[class[0]] = true;
        }
        let span = (high - low + 1).max(1) as f64;
        let cell = Gaussian::of(&system.pool);
        let in_range = |equation| (span * cell.chance_of(equation)).clamp(LEAST_IN_RANGE, 1.0);
        Self {
            system,
            span,
            prunes,
            in_range: system.equations.iter().map(in_range).collect(),
        }
    }

    /// The values left once this many variables are filled.
    fn values_left(&self, filled: usize) -> f64 {
        let pool = &self.system.pool;
        if pool.repeats {
            pool.len() as f64
        } else {
            (pool.len() as f64 - filled as f64).clamp(1.0, self.span)
        }
    }

    fn evaluate<'p>(&self, prefix: &'p Prefix, class: Vec<usize>) -> Extension<'p> {
        // Each computed value must be in range, and still unused.
        let mut outlook = self.outlook(prefix, &class);
        let mut survival = 1.0;
        for (place, &variable) in class.iter().enumerate().skip(1) {
            if self.prunes[variable] {
                let in_range = outlook.completed.pop().unwrap_or(IN_RANGE);
                survival *= in_range * self.values_left(prefix.known + place) / self.span;
            }
        }
        let parents = prefix.widths.last().unwrap_or(&1.0);
        let nodes = (parents * self.values_left(prefix.known) * survival).min(MOST_NODES);
        // A node that survives costs as much as the values that the next level tries in it.
        let next_tries = nodes * self.values_left(prefix.known + class.len());
        Extension {
            prefix,
            class,
            nodes,
            cost: (prefix.total_nodes + next_tries) * (1.0 + TIE_BREAK / outlook.promise),
            signature: outlook.signature,
        }
    }

    /// The signature describes each variable by its lines' sums, lengths and open cells, and adds
    /// up the descriptions, so it does not depend on how variables or lines are numbered.
    fn outlook(&self, prefix: &Prefix, class: &[usize]) -> LineProgress {
        let mut is_open: Vec<bool> = prefix.vectors.iter().map(|each| !each.is_empty()).collect();
        for &variable in class {
            is_open[variable] = false;
        }
        let mut descriptions: Vec<u64> = is_open.iter().map(|&open| open.into()).collect();
        let mut promise = 1.0;
        let mut completed = Vec::new();
        for (equation, &in_range) in self.system.equations.iter().zip(&self.in_range) {
            let terms = &equation.terms;
            let open = terms.iter().filter(|term| is_open[term.variable]).count() as u64;
            if open > 0 {
                // Cubed, so that one line near completion outweighs several far from it.
                promise += 1.0 / open.pow(3) as f64;
            } else if terms.len() > 2 && terms.iter().any(|term| class.contains(&term.variable)) {
                completed.push(in_range);
            }
            let hash =
                mix(open << LENGTH_BITS ^ terms.len() as u64 ^ mix(equation.constant as u64));
            for term in terms {
                descriptions[term.variable] = descriptions[term.variable].wrapping_add(hash);
            }
        }
        completed.sort_unstable_by(f64::total_cmp);
        completed.reverse();
        LineProgress {
            promise,
            completed,
            signature: descriptions.into_iter().map(mix).fold(0, u64::wrapping_add),
        }
    }
}
