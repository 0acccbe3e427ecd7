//! The exact survey of a world: every frame of the real physics, with no states merged.
//!
//! Stage `k` is the world with the first `k` powerups taken, searched from where the last of them
//! lies. The next powerup does nothing in it, so it is also the world without that powerup.

mod retreat;
#[cfg(test)]
mod tests;

use self::retreat::{Notes, Return};
use super::flaw::Flaw;
use crate::games::metroidvania::{Abilities, MAX_POWERUPS, Powerup, is_solid};
use crate::games::platformer::sweep::flight::FlightEnd;
use crate::games::platformer::sweep::rows::Near;
use crate::games::platformer::sweep::spread::{self, Spread};
use crate::ground::{Arena, Budget, Grid};

/// What marks a tile that the player can never be in.
const NEVER: u8 = b'.';

pub(super) struct ExactMemory<'m> {
    reach: spread::SweepMemory<'m>,
    notes: Notes<'m>,
    /// For each tile, the digit of the first stage in which the player can be in it.
    pub regions: &'m mut [u8],
    /// Likewise for standing in it.
    ground: &'m mut [u8],
}

impl<'m> ExactMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, (width, height): (usize, usize)) -> Self {
        let reach = spread::SweepMemory::layout(arena, (width, height), true);
        Self {
            notes: Notes::layout(arena, reach.sky.stride * (height + 2)),
            reach,
            regions: arena.slice(width * height),
            ground: arena.slice(width * height),
        }
    }

    /// The places on a powerup where the player can stand.
    fn stands_on(&self, powerup: &Powerup) -> [(usize, u64); 2] {
        let places = self.reach.over(powerup.x.into(), powerup.y.into());
        places.map(|(index, bits)| (index, bits & self.reach.planes.rested[0][index]))
    }

    fn reaches(&self, powerup: &Powerup) -> bool {
        self.stands_on(powerup).iter().any(|(_, bits)| *bits != 0)
    }
}

#[derive(Clone, Copy)]
enum ExactPhase {
    /// Readying this row.
    Clear(usize),
    Spread(Spread),
    /// Counting this row of the map.
    Count(usize),
    Return(Return),
}

/// A survey in progress, and what it has found.
pub(super) struct ExactSurvey {
    stage: usize,
    has: Abilities,
    phase: ExactPhase,
    /// Whether this search may not stand on ground that was open two stages ago.
    is_trial: bool,
    /// Where the stage starts.
    entry: [(usize, u64); 2],
    /// The standing tiles that each stage adds.
    pub ground: [u32; MAX_POWERUPS + 1],
    /// The stages whose goal cannot be reached without going back to such ground.
    pub backtracks: u32,
}

