//! The `puzzle` recipe's part in making levels: it mines, and then briefs the driver for each level
//! of each world, and for each section of a long one.

use core::fmt;

use super::curve::{asked, demands};
use super::finish::{Finished, LevelFinisher, metrics, write_level};
use super::obstacle;
use super::outline::{WorldOutline, next_mechanic};
use super::pace::{AttemptSchedule, SETTLING, has_proof};
use crate::design::levels::{
    Assembly, AssemblyInput, Brief, Flaw, LevelMemory, LevelSpecies, Section,
};
use crate::design::mining::Miner;
use crate::evolve::{Context, Slot};
use crate::fail;
use crate::ground::{
    Arena, Budget, Error, Grid, Parts, PartsBuf, Reader, Result, Scratch, Shown, Stream, Writer,
};
use crate::job::driver::{
    AttemptPlan, Briefing, Candidate, DesignTarget, Designer, Driver, Judgement, Next, bystanders,
};
use crate::job::{Flow, Plant, Progress, Setup, Tick};
use crate::play::Input;

/// After so many attempts that failed, half the candidates start from blocks and not from a route.
const ROUTED_ATTEMPTS: u32 = 2;
/// How many mined mechanics may fail to give a world, or long levels be begun again, before the
/// job gives up.
const SETBACKS: u32 = 4;
/// The most bytes of a level's brief, and of its texts and records besides.
const BRIEF_BYTES: usize = 640;
const FINDINGS_BYTES: usize = 2000;

/// An examination in scratch, and in the end what came of it.
type Finishing = (LevelFinisher, Option<Finished>);

/// What changes from one milestone to the next, besides the results and the driver.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
struct SavedState {
    /// The finished levels. The results may hold one more, which a taste may yet replace.
    done: u32,
    /// The mined mechanics that have failed to give a world.
    dropped: u32,
    /// How far down the shuffled catalogue the search for this world's mechanic starts.
    pick: u32,
    /// How often the level in hand has lost its finished sections.
    redrafts: u32,
    section: u32,
    eased: u32,
    /// The generation in which the level passed, if added species are settling.
    passed_at: Option<u32>,
    /// Whether any candidate for the level in hand could be won.
    has_won: bool,
}

pub(super) struct Worlds<'m> {
    outline: WorldOutline,
    stream: Stream,
    /// `None` if nothing is to be mined, or once it has been.
    miner: Option<Miner<'m>>,
    pace: AttemptSchedule,
    /// Whether other species evolve with the level's, and whether the user's parts stand for that.
    has_guests: bool,
    is_fixed: bool,
    /// The parts that say what the level in hand is to be. Empty between attempts.
    brief: PartsBuf<'m>,
    /// If it is made in sections: how many, what the one in hand is to be, and the finished ones.
    sections: u32,
    climbs: bool,
    section_brief: PartsBuf<'m>,
    draft: PartsBuf<'m>,
    /// Where its world's earlier levels start and end in the results.
    marks: (usize, usize),
    at: SavedState,
}

