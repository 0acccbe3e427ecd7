//! The cast of *A Rogue Dream*: the player, what it avoids and collects, and its ability.

use ludogen_sdk::Random;

use super::topic::{Reason, Topic};
use crate::dream::Power;
use crate::lexicon::{self, CastRole, Word, WordVector};

/// The names that an ability can have, by what it does.
#[rustfmt::skip]
const ABILITIES: [(Power, &str); 3] = [
    (Power::Strike, "throw shoot bite scratch sting peck slash zap burn splash spit kick punch \
        smash blast spray erase arrest banish chop dig devour delete prune shatter bombard"),
    (Power::Leap, "leap hop jump pounce fly swim dive climb gallop dash teleport vault glide \
        bounce burrow sail orbit skip float slither escape travel warp soar roll drift"),
    (Power::Lull, "sing roar howl bark hypnotize freeze charm dazzle hide haunt lecture dance \
        entangle enchant pause soothe confuse bluff pray paint bloom bargain calculate heal feast"),
];

/// Two words that are more alike than this are too nearly the same thing to be enemies.
const SAME: i32 = 720;
/// A lot is drawn among the words that are within this of the nearest.
const CLOSE: i32 = 40;

pub struct Cast {
    pub player: String,
    /// The entry that stands for the player.
    pub entry: &'static Word,
    pub avoids: &'static Word,
    pub collects: &'static Word,
    pub ability: &'static Word,
    pub power: Power,
}

/// One of the words that are nearest to a meaning. `words` is never empty.
fn near(
    meaning: &WordVector,
    words: impl Iterator<Item = &'static Word>,
    random: &mut Random,
) -> &'static Word {
    let ranked = meaning.rank(words);
    let least = meaning.likeness(ranked[0]) - CLOSE;
    ranked[random.index(ranked.partition_point(|word| meaning.likeness(word) >= least))]
}

impl Cast {
    /// In a dream the player is the theme itself, whatever sort of noun that is.
    pub fn of(topic: &Topic, is_dream: bool, random: &mut Random) -> Self {
        let (theme, is_known) = (topic.entry, topic.reason != Reason::Unknown);
        let (player, entry) = if is_known && theme.is_being() || is_dream && theme.is_noun() {
            (topic.word.clone(), theme)
        } else {
            let entry = near(&topic.meaning, lexicon::things(&[CastRole::Being]), random);
            (entry.text.to_owned(), entry)
        };
        let both = WordVector::of([theme, theme, entry]).unwrap_or_else(|| topic.meaning.clone());
        let own = WordVector::of([entry]).unwrap_or_else(|| both.clone());
        let looks = |word| lexicon::picture_of(word).map(|(_, picture)| picture);
        let look = looks(entry);
        let is_other = |word: &&'static Word| {
            own.likeness(word) < SAME && entry.kinds().all(|kind| kind != *word)
                // Some things share a picture.
                && (own.likeness(word) < 300 || looks(word) != look)
        };
        let avoids = near(
            &topic.meaning,
            lexicon::things(&[CastRole::Threat]).filter(is_other),
            random,
        );
        let treasures = lexicon::things(&[CastRole::Treasure]).filter(is_other);
        let collects = near(
            &topic.meaning,
            treasures.filter(|word| word.text != avoids.text),
            random,
        );
        let names = |names: &'static str| names.split(' ').filter_map(Word::exact);
        let all = ABILITIES.iter().flat_map(|(_, list)| names(list));
        let ability = near(&both, all.filter(|word| *word != entry), random);
        let kind = ABILITIES
            .iter()
            .find(|(_, list)| names(list).any(|word| word == ability));
        Self {
            player,
            entry,
            avoids,
            collects,
            ability,
            power: kind.map_or(Power::Strike, |(power, _)| *power),
        }
    }
}
