//! Checking a pack of `check`: the level is assessed again, and each chapter must be what is stored.

use super::Checking;
use crate::design::assess::{Chapter, next_after};
use crate::fail;
use crate::ground::{Arena, Parts, PartsBuf, Result};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Strength, Tick};

/// The most claims that a pack makes.
const CLAIMS: usize = 6;

struct Audit<'m> {
    checking: Checking<'m>,
    chapter: PartsBuf<'m>,
    /// The bytes of the pack's parts that have been borne out, and of all of them.
    checked: usize,
    stored: usize,
}

pub(super) fn plant<'m>(
    setup: &Setup<'_, 'm>,
    results: Parts<'_>,
    arena: &mut Arena<'m>,
) -> Result<Plant<'m>> {
    let (checking, chapter_bytes) = Checking::layout(setup, arena)?;
    let audit = Audit {
        checking,
        chapter: PartsBuf::layout(arena, chapter_bytes.into_iter().fold(0, usize::max)),
        checked: 0,
        stored: results.bytes().len(),
    };
    Ok(Plant::new(arena, audit, CLAIMS * CLAIM_BYTES))
}

/// Says what a chapter's parts have shown.
fn claim(chapter: Chapter, found: Parts<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
    use Strength::{Proved, Searched, Unproved};
    let mut claim = |id, strength, says: &str| tick.claim(&"", id, strength, says);
    let any_lack_is =
        |verdict| (found.groups("without")).any(|it| it.text("verdict") == Some(verdict));
    match chapter {
        Chapter::Verdict => match found.text("verdict") {
            Some("solvable") => claim("wins", Proved, "The inputs win."),
            Some("unsolvable") if found.get("wall").is_some() => claim(
                "unsolvable",
                Proved,
                "It cannot be won: a wall lies between the start and the exit, and nothing passes it.",
            ),
            Some("unsolvable") => claim(
                "unsolvable",
                Proved,
                "It cannot be won: every reachable state was visited.",
            ),
            Some("not_found") => claim(
                "unsolvable",
                Searched,
                "Coarse searches find no way to win.",
            ),
            _ => claim(
                "verdict",
                Unproved,
                "The searches pass `max_states` before they find a win.",
            ),
        },
        Chapter::Map => {
            claim(
                "reach",
                Searched,
                "The body can touch the tiles of `reach`, and the searches find no others.",
            )?;
            match found.text("trap_search") {
                Some("found") => claim(
                    "traps",
                    Searched,
                    "Fine searches find no way from the traps to a win or a death.",
                ),
                Some("not_found") => claim(
                    "no_traps",
                    Searched,
                    "From each place to stand that was found, the player can win or die.",
                ),
                Some("unknown") => claim(
                    "no_traps",
                    Unproved,
                    "The search for traps passes `max_states`.",
                ),
                _ => Ok(()),
            }
        }
        Chapter::Unused => claim(
            "unused",
            Searched,
            "The searches find no use for the tiles of `unused`.",
        ),
        Chapter::Needs if any_lack_is("unknown") => claim(
            "needs",
            Unproved,
            "A search for a win without a button, mechanic or tile gives `unknown`.",
        ),
        Chapter::Needs if any_lack_is("not_found") => claim(
            "needs",
            Searched,
            "The searches find no win without any one of `needs`.",
        ),
        Chapter::Needs => claim(
            "needs",
            Proved,
            "It cannot be won without any one of `needs`: every reachable state was visited.",
        ),
        Chapter::Timing => claim(
            "difficulty",
            Searched,
            "The simulated player, who is only a model of a person, fails as often as `difficulty` says.",
        ),
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let chapter = self.checking.assessment.chapter();
        if self.checked == self.stored {
            return tick.check_finished(chapter.is_none()).map(|()| Flow::Done);
        }
        if chapter.is_some()
            && !(self.checking).write_chapter(
                &tick.context,
                &mut self.chapter,
                &mut tick.crew.budget,
            )?
        {
            return Ok(Flow::Pending);
        }
        let (stored, found) = (
            tick.results.between(self.checked, self.stored),
            self.chapter.parts(),
        );
        let Some(chapter) = chapter else {
            let name = stored.iter().next().map_or("", |part| part.name);
            fail!(CheckFailed, "the part `{name}` has no place in it");
        };
        next_after(found, stored)?;
        self.checked = self.stored.min(self.checked + found.bytes().len());
        claim(chapter, found, tick)?;
        self.chapter.rewind(0);
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            ..self.checking.progress()
        }
    }
}
