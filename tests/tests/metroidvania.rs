//! The `metroidvania` recipe: its worlds, its check, and what users draw for it.

use ludogen_core::catalog;
use ludogen_core::ground::{Code, Grid, Parts, PartsBuf, Result};
use ludogen_core::job::{Pack, Player, Request};
use ludogen_core::play::Status;
use ludogen_tests::jobs::{make, parts, resealed, verify};
use ludogen_tests::promises::assert_kept;

const SMALL: &str = "preset=small";
const LENIENT: &str = "attempts=1\nmin_ground=2\nmax_open=60";
const ALL: &str = "metroidvania.level,metroidvania.powerups,metroidvania.layout";

fn world(seed: u64, settings: &str, given: &[u8]) -> Result<Vec<u8>> {
    let mut request = Request::new("metroidvania", seed, settings);
    request.given = Parts::read(given)?;
    let pack = make(&catalog::registry(), request)?;
    verify(&catalog::registry(), &pack).expect("what is delivered verifies");
    Ok(pack)
}

fn results(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).unwrap().parts()
}

fn metric(pack: &[u8], name: &str) -> f64 {
    results(pack).get("metrics").unwrap().cell(0, name).unwrap()
}

fn draw(name: &str, rows: &[impl AsRef<str>], out: &mut PartsBuf<'_>) -> Result<()> {
    let tiles: String = rows.iter().map(AsRef::as_ref).collect();
    out.grid(name, Grid::new(rows[0].as_ref().len(), tiles.as_bytes()))
}

/// Checks a finished world, in which a digit marks the powerup with that index.
fn check(rows: &[&str], powerups: &[(&str, f64)], settings: &str) -> Result<Vec<u8>> {
    let given = parts(|out| {
        let bare = rows.iter().map(|row| row.replace(char::is_numeric, "."));
        draw("rows", &bare.collect::<Vec<_>>(), out)?;
        for (index, (mechanic, change)) in powerups.iter().enumerate() {
            let (tile, width) = (
                rows.concat().find(&index.to_string()).unwrap(),
                rows[0].len(),
            );
            let values = [(tile % width) as f64, (tile / width) as f64, *change];
            out.record(format_args!("powerups/{index}/_"), "x,y,change", &values)?;
            out.text(format_args!("powerups/{index}/mechanic"), mechanic)?;
        }
        Ok(())
    })?;
    world(0, &format!("fixed={ALL}\n{LENIENT}\n{settings}"), &given)
}

const KEY_AND_JUMP: [(&str, f64); 2] = [("keys:add:1", 1.0), ("jump_speed:add:100", 100.0)];
const SOUND: [&str; 9] = [
    "########################",
    "#.........#............#",
    "#.........#............#",
    "#.........#.......X....#",
    "#.........#......#######",
    "#.........A......#######",
    "#.........A......#######",
    "#.S....0..A...1..#######",
    "########################",
];

