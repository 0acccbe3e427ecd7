//! A cheap map of which ledge leads to which, for evolution to go by.
//!
//! It knows two kinds of jump: those that a person is sure to make, and those that might be
//! possible. A world that is sound by both needs no perfect jump and has no near miss, and nearly
//! always passes the exact survey.

mod arc;
mod board;

use bytemuck::{Pod, Zeroable};

use self::arc::Arc;
use self::board::RowBits;
use crate::games::metroidvania::Abilities;
use crate::ground::{Arena, Budget, Grid};

const NONE: u32 = u32::MAX;

/// A run of tiles that can be stood in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FloorRun {
    x: u16,
    y: u16,
    pub length: u16,
    /// Whether sure jumps lead from it to the goal.
    leads_on: u16,
    /// The tiles travelled by sure jumps from the origin, and the ledge that they last left.
    distance: u32,
    parent: u32,
    /// Its first sure jump, and the last that lands on it.
    first_out: u32,
    last_in: u32,
}

impl FloorRun {
    pub fn tiles(&self, width: usize) -> core::ops::Range<usize> {
        let first = usize::from(self.y) * width + usize::from(self.x);
        first..first + usize::from(self.length)
    }

    /// The column and row of its first tile.
    pub fn corner(&self) -> (usize, usize) {
        (self.x.into(), self.y.into())
    }

    /// How far it is from the origin, if sure jumps lead there.
    pub fn distance(&self) -> Option<u32> {
        (self.distance != NONE).then_some(self.distance)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Jump {
    from: u32,
    to: u32,
    /// The jump before it that lands on the same ledge.
    earlier_in: u32,
}

pub(super) struct GuideMemory<'m> {
    board: RowBits<'m>,
    ledges: &'m mut [FloorRun],
    /// For a ledge's first tile, its index. It is cleared only once: the ledge says if it is true.
    index: &'m mut [u32],
    jumps: &'m mut [Jump],
    queue: &'m mut [u32],
}

impl<'m> GuideMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, (width, height): (usize, usize)) -> Self {
        let ledges = (width / 2 + width / board::PIECE + 2) * height;
        Self {
            board: RowBits::layout(arena, (width, height)),
            ledges: arena.slice(ledges),
            index: arena.slice(width * height),
            jumps: arena.slice(3 * width * height),
            queue: arena.slice(ledges),
        }
    }
}

/// The ledges that can be reached from one place with fixed abilities.
pub(super) struct Guide {
    arcs: [Arc; 2],
    width: usize,
    /// The keys for which the board was read, and the tiles of ground that it then had.
    keys: Option<u8>,
    pub ground: u32,
    ledges: usize,
    expanded: usize,
    jumps: usize,
}

impl Guide {
    pub fn new() -> Self {
        Self {
            arcs: [Arc::STILL; 2],
            width: 0,
            keys: None,
            ground: 0,
            ledges: 0,
            expanded: 0,
            jumps: 0,
        }
    }

    /// Starts from where a player would land who fell from a tile. If that is nowhere, nothing is
    /// reached.
    pub fn begin(
        &mut self,
        grid: &Grid<'_>,
        tile: usize,
        has: Abilities,
        memory: &mut GuideMemory<'_>,
        budget: &mut Budget,
    ) {
        if self.keys.is_none() {
            memory.index.fill(0);
        }
        if self.keys.replace(has.keys) != Some(has.keys) {
            self.ground = memory.board.read(grid, has.keys);
            budget.charge(grid.tiles().len() as u64 / 12);
        }
        (self.arcs, self.width) = ([Arc::sure(has), Arc::possible(has)], grid.width());
        (self.ledges, self.expanded, self.jumps) = (0, 0, 0);
        budget.charge(60);
        if let Some(tile) = super::plan::floor_under(grid, tile, has.keys) {
            let (x, y) = (tile % self.width, (tile / self.width) as i32);
            let window = memory.board.window(x);
            let (bits, x) = window.ledge(window.ground(y), window.bit(x));
            self.meet(memory.ledges, memory.index, (x, y), bits);
        }
    }

    fn index_of(&self, ledges: &[FloorRun], index: &[u32], (x, y): (usize, i32)) -> Option<usize> {
        let index = index[y as usize * self.width + x] as usize;
        let ledge = ledges[..self.ledges].get(index)?;
        ((usize::from(ledge.x), i32::from(ledge.y)) == (x, y)).then_some(index)
    }

    #[inline]
    fn meet(
        &mut self,
        ledges: &mut [FloorRun],
        index: &mut [u32],
        (x, y): (usize, i32),
        bits: u64,
    ) -> usize {
        self.index_of(ledges, index, (x, y)).unwrap_or_else(|| {
            index[y as usize * self.width + x] = self.ledges as u32;
            ledges[self.ledges] = FloorRun {
                x: x as u16,
                y: y as u16,
                length: bits.count_ones() as u16,
                leads_on: 0,
                distance: NONE,
                parent: NONE,
                first_out: 0,
                last_in: NONE,
            };
            self.ledges += 1;
            self.ledges - 1
        })
    }

