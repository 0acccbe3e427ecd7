//! Which files of a folder are levels.

use std::fs;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, InFile, Result};
use crate::files;

/// The starts of the names of text files that are prose.
const PROSE: [&str; 7] = [
    "readme",
    "licen",
    "copying",
    "credits",
    "changelog",
    "notes",
    "cmakelists",
];

/// The path itself or, for a folder or a Tiled project, each level file in it and below it.
pub(crate) fn level_paths(path: &Path) -> Result<Vec<PathBuf>> {
    let folder = match extension(path).as_str() {
        _ if path.is_dir() => path.to_owned(),
        "tiled-project" if path.is_file() => Path::new(".").join(path).with_file_name(""),
        _ => return Ok(vec![path.to_owned()]),
    };
    let (mut folders, mut found) = (vec![folder], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).in_file(&folder)? {
            let entry = entry.in_file(&folder)?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            // LDtk keeps old copies of a project in `backups`.
            if name.starts_with('.') || name == "backups" {
                continue;
            }
            if entry.file_type().in_file(&folder)?.is_dir() {
                folders.push(entry.path());
            } else if is_level(&entry.path(), &name) {
                found.push(entry.path());
            }
        }
    }
    if found.is_empty() {
        let message = "there is no level file here: no .txt, .tmx, .tmj or .ldtk. For a pack, use `verify`, or `export` it first";
        return Err(Failure::refused(message)).in_file(path);
    }
    found.sort_by_cached_key(|path| (in_number_order(path), path.clone()));
    Ok(found)
}

pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Whether its name ends as a level file's does.
pub(crate) fn is_level_name(path: &Path) -> bool {
    let known = [
        "txt",
        "tmx",
        "tmj",
        "ldtk",
        "json",
        "xml",
        "world",
        "tiled-project",
    ];
    known.contains(&extension(path).as_str())
}

fn is_level(path: &Path, name: &str) -> bool {
    match extension(path).as_str() {
        "tmx" | "tmj" | "ldtk" => true,
        "txt" => name != "pack.txt" && !PROSE.iter().any(|start| name.starts_with(start)),
        "json" => files::read_large_text(path)
            .is_ok_and(|text| text.contains("\"tilewidth\"") && text.contains("\"layers\"")),
        _ => false,
    }
}

/// A key by which `level2` comes before `level10`.
fn in_number_order(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let runs = bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let digits = |run: &[u8]| run.iter().filter(|byte| byte.is_ascii_digit()).count();
    runs.map(|run| (digits(run), run.to_vec())).collect()
}
