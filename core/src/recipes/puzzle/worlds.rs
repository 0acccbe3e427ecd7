//! The run of the `puzzle` recipe: mine, then for each world evolve and certify level after level.

use core::fmt;

use super::curve::demands;
use super::finish::{Finish, Finished, write_level};
use super::obstacle;
use super::outline::{Outline, next_mechanic};
use crate::design::levels::{Assembly, Brief, Desk, Flaw, LevelSpecies, Pieces, Section};
use crate::design::mining::Miner;
use crate::evolve::{Coevolution, Context, Rules, Score, Slots, Turn};
use crate::fail;
use crate::ground::{Arena, Grid, Parts, PartsBuf, Reader, Result, Scratch, Shown, Stream, Writer};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};
use crate::play::Input;

/// The population unless it is set. A lone level comes sooner from a small one. Several take a
/// little more work with a larger one, but leave workers idle half as much.
const POPULATION: (u32, u32) = (10, 20);
/// Likewise for a lone level of a game that is searched by novelty. Several have the first.
const COSTLY_POPULATION: u32 = 6;
/// An attempt ends when its best level has not improved for this many generations. This and the
/// next two are for the small population: see [`Worlds::generations`].
const PATIENCE: u32 = 10;
/// Where the exit may go anywhere, nearly all terrain has a place for it. An attempt that has found
/// none in this many generations is ended.
const HOPE: u32 = 4;
/// The difficulty curve is eased after this many generations, and after each so many more.
const EASE_EVERY: u32 = 12;
/// Once the level passes, added species go on for this many generations to suit it.
const SETTLING: u32 = 8;
/// How many mined mechanics may fail to give a world, or long levels be begun again, before the
/// job gives up.
const SETBACKS: u32 = 4;
/// The most bytes of a level's brief, and of its texts and records besides.
const BRIEF_BYTES: usize = 640;
const FINDINGS_BYTES: usize = 1400;

/// What changes from one milestone to the next, besides the results and the populations.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
struct Position {
    /// The mined mechanics that have failed to give a world.
    dropped: u32,
    /// How far down the shuffled catalogue the search for this world's mechanic starts.
    pick: u32,
    /// How often the level in hand has lost its finished sections.
    redrafts: u32,
    section: u32,
    attempt: u32,
    eased: u32,
    /// The generation in which the level passed, if added species are settling.
    passed_at: Option<u32>,
    finishing: bool,
    /// Whether any candidate for the level in hand could be won.
    has_won: bool,
    /// How many levels that passed evolution have failed the check, and why the last one did.
    refused: u32,
    refusal: u8,
}

pub(super) struct Worlds<'m> {
    outline: Outline,
    stream: Stream,
    miner: Option<Miner<'m>>,
    engine: Coevolution<'m>,
    species: usize,
    population: u32,
    /// How many times sooner than usual an attempt is eased or ended.
    haste: u32,
    slots: Slots<'m>,
    /// The parts that say what the level in hand is to be. Empty between attempts.
    brief: PartsBuf<'m>,
    /// If it is made in sections: how many, what the one in hand is to be, and the finished ones.
    sections: u32,
    section_brief: PartsBuf<'m>,
    draft: PartsBuf<'m>,
    /// Where its world's earlier levels start in the results.
    world_mark: usize,
    done: u32,
    mined: bool,
    at: Position,
}

