//! Evolving a comparator, one candidate at a time.

use super::merits::Dominance;
use super::{Comparator, Merits, Sample};
use crate::ground::{Arena, Stream};

/// A population of comparators, in which each child takes the place of the worst.
pub struct Breeder<'m> {
    members: &'m mut [Comparator],
    fitness: &'m mut [f64],
    standings: &'m mut [Dominance],
    stream: Stream,
    rival: Option<Comparator>,
    tried: usize,
}

impl<'m> Breeder<'m> {
    /// The size of the thesis's population.
    pub const POPULATION: usize = 20;
    /// The candidates in the thesis's 15 generations.
    pub const CANDIDATES: usize = 15 * Self::POPULATION;

    /// A breeder for samples of up to so many things. With a `rival`, it breeds for disagreement.
    pub fn layout(
        arena: &mut Arena<'m>,
        things: usize,
        stream: Stream,
        rival: Option<Comparator>,
    ) -> Self {
        Self {
            members: arena.slice(Self::POPULATION),
            fitness: arena.slice(Self::POPULATION),
            standings: arena.slice(things),
            stream,
            rival,
            tried: 0,
        }
    }

    /// How many candidates it has tried.
    pub fn tried(&self) -> usize {
        self.tried
    }

    /// The members from the worst to the best: by fitness, and then the shorter.
    fn order(&self, a: &usize, b: &usize) -> core::cmp::Ordering {
        let length = |member: &usize| self.members[*member].rules().len();
        (self.fitness[*a].total_cmp(&self.fitness[*b])).then(length(b).cmp(&length(a)))
    }

    /// Tries one more candidate, which compares every pair of the sample once.
    ///
    /// # Panics
    /// If the sample has more things than the breeder was laid out for.
    pub fn step(&mut self, sample: Sample<'_>) {
        let random = &mut self.stream.child(self.tried as u64).random();
        let is_filling = self.tried < Self::POPULATION;
        let child = if is_filling || random.percent(25) {
            Comparator::random(sample.fields, random)
        } else {
            let [mother, father] = [(); 2].map(|()| {
                let rivals = [(); 2].map(|()| random.index(Self::POPULATION));
                self.members[core::cmp::max_by(rivals[0], rivals[1], |a, b| self.order(a, b))]
            });
            let mut child = match random.percent(30) {
                true => mother.crossed(&father, random),
                false => mother,
            };
            child.mutate(sample.fields, random);
            child
        };
        let fitness =
            Merits::measure(&child, sample, self.rival.as_ref(), self.standings).fitness();
        let worst = (0..Self::POPULATION).min_by(|a, b| self.order(a, b));
        // Of members that score the same, one is enough: copies would crowd out the rest.
        let twin = self.fitness.iter().position(|other| *other == fitness);
        let place = match (is_filling, twin) {
            (true, _) => Some(self.tried),
            (_, Some(twin)) => {
                (child.rules().len() <= self.members[twin].rules().len()).then_some(twin)
            }
            _ => worst,
        };
        if let Some(place) = place {
            (self.members[place], self.fitness[place]) = (child, fitness);
        }
        self.tried += 1;
    }

    /// The best comparator so far, and its fitness.
    pub fn best(&self) -> Option<(Comparator, f64)> {
        let best = (0..self.tried.min(Self::POPULATION)).max_by(|a, b| self.order(a, b))?;
        Some((self.members[best], self.fitness[best]))
    }
}
