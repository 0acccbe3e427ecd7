//! Each number of a description, held to the play, for random values at 30 and 60 frames a second.

use ludogen_core::ground::{Random, Stream};
use ludogen_core::play::Status;
use ludogen_tests::custom::{Play, hall};

/// One draw of a game.
struct Case {
    random: Random,
    rate: f64,
    settings: String,
}

impl Case {
    /// Gives a key a value in a range, with two decimals.
    fn draw(&mut self, key: &str, low: f64, high: f64) -> f64 {
        let value = ((low + (high - low) * self.random.unit()) * 100.0).round() / 100.0;
        self.settings += &format!(" {key}={value}");
        value
    }

    fn play(&self, more: &str, rows: &str) -> Play {
        Play::new(&format!("{} {more}", self.settings), rows)
    }

    /// In the middle of a floor, with room all round.
    fn open(&self, more: &str) -> Play {
        self.play(more, &hall(200, 60, 100))
    }

    /// In the air, at the top of a shaft that is 6 tiles wide, against its left wall.
    fn falling(&self, more: &str) -> Play {
        let rows = "...... ".repeat(20) + "S..... " + &"...... ".repeat(300);
        self.play(&format!("body=16,14 tile_px=16 {more}"), &rows)
    }

    fn frames(&self, seconds: f64) -> u32 {
        (seconds * self.rate).round() as u32
    }

    #[track_caller]
    fn near(&self, played: f64, stated: f64, slack: f64) {
        let settings = &self.settings;
        assert!(
            (played - stated).abs() <= slack,
            "{played} for {stated}, with {settings}"
        );
    }
}

fn cases(check: impl Fn(&mut Case)) {
    for seed in 0..40 {
        let (rate, tile_px) = ([30, 60][seed % 2], [16, 8, 24, 64, 18][seed % 5]);
        check(&mut Case {
            random: Stream::new(seed as u64).random(),
            rate: rate.into(),
            settings: format!("frame_rate={rate} tile_px={tile_px}"),
        });
    }
}

/// Whether a jump gets the hero on top of a wall.
fn clears(case: &Case, tiles: usize) -> bool {
    let rows = "..X ".repeat(12) + &".## ".repeat(tiles - 1) + "S## ###";
    let mut play = case.play("", &rows);
    play.hold_for("R", 0.5);
    play.hold_for("RJ", 3.0) == Status::Won
}

#[test]
fn a_height_of_4_3_clears_four_tiles_and_not_five() {
    cases(|case| {
        case.settings += " jump.height=4.3";
        case.draw("jump.time_to_apex", 0.25, 0.7);
        assert!(clears(case, 4) && !clears(case, 5), "{}", case.settings);
    });
}

#[test]
fn a_jump_has_its_height_and_time_whatever_shapes_it() {
    cases(|case| {
        let height = case.draw("jump.height", 1.0, 9.0);
        let time = case.draw("jump.time_to_apex", 0.25, 0.8);
        let (risen, frames) = case.open("").rise("J");
        case.near(risen, height, 0.002);
        case.near(frames.into(), time * case.rate, 0.6);

        let held = case.draw("jump.hold_time", 0.0, time / 2.0);
        case.draw("jump.apex_gravity", 0.5, 2.0);
        case.draw("jump.apex_band", 0.1, 0.5);
        let (risen, frames) = case.open("").rise("J");
        case.near(risen, height, 0.002);
        case.near(frames.into(), time * case.rate, 1.6);
        let whole = height as usize;
        assert!(
            clears(case, whole) && !clears(case, whole + 1),
            "{}",
            case.settings
        );

        let mut play = case.open("");
        let first = play.velocity("J").1;
        (0..case.frames(held)).for_each(|_| case.near(play.velocity("J").1, first, 0.04));
        assert!(play.velocity("J").1 > first + 0.05);
    });
}

/// The change of vertical speed over the next frames, in tiles a second squared.
fn gravity(play: &mut Play, letters: &str, frames: u32) -> f64 {
    let before = play.velocity(letters).1;
    play.hold(letters, frames - 1);
    (play.velocity(letters).1 - before) * f64::from(play.frames(1.0)) / f64::from(frames)
}

