//! A guess, tile by tile, at where the hero can walk and jump. It steers the filling towards levels
//! that can be won, in microseconds. It proves nothing: the game's own step has the last word.

use bytemuck::{Pod, Zeroable};

use super::board::{PatchBounds, StyleGrid};
use super::ends;
use super::model::Census;
use super::patterns::OUTSIDE;
use crate::ground::Arena;

/// What a tile does to the hero, as a byte.
pub(crate) mod footing {
    pub const OPEN: u8 = 0;
    /// Open, and meant to be reached.
    pub const PICKUP: u8 = 1;
    /// Open, since it moves, but no neighbour for the start.
    pub const ENEMY: u8 = 2;
    pub const DEADLY: u8 = 3;
    pub const SPRING: u8 = 4;
    /// This and those after it can be stood on.
    pub const SOLID: u8 = 5;
    /// It is passed from below.
    pub const PLATFORM: u8 = 6;
    pub const LADDER: u8 = 7;
}

/// How a hero gets about, in tiles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct JumpReach {
    /// The [`footing`] of each character.
    pub footings: [u8; 128],
    pub height: i32,
    /// The highest ledge that a jump gains, and how far off one on the level can land.
    pub rise: i32,
    pub span: i32,
}

/// What is asked of a level besides its style.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Terms {
    /// The hero; and, if `is_gated` is 1, the same without what the level must need.
    pub gaits: [JumpReach; 2],
    pub is_gated: u8,
    pub minds_traps: u8,
    pub has_deadly_bottom: u8,
    /// Whether getting to the end is enough, with no place there to stand.
    pub leaves: u8,
    /// The side to end at: 0 for none, or from 1 the top, the bottom, the left or the right. And
    /// within how many tiles of it.
    pub end_side: u16,
    pub end_depth: u16,
    /// For each character, another that there must be as many of, or 0.
    pub partners: [u8; 128],
    /// The fewest and the most of each character.
    pub counts: [[u16; 2]; 128],
}

/// What things cost, where a pattern that the examples lack costs 1.
mod cost {
    /// Falling short of the exit, and each tile by which it does.
    pub const SHORT: f32 = 12.0;
    pub const TILE_SHORT: f32 = 2.5;
    /// Getting there without what is to be needed, in such tiles.
    pub const UNGATED: i32 = 3;
    /// Having traps, and each tile of them.
    pub const TRAPS: f32 = 6.0;
    pub const TRAP: f32 = 0.5;
    /// Each pickup, spring or rung out of reach, and each such tile of floor.
    pub const PIECE: f32 = 1.0;
    pub const FLOOR: f32 = 0.05;
    /// Each open tile that is walled off from the start.
    pub const SEALED: f32 = 0.3;
    /// Each unit of [`ends::start`]'s cost.
    pub const START: f32 = 0.4;
}

/// What a tile is to a hero whose feet are in it.
const FITS: u8 = 1;
const RESTS: u8 = 2;
const SINKS: u8 = 4;
const KILLS: u8 = 8;
const BOUNCES: u8 = 16;
const QUEUED: u8 = 32;
/// It can be got to without what is to be needed, and with it.
const UNGATED: u8 = 64;
const REACHED: u8 = 128;

/// A tile's worth of drift: how far the hero can still move sideways before falling further.
const STEP: u8 = 4;

/// What the guess showed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GuessedRoute {
    pub cost: f32,
    /// Whether something is amiss, and where a patch might mend it.
    pub is_troubled: u32,
    pub trouble: [i32; 2],
    /// Whether it gets to the exit's area.
    pub arrives: u32,
    pub start: [i32; 2],
    /// The best place for the exit that was reached.
    pub goal: [i32; 2],
}

/// The memory of the guess. Each list is indexed as the board's tiles are.
pub(super) struct Scout<'m> {
    flags: &'m mut [u8],
    /// Going forwards, one more than the most drift with which a tile is reached. Going backwards,
    /// 255 less the least with which the hero can go on from it. 0 for neither.
    drift: &'m mut [u8],
    queue: &'m mut [u32],
}

