//! The 19 moods of the thesis's music library, and what each means for sound, colour and type.

use crate::lexicon::{Word, WordVector};

const SERIF: &str = "Georgia, 'Times New Roman', serif";
const HEAVY: &str = "Impact, 'Arial Black', sans-serif";
const ROUND: &str = "'Trebuchet MS', Verdana, sans-serif";
const TYPED: &str = "'Courier New', monospace";

#[derive(Debug)]
pub struct Mood {
    pub name: &'static str,
    /// Words that share its meaning.
    kin: &'static str,
    pub is_positive: bool,
    /// Beats in a minute.
    pub tempo: u32,
    /// The title's font, as a CSS list.
    pub font: &'static str,
}

const fn mood(
    name: &'static str,
    is_positive: bool,
    tempo: u32,
    font: &'static str,
    kin: &'static str,
) -> Mood {
    Mood {
        name,
        kin,
        is_positive,
        tempo,
        font,
    }
}

#[rustfmt::skip]
static MOODS: [Mood; 19] = [
    mood("action", true, 148, HEAVY, "action chase stunt adventure"),
    mood("aggressive", false, 160, HEAVY, "aggressive fierce attack predator"),
    mood("bouncy", true, 132, ROUND, "bouncy playful hop toy"),
    mood("bright", true, 120, ROUND, "bright sunny cheerful colorful"),
    mood("calming", true, 66, SERIF, "calm gentle lake breeze"),
    mood("dark", false, 72, SERIF, "dark night evil cavern"),
    mood("driving", true, 140, HEAVY, "driving engine speed machine"),
    mood("eerie", false, 64, TYPED, "eerie ghostly haunted deserted"),
    mood("epic", true, 96, SERIF, "epic heroic kingdom voyage"),
    mood("grooving", true, 108, ROUND, "rhythm dance jazz party"),
    mood("humorous", true, 124, ROUND, "humorous silly snack pet"),
    mood("intense", false, 152, HEAVY, "intense blaze pressure storm"),
    mood("mysterious", false, 84, TYPED, "mysterious puzzle hidden unknown"),
    mood("mystical", true, 76, SERIF, "mystical magic cosmic ritual"),
    mood("relaxed", true, 80, ROUND, "relaxed leisure home garden"),
    mood("somber", false, 58, SERIF, "somber lonely loss sorrow"),
    mood("suspenseful", false, 100, TYPED, "suspense stealth deadline danger"),
    mood("unnerving", false, 88, TYPED, "creepy distorted insect nervous"),
    mood("uplifting", true, 112, SERIF, "hope growth friendship soar"),
];

impl Mood {
    /// The mood nearest to a meaning. With a `sentiment`, it is one on the same side of zero.
    pub fn nearest(meaning: &WordVector, sentiment: Option<f64>) -> &'static Self {
        let fits = |mood: &&Self| sentiment.is_none_or(|rating| (rating > 0.0) == mood.is_positive);
        let nearness = |mood: &&Self| {
            let each = mood.words().map(|word| meaning.likeness(word));
            each.clone().sum::<i32>() + 2 * each.max().unwrap_or(0)
        };
        MOODS
            .iter()
            .filter(fits)
            .max_by_key(nearness)
            .unwrap_or(&MOODS[0])
    }

    pub fn words(&self) -> impl Iterator<Item = &'static Word> + Clone {
        self.kin.split(' ').filter_map(Word::find)
    }
}

#[cfg(test)]
#[test]
fn every_word_of_a_mood_is_known() {
    for mood in &MOODS {
        assert_eq!(mood.words().count(), 4, "{}", mood.name);
    }
}
