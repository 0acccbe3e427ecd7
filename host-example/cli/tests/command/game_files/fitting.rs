//! `fit`, on a recording that `replay` makes of a known game.

use serde_json::{Value, json};

use crate::desk::Desk;

const COURSE: &str = "\
##############################
#............................#
#............................#
#............................#
#............................#
#.........####...............#
#............................#
#..................###.......#
#....###.....................#
#............................#
#..........##...........######
###........##....###.........#
###...S....##................#
##############################
";
const TRUTH: &str = "frame_rate = 30\n[run]\nspeed = 6.5\nacceleration = 40\n[jump]\nheight = 3.4\ntime_to_apex = 0.45\n";
const FIT: &str = "fit course.txt play.csv --set frame_rate=30 --write hero.toml";

/// A desk with the course, and the lines of a recording of 20 seconds on it.
fn recorded() -> (Desk, Vec<String>) {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(3));
    let mut holds = Vec::new();
    while holds.len() < 600 {
        let hold = ["R", "L", "RJ", "LJ", "J", ""][random.usize(..6)];
        holds.extend(vec![hold; random.usize(2..18)]);
    }
    let inputs = Value::from_iter(holds.iter().map(|hold| json!({"hold": hold, "frames": 1})));
    desk.write("course.txt", COURSE).write("truth.toml", TRUTH);
    desk.write("keys.json", inputs.to_string());
    let played = desk.json("replay course.txt --game truth.toml --inputs keys.json");
    let mut lines = vec!["frame,left,right,jump,x,y".to_owned()];
    for (frame, hold) in [""].into_iter().chain(holds).enumerate() {
        let [left, right, jump] = ['L', 'R', 'J'].map(|letter| u8::from(hold.contains(letter)));
        let [x, y] = ["x", "y"].map(|axis| played["path"][frame][axis].as_f64().unwrap());
        lines.push(format!(
            "{frame},{left},{right},{jump},{:.2},{:.2}",
            x + 6.0,
            y + 14.0
        ));
    }
    (desk, lines)
}

#[test]
fn the_fitted_file_has_the_true_numbers_however_the_recording_was_saved() {
    let (desk, lines) = recorded();
    desk.write("play.csv", lines.join("\n"));
    let fit = desk.json(FIT);
    assert!(fit["error_px"].as_f64().unwrap() < 2.0, "{fit}");
    assert!(fit["margin"].as_f64().unwrap() < 0.1, "{fit}");
    assert!(fit["unseen"].as_array().unwrap().contains(&"dash".into()));
    let written = desk.text("hero.toml");
    let file: toml::Table = written.parse().unwrap();
    for (section, key, truth) in [("run", "speed", 6.5), ("jump", "height", 3.4)] {
        let found: f64 = file[section][key].clone().try_into().unwrap();
        assert!((found - truth).abs() < 0.15, "{written}");
    }
    assert!(desk.read("hero-fit.png").starts_with(b"\x89PNG"));
    desk.run("replay course.txt --game hero.toml --inputs keys.json")
        .ends(0, &[]);
    desk.refuses(FIT, &["hero.toml", "--force"]);

    // As a spreadsheet saves it in much of Europe, under a title.
    let saved = lines.join(";;\r\n").replace(',', ";").replace('.', ",");
    desk.write(
        "play.csv",
        format!(
            "\u{feff}My hero;;\r\n\r\n{}\r\n;;;\r\n",
            saved.to_uppercase()
        ),
    );
    desk.run(&format!("{FIT} --force --threads 1 --out seen"))
        .ends(0, &["fit.png"]);
    assert_eq!(desk.text("hero.toml"), written);
}

#[test]
fn a_wrong_recording_is_refused_with_the_line_the_column_and_the_fix() {
    let (desk, lines) = recorded();
    let refuses = |change: &dyn Fn(usize, &mut Vec<String>), says: &[&str]| {
        let changed = lines.iter().zip(1..).map(|(line, number)| {
            let mut cells = line.split(',').map(String::from).collect();
            change(number, &mut cells);
            cells.join(",") + "\n"
        });
        desk.write("play.csv", changed.collect::<String>());
        desk.refuses(FIT, &[&["play.csv"], says].concat());
        assert!(!desk.path("hero.toml").exists());
    };
    let put = |line, column: usize, cell: &str, says: &[&str]| {
        let change = |number, cells: &mut Vec<String>| {
            if number == line {
                cells[column] = cell.into();
            }
        };
        refuses(&change, says);
    };
    refuses(&|_, cells| drop(cells.pop()), &["line 1", "no column `y`"]);
    refuses(
        &|_, cells| drop(cells.remove(3)),
        &["line 1", "no column `jump`"],
    );
    put(1, 3, "jmup", &["line 1", "`jump`", "jmup"]);
    put(1, 1, "x", &["line 1", "two columns `x`"]);
    put(9, 2, "2", &["line 9", "`right`", "0 or 1"]);
    put(9, 4, "", &["line 9", "`x`", "pixels"]);
    put(9, 4, "NaN", &["line 9", "`x`", "pixels"]);
    put(9, 4, "56,5", &["line 9", "7 cells", "a point"]);
    put(9, 0, "20", &["line 9", "`frame` is 20 after 6"]);
    refuses(
        &|number, cells| cells.truncate(if number == 30 { 5 } else { 6 }),
        &["line 30", "`y`"],
    );
    refuses(
        &|number, cells| cells.truncate(if number == 1 { 0 } else { 6 }),
        &["no header"],
    );
    let flip = |_, cells: &mut Vec<String>| {
        if let Ok(y) = cells[5].parse::<f64>() {
            cells[5] = (224.0 - y).to_string();
        }
    };
    refuses(&flip, &["`y`", "up"]);

    desk.write("play.csv", lines.join("\n"));
    let walled = COURSE
        .lines()
        .map(|row| format!("{}#{}#{}\n", &row[..4], &row[5..9], &row[10..]));
    desk.write("course.txt", walled.collect::<String>());
    desk.refuses(FIT, &["play.csv: line ", "wall"]);
    desk.refuses(&format!("{FIT} --game platformer"), &["platformer"]);
}
