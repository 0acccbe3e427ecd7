//! The sort of game that a ruleset makes, and the sort that is wanted.

use super::brief;
use crate::evolve::Context;
use crate::games::arcade::{CHANGE, Contact, HIDE, KILL, KINDS, Motion, Ruleset, TELEPORT, WALL};
use crate::ground::CRC;
use crate::play::FREE;

const STYLES: [&str; 3] = ["chase", "collecting", "steady-hand"];
/// The values of `scoring_effect`, and what each does.
const EFFECTS: [(&str, u8); 4] = [
    ("vanish", KILL),
    ("teleport", TELEPORT),
    ("change", CHANGE),
    ("hide", HIDE),
];

/// The colours that score.
pub(super) fn prizes(ruleset: &Ruleset) -> impl Iterator<Item = usize> {
    (0..KINDS).filter(|kind| ruleset.contact(*kind as u8).is_prize())
}

/// Its style, as the parameter `style` names them.
pub(super) fn style(ruleset: &Ruleset) -> &'static str {
    match () {
        () if ruleset.contact(WALL).hurts() => STYLES[2],
        () if prizes(ruleset).any(|kind| ruleset.motion(kind) != Motion::Static) => STYLES[0],
        () => STYLES[1],
    }
}

/// A teleport of the player is what one notices, whatever becomes of the dot.
fn effect(contact: Contact) -> u8 {
    if contact.teleports {
        TELEPORT
    } else {
        contact.fate
    }
}

/// What a ruleset should be like. `None` leaves it open.
#[derive(Clone, Copy)]
pub(super) struct RulesetStyle {
    pub style: Option<&'static str>,
    /// The effect of every rule that scores.
    pub effect: Option<u8>,
    /// Whether the dots that hurt move.
    danger_moves: Option<bool>,
}

impl RulesetStyle {
    /// What the parameters demand.
    pub fn asked(context: &Context<'_>) -> Self {
        let text = |name| context.params.text(name);
        let effect = EFFECTS.iter().find(|it| it.0 == text("scoring_effect"));
        Self {
            style: STYLES.into_iter().find(|style| *style == text("style")),
            effect: effect.map(|it| it.1),
            danger_moves: match text("danger_motion") {
                "moving" => Some(true),
                "still" => Some(false),
                _ => None,
            },
        }
    }

    /// That, with the theme's choices where none is asked for, or else a style and an effect by lot.
    /// Left to itself, evolution makes one sort of game on most seeds. An evolved level is the lot.
    pub fn leaning(context: &Context<'_>) -> Self {
        let (site, mut sort) = (brief::site(context), Self::asked(context));
        let themed = |name| context.design.get(name)?.text();
        let effect = EFFECTS
            .iter()
            .find(|it| Some(it.0) == themed("theme/rules/scoring_effect"));
        sort.effect = sort.effect.or(effect.map(|it| it.1));
        sort.danger_moves = sort
            .danger_moves
            .or(themed("theme/rules/danger_motion").map(|it| it != "still"));
        let is_evolved = site.keep.is_none() || site.keeps(FREE);
        if let Some(level) = site.level(&context.design).ok().filter(|_| is_evolved) {
            let lot = CRC.checksum(level.tiles()) as u32 as usize;
            sort.style.get_or_insert(STYLES[lot % STYLES.len()]);
            sort.effect
                .get_or_insert(EFFECTS[lot / STYLES.len() % EFFECTS.len()].1);
        }
        sort
    }

    pub fn fits(&self, ruleset: &Ruleset) -> bool {
        let contact = |kind: usize| ruleset.contact(kind as u8);
        let dangers = (0..KINDS).filter(|kind| contact(*kind).hurts());
        let mut moving = dangers
            .map(|kind| ruleset.motion(kind) != Motion::Static)
            .peekable();
        let scores_by = |wanted| prizes(ruleset).all(|kind| effect(contact(kind)) == wanted);
        self.style.is_none_or(|wanted| wanted == style(ruleset))
            && self.effect.is_none_or(scores_by)
            && self
                .danger_moves
                .is_none_or(|wanted| moving.peek().is_some() && moving.all(|moves| moves == wanted))
    }
}
