//! Worlds, held to a search that shares nothing with the core's.

use std::collections::BTreeSet;

use ludogen_core::ground::{Code, Grid, Parts, Result};
use ludogen_core::job::{Pack, Registry, Request};
use ludogen_core::play::Game;
use ludogen_tests::custom::{described, lines};
use ludogen_tests::jobs::{make, parts, verify};
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::with_studio_game;
use ludogen_tests::promises::assert_kept;
use ludogen_tests::rambler::opinion;
use ludogen_tests::samples::REGISTRY;

const CRYPT: &str = "game=studio.crypt gates=key:door counts=key:2 rooms=8";
const DASHER: &str = "dash=on dash.locked=true dash.distance=5";

struct World {
    pack: Vec<u8>,
}

impl World {
    fn new(registry: &Registry<'_>, seed: u64, settings: &str, given: &[u8]) -> Result<Self> {
        let settings = lines(settings);
        let request = Request::new("world", seed, &settings).given(Parts::read(given)?);
        make(registry, request).map(|pack| Self { pack })
    }

    fn parts(&self) -> Parts<'_> {
        Pack::read(&self.pack).unwrap().parts()
    }

    fn cells<const N: usize>(part: Parts<'_>, names: [&str; N]) -> [usize; N] {
        names.map(|name| part.get("_").unwrap().cell(0, name).unwrap() as usize)
    }

    /// Each room's role, stage and order.
    fn rooms(&self) -> Vec<(&str, [usize; 2])> {
        let rooms = self.parts().groups("rooms");
        Vec::from_iter(rooms.map(|it| {
            (
                it.text("role").unwrap(),
                Self::cells(it, ["stage", "order"]),
            )
        }))
    }

    fn rect(&self, role: &str) -> [usize; 4] {
        let room = self
            .parts()
            .groups("rooms")
            .find(|it| it.text("role") == Some(role));
        Self::cells(room.unwrap(), ["x", "y", "width", "height"])
    }

    fn doorways(&self, column: &str) -> Vec<usize> {
        let table = self.parts().get("doorways").unwrap();
        Vec::from_iter((0..table.rows().len()).map(|row| table.cell(row, column).unwrap() as usize))
    }

    /// Its rows, with each tile of a room painted anew by its place there.
    fn edited(&self, role: &str, paint: impl Fn([usize; 2], [usize; 2], char) -> char) -> String {
        let [left, top, width, height] = self.rect(role);
        let tile = |x: usize, y: usize, tile| match (left..left + width).contains(&x)
            && (top..top + height).contains(&y)
        {
            true => paint([x - left, y - top], [width, height], tile),
            false => tile,
        };
        let rows = rows_of(self.parts());
        let row = |(y, row): (usize, &str)| {
            String::from_iter(row.char_indices().map(|(x, it)| tile(x, y, it))) + "\n"
        };
        rows.lines().enumerate().map(row).collect()
    }

    /// What the recipe says of it with other tiles.
    fn review(&self, registry: &Registry<'_>, settings: &str, rows: &str) -> Result<Self> {
        let given = parts(|out| {
            out.grid(
                "rows",
                Grid::new(rows.find('\n').unwrap(), rows.replace('\n', "").as_bytes()),
            )?;
            (self
                .parts()
                .iter()
                .filter(|it| it.name.starts_with("rooms/")))
            .try_for_each(|it| out.copy(it.name, &it))
        });
        Self::new(registry, 1, settings, &given?)
    }

    #[track_caller]
    fn assert_sound(&self, registry: &Registry<'_>, game: &dyn Game) {
        verify(registry, &self.pack).unwrap();
        let (rows, found) = (
            rows_of(self.parts()),
            opinion(game, self.parts(), &rows_of(self.parts())),
        );
        assert!(
            found.is_good() && found.unvisited.is_empty(),
            "{found:?}\n{rows}"
        );
    }
}

#[track_caller]
fn assert_says(result: Result<World>, says: &str) {
    let error = result.err().expect("it fails");
    assert!(error.message().contains(says), "{error}");
}

fn crypt() -> (Registry<'static>, &'static dyn Game) {
    let registry = with_studio_game("crypt", &[]);
    let game = Box::leak(Box::new(registry.clone()))
        .library()
        .game("studio.crypt")
        .unwrap();
    (registry, game)
}

