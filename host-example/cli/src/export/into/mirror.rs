//! A map's copy comes with the tilesets, pictures and other files that it names. They keep their
//! places beside one another, so no path in any of them changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use crate::failure::{Failure, InFile, Result};
use crate::files;
use crate::import::xml::Element;
use crate::import::{self, Disk};

/// The keys under which an LDtk project, and a Tiled world, name files.
const PATH_KEYS: [&str; 4] = ["relPath", "externalRelPath", "bgRelPath", "fileName"];

/// From the root, and with no `..`.
fn plain(path: &Path) -> Result<PathBuf> {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).in_file(path)?.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    Ok(plain)
}

fn named_in_json(value: &Value, names: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        names.extend(
            inner
                .as_str()
                .filter(|_| PATH_KEYS.contains(&key.as_str()))
                .map(String::from),
        );
        named_in_json(inner, names);
    }
    (value.as_array().into_iter().flatten()).for_each(|item| named_in_json(item, names));
}

fn named_in_tree(element: &Element, names: &mut Vec<String>) {
    names.extend(
        ["source", "template"]
            .iter()
            .filter_map(|key| element.get(key))
            .map(String::from),
    );
    (element.children.iter()).for_each(|child| named_in_tree(child, names));
}

/// The files that one names, as it names them.
fn named(path: &Path, disk: &Disk) -> Vec<String> {
    let (mut names, kind) = (Vec::new(), import::extension(path));
    let can_name =
        import::is_level_name(path) || ["tsx", "tsj", "tx", "tj"].contains(&kind.as_str());
    if let Some(document) = can_name.then(|| disk.read(path).ok()).flatten() {
        if kind == "world" || import::ldtk::is_project(&document.text) {
            named_in_json(
                &serde_json::from_str(&document.text).unwrap_or_default(),
                &mut names,
            );
        } else if let Ok(tree) = import::tiled::tree(&document.text) {
            named_in_tree(&tree, &mut names);
        }
    }
    names.retain(|name| Path::new(name).is_relative());
    names
}

pub(super) struct Sources {
    /// The map's comes first.
    paths: Vec<PathBuf>,
    /// The deepest folder that has them all.
    root: PathBuf,
}

impl Sources {
    pub fn of(map: &Path, disk: &Disk) -> Result<Self> {
        let mut paths = vec![plain(map)?];
        let (mut seen, mut root, mut done) = (
            BTreeSet::from([plain(map)?]),
            paths[0].with_file_name(""),
            0,
        );
        while let Some(path) = paths.get(done).cloned() {
            for name in named(&path, disk) {
                let other = plain(&path.with_file_name("").join(name))?;
                if other.is_file() && seen.insert(other.clone()) {
                    paths.push(other);
                }
            }
            while !path.starts_with(&root) && root.pop() {}
            done += 1;
        }
        Ok(Self { paths, root })
    }

    /// Each file, as `edited` has it if it does, by its path in `out`.
    pub fn copy(
        &self,
        edited: &BTreeMap<PathBuf, String>,
        (out, folder): (&Path, &Path),
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let edited = edited.iter().map(|(path, text)| Ok((plain(path)?, text)));
        let edited = edited.collect::<Result<BTreeMap<_, _>>>()?;
        if let Some(path) = edited.keys().find(|path| !self.paths.contains(path)) {
            let message = "it is named by an absolute path, so a copy of it would not be used";
            return Err(Failure::refused(message)).in_file(path);
        }
        let originals = BTreeSet::from_iter(
            self.paths
                .iter()
                .filter_map(|path| path.canonicalize().ok()),
        );
        let copy = |path: &PathBuf| {
            let name = folder.join(path.strip_prefix(&self.root).unwrap_or(path));
            if out
                .join(&name)
                .canonicalize()
                .is_ok_and(|it| originals.contains(&it))
            {
                let message =
                    "this is your own file, which is never written over; choose another --out";
                return Err(Failure::refused(message)).in_file(&out.join(name));
            }
            match edited.get(path) {
                Some(text) => Ok((name, text.as_bytes().to_vec())),
                None => Ok((name, files::read_stored(path)?)),
            }
        };
        self.paths.iter().map(copy).collect()
    }
}
