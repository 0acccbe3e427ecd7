//! Which tiles a search touches, and how it first gets to each.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Route;
use crate::ground::{Arena, LANES, Lanes, gather};
use crate::play::{Span, Watcher};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Arrival {
    route: Route,
    /// 0 if the tile has not been touched.
    actions: u32,
}

pub(super) struct TileArrivals<'m> {
    arrivals: &'m mut [Arrival],
    /// For each tile, a bit for each tile of the square of 4 × 4 from there that is known to have
    /// nothing left to record. It keeps most frames to one test.
    settled: &'m mut [u16],
}

impl<'m> TileArrivals<'m> {
    pub fn layout(arena: &mut Arena<'m>, tiles: usize) -> Self {
        Self {
            arrivals: arena.slice(tiles),
            settled: arena.slice(tiles),
        }
    }

    pub fn clear(&mut self, tiles: Range<usize>) {
        self.arrivals[tiles.clone()].fill(Arrival::zeroed());
        self.settled[tiles].fill(0);
    }

    /// Gives up what it holds.
    pub fn lend(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(self.arrivals)
    }

    /// Records that a tile is touched, by no known route.
    pub fn touch(&mut self, tile: usize) {
        if let Some(arrival) = self.arrivals.get_mut(tile) {
            arrival.actions = 1;
        }
    }

    pub fn arrival(&self, tile: usize) -> Option<(u32, Route)> {
        let Arrival { route, actions } = self.arrivals[tile];
        (actions > 0).then_some((actions, route))
    }

    /// A bit for each lane whose `covered` tiles, of the square at `corner`, may not be settled.
    #[inline(always)]
    pub fn open_lanes(&self, corner: &Lanes<u16>, covered: &Lanes<u16>) -> u32 {
        let mut settled = [0; LANES];
        gather(self.settled, corner, &mut settled);
        let is_open = |lane: usize| covered[lane] & !settled[lane] != 0;
        (0..LANES).fold(0, |open, lane| open | u32::from(is_open(lane)) << lane)
    }
}

/// Follows one input, recording its route on the tiles that it touches.
pub(super) struct Trail<'a, 'm> {
    pub survey: &'a mut TileArrivals<'m>,
    pub size: (usize, usize),
    pub actions: u32,
    /// Whether a tile keeps the simplest route of the fewest actions, or only that it was touched.
    pub keeps_routes: bool,
    /// The route up to the frames that are being watched.
    pub route: Route,
}

impl Trail<'_, '_> {
    /// Records the route onto a tile, and says whether any other still could be.
    #[inline(always)]
    fn record(&mut self, frame: u32, tile: usize) -> bool {
        let (known, mut route) = (&mut self.survey.arrivals[tile], self.route);
        if known.actions == 0 {
            known.actions = self.actions;
        } else if known.actions < self.actions {
            return false;
        }
        route.frames += frame as u16;
        // Nothing is left to the order in which a wave's lanes are watched.
        let rank = |way: Route| (way.cost, way.parent, way.flags, way.hold, way.frames);
        if self.keeps_routes && (known.route.frames == 0 || rank(route) < rank(known.route)) {
            known.route = route;
        }
        self.keeps_routes
    }

    #[inline(never)]
    pub fn record_square(&mut self, frame: u32, corner: usize, covered: u16) {
        let mut bits = covered & !self.survey.settled[corner];
        while bits != 0 {
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            if !self.record(frame, corner + bit / 4 * self.size.0 + bit % 4) {
                self.survey.settled[corner] |= 1 << bit;
            }
        }
    }

    /// For a span that is larger than a square, or leaves the map.
    #[inline(never)]
    fn record_span(&mut self, frame: u32, span: Span) {
        let (column, row, size) = (span.column as usize, span.row as usize, self.size);
        for y in row..size.1.min(row + span.more_rows as usize + 1) {
            for x in column..size.0.min(column + span.more_columns as usize + 1) {
                self.record(frame, y * size.0 + x);
            }
        }
    }
}

impl Watcher for Trail<'_, '_> {
    #[inline(always)]
    fn frame(&mut self, frame: u32, span: Span) {
        let (column, row) = (span.column as usize, span.row as usize);
        let (across, down) = (span.more_columns as usize, span.more_rows as usize);
        if (across | down) > 3 || column + across >= self.size.0 || row + down >= self.size.1 {
            return self.record_span(frame, span);
        }
        let (corner, covered) = (row * self.size.0 + column, SQUARES[down * 4 + across]);
        if covered & !self.survey.settled[corner] != 0 {
            self.record_square(frame, corner, covered);
        }
    }
}

/// The tiles of a square that a span covers, at `more_rows * 4 + more_columns`.
pub(crate) const SQUARES: [u16; 16] = {
    let mut squares = [0; 16];
    let mut index = 0;
    while index < 16 {
        let columns = 0x1111 * ((2 << (index % 4)) - 1);
        squares[index] = columns & (u16::MAX >> (12 - index / 4 * 4));
        index += 1;
    }
    squares
};
