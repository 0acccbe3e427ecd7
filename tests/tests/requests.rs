//! What a user asks of a recipe is met, refused or noted.

use ludogen_core::catalog;
use ludogen_core::ground::{Code, Grid, Parts};
use ludogen_core::job::{Job, Order, Pack, Registry, Request};
use ludogen_tests::jobs::{block, make, parts, verify};
use ludogen_tests::lander::Tuned;

/// A walled level to keep, with `row` in it and `fill` elsewhere.
fn kept((width, height): (usize, usize), fill: char, row: &str) -> Vec<u8> {
    let inside = |start: &str| {
        let rest = fill.to_string().repeat(width - 2 - start.len());
        format!("#{start}{rest}#")
    };
    let wall = "#".repeat(width);
    let tiles = [
        wall.clone(),
        inside("").repeat(height - 3),
        inside(row),
        wall,
    ]
    .concat();
    parts(|out| out.grid("keep", Grid::new(width, tiles.as_bytes()))).unwrap()
}

/// Why a request is refused before any work is done, if it is.
fn refusal(recipe: &str, settings: &str, given: &[u8]) -> Option<String> {
    let request = Request::new(recipe, 1, settings).given(Parts::read(given).unwrap());
    let error = Job::bytes_needed(&catalog::registry(), &Order::Make(request), 1).err()?;
    assert_eq!(error.code(), Code::BadValue, "{error}");
    Some(error.to_string())
}

#[test]
fn what_cannot_be_met_is_refused_at_once_and_its_nearest_neighbour_is_not() {
    let free = kept((40, 30), '?', "");
    let (two_kinds, one_door) = (kept((40, 30), '?', "p?o"), kept((40, 30), '.', "S...A...X"));
    /// The recipe, other settings, a parameter, a bad and a good value, given parts, and the words.
    type Case<'a> = (&'a str, &'a str, &'a str, [&'a str; 2], &'a [u8], &'a str);
    #[rustfmt::skip]
    let cases: &[Case<'_>] = &[
        ("maze", "across=2\ndown=1", "zones", ["10", "2"], &[], "the maze has 2 x 1"),
        ("maze", "across=3\ndown=1", "zones", ["4", "3"], &[], "the maze has 3 x 1"),
        ("maze", "", "across", ["5", "4"], &free, "the kept level's is 4"),
        ("maze", "", "down", ["2", "3"], &free, "the kept level's is 3"),
        ("maze", "", "kinds", ["1", "2"], &two_kinds, "the kept level take 2"),
        ("arcade", "", "width", ["22", "40"], &free, "the kept level's is 40"),
        ("arcade", "", "height", ["40", "30"], &free, "the kept level's is 30"),
        ("metroidvania", "", "screens_across", ["4", "2"], &free, "the kept level takes 2"),
        ("metroidvania", "", "screens_down", ["1", "2"], &free, "the kept level takes 2"),
        ("metroidvania", "fields=keys", "min_powerups", ["4", "3"], &[], "three doors"),
        ("metroidvania", "min_powerups=4", "fields", ["keys, keys", "keys,gravity_y"], &[], "three doors"),
        ("metroidvania", "fields=keys", "min_powerups", ["2", "1"], &one_door, "has no door B"),
        ("metroidvania", "fields=keys\nscreens_down=1", "screens_across", ["2", "3"], &[], "for door B"),
        ("metroidvania", "max_open=100", "min_ground", ["900", "100"], &[], "2700 tiles of ground"),
        ("metroidvania", "min_ground=100", "max_open", ["5", "30"], &[], "2000 tiles of ground"),
    ];
    for (recipe, others, name, [bad, good], given, words) in cases {
        let ask = |value| refusal(recipe, &format!("{others}\n{name}={value}"), given);
        let said = ask(bad).unwrap_or_default();
        assert!(said.contains(words), "{recipe} {name}={bad}: {said}");
        assert_eq!(ask(good), None);
    }
}

#[test]
fn a_default_or_a_preset_gives_way_to_what_the_user_asks() {
    let free = kept((40, 30), '?', "p?o?b?y");
    assert_eq!(refusal("maze", "across=2\ndown=1", &[]), None);
    assert_eq!(refusal("maze", "preset=small", &free), None);
    for recipe in ["arcade", "metroidvania"] {
        assert_eq!(
            refusal(recipe, "preset=small", &kept((60, 30), '?', "")),
            None
        );
    }
}

/// A pack that verifies.
fn small(recipe: &str, settings: &str) -> Vec<u8> {
    let (registry, settings) = (catalog::registry(), format!("preset=small\n{settings}"));
    let pack = make(&registry, Request::new(recipe, 1, &settings)).unwrap();
    assert_eq!(verify(&registry, &pack), Ok(()));
    pack
}

fn results(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).unwrap().parts()
}

