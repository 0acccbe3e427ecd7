//! The tests of significance that the papers use. Each gives nothing if its data cannot decide it.

use std::collections::BTreeMap;
use std::f64::consts::{SQRT_2, TAU};

use serde::Serialize;
use special::{Beta, Error, Gamma};

/// A sum of squares under this is rounding error.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Serialize)]
pub(crate) struct SignificanceTest {
    pub statistic: f64,
    /// Degrees of freedom, if the test has any.
    pub df: Vec<usize>,
    /// Two-sided.
    pub p: f64,
}

fn f_tail(f: f64, [first, second]: [usize; 2]) -> f64 {
    let (a, b) = (second as f64 / 2.0, first as f64 / 2.0);
    (a / (a + b * f)).inc_beta(a, b, a.ln_beta(b))
}

fn normal_tail(z: f64) -> f64 {
    (z / SQRT_2).compl_error() / 2.0
}

/// By the midpoint rule, which suits a smooth function that dies away at both ends.
fn integral([from, to]: [f64; 2], of: impl Fn(f64) -> f64) -> f64 {
    const STEPS: u32 = 200;
    let width = (to - from) / f64::from(STEPS);
    let heights = (0..STEPS).map(|step| of(from + (f64::from(step) + 0.5) * width));
    heights.sum::<f64>() * width
}

/// The tail of the studentised range of so many means.
fn range_tail(q: f64, means: usize, df: usize) -> f64 {
    let wider_than = |width: f64| {
        let least_at = |z: f64| {
            let within = normal_tail(z) - normal_tail(z + width);
            (-z * z / 2.0).exp() * within.powi(means as i32 - 1)
        };
        1.0 - means as f64 * integral([-8.0, 8.0], least_at) / TAU.sqrt()
    };
    // Over the logarithm of the estimated deviation.
    let df = df as f64;
    let density = |log: f64| (df * (log - (2.0 * log).exp_m1() / 2.0)).exp();
    let ends = [-6.0 / df.sqrt() - 20.0 / df, 6.0 / df.sqrt()];
    let tail = integral(ends, |log| density(log) * wider_than(q * log.exp()));
    (tail / integral(ends, density)).clamp(0.0, 1.0)
}

/// Each value's rank, from 0.5. Equal values share the mean of theirs.
pub(super) fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value)
            + sorted.partition_point(|other| other <= value)
    };
    values
        .iter()
        .map(|value| rank(value) as f64 / 2.0)
        .collect()
}

/// Spearman's ρ, with the p of Student's t.
pub(super) fn spearman(pairs: &[[f64; 2]]) -> Option<SignificanceTest> {
    let df = pairs.len().checked_sub(2).filter(|df| *df > 0)?;
    let middle = pairs.len() as f64 / 2.0;
    let [x, y] = [0, 1].map(|side| ranks(&Vec::from_iter(pairs.iter().map(|pair| pair[side]))));
    let product = |a: &[f64], b: &[f64]| -> f64 {
        a.iter()
            .zip(b)
            .map(|(a, b)| (a - middle) * (b - middle))
            .sum()
    };
    let rho = (product(&x, &y) / (product(&x, &x) * product(&y, &y)).sqrt()).clamp(-1.0, 1.0);
    rho.is_finite().then(|| SignificanceTest {
        statistic: rho,
        df: vec![df],
        p: f_tail(rho * rho * df as f64 / (1.0 - rho * rho), [1, df]),
    })
}

/// The pairs of items that are out of order. They are sorted on the way.
fn inversions(values: &mut [f64]) -> usize {
    if values.len() < 2 {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let within = inversions(left) + inversions(right);
    let greater = |value: &f64| left.len() - left.partition_point(|other| other <= value);
    let across: usize = right.iter().map(greater).sum();
    values.sort_by(f64::total_cmp);
    within + across
}

/// Over the runs of equal items, the sums of t(t - 1), and of that times t - 2 and times 2t + 5.
fn ties<T: PartialEq>(sorted: &[T]) -> [f64; 3] {
    let runs = sorted.chunk_by(T::eq).map(|run| run.len() as f64);
    runs.fold([0.0; 3], |[a, b, c], t| {
        let twice = t * (t - 1.0);
        [
            a + twice,
            b + twice * (t - 2.0),
            c + twice * (2.0 * t + 5.0),
        ]
    })
}

/// Kendall's τ-b, with the p of the normal approximation.
pub(super) fn kendall(pairs: &[[f64; 2]]) -> Option<SignificanceTest> {
    let mut pairs = pairs.to_vec();
    pairs.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let [x, mut y] = [0, 1].map(|side| Vec::from_iter(pairs.iter().map(|pair| pair[side])));
    let discordant = inversions(&mut y) as f64;
    let (n, [x, y]) = (pairs.len() as f64, [ties(&x), ties(&y)]);
    let all = n * (n - 1.0);
    let lead = (all - x[0] - y[0] + ties(&pairs)[0]) / 2.0 - 2.0 * discordant;
    let tau = 2.0 * lead / ((all - x[0]) * (all - y[0])).sqrt();
    let variance = (all * (2.0 * n + 5.0) - x[2] - y[2]) / 18.0
        + x[0] * y[0] / (2.0 * all)
        + x[1] * y[1] / (9.0 * all * (n - 2.0));
    (tau.is_finite() && variance > 0.0).then(|| SignificanceTest {
        statistic: tau,
        df: Vec::new(),
        p: 2.0 * normal_tail(lead.abs() / variance.sqrt()),
    })
}

/// Pearson's χ² of independence, uncorrected, over the rows and columns that are not empty.
pub(super) fn chi_squared<const N: usize>(counts: &[[usize; N]; N]) -> Option<SignificanceTest> {
    let rows = counts.map(|row| row.iter().sum());
    let columns = std::array::from_fn(|column| counts.iter().map(|row| row[column]).sum());
    let used = |sums: [usize; N]| sums.into_iter().enumerate().filter(|(_, sum)| *sum > 0);
    let df = used(rows).skip(1).count() * used(columns).skip(1).count();
    let (total, mut statistic) = (rows.iter().sum::<usize>() as f64, 0.0);
    for (row, across) in used(rows) {
        for (column, down) in used(columns) {
            let expected = across as f64 * down as f64 / total;
            statistic += (counts[row][column] as f64 - expected).powi(2) / expected;
        }
    }
    (df > 0).then(|| SignificanceTest {
        statistic,
        df: vec![df],
        p: 1.0 - (statistic / 2.0).inc_gamma(df as f64 / 2.0),
    })
}

/// A value, with the group that it is in by each of two factors.
pub(super) type Observation<'a> = ([&'a str; 2], f64);

