//! The recipe `tiny`, held to searches that share no code with it.

use ludogen_core::catalog::registry;
use ludogen_core::ground::{Code, Parts};
use ludogen_core::job::{Pack, Registry, Request, stages};
use ludogen_tests::jobs::verify;
use ludogen_tests::levels::{audit, metric, rows_of};
use ludogen_tests::native::with_studio_game;
use ludogen_tests::plain::{Mechanic, Plain};
use ludogen_tests::promises::assert_kept;
use ludogen_tests::studio::{is_won_without_dash, run};

fn made(registry: &Registry<'_>, seed: u64, settings: &str) -> Vec<u8> {
    let pack = run(registry, ("tiny", seed), settings, None).pack;
    let pack = pack.unwrap_or_else(|error| panic!("{settings}, seed {seed}: {error}"));
    assert_eq!(verify(registry, &pack), Ok(()));
    pack
}

fn level(pack: &[u8]) -> Parts<'_> {
    stages(Pack::read(pack).unwrap().parts()).next().unwrap()
}

#[test]
fn a_level_needs_its_mechanic_by_a_plain_search_of_every_state() {
    for mechanic in [Mechanic::Invert, Mechanic::HighJump, Mechanic::Teleport] {
        for seed in 1..=4 {
            let pack = made(&registry(), seed, &format!("mechanic={}", mechanic.text()));
            audit(level(&pack), Some(mechanic));
            assert!(metric(level(&pack), "actions") >= 4.0);
            let proved = level(&pack).text("proved").unwrap();
            assert!(proved.ends_with("did not look inside walls."), "{proved}");
        }
    }
}

#[test]
fn a_plain_level_has_no_trap_by_a_plain_search_of_every_state() {
    for seed in 1..=6 {
        let pack = made(&registry(), seed, "width=20");
        let rows = rows_of(level(&pack));
        audit(level(&pack), None);
        let traps = Plain::new(&rows, None).traps(2_000_000);
        assert_eq!(traps.map(|traps| traps.len()), Some(0), "{rows}");
    }
}

#[test]
fn a_studios_room_needs_its_dash_and_its_job_fits_a_small_board() {
    let registry = with_studio_game("summit", &[]);
    let settings = "game=studio.summit requires=dash";
    for seed in 1..=2 {
        let rows = rows_of(level(&made(&registry, seed, settings)));
        assert_eq!(is_won_without_dash(&rows), Some(false), "{rows}");
    }
    assert!(run(&registry, ("tiny", 1), settings, None).bytes <= 42 << 10);
}

#[test]
fn games_seen_from_above_and_described_games_get_levels_that_differ() {
    let registry = with_studio_game("crypt", &[]);
    for settings in ["game=studio.crypt", "game=custom width=30 height=20"] {
        let [first, second] = [1, 2].map(|seed| rows_of(level(&made(&registry, seed, settings))));
        assert_ne!(first, second);
    }
}

#[test]
fn the_pack_does_not_depend_on_slices_workers_or_checkpoints() {
    let request = Request::new("tiny", 3, "mechanic=jump_speed:add:100");
    assert_kept(&registry(), request, 6000);
}

#[test]
fn every_size_ends_in_a_level_or_in_a_reason() {
    for (width, height) in [(12, 8), (12, 64), (64, 8), (13, 9), (64, 64)] {
        for need in [
            "mechanic=none",
            "mechanic=gravity_y:negate",
            "requires=jump",
        ] {
            let settings = format!("width={width} height={height} {need} attempts=12");
            match run(&registry(), ("tiny", 1), &settings, None).pack {
                Ok(pack) => assert_eq!(verify(&registry(), &pack), Ok(())),
                Err(error) => assert!(error.message().contains(", the sketch "), "{error}"),
            }
        }
    }
}

#[test]
fn requiring_a_move_that_is_switched_off_is_refused_here_and_by_puzzle() {
    for recipe in ["tiny", "puzzle"] {
        let done = run(&registry(), (recipe, 1), "game=custom requires=dash", None);
        let error = done.pack.unwrap_err();
        assert!(error.message().contains("`dash`, but no move"), "{error}");
        assert_eq!(done.work, 0);
    }
}

#[test]
fn what_it_cannot_do_is_refused_by_name() {
    let registry = with_studio_game("sokoban", &[]);
    let kept = Some(("keep", "######\n#S??X#\n######\n"));
    for (settings, given, code, words) in [
        (
            "mechanic=gravity_y:negate requires=jump",
            None,
            Code::BadValue,
            "or one button",
        ),
        ("requires=dash", None, Code::UnknownName, "`dash`"),
        ("game=studio.sokoban", None, Code::BadValue, "an exit tile"),
        ("width=20", kept, Code::BadPart, "`keep`"),
        (
            "max_states=64 attempts=5",
            None,
            Code::NothingFound,
            "raise `max_states`",
        ),
    ] {
        let error = run(&registry, ("tiny", 1), settings, given)
            .pack
            .unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(error.message().contains(words), "{error}");
    }
}
