//! The lander, its two measures, and the recipe that tunes it.

use ludogen_core::catalog;
use ludogen_core::design::tuning::{Finish, Rollout};
use ludogen_core::games::lander::{Steering, World};
use ludogen_core::ground::{Code, Stream};
use ludogen_core::job::{Job, Order, Player, Request};
use ludogen_core::play::Status;
use ludogen_tests::jobs::verify;
use ludogen_tests::lander::{ANALOG, BUTTONS, DEFAULTS, TABLE_IV, Tuned, random_plans};
use ludogen_tests::promises::assert_kept;

/// A problem that skill lands and luck does not, judged as it stands.
const FAIR: &str =
    "demands=none\nvary=none\ngravity=12\nloss_factor=0.995\npads=2\npad_width=10\nsafe_speed=25\n";
/// The frames of 64 rollouts, and a unit for each number of their plans.
const OVERSHOOT: u64 = 64 * (400 + 24);

fn refusal(settings: &str) -> (f64, String) {
    let tuned = Tuned::new(1, settings);
    (tuned.best_score, tuned.pack.unwrap_err().to_string())
}

#[test]
fn the_promises_are_kept_under_both_measures() {
    for settings in [
        "preset=small",
        "preset=small\nmeasure=paper\nevaluations=300\nruns=2",
    ] {
        assert_kept(
            &catalog::registry(),
            Request::new("lander", 3, settings),
            OVERSHOOT,
        );
    }
}

#[test]
fn the_small_preset_fits_firmware_and_finds_a_tuning_on_every_seed() {
    let order = Order::Make(Request::new("lander", 0, "preset=small"));
    assert!(Job::bytes_needed(&catalog::registry(), &order, 1).unwrap() < 48 << 10);
    for seed in 0..8 {
        assert_eq!(Tuned::new(seed, "preset=small").number("landed"), 1.0);
    }
}

#[test]
fn lanes_give_the_bits_of_the_portable_path() {
    for seed in 0..120 {
        let mut random = Stream::new(seed).random();
        let mut values = DEFAULTS.map(|value| value * (0.2 + 2.0 * random.unit()));
        values[3] = [1.0, 0.99, 0.3, 0.0][random.index(4)];
        values[4..7].copy_from_slice(&[
            seed as f64,
            random.below(21).into(),
            random.between(2, 20).into(),
        ]);
        values[11] = random.unit();
        let (steering, ranges) =
            [(Steering::Analog, ANALOG), (Steering::Buttons, BUTTONS)][seed as usize % 2];
        let world = World::new(&values, steering).unwrap();
        let (count, actions) = (1 + random.index(90), 1 + random.index(32));
        let mut plans = random_plans(seed, count, actions, ranges);
        plans[random.index(count * actions * 3)] =
            [0.0, 0.5, -1e30, f64::INFINITY, f64::NAN][random.index(5)];
        let mut rollouts = vec![Rollout::default(); count];
        world.fly_all(&plans, &mut rollouts);
        let portable: Vec<_> = plans
            .chunks(3 * actions)
            .map(|plan| world.fly(plan))
            .collect();
        assert_eq!(rollouts, portable, "seed {seed}");
    }
}

#[test]
fn a_fall_costs_what_the_papers_equations_say() {
    let fall = |weights: [f64; 4], thrust: f64| {
        let mut values = DEFAULTS;
        values[9..].copy_from_slice(&weights);
        World::new(&values, Steering::Analog)
            .unwrap()
            .fly(&[thrust, 0.0, 1.0])
    };
    let frames = f64::from(fall([0.0; 4], 0.0).frames());
    let speed = f64::hypot(30.0, 20.0 * frames / 30.0);
    assert!((fall([0.0, 2.0, 0.0, 0.0], 0.0).cost() - 2.0 * (speed - 15.0)).abs() < 0.01);
    let braked = fall([0.0, 0.0, 3.0, 0.0], 2.0);
    assert_eq!(braked.cost(), 3.0 * 2.0 * f64::from(braked.frames()));
    // Thrust of a third of gravity holds the ship at its starting y of 120, as it drifts to x = 700.
    let ground = World::new(&DEFAULTS, Steering::Analog)
        .unwrap()
        .heights()
        .collect::<Vec<_>>();
    let height = f64::from(ground[87] + ground[88]) / 2.0 - 120.0;
    let hover = fall([1.0; 4], 20.0 / 3.0);
    assert_eq!((hover.finish(), hover.frames()), (Finish::Unfinished, 400));
    assert!((hover.cost() - 100.0 * height).abs() < 5.0);
}

