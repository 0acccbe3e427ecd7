//! Making a gallery: batch after batch of proposals, run on the workers and offered in order.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::archive::{Admission, Archive, Exhibit, stage_of};
use super::axes::{self, MOST_DETAIL};
use super::emitters::{self, Emitters, MERGED, Proposal};
use super::limits;
use super::runner::{self, InnerJobs, JobOutcome, JobSizes};
use crate::evolve::{Context, Slot, Slots};
use crate::fail;
use crate::ground::{Arena, Budget, Parts, PartsBuf, Reader, Result, Shown, Stream, Writer};
use crate::job::{Flow, Pack, Plant, Progress, Run, Setup, Tick};

/// The proposals that are made from one state of the archive. The first is made alone.
const BATCH: usize = 8;
/// The cells are cut finer when so many batches in a row have filled no more than one each.
const DROUGHT: u32 = 4;
/// It gives up if none of so many first proposals passes.
const FIRST_TRIES: u32 = 3;
/// The work of starting a job, for each parameter that it has to read and check.
const STARTING_WORK: u64 = 700;
/// The given record that has the `detail` of the galleries that are merged.
const DETAIL: &str = "merged/_";
/// A slot's stages.
const RUNNING: u32 = 1;
const MEASURING: u32 = 2;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct GalleryCounts {
    /// The packs of other galleries that have been offered, and the proposals.
    merged: u32,
    tries: u32,
    dry_batches: u32,
    emitters: Emitters,
}

/// What an item of a batch is.
#[derive(Clone, Copy)]
enum BatchItem {
    Merged(usize),
    Proposed(Proposal),
}

pub(super) struct Curator<'m> {
    archive: Archive<'m>,
    slots: Slots<'m>,
    runners: &'m mut [InnerJobs<'m>],
    /// An [`JobOutcome`] and a pack for each task.
    items: &'m mut [u64],
    settings: &'m str,
    stream: Stream,
    limits: (usize, u32),
    tally: GalleryCounts,
    /// The batch in hand.
    tasks: heapless::Vec<BatchItem, BATCH>,
}

fn merged<'a>(context: &Context<'a>) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let given = context.design.layers().last().unwrap_or_default();
    given
        .groups(MERGED)
        .filter_map(|group| Some(group.get("pack")?.data))
}

pub(super) fn title(recipe: &str, levels: usize, [x, y]: [&str; 2]) -> impl fmt::Display {
    Shown(move |f| write!(f, "{levels} results of {recipe}, by {x} and {y}"))
}

impl<'m> Curator<'m> {
    pub fn plant(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let (needs, limits) = (JobSizes::of(setup)?, limits(setup.context.params));
        let detail = setup
            .context
            .design
            .get(DETAIL)
            .and_then(|it| it.cell(0, "detail"));
        let (lanes, pack) = (setup.slots.min(BATCH), needs.pack());
        let curator = Self {
            archive: Archive::layout(arena, limits.0, detail.map_or(1, |it| it as u32)),
            slots: Slots::layout(arena, lanes, 0, 0),
            runners: arena.each(lanes, |arena, _| {
                InnerJobs::layout(arena, setup.registry, needs)
            }),
            items: arena.slice(BATCH * (JobOutcome::WORDS + pack / 8)),
            settings: runner::keep_settings(arena, setup.context.params),
            stream: setup.stream,
            limits,
            tally: GalleryCounts::default(),
            tasks: heapless::Vec::new(),
        };
        let result_bytes = (limits.0 + 1).saturating_mul(pack + needs.results);
        Ok(Plant::new(arena, curator, result_bytes))
    }

    fn plan(&mut self, context: &Context<'_>, results: Parts<'_>) {
        let (tally, archive) = (&self.tally, &self.archive);
        let room = if archive.len() == 0 { 1 } else { BATCH };
        let others = (tally.merged as usize..merged(context).count()).take(room);
        self.tasks.extend(others.map(BatchItem::Merged));
        if self.tasks.is_empty() && !archive.is_full() {
            self.tasks
                .extend((tally.tries..self.limits.1).take(room).map(|number| {
                    let mut random = self.stream.child(number.into()).random();
                    BatchItem::Proposed(tally.emitters.propose(
                        context,
                        (archive, results),
                        &mut random,
                    ))
                }));
        }
    }

