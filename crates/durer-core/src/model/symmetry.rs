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

/// The least of the grid's eight images.
pub(crate) fn least_image<T: Copy + Ord>(order: usize, grid: &[T]) -> Vec<T> {
    let least = Symmetry::all()
        .min_by(|one, other| one.image(order, grid).cmp(other.image(order, grid)))
        .expect("there are eight symmetries");
    least.image(order, grid).collect()
}
