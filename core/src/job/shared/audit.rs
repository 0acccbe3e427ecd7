//! Verifying a pack of the shared recipe: its design is examined again, and must give its parts.

use super::exam::Exam;
use crate::evolve::{Sizes, Slots};
use crate::fail;
use crate::ground::{Arena, Budget, Design, Part, Parts, PartsBuf, Result, Scratch};
use crate::job::claims::{CLAIM_BYTES, EARLIER, VERIFIED, VERIFYING};
use crate::job::driver::Taste;
use crate::job::{Flow, Plant, Progress, Run, Strength, Tick, is_proof, stages};
use crate::play::{Course, Inputs, Library, Status};

/// The room for what a check adds when it verifies: its claims, and its earlier texts.
const ADDED_BYTES: usize = 2048;
/// The most claims that a check may make.
const MAX_CLAIMS: usize = 8;

pub(super) struct Audit<'m> {
    exam: Exam<'m>,
    slots: Slots<'m>,
    /// The examination's own.
    total: f64,
}

impl<'m> Audit<'m> {
    pub fn plant(exam: Exam<'m>, sizes: Sizes, arena: &mut Arena<'m>) -> Plant<'m> {
        let parts_bytes = sizes.parts_bytes.saturating_add(ADDED_BYTES);
        let slots = Slots::layout(arena, 1, sizes.scratch_words, parts_bytes);
        let total = 0.0;
        Plant::new(
            arena,
            Self { exam, slots, total },
            (MAX_CLAIMS + 1) * CLAIM_BYTES,
        )
    }
}

/// The strength and id of a check's part `verified/STRENGTH/ID`, and its sentence.
fn claim_in<'a>(part: &Part<'a>) -> Option<(Strength, &'a str, &'a str)> {
    let (strength, id) = part.name.strip_prefix(VERIFIED)?.split_once('/')?;
    let mut strengths = Strength::ALL.into_iter();
    Some((
        strengths.find(|it| it.name() == strength)?,
        id,
        part.text()?,
    ))
}

/// Checks that what the check has written is stored. Says whether every text is in known words.
fn compare(exam: &Exam<'_>, written: Parts<'_>, tick: &Tick<'_, '_, '_>) -> Result<bool> {
    let stored = tick.results.parts();
    // A plugin's check has its recipe's revision. One of ours has that in which its words changed.
    let revision = exam.recipe.check.about().revision;
    let may_be_reworded = tick.is_reworded() || revision > tick.context.params.revision();
    let mut is_known = true;
    for part in written.iter().filter(|it| !it.name.starts_with(VERIFIED)) {
        let mut earlier = written
            .iter()
            .filter(|it| it.name.strip_prefix(EARLIER) == Some(part.name));
        let (first, has_earlier) = (stored.get(part.name), earlier.clone().next().is_some());
        let text = first.and_then(|first| first.text());
        let is_same =
            first == Some(part) || (text.is_some() && earlier.any(|it| it.text() == text));
        let is_excused = may_be_reworded && !has_earlier && text.is_some() && part.text().is_some();
        if !is_same && !is_excused {
            fail!(CheckFailed, "`{}` is not what the design gives", part.name);
        }
        is_known &= is_same;
    }
    // Only a furnisher can repeat a name. A design has few parts, which bounds the comparing.
    let mut parts = stored.iter().take(1024).filter(|_| exam.furnishers == 0);
    match parts.find(|part| stored.get(part.name) != Some(*part)) {
        Some(part) => fail!(CheckFailed, "it has two parts named `{}`", part.name),
        None => Ok(is_known),
    }
}

