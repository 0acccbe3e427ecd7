//! CMA-ES, alone.

use ludogen_core::evolve::cmaes::{Cmaes, Dimension, Options, Stop};
use ludogen_core::ground::Code;
use ludogen_tests::minimise::{Minimum, PYCMA, median_evaluations, minimise};

const FREE: Dimension = Dimension::new(3.0, 2.0);

fn sphere(x: &[f64]) -> f64 {
    x.iter().map(|x| x * x).sum()
}

fn run(dimensions: &[Dimension], function: impl FnMut(&[f64]) -> f64) -> Minimum {
    minimise(dimensions, &Options::new(1), function).unwrap()
}

#[track_caller]
fn assert_near(found: Minimum, expected: &[f64]) {
    let (best, _) = found.best.unwrap();
    let mut pairs = best.iter().zip(expected);
    assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-5), "{best:?}");
}

#[test]
fn it_needs_at_most_a_tenth_more_evaluations_than_pycma() {
    for (name, size, theirs) in PYCMA {
        let ours = median_evaluations(name, size);
        assert!(ours <= theirs + theirs / 10, "{name}, n = {size}: {ours}");
    }
}

#[test]
fn one_dimension_is_enough_at_any_population() {
    for population in [0, 2, 3, 200] {
        let mut options = Options::new(1);
        options.population = population;
        assert_near(
            minimise(&[FREE], &options, |x| (x[0] - 7.0).abs()).unwrap(),
            &[7.0],
        );
    }
}

#[test]
fn equal_bounds_fix_a_coordinate() {
    let fixed = FREE.within(0.25, 0.25);
    assert_near(run(&[FREE, fixed, FREE], sphere), &[0.0, 0.25, 0.0]);
    // A quarter of its range, as for the others.
    let still = Dimension::new(0.25, 0.0).within(0.25, 0.25);
    assert_near(run(&[FREE, still, FREE], sphere), &[0.0, 0.25, 0.0]);
    let one_whole = Dimension::new(3.0, 0.0).within(2.5, 3.4).whole();
    assert_near(run(&[one_whole, FREE], sphere), &[3.0, 0.0]);
    let found = run(&[fixed, still], sphere);
    assert_eq!(found.stop, Stop::StepsSettled);
    assert_near(found, &[0.25, 0.25]);
}

#[test]
fn candidates_keep_to_their_bounds_from_a_start_outside_them() {
    let dimensions = [
        Dimension::new(1e6, 1e3).within(1.0, 2.0),
        Dimension::new(-50.0, 1.0).within(-4.0, 4.0),
        Dimension::new(9.0, 1.0).within(f64::NEG_INFINITY, -3.0),
        Dimension::new(-9.0, 1.0).within(2.5, 40.0).whole(),
    ];
    let found = run(&dimensions, |x| {
        assert!(
            x.iter()
                .zip(dimensions)
                .all(|(x, d)| (d.low..=d.high).contains(x))
        );
        assert_eq!(x[3].fract(), 0.0);
        sphere(x)
    });
    assert_near(found, &[1.0, 0.0, -3.0, 3.0]);
}

#[test]
fn whole_numbers_do_not_freeze_short_of_the_optimum() {
    let dimensions = [[Dimension::new(20.0, 0.01).whole(); 5], [FREE; 5]].concat();
    for seed in 0..10 {
        assert_near(
            minimise(&dimensions, &Options::new(seed), sphere).unwrap(),
            &[0.0; 10],
        );
    }
}

#[test]
fn a_fitness_that_says_nothing_ends_soon_with_its_reason() {
    for (fitness, stop, has_best) in [
        (4.0, Stop::Flat, true),
        (f64::NAN, Stop::NothingFinite, false),
        (f64::INFINITY, Stop::NothingFinite, true),
        (f64::NEG_INFINITY, Stop::Target, true),
    ] {
        let found = run(&[FREE; 3], |_| fitness);
        assert_eq!((found.stop, found.best.is_some()), (stop, has_best));
        assert!(found.evaluations <= 70);
    }
}

