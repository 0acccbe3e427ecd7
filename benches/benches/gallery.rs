//! Galleries against independent seeds, and variations. Name sections to run only those: `puzzle`,
//! `summit`, `dungeon`, `harder`, `mechanics`.

use std::collections::BTreeSet;

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Registry, metrics, stages};
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{shared_library, with_plugins, with_studio_game};
use ludogen_tests::studio::run;

type Route = BTreeSet<(i32, i32)>;

fn parts(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).expect("it reads").parts()
}

fn metric(stage: Parts<'_>, name: &str) -> f64 {
    let mut found = None;
    metrics(stage, None, &mut |_, column, value| {
        found = found.or((column == name).then_some(value))
    });
    found.expect("it has the metric")
}

/// The gallery's first bins: twentieths below 1, and fifths of a doubling above it.
fn cell(stage: Parts<'_>, names: [&str; 2]) -> [i32; 2] {
    let place = |value: f64| {
        if value < 1.0 {
            20.0 * value
        } else {
            20.0 + 5.0 * value.log2()
        }
    };
    names.map(|name| (place(metric(stage, name)) + 1e-9) as i32)
}

/// The tiles that a dungeon's proof walks on.
fn route(stage: Parts<'_>) -> Route {
    let (rows, inputs) = (
        stage.get("rows").and_then(|it| it.grid()),
        stage.get("inputs").expect("it has a proof"),
    );
    let mut at = rows
        .and_then(|rows| rows.find(b'S'))
        .expect("it has a start");
    let mut route = Route::from([at]);
    for row in 0..inputs.rows().len() {
        let [hold, frames] =
            ["hold", "frames"].map(|it| inputs.cell(row, it).expect("it has the column") as i32);
        for _ in 0..frames {
            at = (
                at.0 + (hold >> 1 & 1) - (hold & 1),
                at.1 + (hold >> 3 & 1) - (hold >> 2 & 1),
            );
            route.insert(at);
        }
    }
    route
}

