//! A plan as parts. Only the rooms are ever read from them: doorways and pickups are traced from the
//! tiles, so the tables cannot say what the tiles do not.

use heapless::Vec;

use super::plan::{Doorway, MAX_WAYS, Opening, Passage, RoomRole, Side, WorldPlan, WorldRoom};
use super::sheet::{RoomRect, Spot};
use super::wishes::{MAX_GATES, Wishes};
use crate::fail;
use crate::ground::{Grid, Parts, PartsBuf, Result};
use crate::play::Role as TileRole;

impl WorldPlan {
    pub fn part_bytes(wishes: &Wishes<'_>) -> usize {
        2 * (wishes.rooms + 2 * wishes.gates.len() + 1) * PartsBuf::OVERHEAD + 160 * wishes.rooms
    }

    /// Adds the lists `rooms` and `gates`, and the table `doorways`. `orders` says when the proof
    /// first enters each room, from 1, or is 0.
    pub fn write(&self, wishes: &Wishes<'_>, orders: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        for (index, (WorldRoom { rect, stage, .. }, order)) in
            self.rooms.iter().zip(orders).enumerate()
        {
            let cells = [
                rect.x,
                rect.y,
                rect.width,
                rect.height,
                *stage as i32,
                (*order).into(),
            ];
            out.record(
                format_args!("rooms/{index}/_"),
                "x,y,width,height,stage,order",
                &cells.map(f64::from),
            )?;
            out.text(
                format_args!("rooms/{index}/role"),
                self.role_name(index, wishes),
            )?;
        }
        let row = |doorway: &Doorway| {
            let (rect, [from, to]) = (self.gap(doorway), doorway.rooms.map(|it| it as i32));
            let kinds = [
                matches!(doorway.passage, Passage::Locked(_)),
                doorway.passage == Passage::OneWay,
            ];
            [
                from,
                to,
                rect.x,
                rect.y,
                rect.width,
                rect.height,
                kinds[0].into(),
                kinds[1].into(),
            ]
            .map(f64::from)
        };
        out.table(
            "doorways",
            "from,to,x,y,width,height,locked:bool,one_way:bool",
            self.doorways.iter().flat_map(row),
        )?;
        for (stage, (gate, (x, y))) in self.pickups.iter().enumerate() {
            let room = self.room_at((*x, *y)).unwrap_or(0) as i32;
            out.record(
                format_args!("gates/{stage}/_"),
                "x,y,room",
                &[*x, *y, room].map(f64::from),
            )?;
            out.text(
                format_args!("gates/{stage}/pickup"),
                wishes.gates[*gate].pickup.name,
            )?;
            out.text(
                format_args!("gates/{stage}/opens"),
                wishes.gates[*gate].opens,
            )?;
        }
        Ok(())
    }

