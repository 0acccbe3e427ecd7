//! The buttons, mechanic and kinds of tile without which no win is found.

use heapless::Vec;

use super::Subject;
use super::workspace::{REACHED, Workspace};
use crate::design::lack::{Lack, furnishing};
use crate::design::refutation::Refutation;
use crate::design::ruleset::PlayRules;
use crate::design::searches::{Care, Fineness};
use crate::design::solver::SolverQuestion;
use crate::ground::{Arena, Budget, PartsBuf, Result, Shown};
use crate::play::{Input, Query, Search, Verdict};

impl Lack {
    /// Every button, the mechanic if there is one, and every furnishing that is in the level.
    fn all<'a>(subject: &Subject<'a>) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let (rules, tiles) = (subject.question.rules, subject.question.grid.tiles());
        let game = rules.game.info();
        let is_drawn = move |name: &str| {
            let mut kinds = game.tiles.iter().filter(|kind| kind.name == name);
            kinds.any(|it| furnishing(game, it.glyph).is_some() && tiles.contains(&it.glyph))
        };
        let kinds = (0..game.tiles.len() as u8).filter(move |index| {
            let name = game.tiles[usize::from(*index)].name;
            Self::kind(game, name) == Some(Self::Kind(*index)) && is_drawn(name)
        });
        ((0..game.buttons.len() as u8).map(Self::Button))
            .chain(rules.mechanic.map(|_| Self::Mechanic))
            .chain(kinds.map(Self::Kind))
    }

    /// The rules without it, and the searches for a win by them.
    pub fn searches<'a>(
        self,
        question: &SolverQuestion<'a>,
        care: Care,
    ) -> (PlayRules<'a>, Vec<Query, 4>) {
        let (rules, banned) = match self {
            Self::Mechanic => (question.rules.without_mechanic(), 0),
            _ => (question.rules, self.banned()),
        };
        let searches = question.searches;
        (
            rules,
            searches.refutations(care, rules.mechanic.is_some(), banned),
        )
    }
}

/// What came of doing without one thing.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    lack: Lack,
    verdict: Option<Verdict>,
    fineness: Option<Fineness>,
}

impl Finding {
    /// One for each thing that can be done without. Refuses a `requires` that names nothing.
    pub fn layout<'m>(arena: &mut Arena<'m>, subject: &Subject<'_>) -> Result<&'m mut [Self]> {
        subject.check_required()?;
        let mut lacks = Lack::all(subject);
        Ok(arena.each(lacks.clone().count(), |_, _| Self {
            lack: lacks.next().unwrap_or(Lack::Mechanic),
            verdict: None,
            fineness: None,
        }))
    }

    fn is_needed(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Unsolvable | Verdict::NotFound))
    }
}

pub(super) fn part_bytes(subject: &Subject<'_>) -> usize {
    let game = subject.question.rules.game.info();
    let each = Lack::all(subject).map(|lack| PartsBuf::OVERHEAD + 2 * lack.name(game).len());
    PartsBuf::OVERHEAD + subject.requires.len() + each.sum::<usize>()
}

/// Spares the search without each button, and the mechanic, that these winning inputs do not use.
fn excuse(findings: &mut [Finding], inputs: &[Input]) {
    let held = inputs.iter().fold(0, |held, input| held | input.hold);
    for finding in findings {
        let is_used = match finding.lack {
            Lack::Button(index) => held >> index & 1 == 1,
            Lack::Mechanic => inputs.iter().any(Input::toggles),
            Lack::Kind(_) => true,
        };
        if !is_used {
            (finding.verdict, finding.fineness) = (Some(Verdict::Solvable), None);
        }
    }
}

/// Loads the level without a kind of tile, and says whether the game would have that.
fn load_without(
    subject: &Subject<'_>,
    lack: Lack,
    space: &mut Workspace<'_>,
    budget: &mut Budget,
) -> Result<bool> {
    let (game, grid) = (subject.question.rules.game.info(), subject.question.grid);
    let edited = lack.erased((game, grid), &|tile| space.marks[tile] & REACHED != 0);
    space.load_edited(subject, &|tile, _, _| edited(tile), budget)
}

