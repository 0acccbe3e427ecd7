//! Level files, as people save and mistype them.

use std::fs::File;

use crate::desk::{CORRIDOR, Desk, QUICK, SHAFT};

const SOLVE: &str = "solve level.txt --mechanic gravity_y:negate";

#[test]
fn any_verdict_is_a_success_and_a_win_is_drawn() {
    let desk = Desk::new();
    let answer = desk.write("level.txt", SHAFT).json(SOLVE);
    assert_eq!(answer["without"]["verdict"], "unsolvable");
    assert_eq!(answer["without"]["inputs"], serde_json::json!([]));
    assert_eq!(answer["with"]["verdict"], "solvable");
    let text = desk.run(SOLVE).ends(0, &[]).out;
    for words in ["without a mechanic: unsolvable", "toggle", "│██", "•", "^^"] {
        assert!(text.contains(words), "{text}");
    }
    assert!(desk.json("solve level.txt").get("with").is_none());
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let clean = desk.write("level.txt", SHAFT).json(SOLVE);
    let marked = format!("\u{feff}{}", SHAFT.replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 8] = [
        SHAFT.replace('\n', "\r").into(),
        marked.into(),
        utf16,
        format!("\n\n{}", SHAFT.replace('\n', "\n\n")).into(),
        SHAFT.replace('\n', " \t\n").into(),
        SHAFT.to_lowercase().into(),
        SHAFT.trim_end().into(),
        SHAFT
            .replace('.', "0")
            .replace('#', "1")
            .replace('^', "v")
            .into(),
    ];
    for form in forms {
        assert_eq!(desk.write("level.txt", form).json(SOLVE), clean);
    }
}

#[test]
fn every_command_refuses_a_bad_level_naming_the_file_and_the_cause() {
    let desk = Desk::new();
    let oversized = format!("S{}X", ".".repeat(500));
    let faults = [
        ("####\n#SX#\n###\n", "line 3: this row has 3 tiles"),
        ("#S.#\n#SX#\n", "line 2: a second start"),
        ("#S.#\n####\n", "no exit"),
        ("#S@X\n", "line 1, column 3"),
        ("", "no level here"),
        (&oversized, "502 x 1 tiles"),
    ];
    for (level, cause) in faults {
        desk.write("bad.txt", level);
        for command in ["solve", "mine", &format!("{QUICK} --keep")] {
            desk.refuses(&format!("{command} bad.txt"), &["bad.txt: ", cause]);
        }
    }
}

#[test]
fn a_file_that_is_absent_huge_or_not_text_is_refused() {
    let desk = Desk::new();
    desk.refuses("solve absent.txt", &["absent.txt: "]);
    File::create(desk.path("huge"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    for command in ["solve", "show", "resume", "generate puzzle --config"] {
        desk.refuses(&format!("{command} huge"), &["huge: ", "too large"]);
    }
    desk.write("level.png", b"\x89PNG\r\n");
    desk.refuses("solve level.png", &["level.png: ", "UTF-8"]);
}

#[test]
fn a_mistyped_field_or_modifier_gets_the_nearest() {
    let desk = Desk::new();
    desk.write("level.txt", CORRIDOR);
    desk.refuses(
        "solve level.txt --mechanic gravty_y:negate",
        &["did you mean `gravity_y`"],
    );
    desk.refuses(
        "solve level.txt --mechanic gravity_y:negat",
        &["did you mean `negate`"],
    );
}

#[test]
fn mining_is_repeatable_and_its_best_mechanic_opens_the_level() {
    let desk = Desk::new();
    let mined = desk.write("level.txt", SHAFT).json("mine level.txt");
    assert_eq!(desk.json("mine level.txt --threads 1"), mined);
    let best = &mined["mechanics"][0];
    assert!(best["description"].is_string() && best["inputs"][0]["frames"].is_u64());
    let answer = desk.json(&format!("solve level.txt --mechanic {}", best["mechanic"]));
    assert_eq!(answer["with"]["verdict"], "solvable");
}

#[test]
fn a_file_that_would_be_ignored_or_mistaken_is_refused() {
    let desk = Desk::new();
    desk.write("level.txt", CORRIDOR);
    for (line, cause) in [
        (
            "generate puzzle --templates level.txt",
            "not built from templates",
        ),
        ("generate dream --templates level.txt", "`templates`"),
        ("generate dream --keep level.txt", "`keep`"),
        ("generate lander --keep level.txt", "`lander` has no tiles"),
        ("solve pack.ludo", "this is a pack"),
    ] {
        desk.refuses(line, &[cause]);
    }
}
