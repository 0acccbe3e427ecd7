//! Checking a stored tuning: it is heard again, and must give the same result.

use core::fmt::Display;

use super::jury::{Docket, Jury};
use super::{Measure, TuningSettings, history, report};
use crate::fail;
use crate::ground::{Arena, Params, PartKind, Parts, PartsBuf, Result, Shown};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Strength, Tick, reads};

struct Audit<'m> {
    jury: Jury<'m>,
    /// The stored values, then the stored plan.
    entry: &'m mut [f64],
    is_read: bool,
    expected: PartsBuf<'m>,
    /// The recipe's revision today.
    revision: u32,
}

pub(super) fn plant<'m>(
    settings: TuningSettings<'m>,
    revision: u32,
    setup: &Setup<'_, 'm>,
    arena: &mut Arena<'m>,
) -> Plant<'m> {
    let jury = Jury::layout(arena, settings, setup, 1);
    let audit = Audit {
        entry: arena.slice(jury.entry_len()),
        jury,
        is_read: false,
        revision,
        expected: PartsBuf::layout(arena, report::bytes(&settings, setup.context.params)),
    };
    Plant::new(arena, audit, 5 * CLAIM_BYTES)
}

/// The text `proved` as release 0.1 stored it. It never changes: a pack may hold this or today's.
fn released(settings: &TuningSettings<'_>, random_rate: f64) -> impl Display {
    let (error, percent) = (settings.timing_error, 100.0 * random_rate);
    let frames = if error == 1 { "frame" } else { "frames" };
    Shown(move |f| match settings.measure {
        Measure::Skill => write!(
            f,
            "The plan wins, and still does when any one action ends up to {error} {frames} early \
             or late. Doing nothing loses, and {percent:.2}% of random plans win."
        ),
        Measure::Paper => f.write_str(
            "Unproved: this is the published measure, with none of Ludogen's checks. It can rate \
             highly a game that nobody can win.",
        ),
    })
}

fn claim(measure: Measure, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
    if measure == Measure::Paper {
        let says = "The learner gives the stored score again, by the published measure.";
        tick.claim(&"", "score", Strength::Searched, says)?;
        let says = "The published measure does not check that the game can be won, or takes skill.";
        return tick.claim(&"", "wins", Strength::Unproved, says);
    }
    let says = "The plan wins, and still does when any one action ends early or late by up to `timing_error`.";
    tick.claim(&"", "wins", Strength::Proved, says)?;
    tick.claim(&"", "not_trivial", Strength::Proved, "Doing nothing loses.")?;
    let says = "A learner and a sample of random plans give the stored score and rate again.";
    tick.claim(&"", "skill", Strength::Searched, says)
}

impl Audit<'_> {
    fn read(&mut self, params: &Params<'_>, results: Parts<'_>) -> Result<()> {
        let settings = &self.jury.settings;
        let (values, plan) = self.entry.split_at_mut(settings.traits.knobs.len());
        for (name, numbers) in [("params", values), ("plan", plan)] {
            let stored = results
                .get(name)
                .into_iter()
                .flat_map(|part| part.rows().flatten());
            let mut count = 0;
            for number in stored {
                numbers
                    .get_mut(count)
                    .into_iter()
                    .for_each(|place| *place = number);
                count += 1;
            }
            if count != numbers.len() {
                fail!(
                    CheckFailed,
                    "`{name}` has {count} numbers, not {}",
                    numbers.len()
                );
            }
        }
        if let Some(name) = settings.stray(params, self.entry)? {
            fail!(
                CheckFailed,
                "`{name}` is outside the range that the job was given"
            );
        }
        self.is_read = true;
        Ok(())
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let stored = tick.results.parts();
        if !self.is_read {
            self.read(tick.context.params, stored)?;
        }
        if !self.jury.sit(Docket::Hearing(self.entry), tick.crew)? {
            return Ok(Flow::Pending);
        }
        let (settings, (verdict, learnt)) = (&self.jury.settings, self.jury.verdict(0, true));
        if let Some(flaw) = verdict.flaw {
            fail!(
                CheckFailed,
                "the tuning does not pass: {}",
                settings.flaws().nth(flaw.index()).unwrap_or_default()
            );
        } else if settings.measure == Measure::Paper {
            self.entry[settings.traits.knobs.len()..].copy_from_slice(learnt);
        }
        report::write(
            settings,
            tick.context.params,
            self.entry,
            &verdict,
            &mut self.expected,
        )?;
        let (measure, rate) = (settings.measure, verdict.random_rate);
        let is_released = reads(stored.get("proved"), &released(settings, rate));
        // The game's own texts are its recipe's to reword, in a later revision.
        let may_be_reworded = self.revision > tick.context.params.revision();
        let (expected, mut is_known) = (self.expected.parts(), true);
        for part in expected.iter() {
            let theirs = stored.get(part.name);
            match part.name {
                _ if theirs == Some(part) => {}
                "proved" if is_released => {}
                name if may_be_reworded
                    && !["proved", "game"].contains(&name)
                    && part.text().and(theirs.and_then(|it| it.text())).is_some() =>
                {
                    is_known = false
                }
                name => {
                    let name = if name == "_" { "score" } else { name };
                    fail!(
                        CheckFailed,
                        "`{name}` is not what playing the tuning again gives"
                    );
                }
            }
        }
        // The history is of the search, which is not run again.
        let has_history = history::is_kept(settings, tick.context.params);
        if has_history
            && stored
                .get(history::NAME)
                .is_none_or(|it| it.kind != PartKind::Table)
        {
            fail!(CheckFailed, "it has no table `{}`", history::NAME);
        } else if stored.iter().count() != expected.iter().count() + usize::from(has_history) {
            fail!(
                CheckFailed,
                "it has a part that playing the tuning again does not give"
            );
        }
        tick.check_finished(true)?;
        claim(measure, tick)?;
        if !settings.demands.is_empty() {
            let says = settings.game.demands(tick.context.params).1;
            tick.claim(&"", "demands", Strength::Proved, says)?;
        }
        if !is_known {
            tick.claim_reworded(&"")?;
        }
        Ok(Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "checking",
            total: 1,
            ..Progress::default()
        }
    }
}
