//! Checking a pack of `puzzle`: its outline, its catalogue, then level after level.

use heapless::Vec;

use super::super::finish::Certification;
use super::super::outline::WorldOutline;
use super::level::{self, StoredLevel};
use super::{DROPPED, check_outline, claim_dropped, released};
use crate::design::levels::{Brief, LevelMemory, LevelSpecies};
use crate::design::mining::CatalogueAudit;
use crate::evolve::{Context, Judge, MAX_SPECIES, Outcome, Score, Trial};
use crate::fail;
use crate::ground::{Arena, Budget, Parts, Result, Scratch, Shown, Stream};
use crate::job::driver::Taste;
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Strength, Tick, reads};

struct Audit<'m> {
    /// The species besides the level's own, each of which must find no flaw in its parts.
    added: Vec<&'m dyn Judge, MAX_SPECIES>,
    /// Whether any species but the level's own may have written parts.
    has_guests: bool,
    has_furnishers: bool,
    scratch: Scratch<'m>,
    /// `None` once it has been checked.
    catalogue: Option<CatalogueAudit>,
    level: u32,
    levels: u32,
    /// 0 for the level's own check, and then one for each added species.
    check: usize,
}

pub(in crate::recipes::puzzle) fn plant<'m>(
    setup: &Setup<'_, 'm>,
    results: Parts<'_>,
    arena: &mut Arena<'m>,
) -> Result<Plant<'m>> {
    let brief = Brief::read(&setup.context)?;
    let buffers = Arena::words_of(|arena| LevelMemory::layout(arena, &brief));
    let mut words = Scratch::words_for::<Option<Certification>>(buffers);
    let species = setup.species.iter();
    let added: Vec<_, MAX_SPECIES> = species
        .clone()
        .skip(1)
        .map(|it| *it as &dyn Judge)
        .collect();
    for judge in &added {
        words = words.max(judge.sizes(&setup.context)?.scratch_words);
    }
    if WorldOutline::read(&setup.context).mines {
        words = words.max(CatalogueAudit::scratch_words(&setup.context)?);
    }
    let (catalogue, levels) = (
        CatalogueAudit::new("catalogue", false, results),
        results.groups("levels").count(),
    );
    let claims = 1 + levels * (level::MAX_CLAIMS + added.len());
    let claim_bytes = catalogue.claim_bytes() + claims * CLAIM_BYTES;
    let audit = Audit {
        added,
        has_furnishers: species.clone().any(|it| it.furnishes()),
        has_guests: species.map(|it| it.about().id).ne([LevelSpecies::ID]),
        scratch: Scratch::new(arena.slice(words)),
        catalogue: Some(catalogue),
        level: 0,
        levels: levels as u32,
        check: 0,
    };
    Ok(Plant::new(arena, audit, claim_bytes))
}

impl Audit<'_> {
    /// Checks that the pack has the levels, the catalogue and the title that were asked for.
    fn check_whole(&self, entries: usize, tick: &Tick<'_, '_, '_>) -> Result<()> {
        let (context, results) = (&tick.context, tick.results.parts());
        let (outline, title) = (WorldOutline::read(context), results.get("title"));
        check_outline(results, ["catalogue", "levels", DROPPED], |name| {
            name == "title"
        })?;
        let is_whole = tick.is_complete() || title.is_some();
        // A taste or a furnisher goes on from a last level that has passed.
        let goes_on = !is_whole && (self.has_furnishers || Taste::is_asked(context.params));
        if self.levels > outline.levels || (is_whole != (self.levels == outline.levels) && !goes_on)
        {
            let (stored, asked) = (self.levels, outline.levels);
            match is_whole || stored > asked {
                true => fail!(
                    CheckFailed,
                    "its settings ask for {asked} levels, but it holds {stored}"
                ),
                false => fail!(CheckFailed, "it has no `title`"),
            }
        } else if entries > 0 && !outline.mines {
            fail!(
                CheckFailed,
                "it has a catalogue, but its settings mine none"
            );
        }
        tick.check_finished(title.is_some())?;
        let names = outline.world_names(results);
        let [mechanic, requires] = ["mechanic", "requires"].map(|name| context.params.text(name));
        let is_titled = reads(title, &outline.title(context, &names))
            || reads(
                title,
                &released::title(mechanic, requires, &names, self.levels),
            );
        if title.is_some() && !is_titled {
            fail!(CheckFailed, "its `title` is not that of its levels");
        }
        Ok(())
    }

    /// Says whether an added species has passed the level, which is at the front of the context.
    fn judge(
        &mut self,
        judge: &dyn Judge,
        context: Context<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut trial = Trial {
            context,
            genome: None,
            out: None,
            stream: Stream::new(0),
            scratch: &mut self.scratch,
            budget,
        };
        match judge.work_on(&mut trial)? {
            Outcome::Pending => Ok(false),
            Outcome::Scored(Score { flaw: None, .. }) => Ok(true),
            Outcome::Scored(Score {
                flaw: Some(flaw), ..
            })
            | Outcome::Invalid(flaw) => {
                let (id, words) = (judge.about().id, judge.flaws()[usize::from(flaw)]);
                fail!(CheckFailed, "{id}: {words}")
            }
        }
    }

    /// Does a slice of the check in hand, and says whether it is done.
    fn check_level(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<bool> {
        let (context, results, index) = (tick.context, tick.results.parts(), self.level);
        let about = Shown(|f| write!(f, "levels/{index}"));
        let level = StoredLevel {
            results,
            index,
            parts: results
                .groups("levels")
                .nth(index as usize)
                .unwrap_or_default(),
            has_guests: self.has_guests,
            is_reworded: tick.is_reworded(),
        };
        let earlier = context.with(WorldOutline::read(&context).world_before(results, index));
        let (whole, budget) = (earlier.with(level.parts), &mut tick.crew.budget);
        let Some(added) = self.check.checked_sub(1).map(|index| self.added[index]) else {
            let shown = level.check(&context, &whole, &mut self.scratch, budget)?;
            return shown.map_or(Ok(false), |shown| shown.claim(&about, tick).map(|()| true));
        };
        let is_done = self.judge(added, whole, budget)?;
        if is_done {
            let id = added.about().id;
            let says = format_args!("`{id}` finds no flaw in its parts.");
            tick.claim(&about, "species", Strength::Searched, says)?;
        }
        Ok(is_done)
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if let Some(mut catalogue) = self.catalogue {
            if !catalogue.has_begun() {
                self.check_whole(catalogue.entries(), tick)?;
                claim_dropped(tick)?;
            }
            let flow = catalogue.step(&mut self.scratch, tick)?;
            self.catalogue = (flow != Flow::Done).then_some(catalogue);
            return Ok(Flow::Pending);
        } else if self.level == self.levels {
            return Ok(Flow::Done);
        }
        let number = self.level + 1;
        let done = self.check_level(tick);
        if !done.map_err(|error| error.within(format_args!("level {number}")))? {
            return Ok(Flow::Pending);
        }
        self.scratch.reset();
        self.check = (self.check + 1) % (self.added.len() + 1);
        self.level += u32::from(self.check == 0);
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            done: self.level,
            total: self.levels,
            ..Progress::default()
        }
    }
}
