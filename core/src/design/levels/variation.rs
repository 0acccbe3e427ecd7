//! New genomes: generation, crossover and mutation.

use super::canvas::{Canvas, Spot, UNDECIDED};
use super::furnish::{Stock, furnish};
use super::genome::{GenomeMut, GenomeRef, GenomeSpot};
use super::{Brief, paper};
use crate::ground::{Design, Random};

pub(super) struct LevelMutator<'a, 'r> {
    pub brief: &'a Brief<'a>,
    pub design: &'a Design<'a>,
    pub random: &'r mut Random,
}

impl<'a, 'r> LevelMutator<'a, 'r> {
    pub fn new(brief: &'a Brief<'a>, design: &'a Design<'a>, random: &'r mut Random) -> Self {
        Self {
            brief,
            design,
            random,
        }
    }

    pub fn anywhere(&mut self) -> Spot {
        self.brief.anywhere(self.random)
    }

    /// The start is best near a side, which leaves the rest of the level for the route.
    fn start(&mut self) -> GenomeSpot {
        let ((x, y), width) = (self.anywhere(), self.brief.size.0 as i32);
        GenomeSpot::at(match self.random.below(5) {
            _ if self.brief.section.of > 1 => (2, y),
            0 | 1 => (1 + x % 3, y),
            2 | 3 => (width - 2 - x % 3, y),
            _ => (x, y),
        })
    }

    pub fn generate(&mut self, genome: &mut GenomeMut<'_>) {
        let brief = self.brief;
        genome.head.seed = self.random.bits() | 1;
        if brief.paper {
            paper::generate(brief, self.random, genome);
            return paper::paint(brief, genome);
        }
        genome.extras.fill_with(|| self.random.bits() as u8);
        match self.random.percent(brief.route_share()) {
            true => self.sow(genome),
            false => self.blocks(genome),
        }
    }

    /// Leaves the tiles to be grown.
    fn sow(&mut self, genome: &mut GenomeMut<'_>) {
        genome.tiles.fill(UNDECIDED);
        (
            genome.head.ungrown,
            genome.head.samples,
            genome.head.detours,
        ) = (1, 0, 0);
    }

    /// Fills an empty room with blocks and hazards, for a brief that no route suits.
    pub fn blocks(&mut self, genome: &mut GenomeMut<'_>) {
        let (brief, head) = (self.brief, &mut *genome.head);
        (head.start, head.exit) = (self.start(), GenomeSpot::at(self.anywhere()));
        head.goal = head.exit;
        (head.moves, head.inverts) = (0, brief.rules.mechanic.is_some().into());
        head.hollow = (brief.rules.mechanic.is_some() && self.random.percent(15)).into();
        let mut canvas = Canvas::over(brief, genome.tiles);
        if brief.is_turn_based() && brief.palette.exit.is_none() && brief.keep.is_none() {
            head.start = GenomeSpot::at(self.yard(&mut canvas));
            return self.settle(genome, true);
        }
        canvas.clear(brief.palette.empty);
        let tiles = brief.tiles() as i32;
        let mut count = self.random.between(tiles / 45, tiles / 22).max(2);
        if self.random.percent(40) {
            head.start = GenomeSpot::at(self.baffles(&mut canvas));
            count = count / 3 + self.random.between(0, 2);
        }
        let hazards = (0..count)
            .filter(|_| brief.palette.hazard.is_some() && self.random.percent(36))
            .count() as i32;
        for index in 0..count {
            let at = self.anywhere();
            match index < count - hazards {
                true => self.add_terrain(&mut canvas, at),
                false => self.add_hazards(&mut canvas, at),
            }
        }
        self.settle(genome, true);
    }

    /// One-point crossover on the level itself: the tiles on one side of a line come from one
    /// parent, and the rest from the other. A route would not survive that, so it takes the other's
    /// later moves instead.
    pub fn cross(&mut self, other: &GenomeRef<'_>, genome: &mut GenomeMut<'_>) {
        let ((x, y), brief) = (self.anywhere(), self.brief);
        genome.set_proof(&[]);
        genome.forget_notes();
        if brief.paper {
            paper::cross((x, y), other, genome);
            return paper::paint(brief, genome);
        } else if genome.head.moves > 0 || genome.head.ungrown != 0 || other.head.ungrown != 0 {
            return self.regrow(genome, other.head.seed);
        }
        let is_upright = self.random.percent(50);
        let is_late = |at: Spot| if is_upright { at.0 >= x } else { at.1 >= y };
        let whole = Canvas::over(brief, genome.tiles).whole();
        for ((at, tile), theirs) in whole.spots().zip(genome.tiles.iter_mut()).zip(other.tiles) {
            *tile = if is_late(at) { *theirs } else { *tile };
        }
        if is_late(other.head.start.spot()) {
            genome.head.start = other.head.start;
        }
        if is_late(other.head.exit.spot()) {
            genome.head.exit = other.head.exit;
        }
        self.settle(genome, false);
    }

    /// Has a strip across the level quilted again: where it went wrong, if that is known.
    fn unpick(&mut self, genome: &mut GenomeMut<'_>) {
        let ((width, height), anywhere) = (self.brief.size, self.anywhere());
        let (x, y) = match genome.head.trouble {
            [0, _] => anywhere,
            [x, y] => (i32::from(x) - 1, i32::from(y) - 1),
        };
        let reach = self.random.between(3, width.max(height).min(32) as i32 / 2);
        let is_whole = genome.head.ungrown != 0 || self.random.percent(20);
        for (at, tile) in (0..).zip(genome.tiles.iter_mut()) {
            let apart = if width >= height {
                at % width as i32 - x
            } else {
                at / width as i32 - y
            };
            *tile = if is_whole || apart.abs() <= reach {
                UNDECIDED
            } else {
                *tile
            };
        }
        genome.set_proof(&[]);
        genome.forget_notes();
        (genome.head.seed, genome.head.ungrown) = (self.random.bits() | 1, 1);
    }

