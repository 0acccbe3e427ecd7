//! Making a world, stage by stage. What a checkpoint keeps is the obstacles and each room's salt:
//! the layout and the tiles follow from those.

use core::fmt;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::report;
use crate::design::world::RoomCanvas;
use crate::design::world::draw;
use crate::design::world::gates::{self, Calibration, KINDS};
use crate::design::world::layout::{Layout, LayoutInput};
use crate::design::world::plan::WorldPlan;
use crate::design::world::survey::{WorldFlaw, WorldSurvey};
use crate::design::world::trial::{self, RoomDesign, RoomMemory, TriedRoom};
use crate::design::world::wishes::{MAX_GATES, MAX_ROOMS, Wishes};
use crate::evolve::{Context, Slot, Slots};
use crate::fail;
use crate::ground::{
    Arena, Budget, Design, Listed, Parts, PartsBuf, Reader, Result, Scratch, Shown, Stream, Writer,
};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};
use crate::play::Inputs;

/// How many missions are drafted for one attempt before the rooms are taken not to fit.
const DRAFTS: u32 = 400;
/// How often the survey may send a room back before the layout is given up.
const REDRAWS: u32 = 4;
/// Set in a room's salt once its drawing has passed.
const PASSED: u32 = 1 << 31;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum WorldStep {
    #[default]
    Measuring,
    Calibrating,
    Placing,
    Drawing,
    Surveying,
}

/// What changes from one milestone to the next.
#[derive(Clone, Default, Serialize, Deserialize)]
struct SavedState {
    stage: WorldStep,
    attempt: u32,
    /// How often the pickups' order has been shuffled, and the missions that have been drafted.
    shuffles: u32,
    drafts: u32,
    redraws: u32,
    obstacles: gates::Obstacles,
    salts: Vec<u32, MAX_ROOMS>,
}

/// Why the last attempt failed.
#[derive(Clone, Copy)]
enum Setback {
    Unplayable { room: usize, own: Option<usize> },
    Surveyed(WorldFlaw),
}

pub(super) struct Making<'m> {
    slots: Slots<'m>,
    /// A word for each item of a batch.
    items: &'m mut [u64],
    survey: WorldSurvey<'m>,
    proof: Inputs<'m>,
    /// The world's part `rows`, its tiles, and one room's.
    rows: PartsBuf<'m>,
    tiles: &'m mut [u8],
    room: &'m mut [u8],
    /// As it was laid out, and as it is traced from the tiles.
    plan: &'m mut [WorldPlan],
    layout: Option<Layout>,
    /// The rooms that have been added to the tiles, and one more once the survey has begun.
    assembled: usize,
    stream: Stream,
    at: SavedState,
    setback: Option<Setback>,
}

