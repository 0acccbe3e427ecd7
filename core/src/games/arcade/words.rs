//! A ruleset in plain English.

use core::fmt::{self, Display, Write};

use super::world::HIDE_SECONDS;
use super::{
    CHANGE, COLOURS, Collision, HIDE, KILL, Motion, PLAYER, Ruleset, TELEPORT, WALL, next_colour,
};

/// A party, as it is first named.
struct Someone(u8);

impl Display for Someone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match COLOURS.get(usize::from(self.0)) {
            Some(colour) => write!(f, "a {colour} dot"),
            None if self.0 == WALL => f.write_str("a wall"),
            None => f.write_str("yourself"),
        }
    }
}

impl Collision {
    /// Whether one clause can tell what becomes of both parties.
    fn is_mutual(&self) -> bool {
        let is_death = (self.parties[0], self.effects[0]) == (PLAYER, KILL);
        let is_same = self.effects[0] == self.effects[1] && self.effects[0] < CHANGE;
        is_same && self.parties[1] != WALL && !is_death
    }

    /// Says what becomes of one party.
    fn fate(&self, side: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], party) = (self.parties, self.parties[side]);
        let kills = self.effects[side] == KILL;
        if self.is_mutual() {
            let who = if first == PLAYER { "you both" } else { "both" };
            return write!(f, "{who} {}", if kills { "vanish" } else { "teleport" });
        } else if party == PLAYER {
            return f.write_str(if kills {
                "you die"
            } else {
                "you are teleported"
            });
        } else if first == PLAYER || second == WALL {
            f.write_str("it")?;
        } else if first == second {
            f.write_str(["one", "the other"][side])?;
        } else {
            write!(f, "the {} one", COLOURS[usize::from(party)])?;
        }
        match self.effects[side] {
            KILL => f.write_str(" vanishes"),
            CHANGE => write!(f, " turns {}", COLOURS[usize::from(next_colour(party))]),
            HIDE => write!(f, " hides for {HIDE_SECONDS} seconds"),
            _ => f.write_str(" teleports"),
        }
    }
}

/// A rule whose parties are [in order](Collision::in_order).
impl Display for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parties {
            [PLAYER, other] => write!(f, "If you touch {}, ", Someone(other)),
            [one, WALL] => write!(f, "If {} hits a wall, ", Someone(one)),
            [one, other] if one == other => write!(f, "If {} meets another, ", Someone(one)),
            [one, other] => write!(f, "If {} meets {}, ", Someone(one), Someone(other)),
        }?;
        let is_felt = |side: usize| {
            let is_told = side == 1 && self.is_mutual();
            let acts = match self.effects[side] {
                KILL | TELEPORT => self.parties[side] != WALL,
                CHANGE | HIDE => self.parties[side] < PLAYER,
                _ => false,
            };
            !is_told && acts
        };
        // The other party's fate reads better before the player's.
        let sides = if self.parties[0] == PLAYER {
            [1, 0]
        } else {
            [0, 1]
        };
        let clauses = sides.into_iter().filter(|side| is_felt(*side)).map(Some);
        let clauses = clauses.chain((self.score != 0).then_some(None));
        let count = clauses.clone().count();
        if count == 0 {
            f.write_str("nothing happens")?;
        }
        for (at, clause) in clauses.enumerate() {
            f.write_str(match at {
                0 => "",
                _ if at + 1 == count => " and ",
                _ => ", ",
            })?;
            match clause {
                Some(side) => self.fate(side, f),
                None if self.score > 0 => f.write_str("you score a point"),
                None => f.write_str("you lose a point"),
            }?;
        }
        f.write_char('.')
    }
}

impl Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score {} within {} seconds.", self.goal, self.seconds)?;
        for (kind, colour) in COLOURS.iter().enumerate() {
            let how = match self.motion(kind) {
                _ if !self.mentions(kind as u8) => continue,
                Motion::Static => "keep still",
                Motion::Clockwise => "turn right at walls",
                Motion::Anticlockwise => "turn left at walls",
                Motion::RandomShort => "jitter about",
                Motion::RandomLong => "wander in long lines",
            };
            let initial = char::from(colour.as_bytes()[0].to_ascii_uppercase());
            write!(f, " {initial}{} dots {how}.", &colour[1..])?;
        }
        let mut rules = self.rules().iter();
        rules.try_for_each(|rule| write!(f, " {}", rule.in_order()))
    }
}