#[test]
fn letting_go_cuts_a_jump_and_gravity_changes_by_its_factors() {
    cases(|case| {
        case.settings += " jump.height=8 jump.time_to_apex=1 jump.fall_speed=300";
        let (cut, released) = (
            case.draw("jump.cut", 0.6, 1.0),
            case.draw("jump.release_gravity", 1.0, 2.0),
        );
        let falling = case.draw("jump.fall_gravity", 0.5, 2.0);
        let mut play = case.open("");
        let usual = gravity(&mut play, "J", 6);
        case.near(usual, 2.0 * 8.0, 0.3);
        let speed = play.velocity("J").1;
        case.near(
            play.velocity("").1,
            speed * cut + usual * released / case.rate,
            0.06,
        );
        case.near(gravity(&mut play, "", 3), usual * released, 1.0);
        case.near(gravity(&mut case.falling(""), "", 9), usual * falling, 0.5);

        let limit = case.draw("jump.cut_speed", 1.0, 5.0);
        let mut play = case.open("");
        play.hold("J", 2);
        case.near(
            play.velocity("").1,
            usual * released / case.rate - limit,
            0.06,
        );
    });
}

#[test]
fn apex_gravity_applies_within_its_band_and_if_asked_only_while_held() {
    cases(|case| {
        case.settings += " jump.height=8 jump.time_to_apex=1 jump.apex_band=0.5";
        let apex = case.draw("jump.apex_gravity", 0.3, 0.9);
        let usual = gravity(&mut case.open(""), "J", 4);
        case.near(gravity(&mut case.falling(""), "", 6), usual * apex, 0.6);
        case.near(
            gravity(&mut case.falling("jump.apex_held=true"), "J", 6),
            usual * apex,
            0.6,
        );
        case.near(
            gravity(&mut case.falling("jump.apex_held=true"), "", 6),
            usual,
            0.6,
        );
    });
}

#[test]
fn a_fall_a_glide_and_a_wall_slide_have_their_top_speeds() {
    cases(|case| {
        let fall = case.draw("jump.fall_speed", 10.0, 40.0);
        let (glide, slide) = (
            case.draw("glide.speed", 1.0, 5.0),
            case.draw("wall_slide.speed", 1.0, 5.0),
        );
        let mut play = case.falling("glide=on wall_slide=on");
        for (letters, speed) in [("", fall), ("J", glide), ("L", slide), ("", fall)] {
            play.hold_for(letters, 1.0);
            case.near(play.velocity(letters).1, speed, 0.04);
        }
        let braking = case.draw("wall_slide.braking", 5.0, 20.0);
        let mut play = case.falling("glide=on wall_slide=on");
        play.hold_for("", 1.0);
        case.near(gravity(&mut play, "L", 6), -braking, 0.6);
    });
}

#[test]
fn drag_on_a_fall_leaves_the_speed_at_which_it_equals_gravity() {
    cases(|case| {
        let usual = gravity(&mut case.falling(""), "", 9);
        let drag = case.draw("jump.fall_drag", 3.0, 6.0);
        let mut play = case.falling("");
        play.hold_for("", 4.0);
        case.near(
            play.velocity("").1,
            usual / case.rate / -(-drag / case.rate).exp_m1(),
            0.15,
        );
    });
}

/// The change of sideways speed over three frames, in tiles a second squared.
fn acceleration(play: &mut Play, before: &str, letters: &str) -> f64 {
    let speed = play.velocity(before).0;
    play.hold(letters, 2);
    (play.velocity(letters).0 - speed) * f64::from(play.frames(1.0)) / 3.0
}

#[test]
fn running_has_its_speeds_and_accelerations_on_the_ground_and_in_the_air() {
    for (section, rows) in [
        ("run", hall(300, 3, 100)),
        ("air", hall(300, 3, 100).replace('#', ".")),
    ] {
        cases(|case| {
            // With no floor, the hero glides on the spot.
            case.settings +=
                " sprint=on glide=on glide.speed=0 jump=off run.speed=6 sprint.speed=12";
            let key = |name: &str| format!("{section}.{name}");
            let speed = case.draw(&key("speed"), 5.0, 7.0);
            let names = ["acceleration", "braking", "turning", "overspeed_braking"];
            let [gain, braking, turning, over] =
                names.map(|name| case.draw(&key(name), 10.0, 40.0));
            let times = case.draw("sprint.acceleration", 1.0, 2.0);
            let mut play = case.play("", &rows);
            case.near(acceleration(&mut play, "J", "JR"), gain, 1.0);
            for (letters, change) in [("J", -braking), ("JL", -turning)] {
                play.hold_for("JR", 1.0);
                case.near(play.velocity("JR").0, speed, 0.04);
                case.near(acceleration(&mut play, "JR", letters), change, 1.0);
            }
            play.hold_for("J", 1.0);
            case.near(acceleration(&mut play, "J", "JRS"), gain * times, 1.5);
            play.hold_for("JRS", 1.5);
            let sprint = if section == "run" { 12.0 } else { 2.0 * speed };
            case.near(play.velocity("JRS").0, sprint, 0.04);
            case.near(acceleration(&mut play, "JRS", "JR"), -over, 1.0);
        });
    }
}