/// The count and the mean of each group.
fn means<K: Ord>(values: impl Iterator<Item = (K, f64)>) -> BTreeMap<K, (f64, f64)> {
    let mut groups = BTreeMap::<K, (f64, f64)>::new();
    for (key, value) in values {
        let (count, sum) = groups.entry(key).or_default();
        (*count, *sum) = (*count + 1.0, *sum + value);
    }
    groups.values_mut().for_each(|(count, sum)| *sum /= *count);
    groups
}

/// What a model leaves unexplained: a sum of squares, and its degrees of freedom.
#[derive(Clone, Copy)]
struct Residue(f64, usize);

/// Of the model that gives each group its own mean.
fn within<K: Ord>(values: impl Iterator<Item = (K, f64)> + Clone) -> Residue {
    let groups = means(values.clone());
    let squares = values
        .clone()
        .map(|(key, value)| (value - groups[&key].1).powi(2));
    Residue(squares.sum(), values.count() - groups.len())
}

/// Of the model that adds an effect of each factor. It is fitted to the cells' means by
/// Gram-Schmidt, which also finds how many of the effects can be told apart.
fn additive(all: &[Observation<'_>]) -> Residue {
    let cells = means(all.iter().copied());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let remainder = |basis: &[Vec<f64>], of: &dyn Fn(&[&str; 2], f64) -> f64| {
        let weighted = cells
            .iter()
            .map(|(key, (count, mean))| count.sqrt() * of(key, *mean));
        let mut vector: Vec<_> = weighted.collect();
        for unit in basis {
            let along = dot(&vector, unit);
            vector
                .iter_mut()
                .zip(unit)
                .for_each(|(part, unit)| *part -= along * unit);
        }
        (dot(&vector, &vector), vector)
    };
    let groups = cells
        .keys()
        .flat_map(|key| [((0, key[0]), 0.0), ((1, key[1]), 0.0)]);
    for (factor, group) in means(groups).into_keys() {
        let (square, vector) = remainder(&basis, &|key, _| u8::from(key[factor] == group).into());
        if square > NEGLIGIBLE {
            basis.push(vector.iter().map(|part| part / square.sqrt()).collect());
        }
    }
    let between = remainder(&basis, &|_, mean| mean).0;
    Residue(
        within(all.iter().copied()).0 + between,
        all.len() - basis.len(),
    )
}

/// The F tests of a two-way analysis of variance: each factor after the other (type II), and then
/// their interaction.
pub(super) fn anova(all: &[Observation<'_>]) -> [Option<SignificanceTest>; 3] {
    let by = |factor: usize| within(all.iter().map(move |(key, value)| (key[factor], *value)));
    let (both, error) = (additive(all), within(all.iter().copied()));
    [(by(1), both), (by(0), both), (both, error)].map(|(without, with)| {
        let df = [without.1.saturating_sub(with.1), error.1];
        let f = (without.0 - with.0).max(0.0) / df[0] as f64 / (error.0 / df[1] as f64);
        (df[0] > 0 && error.0 > NEGLIGIBLE).then(|| SignificanceTest {
            statistic: f,
            df: df.into(),
            p: f_tail(f, df),
        })
    })
}

/// How far one group's mean is above another's.
#[derive(Serialize)]
pub(crate) struct MeanDifference {
    pub higher: String,
    pub lower: String,
    pub by: f64,
    pub p: f64,
}

/// Tukey's honestly significant difference, between each two groups of one factor.
pub(super) fn tukey(all: &[Observation<'_>], factor: usize) -> Vec<MeanDifference> {
    let values = all.iter().map(|(key, value)| (key[factor], *value));
    let (Residue(squares, df), mut found) = (within(values.clone()), Vec::new());
    let mut groups = Vec::from_iter(means(values));
    groups.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
    for (index, (higher, high)) in groups.iter().enumerate().filter(|_| squares > NEGLIGIBLE) {
        for (lower, low) in &groups[index + 1..] {
            let error = (squares / df as f64 * (1.0 / high.0 + 1.0 / low.0) / 2.0).sqrt();
            found.push(MeanDifference {
                higher: higher.to_string(),
                lower: lower.to_string(),
                by: high.1 - low.1,
                p: range_tail((high.1 - low.1) / error, groups.len(), df),
            });
        }
    }
    found
}
