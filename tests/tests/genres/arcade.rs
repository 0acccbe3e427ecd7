//! The arcade game's collisions, the games that its check turns down, and their variety.

use std::collections::HashSet;

use ludogen_tests::arcade::Canon;

use super::*;

const UP: u16 = 1;
const RIGHT: u16 = 2;

const RED: i8 = 1;
const GREEN: i8 = 2;
const BLUE: i8 = 4;
const PLAYER: i8 = 8;
const WALL: i8 = 16;
const KILL: i8 = 1;
const TELEPORT: i8 = 2;

/// Two parties, their effects, and the score.
type Rule = [i8; 5];
const COLLECT_GREEN: Rule = [PLAYER, GREEN, 0, KILL, 1];
const RED_KILLS: Rule = [RED, PLAYER, 0, KILL, 0];

/// Red dots move as `red` says, and the others keep still.
fn write(
    prefix: &str,
    (goal, red): (u8, u8),
    rules: &[Rule],
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let limits = [goal, 30, red, 0, 0].map(f64::from);
    out.record(
        format_args!("{prefix}ruleset"),
        "score_limit,time_limit,red,green,blue",
        &limits,
    )?;
    let (columns, cells) = (
        "first,second,first_effect,second_effect,score",
        rules.concat(),
    );
    out.table(
        format_args!("{prefix}collisions"),
        columns,
        cells.into_iter().map(f64::from),
    )
}

fn stage(rows: &[&str], limits: (u8, u8), rules: &[Rule]) -> Vec<u8> {
    let stage = parts(|out| {
        out.text("game", "arcade")?;
        draw("rows", rows, out)?;
        write("", limits, rules, out)
    });
    stage.unwrap()
}

fn after(row: &str, limits: (u8, u8), rules: &[Rule], presses: &[(u16, u32)]) -> (Status, i32) {
    let inputs = presses
        .iter()
        .map(|(hold, frames)| Input::new(*hold, false, *frames));
    let (status, (x, _)) = play(Parts::read(&stage(&[row], limits, rules)).unwrap(), inputs);
    (status, x)
}

const FIELD: [&str; 9] = [
    "##################",
    "#g......r.......g#",
    "#..####....####..#",
    "#.....g....g.....#",
    "#r......S.......r#",
    "#.....g....g.....#",
    "#..####....####..#",
    "#g......r.......g#",
    "##################",
];

fn check(limits: (u8, u8), rules: &[Rule]) -> Result<Vec<u8>> {
    let given = parts(|out| {
        plan(&FIELD, "Srgb", out)?;
        write("plan/", limits, rules, out)
    })?;
    judge("arcade", &given)
}

#[test]
fn collisions_score_kill_and_teleport() {
    let (right, wait) = ([(RIGHT, 60)], [(0, 899)]);
    assert_eq!(
        after("S.g.g.", (2, 0), &[COLLECT_GREEN], &right),
        (Status::Won, 4)
    );
    assert_eq!(
        after("S.r.g.", (1, 0), &[COLLECT_GREEN, RED_KILLS], &right).0,
        Status::Lost
    );
    assert_eq!(
        after("S...r.", (1, 0), &[RED_KILLS], &wait).0,
        Status::Playing
    );
    for motion in 1..5 {
        assert_eq!(
            after("S...r.", (1, motion), &[RED_KILLS], &wait).0,
            Status::Lost
        );
    }
    let guard = [BLUE, RED, 0, KILL, 0];
    assert_eq!(
        after("S.b.r.", (1, 1), &[RED_KILLS, guard], &wait).0,
        Status::Playing
    );
    let jump = [PLAYER, BLUE, TELEPORT, 0, 0];
    let (_, landing) = after("Sb#..#.", (1, 0), &[jump], &[(RIGHT, 1), (0, 30)]);
    assert!([4, 6].contains(&landing), "{landing} is too near the dot");
}

#[test]
fn a_wall_counts_once_for_each_push_and_the_time_runs_out() {
    let bump = [[PLAYER, WALL, 0, 0, 1]];
    assert_eq!(after("S.", (2, 0), &bump, &[(UP, 899)]).0, Status::Playing);
    assert_eq!(after("S.", (2, 0), &bump, &[(UP, 900)]).0, Status::Lost);
    assert_eq!(
        after("S.", (2, 0), &bump, &[(UP, 6), (0, 6), (UP, 6)]).0,
        Status::Won
    );
}

