//! A study's log: one JSON object on each line, added as soon as it has happened.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use ludogen_core::play::Status;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, InFile, Result};
use crate::inputs::Typed;
use crate::summary::PackLevel;
use crate::{files, json};

/// Each line states it, because releases may add to one log in turn.
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RoundResult {
    Won,
    Lost,
    /// The player restarted the level or went elsewhere.
    Left,
}

impl From<Status> for RoundResult {
    fn from(status: Status) -> Self {
        match status {
            Status::Won => Self::Won,
            Status::Lost => Self::Lost,
            Status::Playing => Self::Left,
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum LogEvent {
    Attempt {
        ending: RoundResult,
        /// Whether the player had watched the level's proof.
        after_proof: bool,
        /// Whether they played any of it a frame at a time.
        stepped: bool,
        inputs: Vec<Typed>,
    },
    /// Each from 1 to 4, unless its question was skipped.
    Rating {
        fun: Option<u8>,
        difficulty: Option<u8>,
    },
}

#[derive(Deserialize, Serialize)]
pub(crate) struct LogEntry {
    version: u32,
    /// A random name for one run of `play`.
    pub sitting: String,
    /// Its place in that run, from 1.
    pub number: u32,
    /// The pack's hash.
    pub pack: String,
    pub level: usize,
    pub mechanic: String,
    pub preset: String,
    /// Release 0.1 logged none, and a level that was not evolved has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitness: Option<f64>,
    #[serde(flatten)]
    pub event: LogEvent,
}

/// What a line of any version has.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct LineVersion {
    version: u32,
}

fn is_hex(name: &str) -> bool {
    u64::from_str_radix(name, 16).is_ok_and(|number| format!("{number:016x}") == name)
}

impl LogEntry {
    fn parse(line: &str) -> Result<Self> {
        let malformed = |error: serde_json::Error| {
            Failure::refused(match error.is_eof() {
                true => {
                    "it is cut short, or is not one object on one line; mend it or delete it".into()
                }
                false => format!("this is not what `play --study` writes: {error}")
                    .replace("at line 1 ", "at "),
            })
        };
        let LineVersion { version } = serde_json::from_str(line).map_err(malformed)?;
        if version != VERSION {
            return Err(Failure::refused(format_args!(
                "it has version {version}, and this release reads version {VERSION}"
            )));
        }
        let entry: Self = serde_json::from_str(line).map_err(malformed)?;
        if let LogEvent::Rating { fun, difficulty } = entry.event
            && [fun, difficulty]
                .iter()
                .flatten()
                .any(|rating| !(1..=4).contains(rating))
        {
            return Err(Failure::refused("a rating is from 1 to 4"));
        }
        if !is_hex(&entry.sitting) || !is_hex(&entry.pack) {
            let message = "`sitting` and `pack` are 16 lower-case hex digits each";
            return Err(Failure::refused(message));
        }
        Ok(entry)
    }
}

/// A log's entries, each with its line.
pub(crate) fn read(path: &Path) -> Result<Vec<(usize, LogEntry)>> {
    let entry = |(number, line): (usize, &str)| match LogEntry::parse(line) {
        Ok(entry) => Ok((number, entry)),
        Err(failure) => Err(failure.within(format_args!("line {number}"))),
    };
    let text = files::read_large_text(path)?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    lines.map(entry).collect::<Result<_>>().in_file(path)
}

pub(crate) struct Log {
    path: PathBuf,
    file: File,
    sitting: String,
    count: u32,
}

impl Log {
    /// Refuses a path that could not take a log, and leaves no file behind.
    pub fn check(path: &Path) -> Result<()> {
        if !path.exists() {
            return files::draft(path, &[]).map(drop).in_file(path);
        }
        read(path)?;
        match String::from_utf8(files::read_stored(path)?) {
            Ok(_) => Ok(()),
            Err(_) => Err(Failure::refused("only a log in UTF-8 can be added to")).in_file(path),
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::options()
            .append(true)
            .create(true)
            .open(path)
            .in_file(path)?;
        if files::read_stored(path)?
            .last()
            .is_some_and(|last| *last != b'\n')
        {
            file.write_all(b"\n").in_file(path)?;
        }
        Ok(Self {
            path: path.to_owned(),
            file,
            sitting: format!("{:016x}", fastrand::u64(..)),
            count: 0,
        })
    }

    pub fn add(&mut self, stage: &PackLevel<'_>, event: LogEvent) -> Result<()> {
        self.count += 1;
        let entry = LogEntry {
            version: VERSION,
            sitting: self.sitting.clone(),
            number: self.count,
            pack: json::hash(&stage.summary.pack),
            level: stage.level.number,
            mechanic: super::mechanic(stage),
            preset: crate::asked::setting(&stage.summary.pack, "preset")
                .unwrap_or("default")
                .into(),
            fitness: super::fitness(stage),
            event,
        };
        let line = serde_json::to_string(&entry).map_err(Failure::refused)? + "\n";
        self.file.write_all(line.as_bytes()).in_file(&self.path)
    }
}
