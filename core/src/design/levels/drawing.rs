//! From a genome to a level's parts.

use core::fmt::Write;

use super::Brief;
use super::canvas::{Canvas, DIRECTIONS};
use super::genome::{GenomeRef, Kind, Shape};
use crate::ground::{Design, Grid, PartsBuf, Result};
use crate::play::{EntityKind, Placement};

/// The most entities whose parameters evolve, in one level or section.
const MAX_PLACED: usize = 64;

/// The game's rooms, and then those that the user gave as `rooms/N/rows`.
pub(super) fn rooms<'a>(
    brief: &Brief<'a>,
    design: &Design<'a>,
) -> impl Iterator<Item = Grid<'a>> + Clone + use<'a> {
    let own = brief
        .info()
        .rooms
        .iter()
        .map(|room| Grid::new(room.width, room.tiles.as_bytes()));
    own.chain(
        design
            .iter()
            .filter(|part| part.name.starts_with("rooms/"))
            .filter_map(|part| part.grid()),
    )
}

/// The most bytes that [`draw`] adds, for a level of so many sections.
pub(super) fn bytes_needed(brief: &Brief<'_>, sections: usize) -> usize {
    let tabled = brief
        .info()
        .entities
        .iter()
        .filter(|kind| !kind.params.is_empty());
    let table = 2 * PartsBuf::OVERHEAD
        + sections * MAX_PLACED * (2 + EntityKind::MAX_PARAMS) * size_of::<f64>();
    PartsBuf::OVERHEAD + brief.tiles() + tabled.count() * table
}

/// Adds `rows`, and a table for each kind of entity with parameters. Says whether everything
/// found a place.
pub(super) fn draw<'a>(
    brief: &Brief<'a>,
    design: &Design<'a>,
    genome: &GenomeRef<'_>,
    with_exit: bool,
    out: &mut PartsBuf<'_>,
) -> Result<bool> {
    let mut placed = heapless::Vec::<Shape, MAX_PLACED>::new();
    let mut whole = true;
    out.draw("rows", brief.size.0, brief.size.1, |tiles| {
        let mut canvas = Canvas::new(brief, tiles);
        draw_terrain(&mut canvas, brief, design, genome);
        whole = furnish(&mut canvas, brief, genome, with_exit, &mut placed).is_some();
    })?;
    for (index, kind) in brief
        .info()
        .entities
        .iter()
        .enumerate()
        .filter(|(_, kind)| !kind.params.is_empty())
    {
        let mut columns = heapless::String::<{ PartsBuf::OVERHEAD }>::new();
        let _ = write!(columns, "x,y");
        for param in kind.params {
            let _ = write!(columns, ",{}", param.name);
        }
        let cells = placed
            .iter()
            .filter(|shape| usize::from(shape.variant) == index)
            .flat_map(|shape| {
                let values = kind.params.iter().zip(shape.params).map(|(param, share)| {
                    let steps = libm::floor((param.range.1 - param.range.0) / param.step + 1e-9);
                    param.range.0
                        + param.step * libm::floor((steps + 1.0) * f64::from(share) / 256.0)
                });
                [shape.x, shape.y].map(f64::from).into_iter().chain(values)
            });
        out.table(
            format_args!("entities/{}", brief.entity_name(kind)),
            &columns,
            cells,
        )?;
    }
    Ok(whole)
}

fn draw_terrain<'a>(
    canvas: &mut Canvas<'_>,
    brief: &Brief<'a>,
    design: &Design<'a>,
    genome: &GenomeRef<'_>,
) {
    let palette = canvas.palette;
    for shape in genome.shapes() {
        let ((x, y), (width, height)) = (shape.corner(), shape.size());
        match shape.kind() {
            Kind::Block => canvas.fill((x, y), (width, height), palette.solid),
            Kind::Opening => canvas.fill((x, y), (width, height), palette.empty),
            Kind::HazardLine => canvas.fill(
                (x, y),
                (width, height),
                palette.hazard.unwrap_or(palette.solid),
            ),
            Kind::Frame => {
                for (row, column) in [(y, x), (y + height - 1, x + width - 1)] {
                    canvas.fill((x, row), (width, 1), palette.solid);
                    canvas.fill((column, y), (1, height), palette.solid);
                }
            }
            Kind::Room | Kind::Spikes | Kind::Entity => {}
        }
    }
    if !brief.paper {
        canvas.smooth();
    }
    for shape in genome
        .shapes()
        .iter()
        .filter(|shape| shape.kind() == Kind::Room)
    {
        let Some(room) = rooms(brief, design).nth(shape.variant.into()) else {
            continue;
        };
        // A room is drawn whole or not at all.
        let x = shape
            .corner()
            .0
            .min(canvas.width - 1 - room.width() as i32)
            .max(1);
        let y = shape
            .corner()
            .1
            .min(canvas.height - 1 - room.height() as i32)
            .max(1);
        if room.width() + 2 > brief.size.0 || room.height() + 2 > brief.size.1 {
            continue;
        }
        for (index, tile) in room.tiles().iter().enumerate() {
            let (dx, dy) = room.place(index);
            if ![palette.free, palette.start].contains(tile) && Some(*tile) != palette.exit {
                canvas.set((x + dx, y + dy), *tile);
            }
        }
    }
}

