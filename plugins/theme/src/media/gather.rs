//! What media a brief wants, and in which order they are looked for.

use ludogen_sdk::Stream;

use super::chooser::{Chooser, MediaRequest};
use super::folder::tags_of;
use super::{Folder, MediaItem, Openverse, Use};
use crate::brief::{Reason, ThemeBrief, palette};
use crate::lexicon::{self, CastRole, Word, WordVector, picture_of};

/// How many pictures and sounds are placed in a level, and how many zones it has.
#[derive(Clone, Copy, Default)]
pub struct MediaCounts {
    pictures: usize,
    sounds: usize,
    zones: usize,
}

impl MediaCounts {
    pub fn of(recipe: &str, zones: usize) -> Self {
        match recipe {
            "metroidvania" => Self {
                pictures: 8,
                sounds: 4,
                zones: 0,
            },
            "maze" => Self {
                zones,
                ..Self::default()
            },
            _ => Self::default(),
        }
    }
}

pub struct Gathered {
    pub items: Vec<MediaItem>,
    pub zones: Vec<&'static str>,
    /// Of the theme's picture, in degrees.
    pub hue: f64,
}

/// The things to look for, from the most specific. A tag that the story stresses comes twice.
fn subjects(brief: &ThemeBrief) -> Vec<&str> {
    let mut subjects = Vec::new();
    if let Some(story) = &brief.story {
        let is_person = |tag: &&str| story.people.iter().any(|person| person.name == *tag);
        let tags = story
            .focus()
            .into_iter()
            .chain(story.tags.iter().map(String::as_str));
        subjects.extend(tags.filter(|tag| !is_person(tag)));
    }
    subjects.push(&brief.topic.word);
    if brief.topic.reason != Reason::Unknown {
        subjects.extend(brief.topic.associations.iter().map(|word| word.text));
    }
    subjects
}

/// Things to look at that are near the theme, none of them in the cast, and no two drawn alike.
fn sights(brief: &ThemeBrief, count: usize) -> Vec<(&'static Word, image::RgbaImage)> {
    let cast = [brief.cast.entry, brief.cast.avoids, brief.cast.collects];
    let mut seen: Vec<_> = cast
        .into_iter()
        .filter_map(|word| Some((word, picture_of(word)?.1)))
        .collect();
    let taken = seen.len();
    let things =
        lexicon::things(&[CastRole::Scenery, CastRole::Treasure]).filter(|word| word.is_offered());
    for word in brief.topic.meaning.rank(things) {
        if seen.len() == taken + count {
            break;
        }
        let fresh = picture_of(word).filter(|(_, new)| seen.iter().all(|(_, old)| old != new));
        seen.extend(fresh.map(|(_, picture)| (word, picture)));
    }
    seen.split_off(taken)
}

fn placed(
    chooser: &mut Chooser<'_>,
    brief: &ThemeBrief,
    (role, count): (Use, usize),
    names: &[String],
) {
    let subjects = subjects(brief);
    let wishes = || {
        subjects
            .iter()
            .map(|subject| MediaRequest::new(role, subject))
    };
    let is_short = |chooser: &Chooser<'_>| chooser.count(role) < count;
    // Twice, so that a subject's second asset comes before any that has nothing to do with it.
    for wish in wishes().chain(wishes()) {
        let _ = is_short(chooser) && chooser.tagged(wish);
    }
    for wish in wishes().take(count / 2) {
        let _ = is_short(chooser) && chooser.online(wish);
    }
    while chooser.count(role) < count / 2 && chooser.spare(MediaRequest::new(role, ""), names) {}
    if chooser.count(role) > 0 {
        return;
    }
    for (word, picture) in sights(brief, count) {
        match role {
            Use::Picture => chooser.built_in(MediaRequest::new(role, word.text), &picture),
            _ => chooser.generated(MediaRequest::new(role, word.text), None, 0.0),
        }
    }
}

