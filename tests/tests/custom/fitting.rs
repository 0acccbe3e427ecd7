//! `fit`, on recordings of games whose descriptions are known.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Request};
use ludogen_tests::custom::{REGISTRY, lines};
use ludogen_tests::jobs::{make, verify};
use ludogen_tests::promises::assert_kept;
use ludogen_tests::recordings::{COURSE, Recording};

/// A fit's results.
struct Fit(Vec<u8>);

impl Fit {
    fn of(recording: &Recording, guess: &str, level: &str) -> Self {
        let pack = recording.fit(guess, level, 1).unwrap();
        verify(&REGISTRY, &pack).unwrap();
        Self(pack)
    }

    fn text(&self, name: &str) -> &str {
        Pack::read(&self.0).unwrap().parts().text(name).unwrap()
    }

    fn figure(&self, name: &str) -> f64 {
        let record = Pack::read(&self.0).unwrap().parts().get("fit");
        record.unwrap().cell(0, name).unwrap()
    }

    /// Panics unless each of these settings was found, and each number to within 4%.
    #[track_caller]
    fn assert_has(&self, settings: &str) {
        let rules = self.text("game_rules");
        let params = REGISTRY.params("fit", rules).unwrap();
        for (key, stated) in settings.split(' ').filter_map(|it| it.split_once('=')) {
            let is_near = |stated: f64| {
                params
                    .real(key)
                    .is_some_and(|it| (it / stated - 1.0).abs() < 0.04)
            };
            assert!(
                params.text(key) == stated || stated.parse().is_ok_and(is_near),
                "{key}:\n{rules}"
            );
        }
    }
}

#[test]
fn a_fit_finds_the_numbers_and_moves_that_its_first_guess_lacks() {
    let found = "tile_px=32 input_delay=1 run.speed=7 jump.height=3.2 air_jump=on air_jump.height=2 dash=on";
    let game = format!(
        "frame_rate=30 body=20,28 run.acceleration=40 jump.time_to_apex=0.33 dash.distance=3 {found}"
    );
    let recording = Recording::of_play(&game, COURSE, 32.0, [10.0, 28.0]);
    let fit = Fit::of(&recording, "frame_rate=30 glide=on", COURSE);
    fit.assert_has(&format!("{found} glide=off"));
    assert_eq!(
        fit.text("unseen"),
        "sprint, wall_slide, wall_jump, glide, climb, drop"
    );
    let (within, error) = (fit.figure("within_half_tile"), fit.figure("error_px"));
    assert!(
        within >= 0.9 && error < 2.0,
        "{within}, {error}: {}",
        fit.text("game_rules")
    );
    assert!((fit.figure("anchor_x") - 10.0).abs() < 0.1 && fit.figure("margin") < 0.05);
}

#[test]
fn a_game_seen_from_above_is_fitted_and_keeps_what_the_recording_cannot_show() {
    let game =
        "frame_rate=30 view=top run.speed=5 run.drag=8 run.diagonal=1 sprint=on sprint.speed=9";
    let mut recording = Recording::of_play(game, COURSE, 24.0, [0.0, 0.0]);
    recording.columns = recording.columns.replace("dash", "other");
    let fit = Fit::of(
        &recording,
        "frame_rate=30 view=top effort=0.3 dash=on dash.distance=2.5",
        COURSE,
    );
    fit.assert_has(&format!("{game} dash=on dash.distance=2.5"));
    assert_eq!(fit.text("unseen"), "dash");
}

#[test]
fn a_fit_is_sliced_resumable_and_deterministic() {
    let guess = "frame_rate=15 preset=small";
    let given = Recording::of_play("frame_rate=15 run.speed=6", COURSE, 10.0, [6.0, 7.0])
        .given(guess, COURSE);
    let (given, settings) = (given.unwrap(), lines(guess));
    assert_kept(
        &REGISTRY,
        Request::new("fit", 1, &settings).given(Parts::read(&given).unwrap()),
        8000,
    );
}

#[test]
fn with_nothing_given_a_fit_is_its_first_guess() {
    let fit = Fit(make(&REGISTRY, Request::new("fit", 1, "view=top\nrun.speed=5")).unwrap());
    assert_eq!(fit.text("game_rules"), "view=top\nrun.speed=5\n");
    assert_eq!(fit.text("unseen"), "sprint, dash");
    verify(&REGISTRY, &fit.0).unwrap();
}

#[test]
fn a_wrong_recording_is_refused_with_its_row_and_the_fix() {
    let good = Recording::of_play("frame_rate=30", COURSE, 30.0, [6.0, 14.0]);
    let refusal = |level: &str, edit: &dyn Fn(&mut Recording)| {
        let mut recording = good.clone();
        edit(&mut recording);
        let refusal = recording.fit("frame_rate=30 preset=small", level, 1).err();
        refusal.map_or("it is accepted".to_owned(), |error| error.to_string())
    };
    let says = |message: String, words: &[&str]| {
        assert!(
            words.iter().all(|word| message.contains(word)),
            "{words:?}: {message}"
        );
    };
    for height in [0.0, 13.0 * 16.0] {
        let flip = |it: &mut Recording| it.rows.iter_mut().for_each(|row| row[9] = height - row[9]);
        says(
            refusal(COURSE, &flip),
            &["recording 0, row ", "`y` points up"],
        );
    }
    let walled = |it: &mut Recording| it.rows[400][8..].copy_from_slice(&[408.0, 159.0]);
    says(
        refusal(COURSE, &walled),
        &["recording 0, row 400: ", "through a wall", "25,9"],
    );
    let outside = |it: &mut Recording| it.rows[7][8] = -90.0;
    says(refusal(COURSE, &outside), &["row 7: ", "leaves the level"]);
    let (mut other, [x, y]) = (COURSE.to_owned(), [8, 9].map(|axis| good.rows[500][axis]));
    let passed = (y - 7.0) as usize / 16 * 31 + x as usize / 16;
    other.replace_range(passed..=passed, "#");
    says(
        refusal(&other, &|_| {}),
        &["through a wall", "the level that was played"],
    );
    says(
        refusal(COURSE, &|it| it.rows[3][5] = 2.0),
        &["row 3: ", "`jump` is 2"],
    );
    says(
        refusal(COURSE, &|it| it.rows.truncate(90)),
        &["3.0 s", "at least 10 s"],
    );
    says(
        refusal(COURSE, &|it| it.columns = it.columns.replace(",y", ",z")),
        &["no column `y`"],
    );
    says(
        refusal(COURSE, &|it| {
            it.rows.iter_mut().for_each(|row| row[0] = 0.0)
        }),
        &["too short"],
    );
}
