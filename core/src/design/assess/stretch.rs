//! A proof from one rest to the next, played by someone whose timing is off.
//!
//! Seen from the side, a rest is a landing. A stretch is passed by landing where one can walk to the
//! proof's landing. Seen from above, a rest is any change of input at which it is safe to let go.
//! A stretch then runs on through the next input, and is passed by staying alive.

use crate::ground::Budget;
use crate::play::{Body, Buttons, Course, Input, Runner, Status, Switch, View};

/// A hint that is this many pixels worse, in the same place, means that something was missed.
const MISSED_PX: u32 = 100;

/// A time in a proof: so many frames into an input.
#[derive(Clone, Copy, Default)]
pub(super) struct ProofTime {
    pub input: usize,
    frames: u32,
}

/// A level, its proof, and the states in which a stretch is played.
pub(super) struct Rehearsal<'a> {
    pub course: Course<'a>,
    pub proof: &'a [Input],
    /// The proof's state at the start of the stretch.
    pub origin: &'a mut [u64],
    pub state: &'a mut [u64],
    pub probe: &'a mut [u64],
}

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    from: ProofTime,
    switch: Switch,
    /// The end of its last input.
    to: ProofTime,
    /// Where the next one starts, unless this one wins.
    next: Option<ProofTime>,
    /// The proof's body and hint at the end.
    goal: (Body, u32),
    /// If it leaves the ground at once, the walk of no frames that is put first. Nobody takes off
    /// from the very spot, so that walk has an error too.
    run_up: Option<Buttons>,
    /// What walks the other way, for a first input that is shortened to less than nothing.
    back: Option<Buttons>,
}

/// The frames in a share of a second.
fn frames(course: &Course<'_>, per_second: u32) -> u32 {
    course.game.info().frame_rate.div_ceil(per_second)
}

/// Whether the player can let go here: they live, and from the side they keep their height.
fn is_rest(course: &Course<'_>, state: &[u64], probe: &mut [u64], budget: &mut Budget) -> bool {
    let (game, level) = (course.game, course.level);
    let height = game.body(level, state).y;
    probe.copy_from_slice(state);
    (0..frames(course, 4)).all(|_| {
        budget.charge(1);
        game.step(level, probe, 0) == Status::Playing
            && (game.info().view != View::Side || game.body(level, probe).y == height)
    })
}

/// The holds of one button.
fn plain_holds<'a>(course: &Course<'a>) -> impl Iterator<Item = Buttons> + use<'a> {
    let holds = course.game.info().holds.iter().copied();
    holds.filter(|hold| hold.count_ones() == 1)
}

fn hold(runner: &mut Runner<'_, '_>, input: Input, budget: &mut Budget) {
    runner.play([input], budget, |_, _| {});
}

