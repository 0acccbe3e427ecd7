//! What each kind of tile is for, and what lies past each edge of the map: from the parameters,
//! from the game's table, or failing those from probing its step.

mod probe;

pub(super) use self::probe::{EntityProbe, HeroMoves};
use super::Brief;
use super::doorways::Heading;
use crate::ground::{Random, Result, unknown_name};
use crate::play::{Edge, Role, TileKind};
use crate::{error, fail};

/// The kinds of entity after so many are placed as their table says, and no better.
pub(super) const MAX_KINDS: usize = 32;

/// What a kind of entity does for a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Nothing that was found.
    #[default]
    Other,
    /// It is stood on, and passed from below or from the side.
    Platform,
    /// A platform that moves.
    Carrier,
    /// It is stood on and not passed, as ice and conveyors are.
    Block,
    Ladder,
    Spring,
    Enemy,
    Door,
    Key,
    /// It lets the hero do more.
    Ability,
    Scenery,
}

/// The words of `traits` for an entity.
const PURPOSES: [(&str, Purpose); 10] = [
    ("platform", Purpose::Platform),
    ("carrier", Purpose::Carrier),
    ("block", Purpose::Block),
    ("ladder", Purpose::Ladder),
    ("spring", Purpose::Spring),
    ("enemy", Purpose::Enemy),
    ("door", Purpose::Door),
    ("key", Purpose::Key),
    ("ability", Purpose::Ability),
    ("scenery", Purpose::Scenery),
];

/// The ways that a hazard can point, in the order of the surfaces that it then stands on in
/// [`DIRECTIONS`](super::canvas::DIRECTIONS), and the characters that look so.
const FACINGS: [(&str, u8); 4] = [
    ("up", b'^'),
    ("down", b'v'),
    ("right", b'>'),
    ("left", b'<'),
];

/// The words of `edges`, in the order of [`Game::edges`](crate::play::Game::edges).
const SIDES: [&str; 4] = ["top", "bottom", "left", "right"];
const EDGES: [(&str, Edge); 4] = [
    ("solid", Edge::Solid),
    ("open", Edge::Open),
    ("deadly", Edge::Deadly),
    ("exit", Edge::Exit),
];

/// The items of a list of `NAME:WORD`.
fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let items = list.split(',').filter(|item| !item.trim().is_empty());
    items.map(|item| {
        let (name, word) = item.rsplit_once(':').unwrap_or((item, ""));
        (name.trim(), word.trim())
    })
}

fn said<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    let named = pairs(list).filter(|pair| pair.0.eq_ignore_ascii_case(name));
    named.last().map(|pair| pair.1)
}

fn meaning<T: Copy>(words: &[(&str, T)], word: &str) -> Option<T> {
    let entry = words.iter().find(|it| it.0.eq_ignore_ascii_case(word));
    entry.map(|it| it.1)
}

