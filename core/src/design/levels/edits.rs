//! Small changes to a level's tiles, of the sort that a designer makes.

use super::Brief;
use super::canvas::{Area, Canvas, DIRECTIONS, Spot};
use super::variation::LevelMutator;
use crate::ground::{Design, Grid};
use crate::play::Placement;

/// The game's rooms, and then those that the user gave as `rooms/N/rows`, if they fit.
pub(super) fn rooms<'a>(
    brief: &Brief<'a>,
    design: &Design<'a>,
) -> impl Iterator<Item = Grid<'a>> + use<'a> {
    let own = (brief.info().rooms.iter()).map(|room| Grid::new(room.width, room.tiles.as_bytes()));
    let given = design.iter().filter(|part| part.name.starts_with("rooms/"));
    let (width, height) = brief.size;
    (own.chain(given.filter_map(|part| part.grid())))
        .filter(move |room| room.width() + 2 <= width && room.height() + 2 <= height)
}

/// The tiles in a line through one, across a direction, that pass a test: up to `most`, as many
/// on each side as can be.
fn run_through((x, y): Spot, (dx, dy): Spot, most: i32, test: &dyn Fn(Spot) -> bool) -> Area {
    let at = |step: i32| (x + step * dy.abs(), y + step * dx.abs());
    let count =
        |sign: i32, most: i32| (1..=most).take_while(|step| test(at(sign * step))).count() as i32;
    let before = count(-1, most / 2);
    let after = count(1, most - 1 - before);
    Area::between(at(-count(-1, most - 1 - after)), at(after))
}

impl LevelMutator<'_, '_> {
    /// Carves a floor of small overlapping rooms for a puzzle that is won by arranging things. Its
    /// states multiply with every tile, so it gets only a few for each piece. Gives a tile of it.
    pub fn yard(&mut self, canvas: &mut Canvas<'_>) -> Spot {
        let (brief, inside) = (self.brief, canvas.inside());
        let pieces: usize = brief
            .info()
            .entities
            .iter()
            .map(|kind| brief.share(kind).1)
            .sum();
        let (wanted, mut at) = (
            12 + pieces * self.random.between(3, 4) as usize / 2,
            inside.centre(),
        );
        canvas.clear(brief.palette.solid);
        for _ in 0..wanted {
            let size = *self
                .random
                .pick(&[(3, 2), (2, 3), (3, 3), (4, 1), (1, 4)])
                .unwrap_or(&(3, 3));
            let corner = (
                at.0 - self.random.between(0, size.0 - 1),
                at.1 - self.random.between(0, size.1 - 1),
            );
            canvas.fill(
                Area::sized(corner, size).within(inside),
                brief.palette.empty,
            );
            let is_by_a_wall = |(x, y): &Spot| {
                DIRECTIONS
                    .iter()
                    .any(|(dx, dy)| canvas.is_solid((x + dx, y + dy)))
            };
            let rim = inside
                .spots()
                .filter(|at| canvas.is_empty(*at))
                .filter(is_by_a_wall);
            at = rim.max_by_key(|_| self.random.bits()).unwrap_or(at);
            if canvas.count(brief.palette.empty) >= wanted {
                break;
            }
        }
        at
    }

    /// Walls from alternate sides, which make the route wind, with hazards between them. The more
    /// actions are wanted, the more there are. Gives a place for the start.
    pub fn baffles(&mut self, canvas: &mut Canvas<'_>) -> Spot {
        let upright = self.random.percent(50);
        let turned = |along: i32, across: i32| {
            if upright {
                (along, across)
            } else {
                (across, along)
            }
        };
        let ((length, breadth), targets) =
            (turned(canvas.width, canvas.height), self.brief.targets);
        let wanted = targets.actions.aim.max(targets.toggles.aim).min(999) as i32 / 2;
        let count = (self.random.between(wanted - 1, wanted))
            .min((length - 4) / 3)
            .max(1);
        let (first_side, at) = (self.random.between(0, 1), |index: i32| {
            (length - 1) * index / (count + 1)
        });
        for index in 1..=count {
            let play = i32::from(at(1) > 3);
            let (thick, along) = (
                self.random.between(1, 1 + play),
                at(index) - self.random.between(0, play),
            );
            let reach = breadth - 1 - self.random.between(2, (breadth / 2).max(2));
            let from = if (index + first_side) % 2 == 0 {
                0
            } else {
                breadth - reach
            };
            canvas.fill(
                Area::sized(turned(along, from), turned(thick, reach)),
                canvas.palette.solid,
            );
        }
        for index in 0..=count {
            let across = self.random.between(1, breadth - 2);
            self.add_hazards(canvas, turned((at(index) + at(index + 1)) / 2, across));
        }
        let is_near_end = self.brief.section.of > 1 || self.random.percent(50);
        let (x, y) = turned(
            if is_near_end { 1 } else { length - 2 },
            self.random.between(1, breadth - 2),
        );
        (if self.brief.section.of > 1 { 1 } else { x }, y)
    }

