//! A job's response as the page shows it.
//!
//! Each `result` is what the command prints as JSON. The rest is in the author's style of number.

use durer_core::{Report, Solved, Uniqueness, Unknown, Value, cells_of_step};
use durer_formats::job::{Answer, Job, Response};
use durer_formats::results::{
    BenchResult, CountResult, EstimateResult, GenerateResult, SolveResult, StepResult,
};
use durer_formats::{Advice, Entry, Format, write_state};
use schemars::JsonSchema;
use serde::Serialize;

use crate::message::{Message, PAGE_WORDS, printed};
use crate::reply::Reply;

pub(crate) fn show<'a>(job: &Job, response: &'a Response) -> Result<Reply<'a>, Message> {
    let seconds = response.seconds;
    Ok(match &response.answer {
        Answer::Solved(entry, report, advice) => {
            Reply::Solve(Verdict::new(entry, report, advice, seconds))
        }
        Answer::Explained(entry, explanation, advice) => Reply::Explain(Explanation {
            verdict: Verdict::new(entry, &explanation.report, advice, seconds),
            difficulty: explanation.difficulty.name(),
            steps: steps(entry, explanation),
        }),
        Answer::Counted(entry, report) => {
            let counted = CountResult::new(entry, report, seconds).into();
            match job {
                Job::Plan(_) => Reply::Plan(Plan::Counted(counted)),
                _ => Reply::Count(counted),
            }
        }
        Answer::Planned(states) => {
            Reply::Plan(Plan::States(states.iter().map(write_state).collect()))
        }
        Answer::Merged(report, missing) => {
            Reply::Merge(CountResult::of(None, report, missing, seconds).into())
        }
        Answer::Estimated(estimate) => {
            Reply::Estimate(EstimateResult::worded(estimate, seconds, PAGE_WORDS))
        }
        Answer::Listed => Reply::List {},
        Answer::Generated(_, sheet) => Reply::Generate(Sheet {
            html: printed(Format::Html, |out| out.worksheet(sheet))?,
            latex: printed(Format::Latex, |out| out.worksheet(sheet))?,
            text: printed(Format::Text, |out| out.new_puzzles(sheet))?,
            results: GenerateResult::all(sheet).collect(),
        }),
        Answer::Compared(comparisons) => Reply::Bench(Bench {
            result: BenchResult::new(comparisons),
        }),
        _ => return Err("the page has no view of this job".into()),
    })
}

pub(crate) fn cells(entry: &Entry, grid: &[Value]) -> Vec<String> {
    grid.iter().map(|&value| entry.show(value)).collect()
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Verdict<'a> {
    /// The solution, and a second if one was found.
    grids: Vec<Vec<String>>,
    sum: Option<String>,
    product: Option<String>,
    /// The general solution's letter for the line sum.
    sum_name: Option<&'a str>,
    marks: Vec<String>,
    reason: Option<Message>,
    /// The rules in a sentence, if any was assumed.
    assumed: Option<String>,
    /// The one solution in any numbers, if 1 to n² was only assumed and fails.
    in_any_numbers: Option<Vec<String>>,
    result: SolveResult<'a>,
}

impl<'a> Verdict<'a> {
    fn new(
        entry: &'a Entry,
        report: &'a Report<Solved>,
        advice: &Option<Advice>,
        seconds: f64,
    ) -> Self {
        let result = SolveResult::new(entry, report, seconds);
        let (mut grids, mut sum_name) = (Vec::new(), None);
        if let Some(solution) = report.outcome.solution() {
            grids.push(cells(entry, &solution.grid));
            match &solution.uniqueness {
                Uniqueness::Multiple(other) => grids.push(cells(entry, other)),
                Uniqueness::Infinite(general) => sum_name = general.sum_name.as_deref(),
                _ => {}
            }
        }
        let marks = result.marked.iter();
        let mut reason = result.reason.clone();
        if let Some(reason) = &mut reason {
            reason.advice.extend(advice.clone());
        }
        Self {
            grids,
            sum: result.sum.map(|sum| entry.show(sum)),
            product: result.product.map(|it| entry.show(it)),
            sum_name,
            marks: marks
                .map(|it| format!("{} = {}", it.name, entry.show(it.value)))
                .collect(),
            reason: reason.map(Message::from),
            assumed: entry.assumed_rules(),
            in_any_numbers: (entry.only_solution_in_any_numbers(&report.outcome))
                .map(|solution| cells(entry, &solution.grid)),
            result,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Explanation<'a> {
    verdict: Verdict<'a>,
    difficulty: &'static str,
    steps: Vec<Step>,
}

#[derive(Serialize, JsonSchema)]
struct Step {
    result: StepResult,
    /// The same text, with a line for each part of a long argument.
    text: String,
    /// The cell that it fills, and the value.
    fills: Option<(usize, String)>,
    /// The cells that it speaks of.
    lit: Vec<usize>,
}

fn steps(entry: &Entry, explanation: &durer_core::Explanation) -> Vec<Step> {
    let step = |(index, result): (usize, StepResult)| {
        // The workings in letters come last, and have no step of their own.
        let step = explanation.all_steps().nth(index);
        Step {
            text: step.map_or(result.text.clone(), |step| entry.narrate(step)),
            result,
            fills: match step.and_then(|step| step.finds.as_ref()) {
                Some(&(Unknown::Cell(cell), value)) => Some((cell, entry.show(value))),
                _ => None,
            },
            lit: step.map_or(Vec::new(), |step| cells_of_step(&entry.puzzle, step)),
        }
    };
    let results = StepResult::all(entry, explanation).into_iter();
    results.enumerate().map(step).collect()
}

#[derive(Serialize, JsonSchema)]
pub struct Counted {
    reason: Option<Message>,
    result: CountResult,
}

impl From<CountResult> for Counted {
    fn from(result: CountResult) -> Self {
        let reason = result.reason.clone().map(Message::from);
        Self { reason, result }
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Plan {
    /// The count was quick.
    Counted(Counted),
    /// The first state of each shard.
    States(Vec<String>),
}

#[derive(Serialize, JsonSchema)]
pub struct Sheet<'a> {
    html: String,
    latex: String,
    text: String,
    results: Vec<GenerateResult<'a>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Bench<'a> {
    result: BenchResult<'a>,
}