impl<'m> Worlds<'m> {
    pub fn plant(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let (context, outline) = (&setup.context, WorldOutline::read(&setup.context));
        let brief = Brief::read(context)?;
        let (pace, rules) = AttemptSchedule::read(context, &brief, outline.levels)?;
        let (fixed, furnishers) = bystanders(setup)?;
        let has_guests = setup.species.len() > 1 + furnishers.count_ones() as usize;
        let climbs = Section::climb(&brief);
        let sections = if climbs && has_guests {
            1
        } else {
            Section::count(&brief)
        };
        if brief.is_endless() && has_guests {
            fail!(
                BadValue,
                "added species cannot join levels that are `endless`"
            );
        } else if sections > 1 && has_guests {
            fail!(
                BadValue,
                "a level this wide is made in sections, which added species cannot join; lower `width`"
            );
        }
        let miner = outline
            .mines
            .then(|| Miner::layout(arena, context, setup.stream.child(0), false))
            .transpose()?;
        let mining = miner.as_ref().map_or((0, 0), Miner::slot_sizes);
        let memory_words = Arena::words_of(|arena| LevelMemory::layout(arena, &brief));
        let method = AttemptPlan {
            rules,
            judge: None,
            phases: &[],
            patience: None,
            review: Some((Flaw::Unreviewed as u8, pace.reviewers())),
            scratch_words: (Scratch::words_for::<Finishing>(memory_words), mining.0),
            parts_bytes: mining.1.max(PartsBuf::OVERHEAD),
        };
        let driver = Driver::layout(setup, &method, arena)?;

        let is_framed = Section::first(&brief).is_framed(&brief);
        let in_sections = |bytes: usize| if is_framed { bytes } else { 0 };
        let draft_bytes =
            in_sections(Assembly::level_bytes(&brief) + Input::part_bytes(brief.max_inputs()));
        let brief_bytes = BRIEF_BYTES + brief.rules.game.rules_bytes();
        let given = context.design.iter();
        // Our species has room for a proof among its parts, and the final one takes its place.
        let has_proof = (setup.species.iter()).any(|it| it.about().id == LevelSpecies::ID);
        let level_bytes = driver.evolution.sizes().parts_bytes
            + draft_bytes
            + given
                .map(|part| PartsBuf::OVERHEAD + part.data.len())
                .sum::<usize>()
            + usize::from(!has_proof) * Input::part_bytes(brief.max_inputs())
            + driver.added_bytes(setup)
            + brief_bytes
            + FINDINGS_BYTES;
        let result_bytes = (level_bytes.saturating_mul(outline.levels as usize))
            .saturating_add(miner.as_ref().map_or(0, Miner::catalogue_bytes));
        let worlds = Self {
            outline,
            stream: setup.stream.child(1),
            miner,
            pace,
            has_guests,
            is_fixed: fixed & 1 == 1,
            brief: PartsBuf::layout(arena, brief_bytes),
            sections,
            climbs,
            section_brief: PartsBuf::layout(arena, in_sections(BRIEF_BYTES + brief.tiles())),
            draft: PartsBuf::layout(arena, draft_bytes),
            marks: (0, 0),
            at: SavedState::default(),
        };
        Ok(driver.plant(worlds, arena, result_bytes))
    }

    /// A tall level is made whole if the hero has failed to climb through its sections.
    fn section(&self) -> Section {
        let is_whole = self.climbs && self.at.redrafts > 0;
        Section {
            index: self.at.section,
            of: if is_whole { 1 } else { self.sections },
        }
    }