#[test]
fn what_cannot_be_evaluated_ranks_last() {
    for bad in [f64::NAN, -f64::NAN, f64::INFINITY] {
        let found = run(&[FREE; 4], |x| if x[0] > 1.0 { bad } else { sphere(x) });
        assert_near(found, &[0.0; 4]);
    }
}

#[test]
fn each_way_of_getting_nowhere_has_a_name() {
    assert_eq!(run(&[FREE; 2], |x| x[0] + x[1]).stop, Stop::Diverged);
    assert_eq!(run(&[FREE; 2], sphere).stop, Stop::FitnessSettled);
    assert_eq!(
        run(&[FREE; 2], |x| sphere(x).powf(0.1)).stop,
        Stop::StepsSettled
    );
    let ridge = |x: &[f64]| (x[0] + x[1]).abs().sqrt() + 1e-30 * (x[0] - x[1]).abs();
    assert_eq!(run(&[FREE; 2], ridge).stop, Stop::IllConditioned);
    let mut random = ludogen_core::ground::Stream::new(0).random();
    assert_eq!(run(&[FREE; 10], |_| random.unit()).stop, Stop::Stagnated);
}

#[test]
fn restarts_with_larger_populations_solve_rastrigin_within_the_limit() {
    let rastrigin = |x: &[f64]| {
        let ripple = |x: &f64| 10.0 - 10.0 * (std::f64::consts::TAU * x).cos();
        sphere(x) + x.iter().map(ripple).sum::<f64>()
    };
    let (dimensions, mut options) = ([FREE.within(-5.0, 5.0); 6], Options::new(2));
    options.target = 1e-8;
    assert_ne!(
        minimise(&dimensions, &options, rastrigin).unwrap().stop,
        Stop::Target
    );
    options.restarts = 8;
    let found = minimise(&dimensions, &options, rastrigin).unwrap();
    assert!(found.stop == Stop::Target && found.restarts > 0);

    options.max_evaluations = found.evaluations / 2;
    let cut = minimise(&dimensions, &options, rastrigin).unwrap();
    assert!(cut.stop == Stop::Evaluations && cut.evaluations <= options.max_evaluations);
}

#[test]
fn a_refusal_names_its_cause_and_loses_nothing() {
    let refusal =
        |second: Dimension| minimise(&[FREE, second], &Options::new(0), sphere).unwrap_err();
    for (dimension, words) in [
        (FREE.within(2.0, 1.0), "dimension 1: its bounds, 2.0 to 1.0"),
        (FREE.within(f64::NAN, 1.0), "its bounds"),
        (FREE.within(0.2, 0.8).whole(), "no whole number"),
        (Dimension::new(f64::NAN, 1.0), "its start"),
        (Dimension::new(0.0, 0.0), "its spread"),
    ] {
        assert!(refusal(dimension).message().contains(words), "{words}");
    }
    let mut options = Options::new(0);
    assert_eq!(
        Cmaes::bytes_needed(0, &options).unwrap_err().code(),
        Code::BadValue
    );
    let mut block = vec![0; Cmaes::bytes_needed(1, &options).unwrap() / 8];
    let short = Cmaes::new(&[FREE], &options, &mut block[1..])
        .err()
        .unwrap();
    assert_eq!(short.code(), Code::TooSmall);

    let mut search = Cmaes::new(&[FREE], &options, &mut block).unwrap();
    let asked = search.ask().to_vec();
    assert_eq!(search.tell(&[1.0]).unwrap_err().code(), Code::BadValue);
    assert_eq!(search.ask(), asked);
    assert_eq!(search.tell(&[f64::NEG_INFINITY; 4]), Ok(Some(Stop::Target)));
    assert_eq!(search.tell(&[]).unwrap_err().code(), Code::OutOfOrder);
    options.restarts = 70;
    assert_eq!(
        Cmaes::bytes_needed(1, &options).unwrap_err().code(),
        Code::TooLarge
    );
}
