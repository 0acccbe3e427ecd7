//! Figures for the levels of a studio's games. Name sections to run only those: `spring`, `key`,
//! `like` and `unused`.

use std::fs;

use ludogen_benches::{percentile, sweep, timed, wanted};
use ludogen_core::catalog;
use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Registry, Request};
use ludogen_tests::jobs::make;
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{root, with_studio_game};
use ludogen_tests::studio::{is_open_without_keys, is_won_with_any_button, unused};
use ludogen_tests::style::{Examples, Likeness, given};

const SUMMIT: &str = "game=studio.summit levels=1 width=40 height=23";
const CRYPT: &str = "game=studio.crypt levels=1";

/// What `host-example/games/vglc.toml` says.
const MARIO: &str = "game=custom body=12,14 run.speed=9 run.acceleration=40 jump.height=5.2 \
    jump.time_to_apex=0.45 edges.top=open edges.bottom=deadly tiles.empty=- tiles.solid=XSQ?<>[] \
    tiles.patrol=E tiles.coin=o tiles.start={ tiles.exit=} width=32 height=14";

fn rows(pack: Vec<u8>) -> String {
    let parts = Pack::read(&pack).expect("it reads").parts();
    rows_of(parts.groups("levels").next().expect("it has a level"))
}

fn levels(registry: &Registry<'_>, settings: &str, seeds: u64) -> Vec<String> {
    let (packs, ..) = sweep(registry, settings, seeds);
    packs.into_iter().map(rows).collect()
}

fn count_unused(registry: &Registry<'_>, settings: &str, pieces: &str) {
    let game = &settings["game=".len()..settings.find(' ').unwrap_or(settings.len())];
    let levels = levels(registry, settings, 30);
    let unused = String::from_iter(levels.iter().map(|rows| unused(registry, game, rows)));
    for piece in pieces.chars() {
        let [placed, idle] = [&levels.concat(), &unused].map(|tiles| tiles.matches(piece).count());
        println!("    `check` finds {idle} of {placed} tiles of {piece} unused");
    }
}

/// Levels like those of a folder of `../shared/data`, whose tiles are first renamed by `renames`.
fn like(folder: &str, renames: &[(char, &str)], legend: &str, settings: &str) {
    let Ok(files) = fs::read_dir(root().join("../shared/data").join(folder)) else {
        return println!("  skipped: ../shared/data/{folder} is absent");
    };
    let mut paths = Vec::from_iter(files.flatten().map(|file| file.path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "txt"));
    paths.sort();
    let read = |path| {
        let text = fs::read_to_string(path).expect("it is text");
        (renames.iter()).fold(text, |text, (from, to)| text.replace(*from, to))
    };
    let texts = Vec::from_iter(paths.iter().map(read));
    let (examples, given) = (Examples::new(&texts, legend), given(&texts));
    let (settings, registry) = (
        format!("levels=1 {settings}").replace(' ', "\n"),
        catalog::registry(),
    );
    let (mut times, mut measures) = (Vec::new(), Vec::new());
    for seed in 1..=30 {
        let request =
            Request::new("puzzle", seed, &settings).given(Parts::read(&given).expect("they read"));
        let (pack, seconds) = timed(|| make(&registry, request));
        times.push(seconds);
        measures.extend(pack.ok().map(|pack| examples.compare(&rows(pack))));
    }
    let range = |measure: fn(&Likeness) -> f64| {
        let mut values = Vec::from_iter(measures.iter().map(measure));
        [0.0, 0.5, 1.0].map(|share| percentile(&mut values, share))
    };
    println!(
        "  {folder}: {} of 30 delivered; median {:.3} s\n    least, median and most: known {:.2?}, busy {:.2?}, copied {:?}",
        measures.len(),
        percentile(&mut times, 0.5),
        range(|it| it.known),
        range(|it| it.busy),
        range(|it| it.copied as f64),
    );
}

fn main() {
    let [summit, crypt] = ["summit", "crypt"].map(|game| with_studio_game(game, &[]));
    if wanted("spring") {
        let levels = levels(&summit, &format!("{SUMMIT} requires=spring"), 50);
        let erased = levels.iter().map(|rows| rows.replace('B', "."));
        let verdicts = Vec::from_iter(erased.map(|rows| is_won_with_any_button(&rows)));
        let [won, undecided] =
            [Some(true), None].map(|it| verdicts.iter().filter(|other| **other == it).count());
        println!(
            "    any_button.c wins {won} without springs, and runs out of room in {undecided}"
        );
    }
    if wanted("key") {
        for more in ["", "width=32 height=22 counts=key:3,door:3"] {
            let levels = levels(&crypt, &format!("{CRYPT} requires=key {more}"), 50);
            let open = levels.iter().filter(|rows| is_open_without_keys(rows));
            println!(
                "    a flood fill gets to the exit of {} past no door",
                open.count()
            );
        }
    }
    if wanted("like") {
        like("vglc", &[], "-X{}", MARIO);
        let renames = [('0', "."), ('1', "#"), ('V', "^")];
        like(
            "puzzling-present",
            &renames,
            ".#SX",
            "mechanic=gravity_y:negate",
        );
    }
    if wanted("unused") {
        let most = "requires=dash counts=plank:4,spring:2,walker:1";
        count_unused(&summit, &format!("{SUMMIT} {most}"), "=BE^");
        count_unused(
            &crypt,
            &format!("{CRYPT} requires=key width=32 height=22 counts=key:3,door:3"),
            "KD^",
        );
    }
}
