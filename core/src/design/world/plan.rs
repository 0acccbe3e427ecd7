//! A world's rooms, doorways and pickups.

use heapless::Vec;

use super::sheet::{RoomRect, Spot};
use super::wishes::{MAX_GATES, MAX_ROOMS, Wishes};

/// The most doorways of one room.
pub(crate) const MAX_WAYS: usize = 6;
pub(crate) const MAX_DOORWAYS: usize = 2 * MAX_ROOMS;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Side {
    #[default]
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The step out of a room through it.
    pub fn outward(self) -> Spot {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    pub fn length(self, room: RoomRect) -> i32 {
        if self.is_upright() {
            room.height
        } else {
            room.width
        }
    }

    /// The row or column at which it begins.
    pub fn first(self, room: RoomRect) -> i32 {
        if self.is_upright() { room.y } else { room.x }
    }
}

/// A gap in a room's wall: so many tiles from its top or left, and so many long.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Opening {
    pub side: Side,
    pub offset: i32,
    pub span: i32,
}

impl Opening {
    /// Its tiles, if the room is here.
    pub fn rect(&self, room: RoomRect) -> RoomRect {
        match self.side {
            Side::Left => RoomRect::new((room.x, room.y + self.offset), (1, self.span)),
            Side::Right => RoomRect::new((room.right() - 1, room.y + self.offset), (1, self.span)),
            Side::Top => RoomRect::new((room.x + self.offset, room.y), (self.span, 1)),
            Side::Bottom => {
                RoomRect::new((room.x + self.offset, room.bottom() - 1), (self.span, 1))
            }
        }
    }

    /// From the side, the row that is walked on.
    pub fn floor(&self) -> i32 {
        self.offset + self.span
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RoomRole {
    Start,
    #[default]
    Hall,
    /// It holds the pickup of the gate that is opened at this stage.
    Pickup(u8),
    /// An obstacle that takes that pickup.
    Gate(u8),
    Reward,
    /// By its index in the user's `roles`.
    Named(u8),
    End,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WorldRoom {
    pub rect: RoomRect,
    pub role: RoomRole,
    /// The room that the way from the start comes through.
    pub parent: usize,
    /// How many pickups it takes to get into it.
    pub stage: usize,
    /// Rooms of one zone have no gate between them.
    pub zone: usize,
    /// Whether the doorway from its parent is locked.
    pub is_locked: bool,
    /// Which of the user's rooms it is.
    pub own: Option<usize>,
    /// For a gate: which of its pickup's obstacles it has, and how large.
    pub obstacle: (usize, i32),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Passage {
    #[default]
    Open,
    /// The second room's side of it is filled with the door of the gate that is opened at this stage.
    Locked(u8),
    /// A drop from the first room into the second.
    OneWay,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Doorway {
    pub rooms: [usize; 2],
    /// As each room has it.
    pub openings: [Opening; 2],
    pub passage: Passage,
}

#[derive(Clone, Default)]
pub(crate) struct WorldPlan {
    pub rooms: Vec<WorldRoom, MAX_ROOMS>,
    pub doorways: Vec<Doorway, MAX_DOORWAYS>,
    /// In the order in which they are found: each one's index in the wishes' gates, and its tile.
    pub pickups: Vec<(usize, Spot), MAX_GATES>,
}

impl WorldPlan {
    /// A room's doorways, each by its index and by which of its two rooms this is. The one from its
    /// parent comes first.
    pub fn ways(&self, room: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let all = self.doorways.iter().enumerate();
        all.filter_map(move |(index, it)| {
            Some((index, it.rooms.iter().position(|it| *it == room)?))
        })
    }

    pub fn openings(&self, room: usize) -> impl Iterator<Item = Opening> + Clone {
        self.ways(room)
            .map(|(index, end)| self.doorways[index].openings[end])
    }

    pub fn bounds(&self) -> RoomRect {
        (self
            .rooms
            .iter()
            .map(|room| room.rect)
            .reduce(|a, b| a.joined(&b)))
        .unwrap_or_default()
    }

    pub fn room_at(&self, at: Spot) -> Option<usize> {
        self.rooms.iter().position(|room| room.rect.contains(at))
    }

    /// Both walls' tiles of a doorway.
    pub fn gap(&self, doorway: &Doorway) -> RoomRect {
        let [one, other] =
            [0, 1].map(|end| doorway.openings[end].rect(self.rooms[doorway.rooms[end]].rect));
        one.joined(&other)
    }

    pub fn role_name<'a>(&self, room: usize, wishes: &Wishes<'a>) -> &'a str {
        match self.rooms[room].role {
            RoomRole::Start => "start",
            RoomRole::Hall => "hall",
            RoomRole::Pickup(stage) => wishes.gates[self.pickups[usize::from(stage)].0].pickup.name,
            RoomRole::Gate(_) => "gate",
            RoomRole::Reward => "reward",
            RoomRole::Named(index) => wishes.roles[usize::from(index)].0,
            RoomRole::End if wishes.role("boss") > 0 => "boss",
            RoomRole::End => "exit",
        }
    }
}
