//! Potter and De Jong's comparison of coevolution with a plain GA, and the time to a dungeon.
//!
//! Sections: `ordering`, `dungeon`.

use std::collections::HashSet;
use std::f64::consts::{E, TAU};

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::evolve::{
    Coevolution, Context, Crew, Judge, Outcome, Rules, Score, Sizes, Slots, Species, Trial,
};
use ludogen_core::ground::{About, Arena, Budget, Params, PartsBuf, Random, Result, Stream};
use ludogen_core::job::{Pack, Request};
use ludogen_tests::native::{shared_library, with_plugins};
use ludogen_tests::{jobs, zelda};

const EVALUATIONS: u64 = 100_000;
const SEEDS: u64 = 10;

/// A function to minimise, of variables from `-bound` to `bound`. Its least value is about 0.
struct Problem {
    name: &'static str,
    variables: usize,
    bound: f64,
    cost: fn(&[f64]) -> f64,
}

fn sum(x: &[f64], term: fn(f64) -> f64) -> f64 {
    x.iter().copied().map(term).sum()
}

#[rustfmt::skip]
const PROBLEMS: [Problem; 4] = [
    Problem { name: "Rastrigin", variables: 20, bound: 5.12,
        cost: |x| sum(x, |x| 3.0 + x * x - 3.0 * (TAU * x).cos()) },
    Problem { name: "Schwefel", variables: 10, bound: 500.0,
        cost: |x| sum(x, |x| 418.9829 + x * x.abs().sqrt().sin()) },
    Problem { name: "Ackley", variables: 20, bound: 30.0,
        cost: |x| 20.0 + E - 20.0 * (-0.2 * (sum(x, |x| x * x) / 20.0).sqrt()).exp()
            - (sum(x, |x| (TAU * x).cos()) / 20.0).exp() },
    Problem { name: "Rosenbrock", variables: 2, bound: 2.048,
        cost: |x| 100.0 * (x[0] * x[0] - x[1]).powi(2) + (1.0 - x[0]).powi(2) },
];

/// Some of a problem's variables, as 16 bits each. Its part is a blob: `first`, then the genome.
struct Variables {
    problem: &'static Problem,
    first: usize,
    count: usize,
}

impl Judge for Variables {
    fn about(&self) -> About {
        About {
            id: "variables",
            revision: 1,
            help: "",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        &[]
    }

    fn sizes(&self, _: &Context<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome_bytes: 2 * self.count,
            parts_bytes: 16 + 2 * self.count,
            scratch_words: 0,
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let mut x = [0.0; 20];
        for part in trial.context.design.iter() {
            for (place, bits) in x[part.data[0].into()..]
                .iter_mut()
                .zip(part.data[1..].as_chunks().0)
            {
                *place =
                    (f64::from(u16::from_be_bytes(*bits)) / 32768.0 - 1.0) * self.problem.bound;
            }
        }
        let cost = (self.problem.cost)(&x[..self.problem.variables]);
        Ok(Outcome::Scored(Score::sound(1.0 / (1.0 + cost.max(0.0)))))
    }
}

impl Species for Variables {
    fn generate(
        &self,
        _: &Context<'_>,
        _: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        genome.fill_with(|| random.bits() as u8);
        Ok(())
    }

    /// Two-point crossover.
    fn cross(
        &self,
        _: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let [a, b] = [(); 2].map(|()| random.index(8 * genome.len() + 1));
        for bit in a.min(b)..a.max(b) {
            genome[bit / 8] ^= (genome[bit / 8] ^ other[bit / 8]) & (0x80 >> (bit % 8));
        }
        Ok(())
    }

    /// Flips one bit on average.
    fn mutate(&self, _: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let bits = 8 * genome.len();
        for bit in (0..bits).filter(|_| random.index(bits) == 0) {
            genome[bit / 8] ^= 0x80 >> (bit % 8);
        }
        Ok(())
    }

