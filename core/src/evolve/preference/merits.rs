//! What makes a preference defensible, measured on a sample of things.

use core::cmp::Ordering;

use super::Comparator;
use crate::fail;
use crate::ground::Result;

/// Some things, each as the values of its fields.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    values: &'a [f64],
    pub(super) fields: usize,
}

impl<'a> Sample<'a> {
    /// The most things in a sample.
    pub const MAX_THINGS: usize = 128;

    /// A sample from a table, thing by thing.
    pub fn new(values: &'a [f64], fields: usize) -> Result<Self> {
        if !(1..=Comparator::MAX_FIELDS).contains(&fields)
            || !values.len().is_multiple_of(fields)
            || !(3..=Self::MAX_THINGS).contains(&(values.len() / fields))
        {
            fail!(
                BadValue,
                "a sample is 3 to {} whole things of 1 to {} fields",
                Self::MAX_THINGS,
                Comparator::MAX_FIELDS
            );
        }
        Ok(Self { values, fields })
    }

    pub(super) fn len(&self) -> usize {
        self.values.len() / self.fields
    }

    pub(super) fn get(&self, thing: usize) -> &'a [f64] {
        &self.values[thing * self.fields..][..self.fields]
    }

    /// Every ordered pair of different things.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let len = self.len();
        let all = (0..len).flat_map(move |a| (0..len).map(move |b| (a, b)));
        all.filter(|(a, b)| a != b)
    }
}

/// For one thing, a bit for each that it is at least as good as, and each that is as good as it.
pub(super) type Dominance = [[u64; 2]; 2];

fn bits([low, high]: [u64; 2]) -> u128 {
    u128::from(low) | u128::from(high) << 64
}

/// A comparator's measures, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Merits {
    /// The share of pairs in which it prefers one.
    pub specificity: f64,
    /// The share of triples in which it is transitive, in every order.
    pub consistency: f64,
    /// The share of pairs in which the order of its arguments makes no difference.
    pub reflexivity: f64,
    /// The share of pairs in which it does not contradict a rival, if it has one.
    pub agreement: Option<f64>,
}

impl Merits {
    /// Measures a comparator on every pair and triple of a sample.
    pub fn of(comparator: &Comparator, sample: Sample<'_>, rival: Option<&Comparator>) -> Self {
        let standings = &mut [Dominance::default(); Sample::MAX_THINGS];
        Self::measure(comparator, sample, rival, standings)
    }

    pub(super) fn measure(
        comparator: &Comparator,
        sample: Sample<'_>,
        rival: Option<&Comparator>,
        standings: &mut [Dominance],
    ) -> Self {
        standings.fill(Dominance::default());
        let unordered = || sample.pairs().filter(|(a, b)| a < b);
        let [mut specific, mut reflexive, mut agreed, mut broken] = [0u32; 4];
        for (a, b) in unordered() {
            let [there, back] = [(a, b), (b, a)].map(|(x, y)| {
                let (first, second) = (sample.get(x), sample.get(y));
                let verdict = comparator.compare(first, second);
                let theirs = rival.map_or(Ordering::Equal, |rival| rival.compare(first, second));
                specific += u32::from(verdict.is_ne());
                agreed += u32::from(verdict.is_eq() || theirs != verdict.reverse());
                standings[x][0][y / 64] |= u64::from(verdict.is_ge()) << (y % 64);
                standings[y][1][x / 64] |= u64::from(verdict.is_ge()) << (x % 64);
                verdict
            });
            reflexive += 2 * u32::from(there == back.reverse());
        }
        for (a, b) in unordered() {
            // The third things that make a contradiction with these two.
            let thirds = [(a, b), (b, a)].map(|(x, y)| {
                let ([below_x, above_x], [below_y, above_y]) =
                    (standings[x].map(bits), standings[y].map(bits));
                match below_x >> y & 1 {
                    1 => below_y & !below_x | above_x & !above_y,
                    _ => below_x & above_y,
                }
            });
            broken += ((thirds[0] | thirds[1]) & !(1 << a | 1 << b)).count_ones();
        }
        let things = sample.len() as f64;
        let share = |count: u32| f64::from(count) / (things * (things - 1.0));
        Self {
            specificity: share(specific),
            consistency: 1.0 - 2.0 * share(broken) / (things - 2.0),
            reflexivity: share(reflexive),
            agreement: rival.map(|_| share(agreed)),
        }
    }

    /// The thesis's fitness. With a rival, half of it is for contradicting that rival.
    pub fn fitness(&self) -> f64 {
        let own = 0.5 * self.reflexivity + 0.25 * self.specificity + 0.25 * self.consistency;
        self.agreement
            .map_or(own, |agreement| (own + 1.0 - agreement) / 2.0)
    }
}
