//! The places in which a player can come to rest: a tile, with what has been gained by then.
//!
//! They are kept in the memory of the best-first search's heap, which no search uses meanwhile.

use bytemuck::{Pod, Zeroable};

use super::store::most_nodes;
use crate::ground::{Arena, mix};
use crate::play::{Body, Course, GameInfo};

/// What the player can come to from a resting place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has not been judged, or a search from it passed its limit.
    Unknown,
    /// A win.
    Wins,
    /// A death, and so a new try.
    Dies,
    /// The resting place with this index, which is no trap.
    Reaches(u32),
    /// Neither a win nor a death. It is in the trap that was found from the place with this index.
    Trapped(u32),
}

/// A resting place, and its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rest {
    /// The index of the tile under the body's centre.
    pub tile: usize,
    /// Where it leads.
    pub fate: Fate,
}

/// The head of a stored place. Its state's key, and the mechanic's saved value, follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RestHeader {
    tag: u32,
    tile: u32,
    other: u32,
    fate: u16,
    pub on: u16,
}

const HEAD_WORDS: usize = size_of::<RestHeader>() / size_of::<u64>();
/// Each set of gains has its own places.
const PLACES_A_TILE: usize = 32;

impl RestHeader {
    pub fn rest(&self) -> Rest {
        let fates = [
            Fate::Unknown,
            Fate::Wins,
            Fate::Dies,
            Fate::Reaches(self.other),
            Fate::Trapped(self.other),
        ];
        Rest {
            tile: self.tile as usize,
            fate: fates[usize::from(self.fate)],
        }
    }

    pub fn set_fate(&mut self, fate: Fate) {
        (self.fate, self.other) = match fate {
            Fate::Unknown => (0, 0),
            Fate::Wins => (1, 0),
            Fate::Dies => (2, 0),
            Fate::Reaches(other) => (3, other),
            Fate::Trapped(other) => (4, other),
        };
    }
}

/// What tells one place from another.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub tile: usize,
    /// A hash of the gains and the switch.
    pub tag: u32,
}

pub(super) struct Places<'a> {
    /// The bits of a state that are no gain.
    pub transient: &'a mut [u64],
    /// One more than the index of a place, or 0. It is never over half full.
    pub table: &'a mut [u32],
    records: &'a mut [u64],
    stride: usize,
}

impl<'a> Places<'a> {
    /// `heap` has been laid out for `max_states`.
    pub fn carve(heap: &'a mut [u64], game: &GameInfo, tiles: usize, max_states: u32) -> Self {
        let stride = HEAD_WORDS + game.key_words + 1;
        let room = most_nodes(max_states).saturating_sub(game.state_words);
        let capacity = (room / (stride + 1)).min(PLACES_A_TILE * tiles);
        let mut arena = Arena::new(heap);
        Self {
            transient: arena.slice(game.state_words),
            table: arena.slice(2 * capacity),
            records: arena.slice(capacity * stride),
            stride,
        }
    }

    pub fn address(&self, course: &Course<'_>, body: Body, state: &[u64], on: bool) -> Address {
        let gains = state.iter().zip(&*self.transient);
        let hash = gains.fold(u64::from(on), |hash, (word, transient)| {
            (hash.rotate_left(23) ^ word & !transient).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        Address {
            tile: course.tile_under(body),
            tag: mix(hash) as u32,
        }
    }

    /// The index of the place, or else where in the table it would go, if there is a table.
    pub fn find(&self, at: Address) -> Result<u32, Option<usize>> {
        let hash = mix(u64::from(at.tag) << 32 | at.tile as u64) >> 32;
        let mut entry = ((hash * self.table.len() as u64) >> 32) as usize;
        loop {
            let Some(index) = self.table.get(entry).ok_or(None)?.checked_sub(1) else {
                return Err(Some(entry));
            };
            if (self.head(index).tag, self.head(index).tile) == (at.tag, at.tile as u32) {
                return Ok(index);
            }
            entry = (entry + 1) % self.table.len();
        }
    }

    /// Stores a place under `index`, and gives the room for its key. `None` if there is none.
    pub fn add(&mut self, entry: usize, index: u32, at: Address, on: bool) -> Option<&mut [u64]> {
        let start = index as usize * self.stride;
        self.records.get(start)?;
        self.table[entry] = index + 1;
        *self.head_mut(index) = RestHeader {
            tag: at.tag,
            tile: at.tile as u32,
            on: on.into(),
            ..RestHeader::zeroed()
        };
        Some(&mut self.records[start + HEAD_WORDS..start + self.stride])
    }

    pub fn head(&self, index: u32) -> &RestHeader {
        let words = &self.records[index as usize * self.stride..][..HEAD_WORDS];
        bytemuck::from_bytes(bytemuck::cast_slice(words))
    }

    pub fn head_mut(&mut self, index: u32) -> &mut RestHeader {
        let words = &mut self.records[index as usize * self.stride..][..HEAD_WORDS];
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(words))
    }

    pub fn key(&self, index: u32) -> &[u64] {
        &self.records[index as usize * self.stride..][HEAD_WORDS..self.stride]
    }
}
