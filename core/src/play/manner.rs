//! Whether a proof looks like a person's play, and making it so.
//!
//! A search for the fewest actions keeps jump held along flat ground, since letting go is one more
//! action, and walks to and fro if that happens to line up a jump.

use heapless::Deque;

use super::{Body, Buttons, Course, Input, Inputs, Status, View};
use crate::ground::Budget;

/// A fall in the game's hint of this many pixels, with no move to explain it, is a thing collected.
const COLLECTED: u32 = 100;
/// How many of the last tiles that were stood on are remembered.
const FOOTPRINTS: usize = 24;

/// Frames of a proof that get the player nowhere that something plainer would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Idling {
    /// The frames before it, and before its end.
    pub from: u32,
    pub to: u32,
    /// What could be held instead, and for how many frames.
    hold: Buttons,
    frames: u32,
}

/// Where a hop began.
#[derive(Clone, Copy)]
struct Takeoff {
    frame: u32,
    body: Body,
}

#[derive(Clone, Copy)]
struct Footprint {
    frame: u32,
    place: (i32, i32),
    hint: u32,
    /// Whether the player has been well away from it since.
    is_left: bool,
}

/// The first hop along flat ground, or walk there and back, that starts at frame `after` or later.
/// No walk may use a `banned` button. `memory` holds four states.
pub(crate) fn idling(
    course: &Course<'_>,
    inputs: &[Input],
    (after, banned): (u32, Buttons),
    memory: &mut [u64],
    budget: &mut Budget,
) -> Option<Idling> {
    let (game, info, level) = (course.game, course.game.info(), course.level);
    let mut states = memory.chunks_exact_mut(info.state_words);
    let [state, before, launch, trial] = [(); 4].map(|()| states.next().unwrap_or_default());
    let (tile, is_side) = (info.tile_units, info.view == View::Side);
    let mut runner = course.start(state);
    let (mut frame, mut body, mut rises, mut level_frames) = (0, runner.body(), false, 0);
    let (mut takeoff, mut footprints) = (None::<Takeoff>, Deque::<Footprint, FOOTPRINTS>::new());
    let stands = |state: &[u64], trial: &mut [u64], y: i32, budget: &mut Budget| {
        trial.copy_from_slice(state);
        let (_, frames) = game.advance(level, trial, 0, info.frame_rate.div_ceil(15));
        budget.charge(frames.into());
        game.body(level, trial).y == y
    };
    for input in inputs {
        if input.toggles() {
            runner.toggle();
            takeoff = None;
        }
        budget.charge(2 * u64::from(input.frames));
        for _ in 0..input.frames {
            before.copy_from_slice(runner.state());
            if runner.step(input.hold) != Status::Playing {
                return None;
            }
            let last = core::mem::replace(&mut body, runner.body());
            frame += 1;
            let rose = core::mem::replace(&mut rises, body.y < last.y);
            if is_side && rises && !rose && frame > after && stands(before, trial, last.y, budget) {
                launch.copy_from_slice(before);
                takeoff = Some(Takeoff {
                    frame: frame - 1,
                    body: last,
                });
            }
            if let Some(hop) = takeoff.take_if(|hop| body.y >= hop.body.y)
                && body.y == hop.body.y
                && stands(runner.state(), trial, body.y, budget)
                && let Some((hold, frames)) = walk(
                    course,
                    (launch, trial),
                    runner.state(),
                    (frame - hop.frame, banned),
                    budget,
                )
            {
                let (from, to) = (hop.frame, frame);
                return Some(Idling {
                    from,
                    to,
                    hold,
                    frames,
                });
            }

            level_frames = if body.y == last.y {
                level_frames + 1
            } else {
                0
            };
            let place = (body.x, if is_side { 0 } else { body.y });
            let apart =
                |other: (i32, i32)| place.0.abs_diff(other.0).max(place.1.abs_diff(other.1));
            let is_walking = !is_side || level_frames * 10 >= info.frame_rate;
            for print in footprints.iter_mut() {
                let place = (print.place.0, if is_side { 0 } else { print.place.1 });
                print.is_left |= apart(place) >= 2 * tile as u32;
                if print.is_left
                    && is_walking
                    && apart(place) <= tile as u32 / 4
                    && (!is_side || print.place.1 == body.y)
                    && print.hint.abs_diff(game.hint(level, runner.state())) < COLLECTED
                {
                    let (from, to) = (print.frame, frame);
                    return Some(Idling {
                        from,
                        to,
                        hold: 0,
                        frames: 0,
                    });
                }
            }
            let is_new = |print: &Footprint| {
                print
                    .place
                    .0
                    .abs_diff(body.x)
                    .max(print.place.1.abs_diff(body.y))
                    >= tile as u32 / 2
            };
            if is_walking && frame >= after && footprints.back().is_none_or(is_new) {
                if footprints.is_full() {
                    footprints.pop_front();
                }
                let _ = footprints.push_back(Footprint {
                    frame,
                    place: (body.x, body.y),
                    hint: game.hint(level, runner.state()),
                    is_left: false,
                });
            }
        }
    }
    None
}

