//! Lists: whole, in order, at random and by pages, on any number of threads.

use std::collections::{HashMap, HashSet};

use durer_core::*;

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(job)
}

fn empty(order: usize, kinds: &[Kind]) -> Puzzle {
    let mut rules = Rules::default();
    rules.kinds = kinds.to_vec();
    Puzzle::empty(order, rules).unwrap()
}

fn first(puzzle: &Puzzle, listing: Listing, control: &Control, limit: usize) -> Vec<Vec<Value>> {
    solutions(puzzle, listing, control)
        .unwrap()
        .take(limit)
        .collect()
}

fn sorted_by_a_level(puzzle: &Puzzle, distinct: bool, limit: usize) -> Vec<Vec<Value>> {
    let listing = Listing::default().sorted(true).distinct(distinct);
    first(
        puzzle,
        listing,
        &Control::default().strategy(Strategy::Support),
        limit,
    )
}

/// Different grids, of which some all through the list are checked.
fn assert_sound(puzzle: &Puzzle, grids: &[Vec<Value>]) {
    assert_eq!(grids.iter().collect::<HashSet<_>>().len(), grids.len());
    for grid in grids.iter().step_by(1 + grids.len() / 997) {
        assert!(check(puzzle, grid).unwrap().is_valid(), "{grid:?}");
    }
}

fn bytes(grid: &[Value], text: &mut Vec<u8>) {
    text.extend(grid.iter().map(|value| value.numerator() as u8));
}

#[test]
fn pages_hold_what_the_iterator_gives_on_any_number_of_threads() {
    let any = Listing::default();
    for (puzzle, listing, limit) in [
        (empty(4, &[]), any, usize::MAX),
        (empty(4, &[Kind::Semi]), any.distinct(true), usize::MAX),
        (empty(5, &[]), any, 100_000),
        (empty(5, &[]), any.distinct(true), 50_000),
        (empty(5, &[]), any.sorted(true), 20_000),
        (empty(6, &[]), any, 100_000),
        (empty(7, &[]), any.distinct(true), 10_000),
        (empty(5, &[Kind::Associative]), any.random(true), 2000),
        (empty(7, &[Kind::Associative]), any.random(true), 10),
    ] {
        let control = Control::default();
        let grids = on_threads(1, || first(&puzzle, listing, &control, limit));
        assert_sound(&puzzle, &grids);
        let mut expected = Vec::new();
        for grid in &grids {
            bytes(grid, &mut expected);
        }
        let mut text = on_threads(3, || {
            let mut list = solutions(&puzzle, listing, &control).unwrap();
            let mut text = Vec::new();
            bytes(&list.next().unwrap(), &mut text);
            while text.len() / grids[0].len() < limit
                && let Some(pages) = list.next_pages(&bytes)
            {
                text.extend(pages.iter().flat_map(Page::text));
            }
            text
        });
        text.truncate(limit.saturating_mul(grids[0].len()));
        assert!(
            text == expected,
            "{listing:?} of {:?}",
            puzzle.shape().order()
        );
    }
}

#[test]
fn a_list_by_symmetry_is_whole() {
    for kinds in [&[][..], &[Kind::Pandiagonal], &[Kind::Associative]] {
        for distinct in [false, true] {
            let puzzle = empty(4, kinds);
            let listing = Listing::default().distinct(distinct);
            let mut grids = first(&puzzle, listing, &Control::default(), usize::MAX);
            grids.sort();
            assert_eq!(grids, sorted_by_a_level(&puzzle, distinct, usize::MAX));
        }
    }
    // Its group is too large to write out, so a subgroup serves.
    let puzzle = empty(8, &[Kind::MostPerfect]);
    let classes = solutions(
        &puzzle,
        Listing::default().distinct(true),
        &Control::default(),
    );
    assert_eq!(classes.unwrap().collect::<HashSet<_>>().len(), 368_640);
}

/// The quickest trees to the end of these have no solution for a long way from their beginning.
#[test]
fn a_long_list_starts_where_there_are_solutions() {
    let mut two_clues = [0; 36];
    (two_clues[10], two_clues[33]) = (17, 11);
    for puzzle in [
        Puzzle::empty(5, Rules::default().values(1..=100)).unwrap(),
        Puzzle::normal(&two_clues).unwrap(),
        empty(12, &[Kind::MostPerfect]),
    ] {
        let control = Control::default();
        let mut list = solutions(&puzzle, Listing::default(), &control).unwrap();
        assert!(check(&puzzle, &list.next().unwrap()).unwrap().is_valid());
        assert!(list.report().nodes < 1_000_000, "{puzzle:?}");
    }
}

#[test]
fn blocks_give_the_order_of_a_search_in_reading_order() {
    let listing = Listing::default().sorted(true).distinct(true);
    let puzzle = empty(5, &[]);
    let grids = first(&puzzle, listing, &Control::default(), 60_000);
    assert!(grids.is_sorted_by(|one, next| one < next));
    assert_eq!(grids[..300], sorted_by_a_level(&puzzle, true, 300));

    // Every square with the first three cells of the first is there.
    let mut clues = vec![None; 25];
    for cell in 0..3 {
        clues[cell] = Some(grids[0][cell]);
    }
    let start = Puzzle::new(Shape::square(5).unwrap(), clues, Rules::default()).unwrap();
    let all = first(&start, Listing::default(), &Control::default(), usize::MAX);
    let listed = grids.iter().filter(|grid| grid[..3] == grids[0][..3]);
    assert_eq!(listed.count(), all.len());
}

