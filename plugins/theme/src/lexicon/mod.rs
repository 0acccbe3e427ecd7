//! What the plugin knows of English. `lexicon/build.py` writes the data, which is in order, so
//! that it is searched where it lies.

mod feeling;
mod rhyme;
mod spelling;
mod things;

use std::sync::LazyLock;

pub use feeling::{is_grave, sentiment, valence};
pub use rhyme::{Rhyme, Sound};
pub use spelling::{capitalised, folded, is_filler, takes_an, words_of};
pub use things::{CastRole, picture_of, things};

const DIMENSIONS: usize = 88;

static VECTORS: &[u8] = include_bytes!("../../data/vectors.bin");
static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
    let lines = include_str!("../../data/words.tsv").lines();
    let entry = |(line, vector): (&'static str, &'static [u8])| {
        let mut fields = line.split('\t');
        let (text, class) = (fields.next()?, *fields.next()?.as_bytes().first()?);
        Some(Word {
            text,
            class,
            uses: fields.next()?.parse().ok()?,
            kind: fields.next()?,
            vector,
        })
    };
    lines
        .zip(VECTORS.chunks(DIMENSIONS))
        .filter_map(entry)
        .collect()
});

/// A word in its dictionary form, with its commonest meaning.
#[derive(Debug)]
pub struct Word {
    pub text: &'static str,
    /// `b` a being, `t` a thing or place, `n` another noun, or `v`, `a`, `r`. A capital if withheld.
    class: u8,
    /// How often WordNet's definitions, examples and tagged texts use it.
    pub uses: u32,
    /// A synonym or a more general word, or nothing.
    kind: &'static str,
    vector: &'static [u8],
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Word {
    /// The entry that is spelt just so.
    pub fn exact(text: &str) -> Option<&'static Self> {
        let found = WORDS.binary_search_by_key(&text, |word| word.text);
        found.ok().map(|index| &WORDS[index])
    }

    /// The entry for a word in small letters, with or without a regular ending.
    pub fn inflected(text: &str) -> Option<&'static Self> {
        let mut forms = spelling::stems(text).filter_map(|stem| Self::exact(&stem));
        let first = forms.next()?;
        // WordNet has `roots` and `waves` too, but in senses that are rarely meant.
        let singular = text
            .strip_suffix('s')
            .filter(|stem| !stem.ends_with('s') && text != "news");
        let singular = singular
            .and_then(Self::exact)
            .filter(|word| 2 * word.uses > first.uses);
        Some(
            singular
                .filter(|word| word.is_noun() && word.text.len() > 2)
                .unwrap_or(first),
        )
    }

    /// The same, or for an irregular form or a rare word, the entry that stands for it.
    pub fn find(text: &str) -> Option<&'static Self> {
        static ALIASES: LazyLock<Vec<(&str, &str)>> =
            LazyLock::new(|| inverted(include_str!("../../data/aliases.tsv")));
        let alias = |stem: String| Self::exact(look_up(&ALIASES, &stem)?);
        Self::inflected(text).or_else(|| spelling::stems(text).find_map(alias))
    }

    /// If two words name one thing, as `ice creams` do: its name, and the entry that stands for it.
    pub fn compound(first: &str, second: &str) -> Option<(String, &'static Self)> {
        static COMPOUNDS: LazyLock<Vec<(&str, &str)>> =
            LazyLock::new(|| inverted(include_str!("../../data/compounds.tsv")));
        spelling::stems(second).find_map(|stem| {
            let listed = look_up(&COMPOUNDS, &format!("{first}_{stem}"))?;
            let entry = Self::find(&format!("{first}{stem}")).or(Self::exact(listed))?;
            Some((format!("{first} {stem}"), entry))
        })
    }

    /// Nouns that a very common word, such as `two` or `under`, brings to mind.
    pub fn suggested_by(common: &str) -> Vec<&'static Self> {
        let own = rows(include_str!("../../data/common.tsv")).filter(|(word, _)| *word == common);
        own.flat_map(|(_, nouns)| nouns.split(' '))
            .filter_map(Self::exact)
            .collect()
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        WORDS.iter()
    }

    pub fn is_being(&self) -> bool {
        self.class.eq_ignore_ascii_case(&b'b')
    }

    pub fn is_noun(&self) -> bool {
        b"btn".contains(&self.class.to_ascii_lowercase())
    }

    /// Whether it may be brought up unasked: it is not a name, and not rude or grave.
    pub fn is_offered(&self) -> bool {
        self.class.is_ascii_lowercase()
    }

    /// The word, and then a few that say what kind of thing it is.
    pub fn kinds(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |word| Self::exact(word.kind)).take(4)
    }
}

