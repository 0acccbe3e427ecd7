//! The options of `generate` that give a game a subject.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use ludogen_core::ground::{Listed, Part, Parts, PartsBuf};
use ludogen_core::job::{Pack, Registry};

use super::Media;
use crate::failure::{Failure, InFile, Result};
use crate::{console, files, parts};

/// The most that a brief and its files can take, in bytes. Only what is used is ever touched.
const ROOM: usize = 512 << 20;
/// The most notes that are printed.
const MAX_NOTES: usize = 20;
/// The species that places a brief's media, and the recipe whose worlds it can furnish.
const ARRANGER: (&str, &str) = ("theme.media", "metroidvania");

#[derive(Args)]
#[command(next_help_heading = "What the game is about")]
#[command(group = ArgGroup::new("subject").args(["theme", "article", "feed"]))]
pub(crate) struct ThemeOptions {
    /// A word or a phrase, in English
    #[arg(long, value_name = "PHRASE")]
    theme: Option<String>,
    /// A text or HTML file, or its URL; its first line is its headline
    #[arg(long, value_name = "FILE_OR_URL")]
    article: Option<String>,
    /// An RSS or Atom feed, from which the most novel story is chosen
    #[arg(long, value_name = "FILE_OR_URL")]
    feed: Option<String>,
    /// Where the stories that were chosen are remembered [default: ludogen-memory.json]
    #[arg(long, value_name = "FILE", requires = "feed")]
    memory: Option<String>,
    /// Allow a story of death, abuse or disaster
    #[arg(long, requires = "subject")]
    allow_grave: bool,
    /// A folder of pictures, sounds, music and fonts, tagged by their names
    #[arg(long, value_name = "DIR", requires = "subject")]
    assets: Option<String>,
    /// More phrases for the title to pun on, one on each line
    #[arg(long, value_name = "FILE", requires = "subject")]
    sayings: Option<String>,
    /// Search Openverse for openly licensed media
    #[arg(long, requires = "subject")]
    online: bool,
    /// Where the Openverse API is [default: https://api.openverse.org]
    #[arg(long, value_name = "URL", requires = "online")]
    openverse: Option<String>,
    /// The most that one download may take [default: 20]
    #[arg(long, value_name = "SECONDS", requires = "subject")]
    timeout: Option<String>,
    /// How a site can reach you, sent with each download; Wikimedia asks for it
    #[arg(long, value_name = "EMAIL_OR_URL", requires = "subject")]
    contact: Option<String>,
    /// Use the theme and media of an earlier pack again
    #[arg(long, value_name = "PACK", conflicts_with = "subject")]
    brief: Option<PathBuf>,
}

/// What a job is given so that it has a theme. Without one, it is all empty.
#[derive(Default)]
pub(crate) struct Briefed {
    /// The stored form of the parts.
    pub given: Vec<u8>,
    /// Lines to add to the settings.
    pub settings: String,
    pub media: Media,
}

fn is_of_brief(part: &Part<'_>) -> bool {
    part.name.starts_with("theme/") || part.name.starts_with("credits/")
}

impl ThemeOptions {
    /// Whether the brief is an earlier pack's, whose settings may name species that need it.
    pub fn is_reused(&self) -> bool {
        self.brief.is_some()
    }

