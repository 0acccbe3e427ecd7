//! The `.meta` file that Unity needs beside each file and folder of a package.

use std::path::Path;
use std::{fs, io};

/// FNV-1a of the asset's path, so that a scene keeps its scripts from one release to the next.
fn guid(asset: &str) -> u128 {
    let step = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    let basis = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    format!("{asset} in Ludogen").bytes().fold(basis, step)
}

fn meta(asset: &str, is_folder: bool) -> String {
    let importer = match asset.rsplit('.').next() {
        _ if is_folder => "folderAsset: yes\nDefaultImporter",
        _ if asset == "package.json" => "PackageManifestImporter",
        Some("cs") => "MonoImporter",
        Some("asmdef") => "AssemblyDefinitionImporter",
        Some("md") => "TextScriptImporter",
        _ => "DefaultImporter",
    };
    let guid = guid(asset);
    let version = if importer == "MonoImporter" {
        "  serializedVersion: 2\n"
    } else {
        ""
    };
    format!(
        "fileFormatVersion: 2\nguid: {guid:032x}\n{importer}:\n  externalObjects: {{}}\n{version}"
    )
}

/// The path and text of each `.meta` below a folder of the package; no text if its asset has gone.
pub fn metas(package: &Path, folder: &str) -> io::Result<Vec<(String, Option<String>)>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(package.join(folder))? {
        let (name, is_folder) = entry.map(|entry| (entry.file_name(), entry.path().is_dir()))?;
        let name = name.to_string_lossy();
        let asset = format!("{folder}{name}");
        // Unity hides names that start with a dot or end with a tilde, but copies samples out.
        let is_hidden = name.starts_with('.') || name.ends_with('~');
        match asset.strip_suffix(".meta") {
            Some(owner) if package.join(owner).exists() => {}
            Some(_) => all.push((asset.clone(), None)),
            None if is_hidden => {}
            None => all.push((format!("{asset}.meta"), Some(meta(&asset, is_folder)))),
        }
        if is_folder && (!is_hidden || name == "Samples~") {
            all.extend(metas(package, &format!("{asset}/"))?);
        }
    }
    Ok(all)
}