impl<'m> Making<'m> {
    pub fn plant(wishes: &Wishes<'_>, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Plant<'m> {
        let workspace = Arena::words_of(|arena| RoomMemory::layout(arena, wishes));
        let words = Scratch::words_for::<(RoomDesign, Calibration)>(workspace)
            .max(WorldSurvey::scratch_words(wishes));
        let (tiles, room) = (
            (wishes.size.0 * wishes.size.1) as usize,
            trial::largest(wishes),
        );
        let making = Self {
            slots: Slots::layout(arena, setup.slots.min(wishes.rooms), words, 0),
            items: arena.slice(wishes.rooms.max(MAX_GATES * KINDS.len())),
            survey: WorldSurvey::layout(arena, wishes),
            proof: Inputs::layout(arena, WorldSurvey::most_inputs(wishes)),
            rows: PartsBuf::layout(arena, tiles + PartsBuf::OVERHEAD),
            tiles: arena.slice(tiles),
            room: arena.slice((room.0 * room.1) as usize),
            plan: arena.each(2, |_, _| WorldPlan::default()),
            layout: None,
            assembled: 0,
            stream: setup.stream,
            at: SavedState::default(),
            setback: None,
        };
        Plant::new(arena, making, report::part_bytes(wishes))
    }

    /// The wishes' gates, in the order in which their pickups are found.
    fn order(&self, wishes: &Wishes<'_>) -> Vec<usize, MAX_GATES> {
        let (mut order, mut random) = (
            Vec::from_iter(0..wishes.gates.len()),
            self.stream.child(0).child(self.at.shuffles.into()).random(),
        );
        for last in (1..order.len())
            .rev()
            .filter(|_| wishes.params.text("order") == "any")
        {
            order.swap(last, random.index(last + 1));
        }
        order
    }

    fn measure(&mut self, wishes: &Wishes<'_>, budget: &mut Budget) -> Result<Flow> {
        let (order, words) = (
            self.order(wishes),
            self.slots.first().scratch.resume(|| ()).1,
        );
        self.at.obstacles.gait =
            RoomMemory::layout(&mut Arena::new(words), wishes).gait(wishes, &order, budget)?;
        self.at.stage = WorldStep::Calibrating;
        Ok(Flow::Milestone)
    }

    fn calibrate(&mut self, wishes: &Wishes<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (order, obstacles) = (self.order(wishes), self.at.obstacles);
        // A key that has been tried once needs no more trying.
        let first = |stage: usize| {
            order
                .iter()
                .position(|it| {
                    wishes.gates[*it].pickup.glyph == wishes.gates[order[stage]].pickup.glyph
                })
                .unwrap_or(stage)
        };
        let work = |item: usize, words: &mut [u64], slot: &mut Slot<'_>, budget: &mut Budget| {
            let (stage, kind) = (item / KINDS.len(), item % KINDS.len());
            let suits = KINDS[kind].suits(
                wishes.is_door(&wishes.gates[order[stage]]),
                &wishes.paints,
                &obstacles.gait,
            );
            let (calibration, room) = slot.scratch.resume(|| Calibration::new(kind));
            let workspace = &mut RoomMemory::layout(&mut Arena::new(room), wishes);
            let sizes = match suits && first(stage) == stage {
                true => calibration.run(
                    (wishes, &obstacles, &order),
                    (stage, kind),
                    workspace,
                    budget,
                )?,
                false => Some(Default::default()),
            };
            Ok(sizes
                .inspect(|sizes| words[0] = bytemuck::cast(*sizes))
                .is_some())
        };
        if !self.slots.run(
            &mut self.items[..order.len() * KINDS.len()],
            1,
            tick.crew,
            work,
        )? {
            return Ok(Flow::Pending);
        }
        tick.crew.budget.charge(1);
        for stage in 0..order.len() {
            self.at.obstacles.sizes[stage] = core::array::from_fn(|kind| {
                bytemuck::cast(self.items[first(stage) * KINDS.len() + kind])
            });
        }
        let Some(stage) = (0..order.len()).find(|stage| !self.at.obstacles.has_any(*stage)) else {
            self.at.stage = WorldStep::Placing;
            return Ok(Flow::Milestone);
        };
        self.at.shuffles += 1;
        if stage > 0
            && wishes.params.text("order") == "any"
            && self.at.shuffles < wishes.params.count("attempts")
        {
            return Ok(Flow::Milestone);
        }
        let (gate, earlier) = (
            wishes.gates[order[stage]],
            Listed(
                order[..stage]
                    .iter()
                    .map(|it| wishes.gates[*it].pickup.name),
            ),
        );
        let advice = Shown(|f| {
            match (wishes.is_door(&gate), stage) {
            (true, _) => write!(
                f,
                "a wall of `{}` does not stop the hero, or does not open with it",
                gate.opens
            ),
            (_, 0) => {
                f.write_str("it gets the hero over no pit, cliff or shaft; the move must be one that the hero lacks until then")
            }
            _ => write!(
                f,
                "it gets over no pit, cliff or shaft that {earlier} do not; name it earlier, or set `order=any`"
            ),
        }
        });
        fail!(
            NothingFound,
            "no gate was found for `{}`: {advice}",
            gate.pickup.name
        )
    }

    /// Places a room. Says at last whether all of them have a place.
    fn advance_layout(&mut self, wishes: &Wishes<'_>, budget: &mut Budget) -> Option<bool> {
        let order = self.order(wishes);
        let site = &mut LayoutInput {
            plan: &mut self.plan[0],
            wishes,
            obstacles: &self.at.obstacles,
        };
        let layout = self.layout.get_or_insert_with(|| {
            site.plan.pickups = order.iter().map(|gate| (*gate, (0, 0))).collect();
            Layout::new(
                self.stream
                    .child(1)
                    .child(self.at.attempt.into())
                    .child(self.at.drafts.into())
                    .random(),
                site,
            )
        });
        let outcome = layout.advance(site, budget);
        outcome.inspect(|_| self.layout = None)
    }

    fn place(&mut self, wishes: &Wishes<'_>, budget: &mut Budget) -> Result<Flow> {
        match self.advance_layout(wishes, budget) {
            None => return Ok(Flow::Pending),
            Some(true) => {
                (self.at.stage, self.at.salts) =
                    (WorldStep::Drawing, (0..wishes.rooms).map(|_| 0).collect())
            }
            Some(false) if self.at.drafts + 1 < DRAFTS => self.at.drafts += 1,
            Some(false) => {
                let advice = match wishes.own.are_all {
                    true => {
                        "give rooms with more doorways, and one for each of `roles`, or set `generated=yes`"
                    }
                    false if wishes.loops.unwrap_or(0) + wishes.shortcuts > 0 => {
                        "ask for fewer `loops` and `shortcuts`, or for more `rooms` to make them of"
                    }
                    false => "ask for fewer `rooms`, or raise `width` and `height`",
                };
                fail!(
                    NothingFound,
                    "no layout was found in which {} rooms meet as asked; {advice}",
                    wishes.rooms
                )
            }
        }
        Ok(Flow::Milestone)
    }

