//! From a phrase or a story to one theme word and its associations, after section 9.4.1.

use ludogen_sdk::{Random, Result, fail};

use crate::lexicon::{self, Word, WordVector, is_filler, words_of};
use crate::news::Story;

/// A theme word among several is used at least and at most this often, unless it is a noun.
const USES: std::ops::RangeInclusive<u32> = 2..=1000;
const ASSOCIATIONS: usize = 10;

/// How the theme word came to be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was the only word.
    Given,
    /// Of the phrase's words, it was neither too common nor too rare.
    Picked,
    /// All were too common, and they bring it to mind.
    Associated,
    /// No word was known.
    Unknown,
    /// It is the noun of a story's headline and tags that is nearest to its whole text.
    Story,
}

impl Reason {
    pub fn name(self) -> &'static str {
        ["given", "picked", "associated", "unknown", "story"][self as usize]
    }
}

pub struct Topic {
    pub word: String,
    pub reason: Reason,
    /// The entry that stands for the word. For an unknown word, one drawn by lot.
    pub entry: &'static Word,
    pub meaning: WordVector,
    pub associations: Vec<&'static Word>,
}

fn is_kin(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    shared >= a.len().min(b.len()).min(5)
}

/// The common nouns that are nearest to a meaning, none of them a form of another or of `not`.
fn associations(meaning: &WordVector, not: &str) -> Vec<&'static Word> {
    let is_usable = |word: &&Word| word.is_offered() && word.is_noun() && word.uses >= 6;
    let mut found: Vec<&Word> = Vec::new();
    for word in meaning.rank(Word::all().filter(is_usable)) {
        let mut taken = found.iter().map(|other| other.text).chain([not]);
        if word.text.len() > 2 && !is_filler(word.text) && !taken.any(|t| is_kin(t, word.text)) {
            found.push(word);
        }
        if found.len() == ASSOCIATIONS {
            break;
        }
    }
    found
}

/// A word as it is best spelt, and its entry. A compound such as `moonbase` has its first half's.
fn understood(text: &str) -> Option<(String, &'static Word)> {
    if let Some(entry) = Word::inflected(text) {
        return Some((entry.text.to_owned(), entry));
    }
    let halves = (4..text.len().saturating_sub(3)).filter_map(|at| text.split_at_checked(at));
    let mut firsts = halves.filter_map(|(a, b)| Word::inflected(b).and(Word::exact(a)));
    Some((text.to_owned(), Word::find(text).or_else(|| firsts.next())?))
}

impl Topic {
    /// `context` colours the meaning, with a third of the weight.
    fn new(
        (word, entry): (String, &'static Word),
        reason: Reason,
        context: &[&'static Word],
    ) -> Result<Self> {
        let own = std::iter::repeat_n(entry, 2 * context.len().max(1));
        let Some(meaning) = WordVector::of(own.chain(context.iter().copied())) else {
            fail!(Damaged, "the lexicon has no meaning for `{}`", entry.text);
        };
        Ok(Self {
            associations: associations(&meaning, &word),
            word,
            reason,
            entry,
            meaning,
        })
    }

    fn unknown(word: &str, random: &mut Random) -> Result<Self> {
        let scenery: Vec<_> = lexicon::things(&[lexicon::CastRole::Scenery])
            .filter(|word| word.is_offered())
            .collect();
        let entry = scenery[random.index(scenery.len())];
        Self::new((word.to_owned(), entry), Reason::Unknown, &[])
    }

    pub fn of_phrase(phrase: &str, random: &mut Random) -> Result<Self> {
        let words = words_of(phrase);
        if words.is_empty() {
            fail!(
                BadValue,
                "the theme has no words; give a word or a phrase, such as \"deep sea\""
            );
        }
        let content = words.iter().filter(|word| !is_filler(word));
        let pairs = words
            .windows(2)
            .filter(|pair| !pair.iter().any(|word| is_filler(word)));
        if let Some(compound) = pairs
            .rev()
            .find_map(|pair| Word::compound(&pair[0], &pair[1]))
        {
            let others = content.filter_map(|word| Word::find(word));
            let reason = if words.len() == 2 {
                Reason::Given
            } else {
                Reason::Picked
            };
            return Self::new(compound, reason, &Vec::from_iter(others));
        }
        let known: Vec<_> = content
            .clone()
            .filter_map(|word| understood(word))
            .collect();
        let entries: Vec<_> = known.iter().map(|(_, entry)| *entry).collect();
        if let ([_], [only]) = (&words[..], &known[..]) {
            return Self::new(only.clone(), Reason::Given, &[]);
        }
        // `running` is a noun too, but seldom what a phrase is about.
        let promise = |entry: &Word| {
            let is_noun = entry.is_noun() && !entry.text.ends_with("ing");
            2 * u8::from(is_noun) + u8::from(entry.is_noun() || USES.contains(&entry.uses))
        };
        let most = entries
            .iter()
            .map(|entry| promise(entry))
            .max()
            .unwrap_or(0);
        let best: Vec<_> = known
            .iter()
            .filter(|(_, entry)| most > 0 && promise(entry) == most)
            .collect();
        if let Some(picked) = random.pick(&best) {
            let others: Vec<_> = entries
                .iter()
                .copied()
                .filter(|entry| *entry != picked.1)
                .collect();
            return Self::new((*picked).clone(), Reason::Picked, &others);
        }
        let common = WordVector::of(words.iter().filter_map(|word| Word::inflected(word)));
        match common.filter(|_| content.count() == known.len()) {
            Some(meaning) => {
                // The end of a phrase is where its stress usually falls.
                let mut suggested = words.iter().rev().map(|word| Word::suggested_by(word));
                let nouns = suggested
                    .find(|nouns| !nouns.is_empty())
                    .unwrap_or_else(|| associations(&meaning, "-"));
                let entry = nouns[random.index(nouns.len().min(3))];
                Self::new((entry.text.to_owned(), entry), Reason::Associated, &[])
            }
            None => Self::unknown(phrase, random),
        }
    }

    pub fn of_story(story: &Story, random: &mut Random) -> Result<Self> {
        let names = story
            .people
            .iter()
            .map(|person| &person.name)
            .chain(&story.countries);
        let names: Vec<_> = names.flat_map(|name| words_of(name)).collect();
        let nouns = |text: &str| -> Vec<&'static Word> {
            let words = words_of(text)
                .into_iter()
                .filter(|w| !is_filler(w) && !names.contains(w));
            let entries = words.filter_map(|word| Word::inflected(&word));
            entries
                .filter(|entry| entry.is_noun() && entry.is_offered())
                .collect()
        };
        let (heading, body) = (
            nouns(&format!("{} {}", story.headline, story.tags.join(" "))),
            nouns(&story.body),
        );
        let all: Vec<_> = heading.iter().chain(&body).copied().take(2000).collect();
        let focus = nouns(story.focus().unwrap_or_default());
        let choices = [focus, heading, body]
            .into_iter()
            .find(|words| !words.is_empty());
        match WordVector::of(all.iter().copied()).zip(choices) {
            Some((gist, choices)) => {
                let entry = gist.rank(choices.into_iter())[0];
                Self::new((entry.text.to_owned(), entry), Reason::Story, &all)
            }
            None => Self::unknown(&story.headline, random),
        }
    }
}