    /// The mechanic for the world in hand, after the `finished` results.
    fn mechanic<'a>(
        &mut self,
        driver: &Driver<'_>,
        context: &Context<'a>,
        finished: Parts<'a>,
    ) -> Result<&'a str> {
        let place = self.outline.place(self.at.done);
        if !self.outline.mines {
            return Ok(context.params.text("mechanic"));
        } else if let Some(last) = finished.groups("levels").last().filter(|_| place.level > 0) {
            return Ok(last.text("mechanic").unwrap_or_default());
        }
        let Some((pick, mechanic)) =
            next_mechanic(finished, self.at.pick, self.stream.child(u64::MAX))
        else {
            fail!(
                NothingFound,
                "mining found {} kinds of mechanic, of which {} gave a world, but `worlds` is {}{}",
                finished.groups("catalogue").count(),
                place.world,
                self.outline.worlds,
                Shown(|f| self.explain(driver, f))
            );
        };
        self.at.pick = pick;
        Ok(mechanic)
    }

    #[inline(never)]
    fn write_brief(
        &mut self,
        driver: &Driver<'_>,
        context: &Context<'_>,
        results: Parts<'_>,
    ) -> Result<()> {
        let (place, section) = (self.outline.place(self.at.done), self.section());
        let earlier = self.outline.world_before(results, self.at.done);
        let in_hand = results.groups_between("levels", self.at.done as usize, usize::MAX);
        let end = results.bytes().len() - in_hand.bytes().len();
        self.marks = (end - earlier.bytes().len(), end);
        let mechanic = self.mechanic(driver, context, Parts::trusted(&results.bytes()[..end]))?;
        let game = context.library.game(context.params.text("game"))?;
        self.brief.rewind(0);
        game.write_name(&mut self.brief)?;
        let game = game.info();
        match context.library.mechanic(mechanic, game)? {
            Some(mechanic) => self.brief.text("mechanic", mechanic)?,
            None => self.brief.text("mechanic", "none")?,
        }
        let in_world = context.with(earlier);
        let with_mechanic = in_world.with(self.brief.parts());
        let mut whole = Brief::read(&with_mechanic)?;
        whole.section = section;
        let keep = context.design.get("keep").and_then(|part| part.grid());
        let (mut targets, slack) = demands(&whole, context.params, place, self.at.eased, earlier);
        let out = &mut self.section_brief;
        out.rewind(0);
        if section.is_framed(&whole) {
            section.write_frame(&whole, self.draft.parts(), out)?;
            core::mem::replace(&mut targets, asked(context.params, place)).write(out)?;
            out.record(
                "demands",
                "min_slack,section,sections",
                &[slack, section.index, section.of].map(f64::from),
            )?;
        }
        // The user's own tiles or targets may not allow a proof that is both shortest and natural.
        let failures = driver.failures();
        let is_cramped = |keep: Grid<'_>| failures > 0 || keep.find(game.free()).is_none();
        if failures >= context.params.count("attempts") * 3 / 8
            || keep.is_some_and(is_cramped)
            || self.is_fixed
        {
            self.brief.text(Brief::LENIENT, "")?;
        }
        if failures >= ROUTED_ATTEMPTS {
            self.brief.text(Brief::RETRIED, "")?;
        }
        targets.write(&mut self.brief)?;
        self.brief.record("demands", "min_slack", &[slack.into()])
    }

    /// Ends the job if the user's tiles wall the exit off. Where walls might not hold, one attempt
    /// is enough to show whether they do.
    #[inline(never)]
    fn refuse_a_seal(&self, driver: &mut Driver<'_>, context: &Context<'_>) -> Result<()> {
        let is_shown = self.at.done == 0 && driver.failures() > 0 && !self.at.has_won;
        let words = driver.slots.first().scratch.resume(|| ()).1;
        let seal = obstacle::kept_seal(&context.with(self.brief.parts()), words)?;
        if let Some(seal) = seal.filter(|_| is_shown) {
            fail!(
                NothingFound,
                "in the kept level, {seal}, and no search got through it; open it, or give a `mechanic`"
            );
        }
        driver.slots.release();
        Ok(())
    }

    /// Drops the world in hand, and goes on to the next mechanic.
    fn drop_world(&mut self, results: &mut PartsBuf<'_>) {
        results.rewind(self.marks.0);
        self.draft.rewind(0);
        self.at = SavedState {
            done: self.at.done - self.outline.place(self.at.done).level,
            dropped: self.at.dropped + 1,
            pick: self.at.pick + 1,
            has_won: self.at.has_won,
            ..SavedState::default()
        };
    }
}

