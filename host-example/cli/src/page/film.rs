//! A proof as a film: a still backdrop, the looks of what moves, and where each is when.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use ludogen_core::job::Player;
use ludogen_core::play::{Form, Library};
use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::failure::Result;
use crate::figure::Thing;
use crate::inputs;
use crate::picture::{self, Crop, Eyes, Painter};
use crate::replay::{self, Replay};
use crate::summary::ShownLevel;

/// A longer proof is shown every so many frames, so that the page stays small.
const MAX_SHOTS: usize = 1800;
/// Past so many looks, a thing is shown in the last one that its tag had.
const MAX_LOOKS: usize = 256;
const LONGEST: f32 = 2000.0;
const MOMENTS: usize = 120;
const GLIMPSE: [u32; 2] = [720, 400];

pub(super) struct Film {
    /// A `data:` address.
    pub backdrop: String,
    pub pixels: [u32; 2],
    /// What `film.js` plays, if there is a proof.
    pub reel: Option<Value>,
    /// A view from the proof of a first-person game, as a `data:` address.
    pub glimpse: Option<String>,
}

fn address(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

/// A look that stays at one pixel for some shots.
struct Stay {
    thing: Thing,
    look: usize,
    at: [i32; 2],
    from: usize,
    until: usize,
}

#[derive(Default)]
struct Shoot {
    looks: Vec<Thing>,
    /// By tag and [`outline`].
    known: HashMap<(String, [i32; 4]), usize>,
    stays: Vec<Stay>,
    /// The last stay of each look at each pixel.
    latest: HashMap<(usize, [i32; 2]), usize>,
    /// Each with the shot at which it begins.
    captions: Vec<(usize, String)>,
    shots: usize,
}

/// What sets a thing's look, besides its tag, rounded to what the eye can tell.
fn outline(thing: &Thing) -> [i32; 4] {
    let (kind, [width, height]) = match thing.form {
        Form::Segment { from, to } => (0, [to[0] - from[0], to[1] - from[1]]),
        Form::Rect { size, .. } => (1, size),
        _ => (2, thing.bounds().1),
    };
    let [width, height, facing] = [width, height, thing.facing * 48.0].map(|n| n.round() as i32);
    [kind, width, height, facing]
}

impl Shoot {
    fn look(&mut self, thing: &Thing) -> usize {
        let key = (thing.tag.clone(), outline(thing));
        *self.known.entry(key).or_insert_with(|| {
            let alike = self.looks.iter().rposition(|look| look.tag == thing.tag);
            alike
                .filter(|_| self.looks.len() >= MAX_LOOKS)
                .unwrap_or_else(|| {
                    self.looks.push(thing.clone());
                    self.looks.len() - 1
                })
        })
    }

    fn take(&mut self, things: &[Thing], crop: Crop, caption: String) {
        for thing in things {
            let look = self.look(thing);
            let at = crop.pixel(thing.centre()).map(|at| at.round() as i32);
            let shot = self.shots;
            match self
                .latest
                .get(&(look, at))
                .map(|index| &mut self.stays[*index])
            {
                Some(stay) if stay.until >= shot => stay.until = shot + 1,
                _ => {
                    self.latest.insert((look, at), self.stays.len());
                    self.stays.push(Stay {
                        thing: thing.clone(),
                        look,
                        at,
                        from: shot,
                        until: shot + 1,
                    });
                }
            }
        }
        if self
            .captions
            .last()
            .is_none_or(|(_, last)| *last != caption)
        {
            self.captions.push((self.shots, caption));
        }
        self.shots += 1;
    }

    /// Takes out the things that stood in every shot.
    fn fixtures(&mut self) -> Vec<Thing> {
        let is_fixed = |stay: &mut Stay| stay.until - stay.from == self.shots;
        self.stays
            .extract_if(.., is_fixed)
            .map(|stay| stay.thing)
            .collect()
    }

    fn reel(mut self, painter: &Painter, crop: Crop, rate: f32) -> Result<Value> {
        let sprite = |look| {
            Ok(address(&picture::clear_png(
                &painter.sprite(look, crop.scale),
            )?))
        };
        let looks: Vec<_> = self.looks.iter().map(sprite).collect::<Result<_>>()?;
        self.stays
            .sort_by_key(|stay| self.looks[stay.look].tag == "player");
        let stay = |s: &Stay| json!([s.look, s.at[0], s.at[1], s.from, s.until]);
        Ok(json!({
            "rate": rate,
            "shots": self.shots,
            "looks": looks,
            "stays": Value::from_iter(self.stays.iter().map(stay)),
            "captions": self.captions,
        }))
    }
}

/// The ground's lines and the start never move, and belong to the backdrop.
fn is_scenery(thing: &Thing) -> bool {
    thing.tag == "start" || (thing.tag == "solid" && matches!(thing.form, Form::Segment { .. }))
}

fn shoot(
    painter: &Painter,
    crop: Crop,
    player: &mut Player<'_>,
    mut proof: Replay,
) -> Result<(Vec<Thing>, Value)> {
    let stride = painter.figure.path.len().div_ceil(MAX_SHOTS).max(1);
    let (mut shoot, mut held) = (Shoot::default(), Some(0));
    while let Some(buttons) = held {
        let mut now = painter.figure.actors(player);
        now.things.retain(|thing| !is_scenery(thing));

        let mut words = vec![now.status.as_str()];
        words.extend(inputs::names(buttons, player.game()).map(|name| name as &str));
        words.extend(player.is_switched_on().then_some("mechanic on"));
        shoot.take(&now.things, crop, words.join(" · "));
        held = (0..stride).map_while(|_| proof.next_frame(player)).last();
    }
    let rate = player.game().frame_rate as f32 / stride as f32;
    let (fixtures, mut reel) = (shoot.fixtures(), shoot.reel(painter, crop, rate)?);
    if let Some(dress) = &painter.dress {
        reel["cues"] = super::theme::cues(dress, &painter.figure, stride);
    }
    Ok((fixtures, reel))
}

/// The view at whichever of some moments of the proof has most in sight.
fn glimpse(library: Library<'_>, level: &ShownLevel<'_>, painter: &Painter) -> Result<String> {
    let (figure, mut eyes) = (&painter.figure, Eyes::new(painter));
    let stride = figure.path.len().div_ceil(MOMENTS).max(1);
    let best = replay::with_player(library, level.parts, |player| {
        let mut proof = Replay::of_proof(level.parts, player.game())?;
        let moments = std::iter::from_fn(|| {
            (0..stride).try_for_each(|_| proof.next_frame(player).map(drop))?;
            Some(figure.actors(player))
        });
        Ok(moments.max_by_key(|now| eyes.kinds_in_sight(now)))
    });
    let mut view = Pixmap::new(GLIMPSE[0], GLIMPSE[1]).expect("it has a size");
    eyes.see(
        painter,
        best.ok().flatten().as_ref().unwrap_or(figure),
        &mut view,
    );
    Ok(address(&picture::opaque_png(&view)?))
}

impl Film {
    /// `scale` is the most that it is drawn at.
    pub fn of(
        library: Library<'_>,
        level: &ShownLevel<'_>,
        painter: &Painter,
        scale: f32,
    ) -> Result<Self> {
        let figure = &painter.figure;
        let crop = Crop::whole(figure.size, scale, LONGEST);
        // Only a proof that has been played leaves a path.
        let (backdrop, reel) = if figure.path.is_empty() {
            (painter.whole(crop), None)
        } else {
            let scenery = figure.things.iter().filter(|thing| is_scenery(thing));
            let (fixtures, reel) = replay::with_player(library, level.parts, |player| {
                let proof = Replay::of_proof(level.parts, player.game())?;
                shoot(painter, crop, player, proof)
            })?;
            let backdrop = painter.things(painter.furnished(crop), crop, scenery.chain(&fixtures));
            (painter.trail(backdrop, crop), Some(reel))
        };
        Ok(Self {
            backdrop: address(&picture::opaque_png(&backdrop)?),
            pixels: crop.pixels,
            reel,
            glimpse: figure
                .is_first_person()
                .then(|| glimpse(library, level, painter))
                .transpose()?,
        })
    }
}
