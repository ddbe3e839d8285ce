//! The options that the commands share.

use std::ffi::OsStr;
use std::fmt::Display;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use durer_core::{Composition, Strategy};
use durer_formats::job::{Job, Reading, Refusal, Request, Search};
use durer_formats::{Format, InputFormat};

use crate::input;

const MOST_THREADS: i64 = 1024;

// The headings in the help, by which a command also says what it takes.
const RULES: &str = "Rules";
const READING: &str = "Reading";
const SEARCH: &str = "Search";
const GENERAL: &str = "General";

/// Which of the common options a command uses. Every command takes the general ones.
#[derive(Clone, Copy)]
pub enum Takes {
    /// It searches a puzzle in the way that the user chooses.
    PuzzleAndStrategy,
    Puzzle,
    /// It reads only orders, and the kind that the squares must have.
    Orders,
    Nothing,
}

impl Takes {
    pub fn includes(self, option: &clap::Arg) -> bool {
        match (self, option.get_help_heading()) {
            (Self::PuzzleAndStrategy, _) | (_, None | Some(GENERAL)) => true,
            (Self::Puzzle, heading) => heading != Some(SEARCH),
            (Self::Orders, _) => ["kind", "lines", "encoding"].contains(&option.get_id().as_str()),
            (Self::Nothing, _) => false,
        }
    }
}

#[derive(Args)]
pub struct Common {
    /// The pool: normal, a range (-12..12, 1.., 2..30:2), a list (31,37,41), @FILE, primes,
    /// squares, cubes, primes:31..101, a union (1,primes), consecutive, or any
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "V",
        help_heading = RULES
    )]
    values: Option<String>,
    /// Let each value be used any number of times
    #[arg(long, global = true, help_heading = RULES)]
    repeats: bool,
    /// The line sum, or for solve min or max; an unknown unless it is given or the values imply it
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "S",
        help_heading = RULES
    )]
    sum: Option<String>,
    /// The product of each line, or for solve min or max
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "P",
        help_heading = RULES
    )]
    product: Option<String>,
    /// One more rule, such as 'r1c1 + r2c3 = 10' or 'r1c2 < r2c1'; it may be given again
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "TEXT",
        help_heading = RULES
    )]
    rule: Vec<String>,
    /// Kinds of square: semi, pandiagonal, associative, most-perfect, compact, complete, franklin,
    /// concentric, bimagic, trimagic, multiplicative, add-mult, heterosquare, antimagic
    #[arg(long, global = true, value_name = "K,...", help_heading = RULES)]
    kind: Vec<String>,
    /// A total for each row, or ? for none; other lines then have a rule only by --sum or --kind
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "A,B,...",
        help_heading = RULES
    )]
    row_sums: Option<String>,
    /// A total for each column, or ? for none
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "A,B,...",
        help_heading = RULES
    )]
    column_sums: Option<String>,

    /// One more spelling of a blank, such as -1 or 0
    #[arg(
        long,
        global = true,
        allow_hyphen_values = true,
        value_name = "TOKEN",
        help_heading = READING
    )]
    blank: Vec<String>,
    /// The form of the input
    #[arg(
        long,
        global = true,
        value_parser = one_of(InputFormat::ALL),
        default_value = "auto",
        value_name = "F",
        help_heading = READING
    )]
    input_format: InputFormat,
    /// The shape of the rows: rectangle, triangle, star, hexagon or cube
    #[arg(long, global = true, value_name = "NAME", help_heading = READING)]
    shape: Option<String>,
    /// Read only these lines of the input, such as 13-19
    #[arg(
        long,
        global = true,
        value_name = "FIRST-LAST",
        help_heading = READING
    )]
    lines: Option<String>,
    /// Read only these cells of each row, such as 2-4
    #[arg(
        long,
        global = true,
        value_name = "FIRST-LAST",
        help_heading = READING
    )]
    columns: Option<String>,
    /// Read the last column and the last row as totals
    #[arg(long, global = true, help_heading = READING)]
    totals: bool,
    /// The sheet of a workbook [default: every sheet that holds a grid]
    #[arg(long, global = true, value_name = "NAME", help_heading = READING)]
    sheet: Option<String>,
    /// Read a comma between digits as a decimal mark
    #[arg(long, global = true, help_heading = READING)]
    decimal_comma: bool,
    /// The file's encoding, such as utf-8, windows-1252 or gbk [default: guessed]
    #[arg(long, global = true, value_name = "LABEL", help_heading = READING)]
    encoding: Option<String>,

    /// How to search: auto (the default), or a pruning level with any settings, such as
    /// forced+cell=fewest
    ///
    /// Each setting follows a +. A pruning level takes:
    ///   cell=reading|diagonals|line|fewest|weighted
    ///   value=up|down|middle|random
    ///   symmetry=off|on
    ///   restarts=off|on
    /// auto takes only=METHOD or without=METHOD, for a method that --verbose names.
    #[arg(
        long,
        global = true,
        value_name = "NAME",
        value_parser = StrategyParser,
        verbatim_doc_comment,
        help_heading = SEARCH
    )]
    strategy: Option<Composition>,

    /// How to print the result
    #[arg(
        long,
        global = true,
        value_parser = one_of(Format::ALL),
        default_value = "text",
        help_heading = GENERAL
    )]
    pub format: Format,
    /// Tell which method was chosen, and why
    #[arg(short, long, global = true, help_heading = GENERAL)]
    verbose: bool,
    /// Threads to use [default: the CPUs that this process may use]
    #[arg(
        long,
        global = true,
        value_name = "T",
        value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS),
        help_heading = GENERAL
    )]
    pub threads: Option<u16>,
    /// Stop after this long, and say what is known
    #[arg(
        long,
        global = true,
        value_name = "SECONDS",
        value_parser = seconds,
        help_heading = GENERAL
    )]
    time_limit: Option<Duration>,
    /// Seed for the random choices
    #[arg(long, global = true, value_name = "S", help_heading = GENERAL)]
    seed: Option<u64>,
}

