//! Evolution against random sampling at equal work, as in Figure 10.1 of Cook's thesis, but judged
//! by measures that neither was scored by.
//!
//! Sampling gets the work that the recipe's job took. It draws whole designs with the species' own
//! generators, and delivers the fittest that passes the check, which is run free of charge.

use ludogen_core::evolve::{Context, Judge, Outcome, Species, Trial};
use ludogen_core::ground::{Arena, Budget, Parts, PartsBuf, Result, Scratch, Stream};
use ludogen_core::job::{CoevolutionRecipe, Pack, Registry, Request};
use ludogen_tests::jobs::parts;

use crate::noticed::{self, Measures};
use crate::{Genre, make, settings};

/// How many of the fittest samples may be checked.
const FINALISTS: usize = 10;
/// What drawing a genome counts for, as it does when one is bred.
const DRAWING_WORK: u64 = 32;
/// The lander's default job, with all of its tunings in the first generation.
const SAMPLED_LANDER: &str = "generations=1\npopulation=100";

struct Sampler<'a> {
    context: Context<'a>,
    species: Vec<&'a dyn Species>,
    scratch: Scratch<'a>,
    budget: Budget,
}

impl Sampler<'_> {
    /// A judge's score of a design, unless it finds a flaw.
    fn score(
        &mut self,
        judge: &dyn Judge,
        design: Parts<'_>,
        genome: Option<&mut [u8]>,
    ) -> Result<Option<f64>> {
        self.scratch.reset();
        let outcome = judge.work_on(&mut Trial {
            context: self.context.with(design),
            genome,
            out: None,
            stream: Stream::new(0),
            scratch: &mut self.scratch,
            budget: &mut self.budget,
        })?;
        Ok(match outcome {
            Outcome::Scored(score) if score.flaw.is_none() => Some(score.fitness),
            _ => None,
        })
    }

    /// Draws a design, each species with the earlier ones in view, and gives the sum of their
    /// scores. Each may first repair its genome, as it may when it evolves. A flaw ends the work.
    fn sample(&mut self, stream: Stream, out: &mut PartsBuf<'_>) -> Result<Option<f64>> {
        let (context, species) = (self.context, self.species.clone());
        let (mut random, mut genomes) = (stream.random(), Vec::new());
        out.rewind(0);
        for species in &species {
            let bytes = species.sizes(&context)?.genome_bytes;
            let mut words = vec![0; bytes.div_ceil(8)];
            let genome = Arena::new(&mut words).slice(bytes);
            species.generate(&context.with(out.parts()), None, &mut random, genome)?;
            species.express(&context, genome, out)?;
            self.budget.charge(DRAWING_WORK + bytes as u64 / 4);
            genomes.push((words, bytes));
        }
        self.budget.charge(out.mark() as u64 / 2);
        let mut sum = 0.0;
        for (index, judge) in species.iter().enumerate().rev() {
            let mut repaired = genomes[index].0.clone();
            let genome = bytes_of(&mut repaired, genomes[index].1);
            let Some(score) = self.score(*judge, out.parts(), Some(genome))? else {
                return Ok(None);
            };
            (sum, genomes[index].0) = (sum + score, repaired);
            out.rewind(0);
            for (species, (words, bytes)) in species.iter().zip(&mut genomes) {
                species.express(&context, bytes_of(words, *bytes), out)?;
            }
        }
        Ok(Some(sum))
    }
}

fn bytes_of(words: &mut [u64], count: usize) -> &mut [u8] {
    &mut bytemuck::cast_slice_mut(words)[..count]
}

