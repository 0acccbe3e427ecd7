//! Putting a design together, surveying it, and playing it: once to get out alive, and once into
//! each kind of thing that kills.

use super::brief::{Brief, ENDS, PLACED};
use super::ruleset;
use super::walker::Walker;
use crate::design::overhead::{
    Cursor, FAR, LevelFrame, Placements, Walk, is_floor, record, share, stored,
};
use crate::evolve::Context;
use crate::games::maze::{Act, Behaviours, INFO, KINDS, State, World};
use crate::ground::{Arena, Budget, Grid, Result, Scratch};
use crate::play::{Input, Inputs, Status, Tiles, check_level};

/// The parts that hold the recordings: the way out, and a death by each kind that kills.
pub(super) const TAPES: [&str; 1 + KINDS] = [
    "inputs",
    "losing_inputs",
    "losing_inputs_2",
    "losing_inputs_3",
    "losing_inputs_4",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    NoEnds,
    InPieces,
    Near,
    Misplaced,
    Crowded,
    NoScore,
    NoDeath,
    Unwon,
    Idle,
    Motion,
}

impl Flaw {
    pub const WORDS: &'static [&'static str] = &[
        "the start or the exit has no tile of its own",
        "the floor is in pieces",
        "the exit is nearer to the start than `far` allows",
        "a thing starts in a wall, or on another",
        "a thing starts beside the player",
        "there is nothing to collect",
        "nothing can kill the player",
        "the player does not reach the exit alive",
        "a behaviour never fires",
        "what kills does not move as `danger_motion` asks",
    ];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EvaluatedPart {
    Layout,
    Ruleset,
    Check,
}

/// The memory of a visit.
pub(super) struct VisitMemory<'m> {
    /// The level with its things on it.
    pub tiles: &'m mut [u8],
    walk: Walk<'m>,
    pub tapes: [Inputs<'m>; TAPES.len()],
}

/// The most inputs in a recording.
fn tape_length(site: &LevelFrame<'_>) -> usize {
    6 * (site.width + site.height)
}

/// The room that a pack has for all of its recordings.
pub(super) fn tape_bytes(site: &LevelFrame<'_>) -> usize {
    2 * Input::part_bytes(tape_length(site))
}

/// How many recordings a pack may hold. Revision 1 kept only the first death.
fn kept_tapes(context: &Context<'_>) -> usize {
    match context.params.revision() {
        1 => 2,
        _ => TAPES.len(),
    }
}

impl<'m> VisitMemory<'m> {
    fn layout(arena: &mut Arena<'m>, site: &LevelFrame<'_>, kept: usize) -> Self {
        // The later deaths share the room of one recording. Those that are not kept take turns in it.
        let (whole, share) = (tape_length(site), tape_length(site) / 3 - 1);
        let lengths = match kept {
            2 => [whole, whole, whole, 0, 0],
            _ => [whole, whole, share, share, share],
        };
        Self {
            tiles: arena.slice(site.area()),
            walk: Walk::layout(arena, site.area()),
            tapes: lengths.map(|length| Inputs::layout(arena, length)),
        }
    }
}

pub(super) fn scratch_words(site: &LevelFrame<'_>) -> usize {
    Scratch::words_for::<Option<Visit>>(Arena::words_of(|arena| {
        VisitMemory::layout(arena, site, 2)
    }))
}

/// A game in progress.
struct Playthrough {
    state: State,
    /// The kind that it is to run into, if it is not the way out.
    quarry: Option<usize>,
    tape: usize,
    walker: Walker,
    /// Where it is in a stored recording, if it plays one.
    cursor: Option<Cursor>,
}

/// What has been learnt of a design.
pub(super) struct Visit {
    pub spots: Placements,
    pub behaviours: Behaviours,
    pub floor: u32,
    /// The shortest walk from the start to the exit.
    pub route: Option<u32>,
    /// What was wrong before any play.
    pub layout_flaw: Option<Flaw>,
    ruleset_flaw: Option<Flaw>,

    /// Of the way out: whether it got there, how long it took, and what it met.
    pub is_won: bool,
    pub frames: u32,
    pub score: u32,
    pub prizes: u32,
    close_calls: u32,
    /// For each recording, whether it ends as it should.
    pub has_ended: [bool; TAPES.len()],
    pub kept: usize,
    fired: u32,

