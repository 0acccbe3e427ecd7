//! Building and running C programs and plugins.
//!
//! This crate depends on the native libraries, so Cargo has put them beside the running test, and
//! nothing here runs Cargo again. `CC` picks the compiler, and `CFLAGS` adds to its flags.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

/// The root of the repository.
pub fn root() -> &'static Path {
    // Cargo sets it at run time too, and `.ci/api/breaks` points it at a copy.
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let tests = std::env::var_os("CARGO_MANIFEST_DIR");
        PathBuf::from(tests.unwrap_or(env!("CARGO_MANIFEST_DIR").into())).join("..")
    });
    &ROOT
}

/// Where Cargo put the running test and the libraries that it depends on.
fn built() -> PathBuf {
    let test = std::env::current_exe().expect("the test has a path");
    test.with_file_name("")
}

/// The shared library of a crate that this one depends on, by its `[lib]` name.
pub fn shared_library(name: &str) -> PathBuf {
    built().join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

/// Runs a command, and gives its standard output. Panics with all that it said if it fails.
pub fn output(command: &mut Command) -> String {
    let done = command.output().expect("the command starts");
    let [out, errors] = [&done.stdout, &done.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(
        done.status.success(),
        "{command:?}: {}\n{out}{errors}",
        done.status
    );
    out.into_owned()
}

/// It must take GCC's options. MinGW's links with a DLL of either of Rust's Windows toolchains.
const USUAL_CC: &str = if cfg!(windows) { "gcc" } else { "cc" };

/// Compiles C99 with warnings as errors. `inputs` are flags, and sources from the root.
fn compile(file: &str, inputs: &[&str], linking: &[&OsStr]) -> PathBuf {
    let folder = built().with_file_name("native");
    std::fs::create_dir_all(&folder).expect("the build folder is writable");
    let variable = |name| std::env::var(name).ok();
    let mut cc = Command::new(variable("CC").unwrap_or(USUAL_CC.into()));
    cc.current_dir(root())
        .args("-std=c99 -Wall -Wextra -Wpedantic -Werror -ffp-contract=off -Iinclude".split(' '))
        .args(variable("CFLAGS").unwrap_or_default().split_whitespace())
        .args(inputs)
        .args(linking);
    // Another process may be loading the file, so it is replaced whole.
    let draft = folder.join(format!("{}-{file}", std::process::id()));
    output(cc.arg("-o").arg(&draft));
    std::fs::rename(draft, folder.join(file)).expect("the build folder is writable");
    folder.join(file)
}

/// Builds a program against the shared library. No two tests may use one `name`.
pub fn program(name: &str, inputs: &[&str]) -> Command {
    let library = shared_library("ludogen");
    let linking = [library.as_ref(), "-pthread".as_ref(), "-lm".as_ref()];
    Command::new(compile(&format!("{name}{EXE_SUFFIX}"), inputs, &linking))
}

/// Builds a shared library, such as a plugin. No two tests may use one `name`.
pub fn library(name: &str, inputs: &[&str]) -> PathBuf {
    let linking = ["-shared".as_ref(), "-fPIC".as_ref()];
    compile(&format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"), inputs, &linking)
}

/// A registry of all that is built in, and the plugins in these files.
pub fn with_plugins(paths: &[PathBuf]) -> ludogen_core::job::Registry<'static> {
    let mut registry = ludogen_core::catalog::registry();
    for path in paths {
        ludogen_ffi::plugins::load(path, &mut registry).expect("the plugin loads");
    }
    registry
}

/// The plugin of a game in `tests/games`, optimised, with these macros defined. It is built once in
/// each process, so any number of tests may ask for it.
pub fn studio_plugin(game: &str, defines: &[&str]) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let name = [&["studio", game], defines].concat().join("-");
    let build = |name: &String| {
        let source = format!("tests/games/{game}.c");
        let mut inputs = vec!["-O2", &source];
        inputs.extend(defines.iter().flat_map(|define| ["-D", define]));
        library(name, &inputs)
    };
    let mut built = BUILT.lock().expect("every game so far has compiled");
    built.entry(name).or_insert_with_key(build).clone()
}

/// A registry of all that is built in, and the [`studio_plugin`] whose game is `studio.GAME`.
pub fn with_studio_game(game: &str, defines: &[&str]) -> ludogen_core::job::Registry<'static> {
    with_plugins(&[studio_plugin(game, defines)])
}

/// The rows of the room `tests/games/NAME.txt`.
pub fn studio_room(name: &str) -> String {
    let path = root().join(format!("tests/games/{name}.txt"));
    std::fs::read_to_string(path).expect("the room is there")
}
