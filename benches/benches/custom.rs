//! The described game: `cargo bench --bench custom [-- step | fit]`.

use std::hint::black_box;

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::ground::{Parts, Stream};
use ludogen_core::job::Pack;
use ludogen_core::play::{Game, Status, Tiles, read_level};
use ludogen_tests::custom::described;
use ludogen_tests::jobs::parts;
use ludogen_tests::native;
use ludogen_tests::recordings::Recording;

/// Summit's moves and tiles, as a description.
const SUMMIT: &str = "
    tile_px=8 body=8,11 cycle=2 edges.bottom=solid
    run.speed=11.25 run.acceleration=125 run.overspeed_braking=50 air.acceleration=81
    jump.height=3.5 jump.time_to_apex=0.35 jump.hold_time=0.2 jump.cut=1 jump.fall_speed=20
    jump.apex_gravity=0.5 jump.apex_band=0.38 jump.apex_held=true jump.boost=5
    jump.coyote_time=0.1 jump.buffer_time=0.08
    wall_slide=on wall_slide.speed=5 wall_jump=on wall_jump.push=16 wall_jump.reach=3
    dash=on dash.directions=8 dash.distance=5 dash.time=0.17 dash.end_speed=20 dash.end_rise=0.75
    spring.height=10 hazard.inset=0.25
    tiles.empty=. tiles.solid=# tiles.hazard=^ tiles.start=S tiles.exit=X
    tiles.one_way== tiles.spring=B tiles.patrol=E";

const ROOM: &str = "\
##############################
#............................#
#..........................X.#
#.......====............######
#............................#
#...............##...........#
#..===..........##....===....#
#...............##...........#
#........###.................#
#...................E........#
#..................######....#
#.S.....B....^^..............#
##############################
";

/// The nanoseconds of a step, in random play that holds each input for six frames.
fn step_time(game: &dyn Game, holds: &[u16]) -> f64 {
    let rows = parts(|out| read_level(ROOM, game.info(), Tiles::Whole, "rows", out)).unwrap();
    let mut level = vec![0; game.level_words(30, 13)];
    let mut state = vec![0; game.info().state_words];
    (game.load(&Parts::read(&rows).unwrap().into(), &mut level)).unwrap();
    game.start(&level, &mut state);
    let (frames, seconds) = timed(|| {
        let mut frames = 0;
        for hold in holds {
            let (status, played) = game.advance(&level, black_box(&mut state), *hold, 6);
            if status != Status::Playing {
                game.start(&level, &mut state);
            }
            frames += played;
        }
        frames
    });
    seconds * 1e9 / f64::from(frames)
}

fn steps() {
    let plugin = native::library("summit_timed", &["-O2", "tests/games/summit.c"]);
    let registry = native::with_plugins(&[plugin]);
    let summit = registry.library().game("studio.summit").unwrap();
    let mut random = Stream::new(1).random();
    // The two games number their buttons alike.
    let hold = |_| *random.pick(summit.info().holds).unwrap();
    let (holds, ours) = (
        Vec::from_iter((0..100_000).map(hold)),
        described(SUMMIT).unwrap(),
    );
    let rounds = Vec::from_iter((0..9).map(|_| [ours, summit].map(|game| step_time(game, &holds))));
    let median =
        |of: fn(&[f64; 2]) -> f64| percentile(&mut Vec::from_iter(rounds.iter().map(of)), 0.5);
    println!(
        "a step: {:.0} ns described, {:.0} ns in Summit's C; ratio {:.2}",
        median(|round| round[0]),
        median(|round| round[1]),
        median(|round| round[0] / round[1])
    );
}

fn fits() {
    let guesses = [("runner", "body=8,12"), ("climber", "tile_px=8 body=6,5")];
    for (name, guess) in guesses {
        let path = native::root().join("../shared/data/recordings").join(name);
        let read = |ending| std::fs::read_to_string(path.with_extension(ending));
        let (Ok(level), Ok(text)) = (read("txt"), read("csv")) else {
            println!("{name}: skipped, since ../shared/data/recordings is absent");
            continue;
        };
        for seed in 1..=2 {
            let (recording, guess) = (Recording::of_text(&text), format!("frame_rate=30 {guess}"));
            let (pack, seconds) = timed(|| recording.fit(&guess, &level, seed).unwrap());
            let record = Pack::read(&pack).unwrap().parts().get("fit").unwrap();
            let [within, error] =
                ["within_half_tile", "error_px"].map(|it| record.cell(0, it).unwrap());
            println!(
                "{name}, seed {seed}: {:.0}% within half a tile, median {error:.2} px; {seconds:.1} CPU seconds",
                100.0 * within
            );
        }
    }
}

fn main() {
    if wanted("step") {
        steps();
    }
    if wanted("fit") {
        fits();
    }
}
