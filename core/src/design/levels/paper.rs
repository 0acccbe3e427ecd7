//! The level species as published (Cook's thesis, §8.6), for experiments: a list of lines and boxes.

use bytemuck::{Pod, Zeroable};

use super::canvas::{Area, Canvas, Spot};
use super::denial::NeedsCheck;
use super::genome::{GenomeMut, GenomeRef, GenomeSpot};
use super::{Brief, Flaw};
use crate::design::searches::Care;
use crate::design::workbench::Workbench;
use crate::evolve::Score;
use crate::ground::{Budget, Random};
use crate::play::{Inputs, Search};

const MIN_SHAPES: usize = 2;
/// The thesis's limit for 20 × 15 tiles.
const SHAPES_PER_SCREEN: usize = 20;

/// A solid line or a filled box; an unfilled box; a line of spikes.
const BLOCK: u16 = 0;
const FRAME: u16 = 1;
const SPIKES: u16 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PaperShape {
    corner: GenomeSpot,
    size: GenomeSpot,
    kind: u16,
}

impl PaperShape {
    fn new(kind: u16, corner: Spot, size: (i32, i32)) -> Self {
        let [corner, size] = [corner, size].map(GenomeSpot::at);
        Self { corner, size, kind }
    }

    fn random(corner: Spot, random: &mut Random) -> Self {
        let (kind, size) = match (random.between(2, 10), random.below(6)) {
            (length, 0) => (BLOCK, (length, 1)),
            (length, 1) => (BLOCK, (1, length)),
            (length, 2) => (SPIKES, (length, 1)),
            (length, 3) => (SPIKES, (1, length)),
            (length, 4) => (BLOCK, (1 + length / 2, 1 + length / 2)),
            (length, _) => (FRAME, (1 + length / 2, 1 + length / 2)),
        };
        Self::new(kind, corner, size)
    }

    fn area(&self) -> Area {
        Area::sized(self.corner.spot(), self.size.spot())
    }
}

fn most_shapes(brief: &Brief<'_>) -> usize {
    (brief.tiles() * SHAPES_PER_SCREEN / 300).clamp(SHAPES_PER_SCREEN, 400)
}

pub(super) fn shape_bytes(brief: &Brief<'_>) -> usize {
    most_shapes(brief) * size_of::<PaperShape>()
}

fn pieces<'a>(genome: &GenomeRef<'a>) -> &'a [PaperShape] {
    let count = usize::from(genome.head.shapes).min(genome.extras.len() / size_of::<PaperShape>());
    bytemuck::cast_slice(&genome.extras[..count * size_of::<PaperShape>()])
}

/// Replaces a shape, or adds one after the last if there is room.
fn put(genome: &mut GenomeMut<'_>, index: usize, piece: PaperShape) {
    if let Some(place) = genome
        .extras
        .chunks_exact_mut(size_of::<PaperShape>())
        .nth(index)
    {
        place.copy_from_slice(bytemuck::bytes_of(&piece));
        genome.head.shapes = genome.head.shapes.max(index as u16 + 1);
    }
}

fn push(genome: &mut GenomeMut<'_>, piece: PaperShape) {
    put(genome, pieces(&genome.view()).len(), piece);
}

fn retain(genome: &mut GenomeMut<'_>, keep: &dyn Fn(usize, &PaperShape) -> bool) {
    let mut kept = 0;
    for index in 0..pieces(&genome.view()).len() {
        let piece = pieces(&genome.view())[index];
        if keep(index, &piece) {
            put(genome, kept, piece);
            kept += 1;
        }
    }
    genome.head.shapes = kept as u16;
}

pub(super) fn generate(brief: &Brief<'_>, random: &mut Random, genome: &mut GenomeMut<'_>) {
    [genome.head.start, genome.head.exit] =
        [(); 2].map(|()| GenomeSpot::at(brief.anywhere(random)));
    for _ in 0..random.between(MIN_SHAPES as i32, most_shapes(brief) as i32) {
        push(genome, PaperShape::random(brief.anywhere(random), random));
    }
}

/// One-point crossover on the level itself: shapes that begin before a point, in reading order,
/// come from one parent, and the rest from the other.
pub(super) fn cross((x, y): Spot, other: &GenomeRef<'_>, genome: &mut GenomeMut<'_>) {
    let is_late = |mark: GenomeSpot| (mark.spot().1, mark.spot().0) >= (y, x);
    retain(genome, &|_, piece| !is_late(piece.corner));
    for piece in pieces(other).iter().filter(|it| is_late(it.corner)) {
        push(genome, *piece);
    }
    if is_late(other.head.start) {
        genome.head.start = other.head.start;
    }
    if is_late(other.head.exit) {
        genome.head.exit = other.head.exit;
    }
}

