//! How a search came to a state.

use bytemuck::{Pod, Zeroable};

/// A way to somewhere: one input after a state of the search. `Search::trace` spells it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Route {
    /// The node that the input starts from.
    pub(super) parent: u32,
    /// From the start: toggles in the top byte, and under them roughly the path in pixels.
    pub(super) cost: u32,
    pub(super) frames: u16,
    /// An index into the game's holds.
    pub(super) hold: u8,
    pub(super) flags: u8,
}

impl Route {
    /// The input starts with a toggle.
    pub(super) const TOGGLES: u8 = 1;
    /// The mechanic is on at the end of it.
    pub(super) const ON: u8 = 2;
    /// The input was cut short there, and may be held on.
    pub(super) const CUT: u8 = 4;
    const PATH: u32 = 0x00ff_ffff;

    /// How often it toggles the mechanic, up to 255.
    #[inline]
    pub fn toggles(&self) -> u32 {
        self.cost >> 24
    }

    /// Roughly its length in pixels.
    #[inline]
    pub fn path_px(&self) -> u32 {
        self.cost & Self::PATH
    }

    /// A cost with a toggle or none added, unless its count is full.
    #[inline(always)]
    pub(super) fn cost_after(cost: u32, toggles: u32) -> u32 {
        cost.checked_add(toggles << 24).unwrap_or(cost)
    }

    /// Adds a leg.
    #[inline(always)]
    pub(super) fn extend(&mut self, frames: u16, pixels: u32) {
        self.cost += pixels.min(Self::PATH - self.path_px());
        self.frames += frames;
    }

    #[inline]
    pub(super) fn is_on(&self) -> bool {
        self.flags & Self::ON != 0
    }
}
