//! The tool that turns a phrase, an article or a feed into a brief.

mod cast;
mod mood;
pub mod palette;
mod rules;
mod title;
mod topic;
mod write;

use std::ffi::CStr;
use std::path::Path;
use std::time::Duration;

use ludogen_sdk::{Host, Named, Param, Result, Stream, Text, Tool, fail};

pub use cast::Cast;
pub use mood::Mood;
use title::Pun;
pub use topic::{Reason, Topic};

use crate::lexicon::{self, words_of};
use crate::media::{self, Folder, MediaCounts, Openverse};
use crate::news::{self, Story, StoryChoice};
use crate::{files, web::Web};

/// The longest phrase, in characters.
const MAX_PHRASE: usize = 200;

/// All that is decided before any media are chosen.
pub struct ThemeBrief {
    pub topic: Topic,
    pub cast: Cast,
    pub mood: &'static Mood,
    pub story: Option<Story>,
    /// Empty for a story.
    phrase: String,
    choice: Option<StoryChoice>,
    /// The rating that kept the mood to one side.
    sentiment: Option<f64>,
    pun: Option<Pun>,
    is_grave: bool,
}

impl ThemeBrief {
    fn new(
        phrase: &str,
        story: Option<Story>,
        (is_dream, sayings): (bool, &str),
        stream: Stream,
    ) -> Result<Self> {
        let random = &mut stream.random();
        let topic = match &story {
            Some(story) => Topic::of_story(story, random)?,
            None => Topic::of_phrase(phrase, random)?,
        };
        let sentiment = lexicon::sentiment(&story.as_ref().map_or(phrase.to_owned(), Story::text));
        let sentiment = sentiment.filter(|rating| *rating != 0.0);
        let cast = Cast::of(&topic, is_dream, random);
        let is_grave = story.as_ref().is_some_and(Story::is_grave)
            || words_of(phrase).iter().any(|word| lexicon::is_grave(word));

        let mut words = vec![topic.word.clone()];
        words.extend(story.iter().flat_map(Story::pun_words));
        if topic.reason != Reason::Unknown {
            let (first, rest) = topic.associations.split_at(topic.associations.len().min(3));
            let cast = [cast.entry, cast.collects, cast.avoids];
            words.extend(
                first
                    .iter()
                    .chain(&cast)
                    .chain(rest)
                    .map(|word| word.text.to_owned()),
            );
        }
        Ok(Self {
            mood: Mood::nearest(&topic.meaning, sentiment),
            pun: title::pun(&words, sayings, random).filter(|_| !is_grave),
            phrase: phrase.to_owned(),
            choice: None,
            topic,
            cast,
            story,
            sentiment,
            is_grave,
        })
    }
}

pub struct Briefer;

const NO_OR_YES: &[Text] = &[Text::new(c"no"), Text::new(c"yes")];

impl Named for Briefer {
    const ID: &CStr = c"theme.brief";
    const HELP: &CStr =
        c"Makes a brief from a phrase, an article or a feed: a theme, a cast, a title and media.";
    #[rustfmt::skip]
    const PARAMS: &[&Param] = &[
        &Param::text(c"theme", c"", c"A word or a phrase."),
        &Param::text(c"article", c"", c"The path or URL of an article, as text or HTML."),
        &Param::text(c"feed", c"", c"The path or URL of an RSS or Atom feed."),
        &Param::text(c"memory", c"ludogen-memory.json", c"The file of the stories that were chosen from feeds."),
        &Param::text(c"grave", c"no", c"Whether a story may be of death, abuse or disaster.").choice(NO_OR_YES),
        &Param::text(c"assets", c"", c"A folder of pictures, sounds, music and fonts."),
        &Param::text(c"sayings", c"", c"A file of phrases to pun on, one on each line."),
        &Param::text(c"online", c"no", c"Whether to search Openverse for media.").choice(NO_OR_YES),
        &Param::text(c"openverse", c"https://api.openverse.org", c"Where the Openverse API is."),
        &Param::text(c"timeout", c"20", c"The most seconds that one download may take.").real(0.1, 600.0),
        &Param::text(c"contact", c"", c"An email address or URL for the User-Agent, which sites such as Wikimedia ask for."),
        &Param::text(c"recipe", c"", c"The recipe that the brief is for, which says what media it needs."),
        &Param::text(c"zones", c"4", c"How many zones a maze has.").int(1, 10),
        &Param::text(c"seed", c"0", c"The same seed and sources give the same brief."),
    ];
}

impl Tool for Briefer {
    const AFTER: bool = false;

    fn run(host: &Host<'_>) -> Result<()> {
        let path = |name| {
            Some(host.text(name))
                .filter(|path| !path.is_empty())
                .map(Path::new)
        };
        let Ok(seed) = host.text(c"seed").parse() else {
            fail!(BadValue, "`seed` is a whole number, from 0");
        };
        let [phrase, article, feed] = [c"theme", c"article", c"feed"].map(|name| host.text(name));
        if [phrase, article, feed]
            .iter()
            .filter(|source| !source.is_empty())
            .count()
            > 1
        {
            fail!(BadValue, "give only one of `theme`, `article` and `feed`");
        } else if phrase.chars().count() > MAX_PHRASE {
            fail!(
                TooLarge,
                "a theme has at most {MAX_PHRASE} characters; give a longer text as an article"
            );
        }
        let (stream, recipe) = (Stream::new(seed), host.text(c"recipe"));
        let web = Web::new(
            Duration::from_secs_f64(host.number(c"timeout")),
            host.text(c"contact"),
        )?;
        let mut notes = Vec::new();
        // Whatever can be refused is read before a story is remembered as told.
        let sayings = path(c"sayings").map(files::read_text).transpose()?;
        let folder = path(c"assets")
            .map(|path| Folder::read(path, &mut notes))
            .transpose()?;
        let is_online = host.text(c"online") == "yes";
        let openverse = is_online
            .then(|| Openverse::new(&web, host.text(c"openverse")))
            .transpose()?;

        let may_be_grave = host.text(c"grave") == "yes";
        let (story, choice) = if !feed.is_empty() {
            let memory = Path::new(host.text(c"memory"));
            let random = &mut stream.child(0).random();
            let (story, choice) =
                news::choose(news::feed(feed, &web)?, memory, may_be_grave, random)?;
            (Some(story), Some(choice))
        } else if !article.is_empty() {
            (Some(news::article(article, &web, may_be_grave)?), None)
        } else {
            (None, None)
        };
        let wishes = (recipe == "dream", sayings.as_deref().unwrap_or_default());
        let brief = ThemeBrief {
            choice,
            ..ThemeBrief::new(phrase, story, wishes, stream.child(1))?
        };
        if brief.topic.reason == Reason::Unknown {
            notes.push(
                "no word of the theme is in the English lexicon, so its cast is drawn by lot"
                    .into(),
            );
        }
        let needs = MediaCounts::of(recipe, host.number(c"zones") as usize);
        let sources = (folder.unwrap_or_default(), openverse);
        let media = media::gather(&brief, needs, sources, stream.child(2), &mut notes);
        write::brief(host, &brief, &media);
        for (index, note) in notes.iter().enumerate() {
            host.put_text(format_args!("notes/{index}"), note);
        }
        Ok(())
    }
}
