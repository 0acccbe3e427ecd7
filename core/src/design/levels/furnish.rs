//! Placing entities in finished terrain, each where its purpose suits it to the route.

use super::Brief;
use super::canvas::{Canvas, Spot};
use super::traits::{MAX_KINDS, Purpose};
use crate::design::lack::Lack;
use crate::ground::Random;
use crate::play::{EntityKind, Placement, Role};

/// How many of each kind of entity a level is still to get, and what each is for.
#[derive(Clone, Copy)]
pub(super) struct Stock {
    purposes: [Purpose; MAX_KINDS],
    left: [u8; MAX_KINDS],
    /// How many of those it could do without.
    spare: [u8; MAX_KINDS],
}

impl Stock {
    /// A number of each within its count. Pickups are left for the finished level, but for those
    /// that the route depends on.
    pub fn new(brief: &Brief<'_>, purposes: [Purpose; MAX_KINDS], random: &mut Random) -> Self {
        let mut stock = Self {
            purposes,
            left: [0; MAX_KINDS],
            spare: [0; MAX_KINDS],
        };
        for (index, kind) in brief.info().entities.iter().enumerate().take(MAX_KINDS) {
            let (least, most) = brief.share(kind);
            let count = match purposes[index] {
                Purpose::Other if kind.placement.is_pickup() && !brief.needs_tile(kind.glyph) => {
                    continue;
                }
                // One tile of these would be of no use.
                Purpose::Platform | Purpose::Ladder | Purpose::Block if random.percent(75) => most,
                _ if brief.needs_tile(kind.glyph) && purposes[index] == Purpose::Ladder => most,
                Purpose::Platform | Purpose::Ladder | Purpose::Block => least,
                _ => random.between(least as i32, most as i32) as usize,
            };
            (stock.left[index], stock.spare[index]) =
                (count as u8, count.saturating_sub(least) as u8);
        }
        // A key is needed only if there is a door, and a door needs a key.
        let [doors, keys] =
            [Purpose::Door, Purpose::Key].map(|it| purposes.iter().position(|other| *other == it));
        if let Some((doors, keys)) = doors.zip(keys) {
            let most = [doors, keys].map(|it| brief.share(&brief.info().entities[it]).1 as u8);
            let pairs = stock.left[doors]
                .max(stock.left[keys])
                .min(most[0])
                .min(most[1]);
            for kind in [doors, keys] {
                let least = stock.left[kind] - stock.spare[kind];
                (stock.left[kind], stock.spare[kind]) =
                    (pairs.max(least), pairs.saturating_sub(least));
            }
        }
        stock
    }

    /// Just what a canvas lacks of each kind that evolves with the terrain.
    pub fn lacking(brief: &Brief<'_>, canvas: &Canvas<'_>) -> Self {
        let mut stock = Self {
            purposes: Default::default(),
            left: [0; MAX_KINDS],
            spare: [0; MAX_KINDS],
        };
        for (index, kind) in brief.info().entities.iter().enumerate().take(MAX_KINDS) {
            stock.purposes[index] = brief.stated_purpose(kind.glyph).unwrap_or_default();
            if !kind.placement.is_pickup() || brief.needs_tile(kind.glyph) {
                stock.left[index] =
                    brief.share(kind).0.saturating_sub(canvas.count(kind.glyph)) as u8;
            }
        }
        stock
    }

    /// The same, with what another knows of each kind's purpose.
    #[cfg(feature = "like")]
    pub fn knowing(self, other: &Self) -> Self {
        Self {
            purposes: other.purposes,
            ..self
        }
    }

    pub fn is_empty(&self) -> bool {
        self.left == [0; MAX_KINDS]
    }

    pub fn purposes(&self) -> [Purpose; MAX_KINDS] {
        self.purposes
    }

    /// The same, less what a canvas has.
    pub fn less(mut self, brief: &Brief<'_>, canvas: &Canvas<'_>) -> Self {
        for (index, kind) in brief.info().entities.iter().enumerate().take(MAX_KINDS) {
            self.take(index, canvas.count(kind.glyph));
        }
        Self {
            spare: [0; MAX_KINDS],
            ..self
        }
    }

    pub fn left(&self, kind: usize) -> usize {
        self.left[kind].into()
    }

    pub fn take(&mut self, kind: usize, count: usize) {
        self.left[kind] = self.left[kind].saturating_sub(count as u8);
    }

    pub fn put_back(&mut self, kind: usize, count: u8) {
        self.left[kind] = self.left[kind].saturating_add(count);
    }

    /// The kinds with a purpose of which some are left, and their indices.
    pub fn all<'a>(
        &self,
        brief: &Brief<'a>,
        purpose: Purpose,
    ) -> impl Iterator<Item = (usize, &'a EntityKind)> + use<'a> {
        let (stock, kinds) = (
            *self,
            brief.info().entities.iter().enumerate().take(MAX_KINDS),
        );
        kinds.filter(move |(index, _)| stock.purposes[*index] == purpose && stock.left[*index] > 0)
    }

    pub fn purpose_of(&self, brief: &Brief<'_>, glyph: u8) -> Purpose {
        let mut kinds = brief.info().entities.iter().zip(self.purposes);
        kinds
            .find(|(kind, _)| kind.glyph == glyph)
            .map_or(Purpose::Other, |it| it.1)
    }

    pub fn purpose_of_lack(&self, brief: &Brief<'_>, lack: Lack) -> Purpose {
        match lack {
            Lack::Kind(index) => {
                self.purpose_of(brief, brief.info().tiles[usize::from(index)].glyph)
            }
            _ => Purpose::Other,
        }
    }
}

