//! `generate world`: the user's own rooms, and a world's way to an editor and back.

use serde_json::{Value, json};

use crate::desk::Desk;

const WORLD: &str = "generate world --seed 1 --set rooms=5 --set merge_px=8";

fn exported(desk: &Desk, format: &str) -> Value {
    let made = desk.json(&format!("{WORLD} --out made"));
    desk.json(&format!("export made --format {format} --out ."));
    made
}

#[test]
fn a_tiled_world_is_checked_as_it_was_made_and_as_it_is_edited() {
    let desk = Desk::new();
    let made = exported(&desk, "tiled");
    let checked = desk.json("check rooms.world --set merge_px=8 --out marked");
    for key in ["rows", "rooms", "doorways", "gates", "inputs"] {
        assert_eq!(checked["levels"][0][key], made[key], "{key}");
    }
    let world: Value = serde_json::from_str(&desk.text("rooms.world")).unwrap();
    assert_eq!(world["maps"].as_array().unwrap().len(), 5);
    let last = desk.text("room-04.tmx");
    desk.write(
        "room-04.tmx",
        last.replace("name=\"stage\"", "name=\"stag\""),
    );
    desk.refuses("check rooms.world", &["room 4", "`stage`"]);
}

#[test]
fn an_ldtk_world_without_its_door_fails_the_check() {
    let desk = Desk::new();
    let made = exported(&desk, "ldtk");
    assert_eq!(
        desk.json("check levels.ldtk")["levels"][0]["rows"],
        made["rows"]
    );
    let mut project: Value = serde_json::from_str(&desk.text("levels.ldtk")).unwrap();
    assert_eq!(project["levels"][0]["identifier"], "Room_0_start");
    for level in project["levels"].as_array_mut().unwrap() {
        assert_ne!(level["__neighbours"], json!([]));
        let entities = level["layerInstances"][0]["entityInstances"].as_array_mut();
        entities.unwrap().retain(|it| it["__identifier"] != "door");
    }
    desk.write("levels.ldtk", project.to_string());
    desk.run("check levels.ldtk --out marked")
        .ends(1, &["a gate can be skipped in room"]);
    assert!(desk.text("marked/index.html").contains("the world fails"));
}

#[test]
fn rooms_are_read_from_files_and_the_pages_command_makes_the_world_again() {
    let desk = Desk::new();
    let hall = "##############\n#............#\n..............\n..............\n##############\n";
    let fork = "##############\n#............#\n..............\n..............\n####.....#####\n#............#\n......###.....\n......###.....\n##############\n";
    desk.write("hall.txt", hall).write("fork.txt", fork);
    let made = desk.json(&format!(
        "{WORLD} --set roles=boss --rooms hall.txt --rooms fork.txt --out ."
    ));
    let rooms = made["rooms"].as_array().unwrap();
    assert!(rooms.iter().all(|room| room["width"] == 14));
    let page = desk.text("index.html");
    let command = page
        .split("ludogen generate")
        .nth(1)
        .unwrap()
        .split('<')
        .next()
        .unwrap();
    assert_eq!(
        desk.json(&format!("generate {command}"))["rows"],
        made["rows"]
    );
    desk.refuses("generate puzzle --rooms hall.txt", &["only `world`"]);
}
