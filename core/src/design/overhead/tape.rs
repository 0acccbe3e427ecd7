//! Recording what a simulated player does, and playing it back.

use crate::ground::{Design, Part};
use crate::play::{Buttons, Input, Inputs};

/// Adds frames to a recording, and says whether there was room.
pub(crate) fn record(tape: &mut Inputs<'_>, hold: Buttons, frames: u32) -> bool {
    match tape.get_mut().last_mut() {
        Some(last) if last.hold == hold => {
            last.frames += frames;
            true
        }
        _ => tape.push(Input::new(hold, false, frames)),
    }
}

/// A part of the pack that is being verified. Its parts lie in front of the design, where
/// otherwise the species' own do, behind only the sign that it is being verified.
pub(crate) fn stored<'a>(design: &Design<'a>, name: &str) -> Option<Part<'a>> {
    let signs = usize::from(design.layers().next()?.get("verifying").is_some());
    design.layers().nth(signs)?.get(name)
}

/// A place in a recording.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    input: usize,
    frames: u32,
}

impl Cursor {
    /// The next stretch of up to `most` frames with the same buttons, unless the recording is over.
    pub fn next(&mut self, tape: &[Input], most: u32) -> Option<(Buttons, u32)> {
        let input = tape.get(self.input)?;
        let frames = most.min(input.frames - self.frames);
        self.frames += frames;
        if self.frames == input.frames {
            (self.input, self.frames) = (self.input + 1, 0);
        }
        Some((input.hold, frames))
    }
}
