//! `check`: the assessment of each level that the user drew.

mod watch;
mod words;
mod world;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use ludogen_core::ground::{Design, Grid, Parts, PartsBuf};
use ludogen_core::job::{Order, Pack, Request};
use ludogen_core::play::{Game, GameInfo, Tiles};
use serde_json::{Value, json};

use super::CommandContext;
use crate::args::CheckArgs;
use crate::failure::{Failure, Result};
use crate::level_file::{Editor, LevelFile};
use crate::out_dir::{PAGE, PictureTarget};
use crate::report::BOLD;
use crate::settings::Settings;
use crate::{
    asked, console, figure, files, given, json, marks, page, parts, replay, runner, summary,
};

const RECIPE: &str = "check";

/// All that a level's findings depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CheckInput {
    is_world: bool,
    name: String,
    settings: String,
    seed: u64,
    parts: Vec<u8>,
}

/// A level's findings, in each form that they are shown in.
struct CheckReport {
    entry: Value,
    text: String,
    fault: Option<String>,
    /// With `--out`: its picture, and its section of the page.
    png: Option<Vec<u8>>,
    section: String,
}

/// Reads every level first, so that bad input is refused before any work is done.
fn read(host: &CommandContext, args: &CheckArgs, editor: &Editor) -> Result<Vec<CheckInput>> {
    let (registry, mut cases) = (&host.registry, Vec::new());
    for path in &args.files {
        let files = LevelFile::all(path, editor)?;
        if let Some(case) = world::case(host, args, (path, editor), &files)? {
            cases.push(case);
            continue;
        }
        for file in files {
            let settings = Settings::read(registry, &args.parameters, (Some(&file), editor))?;
            let settings = settings.with_mechanic(args.mechanic.as_deref())?;
            let lines = settings.checked(registry, RECIPE)?;
            let game = given::game(registry, RECIPE, &lines)?;
            let is_plain = registry.params(RECIPE, &lines)?.text("mechanic").is_empty();
            if let Some(own) = file.mechanic().filter(|_| is_plain) {
                let (place, own) = (&file.place, console::quoted(own));
                console::note(format_args!(
                    "{place}: to check it with its mechanic, add --mechanic {own}"
                ));
            }
            cases.push(CheckInput {
                is_world: false,
                parts: file.parts(game.info(), Tiles::Whole, ("", "rows"))?,
                name: file.place,
                settings: lines,
                seed: settings.seed.unwrap_or(0),
            });
        }
    }
    Ok(cases)
}

/// A level's entry in the document. What a level with no win lacks is empty or null.
fn entry(name: &str, pack: &Pack<'_>) -> Value {
    let mut entry = json!({
        "name": name, "rows": null, "verdict": null, "inputs": null,
        "reach": null, "traps": null, "needs": null, "unused": null, "tightest": null,
        "difficulty": null, "without": [],
    });
    asked::add_to(&mut entry, pack);
    let found = json::object(pack.parts());
    for (key, value) in found.as_object().into_iter().flatten() {
        entry[key] = value.clone();
    }
    for key in ["needs", "unneeded"] {
        let names = pack.parts().text(key).unwrap_or_default();
        entry[key] = names.split_terminator(',').collect();
    }
    entry
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The column and row of a `{x, y}`.
fn place(tile: &Value) -> Option<(i32, i32)> {
    Some((tile["x"].as_i64()? as i32, tile["y"].as_i64()? as i32))
}

fn places(list: &Value) -> impl Iterator<Item = (i32, i32)> {
    items(list).iter().filter_map(place)
}

/// What one level's findings are shown from.
struct ShownFindings<'a> {
    entry: &'a Value,
    game: &'a GameInfo,
    rows: Grid<'a>,
    reach: Grid<'a>,
}

impl ShownFindings<'_> {
    /// Why it would stop a studio's build, if it would.
    fn fault(&self) -> Option<&'static str> {
        let has_any = |key: &str| !items(&self.entry[key]).is_empty();
        match self.entry["verdict"] == "solvable" {
            false => Some("no win was found"),
            true if has_any("traps") => Some("it has a soft lock"),
            true => has_any("unneeded").then_some("it does not need all of `requires`"),
        }
    }
}

/// The level of a pack of `check`, as a stage with the findings among its parts.
pub(super) fn stage(game: &dyn Game, mechanic: &str, pack: &Pack<'_>) -> Result<Vec<u8>> {
    let room = 3 * PartsBuf::OVERHEAD + game.rules().len() + mechanic.len();
    let head = parts::stored(room, |out| {
        game.write_name(out)?;
        out.text("mechanic", mechanic)
    })?;
    Ok([&head, pack.given().bytes(), pack.parts().bytes()].concat())
}

