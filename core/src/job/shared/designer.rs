//! The shared recipe's part in making a design: one piece, which its examiners must all pass.

use core::fmt;

use super::CoevolutionRecipe;
use super::exam::Exam;
use crate::evolve::{Context, Original, Rules, Slot};
use crate::fail;
use crate::ground::{Arena, Budget, Parts, PartsBuf, Result, Shown, Stream};
use crate::job::driver::{
    AttemptPlan, Briefing, Candidate, DesignTarget, Designer, Driver, ExamFailure, Judgement,
};
use crate::job::{Plant, Setup, Tick};

/// The fault of a variation that is too near to its original, or too far.
const ASTRAY: ExamFailure = (u8::MAX, 0);

pub(super) struct Described<'m> {
    exam: Exam<'m>,
    stream: Stream,
    brief: Parts<'m>,
}

impl<'m> Described<'m> {
    /// `setup` has the `brief` in front of the user's parts.
    pub fn plant(
        recipe: &'m CoevolutionRecipe,
        setup: &Setup<'_, 'm>,
        brief: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        let (context, params) = (&setup.context, setup.context.params);
        let (rules, exam) = (
            Rules::from_params(params)?,
            Exam::layout(recipe, setup, arena)?,
        );
        let check = exam.sizes(context, setup.species)?;
        let method = AttemptPlan {
            rules,
            judge: recipe.judge,
            phases: match params.text("phases") {
                "together" => &[],
                _ => recipe.phases,
            },
            patience: Some(params.count("patience")),
            review: None,
            scratch_words: (check.scratch_words, 0),
            parts_bytes: check.parts_bytes,
        };
        let driver = Driver::layout(setup, &method, arena)?;
        let given = context
            .design
            .iter()
            .map(|part| PartsBuf::OVERHEAD + part.columns.len() + part.data.len());
        let result_bytes = [
            driver.evolution.sizes().parts_bytes,
            check.parts_bytes,
            given.sum(),
            PartsBuf::OVERHEAD,
            driver.added_bytes(setup),
        ];
        let mut kept = PartsBuf::layout(arena, brief.bytes().len());
        if arena.is_real() {
            kept.extend("", brief)?;
        }
        let designer = Self {
            exam,
            stream: setup.stream,
            brief: kept.into_parts(),
        };
        let result_bytes = result_bytes.into_iter().fold(0, usize::saturating_add);
        Ok(driver.plant(designer, arena, result_bytes))
    }
}

impl Designer for Described<'_> {
    fn piece(&self) -> DesignTarget {
        DesignTarget::Whole
    }

    fn stream(&self, attempt: u32) -> Stream {
        self.stream.child(attempt.into())
    }

    fn briefing<'a>(&'a self, _: Parts<'a>) -> Briefing<'a> {
        Briefing {
            whole: self.brief,
            ..Briefing::default()
        }
    }

    fn examine(
        &self,
        candidate: &Candidate<'_>,
        total: &mut f64,
        slot: &mut Slot<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Judgement>> {
        let briefed = candidate.context.with(self.brief);
        let design = briefed.with(candidate.design);
        let judgement = (self.exam).step(&design, (total, candidate.to_beat), slot, budget)?;
        let examined = design.with(slot.parts.parts());
        let rows = examined
            .design
            .grid("rows")
            .ok()
            .zip(Original::read(&design));
        let is_astray = rows.is_some_and(|(new, original)| {
            (original.rows()).is_some_and(|old| original.compare_grids(new, old).is_ne())
        });
        Ok(
            judgement
                .map(|it| it.and_then(|score| if is_astray { Err(ASTRAY) } else { Ok(score) })),
        )
    }

    /// Another revision's design stays in the results until this replaces it.
    fn deliver(
        &mut self,
        driver: &mut Driver<'_>,
        context: &Context<'_>,
        results: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let (design, proof) = (
            driver.evolution.design(),
            driver.slots.first().parts.parts(),
        );
        let (recipe, context) = (self.exam.recipe, context.with(self.brief));
        if let Some(part) = proof.iter().find(|part| design.get(part.name).is_some()) {
            let (id, name) = (recipe.info.about.id, part.name);
            fail!(
                BadPart,
                "the check of `{id}` wrote `{name}`, which is a species's part"
            );
        }
        // What the user gave belongs to the design only when it stands for a species.
        let stands =
            |name: &str| self.exam.fixed != 0 || (name == "game" && !recipe.game.is_empty());
        // A list that the check writes replaces the whole of a given one.
        let list = |name| str::split_once(name, '/').map(|(list, _)| list);
        let is_replaced =
            |name| list(name).is_some() && proof.iter().any(|part| list(part.name) == list(name));
        let given = context
            .design
            .iter()
            .filter(|part| stands(part.name) && !is_replaced(part.name));
        results.rewind(0);
        for part in proof.iter().chain(design.iter()).chain(given) {
            if part.name != "fitness" && results.parts().get(part.name).is_none() {
                results.copy(part.name, &part)?;
            }
        }
        if results.parts().get("title").is_none() {
            results.text("title", recipe.info.about.id)?;
        }
        Ok(())
    }

    fn retreat(&mut self, driver: &mut Driver<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
        let params = tick.context.params;
        fail!(
            NothingFound,
            "no design passed with `attempts`={} and `generations`={}{}",
            params.count("attempts"),
            params.count("generations"),
            Shown(|f| self.explain(driver, f))
        )
    }

    fn explain(&self, driver: &Driver<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let commonest = driver.commonest_fault();
        let examined = commonest.map(|(fault, count)| match fault {
            ASTRAY => ("it is not within `distance` of the original", count),
            _ => (self.exam.words(fault), count),
        });
        match examined.or_else(|| driver.evolution.commonest_flaw()) {
            Some((words, count)) => write!(f, "; the check that failed most ({count}x): {words}"),
            None => Ok(()),
        }
    }
}
