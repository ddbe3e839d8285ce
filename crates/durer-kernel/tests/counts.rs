//! Every instruction set gives the known counts. It needs only this crate, so `.ci/neon` can
//! build it quickly for another processor.

use durer_kernel::{InstructionSet, LineKernel, Square};

fn assert_count(order: usize, mut unused: Vec<i64>, given: &[(usize, i64)], expected: u128) {
    let mut clues = vec![None; order * order];
    for &(cell, value) in given {
        clues[cell] = Some(value);
        unused.retain(|&other| other != value);
    }
    let square = Square {
        order,
        clues,
        unused,
        has_diagonals: true,
    };
    let kernel = LineKernel::new(&square).unwrap();
    for instructions in InstructionSet::all() {
        let mut counter = kernel.counter_in(instructions);
        let units = (0..kernel.units()).map(|unit| counter.count(kernel.unit(unit)).squares);
        assert_eq!(units.sum::<u128>(), expected, "{instructions:?}");
    }
}

/// H. White's count for this centre is 4,365,792, up to rotation and reflection.
#[test]
fn order_5_with_the_least_value_in_the_centre() {
    assert_count(5, Vec::from_iter(0..25), &[(12, 0)], 8 * 4_365_792);
}

/// These need words of 16 and of 64 bits. A plain search gives the same total for each.
#[test]
fn order_5_with_clues_and_wide_gaps() {
    for gap in [300, 1 << 40] {
        let pool = Vec::from_iter((0..25).map(|rank| gap * (rank / 5) + rank % 5));
        assert_count(5, pool, &[(2, 0), (11, gap + 2), (24, 4 * gap + 3)], 1376);
    }
}

#[test]
fn a_sparse_pool_of_order_6() {
    let pool = [
        1, 72, 122, 197, 226, 309, 349, 359, 399, 420, 472, 476, 477, 493, 507, 519, 520, 533, 548,
        564, 584, 603, 639, 650, 671, 714, 720, 721, 737, 805, 868, 875, 920, 1017, 1039, 1070,
    ];
    assert_count(6, pool.map(|value| value - 1).to_vec(), &[], 1536);
}