fn assess(host: &CommandContext, case: &CheckInput, is_drawn: bool) -> Result<CheckReport> {
    let (registry, library) = (&host.registry, host.registry.library());
    let request = Request::new(RECIPE, case.seed, &case.settings);
    let stored = runner::pack(
        registry,
        Order::Make(request.given(Parts::read(&case.parts)?)),
    )?;
    let (pack, game) = (
        Pack::read(&stored)?,
        given::game(registry, RECIPE, &case.settings)?,
    );
    let entry = entry(&case.name, &pack);
    let findings = ShownFindings {
        entry: &entry,
        game: game.info(),
        rows: Design::from(pack.given()).grid("rows")?,
        reach: Design::from(pack.parts()).grid("reach")?,
    };
    let stage = stage(
        game,
        registry.params(RECIPE, &case.settings)?.text("mechanic"),
        &pack,
    )?;
    let level = summary::ShownLevel::of(Parts::read(&stage)?, 1);
    if let Some(note) = replay::edge_note(library, level.parts) {
        console::note(format_args!("{}: {note}", case.name));
    }
    let (sentences, verdict) = (words::sentences(&findings), level.entry.text("verdict"));
    let mut lines = vec![format!(
        "{}: {BOLD}{verdict}{BOLD:#}",
        console::inert(&case.name)
    )];
    lines.extend(
        sentences
            .iter()
            .map(|line| format!("  {}", console::inert(line))),
    );
    let figure = (!host.flags.json).then(|| figure::of(library, level.parts));
    lines.extend(
        (figure.flatten().into_iter())
            .flat_map(|it| marks::sketched(it, level.parts, Some(game.info()))),
    );
    let (fault, painter) = (
        findings.fault(),
        is_drawn.then(|| figure::painter(library, &level)).flatten(),
    );
    let heading = format!("{}: {}", case.name, fault.unwrap_or("it passes"));
    Ok(CheckReport {
        text: lines.join("\n") + "\n\n",
        fault: fault.map(String::from),
        png: painter.as_ref().map(|painter| painter.png()).transpose()?,
        section: page::remarks(library, (&level, painter.as_ref()), (&heading, &sentences))?,
        entry,
    })
}

/// Checks the levels once, or round after round.
struct Checker<'a> {
    host: &'a CommandContext,
    args: &'a CheckArgs,
    /// The last round's reports, which a level that has not changed keeps.
    known: HashMap<CheckInput, Rc<CheckReport>>,
    /// How many pictures are known to be ours to write.
    claimed: usize,
}

fn picture_name(index: usize) -> String {
    format!("check-{:02}.png", index + 1)
}

impl Checker<'_> {
    fn reports(&mut self, editor: &Editor) -> Result<Vec<(String, Rc<CheckReport>)>> {
        let (host, args) = (self.host, self.args);
        let (cases, mut reports) = (read(host, args, editor)?, HashMap::new());
        for index in (self.claimed..cases.len()).filter(|_| args.out.is_some()) {
            PictureTarget::claim(self.dir(), &picture_name(index), args.force)?;
            self.claimed = index + 1;
        }
        for (index, case) in cases.iter().enumerate() {
            let report = match self.known.get(case) {
                Some(report) => report.clone(),
                None => {
                    let assess = if case.is_world { world::assess } else { assess };
                    let report = assess(host, case, args.out.is_some());
                    let report = report.map_err(|failure| failure.within(&case.name))?;
                    console::print(if host.flags.json { "" } else { &report.text })?;
                    Rc::new(report)
                }
            };
            if let Some(png) = &report.png {
                files::replace(&self.dir().join(picture_name(index)), png)?;
            }
            reports.insert(case.clone(), report);
        }
        self.known = reports;
        Ok((cases
            .iter()
            .map(|case| (case.name.clone(), self.known[case].clone())))
        .collect())
    }

    fn dir(&self) -> &Path {
        self.args.out.as_deref().unwrap_or(Path::new(""))
    }

    /// Gives what the page is to say of each level, and how the command would end.
    fn round(&mut self, editor: &Editor) -> Result<(String, Result<()>)> {
        let reports = self.reports(editor)?;
        if self.host.flags.json {
            let entries = reports.iter().map(|(_, report)| &report.entry);
            console::print_json(&json!({"levels": Vec::from_iter(entries)}))?;
        }
        let faults = (reports.iter())
            .filter_map(|(name, report)| Some(format!("  {name}: {}", report.fault.as_ref()?)));
        let faults = Vec::from_iter(faults);
        let ending = match (faults.len(), reports.len()) {
            (0, _) => Ok(()),
            (failed, all) => Err(Failure::unmet(format_args!(
                "levels that fail the check: {failed} of {all}"
            ))
            .and(faults.join("\n"))),
        };
        Ok((
            reports
                .iter()
                .map(|(_, report)| report.section.as_str())
                .collect(),
            ending,
        ))
    }

    fn write_page(
        &self,
        (sections, ending): &(String, Result<()>),
        stamp: Option<u64>,
    ) -> Result<()> {
        let html = page::findings(&outcome(ending), sections, stamp);
        match self.args.out {
            Some(_) => files::replace(&self.dir().join(PAGE), html.as_bytes()),
            None => Ok(()),
        }
    }
}

fn outcome(ending: &Result<()>) -> String {
    match ending {
        Ok(()) => "Every level passes.".into(),
        Err(failure) => failure.to_string(),
    }
}

pub(super) fn run(host: &CommandContext, args: &CheckArgs) -> Result<()> {
    let page = (args.out.as_ref()).map(|dir| PictureTarget::claim(dir, PAGE, args.force));
    let page = page
        .transpose()?
        .map(|page| format!("Open {}", page.0.display()));
    let mut checker = Checker {
        host,
        args,
        known: HashMap::new(),
        claimed: 0,
    };
    if args.watch {
        page.iter().for_each(console::note);
        return watch::run(checker);
    }
    let round = checker.round(&args.editor)?;
    checker.write_page(&round, None)?;
    page.iter().for_each(console::note);
    round.1
}