/// A place among the words, near those that are alike in meaning. Its arithmetic is whole, so that
/// every machine ranks words alike.
#[derive(Clone, Debug)]
pub struct WordVector([i32; DIMENSIONS]);

impl WordVector {
    /// The mean of some words, unless there are none.
    pub fn of(words: impl IntoIterator<Item = &'static Word>) -> Option<Self> {
        let mut sum = [0_i64; DIMENSIONS];
        for word in words {
            for (total, byte) in sum.iter_mut().zip(word.vector) {
                *total += i64::from(*byte as i8);
            }
        }
        let length = sum.iter().map(|part| part * part).sum::<i64>().isqrt();
        (length > 0).then(|| Self(sum.map(|part| (part * 256 / length) as i32)))
    }

    /// The mean of the words that are known in a text.
    pub fn of_text(text: &str) -> Option<Self> {
        let words = words_of(text).into_iter().filter(|word| !is_filler(word));
        Self::of(words.filter_map(|word| Word::find(&word)))
    }

    /// How alike it is to a word, in thousandths of a cosine.
    pub fn likeness(&self, word: &Word) -> i32 {
        let products = self.0.iter().zip(word.vector);
        products.map(|(a, b)| a * i32::from(*b as i8)).sum::<i32>() * 1000 / 65_536
    }

    /// Some words, from the most alike.
    pub fn rank(&self, words: impl Iterator<Item = &'static Word>) -> Vec<&'static Word> {
        let mut scored: Vec<_> = words.map(|word| (-self.likeness(word), word)).collect();
        scored.sort_by_key(|(score, _)| *score);
        scored.into_iter().map(|(_, word)| word).collect()
    }
}

/// The lines of a file, split at their first tab.
fn rows(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.lines().filter_map(|line| line.split_once('\t'))
}

/// Each of the names on a file's lines, in order, with the word that it is listed under.
fn inverted(file: &'static str) -> Vec<(&'static str, &'static str)> {
    let pairs = rows(file).flat_map(|(word, names)| names.split(' ').map(move |name| (name, word)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable();
    pairs
}

/// The lines of a file that are not comments.
pub fn listed(file: &str) -> impl Iterator<Item = &str> {
    let lines = file.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn look_up<T: Copy>(sorted: &[(&str, T)], key: &str) -> Option<T> {
    let found = sorted.binary_search_by_key(&key, |(key, _)| key);
    found.ok().map(|index| sorted[index].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_has_a_vector_and_can_be_found() {
        assert_eq!(WORDS.len() * DIMENSIONS, VECTORS.len());
        assert!(WORDS.is_sorted_by_key(|word| word.text));
    }

    #[test]
    fn endings_irregular_forms_and_rare_words_lead_to_an_entry() {
        let found = ["berries", "mice", "roots", "hopped", "axolotl", "zzxq"];
        let found = found.map(|text| Word::find(text).map_or("", |word| word.text));
        assert_eq!(found, ["berry", "mouse", "root", "hop", "salamander", ""]);
    }

    #[test]
    fn the_data_takes_at_most_4_mb() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).unwrap();
        let bytes: u64 = files
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum();
        assert!(bytes <= 4_000_000, "{bytes}");
    }
}
