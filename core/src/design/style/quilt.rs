//! Filling a level with patches of the examples, after Efros and Freeman's image quilting.
//!
//! Patches are laid along the level, each the best of a few by how well it joins what is there and
//! keeps the level as busy as the examples. Then each place where the hero would be stopped, and
//! each pattern that the examples lack, is patched over in the same way. Any patch can be laid, so
//! there is no dead end and no backtracking.

use bytemuck::{Pod, Zeroable};

use super::board::{PatchBounds, StyleGrid};
use super::model::{LOOKUPS_PER_WORK, StyleModel};
use super::patterns::UNFILLED;
use super::source::PlacedExample;
use super::way::{GuessedRoute, Scout};
use crate::ground::{Arena, Budget, Random, Stream};

/// The sides of a patch that is laid, and how far it may reach back over those before it.
const PATCH_SIDES: (i32, i32) = (4, 9);
const OVERLAP: i32 = 3;
/// A level that scrolls is laid in patches that reach right across it, up to this many tiles.
const WIDEST_PATCH: i32 = 32;
/// How far from a fault a patch over it may reach.
const REACH: i32 = 5;
/// The most tiles that a change is tried on.
const MAX_TRIED: usize = ((WIDEST_PATCH + OVERLAP) * (2 * PATCH_SIDES.1 + OVERLAP)) as usize;
/// How many patches are tried for each that is laid, and for each fault.
const LAYING_TRIES: u32 = 32;
const MENDING_TRIES: u32 = 24;
/// How many times the level is gone over for faults.
const MENDING_PASSES: i32 = 4;
/// In each, the way is given up after so many patches in a row have done it no good.
const SETBACKS: u32 = 5;
/// How many of the latest sources are remembered, so as not to be used again.
const REMEMBERED: usize = 32;

/// What things cost, where a pattern that the examples lack costs 1.
mod cost {
    /// More, for each pair of tiles in it that are never neighbours.
    pub const STRANGE_NEIGHBOUR: u32 = 2;
    /// Each busy pattern, and each tile of a kind, too many or too few.
    pub const BUSY: f64 = 0.2;
    pub const TILE: f64 = 0.12;
    /// Each tile of a kind past the number that was asked for, or short of it.
    pub const MISCOUNT: f64 = 6.0;
    /// Each tile near a patch that is not as it is in the example, in mending and in laying.
    pub const CONTEXT: [f64; 2] = [0.015, 0.06];
    /// Each platform, pit or strip that is shorter than any in the examples.
    pub const STUB: f64 = 1.5;
    /// Having none of a kind that a lone example has.
    pub const ABSENT: f64 = 2.0;
    /// A source that would copy more of what has been copied.
    pub const COPY: f64 = 3.0;
    /// The most that is added by chance, to choose among patches that are about as good.
    pub const CHANCE: f64 = 0.8;
}

/// Counts over the patterns that are whole.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PatternCounts {
    faults: i32,
    patterns: i32,
    busy: i32,
    tiles: [i32; 128],
}

/// The choice of one patch, which covers `least` and stays in `most`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PatchChoice {
    least: PatchBounds,
    most: PatchBounds,
    /// How many more are to be tried.
    tries: u32,
    /// The best so far, which has no area if that is to lay none, and the level as it would then be.
    price: f32,
    source: PlacedExample,
    patch: PatchBounds,
    tally: PatternCounts,
    way: GuessedRoute,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct QuiltProgress {
    tally: PatternCounts,
    way: GuessedRoute,
    choice: PatchChoice,
    window: PatchBounds,
    /// The rows that have been tallied.
    tallied: i32,
    /// The patch to lay next starts here, and ends there along the long axis.
    next: [i32; 2],
    end: i32,
    /// Whether all are laid, and `way` is known.
    is_laid: u32,
    /// The pass, and the index in the window, that mending has come to.
    pass: i32,
    mended: i32,
    /// How many patches for the way have failed in a row.
    setbacks: u32,
    steps: u32,
    /// How busy the level is to be, in thousandths of what the examples are.
    aim: u32,
    salt: u32,
    sources: [u32; REMEMBERED],
}

pub(super) struct Quilt<'m> {
    progress: &'m mut [QuiltProgress],
    /// The tiles under the patch that is being tried.
    under: &'m mut [u8],
    scout: Scout<'m>,
}

/// One small step of the work.
struct QuiltStep<'a, 'm> {
    model: &'a StyleModel<'m>,
    board: &'a mut StyleGrid<'m>,
    progress: &'a mut QuiltProgress,
    under: &'a mut [u8],
    scout: &'a mut Scout<'m>,
    random: Random,
}

