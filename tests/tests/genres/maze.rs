//! The maze's behaviours, and the mazes that its check turns down.

use super::*;

const FORWARD: u16 = 1;
const RIGHT: u16 = 8;

/// A behaviour's kind, number, target and range. Purple is 1, orange 2 and the player 16.
type Behaviour = [u8; 4];
const PURPLE_KILLS: Behaviour = [1, 4, 16, 0];
const ORANGE_SCORES: Behaviour = [2, 2, 0, 0];

fn write(name: &str, behaviours: &[Behaviour], out: &mut PartsBuf<'_>) -> Result<()> {
    let cells = behaviours
        .iter()
        .flat_map(|row| row.iter().copied().chain([1]));
    out.table(
        name,
        "kind,behaviour,target,range,clockwise",
        cells.map(f64::from),
    )
}

fn after(rows: &[&str], behaviours: &[Behaviour], presses: &[(u16, u32)]) -> (Status, (i32, i32)) {
    let stage = parts(|out| {
        out.text("game", "maze")?;
        draw("rows", rows, out)?;
        write("behaviours", behaviours, out)
    });
    let inputs = presses
        .iter()
        .map(|(hold, frames)| Input::new(*hold, false, *frames));
    play(Parts::read(&stage.unwrap()).unwrap(), inputs)
}

fn check(rows: &[&str], behaviours: &[Behaviour]) -> Result<Vec<u8>> {
    let given = parts(|out| {
        plan(rows, "SXpoby", out)?;
        draw("plan/zones", &["0"], out)?;
        write("plan/behaviours", behaviours, out)
    })?;
    judge("maze", &given)
}

const SOUND: [&str; 8] = [
    "##########",
    "#S....o..#",
    "#######..#",
    "#..p.....#",
    "#........#",
    "#.########",
    "#.......X#",
    "##########",
];

#[test]
fn the_player_walks_turns_and_is_stopped_by_walls_and_scenery() {
    let rows = ["S..*.", "##.##", "##X##"];
    assert_eq!(
        after(&rows, &[], &[(FORWARD, 100)]),
        (Status::Playing, (2, 0))
    );
    let out = [(FORWARD, 16), (RIGHT, 12), (FORWARD, 16)];
    assert_eq!(after(&rows, &[], &out), (Status::Won, (2, 2)));
}

#[test]
fn each_behaviour_does_what_its_words_say() {
    let waiting = |row, behaviours: &[_]| after(&[row], behaviours, &[(0, 900)]).0;
    let (chase, edges, roam) = (|range| [1, 1, 16, range], [1, 3, 0, 0], [1, 5, 0, 0]);
    assert_eq!(
        waiting("S...p#X", &[PURPLE_KILLS, chase(3)]),
        Status::Playing
    );
    assert_eq!(waiting("S...p#X", &[PURPLE_KILLS, chase(4)]), Status::Lost);
    assert_eq!(waiting("S...p#X", &[PURPLE_KILLS, edges]), Status::Lost);
    assert_eq!(waiting("S...p#X", &[PURPLE_KILLS, roam]), Status::Lost);
    // It is kept off by its own fear, or destroyed on the way.
    assert_eq!(
        waiting("S...p#X", &[PURPLE_KILLS, edges, [1, 0, 16, 2]]),
        Status::Playing
    );
    assert_eq!(
        waiting("S.o.p#X", &[PURPLE_KILLS, edges, [2, 4, 1, 0]]),
        Status::Playing
    );
}

#[test]
fn a_maze_stores_a_death_by_each_kind_that_kills() {
    let mut rows = SOUND;
    rows[4] = "#.......b#";
    let pack = check(&rows, &[PURPLE_KILLS, ORANGE_SCORES, [4, 4, 16, 0]]).unwrap();
    let deaths = ["losing_inputs", "losing_inputs_2"];
    assert_eq!(deaths.map(|name| replay(&pack, name)), [Status::Lost; 2]);
    let [first, second] = deaths.map(|name| results(&pack).get(name).unwrap().rows().flatten());
    assert!(first.ne(second));
    assert!(results(&pack).get("losing_inputs_3").is_none());
}