    /// A block that covers a tile, an opening, or one of the game's rooms. Most blocks grow from a
    /// wall, floor or ceiling.
    pub fn add_terrain(&mut self, canvas: &mut Canvas<'_>, (x, y): Spot) {
        let (random, palette) = (&mut *self.random, canvas.palette);
        let room = rooms(self.brief, self.design).max_by_key(|_| random.bits());
        if let Some(room) = room.filter(|_| random.percent(30)) {
            let size = (room.width() as i32, room.height() as i32);
            let corner = (
                (x - 2).min(canvas.width - 1 - size.0).max(1),
                (y - 2).min(canvas.height - 1 - size.1).max(1),
            );
            for (at, tile) in Area::sized(corner, size).spots().zip(room.tiles()) {
                if palette.draws(*tile) {
                    canvas.set(at, *tile);
                }
            }
            return;
        }
        let thick = *random.pick(&[1, 1, 2, 2, 2, 3, 4]).unwrap_or(&2);
        let column = |row: i32, more: i32| {
            Area::between((x - thick / 2, y), (x + (thick - 1) / 2 + more, row))
        };
        let shelf = |column: i32| Area::between((x, y), (column, y + thick.min(2) - 1));
        // In a large level a block reaches only so far towards a wall.
        let (area, tile) = match random.below(64) {
            0..14 => (column(y + 10, random.between(0, 2)), palette.solid),
            14..24 => (column(y - 10, random.between(0, 2)), palette.solid),
            24..34 => (shelf(x - 14), palette.solid),
            34..44 => (shelf(x + 14), palette.solid),
            44..58 => {
                let size = (random.between(2, 6), random.between(1, 2));
                (
                    Area::sized((x - random.between(0, size.0 - 1), y), size),
                    palette.solid,
                )
            }
            _ => {
                let size = (random.between(2, 5), random.between(2, 4));
                (
                    Area::sized((x - size.0 / 2, y - size.1 / 2), size),
                    palette.empty,
                )
            }
        };
        canvas.fill(area, tile);
    }

    /// The open tile on the surface that lies in a direction from a place.
    fn surface(canvas: &Canvas<'_>, (x, y): Spot, (dx, dy): Spot) -> Option<Spot> {
        let inside = canvas.inside();
        let from = (x.min(inside.right).max(1), y.min(inside.bottom).max(1));
        let sign = if canvas.is_solid(from) { -1 } else { 1 };
        let mut ray = (0..canvas.width.max(canvas.height))
            .map(|n| (from.0 + sign * n * dx, from.1 + sign * n * dy));
        ray.find(|(x, y)| !canvas.is_solid((*x, *y)) && canvas.is_solid((x + dx, y + dy)))
    }