#[test]
fn a_winners_buttons_land_when_any_one_changes_early_or_late_and_luck_does_not() {
    let registry = catalog::registry();
    for seed in 0..3 {
        let tuned = Tuned::new(
            seed,
            "population=6\ngenerations=2\nruns=1\nevaluations=4000\npads=4\nsafe_speed=30\ndemands=none",
        );
        let parts = tuned.read().parts();
        let mut block = vec![0; Player::bytes_needed(registry.library(), parts).unwrap() / 8];
        let mut player = Player::new(registry.library(), parts, &mut block).unwrap();
        let mut play = |holds: &[u16]| {
            player.restart();
            holds.iter().for_each(|hold| _ = player.step(*hold, false));
            player.status()
        };
        let rows = parts
            .get("inputs")
            .unwrap()
            .rows()
            .map(Iterator::collect::<Vec<f64>>);
        let holds: Vec<u16> = rows
            .flat_map(|row| vec![row[0] as u16; row[2] as usize])
            .collect();
        assert_eq!(play(&holds), Status::Won);
        assert_eq!(play(&[0; 5000]), Status::Lost);
        for change in (1..holds.len()).filter(|at| holds[*at] != holds[at - 1]) {
            let (mut early, mut late) = (holds.clone(), holds.clone());
            early[change - 2..change].fill(holds[change]);
            late[change..change + 2].fill(holds[change - 1]);
            assert_eq!((play(&early), play(&late)), (Status::Won, Status::Won));
        }
        let mut rollouts = vec![Rollout::default(); 3000];
        tuned
            .world()
            .fly_all(&random_plans(seed, 3000, 8, BUTTONS), &mut rollouts);
        assert!(
            rollouts
                .iter()
                .filter(|rollout| rollout.finish() == Finish::Won)
                .count()
                < 60
        );
    }
}

#[test]
fn a_lander_that_is_mostly_pad_or_needs_little_thrust_or_no_steering_is_turned_down() {
    for (problem, reason) in [
        (
            "pads=20\npad_width=20",
            "over a quarter of the ground is pad",
        ),
        ("thrust_limit=150", "under a second of thrust"),
        (
            "pads=2\npad_width=12\nthrust_limit=3\nsafe_speed=35\ngravity=10\nloss_factor=1",
            "without turning",
        ),
    ] {
        let seeds = (0..12).map(|seed| {
            refusal(&format!(
                "vary=none\nruns=1\nevaluations=100\nlandscape_seed={seed}\n{problem}"
            ))
        });
        assert!(
            seeds
                .into_iter()
                .any(|(_, message)| message.contains(reason)),
            "{problem}"
        );
    }
}

#[test]
fn the_default_problem_can_be_landed() {
    assert_eq!(
        Tuned::new(1, "vary=none\ntiming_error=0").number("landed"),
        1.0
    );
}

