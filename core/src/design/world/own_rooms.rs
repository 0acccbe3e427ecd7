//! The rooms that the user drew, as the parts `rooms/N/rows`. A gap in a room's border is a doorway.

use super::plan::{Opening, Side};
use super::sheet::RoomRect;
use super::wishes::Wishes;
use crate::fail;
use crate::ground::{Design, Grid, Parts, Result};
use crate::play::{GameInfo, Role, Tiles, View, check_level};

const MAX_OWN: usize = 250;
const LONGEST_SIDE: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct OwnRooms<'a> {
    given: Parts<'a>,
    game: &'a GameInfo,
    /// Whether no others may be generated, but for the gates of abilities.
    pub are_all: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct OwnRoom<'a> {
    pub grid: Grid<'a>,
    /// A role's name in it makes it a room of that role.
    pub name: &'a str,
    game: &'a GameInfo,
}

impl<'a> OwnRoom<'a> {
    pub fn size(&self) -> (i32, i32) {
        (self.grid.width() as i32, self.grid.height() as i32)
    }

    pub fn openings(&self) -> impl Iterator<Item = Opening> + Clone + use<'a> {
        let (room, rect) = (*self, RoomRect::new((0, 0), self.size()));
        Side::ALL.into_iter().flat_map(move |side| {
            let is_open = move |offset: i32| {
                let at = Opening {
                    side,
                    offset,
                    span: 1,
                }
                .rect(rect);
                let role = room
                    .grid
                    .get(at.x, at.y)
                    .and_then(|glyph| room.game.role(glyph));
                (1..side.length(rect) - 1).contains(&offset) && role == Some(Role::Empty)
            };
            let firsts = (1..side.length(rect)).filter(move |at| is_open(*at) && !is_open(at - 1));
            firsts.map(move |offset| Opening {
                side,
                offset,
                span: (offset..).take_while(|at| is_open(*at)).count() as i32,
            })
        })
    }

    pub fn has(&self, glyph: u8) -> bool {
        self.grid.find(glyph).is_some()
    }

    pub fn is_called(&self, role: &str) -> bool {
        (self.name.as_bytes().windows(role.len().max(1)))
            .any(|word| word.eq_ignore_ascii_case(role.as_bytes()))
    }
}

impl<'a> OwnRooms<'a> {
    pub fn of(design: Design<'a>, game: &'a GameInfo, are_all: bool) -> Self {
        let given = design.layers().last().unwrap_or_default();
        Self {
            given,
            game,
            are_all: are_all && given.groups("rooms").next().is_some(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = OwnRoom<'a>> + Clone + use<'a> {
        let game = self.game;
        self.given.groups("rooms").filter_map(move |group| {
            Some(OwnRoom {
                grid: group.get("rows")?.grid()?,
                name: group.text("name").unwrap_or_default(),
                game,
            })
        })
    }

    pub(super) fn validate(&self, wishes: &Wishes<'_>) -> Result<()> {
        if self.all().count() != self.given.groups("rooms").count() || self.all().count() > MAX_OWN
        {
            fail!(
                BadPart,
                "give up to {MAX_OWN} rooms, each as a grid `rooms/N/rows`"
            );
        }
        for (room, number) in self.all().zip(1..) {
            let within = |error: crate::ground::Error| {
                error.within(format_args!("room {number} {:.48}", room.name))
            };
            self.check(&room, wishes).map_err(within)?;
        }
        Ok(())
    }

    fn check(&self, room: &OwnRoom<'_>, wishes: &Wishes<'_>) -> Result<()> {
        let (grid, is_side) = (room.grid, self.game.view == View::Side);
        check_level(grid, self.game, Tiles::Sketch)?;
        let meets = |ours: Opening| {
            let mut theirs = self.all().flat_map(|other| other.openings());
            let is_adaptable = !self.are_all && (ours.side.is_upright() || !is_side);
            is_adaptable || theirs.any(|it| it.side == ours.side.opposite() && it.span == ours.span)
        };
        let mut doors = wishes.gates.iter().filter(|gate| wishes.is_door(gate));
        if grid.width().max(grid.height()) > LONGEST_SIDE || grid.width().min(grid.height()) < 4 {
            fail!(
                BadLevel,
                "a room's sides are from 4 to {LONGEST_SIDE} tiles"
            );
        } else if room.has(self.game.free()) {
            fail!(BadLevel, "it has free tiles; a room is used as it is drawn");
        } else if let Some(gate) = doors.find(|gate| gate.tile.is_some_and(|it| room.has(it))) {
            let (key, door) = (gate.pickup.name, gate.opens);
            fail!(
                BadLevel,
                "it has a `{door}`, which could leave a `{key}` behind its own `{door}`; the world locks doorways itself"
            );
        } else if room.openings().next().is_none() {
            fail!(BadLevel, "it has no doorway; leave a gap in its border");
        } else if !room.openings().any(meets) {
            fail!(
                BadLevel,
                "its doorways cannot meet any other: each needs one as wide, on the opposite side of a room"
            );
        }
        Ok(())
    }
}