    /// An index in [`DIRECTIONS`]. From the side, floors and ceilings matter most.
    fn direction(&mut self) -> usize {
        match self.brief.is_side_view() {
            true => *self.random.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 3]).unwrap_or(&0),
            false => self.random.index(4),
        }
    }

    /// Up to so many open tiles along the flat surface that lies in a direction from a place.
    fn face(canvas: &Canvas<'_>, at: Spot, (dx, dy): Spot, most: i32) -> Option<Area> {
        let is_on_it = |(x, y): Spot| !canvas.is_solid((x, y)) && canvas.is_solid((x + dx, y + dy));
        Some(run_through(
            Self::surface(canvas, at, (dx, dy))?,
            (dx, dy),
            most,
            &is_on_it,
        ))
    }

    /// A run of hazards along one surface, facing away from it.
    pub fn add_hazards(&mut self, canvas: &mut Canvas<'_>, at: Spot) {
        let (side, most) = (self.direction(), self.random.between(2, 8));
        let hazard = self.brief.hazards(self.random)[side];
        if let Some((hazard, run)) = hazard.zip(Self::face(canvas, at, DIRECTIONS[side], most)) {
            for at in run.spots() {
                if canvas.is_empty(at) {
                    canvas.set(at, hazard);
                }
            }
        }
    }

    /// A short block that stands out from a surface.
    pub fn add_bump(&mut self, canvas: &mut Canvas<'_>, at: Spot) {
        let ((dx, dy), most, depth) = (
            DIRECTIONS[self.direction()],
            self.random.between(2, 3),
            self.random.between(0, 2),
        );
        if let Some(run) = Self::face(canvas, at, (dx, dy), most) {
            let tip = (run.left - dx * depth, run.top - dy * depth);
            canvas.fill(run.joined(Area::between(tip, tip)), canvas.palette.solid);
        }
    }

    /// Moves a flat face of the terrain in or out by a tile, with what is on it.
    pub fn move_face(&mut self, canvas: &mut Canvas<'_>, at: Spot) {
        let ((dx, dy), outwards) = (DIRECTIONS[self.random.index(4)], self.random.percent(45));
        let Some(run) = Self::face(canvas, at, (dx, dy), 12) else {
            return;
        };
        for (x, y) in run.spots() {
            let (on_it, behind, before) = (canvas.get((x, y)), (x + dx, y + dy), (x - dx, y - dy));
            if outwards {
                if canvas.is_empty(before) && canvas.palette.draws(on_it) {
                    canvas.set(before, on_it);
                }
                canvas.set((x, y), canvas.get(behind));
            } else if canvas.is_free(behind)
                && canvas.inside().contains(behind)
                && canvas.is_free((x, y))
            {
                canvas.set(behind, on_it);
                canvas.set((x, y), canvas.palette.empty);
            }
        }
    }

    /// Takes away the nearest run of hazards, or the nearest block up to some thickness.
    pub fn erase_piece(&mut self, canvas: &mut Canvas<'_>, at: Spot) {
        let wants_hazard = self.random.percent(50);
        let is_piece = |at: Spot| {
            canvas.is_free(at) && (canvas.is_hazard(at) || !wants_hazard && canvas.is_solid(at))
        };
        let Some(at) = canvas.nearest(at, &is_piece) else {
            return;
        };
        let (tile, inside) = (canvas.get(at), canvas.inside());
        let is_alike = |at: Spot| inside.contains(at) && canvas.get(at) == tile;
        let [row, column] = [(0, 1), (1, 0)].map(|across| run_through(at, across, 8, &is_alike));
        for at in row.joined(column).spots() {
            if canvas.get(at) == tile {
                canvas.set(at, canvas.palette.empty);
            }
        }
    }

    /// Moves an entity a step, or to near a place, or takes it away to be placed afresh.
    pub fn move_entity(&mut self, canvas: &mut Canvas<'_>, near: Spot) {
        let entities = canvas
            .inside()
            .spots()
            .filter(|at| canvas.palette.entities.contains(canvas.get(*at)) && canvas.is_free(*at));
        let Some((x, y)) = entities.max_by_key(|_| self.random.bits()) else {
            return;
        };
        let (tile, (dx, dy)) = (canvas.get((x, y)), DIRECTIONS[self.random.index(4)]);
        let to = *self
            .random
            .pick(&[
                (x + dx, y + dy),
                (x + 2 * dx, y + 2 * dy),
                (near.0, near.1 + 1),
            ])
            .unwrap_or(&near);
        canvas.set((x, y), canvas.palette.empty);
        if canvas.is_vacant(to) && self.random.percent(80) {
            canvas.set(to, tile);
        }
    }

    /// Takes away hazards and entities that have lost their footing or their room, and hazards
    /// that are by the start.
    pub fn mend(&self, canvas: &mut Canvas<'_>, start: Spot) {
        let is_side = self.brief.is_side_view();
        for (x, y) in canvas.inside().spots() {
            let tile = canvas.get((x, y));
            let is_stray = if canvas.palette.hazards.contains(tile) {
                let is_held = DIRECTIONS
                    .iter()
                    .any(|(dx, dy)| canvas.is_solid((x + dx, y + dy)));
                (is_side && !is_held) || (x - start.0).abs().max((y - start.1).abs()) <= 1
            } else if canvas.palette.entities.contains(tile) {
                let kind = self
                    .brief
                    .info()
                    .entities
                    .iter()
                    .find(|kind| kind.glyph == tile);
                kind.is_some_and(|kind| {
                    let floats = is_side
                        && kind.placement == Placement::Ground
                        && canvas.is_empty((x, y + 1));
                    floats || (1..=kind.clearance as i32).any(|dx| canvas.is_solid((x + dx, y)))
                })
            } else {
                false
            };
            if is_stray {
                canvas.set((x, y), canvas.palette.empty);
            }
        }
    }
}
