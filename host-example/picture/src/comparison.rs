//! A recording beside its fit: the whole level, and some seconds of it from close by.

use std::io::Result;

use tiny_skia::{Color, Pixmap};

use super::brush::{Brush, Crop, disc, flat, line};
use super::palette::{INK, PATH_OFF, PATH_ON};
use super::{Font, Painter, opaque_png, paste, rgb};
use crate::figure::{CELL, Point, distance};

/// The close views, across and down, and the side of each in pixels.
const PANELS: [usize; 2] = [4, 2];
const PANEL: u32 = 320;
const GAP: u32 = 12;
const WIDTH: u32 = PANELS[0] as u32 * (PANEL + GAP) + GAP;
/// The tallest that the whole level is drawn, in pixels.
const TALLEST: f32 = 640.0;
const FAINT: u32 = 0x9aa7b8;

/// The middle of the hero in each frame of a stretch of play, in a figure's lengths.
pub struct Trajectory {
    pub recorded: Vec<Point>,
    pub fitted: Vec<Point>,
    /// Where it is in its file.
    pub label: String,
}

impl Trajectory {
    /// How far apart the two end.
    fn error(&self) -> f32 {
        let ends = self.recorded.last().zip(self.fitted.last());
        ends.map_or(0.0, |(recorded, fitted)| distance(*recorded, *fitted))
    }

    /// A view that holds both paths.
    fn crop(&self) -> Crop {
        let [across, down] = [0, 1].map(|axis| {
            let all = self.recorded.iter().chain(&self.fitted).map(|at| at[axis]);
            (
                all.clone().fold(f32::MAX, f32::min),
                all.fold(f32::MIN, f32::max),
            )
        });
        let side = (across.1 - across.0).max(down.1 - down.0).max(3.0 * CELL) + 3.0 * CELL;
        Crop {
            origin: [across, down].map(|(low, high)| (low + high - side) / 2.0),
            scale: PANEL as f32 / side,
            pixels: [PANEL; 2],
        }
    }

    /// The fit is the thinner line, so that both show where they agree.
    fn draw(&self, brush: &mut Brush) {
        let pixel = 1.0 / brush.crop.scale;
        for (path, colour, width) in [
            (&self.recorded, PATH_OFF, 5.0),
            (&self.fitted, PATH_ON, 2.2),
        ] {
            brush.stroke(&line(path.iter().copied()), width * pixel, flat(colour));
            if let Some(end) = path.last() {
                brush.fill(&disc(*end, (width + 2.0) * pixel), flat(colour));
            }
        }
    }
}

impl Painter {
    fn with_windows(&self, crop: Crop, windows: &[Trajectory]) -> Pixmap {
        let things = self
            .figure
            .things
            .iter()
            .filter(|thing| thing.tag != "player");
        let mut brush = Brush::over(self.things(self.backdrop(crop), crop, things), crop);
        windows.iter().for_each(|window| window.draw(&mut brush));
        brush.pixmap
    }

    /// A PNG file. The close views are spread evenly from the best window to the worst.
    pub fn comparison(&self, mut windows: Vec<Trajectory>, tile_px: f32) -> Result<Vec<u8>> {
        windows.sort_by(|a, b| a.error().total_cmp(&b.error()));
        let size = self.figure.size;
        let whole = Crop::whole(size, TALLEST / (size[1] + CELL), (WIDTH - 2 * GAP) as f32);
        let (font, leading) = (Font::BODY, Font::BODY.leading() as u32);
        let count = windows.len().min(PANELS[0] * PANELS[1]);
        let (top, step) = (
            whole.pixels[1] + 2 * leading + 4 * GAP,
            PANEL + leading + GAP,
        );
        let height = top + count.div_ceil(PANELS[0]) as u32 * step;
        let mut sheet = Pixmap::new(WIDTH, height).expect("the sheet has a size");
        let [red, green, blue] = rgb(INK);
        sheet.fill(Color::from_rgba8(red, green, blue, u8::MAX));

        let mut left = GAP as usize;
        for (words, colour) in [
            ("The recording", PATH_OFF),
            (" and ", FAINT),
            ("the fit", PATH_ON),
            (
                ", in each second that the fit did not use. A dot marks the end.",
                FAINT,
            ),
        ] {
            font.write(&mut sheet, [left, GAP as usize], words, colour);
            left += words.len() * font.width();
        }
        let at = [(WIDTH - whole.pixels[0]) / 2, leading + 2 * GAP];
        paste(
            &self.with_windows(whole, &windows),
            &mut sheet,
            at.map(|at| at as i32),
        );
        let at = [GAP, top - leading - GAP / 2].map(|at| at as usize);
        font.write(&mut sheet, at, "From the best of them to the worst:", FAINT);
        for index in 0..count {
            let rank = index * (windows.len() - 1) / (count - 1).max(1);
            let window = &windows[rank];
            let x = GAP + (index % PANELS[0]) as u32 * (PANEL + GAP);
            let y = top + (index / PANELS[0]) as u32 * step;
            let panel = self.with_windows(window.crop(), &windows[rank..=rank]);
            paste(&panel, &mut sheet, [x as i32, y as i32]);
            let caption = format!(
                "{:.1} px off, {}",
                window.error() / CELL * tile_px,
                window.label
            );
            font.write(
                &mut sheet,
                [x, y + PANEL + 2].map(|at| at as usize),
                &caption,
                FAINT,
            );
        }
        opaque_png(&sheet)
    }
}
