//! Figures for the levels of a studio's games. Name sections to run only those: `spring`, `key`
//! and `unused`.

use ludogen_benches::{sweep, wanted};
use ludogen_core::job::{Pack, Registry};
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::with_studio_game;
use ludogen_tests::studio::{is_open_without_keys, is_won_with_any_button, unused};

const SUMMIT: &str = "game=studio.summit levels=1 width=40 height=23";
const CRYPT: &str = "game=studio.crypt levels=1";

fn levels(registry: &Registry<'_>, settings: &str, seeds: u64) -> Vec<String> {
    let rows = |pack: Vec<u8>| {
        let parts = Pack::read(&pack).expect("it reads").parts();
        rows_of(parts.groups("levels").next().expect("it has a level"))
    };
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
