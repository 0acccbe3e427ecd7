//! The `puzzle` recipe, with every claim checked by the plain solver.

use ludogen_core::catalog;
use ludogen_core::ground::{Code, Error, Parts};
use ludogen_core::job::{Pack, Request};
use ludogen_core::play::Tiles;
use ludogen_tests::jobs::{make, verify};
use ludogen_tests::levels::{audit, inputs_of, least_difference, level_part, metric, rows_of};
use ludogen_tests::plain::{JUMP, LEFT, Mechanic, Plain, RIGHT};
use ludogen_tests::promises::assert_kept;

/// Settings may have spaces between them.
fn try_puzzle(seed: u64, settings: &str, keep: Option<&str>) -> Result<Vec<u8>, Error> {
    let (registry, settings) = (catalog::registry(), settings.replace(' ', "\n"));
    let given = keep.map_or(Vec::new(), |keep| level_part("keep", keep, Tiles::Partial));
    let pack = make(
        &registry,
        Request::new("puzzle", seed, &settings).given(Parts::read(&given)?),
    )?;
    verify(&registry, &pack).expect("a pack verifies");
    Ok(pack)
}

fn puzzle(seed: u64, settings: &str) -> Vec<u8> {
    try_puzzle(seed, settings, None).unwrap()
}

fn levels(pack: &[u8]) -> Vec<Parts<'_>> {
    Pack::read(pack).unwrap().parts().groups("levels").collect()
}

#[test]
fn levels_need_their_mechanic_and_meet_the_targets_that_were_set() {
    for (seed, mechanic) in (0..).zip(Mechanic::REFERENCE) {
        let toggles = if mechanic == Mechanic::Invert {
            "toggles=3"
        } else {
            ""
        };
        let pack = puzzle(
            seed,
            &format!(
                "mechanic={} levels=2 path_px=500 actions=5 {toggles}",
                mechanic.text()
            ),
        );
        for level in levels(&pack) {
            audit(level, Some(mechanic));
            assert!((400.0..=600.0).contains(&metric(level, "path_px")));
            assert!((4.0..=6.0).contains(&metric(level, "actions")));
            assert!(toggles.is_empty() || metric(level, "toggles") == 3.0);
            let shortest = Plain::new(&rows_of(level), Some(mechanic)).fewest_actions(6, Some(2));
            assert!(
                shortest.is_none_or(|actions| actions >= 4),
                "the proof is roundabout"
            );
        }
    }
}

#[test]
fn a_world_rises_from_a_teaching_level_and_its_levels_differ() {
    let pack = puzzle(3, "mechanic=jump_speed:add:100 levels=5");
    let levels = levels(&pack);
    let actions: Vec<_> = levels
        .iter()
        .map(|level| metric(*level, "actions"))
        .collect();
    assert!(actions[0] <= 3.0 && actions[4] >= 6.0, "{actions:?}");
    assert_eq!(metric(levels[0], "slack_frames"), 5.0);
    assert!(least_difference(&levels) >= 0.15);
    for level in levels {
        audit(level, Some(Mechanic::HighJump));
        let rows = rows_of(level);
        assert_eq!(
            rows.as_bytes()[rows.find('S').unwrap() + 21],
            b'#',
            "the start stands on the ground"
        );
    }
}

#[test]
fn each_mined_world_has_a_mechanic_on_a_field_of_its_own() {
    let pack = puzzle(0, "levels=3 action_scale=60 mining_generations=1");
    let mut fields: Vec<_> = levels(&pack)
        .iter()
        .map(|level| level.text("mechanic").unwrap().split(':').next())
        .collect();
    fields.sort();
    fields.dedup();
    assert_eq!(fields.len(), 3);
}

#[test]
fn a_plain_level_is_not_won_by_holding_buttons_down() {
    for level in levels(&puzzle(0, "mechanic=none levels=3")) {
        audit(level, None);
        let plain = Plain::new(&rows_of(level), None);
        for hold in [0, LEFT, RIGHT, JUMP, LEFT | JUMP, RIGHT | JUMP] {
            assert!(!plain.replay(&[(hold, false, 3000)]).1);
        }
    }
}

#[test]
fn a_level_that_requires_a_button_is_unsolvable_without_it() {
    for (button, bit) in [("jump", JUMP), ("L", LEFT)] {
        let pack = puzzle(1, &format!("requires={button} levels=1"));
        let level = levels(&pack)[0];
        audit(level, None);
        assert!(Plain::new(&rows_of(level), None).exhaust(bit).is_some());
        assert_eq!(level.text("without"), Some("unsolvable"));
    }
}

