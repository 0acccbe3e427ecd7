//! Playing a whole wave at once, a leg to each vector lane. A player who is too large or too fast for
//! that is left to `physics`, which gives the same result.

mod frame;
mod number;

use core::num::Wrapping;

use self::frame::{Controls, LONGEST, Players, Squares, is_moderate};
use self::number::{Flag, Number, flag, number};
use super::level::Level;
use super::physics::{ELASTICITY, JUMP_SPEED};
use super::{
    JUMP, LEFT, PIXEL, Platformer, RIGHT, STATE_WORDS, State, biased, coarse_key, key, unkey,
};
use crate::ground::{LANES, Lanes, each, widest};
use crate::play::{Status, Wave, WaveContext, chord};

/// Fewer legs than this are quicker one by one.
const FEWEST: usize = 4;
const HAS_VECTORS: bool = cfg!(any(
    target_feature = "sse2",
    target_feature = "neon",
    target_feature = "simd128"
));

pub(super) fn play(wave: &mut Wave, wave_context: &mut WaveContext<'_, '_>) {
    let level = Level::of(wave_context.level());
    let mut played = [0; LANES];
    if HAS_VECTORS && wave.count >= FEWEST && level.right.max(level.bottom) <= LONGEST {
        // Idle lanes are played too, and the block may never have been written there.
        wave_context.keys[wave.count..LANES].fill(0);
        played = widest(
            #[inline(always)]
            || play_together(&level, wave, wave_context),
        );
    }
    if played[..wave.count].iter().fold(!0, |all, one| all & one) == 0 {
        for lane in (0..wave.count).filter(|lane| played[*lane] == 0) {
            wave.play(lane, &Platformer, wave_context);
        }
    }
    // No processor has lanes for such settings, and a frame alone takes about three times as long.
    let is_alone = [0, STATE_WORDS].map(|at| {
        let settings = State::of(&wave_context.states[at..]);
        !is_moderate(settings)
            || i32::from(settings.width.max(settings.height)) > 3 * super::TILE / 2
    });
    wave.extra_work = 0;
    if is_alone != [false; 2] {
        let alone = (0..wave.count).filter(|lane| is_alone[usize::from(wave.on[*lane])]);
        wave.extra_work = alone.map(|lane| 2 * u64::from(wave.frames[lane])).sum();
    }
}

/// Plays the lanes that it can, and says which.
#[inline(always)]
fn play_together(
    level: &Level<'_>,
    wave: &mut Wave,
    wave_context: &mut WaveContext<'_, '_>,
) -> Lanes<Flag> {
    let settings = [0, STATE_WORDS].map(|at| State::of(&wave_context.states[at..]));
    let (controls, moderate) = (Controls::of(wave, settings), settings.map(is_moderate));
    let (keys, count) = (&wave_context.keys[..LANES], wave.count as u16);
    let from_x = each(|lane| number(unkey(keys[lane]).0));
    let from_y = each(|lane| number(unkey(keys[lane]).1));
    let fits = each(|lane| {
        let is_moderate = if wave.on[lane] {
            moderate[1]
        } else {
            moderate[0]
        };
        flag(is_moderate) & flag((lane as u16) < count)
    });
    let mut players = Players {
        x: from_x,
        y: from_y,
        vx: each(|lane| Wrapping(unkey(keys[lane]).2)),
        vy: each(|lane| Wrapping(unkey(keys[lane]).3)),
        on_floor: each(|lane| flag(unkey(keys[lane]).4 != 0)),
        fits,
        playing: fits,
        ..Players::default()
    };
    let mut squares = Squares::default();
    players.look_for_walls(level, &controls, &mut squares);
    for frame in 0..wave.reaction_frames {
        players.aim(level, &controls, &mut squares);
        squares.load(level);
        players.go(level, &controls, &mut squares);
        wave_context.watch(wave, frame + 1, &squares.corner, &squares.covered);
    }

    for lane in 0..LANES {
        let distance = |by: Number| u32::from(by.0.unsigned_abs());
        let (dx, dy) = (
            players.x[lane] - from_x[lane],
            players.y[lane] - from_y[lane],
        );
        wave.pixels[lane] = chord(distance(dx), distance(dy)) / PIXEL as u32;
        wave.frames[lane] = players.frames[lane];
        wave.heeded[lane] = LEFT | RIGHT | (players.could_jump[lane] & JUMP);
        let unless = |used: Flag, field: u32| if used == 0 { field } else { 0 };
        wave.ignored[lane] = unless(players.could_jump[lane] & controls.jumps[lane], JUMP_SPEED)
            | unless(players.stopped[lane], ELASTICITY);
        wave.status[lane] = match (players.playing[lane], players.won[lane]) {
            (0, 0) => Status::Lost,
            (0, _) => Status::Won,
            _ => Status::Playing,
        };
    }
    let (keys, grain) = (&mut wave_context.keys[..LANES], wave.grain);
    for (lane, place) in keys.iter_mut().enumerate() {
        let [x, y] = [players.x[lane], players.y[lane]].map(|at| u32::from(at.0 as u16));
        let (vx, vy) = (players.vx[lane].0, players.vy[lane].0);
        let on_floor = players.on_floor[lane] as u8 & 1;
        let end = key(x, y, biased(vx), biased(vy), on_floor);
        *place = if players.fits[lane] == 0 { *place } else { end };
        wave.coarse_keys[lane] = coarse_key(x, y, vx, vy, on_floor, grain);
    }
    players.fits
}
