//! What each kind of tile and edge does.

use std::fmt::Arguments;

use ludogen_core::ground::Stream;
use ludogen_core::play::Status::{Lost, Playing, Won};
use ludogen_core::play::{Camera, Role, Scene, Shape};
use ludogen_tests::custom::{Play, described};

#[derive(Default)]
struct Tags(Vec<String>);

impl Scene for Tags {
    fn camera(&mut self, _: Camera) {}

    fn shape(&mut self, shape: Shape<'_>) {
        self.0.push(shape.tag.to_owned());
    }

    fn status(&mut self, _: Arguments<'_>) {}
}

fn drawn(play: &Play, tag: &str) -> usize {
    let mut tags = Tags::default();
    play.player.scene(&mut tags);
    tags.0.iter().filter(|other| *other == tag).count()
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_dropped_through_only_with_the_move() {
    let cases = [
        ("", "D", 3.0),
        ("drop=on", "D", 6.0),
        ("drop=on drop.buttons=down_jump", "D", 3.0),
        ("drop=on drop.buttons=down_jump", "DJ", 6.0),
    ];
    for (settings, letters, feet) in cases {
        let mut play = Play::new(settings, ". . . = . S #");
        play.hold("J", 60);
        play.hold("", 1);
        assert_eq!(play.feet(), 3.0);
        play.hold(letters, 60);
        assert_eq!(play.feet(), feet, "{settings}");
    }
}

#[test]
fn a_ladder_leads_up_through_a_floor_and_back_down() {
    let mut play = Play::new("jump=off", "... #H# .H. .H. SH. ###");
    play.until("R", |play| play.x() > 0.8);
    play.hold("U", 90);
    assert_eq!((play.x(), play.feet()), (1.125, 1.0));
    play.hold("", 30);
    assert_eq!(play.feet(), 1.0);
    play.hold("D", 90);
    play.hold("R", 30);
    assert_eq!((play.x(), play.feet()), (2.25, 5.0));
}

#[test]
fn the_hero_walks_over_a_hill_without_leaving_the_ground() {
    let hill = r".......... .......... ..../\.... .../##\... S./####\.. ##########";
    for speed in [2, 9, 31, 70] {
        let mut play = Play::new(&format!("run.speed={speed} run.acceleration=9000"), hill);
        for letters in ["R", "L"] {
            for _ in 0..300 {
                play.hold(letters, 1);
                let (left, right) = (play.x(), play.x() + 0.75);
                let ground = (7.0 - right).max(left - 4.0 + 1.0).clamp(2.0, 5.0);
                let ground = if (4.25..=5.0).contains(&left) {
                    2.0
                } else {
                    ground
                };
                assert!(
                    (play.feet() - ground).abs() < 0.001,
                    "{speed}: {left}, {}",
                    play.feet()
                );
            }
            assert_eq!(play.x(), if letters == "R" { 9.25 } else { 0.0 });
        }
    }
}

#[test]
fn a_slope_is_a_wall_from_its_tall_side_and_can_be_jumped_from() {
    let mut play = Play::new("", r".... S.\. ####");
    play.hold("R", 60);
    assert_eq!((play.x(), play.feet()), (1.25, 2.0));
    let mut play = Play::new("", &(".. ".repeat(6) + "S. /# ##"));
    play.hold("", 60);
    assert_eq!(play.feet(), 7.125);
    assert!(play.rise("J").0 > 4.29);
}

#[test]
fn spikes_spare_only_a_hero_who_moves_the_way_that_they_point() {
    assert_eq!(Play::new("", "S . ^ #").hold("", 60), Lost);
    assert_eq!(Play::new("", "X ^ = S #").hold("J", 60), Won);
    assert_eq!(Play::new("", "X v . S #").hold("J", 60), Lost);
    assert_eq!(Play::new("", "S . v X #").hold("", 60), Won);
    assert_eq!(Play::new("", "S.>.X #####").hold("R", 60), Won);
    assert_eq!(Play::new("", "S.<.X #####").hold("R", 60), Lost);
    assert_eq!(Play::new("", "X.<.S #####").hold("L", 60), Won);
    assert_eq!(Play::new("", "X.*.S #####").hold("L", 60), Lost);
}

#[test]
fn a_key_opens_one_door_of_any_size() {
    assert_eq!(Play::new("", "S.D.X #####").hold("R", 90), Playing);
    assert_eq!(Play::new("", "SKD.D.X #######").hold("R", 90), Playing);
    assert_eq!(Play::new("", "SKDKD.X #######").hold("R", 90), Won);
    let mut play = Play::new("", "..DDD. ..D.D. SKD.DX ######");
    assert_eq!((drawn(&play, "key"), drawn(&play, "door")), (1, 7));
    assert_eq!(play.hold("R", 90), Won);
    assert_eq!((drawn(&play, "key"), drawn(&play, "door")), (0, 0));
}

#[test]
fn a_coin_is_drawn_until_it_is_taken() {
    let mut play = Play::new("", "o..... S,oo.o ######");
    play.until("R", |play| play.x() > 3.0);
    assert_eq!((drawn(&play, "coin"), drawn(&play, "scenery")), (2, 1));
}

#[test]
fn a_refill_gives_back_a_dash_in_the_air() {
    for (tile, x) in [('.', 4.125), ('R', 8.125)] {
        let rows = format!("S...{tile}..... {}", ".......... ".repeat(9));
        let mut play = Play::new("dash=on dash.end_speed=0", &rows);
        for letters in ["X", "", "X"] {
            play.hold(letters, 12);
        }
        assert!((play.x() - x).abs() < 0.01);
    }
}

#[test]
fn every_move_is_locked_until_its_pickup_is_taken() {
    let moves = [
        "sprint",
        "jump",
        "air_jump",
        "wall_slide",
        "wall_jump",
        "dash",
        "glide",
        "climb",
        "drop",
    ];
    // The hero falls through the pickup's tile, then presses buttons at random.
    let path = |settings: &str, pickup: char| {
        let rows = format!(
            "S... {pickup}... {}H... H... H... ==== .... ####",
            ".... ".repeat(6)
        );
        let mut play = Play::new(settings, &rows);
        play.hold("", 90);
        let mut random = Stream::new(1).random();
        let holds = ["U", "D", "J", "", "L", "LJ", "RS", "X"];
        let frames = (0..300).flat_map(|_| [*random.pick(&holds).unwrap(); 9]);
        frames
            .map(|letters| play.velocity(letters))
            .collect::<Vec<_>>()
    };
    for (name, pickup) in moves.into_iter().zip('1'..) {
        let (on, off) = (format!("{name}=on"), format!("{name}=off"));
        let locked = format!("{on} {name}.locked=true");
        assert!(path(&on, '.') != path(&off, '.'), "{name}");
        assert!(path(&locked, '.') == path(&off, '.'), "{name}");
        assert!(path(&locked, pickup) == path(&on, '.'), "{name}");
        assert!(path(&off, pickup) == path(&off, '.'), "{name}");
    }
}

#[test]
fn each_edge_is_solid_open_deadly_or_an_exit() {
    for (edge, letter) in [("top", "U"), ("bottom", "D"), ("left", "L"), ("right", "R")] {
        for (word, status) in [
            ("solid", Playing),
            ("open", Playing),
            ("deadly", Lost),
            ("exit", Won),
        ] {
            let mut play = Play::new(&format!("view=top edges.{edge}={word}"), "... .S. ...");
            assert_eq!(play.hold(letter, 25), status, "{edge} {word}");
            let is_inside =
                (0.0..=2.25).contains(&play.x()) && (0.875..=3.0).contains(&play.feet());
            assert_eq!(is_inside, word == "solid", "{edge} {word}");
        }
    }
    assert_eq!(Play::new("", "S .").hold("", 60), Lost);
    assert_eq!(Play::new("edges.bottom=open", "S .").hold("", 60), Lost);
    let mut play = Play::new("edges.top=open", ".#. S#X ###");
    assert_eq!(play.hold("J", 15), Playing);
    assert_eq!(play.hold("RJ", 60), Won);
}

#[test]
fn from_above_ice_and_conveyors_are_floors_and_patrols_go_both_ways() {
    let mut play = Play::new("view=top", "S}}}}}X");
    play.until("R", |play| play.x() > 1.0);
    assert_eq!(play.hold("", 120), Won);
    let slide = |rows| {
        let mut play = Play::new("view=top", rows);
        play.hold("R", 20);
        play.hold("", 120);
        play.x()
    };
    assert!(slide("SIIIIIIIII") > slide("S.........") + 1.0);
    assert_eq!(Play::new("view=top", "S . F").hold("", 240), Lost);
    assert_eq!(Play::new("view=top", "S#E.").hold("", 240), Playing);
}

#[test]
fn a_game_keeps_its_own_characters_and_gets_those_that_it_lacks() {
    let game = described("tiles.empty=- tiles.solid=XS?,= tiles.free=_")
        .unwrap()
        .info();
    let of = |role| {
        game.tiles
            .iter()
            .filter(|kind| kind.role == role)
            .map(|kind| char::from(kind.glyph))
            .collect::<String>()
    };
    assert_eq!(
        [Role::Solid, Role::Start, Role::Exit].map(of),
        ["XS?,=", "@", "$"]
    );
    assert_eq!(game.free(), b'_');
    assert_eq!(described("tiles.solid=?").unwrap().info().free(), 0);
    assert_eq!(described("").unwrap().info().free(), b'?');
    assert_eq!(
        Play::new("tiles.empty=- tiles.solid=XS?,=", "@---$ XS?,=").hold("R", 60),
        Won
    );
}
