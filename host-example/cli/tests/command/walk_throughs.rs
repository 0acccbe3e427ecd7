//! The manual's walk-throughs, run as they are written.

use std::fs;
use std::path::Path;

use crate::desk::Desk;

fn follow(page: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (desk, tour) = (Desk::new(), root.join("host-example/tour"));
    fs::create_dir(desk.path("levels")).unwrap();
    for name in [
        "hero.toml",
        "levels/cave.txt",
        "levels/ledges.txt",
        "levels/steps.txt",
    ] {
        desk.write(name, fs::read(tour.join(name)).unwrap());
    }
    let page = fs::read_to_string(root.join(format!("docs/{page}.md"))).unwrap();
    let blocks = |language: &str| {
        Vec::from_iter(
            page.split(language)
                .skip(1)
                .filter_map(|it| it.split("```").next()),
        )
    };
    assert!(
        blocks("```toml\n")
            .iter()
            .all(|it| desk.text("hero.toml").contains(it))
    );
    let lines = Vec::from_iter(blocks("```sh\n").into_iter().flat_map(str::lines));
    assert!(!lines.is_empty());
    for line in lines {
        let (command, remark) = line.split_once(" # ").unwrap_or((line, ""));
        let status = remark.starts_with("status 1").into();
        desk.run(command.strip_prefix("ludogen ").unwrap())
            .ends(status, &[]);
    }
}

#[test]
fn checking() {
    follow("start-checking");
}

#[test]
fn generating() {
    follow("start-generating");
}

#[test]
fn linking() {
    follow("start-linking");
}
