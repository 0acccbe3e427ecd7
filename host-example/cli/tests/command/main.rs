//! The built `ludogen`, run as a user runs it.

mod canned;
mod checking;
mod commentary;
mod desk;
mod exporting;
#[cfg(unix)]
mod frozen;
mod gallery;
mod game_files;
mod generating;
mod importing;
mod level_files;
mod levels;
mod like;
mod maps;
#[cfg(target_os = "linux")]
mod mishaps;
mod packs;
#[cfg(unix)]
mod plugins;
mod real_levels;
mod reference;
mod repairing;
mod settings;
mod study;
mod survey;
mod themes;
mod verifying;
mod walk_throughs;
mod window;
mod worlds;
mod writing_back;
