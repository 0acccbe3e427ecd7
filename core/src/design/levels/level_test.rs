//! Judging one finished level: finding its proof, and holding it to the brief.

use super::denial::NeedsCheck;
use super::grading::Grading;
use super::{Brief, Flaw};
use crate::design::naive::NaivePlayers;
use crate::design::searches::Care;
use crate::design::workbench::Workbench;
use crate::ground::Budget;
use crate::play::{Effort, Inputs, Polish, Query, Search, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
enum TestStep {
    /// It cannot be won without what it must need.
    Needs,
    /// The least fit of its shortest solutions meets the targets.
    Shortest,
    /// The proof can be made forgiving, and then still meets them.
    Forgiving,
    /// Nobody wins it by accident.
    Demanding,
}

/// How a level came out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grade {
    pub flaw: Option<Flaw>,
    /// How near it is to passing, from 0 to 1.
    pub merit: f64,
}

impl Grade {
    /// The most merit of a level that has yet to be measured for the user's own targets.
    fn ceiling(brief: &Brief<'_>) -> f64 {
        if brief.targets.own.has_aim() {
            0.5
        } else {
            1.0
        }
    }

    /// For a level that would pass, but for the manner of its proof.
    pub(super) fn idling(brief: &Brief<'_>) -> Self {
        Self {
            flaw: Some(Flaw::Idles),
            merit: 0.85 * Self::ceiling(brief),
        }
    }

    /// For a level that is this far from the user's own targets, and meets the others.
    pub(super) fn of_own(distance: f64) -> Self {
        Self {
            flaw: (distance > 0.0).then_some(Flaw::OwnTarget),
            merit: 0.5 + 0.5 / (1.0 + 2.0 * distance),
        }
    }

    pub(super) fn failed(flaw: Flaw) -> Self {
        Self {
            flaw: Some(flaw),
            merit: 0.0,
        }
    }

    pub(super) fn of_effort(brief: &Brief<'_>, earned: Effort, total: Effort) -> Self {
        Self {
            flaw: brief.targets.missed(earned, total),
            merit: Self::ceiling(brief) / (1.0 + 3.0 * brief.targets.distance(earned, total)),
        }
    }
}

/// A test of one level, in progress. It leaves the proof, if there is one, in `proof`.
#[derive(Clone, Copy)]
pub(crate) struct LevelTest {
    /// The tests that are left, cheapest rejection first.
    tests: &'static [TestStep],
    /// Whether there was a proof to start from.
    confirms: bool,
    care: Care,
    begun: bool,
    pub(super) search: Search,
    denial: Option<NeedsCheck>,
    grading: Grading,
    naive: NaivePlayers,
}

impl LevelTest {
    /// For a level of which nothing is known.
    pub fn fresh(care: Care) -> Self {
        Self {
            tests: &[
                TestStep::Needs,
                TestStep::Shortest,
                TestStep::Forgiving,
                TestStep::Demanding,
            ],
            confirms: false,
            care,
            begun: false,
            search: Search::new(Query::exact(0)),
            denial: None,
            grading: Grading::Polishing(Polish::measure()),
            naive: NaivePlayers::default(),
        }
    }

    fn of_proof(tests: &'static [TestStep], care: Care) -> Self {
        Self {
            tests,
            confirms: true,
            ..Self::fresh(care)
        }
    }

    /// For a level that `proof` wins, and whose exit a survey has chosen.
    pub(super) fn confirming_briefly() -> Self {
        Self::of_proof(&[TestStep::Forgiving, TestStep::Demanding], Care::Usual)
    }

    /// For a level that has passed, after a small change that `proof` survives. Where searches are
    /// dear, the fine ones that follow have to do for all but a change that `opens` the level.
    pub(super) fn after_tidying(brief: &Brief<'_>, opens: bool) -> Self {
        let is_brief = brief.spares_room();
        let tests: &[TestStep] = match is_brief {
            false => &[TestStep::Forgiving, TestStep::Needs, TestStep::Shortest],
            true if opens => &[TestStep::Forgiving, TestStep::Needs],
            true => &[TestStep::Forgiving],
        };
        Self::of_proof(tests, if is_brief { Care::Rough } else { Care::Usual })
    }

    /// For a level that has been tidied: the fine search for a shorter solution, if it is asked for.
    pub(super) fn shortening(brief: &Brief<'_>) -> Self {
        let tests = &[TestStep::Demanding, TestStep::Shortest];
        Self::of_proof(&tests[..2 - usize::from(brief.lenient)], Care::Fine)
    }