    /// Whether it stops at the way out, and whether it plays stored recordings.
    is_brief: bool,
    is_replay: bool,
    run: Option<Playthrough>,
}

impl Visit {
    fn begin(
        context: &Context<'_>,
        buffers: &mut VisitMemory<'_>,
        purpose: EvaluatedPart,
    ) -> Result<Self> {
        let (brief, design) = (Brief::read(context), &context.design);
        let (site, behaviours) = (brief.site, ruleset::read(design)?);
        let spots = Placements::read(design, &site, PLACED)?;
        let misplaced = spots.compose(&site, site.level(design)?, PLACED, buffers.tiles);
        let grid = Grid::new(site.width, buffers.tiles);
        let find = |end| grid.tiles().iter().position(|tile| *tile == end);
        let ends = find(b'S').zip(find(b'X'));
        let floor = grid.tiles().iter().filter(|tile| is_floor(**tile)).count();
        let reached = buffers.walk.distances(grid, find(b'X'), is_floor).len();
        let route = ends
            .map(|(start, _)| buffers.walk.marks[start])
            .filter(|far| *far != FAR);
        let far = brief.far(context);
        let mut things = spots.all().filter(|(kind, _)| *kind >= ENDS);
        let is_crowded = things.any(|(_, spot)| spots.crowds(&site, spot));
        let is_check = purpose == EvaluatedPart::Check;
        let layout_flaw = match route {
            _ if ends.is_none() => Some(Flaw::NoEnds),
            _ if reached < floor => Some(Flaw::InPieces),
            Some(route) if route < far => Some(Flaw::Near),
            _ if is_check => None,
            _ if misplaced > 0 => Some(Flaw::Misplaced),
            _ => is_crowded.then_some(Flaw::Crowded),
        };
        if is_check && ends.is_some() {
            check_level(grid, &INFO, Tiles::Whole)?;
        }
        let mut visit = Self {
            spots,
            behaviours,
            floor: floor as u32,
            route,
            layout_flaw,
            ruleset_flaw: ruleset::screen(context, &behaviours).filter(|_| !is_check),
            is_won: false,
            frames: 0,
            score: 0,
            prizes: 0,
            close_calls: 0,
            has_ended: Default::default(),
            kept: kept_tapes(context),
            fired: 0,
            is_brief: site.is_paper,
            is_replay: is_check && stored(design, TAPES[0]).is_some(),
            run: None,
        };
        for (index, (tape, name)) in buffers.tapes.iter_mut().zip(TAPES).enumerate() {
            tape.clear();
            let is_stored = visit.is_replay && index < visit.kept;
            if let Some(table) = stored(design, name).filter(|_| is_stored) {
                tape.read(&table, &INFO)?;
            }
        }
        let is_played = match site.is_paper {
            true => ends.is_some() && purpose != EvaluatedPart::Layout,
            false => layout_flaw.or(visit.ruleset_flaw).is_none(),
        };
        visit.run = is_played.then(|| visit.set_out(grid, None, 0));
        Ok(visit)
    }

    fn set_out(&self, grid: Grid<'_>, quarry: Option<usize>, tape: usize) -> Playthrough {
        let behaviours = &self.behaviours;
        Playthrough {
            state: World { grid, behaviours }.start(),
            quarry,
            tape,
            walker: Walker::new(quarry),
            cursor: (self.is_replay && tape < self.kept).then(Cursor::default),
        }
    }

