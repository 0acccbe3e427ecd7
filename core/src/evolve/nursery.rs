//! Breeding a species's next generation.
//!
//! Workers breed the children apart. Then, in order, each that turns out to repeat an elder
//! sibling is bred again, so the generation is as if one thread had bred it.

use core::cmp::Ordering;

use super::population::{Member, Members};
use super::{Context, Original, Rules, Species};
use crate::ground::{Budget, PartsBuf, Random, Result, Stream, mix};

/// How often a child that has been seen before is bred again.
const REDRAWS: u32 = 6;
/// How often a variation is mutated, or begun again, to bring it within its distance.
const STEPS: u32 = 48;

/// A population, less the room for its next generation.
#[derive(Clone, Copy)]
pub(super) struct Parents<'a, 'm> {
    pub species: &'a dyn Species,
    pub members: &'a Members<'m>,
    pub seen: &'a [u64],
    pub scored: bool,
    pub seeded: bool,
    pub company: u64,
}

/// What one turn's children are bred with.
pub(super) struct Nursery<'a, 'm> {
    pub parents: Parents<'a, 'm>,
    pub rules: &'a Rules,
    /// Without the collaborators, and with them.
    pub alone: &'a Context<'a>,
    pub together: &'a Context<'a>,
    /// The hash of the collaborators.
    pub company: u64,
    pub stream: Stream,
    pub original: Option<Original<'a>>,
    /// Whether it is the first species, which alone has to differ from the original.
    pub is_lead: bool,
}

impl Nursery<'_, '_> {
    fn children(&self) -> usize {
        self.rules.population
            - if self.parents.scored {
                self.rules.elites
            } else {
                0
            }
    }

    /// Makes member `index` of the next generation, unlike any of `elders` if it can.
    pub fn breed(
        &self,
        index: usize,
        words: &mut [u64],
        elders: &dyn Fn(u64) -> bool,
        parts: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (
            Parents {
                species,
                members,
                seen,
                ..
            },
            rules,
        ) = (self.parents, self.rules);
        let mut charge = |bytes: usize| {
            budget.charge(species.breeding_work() + (members.genome_bytes + bytes) as u64 / 4)
        };
        if let Some(rank) = index.checked_sub(self.children()) {
            words.copy_from_slice(members.record(rank));
            let (member, _) = Member::split(words, 0);
            (member.fresh, member.waiting) = (0, u8::from(self.company != self.parents.company));
            charge(0);
            return Ok(());
        }
        let (member, genome) = Member::split(words, members.genome_bytes);
        let mut random = self.stream.child(index as u64).random();
        for draw in 0..REDRAWS {
            self.conceive(index, draw > 0, genome, &mut random)?;
            if let Some(original) = &self.original {
                self.keep_distance(original, (genome, parts), &mut random, &mut charge)?;
            }
            let mut signature = 0;
            if rules.novel {
                species.express(self.alone, genome, parts)?;
                signature = mix(species.signature(self.alone, parts.parts()) ^ self.company);
            }
            charge(parts.mark());
            parts.rewind(0);
            let is_seen = seen[signature as usize & (seen.len() - 1)] == signature;
            let is_new = !rules.novel || !(is_seen || elders(signature));
            *member = Member::unscored(signature, is_new);
            if is_new {
                return Ok(());
            }
        }
        // With no elite to fall back on, a generation of repeats would have no best.
        member.waiting = u8::from(index == 0 && rules.elites == 0);
        Ok(())
    }

    /// Mutates a child that is too near to the original, and starts again from that if it is too far.
    #[inline(never)]
    fn keep_distance(
        &self,
        original: &Original<'_>,
        (genome, parts): (&mut [u8], &mut PartsBuf<'_>),
        random: &mut Random,
        charge: &mut dyn FnMut(usize),
    ) -> Result<()> {
        let species = self.parents.species;
        for _ in 0..STEPS {
            species.express(self.alone, genome, parts)?;
            let order = original.compare(parts.parts());
            charge(parts.mark());
            parts.rewind(0);
            match order {
                Some(Ordering::Greater) => self.found(None, genome, random)?,
                Some(Ordering::Less) if self.is_lead => {}
                _ => break,
            }
            species.mutate(self.together, random, genome)?;
        }
        Ok(())
    }

    /// Makes a genome that has no parent in the population.
    fn found(&self, index: Option<usize>, genome: &mut [u8], random: &mut Random) -> Result<()> {
        let (species, context) = (self.parents.species, self.together);
        if (self.original).is_some_and(|it| it.adopt(species, context, genome).is_ok()) {
            return Ok(());
        }
        genome.fill(0);
        species.generate(context, index, random, genome)
    }

    /// Breeds member `index` again if it repeats an elder.
    pub fn wean(
        &self,
        index: usize,
        next: &mut Members<'_>,
        parts: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (elders, words) = next.with_elders(index);
        let repeats = |signature: u64| elders.clone().any(|other| other == signature);
        let member = Member::of(words);
        if self.rules.novel && index < self.children() && member.waiting != 0 {
            budget.charge(index as u64 / 16);
            if repeats(member.signature) {
                self.breed(index, words, &repeats, parts, budget)?;
            }
        }
        Ok(())
    }

    fn conceive(
        &self,
        index: usize,
        again: bool,
        genome: &mut [u8],
        random: &mut Random,
    ) -> Result<()> {
        let Parents {
            species,
            members,
            scored,
            seeded,
            ..
        } = self.parents;
        let (rules, context) = (self.rules, self.together);
        let parents = match scored {
            false => (seeded && self.original.is_none()).then_some((0, None)),
            true if random.percent(rules.newcomers) => None,
            true => {
                let first = self.select(random);
                let crosses = random.percent(rules.crossover);
                Some((first, crosses.then(|| self.select(random))))
            }
        };
        let Some((first, second)) = parents else {
            self.found((!scored).then_some(index), genome, random)?;
            return match self.original.is_some() && (scored || index > 0) {
                true => species.mutate(context, random, genome),
                false => Ok(()),
            };
        };
        genome.copy_from_slice(members.genome(first));
        if let Some(second) = second {
            species.cross(context, members.genome(second), random, genome)?;
        }
        // The given genome stands unchanged at the head of a seeded population.
        let mutates = if scored {
            again || random.percent(rules.mutation)
        } else {
            index > 0
        };
        if mutates {
            species.mutate(context, random, genome)?;
        }
        Ok(())
    }

    fn select(&self, random: &mut Random) -> usize {
        let (rules, members) = (self.rules, self.parents.members);
        if rules.tournament > 0 {
            let entrants = (0..rules.tournament).map(|_| random.index(rules.population));
            return entrants.min().unwrap_or(0);
        }
        let mut weights = (0..rules.population).map(|index| members.member(index).fitness.max(0.0));
        let mut left = random.unit() * weights.clone().sum::<f64>();
        let winner = weights.position(|weight| {
            left -= weight;
            left < 0.0
        });
        winner.unwrap_or_else(|| random.index(rules.population))
    }
}
