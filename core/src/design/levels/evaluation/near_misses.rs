//! Building gates with room to spare. No search of a real controller is perfect, so a ledge or a
//! gap that one all but reaches is taken as reached, and the search goes on from there. Nor can
//! the very end of a run of hazards be trusted to stop the player.

use super::{EvaluationMemory, EvaluationSlice, rows};
use crate::design::lack::Lack;
use crate::ground::{Parts, Result};
use crate::play::{Role, Search};

/// Marks a tile that is about to go. It is no printable character, so no tile has it.
const DOOMED: u8 = 0x80;

impl EvaluationSlice<'_, '_> {
    /// Where the tiles start in what was drawn.
    fn tiles_start(&self) -> Result<usize> {
        let EvaluationMemory {
            drawn, drawn_len, ..
        } = &self.workspace;
        Ok(rows(drawn, drawn_len[0])?.tiles().as_ptr().addr() - drawn.as_ptr().addr())
    }

    /// Loads what was drawn, less the end tiles of each run of hazards.
    pub(super) fn blunt_hazards(&mut self) -> Result<()> {
        let (brief, start) = (self.brief, self.tiles_start()?);
        let (tiles, width) = (
            &mut self.workspace.drawn[start..][..brief.tiles()],
            brief.size.0,
        );
        for tile in 0..tiles.len() {
            let is_hazard = |tile: usize| {
                tiles
                    .get(tile)
                    .is_some_and(|glyph| brief.palette.hazards.contains(glyph & !DOOMED))
            };
            let sides = [
                tile.wrapping_sub(1),
                tile + 1,
                tile.wrapping_sub(width),
                tile + width,
            ];
            if is_hazard(tile) && sides.into_iter().filter(|side| is_hazard(*side)).count() < 2 {
                tiles[tile] |= DOOMED;
            }
        }
        for tile in tiles.iter_mut().filter(|tile| **tile & DOOMED != 0) {
            *tile = brief.palette.empty;
        }
        self.load()
    }

    /// Reopens an exhausted search with a `lack` on the next such tile, and says whether there was
    /// one. The workspace's `near` holds those that have been tried or ruled out.
    #[inline(never)]
    pub(super) fn try_near_miss(&mut self, lack: Lack, search: &mut Search) -> Result<bool> {
        let (brief, palette) = (self.brief, self.brief.palette);
        if !brief.spares_room() || !brief.is_side_view() {
            return Ok(false);
        }
        let tiles = self.tiles_start()?;
        let EvaluationMemory {
            bench,
            near,
            drawn,
            drawn_len,
            ..
        } = &mut self.workspace;
        let (course, (_, state)) = bench.searchable(brief.rules);
        let rows_tall = (course.start(state).body().height - 1) / brief.info().tile_units + 1;
        let grid = rows(drawn, drawn_len[0])?;
        let role = |x: i32, y: i32| {
            grid.get(x, y)
                .map_or(Some(Role::Solid), |tile| brief.info().role(tile))
        };
        let has_floor = |x: i32, y: i32| matches!(role(x, y + 1), Some(Role::Solid | Role::Entity));
        let is_near_miss = |tile: usize| {
            let (x, y) = grid.place(tile);
            let is_touched = |dx: i32, up: i32| {
                grid.index(x + dx, y - up)
                    .is_some_and(|tile| bench.search.reached(tile))
            };
            // In the air it counts only if the whole body was alongside.
            let is_beside =
                |dx| (0..if has_floor(x, y) { 1 } else { rows_tall }).all(|up| is_touched(dx, up));
            grid.tiles()[tile] == palette.empty
                && match is_touched(0, 0) {
                    // The player may have jumped up through a platform, and not quite onto it.
                    true => role(x, y + 1) == Some(Role::Entity),
                    false => is_beside(-1) || is_beside(1),
                }
                && (1..rows_tall).all(|up| role(x, y - up) != Some(Role::Solid))
        };
        if near.count() == 0 {
            // A fall from one nudge earns no other, or the player would drift across any gap.
            for tile in 0..brief.tiles() {
                let (x, y) = grid.place(tile);
                if grid.tiles()[tile] != palette.empty || !(has_floor(x, y) || is_near_miss(tile)) {
                    near.insert(tile);
                }
            }
        }
        self.budget.charge(brief.tiles() as u64 / 8);
        let start = grid.tiles().iter().position(|tile| *tile == palette.start);
        let (Some(ledge), Some(start)) = (
            (0..brief.tiles()).find(|tile| !near.contains(*tile) && is_near_miss(*tile)),
            start,
        ) else {
            return Ok(false);
        };
        near.insert(ledge);

        // The game itself says what it is to stand there, when the start is moved there.
        drawn.swap(tiles + start, tiles + ledge);
        let moved = self
            .design
            .with(Parts::trusted(&drawn[..drawn_len[0] as usize]));
        let is_loaded = bench.offer(brief.rules.game, &moved, self.budget)?;
        if is_loaded {
            bench.without(Some(lack), |bench| {
                let (course, (memory, state)) = bench.searchable(lack.rules(brief));
                course.start(state);
                search.reopen(course.game, state, memory);
            });
        }
        drawn.swap(tiles + start, tiles + ledge);
        self.load().map(|()| true)
    }
}