    /// Makes one move, and says whether there may be more.
    fn advance(
        &mut self,
        site: &LevelFrame<'_>,
        buffers: &mut VisitMemory<'_>,
        budget: &mut Budget,
    ) -> bool {
        let Some(run) = &mut self.run else {
            return false;
        };
        let (grid, behaviours) = (Grid::new(site.width, buffers.tiles), &self.behaviours);
        let (world, tape) = (World { grid, behaviours }, &mut buffers.tapes[run.tape]);
        budget.charge(16);
        let presses = match &mut run.cursor {
            Some(cursor) => cursor.next(tape.get(), 32).map(|press| [press, (0, 0)]),
            None => {
                budget.charge(if run.walker.must_plan() {
                    site.pass()
                } else {
                    0
                });
                run.walker.next_move(&world, &run.state, &mut buffers.walk)
            }
        };
        // A frame's cost grows with the things that move, and with those that touch the player.
        let roles = |kind| {
            let is_met = behaviours.is_deadly(kind) || behaviours.is_prize(kind);
            u64::from(is_met) + u64::from(behaviours.moves(kind))
        };
        let busy: u64 = (0..KINDS)
            .map(|kind| run.state.count(kind) as u64 * roles(kind))
            .sum();
        let (mut status, mut goes_on) = (Status::Playing, presses.is_some());
        for (hold, frames) in presses.into_iter().flatten() {
            let mut played = 0;
            while played < frames && status == Status::Playing {
                status = world.step(&mut run.state, hold);
                played += 1;
            }
            goes_on &= played == 0 || run.cursor.is_some() || record(tape, hold, played);
            self.frames += if run.quarry.is_none() { played } else { 0 };
            budget.charge(u64::from(played) * (8 + busy) / 16);
        }
        if goes_on && status == Status::Playing {
            return true;
        }

        // A run whose recording is cut short shows nothing.
        let kept = buffers.tapes[..self.kept].iter().take(run.tape + 1);
        let bytes: usize = kept.map(|tape| Input::part_bytes(tape.get().len())).sum();
        let is_whole = goes_on && bytes <= tape_bytes(site);
        let status = if is_whole { status } else { Status::Playing };
        match run.tape {
            0 => {
                let prizes = (0..KINDS).filter(|kind| behaviours.is_prize(*kind));
                self.prizes = prizes.map(|kind| run.state.count(kind) as u32).sum();
                (self.is_won, self.score) = (status == Status::Won, run.state.score.into());
                (self.close_calls, self.has_ended[0]) = (run.walker.close_calls, self.is_won);
            }
            tape => self.has_ended[tape] = status == Status::Lost,
        }
        if run.quarry.is_none() || status == Status::Lost {
            self.fired |= run.state.fired;
        }
        let is_untried = |kind: &usize| {
            Some(*kind) > run.quarry
                && behaviours.is_deadly(*kind)
                && self.fired & Act::Kill.bit(*kind) == 0
        };
        let goes_on = self.is_won && !self.is_brief && (run.tape == 0 || self.has_ended[1]);
        let (next, tape) = ((0..KINDS).find(is_untried), run.tape + 1);
        let tape = tape.min(self.kept).min(TAPES.len() - 1);
        if tape == self.kept {
            buffers.tapes[tape].clear();
        }
        self.run = next
            .filter(|_| goes_on)
            .map(|kind| self.set_out(grid, Some(kind), tape));
        budget.charge(site.pass() / 4);
        self.run.is_some()
    }

    /// The thesis's `rulesFired`.
    pub fn rules_fired(&self) -> f64 {
        share(self.fired.count_ones(), self.behaviours.bits().count_ones())
    }

    /// How good a game the way out was: won, with points taken and some narrow escapes.
    pub fn merit(&self) -> f64 {
        let haul = share(5 * self.score, 3 * self.prizes.max(1));
        let won = f64::from(u8::from(self.is_won));
        (won + self.rules_fired() + haul + share(self.close_calls, 10)) / 4.0
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let played = match self.is_won {
            false => Some(Flaw::Unwon),
            true => (self.fired != self.behaviours.bits()).then_some(Flaw::Idle),
        };
        self.layout_flaw.or(self.ruleset_flaw).or(played)
    }
}

/// Does a slice of a visit, and gives it when it is over.
pub(super) fn pay<'s>(
    context: &Context<'_>,
    scratch: &'s mut Scratch<'_>,
    budget: &mut Budget,
    purpose: EvaluatedPart,
) -> Result<Option<(&'s Visit, VisitMemory<'s>)>> {
    let site = Brief::read(context).site;
    let (visit, words) = scratch.resume(|| None);
    let mut buffers = VisitMemory::layout(&mut Arena::new(words), &site, kept_tapes(context));
    let visit = match visit {
        Some(visit) => visit,
        None => {
            budget.charge(2 * site.pass());
            visit.insert(Visit::begin(context, &mut buffers, purpose)?)
        }
    };
    while !budget.is_spent() {
        if !visit.advance(&site, &mut buffers, budget) {
            return Ok(Some((visit, buffers)));
        }
    }
    Ok(None)
}