    /// Keeps the first moves of a route, and has the rest grown again.
    fn regrow(&mut self, genome: &mut GenomeMut<'_>, salt: u32) {
        if self.brief.is_styled {
            return self.unpick(genome);
        }
        let kept = self
            .random
            .index(usize::from(genome.head.moves).min(genome.head.salts.len()));
        match self.random.percent(if genome.view().proof().is_empty() {
            90
        } else {
            30
        }) {
            true => genome.head.seed = (salt ^ self.random.bits()) | 1,
            false => genome.head.salts[kept..].fill_with(|| (salt ^ self.random.bits()) as u8),
        }
        genome.set_proof(&[]);
        self.sow(genome);
    }

    pub fn mutate(&mut self, genome: &mut GenomeMut<'_>) {
        let has_proof = !genome.view().proof().is_empty();
        if self.brief.is_styled {
            return self.unpick(genome);
        }
        genome.forget_notes();
        if genome.head.ungrown != 0 {
            return;
        } else if self.brief.targets.own.aimed().score.is_some() && self.random.percent(30) {
            genome.head.goal = GenomeSpot::at(self.by_route(genome));
            return genome.set_proof(&[]);
        } else if genome.head.moves > 0 && self.random.percent(if has_proof { 50 } else { 85 }) {
            return self.regrow(genome, 0);
        }
        loop {
            if self.brief.paper {
                paper::mutate(self.brief, self.random, genome);
                paper::paint(self.brief, genome);
            }
            match !self.brief.paper && self.change(genome) {
                true => genome.head.inherited = 1,
                false => genome.set_proof(&[]),
            }
            if !self.random.percent(25) {
                return self.settle(genome, false);
            }
        }
    }

    /// A tile by the parent's route, where a change is sure to matter.
    fn by_route(&mut self, genome: &GenomeMut<'_>) -> Spot {
        match self
            .random
            .pick(genome.head.route())
            .map(|mark| mark.spot())
        {
            Some((x, y)) => (
                x + self.random.between(-1, 1),
                y + self.random.between(-1, 1),
            ),
            None => self.anywhere(),
        }
    }

    /// Says whether the change was meant to get in the way of the parent's proof.
    fn change(&mut self, genome: &mut GenomeMut<'_>) -> bool {
        let (brief, near, anywhere) = (self.brief, self.by_route(genome), self.anywhere());
        let (canvas, head) = (&mut Canvas::over(brief, genome.tiles), &mut *genome.head);
        // What a route or a designer placed has its reasons, so it is changed only a little.
        let is_loose = head.moves == 0 && head.seed != 0;
        let (either, has_hazards) = (
            if is_loose { anywhere } else { near },
            brief.palette.hazard.is_some(),
        );
        let (roll, has_entities) = (self.random.below(100), !brief.info().entities.is_empty());
        match roll {
            0..16 if has_hazards => self.add_hazards(canvas, near),
            0..34 if is_loose => self.add_terrain(canvas, near),
            0..34 => self.add_bump(canvas, near),
            34..44 if is_loose => self.add_terrain(canvas, anywhere),
            44..54 => self.erase_piece(canvas, either),
            54..60 if is_loose => head.start = self.start(),
            60..62 if is_loose && brief.rules.mechanic.is_some() => head.hollow ^= 1,
            62..70 if is_loose && !brief.exit_floats() => head.exit = GenomeSpot::at(anywhere),
            70..88 if is_loose && has_entities => self.move_entity(canvas, near),
            88..94 if !genome.extras.is_empty() => {
                genome.extras[self.random.index(genome.extras.len())] = self.random.bits() as u8
            }
            _ => self.move_face(canvas, either),
        }
        roll < 34
    }

    /// Clears up after changes: fills slits and what is cut off, takes away what has lost its
    /// footing, and brings the number of each kind of entity within its count.
    pub fn settle(&mut self, genome: &mut GenomeMut<'_>, is_new: bool) {
        let (brief, head) = (self.brief, &mut *genome.head);
        if brief.paper {
            return;
        }
        let canvas = &mut Canvas::over(brief, genome.tiles);
        if head.seed != 0 {
            canvas.smooth(canvas.inside());
            let kept = |glyph: Option<u8>| canvas.find(glyph?);
            let start = kept(Some(brief.palette.start))
                .or_else(|| super::drawing::footing(canvas, brief, head.start.spot()));
            head.start = start.map_or(head.start, GenomeSpot::at);
            let exit = kept(brief.palette.exit).unwrap_or(head.start.spot());
            if head.hollow == 0 {
                canvas.seal(&[head.start.spot(), exit]);
            }
            self.mend(canvas, head.start.spot());
        }
        for kind in brief.info().entities {
            for _ in brief.share(kind).1..if head.seed != 0 {
                canvas.count(kind.glyph)
            } else {
                0
            } {
                let spots = canvas
                    .inside()
                    .spots()
                    .filter(|at| canvas.get(*at) == kind.glyph && canvas.is_free(*at));
                if let Some(at) = spots.max_by_key(|_| self.random.bits()) {
                    canvas.set(at, brief.palette.empty);
                }
            }
        }
        let mut stock = Stock::lacking(brief, canvas);
        if is_new {
            stock = Stock::new(brief, stock.purposes(), self.random).less(brief, canvas);
        }
        head.route()
            .iter()
            .for_each(|mark| canvas.sweep(mark.spot()));
        furnish(
            canvas,
            brief,
            (&mut stock, [head.start.spot(), head.exit.spot()]),
            self.random,
        );
        canvas.unmark();
    }
}