impl Common {
    /// The request, but for its [`reading`](Self::reading).
    pub fn request(&self, job: Job) -> Request {
        let search = Search {
            strategy: self.strategy.clone(),
            seed: self.seed,
            time_limit: self.time_limit,
            verbose: self.verbose,
        };
        Request {
            search,
            ..Request::new(job)
        }
    }

    pub fn reading(&self) -> Result<Reading, Refusal> {
        let (input_format, kinds) = (self.input_format.to_string(), self.kind.join(","));
        let file = self.values.as_deref().and_then(|it| it.strip_prefix('@'));
        let from_file = file.map(|name| input::values(name.as_ref())).transpose()?;
        let switch = |is_on: bool| is_on.then_some("yes");
        let settings = [
            ("input-format", Some(&*input_format)),
            ("decimal-comma", switch(self.decimal_comma)),
            ("encoding", self.encoding.as_deref()),
            ("shape", self.shape.as_deref()),
            ("lines", self.lines.as_deref()),
            ("columns", self.columns.as_deref()),
            ("totals", switch(self.totals)),
            ("sheet", self.sheet.as_deref()),
            ("values", from_file.as_deref().or(self.values.as_deref())),
            ("sum", self.sum.as_deref()),
            ("product", self.product.as_deref()),
            ("kind", (!self.kind.is_empty()).then_some(&*kinds)),
            ("repeats", switch(self.repeats)),
            ("row-sums", self.row_sums.as_deref()),
            ("column-sums", self.column_sums.as_deref()),
        ];
        let given = settings
            .into_iter()
            .filter_map(|(name, text)| Some((name, text?)));
        let blanks = self.blank.iter().map(|blank| ("blank", &**blank));
        let rules = self.rule.iter().map(|rule| ("rule", &**rule));
        Reading::new(given.chain(blanks).chain(rules))
    }
}

/// One command's own `--format`, which takes the place of the common one.
pub fn format_option(formats: &'static [Format]) -> clap::Arg {
    clap::Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .value_parser(one_of(formats))
        .default_value(formats[0].to_string())
        .help("How to print the result")
        .help_heading(GENERAL)
}

/// Takes a strategy with its settings. Help and completions show the bare ones.
#[derive(Clone)]
pub struct StrategyParser;

impl TypedValueParser for StrategyParser {
    type Value = Composition;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Composition, clap::Error> {
        let parser = StringValueParser::new().try_map(|text| text.parse::<Composition>());
        parser.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Strategy::ALL.iter().map(|strategy| strategy.name());
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

/// Takes the name of one of the library's choices.
pub fn one_of<T: Copy + Display + Send + Sync>(
    choices: &'static [T],
) -> impl TypedValueParser<Value = T> {
    described(choices, |_| None)
}

/// Like [`one_of`], with a line of help for each choice.
pub fn described<T: Copy + Display + Send + Sync>(
    choices: &'static [T],
    help: fn(T) -> Option<&'static str>,
) -> impl TypedValueParser<Value = T> {
    let listed = |&choice: &T| match help(choice) {
        Some(help) => PossibleValue::new(choice.to_string()).help(help),
        None => PossibleValue::new(choice.to_string()),
    };
    PossibleValuesParser::new(choices.iter().map(listed)).map(move |given| {
        let choice = choices.iter().find(|&&choice| choice.to_string() == given);
        *choice.expect("only these names are let through")
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 10 or 0.5")
}
