//! The file of the stories that have been told. It is replaced whole, or left as it is.

mod file;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;

use ludogen_sdk::{Result, error, fail};
use serde::{Deserialize, Serialize};

use super::Story;
use crate::files;
use crate::lexicon::words_of;

const VERSION: u32 = 1;
/// In MiB.
const SIZE_LIMIT: u64 = 256;

/// What a memory file of any version has.
#[derive(Deserialize)]
struct FileVersion {
    version: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opinion {
    /// The mean of the opinions, from -4 to 4.
    pub opinion: f64,
    /// How many stories had one.
    pub stories: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThemeMemory {
    version: u32,
    /// From the one that was told longest ago.
    pub headlines: Vec<String>,
    pub tags: BTreeSet<String>,
    pub people: BTreeMap<String, Opinion>,
}

/// The spelling under which a tag or a name is remembered.
pub fn key(name: &str) -> String {
    words_of(name).join(" ")
}

impl ThemeMemory {
    pub fn remember(&mut self, story: &Story) {
        let told = self
            .headlines
            .iter()
            .position(|headline| *headline == story.headline);
        self.headlines.push(story.headline.clone());
        if let Some(index) = told {
            // Its opinions have been counted already.
            self.headlines.remove(index);
            return;
        }
        self.tags.extend(story.tags.iter().map(|tag| key(tag)));
        for person in &story.people {
            let known = self.people.entry(key(&person.name)).or_default();
            if let Some(opinion) = person.opinion {
                known.stories = known.stories.saturating_add(1);
                known.opinion += (opinion - known.opinion) / f64::from(known.stories);
            }
        }
    }

    fn read(path: &Path) -> Result<Self> {
        let place = path.display();
        let damaged = |cause: &dyn Display| {
            error!(
                Damaged,
                "{place}: the memory file is damaged, and was left as it is; mend it, or name another: {:.120}",
                cause.to_string()
            )
        };
        let text = match path.exists() {
            true => files::text(&files::read(path, SIZE_LIMIT)?, None)
                .map_err(|cause| damaged(&cause))?,
            false => String::new(),
        };
        if text.trim().is_empty() {
            return Ok(Self {
                version: VERSION,
                ..Self::default()
            });
        }
        let FileVersion { version } =
            serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
        if version != VERSION {
            fail!(
                WrongVersion,
                "{place}: the memory file has version {version}, and this release reads version {VERSION}"
            );
        }
        let memory: Self = serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
        // A person may have typed in it.
        let people = memory.people.into_iter();
        Ok(Self {
            tags: memory.tags.iter().map(|tag| key(tag)).collect(),
            people: people
                .map(|(name, opinion)| (key(&name), opinion))
                .collect(),
            ..memory
        })
    }

    /// Reads the file, and writes it back if `change` succeeds. Runs that share it take turns.
    pub fn update<T>(path: &Path, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let failed = |cause: std::io::Error| {
            error!(
                NoFile,
                "{}: cannot keep the memory file: {cause}",
                path.display()
            )
        };
        let update = |real: &Path| {
            let mut memory = Self::read(real)?;
            let result = change(&mut memory)?;
            let text = serde_json::to_string_pretty(&memory).map_err(|e| failed(e.into()))?;
            file::replace(real, &(text + "\n")).map_err(failed)?;
            Ok(result)
        };
        file::in_turn(path, update).map_err(failed)?
    }
}