impl<'m> Quilt<'m> {
    pub fn layout(arena: &mut Arena<'m>, size: (usize, usize)) -> Self {
        Self {
            progress: arena.slice(1),
            under: arena.slice(MAX_TRIED),
            scout: Scout::layout(arena, size),
        }
    }

    /// Readies it to fill a window of the board.
    pub fn begin(&mut self, window: PatchBounds) {
        let progress = &mut self.progress[0];
        bytemuck::bytes_of_mut(progress).fill(0);
        (progress.window, progress.next) = (window, window.from);
    }

    /// The way through the level, once it is filled.
    pub fn way(&self) -> &GuessedRoute {
        &self.progress[0].way
    }

    /// Says whether it is done.
    pub fn run(
        &mut self,
        model: &StyleModel<'m>,
        board: &mut StyleGrid<'m>,
        stream: Stream,
        budget: &mut Budget,
    ) -> bool {
        let progress = &mut self.progress[0];
        let (window, long) = (progress.window, board.long_axis());
        while progress.pass < MENDING_PASSES {
            if budget.is_spent() {
                return false;
            }
            progress.steps += 1;
            let mut step = QuiltStep {
                model,
                board,
                random: stream.child(progress.steps.into()).random(),
                progress,
                under: self.under,
                scout: &mut self.scout,
            };
            let lookups = if step.progress.choice.tries > 0 {
                step.try_patch()
            } else if step.progress.tallied < step.board.size[1] {
                step.tally_row()
            } else if step.progress.next[long] < window.to[long] {
                step.lay()
            } else if step.progress.is_laid == 0 {
                step.first_look()
            } else if step.progress.way.is_troubled != 0 && step.progress.setbacks < SETBACKS {
                step.clear_the_way()
            } else {
                step.mend()
            };
            budget.charge(1 + (lookups / LOOKUPS_PER_WORK) as u64);
        }
        true
    }
}

impl PatternCounts {
    /// Adds the patterns round an area's tiles, `sign` times.
    fn add(
        &mut self,
        model: &StyleModel<'_>,
        board: &StyleGrid<'_>,
        area: &PatchBounds,
        sign: i32,
    ) {
        for y in area.rows() {
            for (pattern, counts) in board.patterns(*area, y) {
                if pattern.has(UNFILLED) {
                    continue;
                }
                let busy = match model.patterns.get(pattern) {
                    Some(entry) => entry.busy as i32,
                    None => {
                        let strange = model.census().strange_neighbours(pattern);
                        let busy = u32::from(model.census().is_busy(pattern));
                        self.faults += sign * (busy + cost::STRANGE_NEIGHBOUR * strange) as i32;
                        busy as i32
                    }
                };
                if counts {
                    self.patterns += sign;
                    self.busy += sign * busy;
                    self.tiles[usize::from(pattern.tile(1, 1))] += sign;
                }
            }
        }
    }
}

/// Each of these gives the number of patterns that it looked up.
impl QuiltStep<'_, '_> {
    fn tally_row(&mut self) -> usize {
        let (width, y) = (self.board.size[0], self.progress.tallied);
        if y == 0 {
            self.progress.aim = self.random.between(880, 1150) as u32;
            self.progress.salt = self.random.bits();
        }
        let row = PatchBounds {
            from: [0, y],
            to: [width, y + 1],
        };
        self.progress.tally.add(self.model, self.board, &row, 1);
        self.progress.tallied += 1;
        width as usize
    }

    /// Lays the next patch: across the level, and then along it.
    fn lay(&mut self) -> usize {
        let (long, window, from) = (
            self.board.long_axis(),
            self.progress.window,
            self.progress.next,
        );
        let (cross, is_strip) = (1 - long, self.is_laid_in_strips());
        let mut end_of = |axis: usize| match self.random.between(PATCH_SIDES.0, PATCH_SIDES.1) {
            side if from[axis] + side + 2 < window.to[axis] => from[axis] + side,
            _ => window.to[axis],
        };
        if from[cross] == window.from[cross] {
            self.progress.end = end_of(long);
        }
        let mut patch = PatchBounds { from, to: from };
        patch.to[long] = self.progress.end;
        patch.to[cross] = match is_strip {
            true => window.to[cross].min(from[cross] + WIDEST_PATCH),
            false => end_of(cross),
        };
        self.progress.next[cross] = patch.to[cross];
        if patch.to[cross] == window.to[cross] {
            self.progress.next[cross] = window.from[cross];
            self.progress.next[long] = patch.to[long];
        }
        let reach = PatchBounds {
            from: from.map(|at| at - OVERLAP),
            ..patch
        };
        self.choose(patch, reach.within(window))
    }

