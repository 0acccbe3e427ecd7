//! The level in the window: whole if it fits, and otherwise around the player.

use tiny_skia::{Color, Pixmap};

use super::sheet::BARS;
use crate::figure::Figure;
use crate::picture::{Crop, Eyes, INK, Painter, paste, rgb};
use crate::theme::Stagehand;

/// A level is shown whole if that takes a scale of at least the first, and at most at the second.
const WHOLE: (f32, f32) = (1.4, 5.0);
/// The scale of a level that scrolls.
const CLOSE: f32 = 2.5;
/// How many pixels of backdrop are drawn beyond each side of the window.
const SPARE: f32 = 1200.0;
/// The pixels at a backdrop's cut edge, where the shading lacks its neighbours.
const SELVAGE: f32 = 80.0;

pub(super) struct LevelView {
    pub painter: Painter,
    eyes: Option<Eyes>,
    /// Whether the player has asked for the whole plan.
    pub is_map: bool,
    backdrop: Option<(Crop, Pixmap)>,
    stagehand: Option<Stagehand>,
}

impl LevelView {
    pub fn new(painter: Painter) -> Self {
        Self {
            eyes: painter
                .figure
                .is_first_person()
                .then(|| Eyes::new(&painter)),
            stagehand: painter.dress.clone().map(Stagehand::new),
            painter,
            is_map: false,
            backdrop: None,
        }
    }

    /// Takes the terrain of a level that has changed as it was played.
    pub fn reshape(&mut self, figure: Figure) {
        self.painter.reshape(figure);
        self.eyes = self.eyes.take().map(|_| Eyes::new(&self.painter));
        self.backdrop = None;
    }

    /// Covers the canvas: the level as in `now`, between blank bars.
    pub fn draw(&mut self, now: &Figure, canvas: &mut Pixmap) {
        if let Some(stagehand) = &mut self.stagehand {
            stagehand.follow(now.focus);
        }
        let [red, green, blue] = rgb(INK);
        canvas.fill(Color::from_rgba8(red, green, blue, u8::MAX));
        let room = [canvas.width(), canvas.height() - (BARS[0] + BARS[1]) as u32];
        let picture = match &mut self.eyes {
            Some(eyes) if !self.is_map => {
                let mut picture = Pixmap::new(room[0], room[1]).expect("the window has a size");
                eyes.see(&self.painter, now, &mut picture);
                picture
            }
            _ => self.plan(now, room),
        };
        let at = [
            (room[0] - picture.width()) / 2,
            (room[1] - picture.height()) / 2 + BARS[0] as u32,
        ];
        paste(&picture, canvas, at.map(|at| at as i32));
    }

    fn plan(&mut self, now: &Figure, room: [u32; 2]) -> Pixmap {
        let size = self.painter.figure.size;
        let natural = Crop::whole(size, 1.0, f32::INFINITY).pixels;
        let [across, down] = [0, 1].map(|axis| room[axis] as f32 / natural[axis] as f32);
        let scale = match across.min(down) {
            fit if fit >= WHOLE.0 || self.is_map => fit.min(WHOLE.1),
            _ => CLOSE,
        };
        let whole = Crop::whole(size, scale, f32::INFINITY);
        let seen = whole.around(now.focus, room);
        let grown = |by: f32| whole.around(now.focus, room.map(|side| side + 2 * by as u32));
        let (crop, backdrop) = match self.backdrop.take() {
            Some((crop, backdrop)) if crop.holds(&grown(SELVAGE)) => (crop, backdrop),
            _ => (grown(SPARE), self.painter.backdrop(grown(SPARE))),
        };
        let mut picture = Pixmap::new(seen.pixels[0], seen.pixels[1]).expect("a crop has a size");
        paste(
            &backdrop,
            &mut picture,
            seen.pixel(crop.origin).map(|at| at.round() as i32),
        );
        self.backdrop = Some((crop, backdrop));
        if let Some(stagehand) = &self.stagehand {
            picture = self
                .painter
                .murals(picture, seen, &|mural| stagehand.opacity(mural));
        }
        let picture = self.painter.things(picture, seen, &now.things);
        match now.player().filter(|_| self.is_map) {
            Some(player) => self.painter.ring(picture, seen, player.centre()),
            None => picture,
        }
    }
}

#[cfg(test)]
mod tests {
    use ludogen_core::ground::Grid;

    use super::*;

    #[test]
    fn a_level_that_scrolls_looks_the_same_wherever_the_player_came_from() {
        let tiles: Vec<_> = (0..200 * 4)
            .map(|at| if at % 7 < 3 { b'#' } else { b'.' })
            .collect();
        let figure = || Figure::of_grid(Grid::new(200, &tiles));
        let seen = |places: &[f32]| {
            let (mut view, mut now) = (LevelView::new(Painter::new(figure(), 1)), figure());
            let mut canvas = Pixmap::new(320, 240).unwrap();
            for x in places {
                now.focus = [*x, 30.0];
                view.draw(&now, &mut canvas);
            }
            canvas
        };
        let direct = seen(&[2000.0]);
        let differing = |other: Pixmap| {
            let pairs = direct.data().iter().zip(other.data());
            pairs.filter(|(a, b)| a.abs_diff(**b) > 8).count()
        };
        // A line may round to the next pixel.
        let few = direct.data().len() / 100;
        assert!(differing(seen(&[1800.0, 2000.0])) < few && differing(seen(&[0.0, 2000.0])) < few);
        assert!(differing(seen(&[2020.0])) > 10 * few);
    }
}
