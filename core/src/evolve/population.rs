//! The members of one species.

use bytemuck::{Pod, Zeroable};

use super::nursery::Parents;
use super::{Context, MAX_FLAWS, Original, Outcome, Rules, Score, Sizes, Species};
use crate::ground::{Arena, Random, Reader, Result, Writer};

/// Below every real fitness.
const INVALID: f64 = -1.0;
/// Stands for no flaw.
const SOUND: u8 = u8::MAX;

/// What is known of a genome, which follows it in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Member {
    pub fitness: f64,
    pub signature: u64,
    niche: u32,
    /// The species's own flaws, and then from [`MAX_FLAWS`] the whole design's.
    flaw: u8,
    /// Whether it has yet to be evaluated.
    pub waiting: u8,
    /// Whether it was evaluated in this generation.
    pub fresh: u8,
    unused: u8,
    /// Its score on its own criteria, while the whole design is being judged.
    pub own_fitness: f64,
    pub own_niche: u32,
    pub own_flaw: u32,
}

const MEMBER_WORDS: usize = size_of::<Member>() / size_of::<u64>();

impl Member {
    pub fn unscored(signature: u64, waiting: bool) -> Self {
        Self {
            fitness: INVALID,
            signature,
            flaw: SOUND,
            waiting: waiting.into(),
            ..Self::zeroed()
        }
    }

    pub fn of(words: &[u64]) -> &Self {
        bytemuck::from_bytes(bytemuck::cast_slice(&words[..MEMBER_WORDS]))
    }

    pub fn split(words: &mut [u64], genome_bytes: usize) -> (&mut Self, &mut [u8]) {
        let (head, genome) = words.split_at_mut(MEMBER_WORDS);
        let head = bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(head));
        (head, &mut bytemuck::cast_slice_mut(genome)[..genome_bytes])
    }

    /// `None` if it is invalid.
    pub fn score(&self) -> Option<Score> {
        (self.fitness >= 0.0).then_some(Score {
            fitness: self.fitness,
            flaw: (self.flaw != SOUND).then_some(self.flaw),
            niche: self.niche,
        })
    }

    /// Takes the result of one evaluation, if it is the first or the best.
    pub fn offer(&mut self, outcome: Outcome) {
        let score = match outcome {
            Outcome::Scored(score) => score,
            Outcome::Invalid(flaw) => Score::flawed(INVALID, flaw),
            Outcome::Pending => return,
        };
        if self.fresh == 0 || score.fitness > self.fitness {
            (self.fitness, self.niche) = (score.fitness + 0.0, score.niche);
            (self.flaw, self.fresh) = (score.flaw.unwrap_or(SOUND), 1);
        }
    }
}

/// Genomes with their scores, one after another.
pub(super) struct Members<'m> {
    pub words: &'m mut [u64],
    pub genome_bytes: usize,
}

impl<'m> Members<'m> {
    fn layout(arena: &mut Arena<'m>, count: usize, genome_bytes: usize) -> Self {
        let stride = MEMBER_WORDS + genome_bytes.div_ceil(8);
        Self {
            words: arena.slice(count.saturating_mul(stride)),
            genome_bytes,
        }
    }

    pub fn stride(&self) -> usize {
        MEMBER_WORDS + self.genome_bytes.div_ceil(8)
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.stride()
    }

    pub fn record(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride()..][..self.stride()]
    }

    fn record_mut(&mut self, index: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[index * stride..][..stride]
    }

    pub fn member(&self, index: usize) -> &Member {
        Member::of(self.record(index))
    }

    pub fn genome(&self, index: usize) -> &[u8] {
        &bytemuck::cast_slice(&self.record(index)[MEMBER_WORDS..])[..self.genome_bytes]
    }

    /// The signatures of the members before this one, and its own record.
    pub fn with_elders(&mut self, index: usize) -> (impl Iterator<Item = u64> + Clone, &mut [u64]) {
        let stride = self.stride();
        let (elders, rest) = self.words.split_at_mut(index * stride);
        let signatures = elders
            .chunks_exact(stride)
            .map(|words| Member::of(words).signature);
        (signatures, &mut rest[..stride])
    }

    fn get_mut(&mut self, index: usize) -> (&mut Member, &mut [u8]) {
        let genome_bytes = self.genome_bytes;
        Member::split(self.record_mut(index), genome_bytes)
    }
}

pub(super) struct Population<'m> {
    pub species: &'m dyn Species,
    /// The last finished generation, best first. Before there is one, a stand-in for the best.
    pub now: Members<'m>,
    /// The generation being made: children, then elites, so that ties favour the new.
    pub next: Members<'m>,
    order: &'m mut [u32],
    /// Signatures that have been evaluated, each at the place that its low bits give.
    seen: &'m mut [u64],
    /// Whether `now` is a finished generation.
    pub scored: bool,
    /// The collaborators that `now` was scored with.
    company: u64,
    /// How often each flaw has turned a candidate down.
    pub flaws: [u32; 2 * MAX_FLAWS],
    pub seeded: bool,
}