/// Adds the start, spikes, entities and exit to finished terrain.
fn furnish(
    canvas: &mut Canvas<'_>,
    brief: &Brief<'_>,
    genome: &GenomeRef<'_>,
    with_exit: bool,
    placed: &mut heapless::Vec<Shape, MAX_PLACED>,
) -> Option<()> {
    let palette = canvas.palette;
    let needs_ground = brief.is_side_view() && !brief.paper;
    let stands = |canvas: &Canvas<'_>, (x, y): (i32, i32)| {
        canvas.is_vacant((x, y)) && (!needs_ground || canvas.is_solid((x, y + 1)))
    };
    let point = |[x, y]: [i16; 2]| (i32::from(x), i32::from(y));
    let start = match canvas.find(palette.start) {
        Some(kept) => kept,
        None => canvas
            .nearest(point(genome.head.start), |at| stands(canvas, at))
            .or_else(|| canvas.nearest(point(genome.head.start), |at| canvas.is_vacant(at)))?,
    };
    canvas.set(start, palette.start);
    let kept_exit = palette.exit.and_then(|exit| canvas.find(exit));
    if genome.head.hollow == 0 && !brief.paper {
        let exit = kept_exit.or(with_exit.then(|| point(genome.head.exit)));
        canvas.seal([start].into_iter().chain(exit));
    }

    if let Some(hazard) = palette.hazard {
        for shape in genome
            .shapes()
            .iter()
            .filter(|shape| shape.kind() == Kind::Spikes)
        {
            draw_spikes(canvas, shape, hazard, start);
        }
    }
    let mut whole = true;
    for shape in genome
        .shapes()
        .iter()
        .filter(|shape| shape.kind() == Kind::Entity)
    {
        let Some(kind) = brief.info().entities.get(usize::from(shape.variant)) else {
            continue;
        };
        let fits = |(x, y): (i32, i32)| {
            let clear =
                (1..=kind.clearance as i32).all(|dx| canvas.get((x + dx, y)) == palette.empty);
            clear
                && match kind.placement {
                    Placement::Air => {
                        canvas.is_vacant((x, y))
                            && [-1, 1].iter().all(|dy| !canvas.is_solid((x, y + dy)))
                    }
                    _ => stands(canvas, (x, y)),
                }
        };
        let Some((x, y)) = canvas.nearest(shape.corner(), fits) else {
            whole = false;
            continue;
        };
        canvas.set((x, y), kind.glyph);
        if !kind.params.is_empty() {
            let mut shape = *shape;
            (shape.x, shape.y) = (x as i16, y as i16);
            whole &= placed.push(shape).is_ok();
        }
    }
    if let Some(exit) = palette.exit.filter(|_| with_exit && kept_exit.is_none()) {
        let chosen = |at| canvas.is_vacant(at) && (brief.exit_floats() || stands(canvas, at));
        let at = canvas.nearest(point(genome.head.exit), chosen)?;
        canvas.set(at, exit);
    }
    whole.then_some(())
}

/// A run of spikes follows one flat surface, and keeps off the start.
fn draw_spikes(canvas: &mut Canvas<'_>, shape: &Shape, hazard: u8, start: (i32, i32)) {
    let (dx, dy) = DIRECTIONS[usize::from(shape.variant % 4)];
    let inside = (
        shape.corner().0.clamp(1, (canvas.width - 2).max(1)),
        shape.corner().1.clamp(1, (canvas.height - 2).max(1)),
    );
    let ray = |sign: i32| {
        (0..canvas.width.max(canvas.height))
            .map(move |n| (inside.0 + sign * n * dx, inside.1 + sign * n * dy))
    };
    let on_surface = |canvas: &Canvas<'_>, (x, y): (i32, i32)| {
        !canvas.is_solid((x, y)) && canvas.is_solid((x + dx, y + dy))
    };
    let sign = if canvas.is_solid(inside) { -1 } else { 1 };
    let Some((x, y)) = ray(sign).find(|at| on_surface(canvas, *at)) else {
        return;
    };
    let usable = |n: &i32| {
        let at = (x + n * dy.abs(), y + n * dx.abs());
        on_surface(canvas, at) && ((at.0 - start.0).abs() > 1 || (at.1 - start.1).abs() > 1)
    };
    let length = shape.size().0.max(1);
    let after = (0..length).take_while(usable).count() as i32;
    let before = (after - length..0).rev().take_while(usable).count() as i32;
    if after == 0 {
        return;
    }
    for n in -before..after {
        let at = (x + n * dy.abs(), y + n * dx.abs());
        if canvas.is_vacant(at) {
            canvas.set(at, hazard);
        }
    }
}