#[test]
fn drag_closes_the_gap_at_its_rate_until_the_stopping_speed() {
    cases(|case| {
        let (drag, braking) = (
            case.draw("run.drag", 2.0, 9.0),
            case.draw("run.brake_drag", 2.0, 9.0),
        );
        let stop = case.draw("run.stop_speed", 0.3, 0.8);
        let (mut play, frames) = (case.open(""), case.frames(0.2));
        play.hold("R", frames - 1);
        case.near(play.velocity("R").0, -9.0 * (-0.2 * drag).exp_m1(), 0.05);
        play.hold_for("R", 5.0);
        play.hold("", frames - 1);
        case.near(play.velocity("").0, 9.0 * (-0.2 * braking).exp(), 0.05);
        let speeds = std::iter::repeat_with(|| play.velocity("").0);
        let last = speeds.take_while(|speed| *speed > 0.0).last().unwrap();
        case.near(last, stop * 1.17, stop * 0.22 + 0.03);
    });
}

#[test]
fn coyote_time_and_the_jump_buffer_last_as_long_as_they_say() {
    cases(|case| {
        let coyote = case.draw("jump.coyote_time", 0.0, 0.2);
        let buffer = case.draw("jump.buffer_time", 0.0, 0.2);
        let ledge =
            "............ ".repeat(9) + "S........... #........... " + &"............ ".repeat(9);
        let jumps_after = |frames| {
            let mut play = case.play("", &ledge);
            play.until("R", |play| play.x() >= 1.0);
            play.hold("", frames);
            play.velocity("J").1 < 0.0
        };
        let late = case.frames(coyote);
        assert!(
            (late == 0 || jumps_after(late - 1)) && !jumps_after(late),
            "{}",
            case.settings
        );

        let drop = "S ".to_owned() + &". ".repeat(8) + "#";
        let landing = case.play("", &drop).until("", |play| play.feet() == 9.0);
        let jumps_from = |early: u32| {
            let mut play = case.play("", &drop);
            play.hold("", landing - early);
            play.hold("J", early);
            play.velocity("J").1 < 0.0
        };
        let early = case.frames(buffer);
        assert!(
            jumps_from(early) && !jumps_from(early + 1),
            "{}",
            case.settings
        );
    });
}

#[test]
fn a_buffered_jump_whose_button_is_up_is_cut_unless_the_game_says_not() {
    let height = |cuts: bool| {
        let settings = format!("jump.buffer_time=0.5 jump.cut_buffered={cuts}");
        let mut play = Play::new(&settings, ". . . . . S . #");
        play.hold("J", 1);
        play.until("", |play| play.feet() == 7.0);
        play.rise("").0
    };
    assert!(height(true) < 2.0 && height(false) > 4.29);
}

#[test]
fn a_running_jump_gains_its_bonus_and_boost() {
    cases(|case| {
        let (height, bonus) = (
            case.draw("jump.height", 3.0, 5.0),
            case.draw("jump.run_bonus", 0.2, 1.5),
        );
        case.near(case.open("").rise("J").0, height, 0.002);
        let mut play = case.open("");
        play.hold_for("R", 1.0);
        case.near(play.rise("RJ").0, height + bonus, 0.03);

        let boost = case.draw("jump.boost", 1.0, 4.0);
        let mut play = case.open("");
        play.hold_for("R", 1.0);
        case.near(play.velocity("RJ").0, 9.0 + boost, 0.04);
    });
}

#[test]
fn a_held_button_jumps_again_only_if_it_repeats() {
    for repeats in [false, true] {
        let mut play = Play::new(&format!("jump.repeat={repeats}"), &hall(3, 9, 1));
        play.until("J", |play| play.feet() == 8.0);
        assert_eq!(play.velocity("J").1 < 0.0, repeats);
    }
}

#[test]
fn buttons_act_after_their_delays() {
    for (all, jump) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let start = || {
            Play::new(
                &format!("input_delay={all} jump.delay={jump}"),
                &hall(9, 9, 0),
            )
        };
        assert_eq!(start().until("R", |play| play.x() > 0.125), 1 + all);
        assert_eq!(start().until("J", |play| play.feet() < 8.0), 1 + all + jump);
    }
}