/// Adds, removes, moves, turns or refills a shape, or moves the start or the exit.
pub(super) fn mutate(brief: &Brief<'_>, random: &mut Random, genome: &mut GenomeMut<'_>) {
    let count = pieces(&genome.view()).len();
    let (chosen, at) = (random.index(count), brief.anywhere(random));
    let piece = pieces(&genome.view()).get(chosen).copied();
    let (corner, (width, height), kind) = piece.map_or((at, at, 0), |it| {
        (it.corner.spot(), it.size.spot(), it.kind)
    });
    match (random.below(7), piece) {
        (0, _) | (_, None) => push(genome, PaperShape::random(at, random)),
        (1, _) => retain(genome, &|index, _| index != chosen || count <= MIN_SHAPES),
        (2, _) => genome.head.start = GenomeSpot::at(at),
        (3, _) => genome.head.exit = GenomeSpot::at(at),
        (4, _) => put(genome, chosen, PaperShape::new(kind, at, (width, height))),
        (5, _) => put(
            genome,
            chosen,
            PaperShape::new(kind, corner, (height, width)),
        ),
        _ => {
            let kind = match kind {
                BLOCK if width == height => FRAME,
                BLOCK => SPIKES,
                _ => BLOCK,
            };
            put(
                genome,
                chosen,
                PaperShape::new(kind, corner, (width, height)),
            );
        }
    }
}

/// Covers the solids of the genome's tiles with boxes, as far as there are shapes to spend, and
/// then its runs of hazards.
pub(super) fn cover(brief: &Brief<'_>, genome: &mut GenomeMut<'_>) {
    let (palette, inside) = (&brief.palette, Canvas::over(brief, genome.tiles).inside());
    for (kind, glyphs) in [(BLOCK, palette.solids), (SPIKES, palette.hazards)] {
        for (x, y) in inside.spots() {
            let is = |x: i32, y: i32| {
                glyphs.contains(genome.tiles[y as usize * brief.size.0 + x as usize])
            };
            if is(x, y) && !(pieces(&genome.view()).iter()).any(|it| it.area().contains((x, y))) {
                let width = (x..=inside.right).take_while(|x| is(*x, y)).count() as i32;
                let rows = (y..=inside.bottom).take_while(|y| (x..x + width).all(|x| is(x, *y)));
                push(
                    genome,
                    PaperShape::new(kind, (x, y), (width, rows.count() as i32)),
                );
            }
        }
    }
}

/// Makes the genome's tiles those that its shapes draw.
pub(super) fn paint(brief: &Brief<'_>, genome: &mut GenomeMut<'_>) {
    let palette = &brief.palette;
    Canvas::over(brief, genome.tiles).clear(palette.empty);
    for index in 0..pieces(&genome.view()).len() {
        let piece = pieces(&genome.view())[index];
        let (mut canvas, area) = (Canvas::over(brief, genome.tiles), piece.area());
        for at in area.within(canvas.inside()).spots() {
            match piece.kind {
                FRAME if area.grown(-1).contains(at) => {}
                SPIKES => canvas.set(at, palette.hazard.unwrap_or(palette.solid)),
                _ => canvas.set(at, palette.solid),
            }
        }
    }
}

/// Zero unless the coarse search wins with the mechanic and not without it; then the mean
/// closeness to the targets of the least fit of the shortest solutions.
#[derive(Clone, Copy)]
pub(super) struct PaperFitness {
    denial: Option<NeedsCheck>,
    search: Search,
}

impl PaperFitness {
    pub fn new(brief: &Brief<'_>) -> Self {
        let mut search = Search::new(brief.coarse);
        Self {
            denial: Some(NeedsCheck::new(brief, Care::Usual, &mut search)),
            search,
        }
    }

    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        proof: &mut Inputs<'_>,
        budget: &mut Budget,
    ) -> Option<Score> {
        proof.clear();
        if let Some(denial) = &mut self.denial {
            if let Err(flaw) = denial.run(brief, &mut self.search, bench, budget)? {
                return Some(Score::flawed(0.0, flaw as u8));
            }
            (self.denial, self.search) = (None, Search::new(brief.coarse));
        }
        bench.search(brief.rules, &mut self.search, budget)?;
        let mut least: Option<f64> = None;
        for route in self.search.winners() {
            if bench.trace(brief.rules, &self.search, route) {
                let total = bench.measure(brief.rules, 0, budget).total;
                let fitness = brief.targets.closeness(total);
                if least.is_none_or(|least| fitness < least) {
                    least = Some(fitness);
                    proof.set(bench.inputs.get());
                }
            }
        }
        Some(least.map_or(Score::flawed(0.0, Flaw::Unwinnable as u8), Score::sound))
    }
}
