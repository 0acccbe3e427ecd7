//! New genomes: generation, crossover and mutation.

use super::genome::{GenomeMut, GenomeRef, Kind, Shape, max_terrain};
use super::{Brief, drawing, paper};
use crate::ground::{Design, Random};

pub(super) struct Breeder<'a, 'r> {
    pub brief: &'a Brief<'a>,
    pub random: &'r mut Random,
    rooms: usize,
    /// The size of the level.
    width: i32,
    height: i32,
}

impl<'a, 'r> Breeder<'a, 'r> {
    pub fn new(brief: &'a Brief<'a>, design: &Design<'a>, random: &'r mut Random) -> Self {
        Self {
            brief,
            random,
            rooms: drawing::rooms(brief, design).count().min(256),
            width: brief.size.0 as i32,
            height: brief.size.1 as i32,
        }
    }

    /// Anywhere inside the border.
    pub fn anywhere(&mut self) -> (i32, i32) {
        (
            self.random.between(1, self.width - 2),
            self.random.between(1, self.height - 2),
        )
    }

    fn spot(&mut self) -> [i16; 2] {
        let (x, y) = self.anywhere();
        [x as i16, y as i16]
    }

    /// The start is best near a side, which leaves the rest of the level for the route.
    fn start(&mut self) -> [i16; 2] {
        let [x, y] = self.spot();
        match self.random.below(5) {
            _ if self.brief.section.of > 1 => [2, y],
            0 | 1 => [1 + x % 3, y],
            2 | 3 => [self.width as i16 - 2 - x % 3, y],
            _ => [x, y],
        }
    }

    pub fn generate(&mut self, genome: &mut GenomeMut<'_>) {
        (genome.head.start, genome.head.exit) = (self.start(), self.spot());
        let most = max_terrain(self.brief) as i32;
        let count = if self.brief.paper {
            genome.head.start = self.spot();
            self.random.between(paper::MIN_SHAPES as i32, most)
        } else {
            genome.head.hollow =
                (self.brief.rules.mechanic.is_some() && self.random.percent(15)).into();
            let screens = self.brief.tiles() as i32;
            let count = self
                .random
                .between(screens / 45, screens / 22)
                .clamp(2, most);
            if self.random.percent(40) {
                count / 3 + self.baffles(genome)
            } else {
                count
            }
        };
        for _ in 0..count {
            let at = self.anywhere();
            genome.push(self.shape_at(at));
        }
        self.settle(genome);
    }

    /// Walls from alternate sides, which make the route wind, with hazards between them. The more
    /// actions are wanted, the more there are. Says how many more shapes they leave room for.
    fn baffles(&mut self, genome: &mut GenomeMut<'_>) -> i32 {
        let upright = self.random.percent(50);
        let (length, breadth) = if upright {
            (self.width, self.height)
        } else {
            (self.height, self.width)
        };
        let turned = |along: i32, across: i32| {
            if upright {
                (along, across)
            } else {
                (across, along)
            }
        };
        let wanted = self
            .brief
            .targets
            .actions
            .aim
            .max(self.brief.targets.toggles.aim)
            .min(999) as i32
            / 2;
        let count = self
            .random
            .between(wanted - 1, wanted)
            .min((length - 4) / 3)
            .min(max_terrain(self.brief) as i32 / 3)
            .max(1);
        let first_side = self.random.between(0, 1);
        for index in 0..=count {
            let at = |index: i32| (length - 1) * index / (count + 1);
            let (x, y) = turned(
                (at(index) + at(index + 1)) / 2,
                self.random.between(1, breadth - 2),
            );
            if self.brief.palette.hazard.is_some() {
                genome.push(self.spikes_at((x, y)));
            }
            if index > 0 {
                let roomy = at(1) > 3;
                let thick = if roomy { self.random.between(1, 2) } else { 1 };
                let along = at(index) - if roomy { self.random.between(0, 1) } else { 0 };
                let reach = breadth - 1 - self.random.between(2, (breadth / 2).max(2));
                let from = if (index + first_side) % 2 == 0 {
                    0
                } else {
                    breadth - reach
                };
                genome.push(Shape::new(
                    Kind::Block,
                    turned(along, from),
                    turned(thick, reach),
                ));
            }
        }
        let is_near_end = self.brief.section.of > 1 || self.random.percent(50);
        let (x, y) = turned(
            if is_near_end { 1 } else { length - 2 },
            self.random.between(1, breadth - 2),
        );
        genome.head.start = [
            if self.brief.section.of > 1 {
                1
            } else {
                x as i16
            },
            y as i16,
        ];
        self.random.between(0, 2)
    }