impl ExactSurvey {
    pub fn new() -> Self {
        Self {
            stage: 0,
            has: Abilities::USUAL,
            phase: ExactPhase::Clear(0),
            is_trial: false,
            entry: [(0, 0); 2],
            ground: [0; MAX_POWERUPS + 1],
            backtracks: 0,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.stage > 0 || !matches!(self.phase, ExactPhase::Clear(0))
    }

    /// Works until the budget is spent, the world is found sound, or it has a flaw.
    pub fn run(
        &mut self,
        grid: &Grid<'_>,
        powerups: &[Powerup],
        memory: &mut ExactMemory<'_>,
        budget: &mut Budget,
    ) -> Option<Result<(), Flaw>> {
        let goal = |stage: usize| powerups.get(stage);
        while !budget.is_spent() {
            match &mut self.phase {
                ExactPhase::Clear(row) => {
                    let row = *row;
                    self.clear(grid, row, memory);
                    budget.charge(grid.width() as u64 / 2);
                }
                ExactPhase::Spread(spread) => {
                    let is_over = spread.step(&mut memory.reach, self.has.leap(), budget);
                    let has_exited = spread.has_exited();
                    let is_met = goal(self.stage).map_or(has_exited, |it| memory.reaches(it));
                    if !(is_over || (self.is_trial && is_met)) {
                        continue;
                    }
                    let mut later = powerups.iter().skip(self.stage + 1);
                    self.phase = if core::mem::take(&mut self.is_trial) {
                        self.backtracks += u32::from(!is_met);
                        ExactPhase::Clear(0)
                    } else if has_exited && goal(self.stage).is_some() {
                        return Some(Err(Flaw::Needless));
                    } else if !is_met {
                        return Some(Err(Flaw::OutOfReach));
                    } else if later.any(|it| memory.reaches(it)) {
                        return Some(Err(Flaw::SequenceBreak));
                    } else {
                        ExactPhase::Count(0)
                    };
                }
                ExactPhase::Count(y) if *y < grid.height() => {
                    let y = core::mem::replace(y, *y + 1);
                    self.count(grid, y, memory);
                    budget.charge(grid.width() as u64 / 2);
                }
                ExactPhase::Count(_) => {
                    self.entry = goal(self.stage).map_or([(0, 0); 2], |it| memory.stands_on(it));
                    for (index, bits) in self.entry {
                        memory.reach.planes.waiting[0][index] |= bits;
                    }
                    self.phase = ExactPhase::Return(Return::default());
                }
                ExactPhase::Return(back) => match (
                    back.step(
                        &mut memory.reach,
                        &mut memory.notes,
                        self.has.leap(),
                        budget,
                    ),
                    goal(self.stage),
                ) {
                    (None, _) => {}
                    (Some(false), _) => return Some(Err(Flaw::SoftLock)),
                    (Some(true), None) => return Some(Ok(())),
                    (Some(true), Some(powerup)) => {
                        (self.stage, self.has) = (self.stage + 1, self.has.with(powerup.gift));
                        (self.phase, self.is_trial) = (ExactPhase::Clear(0), self.stage >= 2);
                    }
                },
            }
        }
        None
    }

    fn clear(&mut self, grid: &Grid<'_>, row: usize, memory: &mut ExactMemory<'_>) {
        memory.reach.clear(row, |column| {
            match grid.get(column, row as i32 - 1).unwrap_or(b'#') {
                b'^' => Near::SPIKE,
                b'X' => Near::EXIT,
                tile => u16::from(is_solid(tile, self.has.keys)) * Near::SOLID,
            }
        });
        memory.notes.clear(memory.reach.row(row));
        if self.is_trial && (1..=grid.height()).contains(&row) {
            let old = b'0'..b'0' + self.stage as u8 - 1;
            for x in 0..grid.width() {
                if old.contains(&memory.ground[(row - 1) * grid.width() + x]) {
                    // What seems to have been searched already is never gone on from.
                    for (index, bits) in memory.reach.over(x, row - 1) {
                        memory.reach.planes.rested[0][index] |= bits;
                    }
                }
            }
        }
        self.phase = ExactPhase::Clear(row + 1);
        if row <= grid.height() {
            return;
        }
        let mut spread = Spread::default();
        match grid.find(b'S').filter(|_| self.stage == 0) {
            Some((x, y)) => spread.start(&mut memory.reach, (x as usize, y as usize)),
            None => {
                for (index, bits) in self.entry {
                    spread.seed(&mut memory.reach, FlightEnd::Floor, index, bits);
                }
            }
        }
        self.phase = ExactPhase::Spread(spread);
    }

    fn count(&mut self, grid: &Grid<'_>, y: usize, memory: &mut ExactMemory<'_>) {
        let (tiles, digit) = (
            y * grid.width()..(y + 1) * grid.width(),
            b'0' + self.stage as u8,
        );
        if self.stage == 0 {
            memory.regions[tiles.clone()].fill(NEVER);
            memory.ground[tiles.clone()].fill(NEVER);
        }
        let planes = &memory.reach.planes;
        for (x, tile) in tiles.enumerate() {
            let places = memory.reach.over(x, y);
            let has = |plane: &[u64]| places.iter().any(|(index, bits)| plane[*index] & bits != 0);
            if memory.regions[tile] == NEVER && has(planes.passed) {
                memory.regions[tile] = digit;
            }
            let below = grid.get(x as i32, y as i32 + 1).unwrap_or(b'#');
            if memory.ground[tile] == NEVER
                && is_solid(below, self.has.keys)
                && has(planes.rested[0])
            {
                memory.ground[tile] = digit;
                self.ground[self.stage] += 1;
            }
        }
    }
}
