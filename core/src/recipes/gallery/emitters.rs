//! What is proposed next: a fresh design or a variation of one in the archive, perhaps aimed at an
//! empty cell. The kinds that have filled most cells for their work are chosen most.

use core::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::PARAMS;
use super::archive::{Archive, PACK};
use super::axes::{self, GridCell};
use crate::evolve::{Context, Original};
use crate::ground::{Param, ParamKind, Params, Parts, PartsBuf, Random, Result, Shown};

/// A bit for aiming across, one for aiming upwards, and one for varying.
const KINDS: usize = 8;
const VARIES: usize = 4;
/// A proposal may take so many times the work of those that have ended well.
const PATIENCE: u64 = 3;
/// How many bins from a level an aim may be. Most targets are met to within a fifth, which is over a bin.
const REACH: i32 = 4;
/// The given list of other galleries' packs, each a blob `pack`.
pub(super) const MERGED: &str = "merged";
/// The text that lists the mechanics that the first proposal mined.
pub(super) const MECHANICS: &str = "plan/mechanics";
/// The parameters that a proposal sets unless the user has, where its recipe has them. They make
/// a job end with its first design that passes.
const HASTE: [(&str, &str); 2] = [("patience", "0"), ("distance", "0.06-0.3")];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct EmitterRecord {
    cells: u32,
    work: u64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Emitters {
    records: [EmitterRecord; KINDS],
    /// The proposals that ended well, and their work.
    passed: EmitterRecord,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Proposal {
    pub kind: usize,
    pub seed: u64,
    /// The level that it starts from, or is aimed beside.
    pub parent: Option<usize>,
    aims: [Option<f64>; 2],
    /// Which of the mined mechanics it has, unless it is a variation.
    mechanic: u32,
    max_work: Option<u64>,
}

fn param<'a>(params: &Params<'a>, name: &str) -> Option<&'a Param> {
    params.all().find(|param| param.name == name)
}

/// Whether a metric has a parameter of its name that the user has left for us to aim with.
fn can_aim(params: &Params<'_>, metric: &str) -> bool {
    param(params, metric).is_some() && params.text(metric).is_empty()
}

/// The lines of the gallery's settings that are its recipe's.
pub(super) fn inherited(settings: &str) -> impl Iterator<Item = &str> {
    let is_ours = |key: &str| key == "max_work" || PARAMS.iter().any(|it| it.name == key);
    (settings.lines())
        .filter(move |line| line.split_once('=').is_some_and(|(key, _)| !is_ours(key)))
}

impl Emitters {
    pub fn is_sane(&self) -> bool {
        (self.records.iter().chain([&self.passed]))
            .all(|it| it.cells < 1 << 24 && it.work < 1 << 56)
    }

    /// Notes how a proposal went: its work, whether its job passed, and whether it filled a cell.
    pub fn learn(&mut self, proposal: &Proposal, work: u64, (passed, filled): (bool, bool)) {
        let record = &mut self.records[proposal.kind];
        (record.cells, record.work) = (record.cells + u32::from(filled), record.work + work);
        (self.passed.cells, self.passed.work) = (
            self.passed.cells + u32::from(passed),
            self.passed.work + work * u64::from(passed),
        );
    }

    fn usual_work(&self) -> u64 {
        self.passed.work / u64::from(self.passed.cells.max(1)) + 1
    }

    fn kind(&self, allowed: usize, random: &mut Random) -> usize {
        let weight = |kind: usize| {
            let EmitterRecord { cells, work } = self.records[kind];
            let rate = (f64::from(cells) + 1.0) / (work / self.usual_work() + 2) as f64;
            if kind & !allowed == 0 {
                rate * rate
            } else {
                0.0
            }
        };
        let mut left = random.unit() * (0..KINDS).map(weight).sum::<f64>();
        let chosen = (0..KINDS).find(|kind| {
            left -= weight(*kind);
            left < 0.0
        });
        chosen.unwrap_or(0)
    }

