//! What a study's ratings show: the Miner paper's tests, and the one in section 10.2.1 of the thesis.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::statistics::{self, MeanDifference, SignificanceTest};
use super::{LogEntry, LogEvent};
use crate::console::inert;

/// A difference with a p under this is put in words.
const SIGNIFICANT: f64 = 0.05;
/// With more groups than this, they are not compared two by two.
const MOST_COMPARED: usize = 20;

/// One rating, by mechanic and preset.
#[derive(Serialize)]
struct Variance {
    mechanic: Option<SignificanceTest>,
    preset: Option<SignificanceTest>,
    interaction: Option<SignificanceTest>,
    mechanic_pairs: Vec<MeanDifference>,
    preset_pairs: Vec<MeanDifference>,
}

/// Whether players prefer the fitter levels.
#[derive(Serialize)]
struct Preference {
    /// For the fittest, middle and least fit third of the levels, how often one was in the best,
    /// middle and worst third of its session.
    ranks: [[usize; 3]; 3],
    chi_squared: Option<SignificanceTest>,
    kendall: Option<SignificanceTest>,
}

#[derive(Serialize)]
pub(crate) struct Analysis {
    /// Between the levels' means.
    fun_and_difficulty: Option<SignificanceTest>,
    fun: Variance,
    difficulty: Variance,
    fitness_and_preference: Preference,
}

const FUN: usize = 0;
const DIFFICULTY: usize = 1;

/// The answers to one of the two questions.
fn answers(entries: &[LogEntry], question: usize) -> impl Iterator<Item = (&LogEntry, f64)> {
    entries.iter().filter_map(move |entry| match entry.event {
        LogEvent::Rating { fun, difficulty } => Some((entry, [fun, difficulty][question]?.into())),
        LogEvent::Attempt { .. } => None,
    })
}

fn level(entry: &LogEntry) -> (&str, usize) {
    (&entry.pack, entry.level)
}

fn correlation(entries: &[LogEntry]) -> Option<SignificanceTest> {
    let mut levels = BTreeMap::<_, [(f64, f64); 2]>::new();
    for question in [FUN, DIFFICULTY] {
        for (entry, rating) in answers(entries, question) {
            let (sum, count) = &mut levels.entry(level(entry)).or_default()[question];
            (*sum, *count) = (*sum + rating, *count + 1.0);
        }
    }
    let rated = levels
        .values()
        .filter(|both| both.iter().all(|it| it.1 > 0.0));
    statistics::spearman(&Vec::from_iter(
        rated.map(|both| both.map(|(sum, count)| sum / count)),
    ))
}

fn variance(entries: &[LogEntry], question: usize) -> Variance {
    let all = answers(entries, question).map(|(it, rating)| ([&*it.mechanic, &*it.preset], rating));
    let all: Vec<_> = all.collect();
    let [mechanic, preset, interaction] = statistics::anova(&all);
    let [mechanic_pairs, preset_pairs] = [0, 1].map(|factor| {
        match BTreeMap::from_iter(all.iter().map(|it| (it.0[factor], ()))).len() {
            ..=MOST_COMPARED => statistics::tukey(&all, factor),
            _ => Vec::new(),
        }
    });
    Variance {
        mechanic,
        preset,
        interaction,
        mechanic_pairs,
        preset_pairs,
    }
}

/// Each value's place among them, from 0 for the greatest to 1.
fn places(values: &[f64]) -> impl Iterator<Item = f64> + use<> {
    let count = values.len() as f64;
    statistics::ranks(values)
        .into_iter()
        .map(move |rank| (count - rank) / count)
}

/// The thesis had each player rank three games. Here a session's ratings of fun rank its levels.
fn preference(entries: &[LogEntry]) -> Preference {
    let mut sittings = BTreeMap::<_, Vec<_>>::new();
    for (entry, fun) in answers(entries, FUN) {
        let rated = entry.fitness.map(|fitness| (level(entry), fitness, fun));
        sittings.entry(&entry.sitting).or_default().extend(rated);
    }
    sittings.retain(|_, rated| rated.len() > 1);
    let levels = BTreeMap::from_iter(sittings.values().flatten().map(|it| (it.0, it.1)));
    let by_fitness = places(&Vec::from_iter(levels.values().copied()));
    let by_fitness = BTreeMap::from_iter(levels.keys().zip(by_fitness));
    let (mut ranks, mut pairs) = ([[0; 3]; 3], Vec::new());
    for rated in sittings.values() {
        for (it, by_fun) in rated
            .iter()
            .zip(places(&Vec::from_iter(rated.iter().map(|it| it.2))))
        {
            let pair = [by_fitness[&it.0], by_fun];
            let [row, column] = pair.map(|place| (3.0 * place) as usize);
            ranks[row][column] += 1;
            pairs.push(pair);
        }
    }
    Preference {
        ranks,
        chi_squared: statistics::chi_squared(&ranks),
        kendall: statistics::kendall(&pairs),
    }
}

fn p_in_words(p: f64) -> String {
    match p {
        ..0.001 => "p < 0.001".into(),
        _ => format!("p = {p:.3}"),
    }
}

impl Analysis {
    pub fn of(entries: &[LogEntry]) -> Self {
        Self {
            fun_and_difficulty: correlation(entries),
            fun: variance(entries, FUN),
            difficulty: variance(entries, DIFFICULTY),
            fitness_and_preference: preference(entries),
        }
    }

    /// A line for each test that the ratings are enough for.
    pub fn text(&self) -> String {
        let line = |what: &str, symbol: &str, test: &Option<SignificanceTest>| {
            let Some(SignificanceTest { statistic, df, p }) = test else {
                return String::new();
            };
            let df = match df[..] {
                [] => String::new(),
                _ => format!("{df:?}").replace('[', "(").replace(']', ")"),
            };
            format!(
                "{what}: {symbol}{df} = {statistic:.2}, {}\n",
                p_in_words(*p)
            )
        };
        let mut text = line(
            "Levels' mean fun against difficulty",
            "Spearman's ρ",
            &self.fun_and_difficulty,
        );
        for (rating, found) in [("Fun", &self.fun), ("Difficulty", &self.difficulty)] {
            for (factor, test, pairs) in [
                ("mechanic", &found.mechanic, &found.mechanic_pairs[..]),
                ("preset", &found.preset, &found.preset_pairs),
                ("their interaction", &found.interaction, &[]),
            ] {
                text += &line(&format!("{rating} by {factor}"), "F", test);
                for MeanDifference {
                    higher,
                    lower,
                    by,
                    p,
                } in pairs
                {
                    if test.is_some() && *p < SIGNIFICANT {
                        let p = p_in_words(*p);
                        let _ = writeln!(text, "  {higher} is {by:.2} above {lower}: Tukey's {p}");
                    }
                }
            }
        }
        let Preference {
            ranks,
            chi_squared,
            kendall,
        } = &self.fitness_and_preference;
        text += &line("Fitness against preference", "Kendall's τ", kendall);
        text += &line("The same, by thirds", "χ²", chi_squared);
        for (name, [best, middle, worst]) in ["high", "middle", "low"].iter().zip(ranks) {
            if chi_squared.is_some() {
                let _ = writeln!(
                    text,
                    "  {name} fitness: ranked best {best}, middle {middle}, worst {worst}"
                );
            }
        }
        match text.is_empty() {
            true => "The ratings are too few, or too alike, for any test.\n".into(),
            false => inert(&text),
        }
    }
}
