//! Scripts and files from each release still work with the command. See `tests/frozen/README.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::desk::Desk;

/// These may be corrected or reworded, so only their types are promised.
const PROSE: [&str; 1] = ["commentary"];

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen");
    let entries = fs::read_dir(folder).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let releases: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    assert!(releases.iter().any(|release| release.ends_with("0.1")));
    releases
}

/// A copy of a release's `command` folder, with the release itself as `stored`.
fn desk_of(release: &Path) -> Desk {
    let desk = Desk::new();
    for entry in fs::read_dir(release.join("command")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), desk.path("").join(entry.file_name())).unwrap();
    }
    std::os::unix::fs::symlink(release, desk.path("stored")).unwrap();
    desk
}

/// Each path in a document, with its type. With `values`, each value too.
fn facts(value: &Value, path: &str, values: bool, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    found.insert(format!("{path}: {kind}"));
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let index = if values { &index.to_string() } else { "" };
                facts(item, &format!("{path}[{index}]"), values, found);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                let values = values && !PROSE.contains(&key.as_str());
                facts(member, &format!("{path}.{key}"), values, found);
            }
        }
        _ if values => _ = found.insert(format!("{path} = {value}")),
        _ => {}
    }
}

#[test]
fn every_released_flag_is_still_taken() {
    let desk = Desk::new();
    for release in releases() {
        let flags = fs::read_to_string(release.join("command/flags.txt")).unwrap();
        assert!(flags.lines().count() > 120);
        for line in flags.lines() {
            let (flag, placeholder) = line.split_once(" <").unwrap_or((line, ""));
            let values: &[&str] = match placeholder {
                "" => &[""],
                "A..B>" => &["=1..2"],
                "X,Y>" => &["=1,2"],
                "X,Y|SIDE>" => &["=1,2", "=right", "=left", "=top", "=bottom"],
                "X,Y..X,Y>" => &["=1,2..3,4"],
                "KEY=VALUE>" => &["=levels=1"],
                "FORMAT>" => &[
                    "=text", "=json", "=png", "=tiled", "=ldtk", "=gltf", "=code",
                ],
                _ => &["=1"],
            };
            // The parser refuses a wrong flag or value before it comes to --help.
            for value in values {
                let ran = desk.run(&format!("{flag}{value} --help"));
                assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
            }
        }
    }
    desk.refuses("show --absent --help", &["--absent"]);
    desk.refuses("show --force=1 --help", &["--force"]);
    desk.refuses("show --out --help", &["--out"]);
    desk.refuses("export --format=absent --help", &["absent"]);
}

#[test]
fn every_released_command_line_still_prints_its_keys() {
    let mut lost = Vec::new();
    for release in releases() {
        let desk = desk_of(&release);
        let mut cc = Command::new(std::env::var("CC").unwrap_or("cc".into()));
        cc.args("-shared -fPIC stored/plugin.c -o plugin.so".split(' '));
        assert!(cc.current_dir(desk.path("")).status().unwrap().success());
        let (lines, printed) = (desk.text("lines.txt"), desk.text("printed.jsonl"));
        let lines: Vec<_> = lines.lines().filter(|it| !it.starts_with('#')).collect();
        assert!(lines.len() > 30 && lines.len() == printed.lines().count());
        for (line, then) in lines.into_iter().zip(printed.lines()) {
            let then = serde_json::from_str(then).unwrap();
            let now = desk.json(line.trim_start_matches("= "));
            let [then, now] = [then, now].map(|document| {
                let mut found = BTreeSet::new();
                facts(&document, "", line.starts_with('='), &mut found);
                found
            });
            lost.extend(then.difference(&now).map(|it| format!("{line}: {it}")));
        }
    }
    assert!(lost.is_empty(), "no longer printed:\n{}", lost.join("\n"));
}

#[test]
fn a_stored_theme_memory_is_obeyed_and_added_to() {
    for release in releases() {
        let desk = desk_of(&release);
        let memory = || serde_json::from_slice::<Value>(&desk.read("memory.json")).unwrap();
        let then = memory();
        let run = desk
            .json("generate maze --seed 1 --set preset=small --feed feed.xml --memory memory.json");
        let (now, headline) = (memory(), &run["theme"]["story"]["headline"]);

        let mut told = then["headlines"].as_array().unwrap().clone();
        assert!(told.len() == 2 && !told.contains(headline));
        told.push(headline.clone());
        assert_eq!(now["headlines"], Value::Array(told));
        let [old_tags, tags] = [&then, &now].map(|it| it["tags"].as_array().unwrap());
        assert!(old_tags.len() == 2 && old_tags.iter().all(|tag| tags.contains(tag)));
        let people = then["people"].as_object().unwrap();
        assert!(!people.is_empty());
        for (name, opinion) in people {
            assert_eq!(now["people"][name], *opinion);
        }
    }
}

#[test]
fn a_run_that_ctrl_c_stopped_resumes_to_a_pack_that_verifies() {
    for release in releases() {
        let desk = desk_of(&release);
        let run = desk.json("resume stopped.checkpoint --out resumed");
        assert_eq!(run["levels"].as_array().unwrap().len(), 4);
        assert_eq!(run["theme"]["phrase"], "bees");
        desk.run("verify resumed").ends(0, &[]);
    }
}