fn zones(
    chooser: &mut Chooser<'_>,
    brief: &ThemeBrief,
    count: usize,
    names: &[String],
) -> Vec<&'static str> {
    let (sights, mut hues) = (sights(brief, count), Vec::<f64>::new());
    for (zone, (word, picture)) in sights.iter().enumerate() {
        // A player tells zones apart by their colours.
        let mut hue = palette::hue_of(picture).unwrap_or(chooser.hue);
        while hues
            .iter()
            .any(|other| 180.0 - ((hue - other).abs() - 180.0).abs() < 150.0 / count as f64)
        {
            hue = (hue + 11.0) % 360.0;
        }
        hues.push(hue);
        for role in [
            Use::Wall,
            Use::Floor,
            Use::Scenery,
            Use::Ambience,
            Use::Model,
        ] {
            let wish = MediaRequest {
                zone: Some(zone),
                ..MediaRequest::new(role, word.text)
            };
            let mut others = subjects(brief)
                .into_iter()
                .map(|subject| MediaRequest { subject, ..wish });
            let is_found = chooser.tagged(wish)
                || others.any(|other| chooser.tagged(other))
                || matches!(role, Use::Wall | Use::Ambience) && chooser.online(wish)
                || chooser.spare(wish, names);
            match role {
                _ if is_found => {}
                // The host turns the scenery's picture into one.
                Use::Model => {}
                Use::Scenery => chooser.built_in(wish, picture),
                _ => chooser.generated(wish, Some(picture), hue),
            }
        }
    }
    sights.iter().map(|(word, _)| word.text).collect()
}

pub fn gather<'a>(
    brief: &ThemeBrief,
    needs: MediaCounts,
    (folder, openverse): (Folder, Option<Openverse<'a>>),
    stream: Stream,
    notes: &'a mut Vec<String>,
) -> Gathered {
    let (
        ThemeBrief {
            topic,
            cast,
            mood,
            story,
            ..
        },
        mut random,
    ) = (brief, stream.random());
    let looks = [topic.entry, cast.entry, cast.collects]
        .into_iter()
        .filter_map(picture_of);
    let hue = looks
        .filter_map(|(_, picture)| palette::hue_of(&picture))
        .next()
        .unwrap_or(220.0);
    let chooser = &mut Chooser {
        assets: folder.assets,
        key: random.between(-4, 4),
        items: Vec::new(),
        openverse,
        notes,
        random,
        mood,
        hue,
    };
    let people = story.iter().flat_map(|story| &story.people);
    let names: Vec<_> = people
        .clone()
        .filter_map(|person| tags_of(&person.name).pop())
        .collect();

    for person in people.take(needs.pictures / 2) {
        let opinion = Some(person.opinion.unwrap_or(0.0));
        let wish = MediaRequest {
            opinion,
            ..MediaRequest::new(Use::Picture, &person.name)
        };
        let _ = chooser.tagged(wish) || chooser.online(wish);
    }
    let places = story
        .iter()
        .flat_map(|story| &story.countries)
        .map(String::as_str);
    let mut backdrops = places
        .clone()
        .map(|country| MediaRequest::new(Use::Background, country));
    let backdrop = MediaRequest::new(
        Use::Background,
        places.clone().next().unwrap_or(&topic.word),
    );
    let _ = backdrops.any(|wish| chooser.tagged(wish))
        || chooser.tagged(MediaRequest::new(Use::Background, &topic.word))
        || chooser.online(backdrop)
        || story.is_none() && chooser.spare(backdrop, &names);

    let music = MediaRequest::new(Use::Music, mood.name);
    if !(chooser.tagged(music) || chooser.online(music) || chooser.spare(music, &[])) {
        chooser.generated(music, None, hue);
    }
    let font = MediaRequest::new(Use::Font, mood.name);
    let _ = chooser.tagged(font)
        || chooser.tagged(MediaRequest::new(Use::Font, &topic.word))
        || chooser.spare(font, &[]);

    if needs.pictures > 0 {
        placed(chooser, brief, (Use::Picture, needs.pictures), &names);
        placed(chooser, brief, (Use::Sound, needs.sounds), &names);
    }
    let members = [
        (Use::Player, cast.player.as_str(), cast.entry),
        (Use::Enemy, cast.avoids.text, cast.avoids),
        (Use::Pickup, cast.collects.text, cast.collects),
    ];
    for (role, name, entry) in members {
        let wish = MediaRequest::new(role, name);
        if chooser.tagged(wish) || chooser.spare(wish, &names) {
            continue;
        }
        // Whoever a word for a person means, some being is a better likeness than a blot.
        let beings =
            || WordVector::of([entry]).map(|own| own.rank(lexicon::things(&[CastRole::Being]))[0]);
        match picture_of(entry).or_else(|| picture_of(beings().filter(|_| entry.is_being())?)) {
            Some((_, picture)) => chooser.built_in(wish, &picture),
            None if chooser.online(wish) => {}
            None => chooser.generated(wish, None, hue + 150.0),
        }
    }
    let zones = zones(chooser, brief, needs.zones, &names);
    Gathered {
        items: std::mem::take(&mut chooser.items),
        zones,
        hue,
    }
}
