//! Finding one file for one wish: in the folder, then on Openverse, and else among our own.

use image::RgbaImage;
use ludogen_sdk::Random;

use super::folder::{Asset, tags_of};
use super::{
    Credit, MediaItem, MediaKind, MediaSource, Openverse, Shipped, Use, drawing, picture, prepare,
    synth,
};
use crate::brief::Mood;
use crate::files;
use crate::lexicon::{self, Word, WordVector};

/// The largest asset, in MiB.
const MAX_ASSET: u64 = 32;
/// How like a subject a tag must be, in thousandths, if it is not the same word.
const LIKE_ENOUGH: i32 = 600;
const PORTRAITS: &str = "portrait people person politician";
const TEXTURES: &str = "texture wall floor ground";
const BACKGROUNDS: &str = "background backdrop landscape";

#[derive(Clone, Copy)]
pub struct MediaRequest<'a> {
    pub role: Use,
    pub subject: &'a str,
    pub zone: Option<usize>,
    /// For a portrait: how its person is thought of, and 0 if neither well nor ill.
    pub opinion: Option<f64>,
}

impl<'a> MediaRequest<'a> {
    pub fn new(role: Use, subject: &'a str) -> Self {
        Self {
            role,
            subject,
            zone: None,
            opinion: None,
        }
    }

    /// How well an asset's tags meet it, if they do.
    fn fit(&self, asset: &Asset, words: &[String], meaning: Option<&WordVector>) -> Option<i32> {
        let has = |word: &String| asset.tags.contains(word);
        if let Some(opinion) = self.opinion {
            let others = asset.tags.iter().filter(|tag| !words.contains(tag));
            let look: i32 = others.filter_map(|tag| lexicon::valence(tag)).sum();
            let fit = if opinion == 0.0 {
                -look.abs()
            } else {
                look * opinion.signum() as i32
            };
            return words.last().is_some_and(has).then_some(fit);
        }
        let is_texture = matches!(self.role, Use::Wall | Use::Floor);
        if asset.kind == MediaKind::Picture
            && (asset.has_any(TEXTURES) != is_texture || asset.has_any(PORTRAITS))
        {
            return None;
        }
        let is_backdrop = asset.has_any(BACKGROUNDS) == (self.role == Use::Background);
        // Any picture of a country can be its landscape, but no other becomes one unasked.
        if self.role == Use::Background
            && !is_backdrop
            && !self.subject.starts_with(char::is_uppercase)
        {
            return None;
        }
        let bonus = 100 * i32::from(is_backdrop) + 100 * i32::from(asset.has_any(self.role.name()))
            - asset.tags.len() as i32;
        if !words.is_empty() && words.iter().all(has) {
            return Some(2000 + bonus);
        }
        let entries = asset.tags.iter().filter_map(|tag| Word::exact(tag));
        let nearest = entries.filter_map(|tag| Some(meaning?.likeness(tag))).max();
        let least = if matches!(asset.kind, MediaKind::Music | MediaKind::Font) {
            LIKE_ENOUGH / 2
        } else {
            LIKE_ENOUGH
        };
        nearest
            .filter(|likeness| *likeness >= least)
            .map(|likeness| likeness + bonus)
    }
}

pub struct Chooser<'a> {
    /// Those that have not been used.
    pub assets: Vec<Asset>,
    pub openverse: Option<Openverse<'a>>,
    pub notes: &'a mut Vec<String>,
    pub random: Random,
    pub mood: &'static Mood,
    /// The key of the music and the sounds, in semitones from A.
    pub key: i32,
    pub hue: f64,
    pub items: Vec<MediaItem>,
}