impl Brief<'_> {
    /// Refuses `traits` and `edges` that name what the game lacks.
    pub(super) fn check_traits(&self) -> Result<()> {
        let tiles = self.info().tiles;
        for (name, word) in pairs(self.params.ours("traits")) {
            let kind = tiles.iter().find(|it| it.name.eq_ignore_ascii_case(name));
            let names = tiles.iter().map(|it| it.name);
            let kind = kind.ok_or_else(|| unknown_name("tile", name, names).within("traits"))?;
            let has_count = (self.info().entities.iter()).any(|it| it.glyph == kind.glyph);
            let (facings, purposes) = (FACINGS.map(|it| it.0), PURPOSES.map(|it| it.0));
            let words: &[&str] = match kind.role {
                Role::Hazard => &facings,
                Role::Entity if has_count => &purposes,
                Role::Entity | Role::Empty if kind.glyph != self.palette.empty => &["scenery"],
                _ => fail!(
                    BadValue,
                    "traits: `{name}` is plain terrain, which has none"
                ),
            };
            if !words.iter().any(|it| it.eq_ignore_ascii_case(word)) {
                let error = unknown_name("trait", word, words.iter().copied());
                return Err(error.within(format_args!("traits: `{name}`")));
            }
        }
        for (side, word) in pairs(self.params.ours("edges")) {
            let is_side = SIDES.iter().any(|it| it.eq_ignore_ascii_case(side));
            meaning(&EDGES, word).filter(|_| is_side).ok_or_else(|| {
                error!(
                    BadValue,
                    "edges: write `{side:.24}:{word:.24}` as top, bottom, left or right, a colon, and solid, open, deadly or exit"
                )
            })?;
        }
        Ok(())
    }

    /// What the user says that a kind of tile is for.
    pub(super) fn stated_purpose(&self, glyph: u8) -> Option<Purpose> {
        let kind = self.info().tiles.iter().find(|it| it.glyph == glyph)?;
        let word = said(self.params.ours("traits"), kind.name);
        meaning(&PURPOSES, word?)
    }

    pub(super) fn is_scenery(&self, glyph: u8) -> bool {
        self.stated_purpose(glyph) == Some(Purpose::Scenery)
    }

    /// The side by which a level is left, as an index in [`Brief::edges`], if it is left by one.
    pub(super) fn exit_side(&self) -> Option<usize> {
        self.edges().iter().rposition(|edge| *edge == Edge::Exit)
    }

    /// Likewise, the side at which its route must end.
    pub(super) fn end_side(&self) -> Option<usize> {
        self.exit_side().or(self
            .onward()
            .map(|way| if way == Heading::Up { 0 } else { 3 }))
    }

    /// What lies past the top, the bottom, the left and the right.
    pub(super) fn edges(&self) -> [Edge; 4] {
        let (list, own) = (self.params.ours("edges"), self.rules.game.edges());
        core::array::from_fn(|side| {
            let word = said(list, SIDES[side]);
            (word.and_then(|word| meaning(&EDGES, word))).unwrap_or(own[side])
        })
    }

    /// Which of [`FACINGS`] a hazard has, if it has one. A character counts only among others of
    /// its sort, since `^` alone is many a game's every spike.
    fn facing(&self, kind: &TileKind) -> Option<usize> {
        let stated = said(self.params.ours("traits"), kind.name);
        let is_in_set = FACINGS[1..]
            .iter()
            .any(|it| self.palette.hazards.contains(it.1));
        let words = stated
            .unwrap_or(kind.name)
            .split(|c: char| !c.is_ascii_alphabetic());
        let is_named =
            |facing: &(&str, u8)| words.clone().any(|it| it.eq_ignore_ascii_case(facing.0));
        (FACINGS.iter().position(is_named))
            .or_else(|| (FACINGS.iter()).position(|it| is_in_set && it.1 == kind.glyph))
    }

    /// A hazard for the surface in each of [`DIRECTIONS`](super::canvas::DIRECTIONS), where the game
    /// has one. Of those that face no way, only the first goes on walls and ceilings: the others
    /// may be water or lava.
    pub(super) fn hazards(&self, random: &mut Random) -> [Option<u8>; 4] {
        let (mut chosen, mut seen, mut plain) = ([None; 4], [0; 4], None);
        for kind in self
            .info()
            .tiles
            .iter()
            .filter(|it| it.role == Role::Hazard)
        {
            let facing = self.facing(kind);
            plain = plain.or(facing.is_none().then_some(kind.glyph));
            let side = facing.unwrap_or(0);
            seen[side] += 1;
            if random.below(seen[side]) == 0 {
                chosen[side] = Some(kind.glyph);
            }
        }
        match self.is_side_view() {
            true => chosen.map(|glyph| glyph.or(plain)),
            false => {
                [chosen[0]
                    .filter(|_| seen[1..] == [0; 3])
                    .or(plain)
                    .or(chosen[0]); 4]
            }
        }
    }
}
