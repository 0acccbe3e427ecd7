//! What users built and stored with each release still works. `tests/frozen` has a folder for each.
//!
//! `FREEZE=0.2 cargo test -p ludogen-tests --test frozen -- --ignored` fills a new release's folder
//! with today's headers, packs and checkpoints.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use ludogen_core::ground::{Arena, Budget};
use ludogen_core::job::{Checkpoint, Order, Pack, Player, stages};
use ludogen_core::play::{Inputs, Status};
use ludogen_tests::hostile::attempt;
use ludogen_tests::jobs::verify;
use ludogen_tests::native::{library, output, program, root, shared_library};
use ludogen_tests::samples::{self, REGISTRY, SAMPLES};

const HEADERS: [&str; 2] = ["ludogen.h", "ludogen_plugin.h"];

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn releases() -> Vec<PathBuf> {
    entries(&root().join("tests/frozen"))
}

fn stored(extension: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = releases().into_iter().flat_map(|release| entries(&release));
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == extension));
    paths
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

#[test]
#[ignore = "it writes a new release's files"]
fn freeze() {
    let folder = root()
        .join("tests/frozen")
        .join(std::env::var("FREEZE").unwrap());
    fs::create_dir_all(&folder).unwrap();
    for header in HEADERS {
        fs::copy(root().join("include").join(header), folder.join(header)).unwrap();
    }
    for sample in SAMPLES.iter() {
        let path = folder.join(sample.recipe);
        fs::write(path.with_extension("ludo"), &sample.pack).unwrap();
        fs::write(path.with_extension("checkpoint"), &sample.checkpoints[1]).unwrap();
    }
}

#[test]
fn every_stored_pack_verifies_and_its_proofs_win() {
    let (mut recipes, mut proofs) = (Vec::new(), 0);
    for (path, bytes) in stored("ludo") {
        assert_eq!(verify(&REGISTRY, &bytes), Ok(()), "{path:?}");
        let pack = Pack::read(&bytes).unwrap();
        recipes.push(pack.recipe().to_owned());
        for stage in stages(pack.parts()) {
            let mut block = vec![0; Player::bytes_needed(REGISTRY.library(), stage).unwrap() / 8];
            let mut player = Player::new(REGISTRY.library(), stage, &mut block).unwrap();
            let mut words = vec![0; 4097];
            let mut inputs = Inputs::layout(&mut Arena::new(&mut words), 4096);
            inputs
                .read(&stage.get("inputs").unwrap(), player.game())
                .unwrap();
            let proof = inputs.get().iter().copied();
            let ending =
                player.drive(|runner| runner.play(proof, &mut Budget::unlimited(), |_, _| {}));
            assert_eq!(ending.status, Status::Won, "{path:?}");
            proofs += 1;
        }
    }
    assert!(proofs >= 5);
    for recipe in samples::recipes() {
        assert!(
            recipes.iter().any(|it| it == recipe),
            "no pack of `{recipe}` is frozen"
        );
    }
}

#[test]
fn every_stored_checkpoint_resumes_and_under_the_same_revisions_gives_the_stored_pack() {
    for (path, bytes) in stored("checkpoint") {
        let made = attempt(&Order::Resume(Checkpoint::read(&bytes).unwrap()), 1 << 40);
        let (made, then) = (
            made.unwrap(),
            fs::read(path.with_extension("ludo")).unwrap(),
        );
        assert_eq!(verify(&REGISTRY, &made), Ok(()), "{path:?}");
        let [now, old] = [&made, &then].map(|pack| Pack::read(pack).unwrap());
        assert!(
            now.makers().ne(old.makers()) || made == then,
            "{path:?}: raise the revision"
        );
    }
}

