//! The words around a level and over it.

use tiny_skia::Pixmap;

use crate::picture::{Font, PATH_ON, WHITE, panel};

pub(super) const PLAIN: u32 = 0xdfe4f0;
pub(super) const FAINT: u32 = 0x939db5;
pub(super) const BRIGHT: u32 = PATH_ON;

/// The pixels that the bars take, above the level and below it.
pub(super) const BARS: [usize; 2] = [36, 60];
const PAD: usize = 16;
const WIDEST: usize = 860;

/// What stands in the bars.
pub(super) struct Bars<'a> {
    pub heading: &'a str,
    /// With its colour.
    pub corner: (&'a str, u32),
    pub status: &'a str,
    pub keys: &'a str,
}

impl Bars<'_> {
    pub fn draw(&self, canvas: &mut Pixmap) {
        let (width, height) = (canvas.width() as usize, canvas.height() as usize);
        let (font, foot) = (Font::BODY, height - BARS[1]);
        let (corner, colour) = self.corner;
        let left = width.saturating_sub(PAD + corner.chars().count() * font.width());
        let heading = font.wrap(self.heading, left.saturating_sub(2 * PAD));
        font.write(canvas, [PAD, 8], &heading[0], PLAIN);
        font.write(canvas, [left, 8], corner, colour);
        font.write(canvas, [PAD, foot + 8], self.status, PLAIN);
        font.write(canvas, [PAD, foot + 8 + font.leading()], self.keys, FAINT);
    }
}

/// A heading, paragraphs and a prompt, on a dark panel.
#[derive(Clone, PartialEq)]
pub(super) struct TextPanel {
    heading: String,
    /// Each with its colour.
    paragraphs: Vec<(String, u32)>,
    prompt: String,
}

impl TextPanel {
    pub fn new(heading: &str, prompt: &str) -> Self {
        Self {
            heading: heading.into(),
            paragraphs: Vec::new(),
            prompt: prompt.into(),
        }
    }

    /// Adds a paragraph, unless it is empty.
    pub fn with(mut self, text: &str, colour: u32) -> Self {
        self.paragraphs
            .extend((!text.is_empty()).then(|| (text.to_owned(), colour)));
        self
    }

    /// Draws it from line `first`, or as near to that as fills the panel, and gives that line.
    pub fn draw(&self, canvas: &mut Pixmap, first: usize) -> usize {
        let (width, height) = (canvas.width() as usize, canvas.height() as usize);
        let (body, large, room) = (Font::BODY, Font::HEADING, width.min(WIDEST) - 6 * PAD);
        let mut heading = large.wrap(&self.heading, room);
        heading.truncate(3);
        let mut lines = Vec::new();
        for (text, colour) in &self.paragraphs {
            lines.extend(
                body.wrap(text, room)
                    .into_iter()
                    .map(|line| (line, *colour)),
            );
            lines.push(Default::default());
        }
        let prompt = body.wrap(&self.prompt, room);
        let fixed = 3 * PAD + heading.len() * large.leading() + prompt.len() * body.leading();
        let free = height - BARS[0] - BARS[1];
        let fit = (free.saturating_sub(fixed) / body.leading()).max(2);
        let first = first.min(lines.len().saturating_sub(fit));
        let widths = heading
            .iter()
            .map(|line| line.chars().count() * large.width());
        let all = lines.iter().map(|(line, _)| line).chain(&prompt);
        let widest = widths
            .chain(all.map(|line| line.chars().count() * body.width()))
            .max();
        lines.drain(..first);
        if lines.len() > fit {
            lines.truncate(fit - 1);
            lines.push(("(Down for more)".into(), FAINT));
        }

        let size = [
            widest.unwrap_or(0) + 4 * PAD,
            fixed + lines.len() * body.leading(),
        ];
        let (left, mut top) = (
            (width - size[0]) / 2,
            BARS[0] + free.saturating_sub(size[1]) / 3,
        );
        panel(canvas, [left, top], size);
        top += PAD;
        for line in &heading {
            large.write(canvas, [left + 2 * PAD, top], line, WHITE);
            top += large.leading();
        }
        top += PAD;
        for (line, colour) in lines
            .into_iter()
            .chain(prompt.into_iter().map(|line| (line, BRIGHT)))
        {
            body.write(canvas, [left + 2 * PAD, top], &line, colour);
            top += body.leading();
        }
        first
    }
}
