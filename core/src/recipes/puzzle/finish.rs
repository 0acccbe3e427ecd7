//! From the best design to a certified level, and the parts that say what was proved of it.

use core::fmt::Display;

use crate::design::lack::Lack;
use crate::design::levels::{
    Assembly, AssemblyInput, Brief, Certify, Checked, Findings, Flaw, Gauge, LevelMemory,
    LevelTest, MetricsRow, TrapFinding, endless,
};
use crate::design::naive::NaivePlayers;
use crate::design::ruleset::wins_claim;
use crate::design::searches::{Care, Fineness};
use crate::evolve::Original;
use crate::ground::{Budget, Design, PartsBuf, Result, Shown};
use crate::play::{Input, MAX_SLACK, Polish, Smoothing, Verdict};

/// The whole check of a level: what every level must pass, and then the user's own targets.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
pub(super) enum Certification {
    Certifying(Certify),
    Gauging(Gauge, Findings),
}

impl Certification {
    /// The level is what the `LevelMemory` has assembled, or else the `design`. The workbench's inputs are
    /// its proof, and are again at the end.
    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        design: &Design<'_>,
        buffers: &mut LevelMemory<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Checked<Findings>>> {
        Ok(match self {
            Self::Certifying(certify) => match (
                certify.run(brief, &mut buffers.bench, budget),
                Gauge::new(brief.targets.own),
            ) {
                (Some(Ok(findings)), Some(gauge)) => {
                    buffers.proof.set(buffers.bench.inputs.get());
                    *self = Self::Gauging(gauge, findings);
                    return self.run(brief, design, buffers, budget);
                }
                (findings, _) => findings,
            },
            Self::Gauging(gauge, findings) => {
                buffers
                    .gauge(gauge, (brief, design), budget)?
                    .map(|gauged| match gauged? {
                        gauged if brief.targets.own.distance(&gauged) > 0.0 => Err(Flaw::OwnTarget),
                        gauged => Ok(Findings {
                            gauged,
                            ..*findings
                        }),
                    })
            }
        })
    }
}

/// What came of finishing a design.
pub(super) enum Finished {
    /// The `LevelMemory` holds the level as far as this section, and its proof.
    Section,
    /// The workbench's inputs are the proof.
    Level(Findings),
    Refused(Flaw),
}

#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
pub(super) enum LevelFinisher {
    New,
    Assembling(Assembly),
    /// Finding the proof, if the species gave none.
    Solving(LevelTest),
    Smoothing(Smoothing),
    Polishing(Polish),
    /// With the polished proof or, if that lost a target, the one before.
    Certifying(Certification),
    /// Holding the first section of several to what the whole level must need.
    Gating(Certify),
}