    /// Finds ledges until the budget is spent. Says whether it has found and measured them all.
    pub fn explore(&mut self, memory: &mut GuideMemory<'_>, budget: &mut Budget) -> bool {
        let (
            GuideMemory {
                board,
                ledges,
                index,
                jumps,
                ..
            },
            arcs,
        ) = (&mut *memory, self.arcs);
        while self.expanded < self.ledges {
            if budget.is_spent() {
                return false;
            }
            let from = self.expanded;
            ledges[from].first_out = self.jumps as u32;
            let (ledge, before) = (ledges[from], self.jumps);
            let window = board.window(ledge.x.into());
            let bits = window.bit(ledge.x.into()) * ((1 << ledge.length) - 1);
            let rows = window.leap(
                ledge.y.into(),
                bits,
                &arcs,
                |y, ground, [sure, mut possible]| {
                    while possible != 0 {
                        let (bits, x) = window.ledge(ground, possible);
                        possible &= !bits;
                        let to = self.meet(ledges, index, (x, y), bits);
                        // A jump that does not fit is only one way fewer.
                        if let Some(jump) = jumps
                            .get_mut(self.jumps)
                            .filter(|_| sure & bits != 0 && to != from)
                        {
                            let earlier_in =
                                core::mem::replace(&mut ledges[to].last_in, self.jumps as u32);
                            (*jump, self.jumps) = (
                                Jump {
                                    from: from as u32,
                                    to: to as u32,
                                    earlier_in,
                                },
                                self.jumps + 1,
                            );
                        }
                    }
                },
            );
            budget.charge(4 + u64::from(rows) + 2 * (self.jumps - before) as u64);
            self.expanded += 1;
        }
        self.measure(memory);
        true
    }

    /// Follows the sure jumps from the origin, fewest first.
    fn measure(
        &self,
        GuideMemory {
            ledges,
            jumps,
            queue,
            ..
        }: &mut GuideMemory<'_>,
    ) {
        let mut queued = self.ledges.min(1);
        (queue[0], ledges[0].distance) = (0, 0);
        for head in 0..self.ledges {
            let Some(from) = queue[..queued].get(head).copied() else {
                return;
            };
            let here = ledges[from as usize];
            let out = jumps[here.first_out as usize..self.jumps].iter();
            for jump in out.take_while(|jump| jump.from == from) {
                let there = &mut ledges[jump.to as usize];
                if there.distance == NONE {
                    let across =
                        (2 * here.x + here.length).abs_diff(2 * there.x + there.length) / 2;
                    there.distance =
                        here.distance + u32::from(across.max(here.y.abs_diff(there.y)));
                    there.parent = from;
                    (queue[queued], queued) = (jump.to, queued + 1);
                }
            }
        }
    }

    /// Every ledge that it may be possible to reach.
    pub fn ledges<'a>(&self, memory: &'a GuideMemory<'_>) -> &'a [FloorRun] {
        &memory.ledges[..self.ledges]
    }

    /// The index of the ledge that a tile is in, if that was found.
    pub fn ledge_at(&self, memory: &GuideMemory<'_>, tile: usize) -> Option<usize> {
        let (x, y) = (tile % self.width, (tile / self.width) as i32);
        let window = memory.board.window(x);
        let ground = Some(window.ground(y)).filter(|ground| ground & window.bit(x) != 0)?;
        self.index_of(
            memory.ledges,
            memory.index,
            (window.ledge(ground, window.bit(x)).1, y),
        )
    }

    /// The ledges of the sure way to one, from it back to the origin.
    pub fn way_to<'a>(
        &self,
        memory: &'a GuideMemory<'_>,
        goal: usize,
    ) -> impl Iterator<Item = &'a FloorRun> {
        let ledges = self.ledges(memory);
        core::iter::successors(ledges.get(goal), |ledge| ledges.get(ledge.parent as usize))
    }

    /// The tiles that may be reached, and from which no sure way leads to a ledge.
    pub fn traps(
        &self,
        GuideMemory {
            ledges,
            jumps,
            queue,
            ..
        }: &mut GuideMemory<'_>,
        goal: usize,
    ) -> u32 {
        let mut stacked = 1;
        (queue[0], ledges[goal].leads_on) = (goal as u32, 1);
        while stacked > 0 {
            stacked -= 1;
            let mut next = ledges[queue[stacked] as usize].last_in;
            while let Some(jump) = jumps.get(next as usize) {
                if core::mem::replace(&mut ledges[jump.from as usize].leads_on, 1) == 0 {
                    (queue[stacked], stacked) = (jump.from, stacked + 1);
                }
                next = jump.earlier_in;
            }
        }
        let trapped = ledges[..self.ledges]
            .iter()
            .filter(|ledge| ledge.leads_on == 0);
        trapped.map(|ledge| u32::from(ledge.length)).sum()
    }
}
