//! Themed games, from the options to the page and the exports.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use ludogen_core::job::Pack;
use ludogen_tests::arcade::scoring_effects;
use serde_json::{Value, json};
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

/// A red pyramid as glTF, far from the origin and a hundred units high.
fn pyramid() -> String {
    let corners = [[0., 0., 0.], [1., 0., 0.], [0., 0., 1.], [0., 1., 0.]];
    let floats = [0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0].map(|at: usize| corners[at]);
    let bytes = Vec::from_iter(
        floats
            .as_flattened()
            .iter()
            .flat_map(|it: &f32| it.to_le_bytes()),
    );
    let uri = format!(
        "data:application/octet-stream;base64,{}",
        BASE64_STANDARD.encode(bytes)
    );
    json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "translation": [500, 7, 0]}, {"mesh": 0, "scale": [50, 100, 50]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 144}], "buffers": [{"byteLength": 144, "uri": uri}],
    })
    .to_string()
}

#[test]
fn a_mazes_scenery_is_the_users_model_or_else_one_that_is_made() {
    let desk = Desk::new();
    fs::create_dir(desk.path("art")).unwrap();
    desk.write("art/monument.gltf", pyramid())
        .write("art/broken.glb", "glTF")
        .write("art/tree.fbx", "x");
    desk.run(
        "generate maze --seed 1 --set across=3 --set down=3 --theme desert --assets art --out game",
    )
    .ends(
        0,
        &[
            "broken.glb: it is not a glTF model",
            "tree.fbx: its format is not read",
        ],
    );
    desk.json("export game --format gltf --out .");
    let scene: Value = serde_json::from_str(&desk.text("level-01.gltf")).unwrap();
    let meshes = scene["meshes"].as_array().unwrap().iter();
    let scenery = meshes.filter(|it| it["name"].as_str().unwrap().starts_with("scenery"));
    let positions = |mesh: &Value| {
        &scene["accessors"][mesh["primitives"][0]["attributes"]["POSITION"]
            .as_u64()
            .unwrap() as usize]
    };
    let (own, made): (Vec<_>, Vec<_>) = scenery.map(positions).partition(|it| it["count"] == 12);
    assert!(!made.is_empty() && made.iter().all(|it| it["count"].as_u64() > Some(300)));
    let heights = ["min", "max"].map(|end| (own[0][end][1].as_f64().unwrap() * 100.0).round());
    assert_eq!(
        heights,
        [0.0, 120.0],
        "it stands on the floor, and is scaled to its tile"
    );
}

#[test]
fn a_theme_chooses_rules_unless_they_are_set() {
    let desk = Desk::new();
    let mut chosen = std::collections::BTreeSet::new();
    for theme in ["picnic", "wizard", "jewel", "jungle"] {
        let run = desk.json(&format!(
            "generate arcade --set preset=small --seed 1 --theme {theme} --out {theme}"
        ));
        let pack = desk.read(&format!("{theme}/pack.ludo"));
        let effects = scoring_effects(Pack::read(&pack).unwrap().parts());
        assert_eq!(
            json!(effects),
            json!([run["theme"]["rules"]["scoring_effect"]]),
            "{theme}"
        );
        chosen.extend(effects);
    }
    assert!(chosen.len() >= 2, "{chosen:?}");
    desk.json("generate arcade --set preset=small --seed 1 --theme picnic --set scoring_effect=hide --out set");
    assert_eq!(
        scoring_effects(Pack::read(&desk.read("set/pack.ludo")).unwrap().parts()),
        ["hide"]
    );
}
