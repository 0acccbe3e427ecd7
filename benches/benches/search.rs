//! Figures for the search on a studio's games, and for traps and scale. Name sections to run only
//! those: `map`, `rooms`, `traps`, `scale`, and the long one, `sound`.

use ludogen_benches::{sweep, timed, wanted};
use ludogen_core::catalog;
use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Registry};
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{studio_room, with_studio_game};
use ludogen_tests::plain::{Mechanic, Plain};
use ludogen_tests::studio::{is_won_without_dash, run};

const ROOM: &str = "game=studio.summit levels=1 requires=dash width=40 height=23";
/// Release 0.1's search is stopped after this much work.
const PATIENCE: u64 = 200_000_000;

fn parts(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).expect("it reads").parts()
}

fn level(pack: &[u8]) -> Parts<'_> {
    parts(pack).groups("levels").next().expect("it has a level")
}

/// Both searches on the same questions.
fn map(summit: &Registry<'_>) {
    println!(
        "Summit, by the search by novelty and by release 0.1's: verdicts, millions of steps, s"
    );
    let questions = [
        ("solve", "summit-drawn", ""),
        ("solve", "summit-no-dash-needed", "requires=dash"),
        ("solve", "summit-sealed", ""),
        ("solve", "summit-sealed", "walls=hold"),
        ("puzzle", "", ROOM),
    ];
    for (recipe, room, settings) in questions {
        let rows = (!room.is_empty()).then(|| studio_room(room));
        print!("  {recipe} {room} {settings}\n   ");
        for revision in [2, 1] {
            let settings = format!(
                "game=studio.summit {settings} solver_revision={revision} max_work={PATIENCE}"
            );
            let level = rows.as_deref().map(|rows| ("rows", rows));
            let (done, seconds) = timed(|| run(summit, (recipe, 1), &settings, level));
            let verdict = (done.pack.as_deref()).map_or("gave up", |pack| {
                parts(pack).text("without/verdict").unwrap_or("a level")
            });
            print!(
                " {verdict:>10} {:6.1} {seconds:6.2} |",
                done.work as f64 / 1e6
            );
        }
        println!();
    }
}

fn sound(summit: &Registry<'_>) {
    let (packs, ..) = sweep(summit, ROOM, 100);
    let (mut won, mut undecided) = (0, 0);
    for rows in packs.iter().map(|pack| rows_of(level(pack))) {
        match is_won_without_dash(&rows) {
            Some(false) => continue,
            Some(true) => won += 1,
            None => undecided += 1,
        }
        println!("{rows}");
    }
    println!("    no_dash.c wins {won} without the dash, and runs out of room in {undecided}");
}

fn traps() {
    println!("Levels in which the plain solver, visiting every state, finds a trap");
    let registry = catalog::registry();
    for (mechanic, traps, seeds) in [
        (None, "none", 200),
        (None, "allow", 200),
        (Some(Mechanic::HighJump), "none", 200),
    ] {
        let settings = format!(
            "levels=1 mechanic={} traps={traps}",
            mechanic.map_or("none", Mechanic::text)
        );
        let (packs, ..) = sweep(&registry, &settings, seeds);
        let has_trap = |pack: &&Vec<u8>| {
            let traps = Plain::new(&rows_of(level(pack)), mechanic).traps(usize::MAX);
            traps.is_none_or(|traps| !traps.is_empty())
        };
        println!("    {} have one", packs.iter().filter(has_trap).count());
    }
}

fn scale(summit: &Registry<'_>) {
    println!("Ten times the area, and 100 x 100");
    let gravity = "levels=1 mechanic=gravity_y:negate";
    let dash = "game=studio.summit levels=1 requires=dash";
    let sizes = [
        "width=200",
        "width=63 height=48",
        "height=150",
        "width=100 height=100",
    ];
    for (settings, sizes, seeds) in [(gravity, &sizes[..], 9), (dash, &sizes[..2], 3)] {
        let (_, time, block) = sweep(summit, settings, 3 * seeds);
        for size in sizes {
            let (_, longer, larger) = sweep(summit, &format!("{settings} {size}"), seeds);
            println!(
                "    {:.1} times the time, {:.1} times the memory",
                longer / time,
                larger / block
            );
        }
    }
}

fn main() {
    let summit = with_studio_game("summit", &[]);
    if wanted("map") {
        map(&summit);
    }
    if wanted("rooms") {
        sweep(&summit, ROOM, 20);
    }
    if wanted("traps") {
        traps();
    }
    if wanted("scale") {
        scale(&summit);
    }
    if wanted("sound") {
        sound(&summit);
    }
}
