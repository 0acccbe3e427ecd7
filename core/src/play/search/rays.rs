//! The inputs that are under way in a search for the fewest actions.

use bytemuck::{Pod, Zeroable};

use super::Route;
use crate::ground::{Arena, LANES};

/// Holds that have come the same way from one node. Its key and saved value follow it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ray {
    /// As in a [`Route`].
    pub parent: u32,
    pub cost: u32,
    pub frames: u16,
    pub flags: u8,
    /// The legs in a row in which only a clock has changed.
    pub waited: u8,
    /// A bit for each hold. Where one node stands for both positions of the switch, the top half
    /// is the same holds after a toggle.
    pub members: u32,
}

impl Ray {
    /// The route of the first member, which is one of the cheapest.
    #[inline(always)]
    pub fn route(&self, twins: bool) -> Route {
        let first = self.members.trailing_zeros();
        let toggles = first >> 4 & u32::from(twins);
        Route {
            parent: self.parent,
            cost: Route::cost_after(self.cost, toggles),
            frames: self.frames,
            hold: (first ^ toggles << 4) as u8,
            flags: self.flags ^ (toggles as u8 * (Route::TOGGLES | Route::ON)),
        }
    }
}

const RAY_WORDS: usize = size_of::<Ray>() / size_of::<u64>();
/// A wave at most doubles its rays. Past this many, a wave is of one ray, which cannot part into
/// more rays than it has members.
const CROWD: usize = 3 * LANES;
const CAPACITY: usize = CROWD + u32::BITS as usize + 1;

/// A stack of rays, and the keys of a wave's lanes.
pub(super) struct Rays<'m> {
    stack: &'m mut [u64],
    pub lanes: &'m mut [u64],
}

impl<'m> Rays<'m> {
    pub fn layout(arena: &mut Arena<'m>, key_words: usize) -> Self {
        Self {
            stack: arena.slice(CAPACITY * (RAY_WORDS + key_words + 1)),
            lanes: arena.slice(LANES * key_words),
        }
    }

    /// How many of so many rays the next wave takes.
    #[inline]
    pub fn wave(rays: usize) -> usize {
        rays.min(LANES).min(CROWD.saturating_sub(rays).max(1))
    }

    /// Gives a ray and its saved value, and puts its key in a lane.
    #[inline(always)]
    pub fn launch(&mut self, index: usize, lane: usize, key_words: usize) -> (Ray, u64) {
        let words = &self.stack[index * (RAY_WORDS + key_words + 1)..][..RAY_WORDS + key_words + 1];
        let (ray, key) = words.split_at(RAY_WORDS);
        self.lanes[lane * key_words..][..key_words].copy_from_slice(&key[..key_words]);
        (
            *bytemuck::from_bytes(bytemuck::cast_slice(ray)),
            key[key_words],
        )
    }

    /// Moves a ray down the stack, with other members.
    #[inline(always)]
    pub fn keep(&mut self, from: usize, to: usize, members: u32, key_words: usize) {
        let stride = RAY_WORDS + key_words + 1;
        let (from, to) = (from * stride, to * stride);
        self.stack.copy_within(from..from + stride, to);
        let ray = bytemuck::cast_slice_mut(&mut self.stack[to..][..RAY_WORDS]);
        bytemuck::from_bytes_mut::<Ray>(ray).members = members;
    }

    #[inline(always)]
    pub fn put(&mut self, index: usize, ray: Ray, key: &[u64], saved: u64) {
        put(self.stack, index, ray, key, saved);
    }

    /// Puts a ray that goes on from where a lane ended.
    #[inline(always)]
    pub fn put_after(&mut self, index: usize, ray: Ray, lane: usize, key_words: usize, saved: u64) {
        let key = &self.lanes[lane * key_words..][..key_words];
        put(self.stack, index, ray, key, saved);
    }
}

#[inline(always)]
fn put(stack: &mut [u64], index: usize, ray: Ray, key: &[u64], saved: u64) {
    let stride = RAY_WORDS + key.len() + 1;
    let (head, rest) = stack[index * stride..][..stride].split_at_mut(RAY_WORDS);
    head.copy_from_slice(&bytemuck::cast::<_, [u64; RAY_WORDS]>(ray));
    rest[..key.len()].copy_from_slice(key);
    rest[key.len()] = saved;
}