#[test]
fn kept_tiles_stay_and_the_rest_evolves() {
    let middle = "#??????????????#\n".repeat(3);
    for keep in [
        format!(
            "################\n#????????????.X#\n#????????????###\n{middle}#?????^^^??????#\n{middle}#S.????????????#\n################\n"
        ),
        format!("????????????????\n{middle}#????######????#\n{middle}{middle}????????????????\n"),
    ] {
        let pack = try_puzzle(2, "mechanic=gravity_y:negate", Some(&keep)).unwrap();
        let level = levels(&pack)[0];
        audit(level, Some(Mechanic::Invert));
        assert!(
            keep.chars()
                .zip(rows_of(level).chars())
                .all(|(kept, tile)| kept == '?' || kept == tile)
        );
    }
}

#[test]
fn a_long_level_is_made_in_sections_and_proved_whole() {
    let pack = puzzle(0, "mechanic=jump_speed:add:100 levels=1 width=52 height=12");
    let level = levels(&pack)[0];
    audit(level, Some(Mechanic::HighJump));
    let columns = |tile| rows_of(level).find(tile).unwrap() % 53;
    assert!(columns('S') < 17 && columns('X') > 34);
}

#[test]
fn each_preset_changes_the_level_in_its_own_way() {
    let target = |preset: &str, name: &str| {
        let pack = puzzle(
            4,
            &format!("mechanic=gravity_y:negate levels=1 width=14 height=12 preset={preset}"),
        );
        let level = levels(&pack)[0];
        let target = level.get("targets").unwrap().cell(0, name).unwrap();
        assert!(metric(level, name) >= target);
        target
    };
    for (preset, name) in [
        ("longer_path", "path_px"),
        ("more_mechanic_use", "toggles"),
        ("longer_solution", "actions"),
    ] {
        assert!(target(preset, name) > target("baseline", name), "{preset}");
    }
    let pack = puzzle(
        4,
        "mechanic=gravity_y:negate levels=1 preset=faster_reaction",
    );
    assert!(
        levels(&pack)[0]
            .text("proved")
            .unwrap()
            .contains("at least 4 frames")
    );
}

#[test]
fn the_published_method_gives_a_level_that_is_marked_unproved() {
    let pack = puzzle(
        0,
        "preset=paper mechanic=jump_speed:add:100 population=20 generations=3",
    );
    let level = levels(&pack)[0];
    assert!(
        Plain::new(&rows_of(level), Some(Mechanic::HighJump))
            .replay(&inputs_of(level))
            .1
    );
    assert!(
        level.text("proved").unwrap().starts_with("Unproved") && level.get("without").is_none()
    );
}

#[test]
fn a_request_that_cannot_be_met_ends_with_the_cause() {
    for (settings, cause) in [
        ("path_px=1000000", "`path_px`=1000000 cannot be met"),
        ("actions=2 toggles=9", "an action toggles at most once"),
        ("mechanic=none toggles=2", "no mechanic to toggle"),
        ("mechanic=gravity_y:multiply:1", "changes nothing"),
        (
            "mechanic=score:add:1 attempts=2",
            "does not let the player reach any new tiles",
        ),
        (
            "mechanic=none width=8 height=8 actions=30 attempts=2",
            "misses the target `actions`",
        ),
        ("mechanic=none max_work=1000", "`max_work`=1000"),
    ] {
        let error = try_puzzle(0, settings, None).unwrap_err();
        assert_eq!(error.code(), Code::NothingFound, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
    let error = try_puzzle(
        0,
        "mechanic=gravity_y:negate",
        Some("######\n#?????\n#S..X#\n######"),
    )
    .unwrap_err();
    assert!(error.message().contains("without the mechanic"), "{error}");
}

#[test]
fn puzzles_keep_the_promises() {
    let registry = catalog::registry();
    for settings in [
        "levels=2\nworlds=1\nwidth=12\nheight=10\naction_scale=60\nfields=jump_speed,score\nmining_population=6\nmining_generations=2",
        "mechanic=none\nlevels=1\nwidth=42\nheight=9\naction_scale=75",
    ] {
        assert_kept(&registry, Request::new("puzzle", 0, settings), 20_000);
    }
}
