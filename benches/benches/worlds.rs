//! Worlds for three games, each held to the rambler, and how their cost grows. Name sections to run
//! only those: `crypt`, `summit`, `duellist`, `growth`. `SEEDS` sets how many; `SHOW` prints them.

use std::collections::BTreeSet;

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::job::{Pack, Registry};
use ludogen_core::play::Game;
use ludogen_tests::custom::described;
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::with_studio_game;
use ludogen_tests::rambler::opinion;
use ludogen_tests::samples::REGISTRY;
use ludogen_tests::studio::run;

const CRYPT: &str = "game=studio.crypt gates=key:door counts=key:3";
const ABILITIES: &str =
    "gates=dash_pickup:dash,air_jump_pickup:air_jump,wall_jump_pickup:wall_jump";

/// A game file of the host example as settings.
fn settings_of(file: &str) -> String {
    let (mut table, mut settings) = (String::new(), Vec::new());
    for line in file
        .lines()
        .filter(|it| !it.is_empty() && !it.starts_with('#'))
    {
        match line.strip_prefix('[') {
            Some(name) => {
                table = name.replace(']', ".");
                settings.extend(
                    (!["run.", "jump."].contains(&&*table)).then(|| name.replace(']', "=on")),
                );
            }
            None => settings.push(table.clone() + &line.replace([' ', '[', ']'], "")),
        }
    }
    settings.join(" ")
}

fn seeds() -> u64 {
    std::env::var("SEEDS").map_or(20, |it| it.parse().expect("SEEDS is a number"))
}

fn sweep(registry: &Registry<'_>, game: &dyn Game, settings: &str) {
    let (mut times, mut drawn, mut counts) = (Vec::new(), BTreeSet::new(), [0; 4]);
    for seed in 1..=seeds() {
        let (done, seconds) = timed(|| run(registry, ("world", seed), settings, None));
        times.push(seconds);
        let Ok(pack) = done
            .pack
            .inspect_err(|error| println!("    seed {seed}: {error}"))
        else {
            continue;
        };
        let world = Pack::read(&pack).expect("it reads").parts();
        let rows = rows_of(world);
        let found = opinion(game, world, &rows);
        if !found.is_good() || std::env::var_os("SHOW").is_some() {
            println!("    seed {seed}: {found:?}\n{rows}");
        }
        for room in world.groups("rooms").filter_map(|it| it.get("_")) {
            let [x, y, width, height] = ["x", "y", "width", "height"]
                .map(|it| room.cell(0, it).expect("it has it") as usize);
            let inside = rows.lines().skip(y + 1).take(height - 2);
            drawn.insert(Vec::from_iter(
                inside.map(|row| row[x + 1..x + width - 1].to_owned()),
            ));
            counts[2] += 1;
        }
        counts[0] += 1;
        counts[1] += usize::from(found.is_good());
        counts[3] += found.unvisited.len();
    }
    let [made, good, rooms, unvisited] = counts;
    println!(
        "  {made} of {} delivered; median {:.2} s, longest {:.2} s\n  the rambler finds no fault in {good}, and stands in all but {unvisited} of {rooms} rooms; {} rooms differ",
        seeds(),
        percentile(&mut times, 0.5),
        percentile(&mut times, 1.0),
        drawn.len()
    );
}

/// The median time and the block of a Crypt of so many rooms.
fn cost(registry: &Registry<'_>, rooms: usize) -> [f64; 2] {
    let settings = format!("{CRYPT} counts=key:2 rooms={rooms}");
    let runs =
        (1..=seeds().min(7)).map(|seed| timed(|| run(registry, ("world", seed), &settings, None)));
    let (runs, mut times): (Vec<_>, Vec<_>) = runs.unzip();
    assert!(runs.iter().all(|it| it.pack.is_ok()));
    [percentile(&mut times, 0.5), runs[0].bytes as f64]
}

fn main() {
    for (name, settings) in [
        ("crypt", format!("{CRYPT} rooms=12")),
        ("summit", "game=studio.summit gates=orb:dash rooms=6".into()),
    ] {
        if wanted(name) {
            println!("{settings}");
            let registry = with_studio_game(name, &[]);
            let game = registry.library().game(&format!("studio.{name}"));
            sweep(&registry, game.expect("it is loaded"), &settings);
        }
    }
    if wanted("duellist") {
        println!("duellist.toml {ABILITIES} rooms=20");
        let rules = settings_of(include_str!("../../host-example/games/duellist.toml"));
        let game = described(&rules).expect("the game file is right");
        sweep(&REGISTRY, game, &format!("{rules} {ABILITIES} rooms=20"));
    }
    if wanted("growth") {
        let registry = with_studio_game("crypt", &[]);
        let [few, many] = [6, 60].map(|rooms| cost(&registry, rooms));
        println!(
            "Crypt with two keys: 60 rooms take {:.1} times the time of 6, and {:.1} times the memory",
            many[0] / few[0],
            many[1] / few[1]
        );
    }
}