/// The searches without each thing, in turn. The kinds of tile come last, as they change the level.
pub(super) struct NeedSearches {
    search: Search,
    refutation: Option<Refutation>,
}

impl NeedSearches {
    pub fn new(findings: &mut [Finding], proof: &[Input]) -> Self {
        excuse(findings, proof);
        Self {
            search: Search::new(Query::exact(0)),
            refutation: None,
        }
    }

    /// Does a slice. Says whether it has ended, and written its findings.
    pub fn run(
        &mut self,
        subject: &Subject<'_>,
        (space, findings): (&mut Workspace<'_>, &mut [Finding]),
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let Some(finding) = findings.iter_mut().find(|it| it.verdict.is_none()) else {
            return write(subject, findings, out).map(|()| true);
        };
        let (rules, queries) = finding.lack.searches(&subject.question, Care::Utmost);
        let Some(refutation) = &mut self.refutation else {
            match finding.lack {
                Lack::Kind(_) if !load_without(subject, finding.lack, space, budget)? => {
                    finding.verdict = Some(Verdict::Unknown);
                }
                Lack::Kind(_) if space.proof_wins(subject, budget) => {
                    finding.verdict = Some(Verdict::Solvable);
                }
                _ => {
                    // A need must hold for the strongest hero that the game's margin allows.
                    (space.bench).set_strength(rules.game, 1.0 + rules.game.margin());
                    self.refutation = Some(Refutation::new(&queries, &mut self.search));
                }
            }
            return Ok(false);
        };
        let bench = &mut space.bench;
        finding.verdict = refutation.run((rules, &queries), &mut self.search, bench, budget);
        match finding.verdict {
            None => return Ok(false),
            Some(Verdict::NotFound) => finding.fineness = refutation.fineness(rules, &queries),
            Some(Verdict::Solvable) if !matches!(finding.lack, Lack::Kind(_)) => {
                let route = self.search.winners().next();
                if route.is_some_and(|route| bench.trace(rules, &self.search, route)) {
                    excuse(findings, bench.inputs.get());
                }
            }
            Some(_) => {}
        }
        self.refutation = None;
        Ok(false)
    }
}

/// Names with commas between them, as `requires` takes them.
fn joined<'a>(names: impl Iterator<Item = &'a str> + Clone) -> impl core::fmt::Display {
    Shown(move |f| {
        let mut names = names.clone().enumerate();
        names.try_for_each(|(index, name)| write!(f, "{}{name}", if index == 0 { "" } else { "," }))
    })
}

fn write(subject: &Subject<'_>, findings: &[Finding], out: &mut PartsBuf<'_>) -> Result<()> {
    let game = subject.question.rules.game.info();
    let needs = findings.iter().filter(|finding| finding.is_needed());
    out.text("needs", joined(needs.map(|it| it.lack.name(game))))?;
    let is_unneeded = |name: &&str| {
        let finding = (findings.iter()).find(|it| Lack::named(game, name).ok() == Some(it.lack));
        finding.is_none_or(|it| it.verdict == Some(Verdict::Solvable))
    };
    out.text("unneeded", joined(subject.required().filter(is_unneeded)))?;
    for (index, finding) in findings.iter().enumerate() {
        let verdict = finding.verdict.unwrap_or(Verdict::Unknown).name();
        let (name, sort) = (finding.lack.name(game), finding.lack.sort());
        for (key, text) in [("name", name), ("kind", sort), ("verdict", verdict)] {
            out.text(format_args!("without/{index}/{key}"), text)?;
        }
        if let Some(fineness) = finding.fineness {
            let name = format_args!("without/{index}/searched");
            out.record(name, Fineness::COLUMNS, &fineness.cells())?;
        }
    }
    Ok(())
}
