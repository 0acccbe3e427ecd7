//! A job: a recipe at work in the host's memory.

use core::cell::Cell;
use core::fmt::Display;

use super::claims::{CLAIM_BYTES, VERIFIED, Verifying, refutation};
use super::described::with_spare;
use super::pack::{self, PackBody};
use super::plan::{JobPlan, SettingsOrigin};
use super::{Flow, Order, Pack, Progress, Registry, Run, Setup, Tick};
use crate::evolve::{Context, Crew, Workers};
use crate::ground::{
    Arena, Budget, CRC, Params, Parts, PartsBuf, Reader, Result, Shown, Stream, Writer,
};
use crate::play::{FaultLog, Library};
use crate::{error, fail};

/// A recipe at work. It owns nothing: to cancel it, drop it.
pub struct Job<'m> {
    library: Library<'m>,
    params: Params<'m>,
    request: StoredRequest<'m>,
    results: PartsBuf<'m>,
    run: &'m mut dyn Run,
    /// `None` while it runs.
    ending: Option<Result<()>>,
    verifying: Verifying,
    /// Whether its results replace those before them, and are not added to them.
    replaces: bool,
    work: u64,
    max_work: u64,
    /// The work at the last milestone.
    saved_work: u64,
}

/// What was asked for, as a pack's [`PackBody`] holds it.
#[derive(Clone, Copy)]
struct StoredRequest<'m> {
    recipe: &'m str,
    makers: &'m [u8],
    settings: &'m str,
    given: &'m [u8],
    seed: u64,
}

/// Copies bytes into the arena. When measuring, gives none.
fn keep<'m>(arena: &mut Arena<'m>, bytes: usize, write: impl FnOnce(&mut [u8])) -> &'m [u8] {
    let place = arena.slice(bytes);
    if place.len() == bytes {
        write(place);
    }
    place
}

impl<'m> Job<'m> {
    /// The most slots that a job can have.
    pub const MAX_SLOTS: usize = 256;

    /// The size of the block that [`Job::new`] needs, in bytes: a multiple of 8.
    pub fn bytes_needed(registry: &Registry<'_>, order: &Order<'_>, slots: usize) -> Result<usize> {
        Ok(Self::sizes(registry, order, slots)?.0)
    }

    /// That, and the most bytes of its results.
    pub(crate) fn sizes(
        registry: &Registry<'_>,
        order: &Order<'_>,
        slots: usize,
    ) -> Result<(usize, usize)> {
        let results = Cell::new(0);
        let bytes = with_spare(|spare| {
            let mut arena = Arena::measure();
            Job::layout(registry, order, (slots, &results), (&mut arena, spare))?;
            Ok(arena.bytes())
        })?;
        if bytes > isize::MAX as usize {
            fail!(
                TooLarge,
                "the job needs more memory than this machine can address"
            );
        }
        Ok((bytes, results.get()))
    }

    /// Builds a job in `block`, which need not be cleared. It keeps nothing of `order`.
    ///
    /// `slots` is how many evaluations can be in progress at once: one for each worker thread.
    pub fn new(
        registry: &'m Registry<'m>,
        order: &Order<'_>,
        slots: usize,
        block: &'m mut [u64],
    ) -> Result<Self> {
        let (needed, given) = (
            Self::bytes_needed(registry, order, slots)?,
            size_of_val(block),
        );
        let too_small = || {
            error!(
                TooSmall,
                "the job needs a block of {needed} bytes, not {given}"
            )
        };
        if given < needed {
            return Err(too_small());
        }
        let memory = (&mut Arena::new(block), Default::default());
        let mut job =
            Self::layout(registry, order, (slots, &Cell::new(0)), memory)?.ok_or_else(too_small)?;
        if let Some(stored) = order.stored() {
            job.results.extend("", stored.parts())?;
        }
        if let Order::Verify(pack) = order
            && let Some(part) = (pack.parts().iter()).find(|it| it.name.starts_with(VERIFIED))
        {
            let error = error!(
                CheckFailed,
                "`{}` is a part that only verifying adds", part.name
            );
            job.ending = Some(Err(error));
        }
        if let Order::Resume(checkpoint) = order {
            (job.work, job.saved_work) = (checkpoint.work, checkpoint.work);
            if checkpoint.pack.is_complete() {
                job.ending = Some(Ok(()));
                return Ok(job);
            }
            let context = Context {
                params: &job.params,
                library: job.library,
                design: Parts::trusted(job.request.given).into(),
            };
            let same_code = checkpoint.pack.body.makers == job.request.makers;
            let mut state = same_code.then(|| Reader::new(checkpoint.state));
            job.run
                .restore(&context, job.results.parts(), state.as_mut())
                .and_then(|()| state.map_or(Ok(()), |state| state.finish()))
                .map_err(|error| error.within("the checkpoint cannot be resumed"))?;
        }
        Ok(job)
    }

