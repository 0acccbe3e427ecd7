//! What is learnt from the examples: their patterns, how common each tile is, and where they start
//! and end.

use bytemuck::{Pod, Zeroable};

use super::Examples;
use super::ends::EndBounds;
use super::patterns::{LONGEST_SHORT_RUN, OUTSIDE, Pattern, PatternTable, short_run};
use super::way::Terms;
use crate::ground::{Arena, Budget, Stream};
use crate::play::{GameInfo, Role, View};

/// So many patterns are looked up for one unit of work.
pub(super) const LOOKUPS_PER_WORK: usize = 4;

/// Where an example lies in [`StyleModel::tiles`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ExampleSpan {
    /// The index of its border's top left corner.
    pub corner: u32,
    pub width: i32,
    pub height: i32,
}

impl ExampleSpan {
    pub fn stride(&self) -> usize {
        self.width as usize + 2
    }

    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        self.corner as usize + (y + 1) as usize * self.stride() + (x + 1) as usize
    }
}

/// What a tile is to a style, as a byte.
pub(super) mod class {
    pub const OTHER: u8 = 0;
    pub const EMPTY: u8 = 1;
    pub const SOLID: u8 = 2;
    pub const HAZARD: u8 = 3;
    pub const START: u8 = 4;
    pub const EXIT: u8 = 5;
}

/// Counts over the examples. Those of patterns and tiles leave out the outermost tiles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Census {
    /// Bit `b` of word `a` is set if `b` is ever right of `a`, and likewise below it.
    neighbours: [[[u64; 2]; 128]; 2],
    pub tiles: [u32; 128],
    pub terms: Terms,
    pub patterns: u32,
    pub busy: u32,
    /// The columns of patterns, and the examples' top tiles that are not empty.
    columns: u32,
    roof: u32,
    /// The tiles in examples that are more than twice as wide as high, and the other way round.
    strips: [u32; 2],
    pub start: EndBounds,
    pub exit: EndBounds,
    /// The pass, the example and the row that learning has come to.
    cursor: [u32; 3],
    is_side_view: u32,
    pub classes: [u8; 128],
    /// For runs across and down, bit `n` of a tile's byte is set if it has a short run of `n`.
    runs: [[u8; 128]; 2],
    /// The tiles that occur, but for the blank one, and a 0 after them.
    pub kinds: [u8; 126],
    /// The commonest empty tile, and the commonest solid one.
    pub blank: u8,
    pub solid: u8,
}

pub(super) struct StyleModel<'m> {
    census: &'m mut [Census],
    pub sheets: &'m mut [ExampleSpan],
    /// The examples, each with a border, and with a blank for its start and exits.
    pub tiles: &'m mut [u8],
    pub patterns: PatternTable<'m>,
}

impl<'m> StyleModel<'m> {
    pub fn layout(arena: &mut Arena<'m>, examples: &Examples<'_>) -> Self {
        let (count, tiles) = examples.grids().fold((0, 0), |(count, tiles), grid| {
            (count + 1, tiles + (grid.width() + 2) * (grid.height() + 2))
        });
        Self {
            census: arena.slice(1),
            sheets: arena.slice(count),
            tiles: arena.slice(tiles),
            patterns: PatternTable::layout(arena, tiles),
        }
    }

    #[inline]
    pub fn census(&self) -> &Census {
        &self.census[0]
    }

    pub fn terms(&mut self) -> &mut Terms {
        &mut self.census[0].terms
    }

    /// Forgets everything, ready for [`StyleModel::learn`].
    pub fn begin(&mut self, game: &GameInfo, budget: &mut Budget) {
        let census = &mut self.census[0];
        bytemuck::bytes_of_mut(census).fill(0);
        for kind in game.tiles {
            census.classes[usize::from(kind.glyph & 0x7f)] = match kind.role {
                Role::Empty => class::EMPTY,
                Role::Solid => class::SOLID,
                Role::Hazard => class::HAZARD,
                Role::Start => class::START,
                Role::Exit => class::EXIT,
                _ => class::OTHER,
            };
        }
        census.is_side_view = (game.view == View::Side).into();
        [census.blank, census.solid] =
            [Role::Empty, Role::Solid].map(|role| game.glyph(role).unwrap_or(b' '));
        budget.charge(self.patterns.clear() + 32);
    }