    fn subject<'a, 'w>(&'a self, wishes: &'a Wishes<'w>, room: usize) -> TriedRoom<'a, 'w> {
        let stream = self.stream.child(2).child(self.at.attempt.into());
        TriedRoom {
            wishes,
            obstacles: &self.at.obstacles,
            plan: &self.plan[0],
            room,
            stream,
        }
    }

    fn draw(&mut self, wishes: &Wishes<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (stream, at, plan) = (self.subject(wishes, 0).stream, &self.at, &self.plan[0]);
        // The largest go first, so that the workers finish together.
        let mut rooms = Vec::<_, MAX_ROOMS>::from_iter(
            (0..wishes.rooms).filter(|room| at.salts[*room] & PASSED == 0),
        );
        rooms.sort_unstable_by_key(|room| {
            (
                -plan.rooms[*room].rect.width * plan.rooms[*room].rect.height,
                *room,
            )
        });
        let work = |item: usize, words: &mut [u64], slot: &mut Slot<'_>, budget: &mut Budget| {
            let subject = TriedRoom {
                wishes,
                obstacles: &at.obstacles,
                plan,
                room: rooms[item],
                stream,
            };
            let (trial, room) = slot
                .scratch
                .resume(|| RoomDesign::new(at.salts[subject.room]));
            let passed = trial.run(
                &subject,
                &mut RoomMemory::layout(&mut Arena::new(room), wishes),
                budget,
            )?;
            Ok(passed
                .inspect(|it| words[0] = (trial.salt | (PASSED * u32::from(*it))).into())
                .is_some())
        };
        if !self
            .slots
            .run(&mut self.items[..rooms.len()], 1, tick.crew, work)?
        {
            return Ok(Flow::Pending);
        }
        (rooms.iter().zip(&*self.items))
            .for_each(|(room, salt)| self.at.salts[*room] = *salt as u32);
        match self.at.salts.iter().position(|salt| salt & PASSED == 0) {
            Some(room) => self.retreat(
                wishes,
                Setback::Unplayable {
                    room,
                    own: self.plan[0].rooms[room].own,
                },
            ),
            None => {
                (self.at.stage, self.assembled) = (WorldStep::Surveying, 0);
                Ok(Flow::Milestone)
            }
        }
    }

    fn retreat(&mut self, wishes: &Wishes<'_>, setback: Setback) -> Result<Flow> {
        self.setback = Some(setback);
        self.at = SavedState {
            stage: WorldStep::Placing,
            attempt: self.at.attempt + 1,
            drafts: 0,
            redraws: 0,
            ..self.at.clone()
        };
        if self.at.attempt >= wishes.params.count("attempts") {
            fail!(
                NothingFound,
                "no world passed in {} attempts{}",
                self.at.attempt,
                Shown(|f| self.explain(f))
            );
        }
        Ok(Flow::Milestone)
    }

    /// Adds one room to the tiles or, after the last, starts the survey.
    fn assemble(&mut self, wishes: &Wishes<'_>, budget: &mut Budget) -> Result<()> {
        let (bounds, index) = (self.plan[0].bounds(), self.assembled);
        let (tiles, spare) = (
            core::mem::take(&mut self.tiles),
            core::mem::take(&mut self.room),
        );
        if index == 0 {
            tiles.fill(wishes.paints.solid);
        }
        let mut world = RoomCanvas::over(tiles, (bounds.width, bounds.height));
        if let Some(salt) = self.at.salts.get(index) {
            draw::assemble(
                &self.subject(wishes, index),
                (salt & !PASSED, spare),
                &mut world,
            );
        }
        self.rows.rewind(0);
        let written = if index == wishes.rooms {
            self.rows.grid("rows", world.grid())
        } else {
            Ok(())
        };
        (self.tiles, self.room, self.assembled) = (tiles, spare, index + 1);
        budget.charge(4000);
        if index < wishes.rooms {
            return written;
        }
        let design = written.map(|()| Design::from(self.rows.parts()))?;
        let (meant, traced) = self.plan.split_at_mut(1);
        traced[0].rooms.clone_from(&meant[0].rooms);
        self.plan[1].trace(wishes, design.grid("rows")?)?;
        self.survey.begin(wishes, &self.plan[1], &design, budget)
    }

    fn survey(&mut self, wishes: &Wishes<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.assembled <= wishes.rooms {
            return self
                .assemble(wishes, &mut tick.crew.budget)
                .map(|()| Flow::Pending);
        }
        let Some(fault) = self
            .survey
            .run((wishes, &self.plan[1]), &mut self.slots, tick.crew)?
        else {
            return Ok(Flow::Pending);
        };
        let orders = &mut [0; MAX_ROOMS][..wishes.rooms];
        let fault = fault.or_else(|| {
            let wins = self.survey.prove(&mut self.proof)
                && self.survey.follow(
                    (wishes, &self.plan[1]),
                    self.proof.get(),
                    orders,
                    &mut tick.crew.budget,
                );
            (!wins).then_some(WorldFlaw::Impassable(0))
        });
        match fault {
            None => {
                let grid = Design::from(self.rows.parts()).grid("rows")?;
                report::write(
                    (wishes, &self.plan[1]),
                    grid,
                    (self.proof.get(), orders),
                    tick.results,
                )
                .map(|()| Flow::Done)
            }
            Some(fault) if self.at.redraws < REDRAWS && !matches!(fault, WorldFlaw::Skipped(_)) => {
                let salt = &mut self.at.salts[fault.room()];
                (*salt, self.at.redraws, self.at.stage) = (
                    (*salt & !PASSED) + 1,
                    self.at.redraws + 1,
                    WorldStep::Drawing,
                );
                Ok(Flow::Milestone)
            }
            Some(fault) => {
                self.at.obstacles.enlarge(&self.plan[0].rooms[fault.room()]);
                self.retreat(wishes, Setback::Surveyed(fault))
            }
        }
    }
}

