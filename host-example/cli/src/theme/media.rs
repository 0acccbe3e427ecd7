//! The files that a pack names by path and hash, and which lie in `media/` beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ludogen_core::ground::Parts;
use ludogen_core::job::Pack;

use crate::failure::Result;
use crate::{console, files};

static CRC: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);

#[derive(Default)]
pub(crate) struct Media {
    /// By their paths, each of which is known to be [`is_plain`].
    files: BTreeMap<String, Vec<u8>>,
    /// The folder that they were read from, if any.
    home: Option<PathBuf>,
}

/// Whether a path is that of a picture, sound, font or model directly in `media/`. A pack may say anything.
fn is_plain(path: &str) -> bool {
    let parts = path
        .strip_prefix("media/")
        .and_then(|name| name.split_once('.'));
    parts.is_some_and(|(stem, extension)| {
        stem.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && stem.contains('-')
            && "png wav ogg mp3 flac ttf otf woff woff2 obj"
                .split(' ')
                .any(|known| known == extension)
    })
}

impl Media {
    /// From the output of the tool that makes a brief.
    pub fn of_brief(parts: Parts<'_>) -> Self {
        let file = |(index, item): (usize, Parts<'_>)| {
            let path = item.text("path").filter(|path| is_plain(path))?;
            Some((
                path.to_owned(),
                parts.get(&format!("files/{index}"))?.data.to_vec(),
            ))
        };
        Self {
            files: parts
                .groups("theme/media")
                .enumerate()
                .filter_map(file)
                .collect(),
            home: None,
        }
    }

    /// Those of a pack or a checkpoint at `place`. What is missing or has changed is left out, with a note.
    pub fn beside(place: &Path, pack: &Pack<'_>) -> Self {
        let (home, mut lost) = (place.with_file_name(""), Vec::new());
        let mut found = BTreeMap::new();
        for item in pack.given().groups("theme/media") {
            let path = item.text("path").unwrap_or_default();
            let file = Some(home.join(path)).filter(|file| is_plain(path) && file.is_file());
            let is_intact = |bytes: &Vec<u8>| {
                item.text("hash") == Some(&format!("{:016x}", CRC.checksum(bytes)))
            };
            match file
                .and_then(|file| files::read_stored(&file).ok())
                .filter(is_intact)
            {
                Some(bytes) => drop(found.insert(path.to_owned(), bytes)),
                None => lost.push(path),
            }
        }
        if let Some(first) = lost.first() {
            console::note(format_args!(
                "{}: going on without {} of its media files, which are not beside it or have changed, such as {first:.80}",
                place.display(),
                lost.len()
            ));
        }
        Self {
            files: found,
            home: Some(home),
        }
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// Where one of them is on the disk, as a whole path.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.get(path)?;
        std::path::absolute(self.home.as_ref()?.join(path)).ok()
    }

    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.files.clone().into_iter()
    }

    /// Writes them in `dir`. A name holds a hash of its content, so no other run's file is lost.
    pub fn write(&self, dir: &Path) -> Result<()> {
        for (path, bytes) in &self.files {
            files::make_dir(&dir.join("media"))?;
            files::replace(&dir.join(path), bytes)?;
        }
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn a_path_that_would_leave_the_media_folder_or_run_as_a_program_is_not_plain() {
    assert!(is_plain("media/wall-cat-0123abcd.png"));
    for path in [
        "../a-b.png",
        "media/../a-b.png",
        "media/a/b-c.png",
        "/media/a-b.png",
        "media/a-b.png.html",
        "media/con.png",
    ] {
        assert!(!is_plain(path), "{path}");
    }
}
