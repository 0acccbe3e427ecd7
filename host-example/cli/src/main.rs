//! `ludogen`, the reference host. It holds no design logic: it turns flags and files into jobs,
//! and packs into text, JSON, pictures, a page, a window and editors' files.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod args;
mod asked;
mod commands;
mod console;
mod ends;
mod export;
mod failure;
mod figure;
mod files;
mod game_file;
mod given;
mod grid;
mod import;
mod inputs;
mod json;
mod level_file;
mod marks;
mod original;
mod out_dir;
mod page;
mod parts;
#[cfg(feature = "window")]
mod play;
mod plugins;
mod progress;
mod recording;
mod replay;
mod report;
mod runner;
mod settings;
mod sketch;
mod source;
mod study;
mod summary;
mod survey;
mod theme;
mod world;

use std::process::ExitCode;

use clap::Parser;
use ludogen_picture as picture;

fn main() -> ExitCode {
    match commands::run(args::Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::note(format_args!("ludogen: {failure}"));
            failure.exit_code()
        }
    }
}
