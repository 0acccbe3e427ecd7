//! `check` and `repair` on scribbled levels. Name games to run only those: `platformer`, `crypt`,
//! `summit`, `alpinist`; or `wishes`, for `requires` and `difficulty`. `LEVELS=N` sets how many.
//! `SHOW=1` prints each level that is judged wrongly or not mended.
//!
//! The first two games have few enough states for an exact oracle. The others are judged by `check`.

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Registry};
use ludogen_tests::levels::{random_level, rows_of};
use ludogen_tests::native::with_studio_game;
use ludogen_tests::oracle::{Stepped, Truth, findings, spots};
use ludogen_tests::plain::Plain;
use ludogen_tests::scribbles::{dungeon, hills};
use ludogen_tests::studio::run;

const ALPINIST: &str = "game=custom tile_px=8 body=6,7 run.speed=11 run.acceleration=125 \
    jump.height=3.3 jump.time_to_apex=0.33 jump.coyote_time=0.1 dash=on dash.distance=4.5";
const ORACLE_STATES: usize = 20_000_000;

/// A game, its levels by seed, and the truth about a level if that can be had.
struct Trial<'a> {
    registry: &'a Registry<'a>,
    settings: &'a str,
    levels: u64,
    draw: &'a dyn Fn(u64) -> String,
    oracle: Option<&'a dyn Fn(&str) -> Truth>,
}

fn parts(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).expect("it reads").parts()
}

fn show(seed: u64, why: &str, rows: &str) {
    if std::env::var_os("SHOW").is_some() {
        println!("seed {seed}: {why}\n{rows}");
    }
}

fn spread(values: &mut [f64]) -> String {
    if values.is_empty() {
        return "none".into();
    }
    let [median, high, most] = [0.5, 0.95, 1.0].map(|share| percentile(values, share));
    format!("median {median:.2}, 95th percentile {high:.2}, most {most:.2}")
}

impl Trial<'_> {
    fn seeds(&self) -> std::ops::RangeInclusive<u64> {
        1..=std::env::var("LEVELS").map_or(self.levels, |it| it.parse().expect("a number"))
    }

    fn run(&self, recipe: &str, more: &str, rows: &str) -> (Option<Vec<u8>>, f64) {
        let settings = format!("{} {more}", self.settings);
        let (done, seconds) =
            timed(|| run(self.registry, (recipe, 0), &settings, Some(("rows", rows))));
        (done.pack.ok(), seconds)
    }

    fn check(&self, rows: &str) -> (Truth, f64) {
        let (pack, seconds) = self.run("check", "", rows);
        (findings(parts(&pack.expect("it is assessed"))), seconds)
    }

    fn truth(&self, rows: &str) -> Truth {
        self.oracle
            .map_or_else(|| self.check(rows).0, |oracle| oracle(rows))
    }

    /// Checks each level, and gives those that are broken.
    fn survey(&self) -> Vec<(u64, String, Truth)> {
        let (mut times, mut agreed, mut broken) = (Vec::new(), [0; 4], Vec::new());
        for seed in self.seeds() {
            let rows = (self.draw)(seed);
            let (found, seconds) = self.check(&rows);
            times.push(seconds);
            let truth = self.oracle.map(|oracle| oracle(&rows));
            if let Some(truth) = &truth {
                let agrees = [
                    found.is_won == truth.is_won,
                    found.reach == truth.reach,
                    found.traps.is_empty() == truth.traps.is_empty(),
                    found.traps == truth.traps,
                ];
                (agreed.iter_mut().zip(agrees)).for_each(|(count, is)| *count += u32::from(is));
                if agrees.contains(&false) {
                    let [reach, traps] =
                        [(&found.reach, &truth.reach), (&found.traps, &truth.traps)]
                            .map(|(ours, true_ones)| (ours - true_ones, true_ones - ours));
                    let why = format!("{agrees:?}; extra and missing: {reach:?}, {traps:?}");
                    show(seed, &why, &rows);
                }
            }
            let truth = truth.unwrap_or(found);
            broken.extend((!truth.is_sound()).then_some((seed, rows, truth)));
        }
        let lost = broken.iter().filter(|level| !level.2.is_won).count();
        let (all, trapped) = (times.len(), broken.len() - lost);
        println!("  {all} levels: {lost} have no win, and {trapped} more have a trap");
        println!("  check, in s: {}", spread(&mut times));
        if self.oracle.is_some() {
            let [wins, reach, any, traps] = agreed;
            println!(
                "  the oracle agrees on the win in {wins}, on every tile of the reach in {reach}, on whether there is a trap in {any}, and on every trapped tile in {traps}"
            );
        }
        broken
    }

    fn report(&self, name: &str) {
        println!("{name}");
        let broken = self.survey();
        let (mut times, mut changes, mut refuted) = (Vec::new(), Vec::new(), 0);
        for (seed, rows, before) in &broken {
            let (pack, seconds) = self.run("repair", "", rows);
            times.push(seconds);
            let Some(pack) = pack else {
                show(*seed, "not mended", rows);
                continue;
            };
            let mended = rows_of(parts(&pack));
            let after = self.truth(&mended);
            if after.is_sound() && after.dooms.is_disjoint(&before.traps) {
                let differences = rows.bytes().zip(mended.bytes()).filter(|(a, b)| a != b);
                changes.push(differences.count() as f64);
            } else {
                refuted += 1;
                show(
                    *seed,
                    &format!("refuted: {:?}\n{rows}", after.traps),
                    &mended,
                );
            }
            if seconds > 2.0 {
                show(*seed, &format!("{seconds:.1} s\n{rows}"), &mended);
            }
        }
        let (mended, all) = (changes.len(), broken.len());
        println!("  repair mends {mended} of {all}; {refuted} more are delivered and refuted");
        println!("  changed tiles: {}", spread(&mut changes));
        println!("  repair, in s: {}", spread(&mut times));
    }

    /// Asks for more than a win, and has `check` say whether that was met.
    fn wish(&self, wish: &str) {
        let (mut times, mut changes) = (Vec::new(), Vec::new());
        let aim = wish
            .strip_prefix("difficulty=")
            .map(|it| it.parse::<f64>().expect("a number"));
        for seed in self.seeds() {
            let rows = (self.draw)(seed);
            let (pack, seconds) = self.run("repair", wish, &rows);
            times.push(seconds);
            let Some(pack) = pack else {
                show(seed, "not met", &rows);
                continue;
            };
            let requires = if aim.is_some() { "" } else { wish };
            let checked = self
                .run("check", requires, &rows_of(parts(&pack)))
                .0
                .expect("it runs");
            let difficulty = parts(&checked)
                .get("_")
                .and_then(|it| it.cell(0, "difficulty"));
            let is_met = findings(parts(&checked)).is_sound()
                && parts(&checked).text("unneeded") == Some("")
                && aim
                    .zip(difficulty)
                    .is_none_or(|(aim, found)| (aim - found).abs() <= 0.1);
            changes.extend(is_met.then(|| spots(parts(&pack), "changes").len() as f64));
        }
        println!(
            "{:.18} {wish}: {} of {} met",
            self.settings,
            changes.len(),
            times.len()
        );
        println!("  changed tiles: {}", spread(&mut changes));
        println!("  repair, in s: {}", spread(&mut times));
    }
}

