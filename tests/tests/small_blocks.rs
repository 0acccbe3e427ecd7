//! Firmware has static memory, so `preset=small` may never need a larger block than it did.

use ludogen_core::catalog;
use ludogen_core::ground::Parts;
use ludogen_core::job::{Job, Order, Request};
use ludogen_core::play::Tiles;
use ludogen_tests::levels::level_part;

/// What release 0.1 needed, on a 64-bit machine.
const BLOCKS: [(&str, &str, usize); 9] = [
    ("puzzle", "", 102_912),
    ("puzzle", "mechanic=gravity_y:negate", 81_808),
    ("puzzle", "mechanic=none", 81_792),
    ("mine", "", 101_560),
    ("solve", "mechanic=gravity_y:negate", 99_816),
    ("lander", "", 40_456),
    ("metroidvania", "", 988_000),
    ("maze", "", 79_544),
    ("arcade", "", 46_496),
];
/// The size of a `Job` itself then. The C ABI keeps it in the block too.
const JOB_BYTES: usize = 976;

#[test]
fn no_small_preset_needs_more_than_in_release_0_1() {
    let rows = format!("S..........X\n{}", "............\n".repeat(9));
    let level = level_part("rows", &rows, Tiles::Whole);
    let excess = |(recipe, settings, bytes): (&'static str, &'static str, usize)| {
        let small = format!("preset=small\n{settings}");
        let given = Parts::read(if recipe == "solve" { &level } else { &[] }).unwrap();
        let order = Order::Make(Request::new(recipe, 1, &small).given(given));
        let needed = Job::bytes_needed(&catalog::registry(), &order, 1).unwrap();
        let over = (needed + size_of::<Job<'_>>()).saturating_sub(bytes + JOB_BYTES);
        (over > 0).then_some((recipe, settings, over))
    };
    assert_eq!(
        BLOCKS.into_iter().filter_map(excess).collect::<Vec<_>>(),
        []
    );
}
