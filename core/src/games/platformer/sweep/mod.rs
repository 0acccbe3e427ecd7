//! The exact search of a player with no mechanic, a whole row of places at a time.

pub(crate) mod flight;
pub(crate) mod rows;
pub(crate) mod spread;

use self::flight::Leap;
use self::rows::Near;
use self::spread::{Spread, SweepMemory};
use super::level::{EXITS, Level, SOLIDS, SPIKES, TileRun};
use super::{START, TILE};
use crate::ground::{Arena, Budget};
use crate::play::{Sweep, Verdict};

const USUAL: Leap = Leap {
    jump: START.jump_speed,
    gravity: START.gravity_y,
};

/// Does a slice. `sweep.pieces` counts the rows that have been readied, and then those reported.
pub(super) fn run(
    level: &Level<'_>,
    sweep: &mut Sweep<'_>,
    budget: &mut Budget,
) -> Option<Verdict> {
    let (width, height) = (level.columns as usize, (level.bottom / TILE) as usize);
    let mut arena = Arena::new(sweep.memory);
    let (spread, mut memory) = (
        arena.slice::<Spread>(1),
        SweepMemory::layout(&mut arena, (width, height), false),
    );
    if !arena.is_real() {
        return Some(Verdict::Unknown);
    }
    let spread = &mut spread[0];
    while !budget.is_spent() {
        let piece = *sweep.pieces as usize;
        if piece < height + 2 {
            memory.clear(piece, |column| kind(level, column, piece as i32 - 1));
            *spread = Spread::default();
            if piece == height + 1 {
                let (x, y) = level.start;
                spread.start(&mut memory, ((x / TILE) as usize, (y / TILE) as usize));
            }
        } else if spread.has_exited() {
            return Some(Verdict::Solvable);
        } else if piece == height + 2 && !spread.step(&mut memory, USUAL, budget) {
            continue;
        } else {
            let y = piece - (height + 2);
            let is_passed = |(index, bits): (usize, u64)| memory.planes.passed[index] & bits != 0;
            for x in (0..width).filter(|x| memory.over(*x, y).into_iter().any(is_passed)) {
                (sweep.reach)(y * width + x);
            }
            if y + 1 == height {
                return Some(Verdict::Unsolvable);
            }
        }
        *sweep.pieces += 1;
        budget.charge(1 + width as u64 / 2);
    }
    None
}

fn kind(level: &Level<'_>, column: i32, row: i32) -> u16 {
    if !(0..level.columns as i32).contains(&column) || !(0..level.bottom / TILE).contains(&row) {
        return Near::SOLID;
    }
    let boards = level.touching(TileRun::one(column), TileRun::one(row));
    let has = |board: u64| u16::from(boards & board != 0);
    (has(SOLIDS) * Near::SOLID) | (has(SPIKES) * Near::SPIKE) | (has(EXITS) * Near::EXIT)
}