fn main() {
    let (summit, crypt) = (
        with_studio_game("summit", &[]),
        with_studio_game("crypt", &[]),
    );
    let crypt_game = crypt.library().game("studio.crypt").expect("it is loaded");
    let platformer = Trial {
        registry: &summit,
        settings: "game=platformer",
        levels: 200,
        draw: &|seed| match seed % 2 {
            0 => random_level(seed, (20, 15)),
            _ => hills(seed, (24, 14), ""),
        },
        oracle: Some(&|rows| {
            Truth::of(&Plain::new(rows, None), ORACLE_STATES).expect("few states")
        }),
    };
    let crypt = Trial {
        registry: &crypt,
        settings: "game=studio.crypt",
        levels: 12,
        draw: &|seed| dungeon(seed, (14, 9)),
        oracle: Some(&|rows| {
            Truth::of(&Stepped::new(crypt_game, rows), ORACLE_STATES).expect("few states")
        }),
    };
    let summit = Trial {
        settings: "game=studio.summit",
        levels: 40,
        draw: &|seed| hills(seed, (40, 23), "B=E"),
        oracle: None,
        ..platformer
    };
    let alpinist = Trial {
        settings: ALPINIST,
        draw: &|seed| hills(seed, (40, 23), ""),
        ..summit
    };
    let trials = [
        ("platformer", &platformer),
        ("crypt", &crypt),
        ("summit", &summit),
        ("alpinist", &alpinist),
    ];
    for (name, trial) in trials.into_iter().filter(|trial| wanted(trial.0)) {
        trial.report(name);
    }
    let wishes = [
        (&platformer, "difficulty=0.4"),
        (&platformer, "difficulty=0"),
        (&crypt, "requires=key"),
        (&summit, "requires=dash"),
        (&alpinist, "requires=dash"),
    ];
    for (trial, wish) in wishes.into_iter().filter(|_| wanted("wishes")) {
        Trial {
            levels: 10,
            ..*trial
        }
        .wish(wish);
    }
}
