//! A repair's parts. They come in three groups: the survey of the level as it was given, under
//! `before/`; the repaired level, as a stage; and the sentence that ends the job.

use super::RepairRequest;
use super::draft::{Draft, TOUCHED, TRAPPED, WAS_TRAPPED};
use super::inspection::{InspectionFindings, Playtest};
use super::locks::KEEP;
use crate::ground::{Listed, Part, Parts, PartsBuf, Reader, Result, Shown};
use crate::job::GAME_RULES;
use crate::play::Input;

pub(super) const CONCLUSION: &str = "proved";
/// The names that a given part cannot keep in the repaired level.
const OURS: [&str; 14] = [
    "before",
    "game",
    GAME_RULES,
    "mechanic",
    "rows",
    "inputs",
    "changes",
    "trap_search",
    "needs",
    "_",
    CONCLUSION,
    "levels",
    KEEP,
    "locked",
];

/// The level's other parts, such as its entities.
fn carried<'a>(case: &RepairRequest<'a>) -> impl Iterator<Item = Part<'a>> + use<'a> {
    let is_ours = |part: &Part<'_>| OURS.contains(&part.name.split('/').next().unwrap_or_default());
    case.subject
        .design
        .iter()
        .filter(move |part| !is_ours(part))
}

pub(super) fn part_bytes(case: &RepairRequest<'_>) -> usize {
    let (question, place) = (case.subject.question, 2 * size_of::<f64>());
    let given: usize = carried(case)
        .map(|part| PartsBuf::OVERHEAD + part.data.len())
        .sum();
    let texts =
        case.mechanic.len() + 2 * case.subject.requires.len() + question.rules.game.rules_bytes();
    let tiles = (2 + place) * question.grid.tiles().len() + place * case.max_changes;
    (OURS.len() + 4) * PartsBuf::OVERHEAD
        + 2 * Input::part_bytes(case.max_inputs)
        + given
        + texts
        + tiles
}

fn write_tiles(
    name: &str,
    draft: &Draft<'_>,
    tiles: impl Iterator<Item = usize> + Clone,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let cells = tiles.flat_map(|tile| <[i32; 2]>::from(draft.spot(tile)).map(f64::from));
    out.table(name, "x,y", cells)
}

pub(super) fn write_survey(
    case: &RepairRequest<'_>,
    (draft, test): (&Draft<'_>, &Playtest<'_>),
    findings: &InspectionFindings,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let grid = draft.grid();
    out.text("before/verdict", findings.verdict.name())?;
    Input::write(test.proof.get(), case.game(), "before/inputs", out)?;
    out.draw("before/reach", grid.width(), grid.height(), |tiles| {
        for (tile, marks) in tiles.iter_mut().zip(&*draft.marks) {
            *tile = if marks & (TOUCHED | TRAPPED) == 0 {
                b'.'
            } else {
                b'+'
            };
        }
    })?;
    let traps = draft.all().filter(|tile| draft.marks[*tile] & TRAPPED != 0);
    write_tiles("before/traps", draft, traps, out)
}

/// Takes the proof and the traps back from the survey's parts.
pub(super) fn read_survey(
    case: &RepairRequest<'_>,
    results: Parts<'_>,
    (draft, test): (&mut Draft<'_>, &mut Playtest<'_>),
) -> Result<()> {
    let part = |name| results.get(name).ok_or_else(Reader::malformed);
    test.proof.read(&part("before/inputs")?, case.game())?;
    for mut row in part("before/traps")?.rows() {
        let spot = row
            .next()
            .zip(row.next())
            .map(|(x, y)| (x as i32, y as i32));
        let tile = spot.and_then(|spot| draft.index(spot));
        draft.marks[tile.ok_or_else(Reader::malformed)?] |= WAS_TRAPPED;
    }
    Ok(())
}

/// Where the survey's parts end.
pub(super) fn survey_bytes(results: Parts<'_>) -> usize {
    let last = results
        .iter()
        .take_while(|part| part.name.starts_with("before/"))
        .last();
    last.map_or(0, |part| {
        part.data.as_ptr_range().end.addr() - results.bytes().as_ptr().addr()
    })
}

pub(super) fn write_level(
    case: &RepairRequest<'_>,
    (draft, test): (&Draft<'_>, &Playtest<'_>),
    findings: &InspectionFindings,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let game = case.subject.question.rules.game;
    game.write_name(out)?;
    out.text(
        "mechanic",
        Some(case.mechanic)
            .filter(|it| !it.is_empty())
            .unwrap_or("none"),
    )?;
    out.grid("rows", draft.grid())?;
    carried(case).try_for_each(|part| out.copy(part.name, &part))?;
    Input::write(test.proof.get(), game.info(), "inputs", out)?;
    write_tiles("changes", draft, draft.changes(), out)?;
    let trap_search = match (game.minds_traps(), findings.is_mapped) {
        (false, _) => "skipped",
        (true, true) => "not_found",
        (true, false) => "unknown",
    };
    out.text("trap_search", trap_search)?;
    if case.required().next().is_some() {
        let verdict = if findings.needs_are_proved {
            "unsolvable"
        } else {
            "not_found"
        };
        out.text("needs/without", verdict)?;
    }
    (findings.difficulty).map_or(Ok(()), |it| out.record("_", "difficulty", &[it]))
}

/// Says what has been shown of the repaired level, which is in `out`, and how surely.
pub(super) fn write_conclusion(case: &RepairRequest<'_>, out: &mut PartsBuf<'_>) -> Result<()> {
    let traps = match out.parts().text("trap_search") {
        Some("not_found") => " No trap was found.",
        Some("unknown") => " The search for traps passed `max_states`, so there may be one.",
        _ => "",
    };
    let needs = match out.parts().text("needs/without") {
        Some("unsolvable") => Some("It cannot be won"),
        Some(_) => Some("No win was found"),
        None => None,
    };
    let names = case.subject.required();
    let each = if names.clone().count() > 1 {
        "any one of: "
    } else {
        ""
    };
    let needs = Shown(|f| match needs {
        Some(says) => write!(f, " {says} without {each}{}.", Listed(names.clone())),
        None => Ok(()),
    });
    out.text(CONCLUSION, format_args!("The inputs win.{traps}{needs}"))
}
