//! Jobs for the studio games in `tests/games`, and the plain search that checks Summit's rooms.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use ludogen_core::ground::{Parts, Result};
use ludogen_core::job::{Job, Order, Registry, Request};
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
    let build = || native::program("no_dash", &["-O2", "tests/games/no_dash.c"]);
    let program = PROGRAM.get_or_init(|| build().get_program().into());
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
