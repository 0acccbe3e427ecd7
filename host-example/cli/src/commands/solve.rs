//! `solve`: the verdicts on one level.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Order, Pack, Request};
use ludogen_core::play::Tiles;

use super::Host;
use crate::args::Solve;
use crate::failure::{InFile, Result};
use crate::figure;
use crate::given::LevelFile;
use crate::report::BOLD;
use crate::runner::{self, Runner};
use crate::settings::Settings;
use crate::summary::Entry;
use crate::{console, given, inputs, json, parts, sketch};

pub(super) fn run(host: &Host, args: &Solve) -> Result<()> {
    let registry = &host.registry;
    let file = LevelFile::one(&args.file, &args.editor)?;
    let mut settings =
        Settings::read(registry, &args.parameters, (Some(&file), &args.editor.ends))?;
    if let Some(mechanic) = &args.mechanic {
        settings.push(format!("mechanic={mechanic}"), "--mechanic")?;
    }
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
    let mut runner = Runner::new(registry, Order::Make(request))?;
    let (job, ending) = runner.run()?;
    ending.in_file(&args.file)?;
    let stored = runner::written(|out| job.write_pack(out))?;
    let pack = Pack::read(&stored)?;
    let document = json::document(&pack);
    if host.flags.json {
        return console::print_json(&document);
    }

    let mut text = Vec::new();
    let mut needs = Vec::from_iter([mechanic].into_iter().chain(params.list("requires")));
    needs.retain(|name| !name.is_empty());
    let with = needs.join(" and ");
    let without = match params.text("requires") {
        "" => "a mechanic",
        _ => &with,
    };
    for (key, label, mechanic) in [("without", without, ""), ("with", &with, mechanic)] {
        let (answer, proof) = (Entry(document[key].clone()), format!("{key}/inputs"));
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
            let figure = figure::of(registry.library(), Parts::read(&stage)?);
            text.extend(figure.iter().flat_map(sketch::draw));
            text.extend((!mechanic.is_empty()).then(sketch::legend));
        }
    }
    console::print(&(text.join("\n") + "\n"))
}
