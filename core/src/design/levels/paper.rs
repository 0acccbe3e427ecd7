//! The level species as published (Cook's thesis, §8.6), for experiments.

use super::denial::Denial;
use super::genome::{GenomeMut, Kind, Shape};
use super::variation::Breeder;
use super::{Brief, Flaw};
use crate::design::searches::Care;
use crate::design::workbench::Workbench;
use crate::evolve::Score;
use crate::ground::{Budget, Random};
use crate::play::{Inputs, Search};

pub(super) const MIN_SHAPES: usize = 2;

/// A line of solid or of spikes, or a square box, filled or not.
pub(super) fn shape_at(corner: (i32, i32), random: &mut Random) -> Shape {
    let (kind, size) = match (random.between(2, 10), random.below(6)) {
        (length, 0) => (Kind::Block, (length, 1)),
        (length, 1) => (Kind::Block, (1, length)),
        (length, 2) => (Kind::HazardLine, (length, 1)),
        (length, 3) => (Kind::HazardLine, (1, length)),
        (length, 4) => (Kind::Block, (1 + length / 2, 1 + length / 2)),
        (length, _) => (Kind::Frame, (1 + length / 2, 1 + length / 2)),
    };
    Shape::new(kind, corner, size)
}

/// Adds, removes, moves, turns or refills a shape, or moves the start or the exit.
pub(super) fn mutate(breeder: &mut Breeder<'_, '_>, genome: &mut GenomeMut<'_>) {
    let count = genome.view().shapes().len();
    let (chosen, at) = (breeder.random.index(count), breeder.anywhere());
    match (breeder.random.below(7), genome.shapes_mut().get_mut(chosen)) {
        (0, _) | (_, None) => genome.push(shape_at(at, breeder.random)),
        (1, _) => genome.retain(|index, _| index != chosen || count <= MIN_SHAPES),
        (2, _) => genome.head.start = [at.0 as i16, at.1 as i16],
        (3, _) => genome.head.exit = [at.0 as i16, at.1 as i16],
        (4, Some(shape)) => (shape.x, shape.y) = (at.0 as i16, at.1 as i16),
        (5, Some(shape)) => (shape.width, shape.height) = (shape.height, shape.width),
        (_, Some(shape)) => {
            let kind = match shape.kind() {
                Kind::Block if shape.width == shape.height => Kind::Frame,
                Kind::Block => Kind::HazardLine,
                Kind::Entity => return,
                _ => Kind::Block,
            };
            *shape = Shape::new(kind, shape.corner(), shape.size());
        }
    }
}

/// Zero unless the coarse search wins with the mechanic and not without it; then the mean
/// closeness to the targets of the least fit of the shortest solutions.
#[derive(Clone, Copy)]
pub(super) struct PaperFitness {
    denial: Option<Denial>,
    search: Search,
}

impl PaperFitness {
    pub fn new(brief: &Brief<'_>) -> Self {
        let mut search = Search::new(brief.coarse);
        Self {
            denial: Some(Denial::new(brief, Care::Usual, &mut search)),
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
