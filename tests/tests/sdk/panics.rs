//! No verdict rests on a game's or a modifier's panic.

use std::ffi::CStr;

use ludogen_core::evolve::Workers;
use ludogen_core::ground::{Code, Error, Grid, Parts};
use ludogen_core::job::{Checkpoint, Job, Order, Pack, Player, Registry, Request};
use ludogen_sdk::abi::LudoChange;
use ludogen_sdk::{Entry, Modifier, Named, Status, Table};
use ludogen_tests::jobs::{Threads, block, make, parts, verify, written};

use crate::misuse::CORRIDOR;
use crate::walker::*;

/// Only a long stride, or a ghost, gets past the wall.
const WALLED: &[u8] = b"########S.#.X########";

fn level(name: &str, tiles: &[u8]) -> Vec<u8> {
    parts(|out| {
        out.text("game", "test.walker")?;
        out.grid(name, Grid::new(7, tiles))
    })
    .unwrap()
}

/// How `solve` fails, having given no verdict that the level cannot be won.
fn failure(registry: &Registry<'_>, settings: &str) -> Error {
    let (given, settings) = (
        level("rows", CORRIDOR),
        format!("game=test.walker\n{settings}"),
    );
    let order =
        Order::Make(Request::new("solve", 0, &settings).given(Parts::read(&given).unwrap()));
    let mut block = block(registry, &order, 1).unwrap();
    let mut job = Job::new(registry, &order, 1, &mut block).unwrap();
    let failure = job.step(u64::MAX, None).unwrap_err();
    assert_eq!(job.step(1, None).as_ref(), Err(&failure));
    let mut texts = job.results().iter().filter_map(|part| part.text());
    assert!(!texts.any(|text| ["unsolvable", "not_found"].contains(&text)));
    failure
}

#[test]
fn a_panic_in_any_function_of_a_game_ends_the_job_with_its_message() {
    for (registry, function) in [
        (registry::<STEP>(), "step"),
        (registry::<START>(), "start"),
        (registry::<BODY>(), "body"),
        (registry::<IS_LEGAL>(), "IS_LEGAL"),
        (registry::<COARSE_KEY>(), "COARSE_KEY"),
    ] {
        let failure = failure(&registry, "mechanic=ghost:flip");
        assert_eq!(failure.code(), Code::Panic);
        assert_eq!(
            failure.message(),
            format!("`test.walker`: `{function}` panicked: out of cheese")
        );
    }
}

#[test]
fn a_panic_with_no_mechanic_or_under_the_users_own_ends_mining_and_design() {
    let (step, stride) = (registry::<STEP>(), registry::<LONG_STRIDE>());
    for (registry, recipe, settings) in [
        (&step, "mine", ""),
        (&step, "puzzle", "mechanic=none"),
        (&stride, "puzzle", "mechanic=stride:double"),
    ] {
        let settings = format!("game=test.walker\n{settings}");
        let failure = make(registry, Request::new(recipe, 1, &settings)).unwrap_err();
        assert_eq!(failure.code(), Code::Panic, "{failure}");
    }
}

/// Makes a pack a few frames at a time, on two threads, resuming it from a checkpoint now and then.
fn in_pieces(registry: &Registry<'_>, request: Request<'_>) -> Vec<u8> {
    let mut saved: Option<Vec<u8>> = None;
    for slices in (0..).map(|round| 20 << round) {
        let resumed = saved
            .as_deref()
            .map(|bytes| Checkpoint::read(bytes).unwrap());
        let order = resumed.map_or(Order::Make(request), Order::Resume);
        let mut block = block(registry, &order, 2).unwrap();
        let mut job = Job::new(registry, &order, 2, &mut block).unwrap();
        if (0..slices).any(|_| job.step(500, Some(&Threads as &dyn Workers)).unwrap()) {
            return written(|out| job.write_pack(out)).unwrap();
        }
        saved = Some(written(|out| job.write_checkpoint(out)).unwrap());
    }
    unreachable!()
}

