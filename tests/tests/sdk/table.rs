//! The SDK says all that a C table can.

use std::collections::BTreeMap;
use std::fmt::{Arguments, Debug};

use ludogen_core::job::{Pack, Player, Request, stages};
use ludogen_sdk::abi::{self, LudoGame, Plugin};
use ludogen_sdk::{Camera, Scene, Shape};
use ludogen_tests::jobs::{make, verify};
use ludogen_tests::levels::{inputs_of, metric};

use crate::walker::{SCENE, SOUND, WHISTLE, plugin, registry};

/// Each member of each C table that has been seen, and whether any instance set it.
#[derive(Default)]
struct Members(BTreeMap<String, bool>);

impl Members {
    /// The members come from the derived `Debug`, so one that is added later is among them.
    fn note(&mut self, table: &impl Debug) {
        let shown = format!("{table:?}");
        let (name, members) = shown.trim_end_matches(" }").split_once(" { ").unwrap();
        for member in members.split(", ") {
            let (member, value) = member.split_once(": ").unwrap();
            let is_set = !["0", "0.0", "0x0", "None"].contains(&value);
            *self.0.entry(format!("{name}.{member}")).or_default() |= is_set;
        }
    }

    fn note_list<T: Debug>(&mut self, start: *const *const T, count: u32) -> Vec<&'static T> {
        let items = list(start, count);
        items.iter().for_each(|item| self.note(item));
        items
    }
}

#[allow(unsafe_code)]
fn list<T>(start: *const *const T, count: u32) -> Vec<&'static T> {
    // SAFETY: the SDK's lists are static, and as long as their counts say.
    (0..count as usize)
        .map(|index| unsafe { &**start.add(index) })
        .collect()
}

fn game(plugin: Plugin) -> &'static LudoGame {
    let table = list(&plugin.table(), 1)[0];
    list(table.games, table.game_count)[0]
}

#[test]
fn some_game_in_safe_rust_sets_every_member_of_every_table_of_a_game() {
    let mut members = Members::default();
    for game in [plugin::<SOUND>(), plugin::<SCENE>()].map(game) {
        members.note(game);
        members.note_list(game.buttons, game.button_count);
        members.note_list(game.rooms, game.room_count);
        for tile in members.note_list(game.tiles, game.tile_count) {
            members.note_list(tile.params, tile.param_count);
        }
        for field in members.note_list(game.fields, game.field_count) {
            members.note_list(field.phrases, field.phrase_count);
        }
    }
    let unset = members.0.iter().filter(|(_, is_set)| !**is_set);
    assert_eq!(
        unset.map(|(member, _)| member).collect::<Vec<_>>(),
        // A Rust game is a type, and reaches its data with no pointer.
        ["LudoGame.user"],
        "give the SDK a way to set each of these, and use it in walker.rs"
    );

    // A list of a new kind of table has to be walked above.
    let header =
        std::fs::read_to_string(ludogen_tests::native::root().join("include/ludogen_plugin.h"))
            .unwrap();
    let mut lists = 0;
    for table in header.split("typedef struct ").skip(1) {
        let is_seen = |name: &str| members.0.contains_key(&format!("{name}.size"));
        let (name, body) = table.split_once(' ').unwrap();
        let lines = body.lines().take_while(|line| !line.starts_with('}'));
        let listed = lines.filter_map(|line| line.split_once(" *const *")?.0.rsplit(' ').next());
        for listed in listed.filter(|_| is_seen(name)) {
            assert!(is_seen(listed), "{name} lists {listed}");
            lists += 1;
        }
    }
    assert!(lists >= 6);
}

#[test]
#[allow(unsafe_code)]
fn a_step_gives_its_unheeded_buttons_as_the_c_macro_does() {
    let (step, mut state) = (game(plugin::<SOUND>()).step.unwrap(), 0u64);
    let no_tiles = [0u64; 2];
    // SAFETY: a level of no tiles, and a state, both whole.
    let outcome = unsafe {
        step(
            std::ptr::null_mut(),
            no_tiles.as_ptr().cast(),
            (&raw mut state).cast(),
            0,
        )
    };
    assert_eq!(outcome, abi::LUDO_LOST | WHISTLE << 16);
}

/// The heights of a scene's rocks, and how many other shapes it has.
#[derive(Default)]
struct Rocks(Vec<f64>, usize);

impl Scene for Rocks {
    fn camera(&mut self, _: Camera) {}

    fn shape(&mut self, shape: Shape<'_>) {
        match shape.tag {
            "rock" => self.0.push(shape.height.into()),
            _ => self.1 += 1,
        }
    }

    fn status(&mut self, _: Arguments<'_>) {}
}

#[test]
fn level_design_heeds_its_entities_its_rating_and_its_words() {
    let registry = registry::<SOUND>();
    let settings = "game=test.walker\nmechanic=stride:double\nlevels=4";
    let pack = make(&registry, Request::new("puzzle", 1, settings)).unwrap();
    assert_eq!(verify(&registry, &pack), Ok(()));
    let levels: Vec<_> = stages(Pack::read(&pack).unwrap().parts()).collect();
    assert_eq!(levels.len(), 4);
    for level in levels {
        let rows = level.get("rows").unwrap().data;
        let count = |glyph| rows.iter().filter(|tile| **tile == glyph).count();
        assert!(count(b'#') % 2 == 0 && (2..=3).contains(&count(b'r')));
        assert_eq!(level.text("name"), Some("Leap"));
        let description = level.text("description").unwrap();
        assert!(
            description.starts_with("You leap: your stride"),
            "{description}"
        );

        let library = registry.library();
        let mut block = vec![0; Player::bytes_needed(library, level).unwrap() / 8];
        let mut drawn = Rocks::default();
        Player::new(library, level, &mut block)
            .unwrap()
            .scene(&mut drawn);
        let table = level.get("entities/rock").unwrap();
        let mut weights: Vec<_> = table.rows().filter_map(|mut row| row.nth(2)).collect();
        weights.sort_by(f64::total_cmp);
        drawn.0.sort_by(f64::total_cmp);
        assert_eq!((drawn.0.len(), &drawn.0), (count(b'r'), &weights));
        assert!(
            weights
                .iter()
                .all(|weight| [2.0, 4.0, 6.0, 8.0].contains(weight))
        );
        assert!(drawn.1 > count(b'#'));
    }
}

#[test]
fn level_design_aims_at_the_score_that_it_gives() {
    let registry = registry::<SOUND>();
    let settings = "game=test.walker\nmechanic=none\nlevels=1\nscore=80";
    let pack = make(&registry, Request::new("puzzle", 1, settings)).unwrap();
    assert_eq!(verify(&registry, &pack), Ok(()));
    let level = stages(Pack::read(&pack).unwrap().parts()).next().unwrap();
    let climbs = inputs_of(level).into_iter().filter(|it| it.0 & 12 != 0);
    let score = 5 * climbs.map(|it| it.2).sum::<u32>();
    assert!((64..=96).contains(&score), "{score}");
    assert_eq!(metric(level, "score"), f64::from(score));
}

#[test]
fn the_host_gets_its_hint_and_its_legal_states() {
    let registry = registry::<SOUND>();
    let game = registry.library().game("test.walker").unwrap();
    let (level, mut state) = (crate::misuse::loaded(game), [0]);
    game.start(&level, &mut state);
    assert_eq!(game.hint(&level, &state), 16 * 4);
    assert!(game.is_legal(&level, &state) && !game.is_legal(&level, &[0]));
}
