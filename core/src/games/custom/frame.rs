//! One frame: read the buttons, choose a velocity, move, and see what is touched.

use bytemuck::Zeroable;

use super::keys::Move;
use super::level::{LADDER, Level, RIDING, SLOPE, SOLID, UnitRect, tile};
use super::rules::Controller;
use super::state::{DASH, DOWN, Hero, HeroSettings, JUMP, State, UP};
use super::{MAX_BODY, MAX_SPEED, TILE};
use crate::play::Status;

/// How many tiles a hero may stray past an open edge and live: above the level, and elsewhere.
const SKY: i32 = 40;
const OUTSKIRTS: i32 = 4;

/// A frame being played. Its methods are in `controls`, `motion` and `contact`.
pub(super) struct Frame<'a> {
    pub level: Level<'a>,
    pub rules: &'a Controller,
    pub hero: &'a mut Hero,
    pub settings: &'a HeroSettings,
    pub width: i32,
    pub height: i32,
    /// The moves that the hero has now.
    pub moves: u16,
    /// The clock as it was when the frame began.
    pub clock_before: u16,
}

#[inline(always)]
fn size(rules: &Controller, settings: &HeroSettings) -> [i32; 2] {
    let side = |side, setting| HeroSettings::times(side, setting).clamp(1, MAX_BODY);
    [
        side(rules.size[0], settings.width),
        side(rules.size[1], settings.height),
    ]
}

impl Level<'_> {
    /// The hero's box.
    #[inline(always)]
    pub fn body(&self, state: &State) -> UnitRect {
        let ([width, height], hero) = (size(self.rules, &state.settings), &state.hero);
        UnitRect {
            left: hero.x,
            top: hero.y.saturating_sub(height),
            right: hero.x.saturating_add(width),
            bottom: hero.y,
        }
    }

    /// A hero at rest, with the left side and the feet here.
    fn hero_at(&self, x: i32, y: i32) -> State {
        let mut state = State::zeroed();
        (state.hero.x, state.hero.y, state.settings) = (x, y, self.rules.settings);
        self.settle(&mut state, 0);
        state
    }

    /// A hero who has been playing for so many frames, and may have taken any key or pickup.
    pub fn hero_midway(&self, [x, y]: [i32; 2], velocity: [i32; 2], frames: u32) -> State {
        let mut state = self.hero_at(x, y);
        let hero = &mut state.hero;
        (hero.vx, hero.vy) = (velocity[0], if hero.ground != 0 { 0 } else { velocity[1] });
        hero.clock = (frames % self.rules.cycle as u32) as u16 * self.head.ticks;
        if frames > 0 {
            (hero.taken, hero.unlocked) = (self.head.keys, self.head.pickups);
        }
        state
    }

    /// Finds out what a hero who has been put somewhere stands on, up to `reach` below the feet.
    pub fn settle(&self, state: &mut State, reach: i32) {
        if self.rules.has_gravity != 0
            && state.hero.vy >= 0
            && let Some(mut frame) = self.frame(&mut state.hero, &state.settings)
        {
            let (feet, was_grounded) = (frame.hero.y, frame.hero.ground != 0);
            frame.descend(reach, frame.hero.climbing != 0);
            if frame.hero.ground == 0 {
                frame.hero.y = feet;
                frame.hero.coyote |= self.rules.coyote as u8 * u8::from(was_grounded);
            }
        }
    }

    /// The hero stands in the middle of the start, or as near to that as the walls allow.
    pub(super) fn start(&self) -> State {
        let ([width, height], [column, row]) = (self.rules.size, self.head.start);
        let spare = [TILE - width, TILE - height];
        let middle = if self.rules.has_gravity != 0 {
            0
        } else {
            spare[1] / 2
        };
        let at = |(dx, dy): (i32, i32)| self.hero_at(column * TILE + dx, (row + 1) * TILE - dy);
        let places = [middle, 0, spare[1]].map(|dy| [spare[0] / 2, 0, spare[0]].map(|dx| (dx, dy)));
        let mut states = places.as_flattened().iter().map(|place| at(*place));
        (states.find(|state| self.is_legal(state))).unwrap_or_else(|| at(places[0][0]))
    }

    /// Begins a frame, unless the hero has strayed too far.
    #[inline(always)]
    pub(super) fn frame<'f>(
        &'f self,
        hero: &'f mut Hero,
        settings: &'f HeroSettings,
    ) -> Option<Frame<'f>> {
        let is_near = (-OUTSKIRTS - 1..self.head.columns + OUTSKIRTS).contains(&tile(hero.x))
            && (-SKY..self.head.rows + OUTSKIRTS).contains(&tile(hero.y));
        is_near.then(|| Frame::new(*self, hero, settings))
    }

    /// Whether the hero is near the level, and in no wall.
    pub fn is_legal(&self, state: &State) -> bool {
        let mut hero = state.hero;
        self.frame(&mut hero, &state.settings).is_some_and(|frame| {
            let body = frame.body();
            self.flags_in(&body) & (SOLID | SLOPE) == 0 || frame.obstacle(&body).is_none()
        })
    }

    /// The buttons that can act while these are held.
    #[inline(always)]
    pub(super) fn heeded(&self, buttons: u8) -> u8 {
        let usual = self.rules.buttons as u8;
        let aims = buttons & usual & DASH != 0 && self.rules.dash.aims != 0;
        let climbs = self.head.flags & LADDER != 0;
        usual | if aims || climbs { UP | DOWN } else { 0 }
    }

    /// Plays one frame. It takes no coins.
    pub fn play(&self, state: &mut State, buttons: u8) -> Status {
        let Some(mut frame) = self.frame(&mut state.hero, &state.settings) else {
            return Status::Lost;
        };
        let held = frame.delay(buttons & self.heeded(buttons));
        if self.head.ticks != 0 {
            let next = i32::from(frame.hero.clock) + 1;
            frame.hero.clock = if next < self.rules.cycle {
                next as u16
            } else {
                0
            };
            if frame.stands_on(RIDING) {
                frame.ride();
            }
        }
        let (dx, dy) = frame.control(held);
        frame.travel(dx, dy);
        frame.touch(dx, dy)
    }
}