/// The one button that walks from `launch` to where a hop of so many frames
/// `landed`, and misses nothing on the way; and the frames that it takes.
fn walk(
    course: &Course<'_>,
    (launch, trial): (&[u64], &mut [u64]),
    landed: &[u64],
    (frames, banned): (u32, Buttons),
    budget: &mut Budget,
) -> Option<(Buttons, u32)> {
    let (game, level) = (course.game, course.level);
    let (from, to) = (game.body(level, launch), game.body(level, landed));
    let is_on_the_spot = from.x.abs_diff(to.x) < game.info().tile_units as u32 / 4;
    let mut walks = |hold: Buttons| {
        trial.copy_from_slice(launch);
        for frame in 1..=3 * frames {
            budget.charge(1);
            let (status, body) = (game.step(level, trial, hold), game.body(level, trial));
            let has_arrived = match is_on_the_spot {
                true => frame == frames,
                false => (body.x - to.x).signum() != (from.x - to.x).signum(),
            };
            if status != Status::Playing || body.y != from.y {
                return None;
            } else if has_arrived {
                let misses =
                    game.hint(level, trial) >= game.hint(level, landed).saturating_add(COLLECTED);
                return (!misses).then_some((hold, frame));
            }
        }
        None
    };
    let holds = game.info().holds.iter().copied();
    match is_on_the_spot {
        true => walks(0),
        false => holds
            .filter(|hold| hold.count_ones() == 1 && hold & banned == 0)
            .find_map(walks),
    }
}

/// Mends a winning proof's idling wherever it then still wins, and is no quicker than a person.
#[derive(Clone, Copy, Default)]
pub(crate) struct Smoothing {
    /// The frames of the proof that have been dealt with.
    done: u32,
    banned: Buttons,
    /// The idling in hand, and the ways of replacing it that have been tried.
    idling: Option<(Idling, u32)>,
}

/// The changes that are tried to the length of what replaces idling.
const STRETCHES: [i32; 7] = [0, -1, 1, -2, 2, -3, 3];

impl Smoothing {
    /// For a proof that does without some buttons.
    pub fn without(banned: Buttons) -> Self {
        Self {
            banned,
            ..Self::default()
        }
    }

    /// Says whether it is done. `trial` is for working in, and `memory` holds four states.
    pub fn run(
        &mut self,
        (course, reaction_frames): (&Course<'_>, u32),
        (proof, trial): (&mut Inputs<'_>, &mut Inputs<'_>),
        memory: &mut [u64],
        budget: &mut Budget,
    ) -> bool {
        while !budget.is_spent() {
            let Some((found, tries)) = self.idling else {
                match idling(
                    course,
                    proof.get(),
                    (self.done, self.banned),
                    memory,
                    budget,
                ) {
                    Some(found) => self.idling = Some((found, 0)),
                    None => return true,
                }
                continue;
            };
            let Some(stretch) = STRETCHES.get(tries as usize) else {
                (self.done, self.idling) = (found.from + 1, None);
                continue;
            };
            self.idling = Some((found, tries + 1));
            budget.charge(1);
            let frames = found.frames.saturating_add_signed(*stretch);
            if splice(
                proof.get(),
                Idling { frames, ..found },
                reaction_frames,
                trial,
            )
            .is_none()
            {
                continue;
            }
            // The end may come a little later than it did.
            if let Some(last) = trial.get_mut().last_mut() {
                last.frames += course.game.info().frame_rate;
            }
            let state = &mut memory[..course.game.info().state_words];
            let ending = course.replay(state, trial.get().iter().copied(), budget);
            while trial.get().len() > ending.input + 1 {
                trial.pop();
            }
            if ending.status == Status::Won && !trial.is_hasty(reaction_frames) {
                trial.get_mut()[ending.input].frames = ending.frames;
                proof.set(trial.get());
                (self.done, self.idling) = (found.from + frames.max(1), None);
            }
        }
        false
    }
}

/// Writes `inputs` with the idling replaced. What is left of an input that it begins in goes too,
/// if that is too brief to stand alone. `None` if there is no room, or a toggle would be lost.
fn splice(
    inputs: &[Input],
    idling: Idling,
    reaction_frames: u32,
    out: &mut Inputs<'_>,
) -> Option<()> {
    out.clear();
    let mut push = |input: Input| match out.get_mut().last_mut() {
        _ if input.frames == 0 => (!input.toggles()).then_some(()),
        Some(last) if last.hold == input.hold && !input.toggles() => {
            last.frames += input.frames;
            Some(())
        }
        _ => out.push(input).then_some(()),
    };
    let mut start = 0;
    for input in inputs {
        let end = start + input.frames;
        let (lead, rest) = (
            idling.from.saturating_sub(start),
            end.saturating_sub(idling.to),
        );
        if end <= idling.from || start >= idling.to {
            push(*input)?;
        } else if start <= idling.from {
            let kept = if lead >= reaction_frames || idling.frames == 0 {
                lead
            } else {
                0
            };
            push(Input::new(input.hold, input.toggles() && kept > 0, kept))?;
            push(Input::new(
                idling.hold,
                input.toggles() && kept == 0,
                lead - kept + idling.frames,
            ))?;
            push(Input::new(input.hold, false, rest))?;
        } else {
            push(Input::new(input.hold, input.toggles(), rest))?;
        }
        start = end;
    }
    Some(())
}