#[test]
fn air_jumps_have_their_count_and_height() {
    cases(|case| {
        let (count, height) = (
            case.random.between(1, 4),
            case.draw("air_jump.height", 1.0, 6.0),
        );
        let mut play = case.open(&format!("air_jump=on air_jump.count={count}"));
        for _landing in 0..2 {
            play.rise("J");
            for _ in 0..count {
                play.hold("", 1);
                case.near(play.rise("J").0, height, 0.002);
            }
            play.hold("", 1);
            assert_eq!(play.rise("J").1, 0);
            play.hold_for("", 3.0);
        }
    });
}

#[test]
fn a_wall_jump_has_its_height_push_lock_and_reach() {
    cases(|case| {
        let (height, push) = (
            case.draw("wall_jump.height", 1.0, 6.0),
            case.draw("wall_jump.push", 3.0, 9.0),
        );
        let lock = case.draw("wall_jump.lock_time", 0.0, 0.3);
        case.near(case.falling("wall_jump=on").rise("J").0, height, 0.002);
        let mut play = case.falling("wall_jump=on");
        (0..=case.frames(lock)).for_each(|_| case.near(play.velocity("LJ").0, push, 0.04));
        assert!(play.velocity("LJ").0 < push - 1.0);

        // The hero starts 3 pixels from the wall.
        let jumps = |reach| {
            case.falling(&format!("wall_jump=on body=10,14 wall_jump.reach={reach}"))
                .rise("J")
                .1
                > 0
        };
        assert!(jumps(3.1) && !jumps(2.9));
    });
}

#[test]
fn a_dash_has_its_distance_and_time_in_each_direction() {
    cases(|case| {
        let (distance, time) = (
            case.draw("dash.distance", 1.0, 6.0),
            case.draw("dash.time", 0.1, 0.4),
        );
        let (pause, end) = (
            case.draw("dash.pause", 0.0, 0.1),
            case.draw("dash.end_speed", 2.0, 8.0),
        );
        let (fade, diagonal) = (
            case.draw("dash.fade", 0.2, 1.0),
            case.draw("dash.diagonal", 0.6, 1.0),
        );
        let rise = case.draw("dash.end_rise", 0.5, 1.0);
        let rows = hall(21, 11, 10).replace('#', ".") + &"..................... ".repeat(9);
        for (letters, x, y) in [
            ("X", 1.0, 0.0),
            ("XL", -1.0, 0.0),
            ("XU", 0.0, -1.0),
            ("XRD", diagonal, diagonal),
        ] {
            let more =
                "dash=on dash.directions=8 air.acceleration=0 jump.height=0.5 jump.time_to_apex=1";
            let mut play = case.play(more, &rows);
            let from = (play.x(), play.feet());
            (0..case.frames(pause)).for_each(|_| assert_eq!(play.velocity(letters), (0.0, 0.0)));
            let speeds: Vec<_> = (0..case.frames(time))
                .map(|_| play.velocity(letters))
                .collect();
            case.near(play.x() - from.0, x * distance, 0.003);
            case.near(play.feet() - from.1, y * distance, 0.003);
            let [first, last] = [speeds[0], speeds[speeds.len() - 1]].map(|(x, y)| x.hypot(y));
            case.near(last / first, fade, 0.02);
            let after = play.velocity("");
            case.near(after.0, x * end, 0.04);
            case.near(after.1, y * end * if y < 0.0 { rise } else { 1.0 }, 0.08);
        }
        let mut level = case.play("dash=on", &rows);
        level.hold("XU", case.frames(pause) + 1);
        assert!(level.x() > 10.125 && level.feet() == 10.0);
    });
}

#[test]
fn dashes_have_their_count_in_the_air_and_their_cooldown() {
    cases(|case| {
        let (count, cooldown) = (
            case.random.between(1, 3),
            case.draw("dash.cooldown", 0.1, 0.5),
        );
        case.settings += &format!(" dash=on dash.count={count} dash.end_speed=0");
        let dashes_after = |frames| {
            let mut play = case.open("");
            play.hold_for("X", 0.2);
            play.hold("", frames);
            play.velocity("X").0 > 0.0
        };
        assert!(dashes_after(case.frames(cooldown)) && !dashes_after(case.frames(cooldown) - 1));

        let mut play = case.play("", &(hall(40, 2, 0).replace('#', ".") + &hall(40, 200, 99)));
        for _ in 0..5 {
            play.hold_for("X", 0.2);
            play.hold_for("", 0.5);
        }
        case.near(play.x(), 0.125 + 4.0 * f64::from(count), 0.01);
    });
}

