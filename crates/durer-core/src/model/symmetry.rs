//! The eight rotations and reflections of a square.

/// A rotation or reflection: transpose or not, then flip the rows and the columns or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

/// Symmetries that are alike but for the direction of their axis or their turn.
pub(crate) struct SymmetryClass {
    pub member: Symmetry,
    pub size: u32,
}

const FLIP_COLUMNS: u8 = 1;
const FLIP_ROWS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Symmetry {
    /// How many there are.
    pub(crate) const COUNT: usize = 8;

    const MIRROR: Self = Self(FLIP_COLUMNS);
    const HALF_TURN: Self = Self(FLIP_ROWS | FLIP_COLUMNS);
    const DIAGONAL_MIRROR: Self = Self(TRANSPOSE);
    const QUARTER_TURN: Self = Self(TRANSPOSE | FLIP_COLUMNS);

    /// The conjugacy classes, but for the identity's.
    pub(crate) const CLASSES: [SymmetryClass; 4] = [
        SymmetryClass {
            member: Self::MIRROR,
            size: 2,
        },
        SymmetryClass {
            member: Self::HALF_TURN,
            size: 1,
        },
        SymmetryClass {
            member: Self::DIAGONAL_MIRROR,
            size: 2,
        },
        SymmetryClass {
            member: Self::QUARTER_TURN,
            size: 2,
        },
    ];

    /// All eight, the identity first.
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The cell whose value moves to `cell`.
    #[inline]
    pub(crate) fn source(self, order: usize, cell: usize) -> usize {
        let (mut row, mut column) = (cell / order, cell % order);
        if self.0 & TRANSPOSE != 0 {
            std::mem::swap(&mut row, &mut column);
        }
        if self.0 & FLIP_ROWS != 0 {
            row = order - 1 - row;
        }
        if self.0 & FLIP_COLUMNS != 0 {
            column = order - 1 - column;
        }
        row * order + column
    }

    /// Each cell's [source](Self::source).
    pub(crate) fn sources(self, order: usize) -> Vec<usize> {
        (0..order * order)
            .map(|cell| self.source(order, cell))
            .collect()
    }

    /// The grid after the rotation or reflection, in reading order.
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

/// Where a grid keeps the six values that show whether it is in Frénicle's form, if they differ.
#[derive(Clone, Copy)]
pub(crate) struct DecidingCells {
    top_left: usize,
    other_corners: [usize; 3],
    /// The neighbours of the top left corner.
    right: usize,
    below: usize,
}

impl DecidingCells {
    /// `place` tells where the grid keeps a cell's value. The order must be at least 2.
    pub(crate) fn new(order: usize, place: impl Fn(usize) -> usize) -> Self {
        let cells = order * order;
        Self {
            top_left: place(0),
            other_corners: [order - 1, cells - order, cells - 1].map(&place),
            right: place(1),
            below: place(order),
        }
    }

    #[inline]
    pub(crate) fn show_least(&self, grid: &[i64]) -> bool {
        let [one, two, three] = self.other_corners.map(|corner| grid[corner]);
        (grid[self.top_left] < one.min(two).min(three)) & (grid[self.right] < grid[self.below])
    }
}

/// The least of the grid's eight images.
pub(crate) fn least_image<T: Copy + Ord>(order: usize, grid: &[T]) -> Vec<T> {
    let least = Symmetry::all()
        .min_by(|one, other| one.image(order, grid).cmp(other.image(order, grid)))
        .expect("there are eight symmetries");
    least.image(order, grid).collect()
}