    fn layout(
        registry: &'m Registry<'m>,
        order: &Order<'_>,
        (slots, result_bytes): (usize, &Cell<usize>),
        (arena, spare): (&mut Arena<'m>, &'m mut [u64]),
    ) -> Result<Option<Self>> {
        if !(1..=Self::MAX_SLOTS).contains(&slots) {
            fail!(
                BadValue,
                "a job has from 1 to {} slots, not {slots}",
                Self::MAX_SLOTS
            );
        }
        let mut makers = order.stored().into_iter().flat_map(|pack| pack.makers());
        if let Some(maker) = makers.find(|maker| !registry.has(maker.id)) {
            fail!(
                MakerAbsent,
                "it was made with `{:.64}`, which is not registered; load its plugin",
                maker.id
            );
        }
        let request = order.request();
        let source = SettingsOrigin::of(order, registry)?;
        let plan = JobPlan::new(registry, request.recipe, request.settings, source)?;
        let about = plan.recipe.info().about;
        if let Some(revision) = request.revision.filter(|wanted| *wanted != about.revision) {
            fail!(
                WrongVersion,
                "`{}` is at revision {}, not {revision}",
                about.id,
                about.revision
            );
        }
        let game = plan.params.text("game");
        let library = (registry.library()).described(game, &plan.params, arena, spare)?;
        let setup = Setup {
            context: Context {
                params: &plan.params,
                library,
                design: request.given.into(),
            },
            species: &plan.species,
            stream: Stream::new(request.seed),
            slots,
            #[cfg(feature = "gallery")]
            registry,
        };

        let mut measure = Writer::new(&mut []);
        plan.write_makers(&setup.context, &mut measure)?;
        let makers = match order.stored().filter(|pack| pack.is_complete()) {
            // Today's code has no hand in a result that was finished.
            Some(Pack { body, .. }) => keep(arena, body.makers.len(), |place| {
                place.copy_from_slice(body.makers);
            }),
            None => keep(arena, measure.needed(), |place| {
                let _ = plan.write_makers(&setup.context, &mut Writer::new(place));
            }),
        };
        let settings: &dyn Display = match order {
            Order::Make(_) => &plan,
            _ => &request.settings,
        };
        let settings = keep(arena, Writer::text(&mut [], settings), |place| {
            Writer::text(place, settings);
        });
        let mut given = PartsBuf::layout(arena, request.given.bytes().len());
        let plant = match order {
            Order::Verify(pack) => plan.recipe.audit(&setup, pack.parts(), arena)?,
            _ => plan.recipe.make(&setup, arena)?,
        };
        result_bytes.set(plant.result_bytes);
        let verifying = match order {
            Order::Verify(pack) => Verifying::of(pack, registry.library()),
            _ => Verifying::default(),
        };
        let stored = order.stored().map_or(0, |pack| pack.parts().bytes().len())
            + if verifying.is_on { CLAIM_BYTES } else { 0 };
        let results = PartsBuf::layout(arena, plant.result_bytes.saturating_add(stored));
        let Some(run) = plant.run.filter(|_| arena.is_real()) else {
            return Ok(None);
        };

        given.extend("", request.given)?;
        let settings = core::str::from_utf8(settings).unwrap_or_default();
        let source = match source {
            SettingsOrigin::Asked => SettingsOrigin::Spelt,
            stored => stored,
        };
        let params = JobPlan::new(registry, about.id, settings, source)?.params;
        Ok(Some(Self {
            library,
            // A check is bounded by the pack's own limits, however little its making was allowed.
            max_work: params
                .int("max_work")
                .filter(|_| !verifying.is_on)
                .map_or(u64::MAX - 1, |work| work as u64),
            params,
            request: StoredRequest {
                recipe: about.id,
                makers,
                settings,
                given: given.into_parts().bytes(),
                seed: request.seed,
            },
            results,
            run,
            ending: None,
            verifying,
            replaces: plan.recipe.shared().is_some(),
            work: 0,
            saved_work: 0,
        }))
    }

    /// Does about `budget` units of work, and at least one. Says whether the job is finished.
    ///
    /// An error ends the job, and every later call gives it again. The results so far can still
    /// be read.
    pub fn step(&mut self, budget: u64, workers: Option<&dyn Workers>) -> Result<bool> {
        let allowed = self.max_work.saturating_sub(self.work) + 1;
        let mut crew = Crew {
            budget: Budget::new(budget.clamp(1, allowed)),
            workers,
        };
        let (library, faults) = (self.library, FaultLog::new());
        library.reporting_to(&faults, &mut |library| {
            self.spend(library, &faults, &mut crew)
        });
        Ok(self.ending.clone().transpose()?.is_some())
    }