    /// The settings of the tool, unless no subject is given.
    fn settings(&self) -> Result<Option<String>> {
        let yes = |is_set: bool| is_set.then(|| "yes".to_owned());
        let mut lines = String::new();
        for (key, value) in [
            (
                "theme",
                self.theme
                    .as_ref()
                    .map(|phrase| phrase.replace(char::is_control, " ")),
            ),
            ("article", self.article.clone()),
            ("feed", self.feed.clone()),
            ("memory", self.memory.clone()),
            ("grave", yes(self.allow_grave)),
            ("assets", self.assets.clone()),
            ("sayings", self.sayings.clone()),
            ("online", yes(self.online)),
            ("openverse", self.openverse.clone()),
            ("timeout", self.timeout.clone()),
            ("contact", self.contact.clone()),
        ] {
            match value {
                Some(value) if value.trim().is_empty() => {
                    let example = if key == "theme" {
                        "; give a word or a phrase, such as \"deep sea\""
                    } else {
                        ""
                    };
                    return Err(Failure::refused(format_args!("--{key} is empty{example}")));
                }
                Some(value) if value.contains(['\n', '\r']) => {
                    return Err(Failure::refused(format_args!(
                        "--{key} has a line break in it"
                    )));
                }
                Some(value) => lines += &format!("{key}={value}\n"),
                None => {}
            }
        }
        Ok(Some(lines).filter(|lines| !lines.is_empty()))
    }

    /// Makes or reads the brief for a recipe, whose settings are valid.
    pub fn brief(
        &self,
        registry: &Registry<'_>,
        (recipe, settings): (&str, &str),
        seed: u64,
    ) -> Result<Briefed> {
        let params = registry.params(recipe, settings)?;
        let mut briefed = match (&self.brief, self.settings()?) {
            (Some(path), _) => reused(path)?,
            (_, Some(lines)) => {
                let zones = params.count("zones").clamp(1, 10);
                made(
                    registry,
                    &format!("{lines}recipe={recipe}\nseed={seed}\nzones={zones}"),
                )?
            }
            _ => return Ok(Briefed::default()),
        };
        let has_media = Parts::read(&briefed.given)?.get("theme/to_place").is_some();
        // The published method does not find out where the player can go.
        let is_surveyed = params.text("method") != "paper";
        if has_media && is_surveyed && recipe == ARRANGER.1 && params.text("species").is_empty() {
            let guests = registry
                .species()
                .iter()
                .filter(|species| species.joins() == Some(recipe));
            let own = registry.recipe(recipe)?.info().species.iter().copied();
            let all = own
                .chain(guests.map(|species| species.about().id))
                .chain([ARRANGER.0]);
            briefed.settings = format!("\nspecies={}", Listed(all));
        }
        Ok(briefed)
    }
}

fn stored(parts: Parts<'_>) -> Result<Vec<u8>> {
    let own = || parts.iter().filter(is_of_brief);
    let room = own().map(|part| PartsBuf::OVERHEAD + part.data.len()).sum();
    Ok(parts::stored(room, |out| {
        own().try_for_each(|part| out.copy(part.name, &part))
    })?)
}

fn made(registry: &Registry<'_>, settings: &str) -> Result<Briefed> {
    let output = parts::stored(ROOM, |out| {
        registry.run_tool("theme.brief", settings, Parts::default(), out)
    });
    // The user asked for a theme, and knows of no tool.
    let output = output.map_err(|error| {
        let message = error.message().trim_start_matches("`theme.brief`: ");
        ludogen_core::ground::Error::new(error.code(), format_args!("{message}"))
    })?;
    let parts = Parts::read(&output)?;
    let notes: Vec<_> = parts
        .iter()
        .filter(|part| part.name.starts_with("notes/"))
        .collect();
    notes
        .iter()
        .take(MAX_NOTES)
        .filter_map(Part::text)
        .for_each(console::note);
    if notes.len() > MAX_NOTES {
        console::note(format_args!(
            "and {} more such notes",
            notes.len() - MAX_NOTES
        ));
    }
    Ok(Briefed {
        given: stored(parts)?,
        media: Media::of_brief(parts),
        ..Briefed::default()
    })
}

fn reused(path: &Path) -> Result<Briefed> {
    let (path, bytes) = files::read_pack(path)?;
    let pack = Pack::read(&bytes).in_file(&path)?;
    if pack.given().get("theme/word").is_none() {
        return Err(Failure::refused("it has no theme")).in_file(&path);
    }
    Ok(Briefed {
        given: stored(pack.given())?,
        media: Media::beside(&path, &pack),
        ..Briefed::default()
    })
}