#[test]
fn a_random_list_that_goes_on_gives_each_solution_once() {
    let repeats = Puzzle::empty(4, Rules::default().values(0..=1).repeats(true)).unwrap();
    let one_clue = "? 3 ? ? / ? ? ? ? / ? ? ? ? / ? ? ? ?".parse().unwrap();
    for puzzle in [
        empty(1, &[]),
        empty(4, &[]),
        empty(4, &[Kind::MostPerfect]),
        repeats,
        one_clue,
    ] {
        for distinct in [false, puzzle.is_blank()] {
            let listing = Listing::default().random(true).distinct(distinct);
            let mut grids = first(&puzzle, listing, &Control::default(), usize::MAX);
            grids.sort();
            assert_eq!(grids, sorted_by_a_level(&puzzle, distinct, usize::MAX));
        }
    }
}

#[test]
fn the_first_draw_is_uniform_over_the_seeds() {
    const DRAWS_EACH: f64 = 10.0;
    let two_clues: Puzzle = "1 ? ? ? / ? ? ? ? / ? ? ? ? / ? ? ? 4".parse().unwrap();
    let all = sorted_by_a_level(&two_clues, false, usize::MAX);
    let mut times: HashMap<Vec<Value>, f64> = HashMap::new();
    for seed in 0..DRAWS_EACH as u64 * all.len() as u64 {
        let control = Control::default().seed(seed);
        let grid = first(&two_clues, Listing::default().random(true), &control, 1).remove(0);
        *times.entry(grid).or_default() += 1.0;
    }
    let miss = |grid| (times.get(grid).unwrap_or(&0.0) - DRAWS_EACH).powi(2) / DRAWS_EACH;
    let chi_squared: f64 = all.iter().map(miss).sum();
    assert!(
        all.len() > 15 && chi_squared < 2.0 * all.len() as f64,
        "{chi_squared}"
    );
}

#[test]
fn every_way_to_draw_gives_different_solutions() {
    let repeats = Puzzle::empty(7, Rules::default().values(0..=1).repeats(true)).unwrap();
    let mut ring = [0; 36];
    ring[..2].copy_from_slice(&[1, 35]);
    let concentric = Rules::default().kind(Kind::Concentric);
    let ring = Puzzle::normal(&ring)
        .unwrap()
        .with_rules(concentric)
        .unwrap();
    for (puzzle, method) in [
        (repeats, "tables"),
        (ring, "tables"),
        (empty(8, &[Kind::Franklin]), "plan"),
        (empty(12, &[Kind::MostPerfect]), "reversible-squares"),
        (empty(6, &[]), "draws"),
        (empty(40, &[]), "draws"),
    ] {
        let control = Control::default();
        let mut list = solutions(&puzzle, Listing::default().random(true), &control).unwrap();
        let grids: Vec<_> = list.by_ref().take(12).collect();
        assert_eq!((grids.len(), list.report().algorithm.name()), (12, method));
        assert_sound(&puzzle, &grids);
    }
}

#[test]
fn most_perfect_squares_with_clues_agree_with_the_search() {
    let family = empty(8, &[Kind::MostPerfect]);
    let random = Listing::default().random(true);
    let squares = first(&family, random, &Control::default(), 12);
    for (kept, square) in (3..).zip(&squares) {
        let mut clues = vec![None; 64];
        for cell in (0..kept).map(|clue| (clue * 19 + kept) % 64) {
            // Some puzzles take a clue from another square, and may have no solution.
            let source = if kept % 4 == 0 && cell == kept {
                &squares[0]
            } else {
                square
            };
            clues[cell] = Some(source[cell]);
        }
        let puzzle = Puzzle::new(family.shape().clone(), clues, family.rules().clone()).unwrap();
        let mut searched = first(&puzzle, Listing::default(), &Control::default(), usize::MAX);
        let counted = count(&puzzle, &Control::default()).unwrap().outcome;
        assert_eq!(counted.total(), Some(&(searched.len() as u64).into()));
        let mut drawn = first(&puzzle, random, &Control::default(), usize::MAX);
        drawn.sort();
        searched.sort();
        assert_eq!(drawn, searched);
    }
}

#[test]
fn a_list_goes_on_past_the_images_of_a_constructed_square() {
    use durer_core::Kind::{Associative, Concentric, Franklin, MostPerfect, Pandiagonal};
    for (order, kinds) in [
        (8, &[Pandiagonal][..]),
        (12, &[MostPerfect]),
        (15, &[Pandiagonal, Associative]),
        (16, &[Pandiagonal, Associative]),
        (16, &[Franklin]),
        (14, &[Concentric]),
    ] {
        let mut rules = Rules::default();
        rules.kinds = kinds.to_vec();
        let puzzle = Puzzle::empty(order, rules).unwrap();
        for random in [false, true] {
            let listing = Listing::default().random(random);
            let list = solutions(&puzzle, listing, &Control::default()).unwrap();
            let grids: std::collections::HashSet<Vec<Value>> = list.take(24).collect();
            assert_eq!(grids.len(), 24, "{order} {kinds:?}");
            assert!(
                grids
                    .iter()
                    .all(|grid| check(&puzzle, grid).unwrap().is_valid())
            );
        }
    }
}