    /// Becomes the plan of a world that has these `rooms` and tiles.
    pub fn read(&mut self, wishes: &Wishes<'_>, parts: Parts<'_>, grid: Grid<'_>) -> Result<()> {
        let whole = RoomRect::new((0, 0), (grid.width() as i32, grid.height() as i32));
        if whole.width > wishes.size.0
            || whole.height > wishes.size.1
            || parts.groups("rooms").count() != wishes.rooms
        {
            fail!(
                CheckFailed,
                "it is larger than `width` and `height` allow, or has another number of `rooms`"
            );
        }
        self.rooms.clear();
        for (index, group) in parts.groups("rooms").enumerate() {
            let cell = |name| {
                group
                    .get("_")?
                    .cell(0, name)
                    .filter(|it| (0.0..1000.0).contains(it))
            };
            let [x, y, width, height, stage] = ["x", "y", "width", "height", "stage"]
                .map(|name| cell(name).map_or(-1, |it| it as i32));
            let (rect, name) = (
                RoomRect::new((x, y), (width, height)),
                group.text("role").unwrap_or_default(),
            );
            if whole.joined(&rect) != whole || width.min(height) < 4 || stage < 0 {
                fail!(
                    CheckFailed,
                    "room {index} needs a `stage`, and a place in the grid of 4 by 4 tiles or more"
                );
            } else if let Some(other) = self.rooms.iter().position(|it| it.rect.meets(&rect)) {
                fail!(CheckFailed, "rooms {other} and {index} overlap");
            }
            let role = match (name, wishes.roles.iter().position(|it| it.0 == name)) {
                ("start", _) => RoomRole::Start,
                ("gate", _) => RoomRole::Gate(0),
                ("reward", _) => RoomRole::Reward,
                ("exit" | "boss", _) => RoomRole::End,
                (_, named) => named.map_or(RoomRole::Hall, |it| RoomRole::Named(it as u8)),
            };
            let _ = self.rooms.push(WorldRoom {
                rect,
                role,
                stage: stage as usize,
                ..WorldRoom::default()
            });
        }
        self.trace(wishes, grid)?;
        let count = |index: usize| {
            self.rooms
                .iter()
                .filter(|it| it.role == RoomRole::Named(index as u8))
                .count()
        };
        match (wishes.roles.iter().enumerate())
            .find(|(index, it)| it.0 != "boss" && count(*index) != it.1)
        {
            Some((_, (name, count))) => fail!(
                CheckFailed,
                "it does not have the {count} `{name}` that `roles` asks for"
            ),
            None => Ok(()),
        }
    }

    /// Finds the doorways and pickups that its rooms have in `grid`.
    pub fn trace(&mut self, wishes: &Wishes<'_>, grid: Grid<'_>) -> Result<()> {
        self.doorways.clear();
        for (room, side) in
            (0..self.rooms.len()).flat_map(|room| Side::ALL.map(|side| (room, side)))
        {
            self.trace_wall(wishes, grid, (room, side))?;
        }
        match (0..self.rooms.len()).find(|room| self.ways(*room).count() > MAX_WAYS) {
            Some(room) => fail!(CheckFailed, "room {room} has more than {MAX_WAYS} doorways"),
            None => self
                .trace_pickups(wishes, grid)
                .and_then(|()| self.check_doors(wishes, grid)),
        }
    }

    /// Adds the doorways in one wall that lead to later rooms.
    fn trace_wall(
        &mut self,
        wishes: &Wishes<'_>,
        grid: Grid<'_>,
        (room, side): (usize, Side),
    ) -> Result<()> {
        let (rect, mut last) = (self.rooms[room].rect, None);
        for offset in 0..side.length(rect) {
            let opening = Opening {
                side,
                offset,
                span: 1,
            };
            let pair = [opening.rect(rect), opening.rect(rect).moved(side.outward())]
                .map(|it| (it.x, it.y));
            let glyphs = pair.map(|(x, y)| grid.get(x, y));
            let is_open = (glyphs.iter())
                .all(|it| it.is_some_and(|it| wishes.game().role(it) != Some(TileRole::Solid)));
            let (other, before) = (is_open.then(|| self.room_at(pair[1])), last);
            last = other;
            let other = match other {
                Some(None) => fail!(
                    CheckFailed,
                    "room {room} opens on no other at column {}, row {}",
                    pair[0].0,
                    pair[0].1
                ),
                Some(Some(other)) if other > room => other,
                _ => continue,
            };
            if before != last {
                let [near, far] = [room, other].map(|it| self.rooms[it]);
                let offset = offset + side.first(rect) - side.first(far.rect);
                let openings = [
                    Opening { span: 0, ..opening },
                    Opening {
                        side: side.opposite(),
                        offset,
                        span: 0,
                    },
                ];
                let is_drop = far.stage > near.stage && !matches!(near.role, RoomRole::Gate(_));
                let passage = if is_drop {
                    Passage::OneWay
                } else {
                    Passage::Open
                };
                if self
                    .doorways
                    .push(Doorway {
                        rooms: [room, other],
                        openings,
                        passage,
                    })
                    .is_err()
                {
                    fail!(
                        CheckFailed,
                        "it has more than {} doorways",
                        self.doorways.len()
                    );
                }
            }
            let is_locked = (wishes.gates.iter())
                .any(|gate| wishes.is_door(gate) && glyphs.contains(&gate.tile));
            if let Some(doorway) = self.doorways.last_mut() {
                doorway.openings.iter_mut().for_each(|it| it.span += 1);
                doorway.passage = if is_locked {
                    Passage::Locked(0)
                } else {
                    doorway.passage
                };
            }
        }
        // A shortcut is listed as it is taken.
        for drop in (self.doorways.iter_mut())
            .filter(|it| it.passage == Passage::OneWay && it.rooms[0] < it.rooms[1])
        {
            drop.rooms.reverse();
            drop.openings.reverse();
        }
        Ok(())
    }

