//! The things that have a picture, and the roles that each can take in a game.

use std::sync::LazyLock;

use image::RgbaImage;

use super::{Word, WordVector, rows};

/// The side of a picture, in pixels.
const SIDE: u32 = 32;
/// A thing must be this much like a word to stand for it.
const LIKE_ENOUGH: i32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum CastRole {
    Being = b'b',
    Threat = b'a',
    Treasure = b'c',
    Scenery = b's',
}

struct Noun {
    word: &'static Word,
    roles: &'static str,
    row: u32,
}

static THINGS: LazyLock<Vec<Noun>> = LazyLock::new(|| {
    let thing = |(word, rest): (&str, &'static str)| {
        let (roles, row) = rest.split_once('\t')?;
        let (word, row) = (Word::exact(word)?, row.parse().ok()?);
        Some(Noun { word, roles, row })
    };
    rows(include_str!("../../data/things.tsv"))
        .filter_map(thing)
        .collect()
});

/// Every thing that can take one of these roles.
pub fn things(roles: &[CastRole]) -> impl Iterator<Item = &'static Word> {
    let can = |thing: &&Noun| {
        roles
            .iter()
            .any(|role| thing.roles.contains(*role as u8 as char))
    };
    THINGS.iter().filter(can).map(|thing| thing.word)
}

/// The picture of a word, of its kind, or of a thing that is very like it; and what that shows.
pub fn picture_of(word: &'static Word) -> Option<(&'static str, RgbaImage)> {
    static SHEET: LazyLock<RgbaImage> = LazyLock::new(|| {
        let sheet = image::load_from_memory(include_bytes!("../../data/pictures.png"));
        sheet.map(|sheet| sheet.into_rgba8()).unwrap_or_default()
    });
    let meaning = WordVector::of([word])?;
    let own = |word: &Word| THINGS.iter().find(|thing| thing.word == word);
    let is_like = |thing: &&Noun| meaning.likeness(thing.word) >= LIKE_ENOUGH;
    let thing = word.kinds().filter_map(own).find(is_like).or_else(|| {
        let peers = THINGS
            .iter()
            .filter(|thing| !word.is_being() || thing.roles.contains('b'));
        peers
            .max_by_key(|thing| meaning.likeness(thing.word))
            .filter(is_like)
    })?;
    let picture = image::imageops::crop_imm(&*SHEET, 0, thing.row * SIDE, SIDE, SIDE);
    Some((thing.word.text, picture.to_image()))
}