    fn first_look(&mut self) -> usize {
        let progress = &mut *self.progress;
        let (way, work) = (self.scout).explore(self.model.census(), self.board, [progress.salt, 0]);
        (progress.way, progress.is_laid) = (way, 1);
        if progress.window.side(0) == 0 {
            progress.pass = MENDING_PASSES;
        }
        work
    }

    /// Patches where the hero is stopped. What stops it may be some way off, so each failure casts
    /// wider.
    fn clear_the_way(&mut self) -> usize {
        let QuiltProgress { window, way, .. } = *self.progress;
        let play = self.progress.setbacks as i32;
        self.progress.setbacks += 1;
        let place = way.trouble.map(|at| at + self.random.between(-play, play));
        let tile = PatchBounds::of(window.nearest(place));
        self.choose(tile, tile.grown(REACH).within(window))
    }

    /// Looks along a row of the window for a fault, and patches it.
    fn mend(&mut self) -> usize {
        let (window, mended) = (self.progress.window, self.progress.mended);
        let near = window.grown(1).within(self.board.whole());
        let (width, is_off) = (near.side(0), self.excess(&self.progress.tally) > 0.5);
        if mended == width * near.side(1) {
            let is_sound =
                self.progress.tally.faults == 0 && !is_off && self.progress.way.is_troubled == 0;
            self.progress.pass += if is_sound { MENDING_PASSES } else { 1 };
            (self.progress.mended, self.progress.setbacks) = (0, 0);
            return 0;
        }
        let (x, y) = (near.from[0] + mended % width, near.from[1] + mended / width);
        let rest = PatchBounds {
            from: [x, y],
            ..near
        };
        let mut patterns = self.board.patterns(rest, y);
        let is_fault =
            |it| self.model.patterns.get(it).is_none() && self.model.census().is_busy(it);
        let fault = patterns.position(|(pattern, _)| is_fault(pattern));
        drop(patterns);
        // The faults next to one are patched with it, or wait for the next pass.
        let passed = fault.map_or(width, |skipped| skipped as i32 + 3);
        self.progress.mended += passed.min(rest.side(0));
        let place = match fault {
            Some(skipped) => [x + skipped as i32, y],
            // With too much or too little in the level, anywhere may be the better for a patch.
            None if is_off && self.random.percent(2 * width as u32) => {
                [0, 1].map(|axis| self.random.between(near.from[axis], near.to[axis] - 1))
            }
            None => return width as usize,
        };
        let tile = PatchBounds::of(window.nearest(place));
        self.choose(tile, tile.grown(REACH).within(window))
    }

    /// What a level costs for being more or less busy than its aim, or unlike the examples in its
    /// share of each tile. Chance is allowed for, so that levels differ.
    fn excess(&self, tally: &PatternCounts) -> f64 {
        let census = self.model.census();
        let scale = census.scale(self.board.size[1]) * f64::from(tally.patterns);
        let past = |count: i32, usual: f64, allowed: f64| {
            ((f64::from(count) - usual).abs() - allowed).max(0.0)
        };
        let busy = f64::from(census.busy) * scale * f64::from(self.progress.aim) / 1000.0;
        let is_lone = census.patterns as i32 <= 2 * self.board.size[0] * self.board.size[1];
        let kinds = census.kinds.iter().take_while(|kind| **kind != 0);
        let tiles = kinds.map(|kind| usize::from(*kind)).map(|kind| {
            let usual = f64::from(census.tiles[kind]) * scale;
            let [least, most] = census.terms.counts[kind].map(i32::from);
            let (count, is_whole) = (tally.tiles[kind], self.progress.is_laid != 0);
            let miscount = (count - most).max(if is_whole { least - count } else { 0 });
            let miscount = match usize::from(census.terms.partners[kind] & 0x7f) {
                other @ 1.. if is_whole => miscount.max((count - tally.tiles[other]).abs()),
                _ => miscount,
            };
            let usual = usual.min(most.into()).max(least.into());
            let is_absent = is_lone && count == 0 && usual >= 0.5;
            cost::TILE * past(count, usual, 2.0 + 0.25 * usual.min(8.0) + 0.2 * usual)
                + cost::MISCOUNT * f64::from(miscount.max(0))
                + cost::ABSENT * f64::from(u8::from(is_absent))
        });
        cost::BUSY * past(tally.busy, busy, 8.0 + 0.06 * busy) + tiles.sum::<f64>()
    }