impl<'m> Worlds<'m> {
    pub fn plant(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let (context, outline) = (&setup.context, Outline::read(&setup.context));
        let brief = Brief::read(context)?;
        let is_costly = brief.searches.is_novel() && brief.exit_floats();
        let usual = match outline.levels {
            1 if is_costly => COSTLY_POPULATION,
            1 => POPULATION.0,
            _ if is_costly => POPULATION.0,
            _ => POPULATION.1,
        };
        let rules = Rules::read(context.params, usual)?;
        let sections = Section::count(&brief);
        if sections > 1 && setup.species.len() > 1 {
            fail!(
                BadValue,
                "a level this wide is made in sections, which added species cannot join; lower `width`"
            );
        }
        let miner = outline
            .mines
            .then(|| Miner::layout(arena, context, setup.stream.child(0), false))
            .transpose()?;
        let mut engine = Coevolution::layout(arena, context, setup.species, None, rules)?;
        engine.fix_and_seed(context, setup.species)?;

        let (sizes, mining) = (
            engine.sizes(),
            miner.as_ref().map_or((0, 0), Miner::slot_sizes),
        );
        let finishing =
            Scratch::words_for::<Finish>(Arena::words_of(|arena| Desk::layout(arena, &brief)));
        let scratch_words = (finishing, sizes.scratch_words.max(mining.0));
        let in_sections = |bytes: usize| if sections > 1 { bytes } else { 0 };
        let draft_bytes =
            in_sections(Assembly::level_bytes(&brief) + Input::part_bytes(brief.max_inputs()));
        let brief_bytes = BRIEF_BYTES + brief.rules.game.rules_bytes();
        let level_bytes = sizes.parts_bytes.max(draft_bytes)
            + context
                .design
                .iter()
                .map(|part| PartsBuf::OVERHEAD + part.data.len())
                .sum::<usize>()
            + Input::part_bytes(brief.max_inputs())
            + Coevolution::history_bytes(&rules, setup.species.len())
            + brief_bytes
            + FINDINGS_BYTES;
        let catalogue_bytes = miner.as_ref().map_or(0, Miner::catalogue_bytes);
        let run = Self {
            outline,
            stream: setup.stream.child(1),
            mined: miner.is_none(),
            miner,
            engine,
            species: setup.species.len(),
            population: rules.population as u32,
            haste: if is_costly { 3 } else { 1 },
            slots: Slots::layout_apart(
                arena,
                setup.slots,
                scratch_words,
                sizes.parts_bytes.max(mining.1),
            ),
            brief: PartsBuf::layout(arena, brief_bytes),
            sections,
            section_brief: PartsBuf::layout(arena, in_sections(BRIEF_BYTES + brief.tiles())),
            draft: PartsBuf::layout(arena, draft_bytes),
            world_mark: 0,
            done: 0,
            at: Position::default(),
        };
        Ok(Plant::new(
            arena,
            run,
            level_bytes
                .saturating_mul(outline.levels as usize)
                .saturating_add(catalogue_bytes),
        ))
    }

    fn section(&self) -> Section {
        Section {
            index: self.at.section,
            of: self.sections,
        }
    }

    fn attempt_stream(&self) -> Stream {
        let path = [
            self.done,
            self.at.dropped,
            self.at.redrafts,
            self.at.section,
            self.at.attempt,
        ];
        path.iter()
            .fold(self.stream, |stream, step| stream.child((*step).into()))
    }

    /// The mechanic for the world in hand.
    fn mechanic<'a>(&mut self, context: &Context<'a>, results: Parts<'a>) -> Result<&'a str> {
        let place = self.outline.place(self.done);
        if !self.outline.mines {
            return Ok(context.params.text("mechanic"));
        } else if let Some(last) = results.groups("levels").last().filter(|_| place.level > 0) {
            return Ok(last.text("mechanic").unwrap_or_default());
        }
        let Some((pick, mechanic)) =
            next_mechanic(results, self.at.pick, self.stream.child(u64::MAX))
        else {
            fail!(
                NothingFound,
                "mining found {} kinds of mechanic, of which {} gave a world, but `worlds` is {}{}",
                results.groups("catalogue").count(),
                place.world,
                self.outline.worlds,
                Shown(|f| self.explain(f))
            );
        };
        self.at.pick = pick;
        Ok(mechanic)
    }

    #[inline(never)]
    fn write_brief(&mut self, context: &Context<'_>, results: Parts<'_>) -> Result<()> {
        let (place, section) = (self.outline.place(self.done), self.section());
        let earlier = self.outline.world_before(results, self.done);
        self.world_mark = results.bytes().len() - earlier.bytes().len();
        let mechanic = self.mechanic(context, results)?;
        let game = context.library.game(context.params.text("game"))?;
        self.brief.rewind(0);
        game.write_name(&mut self.brief)?;
        let game = game.info();
        match context.library.mechanic(mechanic, game)? {
            Some(mechanic) => self.brief.text("mechanic", mechanic)?,
            None => self.brief.text("mechanic", "none")?,
        }
        let with_mechanic = context.with(self.brief.parts());
        let mut whole = Brief::read(&with_mechanic)?;
        whole.section = section;
        let keep = context.design.get("keep").and_then(|part| part.grid());
        let (mut targets, slack) = demands(&whole, context.params, place, self.at.eased, earlier);
        if self.sections > 1 {
            let out = &mut self.section_brief;
            out.rewind(0);
            section.write_frame(&whole, self.draft.parts(), out)?;
            core::mem::replace(&mut targets, whole.targets).write(out)?;
            out.record(
                "demands",
                "min_slack,section,sections",
                &[slack, section.index, section.of].map(f64::from),
            )?;
        }
        if self.is_lenient((keep, game.free()), context.params.count("attempts")) {
            self.brief.text(Brief::LENIENT, "")?;
        }
        targets.write(&mut self.brief)?;
        self.brief.record("demands", "min_slack", &[slack.into()])
    }

