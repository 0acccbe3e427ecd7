//! The kinds of tile, and the characters that a game's level files use for them.

use core::fmt::{self, Display};

use super::keys::Move;
use crate::fail;
use crate::ground::{Param, ParamKind, Params, Result};
use crate::play::{FREE, Role, TileKind};

/// Makes [`Kind`] and its tables from one list.
macro_rules! kinds {
    ($($kind:ident $name:literal $glyph:literal $role:ident $help:literal;)*) => {
        /// What a tile does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];
        }

        pub(super) const TILE_PARAMS: &[Param] = &[
            $(Param::new(concat!("tiles.", $name), ParamKind::Text, "", $help)),*
        ];

        /// Each kind, with the character that it has unless the game gives its own.
        pub(super) const OUR_TILES: &[TileKind] = &[
            $(TileKind { glyph: $glyph, aliases: "", name: $name, role: Role::$role }),*
        ];
    };
}

kinds! {
    Empty "empty" b'.' Empty "The characters for open space. With any key of `tiles` set, only the game's own characters apply.";
    Solid "solid" b'#' Solid "Walls and floors.";
    Start "start" b'S' Start "Where the hero starts.";
    Exit "exit" b'X' Exit "Touching one wins.";
    Hazard "hazard" b'*' Hazard "Deadly from every side.";
    HazardUp "hazard_up" b'^' Hazard "Spikes half a tile long that point up. They spare a hero who is rising.";
    HazardDown "hazard_down" b'v' Hazard "Spikes that point down.";
    HazardLeft "hazard_left" b'<' Hazard "Spikes that point left.";
    HazardRight "hazard_right" b'>' Hazard "Spikes that point right.";
    Ice "ice" b'I' Entity "A slippery block. From the top, a slippery floor.";
    OneWay "one_way" b'=' Entity "A platform that can be jumped through from below.";
    Ladder "ladder" b'H' Entity "A ladder, whose top can be stood on.";
    SlopeUp "slope_up" b'/' Entity "A slope of 45 degrees that rises to the right.";
    SlopeDown "slope_down" b'\\' Entity "A slope that falls to the right.";
    Spring "spring" b'B' Entity "Throws the hero up, and gives back dashes and air jumps.";
    ConveyorLeft "conveyor_left" b'{' Entity "A block that carries the hero left. From the top, a floor.";
    ConveyorRight "conveyor_right" b'}' Entity "One that carries the hero right.";
    Platform "platform" b'P' Entity "A one-way platform that moves sideways. Those in a row move as one.";
    Lift "lift" b'L' Entity "One that moves up and down.";
    Patrol "patrol" b'E' Entity "A deadly enemy that walks to and fro.";
    PatrolVertical "patrol_vertical" b'F' Entity "One that moves up and down.";
    DashRefill "dash_refill" b'R' Entity "Gives back the dashes.";
    Coin "coin" b'o' Entity "Something to collect. Winning does not need it.";
    Key "key" b'K' Entity "Opens any one door.";
    Door "door" b'D' Entity "Solid until the hero brings a key. Door tiles that touch are one door.";
    Scenery "scenery" b',' Empty "Drawn, but does nothing.";
    SprintPickup "sprint_pickup" b'1' Entity "Unlocks the sprint.";
    JumpPickup "jump_pickup" b'2' Entity "Unlocks the jump.";
    AirJumpPickup "air_jump_pickup" b'3' Entity "Unlocks the air jump.";
    WallSlidePickup "wall_slide_pickup" b'4' Entity "Unlocks the wall slide.";
    WallJumpPickup "wall_jump_pickup" b'5' Entity "Unlocks the wall jump.";
    DashPickup "dash_pickup" b'6' Entity "Unlocks the dash.";
    GlidePickup "glide_pickup" b'7' Entity "Unlocks the glide.";
    ClimbPickup "climb_pickup" b'8' Entity "Unlocks climbing.";
    DropPickup "drop_pickup" b'9' Entity "Unlocks dropping through.";
    Free "free" b'?' Free "The character for a tile to generate, in a `--keep` file. Set it if the game uses `?` for a tile.";
}

