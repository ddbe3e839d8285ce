//! Chooses the order of the free variables, by a beam search on an estimate of the tree's size.
//!
//! Each variable is a vector in the space of solutions. Choosing one divides its direction out, and
//! determines every variable parallel to it. The sooner variables are determined, the more is pruned.

use std::collections::{HashMap, HashSet};

use crate::algebra::Interval;
use crate::algebra::{Echelon, Halt, System, modular};
use crate::control::Control;
use crate::control::mix;

/// The chance that a computed value lies within the pool's range.
const IN_RANGE: f64 = 0.7;

#[derive(Clone)]
struct Stage {
    order: Vec<usize>,
    /// Each variable's vector; a determined variable's is empty.
    vectors: Vec<Vec<u32>>,
    known: usize,
    /// The nodes on the last level, and on all levels.
    nodes: f64,
    total: f64,
}

struct Move {
    stage: usize,
    class: Vec<usize>,
    nodes: f64,
    rank: f64,
    signature: u64,
}

/// The order, with the variables that the equations force first, and its estimated nodes.
/// The beam is as wide as about `work` steps allow.
pub(super) fn choose(
    system: &System,
    echelon: &Echelon,
    work: f64,
    control: &Control,
) -> Result<(Vec<usize>, f64), Halt> {
    let freedom = system.variables - echelon.rows().len();
    let width =
        work as usize / (1 + freedom * system.variables * (system.equations.len() + freedom + 40));
    let best = beam(
        system,
        &first_stage(system, echelon),
        freedom,
        width.max(1),
        control,
    )?;
    Ok((best.order, best.total))
}

fn first_stage(system: &System, echelon: &Echelon) -> Stage {
    let free: Vec<usize> = (0..system.variables)
        .filter(|&variable| echelon.row(variable).is_none())
        .collect();
    let vector = |variable: usize| match echelon.row(variable) {
        None => free
            .iter()
            .map(|&other| u32::from(other == variable))
            .collect(),
        Some(row) if row.terms.len() == 1 => Vec::new(),
        Some(row) => free
            .iter()
            .map(|&other| modular::residue(row.coefficient(other)))
            .collect(),
    };
    let vectors: Vec<Vec<u32>> = (0..system.variables).map(vector).collect();
    let order: Vec<usize> = (0..system.variables)
        .filter(|&variable| vectors[variable].is_empty())
        .collect();
    Stage {
        known: order.len(),
        order,
        vectors,
        nodes: 1.0,
        total: 1.0,
    }
}

fn beam(
    system: &System,
    start: &Stage,
    freedom: usize,
    width: usize,
    control: &Control,
) -> Result<Stage, Halt> {
    // Variables that are parallel from the start are pairs like x and P − x, which prune little.
    let mut leads = vec![false; system.variables];
    classes(start)
        .iter()
        .for_each(|class| leads[class[0]] = true);
    let mut stages = vec![start.clone()];
    for _ in 0..freedom {
        let mut moves = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            if control.stopped() {
                return Err(Halt::Stopped);
            }
            moves.extend(
                classes(stage)
                    .into_iter()
                    .map(|class| appraise(system, stage, index, class, &leads)),
            );
        }
        moves.sort_by(|one, other| one.rank.total_cmp(&other.rank));
        let mut seen = HashSet::new();
        let kept = moves
            .iter()
            .filter(|candidate| seen.insert(candidate.signature))
            .take(width);
        stages = kept
            .map(|chosen| apply(&stages[chosen.stage], chosen))
            .collect();
    }
    stages
        .into_iter()
        .min_by(|one, other| one.total.total_cmp(&other.total))
        .ok_or(Halt::OVERFLOW)
}

/// The undetermined variables, grouped by direction, in order of their first members.
fn classes(stage: &Stage) -> Vec<Vec<usize>> {
    let mut classes: Vec<Vec<usize>> = Vec::new();
    let mut index_of = HashMap::new();
    for (variable, vector) in stage.vectors.iter().enumerate() {
        let Some(&first) = vector.iter().find(|&&entry| entry != 0) else {
            continue;
        };
        let inverse = if first == 1 {
            1
        } else {
            modular::invert(first)
        };
        let direction = vector.iter().fold(0, |hash, &entry| {
            mix(hash ^ u64::from(modular::multiply(entry, inverse)))
        });
        let index = *index_of.entry(direction).or_insert(classes.len());
        classes.resize(classes.len().max(index + 1), Vec::new());
        classes[index].push(variable);
    }
    classes
}

fn appraise(
    system: &System,
    stage: &Stage,
    index: usize,
    class: Vec<usize>,
    leads: &[bool],
) -> Move {
    let Interval { low, high } = system.pool.ends();
    let span = (high - low + 1).max(1) as f64;
    let left = |used: usize| match system.pool.repeats {
        true => system.pool.len() as f64,
        false => (system.pool.len() as f64 - used as f64).clamp(1.0, span),
    };
    let tested = (1..class.len()).filter(|&place| leads[class[place]]);
    let survival: f64 = tested
        .map(|place| IN_RANGE * left(stage.known + place) / span)
        .product();
    let nodes = (stage.nodes * left(stage.known) * survival).min(1e300);

    // Lines near completion break ties. The signature is the same for symmetric stages.
    let mut open: Vec<bool> = stage
        .vectors
        .iter()
        .map(|vector| !vector.is_empty())
        .collect();
    class.iter().for_each(|&variable| open[variable] = false);
    let mut surroundings: Vec<u64> = open.iter().map(|&open| open.into()).collect();
    let mut promise = 1.0;
    for equation in &system.equations {
        let count = equation
            .terms
            .iter()
            .filter(|term| open[term.variable])
            .count();
        promise += if count == 0 {
            0.0
        } else {
            1.0 / (count * count * count) as f64
        };
        let hash = mix((count << 16 | equation.terms.len()) as u64);
        equation.terms.iter().for_each(|term| {
            surroundings[term.variable] = surroundings[term.variable].wrapping_add(hash)
        });
    }
    let signature = surroundings.into_iter().map(mix).fold(0, u64::wrapping_add);
    let rank = (stage.total + nodes * left(stage.known + class.len())) * (1.0 + 0.1 / promise);
    Move {
        stage: index,
        class,
        nodes,
        rank,
        signature,
    }
}

fn apply(stage: &Stage, chosen: &Move) -> Stage {
    let mut next = stage.clone();
    let direction = &stage.vectors[chosen.class[0]];
    let axis = direction.iter().position(|&entry| entry != 0).unwrap_or(0);
    let inverse = modular::invert(direction[axis]);
    chosen
        .class
        .iter()
        .for_each(|&variable| next.vectors[variable].clear());
    for vector in next.vectors.iter_mut().filter(|vector| !vector.is_empty()) {
        let factor = modular::multiply(vector[axis], inverse);
        modular::subtract_multiple(vector, factor, direction);
        vector.swap_remove(axis);
    }
    next.order.push(chosen.class[0]);
    next.known += chosen.class.len();
    (next.nodes, next.total) = (chosen.nodes, stage.total + chosen.nodes);
    next
}
