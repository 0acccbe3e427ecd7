//! The bit rows, held against a plain search of the game's own step.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::games::metroidvania::{Gift, Metroidvania, Talent};
use crate::games::platformer::TILE;
use crate::ground::{Design, PartsBuf, Stream};
use crate::play::{Game, Status};

/// What a frame-by-frame search with a hash set finds in a world.
struct Plain {
    can_win: bool,
    has_soft_lock: bool,
    passed: HashSet<usize>,
}

/// Standing in the tile `home` is as good a goal as the exit.
fn plain(grid: Grid<'_>, powerup: Option<Powerup>, home: Option<(u16, u16)>) -> Plain {
    let (game, mut bytes) = (Metroidvania, vec![0; 4096]);
    let mut parts = PartsBuf::new(&mut bytes);
    parts.grid("rows", grid).unwrap();
    if let Some(Powerup { x, y, gift }) = powerup {
        let values = [x.into(), y.into(), gift.shown()];
        parts.record("powerups/0/_", "x,y,change", &values).unwrap();
        parts
            .text("powerups/0/mechanic", gift.talent().field().name)
            .unwrap();
    }
    let mut level = vec![0; game.level_words(grid.width(), grid.height())];
    game.load(&Design::from(parts.parts()), &mut level).unwrap();
    let mut state = vec![0; game.info().state_words];
    game.start(&level, &mut state);
    let key_of = |state: &[u64]| {
        let mut key = [0; 3];
        game.pack(state, &mut key);
        // With no enemies the clock does not matter.
        key[1] &= !(0xff << 40);
        key
    };

    let stands = |key: &[u64; 3]| key[0] >> 58 & 1 == 1;

    let mut keys = vec![key_of(&state)];
    let mut seen = HashMap::from([(keys[0], 0)]);
    let (mut sources, mut winning, mut passed) = (vec![vec![]], vec![], HashSet::new());
    let (mut from, mut can_win) = (0, false);
    while from < keys.len() {
        for hold in game.info().holds {
            game.unpack(&keys[from], &mut state);
            let status = game.step(&level, &mut state, *hold);
            if status == Status::Lost {
                continue;
            }
            let span = game.body(&level, &state).span(TILE);
            for y in span.row..=span.row + span.more_rows {
                let columns = span.column..=span.column + span.more_columns;
                passed.extend(columns.map(|x| y as usize * grid.width() + x as usize));
            }
            if status == Status::Won {
                can_win = true;
                winning.push(from);
                continue;
            }
            let to = *seen.entry(key_of(&state)).or_insert_with_key(|key| {
                keys.push(*key);
                sources.push(vec![]);
                keys.len() - 1
            });
            sources[to].push(from);
            let is_home = |(x, y): (u16, u16)| {
                let columns = span.column..=span.column + span.more_columns;
                span.row == y.into() && columns.contains(&x.into())
            };
            if stands(&keys[to]) && home.is_some_and(is_home) {
                winning.push(to);
            }
        }
        from += 1;
    }
    let mut good = vec![false; keys.len()];
    while let Some(state) = winning.pop() {
        if !std::mem::replace(&mut good[state], true) {
            winning.extend(&sources[state]);
        }
    }
    Plain {
        can_win,
        has_soft_lock: keys
            .iter()
            .zip(&good)
            .any(|(key, good)| stands(key) && !good),
        passed,
    }
}

fn survey(grid: Grid<'_>, powerups: &[Powerup], slice: u64) -> (Result<(), Flaw>, HashSet<usize>) {
    let size = (grid.width(), grid.height());
    let mut block = vec![u64::MAX; Arena::words_of(|arena| ExactMemory::layout(arena, size))];
    let (mut memory, mut survey) = (
        ExactMemory::layout(&mut Arena::new(&mut block), size),
        ExactSurvey::new(),
    );
    let verdict = loop {
        if let Some(verdict) = survey.run(&grid, powerups, &mut memory, &mut Budget::new(slice)) {
            break verdict;
        }
    };
    let passed = (0..grid.tiles().len()).filter(|tile| memory.regions[*tile] != NEVER);
    (verdict, passed.collect())
}

#[test]
fn bit_rows_agree_with_the_game_on_random_worlds() {
    let mut verdicts = HashMap::new();
    for seed in 0..160 {
        let mut random = Stream::new(seed).random();
        let (width, height) = (
            random.between(5, 13) as usize,
            random.between(5, 10) as usize,
        );
        let density = random.between(8, 30) as u32;
        let mut tiles: Vec<u8> = (0..width * height)
            .map(|_| match random.below(100) {
                0..2 => b'^',
                2..5 => b'A',
                roll if roll < density => b'#',
                _ => b'.',
            })
            .collect();
        // The powerup lies under the start, so every way of playing takes it at once.
        let (x, y) = (1 + random.index(width - 2), 1 + random.index(height - 2));
        tiles[random.index(width * height)] = b'X';
        tiles[y * width + x] = b'S';
        tiles[(y + 1) * width + x] = b'#';
        let gift = match seed % 5 {
            0 => None,
            1 => Some(Gift::new(Talent::Keys, 1.0)),
            2 => Some(Gift::new(
                Talent::Gravity,
                f64::from(random.between(-3, 6) * 100),
            )),
            _ => Some(Gift::new(Talent::Jump, f64::from(random.between(-60, 300)))),
        };
        let (x, y) = (x as u16, y as u16);
        let powerup = gift.map(|gift| Powerup { x, y, gift });
        let grid = Grid::new(width, &tiles);

        let (verdict, passed) = survey(grid, powerup.as_slice(), 1 + seed * seed);
        let (with, without) = (plain(grid, powerup, None), plain(grid, None, Some((x, y))));
        let expected = match () {
            () if powerup.is_some() && without.can_win => Err(Flaw::Needless),
            // A trap beyond the powerup counts, though nobody can pass it by.
            () if powerup.is_some() && without.has_soft_lock => Err(Flaw::SoftLock),
            () if !with.can_win => Err(Flaw::OutOfReach),
            () if with.has_soft_lock => Err(Flaw::SoftLock),
            () => Ok(()),
        };
        assert_eq!(verdict, expected, "seed {seed}");
        if verdict.is_ok() {
            assert_eq!(passed, &with.passed | &without.passed, "seed {seed}");
        }
        *verdicts
            .entry((verdict.err().map(|flaw| flaw as u8), gift.is_some()))
            .or_insert(0) += 1;
    }
    assert_eq!(
        verdicts.len(),
        7,
        "every verdict must be tried: {verdicts:?}"
    );
}