#[test]
fn a_tap_between_beats_is_one_step() {
    assert_eq!(
        after("S...", (1, 0), &[], &[(0, 1), (RIGHT, 1), (0, 30)]).1,
        1
    );
}

#[test]
fn a_sound_game_passes_and_is_told_in_plain_english() {
    let pack = check((8, 0), &[COLLECT_GREEN, RED_KILLS]).unwrap();
    assert_eq!(results(&pack).text("style"), Some("collecting"));
    assert_eq!(
        results(&pack).text("rules").unwrap(),
        "Score 8 within 30 seconds. Red dots keep still. Green dots keep still. If you touch a \
         green dot, it vanishes and you score a point. If you touch a red dot, you die."
    );
}

#[test]
fn each_bad_game_is_turned_down_for_its_own_reason() {
    let why = |limits, rules: &[Rule]| check(limits, rules).unwrap_err().to_string();
    let (usual, rain) = ([COLLECT_GREEN, RED_KILLS], [RED, WALL, 0, 0, 1]);
    assert!(why((9, 0), &usual).ends_with("human reactions does not win"));
    assert!(why((1, 0), &usual).ends_with("random play wins too often"));
    assert!(why((8, 1), &[COLLECT_GREEN, rain]).ends_with("doing nothing wins"));
    assert!(why((8, 0), &[COLLECT_GREEN]).contains("the player cannot die"));
    let dead = [COLLECT_GREEN, RED_KILLS, [RED, GREEN, KILL, 0, 0]];
    assert!(why((8, 0), &dead).ends_with("a rule never fires"));
}

#[test]
fn a_false_proof_or_rate_fails() {
    let pack = generate("arcade", 1, SMALL, &[]).unwrap();
    let wait = [0f64, 0.0, 9000.0].map(f64::to_le_bytes).concat();
    assert_eq!(forgery(&pack, "inputs", 0, &wait), "the inputs do not win");
    let why = forgery(&pack, "playouts", 8, &0.5f64.to_le_bytes());
    assert_eq!(why, "`playouts` is not what the design gives");
}

#[test]
fn each_style_can_be_asked_for() {
    for style in ["chase", "collecting", "steady-hand"] {
        let pack = generate("arcade", 1, &format!("{SMALL}\nstyle={style}"), &[]).unwrap();
        assert_eq!(results(&pack).text("style"), Some(style));
    }
}

#[test]
fn rulesets_are_counted_without_their_colours_order_or_dead_rules() {
    let canon = |rules: &[Rule]| Canon::of(Parts::read(&stage(&FIELD, (8, 0), rules)).unwrap());
    let usual = canon(&[COLLECT_GREEN, RED_KILLS]);
    let (absent, idle) = ([PLAYER, BLUE, KILL, 0, 0], [RED, WALL, 0, KILL, 0]);
    assert_eq!(
        usual,
        canon(&[
            [PLAYER, GREEN, KILL, 0, 0],
            absent,
            [RED, PLAYER, KILL, 0, 1],
            idle
        ])
    );
    assert_ne!(usual, canon(&[[PLAYER, GREEN, 0, TELEPORT, 1], RED_KILLS]));
}

#[test]
fn seeds_give_different_rulesets() {
    let canon = |seed| Canon::of(results(&generate("arcade", seed, SMALL, &[]).unwrap()));
    let distinct: HashSet<_> = (10..22).filter_map(canon).map(|it| it.collisions).collect();
    assert!(distinct.len() >= 8, "{distinct:?}");
}

#[test]
fn a_level_is_made_of_the_user_s_templates() {
    let post = ["....", ".##.", ".##.", "...."];
    let settings = "preset=small\nwidth=18\nheight=14";
    let pack = generate("arcade", 1, settings, &drawing("templates", &post)).unwrap();
    assert_eq!(rows(&pack).height(), 14);
    for (y, row) in rows(&pack).rows().enumerate().skip(1).take(12) {
        for (x, tile) in row[1..17].iter().enumerate() {
            assert_eq!(*tile == b'#', post[(y - 1) % 4].as_bytes()[x % 4] == b'#');
        }
    }
}

#[test]
fn a_kept_level_with_no_room_ends_quickly_with_the_reason() {
    let cell = [
        "########", "#S.#...#", "####...#", "#......#", "#......#", "########",
    ];
    assert!(refusal("arcade", "keep", &cell).contains("the floor around its start is 2 tiles"));
}
