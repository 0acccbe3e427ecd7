//! Claims about the story, the theme, the title and the media.

use super::{RunParts, counted, spoken};

fn story(record: &RunParts<'_>) -> Option<String> {
    let headline = record.text("theme/story/headline")?;
    let Some(reason) = record.text("theme/story/reason") else {
        return Some(format!("I was given the article “{headline}”."));
    };
    let subject = record.text("theme/story/novelty").unwrap_or_default();
    let why = match reason {
        "opinion shift" => format!("it speaks of {subject} quite differently from what I remember"),
        "new person" => format!("I had no record of {subject}"),
        "new tag" => format!("its tag “{subject}” was new to me"),
        "new story" => "I had not told it before".into(),
        _ => "it came up by lot, as none was new to me".into(),
    };
    let stories = record.number("theme/story/_", "stories")?;
    Some(format!(
        "From a feed of {stories}, I chose the story “{headline}”, because {why}."
    ))
}

fn skipped(record: &RunParts<'_>) -> Option<String> {
    let count = record
        .number("theme/story/_", "skipped")
        .filter(|count| *count > 0.0)?;
    Some(format!(
        "I passed over {count} that seemed to be of death, abuse or disaster."
    ))
}

fn word(record: &RunParts<'_>) -> Option<String> {
    let (word, phrase) = (
        record.text("theme/word")?,
        record.text("theme/phrase").unwrap_or_default(),
    );
    Some(match record.text("theme/word_reason")? {
        "given" => format!("I was asked for a game about “{word}”."),
        "picked" => format!("From the theme “{phrase}” I picked the word “{word}”."),
        "associated" => format!(
            "Every word of “{phrase}” is too common to build on, so I took “{word}”, which they bring to mind."
        ),
        "story" => format!("I took “{word}” from it as my theme."),
        _ => format!(
            "I could make nothing of “{word}”, so I drew “{}” by lot to think about.",
            record.text("theme/read_as")?
        ),
    })
}

fn read_as(record: &RunParts<'_>) -> Option<String> {
    let entry = record
        .text("theme/read_as")
        .filter(|_| record.text("theme/word_reason") != Some("unknown"))?;
    Some(format!("I understood it as “{entry}”."))
}

fn associations(record: &RunParts<'_>) -> Option<String> {
    let words = record.texts("theme/associations", "");
    Some(format!("It made me think of {}.", spoken(words.get(..3)?)?))
}

/// The numbers of the maze's behaviours that say what a thing is, and its bit for the player.
const COLLECTIBLE: f64 = 2.0;
const KILL: f64 = 4.0;
const AT_PLAYER: f64 = 16.0;

/// Whether the game has anything that is drawn as the thing to avoid, and as the thing to collect.
fn roles(record: &RunParts<'_>) -> [bool; 2] {
    let has_tile = |glyph| {
        record
            .get("rows")
            .is_some_and(|rows| rows.data.contains(&glyph))
    };
    match record.text("game") {
        Some("dream") => [has_tile(b'E'), has_tile(b'o')],
        Some("metroidvania") => [
            record
                .get("enemies")
                .is_some_and(|table| table.rows().len() > 0),
            record.text("powerups/0/name").is_some(),
        ],
        Some("maze") => {
            let rows = record
                .get("behaviours")
                .into_iter()
                .flat_map(|table| table.rows());
            let rows: Vec<Vec<f64>> = rows.map(Iterator::collect).collect();
            let kinds = [1.0, 2.0, 4.0, 8.0].into_iter().zip(*b"poby");
            let mut kinds = kinds
                .filter(|(_, glyph)| has_tile(*glyph))
                .map(|(kind, _)| kind);
            let has = |start: &[f64]| rows.iter().any(|row| row.starts_with(start));
            let kills = |kind| has(&[kind, KILL, AT_PLAYER]);
            [
                kinds.clone().any(kills),
                kinds.any(|kind| has(&[kind, COLLECTIBLE]) && !kills(kind)),
            ]
        }
        _ => [false; 2],
    }
}

/// Only the roles that the game has.
fn cast(record: &RunParts<'_>) -> Option<String> {
    let has_player = record.get("game").or(record.get("levels/0/game")).is_some();
    let [avoids, collects] = roles(record);
    let roles = [
        (has_player, "player", "play"),
        (avoids, "avoids", "avoid"),
        (collects, "collects", "collect"),
    ];
    let member = |(is_in, role, verb): (bool, _, _)| {
        let name = record
            .text(&format!("theme/cast/{role}"))
            .filter(|_| is_in)?;
        Some(format!("the {name} to {verb}"))
    };
    let members: Vec<_> = roles.into_iter().filter_map(member).collect();
    let members: Vec<_> = members.iter().map(String::as_str).collect();
    Some(format!("My cast is {}.", spoken(&members)?))
}

fn title(record: &RunParts<'_>) -> Option<String> {
    let title = record.text("theme/title")?;
    let [saying, replaced, word] =
        ["saying", "replaced", "word"].map(|key| record.text(&format!("theme/pun/{key}")));
    Some(match record.text("theme/title_kind")? {
        "pun" => format!(
            "The title “{title}” is “{}”, with “{}” for “{}”, which sounds like it.",
            saying?, word?, replaced?
        ),
        "grave" => format!("The subject is grave, so I made no pun, and called it “{title}”."),
        _ => format!("I found no rhyme to pun on, so I called it “{title}”."),
    })
}