#[test]
fn a_sound_maze_passes_with_a_way_to_win_and_a_way_to_die() {
    let pack = check(&SOUND, &[PURPLE_KILLS, ORANGE_SCORES]).unwrap();
    assert_eq!(replay(&pack, "inputs"), Status::Won);
    assert_eq!(replay(&pack, "losing_inputs"), Status::Lost);
    assert_eq!(
        results(&pack).get("metrics").unwrap().cell(0, "exit_steps"),
        Some(24.0)
    );
    assert_eq!(
        results(&pack).text("rules").unwrap(),
        "Find the exit. Purple things keep still and kill you if they touch you. Orange things \
         keep still and score a point when you collect them."
    );
}

#[test]
fn each_bad_maze_is_turned_down_for_its_own_reason() {
    let why = |edits: &[(usize, &'static str)], more: &[Behaviour]| {
        let mut rows = SOUND;
        edits.iter().for_each(|(at, row)| rows[*at] = row);
        let behaviours = [&[PURPLE_KILLS, ORANGE_SCORES], more].concat();
        check(&rows, &behaviours).unwrap_err().to_string()
    };
    assert!(why(&[(6, "#.....X#.#")], &[]).ends_with("the floor is in pieces"));
    assert!(why(&[(2, "#.#####..#")], &[]).contains("nearer to the start"));
    assert!(why(&[(5, "#p########")], &[]).ends_with("does not reach the exit alive"));
    // Orange would destroy purple, but they never meet.
    assert!(why(&[], &[[2, 4, 1, 0]]).ends_with("a behaviour never fires"));
}

#[test]
fn a_proof_that_does_not_get_out_fails() {
    let pack = generate("maze", 1, SMALL, &[]).unwrap();
    let why = forgery(&pack, "inputs", 0, &2f64.to_le_bytes());
    assert_eq!(why, "the player does not reach the exit alive");
}

#[test]
fn every_tile_has_a_zone_and_the_zones_are_alike_in_size() {
    let pack = generate("maze", 1, "preset=small\nzones=3", &[]).unwrap();
    let zones = results(&pack).get("zones").unwrap().data;
    let sizes = b"012".map(|zone| zones.iter().filter(|tile| **tile == zone).count());
    assert_eq!(sizes, [rows(&pack).tiles().len() / 3; 3]);
}

#[test]
fn a_maze_is_made_of_the_user_s_templates() {
    let cross = ["##.##", "##.##", ".....", "##.##", "##.##"];
    let room = ["##.##", "#...#", "..*..", "#...#", "#####"];
    let given = drawing("templates", &[cross, room].concat());
    let settings = "preset=small\nacross=6\ndown=5\nturn_templates=no\nfar=60";
    let pack = generate("maze", 1, settings, &given).unwrap();
    let level = results(&pack).get("plan/level").unwrap().grid().unwrap();
    assert_eq!((level.width(), level.height()), (30, 25));
    for (left, top) in (1..5).flat_map(|x| (1..4).map(move |y| (5 * x, 5 * y))) {
        let piece = level
            .rows()
            .skip(top)
            .take(5)
            .map(|row| &row[left..left + 5]);
        let piece: Vec<_> = piece.collect();
        assert!(
            [cross, room]
                .iter()
                .any(|it| piece == it.map(str::as_bytes))
        );
    }
}

#[test]
fn a_hopeless_kept_maze_ends_quickly_with_the_reason() {
    let why = |at: usize, row| {
        let mut rows = SOUND;
        rows[at] = row;
        refusal("maze", "keep", &rows)
    };
    assert!(why(5, "##########").contains("no way leads from row 2, column 2 to row 7, column 2"));
    assert!(why(2, "#.#####..#").contains("would be 12 steps, and `far` asks for 13"));
    let closet = [
        "########", "#..#####", "#..#####", "########", "########", "########",
    ];
    assert!(refusal("maze", "keep", &closet).contains("no room for a far exit"));
}

#[test]
fn any_number_of_kinds_makes_a_maze() {
    for (kinds, glyph) in [(1, b'p'), (4, b'y')] {
        let pack = generate("maze", 1, &format!("{SMALL}\nkinds={kinds}"), &[]).unwrap();
        assert!(rows(&pack).tiles().contains(&glyph));
    }
}