#[test]
fn skill_is_near_zero_for_what_nobody_can_land_and_what_anybody_can() {
    assert!(Tuned::new(1, FAIR).number("score") > 0.4);
    let easy = "pads=20\npad_width=20\nsafe_speed=100\n";
    for (problem, reason) in [
        (TABLE_IV.into(), "no plan that was tried wins"),
        ("thrust_limit=0".into(), "no plan that was tried wins"),
        ("fuel=0".into(), "no plan that was tried wins"),
        ("pads=0".into(), "no plan that was tried wins"),
        (format!("{easy}gravity=10"), "doing nothing wins"),
        (
            format!("{easy}gravity=22\nthrust_limit=8"),
            "random plans win too often",
        ),
    ] {
        let (score, message) = refusal(&format!("demands=none\nvary=none\nruns=1\n{problem}"));
        assert!(
            score < 0.01 && message.contains(reason),
            "{problem}: {message}"
        );
    }
}

#[test]
fn narrow_random_plans_cheat_paper_but_not_skill() {
    let score = |measure: &str, sigma: f64| {
        Tuned::new(
            1,
            &format!("{FAIR}runs=2\nmeasure={measure}\nsigma={sigma}"),
        )
        .best_score
    };
    assert!(score("paper", 0.01) > 100.0 * score("paper", 10.0));
    assert_eq!(score("skill", 0.01), score("skill", 10.0));
    let (_, message) = refusal("vary=none\nmeasure=paper\nsigma=0\nruns=1\nevaluations=100");
    assert!(message.contains("no spread"), "{message}");
}

#[test]
fn a_paper_result_says_that_it_is_unproved() {
    let tuned = Tuned::new(1, "preset=paper\nvary=none\nruns=1\nevaluations=500");
    assert!(
        tuned
            .read()
            .parts()
            .text("proved")
            .unwrap()
            .starts_with("Unproved")
    );
    assert_eq!(tuned.read().parts().get("plan").unwrap().rows().len(), 4);
}

#[test]
fn only_what_is_named_varies_and_within_its_range() {
    let tuned = Tuned::new(
        1,
        "preset=small\nfuel=9000.123\nvary= gravity : 5..9 , pad_width",
    );
    assert!((5.0..=9.0).contains(&tuned.number("gravity")));
    assert_eq!(
        ["fuel", "pads", "sigma"].map(|name| tuned.number(name)),
        [9000.123, 4.0, 10.0]
    );
    for (vary, words) in [
        ("gravty", "did you mean `gravity`"),
        ("gravity,gravity", "twice"),
        ("gravity:9..5", "LOW..HIGH"),
        ("gravity:5..500", "a number from 0 to 100"),
        ("pads:1.2..1.8", "no whole number"),
        ("none,fuel", "both"),
    ] {
        let (_, message) = refusal(&format!("vary={vary}"));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_pack_with_any_claim_changed_fails_its_check() {
    let tuned = Tuned::new(1, "preset=small\nvary=gravity");
    let (registry, pack) = (catalog::registry(), tuned.pack.as_ref().unwrap());
    for (name, cell, value) in [
        ("params", 2, 90.0),
        ("params", 8, 5.0),
        ("_", 0, 0.999),
        ("plan", 2, 0.5),
        ("inputs", 2, 1.0),
    ] {
        let data = tuned.read().parts().get(name).unwrap().data;
        let at = data.as_ptr().addr() - pack.as_ptr().addr() + 8 * cell;
        let mut forged = pack.clone();
        forged[at..at + 8].copy_from_slice(&f64::to_le_bytes(value));
        reseal(&mut forged);
        assert_eq!(
            verify(&registry, &forged).unwrap_err().code(),
            Code::CheckFailed,
            "{name}"
        );
    }
}

/// Puts the envelope's CRC-64/XZ right.
fn reseal(pack: &mut [u8]) {
    let bit = |crc: u64, _| crc >> 1 ^ ((crc & 1) * 0xc96c_5795_d787_0f42);
    let crc = pack[28..]
        .iter()
        .fold(!0, |crc, byte| (0..8).fold(crc ^ u64::from(*byte), bit));
    pack[20..28].copy_from_slice(&(!crc).to_le_bytes());
}
