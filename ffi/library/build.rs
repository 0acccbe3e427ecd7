//! What the shared library needs of some platforms' linkers.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key: &str, value: &str| var(key).is_ok_and(|it| it == value);
    if is("CARGO_CFG_TARGET_ENV", "msvc") {
        // The command's symbols are in a ludogen.pdb too, and both may be linked at once.
        let folder = var("OUT_DIR").expect("Cargo sets it");
        println!("cargo::rustc-cdylib-link-arg=/PDB:{folder}/ludogen-library.pdb");
    } else if is("CARGO_CFG_TARGET_OS", "android") {
        // Google Play asks for pages of 16 KiB.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,max-page-size=16384");
    } else if is("CARGO_CFG_TARGET_OS", "macos") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libludogen.dylib");
    }
}