    /// Does a slice of the batch, and says whether it has all been run.
    fn run(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<bool> {
        let (context, results, stride) = (
            &tick.context,
            tick.results.parts(),
            self.items.len() / BATCH,
        );
        let (tasks, archive, own) = (&self.tasks, &self.archive, self.settings);
        let is_last_hope =
            archive.len() == 0 && self.tally.tries + 1 >= FIRST_TRIES.min(self.limits.1);
        let work = |index: usize,
                    words: &mut [u64],
                    (slot, runner): (&mut Slot<'_>, &mut InnerJobs<'_>),
                    budget: &mut Budget| {
            let (outcome, pack) = JobOutcome::split(words);
            match (slot.stage, tasks[index]) {
                (0, BatchItem::Merged(number)) => {
                    let bytes = merged(context).nth(number).unwrap_or_default();
                    let Some(room) = pack.get_mut(..bytes.len()) else {
                        fail!(
                            TooLarge,
                            "`{MERGED}/{number}` was not made with these settings"
                        );
                    };
                    room.copy_from_slice(bytes);
                    budget.charge(bytes.len() as u64);
                    (*outcome, slot.stage) = (JobOutcome::new(bytes.len(), 0), MEASURING);
                }
                (0, BatchItem::Proposed(proposal)) => {
                    let parent =
                        (proposal.parent).map_or(Parts::default(), |it| archive.level(it, results));
                    let work = STARTING_WORK * context.params.all().count() as u64;
                    budget.charge(work);
                    *outcome = JobOutcome::new(0, work);
                    let has_started = runner.start((context, own), &proposal, (results, parent))?;
                    slot.stage = if has_started { RUNNING } else { MEASURING };
                }
                (RUNNING, BatchItem::Proposed(proposal)) => {
                    if let Some((job, ending)) = runner.errand.finish(budget) {
                        if is_last_hope {
                            ending.clone()?;
                        }
                        let bytes = if runner::is_met(ending, &proposal)? {
                            job.write_pack(pack)?
                        } else {
                            0
                        };
                        let bytes = if bytes <= pack.len() { bytes } else { 0 };
                        (*outcome, slot.stage) = (JobOutcome::new(bytes, job.work()), MEASURING);
                    }
                }
                _ => {
                    let (mut stage, pack) =
                        (slot.stage - MEASURING, &pack[..outcome.pack_bytes as usize]);
                    let is_done = runner.measure((context, &mut stage), (outcome, pack), budget)?;
                    slot.stage = MEASURING + stage;
                    return Ok(is_done);
                }
            }
            Ok(false)
        };
        let items = &mut self.items[..tasks.len() * stride];
        self.slots
            .run_with((items, stride), self.runners, tick.crew, work)
    }

    /// Offers what a task made to the archive, and says whether that filled a cell.
    fn offer(
        &mut self,
        index: usize,
        context: &Context<'_>,
        results: &mut PartsBuf<'_>,
    ) -> Result<bool> {
        let stride = self.items.len() / BATCH;
        let (outcome, pack) = JobOutcome::split(&mut self.items[index * stride..][..stride]);
        let (pack, mut placing) = (&pack[..outcome.pack_bytes as usize], Admission::Refused);
        let is_first = results.mark() == 0;
        if !pack.is_empty() {
            if is_first {
                let pack = Pack::read(pack)?;
                axes::choose(context, stage_of(&pack), results)?;
                emitters::write_mechanics(pack.parts(), results)?;
            }
            let names = axes::read(results.parts()).ok_or_else(Reader::malformed)?;
            if let Some(exhibit) = Exhibit::of(context, (pack, outcome.difficulty()), names)? {
                placing = self.archive.offer(&exhibit, results)?;
            }
        }
        match self.tasks[index] {
            BatchItem::Merged(_) => self.tally.merged += 1,
            BatchItem::Proposed(proposal) => {
                self.tally.tries += 1;
                // The first may have mined, so its work is no guide.
                if !is_first {
                    let went = (!pack.is_empty(), placing == Admission::New);
                    self.tally.emitters.learn(&proposal, outcome.work, went);
                }
            }
        }
        Ok(placing == Admission::New)
    }

    fn conclude(&self, context: &Context<'_>, results: &mut PartsBuf<'_>) -> Result<Flow> {
        let mut names = [heapless::String::<128>::new(), heapless::String::new()];
        let Some(chosen) = axes::read(results.parts()).filter(|_| self.archive.len() > 0) else {
            fail!(
                NothingFound,
                "none of {} proposals had both metrics; raise `tries`, or choose others",
                self.tally.tries
            );
        };
        (names.iter_mut().zip(chosen)).for_each(|(name, text)| _ = name.push_str(text));
        results.record(
            "_",
            "detail,tries",
            &[self.archive.detail, self.tally.tries].map(f64::from),
        )?;
        results.text(
            "title",
            title(
                context.params.text("recipe"),
                self.archive.len(),
                [&names[0], &names[1]],
            ),
        )?;
        Ok(Flow::Done)
    }
}

impl Run for Curator<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.tasks.is_empty() {
            self.plan(&tick.context, tick.results.parts());
            if self.tasks.is_empty() {
                return self.conclude(&tick.context, tick.results);
            }
        }
        if !self.run(tick)? {
            return Ok(Flow::Pending);
        }
        let mut filled = 0;
        for index in 0..self.tasks.len() {
            filled += u32::from(self.offer(index, &tick.context, tick.results)?);
            tick.crew.budget.charge(tick.results.mark() as u64 / 64);
        }
        let is_dry =
            filled <= 1 && matches!(self.tasks[0], BatchItem::Proposed(_)) && self.tasks.len() > 1;
        self.tally.dry_batches = if is_dry {
            self.tally.dry_batches + 1
        } else {
            0
        };
        if self.tally.dry_batches >= DROUGHT && self.archive.detail < MOST_DETAIL {
            self.archive.refine(tick.results)?;
            self.tally.dry_batches = 0;
        }
        self.tasks.clear();
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "filling cells",
            done: self.archive.len() as u32,
            total: self.limits.0 as u32,
            attempt: self.tally.tries + 1,
            activity: "evolving",
            ..Progress::default()
        }
    }

    fn save(&self, out: &mut Writer<'_>) {
        out.put(&(self.tally, self.archive.detail));
    }

    /// Under another revision, the levels stay and the tries start again.
    fn restore(
        &mut self,
        _: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        self.archive.restore(results)?;
        let is_sane = |(tally, detail): &(GalleryCounts, u32)| {
            tally.emitters.is_sane()
                && tally.dry_batches.max(tally.tries) < 1 << 24
                && (1..=MOST_DETAIL).contains(detail)
        };
        match state {
            Some(state) => (self.tally, self.archive.detail) = state.take_if(is_sane)?,
            None => self.archive.find_detail(results),
        }
        Ok(())
    }
}