/// One flood over the board.
struct Flood<'a, 'm> {
    scout: &'a mut Scout<'m>,
    gait: &'a JumpReach,
    stride: usize,
    is_side_view: bool,
    /// The queue's first item, and its length.
    first: usize,
    waiting: usize,
    work: usize,
}

impl<'m> Scout<'m> {
    pub fn layout(arena: &mut Arena<'m>, (width, height): (usize, usize)) -> Self {
        let tiles = (width + 2) * (height + 2);
        Self {
            flags: arena.slice(tiles),
            drift: arena.slice(tiles),
            queue: arena.slice(tiles),
        }
    }

    /// Gives the way through a filled board, and the tiles that it handled. `salt` chooses among
    /// starts that are as good as each other, and `turn` among troubles.
    pub fn explore(
        &mut self,
        census: &Census,
        board: &StyleGrid<'_>,
        [salt, turn]: [u32; 2],
    ) -> (GuessedRoute, usize) {
        let (terms, [from, to]) = (&census.terms, ends::areas(census, board));
        let (start, start_cost) = ends::start(census, board, salt);
        let mut flood = Flood {
            scout: self,
            gait: &terms.gaits[1],
            stride: board.stride(),
            is_side_view: census.is_side_view(),
            first: 0,
            waiting: 0,
            work: 0,
        };
        flood.scout.flags.fill(0);
        if terms.is_gated != 0 {
            flood.forwards(terms, board, start, UNGATED);
        }
        flood.gait = &terms.gaits[0];
        flood.forwards(terms, board, start, REACHED);
        match census.is_cavernous() {
            true => flood.seep(board.index(start[0], start[1])),
            false => flood.scout.drift.fill(1),
        }

        // An exit that may be anywhere is still to be some way off.
        let far = i32::from(board.exit().is_none()) * (board.size[0] + board.size[1]) * 2 / 5;
        let (is_passed, inside) = (
            board.exit().is_some() || terms.leaves != 0,
            board.whole().grown(-1),
        );
        let (mut best, mut astray, mut stray) = ((i32::MAX, 0, start), 0.0, None);
        for at in board.whole().places() {
            let index = board.index(at[0], at[1]);
            let flags = flood.scout.flags[index];
            if flags & REACHED == 0 {
                use footing::{LADDER, PICKUP, SPRING};
                let is_piece =
                    [PICKUP, SPRING, LADDER].contains(&flood.gait.footing(board.tiles[index]));
                let is_sealed = flags & FITS != 0 && flood.scout.drift[index] == 0;
                astray += cost::PIECE * f32::from(is_piece)
                    + cost::FLOOR * f32::from(flags & RESTS != 0)
                    + cost::SEALED * f32::from(is_sealed);
                if is_piece || is_sealed {
                    stray = stray.max(Some((shuffled(index, turn), at)));
                }
            } else if is_passed || (flags & RESTS != 0 && inside.contains(at[0], at[1])) {
                let gone = (at[0] - start[0]).abs() + (at[1] - start[1]).abs();
                let short = to.distance(at).max(far.min(from.span_to(&to)) - gone);
                let ungated = cost::UNGATED * i32::from(flags & UNGATED != 0);
                best = best.min((short + ungated, -gone, at));
            }
        }
        let (short, _, goal) = best;
        let mut way = GuessedRoute {
            cost: astray + cost::START * start_cost as f32,
            is_troubled: 1,
            trouble: goal,
            arrives: to.contains(goal[0], goal[1]).into(),
            start,
            goal,
        };
        let index = board.index(goal[0], goal[1]);
        let (traps, trap) = match terms.minds_traps != 0 && flood.is_side_view {
            true => flood.traps(board, index),
            false => (0, start),
        };
        way.cost += cost::TRAP * traps as f32 + cost::TRAPS * f32::from(traps > 0);
        if short > 0 {
            way.cost += cost::SHORT + cost::TILE_SHORT * short.min(1000) as f32;
            if flood.scout.flags[index] & UNGATED != 0 && short == cost::UNGATED {
                // A gate may go anywhere along the way.
                let along = 4 + (shuffled(0, turn) >> 29) as i32;
                way.trouble =
                    [0, 1].map(|axis| start[axis] + (goal[axis] - start[axis]) * along / 11);
            } else {
                let nearest = to.nearest(goal);
                way.trouble =
                    [0, 1].map(|axis| goal[axis] + (nearest[axis] - goal[axis]).clamp(-2, 2));
            }
        } else if traps > 0 {
            way.trouble = trap;
        } else if start_cost > 0 {
            way.trouble = from.nearest(start);
        } else if let Some((_, at)) = stray {
            way.trouble = at;
        } else {
            way.is_troubled = 0;
        }
        (way, flood.work)
    }
}