/// Refuses levels beside the design, which would be played in its place, and a proof whose letters
/// are not its game's. Only a check that states its claims is held to this.
fn check_stages(game: &str, written: Parts<'_>, tick: &Tick<'_, '_, '_>) -> Result<()> {
    let (stored, given) = (tick.results.parts(), &tick.context.design);
    let is_stray = |name: &&str| {
        name.starts_with("levels/") && written.get(name).or(given.get(name)).is_none()
    };
    if let Some(name) = stored.iter().map(|part| part.name).find(is_stray) {
        fail!(CheckFailed, "the part `{name}` has no place in it");
    }
    let game = tick.context.library.game(game)?.info();
    let mut proofs = stages(stored).filter_map(|stage| stage.get("inputs"));
    if proofs.any(|proof| !is_proof(&proof, game) && given.get("inputs") != Some(proof)) {
        fail!(CheckFailed, "`inputs` is not a table of its game's inputs");
    }
    Ok(())
}

/// Replays the design's inputs, if it has any and a check's scratch has room to. That of a check
/// which plays the design has.
fn wins(
    stage: Parts<'_>,
    library: Library<'_>,
    scratch: &mut Scratch<'_>,
    budget: &mut Budget,
) -> Option<bool> {
    let (design, table) = (Design::from(stage), stage.get("inputs")?);
    let course = Course::unloaded(library, &design).ok()?;
    let (game, (width, height)) = (course.game, course.size);
    let mut arena = Arena::new(scratch.resume(|| ()).1);
    let level = arena.slice(game.level_words(width, height));
    let state = arena.slice(game.info().state_words);
    let mut inputs = Inputs::layout(&mut arena, table.rows().len());
    if !arena.is_real() || !is_proof(&table, game.info()) {
        return None;
    }
    game.load(&design, level).ok()?;
    inputs.read(&table, game.info()).ok()?;
    let ending = Course { level, ..course }.replay(state, inputs.get().iter().copied(), budget);
    Some(ending.status == Status::Won)
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (stored, slot, game) = (
            tick.results.parts(),
            self.slots.first(),
            self.exam.recipe.game,
        );
        if stored.bytes().is_empty() {
            fail!(CheckFailed, "the pack holds no design");
        } else if !game.is_empty() && stored.text("game") != Some(game) {
            fail!(CheckFailed, "the pack's `game` is not `{game}`");
        }
        let mut bytes = [0; 24];
        let mut sign = PartsBuf::new(&mut bytes);
        sign.text(VERIFYING, "")?;
        let context = tick.context.with(stored);
        match self.exam.step(
            &context.with(sign.parts()),
            (&mut self.total, None),
            slot,
            &mut tick.crew.budget,
        )? {
            None => return Ok(Flow::Pending),
            Some(Err(fault)) => fail!(CheckFailed, "{}", self.exam.words(fault)),
            Some(Ok(_)) => {}
        }
        // The history is written as an attempt ends. A taste or a furnisher may go on from there.
        let goes_on = self.exam.furnishers != 0 || Taste::is_asked(tick.context.params);
        tick.check_finished(stored.get("fitness").is_some() && (tick.is_complete() || !goes_on))?;
        let written = slot.parts.parts();
        let claims = written.iter().filter_map(|part| claim_in(&part));
        let is_known = compare(&self.exam, written, tick)?;
        if claims.clone().next().is_none() {
            if wins(
                stored,
                tick.context.library,
                &mut slot.scratch,
                &mut tick.crew.budget,
            ) == Some(true)
            {
                tick.claim(&"", "wins", Strength::Proved, "The inputs win.")?;
            }
            tick.claim_unstated()?;
        } else if !game.is_empty() {
            check_stages(game, written, tick)?;
        }
        for (index, (strength, id, says)) in claims.enumerate() {
            if index == MAX_CLAIMS || id.len() + says.len() > 220 {
                fail!(
                    TooLarge,
                    "a check makes at most {MAX_CLAIMS} claims, each of 220 bytes with its id"
                );
            }
            tick.claim(&"", id, strength, says)?;
        }
        if !is_known {
            tick.claim_reworded(&"")?;
        }
        Ok(Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            total: 1,
            ..Progress::default()
        }
    }
}
