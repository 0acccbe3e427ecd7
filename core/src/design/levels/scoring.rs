//! The score of a solution: what the game's own code gives it, or a count that `score_by` names.

use core::fmt;

use super::Brief;
use crate::design::ruleset::buttons;
use crate::fail;
use crate::ground::{Budget, Result, mix, unknown_name};
use crate::play::{Buttons, Camera, Course, Field, Form, Input, Scene, Shape, Status};

/// The `score_by` that counts changes to what is drawn.
const THINGS: &str = "things";

/// What earns a point in a frame.
#[derive(Clone, Copy)]
pub(super) enum Scoring {
    /// Whatever [`Game::score`](crate::play::Game::score) says.
    Own,
    /// Pressing this button.
    Presses(Buttons),
    /// This field going up.
    Rises(Field),
    /// Anything but the player moving, appearing or going.
    Things,
}

/// A hash of a scene without its player, whatever the order of its shapes.
struct Backdrop(u64);

impl Scene for Backdrop {
    fn camera(&mut self, _: Camera) {}

    fn shape(&mut self, shape: Shape<'_>) {
        let ([a, b], [c, d]) = match shape.form {
            _ if shape.tag == "player" => return,
            Form::Rect { corner, size } => (corner, size),
            Form::Circle { centre, radius } => (centre, [radius, 0.0]),
            Form::Segment { from, to } => (from, to),
        };
        let numbers = [a, b, c, d].map(|it| u64::from(it.to_bits()));
        let words = shape.tag.bytes().map(u64::from).chain(numbers);
        self.0 = (self.0).wrapping_add(words.fold(0, |hash, word| mix(hash ^ word)));
    }

    fn status(&mut self, _: fmt::Arguments<'_>) {}
}

impl Scoring {
    pub fn read(brief: &Brief<'_>) -> Result<Self> {
        let (game, info, name) = (brief.rules.game, brief.info(), brief.ours("score_by"));
        if name.is_empty() && game.has_score() {
            return Ok(Self::Own);
        } else if name.is_empty() {
            fail!(
                BadValue,
                "`score` is set, but `{}` gives no score; set `score_by` to a button, a field or `{THINGS}`",
                info.about.id
            );
        } else if let Ok(button) = buttons([name].into_iter(), info) {
            return Ok(Self::Presses(button));
        }
        let fields = (0..size_of::<u64>() * info.state_words)
            .filter_map(|at| game.field_at(at).filter(|field| field.offset == at));
        match fields.clone().find(|field| field.name == name) {
            Some(field) => Ok(Self::Rises(field)),
            None if name == THINGS => Ok(Self::Things),
            None => {
                let known = (info.buttons.iter().map(|button| button.name))
                    .chain(fields.filter(|it| !it.setting).map(|field| field.name))
                    .chain([THINGS]);
                Err(unknown_name("button or field", name, known).within("score_by"))
            }
        }
    }

    /// Plays the inputs, in room for two `states`, and adds up their frames' points.
    pub fn total(
        self,
        course: &Course<'_>,
        inputs: &[Input],
        states: &mut [u64],
        budget: &mut Budget,
    ) -> u32 {
        let (game, level, words) = (course.game, course.level, course.game.info().state_words);
        let (state, before) = states[..2 * words].split_at_mut(words);
        let backdrop = |state: &[u64], budget: &mut Budget| {
            let mut backdrop = Backdrop(0);
            game.scene(level, state, &mut backdrop);
            budget.charge((course.size.0 * course.size.1 / 4) as u64);
            backdrop.0
        };
        let (mut runner, mut held, mut drawn, mut total) = (course.start(state), 0, None, 0u32);
        for input in inputs {
            if input.toggles() {
                runner.toggle();
            }
            for _ in 0..input.frames {
                before.copy_from_slice(runner.state());
                let status = runner.step(input.hold);
                let (after, pressed) = (runner.state(), input.hold & !held);
                total = total.saturating_add(match self {
                    Self::Own => game.score(level, before, after, input.hold),
                    Self::Presses(button) => u32::from(pressed & button != 0),
                    Self::Rises(field) => u32::from(field.get(after) > field.get(before)),
                    Self::Things => {
                        let was = drawn.unwrap_or_else(|| backdrop(before, budget));
                        u32::from(*drawn.insert(backdrop(after, budget)) != was)
                    }
                });
                budget.charge(2);
                held = input.hold;
                if status != Status::Playing {
                    return total;
                }
            }
        }
        total
    }
}