    /// Whether to stop asking for a proof that is both the shortest and natural. The user's own
    /// tiles or targets may not allow one.
    fn is_lenient(&self, (keep, free): (Option<Grid<'_>>, u8), attempts: u32) -> bool {
        let is_cramped = |keep: Grid<'_>| self.at.attempt > 0 || keep.find(free).is_none();
        self.at.attempt >= attempts * 3 / 8
            || keep.is_some_and(is_cramped)
            || !self.engine.is_evolving(0)
    }

    fn evolve(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let earlier = tick
            .context
            .with(tick.results.between(self.world_mark, tick.results.mark()));
        let whole = earlier.with(self.brief.parts());
        let reviewers = (self.population / POPULATION.0).clamp(1, 4) as usize;
        self.engine.review(Flaw::Unreviewed as u8, reviewers);
        match self.engine.step(
            &whole.with(self.section_brief.parts()),
            &mut self.slots,
            tick.crew,
        )? {
            Turn::Pending => return Ok(Flow::Pending),
            Turn::Species => return Ok(Flow::Milestone),
            Turn::Generation => {}
        }
        let is_unreviewed = |score: Score| score.flaw == Some(Flaw::Unreviewed as u8);
        if self.engine.is_evolving(0) && self.engine.best(0).is_some_and(is_unreviewed) {
            return Ok(Flow::Milestone);
        }
        let (generation, last) = (self.engine.generation(), whole.params.count("generations"));
        let ease_every = self.generations(EASE_EVERY);
        let is_paper = whole.params.text("method") == "paper";
        let passes = !self.engine.is_evolving(0)
            || self
                .engine
                .best(0)
                .is_some_and(|score| score.flaw.is_none());
        if passes && (!is_paper || generation >= last) {
            self.engine.rest(0);
            let settled = generation.saturating_sub(*self.at.passed_at.get_or_insert(generation));
            self.at.finishing =
                self.engine.is_sound() && (self.species == 1 || settled >= SETTLING);
            if !self.at.finishing && settled >= SETTLING.max(last) {
                self.give_up_attempt(tick)?;
            }
        } else if generation >= last || (!is_paper && self.is_stuck(&whole)?) {
            self.at.eased += u32::from(generation < ease_every);
            self.give_up_attempt(tick)?;
        } else if generation % ease_every == 0 && !is_paper {
            // The population stays: it has most of what the easier level needs.
            self.at.eased += 1;
            self.write_brief(&tick.context, tick.results.parts())?;
        }
        Ok(Flow::Milestone)
    }

    /// A larger population gets fewer generations, to breed about as many candidates.
    fn generations(&self, usual: u32) -> u32 {
        (usual * POPULATION.0 / self.population / self.haste).clamp(3, usual)
    }

    #[inline(never)]
    fn is_stuck(&self, context: &Context<'_>) -> Result<bool> {
        let has_no_proof = self
            .engine
            .best(0)
            .is_none_or(|score| score.fitness < LevelSpecies::WINNABLE);
        let is_hopeless = has_no_proof
            && self.engine.generation() >= self.generations(HOPE)
            && Brief::read(context)?.exit_floats();
        Ok(is_hopeless || self.engine.stalled_for(0) >= self.generations(PATIENCE))
    }

    /// Drops the brief and the populations, so that a checkpoint holds neither.
    fn end_attempt(&mut self) {
        self.brief.rewind(0);
        self.engine.restart(self.stream);
    }

    /// Goes on to another attempt; or failing that another draft, or another mechanic.
    #[inline(never)]
    fn give_up_attempt(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        self.at.has_won |= self
            .engine
            .best(0)
            .is_some_and(|best| best.fitness >= LevelSpecies::WINNABLE);
        let (at, attempts) = (self.at, tick.context.params.count("attempts"));
        let afresh = Position {
            section: 0,
            attempt: 0,
            eased: 0,
            passed_at: None,
            finishing: false,
            ..at
        };
        self.at = if at.attempt + 1 < attempts {
            Position {
                section: at.section,
                attempt: at.attempt + 1,
                eased: at.eased,
                ..afresh
            }
        } else if at.section > 0 && at.redrafts < SETBACKS {
            Position {
                redrafts: at.redrafts + 1,
                ..afresh
            }
        } else if self.outline.mines && at.dropped < SETBACKS {
            self.done -= self.outline.place(self.done).level;
            tick.results.rewind(self.world_mark);
            Position {
                dropped: at.dropped + 1,
                pick: at.pick + 1,
                redrafts: 0,
                ..afresh
            }
        } else {
            let (level, levels) = (self.done + 1, self.outline.levels);
            let (briefed, words) = (
                tick.context.with(self.brief.parts()),
                self.slots.first().scratch.resume(|| ()).1,
            );
            let best = briefed.with(self.engine.design());
            if let Some(refusal) =
                obstacle::refusal(&best, words).filter(|_| self.engine.best(0).is_none())
            {
                fail!(
                    NothingFound,
                    "the game's `load` refused every candidate for level {level}: {refusal}; change `counts`, `width` or `height`"
                );
            }
            fail!(
                NothingFound,
                "level {level} of {levels} was not found in {attempts} attempts{}",
                Shown(|f| self.explain(f))
            );
        };
        if self.at.section == 0 {
            self.draft.rewind(0);
        }
        self.end_attempt();
        Ok(())
    }

    /// What it calls is kept out of line, so that the searches run under few frames of stack.
    fn design(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.at.finishing {
            self.finish(tick)
        } else {
            self.evolve(tick)
        }
    }

    /// Likewise, but if the game's code fails, drops the mined mechanic and its world.
    fn design_or_drop(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (done, at, world_mark) = (self.done, self.at, self.world_mark);
        let mut mechanic = heapless::String::<128>::new();
        let _ = mechanic.push_str(self.brief.parts().text("mechanic").unwrap_or_default());
        let context = tick.context;
        let (flow, fault) = context.library.watch(|library| {
            self.design(&mut Tick {
                context: Context { library, ..context },
                results: tick.results,
                crew: tick.crew,
                verifying: tick.verifying,
            })
        });
        let Err(fault) = fault else {
            return flow;
        };
        tick.results.rewind(world_mark);
        if at.dropped >= SETBACKS {
            return Err(fault);
        }
        Miner::note_dropped(&mechanic, tick.results)?;
        self.done = done - self.outline.place(done).level;
        self.at = Position {
            dropped: at.dropped + 1,
            pick: at.pick + 1,
            ..Position::default()
        };
        self.draft.rewind(0);
        self.slots.release();
        self.end_attempt();
        Ok(Flow::Milestone)
    }

    #[inline(never)]
    fn finish(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (section, stream) = (self.section(), self.attempt_stream().child(u64::MAX - 1));
        let (state, words) = self.slots.first().scratch.resume(|| Finish::New);
        let briefed = tick.context.with(self.brief.parts());
        let piece = briefed.design.with(self.engine.design());
        let brief = Brief::read(&briefed)?;
        let mut desk = Desk::layout(&mut Arena::new(words), &brief);
        let in_world = briefed.with(tick.results.between(self.world_mark, tick.results.mark()));
        let pieces = Pieces {
            whole: &Brief::read(&in_world)?,
            section,
            draft: self.draft.parts(),
            piece: &piece,
            may_change_proof: self.species == 1,
            stream,
        };
        let Some(finished) = state.run(&pieces, &mut desk, &mut tick.crew.budget)? else {
            return Ok(Flow::Pending);
        };

        let (assembled, bench, proof) = desk.split();
        let next = Position {
            dropped: self.at.dropped,
            pick: self.at.pick,
            ..Position::default()
        };
        match finished {
            Finished::Refused(flaw) => {
                (self.at.refused, self.at.refusal) = (self.at.refused + 1, flaw as u8);
                self.give_up_attempt(tick)?;
            }
            Finished::Section => {
                self.draft.rewind(0);
                self.draft.extend("", assembled)?;
                Input::write(proof.get(), brief.info(), "inputs", &mut self.draft)?;
                self.at = Position {
                    redrafts: self.at.redrafts,
                    section: section.index + 1,
                    ..next
                };
            }
            Finished::Level(findings) => {
                let (out, place, index) =
                    (&mut *tick.results, self.outline.place(self.done), self.done);
                let prefix = Shown(|f| write!(f, "levels/{index}/"));
                let numbers = [place.world + 1, place.level + 1, self.at.attempt + 1];
                out.record(
                    format_args!("{prefix}_"),
                    "world,level,attempts",
                    &numbers.map(f64::from),
                )?;
                write_level(
                    &prefix,
                    &brief,
                    &piece.with(assembled),
                    (bench.inputs.get(), &findings),
                    out,
                )?;
                self.engine
                    .write_history(format_args!("{prefix}fitness"), out)?;
                self.engine.forget_flaws();
                self.draft.rewind(0);
                (self.done, self.at) = (self.done + 1, next);
            }
        }
        self.slots.release();
        self.end_attempt();
        if self.done < self.outline.levels {
            return Ok(Flow::Milestone);
        }
        self.outline.write_title(&tick.context, tick.results)?;
        Ok(Flow::Done)
    }
}

impl Run for Worlds<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if let Some(miner) = self.miner.as_mut().filter(|_| !self.mined) {
            let flow = miner.step(&tick.context, &mut self.slots, tick.crew)?;
            if flow != Flow::Done {
                return Ok(flow);
            }
            miner.deliver("catalogue", tick.results)?;
            self.mined = true;
            return Ok(Flow::Milestone);
        }
        if self.brief.mark() == 0 {
            self.write_brief(&tick.context, tick.results.parts())?;
            self.engine.restart(self.attempt_stream());
            // Where walls might not hold, one attempt is enough to show whether they do.
            let (briefed, words) = (
                tick.context.with(self.brief.parts()),
                self.slots.first().scratch.resume(|| ()).1,
            );
            if let Some(seal) = obstacle::kept_seal(&briefed, words)?
                .filter(|_| self.done == 0 && self.at.attempt > 0 && !self.at.has_won)
            {
                fail!(
                    NothingFound,
                    "in the kept level, {seal}, and no search got through it; open it, or give a `mechanic`"
                );
            }
            self.slots.release();
        }
        if self.outline.mines {
            self.design_or_drop(tick)
        } else {
            self.design(tick)
        }
    }

    fn progress(&self) -> Progress {
        match &self.miner {
            Some(miner) if !self.mined => miner.progress(),
            _ => Progress {
                phase: "designing levels",
                done: self.done,
                total: self.outline.levels,
                generation: self.engine.generation(),
                fitness: self.engine.best(0).map_or(0.0, |score| score.fitness),
                attempt: self.at.attempt + 1,
                section: (self.at.section + 1) * u32::from(self.sections > 1),
                sections: self.sections * u32::from(self.sections > 1),
                activity: match self.engine.best(0).and_then(|score| score.flaw) {
                    _ if self.at.finishing => "checking",
                    Some(flaw) if flaw == Flaw::Unreviewed as u8 => "reviewing",
                    _ => "evolving",
                },
                ..Progress::default()
            },
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        obstacle::explain(
            &self.engine,
            self.species,
            (self.at.refused, self.at.refusal),
            f,
        )
    }

    fn save(&self, out: &mut Writer<'_>) {
        match &self.miner {
            Some(miner) if !self.mined => miner.save(out),
            _ => {
                let begun = self.brief.mark() > 0;
                out.put(&(self.at, begun, self.draft.parts().bytes()));
                self.engine.save(out);
            }
        }
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        self.done = results.groups("levels").count() as u32;
        self.mined |= results.groups("catalogue").next().is_some();
        if self.done >= self.outline.levels {
            return Err(Reader::malformed());
        }
        let Some(state) = state else {
            return Ok(());
        };
        if let Some(miner) = self.miner.as_mut().filter(|_| !self.mined) {
            return miner.restore(context, state);
        }
        let is_sane = |at: &Position| {
            let counts = [
                at.dropped,
                at.pick,
                at.redrafts,
                at.attempt,
                at.eased,
                at.refused,
            ];
            at.section < self.sections && counts.iter().all(|count| *count < 1 << 24)
        };
        self.at = state.take_if(is_sane)?;
        let (begun, draft): (bool, &[u8]) = state.take()?;
        self.draft.extend("", Parts::read(draft)?)?;
        if begun {
            self.write_brief(context, results)?;
            self.engine.restart(self.attempt_stream());
        }
        let earlier = context.with(self.outline.world_before(results, self.done));
        let whole = earlier.with(self.brief.parts());
        self.engine
            .restore(&whole.with(self.section_brief.parts()), state)
    }
}
