//! What searches and mining rely on, under random games, levels and buttons.

use ludogen_core::ground::{ParamKind, Parts, Random, Stream};
use ludogen_core::play::{Game, Role, Status};
use ludogen_tests::custom::{REGISTRY, described, stage};

const MOVES: [&str; 7] = [
    "sprint",
    "air_jump",
    "wall_slide",
    "wall_jump",
    "dash",
    "glide",
    "drop",
];

/// A game with every move that its view allows, and a third of its numbers anywhere in range.
fn random_game(random: &mut Random) -> (&'static dyn Game, String) {
    let is_side = random.percent(75);
    let moves = MOVES
        .iter()
        .filter(|name| is_side || ["sprint", "dash"].contains(name));
    let mut settings: String = moves.map(|name| format!("{name}=on ")).collect();
    settings += if is_side { "view=side" } else { "view=top" };
    for param in REGISTRY.library().game("custom").unwrap().params() {
        let share = random
            .unit()
            .powi(3)
            .min(f64::from(u8::from(random.percent(90))));
        let share = if random.percent(10) { 1.0 } else { share };
        let value = match param.kind {
            _ if !random.percent(33) || param.name == "view" => continue,
            ParamKind::Real(low, high) => (low + (high - low) * share).to_string(),
            ParamKind::Int(low, high) => random.between(low as i32, high as i32).to_string(),
            ParamKind::Choice(words) => random.pick(words).unwrap().to_string(),
            _ => continue,
        };
        let more = format!("{settings} {}={value}", param.name);
        if described(&more).is_ok() {
            settings = more;
        }
    }
    (described(&settings).unwrap(), settings)
}

/// A loaded level of every kind of tile, and its first state.
fn random_level(game: &dyn Game, settings: &str, random: &mut Random) -> (Vec<u64>, Vec<u64>) {
    let kinds = game.info().tiles.iter();
    let kinds: Vec<_> = kinds
        .filter(|kind| ![Role::Start, Role::Exit].contains(&kind.role))
        .collect();
    let mut tile = |index| match index {
        _ if index % 17 == 16 => ' ',
        93 => 'S',
        _ if random.percent(75) => '.',
        _ if random.percent(40) => '#',
        _ => random.pick(&kinds).unwrap().glyph.into(),
    };
    let stage = stage(settings, &(0..17 * 12).map(&mut tile).collect::<String>()).unwrap();
    let (mut level, mut state) = (
        vec![u64::MAX; game.level_words(16, 12)],
        vec![0; game.info().state_words],
    );
    game.load(&Parts::read(&stage).unwrap().into(), &mut level)
        .unwrap();
    game.start(&level, &mut state);
    (level, state)
}

fn key(game: &dyn Game, state: &[u64]) -> Vec<u64> {
    let mut key = vec![0; game.info().key_words];
    game.pack(state, &mut key);
    key
}

/// Visits the states of random play.
fn wander(mut visit: impl FnMut(&dyn Game, &[u64], &[u64], &mut Random, &str)) {
    for seed in 0..60 {
        let mut random = Stream::new(seed).random();
        let (game, settings) = random_game(&mut random);
        for _ in 0..12 {
            let (level, mut state) = random_level(game, &settings, &mut random);
            for _ in 0..25 {
                visit(game, &level, &state, &mut random, &settings);
                let (buttons, frames) = (random.below(128) as u16, 1 + random.below(12));
                if game.advance(&level, &mut state, buttons, frames).0 != Status::Playing {
                    break;
                }
            }
        }
    }
}

#[test]
fn the_hero_never_ends_a_frame_in_a_wall() {
    wander(|game, level, state, random, settings| {
        let mut state = state.to_vec();
        while game.is_legal(level, &state) && random.percent(95) {
            let status = game.step(level, &mut state, random.below(128) as u16);
            // A hero who has strayed too far is lost in the next frame.
            let is_lost = || game.step(level, &mut state.clone(), 0) == Status::Lost;
            assert!(
                status != Status::Playing || game.is_legal(level, &state) || is_lost(),
                "{settings}"
            );
        }
    });
}

#[test]
fn a_key_holds_all_that_matters_and_advancing_is_stepping() {
    wander(|game, level, state, random, settings| {
        let (mut stepped, mut advanced) = (state.to_vec(), state.to_vec());
        game.start(level, &mut advanced);
        game.unpack(&key(game, state), &mut advanced);
        let buttons = random.below(128) as u16;
        let (status, frames) = game.advance(level, &mut advanced, buttons, 9);
        let last = (0..frames)
            .map(|_| game.step(level, &mut stepped, buttons))
            .last();
        assert_eq!(
            (last, key(game, &stepped)),
            (Some(status), key(game, &advanced)),
            "{settings}"
        );
    });
}

#[test]
fn any_buttons_move_the_hero_as_one_of_the_holds_does() {
    wander(|game, level, state, random, settings| {
        let after = |buttons| {
            let mut state = state.to_vec();
            (
                game.step(level, &mut state, buttons),
                game.body(level, &state),
            )
        };
        let buttons = random.below(128) as u16;
        let mut holds = game.info().holds.iter();
        assert!(
            holds.any(|hold| after(*hold) == after(buttons)),
            "{buttons:07b} with {settings}"
        );
    });
}

#[test]
fn no_value_of_a_variable_makes_the_game_panic() {
    let values = [
        0.0,
        1.0,
        -1.0,
        255.0,
        32767.0,
        -32768.0,
        2147483647.0,
        -2147483648.0,
        1e6,
    ];
    let mut changed = 0;
    wander(|game, level, state, random, _| {
        let mut state = state.to_vec();
        for _ in 0..6 {
            let field = game.field_at(random.index(8 * state.len()));
            let value = *random.pick(&values).unwrap();
            changed += u32::from(field.is_some_and(|field| field.set(&mut state, value)));
        }
        for _ in 0..6 {
            game.is_legal(level, &state);
            game.coarse_key(&state, random.below(6));
            game.hint(level, &state);
            game.body(level, &state);
            game.step(level, &mut state, random.below(128) as u16);
        }
    });
    assert!(changed > 1000);
}

#[test]
fn a_hero_at_rest_in_a_still_level_has_one_state() {
    let settings = MOVES.map(|name| format!("{name}=on")).join(" ")
        + " jump.coyote_time=0.2 jump.buffer_time=0.2 dash.cooldown=0.3";
    let (game, stage) = (
        described(&settings).unwrap(),
        stage(&settings, ". . . S #").unwrap(),
    );
    let (mut level, mut state) = (
        vec![0; game.level_words(1, 5)],
        vec![0; game.info().state_words],
    );
    game.load(&Parts::read(&stage).unwrap().into(), &mut level)
        .unwrap();
    game.start(&level, &mut state);
    game.advance(&level, &mut state, 2, 30);
    let at_rest = key(game, &state);
    for hold in game.info().holds {
        game.advance(&level, &mut state, *hold, 20);
        game.advance(&level, &mut state, 2, 200);
        game.advance(&level, &mut state, 0, 1);
        assert_eq!(key(game, &state), at_rest);
    }
}

#[test]
fn the_listed_game_is_the_one_with_every_default() {
    let (listed, built) = (
        REGISTRY.library().game("custom").unwrap().info(),
        described("").unwrap().info(),
    );
    let shown = |game: &ludogen_core::play::GameInfo| {
        format!(
            "{:?}",
            ludogen_core::play::GameInfo {
                entities: &[],
                ..*game
            }
        )
    };
    assert_eq!(shown(listed), shown(built));
}
