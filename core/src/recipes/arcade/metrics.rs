//! What a level's walls are like: the thesis's fragmentation and domination, and their tidiness.

use crate::design::overhead::{FAR, WAYS, Walk, is_floor};
use crate::ground::{Arena, Grid};

pub(super) struct LevelMeasurer<'m> {
    pub walk: Walk<'m>,
    /// For each tile, the earliest tile that those below it in the search lead back to.
    lows: &'m mut [u32],
    /// And how many branches of the search it cuts off.
    cuts: &'m mut [u8],
}

impl<'m> LevelMeasurer<'m> {
    pub fn layout(arena: &mut Arena<'m>, tiles: usize) -> Self {
        Self {
            walk: Walk::layout(arena, tiles),
            lows: arena.slice(tiles),
            cuts: arena.slice(tiles),
        }
    }

    /// The groups of walls that do not touch the edge.
    pub fn fragmentation(&mut self, level: Grid<'_>) -> u32 {
        let islands = self.walk.islands(level, |tile| !is_floor(tile));
        let (width, area) = (level.width(), level.tiles().len());
        let is_free = &mut self.cuts[..islands.count as usize];
        is_free.fill(1);
        let sides = (0..area).step_by(width).flat_map(|at| [at, at + width - 1]);
        for at in (0..width).chain(area - width..area).chain(sides) {
            if let Some(is_free) = is_free.get_mut(self.walk.marks[at] as usize) {
                *is_free = 0;
            }
        }
        is_free.iter().map(|is_free| u32::from(*is_free)).sum()
    }

    /// The floor tiles through which every way between two others goes: the articulation points,
    /// by Hopcroft and Tarjan's one depth-first search.
    pub fn domination(&mut self, level: Grid<'_>) -> u32 {
        let (Walk { marks, queue }, lows, cuts) =
            (&mut self.walk, &mut *self.lows, &mut *self.cuts);
        marks.fill(FAR);
        cuts.fill(0);
        let mut clock = 0;
        for root in (0..marks.len()).filter(|at| is_floor(level.tiles()[*at])) {
            if marks[root] != FAR {
                continue;
            }
            // An entry of the stack is 8 times a tile, plus the ways from it that have been tried.
            (marks[root], lows[root], queue[0]) = (clock, clock, 8 * root as u32);
            let mut depth = 0;
            loop {
                let (at, way) = (queue[depth] as usize / 8, queue[depth] as usize % 8);
                if let Some((dx, dy)) = WAYS.get(way) {
                    queue[depth] += 1;
                    let (x, y) = level.place(at);
                    match level
                        .index(x + dx, y + dy)
                        .filter(|next| is_floor(level.tiles()[*next]))
                    {
                        Some(next) if marks[next] == FAR => {
                            (clock, depth) = (clock + 1, depth + 1);
                            (marks[next], lows[next], queue[depth]) =
                                (clock, clock, 8 * next as u32);
                        }
                        Some(next) => lows[at] = lows[at].min(marks[next]),
                        None => {}
                    }
                } else if depth > 0 {
                    depth -= 1;
                    let parent = queue[depth] as usize / 8;
                    lows[parent] = lows[parent].min(lows[at]);
                    cuts[parent] += u8::from(lows[at] >= marks[parent]);
                } else {
                    break;
                }
            }
            // The root has nothing above it to cut its first branch off from.
            cuts[root] = cuts[root].saturating_sub(1);
        }
        cuts.iter().filter(|cuts| **cuts > 0).count() as u32
    }
}

/// What looks like noise: walls that meet only at a corner, and walls of a single tile.
pub(super) fn specks(level: Grid<'_>) -> u32 {
    let is_wall = |x, y| !level.get(x, y).is_some_and(is_floor);
    let places =
        (0..level.height() as i32).flat_map(|y| (0..level.width() as i32).map(move |x| (x, y)));
    let at = |(x, y): (i32, i32)| {
        let pinches = |dx| is_wall(x + dx, y + 1) && !is_wall(x + dx, y) && !is_wall(x, y + 1);
        let is_alone = WAYS.iter().all(|(dx, dy)| !is_wall(x + dx, y + dy));
        2 * u32::from(pinches(-1)) + 2 * u32::from(pinches(1)) + u32::from(is_alone)
    };
    places.filter(|(x, y)| is_wall(*x, *y)).map(at).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::Stream;

    #[test]
    fn domination_agrees_with_blocking_each_tile_in_turn() {
        let mut block = [0; 400];
        let mut gauge = LevelMeasurer::layout(&mut Arena::new(&mut block), 63);
        for seed in 0..60 {
            let mut random = Stream::new(seed).random();
            let tiles = [(); 63].map(|()| if random.percent(35) { b'#' } else { b'.' });
            let mut islands =
                |tiles: &[u8]| gauge.walk.islands(Grid::new(9, tiles), is_floor).count;
            let before = islands(&tiles);
            let splits = |at: &usize| {
                let mut blocked = tiles;
                blocked[*at] = b'#';
                islands(&blocked) > before
            };
            let expected = (0..63).filter(splits).count() as u32;
            assert_eq!(
                gauge.domination(Grid::new(9, &tiles)),
                expected,
                "seed {seed}"
            );
        }
    }

    #[test]
    fn walls_that_touch_the_edge_are_not_islands() {
        let level = Grid::new(7, b"#......##.#.#....#..#.......");
        let mut block = [0; 200];
        let mut gauge = LevelMeasurer::layout(&mut Arena::new(&mut block), 28);
        assert_eq!(gauge.fragmentation(level), 2);
    }
}
