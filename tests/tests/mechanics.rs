//! Mechanics, and mining them.

use ludogen_core::catalog;
use ludogen_core::games::Platformer;
use ludogen_core::ground::{Code, Parts};
use ludogen_core::job::{Pack, Request};
use ludogen_core::play::{Game, Switch, Tiles};
use ludogen_tests::jobs::{make, verify};
use ludogen_tests::levels::level_part;
use ludogen_tests::promises::assert_kept;

const PIT: &str =
    "##############\n#^^^^^^^^^^^^#\n#............#\n#S..........X#\n##^^^^^^^^^^##\n";

/// The field's stored value after each of two toggles, with `meanwhile` added between them.
fn toggled(text: &str, before: f64, meanwhile: f64) -> (f64, f64) {
    let registry = catalog::registry();
    let mechanic = registry
        .library()
        .mechanic(text, Platformer.info())
        .unwrap()
        .unwrap();
    let (field, mut state, mut switch) = (
        mechanic.field(),
        vec![0; Platformer.info().state_words],
        Switch::default(),
    );
    assert!(field.set(&mut state, before) && mechanic.toggle(&mut state, &mut switch));
    let on = field.get(&state);
    assert!(field.set(&mut state, on + meanwhile) && mechanic.toggle(&mut state, &mut switch));
    (on, field.get(&state))
}

#[test]
fn each_modifier_is_undone_by_its_inverse_or_by_the_saved_value() {
    assert_eq!(toggled("vy:add:100", 10.0, 5.0), (70.0, 15.0));
    assert_eq!(toggled("vy:subtract:100", 10.0, 5.0), (-50.0, 15.0));
    assert_eq!(toggled("vy:multiply:3", 10.0, 6.0), (30.0, 12.0));
    assert_eq!(toggled("vy:divide:4", -10.0, 5.0), (-2.0, 12.0));
    assert_eq!(toggled("vy:double", 10.0, 6.0), (20.0, 13.0));
    assert_eq!(toggled("vy:halve", 10.0, 6.0), (5.0, 22.0));
    assert_eq!(toggled("vy:negate", 10.0, 6.0), (-10.0, 4.0));
    assert_eq!(toggled("on_floor:flip", 0.0, -1.0), (1.0, 1.0));
    assert_eq!(toggled("vy:assign:-300", 10.0, 6.0), (-180.0, 10.0));
    assert_eq!(toggled("vy:multiply:0", 10.0, 6.0), (0.0, 10.0));
}

#[test]
fn a_setting_comes_back_exactly_even_when_division_lost_some_of_it() {
    assert_eq!(toggled("gravity_y:divide:4", 10.0, 0.0), (2.0, 10.0));
    assert_eq!(toggled("opacity:multiply:0.29", 100.0, 0.0), (29.0, 100.0));
}

#[test]
fn a_bad_mechanic_is_refused_with_the_fix() {
    let registry = catalog::registry();
    for (text, help) in [
        ("gravty_y:negate", "did you mean `gravity_y`"),
        ("gravity_y:negat", "did you mean `negate`"),
        ("gravity_y", "has no modifier"),
        ("gravity_y:negate:2", "takes no operand"),
        ("jump_speed:add", "needs an operand"),
        ("jump_speed:add:1,5", "not a number"),
        ("jump_speed:add:NaN", "cannot hold"),
        ("jump_speed:divide:0", "cannot hold"),
        ("jump_speed:flip", "only changes flags"),
        ("on_floor:double", "is a flag"),
    ] {
        let error = registry
            .library()
            .mechanic(text, Platformer.info())
            .err()
            .unwrap();
        assert!(error.message().contains(help), "{error}");
    }
}

#[test]
fn mining_finds_the_published_mechanics_and_ranks_a_win_button_last() {
    let registry = catalog::registry();
    let pack = make(&registry, Request::new("mine", 7, "")).unwrap();
    verify(&registry, &pack).unwrap();
    let entries: Vec<_> = Pack::read(&pack)
        .unwrap()
        .parts()
        .groups("mechanics")
        .collect();
    let names: Vec<_> = entries
        .iter()
        .map(|entry| entry.text("name").unwrap())
        .collect();
    for name in ["Gravity inversion", "High jump", "Bounce", "Teleport"] {
        assert!(names.contains(&name), "{name} is not among {names:?}");
    }
    assert!(names.len() >= 8);
    let is_win_button =
        |entry: &Parts<'_>| entry.get("_").unwrap().cell(0, "win_button") == Some(1.0);
    assert!(
        entries.iter().map(is_win_button).is_sorted() && is_win_button(entries.last().unwrap())
    );
    let inversion = entries
        .iter()
        .find(|entry| entry.text("mechanic") == Some("gravity_y:negate"));
    assert_eq!(
        inversion.unwrap().text("description"),
        Some("You fall upwards: gravity is reversed until you press again.")
    );
}

#[test]
fn mining_a_users_level_lists_only_what_opens_it_and_keeps_the_promises() {
    let (registry, given) = (
        catalog::registry(),
        level_part("levels/0/rows", PIT, Tiles::Whole),
    );
    let request = Request::new(
        "mine",
        1,
        "fields=deadly_spikes,jump_speed,score\nmining_generations=2",
    )
    .given(Parts::read(&given).unwrap());
    let pack = make(&registry, request).unwrap();
    let entries = Pack::read(&pack).unwrap().parts().groups("mechanics");
    assert_eq!(
        Vec::from_iter(entries.map(|entry| entry.text("mechanic").unwrap())),
        ["deadly_spikes:flip"]
    );
    // The longest piece of work is a child that is bred six times.
    assert_kept(&registry, request, 6500);
}

#[test]
fn mining_says_why_it_has_nothing() {
    let refusal = |level: &str, settings| {
        let given = level_part("levels/0/rows", level, Tiles::Whole);
        let error = make(
            &catalog::registry(),
            Request::new("mine", 0, settings).given(Parts::read(&given).unwrap()),
        )
        .unwrap_err();
        assert_eq!(error.code(), Code::NothingFound);
        error.to_string()
    };
    assert!(refusal("S..X", "").contains("level 1 can be won with no mechanic"));
    assert!(refusal(PIT, "fields=score,mass").contains("opens the first level"));
}
