//! The directory that `--out` names.

use std::fs;
use std::path::{Path, PathBuf};

use ludogen_core::play::Library;
use rayon::prelude::*;

use crate::args::OutArgs;
use crate::failure::{Failure, InFile, Result};
use crate::figure;
use crate::files::{self, PACK};
use crate::summary::{DRAWN, Summary};
use crate::{console, page, parts};

pub(crate) const PAGE: &str = "index.html";
const BEFORE: &str = "before.png";

/// Whether it is a picture or a given level, of which a run may have any number.
fn is_numbered(name: &str) -> bool {
    let mut kinds = [("level-", ".png"), ("given-", ".txt"), ("like-", ".txt")].into_iter();
    let number = kinds.find_map(|(stem, ending)| name.strip_prefix(stem)?.strip_suffix(ending));
    let room = || {
        Some(
            name.strip_prefix("rooms-")?
                .strip_suffix(".txt")?
                .split_once('-')?
                .0,
        )
    };
    let number = number.or_else(room);
    number.is_some_and(|text| {
        text.parse()
            .is_ok_and(|number: u32| format!("{number:02}") == text)
    })
}

/// A directory that a run may be written to.
pub(crate) struct OutDir<'a> {
    path: &'a Path,
    force: bool,
}

impl<'a> OutDir<'a> {
    /// Makes sure, before any work is done, that the result will have somewhere to go.
    pub fn claim(out: &'a OutArgs) -> Result<Option<Self>> {
        let Some(path) = out.dir.as_deref() else {
            return Ok(None);
        };
        let dir = Self {
            path,
            force: out.force,
        };
        files::make_dir(path)?;
        let is_taken = |name: &&String| {
            [PACK, PAGE, BEFORE, DRAWN[0].1, DRAWN[1].1].contains(&name.as_str())
                || is_numbered(name)
        };
        if let Some(name) = dir
            .names()?
            .iter()
            .filter(is_taken)
            .max()
            .filter(|_| !out.force)
        {
            return Err(files::taken(path, name));
        }
        files::draft(&path.join(PACK), &[]).in_file(path)?;
        Ok(Some(dir))
    }

    fn names(&self) -> Result<Vec<String>> {
        let entries = fs::read_dir(self.path).in_file(self.path)?.flatten();
        Ok(entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect())
    }

    /// Writes the pack, whose bytes are `stored`, then its pictures and its page.
    pub fn write(
        &self,
        stored: &[u8],
        summary: &Summary<'_>,
        library: Library<'_>,
        plugins: &[PathBuf],
    ) -> Result<PathBuf> {
        self.write_pack(stored)?;
        summary.media.write(self.path)?;
        if let Some((name, text)) = summary.framing.credits_file() {
            files::make_dir(&self.path.join("media"))?;
            files::replace(&self.path.join(name), &text)?;
        }
        let drawn = summary.levels.par_iter().map(|level| {
            let painter = figure::painter(library, level);
            let name = painter.as_ref().map(|painter| -> Result<_> {
                let name = level.file_name("png");
                files::replace(&self.path.join(&name), &painter.png()?)?;
                Ok(name)
            });
            let card = page::card(library, (level, summary.levels.len()), painter.as_ref())?;
            Ok((name.transpose()?, card))
        });
        let (mut written, cards): (Vec<_>, Vec<_>) = drawn.collect::<Result<_>>()?;
        for (name, grid) in summary.given_levels() {
            files::replace(&self.path.join(&name), &parts::level_file(grid))?;
            written.push(Some(name));
        }
        let page = self.path.join(PAGE);
        let before = self.write_before(summary, library)?;
        let html = page::html(summary, (&before, &cards), plugins);
        files::replace(&page, html.as_bytes())?;

        // The run that was replaced may have had more levels.
        for name in self.names()? {
            if self.force && is_numbered(&name) && !written.contains(&Some(name.clone())) {
                let path = self.path.join(name);
                fs::remove_file(&path).in_file(&path)?;
            }
        }
        Ok(page)
    }

    /// Draws the level that a repair began from, and gives its section of the page.
    fn write_before(&self, summary: &Summary<'_>, library: Library<'_>) -> Result<String> {
        let Some(level) = summary.before() else {
            return Ok(String::new());
        };
        let painter = figure::painter(library, &level);
        if let Some(painter) = &painter {
            files::replace(&self.path.join(BEFORE), &painter.png()?)?;
        }
        let traps = level.entry.0["traps"].as_array().map_or(0, Vec::len);
        let says = [
            format!("Verdict: {}", level.entry.text("verdict")),
            format!("Tiles in a soft lock: {traps}"),
        ];
        let section = page::remarks(library, (&level, painter.as_ref()), ("Before", &says))?;
        Ok(section + "<section><h2>After</h2></section>\n")
    }

    fn write_pack(&self, stored: &[u8]) -> Result<()> {
        let wanted = self.path.join(PACK);
        if self.force {
            return files::replace(&wanted, stored);
        }
        match files::add(self.path, "pack", "ludo", stored)? {
            path if path == wanted => Ok(()),
            path => Err(Failure::refused(format_args!(
                "another run has written here meanwhile; this one's pack is {}",
                path.display()
            )))
            .in_file(self.path),
        }
    }
}

/// Where a command's one picture goes.
pub(crate) struct PictureTarget(pub PathBuf);

impl PictureTarget {
    /// Makes sure, before any work is done, that it can be written.
    pub fn claim(dir: &Path, name: &str, force: bool) -> Result<Self> {
        let path = dir.join(name);
        files::make_dir(dir)?;
        if path.exists() && !force {
            let message = "it is there already; choose another --out, or add --force to replace it";
            return Err(Failure::refused(message)).in_file(&path);
        }
        files::draft(&path, &[]).in_file(&path)?;
        Ok(Self(path))
    }

    pub fn write(&self, png: &[u8]) -> Result<()> {
        files::replace(&self.0, png)?;
        console::note(format_args!("Open {}", self.0.display()));
        Ok(())
    }
}