#[test]
fn from_above_the_hero_walks_sprints_and_dashes_every_way() {
    cases(|case| {
        let (speed, diagonal) = (
            case.draw("run.speed", 3.0, 9.0),
            case.draw("run.diagonal", 0.6, 1.0),
        );
        let rows = hall(41, 21, 20).replace('#', ".") + &hall(41, 21, 99);
        for (letters, x, y) in [
            ("U", 0.0, -1.0),
            ("LS", -1.5, 0.0),
            ("RD", diagonal, diagonal),
        ] {
            let mut play = case.play("view=top sprint=on dash=on dash.end_speed=0", &rows);
            play.hold_for(letters, 0.5);
            let velocity = play.velocity(letters);
            case.near(velocity.0, x * speed, 0.04);
            case.near(velocity.1, y * speed, 0.04);
            play.hold_for("", 0.5);
            let from = (play.x(), play.feet());
            play.hold_for("X", 0.5);
            case.near((play.x() - from.0).hypot(play.feet() - from.1), 4.0, 0.01);
            case.near(
                (play.feet() - from.1).atan2(play.x() - from.0),
                y.atan2(x),
                0.01,
            );
        }
    });
}

#[test]
fn the_tiles_that_move_the_hero_do_so_by_their_numbers() {
    cases(|case| {
        let height = case.draw("spring.height", 2.0, 12.0);
        let mut play = case.play("", &(". ".repeat(14) + "S . . B #"));
        play.until("", |play| play.feet() > 17.5);
        let from = play.feet();
        case.near(18.0 - from + play.rise("").0, height, 0.04);

        let speed = case.draw("conveyor.speed", 1.0, 8.0);
        case.near(case.play("", ".S. }}}").velocity("").0, speed, 0.04);
        case.near(case.play("", ".S. {{{").velocity("").0, -speed, 0.04);

        let grip = case.draw("ice.grip", 0.1, 0.5);
        case.near(
            acceleration(&mut case.play("", "S.... IIIII"), "", "R"),
            90.0 * grip,
            1.0,
        );

        let speed = case.draw("climb.speed", 2.0, 8.0);
        let mut play = case.play("", ".H .H .H .H .H .H .H .H .H SH ##");
        play.hold_for("R", 0.5);
        play.hold("U", 2);
        case.near(play.velocity("U").1, -speed, 0.04);
        case.near(play.velocity("").1, 0.0, 0.0);
        case.near(play.velocity("D").1, speed, 0.04);
    });
}

#[test]
fn a_platform_and_a_lift_carry_the_hero_their_distance_in_half_a_cycle() {
    cases(|case| {
        let (half, tiles) = (
            case.draw("cycle", 2.0, 6.0) / 2.0,
            case.random.between(1, 6),
        );
        case.settings += &format!(" platform.distance={tiles}");
        let mut play = case.play("", "S........ PP.......");
        play.hold_for("", half);
        case.near(play.x(), 0.125 + f64::from(tiles), 0.001);
        play.hold_for("", half);
        case.near(play.x(), 0.125, 0.001);

        let mut play = case.play("", &(". ".repeat(8) + "S L #"));
        play.hold_for("", half);
        case.near(play.feet(), 9.0 - f64::from(tiles), 0.001);
        play.hold_for("", half);
        case.near(play.feet(), 9.0, 0.001);
        assert!(play.rise("J").0 > 4.0);
    });
}

#[test]
fn a_patrol_walks_its_distance_and_kills_past_the_inset() {
    cases(|case| {
        let (tiles, inset) = (
            case.random.between(2, 6) as usize,
            case.draw("hazard.inset", 0.0, 0.1),
        );
        let (floor, gap) = ("#".repeat(tiles + 2), ".".repeat(tiles));
        let meets = |distance: usize| {
            let settings = format!("patrol.distance={distance}");
            case.play(&settings, &format!("E{gap}S {floor}"))
                .hold_for("", 4.0)
                == Status::Lost
        };
        assert!(meets(tiles + 1) && !meets(tiles));

        let mut play = case.play("run.speed=0.3", "S* ##");
        play.until("R", |play| play.player.status() == Status::Lost);
        case.near(play.x() + 0.75, 1.0 + inset, 0.012);
    });
}