impl LevelFinisher {
    pub fn run(
        &mut self,
        pieces: &AssemblyInput<'_>,
        buffers: &mut LevelMemory<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Finished>> {
        let brief = pieces.whole;
        while !budget.is_spent() {
            let outcome = match self {
                Self::New if Assembly::is_needed(brief) => {
                    *self = Self::Assembling(Assembly::new());
                    continue;
                }
                Self::New => {
                    buffers.clear();
                    buffers.bench.load(brief.rules.game, pieces.piece, budget)?;
                    let Some(table) = pieces.piece.get("inputs") else {
                        *self = Self::Solving(LevelTest::fresh(Care::Usual));
                        continue;
                    };
                    buffers.proof.read(&table, brief.info())?;
                    Some(Ok(()))
                }
                Self::Assembling(assembly) => assembly.run(pieces, buffers, budget)?,
                Self::Solving(level_test) => {
                    let grade =
                        level_test.run(brief, &mut buffers.bench, &mut buffers.proof, budget);
                    grade.map(|grade| grade.flaw.map_or(Ok(()), Err))
                }
                Self::Smoothing(smoothing) => {
                    let rules = (brief.rules, brief.coarse.reaction_frames);
                    if buffers
                        .bench
                        .smooth(rules, smoothing, &mut buffers.trial, budget)
                    {
                        // The cost of polishing grows with the cube of a proof's length.
                        *self = Self::Polishing(match pieces.section.of {
                            1 => Polish::towards(MAX_SLACK, rules.1),
                            _ => Polish::measure(),
                        });
                    }
                    continue;
                }
                Self::Polishing(polish) => {
                    let (assembled, bench, proof) = buffers.split();
                    let (course, state, inputs) = bench.course(brief.rules);
                    let Some(slack) = polish.run(&course, inputs, state, budget) else {
                        break;
                    };
                    let design = pieces.piece.with(assembled);
                    let polished = Certify::begin(brief, &design, bench, budget)?;
                    let certify = match polished {
                        Ok(certify)
                            if slack >= brief.slack
                                && (brief.lenient
                                    || !bench.idles(brief.rules, budget)
                                    || Assembly::is_needed(brief)) =>
                        {
                            Ok(certify)
                        }
                        _ => {
                            bench.inputs.set(proof.get());
                            Certify::begin(brief, &design, bench, budget)?
                        }
                    };
                    match certify {
                        Ok(certify) => *self = Self::Certifying(Certification::Certifying(certify)),
                        Err(flaw) => return Ok(Some(Finished::Refused(flaw))),
                    }
                    continue;
                }
                Self::Gating(certify) => {
                    let findings = certify.run(&brief.of_draft(), &mut buffers.bench, budget);
                    return Ok(findings.map(|findings| {
                        findings.map_or_else(Finished::Refused, |_| Finished::Section)
                    }));
                }
                Self::Certifying(certify) => {
                    let findings = certify.run(brief, pieces.piece, buffers, budget)?;
                    return Ok(findings
                        .map(|findings| findings.map_or_else(Finished::Refused, Finished::Level)));
                }
            };
            match outcome {
                None => break,
                Some(Err(flaw)) => return Ok(Some(Finished::Refused(flaw))),
                Some(Ok(())) if !pieces.section.is_last() => {
                    if !pieces.section.is_gated() || brief.requires == 0 {
                        return Ok(Some(Finished::Section));
                    }
                    let (draft, bench, proof) = buffers.split();
                    bench.inputs.set(proof.get());
                    let design = pieces.piece.with(draft);
                    match Certify::begin(&brief.of_draft(), &design, bench, budget)? {
                        Ok(certify) => *self = Self::Gating(certify),
                        Err(flaw) => return Ok(Some(Finished::Refused(flaw))),
                    }
                }
                Some(Ok(())) => {
                    buffers.bench.inputs.set(buffers.proof.get());
                    *self = match pieces.may_change_proof && !brief.paper {
                        true => Self::Smoothing(Smoothing::default()),
                        false => Self::Polishing(Polish::measure()),
                    };
                }
            }
        }
        Ok(None)
    }
}

/// A level's record `metrics`.
pub(super) fn metrics(findings: &Findings) -> MetricsRow {
    let effort = findings.effort;
    let cells = [
        effort.path_px,
        effort.toggles,
        effort.actions,
        findings.slack,
    ];
    let mut row = MetricsRow::new(
        "path_px,toggles,actions,slack_frames",
        &cells.map(f64::from),
    );
    for (column, value, units) in findings.gauged.named() {
        row.push((column, f64::from(value) / units));
    }
    row
}

/// The given parts that guide a job, and are no part of a level. Any others stand for a fixed species.
const GUIDES: [&str; 9] = [
    "keep",
    endless::AFTER,
    "inputs",
    "rooms",
    "challenges",
    Brief::LENIENT,
    Brief::RETRIED,
    Brief::LIKE,
    Original::LIST,
];

pub(super) fn is_guide(name: &str) -> bool {
    GUIDES.contains(&name.split('/').next().unwrap_or(name))
}

/// The `name` and `description` of a level that has no mechanic.
pub(super) const PLAIN: [&str; 2] = ["No mechanic", "The game's own moves are all that you have."];

/// Adds a level's design, its proof and what was found, with `prefix` before each name.
pub(super) fn write_level(
    prefix: &dyn Display,
    brief: &Brief<'_>,
    design: &Design<'_>,
    (proof, findings): (&[Input], &Findings),
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    for (at, part) in design.iter().enumerate() {
        if !is_guide(part.name) && design.iter().take(at).all(|other| other.name != part.name) {
            out.copy(format_args!("{prefix}{}", part.name), &part)?;
        }
    }
    match brief.rules.mechanic {
        Some(mechanic) => {
            out.text(format_args!("{prefix}name"), mechanic.name())?;
            out.text(format_args!("{prefix}description"), mechanic.description())?;
        }
        None => {
            out.text(format_args!("{prefix}name"), PLAIN[0])?;
            out.text(format_args!("{prefix}description"), PLAIN[1])?;
        }
    }
    Input::write(proof, brief.info(), format_args!("{prefix}inputs"), out)?;
    let MetricsRow { columns, cells } = metrics(findings);
    out.record(format_args!("{prefix}metrics"), &columns, &cells)?;
    if let Some(verdict) = findings.without {
        out.text(format_args!("{prefix}without"), verdict.name())?;
    }
    write_details(prefix, brief, findings, out)?;
    out.text(format_args!("{prefix}proved"), proved(brief, findings))
}

/// The names of the parts that [`write_details`] may add.
pub(super) const DETAILS: [&str; 3] = ["searched", "trap_search", "note"];

/// Adds how fine the search behind `without` was, and what looking for traps showed.
pub(super) fn write_details(
    prefix: &dyn Display,
    brief: &Brief<'_>,
    findings: &Findings,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    if let Some(fineness) = findings.fineness.filter(|_| !brief.searches.is_plain()) {
        out.record(
            format_args!("{prefix}searched"),
            Fineness::COLUMNS,
            &fineness.cells(),
        )?;
    }
    let word = match findings.traps {
        None => return Ok(()),
        Some(TrapFinding::NotFound) => "not_found",
        Some(TrapFinding::Unknown) => "unknown",
        Some(
            finding @ (TrapFinding::Kept(tile)
            | TrapFinding::Wedged(tile)
            | TrapFinding::Ours(tile)),
        ) => {
            let cause = match finding {
                TrapFinding::Wedged(_) => "The mechanic can wedge the player in a wall",
                _ => "The tiles that you drew have a trap",
            };
            let (x, y) = (tile as usize % brief.size.0, tile as usize / brief.size.0);
            let says = format_args!(
                "{cause} at column {x}, row {y}: from there the player can neither win nor die."
            );
            out.text(format_args!("{prefix}note"), says)?;
            "found"
        }
    };
    out.text(format_args!("{prefix}trap_search"), word)
}

/// What has been shown of a level, in words.
pub(super) fn proved(brief: &Brief<'_>, findings: &Findings) -> impl Display {
    Shown(move |f| {
        if brief.paper {
            return f.write_str(
                "Unproved: the inputs win, but the published method checks nothing more.",
            );
        }
        wins_claim(brief.coarse.reaction_frames).fmt(f)?;
        if brief.rules.mechanic.is_none() {
            write!(f, " {}", NaivePlayers::claim())?;
        }
        for lack in brief.lacks() {
            let sort = Some(lack.sort()).filter(|_| lack != Lack::Mechanic);
            let (name, thing) = (
                lack.name(brief.info()),
                Shown(|f| sort.map_or(Ok(()), |it| write!(f, " {it}"))),
            );
            match findings.without {
                Some(Verdict::Unsolvable) => write!(
                    f,
                    " Without the {name}{thing} it is unsolvable: every reachable state was visited."
                )?,
                _ => write!(
                    f,
                    " Without the {name}{thing}, searches found no way to win, which is not a proof."
                )?,
            }
        }
        if let Some(moves) = findings.gauged.moves {
            write!(
                f,
                " No win is shorter than {moves} moves: every shorter way was tried."
            )?;
        }
        if findings.traps == Some(TrapFinding::NotFound) {
            f.write_str(" A search found no trap.")?;
        }
        Ok(())
    })
}
