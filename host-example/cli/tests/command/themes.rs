//! Themed games, from the options to the page and the exports.

use std::fs;

use serde_json::Value;
use tiny_skia::{Color, Pixmap};

use crate::commentary::{assert_true, reach};
use crate::desk::Desk;

const FEED: &str = "<rss version='2.0'><channel>\
    <item><title>Bees swarm</title><description>A hive has moved.</description><category>Bees</category></item>\
    <item><title>Two killed</title></item>\
    <item><title>Engines win a prize</title><category>Engines</category>\
    <description>In France, Ada Lovelace won praise.</description></item></channel></rss>";

fn paths(run: &Value) -> impl Iterator<Item = &str> {
    run["theme"]["media"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["path"].as_str().unwrap())
}

#[test]
fn a_themed_maze_needs_no_set_up_and_its_media_go_wherever_it_does() {
    let desk = Desk::new();
    let line = "generate maze --set preset=small --seed 1";
    let run = desk.json(&format!("{line} --theme 'you only get one' --out game"));
    assert!(assert_true(&run) >= 8);
    assert_eq!(
        (&run["title"], &run["theme"]["title_kind"]),
        (&run["theme"]["title"], &"pun".into())
    );
    assert_eq!(desk.json("show game"), run);
    assert_eq!(desk.json(&format!("{line} --brief game")), run);
    desk.run("verify game").ends(0, &[]);
    let page = desk.text("game/index.html");
    assert!(
        page.contains("<audio id=\"music\"")
            && page.contains("Fluent Emoji")
            && page.contains("\"cues\":[[")
    );

    assert!(paths(&run).count() >= 5);
    for format in ["gltf", "tiled"] {
        desk.run(&format!("export game --format {format} --out {format}"))
            .ends(0, &[]);
        assert!(paths(&run).all(
            |path| desk.read(&format!("{format}/{path}")) == desk.read(&format!("game/{path}"))
        ));
        assert!(
            desk.text(&format!("{format}/media/credits.txt"))
                .contains("Permission is hereby granted")
        );
    }
    assert!(
        desk.text("gltf/level-01.gltf")
            .contains("\"uri\":\"media/wall-")
    );

    desk.write(&format!("game/{}", paths(&run).next().unwrap()), "changed");
    desk.run("show game")
        .ends(0, &["without 1 of its media files"]);
}

#[test]
#[ignore = "slow; .ci/checks/themes runs it"]
fn a_metroidvania_tells_another_story_each_time_with_its_media_within_reach() {
    let desk = Desk::new();
    fs::create_dir(desk.write("feed.xml", FEED).path("art")).unwrap();
    for (name, width) in [
        ("lovelace-happy", 30),
        ("engine", 80),
        ("france", 60),
        ("bee-1", 40),
        ("bee-2", 20),
    ] {
        let mut picture = Pixmap::new(width, 40).unwrap();
        picture.fill(Color::from_rgba8(255, 0, 255, 255));
        picture
            .save_png(desk.path(&format!("art/{name}.png")))
            .unwrap();
    }
    for (headline, out) in [("Engines win a prize", "first"), ("Bees swarm", "second")] {
        let run = desk.json(&format!("generate metroidvania --set preset=small --seed 1 --feed feed.xml --assets art --out {out}"));
        assert_eq!(run["theme"]["story"]["headline"], headline);
        let (share, is_every_sound_heard) = reach(&run);
        assert!(share >= 0.95 && is_every_sound_heard && assert_true(&run) >= 12);
        let picture = Pixmap::load_png(desk.path(&format!("{out}/level-01.png"))).unwrap();
        assert!(
            picture
                .pixels()
                .iter()
                .any(|dot| dot.red() > 190 && dot.blue() > 190 && dot.green() < 40)
        );
    }
    desk.run("verify second").ends(0, &[]);
}

#[test]
fn a_theme_stays_text_and_bad_options_cost_no_story() {
    let (desk, line) = (Desk::new(), "generate dream --set preset=small --seed 1");
    let run = desk.json(&format!(
        "{line} --theme '<script>zxqvy\nonline=yes' --out game"
    ));
    assert_eq!(run["theme"]["phrase"], "<script>zxqvy online=yes");
    assert!(!desk.text("game/index.html").contains("<script>zxqvy"));
    desk.refuses(&format!("{line} --theme ' '"), &["--theme is empty"]);
    desk.refuses(&format!("{line} --assets game"), &["--theme"]);
    desk.write("feed.xml", FEED);
    desk.refuses(
        &format!("{line} --feed feed.xml --out game"),
        &["there already"],
    );
    desk.refuses(
        &format!("{line} --feed feed.xml --set enemies=99"),
        &["enemies"],
    );
    assert!(!desk.path("ludogen-memory.json").exists());
}
