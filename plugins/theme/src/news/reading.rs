//! Feeds and articles, from a file or an address.

use std::collections::HashMap;
use std::path::Path;

use encoding_rs::Encoding;
use ludogen_sdk::{Result, fail};
use nanohtml2text::html2text;

use super::{Story, xml};
use crate::files::{self, TEXT_LIMIT};
use crate::lexicon::{Word, words_of};
use crate::web::{Web, is_url};

/// How many of a feed's stories are read, from the top.
const MAX_STORIES: usize = 200;

/// Its bytes, and the encoding that HTTP gives them.
fn fetch(place: &str, web: &Web) -> Result<(Vec<u8>, Option<&'static Encoding>)> {
    match is_url(place) {
        true => web
            .download(place, TEXT_LIMIT)
            .map(|reply| (reply.body, reply.encoding)),
        false => Ok((files::read(Path::new(place), TEXT_LIMIT)?, None)),
    }
}

/// The text of some HTML, without the addresses of its links.
fn plain(html: &str) -> String {
    let line = |line: &str| {
        let words = line
            .split(' ')
            .filter(|word| !word.contains("://") && !word.starts_with("(/"));
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    html2text(html).lines().map(line).collect()
}

fn of_rss(item: &rss::Item) -> Story {
    let body = plain(item.content().or(item.description()).unwrap_or_default());
    let subjects = item
        .dublin_core_ext()
        .into_iter()
        .flat_map(|more| more.subjects());
    let tags = item
        .categories()
        .iter()
        .map(|tag| &tag.name)
        .chain(subjects);
    // An item needs only one of a title and a description.
    let headline = item
        .title()
        .map_or(body.lines().next().unwrap_or_default().into(), decoded);
    Story::new(
        &headline,
        item.link().unwrap_or_default(),
        &body,
        tags.cloned(),
    )
}

/// A headline is plain text, though many feeds leave entities in it.
fn decoded(headline: &str) -> String {
    html2text(&headline.replace('<', "&lt;"))
}

fn of_atom(entry: &atom_syndication::Entry) -> Story {
    let content = entry.content().and_then(|content| content.value());
    let body = content.or(entry.summary().map(|summary| summary.as_str()));
    let tags = entry
        .categories()
        .iter()
        .map(|tag| tag.label().unwrap_or(tag.term()).to_owned());
    let link = entry.links().iter().find(|link| link.rel() == "alternate");
    let headline = match entry.title().r#type {
        atom_syndication::TextType::Text => entry.title().to_string(),
        _ => plain(entry.title()),
    };
    Story::new(
        &headline,
        link.map_or("", |link| link.href()),
        &plain(body.unwrap_or_default()),
        tags,
    )
}

/// Puts each story's tags in order: those that fewer stories have first, and then the rarer words.
fn sort_tags(stories: &mut [Story]) {
    let mut counts = HashMap::new();
    for tag in stories.iter().flat_map(|story| &story.tags) {
        *counts.entry(words_of(tag)).or_insert(0) += 1;
    }
    for story in stories {
        story.tags.sort_by_cached_key(|tag| {
            let words = words_of(tag);
            let uses = words
                .iter()
                .map(|word| Word::inflected(word).map_or(0, |word| word.uses));
            (counts[&words], uses.min())
        });
    }
}

pub fn feed(place: &str, web: &Web) -> Result<Vec<Story>> {
    let (bytes, served) = fetch(place, web)?;
    let refuse = |cause: &dyn std::fmt::Display| {
        fail!(
            BadValue,
            "{place:.120}: this is not a well-formed RSS or Atom feed: {cause}"
        )
    };
    let bytes = match xml::plain(&bytes, served) {
        Ok(bytes) => bytes,
        Err(cause) => return refuse(&cause),
    };
    let mut stories: Vec<_> = match rss::Channel::read_from(&bytes[..]) {
        Ok(channel) => channel
            .items()
            .iter()
            .take(MAX_STORIES)
            .map(of_rss)
            .collect(),
        Err(rss::Error::InvalidStartTag) => match atom_syndication::Feed::read_from(&bytes[..]) {
            Ok(feed) => feed
                .entries()
                .iter()
                .take(MAX_STORIES)
                .map(of_atom)
                .collect(),
            Err(cause) => return refuse(&cause),
        },
        Err(cause) => return refuse(&cause),
    };
    stories.retain(|story| !words_of(&story.headline).is_empty());
    if stories.is_empty() {
        fail!(BadValue, "{place:.120}: the feed has no stories");
    }
    sort_tags(&mut stories);
    Ok(stories)
}

/// What follows `key` on a line that begins with it, in any case.
fn field<'l>(line: &'l str, key: &str) -> Option<&'l str> {
    let (start, rest) = line.split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then_some(rest)
}

/// Markdown with its front matter cut down to a title and tags. Nothing if it has none.
fn without_front_matter(text: &str) -> Option<String> {
    let (front, body) = text
        .trim_start()
        .strip_prefix("---\n")?
        .split_once("\n---")?;
    let value = |key| front.lines().find_map(|line| field(line, key));
    let title = value("title:").unwrap_or_default();
    let tags = value("tags:")
        .unwrap_or_default()
        .replace(['[', ']', '"', '\''], "");
    Some(format!(
        "{}\nTags:{tags}\n{body}",
        title.trim_matches([' ', '"', '\''])
    ))
}

/// An article's first line is its headline, and a line that begins with `Tags:` lists its tags.
/// Of a web page, what comes before its first heading is left out.
pub fn article(place: &str, web: &Web, may_be_grave: bool) -> Result<Story> {
    let (bytes, served) = fetch(place, web)?;
    let mut text = files::text(&bytes, served).map_err(|error| error.within(place))?;
    if text.trim_start().starts_with('<') {
        text = plain(&text[text.to_ascii_lowercase().find("<h1").unwrap_or(0)..]);
    } else if let Some(markdown) = without_front_matter(&text) {
        text = markdown;
    }
    let is_tags = |line: &&str| field(line, "tags:").is_some();
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| line.contains(char::is_alphanumeric));
    let (tags, lines): (Vec<_>, Vec<_>) = lines.partition(is_tags);
    let Some((first, rest)) = lines.split_first() else {
        fail!(BadValue, "{place:.120}: the article has no words");
    };
    // An article that is one paragraph has its first sentence for a headline.
    let (headline, more) = first
        .split_once(". ")
        .filter(|_| first.len() > 120)
        .unwrap_or((first, ""));
    let body = [&[more], rest].concat().join("\n");
    let tags = tags
        .iter()
        .filter_map(|line| field(line, "tags:"))
        .flat_map(|tags| tags.split([',', ';']))
        .map(String::from);
    let link = if is_url(place) { place } else { "" };
    let mut story = Story::new(headline.trim_start_matches('#'), link, &body, tags);
    if story.is_grave() && !may_be_grave {
        fail!(
            BadValue,
            "{place:.120}: the article seems to be of death, abuse or disaster; to use it all the same, allow grave stories (--allow-grave)"
        );
    }
    sort_tags(std::slice::from_mut(&mut story));
    Ok(story)
}
