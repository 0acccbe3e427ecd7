//! The check that every level passes before it is delivered, and again when a pack is verified.

use super::denial::NeedsCheck;
use super::margin::MarginCheck;
use super::trap_check::TrapCheck;
use super::{Brief, Checked, Flaw, Gauged, TrapFinding, endless};
use crate::design::naive::NaivePlayers;
use crate::design::searches::{Care, Fineness};
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Design, Result};
use crate::play::{Effort, Polish, Search, Status, Verdict};

/// What certifying a level showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Findings {
    pub effort: Effort,
    pub slack: u32,
    /// The verdict without what the level must need, if it must need anything.
    pub without: Option<Verdict>,
    /// If that is `not_found`, how fine the search was.
    pub fineness: Option<Fineness>,
    /// Unless traps are allowed.
    pub traps: Option<TrapFinding>,
    /// It is left to a [`super::Gauge`] to fill these in.
    pub gauged: Gauged,
}

/// A check in progress, of the loaded level with the workbench's inputs as its proof.
#[derive(Clone, Copy)]
pub(crate) struct Certify {
    effort: Effort,
    slack: Option<u32>,
    polish: Polish,
    naive: NaivePlayers,
    denial: NeedsCheck,
    margin: MarginCheck,
    search: Search,
    trap_check: Option<TrapCheck>,
}

impl Certify {
    /// Does the quick part of the check. A level made by the published method claims only that
    /// its inputs win.
    pub fn begin(
        brief: &Brief<'_>,
        design: &Design<'_>,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Result<Checked<Self>> {
        let (reaction, grid) = (brief.coarse.reaction_frames, design.grid("rows")?);
        let measures = bench.measure(brief.rules, reaction, budget);
        let (ending, inputs) = (measures.ending, &bench.inputs);
        let flaw = if ending.status != Status::Won || ending.input + 1 != inputs.get().len() {
            Some(Flaw::Unwinnable)
        } else if inputs.is_hasty(reaction) {
            Some(Flaw::Hasty)
        } else if brief.paper {
            None
        } else if bench.rate(brief.rules.game, design)?.is_none() {
            Some(Flaw::Vetoed)
        } else if let Some(flaw) = (brief.is_endless())
            .then(|| endless::fault_in(brief, grid, bench, budget))
            .flatten()
        {
            Some(flaw)
        } else {
            brief
                .fault_in(grid)
                .or(brief.targets.missed(measures.earned, measures.total))
        };
        if let Some(flaw) = flaw {
            return Ok(Err(flaw));
        }
        let mut search = Search::new(brief.coarse);
        Ok(Ok(Self {
            effort: measures.total,
            slack: None,
            polish: Polish::measure(),
            naive: NaivePlayers::default(),
            denial: NeedsCheck::new(brief, Care::Utmost, &mut search),
            margin: MarginCheck::new(brief),
            search,
            trap_check: TrapCheck::new(brief, grid, bench),
        }))
    }

    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<Checked<Findings>> {
        if self.slack.is_none() {
            let (course, state, inputs) = bench.course(brief.rules);
            self.slack = self.polish.run(&course, inputs, state, budget);
        }
        let findings = Findings {
            effort: self.effort,
            slack: self.slack?,
            without: None,
            fineness: None,
            traps: None,
            gauged: Gauged::NONE,
        };
        if brief.paper {
            return Some(Ok(findings));
        } else if findings.slack < brief.slack {
            return Some(Err(Flaw::Slack));
        } else if bench.naive_players_win(
            brief.rules,
            (&mut self.naive, brief.coarse.reaction_frames),
            budget,
        )? {
            return Some(Err(Flaw::Trivial));
        }
        let fineness = match self.denial.run(brief, &mut self.search, bench, budget)? {
            Ok(fineness) => fineness,
            Err(flaw) => return Some(Err(flaw)),
        };
        if let Err(flaw) = self.margin.run(brief, &mut self.search, bench, budget)? {
            return Some(Err(flaw));
        }
        let traps = match &mut self.trap_check {
            Some(check) => Some(check.run(brief, bench, budget)?),
            None => None,
        };
        let needs = brief.lacks().next().is_some();
        Some(match traps {
            Some(TrapFinding::Ours(_)) => Err(Flaw::Trap),
            traps => Ok(Findings {
                without: needs
                    .then_some(fineness.map_or(Verdict::Unsolvable, |_| Verdict::NotFound)),
                fineness,
                traps,
                ..findings
            }),
        })
    }
}
