//! Running one job of the gallery's recipe on a worker, and measuring what it made.

use core::fmt::Display;

use super::archive::stage_of;
use super::axes::{self, DIFFICULTY};
use super::emitters::Proposal;
use crate::evolve::Context;
use crate::ground::{Arena, Budget, Code, Params, Parts, PartsBuf, Result, Shown, Writer};
use crate::job::{Errand, GAME_RULES, Job, Order, Pack, Registry, Request, Setup};

/// The room for the settings that a proposal adds, and for the head of a pack.
const SPARE_BYTES: usize = 4096;
/// The states that `check` may search when it measures a difficulty.
const CHECK_STATES: u32 = 200_000;

/// What one job may need.
#[derive(Clone, Copy)]
pub(super) struct JobSizes {
    block: usize,
    pub results: usize,
    settings: usize,
    given: usize,
}

impl JobSizes {
    pub fn of(setup: &Setup<'_, '_>) -> Result<Self> {
        let (context, mut bytes) = (&setup.context, [0; 2 * SPARE_BYTES]);
        let (own, rest) = bytes.split_at_mut(SPARE_BYTES);
        let (own, none) = (text(own, &context.params)?, Parts::default());
        let first = Proposal::default();
        let settings = text(rest, &first.settings((context.params, own), (none, none)))?;
        let given = context.design.layers().last().unwrap_or_default();
        let order =
            Order::Make(Request::new(context.params.text("recipe"), 0, settings).given(given));
        let (block, results) = Job::sizes(setup.registry, &order, 1)?;
        // An aim may lengthen a proof, and a variation is given its original.
        let results = 2 * results + SPARE_BYTES;
        let checking = usize::from(measures_difficulty(context)) * 256 * CHECK_STATES as usize;
        Ok(Self {
            block: (block + block / 4 + 8 * results + (1 << 18)).max(checking),
            results,
            settings: settings.len() + SPARE_BYTES,
            given: given.bytes().len() + results,
        })
    }

    /// Makes the block large enough for another job too.
    pub fn make_room(&mut self, registry: &Registry<'_>, order: &Order<'_>) -> Result<()> {
        self.block = self.block.max(Job::bytes_needed(registry, order, 1)?);
        Ok(())
    }

    pub fn pack(&self) -> usize {
        (self.results + self.settings + self.given + SPARE_BYTES).next_multiple_of(8)
    }
}

/// Some text, written in `room`.
pub(super) fn text<'r>(room: &'r mut [u8], text: &dyn Display) -> Result<&'r str> {
    let length = Writer::text(room, text);
    let text = room
        .get(..length)
        .and_then(|it| core::str::from_utf8(it).ok());
    text.ok_or_else(|| crate::error!(TooLarge, "the settings are too long for a gallery"))
}

/// Whether `difficulty` is asked for, of a recipe that cannot give it.
fn measures_difficulty(context: &Context<'_>) -> bool {
    axes::is_asked(context, DIFFICULTY) && context.params.all().all(|it| it.name != DIFFICULTY)
}

/// What came of a job, at the start of an item's words. Its pack follows.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct JobOutcome {
    /// 0 if it found nothing.
    pub pack_bytes: u64,
    pub work: u64,
    /// Below 0 unless it was measured.
    difficulty: f64,
}

impl JobOutcome {
    pub const WORDS: usize = size_of::<Self>() / 8;

    pub fn split(words: &mut [u64]) -> (&mut Self, &mut [u8]) {
        let (head, pack) = words.split_at_mut(Self::WORDS);
        (
            bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(head)),
            bytemuck::cast_slice_mut(pack),
        )
    }

    pub fn new(pack_bytes: usize, work: u64) -> Self {
        Self {
            pack_bytes: pack_bytes as u64,
            work,
            difficulty: -1.0,
        }
    }

    pub fn difficulty(&self) -> Option<f64> {
        Some(self.difficulty).filter(|it| *it >= 0.0)
    }
}

pub(super) struct InnerJobs<'m> {
    pub errand: Errand<'m>,
    settings: &'m mut [u8],
    given: PartsBuf<'m>,
}

impl<'m> InnerJobs<'m> {
    pub fn layout(arena: &mut Arena<'m>, registry: &'m Registry<'m>, needs: JobSizes) -> Self {
        Self {
            errand: Errand::layout(arena, registry, needs.block),
            settings: arena.slice(needs.settings),
            given: PartsBuf::layout(arena, needs.given),
        }
    }

    /// Starts a proposal's job, and says whether the recipe would have it. `own` is the gallery's settings.
    pub fn start(
        &mut self,
        (context, own): (&Context<'_>, &str),
        proposal: &Proposal,
        (results, parent): (Parts<'_>, Parts<'_>),
    ) -> Result<bool> {
        let settings = text(
            self.settings,
            &proposal.settings((context.params, own), (results, parent)),
        )?;
        self.given.rewind(0);
        proposal.write_given(context, parent, &mut self.given)?;
        let request = Request::new(context.params.text("recipe"), proposal.seed, settings);
        is_met(
            self.errand
                .start(&Order::Make(request.given(self.given.parts()))),
            proposal,
        )
    }

    /// Does a slice of measuring a pack's difficulty, if that is to be done. `stage` counts from 0.
    /// Says whether it is done.
    pub fn measure(
        &mut self,
        (context, stage): (&Context<'_>, &mut u32),
        (outcome, pack): (&mut JobOutcome, &[u8]),
        budget: &mut Budget,
    ) -> Result<bool> {
        if !measures_difficulty(context) || outcome.pack_bytes == 0 {
            return Ok(true);
        } else if core::mem::replace(stage, 1) == 0 {
            let level = stage_of(&Pack::read(pack)?);
            let settings = Shown(|f| {
                let [game, mechanic, rules] =
                    ["game", "mechanic", GAME_RULES].map(|it| level.text(it).unwrap_or_default());
                write!(
                    f,
                    "game={game}\nmechanic={mechanic}\nmax_states={CHECK_STATES}\nmax_inputs=2048\n{rules}"
                )
            });
            self.given.rewind(0);
            self.given.extend("", level)?;
            let request = Request::new("check", 0, text(self.settings, &settings)?);
            self.errand
                .start(&Order::Make(request.given(self.given.parts())))?;
        }
        let Some((job, ending)) = self.errand.finish(budget) else {
            return Ok(false);
        };
        let difficulty = job.results().get("_").and_then(|it| it.cell(0, DIFFICULTY));
        (outcome.difficulty, outcome.work) =
            (difficulty.unwrap_or(-1.0), outcome.work + job.work());
        ending.map(|()| true)
    }
}

/// Whether a proposal has come off. A refusal of the user's own request is an error.
pub(super) fn is_met(ending: Result<()>, proposal: &Proposal) -> Result<bool> {
    match ending {
        Err(error) if matches!(error.code(), Code::PluginFailed | Code::TooSmall) => Err(error),
        Err(error) if proposal.parent.is_none() && error.code() != Code::NothingFound => Err(error),
        ending => Ok(ending.is_ok()),
    }
}

/// Keeps the gallery's settings, in one spelling.
pub(super) fn keep_settings<'m>(arena: &mut Arena<'m>, params: &Params<'_>) -> &'m str {
    let room = arena.slice(Writer::text(&mut [], params));
    text(room, params).unwrap_or_default()
}
