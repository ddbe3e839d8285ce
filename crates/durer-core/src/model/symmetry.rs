//! The eight rotations and reflections of a square.

/// A rotation or reflection: transpose or not, then flip the rows and the columns or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// One member of each conjugacy class but the identity's, with the size of the class.
    pub(crate) const CLASSES: [(Self, u32); 4] =
        [(Self(1), 2), (Self(3), 1), (Self(4), 2), (Self(5), 2)];

    /// All eight, the identity first.
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..8).map(Self)
    }

    /// The cell whose value moves to `cell`.
    #[inline]
    pub(crate) fn source(self, order: usize, cell: usize) -> usize {
        let (row, column) = (cell / order, cell % order);
        let (row, column) = if self.0 & 4 == 0 {
            (row, column)
        } else {
            (column, row)
        };
        let flip = |bit: u8, index: usize| {
            if self.0 & bit == 0 {
                index
            } else {
                order - 1 - index
            }
        };
        flip(2, row) * order + flip(1, column)
    }

    pub(crate) fn image<T: Copy>(self, order: usize, grid: &[T]) -> impl Iterator<Item = T> {
        (0..grid.len()).map(move |cell| grid[self.source(order, cell)])
    }
}

/// Whether no image of the grid comes before it in reading order: Frénicle's form.
pub(crate) fn is_least<T: Copy + Ord>(order: usize, grid: &[T]) -> bool {
    Symmetry::all()
        .skip(1)
        .all(|symmetry| symmetry.image(order, grid).ge(grid.iter().copied()))
}

/// The least of the grid's eight images.
pub(crate) fn least_image<T: Copy + Ord>(order: usize, grid: &[T]) -> Vec<T> {
    let least =
        Symmetry::all().min_by(|one, other| one.image(order, grid).cmp(other.image(order, grid)));
    least.unwrap_or(Symmetry(0)).image(order, grid).collect()
}
