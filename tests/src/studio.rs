//! Jobs for the studio games in `tests/games`, and the plain searches that check their levels.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use ludogen_core::ground::{Parts, Result};
use ludogen_core::job::{Job, Order, Pack, Registry, Request};
use ludogen_core::play::{Tiles, read_level};

use crate::jobs::{block, parts, written};
use crate::native;

/// What came of a job on one thread.
pub struct Done {
    /// Its pack, or why it has none.
    pub pack: Result<Vec<u8>>,
    /// Its work, in about one unit for each step of the game.
    pub work: u64,
    /// The size of its block.
    pub bytes: usize,
}

/// Runs a recipe whose settings have spaces between them. A `level` is the name of a part and its
/// rows, in the tiles of the game that the settings name.
pub fn run(
    registry: &Registry<'_>,
    (recipe, seed): (&str, u64),
    settings: &str,
    level: Option<(&str, &str)>,
) -> Done {
    let id = settings.split(' ').find_map(|it| it.strip_prefix("game="));
    let game = registry.library().game(id.unwrap_or("platformer"));
    let info = game.expect("the game is registered").info();
    let given = level.map_or(Vec::new(), |(name, rows)| {
        parts(|out| read_level(rows, info, Tiles::Partial, name, out)).expect("the level reads")
    });
    let settings = settings.replace(' ', "\n");
    let given = Parts::read(&given).expect("they were just written");
    let order = Order::Make(Request::new(recipe, seed, &settings).given(given));
    let (mut work, mut bytes) = (0, 0);
    let pack = block(registry, &order, 1).and_then(|mut block| {
        bytes = size_of_val(&block[..]);
        let mut job = Job::new(registry, &order, 1, &mut block)?;
        let mut ending = Ok(false);
        while ending == Ok(false) {
            ending = job.step(u64::MAX, None);
        }
        work = job.work();
        ending.and_then(|_| written(|out| job.write_pack(out)))
    });
    Done { pack, work, bytes }
}

/// Whether `no_dash.c` wins a Summit room without the dash. `None` if it runs out of room.
pub fn is_won_without_dash(rows: &str) -> Option<bool> {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    is_won_by(&PROGRAM, "no_dash", rows)
}

/// Likewise for `any_button.c`.
pub fn is_won_with_any_button(rows: &str) -> Option<bool> {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    is_won_by(&PROGRAM, "any_button", rows)
}

/// Whether any of Crypt's floor joins its start to its exit, past no door, even by a corner.
pub fn is_open_without_keys(rows: &str) -> bool {
    let (mut tiles, width) = (
        rows.as_bytes().to_vec(),
        rows.lines().next().map_or(0, str::len) + 1,
    );
    let mut open = Vec::from_iter(rows.find('S'));
    while let Some(at) = open.pop() {
        match tiles.get(at) {
            Some(b'X') => return true,
            None | Some(b'#' | b'D' | b'\n') => continue,
            Some(_) => tiles[at] = b'#',
        }
        let steps = [1, width - 1, width, width + 1];
        open.extend(
            steps
                .iter()
                .flat_map(|step| [at + step, at.wrapping_sub(*step)]),
        );
    }
    false
}

fn is_won_by(program: &OnceLock<PathBuf>, name: &str, rows: &str) -> Option<bool> {
    let build = || native::program(name, &["-O2", &format!("tests/games/{name}.c")]);
    let program = program.get_or_init(|| build().get_program().into());
    let mut room: File = tempfile::tempfile().expect("there is a folder for drafts");
    write!(room, "{rows}")
        .and(room.rewind())
        .expect("it can be written");
    let done = Command::new(program).stdin(room).output();
    match done.expect("it starts").status.code() {
        Some(0) => Some(true),
        Some(1) => Some(false),
        _ => None,
    }
}

/// The tiles of a level that `check` finds unused.
pub fn unused(registry: &Registry<'_>, game: &str, rows: &str) -> String {
    let done = run(
        registry,
        ("check", 0),
        &format!("game={game}"),
        Some(("rows", rows)),
    );
    let pack = done.pack.expect("it can be checked");
    let parts = Pack::read(&pack).expect("it reads").parts();
    let table = parts.iter().find(|part| part.name.ends_with("unused"));
    let (table, lines) = (table.expect("it has a table"), Vec::from_iter(rows.lines()));
    let tiles = (0..table.rows().len()).map(|row| {
        let [x, y] = ["x", "y"].map(|it| table.cell(row, it).expect("it has a place") as usize);
        char::from(lines[y].as_bytes()[x])
    });
    tiles.collect()
}
