//! Pictures, sounds, music, fonts and models: from the user's folder, from Openverse, or made here.

mod audio;
mod chooser;
mod drawing;
mod folder;
mod gather;
mod model;
mod openverse;
mod picture;
mod synth;

pub use folder::Folder;
pub use gather::{Gathered, MediaCounts, gather};
pub use openverse::Openverse;

use crate::lexicon::words_of;

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Player,
    Enemy,
    Pickup,
    Background,
    /// To be placed in a level.
    Picture,
    Sound,
    Music,
    Font,
    /// Of a zone.
    Wall,
    Floor,
    Scenery,
    Ambience,
    /// The scenery, in three dimensions.
    Model,
}

impl Use {
    pub fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; 13] = [
            "player", "enemy", "pickup", "background", "picture", "sound", "music", "font", "wall",
            "floor", "scenery", "ambience", "model",
        ];
        NAMES[self as usize]
    }

    fn kind(self) -> MediaKind {
        match self {
            Self::Sound | Self::Ambience => MediaKind::Sound,
            Self::Music => MediaKind::Music,
            Self::Font => MediaKind::Font,
            Self::Model => MediaKind::Model,
            _ => MediaKind::Picture,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MediaKind {
    Picture,
    Sound,
    Music,
    Font,
    Model,
}

/// Where a file came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MediaSource {
    /// The user's folder, for its tags.
    Folder,
    /// The user's folder, by lot.
    Spare,
    Openverse,
    /// The plugin's own pictures.
    BuiltIn,
    Generated,
}

impl MediaSource {
    pub fn name(self) -> &'static str {
        [
            "folder",
            "folder, by lot",
            "openverse",
            "built in",
            "generated",
        ][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credit {
    title: String,
    creator: String,
    licence: String,
    source: String,
    /// What its licence asks to have shipped with it.
    notice: &'static str,
}

impl Credit {
    pub fn fields(&self) -> [(&'static str, &str); 5] {
        [
            ("title", &self.title),
            ("creator", &self.creator),
            ("licence", &self.licence),
            ("source", &self.source),
            ("notice", self.notice),
        ]
    }
}

/// A file, ready to ship.
pub struct Shipped {
    pub bytes: Vec<u8>,
    /// Never text that came from outside.
    extension: &'static str,
    /// Of a picture, in pixels; otherwise zero.
    pub size: [u32; 2],
}

pub struct MediaItem {
    pub role: Use,
    /// What it was chosen to show.
    pub subject: String,
    pub zone: Option<usize>,
    pub source: MediaSource,
    pub credit: Credit,
    pub file: Shipped,
}

impl MediaItem {
    /// Its path in the output folder, and the CRC-64/XZ of its bytes.
    pub fn name(&self) -> (String, String) {
        static CRC: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);
        let hash = format!("{:016x}", CRC.checksum(&self.file.bytes));
        let words = words_of(&self.subject).join("-");
        let slug = words
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() || *c == '-');
        let (role, slug) = (self.role.name(), slug.take(24).collect::<String>());
        (
            format!("media/{role}-{slug}-{}.{}", &hash[..8], self.file.extension),
            hash,
        )
    }
}

/// Checks a file from outside, and fits it to its use.
fn prepare(bytes: Vec<u8>, role: Use) -> Result<Shipped, String> {
    match role.kind() {
        _ if bytes.is_empty() => Err("it is empty".into()),
        MediaKind::Picture => picture::prepare(&bytes, role),
        MediaKind::Sound | MediaKind::Music => audio::prepare(bytes, role.kind()),
        MediaKind::Model => model::prepare(&bytes),
        MediaKind::Font => Ok(Shipped {
            extension: match bytes.first_chunk() {
                Some(b"\0\x01\0\0" | b"true") => "ttf",
                Some(b"OTTO") => "otf",
                Some(b"wOFF") => "woff",
                Some(b"wOF2") => "woff2",
                _ => return Err("it is not a font".into()),
            },
            bytes,
            size: [0; 2],
        }),
    }
}
