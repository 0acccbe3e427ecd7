//! Which rooms a world has, and which leads to which.
//!
//! Each pickup lies in a dead end, and its gate opens off a room on the way there, so the player has
//! to come back. An ability then meets two obstacles. Each door lies behind the one before, so a key
//! can never be spent on the wrong one.

use super::plan::{RoomRole, WorldPlan, WorldRoom};
use super::wishes::{MAX_GATES, Wishes};
use crate::ground::Random;

struct Mission<'a, 'w> {
    plan: &'a mut WorldPlan,
    wishes: &'a Wishes<'w>,
    zones: usize,
}

/// Whether other rooms may open off it.
pub(super) fn is_junction(room: &WorldRoom) -> bool {
    matches!(room.role, RoomRole::Start | RoomRole::Hall)
}

impl Mission<'_, '_> {
    fn add(&mut self, parent: usize, role: RoomRole) -> usize {
        let from = self.plan.rooms[parent];
        let (stage, zone) = match from.role {
            RoomRole::Gate(stage) => {
                self.zones += 1;
                (usize::from(stage) + 1, self.zones)
            }
            _ => (from.stage, from.zone),
        };
        let _ = self.plan.rooms.push(WorldRoom {
            role,
            parent,
            stage,
            zone,
            ..WorldRoom::default()
        });
        self.plan.rooms.len() - 1
    }

    fn halls(&mut self, parent: usize, count: usize) -> usize {
        (0..count).fold(parent, |parent, _| self.add(parent, RoomRole::Hall))
    }

    /// One of the junctions among some rooms that has fewest doorways, give or take one.
    fn junction(&self, rooms: impl Iterator<Item = usize>, random: &mut Random) -> usize {
        let rooms = rooms.filter(|index| is_junction(&self.plan.rooms[*index]));
        let ways = |index: usize| {
            self.plan
                .rooms
                .iter()
                .filter(|it| it.parent == index)
                .count() as u32
        };
        rooms
            .min_by_key(|index| 8 * ways(*index) + random.below(12))
            .unwrap_or(0)
    }

    /// Adds a gate's rooms, after `front` and so many halls. Gives the last, behind the gate.
    fn gate(
        &mut self,
        (stage, front): (usize, usize),
        halls: [usize; 2],
        random: &mut Random,
    ) -> usize {
        let last = self.halls(front, halls[0]);
        let (pickup, rooms) = (
            self.add(last, RoomRole::Pickup(stage as u8)),
            &self.plan.rooms,
        );
        let is_door = self
            .wishes
            .is_door(&self.wishes.gates[self.plan.pickups[stage].0]);
        let behind = rooms
            .iter()
            .rposition(|room| room.is_locked && is_door)
            .unwrap_or(0);
        let way = core::iter::successors(Some(pickup), |at| (*at > 0).then(|| rooms[*at].parent));
        // The way back is long enough to notice, and not a trek.
        let junctions = way
            .filter(|at| *at >= behind && is_junction(&rooms[*at]))
            .take(5);
        let attach = self.junction(junctions, random);
        if is_door {
            let room = self.add(attach, RoomRole::Hall);
            self.zones += 1;
            let room_in_hand = &mut self.plan.rooms[room];
            (
                room_in_hand.is_locked,
                room_in_hand.stage,
                room_in_hand.zone,
            ) = (true, stage + 1, self.zones);
            return self.halls(room, halls[1]);
        }
        let first = self.add(attach, RoomRole::Gate(stage as u8));
        let between = self.halls(first, halls[1]);
        self.add(between, RoomRole::Gate(stage as u8))
    }
}

/// Gives a plan whose pickups are in order its rooms, with no places yet.
pub(super) fn draft(plan: &mut WorldPlan, wishes: &Wishes<'_>, random: &mut Random) {
    let (gates, spare) = (plan.pickups.len(), wishes.rooms - wishes.least_rooms());
    let rewards = wishes
        .paints
        .reward
        .map_or(0, |_| (spare + random.index(3)) / 4);
    // The halls before each pickup and after its gate, and before the end.
    let mut halls = [0; 2 * MAX_GATES + 1];
    for _ in rewards..spare {
        let stretch = [0; 2].map(|_| random.index(2 * gates + 1)).into_iter();
        let stretch = stretch.min_by_key(|it| halls[*it] + it % 2);
        halls[stretch.unwrap_or(0)] += 1;
    }
    plan.rooms.clear();
    plan.doorways.clear();
    let _ = plan.rooms.push(WorldRoom {
        role: RoomRole::Start,
        ..WorldRoom::default()
    });
    let mut mission = Mission {
        plan,
        wishes,
        zones: 0,
    };
    let gate = |front, stage: usize| {
        mission.gate(
            (stage, front),
            [halls[2 * stage], halls[2 * stage + 1]],
            random,
        )
    };
    let front = (0..gates).fold(0, gate);

    let save = wishes
        .roles
        .iter()
        .position(|it| it.0 == "save" && it.1 > 0);
    let named = wishes
        .roles
        .iter()
        .filter(|it| it.0 != "boss")
        .map(|it| it.1)
        .sum::<usize>();
    let branches = rewards + named - usize::from(save.is_some());
    let left = wishes.rooms - branches - mission.plan.rooms.len();
    let end = mission.halls(front, left);
    let rooms = &mut mission.plan.rooms;
    rooms[end].role = RoomRole::End;
    if let Some(save) = save {
        let before = rooms[end].parent;
        rooms[before].role = RoomRole::Named(save as u8);
    }
    let roles = wishes
        .roles
        .iter()
        .enumerate()
        .filter(|(_, it)| it.0 != "boss");
    let roles = roles.flat_map(|(index, it)| {
        core::iter::repeat_n(
            RoomRole::Named(index as u8),
            it.1 - usize::from(Some(index) == save),
        )
    });
    for role in roles.chain(core::iter::repeat_n(RoomRole::Reward, rewards)) {
        let parent = mission.junction(0..mission.plan.rooms.len(), random);
        mission.add(parent, role);
    }
}
