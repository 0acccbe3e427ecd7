//! The visited states: a list of nodes, and a hash table over it.
//!
//! The table starts small and grows fourfold, so a search clears, and touches, memory in
//! proportion to its own size and not to its limit. Growing is done in slices like all else.
//!
//! In a search by novelty the table is over cells, which fill the nodes' memory from its far end.

use bytemuck::{Pod, Zeroable};

use super::Route;
use super::profile::Features;
use crate::ground::{Arena, Budget};

/// The most entries that may be added between two calls of [`Store::needs_tending`].
pub(super) const BURST: u32 = 128;
const FIRST_SIZE: u32 = 4096;
/// An entry is the top of a hash, over one more than a node's index. 0 is no entry.
const INDEX: u64 = (1 << 26) - 1;
const NODE_WORDS: usize = size_of::<Node>() / size_of::<u64>();
/// A cell is its hash, and the features that have been seen in it.
const CELL_WORDS: usize = 1 + size_of::<Features>() / size_of::<u64>();

/// A visited state. Its key follows it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// How it was reached.
    pub route: Route,
    /// The holds that need not be tried from it, a bit each: without a toggle or, where it stands
    /// for both positions of the switch, with that off and then in the top half with it on.
    pub covered: u32,
}

/// How full a [`Store`] is.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoreFill {
    pub nodes: u32,
    limit: u32,
    /// The entries of the table that are in use: a power of two.
    size: u32,
    /// Once `nodes` reaches this, the table needs work.
    tend_at: u32,
    cleared: u32,
    /// The nodes that have been entered in the table since it grew.
    entered: u32,
}

/// A search passes its limit by a little before it notices.
pub(super) fn most_nodes(max_states: u32) -> usize {
    (max_states + BURST + 1) as usize
}

/// Keeps a full table at most four fifths full.
fn largest_size(max_states: u32) -> u32 {
    ((max_states + BURST + 1) / 4 * 5).next_power_of_two()
}

impl StoreFill {
    pub fn new(max_states: u32) -> Self {
        Self {
            nodes: 0,
            limit: max_states,
            size: FIRST_SIZE.min(largest_size(max_states)),
            tend_at: 0,
            cleared: 0,
            entered: 0,
        }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.nodes > self.limit
    }

    /// Makes it full, because cells have taken the rest of the room.
    pub fn overflow(&mut self) {
        self.limit = self.nodes - 1;
    }

    /// Where the cell with this index starts. The game's lossless key has `game_words`.
    #[inline(always)]
    fn cell_at(&self, index: u32, game_words: usize) -> Option<usize> {
        let room = most_nodes(self.limit) * (NODE_WORDS + game_words + 1);
        room.checked_sub((index as usize + 1) * CELL_WORDS)
    }
}

pub(super) struct Store<'m> {
    nodes: &'m mut [u64],
    table: &'m mut [u64],
}

impl<'m> Store<'m> {
    pub fn layout(arena: &mut Arena<'m>, key_words: usize, max_states: u32) -> Self {
        let nodes = most_nodes(max_states);
        Self {
            nodes: arena.slice(nodes.saturating_mul(NODE_WORDS + key_words)),
            table: arena.slice(largest_size(max_states) as usize),
        }
    }

    /// Memory for a search that stores no states.
    pub fn lend(&mut self) -> &mut [u64] {
        self.nodes
    }

    #[inline(always)]
    pub fn node(&self, index: u32, key_words: usize) -> &Node {
        let words = &self.nodes[index as usize * (NODE_WORDS + key_words)..][..NODE_WORDS];
        bytemuck::from_bytes(bytemuck::cast_slice(words))
    }

