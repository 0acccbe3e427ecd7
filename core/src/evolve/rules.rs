//! The parameters of evolution.

use super::Species;
use crate::fail;
use crate::ground::{Param, ParamKind, Params, Result, unknown_name};

/// How populations are bred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The population of each species.
    pub population: usize,
    /// How many of the best are kept. Fewer than `population`.
    pub elites: usize,
    /// The size of a tournament, or 0 for roulette selection.
    pub tournament: u32,
    /// The percentage of children that are new and random.
    pub newcomers: u32,
    /// The percentage of the others that have two parents.
    pub crossover: u32,
    /// The percentage of them that are mutated.
    pub mutation: u32,
    /// The extra evaluations of each candidate, with random collaborators. The best counts.
    pub partners: u32,
    /// Whether a child that has been seen before is bred again, and not evaluated again.
    pub novel: bool,
    /// The generations whose fitness is recorded.
    pub generations: u32,
}

impl Default for Rules {
    /// The defaults of [`Rules::PARAMS`].
    fn default() -> Self {
        let mut params = Params::default();
        let _ = params.add_table(Self::PARAMS);
        Self::of(&params, params.count("population") as usize)
    }
}

impl Rules {
    /// The table of every recipe that evolves. Each recipe gives its own defaults.
    #[rustfmt::skip]
    pub const PARAMS: &'static [Param] = &[
        Param::new("attempts", ParamKind::Int(1, 1000), "3",
            "How many times to start again before giving up."),
        Param::new("generations", ParamKind::Int(1, 10_000), "50",
            "The most generations in one attempt."),
        Param::new("population", ParamKind::Int(2, 2000), "24",
            "The population of each species."),
        Param::new("elites", ParamKind::Int(0, 1999), "2",
            "How many of the best members survive each generation; at most all but one do."),
        Param::new("selection", ParamKind::Choice(&["tournament", "roulette"]), "tournament",
            "How parents are chosen."),
        Param::new("tournament", ParamKind::Int(1, 64), "3",
            "How many members compete to be a parent."),
        Param::new("newcomers", ParamKind::Int(0, 100), "10",
            "The percentage of children that are new and random."),
        Param::new("crossover", ParamKind::Int(0, 100), "50",
            "The percentage of the other children that have two parents."),
        Param::new("mutation", ParamKind::Int(0, 100), "80",
            "The percentage of them that are mutated."),
        Param::new("partners", ParamKind::Int(0, 8), "0",
            "Extra evaluations of each candidate with random members of the other species; the best counts."),
        Param::new("repeats", ParamKind::Choice(&["skip", "evaluate"]), "skip",
            "What to do with a duplicate genome."),
        Param::new("fixed", ParamKind::Text, "",
            "Species that do not evolve: the input parts are used in their place."),
        Param::new("seeded", ParamKind::Text, "",
            "Species whose populations start from the given parts."),
        Param::new("distance", ParamKind::Text, "",
            "The share of its tiles in which a variation differs from the design `from/0`, as `0.1-0.3`. `0.3` means from half that. Unless set: 0.02-0.2."),
    ];

    /// The rules that a job's parameters give.
    pub fn from_params(params: &Params<'_>) -> Result<Self> {
        Self::read(params, 0)
    }

    /// Likewise, with a `population` for when that has no value.
    pub(crate) fn read(params: &Params<'_>, population: u32) -> Result<Self> {
        let population = params.int("population").unwrap_or(population.into()).max(0) as usize;
        if population < 2 {
            fail!(BadValue, "evolution needs a `population` of at least 2");
        }
        Ok(Self::of(params, population))
    }

    fn of(params: &Params<'_>, population: usize) -> Self {
        Self {
            population,
            elites: (params.count("elites") as usize).min(population - 1),
            tournament: match params.text("selection") {
                "roulette" => 0,
                _ => params.count("tournament"),
            },
            newcomers: params.count("newcomers"),
            crossover: params.count("crossover"),
            mutation: params.count("mutation"),
            partners: params.count("partners"),
            novel: params.text("repeats") != "evaluate",
            generations: params.count("generations"),
        }
    }
}

/// The species that a parameter lists, a bit each.
pub(crate) fn named_species(
    params: &Params<'_>,
    param: &str,
    species: &[&dyn Species],
) -> Result<u32> {
    let ids = species.iter().map(|species| species.about().id);
    params
        .list(param)
        .try_fold(0, |set, name| match ids.clone().position(|id| id == name) {
            Some(index) => Ok(set | 1 << index),
            None => Err(unknown_name("species", name, ids.clone()).within(param)),
        })
}
