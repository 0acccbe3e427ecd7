//! Comparing a game's step with states that were recorded somewhere else, such as a real engine.

use core::fmt::{self, Display};

use super::{Course, Field, FieldKind, Game, GameInfo, Input, Status, Switch};
use crate::ground::{Arena, Shown};

/// The first place in which two states differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The place of the field, or else of the byte, in the state.
    pub offset: usize,
    /// The field, if one covers that place.
    pub field: Option<Field>,
    /// What each state stores there.
    pub values: [f64; 2],
}

impl Difference {
    /// Compares two states in order of place. Floats within `tolerance` count as equal, unless
    /// that is 0: then they must have the same bits.
    pub(crate) fn between(game: &dyn Game, states: [&[u64]; 2], tolerance: f64) -> Option<Self> {
        let bytes: [&[u8]; 2] = states.map(bytemuck::cast_slice);
        let differing =
            (0..8 * game.info().state_words).filter(|at| bytes[0][*at] != bytes[1][*at]);
        let mut differences = differing.map(|at| match game.field_at(at) {
            Some(field) => Self {
                offset: field.offset,
                field: Some(field),
                values: states.map(|state| field.get(state)),
            },
            None => Self {
                offset: at,
                field: None,
                values: bytes.map(|bytes| bytes[at].into()),
            },
        });
        differences.find(|found| {
            let is_float = found.field.is_some_and(|field| !field.kind.is_whole());
            !(is_float && tolerance > 0.0 && (found.values[0] - found.values[1]).abs() <= tolerance)
        })
    }

    /// Its place, as "`vx`" or "byte 12 of the state".
    pub(crate) fn place(&self) -> impl Display {
        Shown(move |f| match self.field {
            Some(field) => write!(f, "`{}`", field.name),
            None => write!(f, "byte {} of the state", self.offset),
        })
    }

    /// One of its values, with no more digits than the field holds.
    pub(crate) fn value(&self, index: usize) -> impl Display {
        Shown(move |f| match self.field.map(|field| field.kind) {
            Some(FieldKind::F32) => write!(f, "{}", self.values[index] as f32),
            _ => write!(f, "{}", self.values[index]),
        })
    }
}

/// Where a recording and the game first part.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// The index of the recorded state.
    pub frame: u32,
    /// The recorded value, then the game's. `None` if the game had ended before this frame.
    pub difference: Option<Difference>,
}

impl Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}: ", self.frame)?;
        let Some(found) = &self.difference else {
            return f
                .write_str("the recording goes on, but the registered step had ended the game");
        };
        let maker = if self.frame == 0 { "start" } else { "step" };
        write!(
            f,
            "{} was recorded as {}, but the registered {maker} gives {}",
            found.place(),
            found.value(0),
            found.value(1)
        )
    }
}

/// The memory in which a recording is checked.
pub(crate) struct Tracer<'m> {
    /// The last recorded state, and what the step makes of the one before it.
    recorded: &'m mut [u64],
    stepped: &'m mut [u64],
    /// The recorded state as searches see it.
    reduced: &'m mut [u64],
    key: &'m mut [u64],
}

impl<'m> Tracer<'m> {
    /// Room to check recordings of this game.
    pub fn layout(arena: &mut Arena<'m>, game: &GameInfo) -> Self {
        Self {
            recorded: arena.slice(game.state_words),
            stepped: arena.slice(game.state_words),
            reduced: arena.slice(game.state_words),
            key: arena.slice(game.key_words),
        }
    }

    pub fn reborrow(&mut self) -> Tracer<'_> {
        Tracer {
            recorded: self.recorded,
            stepped: self.stepped,
            reduced: self.reduced,
            key: self.key,
        }
    }

    /// Checks the state at the start, then the one after each frame. Each input is one frame.
    ///
    /// Each frame is stepped from the recorded state before it, so that differences within the
    /// tolerance do not add up. Ignored fields and whole turns of a clock are no difference.
    pub fn check<'s>(
        &mut self,
        course: &Course<'_>,
        states: impl Iterator<Item = &'s [u8]>,
        inputs: impl Iterator<Item = Input>,
        tolerance: f64,
    ) -> Option<Divergence> {
        let (game, mut switch, mut status) = (course.game, Switch::default(), Status::Playing);
        let inputs = [None].into_iter().chain(inputs.map(Some));
        for ((frame, state), input) in (0..).zip(states).zip(inputs) {
            match input {
                None => game.start(course.level, self.stepped),
                Some(_) if status != Status::Playing => {
                    return Some(Divergence {
                        frame,
                        difference: None,
                    });
                }
                Some(input) => {
                    self.stepped.copy_from_slice(self.recorded);
                    let mut runner = course.resume(self.stepped, switch, status);
                    if input.toggles() {
                        runner.toggle();
                    }
                    (status, switch) = (runner.step(input.hold), runner.switch());
                }
            }
            self.recorded.fill(0);
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(self.recorded);
            bytes
                .iter_mut()
                .zip(state)
                .for_each(|(to, from)| *to = *from);
            self.reduced.copy_from_slice(self.recorded);
            for state in [&mut *self.reduced, &mut *self.stepped] {
                if game.is_legal(course.level, state) {
                    game.pack(state, self.key);
                    game.unpack(self.key, state);
                }
            }
            let difference = Difference::between(game, [self.reduced, self.stepped], tolerance);
            if difference.is_some() {
                return Some(Divergence { frame, difference });
            }
        }
        None
    }
}