impl Rehearsal<'_> {
    /// What is left of the proof's input at a moment.
    fn rest_of(&self, at: ProofTime) -> Input {
        let input = self.proof[at.input];
        Input::new(
            input.hold,
            input.toggles() && at.frames == 0,
            input.frames - at.frames,
        )
    }

    /// Where an input takes the body from the origin.
    fn body_after(&mut self, input: Input, switch: Switch, budget: &mut Budget) -> Body {
        self.state.copy_from_slice(self.origin);
        let mut runner = self.course.resume(self.state, switch, Status::Playing);
        hold(&mut runner, input, budget);
        runner.body()
    }

    /// The stretch that starts at the origin, which the proof is in at this moment.
    pub fn stretch(&mut self, from: ProofTime, switch: Switch, budget: &mut Budget) -> Stretch {
        let (course, is_side) = (self.course, self.course.game.info().view == View::Side);
        let start = course.game.body(course.level, self.origin);
        self.state.copy_from_slice(self.origin);
        let mut runner = course.resume(self.state, switch, Status::Playing);
        let (mut to, mut next, mut height) = (from, None, start.y);
        loop {
            let input = self.proof[to.input];
            if input.toggles() && to.frames == 0 {
                runner.toggle();
            }
            budget.charge(1);
            to.frames += u32::from(to.frames < input.frames);
            let is_over = runner.step(input.hold) != Status::Playing;
            let has_moved = core::mem::replace(&mut height, runner.body().y) != height;
            let ends_input = to.frames == input.frames;
            let after = match ends_input {
                true => ProofTime {
                    input: to.input + 1,
                    frames: 0,
                },
                false => to,
            };
            if is_over || after.input == self.proof.len() || (ends_input && next.is_some()) {
                break;
            }
            let may_rest = if is_side { has_moved } else { ends_input };
            if may_rest && is_rest(&course, runner.state(), self.probe, budget) {
                next = Some(after);
                if is_side {
                    break;
                }
            }
            to = after;
        }
        let goal = (
            runner.body(),
            course.game.hint(course.level, runner.state()),
        );
        let mut stretch = Stretch {
            from,
            switch,
            to,
            next,
            goal,
            run_up: None,
            back: None,
        };
        if is_side && is_rest(&course, self.origin, self.probe, budget) {
            let brief = frames(&course, 15);
            let mut after =
                |hold, toggles| self.body_after(Input::new(hold, toggles, brief), switch, budget);
            let (still, onward) = (after(0, false).x, if goal.0.x < start.x { -1 } else { 1 });
            let [ahead, back] = [onward, -onward].map(|way: i32| {
                plain_holds(&course).find(|hold| {
                    let body = after(*hold, false);
                    body.y == start.y && body.x.cmp(&still) == way.cmp(&0)
                })
            });
            let mut first = self.rest_of(from);
            first.frames = first.frames.min(brief);
            let takes_off = self.body_after(first, switch, budget).y != start.y;
            (stretch.run_up, stretch.back) = (takes_off.then(|| ahead.unwrap_or(0)), back);
        }
        stretch
    }

    /// Moves the origin on to the next stretch, and gives that, if there is one.
    pub fn after(&mut self, stretch: &Stretch, budget: &mut Budget) -> Option<Stretch> {
        let (next, mut at, mut switch) = (stretch.next?, stretch.from, stretch.switch);
        while (at.input, at.frames) < (next.input, next.frames) {
            let mut input = self.rest_of(at);
            if at.input == next.input {
                input.frames = next.frames - at.frames;
            }
            let mut runner = self.course.resume(self.origin, switch, Status::Playing);
            hold(&mut runner, input, budget);
            (at, switch) = (
                ProofTime {
                    input: at.input + 1,
                    frames: 0,
                },
                runner.switch(),
            );
        }
        Some(self.stretch(next, switch, budget))
    }

    /// The input of a stretch that comes before its change with this index.
    fn input(&self, stretch: &Stretch, change: usize) -> Input {
        let Stretch {
            from, to, run_up, ..
        } = *stretch;
        let index = match (run_up, change) {
            (Some(hold), 0) => return Input::new(hold, false, 0),
            _ => from.input + change - usize::from(run_up.is_some()),
        };
        let frames = if index == from.input { from.frames } else { 0 };
        let mut input = self.rest_of(ProofTime {
            input: index,
            frames,
        });
        if index == to.input {
            input.frames = to.frames - frames;
        }
        input
    }

    /// Plays a stretch up to so many changes, each as many frames late as `lateness` says.
    pub fn play(
        &mut self,
        (stretch, changes): (&Stretch, usize),
        lateness: &mut dyn FnMut(usize) -> i32,
        budget: &mut Budget,
    ) -> (Switch, Status) {
        let (mut switch, mut status) = (stretch.switch, Status::Playing);
        self.state.copy_from_slice(self.origin);
        for change in 0..changes {
            let mut input = self.input(stretch, change);
            let frames = input.frames as i32 + lateness(change);
            (input.hold, input.frames) = match stretch.back.filter(|_| change == 0) {
                Some(back) if frames < 0 => (back, frames.unsigned_abs()),
                _ => (input.hold, frames.max(i32::from(change > 0)) as u32),
            };
            let mut runner = self.course.resume(self.state, switch, status);
            hold(&mut runner, input, budget);
            (switch, status) = (runner.switch(), runner.status());
        }
        (switch, status)
    }

    /// Whether a stretch is passed with each change as many frames late as `lateness` says.
    pub fn passes(
        &mut self,
        stretch: &Stretch,
        lateness: &mut dyn FnMut(usize) -> i32,
        budget: &mut Budget,
    ) -> bool {
        let (course, last) = (self.course, self.input(stretch, stretch.changes()));
        let (switch, status) = self.play((stretch, stretch.changes()), lateness, budget);
        let mut runner = course.resume(self.state, switch, status);
        if course.game.info().view != View::Side {
            hold(&mut runner, last, budget);
            return runner.status() != Status::Lost;
        } else if last.toggles() {
            runner.toggle();
        }
        let mut height = runner.body().y;
        for frame in 1..=last.frames + frames(&course, 1) {
            budget.charge(1);
            if runner.step(last.hold) != Status::Playing {
                break;
            }
            let has_moved = core::mem::replace(&mut height, runner.body().y) != height;
            if (has_moved || frame == last.frames)
                && is_rest(&course, runner.state(), self.probe, budget)
                && stretch.is_a_walk_away(&course, (runner.state(), self.probe), budget)
            {
                return true;
            }
        }
        runner.status() == Status::Won
    }
}

impl Stretch {
    /// How often the player must change what they hold.
    pub fn changes(&self) -> usize {
        self.to.input - self.from.input + usize::from(self.run_up.is_some())
    }

    /// The index in the proof of the input that a change begins.
    pub fn input_after(&self, change: usize) -> usize {
        self.from.input + change + usize::from(self.run_up.is_none())
    }

    /// Whether one button takes the player from a rest to the stretch's end, with nothing missed.
    fn is_a_walk_away(
        &self,
        course: &Course<'_>,
        (state, probe): (&[u64], &mut [u64]),
        budget: &mut Budget,
    ) -> bool {
        let (game, level, (goal, hint)) = (course.game, course.level, self.goal);
        let gap = |state: &[u64]| {
            let body = game.body(level, state);
            body.x
                .abs_diff(goal.x)
                .saturating_add(body.y.abs_diff(goal.y))
        };
        let has_arrived = |state: &[u64]| {
            self.next.is_some()
                && gap(state) <= game.info().tile_units as u32 / 2
                && game.hint(level, state) < hint.saturating_add(MISSED_PX)
        };
        let walks = |hold: Buttons| {
            probe.copy_from_slice(state);
            let (mut least, mut stalled) = (gap(state), 0);
            for _ in 0..2 * frames(course, 1) {
                budget.charge(1);
                match game.step(level, probe, hold) {
                    Status::Playing if has_arrived(probe) => return true,
                    Status::Playing if gap(probe) < least => (least, stalled) = (gap(probe), 0),
                    Status::Playing if stalled < frames(course, 4) => stalled += 1,
                    status => return status == Status::Won,
                }
            }
            false
        };
        has_arrived(state) || plain_holds(course).any(walks)
    }
}
