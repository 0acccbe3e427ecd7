//! Flights from a ledge: short scripts of inputs, played on the game's own step.

use heapless::Vec;

use crate::design::levels::Brief;
use crate::design::levels::traits::HeroMoves;
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Random};
use crate::play::{Body, Buttons, Input, Status};

/// Where a flight starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Brink {
    /// The last column of the ledge, and the row of the hero's feet.
    pub column: i32,
    pub row: i32,
    /// 1 to the right, or -1.
    pub way: i32,
    /// 1 on a floor, or -1 on a ceiling.
    pub down: i32,
}

impl Brink {
    /// How many columns past the ledge's last one a column is.
    pub fn ahead(&self, column: i32) -> i32 {
        (column - self.column) * self.way
    }

    pub fn column_at(&self, ahead: i32) -> i32 {
        self.column + ahead * self.way
    }
}

/// What a script may use, and what it should.
#[derive(Clone, Copy, Default)]
pub(super) struct Means {
    pub banned: Buttons,
    pub wanted: Buttons,
    pub toggles: bool,
    /// Whether the hero runs off the ledge as late as can be.
    pub is_daring: bool,
    /// Whether the hero starts just over a spring. Many throw higher if a button is held already.
    pub is_sprung: bool,
}

pub(super) struct Script {
    /// How far past the ledge's end the hero's middle is when the legs begin, in eighths of a tile.
    /// With `None` they begin at once.
    takeoff: Option<i32>,
    /// The last is held until the flight ends.
    legs: Vec<Input, 4>,
}

impl Script {
    pub fn draw(
        brief: &Brief<'_>,
        (hero, way): (&HeroMoves, i32),
        means: Means,
        random: &mut Random,
    ) -> Self {
        let holds = (brief.info().holds.iter().copied()).zip(hero.moves);
        let holds =
            holds.filter(|(hold, (dx, _))| hold & means.banned == 0 && i32::from(*dx) * way >= 0);
        let count = match means.wanted != 0 || means.toggles || means.is_daring || means.is_sprung {
            true => random.between(1, 4).max(1 + i32::from(random.percent(70))),
            false => random.between(1, 2),
        };
        let special = if count > 1 {
            random.between(1, count - 1)
        } else {
            0
        };
        let mut legs = Vec::new();
        for leg in 0..count {
            let (rises, advances) = (
                random.percent(if leg == 0 { 90 } else { 50 }),
                random.percent(80),
            );
            // Of the holds that suit the leg best, any one.
            let suits = |(hold, (dx, dy)): (Buttons, (i8, i8))| {
                4 * u32::from((hold & means.wanted != 0) == (leg == special))
                    + 2 * u32::from(!rises || dy < 0)
                    + u32::from(!advances || dx != 0)
            };
            let best = holds.clone().max_by_key(|it| (suits(*it), random.bits()));
            let frames = brief
                .coarse
                .reaction_frames
                .max(brief.info().frame_rate / 10)
                << u32::from(means.is_sprung && leg == 0);
            let toggles = means.toggles
                && (random.percent(35)
                    || leg == special && legs.iter().all(|it: &Input| !it.toggles()));
            let input = Input::new(
                best.map_or(0, |it| it.0),
                toggles,
                frames * random.between(2, 7) as u32 / 2,
            );
            let _ = legs.push(input);
        }
        let takeoff = match means.is_daring {
            true => random.between(-6, 10),
            false => random.between(-10, 0),
        };
        Self {
            takeoff: (!means.is_sprung).then_some(takeoff),
            legs,
        }
    }

    pub fn legs(&self) -> i32 {
        self.legs.len() as i32
    }
}

/// One frame of a flight.
pub(super) struct ScriptFrame {
    pub frame: u32,
    pub before: Body,
    pub body: Body,
    /// Whether the mechanic is on.
    pub is_switched: bool,
}

impl ScriptFrame {
    /// The tile on which the hero would have landed in this frame, had there been ground, and
    /// which way down is there.
    pub fn landing(&self, tile: i32) -> Option<((i32, i32), i32)> {
        let column = (self.body.x + self.body.width / 2).div_euclid(tile);
        let [feet, last_feet] =
            [self.body, self.before].map(|it| (it.y + it.height - 1).div_euclid(tile));
        let [head, last_head] = [self.body, self.before].map(|it| it.y.div_euclid(tile));
        if feet > last_feet {
            Some(((column, last_feet), 1))
        } else {
            (head < last_head).then_some(((column, last_head), -1))
        }
    }
}

