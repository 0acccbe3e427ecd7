//! Drawing a room around its doorways. The same plan and salt always give the same tiles.

mod above;
mod beside;

use super::layout::HeroScale;
use super::plan::{MAX_WAYS, Opening, Passage, RoomRole, Side, WorldPlan};
use super::sheet::{RoomCanvas, RoomRect, Spot};
use super::trial::TriedRoom;
use super::wishes::{Paints, Wishes};
use crate::ground::{Grid, Random};
use crate::play::Role as TileRole;

/// No start, exit or pickup is nearer than this to a doorway, so that it is plainly in one room.
const FROM_DOORWAYS: i32 = 4;
/// So many drawings of a room have hazards and the examples' terrain. Later ones are plainer.
const DARING: u32 = 20;

/// What there is to know of a room's tiles.
#[derive(Clone, Copy, Default)]
pub(crate) struct RoomDrawing {
    /// Where its start, exit, pickup or reward goes. They are not drawn yet.
    pub spot: Option<Spot>,
}

/// What a generated room is drawn with.
struct RoomPainter<'a, 't> {
    sheet: &'a mut RoomCanvas<'t>,
    paints: &'a Paints,
    scale: HeroScale,
    /// Each with whether it is a drop, which is not to be climbed to.
    ways: &'a [(Opening, bool)],
    is_daring: bool,
    random: &'a mut Random,
}

impl RoomPainter<'_, '_> {
    /// Fills the room with strips of the examples, with their floors on its own.
    fn copy(&mut self, wishes: &Wishes<'_>) {
        let (inside, mut left) = (self.sheet.whole().grown(-1), 1);
        while left < inside.right() {
            let examples = wishes.examples.grids();
            let Some(example) = examples.clone().nth(self.random.index(examples.count())) else {
                return;
            };
            let (across, down) = (example.width() as i32, example.height() as i32);
            let width = self
                .random
                .between(5, 11)
                .min(inside.right() - left)
                .min(across - 2);
            let from = self.random.between(1, across - 1 - width);
            let top = if self.scale.0.falls {
                down - self.sheet.height
            } else {
                self.random.between(0, (down - self.sheet.height).max(0))
            };
            for (x, y) in RoomRect::new((left, 1), (width, inside.height)).spots() {
                let tile = example
                    .get(from + x - left, top + y)
                    .filter(|_| top + y > 0);
                let is_terrain = |tile: &u8| {
                    let role = wishes.game().role(*tile);
                    matches!(
                        role,
                        Some(TileRole::Solid | TileRole::Hazard | TileRole::Empty)
                    ) || [self.paints.plank, self.paints.ladder].contains(&Some(*tile))
                };
                self.sheet
                    .set((x, y), tile.filter(is_terrain).unwrap_or(self.paints.empty));
            }
            left += width;
        }
    }
}