    /// Says whether it is done. `stream` chooses the occurrences of a pattern that are remembered.
    pub fn learn(&mut self, examples: &Examples<'_>, stream: Stream, budget: &mut Budget) -> bool {
        let mut grids = examples.grids().skip(self.census().cursor[1] as usize);
        while self.census().cursor[0] == 0 {
            let Some(grid) = grids.next() else {
                self.census[0].choose_commonest();
                self.census[0].cursor = [1, 0, 0];
                break;
            };
            let census = &mut self.census[0];
            let index = census.cursor[1] as usize;
            let before = index.checked_sub(1).map(|index| self.sheets[index]);
            let sheet = ExampleSpan {
                corner: before.map_or(0, |it| it.index(-1, it.height + 1) as u32),
                width: grid.width() as i32,
                height: grid.height() as i32,
            };
            self.sheets[index] = sheet;
            for (y, row) in (0..).zip(grid.rows()).skip(census.cursor[2] as usize) {
                if budget.is_spent() {
                    return false;
                }
                let tiles = &mut self.tiles[sheet.index(-1, y)..][..sheet.stride()];
                (tiles[0], tiles[row.len() + 1]) = (OUTSIDE, OUTSIDE);
                for ((x, tile), copy) in (0..).zip(row).zip(&mut tiles[1..]) {
                    *copy = tile & 0x7f;
                    census.tiles[usize::from(*copy)] += 1;
                    match census.class(*copy) {
                        class::START => census.start.note((x, y), &sheet),
                        class::EXIT => census.exit.note((x, y), &sheet),
                        _ => {}
                    }
                }
                census.cursor[2] += 1;
                budget.charge(1 + row.len() as u64 / 16);
            }
            for y in [-1, sheet.height] {
                self.tiles[sheet.index(-1, y)..][..sheet.stride()].fill(OUTSIDE);
            }
            census.cursor = [0, index as u32 + 1, 0];
        }
        while let Some(&sheet) = self.sheets.get(self.census().cursor[1] as usize) {
            if budget.is_spent() {
                return false;
            }
            let [_, index, y] = self.census().cursor;
            self.learn_row(sheet, y as i32, stream);
            self.census[0].cursor = match y as i32 + 1 < sheet.height {
                true => [1, index, y + 1],
                false => [1, index + 1, 0],
            };
            budget.charge(1 + (sheet.stride() / LOOKUPS_PER_WORK) as u64);
        }
        self.census[0].list_kinds();
        true
    }

    fn learn_row(&mut self, sheet: ExampleSpan, y: i32, stream: Stream) {
        let (census, width) = (&mut self.census[0], sheet.width as usize);
        let (first, rows) = (sheet.index(0, y), if y == 0 { 2 } else { 1 });
        let unseen = sheet.index(-1, y + 2 - rows);
        for tile in &mut self.tiles[unseen..][..rows as usize * sheet.stride()] {
            *tile = census.terrain(*tile);
        }
        if y == 0 {
            let top = self.tiles[first..][..width].iter();
            census.roof += top.filter(|it| census.class(**it) != class::EMPTY).count() as u32;
            census.columns += width as u32 - 2;
            let area = (sheet.width * sheet.height) as u32;
            census.strips[0] += area * u32::from(sheet.width > 2 * sheet.height);
            census.strips[1] += area * u32::from(sheet.height > 2 * sheet.width);
        }
        // The rows below still have their starts and exits, so runs down are noted from their ends.
        for at in first..first + width {
            let above = (2..=y.min(LONGEST_SHORT_RUN + 1) as usize)
                .map(|up| (up, at - up * sheet.stride()));
            let down =
                above.filter(|(up, top)| short_run(self.tiles, *top, sheet.stride()) == Some(*up));
            let across = short_run(self.tiles, at, 1).map(|length| (0, (length, at)));
            for (axis, (length, top)) in down.map(|run| (1, run)).chain(across) {
                census.runs[axis][usize::from(self.tiles[top])] |= 1 << length;
            }
        }
        let mut random = stream.child(first as u64).random();
        let patterns = Pattern::row(self.tiles, sheet.stride(), first, width);
        for (place, pattern) in (first as u32..).zip(patterns) {
            let Some(entry) = self.patterns.entry(pattern, || census.is_busy(pattern)) else {
                continue;
            };
            entry.note(place, &mut random);
            if entry.count == 1 {
                for (side, other) in [pattern.tile(2, 1), pattern.tile(1, 2)].iter().enumerate() {
                    let others = &mut census.neighbours[side][usize::from(pattern.tile(1, 1))];
                    others[usize::from(other / 64)] |= 1 << (other % 64);
                }
            }
            if !pattern.has(OUTSIDE) {
                census.patterns += 1;
                census.busy += entry.busy;
                census.tiles[usize::from(pattern.tile(1, 1))] += 1;
            }
        }
    }