    /// A survey does not follow which door a key went on, so each key must have just one.
    fn check_doors(&self, wishes: &Wishes<'_>, grid: Grid<'_>) -> Result<()> {
        let stage = |doorway: &Doorway| {
            doorway
                .rooms
                .map(|it| self.rooms[it].stage)
                .into_iter()
                .max()
        };
        for (index, tile) in grid.tiles().iter().enumerate() {
            let Some(gate) =
                (wishes.gates.iter()).find(|it| it.tile == Some(*tile) && wishes.is_door(it))
            else {
                continue;
            };
            let (x, y) = grid.place(index);
            let doorway = self
                .doorways
                .iter()
                .find(|it| self.gap(it).contains((x, y)));
            let rivals = |ours: &&Doorway| {
                self.doorways
                    .iter()
                    .filter(|it| {
                        matches!(it.passage, Passage::Locked(_)) && stage(it) == stage(ours)
                    })
                    .count()
            };
            let key = doorway
                .filter(|it| rivals(it) == 1)
                .and_then(|it| self.pickups.get(stage(it)?.checked_sub(1)?));
            if key.is_none_or(|key| wishes.gates[key.0].tile != gate.tile) {
                fail!(
                    CheckFailed,
                    "a `{}` may be wasted on the `{}` at column {x}, row {y}: each needs just one, in the doorway to the next stage",
                    gate.pickup.name,
                    gate.opens
                );
            }
        }
        Ok(())
    }

    fn trace_pickups(&mut self, wishes: &Wishes<'_>, grid: Grid<'_>) -> Result<()> {
        let mut found = Vec::<(usize, usize, usize, Spot), MAX_GATES>::new();
        for (gate, kind) in wishes.gates.iter().map(|it| it.pickup).enumerate() {
            let namesakes = |gates: usize| {
                wishes.gates[..gates]
                    .iter()
                    .filter(|it| it.pickup.glyph == kind.glyph)
                    .count()
            };
            let places = (0..grid.tiles().len())
                .filter(|at| grid.tiles()[*at] == kind.glyph)
                .map(|at| grid.place(at));
            let mut places = places.filter_map(|at| Some((self.room_at(at)?, at)));
            let (count, wanted) = (places.clone().count(), namesakes(wishes.gates.len()));
            let Some((room, at)) = places.nth(namesakes(gate)).filter(|_| count == wanted) else {
                fail!(
                    CheckFailed,
                    "it has {count} `{}`, where `gates` and `counts` ask for {wanted}",
                    kind.name
                );
            };
            let _ = found.push((self.rooms[room].stage, gate, room, at));
        }
        found.sort_unstable();
        self.pickups.clear();
        for (turn, (stage, gate, room, at)) in found.into_iter().enumerate() {
            let (name, is_given) = (
                wishes.gates[gate].pickup.name,
                wishes.params.text("order") == "given",
            );
            if stage > turn {
                fail!(
                    CheckFailed,
                    "the `{name}` in room {room} lies behind its own `{}`",
                    wishes.gates[gate].opens
                );
            } else if stage < turn || (is_given && wishes.gates[turn].pickup.name != name) {
                fail!(
                    CheckFailed,
                    "the `{name}` in room {room} can be taken before its turn: each stage has one pickup"
                );
            }
            self.rooms[room].role = RoomRole::Pickup(turn as u8);
            let _ = self.pickups.push((gate, at));
        }
        Ok(())
    }
}