    /// Works on the loaded level until there is a grade or the budget is spent.
    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        proof: &mut Inputs<'_>,
        budget: &mut Budget,
    ) -> Option<Grade> {
        while let Some((test, rest)) = self.tests.split_first() {
            if !core::mem::replace(&mut self.begun, true) {
                self.begin(*test, brief, bench, proof);
            }
            let grade = match test {
                TestStep::Needs => {
                    let denial = self.denial.as_mut()?;
                    denial
                        .run(brief, &mut self.search, bench, budget)?
                        .err()
                        .map(Grade::failed)
                }
                TestStep::Shortest => {
                    let verdict = bench.search(brief.rules, &mut self.search, budget)?;
                    self.weigh_solutions(verdict, brief, bench, proof, budget)
                }
                TestStep::Forgiving => {
                    let grade = self.grading.run(brief, bench, proof, budget)?;
                    grade.flaw.map(|_| grade)
                }
                TestStep::Demanding => {
                    let won = bench.naive_players_win(
                        brief.rules,
                        (&mut self.naive, brief.coarse.reaction_frames),
                        budget,
                    )?;
                    // A strong hero wins most rooms by chance, so there evolution must start from those.
                    let least = if brief.searches.is_novel() { 0.9 } else { 0.4 };
                    won.then_some(Grade {
                        flaw: Some(Flaw::Trivial),
                        merit: least + 0.09 * self.naive.share_played(brief.info()),
                    })
                }
            };
            if grade.is_some() {
                return grade;
            }
            (self.tests, self.begun) = (rest, false);
        }
        Some(Grade {
            flaw: None,
            merit: 1.0,
        })
    }

    fn begin(
        &mut self,
        test: TestStep,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        proof: &mut Inputs<'_>,
    ) {
        match test {
            TestStep::Needs => {
                if !self.confirms {
                    proof.clear();
                }
                self.denial = Some(NeedsCheck::new(brief, self.care, &mut self.search));
            }
            TestStep::Shortest => {
                // A level that takes far too many actions is still worth telling from a hopeless one.
                let most = brief
                    .targets
                    .actions
                    .most
                    .saturating_mul(2)
                    .min(brief.max_inputs() as u32);
                let max_actions = if self.confirms {
                    // The usual search has weighed the solutions that are as short as the proof.
                    (proof.get().len() as u32 - u32::from(self.care == Care::Fine)).max(1)
                } else {
                    most
                };
                self.search = Search::new(match brief.counts_moves() {
                    true => Query::exact(brief.coarse.max_states),
                    false => Query {
                        max_actions,
                        ..brief.searches.fewest(self.care)
                    },
                });
            }
            TestStep::Forgiving | TestStep::Demanding => {
                self.grading = Grading::new(brief);
                bench.inputs.set(proof.get());
            }
        }
    }

    /// Gives a grade if the least fit of the search's solutions fails.
    fn weigh_solutions(
        &self,
        verdict: Verdict,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        proof: &mut Inputs<'_>,
        budget: &mut Budget,
    ) -> Option<Grade> {
        if self.search.is_full() {
            // A level is not held to a finer search than there is room for.
            let stands = self.confirms && self.care == Care::Fine;
            return (!stands).then_some(Grade::failed(Flaw::TooManyStates));
        } else if verdict != Verdict::Solvable {
            // Merging can hide the known proof from the search, but then it found none shorter.
            return (!self.confirms).then_some(Grade::failed(Flaw::Unwinnable));
        }
        let mut least = None;
        for route in self.search.winners() {
            if !bench.trace(brief.rules, &self.search, route) {
                continue;
            }
            let measures = bench.measure(brief.rules, brief.coarse.reaction_frames, budget);
            let rank = (
                -brief.targets.shortfall(measures.earned),
                measures.total.path_px,
            );
            if least.is_none_or(|(other, _)| rank < other) {
                least = Some((rank, measures));
                if !self.confirms {
                    proof.set(bench.inputs.get());
                }
            }
        }
        let Some((_, mut measures)) = least else {
            return Some(Grade::failed(Flaw::Actions));
        };
        if self.confirms {
            // The known proof is within bounds, so only falling short of them counts.
            let shorter = (measures.total.actions as usize) < proof.get().len();
            measures.total = Effort::default();
            if shorter {
                let grade = Grade::of_effort(brief, measures.earned, measures.total);
                return Some(Grade {
                    flaw: Some(Flaw::Actions),
                    merit: 0.95 * grade.merit,
                });
            }
        }
        Some(Grade::of_effort(brief, measures.earned, measures.total))
            .filter(|grade| grade.flaw.is_some())
    }
}
