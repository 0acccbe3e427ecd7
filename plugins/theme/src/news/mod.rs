//! Stories: reading them from feeds and articles, and choosing one, after section 7.4.1.

mod choice;
mod memory;
mod names;
mod reading;
mod xml;

pub use choice::{StoryChoice, choose};
pub use reading::{article, feed};

use crate::files::one_line;
use crate::lexicon::{self, words_of};

/// How much of a story is read, in characters.
const MAX_BODY: usize = 50_000;

pub struct Person {
    pub name: String,
    /// The sentiment of the sentences that name them, from -4 to 4, if any word is rated.
    pub opinion: Option<f64>,
}

pub struct Story {
    pub headline: String,
    pub link: String,
    pub body: String,
    /// From the most specific.
    pub tags: Vec<String>,
    pub people: Vec<Person>,
    pub countries: Vec<String>,
}

/// How often some words come one after another in a text.
fn mentions(text: &[String], words: &[String]) -> usize {
    text.windows(words.len().max(1))
        .filter(|run| *run == words)
        .count()
}

impl Story {
    fn new(headline: &str, link: &str, body: &str, tags: impl Iterator<Item = String>) -> Self {
        let (headline, body) = (
            one_line(headline, 200),
            body.chars().take(MAX_BODY).collect::<String>(),
        );
        let mut own: Vec<String> = Vec::new();
        for tag in tags.map(|tag| one_line(&tag, 60)).take(40) {
            if !words_of(&tag).is_empty()
                && own.iter().all(|other| words_of(other) != words_of(&tag))
            {
                own.push(tag);
            }
        }
        Self {
            people: names::people(&headline, &body, &own),
            countries: names::countries(&format!("{headline}\n{}\n{body}", own.join("\n"))),
            link: one_line(link, 500),
            tags: own,
            headline,
            body,
        }
    }

    pub fn text(&self) -> String {
        format!("{}\n{}", self.headline, self.body)
    }

    /// Whether a grave word is in its headline or tags, or is one in 200 of its words.
    pub fn is_grave(&self) -> bool {
        let count = |words: &[String]| words.iter().filter(|word| lexicon::is_grave(word)).count();
        let (heading, body) = (
            words_of(&format!("{} {}", self.headline, self.tags.join(" "))),
            words_of(&self.body),
        );
        count(&heading) > 0 || 200 * count(&body) > body.len()
    }

    /// The most specific tag that is in the headline, or more than ten times in the text.
    pub fn focus(&self) -> Option<&str> {
        let (headline, body) = (words_of(&self.headline), words_of(&self.body));
        let is_stressed = |tag: &&String| {
            let words = words_of(tag);
            mentions(&headline, &words) > 0 || mentions(&body, &words) > 10
        };
        self.tags.iter().find(is_stressed).map(String::as_str)
    }

    /// Its one-word tags, surnames and countries.
    pub fn pun_words(&self) -> Vec<String> {
        let surnames = self
            .people
            .iter()
            .filter_map(|person| person.name.rsplit(' ').next());
        let others = self.tags.iter().chain(&self.countries).map(String::as_str);
        let words = others
            .filter(|word| !word.contains(' '))
            .take(3)
            .chain(surnames.take(2));
        words.map(String::from).collect()
    }
}
