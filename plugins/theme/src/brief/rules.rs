//! The rules that suit a cast. The arcade game and the maze follow them, unless a setting says otherwise.

use super::cast::Cast;
use crate::lexicon::{Word, WordVector};

/// A choice, and the words that it is near to.
type RuleChoice = (&'static str, &'static str);

const OF_BEINGS: [RuleChoice; 2] = [
    ("chasing", "predator monster hunter villain"),
    ("wandering", "insect bird cattle fish"),
];
const OF_THINGS: [RuleChoice; 2] = [
    ("wandering", "storm vehicle wave missile"),
    ("still", "plant rock trap tool"),
];
const EFFECTS: [RuleChoice; 4] = [
    ("vanish", "food drink fruit money"),
    ("teleport", "magic star electricity travel"),
    ("change", "paint flower jewel clothing"),
    ("hide", "animal shell secret key"),
];

fn nearest(word: &Word, choices: &[RuleChoice]) -> &'static str {
    let likeness =
        |(_, words): &&RuleChoice| WordVector::of_text(words).map(|it| it.likeness(word));
    choices.iter().max_by_key(likeness).map_or("", |it| it.0)
}

/// How the thing to avoid moves.
pub fn danger_motion(cast: &Cast) -> &'static str {
    nearest(
        cast.avoids,
        if cast.avoids.is_being() {
            &OF_BEINGS
        } else {
            &OF_THINGS
        },
    )
}

/// What becomes of the thing to collect.
pub fn scoring_effect(cast: &Cast) -> &'static str {
    nearest(cast.collects, &EFFECTS)
}
