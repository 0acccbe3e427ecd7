//! The items of a game's lists. Each method sets the member of the C table that it is named after.

use core::ffi::CStr;

use ludogen_core::abi::{
    LudoButton, LudoEntityParam, LudoField, LudoPhrase, LudoRoom, LudoTileKind,
};

use crate::table::list;

/// An item of one of a game's or recipe's lists.
#[repr(transparent)]
pub struct Row<T>(pub(crate) T);

impl Row<LudoButton> {
    /// A button, with the capital letter that stands for it.
    pub const fn button(letter: char, name: &'static CStr) -> Self {
        Self(LudoButton {
            letter: letter as u32,
            name: name.as_ptr(),
            ..LudoButton::EMPTY
        })
    }
}

impl Row<LudoTileKind> {
    /// A kind of tile, with `LUDO_EMPTY` or another role.
    pub const fn tile(glyph: char, role: u32, name: &'static CStr) -> Self {
        Self(LudoTileKind {
            glyph: glyph as u32,
            role,
            name: name.as_ptr(),
            ..LudoTileKind::EMPTY
        })
    }

    /// The same entity, placed by level design as `LUDO_ON_GROUND` or the like says, from the
    /// fewest to the most times in a level.
    pub const fn placement(mut self, placement: u32, [fewest, most]: [u32; 2]) -> Self {
        (self.0.placement, self.0.fewest, self.0.most) = (placement, fewest, most);
        self
    }

    /// The same entity, needing so many open tiles to its right.
    pub const fn clearance(mut self, tiles: u32) -> Self {
        self.0.clearance = tiles;
        self
    }

    /// The same entity, with numbers that evolve. `load` finds them in the table `entities/NAME`.
    pub const fn params(mut self, params: &'static [&'static Row<LudoEntityParam>]) -> Self {
        (self.0.params, self.0.param_count) = list(params);
        self
    }
}

impl Row<LudoEntityParam> {
    /// A number of an entity, with its least and greatest values and the step between them.
    pub const fn entity_param(name: &'static CStr, [low, high]: [f64; 2], step: f64) -> Self {
        Self(LudoEntityParam {
            name: name.as_ptr(),
            low,
            high,
            step,
            ..LudoEntityParam::EMPTY
        })
    }
}

impl Row<LudoRoom> {
    /// A drawn piece of a level: its rows, with nothing between them. `?` lets what is under it show.
    pub const fn room(name: &'static CStr, width: u32, tiles: &'static CStr) -> Self {
        Self(LudoRoom {
            width,
            name: name.as_ptr(),
            tiles: tiles.as_ptr(),
            ..LudoRoom::EMPTY
        })
    }
}

impl Row<LudoField> {
    /// A field of type `LUDO_I32` or the like, with its least, usual and greatest values.
    pub const fn field(
        name: &'static CStr,
        kind: u32,
        offset: usize,
        [low, usual, high]: [f64; 3],
    ) -> Self {
        let (name, offset) = (name.as_ptr(), offset as u32);
        Self(LudoField {
            name,
            kind,
            offset,
            low,
            usual,
            high,
            ..LudoField::EMPTY
        })
    }

    /// The same field, as one that the step never changes.
    pub const fn setting(mut self) -> Self {
        self.0.setting = 1;
        self
    }

    /// The same field, as one that no mechanic may change.
    pub const fn fixed(mut self) -> Self {
        self.0.fixed = 1;
        self
    }

    /// The same field, as one with no bearing on play, such as an animation.
    pub const fn ignored(mut self) -> Self {
        self.0.ignored = 1;
        self
    }

    /// The same field, as a clock of which the step heeds only the remainder by so many frames.
    pub const fn period(mut self, frames: u32) -> Self {
        self.0.period = frames;
        self
    }

    /// The same field, as an array of this length.
    pub const fn count(mut self, length: u32) -> Self {
        self.0.count = length;
        self
    }

    /// The same field, with the round step in which operands are mined.
    pub const fn step(mut self, step: f64) -> Self {
        self.0.step = step;
        self
    }

    /// The same field, with the stored value of one of users' units.
    pub const fn scale(mut self, stored: f64) -> Self {
        self.0.scale = stored;
        self
    }

    /// The same field, with how close the values are that coarse searches merge.
    pub const fn merge(mut self, distance: f64) -> Self {
        self.0.merge = distance;
        self
    }

    /// The same field, with what a player calls it, such as "your jump speed".
    pub const fn noun(mut self, noun: &'static CStr) -> Self {
        self.0.noun = noun.as_ptr();
        self
    }

    /// The same field, with the unit that users see, such as `px/s`.
    pub const fn unit(mut self, unit: &'static CStr) -> Self {
        self.0.unit = unit.as_ptr();
        self
    }

    /// The same field, with a player's words for changes to it.
    pub const fn phrases(mut self, phrases: &'static [&'static Row<LudoPhrase>]) -> Self {
        (self.0.phrases, self.0.phrase_count) = list(phrases);
        self
    }
}

impl Row<LudoPhrase> {
    /// A player's words for `LUDO_RAISE` or another effect: "High jump", "You jump higher".
    pub const fn phrase(effect: u32, name: &'static CStr, says: &'static CStr) -> Self {
        Self(LudoPhrase {
            effect,
            name: name.as_ptr(),
            says: says.as_ptr(),
            ..LudoPhrase::EMPTY
        })
    }
}