#[test]
fn a_mined_mechanic_under_which_the_game_panics_is_dropped_with_a_note() {
    let given = level("levels/0/rows", WALLED);
    let request = Request::new("mine", 1, "game=test.walker").given(Parts::read(&given).unwrap());
    let mined = |pack: &[u8]| {
        let entries = Pack::read(pack).unwrap().parts().groups("mechanics");
        let fields = entries.map(|entry| entry.text("mechanic").unwrap().split(':').next());
        fields.flatten().map(String::from).collect::<Vec<_>>()
    };
    assert!(mined(&make(&registry::<SOUND>(), request).unwrap()).contains(&"stride".into()));

    let registry = registry::<LONG_STRIDE>();
    let pack = make(&registry, request).unwrap();
    assert!(mined(&pack).iter().all(|field| field == "ghost"));
    let note = Pack::read(&pack).unwrap().parts().text("dropped/0/note");
    assert!(note.unwrap().contains("`stride:"), "{note:?}");
    assert_eq!(verify(&registry, &pack), Ok(()));
    assert_eq!(in_pieces(&registry, request), pack);

    let mut only_stride = request;
    only_stride.settings = "game=test.walker\nfields=stride";
    let failure = make(&registry, only_stride).unwrap_err();
    assert!(failure.message().contains("dropped, because"), "{failure}");
}

#[test]
fn a_mined_mechanic_that_first_panics_in_level_design_loses_its_world() {
    let registry = registry::<WIDE_GHOST>();
    let mut notes = 0;
    for seed in 0..4 {
        let request = Request::new("puzzle", seed, "game=test.walker\nworlds=1\nlevels=1");
        let pack = make(&registry, request).unwrap();
        let results = Pack::read(&pack).unwrap().parts();
        assert!(
            results
                .text("levels/0/mechanic")
                .unwrap()
                .starts_with("stride:")
        );
        assert_eq!(verify(&registry, &pack), Ok(()));
        if let Some(note) = results.text("dropped/0/note") {
            assert!(note.contains("`ghost:"), "{note}");
            assert_eq!(in_pieces(&registry, request), pack);
            notes += 1;
        }
    }
    assert!(notes > 0);
}

/// Adds one to a field, or if `ALWAYS` panics. Undoing it panics too.
struct Brittle<const ALWAYS: bool>;

impl<const ALWAYS: bool> Named for Brittle<ALWAYS> {
    const ID: &'static CStr = if ALWAYS {
        c"test.broken"
    } else {
        c"test.brittle"
    };
    const HELP: &'static CStr = c"";
}

impl<const ALWAYS: bool> Modifier for Brittle<ALWAYS> {
    const PHRASE: &'static CStr = c"grows";
    const INVERT: Option<fn(&LudoChange) -> f64> = Some(|_| panic!("out of cheese"));

    fn apply(change: &LudoChange) -> f64 {
        assert!(!ALWAYS, "out of cheese");
        change.value + 1.0
    }
}

#[test]
fn a_modifiers_panic_is_treated_as_a_games() {
    static TABLE: Table = Table::new(c"brittle").modifiers(&[
        Entry::modifier::<Brittle<true>>(),
        Entry::modifier::<Brittle<false>>(),
    ]);
    let mut registry = registry::<SOUND>();
    ludogen_ffi::plugins::add(TABLE.plugin(), &mut registry).unwrap();
    let given = parts(|out| out.grid("rows", Grid::new(7, WALLED))).unwrap();
    let request = Request::new("solve", 0, "mechanic=vy:test.brittle");
    let failure = make(&registry, request.given(Parts::read(&given).unwrap())).unwrap_err();
    assert_eq!(
        failure.message(),
        "`test.brittle`: `INVERT` panicked: out of cheese"
    );

    let given = level("levels/0/rows", WALLED);
    let settings = "game=test.walker\nmodifiers=double,test.broken";
    let request = Request::new("mine", 1, settings).given(Parts::read(&given).unwrap());
    let pack = make(&registry, request).unwrap();
    let note = Pack::read(&pack).unwrap().parts().text("dropped/0/note");
    assert!(
        note.unwrap().contains("`test.broken`: `apply` panicked"),
        "{note:?}"
    );
}

#[test]
fn a_watched_player_tells_a_panic_from_a_loss() {
    let (registry, given) = (registry::<STEP>(), level("rows", CORRIDOR));
    let (library, stage) = (registry.library(), Parts::read(&given).unwrap());
    let mut block = vec![0; Player::bytes_needed(library, stage).unwrap() / 8];
    let mut player = Player::new(library, stage, &mut block).unwrap();
    let mut right = || player.watch(|player| player.step(2, false));
    assert_eq!(
        [right(), right()],
        [Ok(Status::Playing), Ok(Status::Playing)]
    );
    assert!(right().unwrap_err().message().ends_with("out of cheese"));
}
