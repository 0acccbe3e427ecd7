//! The maze's check, which also writes the playable game.

use super::brief::Brief;
use super::visit::{self, EvaluatedPart, Flaw, TAPES};
use super::{claims, zones};
use crate::design::overhead::{note_bytes, write_note};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Trial};
use crate::games::maze::{Behaviours, INFO};
use crate::ground::{About, CRC, Grid, PartsBuf, Result, Stream};
use crate::job::Claims;
use crate::play::Input;

#[rustfmt::skip]
const MOODS: &[&str] = &[
    "Hollow", "Sunken", "Winding", "Silent", "Forgotten", "Crooked", "Restless", "Gilded", "Drowned",
    "Whispering", "Buried", "Endless", "Shuttered", "Mossy", "Moonlit", "Hungry", "Broken", "Sleeping",
];
#[rustfmt::skip]
const PLACES: &[&str] = &[
    "Cloisters", "Vaults", "Galleries", "Cellars", "Warren", "Halls", "Catacombs", "Cisterns", "Keep",
    "Archive", "Undercroft", "Passages", "Courts", "Labyrinth", "Foundry", "Abbey",
];

/// Room for the texts and the metrics.
const WORDS_BYTES: usize = 1600;

pub(super) struct Check;

impl Judge for Check {
    fn about(&self) -> About {
        About {
            id: "maze.check",
            revision: 1,
            help: "One floor, a far exit that can be reached alive, and behaviours that all fire.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let site = Brief::checked(context)?.site;
        let grids = 2 * (PartsBuf::OVERHEAD + site.area());
        let tapes = visit::tape_bytes(&site);
        Ok(Sizes {
            genome_bytes: 0,
            parts_bytes: grids
                + tapes
                + Behaviours::BYTES
                + WORDS_BYTES
                + note_bytes(context.params, &["floor"]),
            scratch_words: visit::scratch_words(&site),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, brief) = (&trial.context, Brief::read(&trial.context));
        let Some((visit, buffers)) =
            visit::pay(context, trial.scratch, trial.budget, EvaluatedPart::Check)?
        else {
            return Ok(Outcome::Pending);
        };
        let (site, side) = (brief.site, brief.pieces.side());
        if let Some(flaw) = visit
            .flaw()
            .filter(|flaw| !site.is_paper || *flaw == Flaw::NoEnds)
        {
            return Ok(Outcome::Invalid(flaw as u8));
        }
        let (passed, zones) = (
            Outcome::Scored(Score::sound(1.0)),
            zones::read(&brief, &context.design)?,
        );
        let Some(out) = &mut trial.out else {
            return Ok(passed);
        };

        let mut random = Stream::new(CRC.checksum(buffers.tiles)).random();
        let [mood, place] = [MOODS, PLACES].map(|words| words[random.index(words.len())]);
        let (route, prizes) = (visit.route.unwrap_or(0), visit.prizes);
        out.text("title", format_args!("The {mood} {place}"))?;
        out.text(
            "description",
            format_args!(
                "A first-person maze of {} x {} tiles.",
                site.width, site.height
            ),
        )?;
        out.text("rules", visit.behaviours)?;
        match site.is_paper {
            true => out.text("proved", "Unproved: the published method checks nothing."),
            false => out.text(
                "proved",
                format_args!(
                    "Proved: the floor is all one, the exit is {route} steps away, the inputs \
                     reach it alive, and every behaviour fires."
                ),
            ),
        }?;
        out.grid("rows", Grid::new(site.width, buffers.tiles))?;
        out.draw("zones", site.width, site.height, |digits| {
            for (at, digit) in digits.iter_mut().enumerate() {
                *digit =
                    zones.tiles()[at / site.width / side * brief.across + at % site.width / side];
            }
        })?;
        visit.behaviours.write("behaviours", out)?;
        for (index, has_ended) in visit.has_ended[..visit.kept].iter().enumerate() {
            let inputs = if *has_ended {
                buffers.tapes[index].get()
            } else {
                &[]
            };
            // Every maze has the first two, if only as empty tables.
            if index < 2 || *has_ended {
                Input::write(inputs, &INFO, TAPES[index], out)?;
            }
        }
        let [frames, score] = [visit.frames, visit.score].map(|it| it * u32::from(visit.is_won));
        let metrics = [route, visit.floor, frames, score, prizes];
        let metrics = metrics.map(f64::from);
        out.record(
            "metrics",
            "exit_steps,floor,frames,collected,collectibles",
            &metrics,
        )?;
        let floor = (200 * visit.floor / site.area() as u32).div_ceil(2);
        write_note(context.params, &[("floor", floor)], out)?;
        if let Some(mut claims) = Claims::of(context, out) {
            claims::write(&mut claims, &site, route)?;
        }
        Ok(passed)
    }
}
