//! `--watch`: checking again whenever a file that the levels depend on is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Checker, outcome};
use crate::args::CheckArgs;
use crate::failure::Result;
use crate::level_file::Editor;
use crate::out_dir::PictureTarget;
use crate::{console, files, import, page};

const POLL: Duration = Duration::from_millis(150);

/// When each file was last written, and its length.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Of the files that the command names, those now in its folders, and some `others`.
fn stamps(args: &CheckArgs, others: &BTreeSet<PathBuf>) -> Stamps {
    let levels = (args.files.iter()).flat_map(|path| import::level_paths(path).unwrap_or_default());
    let named = [
        &args.editor.mapping,
        &args.parameters.game,
        &args.parameters.config,
    ];
    let all = levels.chain(named.into_iter().flatten().chain(others).cloned());
    all.map(|path| (path.clone(), stamp(&path))).collect()
}

/// The tilesets, templates and other files that were read on the way.
fn others(editor: &Editor) -> impl Iterator<Item = PathBuf> {
    let game = editor
        .mapping()
        .ok()
        .and_then(|mapping| mapping.game_file());
    editor.disk.paths().into_iter().chain(game)
}

/// It ends only when it is interrupted, or cannot write.
pub(super) fn run(mut checker: Checker<'_>) -> Result<()> {
    let (args, mut known) = (checker.args, BTreeSet::new());
    let script = (args.out.as_ref()).map(|dir| PictureTarget::claim(dir, page::STAMP, args.force));
    let script = script.transpose()?;
    loop {
        // A save that comes during the round must start another.
        let (mut seen, editor) = (stamps(args, &known), args.editor.afresh());
        let round =
            (checker.round(&editor)).unwrap_or_else(|failure| (String::new(), Err(failure)));
        let version = fastrand::u64(..);
        checker.write_page(&round, Some(version))?;
        if let Some(PictureTarget(path)) = &script {
            files::replace(path, format!("window.latest = \"{version}\";\n").as_bytes())?;
        }
        console::note(format_args!(
            "{}\nWatching for a save; Ctrl-C stops.",
            outcome(&round.1)
        ));
        for path in others(&editor) {
            seen.entry(path.clone()).or_insert_with(|| stamp(&path));
            known.insert(path);
        }
        // An editor may write in several steps, so it waits until they have stopped.
        let mut last = seen.clone();
        loop {
            std::thread::sleep(POLL);
            let now = stamps(args, &known);
            if now != seen && now == last {
                break;
            }
            last = now;
        }
    }
}