/// A number that puts tiles in an order of the salt's own.
pub(super) fn shuffled(index: usize, salt: u32) -> u32 {
    (index as u32 ^ salt).wrapping_mul(0x9e37_79b1)
}

impl JumpReach {
    #[inline]
    pub(super) fn footing(&self, tile: u8) -> u8 {
        self.footings[usize::from(tile & 0x7f)]
    }

    /// The drift that falling a tile gives.
    fn glide(&self) -> u8 {
        (i32::from(STEP) * self.span / (3 * self.rise.max(1))).clamp(1, 16) as u8
    }

    /// The drift that is left at the top of a jump of so many tiles. A low jump is a short one.
    fn launch(&self, rise: i32) -> u8 {
        let (step, span) = (i32::from(STEP), i32::from(STEP) * self.span);
        let left = (step + rise * span / 3).min(span - i32::from(self.glide()) * rise);
        left.clamp(step, 200) as u8
    }

    /// How high the hero can go from a tile with these flags.
    fn reach(&self, flags: u8) -> i32 {
        match flags {
            _ if flags & BOUNCES != 0 => 2 * self.rise,
            _ if flags & RESTS != 0 => self.rise.max(i32::from(flags & SINKS != 0)),
            _ => -1,
        }
    }
}

impl Flood<'_, '_> {
    /// Works out what each tile is to the hero.
    fn survey(&mut self, terms: &Terms, board: &StyleGrid<'_>) {
        use footing::*;
        let (gait, stride) = (self.gait, self.stride);
        let head = if self.is_side_view { gait.height } else { 1 };
        for y in 0..board.size[1] {
            let first = board.index(0, y);
            for at in first..first + board.size[0] as usize {
                let here = gait.footing(board.tiles[at]);
                let above = (1..head.min(y + 1)).map(|up| board.tiles[at - up as usize * stride]);
                let mut body = above.map(|tile| gait.footing(tile)).chain([here]);
                let below = match board.tiles[at + stride] {
                    OUTSIDE
                        if terms.has_deadly_bottom != 0
                            || (terms.leaves, terms.end_side) == (1, 2) =>
                    {
                        OPEN
                    }
                    OUTSIDE => SOLID,
                    tile => gait.footing(tile),
                };
                let flags = match (here, below) {
                    (DEADLY, _) => KILLS,
                    _ if body.any(|it| it == SOLID || it == DEADLY) => 0,
                    _ if !self.is_side_view => FITS | RESTS,
                    (SPRING, SOLID | PLATFORM) => FITS | BOUNCES,
                    (SPRING, _) => FITS | BOUNCES | SINKS,
                    (_, SOLID | PLATFORM) => FITS | RESTS,
                    (LADDER, _) | (_, LADDER) => FITS | RESTS | SINKS,
                    _ => FITS | SINKS,
                };
                self.scout.flags[at] = self.scout.flags[at] & UNGATED | flags;
            }
        }
        let under = board.index(0, board.size[1]);
        self.scout.flags[under..].fill(KILLS * terms.has_deadly_bottom);
        self.work += board.tiles.len();
    }