    /// The example that holds an index of [`StyleModel::tiles`], and the column and row there.
    pub fn locate(&self, index: usize) -> (ExampleSpan, (i32, i32)) {
        let after = (self.sheets).partition_point(|sheet| sheet.corner as usize <= index);
        let sheet = self.sheets[after - 1];
        let within = index - sheet.corner as usize;
        let place = (within % sheet.stride(), within / sheet.stride());
        (sheet, (place.0 as i32 - 1, place.1 as i32 - 1))
    }
}

impl Census {
    #[inline]
    pub fn class(&self, tile: u8) -> u8 {
        self.classes[usize::from(tile & 0x7f)]
    }

    /// A tile as patterns have it: the start and the exit are open space.
    #[inline]
    pub fn terrain(&self, tile: u8) -> u8 {
        match self.class(tile) {
            class::START | class::EXIT => self.blank,
            _ => tile & 0x7f,
        }
    }

    fn choose_commonest(&mut self) {
        [self.blank, self.solid] = [self.blank, self.solid].map(|usual| {
            let alike = (0..128).filter(|tile| self.class(*tile) == self.class(usual));
            let commonest = alike.max_by_key(|tile| (self.tiles[*tile as usize], *tile == usual));
            commonest.unwrap_or(usual)
        });
        self.tiles.fill(0);
    }

    fn list_kinds(&mut self) {
        let occurs = |tile: &u8| self.tiles[usize::from(*tile)] > 0 && *tile != self.blank;
        for (kind, tile) in self.kinds.iter_mut().zip((1..127).filter(occurs)) {
            *kind = tile;
        }
    }

    pub fn is_busy(&self, pattern: Pattern) -> bool {
        let is_terrain = |tile| matches!(self.class(tile), class::EMPTY | class::SOLID);
        !(pattern.halves()).is_some_and(|(a, b)| is_terrain(a) && is_terrain(b))
    }

    /// How many of the centre's neighbours to the right and below it never has in the examples.
    pub fn strange_neighbours(&self, pattern: Pattern) -> u32 {
        let is_strange = |side: usize, other: u8| {
            let others = self.neighbours[side][usize::from(pattern.tile(1, 1))];
            u32::from(others[usize::from(other / 64)] >> (other % 64) & 1 == 0)
        };
        is_strange(0, pattern.tile(2, 1)) + is_strange(1, pattern.tile(1, 2))
    }

    /// Whether a short run of a tile along an axis is shorter than any in the examples.
    pub fn is_stub(&self, tile: u8, axis: usize, length: usize) -> bool {
        self.runs[axis][usize::from(tile)] & ((2 << length) - 1) == 0
    }

    pub fn is_side_view(&self) -> bool {
        self.is_side_view != 0
    }

    /// Whether they have so much wall that a patch may well shut some space in.
    pub fn is_cavernous(&self) -> bool {
        !self.is_side_view() || 4 * self.tiles[usize::from(self.blank)] < 3 * self.patterns
    }

    /// Whether most of the examples scroll along an axis: 0 across, or 1 down.
    pub fn scrolls(&self, axis: usize) -> bool {
        2 * self.strips[axis] > self.patterns
    }

    /// Whether they are ground under an open sky, so that a higher level only has more sky.
    pub fn has_sky(&self) -> bool {
        self.is_side_view() && self.scrolls(0) && 4 * self.roof < self.columns
    }

    /// What a count over the examples comes to for each pattern of a level of this height.
    pub fn scale(&self, height: i32) -> f64 {
        match self.has_sky() {
            true => 1.0 / (f64::from(self.columns) * f64::from((height - 2).max(1))),
            false => 1.0 / f64::from(self.patterns.max(1)),
        }
    }
}
