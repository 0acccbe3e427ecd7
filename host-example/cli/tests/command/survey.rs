//! Surveys, whole and in pieces.

use crate::desk::{Desk, QUICK};

fn survey(rest: &str) -> String {
    format!("{} {rest}", QUICK.replace("generate", "survey"))
}

#[test]
fn pieces_merge_into_the_whole_and_agree_with_generate() {
    let desk = Desk::new();
    let whole = desk.json(&survey("--seeds 1..3"));
    let made = desk.json(&format!("{QUICK} --seed 2"));
    assert_eq!(
        whole["runs"][1]["levels"][0]["path_px"],
        made["levels"][0]["metrics"]["path_px"]
    );
    let [a, b] = [
        "3 --set path_scale=70 --set path_scale=50",
        "1..2 --threads 1",
    ]
    .map(|seeds| desk.json(&survey(&format!("--seeds {seeds}"))));
    desk.write("a", a.to_string())
        .write("both", format!("{a}\n{b}\n"));
    assert_eq!(desk.json("survey --merge a both"), whole);

    let plot = "survey --merge both -x path_px -y solid_share --out range";
    assert!(desk.run(plot).ends(0, &[]).out.contains("seeds 1..3"));
    let svg = desk.text("range/range.svg");
    let counts = svg
        .split("<title>")
        .skip(1)
        .map(|bin| bin[..1].parse::<u64>().unwrap());
    assert_eq!(whole["passed"], counts.sum::<u64>());
    desk.refuses(plot, &["--force"]);
    // The results are kept, though the plot cannot be drawn.
    let misspelt = desk.run("survey --merge both -x path --json");
    assert_eq!(misspelt.ends(2, &["`path`", "path_px"]).json(), whole);

    let mut reordered = whole.clone();
    let metrics = reordered["runs"][0]["levels"][0].as_object_mut().unwrap();
    *metrics = metrics.clone().into_iter().rev().collect();
    desk.write("reordered", reordered.to_string());
    assert_eq!(
        desk.json("survey --merge reordered").to_string(),
        whole.to_string()
    );

    let mut other = a.clone();
    other["runs"][0]["failure"] = "changed".into();
    desk.write("other", other.to_string())
        .refuses("survey --merge a other", &["other: ", "seed 3"]);
}

#[test]
fn seeds_that_fail_are_counted_and_other_settings_do_not_merge() {
    let desk = Desk::new();
    let [a, b] =
        [1, 2].map(|work| desk.json(&survey(&format!("--seeds 5..6 --set max_work={work}"))));
    assert_eq!([&a["seeds"], &a["passed"]], [2, 0]);
    desk.write("a", a.to_string())
        .write("b", b.to_string())
        .write("empty", "");
    assert!(
        desk.run("survey --merge a")
            .ends(0, &[])
            .out
            .contains("Failed on 5..6")
    );
    desk.refuses("survey --merge a b", &["b: ", "max_work=2", "max_work=1"]);
    desk.refuses("survey --merge a empty", &["empty: it is empty"]);
    for (seeds, cause) in [
        ("9..1", "after the last"),
        ("1-9", "such as"),
        ("0..99999999999", "up to"),
    ] {
        desk.refuses(&survey(&format!("--seeds {seeds}")), &[cause]);
    }
}
