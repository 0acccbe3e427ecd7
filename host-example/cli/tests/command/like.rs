//! `--like`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ludogen_tests::style::{Examples, MEADOW};

use crate::desk::Desk;

/// The rows of each level of a job, which is then verified.
fn levels(desk: &Desk, options: &str) -> Vec<String> {
    let pack = desk.json(&format!("generate puzzle {options} --out run --force"));
    desk.run("verify run").ends(0, &[]);
    let rows = |level: &serde_json::Value| {
        let rows = level["rows"].as_array().unwrap().iter();
        String::from_iter(rows.flat_map(|row| [row.as_str().unwrap(), "\n"]))
    };
    pack["levels"]
        .as_array()
        .unwrap()
        .iter()
        .map(rows)
        .collect()
}

#[track_caller]
fn assert_like(examples: &Examples, levels: &[String]) {
    assert!(!levels.is_empty());
    for rows in levels {
        let likeness = examples.compare(rows);
        assert!(likeness.passes(), "{likeness:?}\n{rows}");
    }
}

#[test]
fn a_file_a_folder_and_an_editor_s_level_give_the_same_design() {
    let desk = Desk::new();
    fs::create_dir(desk.path("drawn")).unwrap();
    desk.write("meadow.txt", MEADOW)
        .write(
            "drawn/meadow.txt",
            format!("\u{feff}{}", MEADOW.replace('\n', "\r\n")),
        )
        .write("drawn/README.txt", "Our levels.");
    let options = "--game custom --seed 1 --set levels=1 --set width=32";
    let made = levels(&desk, &format!("{options} --like meadow.txt"));
    assert_like(&Examples::new(&[MEADOW], ".#SX"), &made);
    assert_eq!(levels(&desk, &format!("{options} --like drawn")), made);

    assert!(desk.text("run/index.html").contains("--like like-01.txt"));
    assert_eq!(desk.text("run/like-01.txt"), MEADOW);

    desk.write("made.txt", &made[0]);
    desk.run("export run --format tiled --out maps")
        .ends(0, &[]);
    let [text, map] =
        ["made.txt", "maps"].map(|it| levels(&desk, &format!("{options} --like {it}")));
    assert_eq!(text, map);
}

#[test]
fn an_example_that_cannot_be_used_is_refused_with_what_to_do() {
    let desk = Desk::new();
    desk.write("other.txt", "-----\n-<>--\nQQQQQ\n");
    desk.refuses(
        "generate puzzle --like other.txt --out run",
        &["other.txt", "--game"],
    );
    desk.refuses(
        "generate puzzle --like absent.txt --out run",
        &["absent.txt"],
    );
    desk.refuses(
        "generate maze --like other.txt --out run",
        &["leave out --like"],
    );
}

#[test]
#[ignore = "needs the levels; .ci/checks/real-levels runs it"]
fn real_levels_give_designs_in_their_style() {
    let puzzles =
        PathBuf::from(env::var_os("REAL_LEVELS").expect("REAL_LEVELS names the directory"));
    let (desk, root) = (
        Desk::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
    );
    for (name, path) in [
        ("vglc.toml", "host-example/games/vglc.toml"),
        ("ldtk.toml", "tests/styles/ldtk-sample.toml"),
    ] {
        desk.write(name, fs::read(root.join(path)).unwrap());
    }
    for (folder, legend, options) in [
        (
            "vglc",
            "-X@$",
            "--game vglc.toml --set width=32 --set height=14",
        ),
        (
            "puzzling-present",
            ".#SX",
            "--set mechanic=gravity_y:negate",
        ),
    ] {
        let (mut texts, mut likes) = (Vec::new(), String::new());
        for file in fs::read_dir(puzzles.with_file_name(folder))
            .unwrap()
            .flatten()
        {
            let name = file.file_name().into_string().unwrap();
            if name.ends_with(".txt") {
                let text = fs::read_to_string(file.path()).unwrap();
                desk.write(&name, &text);
                texts.push(text.replace('0', ".").replace('1', "#").replace('V', "^"));
                likes += &format!(" --like {name}");
            }
        }
        let made = levels(&desk, &format!("{options}{likes} --seed 1 --set levels=5"));
        assert_like(&Examples::new(&texts, legend), &made);
    }
    let sample = puzzles.with_file_name("ldtk/Typical_2D_platformer_example.ldtk");
    desk.write("sample.ldtk", fs::read(sample).unwrap());
    let options = "--game custom --like sample.ldtk --mapping ldtk.toml --seed 1 --set levels=1";
    assert_eq!(levels(&desk, options).len(), 1);
}
