//! Choosing among the designs that have passed, by an evolved preference over their `metrics`.

use core::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::DesignTarget;
use crate::evolve::preference::{Breeder, Comparator, Sample};
use crate::fail;
use crate::ground::{
    Arena, Budget, Param, ParamKind, Params, Part, PartsBuf, Reader, Result, Stream, Writer,
};

/// The most metrics that are looked at, from the first.
const FIELDS: usize = 8;
/// How many imagined designs the preference is bred on.
const THINGS: usize = 16;
/// The most designs that are compared.
const DESIGNS: usize = 64;

/// What is saved, besides the metrics that were seen.
#[derive(Default, Serialize, Deserialize)]
struct TasteState {
    /// With its fitness.
    comparator: Option<(Comparator, f64)>,
    fields: u32,
    seen: u32,
    /// The design that is preferred so far, and its score.
    chosen: (u32, f64),
}

pub(crate) struct Taste<'m> {
    breeder: Breeder<'m>,
    stream: Stream,
    sample: &'m mut [f64],
    metrics: &'m mut [f64],
    now: TasteState,
}

impl<'m> Taste<'m> {
    /// The most that [`Taste::write`] adds, if the metrics' names are of a usual length.
    pub const RESULT_BYTES: usize =
        4 * PartsBuf::OVERHEAD + 4096 + DESIGNS * FIELDS * size_of::<f64>();

    #[rustfmt::skip]
    pub const PARAM: Param = Param::new("taste", ParamKind::Choice(&["none", "evolved"]), "none",
        "Whether an evolved preference, and not fitness, chooses among the designs that pass.");
    #[rustfmt::skip]
    pub const RUNS: Param = Param::new("taste_runs", ParamKind::Int(1, 16), "3",
        "How many attempts that pass an evolved taste chooses from.");

    pub fn is_asked(params: &Params<'_>) -> bool {
        params.ours(Self::PARAM.name) == "evolved"
    }

    /// How many attempts at each piece are to pass.
    pub fn runs(params: &Params<'_>) -> u32 {
        match Self::is_asked(params) {
            true => params.ours(Self::RUNS.name).parse().unwrap_or(3),
            false => 1,
        }
    }

    /// Whether [`Taste::write`] adds a part of this name.
    pub fn writes(name: &str) -> bool {
        let rest = name.strip_prefix("taste/");
        rest.is_some_and(|rest| ["sentence", "source", "_", "designs"].contains(&rest))
    }

    pub fn layout(arena: &mut Arena<'m>, stream: Stream) -> Option<&'m mut Self> {
        let taste = Self {
            breeder: Breeder::layout(arena, THINGS, stream.child(0), None),
            stream: stream.child(1),
            sample: arena.slice(THINGS * FIELDS),
            metrics: arena.slice(DESIGNS * FIELDS),
            now: TasteState::default(),
        };
        arena.place(taste)
    }

    /// Breeds one more candidate for the preference, on designs imagined about the first that passed.
    /// After the last, gives the best.
    fn breed(&mut self, first: &[f64], budget: &mut Budget) -> Result<Option<(Comparator, f64)>> {
        let values = &mut self.sample[..THINGS * first.len()];
        if self.breeder.tried() == 0 {
            let mut random = self.stream.random();
            for (value, usual) in values.iter_mut().zip(first.iter().cycle()) {
                *value = 2.0 * random.unit() * if *usual == 0.0 { 1.0 } else { *usual };
            }
        }
        let sample = Sample::new(values, first.len())?;
        self.breeder.step(sample);
        budget.charge((THINGS * THINGS) as u64);
        let best = self
            .breeder
            .best()
            .filter(|_| self.breeder.tried() == Breeder::CANDIDATES);
        Ok(best.map(|(best, fitness)| (best.simplified(sample), fitness)))
    }

    /// Whether a design is preferred to the one chosen so far, once the preference has been bred.
    /// Where it has no preference, the score decides.
    pub fn prefers(
        &mut self,
        metrics: Option<Part<'_>>,
        score: f64,
        budget: &mut Budget,
    ) -> Result<Option<bool>> {
        let Some(row) = metrics.and_then(|metrics| metrics.rows().next()) else {
            fail!(
                BadValue,
                "`taste` compares the record `metrics`, which this recipe's designs lack"
            );
        };
        let values: heapless::Vec<f64, FIELDS> = row.take(FIELDS).collect();
        if self.now.comparator.is_none() {
            (self.now.comparator, self.now.fields) =
                (self.breed(&values, budget)?, values.len() as u32);
        }
        let Some((comparator, _)) = self.now.comparator else {
            return Ok(None);
        };
        let (fields, seen) = (self.now.fields as usize, self.now.seen as usize);
        if seen == DESIGNS || values.len() != fields {
            return Ok(Some(false));
        }
        self.metrics[seen * fields..][..fields].copy_from_slice(&values);
        let (chosen, its_score) = self.now.chosen;
        let verdict = comparator
            .compare_both_ways(&values, &self.metrics[chosen as usize * fields..][..fields]);
        let is_preferred =
            seen == 0 || verdict.then(score.total_cmp(&its_score)) == Ordering::Greater;
        if is_preferred {
            self.now.chosen = (self.now.seen, score);
        }
        self.now.seen += 1;
        Ok(Some(is_preferred))
    }

    /// Goes on to choose another piece, with the same preference.
    pub fn forget_designs(&mut self) {
        (self.now.seen, self.now.chosen) = (0, (0, 0.0));
    }

    fn seen(&self) -> usize {
        (self.now.seen * self.now.fields) as usize
    }

    /// Adds the preference, and the metrics of every design that it chose among.
    pub fn write(&self, piece: DesignTarget, results: &mut PartsBuf<'_>) -> Result<()> {
        let Some((comparator, fitness)) = &self.now.comparator else {
            return Ok(());
        };
        let mut names = heapless::String::<256>::new();
        let all = piece
            .within(results.parts())
            .get("metrics")
            .map_or("", |part| part.columns);
        let end = all
            .match_indices(',')
            .nth(FIELDS - 1)
            .map_or(all.len(), |(at, _)| at);
        if names.push_str(&all[..end]).is_err() {
            fail!(TooLarge, "`taste` needs shorter names in `metrics`");
        }
        results.text(
            format_args!("{piece}taste/sentence"),
            comparator.sentence(&names),
        )?;
        results.text(
            format_args!("{piece}taste/source"),
            comparator.source(&names),
        )?;
        results.record(
            format_args!("{piece}taste/_"),
            "fitness,chosen",
            &[*fitness, self.now.chosen.0.into()],
        )?;
        results.table(
            format_args!("{piece}taste/designs"),
            &names,
            self.metrics[..self.seen()].iter().copied(),
        )
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.put(&self.now);
        self.metrics[..self.seen()]
            .iter()
            .for_each(|value| out.put(value));
    }

    pub fn restore(&mut self, from: &mut Reader<'_>) -> Result<()> {
        self.now = from.take_if(|now: &TasteState| {
            now.fields as usize <= FIELDS
                && now.seen as usize <= DESIGNS
                && now.chosen.0 < now.seen.max(1)
        })?;
        for index in 0..self.seen() {
            self.metrics[index] = from.take()?;
        }
        Ok(())
    }
}
