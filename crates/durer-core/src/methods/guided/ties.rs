//! The open variables that move together at a level, such as the last two cells of a line.
//!
//! Two variables are tied if their sum or their difference is already settled. A class of tied
//! variables has few choices, which `ranks` finds at once. A class with none ends the branch, long
//! before its own level comes.

use super::levels::Levels;

/// An open variable, as (its rest − Σ factor × choice) / divisor. A free one has no rest.
struct Expression {
    /// By level.
    factors: Vec<f64>,
    divisor: f64,
    rest: Share,
}

/// What a rest contributes to an offset.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub lane: usize,
    pub factor: f32,
}

/// A variable's value is its offset plus or minus that of the first in its class.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    /// These add up to the offset.
    pub shares: [Share; 2],
    /// Whether it is minus, so that the offset is the sum of the two.
    pub is_sum: bool,
}

#[derive(Default)]
pub(super) struct TieClasses {
    /// The ties of the level's free variable.
    pub own: Vec<Tie>,
    /// Those of the classes that later levels fill.
    pub later: Vec<Vec<Tie>>,
}

/// By level, before its choice.
pub(super) fn classes(levels: &Levels) -> Vec<TieClasses> {
    let depths = levels.levels.len();
    // Those of each level, with its free variable first.
    let mut expressions = Vec::new();
    for (depth, level) in levels.levels.iter().enumerate() {
        let mut factors = vec![0.0; depths];
        factors[depth] = -1.0;
        expressions.push(Expression {
            factors,
            divisor: 1.0,
            rest: Share {
                lane: 0,
                factor: 0.0,
            },
        });
        for forced in &level.forced {
            let columns = levels.levels.iter().map(|it| it.column.as_flattened());
            let factors = columns.map(|it| it.get(forced.lane).map_or(0.0, |&it| it.into()));
            expressions.push(Expression {
                factors: factors.collect(),
                divisor: forced.divisor.into(),
                rest: Share {
                    lane: forced.lane,
                    factor: forced.reciprocal,
                },
            });
        }
    }

    let mut all = Vec::new();
    for (depth, level) in levels.levels.iter().enumerate() {
        let open = &expressions[expressions.len() - level.open.variables..];
        let mut classes = TieClasses::default();
        let mut is_in_class = vec![false; open.len()];
        for (first, leader) in open.iter().enumerate() {
            if is_in_class[first] {
                continue;
            }
            let mut ties = Vec::new();
            for other in first + 1..open.len() {
                if let Some(tie) = tie(leader, &open[other], depth) {
                    is_in_class[other] = true;
                    ties.push(tie);
                }
            }
            if first == 0 {
                classes.own = ties;
            } else if !ties.is_empty() {
                classes.later.push(ties);
            }
        }
        all.push(classes);
    }
    all
}

/// The products are of whole numbers below 2^20, so the comparison is exact.
fn tie(leader: &Expression, other: &Expression, depth: usize) -> Option<Tie> {
    let moves_with = |sign: f64| {
        let mut factors = leader.factors[depth..].iter().zip(&other.factors[depth..]);
        factors.all(|(own, theirs)| sign * own * other.divisor == theirs * leader.divisor)
    };
    let sign = [1.0, -1.0].into_iter().find(|&sign| moves_with(sign))?;
    let leaders_share = Share {
        lane: leader.rest.lane,
        factor: -sign as f32 * leader.rest.factor,
    };
    Some(Tie {
        shares: [other.rest, leaders_share],
        is_sum: sign < 0.0,
    })
}