impl Chooser<'_> {
    pub fn count(&self, role: Use) -> usize {
        self.items.iter().filter(|item| item.role == role).count()
    }

    fn add(
        &mut self,
        wish: MediaRequest<'_>,
        source: MediaSource,
        (file, credit): (Shipped, Credit),
    ) {
        let (role, zone) = (wish.role, wish.zone);
        let subject = if source == MediaSource::Spare {
            String::new()
        } else {
            wish.subject.into()
        };
        self.items.push(MediaItem {
            role,
            subject,
            zone,
            source,
            credit,
            file,
        });
    }

    /// Uses the asset of the right kind that has the best score and can be read.
    fn best(
        &mut self,
        wish: MediaRequest<'_>,
        source: MediaSource,
        score: impl Fn(&Asset) -> Option<i32>,
    ) -> bool {
        loop {
            let own = self
                .assets
                .iter()
                .enumerate()
                .filter(|(_, asset)| asset.kind == wish.role.kind());
            let scored =
                own.filter_map(|(index, asset)| Some((score(asset)?, self.random.bits(), index)));
            let Some((.., index)) = scored.max() else {
                return false;
            };
            let asset = self.assets.remove(index);
            let bytes = files::read(&asset.path, MAX_ASSET).map_err(|error| error.to_string());
            let named = |why| format!("{}: {why}", asset.path.display());
            match bytes.and_then(|bytes| prepare(bytes, wish.role).map_err(named)) {
                Ok(file) => {
                    self.add(wish, source, (file, asset.credit));
                    return true;
                }
                Err(why) => self.notes.push(format!("skipped {why}")),
            }
        }
    }

    /// Meets a wish from the folder, by its tags.
    pub fn tagged(&mut self, wish: MediaRequest<'_>) -> bool {
        // A name is matched only by itself: one country is no likeness of its neighbour.
        let is_name = wish.role == Use::Background && wish.subject.starts_with(char::is_uppercase);
        let (words, meaning) = (
            tags_of(wish.subject),
            WordVector::of_text(wish.subject).filter(|_| !is_name),
        );
        self.best(wish, MediaSource::Folder, |asset| {
            wish.fit(asset, &words, meaning.as_ref())
        })
    }

    /// Meets a wish from the folder, with any asset that is meant for such a use. Nobody's portrait
    /// is used by chance.
    pub fn spare(&mut self, wish: MediaRequest<'_>, avoid: &[String]) -> bool {
        self.best(wish, MediaSource::Spare, |asset| {
            let is_meant = match wish.role {
                Use::Wall | Use::Floor => asset.has_any(TEXTURES),
                Use::Background => asset.has_any(BACKGROUNDS),
                Use::Player | Use::Enemy | Use::Pickup | Use::Scenery => {
                    asset.has_any(wish.role.name())
                }
                Use::Picture => ![TEXTURES, BACKGROUNDS, PORTRAITS]
                    .iter()
                    .any(|words| asset.has_any(words)),
                _ => true,
            };
            let is_named = asset.tags.iter().any(|tag| avoid.contains(tag));
            (is_meant && !is_named).then_some(asset.has_any(wish.role.name()).into())
        })
    }

    /// Meets a wish from Openverse, if that was asked for.
    pub fn online(&mut self, wish: MediaRequest<'_>) -> bool {
        let more = match (wish.role, wish.opinion) {
            (_, Some(opinion)) if opinion > 0.0 => " happy",
            (_, Some(opinion)) if opinion < 0.0 => " angry",
            (Use::Background, _) => " landscape",
            (Use::Wall | Use::Floor, _) => " texture",
            _ => "",
        };
        let words = format!("{}{more}", wish.subject);
        let found = self
            .openverse
            .as_mut()
            .and_then(|openverse| openverse.find(wish.role, &words, self.notes));
        found
            .map(|found| self.add(wish, MediaSource::Openverse, found))
            .is_some()
    }

    /// Meets a wish with one of the plugin's pictures.
    pub fn built_in(&mut self, wish: MediaRequest<'_>, picture: &RgbaImage) {
        let credit = Credit {
            title: "Fluent Emoji".into(),
            creator: "Microsoft Corporation".into(),
            licence: "MIT".into(),
            source: "https://github.com/microsoft/fluentui-emoji".into(),
            notice: include_str!("../../data/pictures-licence.txt"),
        };
        self.add(
            wish,
            MediaSource::BuiltIn,
            (picture::shipped(picture), credit),
        );
    }

    /// Meets a wish with something that is drawn or composed now. A texture takes after `emblem`.
    pub fn generated(&mut self, wish: MediaRequest<'_>, emblem: Option<&RgbaImage>, hue: f64) {
        let random = &mut self.random;
        let file = match wish.role {
            Use::Music => synth::music(self.mood, self.key, random),
            Use::Sound | Use::Ambience => synth::chime(self.mood, self.key, random),
            Use::Wall => picture::shipped(&drawing::texture(hue, 0.42, emblem, random)),
            Use::Floor => picture::shipped(&drawing::texture(hue, 0.2, None, random)),
            _ => picture::shipped(&drawing::figure(hue, random)),
        };
        let credit = Credit {
            title: "Generated media".into(),
            creator: "Ludogen".into(),
            licence: "CC0 1.0".into(),
            ..Credit::default()
        };
        self.add(wish, MediaSource::Generated, (file, credit));
    }
}
