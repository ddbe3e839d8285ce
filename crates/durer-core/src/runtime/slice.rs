//! Work is cut into units, and done in slices, so that it can pause, move to another thread, or be
//! stored. A place in that work is a path of choices.

/// Work is counted in slices of about a millisecond, and never timed, so that it repeats exactly.
pub(crate) const SLICES_PER_SECOND: f64 = 1000.0;

/// A variable and the value that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Choice {
    pub variable: usize,
    pub value: i64,
}

/// The choices that lead to a node. As a position, it means that all before it is done.
pub(crate) type Path = Vec<Choice>;

/// What a stretch of work found, and what it took.
pub(crate) struct Slice<T> {
    pub found: T,
    /// Where the work goes on, unless it is done.
    pub next: Option<Path>,
    pub nodes: u64,
    /// How long it would take a typical processor.
    pub seconds: f64,
}

impl<T> Slice<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Slice<U> {
        Slice {
            found: change(self.found),
            next: self.next,
            nodes: self.nodes,
            seconds: self.seconds,
        }
    }
}

/// A position that is some numbers, and no path in a tree.
pub(crate) fn path_of(numbers: &[u64]) -> Path {
    let choice = |(variable, &number)| Choice {
        variable,
        value: number as i64,
    };
    numbers.iter().enumerate().map(choice).collect()
}

/// The numbers of such a position. Those that it lacks are 0, so the empty path is the start.
pub(crate) fn numbers_of<const COUNT: usize>(path: &[Choice]) -> [u64; COUNT] {
    std::array::from_fn(|index| path.get(index).map_or(0, |choice| choice.value as u64))
}

/// A sample of the units: the index of the middle one in each of so many equal stretches.
pub(crate) fn middles(units: u64, stretches: u64) -> impl Iterator<Item = u64> {
    (0..stretches).map(move |stretch| (2 * stretch + 1) * units / (2 * stretches))
}