    pub fn propose(
        &self,
        context: &Context<'_>,
        (archive, results): (&Archive<'_>, Parts<'_>),
        random: &mut Random,
    ) -> Proposal {
        let (params, seed) = (context.params, u64::from(random.bits()));
        let Some(names) = axes::read(results).filter(|_| archive.len() > 0) else {
            return Proposal {
                seed,
                ..Proposal::default()
            };
        };
        let can_vary = param(params, "distance").is_some() && Original::read(context).is_none();
        let allowed = [
            can_aim(params, names[0]),
            can_aim(params, names[1]),
            can_vary,
        ];
        let kind = self.kind(
            (0..3).map(|bit| usize::from(allowed[bit]) << bit).sum(),
            random,
        );
        // Of a few levels and cells near them, it takes a cell that is empty, and lonely.
        let draw = |_| {
            let (parent, reach) = (random.index(archive.len()), REACH * archive.detail as i32);
            (
                parent,
                archive
                    .cell(parent)
                    .map(|bin| bin + random.between(-reach, reach)),
            )
        };
        let crowd = |(_, at): &(usize, GridCell)| {
            let is_near = |index: &usize| {
                (0..2).all(|axis| archive.cell(*index)[axis].abs_diff(at[axis]) <= archive.detail)
            };
            (
                archive.find(*at).is_some(),
                (0..archive.len()).filter(is_near).count(),
            )
        };
        let (parent, cell) = (0..3).map(draw).min_by_key(crowd).unwrap_or_default();
        Proposal {
            kind,
            seed,
            parent: Some(parent),
            aims: [0, 1].map(|axis| {
                (kind >> axis & 1 == 1).then(|| axes::middle(cell[axis], archive.detail))
            }),
            mechanic: random.bits(),
            max_work: (self.passed.cells > 0).then(|| PATIENCE * self.usual_work()),
        }
    }
}

impl Proposal {
    fn varies(&self) -> bool {
        self.kind & VARIES != 0
    }

    fn write_aim(f: &mut fmt::Formatter<'_>, param: &Param, aim: f64) -> fmt::Result {
        match param.kind {
            ParamKind::Int(least, most) => writeln!(
                f,
                "{}={}",
                param.name,
                (libm::round(aim) as i64).clamp(least, most)
            ),
            _ if param.name == axes::DIFFICULTY => {
                writeln!(f, "{}={:.3}", param.name, aim.min(1.0))
            }
            ParamKind::Real(least, most) => {
                writeln!(f, "{}={}", param.name, aim.clamp(least, most))
            }
            _ => writeln!(f, "{}={}", param.name, libm::round(aim)),
        }
    }

    /// The settings of its job. `own` has the gallery's, and `parent` is that level.
    pub fn settings<'a>(
        &'a self,
        (params, own): (&'a Params<'_>, &'a str),
        (results, parent): (Parts<'a>, Parts<'a>),
    ) -> impl Display {
        Shown(move |f| {
            inherited(own).try_for_each(|line| writeln!(f, "{line}"))?;
            let hastes = HASTE
                .iter()
                .filter(|(name, _)| *name != "distance" || self.varies());
            for (name, value) in
                hastes.filter(|it| param(params, it.0).is_some() && !params.is_set(it.0))
            {
                writeln!(f, "{name}={value}")?;
            }
            if param(params, "worlds").is_some() {
                writeln!(f, "levels=1")?;
            }
            let mut mined = results
                .text(MECHANICS)
                .unwrap_or_default()
                .split_terminator(',');
            let chosen = mined.nth(self.mechanic as usize % mined.clone().count().max(1));
            if let Some(mechanic) = parent
                .text("mechanic")
                .filter(|_| self.varies() && chosen.is_some())
                .or(chosen)
            {
                writeln!(f, "mechanic={mechanic}")?;
            }
            let asked = ["x_metric", "y_metric"].map(|name| params.text(name));
            for (name, aim) in axes::read(results)
                .unwrap_or(asked)
                .into_iter()
                .zip(self.aims)
            {
                match (param(params, name).filter(|_| can_aim(params, name)), aim) {
                    (Some(param), Some(aim)) => Self::write_aim(f, param, aim)?,
                    // Such a target is not measured unless it is set.
                    (Some(param), None) if param.kind == ParamKind::Text => {
                        writeln!(f, "{name}=any")?
                    }
                    _ => {}
                }
            }
            (self.max_work).map_or(Ok(()), |work| writeln!(f, "max_work={work}"))
        })
    }

    /// Adds the parts that its job is given.
    pub fn write_given(
        &self,
        context: &Context<'_>,
        parent: Parts<'_>,
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        for part in (context.design.iter()).filter(|it| it.name.split('/').next() != Some(MERGED)) {
            out.copy(part.name, &part)?;
        }
        let mut design = parent
            .iter()
            .filter(|it| self.varies() && ![PACK, "inputs", "proved"].contains(&it.name));
        design.try_for_each(|part| {
            out.copy(format_args!("{}/0/{}", Original::LIST, part.name), &part)
        })
    }
}

/// Lists the best mechanics that a pack has mined, for the later proposals to share.
pub(super) fn write_mechanics(results: Parts<'_>, out: &mut PartsBuf<'_>) -> Result<()> {
    let is_fair =
        |entry: &Parts<'_>| entry.get("_").and_then(|it| it.cell(0, "win_button")) != Some(1.0);
    let best = results.groups("catalogue").filter(is_fair).take(8);
    let list = Shown(|f| {
        best.clone()
            .filter_map(|it| it.text("mechanic"))
            .try_for_each(|it| write!(f, "{it},"))
    });
    out.text(MECHANICS, list)
}