    fn spend(&mut self, library: Library<'_>, faults: &FaultLog, crew: &mut Crew<'_>) {
        let before = self.work;
        while self.ending.is_none() && !crew.budget.is_spent() {
            let certified = self.results.mark();
            let mut tick = Tick {
                context: Context {
                    params: &self.params,
                    library,
                    design: Parts::trusted(self.request.given).into(),
                },
                results: &mut self.results,
                crew,
                verifying: &mut self.verifying,
            };
            let flow = self.run.step(&mut tick).and_then(|flow| match flow {
                Flow::Done if tick.verifying.is_on => tick.conclude_claims().map(|()| flow),
                _ => Ok(flow),
            });
            self.work = before.saturating_add(crew.budget.used());
            match flow {
                _ if !faults.is_clean() => {
                    // What the run has just written may rest on the failure.
                    self.results.rewind(certified);
                    if self.replaces || Parts::read(self.results.parts().bytes()).is_err() {
                        self.results.rewind(0);
                    }
                    self.ending = Some(faults.check());
                }
                _ if self.work > self.max_work => {
                    let why = Shown(|f| self.run.explain(f));
                    let error =
                        error!(NothingFound, "gave up at `max_work`={}{why}", self.max_work);
                    self.ending = Some(Err(error));
                }
                Ok(Flow::Pending) => {}
                Ok(Flow::Milestone) => self.saved_work = self.work,
                Ok(Flow::Done) => (self.ending, self.saved_work) = (Some(Ok(())), self.work),
                Err(error) if self.verifying.is_on => self.ending = Some(Err(refutation(error))),
                Err(error) => self.ending = Some(Err(error)),
            }
        }
        if self.verifying.is_on && matches!(self.ending, Some(Err(_))) {
            self.withdraw_claims();
        }
    }

    /// A pack that fails has no claims, neither those checked so far nor any that it brought.
    fn withdraw_claims(&mut self) {
        let claims = self
            .results
            .parts()
            .groups_between("verified", 0, usize::MAX);
        self.results
            .rewind(self.results.mark() - claims.bytes().len());
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        Progress {
            work: self.work,
            ..self.run.progress()
        }
    }

    /// The work done, through every resumption.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The results that are finished and certified.
    ///
    /// A job that verifies has its pack's, and after them a group `verified/N` for each claim, with
    /// the texts `claim`, `about`, `says` and `strength`: `proved`, `searched` or `unproved`.
    pub fn results(&self) -> Parts<'_> {
        self.results.parts()
    }

    /// A hash of the revisions, parameters and given parts, but not of the seed. Jobs that agree
    /// in this and in the seed make the same pack.
    pub fn fingerprint(&self) -> u64 {
        let StoredRequest {
            recipe,
            makers,
            settings,
            given,
            ..
        } = self.request;
        let mut digest = CRC.digest();
        for piece in [recipe.as_bytes(), makers, settings.as_bytes(), given] {
            digest.update(&(piece.len() as u64).to_le_bytes());
            digest.update(piece);
        }
        digest.finalize()
    }

    fn body(&self) -> Result<PackBody<'_>> {
        if self.verifying.is_on {
            fail!(
                OutOfOrder,
                "a job that verifies a pack has no pack or checkpoint of its own"
            );
        }
        let asked = self.request;
        Ok(PackBody {
            recipe: asked.recipe,
            makers: asked.makers,
            settings: asked.settings,
            given: asked.given,
            seed: asked.seed,
            complete: self.ending == Some(Ok(())),
            results: self.results.parts().bytes(),
        })
    }

    /// Gives the size of a pack of the results so far, and writes it if `out` has room.
    pub fn write_pack(&self, out: &mut [u8]) -> Result<usize> {
        let body = self.body()?;
        Ok(pack::seal(pack::PACK, out, |out| out.put(&body)))
    }

    /// Gives the size of a checkpoint at the last milestone, and writes it if `out` has room.
    pub fn write_checkpoint(&self, out: &mut [u8]) -> Result<usize> {
        let body = self.body()?;
        if matches!(self.ending, Some(Err(_))) {
            fail!(OutOfOrder, "a job that has failed cannot be saved");
        }
        Ok(pack::seal(pack::CHECKPOINT, out, |out| {
            out.put(&(body, self.saved_work));
            if !body.complete {
                self.run.save(out);
            }
        }))
    }
}