fn altered(changes: &[(usize, &'static str)]) -> Vec<&'static str> {
    let mut rows = SOUND.to_vec();
    changes.iter().for_each(|(y, row)| rows[*y] = row);
    rows
}

#[track_caller]
fn assert_refused(result: Result<Vec<u8>>, code: Code, words: &str) {
    let error = result.expect_err("it is refused");
    assert!(
        error.code() == code && error.message().contains(words),
        "{error}"
    );
}

#[test]
fn each_clause_of_the_check_turns_down_a_hand_built_world() {
    let pack = check(&SOUND, &KEY_AND_JUMP, "").unwrap();
    assert_eq!(
        (metric(&pack, "powerups"), metric(&pack, "ground")),
        (2.0, 21.0)
    );

    let refused = |rows: &[&str], settings: &str, words: &str| {
        assert_refused(
            check(rows, &KEY_AND_JUMP, settings),
            Code::NothingFound,
            words,
        );
    };
    let mut pit = altered(&[(8, "####..##################")]);
    pit.extend([pit[8], pit[8], SOUND[8]]);
    refused(&pit, "", "soft lock");
    let step = altered(&[(6, "#.........A.....########")]);
    refused(&step, "", "without one of the powerups");
    let both_at_once = altered(&[(7, "#.S.1..0..A......#######")]);
    refused(&both_at_once, "", "without the one before it");
    let walled = altered(&[
        (5, "#.........B......#######"),
        (6, "#.........B......#######"),
        (7, "#.S....0..B...1..#######"),
    ]);
    refused(&walled, "", "cannot be reached");
    refused(&SOUND, "max_open=33", "too much of the ground");
    refused(&SOUND, "min_ground=7", "too little new ground");
    refused(&SOUND, "min_powerups=3", "number of powerups");
    refused(
        &SOUND,
        "max_states=64\nreaction_frames=1",
        "no winning inputs",
    );
}

#[test]
fn a_world_that_sends_the_player_back_is_told_from_one_that_does_not() {
    assert_eq!(
        metric(&check(&SOUND, &KEY_AND_JUMP, "").unwrap(), "backtracks"),
        0.0
    );
    let back = [
        "##############################",
        "#...............#............#",
        "#...............#............#",
        "#.X.............#............#",
        "####............#............#",
        "####............A............#",
        "####............A............#",
        "####.S.0........A...1........#",
        "##############################",
    ];
    assert_eq!(
        metric(&check(&back, &KEY_AND_JUMP, "").unwrap(), "backtracks"),
        1.0
    );
}

#[test]
fn a_full_world_opens_by_stages_and_its_proof_takes_every_powerup() {
    let pack = world(1, "generations=30", &[]).unwrap();
    let made = results(&pack);
    let rows = made.get("rows").unwrap().grid().unwrap();
    assert_eq!((rows.width(), rows.height()), (80, 45));
    assert!(metric(&pack, "open_share") <= 1.0 / 3.0);
    let regions = made.get("regions").unwrap().grid().unwrap();
    let count = made.groups("powerups").count();
    assert!((2..=4).contains(&count));
    for (stage, powerup) in (b'0'..).zip(made.groups("powerups")) {
        let at = |column| powerup.get("_").unwrap().cell(0, column).unwrap() as i32;
        assert!(
            regions
                .get(at("x"), at("y"))
                .is_some_and(|first| (b'0'..=stage).contains(&first))
        );
        assert!(regions.tiles().contains(&(stage + 1)));
    }

    // The proof wins as it is, and with any one powerup made powerless it does not.
    for idle in (0..count).map(Some).chain([None]) {
        let stage = parts(|out| {
            made.iter().try_for_each(|part| match idle {
                Some(index) if part.name == format!("powerups/{index}/_") => {
                    let at = |column| part.cell(0, column).unwrap();
                    out.record(part.name, part.columns, &[at("x"), at("y"), 0.0])
                }
                _ => out.copy(part.name, &part),
            })
        })
        .unwrap();
        let (registry, stage) = (catalog::registry(), Parts::read(&stage).unwrap());
        let mut block = vec![0; Player::bytes_needed(registry.library(), stage).unwrap() / 8];
        let mut player = Player::new(registry.library(), stage, &mut block).unwrap();
        for input in made.get("inputs").unwrap().rows() {
            let input: Vec<f64> = input.collect();
            (0..input[2] as u32).for_each(|_| _ = player.step(input[0] as u16, false));
        }
        assert_eq!(
            player.status() == Status::Won,
            idle.is_none(),
            "without {idle:?}"
        );
    }
}

#[test]
fn it_keeps_the_promises() {
    assert_kept(
        &catalog::registry(),
        Request::new("metroidvania", 2, SMALL),
        4000,
    );
}

#[test]
fn a_pack_with_a_changed_tile_or_input_does_not_verify() {
    let pack = check(&SOUND, &KEY_AND_JUMP, "").unwrap();
    let offset =
        |name| results(&pack).get(name).unwrap().data.as_ptr().addr() - pack.as_ptr().addr();
    let changes = [
        (
            offset("rows") + 7 * 24 + 10,
            b'.',
            "without the one before it",
        ),
        (offset("regions") + 7 * 24 + 3, b'1', "`regions`"),
        (offset("inputs") + 7, 0, "do not win"),
    ];
    for (at, byte, words) in changes {
        let changed = resealed(&pack, at, byte);
        let error = verify(&catalog::registry(), &changed).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn stored_inputs_must_leave_time_to_react() {
    let pack = check(&SOUND, &KEY_AND_JUMP, "").unwrap();
    let again = |frames: u32| {
        let settings = format!("fixed={ALL}\n{LENIENT}\nreaction_frames={frames}");
        world(0, &settings, results(&pack).bytes())
    };
    again(6).unwrap();
    assert_refused(again(120), Code::NothingFound, "`reaction_frames`");
}

#[test]
fn a_kept_screen_stays_as_it_was_drawn() {
    let mut rows = vec!["?".repeat(60); 30];
    for (row, drawn) in rows[24..].iter_mut().zip([
        "........", "........", "##......", "........", ".S..^...", "########",
    ]) {
        row.replace_range(1..9, drawn);
    }
    let given = parts(|out| draw("keep", &rows, out)).unwrap();
    let pack = world(3, "generations=30", &given).unwrap();
    let made = results(&pack).get("rows").unwrap().grid().unwrap();
    let mut pairs = rows.concat().into_bytes().into_iter().zip(made.tiles());
    assert!(
        made.tiles().len() == 60 * 30 && pairs.all(|(kept, tile)| kept == b'?' || kept == *tile)
    );
}

#[test]
fn powerups_are_found_for_a_world_that_is_drawn_in_full() {
    let rows = SOUND.map(|row| row.replace(char::is_numeric, "."));
    let given = parts(|out| draw("keep", &rows, out)).unwrap();
    let pack = world(1, "min_ground=4\nmax_open=50", &given).unwrap();
    assert_eq!(
        results(&pack).get("rows").unwrap().data,
        rows.concat().as_bytes()
    );
    assert_eq!(results(&pack).text("powerups/0/name"), Some("Key"));
}

#[test]
fn a_users_templates_are_the_only_bodies() {
    let mut body = vec![".".repeat(18); 13];
    body[9].replace_range(2..8, "##^^##");
    body[5].replace_range(7..11, "####");
    let given = parts(|out| draw("templates", &body, out)).unwrap();
    let pack = world(1, SMALL, &given).unwrap();
    let terrain = results(&pack).get("plan/terrain").unwrap().grid().unwrap();
    assert_eq!(
        terrain.tiles().iter().filter(|tile| **tile == b'^').count(),
        4 * 2
    );
}

#[test]
fn drawings_that_cannot_work_end_quickly_with_the_reason() {
    let drawn = |name: &str, rows: &[String]| {
        let given = parts(|out| draw(name, rows, out)).unwrap();
        world(1, "preset=small\nmax_work=60000000", &given)
    };
    let flat = [".".repeat(40), format!("S{}X", ".".repeat(38))];
    assert_refused(
        drawn("keep", &flat),
        Code::NothingFound,
        "without one of the powerups",
    );
    assert_refused(
        drawn("keep", &vec!["#".repeat(9); 9]),
        Code::NothingFound,
        "no ground",
    );
    assert_refused(drawn("keep", &["XSX?".into()]), Code::BadLevel, "one exit");
    assert_refused(
        drawn("templates", &vec!["#".repeat(18); 13]),
        Code::NothingFound,
        "too little",
    );
    assert_refused(
        drawn("templates", &vec![".".repeat(20); 15]),
        Code::BadLevel,
        "18 x 13",
    );
}

#[test]
fn powerups_keep_to_the_fields_and_modifiers_that_are_allowed() {
    let pack = world(
        1,
        "preset=small\nfields=jump_speed,keys\nmodifiers=add",
        &[],
    )
    .unwrap();
    assert!(results(&pack).groups("powerups").count() >= 2);
    for powerup in results(&pack).groups("powerups") {
        let mechanic = powerup.text("mechanic").unwrap();
        assert!(
            mechanic.starts_with("jump_speed:add:") || mechanic == "keys:add:1",
            "{mechanic}"
        );
    }
    assert_refused(
        world(1, "modifiers=negate", &[]),
        Code::BadValue,
        "`jump_speed`",
    );
    assert_refused(
        world(1, "min_powerups=3\nmax_powerups=2", &[]),
        Code::BadValue,
        "more than",
    );
}

#[test]
fn a_result_can_be_kept_in_part_and_evolved_further() {
    let first = world(1, SMALL, &[]).unwrap();
    let settings =
        "preset=small\nfixed=metroidvania.level\nseeded=metroidvania.powerups,metroidvania.layout";
    let second = world(2, settings, results(&first).bytes()).unwrap();
    assert_eq!(
        results(&first).get("plan/terrain"),
        results(&second).get("plan/terrain")
    );
    assert_ne!(
        results(&first).get("plan/layout"),
        results(&second).get("plan/layout")
    );
}

#[test]
fn the_published_method_says_that_it_proves_nothing() {
    let pack = world(1, "preset=paper\npopulation=12\ngenerations=6", &[]).unwrap();
    assert!(
        results(&pack)
            .text("proved")
            .unwrap()
            .starts_with("Unproved")
    );
    assert!(results(&pack).get("inputs").is_none());
}