impl<'m> Population<'m> {
    pub fn layout(
        arena: &mut Arena<'m>,
        species: &'m dyn Species,
        sizes: Sizes,
        rules: &Rules,
    ) -> Self {
        Self {
            species,
            now: Members::layout(arena, rules.population, sizes.genome_bytes),
            next: Members::layout(arena, rules.population, sizes.genome_bytes),
            order: arena.slice(rules.population),
            seen: arena.slice((16 * rules.population).next_power_of_two()),
            scored: false,
            company: 0,
            flaws: [0; 2 * MAX_FLAWS],
            seeded: false,
        }
    }

    /// Forgets the members, and makes one for the other species to be judged with at first.
    /// Of an [`Original`], the `lead` species must be able to make a genome.
    pub fn restart(
        &mut self,
        context: &Context<'_>,
        is_lead: bool,
        random: &mut Random,
    ) -> Result<()> {
        self.scored = false;
        self.seen.fill(0);
        let (member, genome) = self.now.get_mut(0);
        *member = Member::unscored(0, false);
        genome.fill(0);
        if let Some(original) = Original::read(context) {
            let adopted = original.adopt(self.species, context, genome);
            if adopted.is_ok() || is_lead || self.seeded {
                return adopted.map_err(|error| error.within("the design cannot be varied"));
            }
            genome.fill(0);
        } else if self.seeded {
            return self.species.adopt(context, genome);
        }
        self.species.generate(context, Some(0), random, genome)
    }

    /// The present generation, to breed from, and the room for the next.
    pub fn split(&mut self) -> (Parents<'_, 'm>, &mut Members<'m>) {
        let parents = Parents {
            species: self.species,
            members: &self.now,
            seen: self.seen,
            scored: self.scored,
            seeded: self.seeded,
            company: self.company,
        };
        (parents, &mut self.next)
    }

    /// Makes the next generation the same as this, with the best `count` that have a flaw waiting.
    pub fn recall(&mut self, flaw: u8, mut count: usize) {
        self.next.words.copy_from_slice(self.now.words);
        for index in 0..self.next.len() {
            let (member, _) = self.next.get_mut(index);
            let waits = member.flaw == flaw && count > 0;
            (member.fresh, member.waiting) = (0, waits.into());
            count -= usize::from(waits);
        }
        // Having waited is nothing to hold against them.
        if let Some(tally) = self.flaws.get_mut(usize::from(flaw)) {
            *tally = 0;
        }
    }

    /// Makes the evaluated generation the present one. Says how many of it were evaluated.
    pub fn commit(&mut self, company: u64) -> u32 {
        let (next, order) = (&self.next, &mut *self.order);
        let fitter = |a: &u32, b: &u32| {
            let (first, second) = (next.member(*a as usize), next.member(*b as usize));
            second.fitness.total_cmp(&first.fitness).then(a.cmp(b))
        };
        let niche = |index: &u32| next.member(*index as usize).niche;
        for (index, place) in (0..).zip(order.iter_mut()) {
            *place = index;
        }
        // The top bit marks a member whose niche a better one holds.
        const CROWDED: u32 = 1 << 31;
        order.sort_unstable_by(|a, b| niche(a).cmp(&niche(b)).then(fitter(a, b)));
        for at in (1..order.len()).rev() {
            if niche(&order[at]) != 0 && niche(&order[at]) == niche(&order[at - 1]) {
                order[at] |= CROWDED;
            }
        }
        order.sort_unstable_by(|a, b| {
            (a & CROWDED)
                .cmp(&(b & CROWDED))
                .then(fitter(&(a & !CROWDED), &(b & !CROWDED)))
        });

        let mut evaluated = 0;
        for (rank, index) in order.iter().enumerate() {
            let index = (index & !CROWDED) as usize;
            self.now
                .record_mut(rank)
                .copy_from_slice(next.record(index));
            let member = next.member(index);
            if member.fresh != 0 {
                evaluated += 1;
                self.seen[member.signature as usize & (self.seen.len() - 1)] = member.signature;
                if let Some(count) = self.flaws.get_mut(usize::from(member.flaw)) {
                    *count = count.saturating_add(1);
                }
            }
        }
        (self.scored, self.company) = (true, company);
        evaluated
    }

    /// How many members of `now` there are to read.
    pub fn len(&self) -> usize {
        if self.scored { self.now.len() } else { 1 }
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.put(&(self.scored, self.company));
        for index in 0..self.len() {
            let Member {
                fitness,
                signature,
                niche,
                flaw,
                ..
            } = *self.now.member(index);
            out.put(&(fitness, signature, niche, flaw, self.now.genome(index)));
        }
        self.seen.iter().for_each(|signature| out.put(signature));
    }

    pub fn restore(&mut self, from: &mut Reader<'_>) -> Result<()> {
        (self.scored, self.company) = from.take()?;
        for index in 0..self.len() {
            let (member, genome) = self.now.get_mut(index);
            let fitness = from.take_if(|f: &f64| *f == INVALID || (0.0..=1.0).contains(f))?;
            let (signature, niche, flaw) = from.take()?;
            *member = Member {
                fitness,
                niche,
                flaw,
                ..Member::unscored(signature, false)
            };
            from.fill(genome)?;
        }
        for signature in self.seen.iter_mut() {
            *signature = from.take()?;
        }
        Ok(())
    }
}