    /// Begins the choice of a patch. Once all are laid, what is there competes too.
    fn choose(&mut self, least: PatchBounds, most: PatchBounds) -> usize {
        let now = self.progress.tally.faults as f32 + self.excess(&self.progress.tally) as f32;
        let QuiltProgress { choice, way, .. } = self.progress;
        (choice.least, choice.most, choice.patch) = (least, most, PatchBounds::zeroed());
        (choice.tries, choice.price) = match self.progress.is_laid {
            0 => (LAYING_TRIES, f32::INFINITY),
            _ => (MENDING_TRIES, now + way.cost),
        };
        0
    }

    /// Tries one patch, and after the last lays the best.
    fn try_patch(&mut self) -> usize {
        let (model, whole, random) = (self.model, self.board.whole(), &mut self.random);
        let PatchChoice { least, most, .. } = self.progress.choice;
        let is_new = self.progress.is_laid == 0;
        let mut patch = PatchBounds {
            from: [0, 1].map(|axis| random.between(most.from[axis], least.from[axis])),
            to: [0, 1].map(|axis| random.between(least.to[axis], most.to[axis])),
        };
        let long = self.board.long_axis();
        if self.is_laid_in_strips() && self.random.percent(50) {
            let window = self.progress.window;
            if window.side(1 - long) <= WIDEST_PATCH {
                patch.from[1 - long] = window.from[1 - long];
                patch.to[1 - long] = window.to[1 - long];
            }
        }
        let random = &mut self.random;
        let touched = patch.grown(1).within(whole);
        let near = if is_new {
            patch.grown(2)
        } else {
            least.grown(3)
        };
        let source = (random.percent(if is_new { 30 } else { 50 }))
            .then(|| PlacedExample::matching(model, self.board, &near, random))
            .flatten()
            .unwrap_or_else(|| PlacedExample::any(model, whole.to, &patch, random));
        let is_copy = source.is_in_place() || self.progress.sources.contains(&source.tag());
        let (mut price, random_turn) = (cost::CHANCE * random.unit(), random.bits());
        price += cost::COPY * f64::from(u8::from(is_copy && is_new));

        let width = patch.side(0) as usize;
        for (y, row) in patch.rows().zip(self.under.chunks_exact_mut(width)) {
            row.copy_from_slice(&self.board.tiles[self.board.index(patch.from[0], y)..][..width]);
        }
        let (mut tally, mut way, census) = (self.progress.tally, self.progress.way, model.census());
        let stubs = self.board.stubs(patch, census);
        tally.add(model, self.board, &touched, -1);
        source.paste(model, self.board, &patch);
        tally.add(model, self.board, &touched, 1);
        price += f64::from(tally.faults) + self.excess(&tally) - cost::STUB * f64::from(stubs);
        let mut lookups = 4 * (touched.side(0) * touched.side(1)) as usize;
        let choice = &mut self.progress.choice;
        if (price as f32) < choice.price {
            let context =
                source.differences(model, self.board, &patch.grown(OVERLAP).within(whole));
            price += cost::CONTEXT[usize::from(is_new)] * f64::from(context);
            price += cost::STUB * f64::from(self.board.stubs(patch, census));
        }
        if (price as f32) < choice.price && !is_new {
            let work;
            (way, work) = self
                .scout
                .explore(census, self.board, [self.progress.salt, random_turn]);
            (price, lookups) = (price + f64::from(way.cost), lookups + work);
        }
        if (price as f32) < choice.price {
            (choice.price, choice.source, choice.patch) = (price as f32, source, patch);
            (choice.tally, choice.way) = (tally, way);
        }
        for (y, row) in patch.rows().zip(self.under.chunks_exact(width)) {
            let first = self.board.index(patch.from[0], y);
            self.board.tiles[first..][..width].copy_from_slice(row);
        }
        choice.tries -= 1;
        if choice.tries == 0 && choice.patch.side(0) > 0 {
            let progress = &mut *self.progress;
            let choice = &progress.choice;
            choice.source.paste(model, self.board, &choice.patch);
            if choice.way.cost < progress.way.cost - 0.9 {
                progress.setbacks = 0;
            }
            (progress.tally, progress.way) = (choice.tally, choice.way);
            progress.sources.rotate_right(1);
            progress.sources[0] = choice.source.tag();
        }
        lookups
    }

    /// Whether patches reach right across the level, which scrolls as the examples do.
    fn is_laid_in_strips(&self) -> bool {
        let (census, long) = (self.model.census(), self.board.long_axis());
        let breadth = [self.model.sheets[0].width, self.model.sheets[0].height][1 - long];
        census.scrolls(long)
            && (census.has_sky() || (self.board.size[1 - long] - breadth).abs() <= 2)
    }
}
