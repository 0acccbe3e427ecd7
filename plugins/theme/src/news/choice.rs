//! Which of a feed's stories to tell.

use std::path::Path;

use ludogen_sdk::{Random, Result, fail};

use super::memory::{ThemeMemory, key};
use super::{Person, Story};

/// The least change of opinion that counts as a shift, on the scale from -4 to 4.
const SHIFT: f64 = 1.5;

/// What is new about a story, from the least important.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StoryNovelty {
    /// It is the very last story that was told.
    Latest,
    Nothing,
    Story,
    Tag,
    Person,
    Opinion,
}

impl StoryNovelty {
    pub fn name(self) -> &'static str {
        [
            "nothing new",
            "nothing new",
            "new story",
            "new tag",
            "new person",
            "opinion shift",
        ][self as usize]
    }
}

pub struct StoryChoice {
    pub novelty: StoryNovelty,
    /// The tag or person that it is about, if any.
    pub subject: String,
    /// How many stories the feed had, and how many were skipped as grave.
    pub stories: usize,
    pub skipped: usize,
}

fn novelty<'s>(story: &'s Story, memory: &ThemeMemory) -> (StoryNovelty, &'s str) {
    let known = |person: &Person| memory.people.get(&key(&person.name));
    let has_shifted = |person: &&Person| {
        let before = known(person).filter(|known| known.stories > 0);
        (before.zip(person.opinion))
            .is_some_and(|(before, now)| (now - before.opinion).abs() >= SHIFT)
    };
    if memory.headlines.last() == Some(&story.headline) {
        (StoryNovelty::Latest, "")
    } else if memory.headlines.contains(&story.headline) {
        (StoryNovelty::Nothing, "")
    } else if let Some(person) = story.people.iter().find(has_shifted) {
        (StoryNovelty::Opinion, &person.name)
    } else if let Some(person) = story.people.iter().find(|person| known(person).is_none()) {
        (StoryNovelty::Person, &person.name)
    } else if let Some(tag) = story
        .tags
        .iter()
        .find(|tag| !memory.tags.contains(&key(tag)))
    {
        (StoryNovelty::Tag, tag)
    } else {
        (StoryNovelty::Story, "")
    }
}

/// Draws one of the stories that have the most important novelty, and remembers it.
pub fn choose(
    mut stories: Vec<Story>,
    memory: &Path,
    may_be_grave: bool,
    random: &mut Random,
) -> Result<(Story, StoryChoice)> {
    let count = stories.len();
    stories.retain(|story| may_be_grave || !story.is_grave());
    if stories.is_empty() {
        fail!(
            NothingFound,
            "every story in the feed seems to be of death, abuse or disaster; to use one all the same, allow grave stories (--allow-grave)"
        );
    }
    ThemeMemory::update(memory, |memory| {
        let rated: Vec<_> = stories.iter().map(|story| novelty(story, memory)).collect();
        let most = rated.iter().map(|(novelty, _)| *novelty).max();
        let best: Vec<_> = (0..rated.len())
            .filter(|at| Some(rated[*at].0) == most)
            .collect();
        let index = best[random.index(best.len())];
        let choice = StoryChoice {
            novelty: rated[index].0,
            subject: rated[index].1.to_owned(),
            stories: count,
            skipped: count - stories.len(),
        };
        let story = stories.swap_remove(index);
        memory.remember(&story);
        Ok((story, choice))
    })
}
