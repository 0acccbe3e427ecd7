//! What the recipe `tiny` costs, and how often the full searches of `solve` and `check`, or
//! `no_dash.c`, find what its small ones missed. Name games to run only those.

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::job::{Pack, Registry, stages};
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{shared_library, studio_plugin, with_plugins};
use ludogen_tests::oracle::spots;
use ludogen_tests::studio::{is_won_without_dash, run};

const SEEDS: u64 = 30;

fn report(registry: &Registry<'_>, game: &str, need: &str) {
    let settings = format!("game={game} {need}");
    let (mut times, mut work, mut bytes) = (Vec::new(), Vec::new(), 0);
    let [mut delivered, mut unneeded, mut trapped] = [0; 3];
    for seed in 1..=SEEDS {
        let (done, seconds) = timed(|| run(registry, ("tiny", seed), &settings, None));
        times.push(1e3 * seconds);
        work.push(done.work as f64 / 1e6);
        bytes = done.bytes;
        let Ok(pack) = done.pack else { continue };
        let level = stages(Pack::read(&pack).expect("it reads").parts()).next();
        let rows = rows_of(level.expect("it has a level"));
        let [solved, checked] = ["solve", "check"].map(|recipe| {
            let done = run(registry, (recipe, 0), &settings, Some(("rows", &rows)));
            done.pack.expect("it has an answer")
        });
        let [solved, checked] = [&solved, &checked].map(|it| Pack::read(it).expect("it reads"));
        let mut verdicts = solved.parts().iter();
        let is_unneeded = verdicts
            .any(|it| it.name.ends_with("without/verdict") && it.text() == Some("solvable"))
            || (settings == "game=studio.summit requires=dash"
                && is_won_without_dash(&rows) == Some(true));
        delivered += 1;
        unneeded += u32::from(is_unneeded && need != "mechanic=none");
        trapped += u32::from(!spots(checked.parts(), "traps").is_empty());
    }
    println!(
        "{settings}: {delivered} of {SEEDS}; median {:.0} ms and {:.2} million steps, 95th percentile {:.2} million; \
         block {bytes} bytes; {unneeded} won without, {trapped} with a trap",
        percentile(&mut times, 0.5),
        percentile(&mut work, 0.5),
        percentile(&mut work, 0.95),
    );
}

fn main() {
    let [summit, crypt] = ["summit", "crypt"].map(|game| studio_plugin(game, &[]));
    let registry = with_plugins(&[summit, crypt, shared_library("ludogen_dasher")]);
    for (game, need) in [
        ("platformer", "mechanic=gravity_y:negate"),
        ("platformer", "mechanic=jump_speed:add:100"),
        ("platformer", "mechanic=elasticity:add:1.2"),
        ("platformer", "mechanic=x:add:70"),
        ("example.dasher", "requires=dash"),
        ("studio.summit", "mechanic=none"),
        ("studio.summit", "requires=dash"),
        ("studio.crypt", "mechanic=none"),
    ] {
        if wanted(game) {
            report(&registry, game, need);
        }
    }
}
