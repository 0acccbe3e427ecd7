//! Showing packs, their pictures and pages, and playing a user's inputs on them.

use std::process::Stdio;

use ludogen_core::play::Input;
use tiny_skia::Pixmap;

use crate::canned;
use crate::desk::{CORRIDOR, Desk, Ran, SHAFT};

const RIGHT: u16 = 2;

fn desk_with_two_levels() -> Desk {
    let desk = Desk::new();
    let pack = canned::pack(|out| {
        canned::stage(out, 0, CORRIDOR, &[Input::new(RIGHT, false, 30)])?;
        let climb = [Input::new(0, true, 30), Input::new(RIGHT, false, 30)];
        canned::stage(out, 1, SHAFT, &climb)
    });
    desk.write("two.ludo", pack);
    desk
}

/// How many pixels of a picture have this colour.
fn pixels(desk: &Desk, name: &str, rgb: [u8; 3]) -> usize {
    let picture = Pixmap::decode_png(&desk.read(name)).unwrap();
    let colours = picture
        .pixels()
        .iter()
        .map(|p| [p.red(), p.green(), p.blue()]);
    colours.filter(|colour| *colour == rgb).count()
}

#[test]
fn a_picture_shows_where_the_proof_has_the_mechanic_on() {
    let desk = desk_with_two_levels();
    desk.run("show two.ludo --out demo")
        .ends(0, &["index.html"]);
    let (off, on) = ([0xea, 0xf6, 0xff], [0xff, 0xc2, 0x47]);
    assert!(pixels(&desk, "demo/level-01.png", off) > 100);
    assert_eq!(pixels(&desk, "demo/level-01.png", on), 0);
    assert!(pixels(&desk, "demo/level-02.png", on) > 400);
}

#[test]
fn rows_are_drawn_even_when_their_game_is_absent() {
    for game in [None, Some("absent.game")] {
        let desk = Desk::new();
        let pack = canned::pack(|out| {
            game.map_or(Ok(()), |id| out.text("game", id))?;
            canned::rows(out, "rows", "#####\n#SkX#\n#####\n")
        });
        let ran = desk
            .write("a.ludo", pack)
            .run("show a.ludo --out demo")
            .ends(0, &[]);
        assert!(ran.out.contains("██S k X ██"), "{}", ran.out);
        assert!(pixels(&desk, "demo/level-01.png", [0x62, 0xf5, 0xa6]) > 0);
        desk.refuses("verify a.ludo", &["a.ludo: ", "`test.canned`", "plugin"]);
    }
}

#[test]
fn text_in_a_pack_stays_text_on_the_page_and_the_terminal() {
    let desk = Desk::new();
    let words = "<b>Tom & Jo</b>\u{7}";
    let pack = canned::pack(|out| {
        let names = [
            "title",
            "list/0/name",
            "levels/0/proved",
            "levels/0/name",
            "levels/0/odd",
        ];
        names.iter().try_for_each(|name| out.text(name, words))?;
        canned::rows(out, "levels/0/rows", CORRIDOR)
    });
    let text = desk
        .write("a.ludo", pack)
        .run("show a.ludo --out demo")
        .ends(0, &[])
        .out;
    assert!(text.contains("<b>Tom & Jo</b>") && !text.contains('\u{7}'));
    let page = desk.text("demo/index.html");
    assert!(page.contains("&lt;b&gt;Tom &amp; Jo") && !page.contains("<b>Tom"));
    assert_eq!(desk.json("show a.ludo")["title"], words);
}

#[test]
fn only_force_replaces_a_run_and_it_takes_nothing_else() {
    let desk = desk_with_two_levels();
    desk.run("show two.ludo --out demo").ends(0, &[]);
    let one = canned::pack(|out| canned::stage(out, 0, SHAFT, &[]));
    desk.write("one.ludo", &one)
        .write("demo/notes.txt", "mine")
        .write("demo/level-2.png", "mine");
    desk.refuses("show one.ludo --out demo", &["demo: ", "--force"]);
    desk.refuses("generate puzzle --out demo", &["demo: ", "--force"]);
    desk.refuses(
        "generate puzzle --out one.ludo",
        &["one.ludo: ", "directory"],
    );
    assert_eq!(desk.read("demo/pack.ludo"), desk.read("two.ludo"));

    desk.run("show one.ludo --out demo --force").ends(0, &[]);
    assert_eq!(desk.read("demo/pack.ludo"), one);
    assert_eq!(
        desk.names("demo"),
        [
            "index.html",
            "level-01.png",
            "level-2.png",
            "notes.txt",
            "pack.ludo"
        ]
    );
}

#[test]
fn a_players_inputs_are_played_on_the_chosen_level() {
    let desk = desk_with_two_levels();
    let verify = "verify two.ludo --inputs mine.json";
    desk.write(
        "mine.json",
        "\u{feff}[{\"hold\": \"r\", \"frames\": 40.0}]\r\n",
    );
    assert_eq!(desk.json(verify)["verified"], true);
    let lost = desk.run(&format!("{verify} --level 2 --json"));
    assert_eq!(
        lost.ends(1, &["mine.json: ", "lose level 2"]).json()["verified"],
        false
    );
    desk.refuses(&format!("{verify} --level 3"), &["from 1 to 2"]);
    desk.write("mine.json", "[]")
        .run(verify)
        .ends(1, &["not won"]);

    let faults = [
        (
            r#"[{"hold": "Q", "frames": 1}]"#,
            "input 1: 'Q' is not a button",
        ),
        (r#"[{"hold": "R", "togle": true, "frames": 1}]"#, "`togle`"),
        (r#"[{"hold": "R", "frames": -1}]"#, "input 1: `frames`"),
        (
            r#"[{"frames": 4000000000}, {"frames": 4000000000}]"#,
            "the limit",
        ),
    ];
    for (inputs, cause) in faults {
        desk.write("mine.json", inputs)
            .refuses(verify, &["mine.json: ", cause]);
    }
}

#[test]
fn a_damaged_or_mistaken_file_is_named() {
    let desk = desk_with_two_levels();
    desk.write("cut.ludo", &desk.read("two.ludo")[..99]);
    desk.refuses("show cut.ludo", &["cut.ludo: ", "cut short"]);
    desk.refuses(
        "resume two.ludo",
        &["two.ludo: ", "a pack, not a checkpoint"],
    );
}

#[test]
fn a_closed_pipe_costs_neither_the_files_nor_the_status() {
    let desk = desk_with_two_levels();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command("show two.ludo --out demo");
    Ran::from(command.stdout(Stdio::from(writer)).output().unwrap()).ends(0, &[]);
    assert!(desk.path("demo/index.html").exists());
}