impl Designer for Worlds<'_> {
    fn prepare(
        &mut self,
        driver: &mut Driver<'_>,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Option<Flow>> {
        if let Some(miner) = &mut self.miner {
            let flow = miner.step(&tick.context, &mut driver.slots, tick.crew)?;
            if flow != Flow::Done {
                return Ok(Some(flow));
            }
            miner.deliver("catalogue", tick.results)?;
            self.miner = None;
            return Ok(Some(Flow::Milestone));
        }
        if self.brief.mark() == 0 {
            self.write_brief(driver, &tick.context, tick.results.parts())?;
            self.refuse_a_seal(driver, &tick.context)?;
        }
        Ok(None)
    }

    fn prelude(&self) -> Option<Progress> {
        self.miner.as_ref().map(Miner::progress)
    }

    fn piece(&self) -> DesignTarget {
        match self.section().is_last() {
            true => DesignTarget::Level(self.at.done),
            false => DesignTarget::Draft,
        }
    }

    fn stream(&self, attempt: u32) -> Stream {
        let at = self.at;
        let path = [at.done, at.dropped, at.redrafts, at.section, attempt];
        path.iter()
            .fold(self.stream, |stream, step| stream.child((*step).into()))
    }

    fn begin_attempt(&mut self) {
        self.brief.rewind(0);
        self.at.passed_at = None;
    }

    fn briefing<'a>(&'a self, results: Parts<'a>) -> Briefing<'a> {
        let earlier = results.bytes().get(self.marks.0..self.marks.1);
        Briefing {
            earlier: Parts::trusted(earlier.unwrap_or_default()),
            whole: self.brief.parts(),
            draft: self.section_brief.parts(),
        }
    }

    fn pace(
        &mut self,
        driver: &mut Driver<'_>,
        context: &Context<'_>,
        results: Parts<'_>,
    ) -> Result<Next> {
        let evolution = &mut driver.evolution;
        let (generation, last) = (evolution.generation(), context.params.count("generations"));
        let is_paper = context.params.text("method") == "paper";
        let is_sound = evolution.best(0).is_some_and(|score| score.flaw.is_none());
        self.at.has_won |= has_proof(evolution);
        if (is_sound || !evolution.is_evolving(0)) && (!is_paper || generation >= last) {
            evolution.rest(0);
            let settled = generation.saturating_sub(*self.at.passed_at.get_or_insert(generation));
            return Ok(match evolution.is_sound() {
                true if !self.has_guests || settled >= SETTLING => Next::Examine,
                _ if settled >= SETTLING.max(last) => Next::GiveUp,
                _ => Next::Evolve,
            });
        }
        let briefed = context.with(self.brief.parts());
        if generation >= last || (!is_paper && self.pace.is_stuck(evolution, &briefed)?) {
            self.at.eased += u32::from(generation < self.pace.ease_every());
            return Ok(Next::GiveUp);
        } else if generation % self.pace.ease_every() == 0 && !is_paper {
            // The population stays: it has most of what the easier level needs.
            self.at.eased += 1;
            self.write_brief(driver, context, results)?;
        }
        Ok(Next::Evolve)
    }

    fn examine(
        &self,
        candidate: &Candidate<'_>,
        _: &mut f64,
        slot: &mut Slot<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Judgement>> {
        let ((state, finished), words) = slot
            .scratch
            .resume::<Finishing>(|| (LevelFinisher::New, None));
        if finished.is_none() {
            let briefed = candidate.context.with(candidate.briefing.whole);
            let in_world = briefed.with(candidate.briefing.earlier);
            let pieces = AssemblyInput {
                whole: &Brief::read(&in_world)?,
                section: self.section(),
                draft: self.draft.parts(),
                piece: &briefed.design.with(candidate.design),
                may_change_proof: !self.has_guests,
                stream: candidate.stream,
            };
            let mut buffers = LevelMemory::layout(&mut Arena::new(words), pieces.whole);
            *finished = state.run(&pieces, &mut buffers, budget)?;
            if let Some(Finished::Level(findings)) = finished {
                let row = metrics(findings);
                slot.parts.record("metrics", &row.columns, &row.cells)?;
            }
        }
        Ok(finished.as_ref().map(|finished| match finished {
            Finished::Refused(flaw) => Err((0, *flaw as u8)),
            _ => Ok(1.0),
        }))
    }

    fn deliver(
        &mut self,
        driver: &mut Driver<'_>,
        context: &Context<'_>,
        results: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let (piece, attempt) = (self.piece(), driver.attempt());
        let scratch = &mut driver.slots.first().scratch;
        let ((_, finished), words) = scratch.resume::<Finishing>(|| (LevelFinisher::New, None));
        let briefed = context.with(self.brief.parts());
        let brief = Brief::read(&briefed)?;
        let mut buffers = LevelMemory::layout(&mut Arena::new(words), &brief);
        let (assembled, bench, proof) = buffers.split();
        let Some(Finished::Level(findings)) = finished else {
            self.draft.rewind(0);
            self.draft.extend("", assembled)?;
            return Input::write(proof.get(), brief.info(), "inputs", &mut self.draft);
        };
        let place = self.outline.place(self.at.done);
        let numbers = [place.world + 1, place.level + 1, attempt + 1].map(f64::from);
        results.rewind(self.marks.1);
        results.record(format_args!("{piece}_"), "world,level,attempts", &numbers)?;
        let design = briefed.design.with(driver.evolution.design());
        let proof = (bench.inputs.get(), &*findings);
        write_level(&piece, &brief, &design.with(assembled), proof, results)
    }

    fn advance(&mut self, context: &Context<'_>, results: &mut PartsBuf<'_>) -> Result<bool> {
        let (at, is_last) = (self.at, self.section().is_last());
        self.at = SavedState {
            done: at.done,
            dropped: at.dropped,
            pick: at.pick,
            ..SavedState::default()
        };
        if !is_last {
            (self.at.redrafts, self.at.section) = (at.redrafts, at.section + 1);
            return Ok(false);
        }
        self.draft.rewind(0);
        self.at.done += 1;
        if self.at.done == self.outline.levels {
            self.outline.write_title(context, results)?;
        }
        Ok(self.at.done == self.outline.levels)
    }

    /// Goes on to another draft, or failing that another mechanic.
    fn retreat(&mut self, driver: &mut Driver<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let may_redraft = self.at.section > 0 || (self.climbs && self.section().of > 1);
        if may_redraft && self.at.redrafts < SETBACKS {
            (self.at.redrafts, self.at.section, self.at.eased) = (self.at.redrafts + 1, 0, 0);
            self.draft.rewind(0);
            return Ok(());
        } else if self.outline.mines && self.at.dropped < SETBACKS {
            self.drop_world(tick.results);
            return Ok(());
        }
        let (level, levels) = (self.at.done + 1, self.outline.levels);
        let briefed = tick.context.with(self.brief.parts());
        let words = driver.slots.first().scratch.resume(|| ()).1;
        let refusal = obstacle::refusal(&briefed.with(driver.evolution.design()), words);
        if let Some(refusal) = refusal.filter(|_| driver.evolution.best(0).is_none()) {
            fail!(
                NothingFound,
                "the game's `load` refused every candidate for level {level}: {refusal}; change `counts`, `width` or `height`"
            );
        }
        fail!(
            NothingFound,
            "level {level} of {levels} was not found in {} attempts{}",
            driver.attempt() + 1,
            Shown(|f| self.explain(driver, f))
        )
    }

    fn can_recover(&self) -> bool {
        self.outline.mines
    }

    /// Drops the mined mechanic, and its world.
    fn recover(&mut self, fault: Error, results: &mut PartsBuf<'_>) -> Result<()> {
        let may_go_on = self.at.dropped < SETBACKS;
        self.drop_world(results);
        match self.brief.parts().text("mechanic") {
            Some(mechanic) if may_go_on => Miner::note_dropped(mechanic, results),
            _ => Err(fault),
        }
    }

    fn describe(&self, _: &Driver<'_>, progress: &mut Progress) {
        progress.phase = "designing levels";
        (progress.done, progress.total) = (self.at.done, self.outline.levels);
        if let Section {
            index,
            of: of @ 2..,
        } = self.section()
        {
            (progress.section, progress.sections) = (index + 1, of);
        }
    }

    fn explain(&self, driver: &Driver<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let refused = driver.commonest_fault();
        let refused = refused.map_or((0, 0), |((_, flaw), count)| (count, flaw));
        let species = driver.evolution.species_count();
        obstacle::explain(&driver.evolution, species, refused, f)
    }

    fn save(&self, out: &mut Writer<'_>) {
        match &self.miner {
            Some(miner) => miner.save(out),
            None => out.put(&(self.at, self.brief.mark() > 0, self.draft.parts().bytes())),
        }
    }

    fn restore(
        &mut self,
        driver: &Driver<'_>,
        context: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        let stored = results.groups("levels").count() as u32;
        if results.groups("catalogue").next().is_some() {
            self.miner = None;
        }
        if stored > self.outline.levels {
            return Err(Reader::malformed());
        }
        let Some(state) = state else {
            self.at.done = stored.min(self.outline.levels - 1);
            return Ok(());
        };
        if let Some(miner) = &mut self.miner {
            return miner.restore(context, state);
        }
        self.at = state.take_if(|at: &SavedState| {
            let counts = [at.dropped, at.pick, at.redrafts, at.eased];
            (stored.saturating_sub(1)..=stored).contains(&at.done)
                && at.done < self.outline.levels
                && at.section < self.sections
                && counts.iter().all(|count| *count < 1 << 24)
        })?;
        let (begun, draft): (bool, &[u8]) = state.take()?;
        self.draft.extend("", Parts::read(draft)?)?;
        match begun {
            true => self.write_brief(driver, context, results),
            false => Ok(()),
        }
    }
}
