//! What can be told of a ruleset without playing it.

use super::flaw::Flaw;
use super::sort::prizes;
use crate::games::arcade::{
    CHANGE, Collision, KILL, KINDS, Motion, NOTHING, PLAYER, Ruleset, WALL, next_colour,
};

/// Whether some colour does nothing to the player, nor to a colour that does.
fn has_clutter(ruleset: &Ruleset) -> bool {
    let is_felt = |party: u8| {
        let contact = ruleset.contact(party);
        party < PLAYER && (contact.score != 0 || contact.kills || contact.teleports)
    };
    let acts = |kind: u8, rule: &Collision| {
        let on = |side: usize| {
            let has_effect = rule.effects[side] != NOTHING || rule.score != 0;
            rule.parties[1 - side] == kind && is_felt(rule.parties[side]) && has_effect
        };
        on(0) || on(1)
    };
    let matters = |kind| is_felt(kind) || ruleset.rules().iter().any(|rule| acts(kind, rule));
    let fates = ruleset
        .rules()
        .iter()
        .flat_map(|rule| rule.parties.into_iter().zip(rule.effects));
    let mut changed = fates.filter(|fate| fate.1 == CHANGE);
    (0..KINDS as u8).any(|kind| ruleset.mentions(kind) && !matters(kind))
        || changed.any(|(kind, _)| !is_felt(next_colour(kind)))
}

/// The thesis's first stage: there must be a way to score but by dying, and a way to come to harm.
fn pathology(ruleset: &Ruleset) -> Option<Flaw> {
    let kills = |rule: &Collision| {
        let mut fates = rule.parties.into_iter().zip(rule.effects);
        fates.any(|fate| fate == (PLAYER, KILL))
    };
    match ruleset.rules() {
        rules if !rules.iter().any(|rule| rule.score > 0 && !kills(rule)) => Some(Flaw::NoGoal),
        rules if !rules.iter().any(|rule| rule.score < 0 || kills(rule)) => Some(Flaw::Harmless),
        _ => None,
    }
}

/// What can be seen to be wrong without playing. Ours asks more than the thesis: the points and the
/// harm must come of what the player touches, and no dot may give points for ever where it stands.
pub(super) fn screen(ruleset: &Ruleset, is_paper: bool) -> Option<Flaw> {
    let is_endless = |kind: usize| {
        let contact = ruleset.contact(kind as u8);
        contact.fate == NOTHING && !contact.teleports
    };
    let mut others = (0..KINDS as u8).chain([WALL]);
    match pathology(ruleset) {
        published if is_paper || published.is_some() => published,
        _ if prizes(ruleset).count() == 0 || prizes(ruleset).any(is_endless) => Some(Flaw::NoGoal),
        _ if ruleset.contact(WALL).score > 0 => Some(Flaw::NoGoal),
        _ if !others.any(|party| ruleset.contact(party).hurts()) => Some(Flaw::Harmless),
        _ => has_clutter(ruleset).then_some(Flaw::Clutter),
    }
}

/// Leaves one rule for a pair, with the player's first, and nothing in it that cannot matter. Only
/// the player earns points.
pub(super) fn tidy(ruleset: &mut Ruleset) {
    let before = *ruleset;
    ruleset.count = 0;
    let rules = before.rules().iter().map(|rule| rule.in_order());
    let is_mine = |rule: &Collision| rule.parties[0] == PLAYER;
    for mut rule in rules
        .clone()
        .filter(is_mine)
        .chain(rules.filter(|rule| !is_mine(rule)))
    {
        let [first, second] = rule.parties;
        if (first, rule.effects[0]) == (PLAYER, KILL) {
            (rule.effects[1], rule.score) = (NOTHING, 0);
        } else if second == WALL {
            rule.effects[1] = NOTHING;
        }
        if first != PLAYER {
            rule.score = rule.score.min(0);
        } else if rule.effects[0] >= CHANGE {
            rule.effects[0] = NOTHING;
        }
        let moves = |party: u8| {
            party == PLAYER || (party < PLAYER && before.motion(party.into()) != Motion::Static)
        };
        let can_fire = second != PLAYER && (moves(first) || moves(second));
        let is_new = ruleset
            .rules()
            .iter()
            .all(|other| other.parties != rule.parties);
        if can_fire && is_new && (rule.effects != [NOTHING; 2] || rule.score != 0) {
            ruleset.push(rule);
        }
    }
}
