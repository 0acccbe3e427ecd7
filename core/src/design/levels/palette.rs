//! The characters that level design draws with.

use crate::fail;
use crate::ground::Result;
use crate::play::{GameInfo, Role};

/// A set of tiles, by their characters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Glyphs([u32; 4]);

impl Glyphs {
    pub fn insert(&mut self, glyph: u8) {
        self.0[usize::from(glyph / 32) % 4] |= 1 << (glyph % 32);
    }

    #[inline]
    pub fn contains(&self, glyph: u8) -> bool {
        (self.0.get(usize::from(glyph / 32))).is_some_and(|word| word >> (glyph % 32) & 1 == 1)
    }
}

/// The first kind of tile with each role, and all of those that have some.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub empty: u8,
    pub solid: u8,
    pub start: u8,
    /// What a kept level has where it is left to evolution.
    pub free: u8,
    pub hazard: Option<u8>,
    pub exit: Option<u8>,
    pub solids: Glyphs,
    pub hazards: Glyphs,
    pub entities: Glyphs,
    /// Open space, and scenery that the game takes for it.
    pub empties: Glyphs,
}

impl Palette {
    pub fn of(game: &GameInfo) -> Result<Self> {
        let [Some(empty), Some(solid), Some(start)] =
            [Role::Empty, Role::Solid, Role::Start].map(|role| game.glyph(role))
        else {
            fail!(
                BadValue,
                "levels for `{}` cannot be designed: it needs an empty, a solid and a start tile",
                game.about.id
            );
        };
        let [mut solids, mut hazards, mut entities, mut empties] = [Glyphs::default(); 4];
        for kind in game.tiles {
            match kind.role {
                Role::Solid => solids.insert(kind.glyph),
                Role::Hazard => hazards.insert(kind.glyph),
                Role::Entity => entities.insert(kind.glyph),
                Role::Empty => empties.insert(kind.glyph),
                _ => {}
            }
        }
        Ok(Self {
            empty,
            solid,
            start,
            // A game that names no such tile still has sections drawn with one.
            free: match game.free() {
                0 => (b'!'..=b'~')
                    .find(|glyph| game.role(*glyph).is_none())
                    .unwrap_or(0),
                free => free,
            },
            hazard: game.glyph(Role::Hazard),
            exit: game.glyph(Role::Exit),
            solids,
            hazards,
            entities,
            empties,
        })
    }

    /// Whether a tile is one of the game's, other than a start or an exit.
    #[inline]
    pub fn draws(&self, glyph: u8) -> bool {
        glyph == self.solid
            || self.empties.contains(glyph)
            || self.solids.contains(glyph)
            || self.hazards.contains(glyph)
            || self.entities.contains(glyph)
    }
}
