//! The user's folder of assets, tagged by the names of its files and folders, and by `assets.toml`.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use ludogen_sdk::{Result, error, fail};
use serde::Deserialize;
use walkdir::WalkDir;

use super::audio::{self, LONGEST_SOUND_SECONDS};
use super::{Credit, MediaKind};
use crate::files::{self, one_line};
use crate::lexicon::{Word, is_filler, words_of};

const MANIFEST: &str = "assets.toml";
const MAX_FILES: usize = 20_000;

/// What the manifest says of a file, or of every file in a folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Listing {
    tags: Vec<String>,
    title: Option<String>,
    creator: Option<String>,
    #[serde(alias = "license")]
    licence: Option<String>,
    source: Option<String>,
}

pub struct Asset {
    pub path: PathBuf,
    pub(super) kind: MediaKind,
    /// In their dictionary forms.
    pub tags: Vec<String>,
    pub credit: Credit,
}

impl Asset {
    pub fn has_any(&self, words: &str) -> bool {
        words
            .split(' ')
            .any(|word| self.tags.iter().any(|tag| tag == word))
    }
}

#[derive(Default)]
pub struct Folder {
    pub(super) assets: Vec<Asset>,
}

/// The words of a name such as `bigCats_02`, in their dictionary forms.
pub fn tags_of(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in name.chars() {
        if c.is_uppercase() && last.is_lowercase() || c.is_ascii_digit() != last.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(c);
        last = c;
    }
    let words = words_of(&spaced)
        .into_iter()
        .filter(|word| !is_filler(word));
    words
        .map(|word| Word::inflected(&word).map_or(word, |entry| entry.text.into()))
        .collect()
}

fn manifest(root: &Path) -> Result<BTreeMap<String, Listing>> {
    let path = root.join(MANIFEST);
    let text = if path.exists() {
        files::read_text(&path)?
    } else {
        String::new()
    };
    let listings: BTreeMap<String, Listing> = toml::from_str(&text).map_err(|cause| {
        let before = cause
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        error!(
            BadValue,
            "{}: line {line}: {}; each table is like [\"cats/tabby.png\"]",
            path.display(),
            cause.message()
        )
    })?;
    let plain = |name: String| name.replace('\\', "/").trim_start_matches("./").to_owned();
    Ok(listings
        .into_iter()
        .map(|(name, listing)| (plain(name), listing))
        .collect())
}

/// What kind of asset a file is, if any, from its extension and its first bytes.
fn kind_of(path: &Path, tags: &[String]) -> std::result::Result<Option<MediaKind>, String> {
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let kind = match extension.as_str() {
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" => MediaKind::Picture,
        "wav" | "ogg" | "oga" | "mp3" | "flac" => MediaKind::Sound,
        "ttf" | "otf" | "woff" | "woff2" => MediaKind::Font,
        "glb" | "gltf" => MediaKind::Model,
        "obj" | "fbx" | "dae" | "blend" | "stl" => {
            return Err("its format is not read; export it as glTF Binary (.glb)".into());
        }
        "svg" | "heic" | "avif" | "tif" | "tiff" | "psd" | "m4a" | "aac" | "aiff" | "opus" => {
            return Err("its format is not read; save it as PNG or JPEG, or as WAV or Ogg".into());
        }
        _ => return Ok(None),
    };
    let file = File::open(path).map_err(|cause| cause.to_string())?;
    if file.metadata().is_ok_and(|about| about.len() == 0) {
        return Err("it is empty".into());
    } else if kind == MediaKind::Picture {
        let reader = image::ImageReader::new(std::io::BufReader::new(file)).with_guessed_format();
        let size = reader
            .map_err(Into::into)
            .and_then(|reader| reader.into_dimensions());
        size.map_err(|cause| format!("it is not a PNG, JPEG, GIF, WebP or BMP picture ({cause})"))?;
    } else if kind == MediaKind::Sound
        && (audio::probe(file)?.0 > LONGEST_SOUND_SECONDS || tags.iter().any(|tag| tag == "music"))
    {
        return Ok(Some(MediaKind::Music));
    }
    Ok(Some(kind))
}

impl Folder {
    /// Lists a folder and those within it. A file that cannot be used is left out, with a note.
    pub fn read(root: &Path, notes: &mut Vec<String>) -> Result<Self> {
        if !root.is_dir() {
            fail!(
                NoFile,
                "{}: there is no such folder of assets",
                root.display()
            );
        }
        let (manifest, mut assets) = (manifest(root)?, Vec::new());
        for name in manifest.keys().filter(|name| !root.join(name).exists()) {
            notes.push(format!(
                "{MANIFEST} lists `{name}`, which is not in the folder"
            ));
        }
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        let walk = WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        for (count, entry) in walk.filter_entry(is_shown).enumerate() {
            let path = match entry {
                _ if count > MAX_FILES => fail!(
                    TooLarge,
                    "{}: a folder of assets has at most {MAX_FILES} files",
                    root.display()
                ),
                Ok(entry) if entry.file_type().is_file() => entry.into_path(),
                Ok(_) => continue,
                Err(cause) => {
                    notes.push(format!("skipped: {cause}"));
                    continue;
                }
            };
            let name = path.strip_prefix(root).unwrap_or(&path);
            // From the file's own to the outermost folder's.
            let listings = manifest
                .iter()
                .rev()
                .filter(|(key, _)| *key == "." || name.starts_with(key));
            let listings = listings.map(|(_, listing)| listing);
            let field = |get: fn(&Listing) -> &Option<String>| {
                listings
                    .clone()
                    .find_map(|listing| get(listing).as_ref())
                    .map(|text| one_line(text, 300))
            };
            let mut tags = tags_of(&name.with_extension("").to_string_lossy());
            tags.extend(
                listings
                    .clone()
                    .flat_map(|listing| &listing.tags)
                    .flat_map(|tag| tags_of(tag)),
            );
            let credit = Credit {
                title: field(|listing| &listing.title)
                    .unwrap_or_else(|| one_line(&name.to_string_lossy().replace('\\', "/"), 300)),
                creator: field(|listing| &listing.creator).unwrap_or_default(),
                licence: field(|listing| &listing.licence)
                    .unwrap_or_else(|| "licence not stated".into()),
                source: field(|listing| &listing.source).unwrap_or_default(),
                notice: "",
            };
            match kind_of(&path, &tags) {
                Ok(kind) => assets.extend(kind.map(|kind| Asset {
                    path,
                    kind,
                    tags,
                    credit,
                })),
                Err(why) => notes.push(format!("skipped {}: {why}", path.display())),
            }
        }
        if assets.is_empty() {
            notes.push(format!(
                "{} has no pictures, sounds, fonts or models that can be used",
                root.display()
            ));
        }
        Ok(Self { assets })
    }
}
