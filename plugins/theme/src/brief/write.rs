//! A brief as parts. `docs/themes.md` lists them.

use ludogen_sdk::Host;

use super::{ThemeBrief, palette, rules};
use crate::lexicon::capitalised;
use crate::media::{Gathered, Use};

fn put(host: &Host<'_>, name: impl std::fmt::Display, text: &str) {
    if !text.is_empty() {
        host.put_text(format_args!("theme/{name}"), text);
    }
}

fn put_list<'a>(host: &Host<'_>, name: &str, items: impl Iterator<Item = &'a str>) {
    for (index, item) in items.enumerate() {
        put(host, format_args!("{name}/{index}"), item);
    }
}

pub(super) fn brief(host: &Host<'_>, brief: &ThemeBrief, media: &Gathered) {
    let ThemeBrief { topic, cast, .. } = brief;
    let plain = capitalised(&topic.word);
    let kind = match brief.pun {
        Some(_) => "pun",
        None if brief.is_grave => "grave",
        None => "plain",
    };
    let read_as = Some(topic.entry.text).filter(|text| *text != topic.word);
    for (name, text) in [
        ("phrase", brief.phrase.as_str()),
        ("word", &topic.word),
        ("word_reason", topic.reason.name()),
        ("read_as", read_as.unwrap_or_default()),
        ("title", brief.pun.as_ref().map_or(&plain, |pun| &pun.title)),
        ("title_kind", kind),
        ("mood", brief.mood.name),
        ("font", brief.mood.font),
        ("cast/player", &cast.player),
        ("cast/avoids", cast.avoids.text),
        ("cast/collects", cast.collects.text),
        ("cast/ability", cast.ability.text),
        ("cast/power", cast.power.name()),
        ("rules/danger_motion", rules::danger_motion(cast)),
        ("rules/scoring_effect", rules::scoring_effect(cast)),
    ] {
        put(host, name, text);
    }
    if let Some(sentiment) = brief.sentiment {
        host.put_record("theme/_", c"sentiment", &[sentiment]);
    }
    if let Some(pun) = &brief.pun {
        for (name, text) in [
            ("saying", &pun.saying),
            ("replaced", &pun.replaced),
            ("word", &pun.word),
        ] {
            put(host, format_args!("pun/{name}"), text);
        }
    }
    put_list(
        host,
        "associations",
        topic.associations.iter().map(|word| word.text),
    );
    for (name, colour) in palette::palette(media.hue, brief.mood) {
        put(host, format_args!("palette/{name}"), &colour);
    }
    put_list(host, "zones", media.zones.iter().copied());
    story(host, brief);
    files(host, media);
}

fn story(host: &Host<'_>, brief: &ThemeBrief) {
    let Some(story) = &brief.story else { return };
    put(host, "story/headline", &story.headline);
    put(host, "story/link", &story.link);
    put(host, "story/focus", story.focus().unwrap_or_default());
    put_list(host, "story/tags", story.tags.iter().map(String::as_str));
    put_list(
        host,
        "story/countries",
        story.countries.iter().map(String::as_str),
    );
    for (index, person) in story.people.iter().enumerate() {
        put(
            host,
            format_args!("story/people/{index}/name"),
            &person.name,
        );
        if let Some(opinion) = person.opinion {
            host.put_record(
                format_args!("theme/story/people/{index}/_"),
                c"opinion",
                &[opinion],
            );
        }
    }
    if let Some(choice) = &brief.choice {
        put(host, "story/reason", choice.novelty.name());
        put(host, "story/novelty", &choice.subject);
        let counts = [choice.stories, choice.skipped].map(|count| count as f64);
        host.put_record("theme/story/_", c"stories,skipped", &counts);
    }
}

fn files(host: &Host<'_>, media: &Gathered) {
    let (mut to_place, mut credits) = (Vec::new(), Vec::new());
    for (index, item) in media.items.iter().enumerate() {
        let (path, hash) = item.name();
        for (name, text) in [
            ("role", item.role.name()),
            ("subject", &item.subject),
            ("source", item.source.name()),
            ("path", &path),
            ("hash", &hash),
        ] {
            put(host, format_args!("media/{index}/{name}"), text);
        }
        if let Some(zone) = item.zone {
            host.put_record(
                format_args!("theme/media/{index}/_"),
                c"zone",
                &[zone as f64],
            );
        }
        if matches!(item.role, Use::Picture | Use::Sound) {
            to_place.extend([
                index as f64,
                item.file.size[0].into(),
                item.file.size[1].into(),
            ]);
        }
        host.put_blob(format_args!("files/{index}"), &item.file.bytes);
        if !credits.contains(&&item.credit) {
            credits.push(&item.credit);
        }
    }
    if !to_place.is_empty() {
        host.put_table("theme/to_place", c"media,width,height", &to_place);
    }
    for (index, credit) in credits.iter().enumerate() {
        for (name, text) in credit
            .fields()
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
        {
            host.put_text(format_args!("credits/{index}/{name}"), text);
        }
    }
}