    #[inline]
    fn offer(&mut self, at: usize, drift: u8) {
        let Scout { flags, queue, .. } = self.scout;
        if flags[at] & FITS != 0 && drift > self.scout.drift[at] {
            self.scout.drift[at] = drift;
            if flags[at] & QUEUED == 0 {
                flags[at] |= QUEUED;
                let last = self.first + self.waiting;
                queue[last.checked_sub(queue.len()).unwrap_or(last)] = at as u32;
                self.waiting += 1;
            }
        }
    }

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.waiting = self.waiting.checked_sub(1)?;
        let at = self.scout.queue[self.first] as usize;
        self.first += 1;
        if self.first == self.scout.queue.len() {
            self.first = 0;
        }
        self.scout.flags[at] &= !QUEUED;
        self.work += 2;
        Some(at)
    }

    /// Gives a `mark` to each tile that can be got to from the start.
    fn forwards(&mut self, terms: &Terms, board: &StyleGrid<'_>, start: [i32; 2], mark: u8) {
        self.survey(terms, board);
        self.scout.drift.fill(0);
        self.offer(board.index(start[0], start[1]), 1);
        let (gait, stride) = (self.gait, self.stride);
        let (glide, most) = (
            gait.glide(),
            gait.launch(gait.rise.min(2)).saturating_add(4 * STEP),
        );
        while let Some(at) = self.next() {
            let flags = self.scout.flags[at];
            self.scout.flags[at] |= mark;
            if !self.is_side_view {
                self.spread(at);
                continue;
            } else if flags & mark == 0 {
                for rise in 0..=gait.reach(flags) {
                    let above = at - rise as usize * stride;
                    if self.scout.flags[above] & FITS == 0 {
                        break;
                    }
                    self.offer(above, 1 + gait.launch(rise));
                }
            }
            let drift = self.scout.drift[at];
            self.offer(at - 1, drift.saturating_sub(STEP));
            self.offer(at + 1, drift.saturating_sub(STEP));
            if flags & SINKS != 0 {
                self.offer(at + stride, drift.saturating_add(glide).min(most));
            }
        }
    }

    /// Gives some drift to each tile that no wall parts from the start.
    fn seep(&mut self, start: usize) {
        self.scout.drift.fill(0);
        self.offer(start, 1);
        while let Some(at) = self.next() {
            self.spread(at);
        }
    }

    #[inline]
    fn spread(&mut self, at: usize) {
        for next in [at - 1, at + 1, at - self.stride, at + self.stride] {
            self.offer(next, 1);
        }
    }

    /// Counts the resting places that were reached, and from which the hero can neither get to the
    /// goal nor die. Gives the highest too, which is where a way out would begin.
    fn traps(&mut self, board: &StyleGrid<'_>, goal: usize) -> (u32, [i32; 2]) {
        let (gait, stride) = (self.gait, self.stride);
        self.scout.drift.fill(0);
        self.offer(goal, u8::MAX);
        for at in (0..board.tiles.len()).filter(|at| *at >= stride) {
            if self.scout.flags[at] & KILLS != 0 {
                self.offer(at - stride, u8::MAX);
                for beside in [at - 1, at + 1, at + stride] {
                    if beside < board.tiles.len() {
                        self.offer(beside, u8::MAX - STEP);
                    }
                }
            }
        }
        let glide = gait.glide();
        while let Some(at) = self.next() {
            let spare = self.scout.drift[at];
            self.offer(at - 1, spare.saturating_sub(STEP));
            self.offer(at + 1, spare.saturating_sub(STEP));
            if self.scout.flags[at - stride] & SINKS != 0 {
                self.offer(at - stride, spare.saturating_add(glide));
            }
            for rise in 0..=2 * gait.rise.max(1) {
                let (below, flags) = (at + rise as usize * stride, &self.scout.flags);
                if flags[below] & FITS == 0 {
                    break;
                } else if rise <= gait.reach(flags[below]) && gait.launch(rise) >= u8::MAX - spare {
                    self.offer(below, u8::MAX);
                }
            }
            self.work += 2;
        }
        let mut traps = board.whole().places().filter(|[x, y]| {
            let at = board.index(*x, *y);
            !self.scout.flags[at] & (REACHED | RESTS) == 0 && self.scout.drift[at] != u8::MAX
        });
        let first = traps.next();
        (
            traps.count() as u32 + u32::from(first.is_some()),
            first.unwrap_or_default(),
        )
    }
}

impl PatchBounds {
    /// The furthest that a place in it is from one in another, by rows and columns.
    fn span_to(&self, other: &Self) -> i32 {
        let gap =
            |axis: usize| (self.to[axis] - other.from[axis]).max(other.to[axis] - self.from[axis]);
        (gap(0) + gap(1)) * 2 / 3
    }
}