/// The pack that sampling delivers with so much work, if any.
fn sampled(
    registry: &Registry<'_>,
    recipe: &CoevolutionRecipe,
    seed: u64,
    work: u64,
) -> Result<Option<Vec<u8>>> {
    let (id, ids) = (recipe.info.about.id, recipe.info.species);
    let (brief, settings) = (parts(|out| out.text("game", recipe.game))?, settings());
    let context = Context {
        params: &registry.params(id, &settings)?,
        library: registry.library(),
        design: Parts::read(&brief)?.into(),
    };
    let species = ids.iter().map(|id| registry.one_species(id));
    let species: Vec<_> = species.collect::<Result<_>>()?;
    let (mut words, mut bytes) = (Vec::new(), Vec::new());
    for species in &species {
        let sizes = species.sizes(&context)?;
        words.resize(words.len().max(sizes.scratch_words), 0);
        bytes.resize(bytes.len() + sizes.parts_bytes, 0);
    }
    let mut sampler = Sampler {
        context,
        species,
        scratch: Scratch::new(&mut words),
        budget: Budget::unlimited(),
    };
    let (mut out, mut found) = (PartsBuf::new(&mut bytes), Vec::new());
    for index in 0.. {
        if let Some(fitness) = sampler.sample(Stream::new(!seed).child(index), &mut out)? {
            found.push((fitness, out.parts().bytes().to_vec()));
        }
        if sampler.budget.used() >= work {
            break;
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let settings = format!("{settings}\nfixed={}\nattempts=1", ids.join(","));
    for (_, design) in found.iter().take(FINALISTS) {
        let request = Request::new(id, seed, &settings).given(Parts::read(design)?);
        if let Ok(pack) = make(registry, request)?.pack {
            return Ok(Some(pack));
        }
    }
    Ok(None)
}

fn print_contest(pairs: &[[Option<Measures>; 2]]) {
    let delivered = |side: usize| pairs.iter().filter_map(move |pair| pair[side].as_ref());
    let (count, evolved, sampled) = (pairs.len(), delivered(0).count(), delivered(1).count());
    println!("  of {count} seeds, evolution delivers {evolved} and sampling {sampled}");
    for (index, (name, _)) in delivered(0).next().into_iter().flatten().enumerate() {
        let mean = |side| {
            let sum: f64 = delivered(side).map(|all| all[index].1).sum();
            sum / delivered(side).count() as f64
        };
        let value = |side: &Option<Measures>| side.as_ref().map(|all| all[index].1);
        let wins = pairs
            .iter()
            .filter(|[ours, theirs]| value(ours) > value(theirs));
        let (ours, theirs, wins) = (mean(0), mean(1), wins.count());
        println!("  {name}: evolution {ours:.2}, sampling {theirs:.2}; ahead on {wins} of {count}");
    }
}

pub fn compare(registry: &Registry<'_>, genre: &Genre, count: u64) -> Result<()> {
    let (mut pairs, mut costs) = (Vec::new(), [0.0; 2]);
    for seed in 0..count {
        let evolved = make(registry, Request::new(genre.id, seed, &settings()))?;
        let rival = match registry.recipe(genre.id)?.shared() {
            Some(recipe) => sampled(registry, recipe, seed, evolved.work)?,
            None => {
                let settings = format!("{}\n{SAMPLED_LANDER}", settings());
                let made = make(registry, Request::new(genre.id, seed, &settings))?;
                println!(
                    "  seed {seed}: sampling has {:.2} times the work",
                    made.work as f64 / evolved.work as f64
                );
                made.pack.ok()
            }
        };
        costs = [costs[0] + evolved.seconds, costs[1] + evolved.work as f64];
        let measure = |pack: Option<Vec<u8>>| {
            let measures = |pack: Vec<u8>| noticed::measure(registry, Pack::read(&pack)?.parts());
            pack.map(measures).transpose()
        };
        pairs.push([measure(evolved.pack.ok())?, measure(rival)?]);
    }
    let [seconds, work] = costs.map(|sum| sum / count as f64);
    println!(
        "  a job takes a mean of {seconds:.2} s and {:.1} million units",
        work / 1e6
    );
    print_contest(&pairs);
    Ok(())
}
