//! What Python asks for, as `python/durer/_request.py` writes it, and what it gets back.

use std::collections::BTreeMap;

use durer_formats::job::{Answer, Input, Job, Reading, Refusal, Request, Response, Search, Status};
use durer_formats::results::FigureResult;
use durer_formats::{Entry, Format, Naming, Printer, Setting};
use pyo3::IntoPyObject;
use serde::Deserialize;
use serde_json::json;

/// As in `_grid.py`. Only a picture tells clues from the other cells, so a frame needs no more.
const MOST_DRAWN_CELLS: usize = 2500;

pub(crate) const KEYWORDS: Naming =
    Naming::new(keyword, function).options(|name| name.replace('-', "_"));

fn keyword(setting: &Setting) -> String {
    let name = setting.name().replace('-', "_");
    match (setting, setting.value()) {
        (Setting::State(folder), _) => format!("--state {folder} to the command `durer count`"),
        (Setting::Seed(seed), _) => format!("seed={seed}"),
        (Setting::Repeats | Setting::DecimalComma | Setting::Totals, _) => format!("{name}=True"),
        (_, Some(value)) => format!("{name}={value:?}"),
        (_, None) => format!("{name}=..."),
    }
}

fn function(job: &str) -> String {
    let (name, order) = job.split_once(' ').unwrap_or((job, ""));
    format!("durer.{name}({order})")
}

#[derive(Deserialize)]
pub(crate) struct Call {
    job: Job,
    /// The rules and the reader's options, each by its name on the command line.
    settings: Vec<(String, String)>,
    search: Search,
    /// 0 is one for each CPU.
    pub threads: usize,
    format: String,
}

impl Call {
    pub(crate) fn parse(text: &str) -> Result<Self, Refusal> {
        let json: serde_json::Value = serde_json::from_str(text).map_err(|it| it.to_string())?;
        serde_path_to_error::deserialize(json).map_err(|error| {
            let path = error.path().to_string();
            let keyword = path.rsplit('.').next().unwrap_or_default();
            Refusal::of_option(keyword, error.inner().to_string())
        })
    }

    /// The rules may take long to read, so they are left to [`reading`](Self::reading).
    pub(crate) fn request(&self) -> Request {
        Request {
            search: self.search.clone(),
            ..Request::new(self.job.clone())
        }
    }

    pub(crate) fn reading(&self) -> Result<Reading, Refusal> {
        Reading::new(self.settings.iter().map(|(name, text)| (&**name, &**text)))
    }

    pub(crate) fn reply(&self, request: &Request, response: &Response) -> Result<Reply, Refusal> {
        let format: Format = self
            .format
            .parse()
            .map_err(|_| "there is no such format".to_owned())?;
        let output = Printer::to_text(format, KEYWORDS, |printer| {
            printer.response(response, &|| false).map(drop)
        });
        let frame = match &response.answer {
            Answer::Solved(entry, ..)
            | Answer::Explained(entry, ..)
            | Answer::Generated(entry, _) => frame(entry),
            Answer::Constructed(square) => {
                let shape = format!("{0}x{0}", square.order());
                json!({ "shape": shape, "clues": {}, "rules": request.reading.options.rules() })
                    .to_string()
            }
            _ => "null".to_owned(),
        };
        Ok(Reply {
            output: output.map_err(Refusal::Output)?,
            frame,
            ..Reply::default()
        })
    }
}

/// Bytes may also be the name of a shape.
pub(crate) fn input((name, bytes): (String, Vec<u8>)) -> Input {
    let shape = str::from_utf8(&bytes).ok().and_then(|it| it.parse().ok());
    shape.map_or(Input::Bytes(name, bytes), Input::Shape)
}

/// The end of a job, or the start of a list. `_engine.pyi` describes its fields.
#[derive(Default, IntoPyObject)]
pub(crate) struct Reply {
    pub notes: Vec<String>,
    pub output: String,
    pub frame: String,
    pub refusal: Option<String>,
    pub is_stopped: bool,
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self {
            refusal: Some(refusal.worded(KEYWORDS)),
            is_stopped: refusal.status() == Status::Stopped,
            ..Self::default()
        }
    }
}

/// The entry as a JSON puzzle. A grid keeps it, to be drawn and to be passed back.
pub(crate) fn frame(entry: &Entry) -> String {
    let puzzle = &entry.puzzle;
    let mut frame = match entry.shape().order() {
        Some(order) => json!({ "shape": format!("{order}x{order}") }),
        None => json!(FigureResult::of(entry)),
    };
    let cells = puzzle.clues().iter().enumerate().take(MOST_DRAWN_CELLS);
    let clues: BTreeMap<_, _> = cells.filter(|(_, clue)| clue.is_some()).collect();
    frame["clues"] = json!(clues);
    frame["rules"] = json!(puzzle.rules());
    frame.to_string()
}
