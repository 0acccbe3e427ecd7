//! The arcade game's check, which also writes the playable game.

use super::flaw::Flaw;
use super::metrics::LevelMeasurer;
use super::session::{self, EvaluatedPart, HUMAN_TRIES, RANDOM_TRIES};
use super::title::Title;
use super::{brief, claims, sort};
use crate::design::overhead::{is_wished, note_bytes, share, write_note};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Trial};
use crate::games::arcade::{INFO, Ruleset};
use crate::ground::{About, Arena, CRC, Grid, PartsBuf, Result, Scratch, Stream};
use crate::job::Claims;
use crate::play::Input;

/// Room for the texts and the records.
const WORDS_BYTES: usize = 1600;

/// The parameters that evolution only aims for.
const TARGETS: [&str; 3] = ["dots", "islands", "doorways"];

pub(super) struct Check;

/// Whether the note needs the walls measured.
fn gauges_walls(context: &Context<'_>) -> bool {
    TARGETS[1..]
        .iter()
        .any(|name| is_wished(context.params, name))
}

impl Judge for Check {
    fn about(&self) -> About {
        About {
            id: "arcade.check",
            revision: 1,
            help: "A person can win and can lose, luck does not win, and every rule fires.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let area = brief::checked(context)?.area();
        let rows = PartsBuf::OVERHEAD + area;
        let gauge =
            Scratch::words_for::<()>(Arena::words_of(|arena| LevelMeasurer::layout(arena, area)));
        let inputs = Input::part_bytes(session::tape_length(context));
        Ok(Sizes {
            genome_bytes: 0,
            parts_bytes: rows
                + inputs
                + Ruleset::BYTES
                + WORDS_BYTES
                + note_bytes(context.params, &TARGETS),
            scratch_words: session::scratch_words(context)?
                .max(gauge * usize::from(gauges_walls(context))),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, site) = (&trial.context, brief::site(&trial.context));
        let Some((session, buffers)) =
            session::hold(context, trial.scratch, trial.budget, EvaluatedPart::Check)?
        else {
            return Ok(Outcome::Pending);
        };
        if let Some(flaw) = session
            .flaw()
            .filter(|flaw| !site.is_paper || *flaw == Flaw::NoStart)
        {
            return Ok(Outcome::Invalid(flaw as u8));
        }
        let passed = Outcome::Scored(Score::sound(1.0));
        let Some(out) = &mut trial.out else {
            return Ok(passed);
        };

        let (ruleset, humans, randoms) =
            (&session.ruleset, session.human_wins, session.random_wins);
        let style = sort::style(ruleset);
        out.text(
            "title",
            Title::draw(&mut Stream::new(CRC.checksum(buffers.tiles)).random()),
        )?;
        out.text(
            "description",
            format_args!("A {style} game for the arcade."),
        )?;
        out.text("rules", ruleset)?;
        match site.is_paper {
            true => out.text("proved", "Unproved: the published method checks nothing."),
            false => out.text(
                "proved",
                format_args!(
                    "Proved: the inputs win. A simulated player with human reactions wins {humans} \
                     of {HUMAN_TRIES} games, random play {randoms} of {RANDOM_TRIES}, and doing \
                     nothing none. The player can lose, and every rule fires."
                ),
            ),
        }?;
        out.text("style", style)?;
        out.grid("rows", Grid::new(site.width, buffers.tiles))?;
        ruleset.write(["ruleset", "collisions"], out)?;
        let inputs = session.proof.map_or(&[][..], |_| buffers.tape.get());
        Input::write(inputs, &INFO, "inputs", out)?;
        let idle = f64::from(u8::from(session.idle_wins));
        let rates = [
            idle,
            share(randoms, RANDOM_TRIES),
            share(humans, HUMAN_TRIES),
        ];
        out.record(
            "playouts",
            "idle_wins:bool,random_win_rate,human_win_rate",
            &rates,
        )?;
        let metrics = [session.proof.unwrap_or(0), session.dots];
        out.record("metrics", "frames,dots", &metrics.map(f64::from))?;
        let mut reached = [session.dots, 0, 0];
        if gauges_walls(context) {
            let (level, words) = (site.level(&context.design)?, trial.scratch.resume(|| ()).1);
            let mut gauge = LevelMeasurer::layout(&mut Arena::new(words), site.area());
            let counts = [gauge.fragmentation(level), gauge.domination(level)];
            let in_400 = counts.map(|count| (800 * count / site.area() as u32).div_ceil(2));
            reached[1..].copy_from_slice(&in_400);
            trial.budget.charge(4 * site.pass());
        }
        let reached = [0, 1, 2].map(|index| (TARGETS[index], reached[index]));
        write_note(context.params, &reached, out)?;
        if let Some(mut claims) = Claims::of(context, out) {
            claims::write(
                &mut claims,
                style,
                (!site.is_paper).then_some((humans, randoms)),
            )?;
        }
        Ok(passed)
    }
}
