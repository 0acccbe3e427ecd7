//! Whether solid tiles alone keep the start from the exit.

use core::fmt;

use crate::ground::{Budget, Grid};
use crate::play::{GameInfo, Role, View};

/// A wall that has no gap. Places are columns and rows, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seal {
    /// Whether it shuts in the exit, and not the start: whichever has less room.
    pub is_exit: bool,
    pub inside: (i32, i32),
    /// Where it is nearest to the other side.
    pub wall: (i32, i32),
}

impl fmt::Display for Seal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { inside, wall, .. }, what) = (self, if self.is_exit { "exit" } else { "start" });
        write!(
            f,
            "the {what} at column {}, row {} is walled in; the wall is thinnest at column {}, row {}",
            inside.0, inside.1, wall.0, wall.1
        )
    }
}

const UNSEEN: u32 = u32::MAX;

/// Finds the seal, if there is one. A free tile may become anything, so it stands for a start or
/// an exit that is not drawn. `memory` has two numbers for each tile.
pub(crate) fn seal(
    grid: Grid<'_>,
    game: &GameInfo,
    memory: &mut [u32],
    budget: &mut Budget,
) -> Option<Seal> {
    let (tiles, free) = (grid.tiles(), game.free());
    let roles: [Option<Role>; 128] = core::array::from_fn(|glyph| game.role(glyph as u8));
    let role = |tile: usize| roles[usize::from(tiles[tile] & 127)];
    let first = |wanted: Role| (0..tiles.len()).find(|tile| role(*tile) == Some(wanted));
    let (start, exit) = (first(Role::Start), first(Role::Exit));
    let is_end = |tile: usize, end: Role, drawn: Option<usize>| match drawn {
        Some(_) => role(tile) == Some(end),
        None => tiles[tile] == free,
    };
    if !game.touch_to_win || start.or(exit).is_none() {
        return None;
    }
    budget.charge(tiles.len() as u64);

    // A flood from the exits, through open tiles and then on through walls. Each tile notes the
    // first wall on the way to it, or itself if there is none.
    let (origins, queue) = memory[..2 * tiles.len()].split_at_mut(tiles.len());
    origins.fill(UNSEEN);
    let (mut read, mut written) = (0, 0);
    for tile in (0..tiles.len()).filter(|tile| is_end(*tile, Role::Exit, exit)) {
        (origins[tile], queue[written], written) = (tile as u32, tile as u32, written + 1);
    }
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    let is_edge = |(x, y): (i32, i32)| x == 0 || y == 0 || x == width - 1 || y == height - 1;
    let is_solid = |tile: usize| role(tile) == Some(Role::Solid);
    // A piece on a board may step between two walls that meet at a corner. A body cannot.
    let cuts_corners = game.discrete && game.view != View::Side;
    let mut is_outside = false;
    while read < written {
        let (x, y) = grid.place(queue[read] as usize);
        if is_end(queue[read] as usize, Role::Start, start) {
            return None;
        }
        read += 1;
        // A game may let the player go round the outside of the map.
        let leaves = is_edge((x, y)) && !core::mem::replace(&mut is_outside, true);
        let edges =
            (0..if leaves { tiles.len() } else { 0 }).filter(|tile| is_edge(grid.place(*tile)));
        let around = (0..9)
            .filter(|near| near % 2 == 1 || cuts_corners)
            .filter_map(|near| grid.index(x + near % 3 - 1, y + near / 3 - 1));
        for tile in around.chain(edges) {
            if origins[tile] == UNSEEN && !is_solid(tile) {
                (origins[tile], queue[written], written) = (tile as u32, tile as u32, written + 1);
            }
        }
    }
    let open = (0..tiles.len()).filter(|tile| !is_solid(*tile)).count();
    let is_exit = start.is_none() || (exit.is_some() && 2 * written <= open);
    let inside = grid.place(if is_exit { exit? } else { start? });
    let shut_in = written;
    for read in 0.. {
        let from = *queue[..written].get(read)? as usize;
        let (x, y) = grid.place(from);
        let sides = [(0, 1), (0, -1), (-1, 0), (1, 0)];
        for tile in sides
            .iter()
            .filter_map(|(dx, dy)| grid.index(x + dx, y + dy))
        {
            if origins[tile] != UNSEEN {
                continue;
            } else if !is_solid(tile) {
                let wall = grid.place(origins[from] as usize);
                return Some(Seal {
                    is_exit,
                    inside,
                    wall,
                });
            }
            origins[tile] = if read < shut_in {
                tile as u32
            } else {
                origins[from]
            };
            (queue[written], written) = (tile as u32, written + 1);
        }
    }
    None
}
