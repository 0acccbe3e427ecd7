//! Reading files up to a limit, and writing them whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, InFile, Result};

pub(crate) const PACK: &str = "pack.ludo";

/// The largest file of each kind, in MiB.
const TEXT_LIMIT: u64 = 4;
const LARGE_TEXT_LIMIT: u64 = 64;
const STORED_LIMIT: u64 = 256;

fn read(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    let limit = mebibytes << 20;
    let file = File::open(path)?;
    let stated = file.metadata()?.len();
    let mut bytes = Vec::new();
    if stated <= limit {
        // A pipe states no length.
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if stated.max(bytes.len() as u64) > limit {
        let message = format!("the file is too large; the limit is {mebibytes} MiB");
        return Err(Failure::refused(message));
    }
    Ok(bytes)
}

/// A pack or a checkpoint.
pub(crate) fn read_stored(path: &Path) -> Result<Vec<u8>> {
    read(path, STORED_LIMIT).in_file(path)
}

/// The path and bytes of a pack, which may be named by its directory.
pub(crate) fn read_pack(path: &Path) -> Result<(PathBuf, Vec<u8>)> {
    let path = if path.is_dir() {
        path.join(PACK)
    } else {
        path.into()
    };
    let bytes = read_stored(&path)?;
    Ok((path, bytes))
}

/// A file that a person typed: UTF-8, or whatever its byte-order mark says. Its lines end in `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    decoded(path, TEXT_LIMIT).map(with_newlines)
}

/// The same, for a file that a program saved: a level editor's, a study's or a survey's.
pub(crate) fn read_large_text(path: &Path) -> Result<String> {
    read_verbatim(path).map(with_newlines)
}

/// The same, with its own line ends, so that it can be edited and written back.
pub(crate) fn read_verbatim(path: &Path) -> Result<String> {
    decoded(path, LARGE_TEXT_LIMIT)
}

fn with_newlines(text: String) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn decoded(path: &Path, mebibytes: u64) -> Result<String> {
    let bytes = read(path, mebibytes).in_file(path)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Failure::refused("this is not text; save it as UTF-8")).in_file(path),
    }
}

/// A hidden file beside `path` that holds `bytes`, and vanishes unless it is given a name.
pub(crate) fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // Opened in the ordinary way, so that it has the ordinary permissions.
    let dir = path.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(dir, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Writes a file, in place of any that is there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = draft(path, bytes).and_then(|file| Ok(file.persist(path)?));
    written.map(drop).in_file(path)
}

/// Makes a directory for `--out`, unless it is there.
pub(crate) fn make_dir(dir: &Path) -> Result<()> {
    if dir.is_file() {
        return Err(Failure::refused("this is a file; --out needs a directory")).in_file(dir);
    }
    std::fs::create_dir_all(dir).in_file(dir)
}

/// The refusal to write over a file in `dir`.
pub(crate) fn taken(dir: &Path, name: &str) -> Failure {
    let message =
        format!("{name} is there already; choose another --out, or add --force to replace it");
    Failure::refused(message).within(dir.display())
}

/// Writes `STEM.EXTENSION` in `dir` or, if that is taken, `STEM-2.EXTENSION` and so on.
pub(crate) fn add(dir: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut path = dir.join(format!("{stem}.{extension}"));
    let mut file = draft(&path, bytes).in_file(&path)?;
    let mut number = 1;
    loop {
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.file,
            Err(other) => return Err(other.error).in_file(&path),
        }
        number += 1;
        path = dir.join(format!("{stem}-{number}.{extension}"));
    }
}
