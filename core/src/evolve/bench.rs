//! Evaluating one candidate with its collaborators.

use super::population::{Member, Population};
use super::{Context, Judge, MAX_FLAWS, Outcome, Score, Slot, Species, Trial};
use crate::ground::{Budget, PartsBuf, Result, Stream};

/// What the candidates of one turn are evaluated with.
pub(super) struct TurnEvaluator<'a, 'm> {
    pub species: &'a dyn Species,
    pub genome_bytes: usize,
    pub judge: Option<&'a dyn Judge>,
    /// Without the collaborators, and with the best of them.
    pub alone: &'a Context<'a>,
    pub together: &'a Context<'a>,
    /// The species before this one and those after.
    pub others: [&'a [Population<'m>]; 2],
    /// This species's index, and a bit for each that is fixed or resting.
    pub turn: usize,
    pub fixed: u32,
    pub resting: u32,
    pub partners: u32,
    pub stream: Stream,
}

impl TurnEvaluator<'_, '_> {
    /// Takes a candidate through each set of collaborators, and for each through its own species
    /// and then the judge. Says whether it is done.
    pub fn evaluate(
        &self,
        index: usize,
        words: &mut [u64],
        slot: &mut Slot<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (member, genome) = Member::split(words, self.genome_bytes);
        while member.waiting != 0 {
            let (round, is_whole) = (slot.stage / 2, slot.stage % 2 == 1);
            let stream = self.stream.child(index as u64).child(round.into());
            if slot.parts.mark() == 0 {
                self.species.express(self.alone, genome, &mut slot.parts)?;
                if round > 0 {
                    self.express_partners(stream.child(2), &mut slot.parts)?;
                }
            }
            // The best collaborators' parts must not show through where a partner has none.
            let behind = if round > 0 { self.alone } else { self.together };
            let mut trial = Trial {
                context: behind.with(slot.parts.parts()),
                genome: (!is_whole).then_some(&mut *genome),
                out: None,
                stream: stream.child(is_whole.into()),
                scratch: &mut slot.scratch,
                budget,
            };
            let judge: &dyn Judge = self.judge.filter(|_| is_whole).unwrap_or(self.species);
            let outcome = match (judge.work_on(&mut trial)?, is_whole) {
                (Outcome::Pending, _) => return Ok(false),
                (Outcome::Scored(own), false) if self.judge.is_some() => {
                    (member.own_fitness, member.own_niche) = (own.fitness, own.niche);
                    member.own_flaw = own.flaw.map_or(u32::MAX, u32::from);
                    Outcome::Pending
                }
                (Outcome::Scored(whole), true) => Outcome::Scored(Score {
                    fitness: (member.own_fitness + whole.fitness) / 2.0,
                    flaw: u8::try_from(member.own_flaw)
                        .ok()
                        .or(whole.flaw.map(|flaw| flaw + MAX_FLAWS as u8)),
                    niche: member.own_niche,
                }),
                (Outcome::Invalid(flaw), true) => Outcome::Invalid(flaw + MAX_FLAWS as u8),
                (outcome, false) => outcome,
            };
            budget.charge(16 + slot.parts.mark() as u64 / 4);
            slot.scratch.reset();
            slot.parts.rewind(0);
            member.offer(outcome);
            slot.stage = 2 * round + if outcome == Outcome::Pending { 1 } else { 2 };
            member.waiting = u8::from(slot.stage / 2 <= self.partners);
        }
        Ok(true)
    }

    fn express_partners(&self, stream: Stream, out: &mut PartsBuf<'_>) -> Result<()> {
        let mut random = stream.random();
        let [earlier, later] = self.others;
        for (index, other) in (0..).zip(earlier).chain((self.turn + 1..).zip(later)) {
            let member = match (self.fixed >> index & 1, self.resting >> index & 1) {
                (1, _) => continue,
                (_, 1) => 0,
                _ => random.index(other.len()),
            };
            other
                .species
                .express(self.alone, other.now.genome(member), out)?;
        }
        Ok(())
    }
}
