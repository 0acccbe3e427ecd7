//! `--set`, `--config` and `list`.

use crate::desk::{Desk, SHAFT};

#[test]
fn a_config_file_means_what_the_flags_mean_and_a_flag_wins() {
    let desk = Desk::new();
    desk.write("level.txt", SHAFT).write(
        "my.toml",
        "\u{feff}# mine\r\nmechanic = \"gravity_y:negate\"\r\nreaction_frames = 9.0\r\n",
    );
    let flags = "solve level.txt --mechanic gravity_y:negate --set reaction_frames=";
    let (nine, four) = (
        desk.json(&format!("{flags}9")),
        desk.json(&format!("{flags}4")),
    );
    assert_ne!(nine, four);
    assert_eq!(desk.json("solve level.txt --config my.toml"), nine);
    assert_eq!(
        desk.json("solve level.txt --set reaction_frames=4 --config my.toml"),
        four
    );
}

#[test]
fn a_bad_setting_is_refused_where_it_was_written() {
    let desk = Desk::new();
    desk.refuses("generate puzle", &["did you mean `puzzle`"]);
    desk.refuses(
        "generate puzzle --set widht=20",
        &["--set: ", "did you mean `width`"],
    );
    desk.refuses(
        "generate puzzle --set width=100000",
        &["`width` cannot be `100000`"],
    );
    desk.refuses("generate puzzle --set width", &["KEY=VALUE"]);
    desk.refuses("generate puzzle --set seed=3", &["--seed"]);
    desk.refuses("generate puzzle --set 'width=20\nlevels=1'", &["one line"]);
    desk.refuses("generate puzzle --threads 0", &["--threads"]);
    let configs = [
        (
            "levels = 1\n\nhieght = 9\n",
            "line 3: unknown parameter `hieght`",
        ),
        ("levels = 1\npreset = 'smal'\n", "line 2: unknown preset"),
        ("levels = 1\nmechanic = gravity_y:negate\n", "line 2"),
        ("seed = -1\n", "line 1: `seed`"),
    ];
    for (config, cause) in configs {
        desk.write("my.toml", config);
        desk.refuses(
            "generate puzzle --config my.toml --out demo",
            &["my.toml: ", cause],
        );
    }
    assert_eq!(desk.names(""), ["my.toml"]);
}

#[test]
fn list_names_everything_and_describes_one() {
    let desk = Desk::new();
    let listings = [
        ("list", ["puzzle", "platformer", "negate"]),
        ("list puzzle", ["min_slack", "presets", "paper"]),
        ("list platformer", ["gravity_y", "px/s", "jump"]),
    ];
    for (command, expected) in listings {
        let text = desk.run(command).ends(0, &[]).out;
        assert!(expected.iter().all(|word| text.contains(word)), "{text}");
    }
    assert_eq!(desk.json("list negate")["modifiers"][0]["operand"], "none");
    desk.refuses("list platfromer", &["did you mean `platformer`"]);
}