    #[inline(always)]
    pub fn node_mut(&mut self, index: u32, key_words: usize) -> &mut Node {
        let words = &mut self.nodes[index as usize * (NODE_WORDS + key_words)..][..NODE_WORDS];
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(words))
    }

    #[inline(always)]
    pub fn key(&self, index: u32, key_words: usize) -> &[u64] {
        &self.nodes[index as usize * (NODE_WORDS + key_words) + NODE_WORDS..][..key_words]
    }

    #[inline(always)]
    pub fn write(&mut self, index: u32, route: Route, covered: u32, key: &[u64]) {
        let stride = NODE_WORDS + key.len();
        let (node, rest) = self.nodes[index as usize * stride..][..stride].split_at_mut(NODE_WORDS);
        node.copy_from_slice(&bytemuck::cast::<_, [u64; NODE_WORDS]>(Node {
            route,
            covered,
        }));
        // Keys are mostly one word, for which a call to copy them would be the larger cost.
        match (rest, key) {
            ([to], [from]) => *to = *from,
            (to, from) => to.copy_from_slice(from),
        }
    }

    /// The first node with this hash that `is_it` accepts, or else the place for a new entry.
    #[inline(always)]
    pub fn find(
        &self,
        fill: &StoreFill,
        hash: u64,
        is_it: impl Fn(u32) -> bool,
    ) -> Result<u32, usize> {
        let mask = fill.size as usize - 1;
        let mut place = (hash >> 32) as usize & mask;
        loop {
            let entry = self.table[place];
            if entry == 0 {
                return Err(place);
            }
            if (entry ^ hash) & !INDEX == 0 && is_it((entry & INDEX) as u32 - 1) {
                return Ok((entry & INDEX) as u32 - 1);
            }
            place = (place + 1) & mask;
        }
    }

    /// Whether a glance shows that a node before `end` has this hash. It takes no branch.
    #[inline(always)]
    pub fn is_before(&self, fill: &StoreFill, hash: u64, end: u32) -> bool {
        let entry = self.table[(hash >> 32) as usize & (fill.size as usize - 1)];
        (entry ^ (hash & !INDEX)).wrapping_sub(1) < u64::from(end)
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, hash: u64, node: u32) {
        self.table[place] = hash & !INDEX | u64::from(node + 1);
    }

    /// Adds a node, and enters it at a place that [`Store::find`] gave.
    #[inline(always)]
    pub fn add(
        &mut self,
        fill: &mut StoreFill,
        place: usize,
        hash: u64,
        route: Route,
        covered: u32,
        key: &[u64],
    ) {
        self.write(fill.nodes, route, covered, key);
        self.enter(place, hash, fill.nodes);
        fill.nodes += 1;
    }

    /// Whether there is room for a burst of nodes, and of cells.
    #[inline(always)]
    pub fn has_room(
        &self,
        nodes: &StoreFill,
        cells: &StoreFill,
        key_words: usize,
        game_words: usize,
    ) -> bool {
        let nodes_end = (nodes.nodes + BURST) as usize * (NODE_WORDS + key_words);
        let cells_start = cells.cell_at(cells.nodes + BURST, game_words);
        !nodes.is_full() && !cells.is_full() && cells_start.is_some_and(|start| start >= nodes_end)
    }

    /// The features seen in the cell with this hash, which is added if it is new.
    #[inline(always)]
    pub fn cell(
        &mut self,
        cells: &mut StoreFill,
        hash: u64,
        game_words: usize,
    ) -> Option<&mut [u64]> {
        let at = match self.find(cells, hash, |_| true) {
            Ok(index) => cells.cell_at(index, game_words)?,
            Err(place) => {
                let at = cells.cell_at(cells.nodes, game_words)?;
                self.enter(place, hash, cells.nodes);
                self.nodes[at..at + CELL_WORDS].fill(0);
                self.nodes[at] = hash;
                cells.nodes += 1;
                at
            }
        };
        Some(&mut self.nodes[at + 1..at + CELL_WORDS])
    }

    pub fn cell_hash(&self, cells: &StoreFill, index: u32, game_words: usize) -> u64 {
        cells
            .cell_at(index, game_words)
            .map_or(0, |at| self.nodes[at])
    }

    #[inline(always)]
    pub fn needs_tending(&self, fill: &StoreFill) -> bool {
        fill.nodes >= fill.tend_at
    }

    /// Does a piece of the work of growing the table. `hash` takes the index of an entry.
    pub fn tend(
        &mut self,
        fill: &mut StoreFill,
        budget: &mut Budget,
        mut hash: impl FnMut(&Self, u32) -> u64,
    ) {
        let largest = largest_size(fill.limit);
        if fill.tend_at > 0 {
            fill.size = fill.size.saturating_mul(4).min(largest);
            (fill.tend_at, fill.cleared, fill.entered) = (0, 0, 0);
        } else if fill.cleared < fill.size {
            let end = fill.size.min(fill.cleared + 1024);
            self.table[fill.cleared as usize..end as usize].fill(0);
            fill.cleared = end;
            budget.charge(32);
        } else if fill.entered < fill.nodes {
            let end = fill.nodes.min(fill.entered + 64);
            for index in fill.entered..end {
                let hash = hash(self, index);
                if let Err(place) = self.find(fill, hash, |_| false) {
                    self.enter(place, hash, index);
                }
            }
            budget.charge(u64::from(end - fill.entered));
            fill.entered = end;
        } else if fill.size < largest {
            fill.tend_at = fill.size / 2 - BURST;
        } else {
            fill.tend_at = u32::MAX;
        }
    }
}
