//! The memory in which a whole level is put together and checked.

use super::{Assembly, Brief, Checked, Flaw, Gauge, Gauged, Section};
use crate::design::workbench::Workbench;
use crate::fail;
use crate::ground::{Arena, Budget, Design, Parts, PartsBuf, Result, Stream};
use crate::play::Inputs;

pub(crate) struct LevelMemory<'m> {
    pub bench: Workbench<'m>,
    /// The proof of the level as it stands.
    pub proof: Inputs<'m>,
    /// The part of it that comes before the last section.
    pub(super) prefix: Inputs<'m>,
    /// The proof of a change that is being tried.
    pub trial: Inputs<'m>,
    pub(super) tiles: &'m mut [u8],
    /// Tiles of the route, in order.
    pub(super) spots: &'m mut [u32],
    /// The level's parts, and their length.
    composed: &'m mut [u8],
    composed_len: &'m mut [u32],
}

impl<'m> LevelMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>, whole: &Brief<'_>) -> Self {
        let room = |count: usize| if Assembly::is_needed(whole) { count } else { 0 };
        Self {
            bench: whole.workbench(arena),
            proof: Inputs::layout(arena, whole.max_inputs()),
            prefix: Inputs::layout(arena, room(whole.max_inputs())),
            trial: Inputs::layout(arena, whole.max_inputs()),
            tiles: arena.slice(room(whole.tiles())),
            spots: arena.slice(room(whole.tiles())),
            composed: arena.slice(room(Assembly::level_bytes(whole))),
            composed_len: arena.slice(1),
        }
    }

    /// Composes the level's parts and loads them. `edit` gets a copy of the tiles, and the spots.
    pub(super) fn compose(
        &mut self,
        pieces: &AssemblyInput<'_>,
        budget: &mut Budget,
        edit: impl FnOnce(&mut [u8], &[u32]),
    ) -> Result<()> {
        let whole = pieces.whole;
        let mut out = PartsBuf::new(self.composed);
        out.draw("rows", whole.size.0, whole.size.1, |tiles| {
            tiles.copy_from_slice(self.tiles);
            edit(tiles, self.spots);
        })?;
        let ((left, top), _) = pieces.section.bounds(whole);
        for table in pieces
            .piece
            .iter()
            .filter(|part| part.name.starts_with("entities/"))
        {
            let earlier = pieces
                .draft
                .get(table.name)
                .into_iter()
                .flat_map(|part| part.rows().flatten());
            let shifted = table.rows().flat_map(|row| {
                let shifts = [left, top].into_iter().chain(core::iter::repeat(0));
                row.zip(shifts).map(|(cell, shift)| cell + shift as f64)
            });
            out.table(table.name, table.columns, earlier.chain(shifted))?;
        }
        self.composed_len[0] = out.mark() as u32;
        if !(self.bench).offer(whole.rules.game, &pieces.piece.with(out.parts()), budget)? {
            fail!(BadLevel, "{}", Flaw::Refused.words());
        }
        Ok(())
    }

    /// Measures the assembled level, or else the `design`, which is loaded and which `proof` wins.
    pub fn gauge(
        &mut self,
        gauge: &mut Gauge,
        (brief, design): (&Brief<'_>, &Design<'_>),
        budget: &mut Budget,
    ) -> Result<Option<Checked<Gauged>>> {
        let assembled = Parts::trusted(&self.composed[..self.composed_len[0] as usize]);
        let design = design.with(assembled);
        let (level, inputs) = (
            (brief, design.grid("rows")?),
            (&self.proof, &mut self.trial),
        );
        Ok(gauge.run(level, &mut self.bench, inputs, budget))
    }

    /// Forgets the assembled level.
    pub fn clear(&mut self) {
        self.composed_len[0] = 0;
    }

    /// The assembled level, if there is one, with the workbench and the proof.
    pub fn split(&mut self) -> (Parts<'_>, &mut Workbench<'m>, &mut Inputs<'m>) {
        let level = Parts::trusted(&self.composed[..self.composed_len[0] as usize]);
        (level, &mut self.bench, &mut self.proof)
    }
}

/// What is being put together.
pub(crate) struct AssemblyInput<'a> {
    /// The brief of the whole level.
    pub whole: &'a Brief<'a>,
    pub section: Section,
    /// The earlier sections and their proof.
    pub draft: Parts<'a>,
    /// The new one, and its proof.
    pub piece: &'a Design<'a>,
    /// False if another species has been fitted to the proof as it is.
    pub may_change_proof: bool,
    pub stream: Stream,
}
