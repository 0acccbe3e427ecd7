//! What a theme does while a level is played: music, sounds, and pictures that fade in.

use std::sync::Arc;
use std::time::Instant;

use super::Dress;
use super::dress::Earshot;
use super::speaker::Speaker;
use crate::picture::figure::{CELL, Point};

/// How plainly a picture shows before it is touched, and the seconds that it takes to show fully.
const HINT: f32 = 0.15;
const FADE_SECONDS: f32 = 1.5;

pub(crate) struct Stagehand {
    dress: Arc<Dress>,
    speaker: Speaker,
    /// When each picture was first touched.
    touched: Vec<Option<Instant>>,
    /// Whether each sound has had its turn. A zone's has another whenever the player comes back.
    is_spent: Vec<bool>,
}

impl Stagehand {
    pub fn new(dress: Arc<Dress>) -> Self {
        let speaker = Speaker::new();
        if let Some(file) = dress.music.as_ref().and_then(|music| music.file.as_ref()) {
            speaker.play(file, true);
        }
        Self {
            touched: vec![None; dress.murals.len()],
            is_spent: vec![false; dress.sounds.len()],
            speaker,
            dress,
        }
    }

    /// Does what is due now that the middle of the player is at a point.
    pub fn follow(&mut self, at: Point) {
        for (mural, touched) in self.dress.murals.iter().zip(&mut self.touched) {
            let is_within = |axis: usize| {
                (-CELL / 2.0..mural.size[axis] + CELL / 2.0)
                    .contains(&(at[axis] - mural.corner[axis]))
            };
            if is_within(0) && is_within(1) {
                touched.get_or_insert_with(Instant::now);
            }
        }
        let sounds = self.dress.sounds.iter().zip(self.dress.heard(at));
        for (((sound, earshot), is_heard), is_spent) in sounds.zip(&mut self.is_spent) {
            if let Some(file) = sound.file.as_ref().filter(|_| is_heard && !*is_spent) {
                self.speaker.play(file, false);
            }
            *is_spent = is_heard || *is_spent && matches!(earshot, Earshot::Circle(..));
        }
    }

    /// How plainly one of the pictures shows, from 0 to 1.
    pub fn opacity(&self, mural: usize) -> f32 {
        let seconds = self.touched[mural].map_or(0.0, |touched| touched.elapsed().as_secs_f32());
        (HINT + seconds / FADE_SECONDS).min(1.0)
    }
}