/// How well a tile suits an entity: 0 if not at all, 1 if it will do, and more the better.
fn suitability(
    canvas: &Canvas<'_>,
    brief: &Brief<'_>,
    (kind, purpose): (&EntityKind, Purpose),
    (x, y): Spot,
) -> u32 {
    let (is_side, clearance) = (brief.is_side_view(), kind.clearance as i32);
    let is_beside_one = [-1, 1]
        .iter()
        .any(|dx| canvas.get((x + dx, y)) == kind.glyph);
    let is_floor = is_side && canvas.is_solid((x, y)) && canvas.is_free((x, y));
    if is_floor && matches!(purpose, Purpose::Block) {
        let is_walked = canvas.is_swept((x, y - 1)) && canvas.is_empty((x, y - 1));
        return u32::from(is_walked) * (4 + u32::from(is_beside_one));
    } else if !canvas.is_vacant((x, y)) || !(1..=clearance).all(|dx| canvas.is_empty((x + dx, y))) {
        return 0;
    }
    let has_ground = |dx: i32| !is_side || canvas.is_solid((x + dx, y + 1));
    let is_on_route = (0..=clearance).any(|dx| canvas.is_swept((x + dx, y)));
    let is_aloft = [-1, 1].iter().all(|dy| !canvas.is_solid((x, y + dy)));
    let is_under_route = !is_on_route && (1..=2).any(|up| canvas.is_swept((x, y - up)));
    match (kind.placement, purpose) {
        (Placement::Air, _) if is_side && !is_aloft => 0,
        (Placement::Air, Purpose::Platform | Purpose::Carrier) => {
            1 + 2 * u32::from(is_under_route) + u32::from(is_beside_one && !is_on_route)
        }
        (Placement::Air, _) => {
            1 + u32::from(is_on_route)
                + u32::from(is_beside_one && clearance == 0 && brief.share(kind).1 > 1)
        }
        _ if !has_ground(0) => 0,
        (_, Purpose::Scenery) => 2,
        (_, Purpose::Door) => {
            let is_jamb =
                |(dx, dy): Spot| [-1, 1].map(|way| canvas.is_solid((x + way * dx, y + way * dy)));
            let jambs = [(1, 0), (0, 1)].map(is_jamb);
            1 + 2 * u32::from(jambs.contains(&[true; 2]) && jambs.contains(&[false; 2]))
        }
        // What is pushed needs room on both sides.
        _ if brief.is_turn_based() && !is_side => {
            let is_open = |(dx, dy): &&Spot| {
                [-1, 1]
                    .iter()
                    .all(|way| !canvas.is_solid((x + way * dx, y + way * dy)))
            };
            1 + [(1, 0), (0, 1)].iter().filter(is_open).count().min(1) as u32
        }
        _ => {
            let has_room =
                (-1..=clearance + 1).all(|dx| has_ground(dx) && canvas.is_empty((x + dx, y)));
            1 + u32::from(is_on_route) * (2 + u32::from(has_room))
        }
    }
}

/// Places what is left in stock, by the tiles that are swept. One that the level could do without
/// is placed only where it has a reason.
pub(super) fn furnish(
    canvas: &mut Canvas<'_>,
    brief: &Brief<'_>,
    (stock, [start, exit]): (&mut Stock, [Spot; 2]),
    random: &mut Random,
) {
    let is_clear = |(x, y): &Spot| {
        (x - start.0).abs().max((y - start.1).abs()) > i32::from(brief.is_side_view())
            && (*x, *y) != exit
    };
    for (index, kind) in brief.info().entities.iter().enumerate().take(MAX_KINDS) {
        let purpose = stock.purposes[index];
        let can_be_added = matches!(
            purpose,
            Purpose::Other | Purpose::Block | Purpose::Carrier | Purpose::Scenery
        );
        for left in (1..=stock.left[index]).rev() {
            let least = match left <= stock.spare[index] {
                true if !can_be_added => break,
                true => 2,
                false => 1,
            };
            let rated = (canvas.inside().spots().filter(is_clear))
                .map(|at| (suitability(canvas, brief, (kind, purpose), at), at));
            match rated
                .filter(|it| it.0 >= least)
                .max_by_key(|it| (it.0, random.bits()))
            {
                Some((_, at)) => canvas.set(at, kind.glyph),
                None => break,
            }
        }
        stock.left[index] = 0;
    }
}

/// Strews the scenery that has no count of its own along the ground.
pub(super) fn decorate(canvas: &mut Canvas<'_>, brief: &Brief<'_>, random: &mut Random) {
    let is_counted = |glyph: u8| brief.info().entities.iter().any(|kind| kind.glyph == glyph);
    for kind in brief
        .info()
        .tiles
        .iter()
        .filter(|it| it.role != Role::Solid && !is_counted(it.glyph))
    {
        if brief.is_scenery(kind.glyph) {
            for (x, y) in canvas.inside().spots() {
                let is_by_wall =
                    canvas.is_solid((x, y + if brief.is_side_view() { 1 } else { -1 }));
                if is_by_wall && canvas.get((x, y)) == brief.palette.empty && random.percent(12) {
                    canvas.set((x, y), kind.glyph);
                }
            }
        }
    }
}
