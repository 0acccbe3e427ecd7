//! C programs and plugins that were built against each release's headers.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use ludogen_tests::native::{library, output, program, root, shared_library};

use crate::releases;

pub const HEADERS: [&str; 2] = ["ludogen.h", "ludogen_plugin.h"];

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
            let today = structs.get(name).map_or(&[][..], Vec::as_slice);
            assert!(
                today.starts_with(fields),
                "`{name}` may only grow at its end"
            );
            // A program cannot say which form it has of a struct with no size, or inside another.
            let short = name.split_whitespace().last().unwrap();
            let is_inside =
                |field: &String| field.split(' ').any(|it| it == short) && !field.contains('*');
            if fields[0] != "uint32_t size" || old_structs.values().flatten().any(is_inside) {
                assert_eq!(today, fields, "`{name}` may not grow");
            }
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
