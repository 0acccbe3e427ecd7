//! `solve`: the verdicts on one level.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Order, Pack, Request};
use ludogen_core::play::{Game, Tiles};

use super::CommandContext;
use crate::args::SolveArgs;
use crate::failure::{InFile, Result};
use crate::figure;
use crate::level_file::LevelFile;
use crate::report::BOLD;
use crate::settings::Settings;
use crate::summary::SummaryEntry;
use crate::{console, given, inputs, marks, parts, replay, runner, sketch};

pub(super) fn run(host: &CommandContext, args: &SolveArgs) -> Result<()> {
    let registry = &host.registry;
    let file = LevelFile::one(&args.file, &args.editor)?;
    let settings = Settings::read(registry, &args.parameters, (Some(&file), &args.editor))?
        .with_mechanic(args.mechanic.as_deref())?;
    let lines = settings.checked(registry, "solve")?;
    let game = given::game(registry, "solve", &lines)?;
    let level = file.parts(game.info(), Tiles::Whole, ("", "rows"))?;
    let params = registry.params("solve", &lines)?;
    let mechanic = params.text("mechanic");
    if let Some(own) = file.mechanic().filter(|_| mechanic.is_empty()) {
        let own = console::quoted(own);
        console::note(format_args!(
            "To solve it with its mechanic too, add --mechanic {own}"
        ));
    }
    let request = Request::new("solve", 0, &lines).given(Parts::read(&level)?);
    let stored = runner::pack(registry, Order::Make(request)).in_file(&args.file)?;
    let pack = Pack::read(&stored)?;
    let document = crate::theme::document(&pack);

    let (mut text, mut is_won) = (Vec::new(), false);
    let mut needs = Vec::from_iter([mechanic].into_iter().chain(params.list("requires")));
    needs.retain(|name| !name.is_empty());
    let with = needs.join(" and ");
    let without = match params.text("requires") {
        "" => "a mechanic",
        _ => &with,
    };
    for (key, label, mechanic) in [("without", without, ""), ("with", &with, mechanic)] {
        let (answer, proof) = (SummaryEntry(document[key].clone()), format!("{key}/inputs"));
        let Some(proof) = pack.parts().get(&proof) else {
            continue;
        };
        let verdict = answer.text("verdict");
        text.push(format!("{key} {label}: {BOLD}{verdict}{BOLD:#}"));
        let remarks = [answer.text("note"), inputs::in_short(&answer.0["inputs"])];
        let remarks = remarks.into_iter().filter(|remark| !remark.is_empty());
        text.extend(remarks.map(|remark| format!("  {remark}")));
        if verdict == "solvable" {
            let proof = inputs::from_table(&proof, game.info())?;
            let stage = parts::stage(game, mechanic, pack.given(), &proof)?;
            let stage = Parts::read(&stage)?;
            if let Some(note) = replay::edge_note(registry.library(), stage) {
                console::note(format_args!("{}: {note}", file.place));
            }
            is_won = true;
            let figure = figure::of(registry.library(), stage);
            text.extend(figure.iter().flat_map(sketch::draw));
            text.extend((!mechanic.is_empty()).then(sketch::legend));
        }
    }
    if host.flags.json {
        return console::print_json(&document);
    } else if !is_won && document["without"]["verdict"] != "unknown" {
        text.extend(reach(host, (game, mechanic), (&lines, pack.given()))?);
    }
    console::print(&(text.join("\n") + "\n"))
}

/// A picture of where the player can get to in a level with no win.
fn reach(
    host: &CommandContext,
    (game, mechanic): (&dyn Game, &str),
    (settings, level): (&str, Parts<'_>),
) -> Result<Vec<String>> {
    let request = Request::new("check", 0, settings).given(level);
    let stored = runner::pack(&host.registry, Order::Make(request))?;
    let stage = super::check::stage(game, mechanic, &Pack::read(&stored)?)?;
    let stage = Parts::read(&stage)?;
    let figure = figure::of(host.registry.library(), stage);
    let mut lines = figure.map_or(Vec::new(), |it| {
        marks::sketched(it, stage, Some(game.info()))
    });
    lines.push("`ludogen check` says more, and `ludogen repair` looks for a small fix.".into());
    Ok(lines)
}