/// Whether a body can stand on a tile, with nothing deadly beside it.
fn is_berth(
    sheet: &RoomCanvas<'_>,
    (wishes, scale): (&Wishes<'_>, HeroScale),
    (x, y): Spot,
) -> bool {
    let (role, gait) = (|at| wishes.game().role(sheet.get(at)), scale.0);
    let body = RoomRect::new(
        (x + 1 - gait.width, y + 1 - gait.height),
        (2 * gait.width - 1, gait.height),
    );
    body.spots().all(|at| role(at) == Some(TileRole::Empty))
        && (!gait.falls || role((x, y + 1)) == Some(TileRole::Solid))
        && body
            .grown(1)
            .spots()
            .all(|at| role(at) != Some(TileRole::Hazard))
}

/// A place to stand, as far from the doorways as may be, give or take `chance` tiles.
fn berth(
    sheet: &RoomCanvas<'_>,
    subject: &TriedRoom<'_, '_>,
    chance: u32,
    random: &mut Random,
) -> Option<Spot> {
    let distance = |(x, y): Spot| {
        let doorways = subject
            .plan
            .openings(subject.room)
            .map(|it| it.rect(sheet.whole()));
        doorways
            .flat_map(RoomRect::spots)
            .map(|at| (at.0 - x).abs().max((at.1 - y).abs()))
            .min()
            .unwrap_or(0)
    };
    let spots = sheet.whole().grown(-1).spots().filter(|at| {
        is_berth(
            sheet,
            (subject.wishes, HeroScale(subject.obstacles.gait)),
            *at,
        )
    });
    let spots = spots
        .map(|at| (distance(at), at))
        .filter(|it| it.0 >= FROM_DOORWAYS.min(sheet.width.min(sheet.height) / 2));
    spots
        .max_by_key(|it| 4 * it.0 as u32 + random.below(4 * chance))
        .map(|it| it.1)
}

/// The tile that a room holds.
fn piece(plan: &WorldPlan, room: usize, wishes: &Wishes<'_>) -> Option<u8> {
    match plan.rooms[room].role {
        RoomRole::Start => Some(wishes.paints.start),
        RoomRole::End => Some(wishes.paints.exit),
        RoomRole::Pickup(stage) => Some(
            wishes.gates[plan.pickups[usize::from(stage)].0]
                .pickup
                .glyph,
        ),
        RoomRole::Reward => wishes.paints.reward,
        RoomRole::Named(_) => wishes
            .paints
            .reward
            .filter(|_| plan.ways(room).count() == 1),
        RoomRole::Hall | RoomRole::Gate(_) => None,
    }
}

/// Takes one of the user's rooms, with all of its doorways shut. Gives the place of its `piece`.
fn own(
    sheet: &mut RoomCanvas<'_>,
    grid: Grid<'_>,
    (wishes, piece): (&Wishes<'_>, Option<u8>),
) -> Option<Spot> {
    let (inside, paints) = (sheet.whole().grown(-1), &wishes.paints);
    sheet.paste((0, 0), grid);
    for at in sheet.whole().spots() {
        let role = wishes.game().role(sheet.get(at));
        if !inside.contains(at) && role != Some(TileRole::Solid) {
            sheet.set(at, paints.solid);
        } else if matches!(role, Some(TileRole::Start | TileRole::Exit))
            || Some(sheet.get(at)) == piece.filter(|it| Some(*it) != paints.reward)
        {
            sheet.set(at, paints.empty);
        }
    }
    piece
        .and_then(|it| grid.find(it))
        .filter(|at| inside.contains(*at))
}

/// This room's share of so many entities, which go to the generated halls in turn.
fn share(subject: &TriedRoom<'_, '_>, count: usize) -> usize {
    let takes = |room: &super::plan::WorldRoom| {
        matches!(room.role, RoomRole::Hall | RoomRole::End | RoomRole::Reward) && room.own.is_none()
    };
    let (rooms, halls) = (
        &subject.plan.rooms,
        subject
            .plan
            .rooms
            .iter()
            .filter(|it| takes(it))
            .count()
            .max(1),
    );
    let place = rooms[..subject.room].iter().filter(|it| takes(it)).count();
    usize::from(takes(&rooms[subject.room])) * (count * (place + 1) / halls - count * place / halls)
}

/// Draws a room at the start of `tiles`, with its doorways open. `None` if there is no place for what it holds.
pub(crate) fn room(
    subject: &TriedRoom<'_, '_>,
    salt: u32,
    tiles: &mut [u8],
) -> Option<RoomDrawing> {
    let TriedRoom {
        wishes,
        obstacles,
        plan,
        room: index,
        stream,
    } = *subject;
    let (room, paints, random) = (
        &plan.rooms[index],
        &wishes.paints,
        &mut stream.child(index as u64).child(salt.into()).random(),
    );
    let sheet = &mut RoomCanvas::new(tiles, (room.rect.width, room.rect.height), paints.solid);
    let ways = heapless::Vec::<_, MAX_WAYS>::from_iter(plan.ways(index).map(|(way, end)| {
        (
            plan.doorways[way].openings[end],
            plan.doorways[way].passage == Passage::OneWay && end == 1,
        )
    }));
    let (piece, falls) = (piece(plan, index, wishes), obstacles.gait.falls);
    let (is_daring, mut spot) = (salt < DARING, None);
    let mut brush = RoomPainter {
        sheet,
        paints,
        scale: HeroScale(obstacles.gait),
        ways: &ways,
        is_daring,
        random,
    };
    match (room.own.and_then(|it| wishes.own.all().nth(it)), room.role) {
        (Some(drawing), _) => spot = own(brush.sheet, drawing.grid, (wishes, piece)),
        (_, RoomRole::Gate(_)) => {
            obstacles.draw(room.obstacle, (paints, None), brush.sheet, brush.random);
            if ways[0].0.side == Side::Right {
                brush.sheet.mirror();
            }
            if falls {
                brush.roof();
                brush.dent();
            } else {
                brush.nibble();
            }
        }
        _ if is_daring && wishes.examples.grids().next().is_some() => {
            brush.copy(wishes);
            if falls {
                brush.climb_to_doorways(true)
            } else {
                brush.clear_lanes()
            }
        }
        _ if falls => {
            spot = brush.cave(matches!(room.role, RoomRole::Pickup(_) | RoomRole::Reward))
        }
        _ => brush.chamber(),
    }
    sheet.release();
    (ways.iter()).for_each(|(opening, _)| sheet.fill(opening.rect(sheet.whole()), paints.empty));
    if piece.is_some() {
        let chance = if matches!(room.role, RoomRole::Start) {
            8
        } else {
            2 + salt
        };
        let chosen = spot.or_else(|| berth(sheet, subject, chance, random))?;
        sheet.keep(RoomRect::new(chosen, (1, 1)));
        spot = Some(chosen);
    }
    for (glyph, count) in &wishes.scattered {
        for _ in 0..share(subject, *count) {
            let at = berth(sheet, subject, 30, random).filter(|at| Some(*at) != spot)?;
            sheet.set(at, *glyph);
        }
    }
    sheet.release();
    Some(RoomDrawing { spot })
}

/// Adds a room that has passed with `salt` to the world, with what it holds and its locks. `spare` has
/// room for it.
pub(crate) fn assemble(
    subject: &TriedRoom<'_, '_>,
    (salt, spare): (u32, &mut [u8]),
    world: &mut RoomCanvas<'_>,
) {
    let (plan, wishes, rect) = (
        subject.plan,
        subject.wishes,
        subject.plan.rooms[subject.room].rect,
    );
    let spot = room(subject, salt, spare).and_then(|drawn| drawn.spot);
    world.paste(
        (rect.x, rect.y),
        Grid::new(
            rect.width as usize,
            &spare[..(rect.width * rect.height) as usize],
        ),
    );
    for (index, end) in plan.ways(subject.room) {
        if let (Passage::Locked(stage), 1) = (plan.doorways[index].passage, end)
            && let Some(door) = wishes.gates[plan.pickups[usize::from(stage)].0].tile
        {
            world.fill(plan.doorways[index].openings[1].rect(rect), door);
        }
    }
    if let Some(((x, y), piece)) = spot.zip(piece(plan, subject.room, wishes)) {
        world.set((rect.x + x, rect.y + y), piece);
    }
}