#[test]
fn a_mazes_floor_is_near_what_is_asked_or_a_note_gives_the_true_share() {
    let floor = |asked: u32| {
        let pack = small("maze", &format!("floor={asked}"));
        let tiles = results(&pack).get("rows").unwrap().data;
        let floor = tiles.iter().filter(|tile| !b"#*".contains(tile)).count();
        let percent = (100.0 * floor as f64 / tiles.len() as f64).round() as u32;
        (percent, results(&pack).text("note").map(String::from))
    };
    let [sparse, roomy] = [35, 46].map(|asked| {
        let (percent, note) = floor(asked);
        assert_eq!(note.is_some(), percent.abs_diff(asked) > asked / 10);
        percent
    });
    assert!(sparse + 5 < roomy, "{sparse} and {roomy}");
    let (percent, note) = floor(80);
    assert_eq!(
        note,
        Some(format!("`floor` is 80, but this design has {percent}."))
    );
}

#[test]
fn an_arcade_game_notes_each_target_that_was_set_and_missed() {
    assert_eq!(results(&small("arcade", "")).text("note"), None);
    let pack = small("arcade", "dots=1\nislands=100\ndoorways=200");
    let tiles = results(&pack).get("rows").unwrap().data;
    let dots = tiles.iter().filter(|tile| b"rgb".contains(tile)).count();
    let note = results(&pack).text("note").unwrap();
    assert!(note.contains("`islands` is 100") && note.contains("`doorways` is 200"));
    let sentence = format!("`dots` is 1, but this design has {dots}.");
    assert_eq!(note.contains(&sentence), dots > 2, "{note}");
}

#[test]
fn the_learners_own_settings_neither_vary_nor_change_the_landers_skill() {
    let plain = Tuned::new(1, "preset=small");
    let own = [
        "sigma",
        "proximity_weight",
        "velocity_weight",
        "fuel_weight",
        "angle_weight",
    ];
    assert_eq!(
        own.map(|name| plain.number(name)),
        [10.0, 1.0, 1.0, 0.0, 1.0]
    );
    assert_eq!(plain.read().parts().text("note"), None);
    for name in own {
        for wish in [format!("{name}=0.7"), format!("vary=all,{name}")] {
            let tuned = Tuned::new(1, &format!("preset=small\n{wish}"));
            assert_eq!(tuned.number("score"), plain.number("score"), "{wish}");
            assert!(tuned.read().parts().text("note").unwrap().contains(name));
            assert_eq!(verify(&catalog::registry(), &tuned.pack.unwrap()), Ok(()));
        }
    }
}

#[test]
fn a_plugins_modifiers_that_a_metroidvania_may_use_are_in_its_fingerprint() {
    let mut extended = catalog::registry();
    ludogen_ffi::plugins::add(ludogen_extras::TABLE.plugin(), &mut extended).unwrap();
    let fingerprint = |registry: &Registry<'_>, settings| {
        let order = Order::Make(Request::new("metroidvania", 3, settings));
        let mut block = block(registry, &order, 1).unwrap();
        Job::new(registry, &order, 1, &mut block)
            .unwrap()
            .fingerprint()
    };
    let agree =
        |settings| fingerprint(&extended, settings) == fingerprint(&catalog::registry(), settings);
    assert!(!agree("preset=small") && agree("preset=small\nmodifiers=add,subtract"));
}