fn mood(record: &RunParts<'_>) -> Option<String> {
    let mood = record.text("theme/mood")?;
    let among = match record.number("theme/_", "sentiment") {
        Some(rating) if rating > 0.0 => "The words read as pleasant, and of the happy moods",
        Some(_) => "The words read as unpleasant, and of the unhappy moods",
        None => "Of all the moods that I know",
    };
    Some(format!("{among} the nearest was “{mood}”."))
}

/// The subject and source of each of the media that has a role.
fn media<'a>(record: &RunParts<'a>, role: &str) -> Vec<(&'a str, &'a str)> {
    let roles = record.texts("theme/media", "/role").into_iter().enumerate();
    let field = |index, key| {
        record
            .text(&format!("theme/media/{index}/{key}"))
            .unwrap_or_default()
    };
    let own = roles.filter(|(_, other)| *other == role);
    own.map(|(index, _)| (field(index, "subject"), field(index, "source")))
        .collect()
}

fn music(record: &RunParts<'_>) -> Option<String> {
    Some(String::from(match media(record, "music").first()?.1 {
        "generated" => "I composed the music in that mood.",
        "openverse" => "I found the music on Openverse by that mood.",
        "folder" => "I took the music from your folder, by how near its tags are to that mood.",
        _ => "No music in your folder is tagged with such a mood, so I took a piece by lot.",
    }))
}

fn background(record: &RunParts<'_>) -> Option<String> {
    let (subject, _) = *media(record, "background")
        .first()
        .filter(|(subject, _)| !subject.is_empty())?;
    let is_country = record.texts("theme/story/countries", "").contains(&subject);
    let why = if is_country {
        "the story names it"
    } else {
        "it is the theme"
    };
    Some(format!(
        "For the background I looked for {subject}, because {why}."
    ))
}

fn portraits(record: &RunParts<'_>) -> Vec<Option<String>> {
    let pictures = media(record, "picture");
    let portrait = |(index, name)| {
        pictures.iter().find(|(subject, _)| *subject == name)?;
        Some(
            match record.number(&format!("theme/story/people/{index}/_"), "opinion") {
                Some(opinion) if opinion > 0.0 => format!(
                    "I looked for a happy picture of {name}, of whom the story speaks well."
                ),
                Some(opinion) if opinion < 0.0 => format!(
                    "I looked for an unhappy picture of {name}, of whom the story speaks ill."
                ),
                _ => format!(
                    "I looked for a plain picture of {name}, of whom the story speaks neither well nor ill."
                ),
            },
        )
    };
    record
        .texts("theme/story/people", "/name")
        .into_iter()
        .enumerate()
        .map(portrait)
        .collect()
}

fn focus(record: &RunParts<'_>) -> Option<String> {
    let tag = record.text("theme/story/focus")?;
    media(record, "picture")
        .iter()
        .find(|(subject, _)| *subject == tag)?;
    Some(format!(
        "I put pictures of “{tag}” before those of other tags, because the story dwells on it."
    ))
}

fn arrangement(record: &RunParts<'_>) -> Option<String> {
    let (pictures, sounds) = (
        record.get("arrangement/pictures")?,
        record.get("arrangement/sounds")?,
    );
    let (regions, mut area, mut reached) = (record.get("regions")?.grid()?, 0, 0);
    for mut row in pictures.rows() {
        let [_, x, y, width, height] =
            [(); 5].map(|()| (row.next().unwrap_or(0.0) as i32).clamp(0, 400));
        for (x, y) in (x..x + width).flat_map(|x| (y..y + height).map(move |y| (x, y))) {
            area += 1_u64;
            reached += u64::from(regions.get(x, y).is_some_and(|tile| tile.is_ascii_digit()));
        }
    }
    Some(format!(
        "I placed {} and {}; you can reach {}% of the pictures' area.",
        counted(pictures.rows().len(), "picture"),
        counted(sounds.rows().len(), "sound"),
        (100 * reached).checked_div(area)?
    ))
}

fn zones(record: &RunParts<'_>) -> Option<String> {
    let digits = record.get("zones")?.data;
    let dresses = record.texts("theme/zones", "").into_iter().zip(b'0'..=b'9');
    let worn = dresses.filter_map(|(dress, zone)| digits.contains(&zone).then_some(dress));
    Some(format!(
        "I dressed the zones as {}.",
        spoken(&worn.collect::<Vec<_>>())?
    ))
}

pub(super) fn claims(record: &RunParts<'_>) -> Vec<Option<String>> {
    let writers = [
        story,
        skipped,
        word,
        read_as,
        associations,
        cast,
        title,
        mood,
        music,
        background,
    ];
    let mut claims = writers.map(|write| write(record)).to_vec();
    claims.extend(portraits(record));
    claims.extend([focus, arrangement, zones].map(|write| write(record)));
    claims
}