impl<'a> Frame<'a> {
    #[inline(always)]
    fn new(level: Level<'a>, hero: &'a mut Hero, settings: &'a HeroSettings) -> Self {
        let [width, height] = size(level.rules, settings);
        hero.vx = hero.vx.clamp(-MAX_SPEED, MAX_SPEED);
        hero.vy = hero.vy.clamp(-MAX_SPEED, MAX_SPEED);
        Self {
            level,
            rules: level.rules,
            moves: level.rules.moves | hero.unlocked,
            clock_before: hero.clock,
            hero,
            settings,
            width,
            height,
        }
    }

    #[inline(always)]
    pub fn body(&self) -> UnitRect {
        UnitRect {
            left: self.hero.x,
            top: self.hero.y - self.height,
            right: self.hero.x + self.width,
            bottom: self.hero.y,
        }
    }

    #[inline(always)]
    pub fn can(&self, wanted: Move) -> bool {
        self.moves & wanted.bit() != 0
    }

    #[inline(always)]
    pub fn stands_on(&self, flags: u32) -> bool {
        u32::from(self.hero.ground) & flags != 0
    }

    /// The buttons that act in this frame.
    ///
    /// The jump button counts as unchanged in a frame in which the dash is pressed. So searches
    /// need not try the two together.
    #[inline(always)]
    fn delay(&mut self, mut buttons: u8) -> u8 {
        let (can_dash, hero, rules) = (self.can(Move::Dash), &mut *self.hero, self.rules);
        let [newer, older] = hero.delayed;
        let before = match (rules.input_delay, rules.jump_delay) {
            (0, 0) => hero.last,
            (0, _) => hero.last & DASH | newer,
            _ => newer,
        };
        if buttons & !before & DASH != 0 && can_dash {
            buttons = buttons & !JUMP | before & JUMP;
        }
        let acting;
        (acting, hero.delayed) = match (rules.input_delay, rules.jump_delay) {
            (0, 0) => return buttons,
            (0, _) => (buttons & !JUMP | newer, [buttons & JUMP, 0]),
            (_, 1) => (newer, [buttons, 0]),
            _ => (newer & !JUMP | older, [buttons, newer & JUMP]),
        };
        acting
    }
}
