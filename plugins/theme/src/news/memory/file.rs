//! A file that several processes change in turn, and that is replaced whole or not at all.
//!
//! `tests/targets/lock` runs these tests on Windows, so they need nothing else of this crate.

use std::fs::{self, File};
use std::io::{Result, Write};
use std::path::Path;

/// Windows locks only a file that is open to read or to write, and appending is neither.
fn open_lock(path: &Path) -> Result<File> {
    let mut name = path.as_os_str().to_owned();
    name.push(".lock");
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(name)
}

/// Gives `work` the file's own path, while no other caller has it.
pub fn in_turn<T>(path: &Path, work: impl FnOnce(&Path) -> T) -> Result<T> {
    // A link is to go on pointing at the file.
    let real = if path.is_symlink() {
        path.canonicalize()?
    } else {
        path.into()
    };
    let mut lock = fd_lock::RwLock::new(open_lock(&real)?);
    let _turn = lock.write()?;
    Ok(work(&real))
}

pub fn replace(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_data()?;
    Ok(draft.persist(path).map(drop)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wine locks any handle, so the right that Windows asks for is tried by itself.
    #[test]
    fn the_lock_is_open_to_read() {
        let folder = tempfile::tempdir().unwrap();
        let lock = open_lock(&folder.path().join("tally")).unwrap();
        assert_eq!(std::io::read_to_string(lock).unwrap(), "");
    }

    #[test]
    fn callers_that_take_turns_lose_no_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        let add = |path: &Path| {
            let before = fs::read_to_string(path).unwrap_or_default();
            std::thread::sleep(std::time::Duration::from_millis(2));
            replace(path, &(before + "x")).unwrap();
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..5).for_each(|_| in_turn(&path, add).unwrap()));
            }
        });
        assert_eq!(fs::read_to_string(path).unwrap().len(), 20);
    }
}
