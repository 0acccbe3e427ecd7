//! Holding a level to a game that is only known to within a margin: a weaker hero must win it too,
//! and a stronger one must still need what it needs.

use super::denial::NeedsCheck;
use super::{Brief, Checked, Flaw};
use crate::design::refutation::Refutation;
use crate::design::searches::Care;
use crate::design::workbench::Workbench;
use crate::ground::Budget;
use crate::play::{Input, Search, Status, Verdict};

/// The most that one list of inputs is asked to allow for. Over a long level even this moves the
/// last jump by a good part of a tile.
const BLIND_MARGIN: f64 = 0.01;

/// Whether a proof's own inputs win for a hero who is a little weaker, and for one who is a little
/// stronger. Such a proof is likelier to win in the real game.
pub(super) fn proof_carries_over(
    brief: &Brief<'_>,
    proof: &[Input],
    bench: &mut Workbench<'_>,
    budget: &mut Budget,
) -> bool {
    let (game, margin) = (
        brief.rules.game,
        brief.rules.game.margin().min(BLIND_MARGIN),
    );
    let Some(last) = proof.last().filter(|_| margin > 0.0) else {
        return true;
    };
    // A slower hero arrives later.
    let inputs =
        proof
            .iter()
            .copied()
            .chain([Input::new(last.hold, false, game.info().frame_rate / 4)]);
    let wins = [1.0 - margin, 1.0 + margin].into_iter().all(|strength| {
        bench.set_strength(game, strength);
        let (course, state, _) = bench.course(brief.rules);
        course.replay(state, inputs.clone(), budget).status == Status::Won
    });
    bench.set_strength(game, 1.0);
    wins
}

#[derive(Clone, Copy)]
pub(super) enum MarginCheck {
    Unbegun,
    Weaker(Refutation),
    Stronger(NeedsCheck),
    Over(Checked<()>),
}

impl MarginCheck {
    pub fn new(brief: &Brief<'_>) -> Self {
        match brief.rules.game.margin() > 0.0 {
            true => Self::Unbegun,
            false => Self::Over(Ok(())),
        }
    }

    /// Checks the loaded level, and leaves it with the hero that it had.
    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        search: &mut Search,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<Checked<()>> {
        let (game, wins) = (
            brief.rules.game,
            [Care::Usual, Care::Fine].map(|it| brief.searches.any(it)),
        );
        loop {
            let (next, strength) = match self {
                Self::Over(ending) => return Some(*ending),
                Self::Unbegun => (
                    Self::Weaker(Refutation::new(&wins, search)),
                    1.0 - game.margin(),
                ),
                Self::Weaker(looking) => {
                    match looking.run((brief.rules, &wins), search, bench, budget)? {
                        Verdict::Solvable => (
                            Self::Stronger(NeedsCheck::new(brief, Care::Fine, search)),
                            1.0 + game.margin(),
                        ),
                        _ => (Self::Over(Err(Flaw::Marginal)), 1.0),
                    }
                }
                Self::Stronger(denial) => {
                    let ending = denial.run(brief, search, bench, budget)?;
                    (
                        Self::Over(ending.map(drop).map_err(|_| Flaw::Marginal)),
                        1.0,
                    )
                }
            };
            bench.set_strength(game, strength);
            *self = next;
        }
    }
}