    fn spikes_at(&mut self, (x, y): (i32, i32)) -> Shape {
        let length = self.random.between(2, 8);
        let mut spikes = Shape::new(
            Kind::Spikes,
            (x - self.random.between(0, length / 2), y),
            (length, 1),
        );
        spikes.variant = *self.random.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 3]).unwrap_or(&0);
        spikes
    }

    /// A shape that covers a tile, or for spikes, lies beside it. Most grow from a wall, floor or
    /// ceiling, as a designer's would.
    fn shape_at(&mut self, (x, y): (i32, i32)) -> Shape {
        if self.brief.paper {
            return paper::shape_at((x, y), self.random);
        }
        let random = &mut *self.random;
        if self.rooms > 0 && random.percent(20) {
            let mut room = Shape::new(Kind::Room, (x - 2, y - 2), (1, 1));
            room.variant = random.index(self.rooms) as u8;
            return room;
        }
        let thick = *random.pick(&[1, 1, 2, 2, 2, 3, 4]).unwrap_or(&2);
        // In a large level a shape reaches only so far towards a wall.
        let (left, top) = ((x - 14).max(0), (y - 10).max(0));
        let (right, bottom) = ((x + 15).min(self.width), (y + 11).min(self.height));
        let hazards = if self.brief.palette.hazard.is_some() {
            100
        } else {
            64
        };
        let block = |corner, size| Shape::new(Kind::Block, corner, size);
        match random.below(hazards) {
            0..14 => block(
                (x - thick / 2, y),
                (thick + random.between(0, 2), bottom - y),
            ),
            14..24 => block(
                (x - thick / 2, top),
                (thick + random.between(0, 2), y + 1 - top),
            ),
            24..34 => block((left, y), (x + 1 - left, thick.min(2))),
            34..44 => block((x, y), (right - x, thick.min(2))),
            44..58 => {
                let width = random.between(2, 6);
                block(
                    (x - random.between(0, width - 1), y),
                    (width, random.between(1, 2)),
                )
            }
            58..64 => {
                let size = (random.between(2, 5), random.between(2, 4));
                Shape::new(Kind::Opening, (x - size.0 / 2, y - size.1 / 2), size)
            }
            _ => self.spikes_at((x, y)),
        }
    }

    /// One-point crossover on the level itself: shapes that begin before a point, in reading
    /// order, come from one parent, and the rest from the other.
    pub fn cross(&mut self, other: &GenomeRef<'_>, genome: &mut GenomeMut<'_>) {
        let (x, y) = self.anywhere();
        let is_late = |[column, row]: [i16; 2]| (i32::from(row), i32::from(column)) >= (y, x);
        genome.retain(|_, shape| !is_late([shape.x, shape.y]));
        for shape in other
            .shapes()
            .iter()
            .filter(|shape| is_late([shape.x, shape.y]))
        {
            genome.push(*shape);
        }
        if is_late(other.head.start) {
            genome.head.start = other.head.start;
        }
        if is_late(other.head.exit) {
            genome.head.exit = other.head.exit;
        }
        genome.set_proof(&[]);
        genome.forget_notes();
        self.settle(genome);
    }

    pub fn mutate(&mut self, genome: &mut GenomeMut<'_>) {
        genome.forget_notes();
        loop {
            let mut obstructs = false;
            if self.brief.paper {
                paper::mutate(self, genome);
            } else {
                obstructs = self.change(genome);
            }
            match obstructs {
                true => genome.head.inherited = 1,
                false => genome.set_proof(&[]),
            }
            if !self.random.percent(25) {
                return self.settle(genome);
            }
        }
    }

    /// A tile on the parent's route, where a change is sure to matter.
    fn on_route(&mut self, genome: &GenomeMut<'_>) -> (i32, i32) {
        let samples =
            &genome.head.route[..usize::from(genome.head.samples).min(genome.head.route.len())];
        match self.random.pick(samples) {
            Some([x, y]) => (i32::from(*x), i32::from(*y)),
            None => self.anywhere(),
        }
    }

    /// Says whether the change was meant to get in the way of the parent's proof.
    fn change(&mut self, genome: &mut GenomeMut<'_>) -> bool {
        let chosen = self.random.index(genome.view().shapes().len());
        match self.random.below(100) {
            0..34 => {
                let (x, y) = self.on_route(genome);
                let at = (
                    x + self.random.between(-1, 1),
                    y + self.random.between(-1, 1),
                );
                genome.push(self.shape_at(at));
                return true;
            }
            34..44 => {
                let at = self.anywhere();
                genome.push(self.shape_at(at));
            }
            44..54 => genome.retain(|index, _| index != chosen),
            54..60 => genome.head.start = self.start(),
            60..62 if self.brief.rules.mechanic.is_some() => {
                genome.head.hollow = u16::from(genome.head.hollow == 0)
            }
            62..70 if !self.brief.exit_floats() => genome.head.exit = self.spot(),
            _ => self.adjust(genome, chosen),
        }
        false
    }

    /// Moves a shape, or one of its edges, by a little or into line with another shape's.
    pub fn adjust(&mut self, genome: &mut GenomeMut<'_>, chosen: usize) {
        let Some(other) = self.random.pick(genome.view().shapes()).copied() else {
            return;
        };
        let under_route = self.on_route(genome);
        let (random, shape) = (&mut *self.random, &mut genome.shapes_mut()[chosen]);
        let by = *random.pick(&[-2, -1, -1, 1, 1, 2]).unwrap_or(&1);
        let across = random.percent(50);
        let kind = shape.kind();
        let (other_start, other_size) = if across {
            (other.x, other.width)
        } else {
            (other.y, other.height)
        };
        if kind == Kind::Entity && random.percent(60) {
            match random.below(3) {
                0 => (shape.x, shape.y) = (under_route.0 as i16, under_route.1 as i16 + 1),
                _ => shape.params[random.index(shape.params.len())] = random.bits() as u8,
            }
            return;
        }
        let (start, size) = if across {
            (&mut shape.x, &mut shape.width)
        } else {
            (&mut shape.y, &mut shape.height)
        };
        let (mut from, mut to) = (i32::from(*start), i32::from(*start) + i32::from(*size));
        let edge = i32::from(other_start)
            + if random.percent(50) {
                0
            } else {
                i32::from(other_size)
            };
        match random.below(8) {
            _ if matches!(kind, Kind::Entity | Kind::Room) || (kind == Kind::Spikes && !across) => {
                (from, to) = (from + by, to + by)
            }
            0 | 1 => (from, to) = (from + by, to + by),
            2 | 3 => from += by,
            4 | 5 => to += by,
            6 => from = edge,
            _ => to = edge,
        }
        let limit = if across { self.width } else { self.height };
        let (from, to) = (from.clamp(0, limit - 1), to.clamp(1, limit));
        (*start, *size) = (from as i16, (to - from).max(1) as i16);
    }

    /// A solid block from a tile to the nearest corner, to give an idle part of the room an outline.
    pub fn corner_block(&mut self) -> Shape {
        let (x, y) = self.anywhere();
        let side = |at: i32, limit: i32| {
            if 2 * at < limit {
                (0, at + 1)
            } else {
                (at, limit - at)
            }
        };
        let (mut across, mut down) = (side(x, self.width), side(y, self.height));
        match self.random.below(4) {
            0 => across = (0, self.width),
            1 => down = (0, self.height),
            _ => {}
        }
        Shape::new(Kind::Block, (across.0, down.0), (across.1, down.1))
    }

    /// Brings the numbers of shapes and of each kind of entity within bounds.
    fn settle(&mut self, genome: &mut GenomeMut<'_>) {
        let mut terrain = 0;
        let most = max_terrain(self.brief);
        genome.retain(|_, shape| {
            terrain += usize::from(shape.kind() != Kind::Entity);
            shape.kind() == Kind::Entity || terrain <= most
        });
        let kinds = self.brief.info().entities.iter().enumerate();
        let evolved = kinds.filter(|(_, kind)| !kind.placement.is_pickup());
        // Surplus entities go first, to make room for those that are lacking.
        for adding in [false, true] {
            for (index, kind) in evolved.clone() {
                let (least, most) = self.brief.share(kind);
                let mut count = 0;
                genome.retain(|_, shape| {
                    let is_one =
                        shape.kind() == Kind::Entity && usize::from(shape.variant) == index;
                    count += usize::from(is_one);
                    !is_one || count <= most
                });
                let wanted = if count == 0 || self.random.percent(5) {
                    self.random.between(least as i32, most as i32) as usize
                } else {
                    least
                };
                for _ in count..if adding { wanted } else { 0 } {
                    let at = self.anywhere();
                    let mut entity = Shape::new(Kind::Entity, at, (1, 1));
                    (entity.variant, entity.params) =
                        (index as u8, self.random.bits().to_le_bytes());
                    genome.push(entity);
                }
            }
        }
    }
}
