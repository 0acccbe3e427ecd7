//! What each command does.

mod check;
mod check_plugin;
mod editors;
mod fit;
mod gallery;
mod list;
mod make;
mod play;
mod replay;
mod solve;
mod survey;
mod verify;

use ludogen_core::job::Registry;

use crate::args::{Cli, Command, Global};
use crate::failure::Result;
use crate::{plugins, runner};

/// What a command has to work with.
struct CommandContext {
    registry: Registry<'static>,
    flags: Global,
}

impl CommandContext {
    fn start(flags: Global) -> Result<Self> {
        runner::start_workers(flags.threads)?;
        let registry = plugins::registry(&flags.plugin)?;
        Ok(Self { registry, flags })
    }
}

pub(crate) fn run(Cli { command, global }: Cli) -> Result<()> {
    match command {
        Command::Generate(args) => make::generate(&CommandContext::start(global)?, &args),
        Command::Gallery(args) => gallery::run(&CommandContext::start(global)?, &args),
        Command::Solve(args) => solve::run(&CommandContext::start(global)?, &args),
        Command::Check(args) => check::run(&CommandContext::start(global)?, &args),
        Command::Repair(args) => make::repair(&CommandContext::start(global)?, &args),
        Command::Mine(args) => make::mine(&CommandContext::start(global)?, &args),
        Command::Replay(args) => replay::run(&CommandContext::start(global)?, &args),
        Command::Fit(args) => fit::run(&CommandContext::start(global)?, &args),
        Command::Verify(args) => verify::run(&CommandContext::start(global)?, &args),
        Command::Show { source, out } => make::show(&CommandContext::start(global)?, &source, &out),
        Command::Resume { checkpoint, out } => {
            make::resume(&CommandContext::start(global)?, &checkpoint, &out)
        }
        Command::Play(args) => play::run(&CommandContext::start(global)?, &args),
        Command::Study(args) => play::study(&CommandContext::start(global)?, &args),
        Command::Survey(args) => survey::run(&CommandContext::start(global)?, &args),
        Command::Export(args) => editors::export(&CommandContext::start(global)?, &args),
        Command::Import(args) => editors::import(&CommandContext::start(global)?, &args),
        Command::List { name } => list::run(&CommandContext::start(global)?, name.as_deref()),
        // It loads no plugin into this process.
        Command::CheckPlugin(args) => check_plugin::run(&global, &args),
    }
}