#[test]
fn a_host_and_a_plugin_built_against_each_release_still_run() {
    for (index, release) in releases().iter().enumerate() {
        // A source finds the headers beside it before any others.
        let [host, plugin] = ["host.c", "plugin.c"].map(|name| release.join(name));
        let plugin = library(
            &format!("frozen_plugin_{index}"),
            &[plugin.to_str().unwrap()],
        );
        let mut host = program(&format!("frozen_host_{index}"), &[host.to_str().unwrap()]);
        assert_eq!(output(host.arg(plugin)), "7 posts\nsolvable\nwon\n");
    }
}

/// The headers' macros, types and functions, and under each struct's name its fields in order.
fn declared(folder: &Path) -> (Vec<String>, HashMap<String, Vec<String>>) {
    let text = HEADERS
        .map(|header| fs::read_to_string(folder.join(header)).unwrap())
        .concat();
    let text = text.replace("\\\n", " ");
    let lines = text
        .lines()
        .map(|line| line.split("//").next().unwrap().trim());
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut items: Vec<_> = lines
        .clone()
        .filter(|line| line.starts_with("#define"))
        .map(tidy)
        .collect();
    let code = lines.filter(|line| !line.starts_with('#') && !line.starts_with("extern \"C\""));
    let (mut structs, mut open) = (HashMap::<_, Vec<_>>::new(), None);
    for statement in code.collect::<Vec<_>>().join(" ").split(';').map(tidy) {
        match (statement.split_once('{'), &open) {
            (Some((name, first)), _) => {
                let name = name.trim_start_matches(['}', ' ']).to_owned();
                structs.insert(name.clone(), vec![tidy(first)]);
                open = Some(name);
            }
            _ if statement.starts_with('}') => open = None,
            (_, Some(name)) => structs.get_mut(name).unwrap().push(statement),
            _ => items.push(statement),
        }
    }
    (items, structs)
}

/// The name in a field's declaration, such as `float at[2]` or `void (*run)(void *user)`.
fn name_of(field: &str) -> &str {
    let head = field.split([')', '[']).next().unwrap();
    head.rsplit([' ', '*']).next().unwrap()
}

/// A program built before a field was added may have left anything in the padding.
#[test]
fn no_new_field_lies_in_an_earlier_releases_padding() {
    let (_, structs) = declared(&root().join("include"));
    let mut source = String::from("#include \"ludogen.h\"\nint main(void) { return 0; }\n");
    for (index, release) in releases().iter().enumerate() {
        for (head, fields) in declared(release).1 {
            let name = head.rsplit(' ').find(|word| !word.is_empty()).unwrap();
            let end = match structs[&head].get(fields.len()) {
                Some(field) => format!("offsetof({name}, {})", name_of(field)),
                None => format!("sizeof({name})"),
            };
            let fields = fields.join("; ");
            source += &format!(
                "struct Then{index}{name} {{ {fields}; }};\n\
                 typedef char Grew{index}{name}[{end} >= sizeof(struct Then{index}{name}) ? 1 : -1];\n"
            );
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("padding.c");
    fs::write(&path, source).unwrap();
    output(&mut program("padding", &[path.to_str().unwrap()]));
}

#[test]
fn the_headers_only_grow_and_the_library_exports_every_function() {
    let (items, structs) = declared(&root().join("include"));
    for release in releases() {
        let (old_items, old_structs) = declared(&release);
        assert!(old_items.len() > 100 && old_structs.len() > 30);
        for item in &old_items {
            assert!(items.contains(item), "{release:?} had `{item}`");
        }
        for (name, fields) in &old_structs {
            assert!(
                structs[name].starts_with(fields),
                "`{name}` may only grow at its end"
            );
        }
    }
    #[allow(unsafe_code)]
    // SAFETY: the library is ours, and no symbol of it is called.
    unsafe {
        let built = libloading::Library::new(shared_library("ludogen")).unwrap();
        let names = items
            .iter()
            .filter_map(|item| item.strip_prefix("LudoStatus ")?.split_once('('));
        assert!(names.clone().count() > 30);
        for (name, _) in names {
            assert!(
                built.get::<*const u8>(name).is_ok(),
                "{name} is not exported"
            );
        }
    }
}