fn given_rooms(rooms: &[(&str, &str)]) -> Vec<u8> {
    let stored = parts(|out| {
        rooms
            .iter()
            .enumerate()
            .try_for_each(|(index, (name, rows))| {
                let width = rows.find(' ').unwrap();
                out.grid(
                    format_args!("rooms/{index}/rows"),
                    Grid::new(width, rows.replace(' ', "").as_bytes()),
                )?;
                out.text(format_args!("rooms/{index}/name"), name)
            })
    });
    stored.unwrap()
}

#[test]
fn a_dungeon_has_its_roles_loops_and_rooms_of_its_own() {
    let ((registry, game), mut drawn) = (crypt(), BTreeSet::new());
    for seed in 1..=3 {
        let world = World::new(
            &registry,
            seed,
            &format!("{CRYPT} rooms=12 roles=boss,save,shop:2 loops=1"),
            &[],
        )
        .unwrap();
        world.assert_sound(&registry, game);
        let (rooms, rows) = (world.rooms(), rows_of(world.parts()));
        let of = |role| Vec::from_iter(rooms.iter().filter(|it| it.0 == role).map(|it| it.1));
        let last = rooms.iter().map(|it| it.1[1]).max().unwrap();
        assert_eq!(
            (of("boss"), of("save"), of("shop").len()),
            (vec![[2, last]], vec![[2, last - 1]], 2)
        );
        assert_eq!(world.doorways("locked").iter().sum::<usize>(), 2);
        assert_eq!(world.doorways("from").len(), 12);
        for room in world.parts().groups("rooms") {
            let [x, y, width, height] = World::cells(room, ["x", "y", "width", "height"]);
            let inside = rows
                .lines()
                .skip(y + 1)
                .take(height - 2)
                .map(|row| row[x + 1..x + width - 1].to_owned());
            assert!(drawn.insert(Vec::from_iter(inside)), "a room recurs");
        }
    }
}

#[test]
fn a_door_that_is_taken_out_or_put_in_is_found_by_both_searches() {
    let (registry, game) = crypt();
    let world = World::new(&registry, 1, CRYPT, &[]).unwrap();
    let rows = rows_of(world.parts());
    assert_eq!(
        world
            .review(&registry, CRYPT, &rows)
            .unwrap()
            .parts()
            .bytes(),
        world.parts().bytes()
    );
    let open = rows.replacen('D', ".", 1);
    assert!(!opinion(game, world.parts(), &open).skipped.is_empty());
    assert_says(
        world.review(&registry, CRYPT, &open),
        "a gate can be skipped",
    );
    let extra = world.edited("start", |at, size, tile| {
        if at == size.map(|it| it / 2) {
            'D'
        } else {
            tile
        }
    });
    let found = opinion(game, world.parts(), &extra);
    assert!(!found.stuck.is_empty(), "{found:?}");
    assert_says(world.review(&registry, CRYPT, &extra), "may be wasted");
    let behind = world
        .edited("exit", |at, _, tile| if at == [2, 2] { 'K' } else { tile })
        .replacen('K', ".", 1);
    assert!(world.review(&registry, CRYPT, &behind).is_err());
}

