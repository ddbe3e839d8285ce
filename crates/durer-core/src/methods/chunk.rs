//! Many solutions side by side, each as the integers of its blank cells.

enum Numbers {
    Integers(Vec<i64>),
    /// A kernel's values are few, so each takes a byte: its index in `values`.
    Ranks {
        ranks: Vec<u8>,
        values: Vec<i64>,
    },
}

pub(crate) struct Chunk {
    numbers: Numbers,
    variables: usize,
    len: usize,
}

impl Chunk {
    pub(super) fn of_ranks(ranks: Vec<u8>, values: Vec<i64>, variables: usize) -> Self {
        Self {
            variables,
            len: ranks.len() / variables,
            numbers: Numbers::Ranks { ranks, values },
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Makes `solution` the one at an index.
    #[inline]
    pub(crate) fn read(&self, index: usize, solution: &mut Vec<i64>) {
        let places = index * self.variables..(index + 1) * self.variables;
        solution.clear();
        match &self.numbers {
            Numbers::Integers(integers) => solution.extend(&integers[places]),
            Numbers::Ranks { ranks, values } => {
                solution.extend(ranks[places].iter().map(|&rank| values[usize::from(rank)]));
            }
        }
    }

    pub(crate) fn solution(&self, index: usize) -> Vec<i64> {
        let mut solution = Vec::new();
        self.read(index, &mut solution);
        solution
    }

    pub(crate) fn solutions(&self) -> impl Iterator<Item = Vec<i64>> {
        (0..self.len).map(|index| self.solution(index))
    }
}

impl<S: AsRef<[i64]>> FromIterator<S> for Chunk {
    fn from_iter<I: IntoIterator<Item = S>>(solutions: I) -> Self {
        let (mut integers, mut len) = (Vec::new(), 0);
        for solution in solutions {
            integers.extend(solution.as_ref());
            len += 1;
        }
        Self {
            variables: integers.len() / len.max(1),
            numbers: Numbers::Integers(integers),
            len,
        }
    }
}