impl Kind {
    fn key(self) -> &'static str {
        TILE_PARAMS[self as usize].name
    }

    /// The move that it unlocks, if it is a pickup.
    pub fn unlocks(self) -> Option<Move> {
        let index = (self as usize).checked_sub(Self::SprintPickup as usize)?;
        Move::ALL.get(index).copied()
    }

    pub(super) fn needs_gravity(self) -> bool {
        use Kind::*;
        matches!(
            self,
            OneWay | Ladder | SlopeUp | SlopeDown | Spring | Platform | Lift
        ) || self.unlocks().is_some_and(Move::needs_gravity)
    }
}

/// How many characters a grid can hold.
const PRINTABLE: usize = 94;

/// The characters of a game, in the order of their kinds.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    entries: heapless::Vec<(u8, Kind), PRINTABLE>,
    /// Whether the game gave them.
    pub is_own: bool,
}

impl Legend {
    pub(super) fn read(params: &Params<'_>, has_gravity: bool) -> Result<Self> {
        let given = |kind: Kind| params.text(kind.key());
        let mut legend = Self {
            entries: heapless::Vec::new(),
            is_own: Kind::ALL.iter().any(|kind| !given(*kind).is_empty()),
        };
        for &kind in Kind::ALL {
            let suits = has_gravity || !kind.needs_gravity();
            if !legend.is_own && suits && kind != Kind::Free {
                legend.claim(OUR_TILES[kind as usize].glyph.into(), kind)?;
            } else if !suits && !given(kind).is_empty() {
                fail!(
                    BadValue,
                    "`{}` is only for games seen from the side; take it out, or set view to side",
                    kind.key()
                );
            }
            given(kind)
                .chars()
                .try_for_each(|c| legend.claim(c, kind))?;
        }
        if given(Kind::Free).len() > 1 {
            fail!(BadValue, "`tiles.free` has several characters; keep one");
        }
        for kind in [Kind::Empty, Kind::Solid, Kind::Start, Kind::Exit] {
            legend.supply(kind)?;
        }
        Ok(legend)
    }

    fn claim(&mut self, character: char, kind: Kind) -> Result<()> {
        let key = kind.key();
        if !character.is_ascii_graphic() {
            fail!(
                BadValue,
                "`{key}` has {character:?}; a tile is one ASCII character from ! to ~"
            );
        }
        match self.kind(character as u8) {
            Some(other) if other == kind => {}
            Some(other) => fail!(
                BadValue,
                "`{key}` has {character:?}, and so has `{}`; give it one kind",
                other.key()
            ),
            None => {
                let place = (self.entries).partition_point(|(_, k)| *k as u8 <= kind as u8);
                // Each character is there once, so there is room.
                let _ = self.entries.insert(place, (character as u8, kind));
            }
        }
        Ok(())
    }

    /// Gives a kind that every level needs a spare character, if it has none.
    fn supply(&mut self, kind: Kind) -> Result<()> {
        if self.has(kind) {
            return Ok(());
        }
        let ours = OUR_TILES[kind as usize].glyph;
        let mut wanted = [ours].into_iter().chain(*b"@$&%").chain(b'!'..=b'~');
        match wanted.find(|glyph| *glyph != FREE && self.kind(*glyph).is_none()) {
            Some(glyph) => self.claim(glyph.into(), kind),
            None => fail!(
                BadValue,
                "`{}` has no character, and none is spare; give it one",
                kind.key()
            ),
        }
    }

    pub fn kind(&self, glyph: u8) -> Option<Kind> {
        Some(self.entries.iter().find(|entry| entry.0 == glyph)?.1)
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.entries.iter().any(|entry| entry.1 == kind)
    }

    pub fn entries(&self) -> &[(u8, Kind)] {
        &self.entries
    }
}

/// As settings.
impl Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = self.entries.chunk_by(|a, b| a.1 == b.1);
        for entries in kinds.filter(|_| self.is_own) {
            write!(f, "{}=", entries[0].1.key())?;
            (entries.iter()).try_for_each(|(glyph, _)| write!(f, "{}", char::from(*glyph)))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
