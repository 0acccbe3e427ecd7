//! `check-plugin`: the checker runs in a child process, so that a crash or a hang is a finding.
//!
//! The child prints a line for each check, a [`GameCost`] for each game, and then a [`PluginVerdict`].
//! With no verdict, the plugin ended the process, whatever its exit status says.

mod cost;
mod sample;

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use ludogen_core::job::Registry;
use ludogen_ffi::plugins::{add, check, open};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wait_timeout::ChildExt;

use self::cost::GameCost;
use crate::args::{CheckPlugin, Global};
use crate::failure::{Failure, InFile, Result};
use crate::{console, plugins};

/// A plugin that hangs may print all the while. No more than this many bytes are read.
const MAX_OUTPUT: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
enum PluginVerdict {
    Passed,
    Failed(String),
    /// The file is not a plugin at all.
    Refused(String),
}

pub(super) fn run(flags: &Global, args: &CheckPlugin) -> Result<()> {
    if args.child {
        let verdict =
            examine(flags, args).unwrap_or_else(|why| PluginVerdict::Refused(why.to_string()));
        return console::print(&format!("\n{}\n", json!(verdict)));
    }
    let (checks, games, verdict) = supervise(flags, args)?;
    let fault = match verdict {
        PluginVerdict::Passed => None,
        PluginVerdict::Failed(fault) => Some(fault),
        PluginVerdict::Refused(why) => return Err(Failure::refused(why)),
    };
    if flags.json {
        let passed = fault.is_none();
        console::print_json(
            &json!({"passed": passed, "checks": checks, "games": games, "fault": fault}),
        )?;
    } else {
        let lines = checks
            .into_iter()
            .chain(games.iter().map(GameCost::to_string));
        let lines = lines.map(|line| console::inert(&line) + "\n");
        console::print(&lines.collect::<String>())?;
    }
    fault.map_or(Ok(()), |fault| {
        Err(Failure::unmet(fault)).in_file(&args.file)
    })
}

fn examine(flags: &Global, args: &CheckPlugin) -> Result<PluginVerdict> {
    let base = plugins::without_theme(&flags.plugin)?;
    let mut say = |line: &str| drop(console::print(&format!("{line}\n")));
    let (plugin, mut own) = (open(&args.file)?, Registry::new());
    if let Err(fault) = check(plugin, &base, &mut say).and_then(|()| add(plugin, &mut own)) {
        return Ok(PluginVerdict::Failed(fault.to_string()));
    }
    for game in own.library().games {
        say(&format!("\n{}", json!(GameCost::measure(*game))));
    }
    Ok(PluginVerdict::Passed)
}

fn supervise(
    flags: &Global,
    args: &CheckPlugin,
) -> Result<(Vec<String>, Vec<GameCost>, PluginVerdict)> {
    // A file, where a pipe would fill up and stall the child.
    let mut output = tempfile::tempfile()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["check-plugin", "--child"]);
    for path in &flags.plugin {
        command.arg("--plugin").arg(path);
    }
    command.arg("--").arg(&args.file);
    let mut child = command
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .spawn()?;
    let status = child.wait_timeout(Duration::from_secs(args.seconds.into()))?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }

    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    let (mut checks, mut games, mut verdict) = (Vec::new(), Vec::new(), None);
    for line in String::from_utf8_lossy(&bytes).lines() {
        if let Ok(said) = serde_json::from_str(line) {
            verdict = Some(said);
        } else if let Ok(cost) = serde_json::from_str(line) {
            games.push(cost);
        } else if !line.is_empty() {
            checks.push(line.to_owned());
        }
    }
    let verdict = match (status, verdict) {
        (Some(status), Some(verdict)) if status.success() => verdict,
        (Some(status), _) => {
            PluginVerdict::Failed(format!("it crashed or ended the process ({status})"))
        }
        (None, _) => PluginVerdict::Failed(format!(
            "it hung, or is slow: the checks were stopped after {} s; --seconds allows longer",
            args.seconds
        )),
    };
    Ok((checks, games, verdict))
}