impl Run for Making<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let context = tick.context;
        let wishes = &Wishes::read(&context)?;
        match self.at.stage {
            WorldStep::Measuring => self.measure(wishes, &mut tick.crew.budget),
            WorldStep::Calibrating => self.calibrate(wishes, tick),
            WorldStep::Placing => self.place(wishes, &mut tick.crew.budget),
            WorldStep::Drawing => self.draw(wishes, tick),
            WorldStep::Surveying => self.survey(wishes, tick),
        }
    }

    fn progress(&self) -> Progress {
        let phases = [
            "measuring the hero",
            "finding gates",
            "laying out rooms",
            "drawing rooms",
            "playing the world",
        ];
        let (done, total) = match self.at.stage {
            WorldStep::Surveying => self.survey.progress(),
            stage => (stage as u32, phases.len() as u32),
        };
        Progress {
            phase: phases[self.at.stage as usize],
            done,
            total: total.max(1),
            attempt: self.at.attempt + 1,
            activity: "checking",
            ..Progress::default()
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.setback {
            Some(Setback::Unplayable { own: Some(own), .. }) => write!(
                f,
                "; in the last, the hero could not get to each doorway of your room {} and back, or could get stuck in it",
                own + 1
            ),
            Some(Setback::Unplayable { room, .. }) => write!(
                f,
                "; in the last, no drawing of room {room} could be crossed both ways"
            ),
            Some(Setback::Surveyed(fault)) => write!(f, "; in the last, {fault}"),
            None => Ok(()),
        }
    }

    fn save(&self, out: &mut Writer<'_>) {
        out.put(&self.at);
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        let wishes = &Wishes::read(context)?;
        let Some(state) = state.filter(|_| results.bytes().is_empty()) else {
            return if results.bytes().is_empty() {
                Ok(())
            } else {
                Err(Reader::malformed())
            };
        };
        self.at = state.take_if(|at: &SavedState| {
            let is_measured = at.stage == WorldStep::Measuring
                || at
                    .obstacles
                    .gait
                    .width
                    .min(at.obstacles.gait.height)
                    .min(at.obstacles.gait.rise)
                    > 0;
            let is_calibrated = matches!(at.stage, WorldStep::Measuring | WorldStep::Calibrating)
                || (0..wishes.gates.len()).all(|it| at.obstacles.has_any(it));
            let counts = [at.attempt, at.shuffles, at.drafts, at.redraws]
                .into_iter()
                .chain(at.salts.iter().map(|it| it & !PASSED));
            at.obstacles.is_sane() && is_measured && is_calibrated && counts.max() < Some(1 << 16)
        })?;
        if matches!(self.at.stage, WorldStep::Drawing | WorldStep::Surveying) {
            let outcome =
                core::iter::repeat_with(|| self.advance_layout(wishes, &mut Budget::new(u64::MAX)))
                    .flatten()
                    .next();
            if outcome != Some(true) || self.at.salts.len() != wishes.rooms {
                return Err(Reader::malformed());
            }
        }
        Ok(())
    }
}
