//! Text on a picture, in Noto Sans Mono.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::Pixmap;

use super::{mix, rgb};

#[derive(Clone, Copy)]
pub struct Font(RasterHeight);

impl Font {
    pub const BODY: Self = Self(RasterHeight::Size20);
    pub const HEADING: Self = Self(RasterHeight::Size32);

    /// The width of a character, in pixels.
    pub fn width(self) -> usize {
        get_raster_width(FontWeight::Regular, self.0)
    }

    /// The distance from one line to the next.
    pub fn leading(self) -> usize {
        self.0.val() + 3
    }

    /// Writes a line from its top left. What is outside the picture is left out.
    pub fn write(self, canvas: &mut Pixmap, [left, top]: [usize; 2], text: &str, colour: u32) {
        let width = canvas.width() as usize;
        let (pixels, _) = canvas.data_mut().as_chunks_mut::<4>();
        let raster = |c| get_raster(c, FontWeight::Regular, self.0);
        for (c, left) in text.chars().zip((left..width).step_by(self.width())) {
            let Some(glyph) = raster(plain(c)).or(raster('?')) else {
                continue;
            };
            for (covers, row) in glyph.rows().zip(pixels.chunks_exact_mut(width).skip(top)) {
                for (cover, [under @ .., _]) in covers.iter().zip(&mut row[left..]) {
                    *under = mix(*under, rgb(colour), *cover);
                }
            }
        }
    }

    /// Breaks text into lines of up to `pixels`, at spaces where it can.
    pub fn wrap(self, text: &str, pixels: usize) -> Vec<String> {
        let (most, mut lines) = ((pixels / self.width()).max(1), Vec::new());
        for paragraph in text.split('\n') {
            let mut rest = paragraph;
            while let Some((end, next)) = rest.char_indices().nth(most) {
                let space = rest[..end + next.len_utf8()]
                    .rfind(' ')
                    .filter(|at| *at > 0);
                let (line, after) = rest.split_at(space.unwrap_or(end));
                lines.push(line.to_owned());
                rest = after.trim_start();
            }
            lines.push(rest.to_owned());
        }
        lines
    }
}

/// The font has no typographer's punctuation.
fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_inside_words_that_are_too_long() {
        let lines = Font::BODY.wrap("é bb cc ddddéd\nx", 4 * Font::BODY.width());
        assert_eq!(lines, ["é bb", "cc", "dddd", "éd", "x"]);
    }
}