#[test]
fn an_ability_is_needed_twice_and_a_bridge_or_a_hole_is_found_by_both_searches() {
    let (settings, game) = (
        format!("{DASHER} gates=dash_pickup:dash rooms=6"),
        described(DASHER).unwrap(),
    );
    let world = World::new(&REGISTRY, 1, &settings, &[]).unwrap();
    world.assert_sound(&REGISTRY, game);
    let (rooms, from) = (world.rooms(), world.doorways("from"));
    assert_eq!(
        rooms
            .iter()
            .filter(|it| it.0 == "gate" && it.1[1] > 0)
            .count(),
        2
    );
    let pickup = rooms.iter().position(|it| it.0 == "dash_pickup").unwrap();
    assert!(
        !from.contains(&pickup),
        "it is a dead end, so the player comes back"
    );

    let bridged = world.edited("gate", |_, _, tile| if tile == '*' { '#' } else { tile });
    assert!(
        !opinion(game, world.parts(), &bridged).skipped.is_empty(),
        "{bridged}"
    );
    assert_says(
        world.review(&REGISTRY, &settings, &bridged),
        "a gate can be skipped",
    );

    // A well in the floor of the start's room, which is too deep to leave.
    let [left, top, width, height] = world.rect("start");
    let mut rows = Vec::from_iter(
        rows_of(world.parts())
            .lines()
            .map(|it| it.as_bytes().to_vec()),
    );
    let start = rows[top..top + height]
        .iter()
        .enumerate()
        .find_map(|(y, row)| Some((row.iter().position(|it| *it == b'S')?, top + y)));
    let (x, y) = start.unwrap();
    let x = if x < left + width / 2 { x + 2 } else { x - 2 };
    rows.resize(rows.len().max(y + 14), vec![b'#'; rows[0].len()]);
    (y..y + 12).for_each(|y| rows[y][x] = b'.');
    let well = String::from_iter(rows.iter().map(|it| String::from_utf8_lossy(it) + "\n"));
    assert!(
        opinion(game, world.parts(), &well)
            .stuck
            .contains(&(x as i32, y as i32 + 11)),
        "{well}"
    );
    assert!(world.review(&REGISTRY, &settings, &well).is_err());
}

#[test]
fn a_plugins_ability_gates_a_world_with_a_shortcut() {
    let registry = with_studio_game("summit", &[]);
    let world = World::new(
        &registry,
        1,
        "game=studio.summit rooms=9 gates=orb:dash shortcuts=1",
        &[],
    )
    .unwrap();
    assert_eq!(world.doorways("one_way").iter().sum::<usize>(), 1);
    world.assert_sound(&registry, registry.library().game("studio.summit").unwrap());
}

const CROSS: &str = "####..#### #........# #........# #........# .......... .......... #........# #........# #........# ####..####";
const THRONE: &str = "########## #^^....^^# #........# #........# .......... .......... #........# #........# #^^....^^# ##########";

#[test]
fn the_users_own_rooms_are_used_as_they_are_drawn() {
    let ((registry, game), given) = (
        crypt(),
        given_rooms(&[("cross", CROSS), ("Boss_1", THRONE)]),
    );
    let world = World::new(&registry, 1, &format!("{CRYPT} roles=boss"), &given).unwrap();
    world.assert_sound(&registry, game);
    let (rows, [x, y, ..]) = (rows_of(world.parts()), world.rect("boss"));
    assert_eq!(
        (
            rows.matches('^').count(),
            &rows.lines().nth(y + 1).unwrap()[x..x + 3]
        ),
        (8, "#^^")
    );
    assert!(
        world
            .parts()
            .groups("rooms")
            .all(|it| World::cells(it, ["width", "height"]) == [10; 2])
    );
}

#[test]
fn what_no_world_could_have_is_refused_before_any_work() {
    let (registry, _) = crypt();
    let one_way = "###### #....# .....# #....# ######";
    for (settings, rooms, says) in [
        ("rooms=4", &[][..], "take at least 5"),
        ("counts=key:1,door:2", &[], "behind its own `door`"),
        ("gates=kee:door", &[], "did you mean `key`"),
        ("gates=key", &[], "PICKUP:WHAT_IT_OPENS"),
        ("roles=boss:2", &[], "there is one"),
        ("shortcuts=1", &[], "seen from the side"),
        (
            "",
            &[("attic", one_way)],
            "room 1 attic: its doorways cannot meet",
        ),
        ("", &[("cell", "#### #..# #..# ####")], "no doorway"),
        (
            "",
            &[("vault", "###### #.DK.# ...... #....# ######")],
            "behind its own `door`",
        ),
    ] {
        let error = World::new(
            &registry,
            1,
            &format!("{CRYPT} {settings}"),
            &given_rooms(rooms),
        )
        .err()
        .unwrap();
        assert!(
            error.code() != Code::NothingFound && error.message().contains(says),
            "{error}"
        );
    }
}

#[test]
fn slices_workers_and_resuming_change_no_world() {
    assert_kept(
        &crypt().0,
        Request::new(
            "world",
            3,
            &lines(&format!("{CRYPT} rooms=5 width=80 height=80")),
        ),
        60_000,
    );
}