/// Walks the hero of the loaded level to the brink and plays a script, with `watch` told of each
/// frame. With a `landing`, lets go of everything after that frame and gives where the hero rests.
pub(super) fn fly(
    (brief, hero): (&Brief<'_>, &HeroMoves),
    (brink, script): (&Brink, &Script),
    landing: Option<u32>,
    (bench, budget): (&mut Workbench<'_>, &mut Budget),
    watch: &mut dyn FnMut(&ScriptFrame),
) -> Option<Body> {
    let (tile, second) = (brief.info().tile_units, brief.info().frame_rate);
    let (course, state, _) = bench.course(brief.rules);
    let mut runner = course.start(state);
    if brink.down < 0 {
        runner.toggle();
    }
    let end = (2 * brink.column + 1 + brink.way) * tile / 2 * brink.way
        + script.takeoff.unwrap_or(0) * tile / 8;
    let walk = hero.walks[usize::from(brink.way > 0)];
    let settling = script.takeoff.map_or(0, |_| second / 8 + 1);
    let (mut body, mut level_frames, mut has_flown) = (runner.body(), 0, script.takeoff.is_none());
    // The leg in hand, from 1, and the frame at which it ends.
    let (mut leg, mut leg_end) = (0, second + settling);
    // In a discrete game, watching a frame costs as much as playing it.
    let work = brief.lone_frame_work() << u32::from(brief.info().discrete);
    let last = landing.map_or(4 * second, |frame| frame + second / 2);
    for frame in 1..=last {
        let is_at_end =
            frame > settling && ((body.x + body.width / 2) * brink.way >= end || has_flown);
        let is_let_go = landing.is_some_and(|landing| frame > landing);
        if leg < script.legs.len() && (frame > leg_end || leg == 0 && is_at_end) && !is_let_go {
            let input = script.legs[leg];
            (leg, leg_end) = (leg + 1, frame + input.frames - 1);
            if input.toggles() {
                runner.toggle();
            }
        }
        // A bouncing hero would never rest.
        if is_let_go && runner.switch().on && !hero.inverts && level_frames == 0 && hero.bounces {
            runner.toggle();
        }
        let hold = match leg {
            _ if is_let_go || frame <= settling => 0,
            0 => walk,
            _ => script.legs[leg - 1].hold,
        };
        budget.charge(work);
        if runner.step(hold) != Status::Playing {
            return None;
        }
        let before = core::mem::replace(&mut body, runner.body());
        // A mechanic can send the body anywhere.
        if [body.x, body.y, body.width, body.height]
            .iter()
            .any(|it| it.unsigned_abs() >= 1 << 28)
        {
            return None;
        }
        level_frames = if body.y == before.y {
            level_frames + 1
        } else {
            0
        };
        if frame > settling {
            has_flown |= level_frames == 0;
            let is_switched = runner.switch().on;
            watch(&ScriptFrame {
                frame,
                before,
                body,
                is_switched,
            });
        }
        let is_over = match landing {
            Some(_) => is_let_go && body == before,
            None => leg == script.legs.len() && frame > leg_end,
        };
        if is_over && level_frames > second / 5 {
            break;
        }
    }
    (level_frames > 0).then_some(body)
}

/// How many rows above and below a brink an [`Envelope`] tells apart.
const ROWS: i32 = 24;

/// For each row, the furthest ahead of a brink that the hero has been with feet in it.
#[derive(Clone, Copy)]
pub(super) struct Envelope([i8; 2 * ROWS as usize]);

impl Envelope {
    pub const EMPTY: Self = Self([i8::MIN; 2 * ROWS as usize]);

    fn index(brink: &Brink, row: i32) -> usize {
        (row - brink.row + ROWS).clamp(0, 2 * ROWS - 1) as usize
    }

    pub fn add(&mut self, brink: &Brink, body: Body, tile: i32) {
        let front = body.x + if brink.way > 0 { body.width - 1 } else { 0 };
        let ahead = brink.ahead(front.div_euclid(tile)).clamp(-99, 99) as i8;
        let row = &mut self.0[Self::index(brink, (body.y + body.height - 1).div_euclid(tile))];
        *row = ahead.max(*row);
    }

    /// The rows over the brink that the feet have got to.
    pub fn height(&self) -> i32 {
        (self.0.iter().position(|ahead| *ahead != i8::MIN)).map_or(0, |index| ROWS - index as i32)
    }

    /// The furthest, in this row or any higher one.
    pub fn at_or_above(&self, brink: &Brink, row: i32) -> i32 {
        self.0[..=Self::index(brink, row)]
            .iter()
            .fold(i8::MIN, |a, b| a.max(*b))
            .into()
    }

    /// The furthest, in this row or any lower one.
    pub fn at_or_below(&self, brink: &Brink, row: i32) -> i32 {
        self.0[Self::index(brink, row)..]
            .iter()
            .fold(i8::MIN, |a, b| a.max(*b))
            .into()
    }
}
