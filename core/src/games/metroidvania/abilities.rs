//! What powerups change.

use bytemuck::{Pod, Zeroable};

use crate::games::platformer::sweep::flight::Leap;
use crate::games::platformer::{self, START};
use crate::play::{Effect, Field, FieldKind, Mechanic, Phrase};

pub(crate) const MAX_KEYS: usize = 3;

/// The thesis's `collisionIndex`: so many kinds of door are open.
static KEYS: Field = Field {
    name: "keys",
    kind: FieldKind::U8,
    offset: core::mem::offset_of!(super::State, keys),
    setting: true,
    unit: "",
    scale: 1.0,
    range: (0.0, MAX_KEYS as f64),
    step: 1.0,
    usual: 0.0,
    noun: "your number of keys",
    phrases: &[Phrase {
        effect: Effect::Raise,
        name: "Key",
        says: "The next kind of door opens",
    }],
};

/// A field that a powerup can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Talent {
    Jump,
    Gravity,
    Keys,
}

impl Talent {
    pub const ALL: [Self; 3] = [Self::Jump, Self::Gravity, Self::Keys];

    pub fn field(self) -> &'static Field {
        let name = ["jump_speed", "gravity_y", "keys"][self as usize];
        let mut fields = platformer::INFO.fields.iter();
        fields.find(|field| field.name == name).unwrap_or(&KEYS)
    }

    /// The one that a mechanic's text names.
    pub fn of(mechanic: &str) -> Option<Self> {
        let name = mechanic.split(':').next()?.trim();
        Self::ALL.into_iter().find(|it| it.field().name == name)
    }
}

/// What a powerup adds to a field, in stored units.
///
/// It is what its modifier does to the field's usual value. So the order of taking powerups does
/// not matter, and a world can be played without the plugin whose modifier made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Gift {
    talent: i16,
    pub change: i16,
}

impl Gift {
    /// `change` is in users' units.
    pub fn new(talent: Talent, change: f64) -> Self {
        Self {
            talent: talent as i16,
            change: talent.field().stored(change) as i16,
        }
    }

    pub fn of(talent: Talent, mechanic: &Mechanic<'_>) -> Self {
        Self {
            talent: talent as i16,
            change: mechanic.change() as i16,
        }
    }

    pub fn talent(self) -> Talent {
        Talent::ALL[self.talent as usize]
    }

    /// The change in users' units.
    pub fn shown(self) -> f64 {
        libm::round(f64::from(self.change) / self.talent().field().scale * 100.0) / 100.0
    }
}

/// What the player can do, in stored units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub jump: i16,
    pub gravity: i16,
    pub keys: u8,
}

impl Abilities {
    pub const USUAL: Self = Self {
        jump: START.jump_speed,
        gravity: START.gravity_y,
        keys: 0,
    };

    pub fn leap(self) -> Leap {
        let (jump, gravity) = (self.jump, self.gravity);
        Leap { jump, gravity }
    }

    /// The whole tiles that a jump climbs.
    pub fn rise(self) -> i32 {
        i32::from(self.jump).pow(2) / (2 * i32::from(self.gravity)) / platformer::TILE
    }

    /// Each stays within limits: under a gravity of 100 px/s², a player would never settle.
    pub fn with(mut self, gift: Gift) -> Self {
        let add = |value: i16, low, high| value.saturating_add(gift.change).clamp(low, high);
        match gift.talent() {
            Talent::Jump => self.jump = add(self.jump, 0, START.max_speed_y),
            Talent::Gravity => self.gravity = add(self.gravity, 2, 3 * START.gravity_y),
            Talent::Keys => self.keys = add(self.keys.into(), 0, MAX_KEYS as i16) as u8,
        }
        self
    }
}
