//! A wrong description gets a message whose first quoted word is the key at fault.

use ludogen_core::ground::Parts;
use ludogen_core::job::Request;
use ludogen_tests::custom::{Play, REGISTRY, lines, stage};
use ludogen_tests::jobs::make;

#[test]
fn a_refusal_names_the_key_and_the_fix() {
    let cases = [
        ("jump.hieght=3", "jump.hieght", "did you mean `jump.height`"),
        ("jump.height=0", "jump.height", "from 0.1 to 30"),
        (
            "jump.height=30 jump.time_to_apex=0.05",
            "jump.height",
            "raise jump.time_to_apex",
        ),
        (
            "frame_rate=30 jump.time_to_apex=0.03",
            "jump.time_to_apex",
            "at least 0.067",
        ),
        (
            "jump.height=0.1 jump.time_to_apex=3",
            "jump.time_to_apex",
            "shorten it",
        ),
        ("jump.hold_time=0.5", "jump.hold_time", "at most 0.383"),
        ("frame_rate=30 run.speed=140", "run.speed", "tiles a second"),
        ("run.acceleration=0", "run.acceleration", "set run.drag"),
        (
            "dash=on dash.distance=30 dash.time=0.02",
            "dash.distance",
            "raise dash.time",
        ),
        ("dash.distance=3", "dash.distance", "set dash=on"),
        ("view=top glide=on", "glide", "set view to side"),
        (
            "view=top tiles.ladder=H",
            "tiles.ladder",
            "set view to side",
        ),
        ("body=12", "body", "such as 12,14"),
        ("body=0.75,0.9", "body", "from 1 to 64"),
        ("body=NaN,inf", "body", "from 1 to 64"),
        ("tiles.solid=# tiles.ice=#", "tiles.ice", "`tiles.solid`"),
        ("tiles.solid=█", "tiles.solid", "ASCII"),
        ("edges.top=deadl", "edges.top", "solid, open, deadly, exit"),
        (
            "margin=0.5 run.speed=100 frame_rate=30",
            "margin",
            "too large",
        ),
    ];
    let given = stage("", "S.X ###").unwrap();
    for (settings, key, fix) in cases {
        let settings = lines(&format!("game=custom {settings}"));
        let request = Request::new("solve", 0, &settings).given(Parts::read(&given).unwrap());
        let message = make(&REGISTRY, request).unwrap_err().to_string();
        assert_eq!(message.split('`').nth(1), Some(key), "{message}");
        assert!(message.contains(fix), "{message}");
    }
}

#[test]
fn a_level_has_room_for_32_keys_and_doors() {
    let start = |pairs| {
        Play::of(Parts::read(&stage("", &format!("S{}", "KD".repeat(pairs))).unwrap()).unwrap())
    };
    assert!(start(16).is_ok());
    assert!(start(17).err().unwrap().to_string().contains("at most 32"));
}
