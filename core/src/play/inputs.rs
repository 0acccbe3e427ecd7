//! What a player does, as a list and as a part.

use core::fmt::{Display, Write};

use bytemuck::{Pod, Zeroable};

use super::{Buttons, GameInfo};
use crate::fail;
use crate::ground::{Arena, Part, PartsBuf, Result};

/// Toggle the mechanic once if asked, then hold some buttons for some frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Input {
    /// The buttons.
    pub hold: Buttons,
    toggle: u16,
    /// The frames.
    pub frames: u32,
}

impl Input {
    /// The most frames that a list of inputs may last: over nine hours at 30 frames a second.
    pub const MAX_FRAMES: u32 = 1_000_000;

    /// An input.
    pub const fn new(hold: Buttons, toggle: bool, frames: u32) -> Self {
        Self {
            hold,
            toggle: toggle as u16,
            frames,
        }
    }

    /// Whether it starts by toggling the mechanic.
    pub const fn toggles(&self) -> bool {
        self.toggle != 0
    }

    /// Adds `inputs` to `out` as a table.
    pub fn write(
        inputs: &[Self],
        game: &GameInfo,
        name: impl Display,
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let mut columns = heapless::String::<64>::new();
        let _ = write!(columns, "hold:[");
        for button in game.buttons {
            let _ = columns.push(char::from(button.letter));
        }
        let _ = write!(columns, "],toggle:bool,frames");
        let row = |input: &Self| [input.hold.into(), input.toggle.into(), input.frames];
        out.table(name, &columns, inputs.iter().flat_map(row).map(f64::from))
    }

    /// The size of what [`Input::write`] adds for so many inputs.
    pub const fn part_bytes(count: usize) -> usize {
        PartsBuf::OVERHEAD + count * 3 * size_of::<f64>()
    }
}

/// A list of inputs in borrowed memory, which also holds its length.
pub struct Inputs<'m> {
    len: &'m mut [u32],
    inputs: &'m mut [Input],
}

impl<'m> Inputs<'m> {
    /// Room for `capacity` inputs. It holds whatever its memory held.
    pub fn layout(arena: &mut Arena<'m>, capacity: usize) -> Self {
        Self {
            len: arena.slice(1),
            inputs: arena.slice(capacity),
        }
    }

    /// The inputs.
    pub fn get(&self) -> &[Input] {
        &self.inputs[..self.len[0] as usize]
    }

    /// The inputs, to change.
    pub fn get_mut(&mut self) -> &mut [Input] {
        &mut self.inputs[..self.len[0] as usize]
    }

    /// Empties the list.
    pub fn clear(&mut self) {
        self.len[0] = 0;
    }

    /// Adds an input at the end, and says whether there was room.
    pub fn push(&mut self, input: Input) -> bool {
        let Some(place) = self.inputs.get_mut(self.len[0] as usize) else {
            return false;
        };
        *place = input;
        self.len[0] += 1;
        true
    }

    /// Whether any input but the last is held for under so many frames.
    pub(crate) fn is_hasty(&self, reaction_frames: u32) -> bool {
        (self.get().iter().rev().skip(1)).any(|input| input.frames < reaction_frames)
    }

    /// Drops the last input.
    pub fn pop(&mut self) {
        self.len[0] = self.len[0].saturating_sub(1);
    }

    /// Puts inputs before the list, joining two that could be one. Says whether there was room.
    pub(crate) fn prepend(&mut self, mut earlier: &[Input]) -> bool {
        if let (Some((last, rest)), Some(first)) =
            (earlier.split_last(), self.get_mut().first_mut())
            && last.hold == first.hold
            && !first.toggles()
        {
            (*first, earlier) = (
                Input {
                    frames: last.frames + first.frames,
                    ..*last
                },
                rest,
            );
        }
        let fits = earlier.iter().all(|input| self.push(*input));
        if fits {
            self.get_mut().rotate_right(earlier.len());
        }
        fits
    }

    /// Replaces the list, and says whether there was room.
    pub fn set(&mut self, inputs: &[Input]) -> bool {
        self.clear();
        inputs.iter().all(|input| self.push(*input))
    }

    /// Replaces the list with a table that [`Input::write`] could have made.
    pub fn read(&mut self, table: &Part<'_>, game: &GameInfo) -> Result<()> {
        let names = table.columns().map(|column| column.name);
        if !names.eq(["hold", "toggle", "frames"]) {
            fail!(
                BadPart,
                "inputs are a table with the columns hold, toggle and frames"
            );
        }
        self.clear();
        let limits = [(1 << game.buttons.len()) - 1, 1, Input::MAX_FRAMES];
        let mut total = 0;
        for (index, row) in table.rows().enumerate() {
            let mut cells = [0; 3];
            for ((cell, value), limit) in cells.iter_mut().zip(row).zip(limits) {
                *cell = value as u32;
                if f64::from(*cell) != value || *cell > limit {
                    fail!(
                        BadValue,
                        "input {}: {value:?} is not a whole number from 0 to {limit}",
                        index + 1
                    );
                }
            }
            total += cells[2];
            if total > Input::MAX_FRAMES {
                fail!(
                    TooLarge,
                    "the inputs last over {} frames",
                    Input::MAX_FRAMES
                );
            }
            if !self.push(Input::new(cells[0] as Buttons, cells[1] == 1, cells[2])) {
                fail!(TooLarge, "there are more than {index} inputs");
            }
        }
        Ok(())
    }
}