/// How far each dungeon is from the one most like it: in tiles, and in its route, by Jaccard's distance.
fn report_nearest(name: &str, stages: &[Parts<'_>]) {
    let (routes, rows): (Vec<_>, Vec<_>) =
        stages.iter().map(|it| (route(*it), rows_of(*it))).unzip();
    let by_route = |a: usize, b: usize| {
        1.0 - (&routes[a] & &routes[b]).len() as f64 / (&routes[a] | &routes[b]).len() as f64
    };
    let by_tiles = |a: usize, b: usize| {
        rows[a]
            .bytes()
            .zip(rows[b].bytes())
            .filter(|(a, b)| a != b)
            .count() as f64
            / 77.0
    };
    for (what, apart) in [
        ("tiles", &by_tiles as &dyn Fn(_, _) -> f64),
        ("route", &by_route),
    ] {
        let others = |a: usize| {
            (0..stages.len())
                .filter(move |b| *b != a)
                .map(move |b| apart(a, b))
        };
        let mut nearest = Vec::from_iter((0..stages.len()).map(|a| others(a).fold(1.0, f64::min)));
        let mean = (0..stages.len()).flat_map(others).sum::<f64>()
            / (stages.len() * (stages.len() - 1)) as f64;
        let [least, median] = [0.0, 0.5].map(|share| percentile(&mut nearest, share));
        println!(
            "  {name}, {what}: {mean:.2} apart on average; the nearest is {median:.2} away at the median, {least:.2} at least"
        );
    }
}

/// A gallery, and the cells that `rivals`, each a recipe's settings, fill with the same work.
fn compare(
    registry: &Registry<'_>,
    (recipe, seed): (&str, u64),
    settings: &str,
    rivals: &[&str],
) -> Vec<u8> {
    let (done, seconds) = timed(|| {
        run(
            registry,
            ("gallery", seed),
            &format!("recipe={recipe} {settings}"),
            None,
        )
    });
    let pack = done.pack.expect("it is made");
    let names = ["axes/x", "axes/y"].map(|it| parts(&pack).text(it).expect("it has axes"));
    let cells = BTreeSet::from_iter(stages(parts(&pack)).map(|it| cell(it, names)));
    let levels = stages(parts(&pack)).count();
    println!(
        "{recipe} {settings}, seed {seed}: {levels} levels in {seconds:.1} s, in {} cells of {names:?}",
        cells.len()
    );
    for rival in rivals {
        let (mut work, mut cells, mut seeds) = (0, BTreeSet::new(), 0);
        while work < done.work {
            seeds += 1;
            let made = run(registry, (recipe, 1000 * seed + seeds), rival, None);
            work += made.work;
            cells.extend(
                made.pack
                    .iter()
                    .flat_map(|pack| stages(parts(pack)).map(|it| cell(it, names))),
            );
        }
        println!(
            "  {seeds} seeds of `{rival}`, with as much work: {} cells",
            cells.len()
        );
    }
    pack
}

/// Asks for a harder variation of each of some easy levels.
fn harder(registry: &Registry<'_>, game: &str) {
    let (mut kept, mut times) = (Vec::new(), Vec::new());
    for seed in 1..=20 {
        let settings =
            |difficulty| format!("{game} mechanic=none levels=1 difficulty={difficulty}");
        let easy = run(registry, ("puzzle", seed), &settings(0.1), None)
            .pack
            .expect("it is made");
        let old = rows_of(stages(parts(&easy)).next().expect("it has a level"));
        let (done, seconds) = timed(|| {
            run(
                registry,
                ("puzzle", seed),
                &settings(0.5),
                Some(("from/0/rows", &old)),
            )
        });
        times.push(seconds);
        for stage in done.pack.iter().flat_map(|pack| stages(parts(pack))) {
            let new = rows_of(stage);
            let same = old
                .bytes()
                .zip(new.bytes())
                .filter(|(a, b)| a == b && *a != b'\n')
                .count();
            kept.extend(
                (metric(stage, "difficulty") >= 0.4)
                    .then_some(same as f64 / old.replace('\n', "").len() as f64),
            );
        }
    }
    let (least, median) = (percentile(&mut kept, 0.0), percentile(&mut times, 0.5));
    println!(
        "{game}: {} of 20 are harder, and keep {least:.2} of the tiles or more; median {median:.1} s",
        kept.len()
    );
}

fn main() {
    let (all, summit) = (
        with_plugins(&[shared_library("ludogen_dungeon")]),
        with_studio_game("summit", &[]),
    );
    for seed in (1..=3).filter(|_| wanted("puzzle")) {
        compare(&all, ("puzzle", seed), "", &["levels=1", "levels=30"]);
    }
    if wanted("summit") {
        let game = "game=studio.summit mechanic=none";
        compare(
            &summit,
            ("puzzle", 1),
            &format!("{game} levels=30"),
            &[&format!("{game} levels=1")],
        );
    }
    if wanted("dungeon") {
        let pack = compare(&all, ("example.dungeon", 1), "levels=100", &[""]);
        report_nearest("the gallery", &Vec::from_iter(stages(parts(&pack))));
        let packs = Vec::from_iter(
            (1..=100).filter_map(|seed| run(&all, ("example.dungeon", seed), "", None).pack.ok()),
        );
        report_nearest(
            "100 seeds",
            &Vec::from_iter(packs.iter().map(|pack| parts(pack))),
        );
    }
    if wanted("harder") {
        harder(&summit, "game=platformer");
        harder(&summit, "game=studio.summit");
    }
    if wanted("mechanics") {
        let (packs, seconds) = timed(|| {
            Vec::from_iter(
                (1..=12).filter_map(|seed| run(&all, ("puzzle", seed), "", None).pack.ok()),
            )
        });
        let mechanics = packs
            .iter()
            .flat_map(|pack| stages(parts(pack)).filter_map(|it| it.text("mechanic")));
        println!(
            "{} of 12 default jobs, in {seconds:.0} s, use {} mechanics",
            packs.len(),
            BTreeSet::from_iter(mechanics).len()
        );
    }
}