    fn express(&self, _: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        out.blob("x", &[&[self.first as u8], genome].concat())
    }
}

/// The least cost found, with `each` variables to a species and so many random partners.
fn minimise(problem: &'static Problem, each: usize, partners: u32, seed: u64) -> Result<f64> {
    let firsts = (0..problem.variables).step_by(each);
    let owned: Vec<_> = firsts
        .map(|first| Variables {
            problem,
            first,
            count: each,
        })
        .collect();
    let species: Vec<_> = owned
        .iter()
        .map(|species| species as &dyn Species)
        .collect();
    let mut rules = Rules::default();
    (rules.population, rules.elites, rules.tournament) = (100, 1, 2);
    (rules.newcomers, rules.crossover, rules.mutation) = (0, 60, 100);
    (rules.partners, rules.novel, rules.generations) = (partners, false, 0);
    let context = Context {
        params: &Params::default(),
        library: Default::default(),
        design: Default::default(),
    };
    let mut block = vec![0; 1 << 18];
    let arena = &mut Arena::new(&mut block);
    let mut evolution = Coevolution::layout(arena, &context, &species, None, rules)?;
    let mut slots = Slots::layout(arena, 1, 0, evolution.sizes().parts_bytes);
    let mut crew = Crew {
        budget: Budget::unlimited(),
        workers: None,
    };
    evolution.restart(Stream::new(seed));
    let mut best: f64 = 0.0;
    while evolution.evaluations() < EVALUATIONS {
        evolution.step(&context, &mut slots, &mut crew)?;
        let scores = (0..species.len()).filter_map(|species| evolution.best(species));
        best = scores.fold(best, |best, score| best.max(score.fitness));
    }
    Ok(1.0 / best - 1.0)
}

fn ordering() -> Result<()> {
    println!("Mean least cost over {SEEDS} seeds, after {EVALUATIONS} evaluations");
    println!(
        "{:12}{:>12}{:>14}{:>18}",
        "", "plain GA", "coevolution", "random partners"
    );
    for problem in &PROBLEMS {
        let mean = |each, partners| {
            let costs = (0..SEEDS).map(|seed| minimise(problem, each, partners, seed));
            Ok(costs.sum::<Result<f64>>()? / SEEDS as f64)
        };
        let means: [Result<f64>; 3] = [mean(problem.variables, 0), mean(1, 0), mean(1, 1)];
        let [plain, best, random] = means.map(|mean| mean.expect("it evolves"));
        println!("{:12}{plain:12.5}{best:14.5}{random:18.5}", problem.name);
        match problem.name {
            "Rosenbrock" => assert!(random < best, "random partners should help"),
            _ => assert!(best < plain, "coevolution should beat the plain GA"),
        }
    }
    Ok(())
}

fn dungeon() -> Result<()> {
    let registry = with_plugins(&[shared_library("ludogen_dungeon")]);
    let (mut times, mut valid) = (Vec::new(), HashSet::new());
    for seed in 0..100 {
        let (pack, seconds) =
            timed(|| jobs::make(&registry, Request::new("example.dungeon", seed, "")));
        times.push(1000.0 * seconds);
        let pack = pack?;
        let rows = Pack::read(&pack)?
            .parts()
            .get("rows")
            .and_then(|rows| rows.grid());
        valid.extend(
            rows.filter(|rows| zelda::is_valid(*rows))
                .map(|rows| rows.tiles().to_vec()),
        );
    }
    let [median, worst] = [0.5, 1.0].map(|share| percentile(&mut times, share));
    let count = valid.len();
    println!(
        "example.dungeon: {count} different valid levels from 100 seeds; median {median:.1} ms, worst {worst:.1} ms"
    );
    Ok(())
}

fn main() -> Result<()> {
    if wanted("dungeon") {
        dungeon()?;
    }
    if wanted("ordering") {
        ordering()?;
    }
    Ok(())
}
