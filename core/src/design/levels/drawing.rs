//! From a genome to a level's parts.

use core::fmt::Write;

use super::Brief;
use super::canvas::{Canvas, Spot};
use super::furnish::Stock;
use super::genome::{GenomeMut, GenomeRef, GenomeSpot, Tuning};
use crate::ground::{Design, Grid, PartsBuf, Result};
use crate::play::{EntityKind, EntityParam};

/// The most entities of a kind whose parameters evolve, in one level or section.
const MAX_TUNED: usize = 64;

/// The most bytes that [`draw`] adds, for a level of so many sections.
pub(super) fn bytes_needed(brief: &Brief<'_>, sections: usize) -> usize {
    let table = 2 * PartsBuf::OVERHEAD
        + sections * MAX_TUNED * (2 + EntityKind::MAX_PARAMS) * size_of::<f64>();
    PartsBuf::OVERHEAD + brief.tiles() + tabled(brief).count() * table
}

/// The kinds of entity that have parameters.
fn tabled<'a>(brief: &Brief<'a>) -> impl Iterator<Item = &'a EntityKind> + use<'a> {
    (brief.info().entities.iter()).filter(|kind| !kind.params.is_empty())
}

/// How many steps lie between a parameter's least and greatest values.
fn steps(param: &EntityParam) -> f64 {
    libm::floor((param.range.1 - param.range.0) / param.step + 1e-9)
}

/// Adds `rows`, and a table for each kind of entity with parameters. Says whether the start, the
/// exit and as many entities as `counts` asks for found places.
pub(super) fn draw(
    brief: &Brief<'_>,
    genome: &GenomeRef<'_>,
    with_exit: bool,
    out: &mut PartsBuf<'_>,
) -> Result<bool> {
    let (palette, mut whole) = (&brief.palette, true);
    out.draw("rows", brief.size.0, brief.size.1, |tiles| {
        for (tile, glyph) in tiles.iter_mut().zip(genome.tiles) {
            *tile = if palette.draws(*glyph) {
                *glyph
            } else {
                palette.solid
            };
        }
        let mut canvas = Canvas::over(brief, tiles);
        canvas.restore_kept();
        whole = add_ends(&mut canvas, brief, genome, with_exit).is_some()
            && (brief.paper || Stock::lacking(brief, &canvas).is_empty());
    })?;
    let tunings: &[Tuning] = match brief.paper {
        true => &[],
        false => genome.extras.as_chunks().0,
    };
    let mut first = 0;
    for kind in tabled(brief) {
        let mut columns = heapless::String::<{ PartsBuf::OVERHEAD }>::new();
        let _ = write!(columns, "x,y");
        for param in kind.params {
            let _ = write!(columns, ",{}", param.name);
        }
        let is_one = |tile: &usize| genome.tiles[*tile] == kind.glyph && !brief.is_kept(*tile);
        let tiles = (0..brief.tiles()).filter(is_one).take(MAX_TUNED);
        let count = tiles.clone().count();
        let cells = (first..).zip(tiles).flat_map(|(index, tile)| {
            let tuning = tunings.get(index).copied().unwrap_or_default();
            let values = kind.params.iter().zip(tuning).map(|(param, share)| {
                let step = libm::floor((steps(param) + 1.0) * f64::from(share) / 256.0);
                param.range.0 + param.step * step
            });
            let place = [tile % brief.size.0, tile / brief.size.0];
            place.map(|at| at as f64).into_iter().chain(values)
        });
        let entity = brief.entity_name(kind);
        let name = format_args!("entities/{entity}");
        out.table(name, &columns, cells)?;
        first += count;
    }
    Ok(whole)
}

/// Makes a genome the one that [`draw`] would draw these tiles from, and the design's tables.
pub(super) fn undraw(
    brief: &Brief<'_>,
    design: &Design<'_>,
    grid: Grid<'_>,
    genome: &mut GenomeMut<'_>,
) {
    let (palette, head) = (&brief.palette, &mut *genome.head);
    let spot =
        |tile: Option<u8>| GenomeSpot::at(tile.and_then(|tile| grid.find(tile)).unwrap_or((1, 1)));
    (head.start, head.exit) = (spot(Some(palette.start)), spot(palette.exit));
    head.goal = head.exit;
    (head.hollow, head.inverts) = (1, brief.rules.mechanic.is_some().into());
    for (tile, given) in genome.tiles.iter_mut().zip(grid.tiles()) {
        *tile = if palette.draws(*given) {
            *given
        } else {
            palette.empty
        };
    }
    let mut tunings = genome.extras.chunks_exact_mut(size_of::<Tuning>());
    for kind in tabled(brief).filter(|_| !brief.paper) {
        let is_its = |name: &str| name.strip_prefix("entities/") == Some(brief.entity_name(kind));
        let table = design.iter().find(|part| is_its(part.name));
        let tiles = (0..brief.tiles())
            .filter(|tile| grid.tiles()[*tile] == kind.glyph && !brief.is_kept(*tile));
        for (tile, tuning) in tiles.take(MAX_TUNED).zip(&mut tunings) {
            let place = <[i32; 2]>::from(grid.place(tile)).map(f64::from);
            let row = table.and_then(|table| table.rows().position(|row| row.take(2).eq(place)));
            for (param, share) in kind.params.iter().zip(tuning) {
                let value = table
                    .zip(row)
                    .and_then(|(table, row)| table.cell(row, param.name));
                let step = value.map_or(0.0, |value| (value - param.range.0) / param.step);
                *share = ((step + 0.5) * 256.0 / (steps(param) + 1.0)) as u8;
            }
        }
    }
}

/// Whether the start may be on a tile.
fn has_footing(canvas: &Canvas<'_>, brief: &Brief<'_>, (x, y): Spot) -> bool {
    let needs_ground = brief.is_side_view() && !brief.paper;
    let is_ground =
        |tile: u8| brief.palette.solids.contains(tile) || brief.palette.entities.contains(tile);
    canvas.is_vacant((x, y)) && (!needs_ground || is_ground(canvas.get((x, y + 1))))
}

/// The nearest place for a start.
pub(super) fn footing(canvas: &Canvas<'_>, brief: &Brief<'_>, near: Spot) -> Option<Spot> {
    (canvas.nearest(near, &|at| has_footing(canvas, brief, at)))
        .or_else(|| canvas.nearest(near, &|at| canvas.is_vacant(at)))
}

/// Adds the start and the exit, each as near to its place as it can stand.
fn add_ends(
    canvas: &mut Canvas<'_>,
    brief: &Brief<'_>,
    genome: &GenomeRef<'_>,
    with_exit: bool,
) -> Option<()> {
    let (palette, head) = (&brief.palette, genome.head);
    if !brief.keeps(palette.start) {
        let start = Some(head.start.spot())
            .filter(|at| head.seed == 0 && canvas.is_vacant(*at))
            .or_else(|| footing(canvas, brief, head.start.spot()))?;
        canvas.set_anywhere(start, palette.start);
    }
    if let Some(exit) = (palette.exit).filter(|exit| with_exit && brief.places_exit(*exit)) {
        let suits = |at| match brief.exit_floats() || head.seed == 0 {
            true => canvas.is_vacant(at),
            false => has_footing(canvas, brief, at),
        };
        let at = Some(head.exit.spot())
            .filter(|at| suits(*at))
            .or_else(|| canvas.nearest(head.exit.spot(), &suits))?;
        canvas.set_anywhere(at, exit);
    }
    Some(())
}
