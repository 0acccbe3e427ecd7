//! Stands for `mimicry.rs` in a build without the feature `like`, which refuses examples.

use core::marker::PhantomData;

use super::{GrowthStatus, Plot};
use crate::design::levels::Brief;
use crate::design::levels::furnish::Stock;
use crate::design::levels::traits::HeroMoves;
use crate::fail;
use crate::ground::{Arena, Design, Result};

pub(crate) struct StyleMemory<'m>(PhantomData<&'m ()>);

impl<'m> StyleMemory<'m> {
    pub fn layout(_: &mut Arena<'m>, _: &Brief<'_>) -> Self {
        Self(PhantomData)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Mimicry;

impl Mimicry {
    pub fn new(_: HeroMoves, _: Stock) -> Self {
        Self
    }

    pub(super) fn run(&mut self, plot: &mut Plot<'_, '_>) -> Result<GrowthStatus> {
        let StyleMemory(_) = plot.style_memory;
        Ok(GrowthStatus::Flawed(crate::design::levels::Flaw::Unlike))
    }
}

pub(crate) fn usual_size(_: Design<'_>) -> (usize, usize) {
    crate::design::levels::brief::USUAL_SIZE
}

pub(crate) fn check_examples(brief: &Brief<'_>) -> Result<()> {
    if brief.is_styled {
        fail!(
            BadValue,
            "this build cannot design from examples: it lacks the feature `like`"
        );
    }
    Ok(())
}
