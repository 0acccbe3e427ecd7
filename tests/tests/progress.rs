//! A job's progress moves with every slice, and no slice runs long.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Job, Order, Pack, Progress, Registry, Request};
use ludogen_tests::samples::{self, REGISTRY};
use ludogen_tests::{jobs, native};

const SLICE: u64 = 20_000;
/// A studio's game does ten times as much in a second.
const MOST_BETWEEN: u64 = 500_000;

/// The progress after each slice, until the job ends or has done so much work.
fn watch(registry: &Registry<'_>, order: Order<'_>, work: u64) -> Vec<Progress> {
    let mut block = jobs::block(registry, &order, 1).unwrap();
    let mut job = Job::new(registry, &order, 1, &mut block).unwrap();
    let mut seen = vec![job.progress()];
    while job.work() < work && !job.step(SLICE, None).unwrap() {
        let (before, now) = (seen[seen.len() - 1], job.progress());
        let between = now.work - before.work;
        assert!(
            (1..=MOST_BETWEEN).contains(&between),
            "{before:?}, then {now:?}"
        );
        assert!(
            !now.phase.is_empty() && now.section <= now.sections,
            "{now:?}"
        );
        assert_eq!(
            (now.work, now.attempt == 0),
            (job.work(), now.activity.is_empty())
        );
        seen.push(now);
    }
    seen
}

fn level(registry: &Registry<'_>, settings: &str, work: u64) -> Vec<Progress> {
    let settings = format!("levels=1 mechanic=none {settings}").replace(' ', "\n");
    watch(
        registry,
        Order::Make(Request::new("puzzle", 1, &settings)),
        work,
    )
}

#[test]
fn it_moves_in_every_recipe_and_in_verifying() {
    for recipe in samples::recipes() {
        let (settings, given) = samples::small(recipe);
        let request = Request::new(recipe, 1, settings).given(Parts::read(&given).unwrap());
        watch(&REGISTRY, Order::Make(request), u64::MAX);
        let pack = jobs::make(&REGISTRY, request).unwrap();
        watch(
            &REGISTRY,
            Order::Verify(Pack::read(&pack).unwrap()),
            u64::MAX,
        );
    }
}

#[test]
fn a_long_level_counts_its_sections_and_says_when_it_checks() {
    let seen = level(&REGISTRY, "width=120 height=12", u64::MAX);
    let mut sections: Vec<_> = seen.iter().map(|now| now.section).collect();
    sections.dedup();
    let count = seen[0].sections;
    assert!(
        count > 1 && sections.ends_with(&Vec::from_iter(1..=count)),
        "{sections:?}"
    );
    assert!(
        seen.iter()
            .all(|now| (now.done, now.total) == (0, 1) && now.attempt >= 1)
    );
    for activity in ["evolving", "checking"] {
        assert!(
            seen.iter().any(|now| now.activity == activity),
            "{activity}"
        );
    }
}

#[test]
fn it_moves_inside_one_generation_of_a_huge_level_or_a_studios_game() {
    let summit = "game=studio.summit width=40 height=23 requires=dash";
    for seen in [
        level(&REGISTRY, "width=100 height=100", 20_000_000),
        level(&native::with_studio_game("summit", &[]), summit, 10_000_000),
    ] {
        let in_first = seen.iter().filter(|now| now.generation == 0);
        assert!(in_first.count() > 5);
    }
}

#[test]
fn attempts_are_counted() {
    let settings = "levels=1\nmechanic=none\nwidth=10\nheight=8\nactions=60\nattempts=3";
    let order = Order::Make(Request::new("puzzle", 1, settings));
    let mut block = jobs::block(&REGISTRY, &order, 1).unwrap();
    let mut job = Job::new(&REGISTRY, &order, 1, &mut block).unwrap();
    let mut attempts = Vec::new();
    while job.step(1000, None) == Ok(false) {
        attempts.push(job.progress().attempt);
    }
    attempts.dedup();
    assert_eq!(attempts, [1, 2, 3]);
}
